"""`playtest`: what logs of real plays show, alone or against a game's simulation."""

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, write_text
from ludometry.analysis.base.garbage import without_collection
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.display import pages
from ludometry.analysis.display.pages.document import Section, as_html
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import Block, Command, Result
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.playtests import figures, telling
from ludometry.analysis.playtests.inference.log import Log, logs_of
from ludometry.analysis.playtests.inference.logged import hints_for
from ludometry.analysis.playtests.inference.model import games_for
from ludometry.analysis.playtests.inference.statistics import DEFAULT_MARGIN, measures
from ludometry.analysis.playtests.reading import read_logs
from ludometry.analysis.playtests.reading.plays import Reading, by_game
from ludometry.analysis.tables.sheet import key
from ludometry.analysis.tables.table import quoted

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

Files = str | PathLike[str] | Iterable[str | PathLike[str]]

_LOGS_WITH_CHARTS = 6


@dataclass(frozen=True, repr=False, eq=False)
class Playtest(Result):
    """The logs of each game, the most played first, and an account of how they were read."""

    logs: list[Log]
    reading: Reading

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        reading = self.reading
        read = [
            vars(one) | {"columns": [{"header": name, "meaning": it} for name, it in one.columns]}
            for one in reading.understood
        ]
        found = {"summary": " ".join(telling.opening(reading)), "logs": self.logs, "read": read}
        return found | {"set_aside": [*map(vars, reading.set_aside)], "notes": reading.all_notes()}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        blocks: list[Block] = [*telling.opening(self.reading), ""]
        for log in self.logs:
            title = _title(log)
            blocks += [title, "=" * min(len(title), 60), *telling.overview(log), ""]
            blocks += [block for _, own, _ in _sections(log) for block in own]
        return [*blocks, *telling.how_read(self.reading)]

    @property
    def frame(self) -> "pd.DataFrame":
        """One row for each player in each play."""
        import pandas as pd

        columns = "game play date version quantity player seat faction score win bots"
        rows = [
            (
                *(log.game, number, play.date or None, play.version or None, play.quantity),
                *(entry.name, entry.seat, entry.faction or None, entry.score, share, log.bots),
            )
            for log in self.logs
            for number, play in enumerate(log.plays, start=1)
            for entry, share in zip(play.entries, play.shares(), strict=True)
        ]
        frame = pd.DataFrame(rows, columns=columns.split())
        return frame.astype({"seat": "Int64", "score": float})

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The plays on their simulation; without one, or on given axes, the wins."""
        for log in self.logs:
            if log.model and ax is None:
                return figures.against_model(log.model)
        for log in self.logs:
            for what in ("seat", "player"):
                if findings := log.group(what):
                    return figures.wins(findings, what, ax)
            if draw := _spread(log):
                return draw(ax)
        raise InputError("nothing to draw: the log holds no winners, scores or lengths.")

    def sections(self) -> list[Section]:
        """The report: a section for each game, and one on how the logs were read."""
        games = [Section("", [*telling.opening(self.reading)])]
        for number, log in enumerate(self.logs):
            games.append(game := Section(_title(log), [*telling.overview(log)]))
            for heading, blocks, draw in _sections(log):
                chart = draw and number < _LOGS_WITH_CHARTS and Chart.of(draw, "svg")
                game.parts.append(Section(heading, [*blocks, chart]))
        return [*games, Section("How the logs were read", [*telling.how_read(self.reading)])]


def playtest(
    files: Files,
    game: GameLike | None = None,
    *,
    columns: Mapping[str, str] | None = None,
    margin: float = DEFAULT_MARGIN,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
) -> Playtest:
    """Read logs of real plays and, given a `game`, set them against its simulation.

    `columns` maps a role to its header where the reading is wrong. `margin` is the share of wins
    to which open questions should be settled. `out` is an HTML file for the report.
    """
    if not (isinstance(margin, int | float) and 0.001 <= margin <= 0.5):
        raise InputError(f"`margin` is a share of wins from 0.001 to 0.5, like 0.1, not {margin}.")
    study = None if game is None else Study(load(game), players, seed, effort, games, threads)
    if out is not None:
        _check_page(Path(out), _paths(files), force)
    with without_collection():
        reading = read_for([study] if study else [], files, columns)
        modelled = titles_of(study.game, reading, only=True) if study else []
        logs = [
            log
            for title, plays in by_game(reading.plays).items()
            for log in logs_of(plays, reading, margin, study if title in modelled else None)
        ]
    result = Playtest(sorted(logs, key=lambda log: (log.bots, not log.model, -log.count)), reading)
    if out is not None:
        again = Command(_command(_paths(files), columns or {}, margin, study))
        body = as_html([*result.sections(), again])
        write_text(Path(out), pages.page("Playtest report", body))
    return result


def report_sections(
    benches: Sequence[Study], files: Files, columns: Mapping[str, str] | None
) -> list[Section]:
    """For each game's design report, the section on its own plays."""
    reading = read_for(benches, files, columns)
    games = by_game(reading.plays)
    titles = [titles_of(study.game, reading, only=len(benches) == 1) for study in benches]
    if not any(titles):
        raise InputError(
            "no play in the log is titled as one of these games. Name the one game that it is "
            "for, as in `ludometry report GAME --playtest FILE`."
            if games
            else "no play in the log can be counted. `ludometry playtest FILE` lists the reasons."
        )
    sections = []
    for study, own in zip(benches, titles, strict=True):
        logs = [it for title in own for it in logs_of(games[title], reading, DEFAULT_MARGIN, study)]
        sections.append(Section("At the table", Playtest(logs, reading).sections() if logs else []))
    return sections


