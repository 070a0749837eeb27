"""Hit and cancel: the dice of one volley, rolled in bulk.

Each attack die is one bit. A target's dice lie side by side, and a word holds as many targets as
fit, so seven shooters at seven targets are rolled in one draw and cancelled in another.
"""

import numpy as np

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    below,
    bit,
    count_bits,
    first_bits,
    kernel,
    lucky,
    nth_bit,
    scratch,
)

from .streets import FULL_SPEED

LARGEST_GROUP = 20
POOL_WORDS = 7
"""The size of the `scratch` that holds a volley's hits."""


def _lay_out_the_dice() -> tuple[Array, Array, Array]:
    """By the number of shooters: each target's word, its dice there, and those of whole groups."""
    words, dice = np.zeros((2, LARGEST_GROUP + 1, LARGEST_GROUP), np.int64)
    pools = np.zeros((LARGEST_GROUP + 1, LARGEST_GROUP + 1, POOL_WORDS), np.int64)
    for shooters in range(1, LARGEST_GROUP + 1):
        for target in range(LARGEST_GROUP):
            word, place = divmod(target, 63 // shooters)
            words[shooters, target] = word
            dice[shooters, target] = first_bits(shooters) << shooters * place
            pools[shooters, target + 1 :, word] |= dice[shooters, target]
    return words, dice, pools


WORD_OF, DICE_AT, POOL = _lay_out_the_dice()


@kernel
def can_hit(shooter_speed: int, target_speed: int) -> bool:
    """A shooter at full speed cannot hit, and only a stationary one can hit a truck at it."""
    return (shooter_speed != FULL_SPEED) & (shooter_speed + target_speed <= FULL_SPEED)


@kernel
def extra_dice(rules: Rules, shooter_speed: int, target_speed: int, cover: bool) -> int:
    """The defence dice that speed and cover add to a shot that can hit."""
    for_cover = cover * rules.cover_dice  # none without cover; an `if` would slow every volley
    return rules.speed_dice[3 * shooter_speed + target_speed] + for_cover


@kernel
def over(face: int, pool: int, dice: Rng) -> int:
    """The dice of a pool that roll over `face`."""
    return lucky(dice, pool, 6 - face, 6)


@kernel
def volley(rules: Rules, shooters: int, targets: int, extra: int, hits: Array, dice: Rng) -> int:
    """Roll a die for each shooter at each target. Count the hits left, and put them in `hits`."""
    hits[0] = attack(rules, POOL[shooters, targets, 0], dice)
    total, words = count_bits(hits[0]), WORD_OF[shooters, targets - 1] + 1
    if (words == 1) & (extra == 0):
        return total
    for word in range(1, words):
        hits[word] = attack(rules, POOL[shooters, targets, word], dice)
        total += count_bits(hits[word])
    if extra == 0:
        return total
    if rules.extra_dice_scope.per_target:
        return cancel_for_each_target(rules, shooters, targets, extra, hits, dice)
    if rules.extra_dice_scope.per_pool:
        return cancel_from_the_pool(rules, total, extra, hits, dice)
    return cancel_each_shot(rules, words, extra, hits, dice)


@kernel
def hits_on(hits: Array, shooters: int, target: int) -> int:
    """The hits that a volley has left on one of its targets."""
    return count_bits(hits[WORD_OF[shooters, target]] & DICE_AT[shooters, target])


@kernel
def attack(rules: Rules, pool: int, dice: Rng) -> int:
    """The dice of a pool that hit, and that their own defence die does not cancel."""
    return uncancelled(rules, over(rules.hit_over, pool, dice), dice)


@kernel
def uncancelled(rules: Rules, hits: int, dice: Rng) -> int:
    """The hits that are left when a defence die has been rolled for each."""
    return hits & ~over(rules.cancel_over, hits, dice)


@kernel
def cancel_for_each_target(
    rules: Rules, shooters: int, targets: int, extra: int, hits: Array, dice: Rng
) -> int:
    """Each target rolls the extra dice against its own hits."""
    cancels, total = scratch(POOL_WORDS), 0
    for word in range(WORD_OF[extra, targets - 1] + 1):
        cancels[word] = over(rules.cancel_over, POOL[extra, targets, word], dice)
    for target in range(targets):
        word = WORD_OF[shooters, target]
        own = hits[word] & DICE_AT[shooters, target]
        cancelled = own & first_bits(min(nth_bit(own, hits_on(cancels, extra, target)), 63))
        hits[word] &= ~cancelled
        total += count_bits(own & ~cancelled)
    return total


@kernel
def cancel_from_the_pool(rules: Rules, total: int, extra: int, hits: Array, dice: Rng) -> int:
    """One set of extra dice serves the whole volley, and takes hits away at random."""
    cancels = count_bits(over(rules.cancel_over, first_bits(extra), dice))
    for _ in range(min(cancels, total)):
        word, place = 0, below(dice, total)
        while place >= count_bits(hits[word]):
            place -= count_bits(hits[word])
            word += 1
        hits[word] &= ~bit(nth_bit(hits[word], place))
        total -= 1
    return total


@kernel
def cancel_each_shot(rules: Rules, words: int, extra: int, hits: Array, dice: Rng) -> int:
    """Each hit faces all the extra dice, and any success cancels it."""
    total = 0
    for word in range(words):
        for _ in range(extra):
            hits[word] = uncancelled(rules, hits[word], dice)
        total += count_bits(hits[word])
    return total
