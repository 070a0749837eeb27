"""Playing several matches on the same luck, and summing them up batch by batch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.base.progress import progress
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.runner import Runner, batches_of
from ludometry.analysis.stats.estimates import Estimate, Moments, Pairs

Played = Callable[[int], None]
"""Is told the number of games in each batch that is finished."""

_SEEDS_APART = 1_000_003


def fresh_seed(seed: int, number: int = 1) -> int:
    """Luck that a study on `seed` has not met, nor one on any seed near it."""
    return (seed + number * _SEEDS_APART) % 2**63


@dataclass(frozen=True, eq=False)
class Measured:
    """A match's metrics, and how far each lies from that of a reference on the same games."""

    match: Match
    games: int
    metrics: dict[str, Estimate]
    differences: dict[str, Estimate]
    """Of the metrics that both have a value for."""

    def known(self, names: Iterable[str]) -> dict[str, Estimate | None]:
        """Some metrics, with None for one that these rules lack or that no game had."""
        return {name: it if (it := self.metrics.get(name)) and it.n else None for name in names}


def measure(
    runner: Runner, reference: Match, matches: Sequence[Match], games: int, doing: str = "Playing"
) -> tuple[Measured, list[Measured]]:
    """The reference and each of the other matches, over their first `games` games."""
    totals = [_Total(match, reference) for match in (reference, *matches)]
    jobs = ((total, batch) for batch in reference.batches(games) for total in totals)
    with progress(doing, games * len(totals)) as advance:
        done, luck = 0, None
        for total, rows in runner.map(lambda job: (job[0], job[0].play(runner, job[1])), jobs):
            luck = rows if total is totals[0] else luck
            total.add(luck, rows)
            done += len(rows)
            advance(done)
    first, *rest = (total.measured(games) for total in totals)
    return first, rest


def moments(runner: Runner, jobs: Sequence[tuple[Match, range]], played: Played) -> list[Moments]:
    """The moments of some games of each match."""

    def work(job: tuple[int, range]) -> tuple[int, int, Moments]:
        number, batch = job
        return number, len(batch), Moments.of(runner.batch(jobs[number][0], batch))

    batches = ((number, batch) for number, job in enumerate(jobs) for batch in batches_of(*job))
    totals: dict[int, Moments] = {}
    for number, games, found in runner.map(work, batches):
        totals[number] = totals[number] + found if number in totals else found
        played(games)
    return list(totals.values())


def estimates_of(match: Match, found: Moments) -> dict[str, Estimate]:
    """Each metric's mean, from the moments of a match's rows."""
    metrics = enumerate(match.game.metrics.values())
    return {metric.name: found.estimate(column, metric.share) for column, metric in metrics}


@dataclass
class _Total:
    match: Match
    reference: Match
    own: Moments | None = None
    pairs: Pairs | None = None

    @cached_property
    def shared(self) -> list[str]:
        return [name for name in self.reference.game.metrics if name in self.match.game.metrics]

    @cached_property
    def columns(self) -> list[list[int]]:
        sides = (list(side.game.metrics) for side in (self.reference, self.match))
        return [[names.index(name) for name in self.shared] for names in sides]

    def play(self, runner: Runner, batch: range) -> Any:
        return runner.batch(self.match, batch)

    def add(self, reference_rows: Any, rows: Any) -> None:
        pairs = Pairs.of(reference_rows[:, self.columns[0]], rows[:, self.columns[1]])
        own = pairs.after if self.shared == list(self.match.game.metrics) else Moments.of(rows)
        self.own = own if self.own is None else self.own + own
        self.pairs = pairs if self.pairs is None else self.pairs + pairs

    def measured(self, games: int) -> Measured:
        assert self.own is not None
        assert self.pairs is not None
        differences = {
            name: found
            for column, name in enumerate(self.shared)
            if (found := self.pairs.difference(column, self.reference.game.metrics[name].share)).n
        }
        return Measured(self.match, games, estimates_of(self.match, self.own), differences)
