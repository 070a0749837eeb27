"""The network, and how it decides.

It is one matrix. What a seat sees is a few entries, each of which adds one row to the first layer.
An option is a few entries too, and its score is their rows times the second layer, so only legal
options cost any time. The lists of entries lie end to end: `starts` has where each begins, first
what is seen and then each option.
"""

from ludometry.kernels.kit.bits import members
from ludometry.kernels.kit.language import Array, kernel
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.learning.vectors import (
    WIDTH,
    Vector,
    dot,
    level,
    plus,
    positive,
    real_of,
    row,
    set_row,
    where_positive,
)

# The rows: the second layer's weights, two biases, two for the value, and then the inputs.
FIRST_BIAS, SECOND_BIAS, VALUE, TRUST = range(WIDTH, WIDTH + 4)
RULES, SEEN, OPTIONS, ROWS = 128, 384, 4096, 8192
MOST_OPTIONS = 4096
VALUE_SCALE = 0.25
_LOG2_E = 1.4426950408889634


class Decision(Record):
    """One decision: the question, the answer, and later what came of it."""

    first: int = field("i4")  # the place in `starts` of what was seen
    options: int = field("i4")
    game: int = field("i4")
    seat: int = field("i4")
    luck: float = field("f4")  # from 0 to 1, which picks among the options
    standing: float = field("f4")  # the game's own guess at the seat's share
    chosen: int = field("i4")
    chance: float = field("f4")  # that the player would choose so, exploring apart
    usual: float = field("f4")  # 1, or less for a choice that was made mostly to explore
    value: float = field("f4")  # the share that it expects
    gain: float = field("f4")  # what came of it, less the value


class Thought(Record):
    """Room to work in: the two layers and their slopes, and each option's score and chance."""

    layers: Array = field("f4", 3, WIDTH)
    backwards: Array = field("f4", WIDTH, WIDTH)  # the second layer's weights, by its own units
    scores: Array = field("f4", MOST_OPTIONS)
    chances: Array = field("f4", MOST_OPTIONS)
    urges: Array = field("f4", MOST_OPTIONS)  # towards variety, and towards the slow copy


@kernel
def summed(total: Vector, network: Array, entries: Array, first: int, last: int) -> Vector:
    """The total, with the rows of some entries added."""
    for place in range(first, last):
        total = plus(total, row(network, entries[place].row & ROWS - 1), entries[place].value)
    return total


@kernel
def odds(score: float) -> float:
    """`exp` of a score up to 0, to seven places. Unlike the system's, it is the same everywhere."""
    power = max(score * _LOG2_E, -100.0)
    whole = int(power - 0.5)
    x = (power - whole) / _LOG2_E
    square = x * x
    tail = (1 / 24 + x * (1 / 120)) + square * (1 / 720 + x * (1 / 5040))
    series = (1 + x) + square * ((1 / 2 + x * (1 / 6)) + square * tail)
    return series * real_of(whole + 1023 << 52, 8)


@kernel
def think(
    network: Array, entries: Array, starts: Array, decision: Decision, thought: Thought
) -> None:
    """Give each option its chance, and its score: the log of that, beside the likeliest's."""
    at, n, layers = decision.first, decision.options, thought.layers
    first = summed(row(network, FIRST_BIAS), network, entries, starts[at], starts[at + 1])
    set_row(layers, 0, where_positive(first, first))
    second = row(network, SECOND_BIAS)
    for unit in members(positive(first)):
        second = plus(second, row(network, unit), layers[0, unit])
    second = where_positive(second, second)
    set_row(layers, 1, second)

    best = -1e30
    for option in range(n):
        begin, end = starts[at + 1 + option], starts[at + 2 + option]
        score = dot(summed(level(0), network, entries, begin, end), row(layers, 1))
        thought.scores[option] = score
        best = max(best, score)
    total = 0.0
    for option in range(n):
        thought.scores[option] -= best
        thought.chances[option] = odds(thought.scores[option])
        total += thought.chances[option]
    for option in range(n):
        thought.chances[option] *= 1 / total


@kernel
def value_of(network: Array, decision: Decision, thought: Thought) -> float:
    """The share that the seat expects, after `think`."""
    correction = plus(row(network, VALUE), row(network, TRUST), decision.standing - 0.5)
    return decision.standing + VALUE_SCALE * dot(correction, row(thought.layers, 1))


@kernel
def choice(decision: Decision, exploring: float, thought: Thought) -> int:
    """An option by its chance or, for the share `exploring` of the luck, evenly."""
    n, left, chosen = decision.options, float(decision.luck), 0
    for option in range(n - 1):
        left -= (1 - exploring) * thought.chances[option] + exploring / n
        chosen += left >= 0
    return chosen


@kernel
def answer(network: Array, decision: Decision, exploring: float, thought: Thought) -> None:
    """After `think`, make the choice and write down all that training needs of it."""
    decision.value = value_of(network, decision, thought)
    decision.chosen = choice(decision, exploring, thought)
    chance, even = thought.chances[decision.chosen], exploring / decision.options
    decision.chance = max(chance, 1e-20)
    decision.usual = min(chance / (chance + even + 1e-20) * 1.25, 1.0)


def decide_all(
    network: Array,
    entries: Array,
    starts: Array,
    decisions: Array,
    exploring: float,
    thoughts: Array,
) -> None:
    """The entry point for games that Python plays: many waiting decisions at once."""
    for place in range(len(decisions)):
        think(network, entries, starts, decisions[place], thoughts[0])
        answer(network, decisions[place], exploring, thoughts[0])
