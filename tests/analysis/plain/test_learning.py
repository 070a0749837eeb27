"""What learned players see of a game in ordinary Python, and what they never do."""

import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.play import processes

GUESSING = """
    def play(table):
        me, rival = table.players
        bits = {name: table.random.choice(["x", "y"]) for name in NAMES}
        table.public, rival.public = bits["public"], {"nested": [bits["rivals_public"]]}
        me.secret_own, me.hand = bits["own_secret"], me.pile([bits["own_hand"]])
        me.discards = me.pile([bits["seen_going_in"]], seen_by="all")
        me.deck = me.pile(seen_by="nobody")
        me.discards.move_to(me.deck)

        rival.secret_own, table.secret_own = bits["rivals_secret"], bits["tables_secret"]
        rival.hand = rival.pile([bits["rivals_hand"]])
        table.decks = {"a": table.pile([bits["hidden_pile"]], seen_by="nobody")}
        me.blind = me.pile(seen_by="nobody")
        me.blind.add(table.pile([bits["dealt_face_down"]]).draw())
        me.spare, me.robbed = me.pile("xy", seen_by="all"), me.pile(seen_by="nobody")
        me.spare.move_to(me.robbed)
        me.robbed.shuffle()
        rival.hand.add(bits.setdefault("stolen", me.robbed.draw()))
        bits["rivals_choice"] = rival.choose("Sealed bid?", "xy")

        name = table.random.choice(list(bits))
        right = me.choose(f"Guess {name}", "xy") == bits[name]
        table.record(name, right)
        return me if right else rival

    NAMES = %r
"""
SEEN = ["public", "rivals_public", "own_secret", "own_hand", "seen_going_in"]
UNSEEN = [
    "rivals_secret",
    "tables_secret",
    "rivals_hand",
    "hidden_pile",
    "dealt_face_down",
    "local",
]


@pytest.fixture(autouse=True)
def no_kept_players(tmp_path, monkeypatch):
    from ludometry.analysis.learning import keeping

    monkeypatch.setattr(keeping, "own_file", lambda key: tmp_path / f"{key}.npz")


def test_a_learner_uses_all_that_it_sees_and_never_peeks(written):
    game = written(GUESSING % (SEEN + UNSEEN), "learning_decisions = 30000")
    found = lm.simulate(game, 4000, players="learned,random", threads=1).metrics
    assert {name: found[name].mean > 0.75 for name in SEEN} == dict.fromkeys(SEEN, True)
    unseen = {name: found[name].mean for name in [*UNSEEN, "stolen", "rivals_choice"]}
    assert unseen == pytest.approx(dict.fromkeys(unseen, 0.5), abs=0.09)


def test_a_learner_judges_an_option_by_what_the_board_holds_there(written):
    code = """
        def play(table):
            squares = [(x, y) for x in range(4) for y in range(4)]
            gold = table.random.choice(squares)
            table.board = {it: "gold" if it == gold else "rock" for it in squares}
            return table.players[0].choose("Dig where?", squares) == gold
    """
    game = written(code, "seats = 1\nlearning_decisions = 2000")
    assert lm.simulate(game, 100, threads=1).metrics["win_1"].mean > 0.8


def test_learned_games_are_the_same_alone_in_step_and_in_other_processes(kuhn, monkeypatch):
    match = Study(kuhn, "learned:decisions=2000", threads=1).match()
    rows = match.play(range(300))
    told = [lm.replay(kuhn, index, players=match.players).metrics for index in range(290, 300)]
    assert [list(it.values()) for it in told] == rows[290:].tolist()
    monkeypatch.setattr(processes, "SECONDS_BEFORE_SHARING", 0)
    assert np.array_equal(match.play_among(2, range(300)), rows)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("table.board = {'a': [Tile()]}", r"`table.board`, which holds a Tile"),
        ("me.plan = lambda: 0", r"`player.plan`, which holds a function"),
        ("me.choose('Lay?', [Tile(), Tile()])", r"option of 'Lay\?', which holds a Tile"),
        ("Tile.face = table.roll()", "outside `play`"),
    ],
)
def test_what_would_mislead_a_learner_is_named(written, line, said):
    game = written(f"""
        class Tile:
            face = 0

        def play(table):
            me = table.players[0]
            {line}
            me.choose("Which?", "ab")
            table.record("face", Tile.face)
    """)
    assert lm.simulate(game, 3, players="random", threads=1).games == 3
    with pytest.raises(lm.InputError, match=said):
        lm.simulate(game, 3, threads=1)
