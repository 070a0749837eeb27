"""A car's tracks: speed tokens fill them from the left, and damage from the right."""

from ludometry.kernels.kit import Rules, bit, kernel, lowest_bit

from .state import ARMOUR, ENGINE, FIRST_CREW, Car, State


@kernel
def set_tokens(car: Car, track: int, tokens: int) -> None:
    """Leave so many speed tokens on a track."""
    car.tokens[track] = tokens
    car.loaded = car.loaded | bit(track) if tokens > 0 else car.loaded & ~bit(track)


@kernel
def add_damage(state: State, number: int, track: int) -> None:
    """Cover the track's last undamaged zone, removing any speed token there."""
    car = state.cars[number]
    zones = car.undamaged[track] - 1
    car.undamaged[track] = zones
    set_tokens(car, track, min(car.tokens[track], zones))
    car.zones_left -= 1
    state.tally.pieces_moved += 1
    car.working = car.working if zones > 0 else car.working & ~bit(track)
    state.full |= bit(number) if car.zones_left == 0 else 0


@kernel
def trade_token_for_damage(state: State, track: int) -> None:
    """Replace one of the active car's speed tokens with a damage token."""
    car = state.cars[state.active]
    set_tokens(car, track, car.tokens[track] - 1)
    add_damage(state, state.active, track)


@kernel
def trade_damage_for_token(car: Car, track: int) -> None:
    """Replace a damage token with a speed token."""
    car.undamaged[track] += 1
    car.zones_left += 1
    car.working |= bit(track)
    set_tokens(car, track, car.tokens[track] + 1)


@kernel
def income(state: State, rules: Rules, number: int) -> int:
    """The symbols that show once all speed tokens but the engine's are cleared."""
    car, symbols = state.cars[number], rules.builds[number].symbols
    showing = symbols[0, car.undamaged[ENGINE]] - symbols[0, car.tokens[ENGINE]]
    for track in range(FIRST_CREW, ARMOUR):
        showing += symbols[track - ENGINE, car.undamaged[track]]
    return showing + rules.bonus_st


@kernel
def defence(state: State, rules: Rules, number: int) -> int:
    """What the car's speed and its driver take off each attack die."""
    car, build = state.cars[number], rules.builds[number]
    speed = build.minimum[car.tokens[ENGINE]]
    if rules.defence_speed.moved:
        speed = min(speed, car.last_move)
    return speed + dodge(state, rules, number)


@kernel
def dodge(state: State, rules: Rules, number: int) -> int:
    """The driver's part of the defence."""
    return state.cars[number].tokens[rules.builds[number].driver] * rules.driver_effect


@kernel
def weapon_on(state: State, rules: Rules, tracks: int) -> int:
    """The active car's weapon on the first of these tracks."""
    return int(rules.builds[state.active].weapon[lowest_bit(tracks)])


@kernel
def spend(state: State, rules: Rules, track: int) -> None:
    """Use a weapon: a speed token comes off, and a zone that has one use takes a damage token."""
    car = state.cars[state.active]
    set_tokens(car, track, max(car.tokens[track] - 1, 0))
    if rules.weapons[weapon_on(state, rules, bit(track))].one_use:
        add_damage(state, state.active, track)
        state.blow.left, state.blow.unsettled = 0, state.full != 0


@kernel
def has_ram(state: State, rules: Rules) -> bool:
    """Whether the active car's ram has an undamaged zone."""
    return state.cars[state.active].working & rules.builds[state.active].ram != 0


@kernel
def middle_gear(rules: Rules, number: int) -> int:
    """Just over half the engine's zones."""
    return rules.builds[number].zones[ENGINE] // 2 + 1
