"""The game's pieces of chance, each played alone with the game's own kernels."""

from ludometry.kernels.kit import (
    Arguments,
    Array,
    Rng,
    Rules,
    count_bits,
    first_bits,
    kernel,
    scratch,
)

from .driving import jolt_harm, share_injuries
from .state import State
from .volleys import POOL_WORDS, can_hit, extra_dice, hits_on, volley


@kernel
def fire(rules: Rules, given: Arguments, targets: int, hits: Array, dice: Rng) -> int:
    """The hits left by the shot that the arguments describe. An impossible one has none."""
    shooter, target = given.shooter_speed.index, given.target_speed.index
    if not can_hit(shooter, target):
        return 0
    extra = extra_dice(rules, shooter, target, given.cover)
    return volley(rules, given.shooters, targets, extra, hits, dice)


@kernel
def one_volley(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The hits left over all targets."""
    return fire(rules, given, given.targets, scratch(POOL_WORDS), dice)


@kernel
def casualties(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The helpers that one volley removes."""
    hits, removed = scratch(POOL_WORDS), 0
    fire(rules, given, given.targets, hits, dice)
    for target in range(given.targets):
        removed += given.injuries + hits_on(hits, given.shooters, target) > rules.helper_injuries
    return removed


@kernel
def strikes(rules: Rules, given: Arguments, dice: Rng) -> int:
    """A lone truck's strikes after the volleys."""
    hits, damage = scratch(POOL_WORDS), given.damage
    for _ in range(given.volleys if rules.truck_target.shootable else 0):
        damage += fire(rules, given, 1, hits, dice)
    return min(damage, rules.wreck_strikes)


@kernel
def one_jolt(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The injuries rolled."""
    return jolt_harm(rules, given.riders, dice)


@kernel
def thrown(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The riders that one jolt removes."""
    state, riders = State(), given.injuries_count
    state.in_play = first_bits(riders)
    for rider in range(riders):
        state.harm[rider], state.limit[rider] = given.injuries[rider], rules.helper_injuries + 1
    share_injuries(state, rules, state.in_play, jolt_harm(rules, riders, dice))
    return riders - count_bits(state.in_play)


ODDS = {
    "volley": one_volley,
    "casualties": casualties,
    "strikes": strikes,
    "jolt": one_jolt,
    "thrown": thrown,
}
