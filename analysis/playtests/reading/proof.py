"""What a reading must show before it is believed. Each check yields its doubts."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.grid import ROUNDS, Options, repeats
from ludometry.analysis.playtests.reading.layout import Layout
from ludometry.analysis.playtests.reading.outcomes import UNKNOWN_WINNER, best
from ludometry.analysis.playtests.reading.plays import Play, Reading, by_game
from ludometry.analysis.playtests.reading.records import TWICE
from ludometry.analysis.playtests.reading.slots import stands_apart
from ludometry.analysis.tables.sheet import key

BELIEVED = 0.8
"""The share of plays that must bear out a column of places, or a column that we chose."""
_MOST_AT_A_TABLE = 12
_PLAYS_TRIED = 5000


class Doubt(NamedTuple):
    role: str
    """Giving this `--column` option overrules it."""
    cause: str
    instead: Sequence[Options] = ()
    """Other readings that it suggests, each of which must pass in its turn."""


class Proof:
    """One reading under test. Oddities that are too slight for a doubt go into its notes."""

    def __init__(self, layout: Layout, reading: Reading) -> None:
        self.layout, self.grid, self.reading = layout, layout.grid, reading
        self.plays = reading.plays[:_PLAYS_TRIED]
        self.entries = [entry for play in self.plays for entry in play.entries]
        self.long, self.headed = layout.long, layout.headed
        names = [self.grid.headers[index] for index in layout.columns("player")]
        self.guessed = not all(map(headers.is_known, names))
        self.anchored = bool(layout.columns("play", "date", "winner", "seat"))

    def doubts(self) -> list[Doubt]:
        unknown = sum(one.why.endswith(UNKNOWN_WINNER) for one in self.reading.set_aside)
        strict = self.headed or self.guessed or unknown > 2
        if unknown * (4 if strict else 1) > len(self.reading.plays):
            return [Doubt("winner", f"in {unknown:,} plays the winner is none of the players")]
        checks = (self._names, self._rows, self._sizes, self._scores, self._winners, self._places)
        return [doubt for check in checks if self.plays for doubt in check()]

    def _names(self) -> Iterator[Doubt]:
        """Players recur. Where nobody does, something else must show that these are plays."""
        header, names = self.layout.header("player"), {entry.name for entry in self.entries}
        spare = {key(self.grid.headers[index]) for index in self.layout.spare()}
        plain = headers.role_of(header) == ("player", 0) and not spare & cells.WORDS["summary"]
        alone = self.long and header and len(names) == len(self.entries) and not self.anchored
        wide = len(self.layout.slots) > 1 and not self.headed
        fixed = len({(entry.name, entry.score) for entry in self.entries}) == len(names)
        cards = len(spare & cells.WORDS["card"]) > (0 if fixed and self.long else 1)
        if cards and not (self.anchored or plain or wide):
            yield Doubt("players" if self.headed else "player", "it looks like a list of cards")
        elif self.guessed and (len(names) > 0.75 * len(self.entries) or not self.anchored):
            yield Doubt("player", f"no date, number or winner shows that `{header}` plays again")
        elif self.guessed and any(one.why.endswith(TWICE) for one in self.reading.set_aside):
            yield Doubt("player", f"a name under `{header}` comes twice in a play")
        elif alone and ((spare and not plain) or not self.layout.has_results):
            yield Doubt("player", f"nobody under `{header}` comes again, and nothing marks a play")

    def _rows(self) -> Iterator[Doubt]:
        """No play is told round by round, and where headers are names a row is a whole play."""
        layout, grid, people = self.layout, self.grid, self.layout.columns("score")
        ids = [index for index in layout.ids if key(grid.headers[index]) not in ROUNDS]
        rounds = grid.spell(set(layout.ids) - set(ids))
        tables = [{(e.name, *(e.cells[at] for at in ids)) for e in it.entries} for it in self.plays]
        if ids and (rounds or self.headed) and repeats(tables):
            parts = f"come once per `{rounds}`" if rounds else "have several rows"
            yield Doubt("play", f"players {parts} in each `{grid.spell(ids)}`: keep final scores")
        listlike = not layout.columns("play", "date", "winner", "game")
        listlike |= self.headed and any(stands_apart(grid, at, people) for at in people[:12])
        for index in layout.spare() if self.headed else ():
            header, leads = grid.headers[index], index < min(people, default=0)
            labels = grid.wordy(index) and len(set(grid.texts[index])) == len(grid.rows) > 1
            if grid.role(index) in ("score", "rank", "seat") and key(header) != "total":
                yield Doubt("players", f"`{header}` is one player's, as if each row were")
            elif listlike and leads and labels and not cells.says("not_a_name", header):
                yield Doubt("players", f"the rows look like a list of `{header}`, not like plays")

    def _sizes(self) -> Iterator[Doubt]:
        """A play has a likely number of players, and is neither several plays nor a part of one."""
        layout, sizes = self.layout, [len(play.entries) for play in self.plays]
        lone, named = sizes.count(1), layout.columns("player", "players")
        inferred = self.long and not layout.ids
        singly = [{"rows": "1"}] * (inferred and not named)
        solo = layout.columns("winner") or len({entry.name for entry in self.entries}) == 1
        solo = solo and not self.guessed and (named or (self.long and lone == len(sizes)))
        won = sum(play.winners == 1 or len(play.entries) == 1 for play in self.plays)
        merged = [play for play in self.plays if inferred and _is_run_together(play)]
        if 3 * lone > len(sizes) and not solo:
            yield Doubt("play", f"{lone} of {len(sizes)} plays would have one player", singly)
        elif singly and not layout.columns("seat") and won < BELIEVED * len(sizes):
            yield Doubt("play", "the plays would seldom have one winner", singly)
        elif inferred and sum(sizes) > _MOST_AT_A_TABLE * len(sizes):
            yield Doubt("play", f"a play would have {max(sizes)} players")
        elif 5 * len(merged) > len(sizes):
            rows = {"rows": str(len(merged[0].entries) // merged[0].winners)}
            yield Doubt("play", "plays seem to run together, with winners who did not tie", [rows])
        elif odd := merged + [it for it in self.plays if len(it.entries) == 1 < len(sizes) - lone]:
            what = f"may be two plays, or part of one ({len(odd):,} like it). Check its id and date"
            self.reading.notes.append(f"{odd[0].where} {what}.")
        if self.long and layout.options.get("rows", "1") != "1":
            tops = ([e for e in it.entries if e.won] == best(it.entries) for it in self.plays)
            if not all(tops) or self.reading.set_aside:
                yield Doubt("rows", "winners and scores do not bear out plays of that size")

    def _scores(self) -> Iterator[Doubt]:
        """A running total is no score, and a lone score decides nothing."""
        header, grid = self.layout.header("score"), self.grid
        series: dict[str, list[float]] = {}
        for entry in self.entries:
            series.setdefault(entry.name, []).extend([] if entry.score is None else [entry.score])
        long = [it for it in series.values() if len(it) >= 4 - ("total" in header.casefold())]
        if long[1:] and all(it == sorted(it) and it[-1] > len(it) * it[0] / 2 for it in long):
            others = [at for at in self.layout.spare() if self.long and grid.role(at) == "score"]
            cause = f"`{header}` only ever grows, like a running total"
            yield Doubt("score", cause, grid.choice("score", others).answers)
        undecided = (play.entries for play in self.plays if not (play.marked or play.winners))
        lone = sum(len(it) > 1 == sum(e.score is not None for e in it) for it in undecided)
        if 2 * lone > len(self.plays):
            marks = [{"winner": header}] * all(map(grid.flags, self.layout.columns("score")))
            yield Doubt("score", f"`{header}` has one player's score: it cannot say who won", marks)
        if "score" in map(grid.role, self.layout.columns("winner")):
            yield Doubt("winner", "only its numbers suggest that it marks the winner")

    def _winners(self) -> Iterator[Doubt]:
        """Marked winners mostly have the best score. It takes several plays to show otherwise."""
        agreed, tested = self._count(_has_the_best_score)
        cause = f"the winner has the best score in {agreed} of {tested} plays"
        chosen = "score" in self.layout.options or self.layout.is_one_sided("winner")
        people = self.layout.columns("score") if self.headed else []
        fewer = [{"players": self.grid.spell(it for it in people if it != at)} for at in people]
        share, enough = (BELIEVED, 4) if chosen else (0.6, 4 if people[2:] else 8)
        if tested >= enough and agreed < share * tested:
            yield Doubt("players" if people else "score", f"{cause} only", fewer * (len(fewer) > 2))
        elif agreed < tested:
            self._note(cause)

    def _places(self) -> Iterator[Doubt]:
        """Places follow the results. A `Position` must do so better than seats could."""
        layout, size = self.layout, len(self.entries) / len(self.plays)
        scored = any(entry.score is not None for entry in self.entries)
        for role in ("rank", "seat") if scored or layout.columns("winner") else ():
            header = layout.header(role)
            either = role in layout.options and headers.role_of(header)[0] == "position"
            if header and (role == "rank" or either):
                agreed, tested = self._count(partial(_follows, role=role))
                luck = 2 / (math.gamma(min(size, 10) + 1) if scored else size) ** min(agreed, 9)
                cause = f"`{header}` follows the results in {agreed} of {tested} plays"
                weak = agreed < BELIEVED * tested - 1e-9 or (either and luck > 0.05)
                if weak if role == "rank" else agreed >= 0.7 * tested:
                    yield Doubt(role, f"{cause}, unlike a {role}", [{"skip": header}])
                elif role == "rank" and agreed < tested:
                    self._note(cause)

    def _note(self, text: str) -> None:
        self.reading.notes.append(f"{self.grid.sheet.place}: {text}.")

    def _count(self, follows: Callable[[Play], list[bool]]) -> tuple[int, int]:
        """The plays that agree, and those tested. In a game, high scores are good or low ones."""
        games = [list(filter(None, map(follows, own))) for own in by_game(self.plays).values()]
        agreed = (max(sum(ways[at] for ways in game) for at in (0, 1)) for game in games)
        return sum(agreed), sum(map(len, games))


def _has_the_best_score(play: Play) -> list[bool]:
    tested = play.marked and 0 < play.winners < len(play.entries) and best(play.entries)
    return [any(it.won for it in best(play.entries, low)) for low in (False, True) if tested]


def _follows(play: Play, role: str) -> list[bool]:
    """Whether these places follow the winners, or else high scores and low. Nothing if untested."""
    order = sorted(filter(place := attrgetter(role), play.entries), key=place)
    pairs = [(a, b) for a, b in pairwise(order) if place(a) != place(b)]
    if pairs and play.marked and 0 < play.winners < len(play.entries):
        return [all(one.won >= other.won for one, other in pairs)] * 2
    steps = [a.score - b.score for a, b in pairs if a.score is not None and b.score is not None]
    return [min(steps) >= 0, max(steps) <= 0] if any(steps) else []


def _is_run_together(play: Play) -> bool:
    """It has winners of several sides, with different scores or evenly spread among its rows."""
    won = {at: entry for at, entry in enumerate(play.entries) if entry.won}
    sides = {entry.team or entry.faction or entry.name for entry in won.values()}
    if len(sides) < 2 or len(won) == len(play.entries):
        return False
    size, scores = len(play.entries) / len(won), {entry.score for entry in won.values()}
    spread = size >= 2 and [at // size for at in won] == list(range(len(won)))
    return len(scores) > 1 or (spread and scores == {None})
