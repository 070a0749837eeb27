"""Tables with a row per play: which of a row's columns belong to which player."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from statistics import median

from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.grid import Grid, Open
from ludometry.analysis.playtests.reading.headers import PERSONAL, Part
from ludometry.analysis.playtests.reading.plays import Said
from ludometry.analysis.tables.sheet import key


@dataclass
class Slot:
    """The columns of a row that describe one player."""

    columns: dict[str, int]
    number: int = 0
    said: Said = field(default_factory=dict)
    """What their headers say: a name, a seat, a rank, or that it is one side of a `versus`."""


def numbered_slots(grid: Grid, free: list[int], given: Mapping[str, list[int]]) -> list[Slot]:
    """`Player 1, Score 1, ...`, `Winner, Loser`, `Me, Opponent`, or the same headers again."""
    plain = {index: grid.role(index) for index in free if grid.role(index) in PERSONAL}
    plain |= {found[0]: role for role, found in given.items() if role in PERSONAL and found}
    same: dict[tuple[str, str], list[int]] = {}
    for index, role in plain.items():
        same.setdefault((role, key(grid.headers[index])), []).append(index)
    listed = {
        index: Part(number, role)
        for role, found in (*((role, it) for (role, _), it in same.items()), *given.items())
        for number, index in enumerate(found if len(found) > 1 and role in PERSONAL else (), 1)
    }
    parts = {at: it for at in (*free, *plain) if (it := headers.part_of(grid.headers[at]))}
    parts = {at: it for at, it in parts.items() if len(given.get(it.role, [at])) == 1}
    families = []
    for kinds in (("", "seat"), ("rank",), ("versus",)):
        found = {at: it for at, it in parts.items() if it.counts in kinds and at not in plain}
        others = {(it.role.rstrip("s"), it.counts) for it in found.values()}
        for index in sorted(plain, key=lambda index: plain[index] == "winner"):
            part = parts.get(index)  # `Winner` is a player's column only beside a `Loser`
            if part and (part.role.rstrip("s"), part.counts) in others:
                found |= {} if part in found.values() else {index: part}
            elif others and kinds == ("versus",):
                found[index] = Part(1, plain[index], grid.roles[index][1], "versus")
        families.append(found | listed)
    for found in sorted(families, key=lambda found: not _are_named(found)):
        elsewhere = any(role == "player" and at not in found for at, role in plain.items())
        if (_are_named(found) or not elsewhere) and len(slots := _slots(grid, found)) > 1:
            return slots
    return []


def _are_named(parts: Mapping[int, Part]) -> bool:
    return len({part.number for part in parts.values() if part.role.startswith("player")}) > 1


def _slots(grid: Grid, parts: Mapping[int, Part]) -> list[Slot]:
    versus = any(part.counts == "versus" for part in parts.values())
    slots = {1: Slot({}, 1, {"player": "Me", "versus": "1"})} if versus else {}
    scored = any(part.role == "score" for part in parts.values())
    for index in sorted(parts, key=lambda index: (parts[index].tier, index)):
        number, role, tier, counts = parts[index]
        above = "" if headers.part_of(grid.headers[index]) else grid.above.get(index, "")
        slot = slots.setdefault(number, Slot({}, number, {"player": "Opponent" * versus or above}))
        if role == "player" and grid.numeric(index):
            if counts == "seat" and "player" in slot.columns:
                role, counts = "seat", ""
            elif not scored:
                role = "score"
        if counts:
            slot.said[counts] = str(number)
        if role == "score" and grid.lists_scores(index):
            continue
        rival = slot.columns.setdefault(role, index)
        equal = rival != index and parts[rival].tier == tier and grid.texts[index]
        if equal and role in ("player", "score", "winner"):
            answers = [{"skip": grid.spell([at])} for at in (index, rival)]
            raise Open(grid.choice(role, [rival, index]).question, answers)
    return [slot for _, slot in sorted(slots.items()) if slot.columns or versus]


def named_slots(grid: Grid, people: list[int], free: list[int], holds: str) -> list[Slot]:
    """`Ann, Bo` or `Ann's score, Bo's score`, each with the other columns that bear their name."""
    holds = holds or headers.owned_role(grid.headers[people[0]]) or _kind_of_cells(grid, people)
    slots = []
    for number, index in enumerate(people, start=1):
        name = headers.owned(grid.headers[index])[0]
        own = {headers.owned(grid.headers[at]): at for at in free}
        own = {it: at for it, at in own.items() if it[0] == name and key(it[1]) not in ("", "wins")}
        columns = {headers.personal_role(word): at for (_, word), at in own.items()}
        slots.append(Slot(columns | {holds: index}, number, {"player": name}))
    return slots


def _kind_of_cells(grid: Grid, people: list[int]) -> str:
    if all(grid.flags(index) for index in people if grid.texts[index]):
        return "winner"
    if not any(map(grid.numeric, people)):
        return "rank"
    rows = [[it for it in row if it is not None] for row in grid.across(people)]
    places = [1 <= min(row) < 2 and max(row) <= len(row) for row in rows if len(row) > 1]
    if sum(places) > 0.8 * len(places):
        question = f"`{grid.spell(people)}` could be finishing positions or scores"
        raise Open(question, [{"cells": "rank"}, {"cells": "score"}])
    return "score"


def people_in_headers(grid: Grid, spare: list[int]) -> Iterator[list[int]]:
    """Each set of columns whose headers could be the players' names."""
    families: dict[str, list[int]] = {}
    parts = _parts_of_scores(grid, spare)
    for index in (index for index in spare if not grid.wordy(index)):
        name, word = headers.owned(grid.table.headers[index])
        fits = headers.personal_role(word) in ("score", "rank", "winner") or not word
        if fits and name and headers.could_be_a_name(name) and cells.parse_score(name) is None:
            families.setdefault(key(word), []).extend([index] * bool(word or index not in parts))
    bare = families.pop("", [])
    scored = [at for at in bare if grid.numeric(at) and not _is_the_best(grid, at, bare)]
    bare = scored if len(scored) > 1 else [at for at in bare if at not in scored or grid.flags(at)]
    found = [it for word, it in families.items() if headers.personal_role(word) == "score"]
    found = [it for it in found or ([] if bare[1:] else families.values()) if len(it) > 1]
    owners = {headers.owned(grid.headers[index])[0] for people in found for index in people}
    if len(bare) > max(len(owners), 1) or sum(grid.headers[at] in owners for at in bare) > 1:
        found.append(bare)
    for people in found:
        yield people
        usual = [index for index in people if not stands_apart(grid, index, people)]
        yield from [usual] * (1 < len(usual) < len(people))
        yield from ([*people, at] for at in grid.own if key(grid.headers[at]) == "min")


