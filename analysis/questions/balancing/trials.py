"""A patch as a whole, on fresh luck, played by learners who have practised it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.questions.balancing.loopholes import Loophole, gain_in, tricks_in
from ludometry.analysis.questions.balancing.search import Step, rules_of, tolerated
from ludometry.analysis.questions.criteria import Question
from ludometry.analysis.questions.fixes import drained, moved
from ludometry.analysis.questions.judging import Verdict, verdict_if_any
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.support import SECOND_LOOK
from ludometry.analysis.stats.estimates import Estimate

EXPLOITED = "a new way to win"
"""In place of a question, for the harm that a patch does by opening one."""
_LUCK = 10_000
"""So many of `Study.afresh` lie between one trial's luck and the next's, or the search's."""


@dataclass
class Trial:
    """`today` and `patched` are on the same luck. `after` fills up as questions are measured."""

    steps: Sequence[Step]
    before: Mapping[str, Verdict]
    today: Scenario
    patched: Scenario
    after: dict[str, Verdict | None] = field(default_factory=dict)
    tricks: Sequence[Loophole] = ()
    """The simple ways to win the patched game, once every question has passed."""

    @classmethod
    def of(
        cls, scenario: Scenario, before: Mapping[str, Verdict], steps: Sequence[Step], number: int
    ) -> "Trial":
        """The trial with this number, with its players trained."""
        fresh = scenario.study.afresh(_LUCK * number)
        changed = replace(fresh, game=fresh.game_with(rules_of(steps)))
        if any(it.brain for it in fresh.lineup):  # one that was trained before must practise too
            changed = replace(changed, players=[replace(it, brain=None) for it in fresh.lineup])
        today, patched = (replace(scenario, study=it) for it in (fresh, changed))
        patched.ready()
        return cls(steps, before, today, patched)

    def objection(
        self, questions: Mapping[str, Question], invented: set[str]
    ) -> tuple[Step, str] | None:
        """The first step that fails, with the question that it harms if that is how it fails."""
        for step in self.steps:
            found = verdict_if_any(self.patched, questions[step.fault], glance=False)
            self.after[step.fault] = found
            if found is None or found.side:
                return step, ""
            sides = (
                it.casual() if found.question.casual else it for it in (self.today, self.patched)
            )
            if drained(next(sides), next(sides), found.criterion):
                return step, ""
        for name, question in questions.items():
            if name not in self.after:
                self.after[name] = found = verdict_if_any(self.patched, question)
                before = self.before.get(name)
                if name not in invented and _is_harm(before, found):
                    return self._to_blame(found or before), name
        faults = (name for name, it in self.before.items() if it.healthy is False)
        if not any((it := self.after[name]) and it.healthy for name in faults):
            return self.steps[0], ""
        self.tricks = tricks_in(self.today.study, self.patched.study)
        if opened := next((it for it in self.tricks if it.opened), None):
            return min(self.steps[::-1], key=partial(self._gain_without, opened)), EXPLOITED
        return None

    def without(self, rules: Sequence[str], verdict: Verdict) -> Estimate | None:
        """A question's figure if these changes are left out of the patch."""
        scenario = self.patched.casual() if verdict.question.casual else self.patched
        back = {name: self.today.rules[name] for name in rules}
        return verdict.criterion.confirming.find(scenario.under(back).smaller(SECOND_LOOK))

    def side_effects(self, but: Sequence[str]) -> list[Effect]:
        """The other metrics that the patch moves by enough to notice."""
        return moved(self.today.smaller(SECOND_LOOK), self.patched.smaller(SECOND_LOOK), but)

    def _gain_without(self, trick: Loophole, step: Step) -> float:
        back = {name: self.today.rules[name] for name in step.rules}
        study = replace(self.patched.study, game=self.patched.study.game_with(back))
        found = gain_in(study, trick.found.lead)
        return found.mean if found else -math.inf

    def _to_blame(self, harmed: Verdict | None) -> Step:
        def left(step: Step) -> float:
            found = harmed and self.without(list(step.rules), harmed)
            return harmed.band.distance(found.mean) if harmed and found else float("inf")

        return min(self.steps[::-1], key=left) if self.steps[1:] else self.steps[0]


def _is_harm(before: Verdict | None, after: Verdict | None) -> bool:
    if after is None:
        return before is not None and not before.criterion.neutral
    if after.criterion.neutral or not after.side:
        return False
    if before is None or before.criterion.neutral:
        return after.sure
    if before.healthy is False:
        return tolerated(before).excludes(after.figure)
    if before.healthy and after.sure:
        return True
    # Where either verdict is open, only a move beyond luck and the learners' spread counts.
    worse = after.band.distance(after.figure.mean) > before.band.distance(before.figure.mean)
    moved_by = abs(after.figure.mean - before.figure.mean)
    return worse and ((after.sure and not before.side) or moved_by > before.least_move(after))
