"""Scores and metrics."""

from ludometry.kit import Metrics, Rules, count_bits, kernel, members, squash

from .state import State, colour, rank


@kernel
def worth(rules: Rules, cards: int) -> int:
    """One a card, or its rank."""
    if not rules.scoring.ranks:
        return count_bits(cards)
    total = 0
    for card in members(cards):
        total += rank(card)
    return total


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    """The seat's score if the game ended now."""
    if rules.scoring.rescues:
        return state.tally.rescues[seat]
    soldiers = worth(rules, state.soldiers & colour(seat))
    return soldiers + rules.infirmary_points * worth(rules, state.infirmary[seat])


@kernel
def lead(state: State, rules: Rules, seat: int) -> int:
    """The seat's score minus the other's."""
    return score(state, rules, seat) - score(state, rules, 1 - seat)


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """The higher score wins, and equal scores share the win."""
    ahead = lead(state, rules, seat)
    return 1.0 if ahead > 0 else 0.5 if ahead == 0 else 0.0


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """A lead of three average cards counts as three chances in four."""
    return squash(lead(state, rules, seat), 24.0 if rules.scoring.ranks else 3.0)


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics."""
    tally = state.tally
    out.rounds = state.round
    out.wiped_out = out.infirmary = 0
    for seat in range(2):
        out.score[seat] = score(state, rules, seat)
        out.hits[seat] = tally.hits[seat]
        out.wiped_out += state.soldiers & colour(seat) == 0
        out.infirmary += count_bits(state.infirmary[seat])
    out.first_seat = state.first + 1
    out.win_first = result(state, rules, state.first)
    out.tie = lead(state, rules, 0) == 0
    out.shells = tally.shells
    out.revived = tally.revived
    out.died = count_bits(state.dead)
    out.redraws = tally.redraws
    out.looks = tally.looks
    out.drops = tally.drops
    out.stack_moves = tally.stack_moves
