"""The contract of `play(table)`."""

import os
import threading

import numpy as np
import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.play import processes
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner
from ludometry.analysis.play.store import match_key


def means(game, games=20, **options):
    run = lm.simulate(game, games, **{"players": "random", "threads": 1, **options})
    return {name: found.mean for name, found in run.metrics.items()}


def test_random_kuhn_poker_pays_the_first_seat_an_eighth(kuhn):
    chips = lm.simulate(kuhn, 20_000, players="random", threads=1).metrics["chips_1"]
    assert chips.low < 1 / 8 < chips.high < chips.low + 0.05
    assert "rounds" not in kuhn.metrics


@pytest.mark.parametrize(
    ("result", "shares"),
    [
        ("b", [0, 1, 0]),
        ("[a, c]", [0.5, 0, 0.5]),
        ("None", [1 / 3] * 3),
        ("{a: 0.75, b: 0.25}", [0.75, 0.25, 0]),
    ],
)
def test_what_play_returns_is_the_result(written, result, shares):
    game = written(f"def play(table):\n a, b, c = table.players\n return {result}", "seats = 3")
    assert [means(game)[f"win_{seat}"] for seat in (1, 2, 3)] == pytest.approx(shares)


@pytest.mark.parametrize(("result", "won"), [("table.players", 1), ("None", 0), ("True", 1)])
def test_a_team_and_a_lone_player_win_or_lose(written, result, won):
    code = f"def play(table):\n return {result}"
    assert means(written(code, "cooperative = true"))["win"] == won
    assert means(written(code, "seats = 1"))["win_1"] == won


def test_equal_options_count_once_and_one_way_is_not_asked(written):
    game = written("""
        def play(table):
            me = table.players[0]
            assert me.choose("Same", iter([3, 3, 3])) == 3
            assert me.choose("None", [], or_pass=True) is None
            table.record("rare", me.choose("Many", ["a"] * 99 + ["b"]) == "b")
            table.record("passed", me.choose("Two", {(1, "x"), me}, or_pass=True) is None)
    """)
    found = means(game, 3000)
    assert found["decisions"] == 2
    assert (found["rare"], found["passed"]) == pytest.approx((1 / 2, 1 / 3), abs=0.03)
    assert lm.load(game).metrics["rare"].share


def test_piles_and_seats_are_as_the_manual_says(written):
    code = """
        def play(table):
            a, b, c = table.players
            assert (b.seat, b.rivals, table.round) == (1, [c, a], 0)
            pile, hand = table.pile([1, 2, 2]), a.pile()
            pile.add("top")
            assert (pile.draw(), pile.remove(1), pile.count(2), pile[0]) == ("top", 1, 2, 2)
            pile.move_to(hand)
            assert (pile.draw(), len(pile), list(hand), 2 in hand) == (None, 0, [2, 2], True)
            table.record("face", table.roll(4))
    """
    faces = lm.simulate(written(code, "seats = 3"), 400, players="random", threads=1).frame["face"]
    assert set(faces) == {1, 2, 3, 4}


def test_a_bot_that_uses_luck_leaves_the_dice_alone(written):
    game = written("""
        def play(table):
            table.players[0].choose("Which?", "ab")
            table.record("face", table.roll(1000))

        BOTS = {"fickle": lambda table, me, question, options: table.random.choice(options),
                "Baseline": lambda table, me, question, options: options[0]}
    """)
    assert means(game, players="fickle")["face"] == means(game, players="baseline")["face"]
    assert means(game, seed=2)["face"] != means(game)["face"]


def test_a_forbidden_kind_is_never_taken(reef):
    with (match := Match(reef, "shells:no=Pearl Bed,random:no=conch")).running():
        ends = [it.players for it in match.played(range(10))]
    owned = [
        {card.name for p in seat for card in (*p.deck, *p.discards)}
        for seat in zip(*ends, strict=True)
    ]
    assert ["Pearl Bed" in owned[0], "Conch" in owned[0], "Conch" in owned[1]] == [0, 1, 0]


def test_search_is_refused_with_a_pointer_to_learned(cli, kuhn):
    refused = cli("simulate", kuhn.source, "--players", "search:50")
    assert (refused.code, "learned" in refused.err) == (2, True)


