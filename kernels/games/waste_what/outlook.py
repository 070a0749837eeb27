"""A guess at the team's chance of winning, from the room and the money that it will have left.

It is no rule of the game. The fractions were fitted to simulated games of `baseline`, under the
default rules and many near them.
"""

import math

from ludometry.kernels.kit import Rules, count_bits, kernel

from .cards import CATEGORIES
from .leftovers import burns_left
from .money import rent_for
from .skills import easy_cards
from .state import TABLE, State, open_cards


@kernel
def chance_of_winning(state: State, rules: Rules) -> float:
    """Money can buy room in storage, but room cannot pay the rent."""
    rounds, jobs = rules.game_rounds - state.round, easy_jobs(state)
    money = money_to_spare(state, rules, rounds) + 0.4 * jobs
    room = room_now(state, rules) + 0.75 * jobs + rounds * room_gained_a_round(state, rules)
    slack = min(room + 0.58 * money, 1.1 * money + 0.7)
    doubt = math.sqrt(rounds + 0.1 * (1 + count_bits(state.at[TABLE])))
    return 1 / (1 + math.exp(min(-1.5 * slack / doubt, 50.0)))


@kernel
def easy_jobs(state: State) -> int:
    """The ready skills that have a card to reuse unaided."""
    easy, jobs = easy_cards(state) & open_cards(state), 0
    for category in range(CATEGORIES):
        jobs += easy & state.of_category[category] != 0
    return jobs


@kernel
def money_to_spare(state: State, rules: Rules, rounds: int) -> float:
    """The team's cash at the end, if it paid no extra rent."""
    income = 1.8 if rules.sell_refill.from_bank and rules.rent_goes_to.bank else 0.0
    due = 2 * rent_for(rules, 0, state.rent_change) + 2 * rules.base_rent * rounds
    return state.cash[0] + state.cash[1] + income * rounds - due


@kernel
def room_now(state: State, rules: Rules) -> float:
    """The cards that could still be burned, stored free or recycled, less those that are open."""
    cards = open_cards(state)
    room = burns_left(state, rules) + 2 * rules.free_storage + max(state.recycles_left, 0)
    return 1 + room - count_bits(cards) + 0.4 * count_bits(state.reusable & cards)


@kernel
def room_gained_a_round(state: State, rules: Rules) -> float:
    """Below 0 when a deal brings more than the team can reuse or recycle."""
    leftovers = 0.43 + rules.cards_per_round * (0.36 + 0.53 * rules.just_waste_share)
    skill = 0.06 * min(max(state.level.sum(), 6), 18) + 0.2 * rules.combos_allowed
    cleared = 0.6 * (rules.burn_slots - 1) * rules.burn_carry.cleared
    return rules.recycle_limit + skill + cleared - leftovers
