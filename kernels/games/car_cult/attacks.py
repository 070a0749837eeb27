"""Guns, rams and mines."""

from ludometry.kernels.kit import Rng, Rules, bit, kernel, lowest_bit, members, tell, uniform

from .damage import deal
from .rolls import face_needed, roll_to_hit
from .state import BY_GUN, BY_MINE, BY_RAM, ENGINE, HAIR, State, owner
from .table import gap_to
from .tracks import defence, set_tokens, trade_token_for_damage


@kernel
def attack(state: State, rules: Rules, weapon: int, target: int, cause: int, dice: Rng) -> None:
    """Roll a weapon's dice, and deal the damage from its hits."""
    act, shots, each = state.act, rules.weapons[weapon].shots, rules.weapons[weapon].damage
    needed = face_needed(rules, weapon, defence(state, rules, target))
    if cause == BY_MINE:
        hits, _ = roll_to_hit(shots, needed, 0, dice)
    else:
        hits, act.rerolls = roll_to_hit(shots, needed, act.rerolls, dice)
    if cause == BY_RAM:
        each *= state.cars[state.active].tokens[ENGINE]
    state.tally.attack_dice += shots
    state.tally.hits += hits
    tell(dice, owner(state.active), "needing {}, it hits with {} of {}", needed, hits, shots)
    deal(state, target, hits, each, cause)


@kernel
def loaded_guns(state: State, rules: Rules) -> int:
    """The active car's guns that have a speed token."""
    return state.cars[state.active].loaded & rules.builds[state.active].guns


@kernel
def guns_that_bear(state: State, rules: Rules, slack: float) -> int:
    """The loaded guns with an enemy in sight, no more than `slack` inches out of range."""
    ranges, guns = rules.builds[state.active].range, 0
    for gun in members(loaded_guns(state, rules)):
        guns |= int(state.act.nearest_seen <= ranges[gun] + slack + HAIR) << gun
    return guns


@kernel
def targets(state: State, rules: Rules, gun: int, slack: float) -> int:
    """The enemies in sight that are no more than `slack` inches out of the gun's range."""
    reach, found = rules.builds[state.active].range[gun] + slack + HAIR, 0
    for enemy in members(state.act.seen):
        found |= int(gap_to(state, enemy) <= reach) << enemy
    return found


@kernel
def shoot(state: State, rules: Rules, target: int, dice: Rng) -> None:
    """Spend a token of the gun being aimed. A range judged wrongly wastes it."""
    me, gun, gap = state.active, state.act.gun, gap_to(state, target)
    car, weapon = state.cars[me], rules.builds[me].weapon[gun]
    set_tokens(car, gun, car.tokens[gun] - 1)
    state.shot = bit(me) | bit(target)
    tell(
        dice, owner(me), "it fires its {:weapon} at {:car}, {:.1f} inches off", weapon, target, gap
    )
    spare, error = rules.weapons[weapon].range + HAIR - gap, rules.range_error
    if spare < error and uniform(dice, -error, error) > spare:
        tell(dice, owner(me), "the shot falls short")
    else:
        attack(state, rules, weapon, target, BY_GUN, dice)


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
    trade_token_for_damage(state, track)
    state.blow.left, state.blow.unsettled = 0, state.full != 0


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
