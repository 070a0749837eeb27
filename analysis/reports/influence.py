"""What a report's conclusions rest on: readings and stand-ins, the most influential first."""

from collections import Counter
from collections.abc import Iterable

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import counted, listed, rounded, spaced, uncapitalised
from ludometry.analysis.measure.effects import Effect, judged
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.play.match import Match
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.nudges import nudges
from ludometry.analysis.reports.headlines import answers_in
from ludometry.analysis.studies.axes import axis_of
from ludometry.analysis.studies.space import Space

_BOOKKEEPING = ("decisions", "capped")
_MOST_STEPS = 8
_OPEN = ("reading", "stand-in")
_FLIPS = "Answers changed"


def influence(study: Study) -> TextTable:
    """Each open rule, with how many answers it can change and its strongest alternative.

    That is the other reading, single step or answers' nudge that moves any metric by most margins.
    It and the metric are picked on one seed and measured on another.
    """
    game = study.game
    names = [
        name
        for name, it in game.spec.parameters.items()
        if it.origin in _OPEN or game.ruleset.values[name] != game.defaults.values.get(name)
    ]
    games = min(study.count(), by_effort(study.effort, 500, 4000, 20_000))
    failures: list[FailedGames] = []
    picked = _strongest_steps(study.afresh(), names, max(games // 4, 30), failures)
    matches = {name: study.match(match.game) for name, (match, _) in picked.items()}
    measured = _compared(study, matches.values(), games, "Weighing the open rules", failures)
    effects = {
        name: _effect(study, found, metric, games)
        for name, (_, metric) in picked.items()
        if (found := measured.get(matches[name])) and metric in found.differences
    }
    flips = Counter(
        name
        for found in answers_in(study)
        for name in {it.partition("=")[0] for it in [*found.depends_on, *found.checks.stand_ins]}
    )
    ranked = sorted(effects, key=lambda name: (-flips[name], -effects[name].margins))
    idle = [name for name in ranked if effects[name].verdict == "same" and not flips[name]]
    rows = [
        [_rule(study, name), _step(name, picked[name][0], effects[name]), str(flips[name])]
        for name in ranked
        if name not in idle
    ]
    if idle:
        settings = listed(f"{name}={spell(picked[name][0].game.rules[name])}" for name in idle)
        others = counted(len(idle), "other rule" if rows else "rule").capitalize()
        rows.append([others, f"Nothing that players would notice, with {settings}", "0"])
    rows += [[_rule(study, name), "Not measured", ""] for name in names if name not in effects]
    rows += [["A failure", f"{it.text} To repeat it: {it.command}", ""] for it in failures]
    if tables := [name for name in game.spec.components if game.origin(name) in _OPEN]:
        how = f"Not measured. Put in your own, as with --set {tables[0]}=FILE"
        rows.append([f"Stand-in tables: {listed(map(spaced, tables))}", how, ""])
    return TextTable("", ["What is open", "Its strongest alternative", _FLIPS], rows, [_FLIPS])


def _compared(
    study: Study, matches: Iterable[Match], games: int, doing: str, failures: list[FailedGames]
) -> dict[Match, Summary]:
    """Each match against today's, but for those whose games fail, which are added to `failures`."""
    left = list(matches)
    while True:
        try:
            return dict(zip(left, study.compare(left, games, doing)[1:], strict=True))
        except FailedGames as failure:
            if failure.match is study.match():
                raise
            failures.append(failure)
            left.remove(failure.match)


def _strongest_steps(
    study: Study, names: list[str], games: int, failures: list[FailedGames]
) -> dict[str, tuple[Match, str]]:
    steps: list[tuple[str, Match]] = []
    for name in names:
        space = Space(study.game, [axis := axis_of(study.game, name)])
        values = [it[name] for it in nudges(study.game, name)] + list(axis.one_step(axis.today))
        distinct = {spell(it): tuple(it) if isinstance(it, list) else it for it in values}
        playable = (space.playable(study, (value,), []) for value in distinct.values())
        steps += [(name, match) for match in list(filter(None, playable))[:_MOST_STEPS]]
    measured = _compared(study, (it for _, it in steps), games, "Stepping the open rules", failures)
    best: dict[str, tuple[float, Match, str]] = {}
    for name, match in (step for step in steps if step[1] in measured):
        size, metric = _largest(study, measured[match])
        if name not in best or size > best[name][0]:
            best[name] = (size, match, metric)
    return {name: (match, metric) for name, (_, match, metric) in best.items()}


def _largest(study: Study, measured: Summary) -> tuple[float, str]:
    """The metric that has surely moved by most margins, so that a noisy one does not win."""
    metrics = study.game.metrics
    return max(
        ((abs(found.mean) - found.halfwidth) / (metrics[name].margin or 1), name)
        for name, found in measured.differences.items()
        if name not in _BOOKKEEPING
    )


def _effect(study: Study, measured: Summary, picked: str, games: int) -> Effect:
    """The picked metric's. It is `same` only if every other metric is too."""
    metrics = study.game.metrics
    found = {name: (metrics[name], it) for name, it in measured.differences.items()}
    effects = judged({name: it for name, it in found.items() if name not in _BOOKKEEPING}, games)
    if effects[picked].verdict in ("higher", "lower"):
        return effects[picked]
    rank = {"same": 0, "cannot-tell": 1}
    return max(effects.values(), key=lambda it: (rank.get(it.verdict, 2), it.margins))


def _rule(study: Study, name: str) -> str:
    game = study.game
    meaning = game.spec.parameters[name].meaning.partition(":")[0].partition(";")[0] or name
    return f"{meaning.replace('`', '')} ({game.origin(name)}, now {spell(game.rules[name])})"


def _step(name: str, match: Match, effect: Effect) -> str:
    change = questions_of(match.game).when({name: match.game.rules[name]})
    change = change[0].upper() + change[1:]
    if effect.verdict == "same":
        return f"{change}: nothing that players would notice"
    if effect.verdict == "cannot-tell":
        return f"{change}: no effect that these games can show"
    moved = rounded(effect.difference, effect.metric.share, True)
    return f"{change}: {uncapitalised(effect.metric.label)} {moved}"
