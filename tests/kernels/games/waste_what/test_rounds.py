"""Setting up, leftovers, rent, events and the end of the game."""

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_what.state import (
    BURN,
    END_ROUND,
    PAY,
    RECYCLE,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
)
from tests.kernels.games.waste_what.scene import (
    ALWAYS,
    BIKES,
    FOOD,
    NEVER,
    TEXTILE,
    Scene,
    row,
)


def test_the_seats_take_turns_to_draft_all_but_one_skill():
    position, movers = kit.Position(lm.load("waste-what").with_rules({"missing_skill": "food"})), []
    assert position.legal() == [SKILL + skill for skill in (0, 1, 2, 4, 5, 6)]
    while position.round == 0:
        movers.append(position.mover)
        position.step(position.legal()[0])
    assert movers == [0, 1, 0, 1, 0]  # the sixth skill is no choice
    assert [list(kit.members(it)) for it in position.state.skills] == [[0, 2, 5], [1, 4, 6]]
    assert position.state.level.tolist() == [1, 1, 1, 0, 1, 1, 1]
    assert (position.mover, kit.count_bits(position.state.at[TABLE])) == (0, 6)


@pytest.mark.parametrize(
    ("tokens", "cash", "slots", "bank"), [(10, [2, 2], 2, 4), (5, [2, 2], 1, 0), (3, [2, 1], 0, 0)]
)
def test_the_bank_pays_the_seats_and_then_the_slots(tokens, cash, slots, bank):
    scene = Scene("junk", money_tokens=tokens)
    assert (scene.cash, scene.state.slots.money, scene.state.bank) == (cash, slots, bank)


@pytest.mark.parametrize(("level", "junk"), [("beginner", 9), ("normal", 12), ("difficult", 18)])
def test_the_difficulty_sets_the_just_waste(level, junk):
    state = kit.Position(lm.load("waste-what").with_rules({"difficulty": level})).state
    assert (state.deck.size, kit.count_bits(state.events)) == (54 + junk, 20)


def test_the_just_waste_in_the_game_is_a_random_part_of_the_box():
    cards = [row("junk"), row("junk no") | {"copies": 3}]
    rules = {"waste_cards": cards, "just_waste": [2] * 3, "game_rounds": 1, "recycle_limit": 2}
    recycled = lm.simulate(lm.load("waste-what").with_rules(rules), 4000).frame["recycled"]
    assert set(recycled) == {0, 1}
    assert recycled.mean() == pytest.approx(2 / 4, abs=0.03)


def test_the_round_ends_only_when_the_table_is_empty():
    scene = Scene("junk")
    assert END_ROUND not in scene.legal()
    assert END_ROUND in scene.use("junk", STORE).legal()


@pytest.mark.parametrize(("cards", "rent"), [(0, 1), (1, 1), (2, 2), (3, 3)])
def test_the_rent_is_as_in_the_rulebooks_example(cards, rent):
    assert Scene(stored=(["junk"] * cards, ["junk"]), cash=[5, 5]).end().cash == [5 - rent, 4]


@pytest.mark.parametrize(("reading", "bank"), [("bank", 6), ("box", 4)])
def test_rent_returns_to_the_bank_or_leaves_the_game(reading, bank):
    assert Scene(stored=(["junk"], []), rent_goes_to=reading).end().state.bank == bank


@pytest.mark.parametrize(("reading", "lost"), [("separate", 1), ("shared", 0)])
def test_one_seats_unpaid_rent_loses_unless_the_purse_is_shared(reading, lost):
    scene = Scene(stored=([], ["junk"] * 3), purse=reading, game_rounds=1).end()
    assert (scene.mover, scene.metrics()["lost_rent"]) == (-1, lost)
    assert scene.result(0) == scene.result(1) == 1 - lost


def test_a_seat_stores_what_it_cannot_afford_up_to_the_cap_and_never_passes_it_on():
    scene = Scene("bikes 4", stored=(["junk no"] * 2, ["food 4"]), cash=[0, 0], storage_cap=2)
    assert [use for use in scene.uses("bikes 4") if STORE <= use < BURN] == [STORE + 1]
    assert scene.uses("junk") == [BURN]


def test_one_card_a_round_is_recycled_and_comes_back():
    scene = Scene("bikes 4", "food 4").use("bikes 4", RECYCLE)
    assert RECYCLE not in scene.uses("food 4")
    scene.use("food 4", STORE).end()
    assert scene.at(TABLE) == ["bikes 4"]
    assert RECYCLE in scene.uses("food 4")


def test_one_seat_pays_a_whole_fee_and_some_cards_cannot_be_recycled():
    scene = Scene("textile 4 2", "food 4 no", cash=[1, 12])
    assert scene.uses("food 4") == [STORE, STORE + 1, BURN]
    assert scene.uses("textile 4") == [RECYCLE + 1, STORE, STORE + 1, BURN]
    scene.use("textile 4", RECYCLE + 1)
    assert (scene.cash, scene.state.bank) == ([1, 10], 6)


@pytest.mark.parametrize(
    ("reading", "junk", "uses"),
    [
        ("any-use", [RECYCLE, RECYCLE + 1, BURN], [START_JOB, RECYCLE, RECYCLE + 1, BURN]),
        ("reuse-only", [], [START_JOB]),
    ],
)
def test_a_stored_card_has_any_use_or_can_only_be_reused(reading, junk, uses):
    scene = Scene(stored=(["bikes 1"], ["junk"]), stored_cards=reading)
    assert (scene.uses("junk"), scene.uses("bikes 1")) == (junk, uses)


