"""Event cards. Ties go to seat 1, or by the order of the skills."""

from ludometry.kernels.kit import Rng, Rules, bit, kernel, members, pick_member, tell

from .money import pay_bank, purse, withdraw
from .state import State

WASTE, CASH, RENT, RECYCLING, COMBO, LEVEL, REST = range(7)


@kernel
def draw_event(state: State, rules: Rules, dice: Rng) -> int:
    """Draw and obey an event. Gives the cards that it adds to this round's deal."""
    card = pick_member(dice, state.events)
    state.events &= ~bit(card)
    effect, amount = rules.event_effect[card], rules.event_amount[card]
    tell(dice, -1, "event: {:event}", card)
    state.rent_change = amount if effect == RENT else 0
    state.roll_change = amount if effect == COMBO else 0
    state.recycles_left += amount if effect == RECYCLING else 0
    if effect == CASH:
        change_cash(state, rules, amount)
    elif effect == LEVEL:
        skill = (
            lowest_skill(state, state.ready) if amount > 0 else highest_skill(state, state.ready)
        )
        state.level[skill] = min(max(state.level[skill] + amount, 1), rules.max_level)
    elif effect == REST:
        for _ in range(min(amount, 6)):
            state.ready &= ~bit(highest_skill(state, state.ready))
    return amount if effect == WASTE else 0


@kernel
def change_cash(state: State, rules: Rules, amount: int) -> None:
    """A gift goes to the poorer seat. A fine falls on the richer, up to all that it has."""
    if amount > 0:
        poorer = purse(rules, int(state.cash[1] < state.cash[0]))
        state.cash[poorer] += withdraw(state, amount)
    else:
        richer = purse(rules, int(state.cash[1] > state.cash[0]))
        pay_bank(state, rules, richer, min(-amount, state.cash[richer]))


@kernel
def lowest_skill(state: State, skills: int) -> int:
    """Of some skills, the first at the lowest level."""
    best, least = 0, 99
    for skill in members(skills):
        if state.level[skill] < least:
            best, least = skill, state.level[skill]
    return best


@kernel
def highest_skill(state: State, skills: int) -> int:
    """Of some skills, the first at the highest level."""
    best, most = 0, 0
    for skill in members(skills):
        if state.level[skill] > most:
            best, most = skill, state.level[skill]
    return best
