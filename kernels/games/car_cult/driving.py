"""A move: its steps, what cuts it short, and what follows when it ends."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    first_bits,
    has,
    kernel,
    length_in_disc,
    lowest_bit,
    members,
    tell,
)

from .attacks import guns_that_bear, loaded_guns, set_off_mine
from .damage import deal
from .rolls import brake_damage, rough_damage
from .state import (
    AFTER_MOVE,
    BY_BRAKE,
    BY_CRASH,
    BY_ROUGH,
    BY_UPGRADE,
    CARS,
    DONE,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    EDGE,
    ENGINE,
    FIRE,
    HAIR,
    LAY_MINE,
    MINES,
    MOVE_ENDING,
    NOTHING,
    PIECES,
    SPILLED_CALTROPS,
    TURN_LEFT,
    TURN_RIGHT,
    State,
    enemies,
    owner,
    whole_inches,
)
from .table import (
    DIAGONAL,
    UNIT_X,
    UNIT_Y,
    distance_to_car,
    look_around,
    measure_gaps,
    mines_tripped,
    run_ahead,
    turned,
)
from .tracks import has_ram, set_tokens
from .upgrades import scrape_past, upgrade_options


@kernel
def move_options(state: State, rules: Rules) -> int:
    """What the car may do next in its move."""
    act, build = state.act, rules.builds[state.active]
    options = bit(DONE) | first_bits(act.inches_left) << 1
    if act.turned < act.turns:
        options |= bit(TURN_LEFT) | bit(TURN_RIGHT)
    if min(act.drifts - act.drifted, act.inches_left) > 0:
        options |= bit(DRIFT_LEFT) | bit(DRIFT_RIGHT)
    if state.cars[state.active].loaded & build.mines != 0 and state.mined != first_bits(MINES):
        options |= bit(LAY_MINE)
    if build.upgraded:
        options |= upgrade_options(state, rules)
    return options | guns_that_bear(state, rules, rules.range_error) << FIRE


@kernel
def turn(state: State, side: int, dice: Rng) -> None:
    """Turn 45 degrees on the spot: 1 is left, and -1 right."""
    act, car = state.act, state.cars[state.active]
    act.first_turn = side if act.turned == 0 else act.first_turn
    act.turned += 1
    car.heading = turned(car.heading, side)
    tell(dice, owner(state.active), "it turns {:side}", side)


@kernel
def drive(state: State, rules: Rules, inches: int, side: int, dice: Rng) -> None:
    """One step: some inches straight ahead, or with a `side` one inch of drift."""
    act, car = state.act, state.cars[state.active]
    if act.first_step == 0:
        act.first_step, act.course = inches, car.heading
    way, stretch = turned(car.heading, side), 1.0 if side == 0 else DIAGONAL
    drives_on = rules.ram_contact.drive_on and has_ram(state, rules)
    cars = 0 if drives_on else act.cars_near
    run, met = run_ahead(state, rules, car.x, car.y, way, act.blocks_near, cars)
    contact = run < inches * stretch - HAIR
    length = run if contact else inches * stretch

    if drives_on:
        sweep_through(state, rules, way, length)
    if act.within_spikes != 0:
        scrape_past(state, rules, way, length)
    cross_rough(state, way, length, stretch)
    act.tripped |= mines_tripped(state, rules, car.x, car.y, way, length)
    car.x += length * UNIT_X[way]
    car.y += length * UNIT_Y[way]
    counted = run / stretch if contact else float(inches)
    act.moved += counted
    state.tally.inches += counted
    act.inches_left -= inches
    act.drifted += side != 0
    if side != 0:
        tell(dice, owner(state.active), "it drifts {:side}", side)
    elif length > HAIR:
        tell(dice, owner(state.active), "it drives {:inches}", counted)

    if loaded_guns(state, rules) != 0:
        measure_gaps(state, rules)
        look_around(state, rules)
    if contact:
        end_move(state, rules, met)


@kernel
def meets_enemy(state: State, rules: Rules, inches: int, side: int) -> bool:
    """Whether such a step would drive into an enemy. No friend shields it from a ram driving on."""
    act, car = state.act, state.cars[state.active]
    way, length = turned(car.heading, side), inches * (1.0 if side == 0 else DIAGONAL)
    drives_on = rules.ram_contact.drive_on and has_ram(state, rules)
    cars = act.cars_near & enemies(state) & ~act.rammed if drives_on else act.cars_near
    run, met = run_ahead(state, rules, car.x, car.y, way, act.blocks_near, cars)
    return run < length - HAIR and has(enemies(state), met)


@kernel
def sweep_through(state: State, rules: Rules, way: int, length: float) -> None:
    """A ram that drives on attacks each enemy that it touches, once a move."""
    act, car = state.act, state.cars[state.active]
    for enemy in members(act.cars_near & enemies(state) & ~act.rammed):
        if distance_to_car(state, rules, car.x, car.y, way, enemy) < length - HAIR:
            act.to_ram |= bit(enemy)
    act.rammed |= act.to_ram


@kernel
def cross_rough(state: State, way: int, length: float, stretch: float) -> None:
    """Add up the inches that the car's centre travels in each rough piece."""
    act, car = state.act, state.cars[state.active]
    for index in members(act.rough_near):
        piece = state.pieces[index]
        x, y = piece.x - car.x, piece.y - car.y
        inside = length_in_disc(x, y, UNIT_X[way], UNIT_Y[way], length, piece.radius)
        if inside > HAIR:
            before = state.rough_inches[index] if has(act.crossed, index) else 0.0
            state.rough_inches[index] = before + inside / stretch
            act.crossed |= bit(index)


