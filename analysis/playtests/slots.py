"""Tables with a row per play: which of a row's columns belong to which player."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import headers
from ludometry.analysis.playtests.headers import PERSONAL, Numbered
from ludometry.analysis.playtests.roles import (
    Columns,
    Hints,
)
from ludometry.analysis.tables.sheet import key
from ludometry.analysis.tables.table import quoted


@dataclass
class Slot:
    """The columns of a row that describe one player, and what their headers say of them."""

    columns: dict[str, int] = field(default_factory=dict)
    name: str = ""
    seat: int | None = None
    rank: int | None = None


def versus_slots(columns: Columns) -> list[Slot]:
    """`Player, Opponent, Result`, unless each play is there again from the other side."""
    found = {index: it for index in columns.free if (it := headers.versus(columns.header(index)))}
    names = {part.number: index for index, part in found.items() if part.role == "player"}
    if len(names) < 2:
        return []
    pairs = [(row[names[1]], row[names[2]]) for _, row in columns.table.lines[:200]]
    if len(pairs) > 1 and pairs[1::2] == [pair[::-1] for pair in pairs[:-1:2]]:
        return []
    slots = [Slot(), Slot()]
    for index, part in found.items():
        _add(columns, slots[part.number - 1], index, part, found)
    return slots


def numbered_slots(columns: Columns, hints: Hints) -> list[Slot]:
    """`Player 1, Score 1, Player 2, ...`, where an unnumbered `Score` goes with the last player."""
    names = {index: columns.header(index) for index in columns.free}
    parts = {index: _part(name, hints) for index, name in names.items() if not name.isdecimal()}
    found = {index: part for index, part in parts.items() if part}
    sides = {index: part for index, name in names.items() if (part := headers.sided(name))}
    if {part.number for part in sides.values() if part.role == "player"} == {1, 2}:
        first = next(part for part in sides.values() if part.number == 2 and part.role == "player")
        named = any(part.role == "player" for part in found.values())
        found |= {} if named else {i: p for i, p in sides.items() if p.counts == first.counts}
    elif any(part == Numbered(2, "player", "rank") for part in found.values()):
        ranks = {index: part for index, part in sides.items() if part.counts == "rank"}
        if ranks and Numbered(1, "player", "rank") in found.values():  # so 1st is not the winner
            found = {index: replace(part, counts="") for index, part in found.items()}
        else:
            found |= ranks
    has_names = any(part.role == "player" for part in found.values())
    one_name = any(
        headers.role_of(name) in (("player", 0), ("player", 1)) for name in names.values()
    )
    if len({part.number for part in found.values()}) < 2 or (one_name and not has_names):
        return []
    repeats = Counter(headers.personal_role(names[index]) for index in names if index not in found)
    slots: dict[int, Slot] = {}
    last = None
    for index in names:
        part = found.get(index)
        role = headers.personal_role(names[index])
        if not part and last and role and repeats[role] > 1:
            part = Numbered(last.number, role)
        if part:
            last = part
            _add(columns, slots.setdefault(part.number, Slot()), index, part, found)
    return _seated([slots[number] for number in sorted(slots)], hints)


def _part(header: str, hints: Hints) -> Numbered | None:
    """`--column player=Spiller` makes `Spiller 1` a player's column."""
    for role in PERSONAL:
        stem = key(hints.overrides.get(role, ""))
        if stem and (found := re.fullmatch(rf"{re.escape(stem)}(\d\d?)", key(header))):
            hints.used.add(role)
            return Numbered(int(found[1]), role)
    return headers.numbered(header)


def _add(
    columns: Columns, slot: Slot, index: int, part: Numbered, found: dict[int, Numbered]
) -> None:
    role, counts = part.role, part.counts
    if role == "player" and columns.numeric(index):
        others = {other.role for at, other in found.items() if at != index and other != part}
        if counts == "seat" and "player" in slot.columns:
            role, counts = "seat", ""
        elif "score" not in others:
            role = "score"
    if role in slot.columns:
        if role in ("player", "score", "winner") and columns.sample(index):
            raise InputError(
                f"{columns.table.sheet.place}: "
                f"{quoted(map(columns.header, (slot.columns[role], index)))} could each be "
                f"player {part.number}'s {role}. Leave one out with --column skip=HEADER."
            )
        return
    slot.columns[role] = columns.take(index, f"{role} {part.number}")
    if counts:
        setattr(slot, counts, part.number)


def _seated(slots: list[Slot], hints: Hints) -> list[Slot]:
    """Players without names are known by seat. Named ones may be listed in any order."""
    nameless = not any("player" in slot.columns or slot.name or slot.rank for slot in slots)
    if nameless or hints.overrides.get("seat") == "order":
        for seat, slot in enumerate(slots, start=1):
            slot.seat = seat
    return slots


def repeated_slots(columns: Columns) -> list[Slot]:
    """`Player, Score, Player, Score`, or `Score, Faction` twice under the players' names."""
    groups: dict[str, list[int]] = {}
    for index in columns.free:
        if headers.personal_role(columns.header(index)):
            groups.setdefault(key(columns.header(index)), []).append(index)
    repeated = [indexes for indexes in groups.values() if len(indexes) > 1]
    roles = {headers.personal_role(columns.header(group[0])): group for group in repeated}
    starts = min(repeated, default=[])
    above = [columns.above[index] if index < len(columns.above) else "" for index in starts]
    if not repeated or not ("player" in roles or all(above)):
        return []
    slots = [Slot(name="" if "player" in roles else name) for name in above]
    for role, indexes in roles.items():
        for number, (slot, index) in enumerate(zip(slots, indexes, strict=False), start=1):
            slot.columns[role] = columns.take(index, f"{role} {slot.name or number}")
    return slots
