"""Goofspiel: each seat secretly bids a card for a prize. The last prize needs no decision."""

from ludometry.kit import (
    Array,
    Metrics,
    Record,
    Rng,
    Rules,
    below,
    draw_card,
    field,
    kernel,
    win_share,
)

SEATS, CARDS = 4, 13


class State(Record):
    """A hand is its first `left` cards. A bid is a place in it."""

    hands: Array = field("i1", SEATS, CARDS)
    prizes: Array = field("i1", CARDS)
    bids: Array = field(int, SEATS)
    points: Array = field(int, SEATS)
    prize: int
    left: int
    seat: int


@kernel
def reset(state: State, rules: Rules, rng: Rng) -> None:
    for card in range(CARDS):
        state.prizes[card] = card + 1
    for seat in range(SEATS):
        for card in range(CARDS):
            state.hands[seat, card] = card
    state.left = CARDS
    state.prize = draw_card(rng, state.prizes, CARDS)


@kernel
def mover(state: State) -> int:
    return state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    for place in range(CARDS):
        out[place] = place
    return state.left


@kernel
def award(state: State, rng: Rng) -> None:
    """The highest bid takes the prize, unless another equals it."""
    state.left -= 1
    best = winner = level = 0
    for seat in range(SEATS):
        hand, place = state.hands[seat], state.bids[seat]
        card = hand[place]
        hand[place] = hand[state.left]
        state.bids[seat] = 0
        level = 0 if card > best else level + (card == best)
        winner = seat if card > best else winner
        best = max(best, card)
    state.points[winner] += state.prize * (level == 0)
    state.prize = draw_card(rng, state.prizes, state.left)


@kernel
def step(state: State, rules: Rules, action: int, rng: Rng) -> None:
    state.bids[state.seat] = action
    state.seat += 1
    if state.seat == SEATS:
        state.seat = 0
        award(state, rng)
        if state.left == 1:
            award(state, rng)
            state.seat = -1


@kernel
def redeal(state: State, rules: Rules, seat: int, rng: Rng) -> None:
    for rival in range(seat):
        state.bids[rival] = below(rng, state.left)


def forget(state: State, rules: Rules, seat: int) -> None:
    state.bids[:] = 0


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    return win_share(state.points, SEATS, seat)


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    out.points = state.points[0] + state.points[1] + state.points[2] + state.points[3]