def test_game_i_is_the_same_in_a_replay_and_in_other_processes(reef, monkeypatch):
    match = Match(reef.with_rules({"seats": 3}), "shells,random,shells", 5)
    rows = match.play(range(250, 262))
    monkeypatch.setattr(processes, "SECONDS_BEFORE_SHARING", 0)
    assert np.array_equal(Runner(2, store=False).rows(match, range(250, 262)), rows)
    told = lm.replay(match.game, 253, players=match.players, seed=5)
    assert list(told.metrics.values()) == rows[3].tolist()


def test_all_threads_share_the_same_processes(monkeypatch):
    monkeypatch.setattr(processes, "SECONDS_BEFORE_SHARING", 0)
    found = set()
    for _ in range(3):
        found |= {*Runner(2).map(lambda _: processes.on_a_core(2, None, os.getpid), range(4))}
    assert len(found) <= 2
    assert os.getpid() not in found


def test_the_store_tells_code_rules_and_cards_apart(written):
    code = "def play(table):\n table.cards('deck')"
    games = [
        written(code + more, f"[parameters]\ngoal = {goal}", deck=f"name,cost\nant,{cost}")
        for more, goal, cost in [("", 1, 1), ("", 1, 1), ("; 0", 1, 1), ("", 2, 1), ("", 1, 2)]
    ]
    keys = [match_key(Match(lm.load(game), "random")) for game in games]
    assert (keys[0] == keys[1], len(set(keys))) == (True, 4)


def test_a_game_imports_its_own_files_and_no_other_games(written):
    games = [written("from helpers import N\ndef play(table): table.record('n', N)") for _ in "ab"]
    for number, game in enumerate(games):
        (game / "helpers.py").write_text(f"N = {number}")
    assert [means(game)["n"] for game in games] == [0, 1]


def test_a_position_is_copied_and_stepped_on_any_thread(reef):
    position = kit.Position(reef, index=3)
    for _ in range(9):
        position.step(position.choose("random"))
    other = position.copy()

    def finish(it):
        while it.mover >= 0:
            it.step(it.choose("random"))

    (thread := threading.Thread(target=finish, args=[other])).start()
    thread.join()
    assert (position.decisions, other.mover) == (9, -1)
    finish(position)
    assert position.events == other.events


def test_a_designer_may_subclass_position(kuhn, pig):
    class Scene(kit.Position):
        def __init__(self, game, moves):
            super().__init__(game, seed=4)
            self.step(*moves)

    assert (Scene(kuhn, [1]).question, Scene(pig, [0]).copy().decisions) == ("Call?", 1)


def test_a_replay_tells_only_the_keys_of_a_dict_that_change(written):
    game = written("""
        def play(table):
            table.taken = {"mill": None, "well": None, "bank": 3}
            table.tell("Dawn")
            table.taken |= {"well": table.players[1], "bank": 2}
    """)
    told = [it.text for it in kit.Position(game).events]
    assert told == ["Taken, bank: 3", "Dawn", "Taken, well: Seat 2, bank: 3 → 2"]


def test_a_replay_tells_and_draws_everything_and_a_seat_sees_its_own_part(written):
    game = written("""
        def play(table):
            a, b = table.players
            a.secret_die, table.pot = table.roll(1), 0
            a.hand, b.hand = a.pile(["ace"]), b.pile(["king"])
            table.tell("Bids are sealed")
            table.pot += a.choose("Bid?", [70, 80]) // 100 + 1
            b.choose("Bid?", [7, 8], or_pass=True)
    """)
    position = kit.Position(game)
    position.step(1)
    assert (position.question, [*map(position.label, position.legal())]) == (
        "Bid?",
        ["7", "8", "pass"],
    )
    assert [it.text for it in position.events] == [
        "A d1 shows 1",
        "Pot: 0",
        "Secret die: 1. Hand: ace",
        "Hand: king",
        "Bids are sealed",
        "Bid? 80",
        "Pot: 0 → 1",
    ]
    seen = ["Pot: 0", "Hand: 1 hidden", "Hand: king", "Bids are sealed", "Pot: 0 → 1"]
    assert [it.text for it in position.events_for(1)] == seen
    whole, own = ({it.text for it in position.picture(seat).shapes} for seat in (None, 1))
    assert (whole - own, own - whole) == ({"Secret die", "ace"}, {"1 hidden"})
