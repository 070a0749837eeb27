"""Each template is a small sound game, in which choices matter and there is something to find."""

import json
from pathlib import Path

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.authoring.starting import TEMPLATES, template_folder

ROOT = Path(__file__).parents[3]


def scripted(name, **rules):
    game = lm.load(template_folder(name)).with_rules(rules)
    return lm.simulate(game, 1500, players=next(iter(game.spec.styles)), threads=1).metrics


def position(name, **rules):
    return kit.Position(lm.load(template_folder(name)).with_rules(rules))


def take(game, *labels):
    for label in labels:
        game.step([game.label(it) for it in game.legal()].index(label))


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_is_short_conforms_and_rewards_sense(name, tmp_path, cli):
    files = cli("new", tmp_path, "--template", name, "--json").json["files"]
    assert {"rules.toml", "game.py", "cards.csv", "playtests.csv"} <= {Path(f).name for f in files}
    assert len((tmp_path / "game.py").read_text().splitlines()) <= 80
    kit.check_game(tmp_path, rule_sets=6)
    game = lm.load(tmp_path)
    (script,) = game.spec.styles
    rivals = ["random" if game.contested else script] * (game.seats - 1)
    sensible, careless = (
        lm.simulate(game, 800, players=it, threads=1).metrics["win_1" if game.contested else "win"]
        for it in ([script, *rivals], "random")
    )
    assert sensible.low > careless.high


def test_the_help_names_every_template(cli):
    said = "".join(cli("new", "--help").out.split())
    assert [name for name in TEMPLATES if name not in said] == []


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--template", "deckbuilding"], "Did you mean `deck-builder`"),
        (["--template", "duel", "--from", "car-cult"], "leave out --from"),
    ],
)
def test_a_bad_request_writes_nothing(words, cause, tmp_path, cli):
    done = cli("new", tmp_path / "mine", *words)
    assert (done.code, cause in done.err, [*tmp_path.iterdir()]) == (2, True, [])


def test_a_template_does_not_replace_a_designers_cards(tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(lm.InputError, match=r"cards\.csv"):
        lm.new(tmp_path, template="duel")
    assert [it.read_text() for it in tmp_path.iterdir()] == ["mine"]


def test_going_first_pays_in_windfall_until_the_second_seat_gets_a_start():
    assert scripted("push-your-luck")["win_1"].low > 0.5
    assert scripted("push-your-luck", head_start=4)["win_1"].high < 0.5


def test_tied_bids_decide_the_estate_sale():
    assert scripted("auction")["win_1"].low > 0.7
    assert scripted("auction", ties="by-lot")["win_1"].mean == pytest.approx(0.5, abs=0.04)


def test_more_hands_make_the_levee_easier():
    assert scripted("cooperative", seats=4)["win"].low > scripted("cooperative")["win"].high


def test_the_hook_keeps_the_bids_from_adding_up():
    game = position("trick-taking", hook=True)
    take(game, "1", "2")
    assert game.options == [0, 1, 3, 4, 5]


def test_a_drafted_hand_passes_to_the_left():
    game = position("drafting", seats=3)
    hands = [list(it.hand) for it in game.state.players]
    for hand in hands:
        hand.remove(game.options[0])
        game.step(0)
    assert [list(it.hand) for it in game.state.players] == [hands[2], hands[0], hands[1]]


@pytest.mark.parametrize(
    ("moves", "health"),
    [
        (("Overhead", "Jab"), [6, 7]),
        (("Overhead", "Rest"), [7, 3]),
        (("Jab", "High Parry"), [5, 7]),
    ],
)
def test_a_blow_is_spoilt_by_a_quicker_one_or_by_a_guard(moves, health):
    game = position("duel")
    take(game, *moves)
    assert [it.health for it in game.state.players] == health


def test_a_closed_card_leaves_the_game_with_its_fame():
    game = position("deck-builder", hand_size=8)
    take(game, "close, Lantern")
    first = game.state.players[0]
    assert (first.fame, len(first.deck) + len(first.discards)) == (1, 7)


@pytest.mark.parametrize("page", ["docs/own-game.md", "notebooks/own_game.ipynb"])
def test_the_guides_show_the_template_that_they_speak_of(page):
    text = (ROOT / page).read_text("utf-8")
    if page.endswith(".ipynb"):
        text = "\n".join("".join(cell["source"]) for cell in json.loads(text)["cells"])
    home = template_folder("push-your-luck")
    code = (home / "game.py").read_text()
    assert code[code.index("def play") : code.index("\n\n\ndef careful")] in text
    assert (home / "cards.csv").read_text().strip() in text
