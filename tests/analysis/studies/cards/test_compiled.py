import numpy as np
import pytest

import ludometry as lm
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.cards import cards_of, find_card
from ludometry.analysis.studies.cards.prices import card_with, repriced
from ludometry.analysis.studies.cards.tallies import Tallies

# Each seat is dealt a charm, and then takes a card twice. The higher total wins.
GAME = """
from ludometry.kit import Array, Record, below, bit, field, kernel


class Tables(Record):
    points: Array = field(int, 5)


class State(Record):
    turn: int
    charm: Array = field(int, 2)
    total: Array = field(int, 2)


def prepare(rules, components):
    rules.points = [row["points"] for table in ("cards", "charms") for row in components[table]]


@kernel
def reset(state, rules, rng):
    for seat in range(2):
        state.charm[seat] = 3 + below(rng, 2)
        state.total[seat] = rules.points[state.charm[seat]] + below(rng, 6)


@kernel
def mover(state):
    return state.turn % 2 if state.turn < 4 else -1


@kernel
def legal(state, rules, out):
    for card in range(3):
        out[card] = card
    return 3


@kernel
def step(state, rules, action, rng):
    state.total[state.turn % 2] += rules.points[action]
    state.turn += 1


@kernel
def result(state, rules, seat):
    lead = state.total[seat] - state.total[1 - seat]
    return 0.5 if lead == 0 else 1.0 * (lead > 0)


@kernel
def choose(state, rules, weights, actions, n, rng):
    best = actions[0]
    for place in range(n):
        if rules.points[actions[place]] > rules.points[best]:
            best = actions[place]
    return best


@kernel
def row_of(state, rules, action):
    return bit(action)


@kernel
def rows_held(state, rules, seat):
    return bit(state.charm[seat])
"""
TABLE = """
[components.{0}]
file = "{0}.csv"
key = "name"
columns.name = {{ text = true }}
columns.points = {{ range = [-9, 9], tunable = true }}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("charms")
    (folder / "game.py").write_text(GAME)
    (folder / "rules.toml").write_text(TABLE.format("cards") + TABLE.format("charms"))
    (folder / "cards.csv").write_text("name,points\nSlug,0\nAnt,2\nTitan,3\n")
    (folder / "charms.csv").write_text("name,points\nPebble,0\nPearl,2\n")
    return lm.load(folder)


def chance_with_lead(lead):
    leads = lead + np.subtract.outer(range(6), range(6))
    return (leads > 0).mean() + (leads == 0).mean() / 2


def gain(lead):
    """The charms add 2 to either side, or to neither."""
    return np.mean([chance_with_lead(lead + charm) for charm in (-2, 0, 0, 2)]) - 0.5


def test_the_figures_are_those_of_the_arithmetic(game):
    found = {it.card.name: it for it in lm.cards(game, players="baseline", games=20_000).cards}
    verdicts = {name: it.verdict for name, it in found.items()}
    assert verdicts == {
        **dict.fromkeys(["Slug", "Ant", "Pebble"], "too-weak"),
        **dict.fromkeys(["Titan", "Pearl"], "too-strong"),
    }
    for figure, true in [
        (found["Titan"].without, gain(-2)),
        (found["Slug"].forced, gain(-3)),  # once, and not at its second chance too
        (found["Ant"].forced, gain(-1)),
        (found["Pearl"].forced, (chance_with_lead(2) - 0.5) / 2),
    ]:
        assert figure.mean == pytest.approx(true, abs=3 * figure.estimate.se)
    assert (found["Titan"].taken.mean, found["Slug"].taken.mean) == (1, 0)
    assert (found["Pearl"].taken, found["Pearl"].without) == (None, None)


def test_counting_changes_no_game(game):
    study = Study(game, "baseline:forced=slug,baseline:without=titan")
    plain, counted = study.play([(study.match(), 50), (study.match().counting(), 50)])
    assert np.array_equal(plain.rows, counted.rows[:, : len(game.metrics)])
    takes = [Tallies(counted).takes(card).mean(axis=0).tolist() for card in cards_of(game)[:3]]
    assert takes == [[1, 0], [0, 2], [1, 0]]


def test_a_replay_keeps_to_the_limits(game):
    replay = lm.replay(game, players="baseline:forced=slug,baseline:without=titan")
    assert replay.actions == [0, 1, 2, 1]


def test_a_game_with_no_hook_is_told_of_it():
    with pytest.raises(lm.InputError, match="has no table of cards"):
        lm.cards("no-mans-land")


def test_a_row_with_no_name_and_no_parameter_is_priced(game, tmp_path):
    nameless = 'count = "copies"\ncolumns.copies = { default = 1, range = [0, 9] }\n'
    rules = TABLE.format("cards").replace('key = "name"\n', nameless)
    (tmp_path / "rules.toml").write_text(
        rules.replace(", tunable = true", "") + TABLE.format("charms")
    )
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "cards.csv").write_text("name,points\nAnt,2\nBee,2\nCat,5\n")
    (tmp_path / "charms.csv").write_text("name,points\nPebble,0\nPearl,2\n")
    found = lm.cards(tmp_path, "cards", price="points", players="baseline", games=2000)
    assert {it.card.name: it.price for it in found.faults if it.verdict == "too-strong"} == {
        "Cat (points 5)": 2
    }


def test_a_repriced_card_joins_those_that_are_now_like_it():
    game = lm.load("fallout-war")
    card = find_card(game, "food (value 3)")
    changed = game.with_rules(repriced(game, card, "value", 1))
    joined = card_with(changed, "deck", card.row(game).but(value=1))
    assert joined.row(changed) == {"kind": "food", "value": 1, "count": 13 + 3}
