"""A forbidden kind of action is never taken, and nothing else is lost with it."""

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_what.state import (
    BOOST,
    BURN,
    DONATE,
    END_ROUND,
    HELPED_JOB,
    PICKING,
    PLAIN,
    RECYCLE,
    SELL,
    START_JOB,
    TABLE,
)
from tests.kernels.games.waste_what.scene import BIKES, COMMUNITY, Scene

METRICS = {"combo": "combos_tried", "recycle": "recycled", "community": "community_jobs"}


def kinds(scene, *actions):
    return [[*scene.game.spec.actions, None][scene.kind_of(it)] for it in actions]


@pytest.mark.parametrize("style", ["baseline", "tinkerer", "random"])
@pytest.mark.parametrize("forbidden", [*zip(METRICS), (*METRICS, "shed")], ids="+".join)
def test_a_forbidden_kind_of_action_is_not_taken(style, forbidden):
    player = ":no=".join([style, *forbidden])
    frame = lm.simulate("waste-what", 500, players=player).frame
    for kind, metric in METRICS.items():
        assert (frame[metric].max() == 0) == (kind in forbidden)


@pytest.mark.parametrize("player", ["random:no=shed", "random:no=shed:no=recycle:no=community"])
def test_a_team_that_may_not_shed_burns_no_stored_card(player):
    for index in range(10):
        position = kit.Position("waste-what", index=index)
        state = position.state
        while position.mover >= 0:
            burned, table = state.tally.burned, int(state.at[TABLE])
            position.step(position.choose(player))
            assert state.tally.burned == burned or kit.has(table, state.picked)


def test_each_kind_of_action_has_its_declared_name():
    scene = Scene("bikes 2", "food 1", "textile 1", stored=(["junk no"], []))
    assert kinds(scene, *scene.legal()) == [
        None, None, None, "recycle", "recycle", "shed", "community"
    ]  # fmt: skip
    picked = scene.copy()
    picked.step(scene.place("food 1"))
    assert kinds(picked, *picked.legal()) == [None, "hoard", "store", None]
    assert kinds(scene.job("bikes 2"), scene.place("food 1")) == ["combo"]
    combo = scene.copy()
    combo.step(scene.place("food 1"))
    assert kinds(combo, scene.place("textile 1")) == ["big-combo"]
    scene.step(BOOST)
    assert kinds(scene, SELL, DONATE) == ["sell", "donate"]
    scene.step(DONATE)
    assert kinds(scene, *scene.legal()) == [None, "organise"]


def test_a_job_without_the_community_grows_only_as_far_as_its_own_skills_reach():
    cards = ["bikes 1", "food 2", "food 3", "electronics 1"]
    scene = Scene(*cards, levels={BIKES: 2, COMMUNITY: 4})
    assert scene.copy().job("bikes 1").offered() == sorted(cards[1:])
    scene.step(scene.place("bikes 1"), START_JOB)
    assert (scene.offered(), scene.ways()) == (["food 2"], [PLAIN])


def test_each_use_of_a_stored_card_is_forbidden_apart_from_the_others():
    scene = Scene(stored=(["bikes 2"], []))
    assert scene.legal() == [END_ROUND, RECYCLE, RECYCLE + 1, BURN, HELPED_JOB]
    assert scene.choose("baseline") == HELPED_JOB
    assert scene.choose("baseline:no=community") == RECYCLE + 1
    assert scene.choose("baseline:no=community:no=recycle") == END_ROUND


def test_a_bot_without_the_community_combines_a_hard_card_before_it_clears_the_table():
    scene = Scene("food 2 no", "bikes 1", levels={BIKES: 2})
    scene.step(scene.choose("baseline:no=community"))
    while scene.state.phase != PICKING:
        scene.step(scene.choose("baseline:no=community"))
    assert scene.metrics()["combos_tried"] == 1