def read_for(benches: Sequence[Study], files: Files, columns: Mapping[str, str] | None) -> Reading:
    """Read logs whose columns may be named after these games' metrics and parameters."""
    for study in benches:
        games_for(study)
    return read_logs(_paths(files), columns, hints_for([study.game for study in benches]))


def titles_of(game: Game, reading: Reading, only: bool) -> list[str | None]:
    """The logs of this game. If it is the `only` one asked for, an untitled or sole log is too."""
    titles = list(by_game(reading.plays))
    names = {key(name) for name in (game.title, game.name, game.base) if name}
    own = [title for title in titles if title and key(title) in names]
    longer = tuple(name for name in names if len(name) > 5)
    own = own or [title for title in titles if title and key(title).startswith(longer)]
    if not only or not titles:
        return list(own)
    if own or None in titles:
        return [*own, *[None] * (None in titles)]
    if len(titles) > 1:
        raise InputError(
            f"none of the log's games ({quoted(title or '' for title in titles)}) is "
            f"`{game.title}`. Give its plays that title, or keep them in a file of their own."
        )
    reading.notes.append(f"The plays of {titles[0]} are taken to be plays of {game.title}.")
    return titles


def _paths(files: Files) -> list[Path]:
    names = [files] if isinstance(files, str | PathLike) else files
    return [Path(name).expanduser() for name in names]


def _command(
    files: Sequence[Path], columns: Mapping[str, str], margin: float, study: Study | None
) -> str:
    words = ["ludometry", "playtest", *map(str, files)]
    words += [word for role, header in columns.items() for word in ("--column", f"{role}={header}")]
    words += ["--margin", str(margin)] * (margin != DEFAULT_MARGIN)
    if study is None:
        return shlex.join(words)
    players, games = study.match().players, games_for(study)
    rest = command("--game", study.game, "--games", games, players=players, seed=study.seed)
    return shlex.join(words) + rest.removeprefix("ludometry")


def _check_page(out: Path, logs: Sequence[Path], force: bool) -> None:
    if out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"cannot write {out}: the playtest report is a page. Name it .html.")
    if out.resolve() in [log.resolve() for log in logs]:
        raise InputError(f"cannot write {out}: it is one of the logs. Choose another name.")
    check_writable(out, force)


def _sections(log: Log) -> Iterator[tuple[str, Iterable[Block], Callable[[], "Axes"] | None]]:
    """Each part of a game's report: its heading, its text, and what draws its chart."""
    if log.model:
        chart = partial(figures.against_model, log.model)
        yield "The table against the model", telling.model(log.model), chart
    for what in ("seat", "player", "faction"):
        findings = log.group(what)
        wins = partial(figures.wins, findings, what) if findings else None
        if what == "player":
            yield "Players", telling.players(log), wins
        elif findings:
            yield f"Wins by {what}", telling.wins(findings, what), wins
    if findings := log.group("measure"):
        yield "Scores, margins and length", telling.measures(findings), _spread(log)
    if log.pace:
        yield "Time at the table", telling.pace(log.pace), None
    if log.versions:
        yield "Versions of the rules", telling.versions(log.versions), None


def _spread(log: Log) -> Callable[..., "Axes"] | None:
    """The chart of how close the plays were, or else of some other measure."""
    findings = {it.name: it for it in log.group("measure") if not it.share and it.estimate.n > 1}
    if not findings:
        return None
    finding = findings.get("margin") or next(iter(findings.values()))
    return lambda ax=None: figures.measure(finding, measures(log.plays)[finding.name].values, ax)


def _title(log: Log) -> str:
    title = log.game or (log.model.game.title if log.model else "Logged plays")
    return f"{title}, against bots" if log.bots else title
