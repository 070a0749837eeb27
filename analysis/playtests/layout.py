"""The shape of a log: a row per player, a row per play, or a column per player."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests import cells, headers
from ludometry.analysis.playtests.headers import PERSONAL
from ludometry.analysis.playtests.roles import (
    Columns,
    Hints,
    NotALog,
    choice_needed,
    given_roles,
    infer_roles,
    rule_columns,
)
from ludometry.analysis.playtests.slots import Slot, numbered_slots, repeated_slots, versus_slots
from ludometry.analysis.tables.sheet import key
from ludometry.analysis.tables.table import quoted

ROW_PER_PLAYER = "a row per player"
ROW_PER_PLAY = "a row per play"
COLUMN_PER_PLAYER = "a column per player"


@dataclass
class Layout:
    shape: str
    shared: dict[str, int]
    """The columns that describe the whole play."""
    slots: list[Slot]
    rules: dict[str, int] = field(default_factory=dict)
    versus: bool = False
    """The result is the first player's, against an opponent."""

    def columns(self, role: str) -> list[int]:
        own = [slot.columns[role] for slot in self.slots if role in slot.columns]
        return own or ([self.shared[role]] if role in self.shared else [])


def lay_out(columns: Columns, hints: Hints) -> Layout:
    """Give the columns their roles, and tell the shape from them."""
    roles = given_roles(columns, hints)
    rules = rule_columns(columns, hints)
    return replace(_shape(columns, roles, hints), rules=rules)


def _shape(columns: Columns, roles: dict[str, int], hints: Hints) -> Layout:
    slots = _given_players(columns, hints) if "players" not in roles else []
    shape = COLUMN_PER_PLAYER if slots else ROW_PER_PLAY
    versus = False
    if not slots and "player" not in roles:
        versus = bool(slots := versus_slots(columns))
        slots = slots or numbered_slots(columns, hints) or repeated_slots(columns)
    infer_roles(columns, roles, hints)
    if not slots and _has_a_row_per_player(columns, roles):
        return _row_per_player(columns, roles, hints)
    if not slots and "players" not in roles:
        shape, slots = COLUMN_PER_PLAYER, _named_slots(columns, roles, hints)
    for role in set(PERSONAL).intersection(roles) - {"winner", "first"}:
        listed_scores = role == "score" and not any("score" in slot.columns for slot in slots)
        if not listed_scores:
            columns.meanings.pop(roles.pop(role))
    return Layout(shape, roles, slots, versus=versus)


def _has_a_row_per_player(columns: Columns, roles: dict[str, int]) -> bool:
    if "player" in roles:
        return True
    if "players" in roles:
        if columns.mostly(roles["players"], lambda text: len(split_names(text)) > 1):
            return False
        roles["player"] = columns.take(roles.pop("players"), "player")
        return True
    return bool({"seat", "faction"} & set(roles) and {"score", "winner", "rank"} & set(roles))


def split_names(text: str) -> list[str]:
    """`Ann, Bo & Cy` as three names."""
    names = re.split(r"[,;/&+|、]| (?:and|und|et|y|vs?\.?) ", text, flags=re.IGNORECASE)
    return [name.strip() for name in names if name.strip()]


def _row_per_player(columns: Columns, roles: dict[str, int], hints: Hints) -> Layout:
    free = [(index, columns.header(index)) for index in columns.free]
    if sum(bool(re.fullmatch(r"(game|play|match)\d+", key(header))) for _, header in free) > 1:
        raise InputError(
            f"{columns.table.sheet.place} has a column per play, which is not read. "
            "Swap its rows and columns (Paste Special, Transpose)."
        )
    if not {"score", "low-score"} & {*roles, *hints.overrides}:
        parts = [
            index
            for index, header in free
            if (headers.owned(header) or ("", ""))[1] == "score" and columns.numeric(index)
        ]
        if len(parts) == 1:
            roles["score"] = columns.take(parts[0], "score")
        elif parts and not {"winner", "rank"} & set(roles):
            raise choice_needed(columns, "score", parts)
    own = {role: roles.pop(role) for role in PERSONAL if role in roles}
    return Layout(ROW_PER_PLAYER, roles, [Slot(own)])


