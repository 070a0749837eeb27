"""The words that kernels are written in.

Marking a function only lists it. Numba is imported when something is compiled, so a game's rules
can be loaded and validated without it.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

Array: TypeAlias = Any
"""A fixed-size array of numbers, with one or more dimensions."""

Rules: TypeAlias = Any
"""The record of every parameter in `rules.toml`, followed by the fields of the game's `Tables`."""

Weights: TypeAlias = Any
"""The record of one player's weights."""

Metrics: TypeAlias = Any
"""The record that `measure` fills, with a field for each metric in `rules.toml`."""

Arguments: TypeAlias = Any
"""The record of an odds mechanic's arguments."""

Function = TypeVar("Function", bound=Callable[..., Any])

UNREGISTERED: list[Any] = []
"""Kernels and record classes that the compiler has yet to hear of."""


class RulesError(ValueError):
    """Raised by `prepare` for rules that cannot be played. The message names the cause."""


def kernel(function: Function) -> Function:
    """Mark a function as one to compile. It may use numbers, records and other kernels."""
    vars(function)["checked"] = not function.__module__.startswith("ludometry.")
    UNREGISTERED.append(function)
    return function


def inlined(function: Function) -> Function:
    """A kernel of the engine that is copied into each caller, because its calls cost too much."""
    vars(function)["inlined"] = True
    return kernel(function)


def is_kernel(value: object) -> bool:
    """Whether `value` is a function marked with `@kernel`."""
    return callable(value) and "checked" in getattr(value, "__dict__", ())


def scratch(size: int) -> Array:
    """`size` zeros to work in until the calling kernel returns. `size` must be a constant."""
    return [0] * size


def needs(holds: bool, what: str) -> None:
    """What one of the kit's routines needs of its caller. Only a checked kernel is held to it."""


def tell(rng: Any, seat: int, text: str, *values: float) -> None:
    """Add a line to the replay. It is compiled away in every other kind of run.

    `text` is written out in place, with a `{}` for each value. `{:card}` passes its value through
    the game's `WORDS["card"]`. `seat` counts from 0, and is -1 for an event that is nobody's.
    """
