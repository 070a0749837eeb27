"""The result, the standing and the metrics."""

from ludometry.kernels.kit import Metrics, Rules, count_bits, has, kernel, squash

from .leftovers import burns_left
from .money import spare
from .outlook import chance_of_winning
from .state import OVER, TABLE, State


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """Both seats win or lose together."""
    return 1.0 if state.tally.won else 0.0


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """Roughly the team's chance of winning. A finished game slopes a little with its margin."""
    if state.phase != OVER:
        return 0.05 + 0.9 * chance_of_winning(state, rules)
    money = min(spare(state, rules, 0), spare(state, rules, 1))
    if state.tally.won:
        cash = state.cash[0] + state.cash[1]
        return 0.9 + 0.1 * squash(burns_left(state, rules) + cash / 2, 3.0)
    shortfall = count_bits(state.at[TABLE]) + max(-money, 0)
    return 0.1 * (state.round - 1 + 1 / (1 + shortfall)) / rules.game_rounds


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics. A round that was never begun repeats the last record."""
    tally = state.tally
    out.rounds = state.round
    out.lost_rent = tally.lost_rent
    out.lost_co2 = tally.lost_co2
    out.reused = tally.reused
    out.sales = tally.sales
    out.recycled = tally.recycled
    out.burned = tally.burned
    out.combos_tried = tally.combos_tried
    out.combos_accepted = tally.combos_accepted
    out.community_jobs = tally.community_jobs
    for number in range(rules.game_rounds):
        recorded = max(min(number, state.round - 1), 0)
        out.stored_r[number] = tally.stored[recorded]
        out.rent_r[number] = tally.rent[recorded]
        out.cash_r[number] = tally.cash[recorded]
    out.single_category_combos = tally.single_category_combos
    out.rolls = tally.combos_tried + state.round  # each round shuffles the deck
    out.pieces_moved = pieces_moved(state, rules)
    out.spiral_rounds = count_bits(tally.squeezed)
    out.no_return_round = 0 if tally.won else no_return_round(state)


@kernel
def pieces_moved(state: State, rules: Rules) -> int:
    """Each card that is drawn or placed, each marker that moves, and each payment."""
    tally = state.tally
    drawn = tally.dealt + rules.event_cards - count_bits(state.events)
    placed = tally.reused + tally.recycled + tally.burned + tally.put_in_storage
    markers = tally.levels_raised + state.incinerator.co2 + state.round
    return drawn + placed + tally.combos_accepted + markers + tally.sales + 2 * state.round


@kernel
def no_return_round(state: State) -> int:
    """The first of the squeezed rounds that led straight to the last one."""
    number = state.round
    while number > 1 and has(state.tally.squeezed, number - 1):
        number -= 1
    return number
