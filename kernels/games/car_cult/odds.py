"""The game's pieces of chance, each played alone with the game's own kernels."""

from ludometry.kernels.kit import Arguments, Rng, Rules, kernel

from .rolls import brake_damage, downshift_damage, face_needed, roll_to_hit, rough_damage
from .state import MINE_RACK, RAM


@kernel
def attacks(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The damage from an attack for each token, or from a ram's one attack."""
    weapon = rules.weapons[given.weapon]
    needed = face_needed(rules, given.weapon, given.speed + given.dodge * rules.driver_effect)
    rerolls, total = 0 if weapon.kind == MINE_RACK else given.rerolls, 0
    for _ in range(1 if weapon.kind == RAM else given.tokens):
        hits, rerolls = roll_to_hit(weapon.shots, needed, rerolls, dice)
        total += hits
    return total * weapon.damage * (given.tokens if weapon.kind == RAM else 1)


@kernel
def braking(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The damage from one shortfall."""
    return brake_damage(rules, given.inches, dice)


@kernel
def shifting_down(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The damage from one down-shift."""
    return downshift_damage(rules, given.tokens, dice)


@kernel
def crossing_rough(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The damage from one rough piece."""
    return rough_damage(rules, given.inches, dice)


ODDS = {"attack": attacks, "brake": braking, "downshift": shifting_down, "rough": crossing_rough}
