"""The training step: proximal policy optimisation (Schulman and others, 2017), with Adam.

Games of bluff circle unless the player is held near a slowly moving copy of itself (Sokota and
others, 2023). Each shard of the games sums its own slopes, and the shards are added in a fixed
order, so the number of threads changes nothing.
"""

from ludometry.kernels.kit.bits import members
from ludometry.kernels.kit.language import Array, kernel
from ludometry.kernels.kit.records import Record
from ludometry.kernels.learning.network import (
    FIRST_BIAS,
    OPTIONS,
    ROWS,
    SECOND_BIAS,
    TRUST,
    VALUE,
    VALUE_SCALE,
    Decision,
    Thought,
    think,
    value_of,
)
from ludometry.kernels.learning.vectors import (
    WIDTH,
    Vector,
    level,
    over_root,
    plus,
    positive,
    row,
    set_row,
    times,
    where_positive,
)

CLIP = 0.25
"""How far a choice's chance may move from what it was when the game was played."""
RARE = 0.002
"""A choice that is less likely than this is pushed no further down."""
NEGLIGIBLE = 2e-3
MOMENTUM, MEMORY = 0.9, 0.99


class Dials(Record):
    """The settings of one step."""

    spread: float  # of the gains, which are measured in it
    variety: float  # what is paid for keeping choices open
    anchor: float  # what is paid for staying near the slow copy
    value_weight: float
    rate: float
    option_rate: float
    least: float  # slopes below this move a weight more slowly


def find_gains(decisions: Array, shares: Array, foresight: float) -> None:
    """Give each decision its gain, from the seat's later values and its final share.

    `foresight` is the lambda of generalised advantage estimation. `shares` is used up.
    """
    for place in range(len(decisions) - 1, -1, -1):
        decision = decisions[place]
        gain = shares[decision.game, decision.seat] - decision.value
        decision.gain = gain
        shares[decision.game, decision.seat] = decision.value + foresight * decision.usual * gain


@kernel
def push(slopes: Array, touched: Array, number: int, values: Vector, factor: float) -> None:
    """Add to the slope of one row."""
    set_row(slopes, number, plus(row(slopes, number), values, factor))
    touched[number] = 1


@kernel
def pull_on_choice(decision: Decision, chance: float, dials: Dials) -> float:
    """How much to favour what was chosen: its gain, unless it has already moved far enough."""
    ratio, gain = chance / decision.chance, decision.gain / dials.spread
    if gain > 0:
        return gain * ratio if ratio < 1 + CLIP else 0.0
    return gain * min(ratio, 2.0) if ratio > 1 - CLIP and chance > RARE else 0.0


@kernel
def learn_from(
    network: Array,
    slow: Array,
    slopes: Array,
    touched: Array,
    entries: Array,
    starts: Array,
    decision: Decision,
    dials: Dials,
    thought: Thought,
) -> None:
    """Add one decision's slopes, which point uphill."""
    at, n, layers = decision.first, decision.options, thought.layers
    if dials.anchor > 0:
        think(slow, entries, starts, decision, thought)
    for option in range(n):
        thought.urges[option] = dials.anchor * thought.scores[option] if dials.anchor > 0 else 0.0
    think(network, entries, starts, decision, thought)
    error = decision.value + decision.gain - value_of(network, decision, thought)
    pull = dials.value_weight * VALUE_SCALE * error / dials.spread
    lead = decision.standing - 0.5
    push(slopes, touched, VALUE, row(layers, 1), pull)
    push(slopes, touched, TRUST, row(layers, 1), pull * lead)
    back = plus(plus(level(0), row(network, VALUE), pull), row(network, TRUST), pull * lead)

    pull, mean_urge = pull_on_choice(decision, thought.chances[decision.chosen], dials), 0.0
    for option in range(n):
        thought.urges[option] -= (dials.variety + dials.anchor) * thought.scores[option]
        mean_urge += thought.chances[option] * thought.urges[option]
    for option in range(n):
        chance = thought.chances[option]
        slope = pull * ((option == decision.chosen) - chance)
        slope += chance * (thought.urges[option] - mean_urge)
        if abs(slope) > NEGLIGIBLE * dials.variety:
            for place in range(starts[at + 1 + option], starts[at + 2 + option]):
                number, factor = entries[place].row & ROWS - 1, slope * entries[place].value
                back = plus(back, row(network, number), factor)
                push(slopes, touched, number, row(layers, 1), factor)

    back = where_positive(row(layers, 1), back)
    set_row(layers, 2, back)
    push(slopes, touched, SECOND_BIAS, back, 1.0)
    for unit in members(positive(row(layers, 0))):
        push(slopes, touched, unit, back, layers[0, unit])

    back = level(0)
    for unit in members(positive(row(layers, 1))):
        back = plus(back, row(thought.backwards, unit), layers[2, unit])
    back = where_positive(row(layers, 0), back)
    push(slopes, touched, FIRST_BIAS, back, 1.0)
    for place in range(starts[at], starts[at + 1]):
        push(slopes, touched, entries[place].row & ROWS - 1, back, entries[place].value)


def add_slopes(
    network: Array,
    slow: Array,
    slopes: Array,
    touched: Array,
    entries: Array,
    starts: Array,
    decisions: Array,
    order: Array,
    dials: Array,
    thoughts: Array,
) -> None:
    """Sum the slopes of the decisions that `order` names."""
    for unit in range(WIDTH):
        for other in range(WIDTH):
            thoughts[0].backwards[unit, other] = network[other, unit]
    for place in range(len(order)):
        decision = decisions[order[place]]
        learn_from(network, slow, slopes, touched, entries, starts, decision, dials[0], thoughts[0])


def take_step(
    network: Array,
    slopes: Array,
    touched: Array,
    means: Array,
    squares: Array,
    weights: Array,
    dials: Array,
) -> None:
    """Adam (Kingma and Ba, 2015), on the rows that any shard touched. It clears their slopes.

    `weights` holds how much of each row's running mean and square has been filled so far.
    """
    for number in range(ROWS):
        used = 0
        for shard in range(len(touched)):
            used |= touched[shard, number]
        if used == 0:
            continue
        slope = level(0)
        for shard in range(len(touched)):
            if touched[shard, number]:
                slope = plus(slope, row(slopes[shard], number), 1.0)
                set_row(slopes[shard], number, level(0))
                touched[shard, number] = 0
        weights[number, 0] += (1 - MOMENTUM) * (1 - weights[number, 0])
        weights[number, 1] += (1 - MEMORY) * (1 - weights[number, 1])
        mean = _towards(means, number, slope, (1 - MOMENTUM) / weights[number, 0])
        square = _towards(squares, number, times(slope, slope), (1 - MEMORY) / weights[number, 1])
        rate = dials[0].option_rate if number >= OPTIONS else dials[0].rate
        step = over_root(mean, square, dials[0].least)
        set_row(network, number, plus(row(network, number), step, rate))


@kernel
def _towards(running: Array, number: int, values: Vector, part: float) -> Vector:
    """Move a running mean a part of the way to new values. The trace keeps it from underflowing."""
    moved = plus(plus(level(1e-20), row(running, number), 1 - part), values, part)
    set_row(running, number, moved)
    return moved
