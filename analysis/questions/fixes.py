"""The smallest change that brings an answer's figure into its band, confirmed on fresh luck."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ludometry.analysis.display.wording import counted, listed, sentence, spaced, uncapitalised
from ludometry.analysis.measure.trials import Changes, Trial
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.figures import Figure, metric
from ludometry.analysis.questions.probes import Probe, Questions
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import judged, side_effects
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
    """A change, how far it leaves the gauge from its band, and what it fails to keep up."""

    changes: Changes
    miss: float
    drains: Figure | None


@dataclass(frozen=True)
class _Proof:
    """A change, measured on luck that nothing else has used."""

    fresh: Trial
    tried: _Tried
    found: Estimate
    band: Band

    @property
    def confirmed(self) -> bool:
        return self.band.holds(self.found) and not self.tried.drains


def smallest_fix(trial: Trial, probe: Probe, band: Callable[[Trial], Band], book: Questions) -> Fix:
    """The first of the probe's fixes that works, or else the nearest."""
    tried: list[_Tried] = []
    proofs: list[_Proof] = []

    def prove(change: _Tried) -> None:
        fresh = trial.afresh(_FIRST_FRESH * (1 + len(proofs)))
        if found := (probe.proof or probe.gauge).find(fresh.under(change.changes)):
            proofs.append(_Proof(fresh, change, found, band(trial.under(change.changes))))

    ordered = sorted(probe.fixes, key=lambda it: (it not in book.favoured, book.switches_off(it)))
    for changes in ordered:
        changed = trial.under(changes)
        if (miss := _miss(changed, probe, band)) is None:
            continue
        tried.append(_Tried(changes, miss, _drained(trial, changed, probe)))
        if not (miss or tried[-1].drains) and len(proofs) < _MOST_CONFIRMED:
            prove(tried[-1])
            if proofs and proofs[-1].confirmed:
                return _confirmed(proofs[-1], probe, book)
    if not tried:
        return Fix()
    if not proofs:  # one that spoils the game is named only if no other helps
        nearer = (_miss(trial, probe, band) or 0) - probe.gauge.metric(trial.game).margin
        prove(min(tried, key=lambda it: (it.miss >= nearer, bool(it.drains), it.miss)))
    if not proofs:
        text = f"No fix is confirmed among {_tried_words(tried)}."
        return Fix(text, text)
    if proofs[0].confirmed:
        return _confirmed(proofs[0], probe, book)
    return _nearest(trial, proofs[0], tried, probe, book)


def advice(game: Game, changes: Changes, book: Questions) -> str:
    """For example `rule that shells are rounded up: set shell_count=round-up`."""
    clauses, settings = [], []
    for name, value in changes.items():
        settings.append(f"{name}={spell(value)}")
        if clause := book.says(name, value):
            clauses.append(clause)
            continue
        _, declared, today = declaration(game, name)
        meaning = uncapitalised(declared.meaning.partition(";")[0]) if declared else ""
        settings[-1] += f" ({f'{meaning}; ' * bool(meaning)}today {spell(today)})"
    lead = "switch a rule off, so that" if book.switches_off(changes) else "rule that"
    return f"{lead} {listed(clauses)}: " * bool(clauses) + f"set {listed(settings)}"


def _miss(changed: Trial, probe: Probe, band: Callable[[Trial], Band]) -> float | None:
    """How far the gauge is from lying deep enough in its band to be confirmed there."""
    miss = None
    for part in (FIRST_LOOK, 1) if probe.gauge.searches else (FIRST_LOOK, SECOND_LOOK, 1):
        if (found := probe.gauge.find(changed.smaller(part))) is None:
            break
        deep = band(changed).widened(-found.halfwidth * math.sqrt(part))
        miss = deep.distance(found.mean)
        if miss > found.halfwidth or deep.holds(found):
            break
    return miss


def _drained(trial: Trial, changed: Trial, probe: Probe) -> Figure | None:
    """The first thing that is to be kept up, and is not."""
    for kept in probe.keep:
        figure = metric(kept) if isinstance(kept, str) else kept
        before, after = (figure.find(it.smaller(FIRST_LOOK)) for it in (trial, changed))
        if before and (after is None or after.mean < KEPT * before.mean):
            return figure
    return None


