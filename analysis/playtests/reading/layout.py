"""From a set of options to the meaning of each column. What they leave open is asked."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ludometry.analysis.playtests.reading import cells, headers, slots
from ludometry.analysis.playtests.reading.grid import ROUNDS, Grid, Open, Options, repeats
from ludometry.analysis.playtests.reading.headers import PERSONAL, SETTINGS
from ludometry.analysis.playtests.reading.slots import Slot
from ludometry.analysis.tables.sheet import key

RESULTS = ("score", "winner", "rank")
WHO_PLAYED = "no header says who played"


@dataclass
class Layout:
    grid: Grid
    options: Options
    long: bool = False
    """There is a row for each player in each play, and not one for the whole play."""
    headed: bool = False
    """The players' names are headers."""
    shared: dict[str, int] = field(default_factory=dict)
    """The columns that describe the whole play."""
    ids: list[int] = field(default_factory=list)
    """The columns that together tell one play from another."""
    slots: list[Slot] = field(default_factory=list)
    rules: dict[str, int] = field(default_factory=dict)
    skipped: list[int] = field(default_factory=list)

    def columns(self, *roles: str) -> list[int]:
        places = [*(slot.columns for slot in self.slots), self.shared]
        found = [place[role] for role in roles for place in places if role in place]
        return found + self.ids if "play" in roles else found

    def header(self, role: str) -> str:
        return self.grid.spell(self.columns(role))

    def says(self, role: str) -> bool:
        """Whether the players' own headers give a name, a seat or a rank, or make it a `versus`."""
        return any(slot.said.get(role) for slot in self.slots)

    def is_one_sided(self, role: str) -> bool:
        """Whether a column is the first player's alone, so that it speaks for the others too."""
        return [role in slot.columns for slot in self.slots[:2]] == [True, False]

    @property
    def has_results(self) -> bool:
        return bool(self.columns(*RESULTS)) or self.says("rank")

    def meanings(self) -> dict[int, str]:
        found = dict.fromkeys(self.ids, "play") | {at: role for role, at in self.shared.items()}
        for slot in self.slots:
            whose = slot.said.get("player") if self.headed else slot.number
            found |= {at: f"{it} of {whose}" if whose else it for it, at in slot.columns.items()}
        return found | {index: f"sets the rule `{name}`" for name, index in self.rules.items()}

    def free(self) -> list[int]:
        taken = {*self.meanings(), *self.skipped}
        return [index for index in self.grid.own if index not in taken]

    def spare(self) -> list[int]:
        """The filled columns that neither the reading nor the game has a use for."""
        filled = [index for index in self.free() if self.grid.texts[index]]
        return [at for at in filled if key(self.grid.headers[at]) not in self.grid.hints.known]


def lay_out(grid: Grid, options: Options) -> Layout:
    """Raises `Open` at the first question that the options and the headers do not settle."""
    texts = {role.removeprefix("low-"): text for role, text in options.items()}
    given = {role: grid.named(text) for role, text in texts.items() if role not in SETTINGS}
    layout = Layout(grid, options, skipped=given.pop("skip", []), ids=given.pop("play", []))
    people = given.get("players", [])
    if people[1:] and all(map(grid.wordy, people)):
        given["player"], people = given.pop("players"), []
    taken = {index for found in given.values() for index in found}
    for index in set(layout.free()) - taken:
        if name := grid.hints.rule_of(grid.headers[index], grid.texts[index]):
            layout.rules[name] = index
    free = [index for index in layout.free() if index not in taken]
    if people[1:] or any(map(grid.numeric, people)):
        layout.headed = True
        layout.slots = slots.named_slots(grid, people, free, options.get("cells", ""))
    elif not people:
        layout.slots = slots.numbered_slots(grid, free, given)
    slotted = layout.meanings()
    layout.shared = {role: it[0] for role, it in given.items() if it and it[0] not in slotted}
    said = set(texts)
    _give_roles(layout, said)
    if not layout.slots:
        _find_players(layout, "player" in said)
    _settle_position(layout, said)
    _find_results(layout, said)
    _settle_side(layout)
    return layout


def _give_roles(layout: Layout, said: set[str]) -> None:
    """Each role takes its plainest column."""
    grid = layout.grid
    ranked: dict[str, list[tuple[bool, int, int]]] = {}
    for index in layout.free():
        (role, tier), texts = grid.roles[index], grid.texts[index]
        for_all = role in ("winner", "first") or (role == "score" and grid.lists_scores(index))
        if key(grid.headers[index]) in ROUNDS and "play" not in said:  # as in a tournament
            layout.ids += [index] * bool(layout.slots or repeats(texts))
        elif role == "play" and role not in said:  # a `#` or an `ID` may only count the rows
            counts_rows = tier == 2 and len(set(texts)) == len(texts) > len(grid.rows) * 0.7
            layout.ids += [index] * bool(texts and not counts_rows)
        elif role and role not in said and (for_all or role not in PERSONAL or not layout.slots):
            ranked.setdefault(role, []).append((not texts, tier, index))
    for role, found in ranked.items():
        rivals = [it[2] for it in found if it[:2] == min(found)[:2]]
        rivals = _totals(grid, rivals) if role == "score" else rivals
        differ = any(grid.texts[index] != grid.texts[rivals[0]] for index in rivals)
        if differ and role in ("player", "seat", "game", *RESULTS):
            raise grid.choice(role, rivals)
        if not layout.columns(role):
            layout.shared[role] = rivals[0]


