"""Setting up. The starting gears, chosen in secret, are all that is ever hidden."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    first_bits,
    kernel,
    lowest_bit,
    members,
    tell,
    uniform,
)

from .garage import START_LINE, START_SCATTER
from .state import ENGINE, NEXT_CAR, PER_CULT, START, TRACKS, State, cult, owner
from .tracks import set_tokens

UP, DOWN = 2, 6
NOT_YET = 99
"""A last move longer than any speed, for a car that has made none."""


@kernel
def reset(state: State, rules: Rules, dice: Rng) -> None:
    """Set out the terrain, and line the cults up along opposite edges."""
    for index in members(rules.blocks | rules.rough):
        state.pieces[index] = rules.pieces[index]
    for number in members(rules.cars):
        car, build = state.cars[number], rules.builds[number]
        x = build.start_x + uniform(dice, -START_SCATTER, START_SCATTER)
        y = START_LINE + uniform(dice, -START_SCATTER, START_SCATTER)
        if owner(number) == 0:
            car.x, car.y, car.heading = x, y, UP
        else:
            car.x, car.y, car.heading = rules.table_size - x, rules.table_size - y, DOWN
        car.from_x, car.from_y, car.last_move = car.x, car.y, NOT_YET
        car.working, car.zones_left = build.tracks, build.size
        for track in range(TRACKS):
            car.undamaged[track] = build.zones[track]
    state.alive = state.waiting = rules.cars
    state.options = starting_gears(state, rules)


@kernel
def starting_gears(state: State, rules: Rules) -> int:
    """Any number of engine tokens, up to what the empty car earns."""
    return first_bits(rules.builds[state.active].top_start + 1)


@kernel
def start_in(state: State, gear: int, dice: Rng) -> None:
    """One car's starting gear. A seat chooses for all its cars before the other does."""
    me = state.active
    set_tokens(state.cars[me], ENGINE, gear)
    tell(dice, owner(me), "{:car} starts in gear {}", me, gear)
    state.waiting &= ~bit(me)
    if state.waiting == 0:
        state.phase = NEXT_CAR
    else:
        own = state.waiting & cult(owner(me))
        state.active = lowest_bit(own if own != 0 else state.waiting)


@kernel
def redeal(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """Until all the starting gears are chosen, the rival's are taken back."""
    if state.phase == START:
        for number in members(rules.cars & cult(1 - seat)):
            set_tokens(state.cars[number], ENGINE, 0)
            state.waiting |= bit(number)


def forget(state: State, rules: Rules, seat: int) -> None:
    """Before the first round, blank the rival's tokens and how far it has got."""
    rival = 1 - seat
    for place in range(0 if state.round else (rules.cult_1_count, rules.cult_2_count)[rival]):
        car = state.cars[rival * PER_CULT + place]
        car.tokens[:] = car.loaded = 0
        state.waiting |= 1 << rival * PER_CULT + place
