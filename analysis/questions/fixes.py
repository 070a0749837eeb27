"""The smallest change that brings an answer's figure into its band, confirmed on fresh luck."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ludometry.analysis.estimates import Estimate
from ludometry.analysis.questions.bands import Band
from ludometry.analysis.questions.figures import metric
from ludometry.analysis.questions.probes import Probe, Questions, counted
from ludometry.analysis.questions.support import FIRST_LOOK, SECOND_LOOK
from ludometry.analysis.questions.trials import Changes, Trial
from ludometry.analysis.rules.values import spell
from ludometry.analysis.studies.telling import rules_words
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
    gauge, confirmations = probe.gauge, 0
    misses: list[tuple[float, int, Changes]] = []
    for changes in probe.fixes:
        changed = trial.under(changes)
        found = gauge.find(changed.smaller(FIRST_LOOK))
        if found is None or not _keeps_the_game(trial, changed, probe):
            continue
        wanted = band(changed)
        if wanted.distance(found.mean) <= found.halfwidth and not gauge.searches:
            found = gauge.find(changed.smaller(SECOND_LOOK)) or found
        misses.append((wanted.distance(found.mean), len(misses), changes))
        if misses[-1][0] == 0 and confirmations < _MOST_CONFIRMED:
            confirmations += 1
            fresh = trial.afresh(_FIRST_FRESH + confirmations)
            if (found := gauge.find(fresh.under(changes))) and wanted.holds(found):
                text = (
                    f"{_advice(trial, changes, book)} On fresh games that brings it to "
                    f"{gauge.words(changed.game, found)}. {_side_effects(fresh, changes, probe)}"
                )
                text = text.replace("On fresh games that", "That") if found.n == 1 else text
                return Fix(text, changes, {f"{gauge.under(changes).name}, afresh": found})
    if not misses:
        return (
            Fix("No small change was found that keeps the rest of the game.")
            if probe.fixes
            else Fix()
        )
    nearest = gauge.under(min(misses)[2])
    text = f"No fix is confirmed among the {counted(len(misses), 'small change')} tried."
    if (found := nearest.find(trial.afresh(_FIRST_FRESH))) is None:
        return Fix(text)
    text += f" The nearest, {rules_words(min(misses)[2])}, gives {gauge.words(trial.game, found)}."
    return Fix(text, {}, {f"{nearest.name}, afresh": found})


def _keeps_the_game(trial: Trial, changed: Trial, probe: Probe) -> bool:
    for name in probe.keep:
        before, after = (metric(name).find(it.smaller(FIRST_LOOK)) for it in (trial, changed))
        if before and (after is None or after.mean < KEPT * before.mean):
            return False
    return True


def _advice(trial: Trial, changes: Changes, book: Questions) -> str:
    name, value = next(iter(changes.items()))
    if clause := book.words.get(name, {}).get(spell(value)):
        return f"Rule that {clause}: set {rules_words(changes)}."
    declared = trial.game.spec.parameters.get(name)
    if declared is None or not declared.meaning:
        return f"Set {rules_words(changes)}."
    meaning = declared.meaning.partition(";")[0]
    today = f"{meaning[0].lower()}{meaning[1:]}; today {spell(trial.rules[name])}"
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
    named = [it for it in effects if it in kinds.values()][:_MOST_EFFECTS]
    said = [
        f"{it.metric.label[0].lower()}{it.metric.label[1:]} "
        f"{moves[it.metric.name].words(game, it.difference)}"
        for it in named
    ]
    more = len(effects) - len(said)
    said += [f"and {counted(more, 'other')}"] * bool(more)
    return f"Side effects: {'; '.join(said)}."
