"""`simulate`: many whole games, summed up as they are played."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, MOST_GAMES, checked_effort, whole
from ludometry.analysis.base.progress import progress
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Block, Result, TextTable, jsonable
from ludometry.analysis.display.wording import figures, who_played
from ludometry.analysis.measure import run_files
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import assignments, find
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner
from ludometry.analysis.stats.estimates import Estimate, Moments
from ludometry.analysis.tables import parse_number

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MOST_GAMES_FOR_PRECISION = 10**10
_FEWEST_VALUES = 100
"""A metric that few games have needs so many values before its width may stop a run."""
_CELLS_KEPT = 1_000_000
"""A run with more numbers than this keeps none, and plays again if its frame is asked for."""


@dataclass(frozen=True, repr=False, eq=False)
class Run(Result):
    """Simulated games: an estimate of each metric, and in `frame` a row for each game."""

    game: str
    title: str
    seed: int
    games: int
    players: list[str]
    rules: dict[str, Any]
    components: dict[str, Any]
    metrics: dict[str, Estimate]
    timing: dict[str, float]
    declared: dict[str, Metric]
    _rows: Callable[[], Any] = field(kw_only=True)

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """One row for each game, by its index."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=list(self.metrics)).rename_axis("game")

    @property
    def wins(self) -> dict[str, Estimate]:
        """Each seat's share of the wins, or the team's."""
        seats = range(1, len(self.players) + 1)
        if "win_1" not in self.metrics:
            return {"The team": self.metrics["win"]}
        return {f"Seat {seat}": self.metrics[f"win_{seat}"] for seat in seats}

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        names = ("game", "seed", "games", "players", "rules", "metrics", "timing")
        return {name: getattr(self, name) for name in names}

    def table(self, names: Sequence[str] = ()) -> TextTable:
        """Some metrics, or all, with their intervals. A count is shown unless it is all games."""
        rows = []
        for name in names or [name for name in self.metrics if name != "capped"]:
            found, metric = self.metrics[name], self.declared[name]
            label = metric.label + (f" (in {found.n:,} games)" if found.n < self.games else "")
            rows.append([name, label, *figures(found, metric.share)])
        return TextTable("", ["Metric", "Meaning", "Mean", "95% interval"], rows, ["Mean"])

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        head = f"{self.title}: {self.games:,} simulated games, {who_played(self.players)}"
        blocks: list[Block] = [f"{head}, seed {self.seed}.", self.table()]
        if capped := round(self.metrics["capped"].mean * self.games):
            blocks.append(
                f"Warning: {capped:,} games did not end within `max_decisions`. They were cut "
                "short, and count as draws (as losses, in a cooperative or solo game)."
            )
        return blocks

    def plot(self, ax: "Axes | None" = None, metric: str | None = None) -> "Axes":
        """Who wins or, if a metric is named, how it is spread over the games."""
        played = f"{self.games:,} simulated games of {self.title}"
        if metric is not None:
            declared = self.declared[find("metric", metric, self.declared)]
            with plots.chart(ax, f"{declared.label}, in {played}") as ax:
                plots.histogram(ax, self.frame[declared.name], declared.label)
            return ax
        wins = self.wins
        fair = 1 / len(wins) if len(wins) > 1 else None
        margin = self.declared["win_1" if fair else next(iter(self.declared))].margin
        with plots.chart(ax, f"Wins in {played}", 1.5 + 0.5 * len(wins)) as ax:
            plots.intervals(ax, wins, "Share of wins", True, fair, margin)
        return ax


def simulate(
    game: GameLike,
    games: int | None = None,
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    precision: Mapping[str, float | str] | str | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
) -> Run:
    """Play whole games with bots, and estimate every metric.

    Give a number of `games`, or a `precision` such as `{"win_1": 0.005}` to play until those
    intervals are that wide on either side. `out` is a Parquet or CSV file for a row a game.
    """
    match = Match(load(game), players, seed)
    game, runner, goals = match.game, Runner(threads, cluster, False), _goals(match, precision)
    if goals and games is not None:
        raise InputError("give either a number of games or a precision, not both.")
    effort = checked_effort(effort)
    writer = None if out is None else run_files.writer(Path(out), list(game.metrics), force)
    games = whole("games", match.usual_games(effort) if games is None else games, 1, MOST_GAMES)
    runner.ready(match)
    tally = _Tally(match, runner, keep=writer is None and not goals)
    with writer or nullcontext(), progress(f"Playing {game.title}", games) as advance:
        for rows in tally.play(MOST_GAMES if goals else games):
            if writer:
                writer.write(rows)
            needed = tally.needed_for(goals) if goals else games
            advance(tally.games, needed)
            if tally.games >= needed:
                break
        run = tally.run()
        if writer:
            writer.describe(_description(run))
    return run