@kernel
def shortfall(state: State) -> int:
    """The whole inches that the car has still to go to reach its minimum."""
    return whole_inches(state.act.minimum - state.act.moved)


@kernel
def end_move(state: State, rules: Rules, met: int) -> None:
    """The car stops, by choice or against something. A ram attacks at once."""
    act = state.act
    act.met, act.stopped, state.phase = met, True, MOVE_ENDING
    state.cars[state.active].last_move = whole_inches(act.moved)
    state.tally.pieces_moved += 1 if act.first_step + act.turned > 0 else 0
    if met < CARS and has_ram(state, rules):
        act.ram_first = True
        act.to_ram = bit(met) & enemies(state)


@kernel
def next_consequence(state: State, rules: Rules, dice: Rng) -> None:
    """Each tripped mine, each rough piece, and then the crash or the brake test."""
    act = state.act
    if act.tripped != 0:
        set_off_mine(state, rules, dice)
    elif act.crossed != 0:
        roll_for_rough(state, rules, dice)
    else:
        state.phase = AFTER_MOVE
        if act.met == NOTHING:
            brake(state, rules, dice)
        elif act.met == EDGE and rules.table_edge.harmless:
            tell(dice, owner(state.active), "it stops at the table's edge")
        elif not (act.ram_first and rules.ram_contact.halt):
            crash(state, rules, dice)


@kernel
def roll_for_rough(state: State, rules: Rules, dice: Rng) -> None:
    """The test for the next rough piece that the car travelled in."""
    index = lowest_bit(state.act.crossed)
    state.act.crossed &= ~bit(index)
    inches = whole_inches(state.rough_inches[index])
    damage = rough_damage(rules, inches, dice)
    state.tally.rolls += 1
    if index < PIECES:
        tell(dice, owner(state.active), "{:inches} of rough ground: {} damage", inches, damage)
    else:
        tell(dice, owner(state.active), "{:inches} over oil: {} damage", inches, damage)
    deal(state, state.active, damage, 1, BY_ROUGH if index < PIECES else BY_UPGRADE)


@kernel
def brake(state: State, rules: Rules, dice: Rng) -> None:
    """A car that stops short of its minimum takes a test."""
    short = shortfall(state)
    if short > 0:
        state.tally.brake_tests += 1
        state.tally.rolls += 1
        damage = brake_damage(rules, short, dice)
        tell(dice, owner(state.active), "it brakes {:inches} short: {} damage", short, damage)
        deal(state, state.active, damage, 1, BY_BRAKE)


@kernel
def crash(state: State, rules: Rules, dice: Rng) -> None:
    """The mover loses its speed. It and any car struck take a token for each inch not moved."""
    me, met = state.active, state.act.met
    damage = min(shortfall(state), rules.crash_cap)
    tell(dice, owner(me), "{:car} crashes into {:obstacle} for {} damage", me, met, damage)
    set_tokens(state.cars[me], ENGINE, 0)
    deal(state, me, damage, 1, BY_UPGRADE if met == SPILLED_CALTROPS else BY_CRASH)
    if damage > 0:
        state.blow.others = bit(met) & state.alive
        state.blow.left = 0 if state.act.ram_first else damage
