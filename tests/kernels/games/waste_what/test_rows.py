"""Which card an action reuses, and what is counted for the questions."""

from ludometry.kernels.games.waste_what import cards, row_of
from ludometry.kernels.games.waste_what.state import BURN, HELPED_JOB, START_JOB, STORE
from ludometry.kernels.kit import members
from tests.kernels.games.waste_what.scene import ALWAYS, BIKES, Scene


def used(scene, *actions):
    rows, listed = scene.game.components["waste_cards"], cards(scene.rules, scene.game.components)
    found = [members(row_of(scene.state, scene.rules, it)) for it in actions]
    return [[rows[listed[place][1]]["category"] for place in each] for each in found]


def test_only_the_action_that_commits_a_card_to_a_job_uses_it():
    scene = Scene("bikes 1", "food 1", stored=(["textile 1"], []))
    bike = scene.place("bikes 1")
    assert used(scene, bike, scene.place("textile 1"), HELPED_JOB) == [[], ["textile"], []]
    scene.step(bike)
    assert used(scene, START_JOB, STORE, BURN) == [["bikes"], [], []]
    scene.step(START_JOB)
    assert used(scene, scene.place("food 1")) == [["food"]]


def test_combos_of_a_single_category_are_counted_apart():
    scene = Scene("bikes 1", "bikes 2", "food 1", "textile 1", levels={BIKES: 3}, **ALWAYS)
    metrics = scene.reuse("bikes 1", "bikes 2").reuse("food 1", "textile 1").metrics()
    assert (metrics["combos_tried"], metrics["single_category_combos"]) == (2, 1)
    assert metrics["rolls"] == 3  # and a shuffle


def test_a_round_s_handling_is_counted():
    scene = Scene("bikes 1", "junk", game_rounds=1).reuse("bikes 1").burn("junk").end()
    # Two cards are dealt and placed. Then a sale, a skill, the round counter and two rents.
    assert scene.metrics()["pieces_moved"] == 2 + 2 + 1 + 1 + 1 + 2
