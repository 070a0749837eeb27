"""What a learned player has learned: its network, and what the network's inputs mean."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from ludometry.kernels.kit.view import Entry
from ludometry.kernels.learning.network import ROWS, RULES
from ludometry.kernels.learning.vectors import WIDTH


def blank_rows(*more: int) -> Any:
    """Zeros in the network's shape, placed so that no row straddles a line of the cache."""
    count = int(np.prod(more, dtype=int)) * ROWS * WIDTH
    memory = np.zeros(count + 16, np.float32)
    first = -memory.ctypes.data % 64 // 4
    return memory[first : first + count].reshape(*more, ROWS, WIDTH)


def rule_differences(home: Mapping[str, Any], rules: Mapping[str, Any]) -> dict[str, float]:
    """How some rules differ from those at home, as named inputs of about 1 in size."""
    found: dict[str, float] = {}
    for name, value in rules.items():
        was = home.get(name)
        if value == was:
            continue
        if isinstance(value, list) and isinstance(was, list):
            entries = ({f"{name}.{n}": it for n, it in enumerate(side, 1)} for side in (was, value))
            found |= rule_differences(*entries)
        elif isinstance(value, bool | str) or not isinstance(was, int | float) or value is None:
            found[f"{name}={value}"] = 1.0
        else:
            step = max(abs(was) / 2, 2) if isinstance(was, int) else abs(was) / 2 or 1
            found[f"{name}{'+' if value > was else '-'}"] = abs(value - was) / step
    return found


@dataclass(frozen=True, eq=False)
class Brain:
    """`network` is written to only while it is being trained."""

    network: Any = field(default_factory=blank_rows, repr=False)
    senses: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Arrays by which a kind of game turns what a seat sees into inputs."""
    advisers: tuple[str, ...] = ()
    """The styles whose picks it is shown. It began by trusting the first."""
    home: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """The rules that its inputs for changed rules are counted from."""
    rule_inputs: tuple[str, ...] = field(default=(), repr=False)
    facts: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """What was measured of it, as JSON."""

    def rule_entries(self, rules: Mapping[str, Any], limits: Sequence[str] = ()) -> Any:
        """The entries that tell it how these rules differ from those at home, and of its limits."""
        differences = rule_differences(self.home, rules) | dict.fromkeys(limits, 1.0)
        named = enumerate(self.rule_inputs, RULES)
        found = [(row, min(differences[it], 3)) for row, it in named if it in differences]
        return np.array(found, Entry.__dtype__)

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything that changes its play."""
        used = self.used_rows()
        arrays = [used, self.network[used], *self.senses.values()]
        words = repr((self.advisers, sorted(self.home.items()), self.rule_inputs)).encode()
        return hashlib.sha256(b"".join([words, *(it.tobytes() for it in arrays)])).hexdigest()[:32]

    def used_rows(self) -> Any:
        """The numbers of the network's rows that are not blank."""
        return np.flatnonzero(self.network.any(axis=1))

    def __reduce__(self) -> tuple[Any, ...]:
        used = self.used_rows()
        rest = (self.senses, self.advisers, self.home, self.rule_inputs, self.facts)
        return from_rows, (used, self.network[used], *rest)


def from_rows(used: Any, rows: Any, *rest: Any) -> Brain:
    """A brain from the rows of its network that are not blank."""
    network = blank_rows()
    network[used] = rows
    return Brain(network, *rest)
