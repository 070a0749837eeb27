"""Dice, one at a time and in pools."""

from collections.abc import Sequence

from ludometry.kernels.kit.bits import count_bits, first_bits
from ludometry.kernels.kit.language import Array, RulesError, kernel, needs
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.kit.rng import Rng, below, random_bits

MOST_OUTCOMES = 64
MOST_DICE = 10**9


@kernel
def roll(rng: Rng, sides: int = 6) -> int:
    """One die: 1 to `sides`."""
    needs(sides > 0, "a die of at least one side")
    return below(rng, sides) + 1


@kernel
def chance(rng: Rng, wins: int, out_of: int) -> bool:
    """True `wins` times in `out_of`."""
    needs(out_of > 0, "at least one outcome")
    return below(rng, out_of) < wins


@kernel
def lucky(rng: Rng, bits: int, wins: int, out_of: int) -> int:
    """The members of a set that each pass a test of `wins` in `out_of`, all rolled at once.

    Each member compares its own endless binary fraction with the chance, a digit for each word
    drawn. Half are settled by every word, and an even chance takes just one.
    """
    if 2 * wins == out_of:
        return bits & random_bits(rng)
    if wins >= out_of:
        return bits
    passed = 0
    while bits != 0 and wins > 0:
        coins = random_bits(rng)
        wins *= 2
        if wins >= out_of:
            wins -= out_of
            passed |= bits & coins
        bits &= ~coins
    return passed


@kernel
def successes(rng: Rng, count: int, at_least: int, sides: int = 6) -> int:
    """How many of `count` dice show `at_least` or more."""
    needs(sides > 0 and count <= MOST_DICE, "at most a billion dice, each of at least one side")
    wins = sides + 1 - at_least
    total = 0
    while count > 63:
        total += count_bits(lucky(rng, -1, wins, sides))
        count -= 64
    return total + count_bits(lucky(rng, first_bits(max(count, 0)), wins, sides))


class AliasTable(Record):
    """Fixed odds over up to 64 outcomes, laid out so that one draw picks among them exactly."""

    shift: int
    total: int
    threshold: Array = field(int, MOST_OUTCOMES)
    alias: Array = field("i1", MOST_OUTCOMES)


def alias_table(weights: Sequence[int]) -> AliasTable:
    """Vose's table for whole-number weights. It is Python: build it in `prepare`."""
    total = sum(weights)
    if not (len(weights) <= MOST_OUTCOMES and 0 < total < 1 << 56 and min(weights) >= 0):
        raise RulesError(
            f"an alias table takes up to {MOST_OUTCOMES} whole weights, none negative, not all 0"
        )
    table = AliasTable()
    table.shift, table.total = (len(weights) - 1).bit_length(), total
    slots = 1 << table.shift
    heights = [int(weight) * slots for weight in weights] + [0] * (slots - len(weights))
    short = [slot for slot in range(slots) if heights[slot] < total]
    tall = [slot for slot in range(slots) if heights[slot] >= total]
    while short:
        slot, donor = short.pop(), tall[-1]
        table.alias[slot] = donor
        heights[donor] -= total - heights[slot]
        if heights[donor] < total:
            short.append(tall.pop())
    table.threshold[:slots] = heights
    return table


@kernel
def sample(rng: Rng, table: AliasTable) -> int:
    """An outcome, with the chances that the table was built from."""
    spot = below(rng, table.total << table.shift)
    slot = spot & first_bits(table.shift)
    other = table.alias[slot]
    return slot if spot >> table.shift < table.threshold[slot] else other
