"""What a tuning found. Every figure here comes from games that the search did not see."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import (
    Axes,
    Block,
    Command,
    DataFrame,
    Result,
    TextTable,
    frame_of,
)
from ludometry.analysis.display.wording import count_words, listed, phrase
from ludometry.analysis.measure.effects import Effect, effects_of, side_effects
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.stats.estimates import NOTHING, Estimate
from ludometry.analysis.stats.verdicts import games_needed
from ludometry.analysis.studies import charts, telling
from ludometry.analysis.studies.axes import declaration
from ludometry.analysis.studies.goals import Goal
from ludometry.analysis.studies.space import Setting, Skipped, Space


@dataclass(frozen=True)
class Search:
    """How far the search went. It is `settled` if no setting that it tried could still win."""

    seed: int
    settings: int
    games: int
    exhaustive: bool
    settled: bool


@dataclass(frozen=True, eq=False)
class Choice:
    """A setting that the search picked, measured afresh against today's `game`."""

    setting: Setting
    rules: dict[str, Any]
    measured: Summary
    goals: Sequence[Goal]
    game: Game
    why: str

    @property
    def metrics(self) -> dict[str, Estimate]:
        """Every metric under these rules."""
        return self.measured.metrics

    @property
    def met(self) -> bool:
        """Whether every band holds the whole of its metric's interval."""
        return all(goal.met(self.metrics.get(goal.metric.name)) for goal in self.goals)

    @cached_property
    def changes(self) -> dict[str, Any]:
        """Those of `rules` that are not today's."""
        return {
            key: value
            for key, value in self.rules.items()
            if spell(value) != spell(declaration(self.game, key)[2])
        }

    @cached_property
    def effects(self) -> dict[str, Effect]:
        """The verdict on each metric, against today's rules."""
        return effects_of(self.measured)

    @cached_property
    def side_effects(self) -> list[Effect]:
        """The other metrics that it moves by more than their margin."""
        return side_effects(self.effects.values(), but=(goal.metric.name for goal in self.goals))

    def to_dict(self) -> dict[str, Any]:
        """The setting in the JSON output."""
        return {
            "rules": self.rules,
            "metrics": self.measured.known(self.game.metrics | self.metrics),
            "met": self.met,
            "changes": self.changes,
            "side_effects": [
                {"metric": it.metric.name, "difference": it.difference} for it in self.side_effects
            ],
            **({"why": self.why} if self.why else {}),
        }


