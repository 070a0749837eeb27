"""The table in words, with nothing hidden or as one seat may see it."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any

from ludometry.analysis.plain.piles import Pile, shows
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.table import Player

_MOST_IN_ORDER = 8
"""A longer pile is told as counts of its items."""
_DEEPEST = 6


@dataclass(frozen=True)
class Shown:
    """One thing on the table. `seat` is its owner, from 0."""

    seat: int | None
    name: str
    text: str
    items: tuple[str, ...] | None = None
    """What a pile or list holds, if that can be seen."""
    grid: tuple[tuple[str, ...], ...] | None = None
    """The rows of a list of lists, or of a dict whose keys are (x, y)."""
    entries: Mapping[str, str] | None = None
    """What a dict holds, by key."""


def shown(sitting: Sitting, seat: int | None = None) -> list[Shown]:
    """All that is on the table, or what one seat may see of it."""
    viewer = None if seat is None else sitting.players[seat]
    found: list[Shown] = []
    for owner in (None, *sitting.players):
        for name, value in vars(owner or sitting.table).items():
            hidden = name.startswith("secret_") and viewer is not None and owner is not viewer
            if not hidden:
                found += _parts(owner and owner.seat, name, value, viewer)
    return found


def _parts(seat: Any, name: str, value: Any, viewer: Player | None) -> Iterator[Shown]:
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping | list | tuple):
        parts = dict(value) if isinstance(value, Mapping) else dict(enumerate(value, 1))
        if any(isinstance(part, Pile) for part in parts.values()) and _is_open(value, viewer):
            for key, part in parts.items():
                yield Shown(
                    seat, f"{name} {label(key, viewer)}", words(part, viewer), _items(part, viewer)
                )
            return
    entries = None
    if isinstance(value, Mapping):
        entries = {words(key, viewer, 1): words(it, viewer, 1) for key, it in value.items()}
    contents = _items(value, viewer), _grid(value, viewer), entries
    yield Shown(seat, name, words(value, viewer), *contents)


def _is_open(value: Any, viewer: Player | None) -> bool:
    return viewer is None or not isinstance(value, Pile) or shows(value, viewer)


def _items(value: Any, viewer: Player | None) -> tuple[str, ...] | None:
    if isinstance(value, list | set | frozenset | deque) and _is_open(value, viewer):
        return tuple(_each(value, viewer, 0))
    return None


def _grid(value: Any, viewer: Player | None) -> tuple[tuple[str, ...], ...] | None:
    if not isinstance(value, Mapping | list | tuple) or isinstance(value, Pile) or len(value) < 2:
        return None
    rows: Any = value
    if isinstance(value, Mapping):
        if not all(type(it) is tuple and [*map(type, it)] == [int, int] for it in value):
            return None
        across, down = (range(min(it), max(it) + 1) for it in zip(*value, strict=True))
        if max(len(across), len(down)) > 20:
            return None
        rows = [["", *across], *([y, *(value.get((x, y)) for x in across)] for y in down)]
    elif not all(type(row) is list and 1 < len(row) == len(value[0]) <= 20 for row in value):
        return None
    return tuple(tuple("" if it is None else words(it, viewer) for it in row) for row in rows)


def label(option: Any, viewer: Player | None = None) -> str:
    """An option, as a person is offered it."""
    if isinstance(option, tuple):
        return ", ".join(words(part, viewer, 1) for part in option) or "nothing"
    return "pass" if option is None else words(option, viewer)


def words(value: Any, viewer: Player | None = None, depth: int = 0) -> str:
    """A value in a few words. With a viewer, a pile that it may not see is just its size."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, float):
        return f"{value:.6g}"
    if not isinstance(value, Mapping | list | tuple | set | frozenset | deque):
        ours = type(value).__module__.startswith(("ludometry.analysis.plain", "fractions"))
        readable = isinstance(value, str | int) or (ours and not hasattr(value, "players"))
        has_words = viewer is None and " at 0x" not in str(value)
        return str(value) if readable or has_words else f"a {type(value).__name__}"
    if not _is_open(value, viewer):
        return f"{len(value)} hidden" if value else "empty"
    parts = ["..."] if depth > _DEEPEST else _each(value, viewer, depth)
    if isinstance(value, Pile) and len(value) > _MOST_IN_ORDER:
        return f"{len(value)} in all: {counted(sorted(parts))}; on top, {parts[-1]}"
    text = ", ".join(parts)
    return f"({text})" if depth and text else text or "empty"


def _each(values: Any, viewer: Player | None, depth: int) -> list[str]:
    if isinstance(values, Mapping):
        pairs = ([words(it, viewer, depth + 1) for it in pair] for pair in values.items())
        return [f"{key}: {value}" for key, value in pairs]
    parts = [words(value, viewer, depth + 1) for value in values]
    return sorted(parts) if isinstance(values, set | frozenset) else parts


def counted(items: Iterable[str]) -> str:
    """Each different item once, with how many there are."""
    return ", ".join(it if n == 1 else f"{it} ×{n}" for it, n in Counter(items).items())
