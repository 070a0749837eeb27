"""What can be done with a card without a skill: recycling, storing and burning."""

from ludometry.kernels.kit import Rng, Rules, bit, has, kernel, tell

from .cards import NOT_RECYCLABLE, fee_of, put_back
from .money import pay_bank, purse, withdraw
from .rounds import record_round
from .state import OVER, PAY, PAYOUT, TABLE, Incinerator, State, ask, open_cards, stored, take


@kernel
def disposable(state: State, rules: Rules) -> int:
    """The cards that may be burned or, if their face allows it, recycled."""
    return open_cards(state) if rules.stored_cards.any_use else state.at[TABLE]


@kernel
def recyclable(state: State, rules: Rules, seat: int) -> int:
    """The cards that could be recycled now, with this seat paying the whole fee."""
    payable = state.costing[min(state.cash[purse(rules, seat)], NOT_RECYCLABLE - 1)]
    cards = payable & disposable(state, rules)
    return cards if state.recycles_left > 0 else 0


@kernel
def recycle(state: State, rules: Rules, card: int, seat: int, dice: Rng) -> None:
    """The card can go straight back: nothing is dealt before the bin is emptied."""
    fee = fee_of(state.cards[card])
    take(state, bit(card))
    pay_bank(state, rules, seat, fee)
    put_back(state.deck, state.cards[card])
    state.recycles_left -= 1
    state.tally.recycled += 1
    if fee > 0:
        tell(
            dice,
            -1,
            "the team recycles {:card}, and {:purse} pays {}",
            state.cards[card],
            seat,
            fee,
        )
    else:
        tell(dice, -1, "the team recycles {:card}", state.cards[card])


@kernel
def may_store(state: State, rules: Rules, card: int, seat: int) -> bool:
    """Either seat may store a card, whether it can afford to or not."""
    on_offer = has(state.at[TABLE], card)
    return on_offer & (stored(state, seat) < rules.storage_cap)


@kernel
def store(state: State, card: int, seat: int, dice: Rng) -> None:
    """Move a card to the seat's storage."""
    take(state, bit(card))
    state.at[seat] |= bit(card)
    state.tally.put_in_storage += 1
    tell(dice, -1, "the team stores {:card} with seat {}", state.cards[card], seat + 1)


@kernel
def burns_left(state: State, rules: Rules) -> int:
    """How many more cards can burn without losing the game, if no slot is cleared."""
    incinerator = state.incinerator
    return (rules.co2_limit - incinerator.co2) * rules.burn_slots - incinerator.filled - 1


@kernel
def fill_burn_slot(incinerator: Incinerator, rules: Rules) -> bool:
    """Whether this card fills the last slot, which empties them all and releases CO2."""
    released = incinerator.filled + 1 == rules.burn_slots
    incinerator.filled = 0 if released else incinerator.filled + 1
    incinerator.co2 += released
    return released


@kernel
def burn(state: State, rules: Rules, card: int, dice: Rng) -> None:
    """The card leaves the game. The last CO2 token loses at once, and an earlier one pays."""
    take(state, bit(card))
    state.tally.burned += 1
    tell(dice, -1, "the team burns {:card}", state.cards[card])
    if not fill_burn_slot(state.incinerator, rules):
        return
    tell(dice, -1, "CO2 token {} of {} is released", state.incinerator.co2, rules.co2_limit)
    if state.incinerator.co2 == rules.co2_limit:
        record_round(state, rules)
        state.tally.lost_co2 = True
        tell(dice, -1, "the team loses to CO2")
        ask(state, OVER, 0)
    elif min(rules.burn_payout, state.bank) > 0:
        ask(state, PAYOUT, bit(PAY) | bit(PAY + purse(rules, 1)))


@kernel
def collect_payout(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """The money for the incinerator's energy."""
    paid = withdraw(state, rules.burn_payout)
    state.cash[purse(rules, seat)] += paid
    tell(dice, -1, "{:purse} is paid {} for the energy", seat, paid)
