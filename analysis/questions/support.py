"""Whether an answer survives other players, each other reading, and a nudge to each stand-in."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ludometry.analysis.display.wording import counted, listed, sentence
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.seating import win_metric
from ludometry.analysis.questions.criteria import Criterion, questions_of
from ludometry.analysis.questions.judging import Verdict
from ludometry.analysis.questions.nudges import nudges, other_readings
from ludometry.analysis.questions.origins import stand_ins
from ludometry.analysis.questions.scenarios import Failed, Scenario
from ludometry.analysis.questions.statistics import Measured, Statistic, metric
from ludometry.analysis.stats.bands import Band, is_trusted
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import clear_of, games_needed
from ludometry.analysis.studies.telling import rules_words

FIRST_LOOK = 1 / 8
"""The part of the games that a check plays first. One that is still open plays `SECOND_LOOK`."""
SECOND_LOOK = 1 / 2
LAST_LOOK = 2
"""For a check that is still open, and leans against the answer."""
_GLIMPSE = 1 / 16
"""Learned players' games are dear, so their checks begin with fewer."""
_MOST_NAMED = 3
_KINDS = {
    "style": "other players",
    "search": "players who search ahead",
    "reading": "other readings",
    "stand-in": "the stand-ins",
}
_HOPELESS = 0.2
"""A team that wins less than this part of today's games has no game to play."""

Stretch = Callable[[Scenario], Band]


@dataclass(frozen=True)
class Check:
    """One other condition.

    It `holds`, `flips`, is `open`, `refused`, `failed` or `unplayable`, or is `fixed` by the
    question itself.
    """

    kind: str
    """`style`, `search`, `reading` or `stand-in`."""
    name: str
    setting: str
    words: str
    scenario: Scenario
    outcome: str = "refused"
    found: Estimate | None = None
    statistic: Statistic | None = None
    """What `found` is of: the question's figure, or another that its sentence states."""
    doubtful: bool = False
    """Whether its own interval, uncorrected, lies outside what the answer claims."""
    why: str = ""
    disputed: bool = False
    """Whether its learners disagree, so that more games would not settle it."""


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
    casual: Estimate | None = None
    """The figure for casual players, where their answer is not that of practised ones."""
    unplayable: list[str] = field(default_factory=list)
    """The rules that leave no game to play under some other reading."""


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


def unsettled(verdict: Verdict) -> Support:
    """The support of an answer whose own interval lies across the edge of its band."""
    scenario, statistic, measured = verdict.settled, verdict.criterion.statistic, verdict.measured
    margin, found, band = verdict.metric.margin, verdict.figure, verdict.band
    gap = min(abs(found.mean - band.low), abs(found.mean - band.high))
    games = round(scenario.usual_games(statistic.searches) * scenario.part)
    needed = max(games_needed(found, max(2 * gap, margin / 2), games) or 0, 2 * games)
    rest = ["other players", "other readings", "stand-ins"]
    remedy = f"About {needed:,} games would tell, unless the figure is at the very edge"
    if measured.disputed:
        remedy = "The learners disagree by more than luck, so longer training may tell"
    said = [
        "These games cannot tell which side of the line the figure is on",
        _learners(scenario, statistic, measured),
    ]
    said += [remedy, f"Not checked until then: {listed(rest)}"]
    text = " ".join(map(sentence, filter(None, said)))
    return Support("cannot-tell", text, not_checked=rest, games_needed=needed)


def support_of(verdict: Verdict, only: str = "") -> Support:
    """Try the claim under every other condition that the effort allows, or `only` one kind."""
    scenario, criterion, measured = verdict.scenario, verdict.criterion, verdict.measured
    headline, side = verdict.question.headline, verdict.side
    statistic, (checks, skipped) = criterion.statistic, _plan(scenario, criterion, headline)
    costly, played = statistic.searches or scenario.searches, measured.trace.rules
    facts = [it for it in criterion.facts if side in it.sides]

    def looked(check: Check, figure: Statistic, claim: Stretch) -> Check:
        looks = [FIRST_LOOK, SECOND_LOOK, LAST_LOOK]
        if check.kind == "search":
            looks = [1 if headline else 1 / 4]
        elif costly or check.kind == "stand-in":
            looks = looks[: 1 if costly else 2]
        if check.scenario.learns and not (costly or scenario.study.games):
            looks = [_GLIMPSE, *looks[: 2 if criterion.neutral else None]]
        tests, margin = len(looks) * len(checks), figure.metric(scenario.game).margin
        for part in looks:
            try:
                seen = figure.measure(check.scenario.smaller(part))
            except Inapplicable as why:
                return replace(check, outcome="failed") if isinstance(why, Failed) else check
            a_rule = figure is statistic and check.name != "players"
            if a_rule and played and seen.trace.rules == played:
                return replace(check, outcome="fixed")
            found, claimed = seen.found, claim(check.scenario)
            result = outcome(found, claimed, margin, tests * (1 + len(facts)))
            outside = claimed.distance(found.mean)
            check = replace(check, outcome=result, found=found, statistic=figure)
            check = replace(check, doubtful=outside > found.halfwidth)
            check = replace(check, disputed=seen.disputed)
            # A stand-in counts only if it flips the answer, which it will not from inside.
            enough = FIRST_LOOK if check.kind == "stand-in" and seen.learners else SECOND_LOOK
            if result != "open" or (part >= enough and (not outside or seen.disputed)):
                break
        return check

    def tried(check: Check) -> Check:
        if check.kind == "reading" and (why := _unplayable(scenario, check.scenario)):
            return replace(check, outcome="unplayable", why=why)
        worst = looked(check, statistic, lambda it: verdict.band_in(it).stretch(side))
        for fact in facts:
            if worst.outcome in ("holds", "open"):
                other = looked(check, fact.statistic, lambda _, band=fact.band: band)  # type: ignore[misc]
                worst = other if other.outcome == "flips" or other.doubtful else worst
        return worst

    done = scenario.each(tried, [it for it in checks if it.kind == (only or it.kind)])
    if measured.trace.unpractised:
        skipped.append("players who have practised the very rules that this figure sets up")
    support = _summed_up(scenario, statistic, done, skipped)
    spread = _learners(scenario, statistic, measured)
    return replace(support, text=f"{sentence(spread)} {support.text}") if spread else support


