"""A designer's mistakes are shown in their own terms."""

import json
import re
import shlex
import sys

import pytest

import ludometry as lm
from ludometry.analysis.plain import guarding


def failure(game, players="random"):
    with pytest.raises(lm.InputError) as raised:
        lm.simulate(game, 500, players=players, seed=7, threads=1)
    return str(raised.value)


def test_an_exception_shows_its_lines_its_game_and_what_had_happened(written, cli):
    game = written("""
        def play(table):
            table.pot = table.players[1].choose("Stake?", [5, 6])
            share(table, table.roll(100) - 1)

        def share(table, among):
            return table.pot / among
    """)
    said = failure(game)
    assert re.match(r".*game.py, line 6: ZeroDivisionError", said)
    assert "line 3, in play\n    share(table, table.roll(100) - 1)" in said
    assert re.search(r"Seat 2: Stake\? \d\n  Pot: \d\n  A d100 shows 1\n", said)
    assert "sitting.py" not in said
    again = cli(*shlex.split(said.rpartition("ludometry ")[2]))
    assert (again.code, re.search(r"game \d+ of seed 7", said)[0] in again.err) == (2, True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("me.choose('Which?', [])", "or_pass=True"),
        ("me.choose('Which?', [[1], [2]])", "tuples of them"),
        ("me.pile().remove('ace')", "holds no 'ace'"),
        ("me.pile().add(me.pile().draw())", "when a pile is empty"),
        ("table.pile(seen_by='me')", '"owner" or "nobody"'),
        ("table.cards('deck')[0].price", "Its columns are name, cost"),
        ("table.cards('deck')[0].cost = 2", "cannot be changed"),
        ("table.cards('dek')", "Did you mean `deck`"),
        ("table.rules.goal", r"under \[parameters\]"),
        ("return me.seat", "returned 0. It returns the winner"),
        ("return {me: 30}", "add up to 1"),
        ("exit()", "SystemExit"),
    ],
)
def test_a_misuse_says_what_to_write(written, line, said):
    code = f"def play(table):\n me = table.players[0]; table.cards('deck')\n {line}"
    assert re.search(said, failure(written(code, deck="name,cost\nant,1")))


def test_a_bot_must_pick_an_option(written):
    game = written("""
        def play(table): table.players[0].choose("Which?", ["a", "b"])
        def lost(table, player, question, options): return "c"
        BOTS = {"lost": lost}
    """)
    assert "`lost` answered 'Which?' with 'c'" in failure(game, "lost")


def test_a_game_that_never_ends_is_cut_short(written):
    game = written("def play(table):\n while True: table.players[0].choose('On?', 'ab')")
    found = lm.simulate(game, 2, players="random", threads=1).metrics
    assert [found[name].mean for name in ("capped", "decisions", "win_1")] == [1, 10_000, 0.5]


def test_a_game_that_never_asks_is_stopped(written, monkeypatch):
    monkeypatch.setattr(guarding, "MOST_SECONDS", 0.2)
    said = failure(written("def play(table):\n while True:\n  table.round += 1"))
    assert re.search(r"line \d: the game ran for 0.2 seconds.* without asking", said)


def test_print_and_breakpoint_work_once_in_a_replay_and_not_in_bulk(written, cli, monkeypatch):
    game, stops = written("def play(table):\n print('hello')\n breakpoint()"), []
    monkeypatch.setattr(sys, "breakpointhook", lambda: stops.append(sys._getframe(1).f_lineno))
    assert "hello" not in "".join(
        vars(cli("simulate", game, "--players", "random"))[it] for it in ("out", "err")
    )
    told = cli("replay", game, "--players", "random", "--out", game / "replay.html")
    assert (told.out.count("hello"), stops) == (1, [3])
    told = cli("replay", game, "--players", "random", "--json")
    assert (json.loads(told.out)["index"], told.err.count("hello")) == (0, 1)
