"""What every kind of log is read into."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from ludometry.analysis.display.wording import listed
from ludometry.analysis.tables.sheet import key

ANONYMOUS = "Anonymous"
Said = dict[str, str]
"""What a log says under each role, as text."""


@dataclass(slots=True)
class Entry:
    """One player in one play."""

    name: str
    score: float | None = None
    won: bool = False
    seat: int | None = None
    """1 moves first."""
    rank: float | None = None
    faction: str = ""
    team: str = ""
    anonymous: bool = False
    """The name tells players apart within this play only."""
    number: int | None = None
    """What a winner column means by `2`: the second player's columns, or else seat 2."""
    said: Said = field(default_factory=dict)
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
    bots: bool = False
    """Some of its seats were played by bots."""
    said: Said = field(default_factory=dict)
    columns: Mapping[str, int] | None = None
    """Where each header, by its key, stands in the entries' cells."""
    decimal: str = ""
    rules: Mapping[str, str] | None = None
    """The parameters that columns of the log set for this play."""
    marked: bool = True
    """Whether the log says who won, and does not leave it to the scores."""
    no_result: bool = False
    """Nobody won or lost."""

    @property
    def winners(self) -> int:
        return sum(entry.won for entry in self.entries)

    def marks(self) -> set[str]:
        """What its winner columns say."""
        saids = (self.said, *(entry.said for entry in self.entries))
        return {said["winner"] for said in saids if said.get("winner")}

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
    unused: list[str] = field(default_factory=list)
    """The filled columns that play no part."""


@dataclass
class Reading:
    """The plays of some files, and an account of all that was assumed or left out."""

    plays: list[Play] = field(default_factory=list)
    set_aside: list[SetAside] = field(default_factory=list)
    understood: list[Understood] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[tuple[str, str, str]] = field(default_factory=list)

    def add(self, other: "Reading") -> None:
        for name, found in vars(other).items():
            getattr(self, name).extend(found)

    def leave(self, where: str, why: str) -> None:
        self.set_aside.append(SetAside(where, why))

    def miss(self, what: str, where: str, text: str) -> None:
        self.unread.append((what, where, text))

    def all_notes(self) -> list[str]:
        """With one note for all the cells that could not be read as the same thing."""
        counts = Counter(what for what, _, _ in self.unread)
        first = {what: f"{where}: `{text[:40]}`" for what, where, text in reversed(self.unread)}
        return self.notes + [
            f"{first[what]} is not readable as {what} ({count:,} in all). Counted as not recorded."
            for what, count in counts.items()
        ]


def by_game(plays: Iterable[Play]) -> dict[str | None, list[Play]]:
    games: dict[str | None, list[Play]] = {}
    for play in plays:
        games.setdefault(play.game, []).append(play)
    return games


def told(play: Play) -> str:
    """A play in words, by which its players can tell whether it was read right."""

    def player(entry: Entry) -> str:
        score = "" if entry.score is None else f"score {entry.score:g}"
        seat = "went first" if entry.seat == 1 else ""
        details = ", ".join(filter(None, (entry.faction, seat, score)))
        return f"{entry.name} ({details})" if details else entry.name

    winners = listed([entry.name for entry in play.entries if entry.won] or ["nobody"])
    together = " together" if play.cooperative else ""
    return f"{listed([*map(player, play.entries)])} played{together}, and {winners} won"


def tally(plays: Sequence[Play]) -> dict[str, dict[str, float | None]]:
    """Each player's plays, wins and mean score."""
    results: dict[str, list[tuple[int, float, float | None]]] = {}
    for play in plays:
        for entry, share in zip(play.entries, play.shares(), strict=True):
            results.setdefault(entry.name, []).append((play.quantity, share, entry.score))
    found: dict[str, dict[str, float | None]] = {}
    for name, own in sorted(results.items()):
        scored = [(score, times) for times, _, score in own if score is not None]
        found[name] = {
            "plays": sum(times for times, _, _ in own),
            "wins": round(sum(times * share for times, share, _ in own), 6),
            "mean_score": round(fmean(*zip(*scored, strict=True)), 6) if scored else None,
        }
    return found
