"""The story of a game: each choice and roll, and what they changed on the table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ludometry.analysis.plain.showing import Shown, counted, label, shown
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.table import Player


@dataclass(frozen=True)
class Line:
    """`seat` counts from 0, and is None for a line that is nobody's."""

    round: int
    seat: int | None
    text: str


class Story:
    """Listens to a sitting. For one `seat`, it leaves out rolls and rivals' choices."""

    def __init__(self, sitting: Sitting, seat: int | None = None, skipping: int = 0) -> None:
        self.sitting, self.seat, self.skipping = sitting, seat, skipping
        self.lines: list[Line] = []
        self._before: dict[tuple[int | None, str], Shown] = {}
        sitting.listeners += (self,)

    def chose(self, player: Player, question: str, option: Any, asked: bool) -> None:
        """A player has taken an option."""
        if self.seat in (None, player.seat) and (asked or option is not None):
            joint = " " if question.endswith(("?", ":", ".", "!")) else ": "
            forced = "" if asked else " (the only way)"
            self._say(player.seat, f"{question}{joint}{label(option)}{forced}")

    def rolled(self, sides: int, face: int) -> None:
        """A die has been rolled."""
        if self.seat is None:
            self._say(None, f"A {'die' if sides == 6 else f'd{sides}'} shows {face}")

    def told(self, text: str) -> None:
        """The game has said something."""
        self._say(None, text)

    def catch_up(self) -> None:
        """Tell what has changed on the table since the last line."""
        if len(self.sitting.choices) < self.skipping - 1:
            return
        now = {(it.seat, it.name): it for it in shown(self.sitting, self.seat)}
        for seat, things in groupby(now.values(), lambda it: it.seat):
            changes = [_change(self._before.get((seat, it.name)), it) for it in things]
            if any(changes):
                self._add(seat, ". ".join(filter(None, changes)))
        self._before = now

    def _say(self, seat: int | None, text: str) -> None:
        if len(self.sitting.choices) >= self.skipping - 1:
            self.catch_up()
            self._add(seat, text)

    def _add(self, seat: int | None, text: str) -> None:
        self.lines.append(Line(int(self.sitting.table.round), seat, text))


def heading(name: str) -> str:
    """An attribute's name, as a person would write it."""
    words = name.replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def _changed_entries(before: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    pairs = {key: (before.get(key, "none"), now.get(key, "none")) for key in {**before, **now}}
    return [
        f"{key}: {new}" if old == "none" else f"{key}: {old} → {new}"
        for key, (old, new) in pairs.items()
        if old != new
    ]


def _change(before: Shown | None, now: Shown) -> str:
    name = heading(now.name)
    if now.entries is not None:
        moves = _changed_entries((before and before.entries) or {}, now.entries)
        return f"{name}, {', '.join(moves)}" if moves else ""
    if before is None:
        return "" if now.text == "empty" else f"{name}: {now.text}"
    if before.items is None or now.items is None:
        return "" if before.text == now.text else f"{name}: {before.text} → {now.text}"
    if before.items == now.items:
        return ""
    if now.grid and before.grid and len(now.items) == len(before.items):
        moved = [new for old, new in zip(before.items, now.items, strict=True) if old != new]
        return f"{name} now has {', '.join(moved)}"
    old, new = Counter(before.items), Counter(now.items)
    gained, lost = counted((new - old).elements()), counted((old - new).elements())
    if not now.items:
        return f"{name} is emptied"
    if len(now.items) <= 8 and ((gained and lost) or not (gained or lost)):
        return f"{name}: {now.text}"
    moves = [f"{verb} {it}" for verb, it in (("gains", gained), ("loses", lost)) if it]
    return f"{name} {' and '.join(moves) or 'is reordered'}"
