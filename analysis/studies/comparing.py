"""`compare`: two rule sets on the same luck, with a verdict on each metric."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, DataFrame, Result, frame_of
from ludometry.analysis.display.wording import (
    count_words,
    figures,
    listed,
    phrase,
    uncapitalised,
    who_played,
)
from ludometry.analysis.measure.effects import Effect, effects_of
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import compared
from ludometry.analysis.model.commands import changed_rules
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.stats.estimates import NOTHING
from ludometry.analysis.studies import charts, telling


def compare(
    game: GameLike,
    other: Mapping[str, Any] | GameLike,
    *,
    games: int | None = None,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> "Comparison":
    """Play a game and another on the same luck, and judge the difference in each metric.

    `other` is a mapping of changes to the rules, or a second game or folder.
    """
    study = Study(load(game), players, seed, effort, games, threads, cluster, store)
    if isinstance(other, Mapping) and not other:
        raise InputError("there is nothing to compare: give --change NAME=VALUE, or a second game.")
    before, after = study.match(), study.match(other if isinstance(other, Mapping) else load(other))
    games = study.games or min(side.usual_games(study.effort) for side in (before, after))
    return study.with_caveats(Comparison(*compared(study, [after], games, "Comparing")))


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(Result):
    """Each metric before and after a change, with the paired difference and a verdict."""

    before: Summary
    after: Summary

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """The verdict on each metric that both sides have."""
        return effects_of(self.after)

    @cached_property
    def metrics(self) -> dict[str, dict[str, Any]]:
        """Every metric of either side. What one side lacks is None, and has no verdict."""
        found, names = {}, self.before.metrics | self.after.metrics
        before, after = self.before.known(names), self.after.known(names)
        for name in names:
            effect = self.effects.get(name)
            found[name] = {
                "before": before[name],
                "after": after[name],
                "difference": effect and effect.difference,
                "verdict": effect and effect.verdict,
                "margin": effect and effect.metric.margin,
                "games_needed": effect and effect.games_needed,
            }
        return found

    @cached_property
    def change(self) -> str:
        """What differs between the two sides, in a few words."""
        before, after = self.before.match, self.after.match
        if before.game.source != after.game.source:
            same_name = before.game.name == after.game.name
            return after.game.source if same_name else after.game.name
        rules = changed_rules(before.game, after.game)
        parts = [telling.rules_words({name: value}) for name, value in rules.items()]
        for name, rows in after.game.components.items():
            if name in after.game.changes and rows != before.game.components.get(name):
                parts = [
                    f"the other {name}",
                    *(it for it in parts if not it.startswith(f"{name}.")),
                ]
        if who_played(before.players) != who_played(after.players):
            parts.append(who_played(after.players))
        return listed(parts) or "the same rules"

    @property
    def headline(self) -> str:
        """The finding, in one sentence."""
        moved = [it for it in self._ranked if it.verdict in ("higher", "lower")]
        if moved:
            metric, others = moved[0].metric, len(moved) - 1
            sides = (self.before, self.after)
            old, new = (figures(it.metrics[metric.name], metric.share)[0] for it in sides)
            rest = f" It also moves {count_words(others, 'other metric')}." * bool(others)
            what = uncapitalised(metric.label)
            return f"With {self.change}, the largest change is in {what}: {old} to {new}.{rest}"
        if all(it.verdict == "same" for it in self._ranked):
            return f"With {self.change}, no metric moves by as much as its margin."
        return f"With {self.change}, these games show no difference, but cannot rule one out."

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        before, after = self.before.match, self.after.match
        return {
            "game": before.game.name,
            "other": after.game.name,
            "seed": before.seed,
            "games": self.before.games,
            "players": before.players,
            "changes": changed_rules(before.game, after.game),
            "metrics": self.metrics,
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        played = telling.games_words(self.before, "each side")
        shown = [it for it in self._ranked if it.metric.name != "capped" or it.verdict != "same"]
        return [
            telling.titled(self.before.match.game, self.headline),
            *self._differences(),
            played,
            telling.effects_table("", shown, self.before, self.after),
            "The largest effects come first, in margins: the least change that a player would "
            "notice. `same` means that the whole interval is within one margin.",
            *self._unresolved(),
            *self._one_sided(),
            *telling.capped_words([self.before, self.after]),
        ]

    @property
    def frame(self) -> DataFrame:
        """One row for each metric. `low`, `high`, `se` and `n` are those of the difference."""
        rows = [
            {"metric": name}
            | {key: (it[key] or NOTHING).mean for key in ("before", "after", "difference")}
            | {key: getattr(it["difference"] or NOTHING, key) for key in ("low", "high", "se", "n")}
            | {key: it[key] for key in ("margin", "verdict", "games_needed")}
            for name, it in self.metrics.items()
        ]
        return frame_of(rows)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The largest differences, in margins."""
        drawn = self._ranked[: charts.MOST_EFFECTS]
        with plots.chart(ax, self.headline.rstrip("."), 1.6 + 0.34 * len(drawn)) as ax:
            charts.effects(ax, [(it.metric.label, it) for it in drawn])
        return ax

    @cached_property
    def _ranked(self) -> list[Effect]:
        order = {"higher": 0, "lower": 0, "cannot-tell": 1, "same": 2}
        return sorted(self.effects.values(), key=lambda it: (order[it.verdict], -it.margins))

    def _differences(self) -> list[str]:
        """A folder's name does not say what it changes, which may be more than is remembered."""
        before, after = self.before.match.game, self.after.match.game
        if before.source == after.source or before.spec.parameters != after.spec.parameters:
            return []
        rules = changed_rules(before, after)
        parts = [
            telling.rules_words({it: rules[it]}) for it in rules if it in after.spec.parameters
        ]
        tables = [it for it, rows in after.components.items() if rows != before.components.get(it)]
        parts += [f"the table `{name}`" for name in tables]
        return [f"Its settings differ in {listed(parts)}."] if parts else []

    def _unresolved(self) -> list[str]:
        needs = {name: it.games_needed for name, it in self.effects.items() if it.games_needed}
        if not needs:
            return []
        return [f"It would take --games {max(needs.values())} to settle {listed(needs)}."]

    def _one_sided(self) -> list[str]:
        lines = []
        for when, side in (("before", self.before), ("after", self.after)):
            alone = [
                f"{name} {phrase(found, side.match.game.metrics[name].share)}"
                for name, found in side.metrics.items()
                if found.n and name not in self.effects
            ]
            lines += [f"Only {when} the change, so with no verdict: {listed(alone)}."] * bool(alone)
        return lines
