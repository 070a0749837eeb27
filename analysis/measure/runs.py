"""A run of many whole games, as it is shown and saved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import (
    Axes,
    Block,
    DataFrame,
    Result,
    TextTable,
    frame_of,
    jsonable,
)
from ludometry.analysis.display.wording import figures, who_played
from ludometry.analysis.measure import run_files
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.stats.estimates import Estimate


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

    @classmethod
    def of(cls, total: Summary, seconds: float, rows: Callable[[], Any]) -> "Run":
        """The run that gave these totals."""
        match, game = total.match, total.match.game
        decisions = total.moments.total[list(game.metrics).index("decisions")]
        return cls(
            game=game.name,
            title=game.title,
            seed=match.seed,
            games=total.games,
            players=[str(player) for player in match.players],
            rules=game.rules,
            components=game.components,
            metrics=total.metrics,
            timing={"seconds": seconds, "decisions": int(decisions)},
            declared=game.metrics,
            _rows=rows,
        )

    @cached_property
    def frame(self) -> DataFrame:
        """One row for each game, by its index."""
        return frame_of(self._rows(), columns=list(self.metrics)).rename_axis("game")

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

    def plot(self, ax: Axes | None = None, metric: str | None = None) -> Axes:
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


def read_run(path: str | PathLike[str]) -> Run:
    """A run that `simulate` saved as Parquet. Its game need not be at hand."""
    saved = run_files.read_description(Path(path))
    metrics = {name: Estimate.from_dict(found) for name, found in saved["metrics"].items()}
    declared = {name: Metric(name=name, **it) for name, it in saved["declared"].items()}
    plain = {name: saved[name] for name in _SAVED_AS_THEY_ARE}
    rows = run_files.row_reader(Path(path), list(metrics))
    return Run(**plain, metrics=metrics, declared=declared, _rows=rows)


_SAVED_AS_THEY_ARE = ("game", "title", "seed", "games", "players", "rules", "components", "timing")


def description(run: Run) -> Any:
    """What a saved run holds beside its rows."""
    declared = {
        name: {"label": it.label, "margin": it.margin, "share": it.share}
        for name, it in run.declared.items()
    }
    plain = {name: getattr(run, name) for name in _SAVED_AS_THEY_ARE}
    return jsonable({**plain, "metrics": run.metrics, "declared": declared})
