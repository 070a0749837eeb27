"""Skills, slots and combos."""

import pytest

from ludometry.kernels.games.waste_what.state import (
    BOOST,
    BURN,
    DONATE,
    END_ROUND,
    PAY,
    PLAIN,
    SELL,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
    WILD,
)
from tests.kernels.games.waste_what.scene import (
    ALWAYS,
    BIKES,
    COMMUNITY,
    FOOD,
    FURNITURE,
    NEVER,
    Scene,
)


def test_a_card_needs_the_right_skill_at_a_high_enough_level():
    cards = ["furniture 2", "furniture 3", "electronics 1", "junk"]
    scene = Scene(*cards, levels={FURNITURE: 2, COMMUNITY: 0})
    assert [card for card in cards if START_JOB in scene.uses(card)] == ["furniture 2"]


def test_just_waste_is_beyond_every_skill():
    scene = Scene("junk", "bikes 1", levels=dict.fromkeys([BIKES, COMMUNITY], 4))
    assert START_JOB not in scene.uses("junk")
    assert scene.job("bikes 1").offered() == []


def test_a_skill_works_once_a_round():
    scene = Scene("bikes 1", "bikes 1").reuse("bikes 1")
    assert START_JOB not in scene.uses("bikes 1")
    assert START_JOB in scene.use("bikes 1", STORE).end().uses("bikes 1")


def test_a_skill_reuses_a_card_in_the_other_seats_storage():
    scene = Scene(stored=([], ["bikes 1"])).reuse("bikes 1")
    assert (scene.at(1), scene.cash) == ([], [3, 2])


def test_the_rulebooks_toaster_takes_electronics_and_creative_community():
    scene = Scene("electronics 2", "bikes 2", missing_skill="textile")
    assert scene.copy().job("electronics 2").ways() == [BOOST]
    scene.reuse("electronics 2", way=BOOST)
    assert START_JOB not in scene.uses("bikes 2")  # Creative Community, too, works once
    assert scene.metrics()["community_jobs"] == 1


@pytest.mark.parametrize(("reading", "covers"), [("add-level", True), ("plus-one", False)])
def test_a_boost_adds_the_communitys_level_or_one(reading, covers):
    scene = Scene("bikes 3", "food 2", levels={COMMUNITY: 2}, community_boost=reading)
    assert (START_JOB in scene.uses("bikes 3")) == covers
    assert START_JOB in scene.uses("food 2")


def test_at_level_four_the_community_does_the_rulebooks_furniture_without_the_skill():
    def at(level):
        return Scene(
            "furniture 1",
            "furniture 4",
            "furniture 5",
            levels={COMMUNITY: level},
            missing_skill="furniture",
        )

    assert START_JOB not in at(3).uses("furniture 1")
    assert START_JOB not in at(4).uses("furniture 5")
    assert at(4).job("furniture 4").ways() == [WILD + FURNITURE]


def test_a_wild_community_leaves_the_skill_that_it_replaces_ready():
    scene = Scene("bikes 1", "bikes 4", levels={COMMUNITY: 4})
    scene.reuse("bikes 4", way=WILD + BIKES)
    assert (scene.state.level[BIKES], scene.cash) == (1, [2, 3])
    assert START_JOB in scene.uses("bikes 1")


def test_a_wild_community_replaces_only_one_skill():
    scene = Scene("bikes 1", "bikes 1", "electronics 1", "food 1", levels={COMMUNITY: 4})
    scene.reuse("bikes 1").job("bikes 1")
    assert scene.offered() == ["food 1"]


def test_a_sale_pays_an_owner_of_a_used_skill_and_never_raises_the_community():
    scene = Scene("bikes 2").job("bikes 2")
    scene.step(BOOST, SELL)
    assert scene.legal() == [PAY, PAY + 1]
    scene.step(PAY + 1)
    assert (scene.cash, scene.state.slots.money) == ([2, 3], 1)
    assert scene.state.level.tolist() == [1, 1, 2, 1, 1, 0, 1]


def test_a_donation_pays_nothing_and_may_raise_the_unused_community():
    scene = Scene("bikes 1", "food 3").job("bikes 1")
    scene.step(PLAIN, DONATE)
    assert scene.legal() == [SKILL + BIKES, SKILL + COMMUNITY]
    scene.step(SKILL + COMMUNITY)
    assert scene.cash == [2, 2]
    assert START_JOB in scene.uses("food 3")  # 1 + 2, at once


def test_a_donation_cannot_raise_a_removed_community_or_a_skill_at_the_top():
    scene = Scene("bikes 1", levels={BIKES: 4}, missing_skill="community").job("bikes 1")
    scene.step(PLAIN, DONATE)
    assert scene.state.level.tolist() == [1, 1, 4, 1, 1, 1, 0]
    assert scene.legal() == [END_ROUND]


FOUR = ["textile 1", "furniture 1", "bikes 1", "food 1"]


