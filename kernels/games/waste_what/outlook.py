"""A guess at the team's chance of winning, from the room and the money that it will have left.

It is no rule of the game. The numbers in `Fit` are fitted to simulated games of `baseline`, under
the default rules and many near them. `benchmarks/fit_outlook.py` fits them afresh.
"""

import math
from typing import NamedTuple

from ludometry.kernels.kit import Rules, count_bits, kernel

from .cards import CATEGORIES
from .leftovers import burns_left
from .money import rent_for
from .skills import easy_cards
from .state import TABLE, State, open_cards


class Fit(NamedTuple):
    """What each thing is worth, in cards of room or in money."""

    money_a_job: float = 0.4
    room_a_job: float = 0.75
    room_for_money: float = 0.58
    money_alone: float = 1.1
    money_grace: float = 0.7
    doubt_a_card: float = 0.1
    steepness: float = 1.5
    income_a_round: float = 1.8
    room_a_reusable_card: float = 0.4
    left_over_a_round: float = 0.43
    left_over_a_card: float = 0.36
    left_over_a_just_waste: float = 0.53
    room_a_level: float = 0.06
    room_from_combos: float = 0.2
    room_a_cleared_slot: float = 0.6


FITTED = Fit()


@kernel
def chance_of_winning(state: State, rules: Rules) -> float:
    """The chance by the fitted numbers."""
    return chance_by(FITTED, state, rules)


@kernel
def chance_by(fit: Fit, state: State, rules: Rules) -> float:
    """Money can buy room in storage, but room cannot pay the rent."""
    rounds, jobs = rules.game_rounds - state.round, easy_jobs(state)
    money = money_to_spare(fit, state, rules, rounds) + fit.money_a_job * jobs
    room = room_now(fit, state, rules) + fit.room_a_job * jobs
    room += rounds * room_gained_a_round(fit, state, rules)
    slack = min(room + fit.room_for_money * money, fit.money_alone * money + fit.money_grace)
    doubt = math.sqrt(rounds + fit.doubt_a_card * (1 + count_bits(state.at[TABLE])))
    return 1 / (1 + math.exp(min(-fit.steepness * slack / doubt, 50.0)))


@kernel
def easy_jobs(state: State) -> int:
    """The ready skills that have a card to reuse unaided."""
    easy, jobs = easy_cards(state) & open_cards(state), 0
    for category in range(CATEGORIES):
        jobs += easy & state.of_category[category] != 0
    return jobs


@kernel
def money_to_spare(fit: Fit, state: State, rules: Rules, rounds: int) -> float:
    """The team's cash at the end, if it paid no extra rent."""
    bank_refills = rules.sell_refill.from_bank and rules.rent_goes_to.bank
    income = fit.income_a_round if bank_refills else 0.0
    due = 2 * rent_for(rules, 0, state.rent_change) + 2 * rules.base_rent * rounds
    return state.cash[0] + state.cash[1] + income * rounds - due


@kernel
def room_now(fit: Fit, state: State, rules: Rules) -> float:
    """The cards that could still be burned, stored free or recycled, less those that are open."""
    cards = open_cards(state)
    room = burns_left(state, rules) + 2 * rules.free_storage + max(state.recycles_left, 0)
    return (
        1 + room - count_bits(cards) + fit.room_a_reusable_card * count_bits(state.reusable & cards)
    )


@kernel
def room_gained_a_round(fit: Fit, state: State, rules: Rules) -> float:
    """Below 0 when a deal brings more than the team can reuse or recycle."""
    a_card = fit.left_over_a_card + fit.left_over_a_just_waste * rules.just_waste_share
    leftovers = fit.left_over_a_round + rules.cards_per_round * a_card
    skill = fit.room_a_level * min(max(state.level.sum(), 6), 18)
    skill += fit.room_from_combos if rules.combos_allowed else 0.0
    cleared = fit.room_a_cleared_slot * (rules.burn_slots - 1) if rules.burn_carry.cleared else 0.0
    return rules.recycle_limit + skill + cleared - leftovers
