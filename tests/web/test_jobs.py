"""What the app's pages are given, and what it writes."""

import json
import shlex
from dataclasses import replace

import pytest

import ludometry as lm
from ludometry.web.home import Home, stamp_of
from ludometry.web.jobs import playing
from ludometry.web.jobs.comparing import How, what_moved
from ludometry.web.jobs.playing import YOU, Option, Play
from ludometry.web.jobs.rules import Rules, outline, save
from ludometry.web.pages.play import grouped
from tests.web.conftest import TRAP


def rules_in(folder, **changes):
    return Rules(str(folder), stamp_of(str(folder)), changes)


def moved(play, turn, place=0):
    return replace(play, moves=(*turn.play.moves, turn.options[place]))


def test_a_play_is_the_same_whether_it_is_gone_on_with_or_played_again(pig):
    play = Play(rules_in(pig), "Original", (YOU, "random"), 3)
    turns = [playing.turn(play, 1)]
    for _ in range(12):
        turns.append(playing.turn(moved(play, turns[-1], -1), 1))
    for turn in (turns[-1], turns[5]):
        assert playing.turn(replace(turn.play, id="elsewhere"), 1).events == turn.events
        assert playing.turn(turn.play, 1).fresh == turn.fresh < len(turn.events)


def test_moves_that_edited_rules_do_not_offer_are_taken_back(dare):
    play = Play(rules_in(dare), "Original", (YOU, "first"), 1)
    play = moved(play, playing.turn(play, 1), 2)
    (dare / "cards.csv").write_text("Name,Power\nCat,9\nMouse,1\n")
    assert playing.turn(replace(play, rules=rules_in(dare)), 1).play.moves == (Option(0, "Cat"),)
    (dare / "cards.csv").write_text("Name,Power\nDog,9\nMouse,10\n")
    assert playing.turn(replace(play, rules=rules_in(dare)), 1).play.moves == ()


def test_a_play_is_logged_once_and_a_reshaped_log_is_left_alone(dare):
    def finished():
        play = Play(rules_in(dare, bonus=20), "Original", (YOU, "first"), 1)
        return playing.turn(moved(play, playing.turn(play, 1)), 1).log

    home, first = Home(str(dare)), finished()
    path = home.log(first)
    assert home.log(first) == home.log(finished()) == path
    (log,) = json.loads(lm.playtest(path).to_json())["logs"]
    assert (log["bots"], log["plays"]) == (True, 2)
    assert {name: it["wins"] for name, it in log["players"].items()} == {"You": 0, "first": 2}
    path.write_text(mine := path.read_text().replace(",", ";"))
    assert home.log(finished()).name == "against-bots-2.csv"
    assert path.read_text() == mine


def test_edits_become_settings_and_a_version_loads_as_them(dare):
    rows = outline(rules_in(dare), {}).tables["cards"].rows
    rows[0]["power"] = "3"
    cell = outline(rules_in(dare), {"cards": rows, "bonus": "2"})
    assert cell.rules.changes == {"bonus": 2, "cards.mouse.power": 3}
    table = outline(cell.rules, {"cards": [*rows, {"name": "=Owl", "power": "4", "count": "2"}]})
    assert table.changes == ["bonus=2", "another cards"]
    assert outline(table.rules, {"cards": table.tables["cards"].saved, "bonus": 0}).changes == []

    home = Home(str(dare))
    save(table.rules, folder := home.place_for("with owls"), "")
    cards = [(it["name"], it["power"]) for it in lm.load(folder).components["cards"]]
    assert cards == [("Mouse", 3), (TRAP, 5), ("Cat", 2), ("=Owl", 4)]
    assert home.versions() == ["Original", "with owls"]
    with pytest.raises(lm.InputError, match="it exists"):
        save(cell.rules, folder, "")  # as from a second tab
    for name in ("With Owls", "original", "../out", ""):
        with pytest.raises(lm.InputError):
            home.place_for(name)


@pytest.mark.usefixtures("no_players_kept")
def test_a_change_is_measured_roughly_then_better_then_by_players_who_have_learned_it(dare, cli):
    old, how = rules_in(dare), How("learned", "quick", 1)
    looks = list(what_moved(old, replace(old, changes={"bonus": 1}), how))
    assert [(it.rough, it.settled) for it in looks] == [
        (True, False),
        (False, False),
        (False, True),
    ]
    assert "have not learned these rules yet" in looks[0].players
    assert looks[-1].players == "The players have learned these rules."
    effect = next(it for it, *_ in looks[-1].effects if it.metric.name == "win_2")
    repeated = cli(*shlex.split(looks[-1].command)[1:], "--json", "--threads", 1).json
    assert repeated["metrics"]["win_2"]["difference"]["mean"] == effect.difference.mean > 0

    later = next(what_moved(old, replace(old, changes={"bonus": 2}), how))
    assert "They practised changes of this size" in later.players
    hint = playing.hint(Play(old, "Original", (YOU, "first"), 1), 1)
    assert max(hint.chances, key=hint.chances.get) == 1


def test_options_are_grouped_by_how_they_begin():
    def groups(*labels):
        found = grouped([Option(*it) for it in enumerate(labels)])
        return {heading: [words for _, words in it] for heading, it in found.items()}

    assert groups("Bid: 1", "Pass", "Bid: 2", "Fire: gun") == {
        "Bid": ["1", "2"],
        "": ["Pass", "Fire: gun"],
    }
    assert list(groups("buy, 1", "buy, 2")) == [""]
    assert list(groups(*(f"{it}, {n}" for it in ("buy", "sell") for n in range(3)))) == [
        "buy",
        "sell",
    ]