def run_of(match: Match, games: int, runner: Runner) -> Run:
    """A run for a study or report, which may come from stored batches."""
    tally = _Tally(match, runner, keep=True)
    with progress(f"Playing {match.game.title}", games) as advance:
        for _ in tally.play(games):
            advance(tally.games)
    return tally.run()


def read_run(path: str | PathLike[str]) -> Run:
    """A run that `simulate` saved as Parquet. Its game need not be at hand."""
    saved = run_files.read_description(Path(path))
    metrics = {name: Estimate.from_dict(found) for name, found in saved["metrics"].items()}
    declared = {name: Metric(name=name, **it) for name, it in saved["declared"].items()}
    plain = {name: saved[name] for name in _SAVED_AS_THEY_ARE}
    rows = run_files.row_reader(Path(path), list(metrics))
    return Run(**plain, metrics=metrics, declared=declared, _rows=rows)


_SAVED_AS_THEY_ARE = ("game", "title", "seed", "games", "players", "rules", "components", "timing")


def _description(run: Run) -> Any:
    declared = {
        name: {"label": it.label, "margin": it.margin, "share": it.share}
        for name, it in run.declared.items()
    }
    plain = {name: getattr(run, name) for name in _SAVED_AS_THEY_ARE}
    return jsonable({**plain, "metrics": run.metrics, "declared": declared})


def _goals(match: Match, precision: Mapping[str, Any] | str | None) -> dict[str, float]:
    given = assignments([precision], "precision") if isinstance(precision, str) else precision
    goals = {}
    for name, width in (given or {}).items():
        number = parse_number(width) if isinstance(width, str) else width
        if not (isinstance(number, int | float) and 0 < number < np.inf):
            raise InputError(f"a precision is a number above 0, as in {name}=0.005, not `{width}`.")
        goals[match.game.metric(name).name] = float(number)
    return goals


class _Tally:
    """The running totals of a match, added in the order of its games."""

    def __init__(self, match: Match, runner: Runner, keep: bool) -> None:
        self.match, self.runner, self.games, self.seconds = match, runner, 0, 0.0
        self.moments = Moments.of(np.empty((0, len(match.game.metrics))))
        self.kept: list[Any] | None = [] if keep else None

    def play(self, games: int) -> Iterator[Any]:
        def work(batch: range) -> tuple[Any, Moments, float, float]:
            began = time.perf_counter()
            rows = self.runner.batch(self.match, batch)
            return rows, Moments.of(rows), began, time.perf_counter()

        if games * len(self.match.game.metrics) > _CELLS_KEPT:
            self.kept = None
        busy_until = 0.0
        for rows, moments, began, ended in self.runner.map(work, self.match.batches(games)):
            self.seconds += max(ended - max(began, busy_until), 0)
            busy_until = max(ended, busy_until)
            self.games += len(rows)
            self.moments += moments
            if self.kept is not None:
                self.kept.append(rows)
            yield rows

    def estimate(self, name: str) -> Estimate:
        metrics = self.match.game.metrics
        return self.moments.estimate(list(metrics).index(name), metrics[name].share)

    def needed_for(self, goals: Mapping[str, float]) -> int:
        """How many games the precision will take, going by those so far.

        The rule looks at widths alone, and only after enough games to trust them, which is why
        stopping by it keeps the intervals' coverage.
        """
        needed = self.match.fewest_for_precision
        for name, width in goals.items() if self.games >= needed else ():
            found = self.estimate(name)
            if found.n < 2 and self.games >= 100 * self.match.fewest_for_precision:
                raise InputError(f"`{name}` has no value in {self.games:,} games: pick another.")
            ratio = found.halfwidth / width if found.n >= _FEWEST_VALUES else 1.5
            if self.games * min(ratio, 1e9) ** 2 > MOST_GAMES_FOR_PRECISION:
                raise InputError(
                    f"a precision of {width:g} on `{name}` would take over "
                    f"{MOST_GAMES_FOR_PRECISION:,} games. Ask for a wider one."
                )
            needed = max(needed, int(np.ceil(self.games * ratio**2)))
        return needed

    def run(self) -> Run:
        match, game, games, kept = self.match, self.match.game, self.games, self.kept
        decisions = self.moments.total[list(game.metrics).index("decisions")]

        runner = self.runner

        def rows() -> Any:
            return np.concatenate(kept) if kept else runner.rows(match, range(games))

        return Run(
            game=game.name,
            title=game.title,
            seed=match.seed,
            games=games,
            players=[str(player) for player in match.players],
            rules=game.rules,
            components=game.components,
            metrics={name: self.estimate(name) for name in game.metrics},
            timing={"seconds": self.seconds, "decisions": int(decisions)},
            declared=game.metrics,
            _rows=rows,
        )
