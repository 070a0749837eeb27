"""The smallest change that brings an answer's figure into its band, confirmed on fresh luck."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ludometry.analysis.display.wording import counted, listed, sentence, spaced, uncapitalised
from ludometry.analysis.measure.effects import LENGTHS, Effect, judged, side_effects
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.criteria import Criterion, questions_of
from ludometry.analysis.questions.judging import looks_in
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, metric
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.axes import declaration

KEPT = 0.75
"""A fix must leave this much of each metric that it is to keep up."""
_MOST_TRIED = 48
_MOST_CONFIRMED = 3
_MOST_EFFECTS = 3
_MOST_RULES_NAMED = 5
_FIRST_FRESH = 10


@dataclass(frozen=True)
class Fix:
    """`rules` is empty unless a change was confirmed. `gist` is `text` less its side effects."""

    text: str = ""
    gist: str = ""
    rules: Changes = field(default_factory=dict)
    evidence: dict[str, Estimate] = field(default_factory=dict)


@dataclass(frozen=True)
class _Tried:
    """A change, how far it leaves the statistic from its band, and what it fails to keep up."""

    changes: Changes
    miss: float
    drains: Statistic | None


@dataclass(frozen=True)
class _Proof:
    """A change, measured on luck that nothing else has used."""

    fresh: Scenario
    changed: Scenario
    tried: _Tried
    found: Estimate
    band: Band

    @property
    def confirmed(self) -> bool:
        return self.band.holds(self.found) and not self.tried.drains


def smallest_fix(scenario: Scenario, criterion: Criterion, band: Callable[[Scenario], Band]) -> Fix:
    """The first of the criterion's fixes that works, or else the nearest."""
    tried: list[_Tried] = []
    proofs: list[_Proof] = []

    def prove(change: _Tried) -> None:
        fresh = scenario.afresh(_FIRST_FRESH * (1 + len(proofs)))
        changed, healthy = fresh.under(change.changes), band(scenario.under(change.changes))
        with suppress(Inapplicable):
            measured, _ = criterion.confirming.settle(changed, healthy, looks_in(changed))
            # Training is dear, so only a change that still looks good is given it.
            if measured.learners and not (change.drains or healthy.side(measured.found.mean)):
                changed = fresh.afresh(_FIRST_FRESH // 2).practising(change.changes)
                measured, _ = criterion.confirming.settle(changed, healthy, looks_in(changed))
            proofs.append(_Proof(fresh, changed, change, measured.found, healthy))

    own = questions_of(scenario.game)
    ordered = sorted(criterion.fixes, key=lambda it: (it not in own.favoured, own.switches_off(it)))
    for changes in ordered[:_MOST_TRIED]:
        changed = scenario.under(changes)
        if (miss := miss_of(changed, criterion.statistic, band)) is None:
            continue
        tried.append(_Tried(changes, miss, drained(scenario, changed, criterion)))
        if not (miss or tried[-1].drains) and len(proofs) < _MOST_CONFIRMED:
            prove(tried[-1])
            if proofs and proofs[-1].confirmed:
                return _confirmed(proofs[-1], criterion)
    if not tried:
        return Fix()
    if not proofs:  # one that spoils the game is named only if no other helps
        margin = criterion.statistic.metric(scenario.game).margin
        nearer = (miss_of(scenario, criterion.statistic, band) or 0) - margin
        prove(min(tried, key=lambda it: (it.miss >= nearer, bool(it.drains), it.miss)))
    if not proofs:
        text = f"No fix is confirmed among {_tried_words(tried)}."
        return Fix(text, text)
    if proofs[0].confirmed:
        return _confirmed(proofs[0], criterion)
    return _nearest(scenario, proofs[0], tried, criterion)


def advice(game: Game, changes: Changes) -> str:
    """For example `rule that shells are rounded up: set shell_count=round-up`."""
    own, clauses, settings = questions_of(game), [], []
    for name, value in changes.items():
        settings.append(f"{name}={spell(value)}")
        if clause := own.says(name, value):
            clauses.append(clause)
            continue
        _, declared, today = declaration(game, name)
        meaning = uncapitalised(declared.meaning.partition(";")[0]) if declared else ""
        settings[-1] += f" ({f'{meaning}; ' * bool(meaning)}today {spell(today)})"
    lead = "switch a rule off, so that" if own.switches_off(changes) else "rule that"
    return f"{lead} {listed(clauses)}: " * bool(clauses) + f"set {listed(settings)}"


def miss_of(
    changed: Scenario, statistic: Statistic, band: Callable[[Scenario], Band]
) -> float | None:
    """How far the statistic is from lying deep enough in its band to be confirmed there."""
    miss, most = None, looks_in(changed)[-1]
    looks = [FIRST_LOOK, *[SECOND_LOOK] * (not statistic.searches), *looks_in(changed)]
    for part in looks:
        try:
            measured = statistic.measure(changed.smaller(part))
        except Inapplicable:
            break
        found, healthy = measured.found, band(changed)
        # More games do not bring two learners closer, though practising the change may.
        margin = statistic.metric(changed.game).margin
        doubt = found.halfwidth * math.sqrt(part / most)
        deep = healthy.widened(-(min(margin, found.halfwidth) if measured.disputed else doubt))
        miss = deep.distance(found.mean)
        hopeless = miss > found.halfwidth or (part >= SECOND_LOOK and healthy.side(found.mean))
        if hopeless or measured.disputed or deep.holds(found):
            break
    return miss


def drained(scenario: Scenario, changed: Scenario, criterion: Criterion) -> Statistic | None:
    """The first thing that is to be kept up or down, and is not."""
    for kept in criterion.keep:
        statistic = metric(kept) if isinstance(kept, str) else kept
        before, after = (statistic.find(it.smaller(FIRST_LOOK)) for it in (scenario, changed))
        if before and (after is None or after.mean < KEPT * before.mean):
            return statistic
    down = [metric(it) for it in criterion.keep_down]
    scripts = scripts_of(scenario.game)[: scenario.learns]
    for statistic in (*down, *(it.by(script) for it in down for script in scripts)):
        before, after = (statistic.find(it.smaller(SECOND_LOOK)) for it in (scenario, changed))
        if before and after and after.mean > before.mean + statistic.metric(scenario.game).margin:
            return statistic
    return None


def _confirmed(proof: _Proof, criterion: Criterion) -> Fix:
    changes = proof.tried.changes
    gist = f"{sentence(advice(proof.fresh.game, changes))} {_result(proof, criterion)}."
    text = f"{gist} {_side_effects(proof, criterion)}"
    return Fix(text, gist, changes, _evidence(proof, criterion))


def _nearest(scenario: Scenario, proof: _Proof, tried: list[_Tried], criterion: Criterion) -> Fix:
    """What was tried, the change that came nearest, and why that is no fix."""
    game, changes, evidence = scenario.game, proof.tried.changes, _evidence(proof, criterion)
    gist = (
        f"No fix is confirmed among {_tried_words(tried)}. The nearest is to "
        f"{advice(game, changes)}. {_result(proof, criterion)}"
        f"{_shortfall(scenario, proof, criterion)}."
    )
    more = _side_effects(proof, criterion)
    if draining := sum(bool(it.drains) for it in tried):
        more += f" Of those tried, {counted(draining, 'change')} would take too much from the game."
    if criterion.house_rule and (found := criterion.house_rule[1].find(proof.fresh)):
        rule, statistic = criterion.house_rule
        evidence[f"{statistic.name}, afresh"] = found
        house = f"A house rule, {rule}, would instead bring it to {statistic.words(game, found)}."
        return Fix(f"{gist} {more} {house}", f"{gist} {house}", {}, evidence)
    return Fix(f"{gist} {more}", gist, {}, evidence)


def _tried_words(tried: list[_Tried]) -> str:
    cells = (name.split(".")[-2:] for it in tried for name in it.changes)
    names = list(dict.fromkeys(spaced(" ".join(it)) for it in cells))  # as in `cannon range`
    if (others := len(names) - _MOST_RULES_NAMED + 1) > 1:
        names[-others:] = [counted(others, "other rule")]
    return f"{counted(len(tried), 'small change')} to {listed(names)}"


def _result(proof: _Proof, criterion: Criterion) -> str:
    lead = "That" if proof.found.n == 1 else "On fresh games that"
    if proof.changed.practised:
        lead = "With players who have practised the change, that"
    words = criterion.confirming.words(proof.fresh.game, proof.found)
    return f"{lead} brings {criterion.proof.name if criterion.proof else 'it'} to {words}"


def _shortfall(scenario: Scenario, proof: _Proof, criterion: Criterion) -> str:
    game, fresh, band = scenario.game, proof.fresh.smaller(SECOND_LOOK), proof.band
    if kept := proof.tried.drains:
        key, among, who = kept.name.partition(" among ")
        name = uncapitalised(game.metrics[key].label) if key in game.metrics else None
        name = name and name + f"{among}{who} players" * bool(who)
        before, after = kept.find(fresh), kept.find(fresh.under(proof.tried.changes))
        if not (before and after):
            return ", but the usual game cannot be played that way"
        fall = (kept.words(game, it) for it in (before, after))
        return f", but it takes {name or kept.name} from {' to '.join(fall)}"
    if not (left := band.distance(proof.found.mean)) > proof.found.halfwidth:
        return ", at the edge of what is healthy"
    today = criterion.statistic.estimate(scenario).mean
    if band.side(proof.found.mean) == -band.side(today):
        return ", which is too far the other way"
    gained = band.distance(today) - left
    return ", which is no real gain" * (gained < criterion.statistic.metric(game).margin)


def _evidence(proof: _Proof, criterion: Criterion) -> dict[str, Estimate]:
    return {f"{criterion.confirming.under(proof.tried.changes).name}, afresh": proof.found}


def moved(before: Scenario, after: Scenario, but: Iterable[str] = ()) -> list[Effect]:
    """The metrics that players would notice a change in, from one scenario to another."""

    def change(name: str) -> Estimate | None:
        def values(scenario: Scenario) -> Any:
            sides = (replace(it, learner=scenario.learner, trace=scenario.trace) for it in both)
            new, old = (metric(name).values(it) for it in sides)
            return new[: len(old)] - old[: len(new)]

        return Statistic(name, values, name, signed=True).find(before)

    both, metrics = (after, before), before.game.metrics
    found = {name: (metrics[name], it) for name in metrics if (it := change(name))}
    return side_effects(judged(found, before.count).values(), but)


def effect_words(before: Scenario, effects: Sequence[Effect], most: int) -> str:
    """For example `fights, from 4.1 to 2.5; and two others`, with one of each numbered family."""
    game = before.game
    kinds: dict[str, Effect] = {}
    for it in sorted(
        effects, key=lambda it: (it.metric.name == "decisions", it.metric.name != "win")
    ):
        kinds.setdefault(
            "" if it.metric.name in LENGTHS else it.metric.name.rstrip("0123456789"), it
        )
    named = list(kinds.values())

    def words(effect: Effect) -> str:
        statistic = metric(effect.metric.name)
        old = statistic.estimate(before)
        if effect.metric.name == "decisions":
            longer = effect.difference.mean / old.mean
            return f"a game takes {abs(longer):.0%} {'more' if longer > 0 else 'fewer'} moves"
        new = replace(old, mean=old.mean + effect.difference.mean)
        course = " to ".join(statistic.roughly(game, it) for it in (old, new))
        return f"{uncapitalised(effect.metric.label)}, from {course}"

    more = len(named[most:])
    return "; ".join([*map(words, named[:most]), *[f"and {counted(more, 'other')}"] * bool(more)])


def _side_effects(proof: _Proof, criterion: Criterion) -> str:
    game, after = proof.fresh.game, proof.changed.smaller(SECOND_LOOK)
    before = replace(proof.fresh, luck=after.luck).smaller(SECOND_LOOK)
    wins = criterion.statistic.name.startswith("win_") and criterion.from_even
    own = [name for name in game.metrics if wins and name.removeprefix("win_").isdecimal()]
    if not (effects := moved(before, after, [criterion.statistic.name, *own])):
        return "Nothing else was seen to move by enough to notice."
    return f"Side effects: {effect_words(before, effects, _MOST_EFFECTS)}."
