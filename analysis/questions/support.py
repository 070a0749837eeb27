"""Whether an answer survives other players, each other reading, and a nudge to each stand-in."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ludometry.analysis.display.wording import counted, listed, sentence, spaced
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.criteria import Criterion, questions_of
from ludometry.analysis.questions.nudges import nudges, other_readings
from ludometry.analysis.questions.scenarios import Failed, Scenario
from ludometry.analysis.questions.statistics import Statistic
from ludometry.analysis.stats.bands import Band, is_trusted
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import clear_of, games_needed
from ludometry.analysis.studies.telling import rules_words

FIRST_LOOK = 1 / 8
"""The part of the games that a check plays first. One that is still open plays `SECOND_LOOK`."""
SECOND_LOOK = 1 / 2
LAST_LOOK = 2
"""For a check that is still open, and leans against the answer."""
_MOST_NAMED = 3


@dataclass(frozen=True)
class Check:
    """One other condition. It `holds`, `flips`, is `open`, `refused` or `failed`."""

    kind: str
    """`style`, `search`, `reading` or `stand-in`."""
    name: str
    setting: str
    words: str
    scenario: Scenario
    outcome: str = "refused"
    found: Estimate | None = None
    doubtful: bool = False
    """Whether its own interval, uncorrected, lies outside what the answer claims."""


@dataclass(frozen=True)
class Support:
    """The `verdict` is `holds`, `depends`, `cannot-tell` or `not-checked`."""

    verdict: str
    text: str
    depends_on: list[str] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    not_checked: list[str] = field(default_factory=list)
    games_needed: int | None = None
    evidence: dict[str, Estimate] = field(default_factory=dict)


def outcome(found: Estimate, stretch: Band, margin: float, tests: int) -> str:
    """Whether an estimate stays in the stretch of values that the answer claims.

    It `flips` only if it is outside by more than luck would allow in so many `tests`. Otherwise it
    `holds` if its interval strays no more than a margin, which nobody would notice.
    """
    if not is_trusted(found):
        return "open"
    outer = stretch.widened(1e-9)
    if clear_of(found, outer.low, tests) < 0 or clear_of(found, outer.high, tests) > 0:
        return "flips"
    return "holds" if stretch.widened(margin).holds(found) else "open"


def unsettled(scenario: Scenario, statistic: Statistic, found: Estimate, band: Band) -> Support:
    """The support of an answer whose own interval lies across the edge of its band."""
    margin = statistic.metric(scenario.game).margin
    gap = min(abs(found.mean - band.low), abs(found.mean - band.high))
    games = scenario.usual_games(statistic.searches)
    needed = max(games_needed(found, max(2 * gap, margin / 2), games) or 0, 2 * games)
    rest = ["other players", "other readings", "stand-ins"]
    text = (
        f"The interval lies across the edge of the band. About {needed:,} games would tell, unless "
        f"the figure is at the very edge. Not checked until then: {listed(rest)}."
    )
    return Support("cannot-tell", text, not_checked=rest, games_needed=needed)


def support_of(
    scenario: Scenario, criterion: Criterion, stretch: Callable[[Scenario], Band], headline: bool
) -> Support:
    """Try the statistic under every other condition that the effort allows."""
    statistic, (checks, skipped) = criterion.statistic, _plan(scenario, criterion, headline)
    costly = statistic.searches or scenario.searches
    margin = statistic.metric(scenario.game).margin

    def tried(check: Check) -> Check:
        looks = [FIRST_LOOK, SECOND_LOOK, LAST_LOOK]
        if check.kind == "search":
            looks = [1 if headline else 1 / 4]
        elif costly or check.kind == "stand-in":
            looks = looks[: 1 if costly else 2]
        for part in looks:
            try:
                found = statistic.estimate(check.scenario.smaller(part))
            except Inapplicable as why:
                return replace(check, outcome="failed") if isinstance(why, Failed) else check
            claimed = stretch(check.scenario)
            result = outcome(found, claimed, margin, len(looks) * len(checks))
            outside = claimed.distance(found.mean)
            check = replace(check, outcome=result, found=found, doubtful=outside > found.halfwidth)
            if result != "open" or (part == SECOND_LOOK and not outside):
                break
        return check

    return _summed_up(scenario, statistic, scenario.each(tried, checks), skipped)


def _plan(
    scenario: Scenario, criterion: Criterion, headline: bool
) -> tuple[list[Check], list[str]]:
    game, effort, statistic = scenario.game, scenario.study.effort, criterion.statistic
    costly, skipped = statistic.searches or scenario.searches, list(criterion.unchecked)
    if costly and effort == "quick":
        return [], [*skipped, "other players, readings and stand-ins (at quick effort)"]
    checks = [] if statistic.own_players else list(_other_players(scenario))
    if not (statistic.own_players or costly):
        if game.searchable and (headline or effort == "thorough"):
            who = scenario.budget.searcher
            words = "for players who search ahead"
            checks.append(Check("search", "players", f"players={who}", words, scenario.by(who)))
        else:
            skipped.append("players who search ahead")
    for it in other_readings(game):
        words = questions_of(game).when(it)
        checks.append(Check("reading", next(iter(it)), rules_words(it), words, scenario.under(it)))
    for name in _stand_ins(game):
        if costly or not (near := nudges(game, name)):
            skipped += ["the stand-ins"] if costly else [f"the stand-in {name}"]
            continue
        checks += [Check("stand-in", name, rules_words(it), "", scenario.under(it)) for it in near]
    return checks, _merged(skipped)


def _merged(skipped: Sequence[str]) -> list[str]:
    lead = "the stand-in "
    names = [it.removeprefix(lead) for it in skipped if it.startswith(lead)]
    rest = [it for it in dict.fromkeys(skipped) if not it.startswith(lead)]
    return rest + [f"other stand-ins for {listed(map(spaced, names))}"] * bool(names)


def _other_players(scenario: Scenario) -> Iterator[Check]:
    seated = {str(player) for player in scenario.players}
    styles = [style for style in scenario.game.spec.styles if {style} != seated] or ["random"]
    for style in styles:
        words = f"for {style} players"
        yield Check("style", "players", f"players={style}", words, scenario.by(style))


def _stand_ins(game: Game) -> list[str]:
    counted_by = {it.cells.component for it in game.spec.parameters.values() if it.cells}
    names = [*game.spec.parameters, *(it for it in game.spec.components if it not in counted_by)]
    return [name for name in names if game.origin(name) == "stand-in"]


def _summed_up(
    scenario: Scenario, statistic: Statistic, checks: Sequence[Check], skipped: list[str]
) -> Support:
    def those(result: str, stand_in: bool = False) -> list[Any]:
        return [it for it in checks if (it.outcome, it.kind == "stand-in") == (result, stand_in)]

    flips, held, still_open = those("flips"), those("holds"), those("open")
    tipped, refused = those("flips", True), those("refused")
    needed = max((_needed(scenario, statistic, it) for it in still_open), default=None)
    if refused:
        skipped = [*skipped, f"the cases where it does not apply ({_named(refused)})"]
    if failed := those("failed") + those("failed", True):
        skipped = [*skipped, f"{listed(it.setting for it in failed)}, where the game failed"]
    parts = [_changes(statistic, flips)] * bool(flips)
    parts += [f"It holds for {_tally(held, 'other')}"] * bool(held)
    if still_open:
        parts.append(f"It would take about {needed:,} games to tell {_named(still_open)}")
    if tipped:
        parts.append(f"Stand-ins that can flip it: {listed(it.setting for it in tipped)}")
    elif those("holds", True) or those("open", True):
        parts.append("No nudge to a stand-in was seen to flip it")
    parts += [f"Not checked: {'; '.join(skipped)}"] * bool(skipped)
    verdict = "holds" if held else "not-checked"
    # Searchers play too few games to settle much, so they count only if they raise a doubt.
    if flips or any(it.kind != "search" or it.doubtful for it in still_open):
        verdict = "depends" if flips else "cannot-tell"
    return Support(
        verdict,
        " ".join(map(sentence, parts)) or "The game has no other reading to try it under.",
        list(dict.fromkeys(it.name for it in flips)),
        list(dict.fromkeys(it.name for it in tipped)),
        [it.setting for it in checks if it.outcome in ("holds", "flips")],
        skipped + [f"{it.setting} (too few games)" for it in still_open + those("open", True)],
        needed if verdict == "cannot-tell" else None,
        {f"{statistic.name} with {it.setting}": it.found for it in flips + tipped},
    )


def _changes(statistic: Statistic, flips: Sequence[Any]) -> str:
    named, rest = flips[:_MOST_NAMED], flips[_MOST_NAMED:]
    said = [f"{it.words}, at {statistic.words(it.scenario.game, it.found)}" for it in named]
    said += [f"and for {_tally(rest, 'more')}"] * bool(rest)
    return f"The answer changes {'; '.join(said)}"


def _named(checks: Sequence[Check]) -> str:
    few = len(checks) < _MOST_NAMED
    return listed(it.words for it in checks) if few else f"for {_tally(checks, 'other')}"


def _tally(checks: Sequence[Check], other: str) -> str:
    styles, readings = (sum(it.kind == kind for it in checks) for kind in ("style", "reading"))
    said = [f"{counted(styles, f'{other} style')} of play"] * bool(styles)
    said += [counted(readings, f"{other} reading")] * bool(readings)
    return listed(said + ["players who search ahead"] * (len(checks) > styles + readings))


def _needed(scenario: Scenario, statistic: Statistic, check: Check) -> int:
    """The games behind a main figure at which this check would resolve one margin."""
    assert check.found is not None
    games = scenario.usual_games(check.kind == "search" or statistic.searches)
    margin = statistic.metric(scenario.game).margin or math.inf
    return max(games_needed(check.found, margin, games) or 0, 2 * games)
