"""The bank, the purses and the rent."""

from ludometry.kernels.kit import Rules, kernel

from .state import State, stored


@kernel
def purse(rules: Rules, seat: int) -> int:
    """Where the seat's money is kept in `State.cash`."""
    return 0 if rules.purse.shared else seat


@kernel
def withdraw(state: State, amount: int) -> int:
    """Take money from the bank, which pays only what it holds."""
    paid = min(amount, state.bank)
    state.bank -= paid
    return paid


@kernel
def pay_bank(state: State, rules: Rules, seat: int, amount: int) -> None:
    """A fee or a fine."""
    state.cash[purse(rules, seat)] -= amount
    state.bank += amount


@kernel
def rent_for(rules: Rules, cards: int, change: int) -> int:
    """One seat's rent for storing so many cards, after an event's change."""
    return max(rules.base_rent + rules.rent_step * max(cards - rules.free_storage, 0) + change, 0)


@kernel
def rent(state: State, rules: Rules, seat: int) -> int:
    """The seat's rent as things stand."""
    return rent_for(rules, stored(state, seat), state.rent_change)


@kernel
def rise(state: State, rules: Rules, seat: int) -> int:
    """The rent that one more card would add."""
    return rent_for(rules, stored(state, seat) + 1, state.rent_change) - rent(state, rules, seat)


@kernel
def spare(state: State, rules: Rules, seat: int) -> int:
    """What the seat's purse would hold after the rent. Below 0, it cannot pay."""
    if rules.purse.shared:
        return state.cash[0] - rent(state, rules, 0) - rent(state, rules, 1)
    return state.cash[seat] - rent(state, rules, seat)
