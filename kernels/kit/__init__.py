"""Everything that a game is written with. Designers import it as `ludometry.kit`."""

from ludometry.kernels.kit.bits import (
    bit,
    count_bits,
    first_bits,
    has,
    highest_bit,
    lowest_bit,
    members,
    nth_bit,
)
from ludometry.kernels.kit.canvas import Canvas
from ludometry.kernels.kit.cards import draw_card, draw_kind, pick_member, shuffle
from ludometry.kernels.kit.dice import (
    AliasTable,
    alias_table,
    chance,
    lucky,
    roll,
    sample,
    successes,
)
from ludometry.kernels.kit.geometry import distance_to_disc, length_in_disc, passes_within
from ludometry.kernels.kit.language import (
    Arguments,
    Array,
    Metrics,
    Rules,
    RulesError,
    Weights,
    kernel,
    scratch,
    tell,
)
from ludometry.kernels.kit.moves import (
    fill,
    offer,
    offer_set,
    offered,
    offered_set,
    squash,
    win_share,
)
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.kit.rng import Rng, begin_phase, begin_round, below, random_bits, uniform

__all__ = [
    "AliasTable", "Arguments", "Array", "Canvas", "Metrics", "Record", "Rng", "Rules", "RulesError",
    "Weights", "alias_table", "begin_phase", "begin_round", "below", "bit", "chance", "count_bits",
    "distance_to_disc", "draw_card", "draw_kind", "field", "fill", "first_bits", "has",
    "highest_bit", "kernel", "length_in_disc", "lowest_bit", "lucky", "members", "nth_bit", "offer",
    "offer_set", "offered", "offered_set", "passes_within", "pick_member", "random_bits", "roll",
    "sample", "scratch", "shuffle", "squash", "successes", "tell", "uniform", "win_share",
]  # fmt: skip