def _parts_of_scores(grid: Grid, spare: list[int]) -> set[int]:
    """`Ann gold, Bo gold`, where Ann and Bo each head other columns too."""
    splits = []
    for index in spare:
        words = tuple(grid.headers[index].casefold().replace("_", " ").split())
        for cut in range(1, len(words) + 1):
            splits += [(index, words[:cut], words[cut:]), (index, words[cut:], words[:cut])]
    names = Counter(name for _, name, _ in splits)
    shared = [(index, rest) for index, name, rest in splits if name and rest and names[name] > 1]
    rests = Counter(rest for _, rest in shared)
    return {index for index, rest in shared if rests[rest] > 1}


def _is_the_best(grid: Grid, index: int, people: list[int]) -> bool:
    """Max is a player, unless he always has just the best score of the others."""
    if key(grid.headers[index]) != "max":
        return False
    rows = grid.across([index, *(set(people) - {index})])
    return all(own == max(filter(None, rest), default=0) for own, *rest in rows)


def stands_apart(grid: Grid, index: int, people: list[int]) -> bool:
    """It is the others' sum or gap, or always far the least or the most, as turns among scores."""
    rows = grid.across([index, *(at for at in people[:12] if at != index)])[:200]
    pairs = [(own, it) for own, *rest in rows for it in rest if own is not None and it is not None]
    if len({own for own, _ in pairs}) < 2:
        return False
    if people[2:] and index == people[-1]:
        filled = [[it or 0 for it in row] for row in rows]
        if all(abs(own) in (sum(rest), max(rest) - min(rest)) for own, *rest in filled):
            return True
    low, high = sorted(map(median, zip(*pairs, strict=True)))
    less, more = sum(a < b for a, b in pairs), sum(a > b for a, b in pairs)
    times = 2 if sum(row[0] is not None for row in rows) > 2 else 10
    return max(less, more) > 0.95 * len(pairs) and 0 < times * low < high
