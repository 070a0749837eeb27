"""`sweep` with nothing to vary: which parameters matter, by the effect of one step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, DataFrame, TextTable, frame_of
from ludometry.analysis.display.wording import count_words, listed, phrase
from ludometry.analysis.measure.effects import Effect, judged
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import compared
from ludometry.analysis.model.rules.values import find, spell
from ludometry.analysis.play.match import Match
from ludometry.analysis.studies import charts, telling
from ludometry.analysis.studies.axes import axis_of
from ludometry.analysis.studies.points import Point, Points, games_for_each
from ludometry.analysis.studies.space import Skipped, Space, nothing_to_play

_MOST_STEPS = 12
_MOST_LISTED = 25


def ranked(study: Study, metrics: Sequence[str]) -> "Ranking":
    """The parameters, by how far one step from today moves each of `metrics`."""
    game = study.game
    wins = [name for name in game.metrics if name in ("win", "win_1")]
    asked = list(dict.fromkeys(game.metric(name).name for name in metrics or wins))
    if not game.ruleset.parameters:
        raise InputError(f"{game.title} has no parameters to sweep. Declare some in rules.toml.")
    skipped: Skipped = []
    steps: list[tuple[dict[str, Any], Match]] = []
    for name in game.ruleset.parameters:
        space = Space(game, [axis := axis_of(game, name)])
        for value in axis.one_step(axis.today)[:_MOST_STEPS]:
            if match := space.playable(study, (value,), skipped):
                steps.append((space.rules((value,)), match))
    if not steps:
        raise nothing_to_play(skipped)
    games, matches = games_for_each(study, len(steps)), [match for _, match in steps]
    today, *measured = compared(study, matches, games, "Stepping each rule")
    points = [Point(rules, found) for (rules, _), found in zip(steps, measured, strict=True)]
    return Ranking(today, points, skipped, _strongest(study, points, asked))


def _strongest(study: Study, points: list[Point], metrics: list[str]) -> dict[str, list[int]]:
    """For each metric, the point of each parameter's strongest step.

    It is picked on other luck than it is shown with, or the pick would flatter it.
    """
    by_name: dict[str, list[int]] = {}
    for number, point in enumerate(points):
        by_name.setdefault(next(iter(point.rules)), []).append(number)
    contested = [number for group in by_name.values() if len(group) > 1 for number in group]
    other = study.afresh()
    matches = [other.match(points[n].measured.match.game) for n in contested]
    games = -(-points[0].measured.games // 4)
    _, *measured = other.compare(matches, games, "Picking the larger steps")
    pilot = dict(zip(contested, measured, strict=True))

    def size(number: int, metric: str) -> float:
        found = pilot[number].differences.get(metric) if number in pilot else None
        return abs(found.mean) if found else -1.0

    return {
        metric: [max(group, key=lambda n: size(n, metric)) for group in by_name.values()]
        for metric in metrics
    }


@dataclass(frozen=True)
class Step:
    """What one step in a parameter does to a metric."""

    parameter: str
    origin: str
    before: Any
    after: Any
    effect: Effect

    @property
    def words(self) -> str:
        """For example `4 → 5`. Of a list, only the entry that changes is given."""
        before, after = self.before, self.after
        if not isinstance(after, list):
            return f"{telling.value_words(before)} → {telling.value_words(after)}"
        pairs = enumerate(zip_longest(before, after), 1)
        number, (old, new) = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
        if len(before) == len(after):
            return f"entry {number}: {spell(old)} → {spell(new)}"
        return f"add {spell(new)}" if len(after) > len(before) else f"drop {spell(old)}"

    def to_dict(self) -> dict[str, Any]:
        """The step in the JSON output."""
        effect = self.effect
        return {
            "parameter": self.parameter,
            "origin": self.origin,
            "rules": {self.parameter: self.after},
            "metric": effect.metric.name,
            "difference": effect.difference,
            "margins": effect.margins,
            "verdict": effect.verdict,
        }


@dataclass(frozen=True, repr=False, eq=False)
class Ranking(Points):
    """Every step of one parameter from today's rules, and the parameters in order of effect."""

    strongest: Mapping[str, Sequence[int]]

    def steps(self, metric: str) -> list[Step]:
        """Each parameter's strongest step, the largest effect first."""
        game, declared = self.today.match.game, self.declared[metric]
        differences = {
            number: (declared, found)
            for number in self.strongest[metric]
            if (found := self.points[number].measured.differences.get(metric))
        }
        steps = [
            Step(name, game.origin(name), game.ruleset.values[name], value, effect)
            for number, effect in judged(differences, self.today.games).items()
            for name, value in self.points[number].rules.items()
        ]
        return sorted(steps, key=lambda step: -abs(step.effect.difference.mean))

    def headline(self, metric: str) -> str:
        """Which parameter matters most, and which of the stand-ins."""
        moved = [it for it in self.steps(metric) if it.effect.verdict in ("higher", "lower")]
        if not moved:
            return f"No single step is seen to move {metric}."
        text = f"One step in {moved[0].parameter} moves {metric} most."
        if invented := [step.parameter for step in moved if step.origin == "stand-in"]:
            return f"{text} The stand-in to replace first is {invented[0]}."
        return text

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        ranking = [step for metric in self.strongest for step in self.steps(metric)]
        return {**super().content(), "ranking": ranking}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        each = f"each of {count_words(len(self.points), 'step')}"
        return [
            telling.titled(self.today.match.game, telling.games_words(self.today, each)),
            *(block for metric in self.strongest for block in self._blocks_on(metric)),
            *telling.skipped_words(self.skipped),
            *telling.capped_words(point.measured for point in self.points),
        ]

    @property
    def frame(self) -> DataFrame:
        """One row for each ranked metric and parameter, with the difference that its step makes."""
        return frame_of(
            {"metric": metric, "parameter": step.parameter, "origin": step.origin}
            | telling.flat({"before": step.before, "after": step.after})
            | step.effect.difference.to_dict()
            | {"margins": step.effect.margins, "verdict": step.effect.verdict}
            for metric in self.strongest
            for step in self.steps(metric)
        )

    def plot(self, ax: Axes | None = None, metric: str | None = None) -> Axes:
        """The parameters that move a ranked metric most."""
        metric = find("ranked metric", metric or next(iter(self.strongest)), self.strongest)
        steps = self.steps(metric)[: charts.MOST_EFFECTS]
        with plots.chart(ax, self.headline(metric).rstrip("."), 1.8 + 0.42 * len(steps)) as ax:
            names = [f"{it.parameter}{' (stand-in)' * (it.origin == 'stand-in')}" for it in steps]
            charts.effects(
                ax,
                [(f"{name}\n{it.words}", it.effect) for name, it in zip(names, steps, strict=True)],
            )
        return ax

    def _blocks_on(self, name: str) -> list[Block]:
        metric, steps = self.declared[name], self.steps(name)
        felt = [step for step in steps if step.effect.verdict != "same"]
        rows = [
            [
                it.parameter,
                it.origin,
                it.words if len(it.words) <= 24 else it.words.replace(" → ", " →\n"),
                phrase(it.effect.difference, metric.share, True).replace(" points", ""),
                it.effect.verdict,
            ]
            for it in felt[:_MOST_LISTED]
        ]
        today = (
            f"{metric.label} ({name}) is {phrase(self.today.metrics[name], metric.share)} today."
        )
        blocks: list[Block] = ["", f"{today} {self.headline(name)}"]
        if rows:
            change = "Points" if metric.share else "Difference"
            header = ["Parameter", "Origin", "Step", change, "Verdict"]
            blocks.append(TextTable("", header, rows, [change]))
        if len(felt) > len(rows):
            blocks.append(f"--json has the {len(felt) - len(rows)} smaller effects too.")
        if needs := [step.effect.games_needed for step in felt if step.effect.games_needed]:
            blocks.append(f"It would take --games {max(needs)} to settle every `cannot-tell`.")
        if same := [step.parameter for step in steps if step.effect.verdict == "same"]:
            rest = [f"{len(same) - _MOST_LISTED} more"] * (len(same) > _MOST_LISTED)
            blocks.append(f"Too small to notice: {listed(same[:_MOST_LISTED] + rest)}.")
        return blocks
