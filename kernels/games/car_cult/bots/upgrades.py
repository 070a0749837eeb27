"""When every style uses the planned upgrades."""

from ludometry.kernels.kit import Rules, bit, count_bits, has, kernel, members, passes_within

from ..attacks import in_burst, loaded_guns, targets
from ..rolls import D20
from ..state import ENGINE, GRENADE, HAIR, HARPOON, MISSILE, State, enemies
from ..table import UNIT_X, UNIT_Y, gap_across, run_from_here, turned
from ..tracks import defence, dodge, has_ram, weapon_on
from ..upgrades import boost_inches, passed_closely


@kernel
def net_catch(state: State, rules: Rules, grenade: int, target: int) -> int:
    """The enemies in a grenade's burst, less the thrower's own cars."""
    caught = in_burst(state, rules, grenade, target)
    return count_bits(caught & enemies(state)) - count_bits(caught & ~enemies(state))


@kernel
def unsafe_grenades(state: State, rules: Rules, guns: int) -> int:
    """Those that have no target in range whose burst catches more enemies than friends."""
    unsafe = 0
    for gun in members(guns):
        weapon = weapon_on(state, rules, bit(gun))
        if rules.weapons[weapon].kind == GRENADE:
            most = 0
            for enemy in members(targets(state, rules, gun, 0.0)):
                most = max(most, net_catch(state, rules, weapon, enemy))
            if most == 0:
                unsafe |= bit(gun)
    return unsafe


@kernel
def hardness(state: State, rules: Rules, weapon: int, enemy: int) -> int:
    """How poor a target is. Missiles and harpoons are for fast cars, and grenades for crowds."""
    kind, guard = rules.weapons[weapon].kind, defence(state, rules, enemy)
    if kind == MISSILE:
        return 2 * dodge(state, rules, enemy) - guard
    if kind == HARPOON:
        return guard - D20 * min(state.cars[enemy].tokens[ENGINE], rules.weapons[weapon].effect)
    if kind == GRENADE:
        return guard - 2 * D20 * net_catch(state, rules, weapon, enemy)
    return guard


@kernel
def stands_in_a_lane(state: State, rules: Rules) -> bool:
    """Whether an enemy that drove straight on could hit a marker left here."""
    car, width = state.cars[state.active], rules.marker_radius + 2 * rules.car_radius
    for enemy in members(enemies(state)):
        other, build = state.cars[enemy], rules.builds[enemy]
        reach = float(build.maximum[min(other.tokens[ENGINE] + 1, other.undamaged[ENGINE])])
        ux, uy = UNIT_X[other.heading], UNIT_Y[other.heading]
        if passes_within(car.x - other.x, car.y - other.y, ux, uy, reach, width):
            return True
    return False


@kernel
def spare_inches(state: State, rules: Rules) -> int:
    """What a working turbo could add to this move."""
    turbo = state.cars[state.active].working & rules.builds[state.active].turbo
    return rules.weapons[weapon_on(state, rules, turbo)].effect if turbo != 0 else 0


@kernel
def attacks_within(state: State, rules: Rules, inches: int) -> bool:
    """Whether some straight move of this length brings a ram, a loaded gun or spikes to bear."""
    act, car, quarry = state.act, state.cars[state.active], state.cars[state.act.quarry]
    for turns in range(-act.turns, act.turns + 1):
        way = turned(car.heading, turns)
        run, met = run_from_here(state, rules, way)
        if has_ram(state, rules) and has(enemies(state), met) and run < inches - HAIR:
            return True
        length = min(run, inches)
        if passed_closely(state, rules, car.x, car.y, way, length) != 0:
            return True
        x, y = quarry.x - car.x - length * UNIT_X[way], quarry.y - car.y - length * UNIT_Y[way]
        for gun in members(loaded_guns(state, rules)):
            if gap_across(rules, x, y) <= rules.builds[state.active].range[gun]:
                return True
    return False


@kernel
def boost_pays(state: State, rules: Rules) -> bool:
    """Whether a car that has yet to set off can attack with one more boost, and cannot without."""
    if state.act.turned > 0 or state.act.first_step > 0:
        return False
    further = state.act.maximum + boost_inches(state, rules)
    plainly = attacks_within(state, rules, state.act.maximum)
    return attacks_within(state, rules, further) and not plainly
