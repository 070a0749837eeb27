"""What a report's conclusions rest on: readings and stand-ins, the most influential first."""

from collections import Counter
from collections.abc import Iterable

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import rounded, titled
from ludometry.analysis.measure.effects import Effect, judged
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import FailedGames, Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.play.match import Match
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.nudges import nudges
from ludometry.analysis.questions.origins import stand_ins
from ludometry.analysis.reports.budgets import scripted
from ludometry.analysis.reports.headlines import answers_in
from ludometry.analysis.studies.axes import axis_of
from ludometry.analysis.studies.space import Space

BOOKKEEPING = ("decisions", "capped")
"""Metrics that tell of the model, and not of the game."""
_MOST_STEPS = 8
_FLIPS, _UNTRIED = "Answers changed", "not tried"


def open_rules(game: Game) -> dict[str, str]:
    """The origin of each rule and table that is a reading or a stand-in."""
    readings = [name for name in game.spec.parameters if game.origin(name) == "reading"]
    return dict.fromkeys(readings, "reading") | dict.fromkeys(stand_ins(game), "stand-in")


def tallies(study: Study) -> tuple[Counter[str], Counter[str]]:
    """For each rule, how many answers were tried with another value, and how many it changed."""
    tried, flips = Counter[str](), Counter[str]()
    for found in answers_in(study):
        flipped = dict.fromkeys([*found.depends_on, *found.checks.stand_ins])
        tried.update({*flipped, *(it.partition("=")[0] for it in found.checks.checked)})
        flips.update(list(flipped))
    return tried, flips


def influence(study: Study) -> TextTable:
    """Each open rule, with how many answers it can change and its strongest alternative.

    That is the other reading, single step or answers' nudge that moves any metric by most margins.
    It and the metric are picked on one seed and measured on another.
    """
    game, (tried, flips), study = study.game, tallies(study), scripted(study)
    names = [name for name in open_rules(game) if name in game.spec.parameters]
    games = min(study.count(), by_effort(study.effort, 2000, 8000, 20_000))
    failures: list[FailedGames] = []
    picked = _strongest_steps(study.afresh(), names, max(games // 8, 30), failures)
    matches = {name: study.match(match.game) for name, (match, _) in picked.items()}
    measured = _compared(study, matches.values(), games, "Weighing the open rules", failures)
    effects = {
        name: _effect(study, found, metric, games)
        for name, (_, metric) in picked.items()
        if (found := measured.get(matches[name])) and metric in found.differences
    }
    steps = {name: _step(name, picked[name][0], it) for name, it in effects.items()}
    steps |= {it: (f"Put in your own with --set {it}=FILE", _UNTRIED) for it in game.components}
    size = Counter({name: it.margins for name, it in effects.items()})
    rows = [
        [
            _rule(game, name),
            *steps.get(name, ("", _UNTRIED)),
            f"{flips[name]} of {tried[name]}" if tried[name] else _UNTRIED,
        ]
        for name in sorted(open_rules(game), key=lambda name: (-flips[name], -size[name]))
    ]
    rows += [["A failure", it.text, f"To repeat it: {it.command}", ""] for it in failures]
    header = ["What is open", "Its strongest alternative", "What that moves most", _FLIPS]
    return TextTable("", header, rows, [_FLIPS])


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
        if name not in BOOKKEEPING
    )


def _effect(study: Study, measured: Summary, picked: str, games: int) -> Effect:
    """The picked metric's. It is `same` only if every other metric is too."""
    metrics = study.game.metrics
    found = {name: (metrics[name], it) for name, it in measured.differences.items()}
    effects = judged({name: it for name, it in found.items() if name not in BOOKKEEPING}, games)
    if effects[picked].verdict in ("higher", "lower"):
        return effects[picked]
    rank = {"same": 0, "cannot-tell": 1}
    return max(effects.values(), key=lambda it: (rank.get(it.verdict, 2), it.margins))


def meaning_of(game: Game, name: str) -> str:
    """What a rule or a table is, in short."""
    declared = game.spec.parameters.get(name) or game.spec.components[name]
    return declared.meaning.partition(":")[0].partition(";")[0].replace("`", "") or titled(name)


def _rule(game: Game, name: str) -> str:
    now = f", now {spell(game.rules[name])}" if name in game.rules else ""
    return f"{meaning_of(game, name)} ({game.origin(name)}{now})"


def _step(name: str, match: Match, effect: Effect) -> tuple[str, str]:
    change = questions_of(match.game).when({name: match.game.rules[name]})
    moved = f"{effect.metric.label}: {rounded(effect.difference, effect.metric.share, True)}"
    unmoved = {"same": "Nothing that players would notice", "cannot-tell": "Too few games to tell"}
    return change[0].upper() + change[1:], unmoved.get(effect.verdict, moved)
