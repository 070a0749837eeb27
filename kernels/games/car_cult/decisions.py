"""From one decision to the next. A decision with only one action is made without asking."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    bit,
    count_bits,
    first_bits,
    has,
    kernel,
    lowest_bit,
    offer_set,
)

from .activation import (
    allocate,
    begin_move,
    downshift,
    finish_allocating,
    mendable,
    next_car,
    swap,
    swap_partners,
    take_income,
)
from .attacks import attack_caught, guns_that_bear, lay_mine, ram, shoot, targets
from .damage import place_damage, placer, settle
from .driving import drive, end_move, meets_enemy, move_options, next_consequence, shortfall, turn
from .start import start_in, starting_gears
from .state import (
    AFTER_MOVE,
    ALLOCATE,
    BOOST,
    DONE,
    DOWNSHIFT,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    DROP_CALTROPS,
    DROP_OIL,
    ENGINE,
    FIRE,
    INCOME,
    LAY_MINE,
    MOVE,
    MOVE_ENDING,
    NEXT_CAR,
    NOTHING,
    OVER,
    START,
    SWAP_DAMAGE,
    SWAP_TOKEN,
    TARGET,
    TURN_LEFT,
    TURN_RIGHT,
    State,
    owner,
)
from .tracks import middle_gear
from .upgrades import boost, drop_marker

# The kinds of action, as under [actions] in rules.toml.
HARD_DOWNSHIFT, HIGH_GEAR, DRIVER, GUNNER, FIXER, MINE = range(6)
DRIFT, TURN, BRAKE, COLLIDE, SHOOT, LONG_SHOT = range(6, 12)
UNAVOIDABLE = -1


@kernel
def mover(state: State) -> int:
    """The seat to decide."""
    return state.seat


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """List the options that the last step left."""
    return offer_set(out, state.options)


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Play an action, and all that follows until a seat has a choice."""
    state.shot = 0
    while True:
        play(state, rules, action, dice)
        resolve(state, rules, dice)
        if state.blow.unsettled:
            state.seat, state.options = placer(state), state.cars[state.blow.car].working
            return
        state.options = next_options(state, rules, dice)
        state.seat = -1 if state.phase == OVER else owner(state.active)
        if count_bits(state.options) != 1:
            return
        action = lowest_bit(state.options)