@dataclass(frozen=True, repr=False, eq=False)
class Tuning(Result):
    """The `best` setting for some goals, and `alternatives` to it."""

    space: Space
    goals: Sequence[Goal]
    today: Summary
    best: Choice
    alternatives: Sequence[Choice]
    search: Search
    skipped: Skipped

    @property
    def headline(self) -> str:
        """The finding, in one sentence."""
        best, rules = self.best, telling.rules_words(self.best.changes)
        bands = [goal for goal in self.goals if not goal.direction]
        targets = "the targets" if len(bands) > 1 else "the target"
        if best.met and len(bands) < len(self.goals):
            return f"The best setting found{f' that meets {targets}' * bool(bands)} is {rules}."
        if best.met and not best.changes:
            return f"Today's rules already meet {targets}: leave them alone."
        if best.met:
            return f"The smallest change found that meets {targets} is {rules}."
        if any(goal.missed(best.metrics.get(goal.metric.name)) for goal in self.goals):
            tried = "" if self.search.exhaustive else " that was tried"
            return f"No setting{tried} meets {targets}. The nearest is {rules}."
        return f"No setting is confirmed to meet {targets}. The nearest, {rules}, may or may not."

    @property
    def warnings(self) -> list[str]:
        """Reasons to doubt that nothing better is to be had."""
        pairs = zip(self.space.axes, self.best.setting, strict=True)
        pushed = not self.best.met or any(goal.direction for goal in self.goals)
        bounds = [words for axis, value in pairs if (words := axis.bound(value, not pushed))]
        found = []
        if bounds:
            found.append(
                f"The best setting sits on a bound: {listed(bounds)}. Beyond it may be better."
            )
        if not self.search.settled:
            found.append(
                "Some settings were still too close to call when the search's games ran out. "
                "More --games, or --effort thorough, may find a slightly better one."
            )
        return found

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON. The figures come from the seed under `confirmation`."""
        match = self.today.match
        return {
            "game": match.game.name,
            "players": match.players,
            "targets": list(self.goals),
            "search": asdict(self.search),
            "confirmation": {"seed": match.seed, "games": self.today.games},
            "today": {"metrics": self.today.known(self.today.metrics)},
            "best": self.best,
            "alternatives": list(self.alternatives),
            "warnings": self.warnings,
            "skipped": [{"rules": rules, "why": why} for rules, why in self.skipped],
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        search = self.search
        tried = count_words(search.settings, "setting")
        scope = "all that are allowed" if search.exhaustive else "not all that are allowed"
        again: list[Block] = ["To see it in full:", Command(self.command)]
        return [
            telling.titled(self.space.game, self.headline),
            f"The search spent {search.games:,} games on {tried} ({scope}). The figures below are "
            f"from fresh ones: {telling.games_words(self.today, 'each setting')}",
            self._targets_table(),
            *self._too_close(),
            *self._side_effects(),
            *self._alternatives_table(),
            *(f"Warning: {text}" for text in self.warnings),
            *telling.skipped_words(self.skipped),
            *telling.capped_words([self.best.measured]),
            *(again if self.best.changes else []),
        ]

    @property
    def command(self) -> str:
        """The `compare` command that gives the best setting's figures again."""
        match, changes = self.today.match, self.best.changes.items()
        words = [word for key, it in changes for word in ("--change", f"{key}={spell(it)}")]
        for role, header in self.best.measured.match.game.columns.items():
            words += ["--column", f"{role}={header}"] * (role not in match.game.columns)
        words += ["--games", str(self.today.games)]
        return command("compare", match.game, *words, players=match.players, seed=match.seed)

    @property
    def frame(self) -> DataFrame:
        """One row for each metric of the best setting (`choice` 0) and of each alternative."""
        return frame_of(
            {"choice": number, **telling.flat(choice.rules), "met": choice.met}
            | {"metric": name, **found.to_dict()}
            for number, choice in enumerate([self.best, *self.alternatives])
            for name, found in choice.metrics.items()
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """Today's rules, the best and the alternatives against each target: the first, on `ax`."""
        goals = self.goals[: 3 if ax is None else 1]
        sides = {"Today": self.today}
        for choice in (self.best, *self.alternatives):
            name = "Best: " * (choice is self.best) + telling.rules_words(choice.changes)
            sides[charts.shortened(name)] = choice.measured
        with plots.chart(ax, self.headline.rstrip("."), 1.9 + 0.55 * len(sides)) as ax:
            panels = charts.panels(ax, len(goals), len(goals)) if len(goals) > 1 else [ax]
            for panel, goal in zip(panels, goals, strict=True):
                found = {
                    name: it.metrics.get(goal.metric.name, NOTHING) for name, it in sides.items()
                }
                charts.against_goal(panel, found, goal)
                panel.label_outer()
        return panels[0]

    def _targets_table(self) -> TextTable:
        rows = []
        for goal in self.goals:
            found = self.best.metrics.get(goal.metric.name)
            status = "yes" if goal.met(found) else "no" if goal.missed(found) else "cannot-tell"
            sides = (_figure(goal, side) for side in (self.today, self.best.measured))
            rows.append([str(goal), goal.metric.label, *sides, "" if goal.direction else status])
        best = "Best" if self.best.met else "Nearest"
        return TextTable("", ["Target", "Meaning", "Today", best, "Met"], rows, ["Today", best])

    def _too_close(self) -> list[str]:
        lines = []
        for goal in self.goals:
            found = self.best.metrics.get(name := goal.metric.name)
            if found and not goal.met(found) and not goal.missed(found):
                margin = min(goal.metric.margin or math.inf, (goal.high - goal.low) / 2)
                needed = games_needed(found, margin, self.today.games) or 0
                if needed > self.today.games:
                    lines.append(f"It would take --games {needed} to resolve a margin of {name}.")
                elif needed:
                    lines.append(f"{name} is at the very edge of its target.")
        return lines

    def _side_effects(self) -> list[Block]:
        if not self.best.changes:
            return []
        if not (effects := self.best.side_effects):
            return [telling.no_side_effects(self.best.effects.values()), ""]
        sides = self.today, self.best.measured
        return [telling.effects_table(telling.SIDE_EFFECTS, effects, *sides, verdicts=False)]

    def _alternatives_table(self) -> list[Block]:
        lines: list[Block] = []
        for choice in self.alternatives:
            results = (f"{it.metric.name} {_figure(it, choice.measured)}" for it in self.goals)
            names = [effect.metric.name for effect in choice.side_effects]
            more = [f"{len(names) - 3} more"] if len(names) > 4 else names[3:]
            moved = f" It also moves {listed(names[:3] + more)}." * bool(names)
            lines.append(
                f"- {choice.why}: {telling.rules_words(choice.changes)}, with "
                f"{listed(dict.fromkeys(results))}.{' Not met.' * (not choice.met)}{moved}"
            )
        return ["Alternatives:", *lines, ""] if lines else []


def _figure(goal: Goal, side: Summary) -> str:
    return phrase(side.metrics.get(goal.metric.name, NOTHING), goal.metric.share)
