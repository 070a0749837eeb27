"""Placing damage, and the explosions that follow."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    has,
    highest_bit,
    kernel,
    lowest_bit,
    members,
    tell,
)

from .state import (
    ARMOUR,
    BY_BRAKE,
    BY_EXPLOSION,
    ENGINE,
    HAIR,
    NEXT_CAR,
    OVER,
    State,
    cult,
    owner,
)
from .table import gap_across, look_around, measure_gaps
from .tracks import add_damage


@kernel
def deal(state: State, car: int, hits: int, each: int, cause: int) -> None:
    """Start placing the damage from some hits on a car."""
    blow = state.blow
    blow.car, blow.each, blow.cause = car, each, cause
    blow.left = blow.total = hits * each
    blow.unsettled = blow.left > 0 or state.full != 0


@kernel
def suffer(state: State, car: int, track: int, cause: int) -> None:
    """One damage token that counts towards the other seat's score."""
    add_damage(state, car, track)
    state.tally.damage_by[cause] += 1
    state.tally.damage_to[owner(car)] += 1


@kernel
def place_damage(state: State, track: int, dice: Rng) -> None:
    """Place the blow's next token."""
    car = state.blow.car
    state.blow.left -= 1
    suffer(state, car, track, state.blow.cause)
    tell(dice, owner(car), "{:car} takes damage on its {:track}", car, car << 4 | track)


@kernel
def placer(state: State) -> int:
    """The owner, but for braking damage and all but the first token of a hit."""
    blow = state.blow
    by_rival = blow.cause == BY_BRAKE or (blow.each > 1 and blow.left % blow.each != 0)
    return 1 - owner(blow.car) if by_rival else owner(blow.car)


@kernel
def settle(state: State, rules: Rules, dice: Rng) -> None:
    """Place damage and explode cars, until that is done or a seat must choose a track."""
    blow = state.blow
    while blow.unsettled:
        car = state.cars[blow.car]
        if blow.left > 0 and car.working != 0:
            doomed = blow.left >= car.zones_left
            if not (has(car.working, ARMOUR) or count_bits(car.working) == 1 or doomed):
                return
            place_damage(state, highest_bit(car.working), dice)
        elif blow.others != 0:
            blow.car, blow.left = lowest_bit(blow.others), blow.total
            blow.others &= ~bit(blow.car)
        elif state.full != 0:
            explode(state, rules, lowest_bit(state.full), dice)
        else:
            blow.unsettled = False
            if blow.cause == BY_EXPLOSION:
                after_explosions(state, rules, dice)


@kernel
def explode(state: State, rules: Rules, number: int, dice: Rng) -> None:
    """Remove a car, and damage those within as many inches as its engine has zones."""
    tell(dice, owner(number), "{:car} explodes", number)
    state.alive &= ~bit(number)
    state.full &= ~bit(number)
    wreck, blow = state.cars[number], state.blow
    blow.cause, blow.left, blow.each, blow.total = BY_EXPLOSION, 0, 1, rules.explosion_damage
    for other in members(state.alive):
        gap = gap_across(rules, state.cars[other].x - wreck.x, state.cars[other].y - wreck.y)
        if gap <= rules.builds[number].zones[ENGINE] + HAIR:
            blow.others |= bit(other)


@kernel
def after_explosions(state: State, rules: Rules, dice: Rng) -> None:
    """End the game, or the activation, or carry on among the cars that are left."""
    act = state.act
    act.cars_near &= state.alive
    act.to_ram &= state.alive
    act.caught &= state.alive
    if state.alive & cult(0) == 0 or state.alive & cult(1) == 0:
        state.phase, act.to_ram, act.caught = OVER, 0, 0
    elif not has(state.alive, state.active):
        state.phase, act.to_ram = NEXT_CAR, 0  # a burst still reaches the cars that it caught
    else:
        nearest = measure_gaps(state, rules)
        look_around(state, rules)
        if act.turned == 0 and act.first_step == 0:
            act.quarry = nearest
        if not (act.stopped or has(state.cars[state.active].working, ENGINE)):
            if act.maximum > 0:
                tell(dice, owner(state.active), "{:car} stops, its engine wrecked", state.active)
            act.minimum = act.maximum = act.inches_left = act.turns = 0
