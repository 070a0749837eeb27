"""Guns, rams and mines, and the planned upgrades that attack."""

from ludometry.kernels.kit import Rng, Rules, bit, has, kernel, lowest_bit, members, tell, uniform

from .damage import deal
from .rolls import face_needed, roll_to_hit
from .state import (
    BY_GUN,
    BY_MINE,
    BY_RAM,
    BY_UPGRADE,
    ENGINE,
    GRENADE,
    GUN,
    HAIR,
    HARPOON,
    MISSILE,
    State,
    enemies,
    owner,
)
from .table import gap_across, gap_to
from .tracks import defence, dodge, set_tokens, spend, weapon_on


@kernel
def attack(state: State, rules: Rules, weapon: int, target: int, cause: int, dice: Rng) -> None:
    """Roll a weapon's dice, and deal the damage from its hits."""
    act, shots, each = state.act, rules.weapons[weapon].shots, rules.weapons[weapon].damage
    needed = face_needed(rules, weapon, defence_against(state, rules, weapon, target))
    rerolls = act.rerolls if has(enemies(state), target) else 0
    hits, unused = roll_to_hit(shots, needed, rerolls, dice)
    act.rerolls -= rerolls - unused
    state.tally.rolls += 1 + rerolls - unused
    if cause == BY_RAM:
        each *= state.cars[state.active].tokens[ENGINE]
    state.tally.attack_dice += shots
    state.tally.hits += hits
    tell(dice, owner(state.active), "needing {}, it hits with {} of {}", needed, hits, shots)
    if rules.weapons[weapon].kind == HARPOON and hits > 0:
        drag(state, target, hits * rules.weapons[weapon].effect, dice)
    deal(state, target, hits, each, cause)


@kernel
def defence_against(state: State, rules: Rules, weapon: int, target: int) -> int:
    """A missile homes in, so speed is no defence against it."""
    if rules.weapons[weapon].kind == MISSILE:
        return dodge(state, rules, target)
    return defence(state, rules, target)


@kernel
def drag(state: State, target: int, gears: int, dice: Rng) -> None:
    """A harpoon pulls speed tokens off its target's engine."""
    car = state.cars[target]
    if min(gears, car.tokens[ENGINE]) > 0:
        set_tokens(car, ENGINE, max(car.tokens[ENGINE] - gears, 0))
        tell(dice, owner(target), "{:car} is dragged down to gear {}", target, car.tokens[ENGINE])


@kernel
def in_burst(state: State, rules: Rules, grenade: int, target: int) -> int:
    """The target and every car near it, friend or foe."""
    centre, cars = state.cars[target], 0
    for other in members(state.alive):
        gap = gap_across(rules, state.cars[other].x - centre.x, state.cars[other].y - centre.y)
        if gap <= rules.weapons[grenade].effect + HAIR:
            cars |= bit(other)
    return cars


@kernel
def attack_caught(state: State, rules: Rules, dice: Rng) -> None:
    """Attack the next car that is caught in a grenade's burst, or by wheel spikes."""
    act, target = state.act, lowest_bit(state.act.caught)
    act.caught &= ~bit(target)
    tell(dice, owner(state.active), "{:car} is caught by the {:weapon}", target, act.caught_by)
    attack(state, rules, act.caught_by, target, BY_UPGRADE, dice)


@kernel
def loaded_guns(state: State, rules: Rules) -> int:
    """The active car's guns that have a speed token."""
    return state.cars[state.active].loaded & rules.builds[state.active].guns


@kernel
def guns_that_bear(state: State, rules: Rules, slack: float) -> int:
    """The loaded guns with an enemy in sight, no more than `slack` inches out of range."""
    ranges, guns = rules.builds[state.active].range, 0
    for gun in members(loaded_guns(state, rules)):
        if state.act.nearest_seen <= ranges[gun] + slack + HAIR:
            guns |= bit(gun)
    return guns


@kernel
def targets(state: State, rules: Rules, gun: int, slack: float) -> int:
    """The enemies in sight that are no more than `slack` inches out of the gun's range."""
    reach, found = rules.builds[state.active].range[gun] + slack + HAIR, 0
    for enemy in members(state.act.seen):
        if gap_to(state, enemy) <= reach:
            found |= bit(enemy)
    return found


@kernel
def shoot(state: State, rules: Rules, target: int, dice: Rng) -> None:
    """Spend a token of the gun being aimed. A range judged wrongly wastes it."""
    me, gun, gap = state.active, state.act.gun, gap_to(state, target)
    weapon = weapon_on(state, rules, bit(gun))
    kind = rules.weapons[weapon].kind
    spend(state, rules, gun)
    state.tally.upgrade_uses += kind != GUN
    state.shot = bit(me) | bit(target)
    tell(
        dice, owner(me), "it fires its {:weapon} at {:car}, {:.1f} inches off", weapon, target, gap
    )
    spare, error = rules.weapons[weapon].range + HAIR - gap, rules.range_error
    if spare < error and uniform(dice, -error, error) > spare:
        tell(dice, owner(me), "the shot falls short")
    elif kind == GRENADE:
        state.act.caught, state.act.caught_by = in_burst(state, rules, weapon, target), weapon
    else:
        attack(state, rules, weapon, target, BY_GUN if kind == GUN else BY_UPGRADE, dice)


@kernel
def ram(state: State, rules: Rules, dice: Rng) -> None:
    """Attack the next enemy that the last step touched, if the ram still works."""
    me, target = state.active, lowest_bit(state.act.to_ram)
    state.act.to_ram &= ~bit(target)
    build = rules.builds[me]
    if state.cars[me].working & build.ram != 0:
        tell(dice, owner(me), "{:car} rams {:car}", me, target)
        attack(state, rules, build.weapon[lowest_bit(build.ram)], target, BY_RAM, dice)


@kernel
def lay_mine(state: State, rules: Rules, dice: Rng) -> None:
    """Leave a marker under the car. The zone that it came from is spent."""
    me, slot = state.active, lowest_bit(~state.mined)
    track, mine = lowest_bit(rules.builds[me].mines), state.mines[slot]
    mine.x, mine.y, mine.seat = state.cars[me].x, state.cars[me].y, owner(me)
    mine.weapon, mine.number = rules.builds[me].weapon[track], state.tally.mines_laid
    state.mined |= bit(slot)
    state.tally.mines_laid += 1
    tell(dice, owner(me), "{:car} lays a mine", me)
    state.tally.pieces_moved += 1
    spend(state, rules, track)


@kernel
def set_off_mine(state: State, rules: Rules, dice: Rng) -> None:
    """The oldest of the tripped mines attacks the mover, and is removed."""
    oldest = lowest_bit(state.act.tripped)
    for index in members(state.act.tripped):
        if state.mines[index].number < state.mines[oldest].number:
            oldest = index
    state.act.tripped &= ~bit(oldest)
    state.mined &= ~bit(oldest)
    tell(dice, owner(state.active), "a mine goes off beside {:car}", state.active)
    attack(state, rules, state.mines[oldest].weapon, state.active, BY_MINE, dice)
