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
    successes,
)

from .streets import FULL_SPEED

LARGEST_GROUP = 20
POOL_WORDS = 7
"""The size of the `scratch` that holds a volley's hits."""


def _lay_out_the_dice() -> tuple[Array, Array, Array]:
    """By the number of shooters: each target's word, its dice there, and those of whole groups."""
    words, dice = np.zeros((2, LARGEST_GROUP + 1, LARGEST_GROUP), np.int64)
    pools = np.zeros((LARGEST_GROUP + 1, LARGEST_GROUP + 1, POOL_WORDS + 1), np.int64)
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
    """No dice are rolled at full speed, or from half speed at full speed."""
    return (shooter_speed != FULL_SPEED) & (shooter_speed + target_speed <= FULL_SPEED)


@kernel
def extra_dice(rules: Rules, shooter_speed: int, target_speed: int, cover: bool) -> int:
    """The defence dice that speed and cover add to a shot that can hit."""
    return rules.speed_dice[3 * shooter_speed + target_speed] + cover * rules.cover_dice


@kernel
def volley(rules: Rules, shooters: int, targets: int, extra: int, hits: Array, dice: Rng) -> int:
    """Roll a die for each shooter at each target. Count the hits left, and put them in `hits`."""
    word = total = 0
    while POOL[shooters, targets, word] != 0:
        landed = lucky(dice, POOL[shooters, targets, word], 6 - rules.hit_over, 6)
        hits[word] = uncancelled(rules, landed, dice)
        total += count_bits(hits[word])
        word += 1
    if extra == 0:
        return total
    if rules.extra_dice_scope.per_target:
        return cancel_for_each_target(rules, shooters, targets, extra, hits, dice)
    if rules.extra_dice_scope.per_pool:
        return cancel_from_the_pool(rules, total, extra, hits, dice)
    return cancel_each_shot(rules, word, extra, hits, dice)


@kernel
def hits_on(hits: Array, shooters: int, target: int) -> int:
    """The hits that a volley has left on one of its targets."""
    return count_bits(hits[WORD_OF[shooters, target]] & DICE_AT[shooters, target])


@kernel
def uncancelled(rules: Rules, hits: int, dice: Rng) -> int:
    """The hits that are left when a defence die has been rolled for each."""
    return hits & ~lucky(dice, hits, 6 - rules.cancel_over, 6)


@kernel
def cancel_for_each_target(
    rules: Rules, shooters: int, targets: int, extra: int, hits: Array, dice: Rng
) -> int:
    """Each target rolls the extra dice against its own hits."""
    total = 0
    for target in range(targets):
        word = WORD_OF[shooters, target]
        own = hits[word] & DICE_AT[shooters, target]
        cancels = successes(dice, extra, rules.cancel_over + 1)
        cancelled = own & first_bits(min(nth_bit(own, cancels), 63))
        hits[word] &= ~cancelled
        total += count_bits(own & ~cancelled)
    return total


@kernel
def cancel_from_the_pool(rules: Rules, total: int, extra: int, hits: Array, dice: Rng) -> int:
    """The extra dice are rolled once, and each success cancels a random hit."""
    for _ in range(min(successes(dice, extra, rules.cancel_over + 1), total)):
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
