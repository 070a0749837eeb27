"""Decisions as a learned player meets them, in either kind of game."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ludometry.analysis.play.compiling import compiled_once
from ludometry.kernels.learning.network import Thought, decide_all


class Decisions(NamedTuple):
    """Each `Decision` has a list of entries for what was seen, and then one for each option.

    Those begin at `starts[first]`, `starts[first + 1]` and so on, and one more start ends the last.
    """

    entries: Any
    starts: Any
    decisions: Any


@dataclass(frozen=True)
class Practice:
    """How to play games that are to be trained on."""

    seats: tuple[int, ...]
    """Those whose decisions are kept."""
    room: int
    """About how many decisions to expect. Any beyond twice that may be left out."""
    exploring: float = 0.0
    margin: float = 0.0
    """How much a final `standing` counts beside the result."""
    cores: int = 1
    """How many threads are practising at once."""


def decide(network: Any, waiting: Decisions, exploring: float = 0.0) -> Any:
    """Fill in each decision's answer. Returns the chances of the last one's options."""
    thoughts = np.empty(1, Thought.__dtype__)
    arguments = (network, *waiting, float(exploring), thoughts)
    compiled_once(decide_all, arguments)(*arguments)
    return thoughts["chances"][0, : waiting.decisions["options"][-1]]
