"""Building a patch: for each fault in turn, the smallest change that mends it and harms nothing.

Learned players scout without being retrained. Nothing that is measured here is shown.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.base.progress import progress
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.balancing.options import options_among
from ludometry.analysis.questions.fixes import drained, miss_of
from ludometry.analysis.questions.judging import Verdict
from ludometry.analysis.questions.origins import is_stand_in
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK, support_of
from ludometry.analysis.stats.bands import LOW, Band

MOST_CHANGES = 4
_SURELY = 1.3
"""In half-widths of an interval: how far outside a band a first look must be to count."""
_ROOMY = 6
"""In margins: a band wider than this has room to keep one to spare."""
_ADAPTING = 0.5
"""Scouts keep their old habits. If they show no mend, this part of a gap is left to practice."""
_WORSE = 2.5
"""In margins: a fault that stays may grow by this, or by half, before that counts as harm."""


@dataclass(frozen=True)
class Step:
    """Changes that mend one fault. Each of `guards` keeps another question healthy, by its id."""

    fault: str
    rules: Changes
    guards: Mapping[str, str] = field(default_factory=dict)


def rules_of(steps: Sequence[Step]) -> dict[str, object]:
    """All their changes."""
    return {name: value for step in steps for name, value in step.rules.items()}


def tolerated(verdict: Verdict) -> Band:
    """Where a patch may leave a question that it does not set out to mend."""
    outside = verdict.band.distance(verdict.figure.mean)
    grown = max(_WORSE * verdict.metric.margin, outside / 2) * (verdict.healthy is False)
    return verdict.band.widened(outside + grown)


class Search:
    """The search for a patch, given each question's verdict under today's rules."""

    def __init__(self, verdicts: Mapping[str, Verdict], kept: set[str]) -> None:
        self.judged = {name: it for name, it in verdicts.items() if not it.criterion.neutral}
        self.kept, self.tried, self.banned = kept, set[str](), list[Changes]()
        self.banned_rules: set[str] = set()
        self.harms: dict[str, list[str]] = {}
        """For each fault, the questions that its fixes would have harmed."""
        self.worked_on: set[str] = set()
        self._slack: dict[str, float] = {}
        """For a fault, how far outside its band the scouts may leave it."""
        self._vetted: list[Changes] = []
        faults = [it for it in self.judged.values() if it.healthy is False]
        self.invented = {it.question.id for it in faults if _rests_on_a_stand_in(it)}
        self.faults = sorted(faults, key=lambda it: (-self._weight(it), -it.miss))
        self._order = sorted(self.judged, key=lambda it: bool(self.judged[it].criterion.proof))

    def is_doubtful(self, fault: Verdict) -> bool:
        """Whether it may be ours and not the game's: a stand-in's, or a weak player's."""
        ours = fault.question.id in self.invented and not fault.question.headline
        return ours or fault.unlearned or (fault.played_by == "casual" and fault.side == LOW)

    def options(self, verdict: Verdict) -> list[Changes]:
        """The changes that may be tried for a question."""
        return options_among(verdict.scenario.game, verdict.criterion.fixes, self.kept)

    def patch(self) -> list[Step]:
        """Steps for the faults that matter most. A doubtful one gets one for want of others."""
        steps: list[Step] = []
        with progress("Looking for a patch", len(self.faults)) as advance:
            for done, fault in enumerate(self.faults):
                advance(done)
                patch = rules_of(steps)
                if len(patch) == MOST_CHANGES or (steps and self.is_doubtful(fault)):
                    continue
                if patch and self._miss(fault, patch) == 0:
                    continue
                self.worked_on.add(fault.question.id)
                if step := self._step_for(fault, steps):
                    steps.append(step)
            return self.pruned(steps)

    def pruned(self, steps: list[Step]) -> list[Step]:
        """Without any step that a later one has made needless."""
        for step in steps[:-1]:
            others = [it for it in steps if it is not step]
            mended = self._miss(self.judged[step.fault], rules_of(others)) == 0
            if mended and not self._harm(rules_of(others), [it.fault for it in steps]):
                steps = others
        return steps

    def ban(self, step: Step, harmed: str) -> None:
        """Never try a failed step again, even with other guards, nor rules that did harm."""
        mending = {name: it for name, it in step.rules.items() if name not in step.guards}
        self.banned += [step.rules, mending]
        if harmed:
            self.banned_rules.update(step.rules)
            self.harms.setdefault(step.fault, []).append(harmed)

    def _weight(self, fault: Verdict) -> float:
        lesser = fault.question.id in self.invented or fault.played_by == "casual"
        return 0 if self.is_doubtful(fault) else 0.5 if lesser else 1 + fault.question.headline

    def _step_for(self, fault: Verdict, steps: Sequence[Step]) -> Step | None:
        """A step that mends a fault or, failing that, one that may once it has been practised."""
        name, self._vetted = fault.question.id, []
        self._slack.pop(name, None)
        step = self._step(fault, fault, steps, {})
        if not step and fault.measured.learners and self._weight(fault) >= 1:
            self._slack[name] = _ADAPTING * fault.band.distance(fault.figure.mean)
            step = self._step(fault, fault, steps, {})
        return step

    def _step(
        self, fault: Verdict, aim: Verdict, steps: Sequence[Step], begun: Changes
    ) -> Step | None:
        """A change that brings `aim` into its band or, if none is `begun`, two that do."""
        effort, name = fault.scenario.study.effort, fault.question.id
        patch, mended = {**rules_of(steps), **begun}, [*(it.fault for it in steps), name]
        room, vettings = MOST_CHANGES - len(patch), by_effort(effort, 3, 5, 12)
        options = [
            it
            for it in self.options(aim)
            if len(it) <= room
            and not it.keys() & {*patch, *self.banned_rules}
            and {**begun, **it} not in [*self.banned, *self._vetted]
        ]
        starts: list[tuple[float, Changes, Verdict]] = []
        options = options[: by_effort(effort, 24, 48, 240) // (2 if begun else 1)]
        for change, miss in self._scouted(aim, patch, options):
            if miss:
                starts.append((miss, change, aim))
                continue
            if (harm := self._harm({**patch, **change}, mended)) is None:
                guards = dict.fromkeys(change, aim.question.id) if aim is not fault else {}
                return Step(name, {**begun, **change}, guards)
            self._vetted.append({**begun, **change})
            if harm != name:
                self.harms.setdefault(name, []).append(harm)
            starts += [(0, change, self.judged[harm])] if harm in self.judged else []
            if not (vettings := vettings - 1):
                break
        gap = fault.band.distance(fault.figure.mean) - fault.metric.margin
        hopeful = [it for it in starts if it[0] <= gap or not it[0]]
        near = min((it[0] for it in hopeful), default=0) + fault.metric.margin
        hopeful.sort(key=lambda it: it[0] and max(it[0], near))  # the smallest that comes as near
        for _, change, then in hopeful[: 0 if begun else by_effort(effort, 1, 2, 4)]:
            if step := self._step(fault, then, steps, change):
                return step
        return None

    def _scouted(
        self, aim: Verdict, patch: Changes, options: Sequence[Changes]
    ) -> Iterator[tuple[Changes, float]]:
        """Each option with its miss. One that only just works comes last, as learners may adapt."""
        margin, narrow = aim.metric.margin, []
        roomy = aim.measured.learners and aim.band.high - aim.band.low > _ROOMY * margin
        start, wrong_ways = self._miss(aim, patch) or 0.0, set[tuple[str, bool] | None]()
        for change in options:
            way = _way(aim.scenario.rules, change)
            if (way and way in wrong_ways) or (
                miss := self._miss(aim, {**patch, **change})
            ) is None:
                continue
            if start and miss > start + margin:
                wrong_ways.add(way)
            if roomy and not miss and self._miss(aim, {**patch, **change}, margin):
                narrow.append((change, miss))
            else:
                yield change, miss
        yield from narrow

    def _miss(self, verdict: Verdict, patch: Changes, spare: float = 0.0) -> float | None:
        self.tried.update([repr(sorted(patch.items()))] * bool(patch))
        changed, statistic = verdict.scenario.under(patch), verdict.criterion.statistic
        spare -= self._slack.get(verdict.question.id, 0.0)
        return miss_of(changed, statistic, lambda it: verdict.band_in(it).widened(-spare))

    def _harm(self, patch: Changes, mended: Sequence[str]) -> str | None:
        """The first question that a patch spoils, an empty name if it empties the game, or None."""
        for fault in (self.judged[it] for it in mended):
            changed = fault.scenario.under(patch)
            if drained(fault.scenario, changed, fault.criterion) or _ends_something(fault, patch):
                return ""
        for name in self._order:
            verdict = self.judged[name]
            if name in self.invented and name not in mended:
                continue
            aimed_at = verdict.band.widened(self._slack.get(name, 0.0))
            if _leaves(verdict, patch, aimed_at if name in mended else tolerated(verdict)):
                self._order.sort(key=lambda it: it != name)  # it is likely to object again
                return name
        return None


def _way(today: Changes, change: Changes) -> tuple[str, bool] | None:
    """The one number that a change moves, and whether it raises it."""
    (name, value), *others = change.items()
    pairs = (
        zip(today[name], value, strict=False) if isinstance(value, list) else [(today[name], value)]
    )
    moved = [(f"{name}.{n}", old, new) for n, (old, new) in enumerate(pairs) if old != new]
    if others or len(moved) != 1 or isinstance(moved[0][2], str) or moved[0][1] is None:
        return None
    return moved[0][0], moved[0][2] > moved[0][1]


def _rests_on_a_stand_in(fault: Verdict) -> bool:
    game = fault.scenario.game
    about = any(is_stand_in(game, it) for it in fault.criterion.invented)
    return about or bool(support_of(fault, only="stand-in").stand_ins)


def _leaves(verdict: Verdict, patch: Changes, band: Band) -> bool:
    """Whether a patch takes a question's figure out of a band, on as few games as will tell."""
    criterion, changed = verdict.criterion, verdict.scenario.under(patch)
    for part in (FIRST_LOOK, SECOND_LOOK, 1):
        if (found := criterion.confirming.find(changed.smaller(part))) is None:
            return True
        outside = band.distance(found.mean) * bool(band.side(found.mean))
        if outside > (_SURELY if part < 1 else 0.5) * found.halfwidth:
            return True
        if not outside and (part > FIRST_LOOK or band.widened(verdict.metric.margin).holds(found)):
            break
    return False


def _ends_something(fault: Verdict, patch: Changes) -> bool:
    """Whether something that is a part of today's game never happens, unless that is the aim."""
    scenario = fault.scenario.smaller(FIRST_LOOK)
    try:
        before, after = scenario.play(), scenario.under(patch).play()
    except Inapplicable:
        return True
    return any(
        np.nansum(np.abs(before[name])) > 2 * it.margin * len(before)
        and not np.nan_to_num(after[name]).any()
        for name, it in before.game.metrics.items()
        if name in after.game.metrics
        and name not in ("capped", *fault.criterion.statistic.name.split())
    )
