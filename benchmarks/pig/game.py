"""Pig, with the required hooks and one script."""

from ludometry.kit import Array, Record, Rng, Rules, Weights, kernel, roll

HOLD, ROLL, GOAL, HOLD_AT = 0, 1, 100, 20


class State(Record):
    """The scores of the mover and of the other seat."""

    mine: int
    theirs: int
    pot: int
    seat: int


@kernel
def reset(state: State, rules: Rules, rng: Rng) -> None:
    pass


@kernel
def mover(state: State) -> int:
    return -1 if state.theirs >= GOAL else state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    out[0], out[1] = HOLD, ROLL
    return 1 + (state.mine + state.pot < GOAL)


@kernel
def step(state: State, rules: Rules, action: int, rng: Rng) -> None:
    """Written as sums, since a processor cannot guess what a random player will do."""
    face = roll(rng, 6)
    goes_on = action & (face > 1)
    mine = state.mine + state.pot * (1 - action)
    state.pot = (state.pot + face) * goes_on
    swap = (mine ^ state.theirs) & (goes_on - 1)
    state.mine, state.theirs = mine ^ swap, state.theirs ^ swap
    state.seat ^= 1 - goes_on


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    return 1.0 * (seat != state.seat)


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, rng: Rng) -> int:
    return ROLL if n > 1 and state.pot < HOLD_AT else HOLD