def _learners(scenario: Scenario, statistic: Statistic, measured: Measured) -> str:
    each = [statistic.words(scenario.game, it, interval=False) for it in measured.learners]
    given = listed(each) if len({*each}) > 1 else "the same"
    return f"Two learners, trained apart, give {given}" * bool(each)


def _unplayable(today: Scenario, other: Scenario) -> str:
    """Why some rules leave no game to play, if they do."""
    try:
        game = other.game
    except Inapplicable:
        return "the game refuses it"
    both = [it.smaller(_GLIMPSE if today.learns else FIRST_LOOK) for it in (today, other)]
    before, after = (metric("capped").find(it) for it in both)
    if before and after and before.mean < 0.5 < after.low:
        return "most games never end"
    if not game.contested:
        before, after = (metric(win_metric(game).name).find(it) for it in both)
        if before and after and after.mean < _HOPELESS * before.low:
            return (
                f"only {after.mean:.0%} of games are won"
                if after.mean > 0.01
                else "hardly a game is won"
            )
    return ""


def _plan(
    scenario: Scenario, criterion: Criterion, headline: bool
) -> tuple[list[Check], list[str]]:
    game, effort, statistic = scenario.game, scenario.study.effort, criterion.statistic
    costly, skipped = statistic.searches or scenario.searches, list(criterion.unchecked)
    if costly and effort == "quick":
        return [], [*skipped, "other players, readings and stand-ins (at quick effort)"]
    checks = [] if statistic.own_players else list(_other_players(scenario))
    if scenario.learned and not scenario.learns:
        skipped.append("practised players, who keep to no set habit")
    elif scenario.learns:
        skipped += ["casual players, for want of a script"] * (not scripts_of(game))
    elif not (statistic.own_players or costly):
        if game.searchable and (headline or effort == "thorough"):
            who = scenario.budget.searcher
            words = "for players who search ahead"
            checks.append(Check("search", "players", f"players={who}", words, scenario.by(who)))
        else:
            skipped.append("players who search ahead")
    for it in other_readings(game):
        words = questions_of(game).when(it)
        checks.append(Check("reading", next(iter(it)), rules_words(it), words, scenario.under(it)))
    for name in stand_ins(game):
        if costly or not (near := nudges(game, name)):
            skipped += ["the stand-ins"] if costly else [f"the stand-in {name}"]
            continue
        for it in near:
            words = f"with {rules_words(it)}"
            checks.append(Check("stand-in", name, rules_words(it), words, scenario.under(it)))
    if effort != "thorough":
        waiting = {it.kind for it in checks} - {*criterion.checks}
        skipped += [f"{_KINDS[it]} (at thorough effort)" for it in _KINDS if it in waiting]
        checks = [it for it in checks if it.kind not in waiting]
    return checks, _merged(scenario, skipped)


def _merged(scenario: Scenario, skipped: Sequence[str]) -> list[str]:
    lead = "the stand-in "
    called = questions_of(scenario.game).called
    names = [called(it.removeprefix(lead)) for it in skipped if it.startswith(lead)]
    rest = [it for it in dict.fromkeys(skipped) if not it.startswith(lead)]
    return rest + [f"any change to {listed(names, 'or')}"] * bool(names)


def _other_players(scenario: Scenario) -> Iterator[Check]:
    seated = {str(player) for player in scenario.players}
    styles = [style for style in scenario.game.spec.styles if {style} != seated] or ["random"]
    for style in scripts_of(scenario.game) if scenario.learns else styles:
        words = f"for casual players ({style})" if scenario.learns else f"for {style} players"
        yield Check("style", "players", f"players={style}", words, scenario.by(style))