@pytest.mark.parametrize(("reading", "money", "bank"), [("from-bank", 2, 2), ("never", 0, 4)])
def test_the_slots_reset_when_all_four_are_filled(reading, money, bank):
    scene = Scene(*FOUR, sell_refill=reading)
    for card in FOUR[:3]:
        scene.reuse(card)
    state = scene.state
    assert (state.slots.sold, state.slots.donated, state.deck.size) == (2, 1, 0)
    scene.reuse(FOUR[3])
    assert (state.slots.sold, state.slots.donated, state.deck.size) == (0, 0, 4)
    assert (state.slots.money, state.bank, scene.cash) == (money, bank, [3, 3])


def test_a_sale_from_an_empty_slot_pays_nothing_but_still_teaches():
    scene = Scene("bikes 1", money_tokens=4).reuse("bikes 1")
    assert (scene.cash, scene.metrics()["sales"], scene.state.level[BIKES]) == ([2, 2], 1, 2)


@pytest.mark.parametrize(("reading", "sold", "money"), [("when-full", 1, 1), ("each-round", 0, 2)])
def test_part_filled_slots_stay_or_reset_after_the_rent(reading, sold, money):
    slots = Scene("bikes 1", slot_reset=reading).reuse("bikes 1").end().state.slots
    assert (slots.sold, slots.money) == (sold, money)


def test_a_combo_pools_the_levels_of_its_categories_each_once():
    cards = ["bikes 1", "bikes 2", "bikes 3", "food 3", "food 4", "electronics 1"]
    scene = Scene(*cards, levels={BIKES: 3, COMMUNITY: 0}).job("bikes 1")
    assert scene.offered() == ["bikes 2", "food 3"]


def test_a_combo_has_at_most_six_cards():
    scene = Scene(*["bikes 1"] * 7, levels={BIKES: 4, COMMUNITY: 3}).job(*["bikes 1"] * 5)
    assert scene.offered() == ["bikes 1"] * 2
    scene.step(scene.place("bikes 1"))
    assert scene.legal() == [BOOST]


@pytest.mark.parametrize(
    ("reading", "second"), [("any", ["bikes 1", "food 1"]), ("two-categories", ["food 1"])]
)
def test_a_combo_may_be_of_one_category_or_must_mix(reading, second):
    scene = Scene("bikes 1", "bikes 1", "food 1", combo_mix=reading).job("bikes 1")
    assert scene.offered() == second
    scene.step(scene.place("food 1"))
    assert scene.offered() == ["bikes 1"]


@pytest.mark.parametrize(
    ("rules", "allowed"),
    [
        ({"difficulty": "beginner"}, False),
        ({"difficulty": "normal"}, True),
        ({"difficulty": "difficult"}, True),
        ({"difficulty": "beginner", "combos": "always"}, True),
        ({"combos": "never"}, False),
        ({"combo_cards": 0}, False),
    ],
)
def test_combos_need_the_difficulty_and_a_blank_card(rules, allowed):
    assert bool(Scene("bikes 1", "food 1", **rules).job("bikes 1").offered()) == allowed


def test_an_accepted_combo_becomes_one_new_card_that_cannot_be_recycled():
    scene = Scene("bikes 1", "food 2", levels={BIKES: 2}, slot_reset="each-round", **ALWAYS)
    scene.job("bikes 1", "food 2").step(PLAIN)
    assert scene.legal() == [SKILL + BIKES, SKILL + FOOD]
    scene.settle().end()
    assert scene.at(TABLE) == ["bikes 2"]
    assert scene.uses("bikes 2") == [START_JOB, STORE, STORE + 1, BURN]
    assert [scene.metrics()[name] for name in ("reused", "sales", "combos_accepted")] == [2, 1, 1]


def test_an_accepted_combo_spends_its_blank_for_good():
    scene = Scene(*FOUR, combo_cards=1, **ALWAYS).reuse(*FOUR[:2])
    assert scene.job(FOUR[2]).offered() == []


def test_the_cards_of_a_rejected_combo_stay_and_join_no_other_that_round():
    scene = Scene(*FOUR[1:], stored=([FOUR[0]], []), combo_cards=1, free_storage=4, **NEVER)
    scene.reuse(*FOUR[:2])
    assert (scene.at(0), len(scene.at(TABLE))) == (["textile 1"], 3)
    assert scene.copy().job("textile 1").offered() == []
    assert scene.copy().job("bikes 1").offered() == ["food 1"]
    for card in FOUR[1:]:
        scene.use(card, STORE)
    assert len(scene.end().job("textile 1").offered()) == 3


@pytest.mark.parametrize(("reading", "ready"), [("skills-kept", True), ("skills-spent", False)])
def test_a_rejected_combo_keeps_or_spends_its_skills(reading, ready):
    scene = Scene("bikes 1", "food 1", failed_combo=reading, **NEVER).reuse("bikes 1", "food 1")
    assert (START_JOB in scene.uses("bikes 1")) == ready
    assert scene.metrics()["combos_tried"] == 1