def _totals(grid: Grid, scores: list[int]) -> list[int]:
    """Those that are the sum of the columns just before them, or else all."""

    def adds_up(start: int, total: int) -> bool:
        rows = grid.across(range(start, total + 1))[:50]
        return all(abs(sum(filter(None, row[:-1])) - row[-1]) < 1e-6 for row in rows if row[-1])

    found = (at for at in scores if any(adds_up(it, at) for it in range(max(at - 20, 0), at - 1)))
    return (scores[1:] and list(found)) or scores


def _find_players(layout: Layout, nameless: bool) -> None:
    grid, shared = layout.grid, layout.shared
    if "players" in shared and "player" not in shared:
        if grid.mostly(shared["players"], lambda text: len(cells.split_names(text)) > 1):
            layout.slots = [Slot({"players": shared.pop("players")})]
            return
        shared["player"] = shared.pop("players")
    if "player" not in shared and not nameless:
        raise Open(WHO_PLAYED, list(_ways_to_name(layout)))
    layout.long = True
    layout.slots = [Slot({role: shared.pop(role) for role in PERSONAL if role in shared})]


def _ways_to_name(layout: Layout) -> Iterator[Options]:
    grid = layout.grid
    spare = [index for index in layout.spare() if not grid.role(index)]
    yield from ({"players": grid.spell(people)} for people in slots.people_in_headers(grid, spare))
    pool: list[int] = []  # the same names in several columns, and never twice in a row
    for index in filter(grid.wordy, spare):
        if headers.could_be_a_name(header := grid.headers[index]) and not headers.owned(header)[1]:
            yield {"player": grid.spell([index])}
            meets = not pool or any(set(grid.texts[index]) & set(grid.texts[at]) for at in pool)
            twice = any(row[index] == row[at] != "" for row in grid.rows for at in pool)
            pool += [index] * (meets and not twice)
    yield from [{"player": grid.spell(pool)}] * (len(pool) > 1)
    yield from [{"player": ""}] * bool(layout.columns("seat", "faction") and layout.has_results)


def _settle_position(layout: Layout, said: set[str]) -> None:
    header = layout.header("position")
    if header and "seat" not in said and not layout.columns("seat", "rank"):
        question = f"`{header}` could be the seat or the finishing position"
        raise Open(question, [{"rank": header}, {"seat": header}])
    for slot in layout.slots:
        if (index := slot.columns.pop("position", None)) is not None and "rank" not in said:
            slot.columns.setdefault("rank", index)


def _find_results(layout: Layout, said: set[str]) -> None:
    grid, long = layout.grid, layout.long
    numeric = [index for index in layout.spare() if grid.numeric(index) and not grid.role(index)]
    parts = [at for at in numeric if headers.owned_role(grid.headers[at]) == "score"]
    if long and "score" not in said and len(totals := _totals(grid, parts)) == 1:
        layout.slots[0].columns.setdefault("score", totals[0])
    if layout.has_results or said & set(RESULTS):
        return
    names = {text for index in layout.columns("player") for text in grid.texts[index]}
    marks = [at for at in layout.spare() if grid.flags(at) or grid.mostly(at, names.__contains__)]
    scores = [[at] for at in numeric] if long else [numeric] * (len(numeric) == len(layout.slots))
    answers = [{"winner": grid.spell([index])} for index in marks]
    if answers := answers + [{"score": grid.spell(it)} for it in scores if it[0] not in marks]:
        raise Open("no header says who won", [*answers, {"winner": ""}])


def _settle_side(layout: Layout) -> None:
    """Beside two players, a `Result` of yes or no is the first one's, or they cooperate."""
    grid, side = layout.grid, layout.options.get("side")
    if (index := layout.shared.get("winner")) is None or layout.headed:
        return
    names = {text for at in layout.columns("player") for text in grid.texts[at]}
    flagged = any(cells.parse_flag(it) is not None for it in set(grid.texts[index]) - names)
    paired = len(layout.slots) == 2 and key(header := grid.headers[index]) != "winner"
    if not side and paired and flagged and grid.flags(index):
        if "score" not in layout.slots[1].columns:
            question = f"`{header}` could be the first player's result, or everyone's"
            raise Open(question, [{"side": "first"}, {"side": "all"}])
        side = "first"
    if side == "first":
        layout.slots[0].columns["winner"] = layout.shared.pop("winner")
