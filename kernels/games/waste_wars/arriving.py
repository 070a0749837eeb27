"""The end of a unit: walkers arrive, bags change hands, and wrecked crews look for a lift."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    has,
    kernel,
    lowest_bit,
    members,
    tell,
)

from .state import DRIVE, STEP, State, figures, has_driver, is_wrecked, on_foot
from .streets import STATIONARY, STRIDE, cell_of, speed_of


@kernel
def finish_steps(state: State) -> None:
    """Each walker that is still in play reaches its cell."""
    for way in range(4):
        for figure in members(state.ordered[STEP + way] & state.in_play):
            state.at[state.cell[figure]] &= ~bit(figure)
            state.cell[figure] += STRIDE[way]
            state.at[state.cell[figure]] |= bit(figure)


@kernel
def arrive(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """All that one seat's crew does without being told."""
    crew = state.crews[seat]
    if is_wrecked(state, seat):
        for figure in members(figures(state, seat)):
            hitch(state, rules, seat, figure, dice)
        return
    if state.ordered[DRIVE] & figures(state, seat) != 0:
        take_the_wheel(state, rules, seat, dice)
    stationary, afoot = speed_of(crew.pose) == STATIONARY, on_foot(state, seat)
    if afoot != 0:
        boarding = afoot & state.at[cell_of(crew.pose)] if stationary else 0
        board(state, rules, seat, boarding, dice)
        take_bags(state, seat, afoot & ~boarding & ~state.carrying, dice)
    if stationary & (cell_of(crew.pose) == crew.home) & (crew.load > 0):
        tell(dice, seat, "delivers {:bags}", crew.load)
        crew.delivered += crew.load
        crew.load = 0


@kernel
def take_the_wheel(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """A new driver is as tough as a driver, unless helpers are tougher."""
    figure = lowest_bit(state.ordered[DRIVE] & figures(state, seat))
    state.drivers |= bit(figure)
    state.limit[figure] = max(rules.helper_injuries, rules.driver_injuries) + 1
    state.tally.driver_changes += 1
    tell(dice, seat, "puts {:figures} at the wheel", bit(figure))


@kernel
def board(state: State, rules: Rules, seat: int, boarding: int, dice: Rng) -> None:
    """Figures get on, rearm and add their bags to the load."""
    bags = count_bits(boarding & state.carrying)
    state.crews[seat].load += bags
    state.tally.bags_collected += bags
    state.carrying &= ~boarding
    state.aboard |= boarding
    state.armed |= boarding if rules.firings > 0 else 0
    for figure in members(boarding):
        state.fired[figure] = 0
    if boarding != 0:
        tell(dice, seat, "takes {:figures} aboard, with {:bags}", boarding, bags)


@kernel
def take_bags(state: State, seat: int, empty_handed: int, dice: Rng) -> None:
    """Each takes one bag from a bin in its cell, while there are any."""
    for figure in members(empty_handed):
        cell = state.cell[figure]
        if has(state.stocked, cell):
            state.bags[cell] -= 1
            state.carrying |= bit(figure)
            state.stocked &= ~(bit(cell) if state.bags[cell] == 0 else 0)
    if empty_handed & state.carrying != 0:
        tell(dice, seat, "picks up {:bags}", count_bits(empty_handed & state.carrying))


@kernel
def hitch(state: State, rules: Rules, seat: int, figure: int, dice: Rng) -> None:
    """One of a wreck's crew takes a spare hold on a rival's truck, and counts as home."""
    for place in range(rules.seats):
        rival = state.seat_order[place]
        host = state.crews[rival]
        waits_here = cell_of(host.pose) == state.cell[figure] and speed_of(host.pose) == STATIONARY
        has_room = rules.helpers + host.hitchers < rules.hand_holds
        if waits_here and has_room and has_driver(state, rival):
            host.hitchers += 1
            state.in_play &= ~bit(figure)
            state.hitched |= bit(figure)
            tell(dice, seat, "{:figures} hitches a lift with {:seat}", bit(figure), rival)
            return
