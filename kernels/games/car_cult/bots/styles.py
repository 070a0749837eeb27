"""The one policy that every style weights in its own way."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    Weights,
    bit,
    has,
    highest_bit,
    kernel,
    lowest_bit,
    members,
    offered_set,
)

from ..activation import damaged_tracks
from ..attacks import guns_that_bear, targets
from ..state import (
    AFTER_MOVE,
    ALLOCATE,
    ARMOUR,
    BOOST,
    DONE,
    DOWNSHIFT,
    ENGINE,
    FAR,
    FIRE,
    HAIR,
    MOVE,
    START,
    SWAP_DAMAGE,
    TARGET,
    State,
    enemies,
    owner,
)
from ..table import gap_to, run_ahead
from ..tracks import middle_gear, weapon_on
from .plans import would_charge
from .steering import instead_of, steer
from .upgrades import boost_pays, hardness, spare_inches, stands_in_a_lane, unsafe_grenades


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, mind: Rng) -> int:
    """The style's action among the first `n`."""
    allowed = offered_set(actions, n, state.options)
    action = preferred(state, rules, weights, allowed)
    if has(allowed, BOOST) and action < FIRE and boost_pays(state, rules):
        return BOOST
    return action if has(allowed, action) else instead_of(state, action, allowed)


@kernel
def preferred(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """What the style wants to do in this phase."""
    phase, me = state.phase, state.active
    if state.blow.unsettled:
        return track_to_damage(state, weights, allowed)
    if phase in (MOVE, AFTER_MOVE):
        guns = guns_to_fire(state, rules, weights, allowed)
        if guns != 0:
            return FIRE + lowest_bit(guns)
        return steer(state, rules, weights, allowed) if phase == MOVE else DONE
    if phase == ALLOCATE:
        return track_to_fill(state, rules, weights, allowed)
    if phase == DOWNSHIFT:
        return max(state.cars[me].tokens[ENGINE] - wanted_gear(state, rules, weights), 0)
    if phase == TARGET:
        return best_target(state, rules, weights, allowed)
    if phase == START:
        return min(cruise(rules, weights, me), rules.builds[me].zones[ENGINE] - 1)
    if phase == SWAP_DAMAGE:
        tracks = worth_mending(state, rules, weights) & allowed
        return lowest_bit(tracks) if tracks != 0 and state.act.swapped == 0 else DONE
    return ARMOUR if has(allowed, ARMOUR) else ENGINE


@kernel
def cruise(rules: Rules, weights: Weights, number: int) -> int:
    """The gear that it likes."""
    return max(middle_gear(rules, number) + weights.gear, 1)


@kernel
def usual_gear(state: State, rules: Rules, weights: Weights) -> int:
    """The cruising gear, but with an undamaged engine zone to spare."""
    spare = state.cars[state.active].undamaged[ENGINE] - 1
    return max(min(cruise(rules, weights, state.active), spare), 1)


@kernel
def wanted_gear(state: State, rules: Rules, weights: Weights) -> int:
    """The usual gear, or one lower if terrain or the edge is too near ahead."""
    car, build = state.cars[state.active], rules.builds[state.active]
    gear, blocks = car.tokens[ENGINE] - state.act.gained, rules.blocks | state.caltrops
    if weights.floor_it:
        top = min(gear + build.acceleration, car.undamaged[ENGINE])
        others = state.alive & ~bit(state.active)
        run, met = run_ahead(state, rules, car.x, car.y, car.heading, blocks, others)
        speeds = (build.minimum[top], build.maximum[top])
        if has(enemies(state), met) and would_charge(state, rules, weights, met, run, speeds):
            return top
    run, _ = run_ahead(state, rules, car.x, car.y, car.heading, blocks, 0)
    usual = usual_gear(state, rules, weights)
    return max(usual - 1, 1) if run < build.minimum[gear] - HAIR else usual


@kernel
def accelerates(state: State, rules: Rules, weights: Weights) -> bool:
    """Whether the engine is below the gear wanted. A car that has shifted down is there."""
    gear = state.cars[state.active].tokens[ENGINE]
    may_want_more = weights.floor_it or gear < usual_gear(state, rules, weights)
    return may_want_more and state.act.shed == 0 and gear < wanted_gear(state, rules, weights)


@kernel
def worth_mending(state: State, rules: Rules, weights: Weights) -> int:
    """Damaged guns, if the engine can spare a token, and perhaps spent mines."""
    car, build = state.cars[state.active], rules.builds[state.active]
    tracks = build.guns if car.tokens[ENGINE] >= 2 else 0
    if weights.refill_mines and has(car.working, ARMOUR):
        tracks |= build.mines
    return damaged_tracks(state, rules, tracks)


@kernel
def track_to_fill(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Engine, fixer, mines, markers, the guns that may get a shot, driver and gunner, in order."""
    car, build = state.cars[state.active], rules.builds[state.active]
    if has(allowed, ENGINE) and accelerates(state, rules, weights):
        return ENGINE
    empty, gap = allowed & ~car.loaded, gap_to(state, state.act.quarry) - HAIR
    if has(empty, build.fixer) and worth_mending(state, rules, weights) != 0:
        return build.fixer
    if weights.refill_mines and has(car.loaded, build.fixer) and has(empty, ARMOUR):
        return ARMOUR
    if empty & build.mines != 0 and gap <= weights.mine_gap:
        return lowest_bit(build.mines)
    markers = empty & (build.oil | build.caltrops)
    if markers != 0 and stands_in_a_lane(state, rules):
        return lowest_bit(markers)
    if weights.dodge_first and has(allowed, build.driver):
        return build.driver
    for gun in members(allowed & build.guns):
        if gap <= build.range[gun] + build.maximum[car.tokens[ENGINE]] + spare_inches(state, rules):
            return gun
    if has(allowed, build.driver):
        return build.driver
    return build.gunner if has(allowed, build.gunner) else DONE


@kernel
def guns_to_fire(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Those with a target in range, before or after the move. Long shots wait until after it."""
    act = state.act
    if allowed >> FIRE == 0 or (act.first_step > 0 and not (act.stopped or weights.passing_shots)):
        return 0
    slack = float(weights.long_shots) if act.stopped else 0.0
    guns = allowed >> FIRE & guns_that_bear(state, rules, slack)
    if rules.builds[state.active].upgraded:
        return guns & ~unsafe_grenades(state, rules, guns)
    return guns


@kernel
def best_target(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Of those in range, if any is: the easiest for this weapon, then the nearest."""
    in_range = allowed & targets(state, rules, state.act.gun, 0.0)
    best, least, weapon = 0, FAR * FAR, weapon_on(state, rules, bit(state.act.gun))
    for enemy in members(in_range if in_range != 0 else allowed):
        bulk = weights.focus * state.cars[enemy].zones_left
        cost = FAR * (hardness(state, rules, weapon, enemy) + bulk) + gap_to(state, enemy)
        if cost < least - HAIR:
            best, least = enemy, cost
    return best


@kernel
def track_to_damage(state: State, weights: Weights, allowed: int) -> int:
    """The last track of its own car, and the first of an enemy's."""
    if state.seat == owner(state.blow.car):
        return highest_bit(allowed)
    return ENGINE if weights.cripple and has(allowed, ENGINE) else lowest_bit(allowed)
