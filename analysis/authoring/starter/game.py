"""Pig: roll a die as often as you dare, then bank the total. A 1 loses it and ends your turn.

Change this into your own game. A function under `@kernel` is compiled, so it may use numbers,
loops, `if`, records and other kernels, but no lists or strings. Seats count from 0 here.
Only `reset`, `mover`, `legal`, `step` and `result` are required.
"""

from ludometry.kernels.kit import (
    Array,
    Metrics,
    Record,
    Rng,
    Rules,
    Weights,
    begin_round,
    field,
    kernel,
    offered,
    roll,
    squash,
    tell,
)

ROLL, HOLD = 0, 1  # an action is any whole number that you like


class State(Record):
    """Everything on the table. Each game starts with all of it at zero."""

    score: Array = field(int, 2)  # one for each seat
    pot: int  # rolled this turn, and not banked yet
    seat: int
    round: int
    busts: int


@kernel
def reset(state: State, rules: Rules, rng: Rng) -> None:
    """Set up."""
    state.round = 1
    begin_round(rng, state.round)  # numbers the replay, and gives each round its own luck


@kernel
def mover(state: State) -> int:
    """The seat to decide, or -1 when the game is over."""
    return state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """Put the mover's actions in `out`, and say how many there are."""
    out[0] = ROLL
    out[1] = HOLD
    return 2


@kernel
def step(state: State, rules: Rules, action: int, rng: Rng) -> None:
    """Play one action, and the luck that follows it. `tell` writes the replay."""
    seat = state.seat
    if action == HOLD:
        state.score[seat] += state.pot
        tell(rng, seat, "holds, and banks {} for a score of {}", state.pot, state.score[seat])
    else:
        face = roll(rng, 6)
        if face > 1:
            state.pot += face
            tell(rng, seat, "rolls a {}, which makes {}", face, state.pot)
            return
        state.busts += 1
        tell(rng, seat, "rolls a 1, and loses {}", state.pot)
    state.pot = 0
    state.seat = -1 if state.score[seat] >= rules.goal else 1 - seat  # `goal` is in rules.toml
    if state.seat == 0:
        state.round += 1
        begin_round(rng, state.round)


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """The seat's share of the win."""
    return 1.0 if state.score[seat] >= rules.goal else 0.0


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """How well the seat is doing so far, from 0 to 1. Bots that look ahead go by it."""
    if state.seat < 0:
        return result(state, rules, seat)
    pot = state.pot if state.seat == seat else -state.pot
    return squash(state.score[seat] - state.score[1 - seat] + pot, rules.goal / 4)


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics that rules.toml declares."""
    out.rounds = state.round
    out.busts = state.busts
    for seat in range(2):
        out.score[seat] = state.score[seat]


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, rng: Rng) -> int:
    """How a bot plays: one of the first `n` actions. Each style has its own `weights`."""
    wins = state.score[state.seat] + state.pot >= rules.goal
    wanted = HOLD if wins or state.pot >= weights.hold_at else ROLL
    return wanted if offered(actions, n, wanted) else actions[0]
