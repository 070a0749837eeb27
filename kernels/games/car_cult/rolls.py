"""Every roll of the D20."""

from ludometry.kernels.kit import Rng, Rules, kernel, roll

D20 = 20


@kernel
def fails_test(rules: Rules, penalty: int, dice: Rng) -> bool:
    """One test. No face is special."""
    return roll(dice, D20) - penalty < rules.target_number


@kernel
def damage_if_failed(rules: Rules, penalty: int, damage: int, dice: Rng) -> int:
    """This damage, or 0 if the test is passed. With no `if`, `odds` can roll 128 at once."""
    return damage * fails_test(rules, penalty, dice)


@kernel
def brake_damage(rules: Rules, shortfall: int, dice: Rng) -> int:
    """The damage from stopping so many inches short."""
    return damage_if_failed(rules, shortfall, rules.brake_damage, dice) if shortfall > 0 else 0


@kernel
def rough_damage(rules: Rules, inches: int, dice: Rng) -> int:
    """The damage from so many inches in one rough piece."""
    return damage_if_failed(rules, inches, rules.rough_damage, dice)


@kernel
def downshift_damage(rules: Rules, shed: int, dice: Rng) -> int:
    """The damage to an engine that sheds so many tokens."""
    failures = 0
    if shed > rules.free_downshift:
        for _ in range(shed - rules.free_downshift if rules.downshift_dice.extra else shed):
            failures += fails_test(rules, 0, dice)
    return failures


@kernel
def face_needed(rules: Rules, weapon: int, defence: int) -> int:
    """The least face that hits. A 20 always does, and a 1 never."""
    return min(max(rules.target_number + defence - rules.weapons[weapon].blast, 2), D20)


@kernel
def roll_to_hit(shots: int, needed: int, rerolls: int, dice: Rng) -> tuple[int, int]:
    """The hits from one attack, and the rerolls that are left."""
    hits = 0
    for _ in range(shots):
        hits += roll(dice, D20) >= needed
    while rerolls > 0 and hits < shots:
        rerolls -= 1
        hits += roll(dice, D20) >= needed
    return hits, rerolls