def _given_players(columns: Columns, hints: Hints) -> list[Slot]:
    found = hints.named("players", columns.table.headers)
    if found:
        hints.used.add("players")
    return _player_columns(columns, found, hints)


def _named_slots(columns: Columns, roles: dict[str, int], hints: Hints) -> list[Slot]:
    """Headers that are names, over scores or ticks."""
    unknown = [
        index
        for index in columns.free
        if headers.could_be_a_name(name := columns.header(index))
        and key(name) not in hints.known
        and cells.parse_score(name) is None
    ]
    owners = {index: owner for index in unknown if (owner := headers.owned(columns.header(index)))}
    scored = [index for index in unknown if index not in owners and columns.numeric(index)]
    ticked = [index for index in unknown if columns.sample(index) and columns.flags(index)]
    scored = [index for index in scored if not _is_the_best_of(columns, index, scored)]
    people = scored if len(scored) > 1 else ticked
    owned = len({name for name, _ in owners.values()}) > max(1, len(people))
    if (len(people) < 2 and not owned) or _plays_span_rows(columns, roles):
        raise NotALog(
            f"{columns.table.sheet.place} has no players: no column of names among "
            f"{quoted(columns.table.headers)}. Say which it is with --column player=HEADER, "
            "or with --column players=Ann,Bo if each player has a column."
        )
    if "minutes" in roles and columns.meanings[roles["minutes"]] == "minutes":
        header = columns.header(roles["minutes"])
        if key(header) == "min":
            raise InputError(
                f"{columns.table.sheet.place}: `{header}` could be a player or the minutes. Say "
                f"which with --column minutes={header}, or list them all: --column players=Ann,Bo."
            )
    if not owned:
        return _player_columns(columns, people, hints)
    slots: dict[str, Slot] = {}
    for index, (name, role) in owners.items():
        slot = slots.setdefault(name, Slot(name=name))
        slot.columns[role] = columns.take(index, f"{name}'s {role}")
    return list(slots.values())


def _is_the_best_of(columns: Columns, index: int, people: list[int]) -> bool:
    """Max is a player, unless he always has just the best score of the others."""
    return key(columns.header(index)) == "max" and all(
        cells.parse_score(row[index], ".")
        == max((cells.parse_score(row[at], ".") or 0 for at in people if at != index), default=0)
        for _, row in columns.table.lines[:200]
    )


def _plays_span_rows(columns: Columns, roles: dict[str, int]) -> bool:
    """Signs of a row per player, under a header for names that we do not know."""
    if "score" in roles and key(columns.header(roles["score"])) != "total":
        return True
    ids = columns.sample(roles["play"]) if "play" in roles else []
    return 3 * sum(one == other for one, other in pairwise(ids)) > len(ids)


def _player_columns(columns: Columns, people: list[int], hints: Hints) -> list[Slot]:
    if not people:
        return []
    role = hints.overrides.get("cells", "")
    if role:
        hints.used.add("cells")
    elif all(columns.flags(index) for index in people):
        role = "winner"
    elif _hold_places(columns, people):
        raise InputError(
            f"{columns.table.sheet.place}: the numbers under {quoted(map(columns.header, people))} "
            "could be finishing positions or scores. Say which with --column cells=rank or "
            "--column cells=score."
        )
    role = role or "score"
    return [
        Slot({role: columns.take(index, f"this player's {role}")}, columns.header(index))
        for index in people
    ]


def _hold_places(columns: Columns, people: list[int]) -> bool:
    rows = [
        [cells.parse_ordinal(row[index]) or 0 for index in people if row[index]]
        for _, row in columns.table.lines[:200]
    ]
    filled = [row for row in rows if len(row) > 1]
    return sum(min(row) == 1 and max(row) <= len(row) for row in filled) > 0.8 * len(filled)