def _confirmed(proof: _Proof, probe: Probe, book: Questions) -> Fix:
    changes = proof.tried.changes
    gist = f"{sentence(advice(proof.fresh.game, changes, book))} {_result(proof, probe)}."
    text = f"{gist} {_side_effects(proof.fresh, changes, probe)}"
    return Fix(text, gist, changes, _evidence(proof, probe))


def _nearest(
    trial: Trial, proof: _Proof, tried: list[_Tried], probe: Probe, book: Questions
) -> Fix:
    """What was tried, the change that came nearest, and why that is no fix."""
    game, changes, evidence = trial.game, proof.tried.changes, _evidence(proof, probe)
    gist = (
        f"No fix is confirmed among {_tried_words(tried)}. The nearest is to "
        f"{advice(game, changes, book)}. {_result(proof, probe)}{_shortfall(trial, proof, probe)}."
    )
    more = _side_effects(proof.fresh, changes, probe)
    if draining := sum(bool(it.drains) for it in tried):
        more += f" Of those tried, {counted(draining, 'change')} would take too much from the game."
    if probe.house_rule and (found := probe.house_rule[1].find(proof.fresh)):
        rule, figure = probe.house_rule
        evidence[f"{figure.name}, afresh"] = found
        house = f"A house rule, {rule}, would instead bring it to {figure.words(game, found)}."
        return Fix(f"{gist} {more} {house}", f"{gist} {house}", {}, evidence)
    return Fix(f"{gist} {more}", gist, {}, evidence)


def _tried_words(tried: list[_Tried]) -> str:
    names = list(dict.fromkeys(_name_words(name) for it in tried for name in it.changes))
    if (others := len(names) - _MOST_RULES_NAMED + 1) > 1:
        names[-others:] = [counted(others, "other rule")]
    return f"{counted(len(tried), 'small change')} to {listed(names)}"


def _name_words(name: str) -> str:
    """For example `cannon range`, for the cell `weapons.cannon.range`."""
    return spaced(" ".join(name.split(".")[-2:]))


def _result(proof: _Proof, probe: Probe) -> str:
    lead = "That" if proof.found.n == 1 else "On fresh games that"
    words = (probe.proof or probe.gauge).words(proof.fresh.game, proof.found)
    return f"{lead} brings {probe.proof.name if probe.proof else 'it'} to {words}"


def _shortfall(trial: Trial, proof: _Proof, probe: Probe) -> str:
    game, fresh, band = trial.game, proof.fresh.smaller(SECOND_LOOK), proof.band
    if kept := proof.tried.drains:
        name = uncapitalised(game.metrics[kept.name].label) if kept.name in game.metrics else None
        before, after = kept.find(fresh), kept.find(fresh.under(proof.tried.changes))
        if not (before and after):
            return ", but the usual game cannot be played that way"
        fall = (kept.words(game, it) for it in (before, after))
        return f", but it takes {name or kept.name} from {' to '.join(fall)}"
    if not (left := band.distance(proof.found.mean)) > proof.found.halfwidth:
        return ", at the edge of what is healthy"
    today = probe.gauge.estimate(trial).mean
    if band.side(proof.found.mean) == -band.side(today):
        return ", which is too far the other way"
    gained = band.distance(today) - left
    return ", which is no real gain" * (gained < probe.gauge.metric(game).margin)


def _evidence(proof: _Proof, probe: Probe) -> dict[str, Estimate]:
    return {f"{(probe.proof or probe.gauge).under(proof.tried.changes).name}, afresh": proof.found}


def _side_effects(fresh: Trial, changes: Changes, probe: Probe) -> str:
    game, fresh = fresh.game, fresh.smaller(SECOND_LOOK)
    wins = probe.gauge.name.startswith("win_") and probe.from_even
    own = [name for name in game.metrics if wins and name.removeprefix("win_").isdecimal()]
    moves = {name: metric(name).under(changes) - metric(name) for name in game.metrics}
    found = {name: (game.metrics[name], it) for name in moves if (it := moves[name].find(fresh))}
    effects = side_effects(judged(found, fresh.count).values(), [probe.gauge.name, *own])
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