@kernel
def play(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """The action itself."""
    phase = state.phase
    if state.blow.unsettled:
        place_damage(state, action, dice)
    elif action >= FIRE:
        state.act.gun, state.phase = action - FIRE, TARGET
    elif phase == MOVE:
        play_move(state, rules, action, dice)
    elif phase == ALLOCATE:
        if action == DONE:
            state.act.income = 0
        else:
            allocate(state, rules, action, dice)
    elif phase == DOWNSHIFT:
        downshift(state, rules, action, dice)
    elif phase == TARGET:
        state.phase = AFTER_MOVE if state.act.stopped else MOVE
        shoot(state, rules, action, dice)
    elif phase == AFTER_MOVE:
        state.phase = NEXT_CAR
    elif phase == START:
        start_in(state, action, dice)
    elif phase == SWAP_TOKEN:
        swap(state, action, dice)
    elif action == DONE:
        state.act.swaps = state.act.swapped
    else:
        state.act.mending, state.phase = action, SWAP_TOKEN


@kernel
def play_move(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """A part of a move."""
    if action == DONE:
        end_move(state, rules, NOTHING)
    elif action in (TURN_LEFT, TURN_RIGHT):
        turn(state, 1 if action == TURN_LEFT else -1, dice)
    elif action == LAY_MINE:
        lay_mine(state, rules, dice)
    elif action == BOOST:
        boost(state, rules, dice)
    elif action in (DROP_OIL, DROP_CALTROPS):
        drop_marker(state, rules, action, dice)
    else:
        side = drift_side(action)
        drive(state, rules, action if side == 0 else 1, side, dice)


@kernel
def drift_side(action: int) -> int:
    """1 for a drift to the left, -1 for one to the right, and 0 for a step straight ahead."""
    return 1 if action == DRIFT_LEFT else -1 if action == DRIFT_RIGHT else 0


@kernel
def resolve(state: State, rules: Rules, dice: Rng) -> None:
    """Damage, attacks that wait and the end of a move, until a seat must place damage."""
    while True:
        if state.blow.unsettled:
            settle(state, rules, dice)
            if state.blow.unsettled:
                return
        if state.act.caught != 0:
            attack_caught(state, rules, dice)
        elif state.act.to_ram != 0:
            ram(state, rules, dice)
        elif state.phase == MOVE_ENDING:
            next_consequence(state, rules, dice)
        else:
            return


@kernel
def next_options(state: State, rules: Rules, dice: Rng) -> int:
    """Go through the activation's phases in order, as far as one with something to do."""
    act = state.act
    if state.phase == INCOME:
        take_income(state, rules)
    if state.phase == ALLOCATE:
        if act.income > 0 and act.free != 0:
            return act.free | bit(DONE)
        finish_allocating(state, rules)
    if state.phase == SWAP_DAMAGE:
        tracks = mendable(state, rules)
        if tracks != 0:
            return tracks | bit(DONE)
        begin_move(state, rules)
    if state.phase == MOVE:
        return move_options(state, rules)
    if state.phase == TARGET:
        return targets(state, rules, act.gun, rules.range_error)
    if state.phase == AFTER_MOVE:
        guns = guns_that_bear(state, rules, rules.range_error)
        if guns != 0:
            return guns << FIRE | bit(DONE)
        state.phase = NEXT_CAR
    if state.phase == NEXT_CAR:
        next_car(state, rules, dice)
    if state.phase == DOWNSHIFT:
        return first_bits(state.cars[state.active].tokens[ENGINE] + 1)
    if state.phase == SWAP_TOKEN:
        return swap_partners(state, rules, act.mending)
    return starting_gears(state, rules) if state.phase == START else 0


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """The kind of an action that a designer might ask about."""
    phase = state.phase
    if state.blow.unsettled:
        return UNAVOIDABLE
    if action >= FIRE:
        return SHOOT if has(guns_that_bear(state, rules, 0.0), action - FIRE) else LONG_SHOT
    if phase == MOVE:
        return kind_of_move(state, rules, action)
    if phase == ALLOCATE:
        return kind_of_allocation(state, rules, action)
    if phase == TARGET:
        return SHOOT if has(targets(state, rules, state.act.gun, 0.0), action) else LONG_SHOT
    if phase == DOWNSHIFT and action > rules.free_downshift:
        return HARD_DOWNSHIFT
    if phase == START and action > middle_gear(rules, state.active):
        return HIGH_GEAR
    return UNAVOIDABLE


@kernel
def kind_of_allocation(state: State, rules: Rules, track: int) -> int:
    """The crew, what is dropped, and the engine once it is in its middle gear."""
    me, build = state.active, rules.builds[state.active]
    if track == ENGINE and state.cars[me].tokens[ENGINE] >= middle_gear(rules, me):
        return HIGH_GEAR
    if has(build.mines | build.oil | build.caltrops, track):
        return MINE
    if track == build.driver:
        return DRIVER
    if track == build.gunner:
        return GUNNER
    return FIXER if track == build.fixer else UNAVOIDABLE


@kernel
def kind_of_move(state: State, rules: Rules, action: int) -> int:
    """Any step into an enemy is a collision, a drift too. Going straight on is unavoidable."""
    if action == DONE:
        return BRAKE if shortfall(state) > 0 else UNAVOIDABLE
    if action in (LAY_MINE, DROP_OIL, DROP_CALTROPS):
        return MINE
    if action == BOOST:
        return HIGH_GEAR
    if action in (TURN_LEFT, TURN_RIGHT):
        return TURN
    side = drift_side(action)
    if meets_enemy(state, rules, action if side == 0 else 1, side):
        return COLLIDE
    return UNAVOIDABLE if side == 0 else DRIFT
