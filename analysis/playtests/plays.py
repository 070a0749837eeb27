"""What every kind of log is read into."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ludometry.analysis.tables.sheet import key

ANONYMOUS = "Anonymous"
MOST_PLAYERS = 200
MOST_REPEATS = 10_000
"""The largest quantity: how many plays one entry of a log may stand for."""


@dataclass(slots=True)
class Entry:
    """One player in one play."""

    name: str
    score: float | None = None
    won: bool = False
    seat: int | None = None
    """1 moves first."""
    rank: int | None = None
    faction: str = ""
    team: str = ""
    anonymous: bool = False
    """The name tells players apart within this play only."""
    number: int | None = None
    """What a winner column means by `2`: the second player's columns, or else seat 2."""
    mark: str = ""
    """What the winner column says beside this player."""
    cells: Sequence[str] = ()
    """The table's row that it came from."""


@dataclass(slots=True)
class Play:
    where: str
    game: str | None
    entries: list[Entry]
    date: str = ""
    quantity: int = 1
    cooperative: bool = False
    version: str = ""
    minutes: float | None = None
    rounds: float | None = None
    identity: str = ""
    """Set by apps, so that a play in two overlapping exports counts once."""
    columns: Mapping[str, int] | None = None
    """Where each header, by its key, stands in the entries' cells."""
    decimal: str = ""
    rules: Mapping[str, str] | None = None
    """The parameters that columns of the log set for this play."""
    marked: bool = True
    """Whether the log says who won, and does not leave it to the scores."""

    @property
    def winners(self) -> int:
        return sum(entry.won for entry in self.entries)

    def shares(self) -> list[float]:
        """Each entry's part of the win: 1/k among k winners, but 1 each when they cooperate."""
        share = 1.0 if self.cooperative else 1 / max(self.winners, 1)
        return [share * entry.won for entry in self.entries]

    def texts(self, header: str) -> list[str]:
        """What each entry's row holds under a header, or nothing if there is no such column."""
        index = self.columns.get(key(header)) if self.columns else None
        return [] if index is None else [entry.cells[index] for entry in self.entries]


@dataclass
class SetAside:
    where: str
    why: str


@dataclass
class Understood:
    """How one table, or one export, was read."""

    where: str
    shape: str
    columns: list[tuple[str, str]] = field(default_factory=list)
    """Each header, and what it was taken to mean."""


@dataclass
class Reading:
    """The plays of some files, and an account of all that was assumed or left out."""

    plays: list[Play] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    understood: list[Understood] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def leave(self, where: str, why: str) -> None:
        self.set_aside.append(SetAside(where, why))

    def note_unread(self, what: str, found: Sequence[tuple[str, str]]) -> None:
        """One note for all the (place, text) pairs that could not be read as `what`."""
        if found:
            where, text = found[0]
            more = f", nor are {len(found) - 1:,} more" if len(found) > 1 else ""
            self.notes.append(
                f"{where}: `{text[:40]}` is not readable as {what}{more}. Counted as not recorded."
            )

    def note_cooperation(self, titles: Sequence[str]) -> None:
        for title in titles:
            self.notes.append(f"Where all won together, {title} is read as cooperative.")

    def by_game(self) -> dict[str | None, list[Play]]:
        games: dict[str | None, list[Play]] = {}
        for play in self.plays:
            games.setdefault(play.game, []).append(play)
        return games


def keep_apart(entries: list[Entry]) -> None:
    """Number the players who share a name within a play, so that they stay separate people."""
    taken = {entry.name.casefold() for entry in entries}
    if len(taken) == len(entries):
        return
    seen: Counter[str] = Counter()
    for entry in entries:
        name, folded = entry.name, entry.name.casefold()
        seen[folded] += 1
        if seen[folded] > 1:
            while f"{folded} ({seen[folded]})" in taken:
                seen[folded] += 1
            entry.name = f"{name} ({seen[folded]})"


def settle_seats(entries: list[Entry]) -> bool:
    """Fill in the one seat left over. Seats that cannot be true are dropped, which gives False."""
    seats = [entry.seat for entry in entries if entry.seat is not None]
    if not seats:
        return True
    free = set(range(1, len(entries) + 1)).difference(seats)
    possible = len(free) + len(seats) == len(entries)
    for entry in entries:
        if not possible:
            entry.seat = None
        elif entry.seat is None and len(free) == 1:
            entry.seat = min(free)
    return possible


def tally(plays: Sequence[Play]) -> dict[str, dict[str, float | None]]:
    """Each player's plays, wins and mean score."""
    sums: dict[str, list[float]] = {}
    for play in plays:
        for entry, share in zip(play.entries, play.shares(), strict=True):
            own = sums.setdefault(entry.name, [0, 0.0, 0, 0.0])
            own[0] += play.quantity
            own[1] += play.quantity * share
            if entry.score is not None:
                own[2] += play.quantity
                own[3] += play.quantity * entry.score
    return {
        name: {
            "plays": played,
            "wins": round(wins, 6),
            "mean_score": round(points / scored, 6) if scored else None,
        }
        for name, (played, wins, scored, points) in sorted(sums.items())
    }
