"""Search is honest, keeps to its budget, and plays better than the style it starts from."""

import random

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.play.match import Match


@pytest.mark.parametrize("game", built_in_ids())
def test_search_never_peeks(game):
    """Two states that differ in what is hidden and in the dice to come give the same choice."""
    dice, overruled = random.Random(3), 0
    for index in range(12):
        position = kit.Position(game, index=index)
        while position.mover >= 0 and position.decisions < 400:
            if dice.random() < 0.12:
                other = position.copy()
                other.redeal(dice.randrange(1000))
                other._snapshot["dice"]["key"] = other._snapshot["dice"]["position"] = (
                    dice.getrandbits(64)
                )
                choice = position.copy().choose("search:60")
                assert other.choose("search:60") == choice
                overruled += choice != position.copy().choose("baseline")
            position.step(position.choose(dice.choice(["baseline"] * 5 + ["random"])))
    assert overruled > 0


@pytest.mark.parametrize("game", built_in_ids())
def test_a_searchers_replay_is_its_row_and_it_keeps_to_its_budget(game):
    match = Match(lm.load(game), "search:12")
    row = dict(zip(match.game.metrics, match.play(range(1))[0], strict=True))
    assert 0 < match.rollouts <= 12 * row["decisions"]
    assert lm.replay(game, players="search:12").metrics == pytest.approx(row, nan_ok=True)


@pytest.mark.parametrize("game", built_in_ids())
def test_a_forbidden_kind_is_taken_only_when_there_is_nothing_else(game):
    for number, kind in enumerate(lm.load(game).spec.actions):
        position = kit.Position(game, index=number)
        while position.mover >= 0 and position.decisions < 120:
            action = position.choose(
                f"{'random' if position.decisions % 2 else 'baseline'}:no={kind}"
            )
            if position.kind_of(action) == number:
                assert {position.kind_of(it) for it in position.legal()} == {number}
            position.step(action)


def test_no_mans_land_strength_rises_with_the_budget():
    rungs = [Contest("search:8"), Contest("search:200")]
    weak, strong = Study(lm.load("no-mans-land")).contest(rungs, 600)
    assert strong.share.low > 0.5
    assert strong.share.mean > weak.share.mean


@pytest.mark.parametrize(
    ("game", "games"), [("fallout-war", 40), ("car-cult", 40), ("waste-wars", 24)]
)
def test_search_beats_the_baseline_in_a_short_match(game, games):
    (played,) = Study(lm.load(game)).contest([Contest("search:100")], games)
    assert played.share.low > 1 / lm.load(game).seats


def test_search_wins_waste_what_more_often():
    plain, searching = Study(lm.load("waste-what")).contest([Contest(), Contest("search:100")], 120)
    assert searching.gain_over(plain).low > 0


def test_search_mends_a_timid_pig_player(pig):
    (played,) = Study(lm.load(pig).with_rules({"hold_at": 8})).contest([Contest("search:200")], 300)
    assert played.share.low > 0.5
