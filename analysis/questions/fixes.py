"""The smallest change that brings an answer's figure into its band, confirmed on fresh luck."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ludometry.analysis.display.wording import counted, listed, sentence, spaced, uncapitalised
from ludometry.analysis.measure.effects import judged, side_effects
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.criteria import Criterion, questions_of
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, metric
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.axes import declaration

KEPT = 0.75
"""A fix must leave this much of each metric that it is to keep up."""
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
        if found := criterion.confirming.find(fresh.under(change.changes)):
            proofs.append(_Proof(fresh, change, found, band(scenario.under(change.changes))))

    own = questions_of(scenario.game)
    ordered = sorted(criterion.fixes, key=lambda it: (it not in own.favoured, own.switches_off(it)))
    for changes in ordered:
        changed = scenario.under(changes)
        if (miss := _miss(changed, criterion, band)) is None:
            continue
        tried.append(_Tried(changes, miss, _drained(scenario, changed, criterion)))
        if not (miss or tried[-1].drains) and len(proofs) < _MOST_CONFIRMED:
            prove(tried[-1])
            if proofs and proofs[-1].confirmed:
                return _confirmed(proofs[-1], criterion)
    if not tried:
        return Fix()
    if not proofs:  # one that spoils the game is named only if no other helps
        margin = criterion.statistic.metric(scenario.game).margin
        nearer = (_miss(scenario, criterion, band) or 0) - margin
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


def _miss(
    changed: Scenario, criterion: Criterion, band: Callable[[Scenario], Band]
) -> float | None:
    """How far the statistic is from lying deep enough in its band to be confirmed there."""
    miss = None
    for part in (FIRST_LOOK, 1) if criterion.statistic.searches else (FIRST_LOOK, SECOND_LOOK, 1):
        if (found := criterion.statistic.find(changed.smaller(part))) is None:
            break
        deep = band(changed).widened(-found.halfwidth * math.sqrt(part))
        miss = deep.distance(found.mean)
        if miss > found.halfwidth or deep.holds(found):
            break
    return miss


def _drained(scenario: Scenario, changed: Scenario, criterion: Criterion) -> Statistic | None:
    """The first thing that is to be kept up, and is not."""
    for kept in criterion.keep:
        statistic = metric(kept) if isinstance(kept, str) else kept
        before, after = (statistic.find(it.smaller(FIRST_LOOK)) for it in (scenario, changed))
        if before and (after is None or after.mean < KEPT * before.mean):
            return statistic
    return None


def _confirmed(proof: _Proof, criterion: Criterion) -> Fix:
    changes = proof.tried.changes
    gist = f"{sentence(advice(proof.fresh.game, changes))} {_result(proof, criterion)}."
    text = f"{gist} {_side_effects(proof.fresh, changes, criterion)}"
    return Fix(text, gist, changes, _evidence(proof, criterion))


def _nearest(scenario: Scenario, proof: _Proof, tried: list[_Tried], criterion: Criterion) -> Fix:
    """What was tried, the change that came nearest, and why that is no fix."""
    game, changes, evidence = scenario.game, proof.tried.changes, _evidence(proof, criterion)
    gist = (
        f"No fix is confirmed among {_tried_words(tried)}. The nearest is to "
        f"{advice(game, changes)}. {_result(proof, criterion)}"
        f"{_shortfall(scenario, proof, criterion)}."
    )
    more = _side_effects(proof.fresh, changes, criterion)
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
    words = criterion.confirming.words(proof.fresh.game, proof.found)
    return f"{lead} brings {criterion.proof.name if criterion.proof else 'it'} to {words}"


def _shortfall(scenario: Scenario, proof: _Proof, criterion: Criterion) -> str:
    game, fresh, band = scenario.game, proof.fresh.smaller(SECOND_LOOK), proof.band
    if kept := proof.tried.drains:
        name = uncapitalised(game.metrics[kept.name].label) if kept.name in game.metrics else None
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


def _side_effects(fresh: Scenario, changes: Changes, criterion: Criterion) -> str:
    game, fresh = fresh.game, fresh.smaller(SECOND_LOOK)
    wins = criterion.statistic.name.startswith("win_") and criterion.from_even
    own = [name for name in game.metrics if wins and name.removeprefix("win_").isdecimal()]
    moves = {name: metric(name).under(changes) - metric(name) for name in game.metrics}
    found = {name: (game.metrics[name], it) for name in moves if (it := moves[name].find(fresh))}
    effects = side_effects(judged(found, fresh.count).values(), [criterion.statistic.name, *own])
    if not effects:
        return "Nothing else was seen to move by more than its margin."
    # One of each numbered family, and one measure of length, leave room for what else has moved.
    kinds = {re.sub(r"\d+$|^decisions$|^rounds$", "", it.metric.name): it for it in effects[::-1]}
    named = [it for it in effects if it in kinds.values()]
    named = sorted(named, key=lambda it: it.metric.name != "win")[:_MOST_EFFECTS]
    said = [
        f"{uncapitalised(it.metric.label)} {moves[it.metric.name].words(game, it.difference)}"
        for it in named
    ]
    more = len(effects) - len(said)
    said += [f"and {counted(more, 'other')}"] * bool(more)
    return f"Side effects: {'; '.join(said)}."