def _summed_up(
    scenario: Scenario, statistic: Statistic, checks: Sequence[Check], skipped: list[str]
) -> Support:
    def those(result: str, stand_in: bool | None = False) -> list[Check]:
        found = [it for it in checks if it.outcome == result]
        return [it for it in found if stand_in in (None, it.kind == "stand-in")]

    flips, held, still_open = those("flips"), those("holds"), those("open")
    tipped, unplayable = those("flips", True), those("unplayable")
    needed = max((_needed(scenario, it) for it in still_open), default=None)
    skipped = skipped + _left_out(
        scenario, those("refused", None), those("fixed", None), those("failed", None)
    )
    parts = [_changes(statistic, flips)] * bool(flips)
    parts += [f"It holds for {_tally(held, 'other')}"] * bool(held)
    if lucky := [it for it in still_open if not it.disputed]:
        games = max(_needed(scenario, it) for it in lucky)
        parts.append(f"It would take about {games:,} games to tell {_named(lucky)}")
    if disputed := [it for it in still_open if it.disputed]:
        parts.append(f"The learners disagree too much to tell {_named(disputed)}")
    if tipped:
        parts.append(f"Stand-ins that can change it: {listed(it.setting for it in tipped)}")
    elif those("holds", True) or those("open", True):
        parts.append("No small change to a stand-in was seen to change it")
    if unplayable:
        cases = "; ".join(f"{it.words}, {it.why}" for it in unplayable)
        parts.append(f"Readings that leave no game to play are not counted: {cases}")
    parts += [f"Not checked: {'; '.join(skipped)}"] * bool(skipped)
    verdict = "holds" if held else "not-checked"
    # Searchers play too few games to settle much, so they count only if they raise a doubt.
    if flips or any(it.kind != "search" or it.doubtful for it in still_open):
        verdict = "depends" if flips else "cannot-tell"
    usual = [it for it in checks if it.kind == "style"][: scenario.learns]
    return Support(
        verdict,
        " ".join(map(sentence, parts)) or "The game has no other reading to try it under.",
        list(dict.fromkeys(it.name for it in flips)),
        list(dict.fromkeys(it.name for it in tipped)),
        [it.setting for it in checks if it.outcome in ("holds", "flips")],
        skipped
        + [f"{it.setting} (too few games)" for it in those("open", None)]
        + [f"{it.setting} ({it.why})" for it in unplayable],
        needed if verdict == "cannot-tell" else None,
        {
            f"{it.statistic.name} with {it.setting}": it.found
            for it in flips + tipped
            if it.statistic and it.found
        },
        next(
            (it.found for it in usual if it.outcome == "flips" and it.statistic is statistic), None
        ),
        [it.name for it in unplayable],
    )


def _left_out(
    scenario: Scenario, refused: Sequence[Check], fixed: Sequence[Check], failed: Sequence[Check]
) -> list[str]:
    names = list(dict.fromkeys(questions_of(scenario.game).called(it.name) for it in fixed))
    said = {
        f"{listed(it.words for it in refused)}, where the question does not apply": refused,
        f"{listed(names)}, which the question sets for itself": fixed,
        f"{listed(it.setting for it in failed)}, where the game failed": failed,
    }
    return [words for words, those in said.items() if those]


def _changes(statistic: Statistic, flips: Sequence[Check]) -> str:
    def said(check: Check) -> str:
        assert check.statistic
        assert check.found
        which = "at" if check.statistic is statistic else f"where {check.statistic.name} is"
        return f"{check.words}, {which} {check.statistic.words(check.scenario.game, check.found)}"

    named, rest = flips[:_MOST_NAMED], flips[_MOST_NAMED:]
    more = [f"and for {_tally(rest, 'more')}"] * bool(rest)
    return f"The answer changes {'; '.join([*map(said, named), *more])}"


def _named(checks: Sequence[Check]) -> str:
    few = len(checks) < _MOST_NAMED
    return listed(it.words for it in checks) if few else f"for {_tally(checks, 'other')}"


def _tally(checks: Sequence[Check], other: str) -> str:
    styles, readings = (sum(it.kind == kind for it in checks) for kind in ("style", "reading"))
    said = [f"{counted(styles, f'{other} style')} of play"] * bool(styles)
    said += [counted(readings, f"{other} reading")] * bool(readings)
    return listed(said + ["players who search ahead"] * (len(checks) > styles + readings))


def _needed(scenario: Scenario, check: Check) -> int:
    """The games behind a main figure at which this check would resolve one margin."""
    assert check.statistic
    assert check.found
    games = check.scenario.usual_games(check.kind == "search" or check.statistic.searches)
    margin = check.statistic.metric(scenario.game).margin or math.inf
    return max(games_needed(check.found, margin, games) or 0, 2 * games)