def test_the_third_burn_releases_co2_and_pays_the_seat_chosen():
    scene = Scene(*["junk"] * 3).burn("junk", "junk")
    assert scene.state.incinerator.co2 == 0
    scene.use("junk", BURN, PAY + 1)
    assert (scene.state.incinerator.co2, scene.state.incinerator.filled) == (1, 0)
    assert (scene.cash, scene.state.deck.size) == ([2, 3], 0)


def test_the_third_co2_token_loses_at_once_and_pays_nothing():
    scene = Scene(*["junk"] * 10).burn(*["junk"] * 8)
    assert scene.mover == 0
    metrics = scene.burn("junk").metrics()
    assert (scene.mover, sum(scene.cash)) == (-1, 6)
    assert [metrics[name] for name in ("win", "lost_co2", "burned", "cash_r6")] == [0, 1, 9, 4]


@pytest.mark.parametrize(("reading", "tokens"), [("carry-over", 1), ("cleared", 0)])
def test_part_filled_burn_slots_stay_or_are_cleared(reading, tokens):
    scene = Scene("junk", "junk", stored=(["junk"], []), burn_carry=reading)
    for _ in range(2):
        scene.step(scene.place("junk", scene.state.at[TABLE]), BURN)
    assert scene.end().burn("junk").state.incinerator.co2 == tokens


def test_the_sixth_rent_wins_whatever_is_in_storage():
    scene = Scene(stored=(["junk"], ["junk"]), cash=[6, 6])
    for _ in range(5):
        assert scene.end().mover == 0
    metrics = scene.end().metrics()
    assert [metrics[name] for name in ("win", "rounds", "no_return_round")] == [1, 6, 0]


def test_a_spiral_runs_back_through_the_squeezed_rounds():
    metrics = Scene(stored=(["junk"] * 2, []), cash=[6, 4]).end().end().end().end().metrics()
    assert [metrics[f"cash_r{number}"] for number in range(1, 7)] == [7, 4, 1, -2, -2, -2]
    assert (metrics["rent_r6"], metrics["stored_r6"]) == (3, 2)
    assert [metrics[name] for name in ("rounds", "spiral_rounds", "no_return_round")] == [4, 2, 3]


def after_event(effect, amount, **more):
    """Round 2, in which the only event is drawn."""
    more = {"cash": [3, 3], "stored": (["bikes 1"], ["food 1"])} | more
    return Scene(events=[{"effect": effect, "amount": amount}], first_event_round=2, **more).end()


@pytest.mark.parametrize(("amount", "dealt"), [(2, 4), (-1, 1), (-5, 0), (50, 12)])
def test_an_event_changes_the_deal_within_its_limits(amount, dealt):
    cards = [row("bikes 1") | {"copies": 30}]
    scene = after_event("waste", amount, stored=(["bikes 1"], ["bikes 1"]), waste_cards=cards)
    assert len(scene.at(TABLE)) == dealt


@pytest.mark.parametrize(
    ("amount", "before", "after"),
    [
        (1, [4, 3], [3, 3]),
        (1, [3, 3], [3, 2]),
        (9, [3, 3], [8, 2]),
        (-1, [3, 4], [2, 2]),
        (-1, [3, 3], [1, 2]),
        (-9, [3, 4], [2, 0]),
    ],
)
def test_a_cash_event_helps_the_poorer_seat_or_fines_the_richer(amount, before, after):
    assert after_event("cash", amount, cash=before).cash == after


@pytest.mark.parametrize(("amount", "left"), [(1, 2), (-1, 4), (-3, 4)])
def test_a_rent_event_lasts_a_round_and_never_returns(amount, left):
    scene = after_event("rent", amount, cash=[5, 5]).end()
    assert scene.cash == [left] * 2
    assert scene.end().cash == [left - 1] * 2


def test_an_event_changes_the_recycling_limit():
    assert RECYCLE not in after_event("recycle", -1).uses("bikes 1")
    assert RECYCLE in after_event("recycle", 1).use("bikes 1", RECYCLE).uses("food 1")


def test_an_event_changes_the_combo_roll():
    assert after_event("combo", 2, **NEVER).reuse("bikes 1", "food 1").metrics()["reused"] == 2
    assert after_event("combo", -3, **ALWAYS).reuse("bikes 1", "food 1").metrics()["reused"] == 0


@pytest.mark.parametrize(
    ("amount", "levels"),
    [
        (1, [3, 2, 3, 1, 1, 0, 1]),
        (9, [3, 4, 3, 1, 1, 0, 1]),
        (-1, [2, 1, 3, 1, 1, 0, 1]),
        (-9, [1, 1, 3, 1, 1, 0, 1]),
    ],
)
def test_a_level_event_moves_the_lowest_or_highest_skill(amount, levels):
    assert (
        after_event("level", amount, levels={TEXTILE: 3, BIKES: 3}).state.level.tolist() == levels
    )


@pytest.mark.parametrize(("amount", "ready"), [(1, [0, 1, 2, 4, 6]), (2, [1, 2, 4, 6]), (9, [])])
def test_the_highest_skills_rest(amount, ready):
    assert list(kit.members(after_event("rest", amount, levels={FOOD: 2}).state.ready)) == ready
