"""The smallest change that brings an answer's figure into its band, confirmed on fresh luck."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from ludometry.analysis.estimates import Estimate
from ludometry.analysis.questions.bands import Band
from ludometry.analysis.questions.figures import metric
from ludometry.analysis.questions.probes import Probe, Questions, counted
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK
from ludometry.analysis.questions.trials import Changes, Trial
from ludometry.analysis.rules.values import spell
from ludometry.analysis.studies.axes import declaration
from ludometry.analysis.studies.telling import count_words, rules_words
from ludometry.analysis.studies.verdicts import judged, side_effects

KEPT = 0.75
"""A fix must leave this much of each metric that it is to keep up."""
_MOST_CONFIRMED = 3
_MOST_EFFECTS = 3
_FIRST_FRESH = 10


@dataclass(frozen=True)
class Fix:
    """`rules` is empty unless a change was confirmed."""

    text: str = ""
    rules: Changes = field(default_factory=dict)
    evidence: dict[str, Estimate] = field(default_factory=dict)


def smallest_fix(trial: Trial, probe: Probe, band: Callable[[Trial], Band], book: Questions) -> Fix:
    """The first of the probe's fixes that works, or else the nearest."""
    misses: list[tuple[float, Changes]] = []
    attempts: list[Fix] = []
    emptying = 0
    for changes in sorted(probe.fixes, key=lambda it: it not in book.favoured):
        changed = trial.under(changes)
        if (miss := _miss(changed, probe, band)) is None:
            continue
        if not _keeps_the_game(trial, changed, probe):
            emptying += 1
        elif miss or len(attempts) == _MOST_CONFIRMED:
            misses.append((miss, changes))
        else:
            attempts.append(_confirm(trial, probe, changes, band, book, len(attempts)))
            if attempts[-1].rules:
                return attempts[-1]
    if not (tried := len(misses) + emptying + len(attempts)):
        return Fix()
    today = (_miss(trial, probe, band) or 0) - probe.gauge.metric(trial.game).margin
    if not attempts and any(miss < today for miss, _ in misses):
        attempts.append(_confirm(trial, probe, min(misses, key=lambda it: it[0])[1], band, book, 0))
    nearest = attempts[0] if attempts else Fix()
    text = f"No fix is confirmed after trying {count_words(tried, 'small change')}"
    text += (
        f", of which {emptying} would change the rest of the game too much." if emptying else "."
    )
    return nearest if nearest.rules else replace(nearest, text=f"{text} {nearest.text}".strip())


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


def _confirm(
    trial: Trial,
    probe: Probe,
    changes: Changes,
    band: Callable[[Trial], Band],
    book: Questions,
    attempt: int,
) -> Fix:
    """Measure a change on luck that nothing else has used."""
    fresh, proof = trial.afresh(_FIRST_FRESH * (1 + attempt)), (probe.proof or probe.gauge)
    if (found := proof.find(fresh.under(changes))) is None:
        return Fix()
    lead, what = (
        "That" if found.n == 1 else "On fresh games that",
        proof.name if probe.proof else "it",
    )
    result = f"{lead} brings {what} to {proof.words(trial.game, found)}."
    evidence = {f"{proof.under(changes).name}, afresh": found}
    if not band(trial.under(changes)).holds(found):
        return Fix(f"The best hope was {rules_words(changes)}. {result}", {}, evidence)
    text = f"{_advice(trial, changes, book)} {result} {_side_effects(fresh, changes, probe)}"
    return Fix(text, changes, evidence)


def _keeps_the_game(trial: Trial, changed: Trial, probe: Probe) -> bool:
    """Whether all that is to be kept up stays up."""
    for kept in probe.keep:
        figure = metric(kept) if isinstance(kept, str) else kept
        before, after = (figure.find(it.smaller(FIRST_LOOK)) for it in (trial, changed))
        if before and (after is None or after.mean < KEPT * before.mean):
            return False
    return True


def _advice(trial: Trial, changes: Changes, book: Questions) -> str:
    name, value = next(iter(changes.items()))
    if clause := book.words.get(name, {}).get(spell(value)):
        return f"Rule that {clause}: set {rules_words(changes)}."
    _, declared, today = declaration(trial.game, name)
    meaning = declared.meaning.partition(";")[0] if declared else ""
    today = f"{meaning[:1].lower()}{meaning[1:]}; today {spell(today)}".removeprefix("; ")
    linked = {key: it for key, it in changes.items() if key != name}
    return f"Set {name}={spell(value)} ({today}){f', with {rules_words(linked)}' * bool(linked)}."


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
        f"{it.metric.label[0].lower()}{it.metric.label[1:]} "
        f"{moves[it.metric.name].words(game, it.difference)}"
        for it in named
    ]
    more = len(effects) - len(said)
    said += [f"and {counted(more, 'other')}"] * bool(more)
    return f"Side effects: {'; '.join(said)}."
