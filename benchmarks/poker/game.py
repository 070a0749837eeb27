"""Kuhn and Leduc poker, whose values are known. It has no bot and no `standing`."""

from ludometry.kit import (
    Array,
    Metrics,
    Record,
    Rng,
    Rules,
    draw_kind,
    field,
    kernel,
    offer,
)

FOLD, CALL, BET = range(3)
NONE = -1


class State(Record):
    """`line` has a digit for each action of the two rounds of betting."""

    deck: Array = field("i1", 3)
    card: Array = field("i1", 2)
    stake: Array = field("i1", 2)
    line: Array = field("i1", 2)
    board: int
    raises: int
    seat: int
    folded: int


@kernel
def reset(state: State, rules: Rules, rng: Rng) -> None:
    """Each antes a chip and gets a card."""
    for rank in range(3):
        state.deck[rank] = 2 if rules.variant.leduc else 1
    for seat in range(2):
        state.card[seat], state.stake[seat] = draw_kind(rng, state.deck), 1
    state.board = state.folded = NONE


@kernel
def mover(state: State) -> int:
    """The seat to decide."""
    return state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """Only a bet can be folded to."""
    n = offer(out, 0, FOLD, state.raises > 0)
    n = offer(out, n, CALL)
    return offer(out, n, BET, state.raises < (2 if rules.variant.leduc else 1))


@kernel
def step(state: State, rules: Rules, action: int, rng: Rng) -> None:
    """A round of betting ends with a call, or with the second check."""
    seat, street = state.seat, int(state.board != NONE)
    opening = state.line[street] == 0
    if action == FOLD:
        state.folded, state.seat = seat, NONE
        return
    state.line[street] = 2 * state.line[street] + action
    state.stake[seat], state.seat = state.stake[1 - seat], 1 - seat
    if action == BET:
        state.stake[seat] += 2 + 2 * street if rules.variant.leduc else 1
        state.raises += 1
    elif not opening and rules.variant.leduc and street == 0:
        state.board, state.raises, state.seat = draw_kind(rng, state.deck), 0, 0
    elif not opening:
        state.seat = NONE


@kernel
def chips(state: State, seat: int) -> int:
    """A pair with the shared card wins, or else the higher card."""
    mine, theirs = state.card[seat], state.card[1 - seat]
    lead = mine - theirs + 9 * (int(mine == state.board) - int(theirs == state.board))
    if state.folded != NONE:
        lead = -1 if state.folded == seat else 1
    return state.stake[1 - seat] if lead > 0 else -state.stake[seat] if lead < 0 else 0


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """The chips won, as a share from 0 to 1."""
    return 0.5 + chips(state, seat) / (26 if rules.variant.leduc else 4)


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics."""
    for seat in range(2):
        out.chips[seat] = chips(state, seat)


@kernel
def redeal(state: State, rules: Rules, seat: int, rng: Rng) -> None:
    """The rival's card goes back into the deck, and another is dealt."""
    state.deck[state.card[1 - seat]] += 1
    state.card[1 - seat] = draw_kind(rng, state.deck)


def forget(state: State, rules: Rules, seat: int) -> None:
    """The rival has the lowest of the unseen cards."""
    state.deck[state.card[1 - seat]] += 1
    state.card[1 - seat] = next(rank for rank in range(3) if state.deck[rank])
    state.deck[state.card[1 - seat]] -= 1
