"""`tune`: the smallest change that meets a designer's targets, confirmed on fresh luck."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.base.progress import progress
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import compared
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.stats.estimates import NOTHING
from ludometry.analysis.studies import saving
from ludometry.analysis.studies.goals import Goal, Targets, goals_of
from ludometry.analysis.studies.racing import Entrant, Goals, Race
from ludometry.analysis.studies.space import Setting, Space, Texts, Vary
from ludometry.analysis.studies.tuned import Choice, Search, Tuning

MOST_ALTERNATIVES = 3
_USUAL_RACE = 10
"""About how many budgets a race spends after each setting's first games."""


def tune(
    game: GameLike,
    vary: Vary,
    targets: Targets,
    *,
    where: Texts = None,
    link: Texts | Mapping[str, str] = None,
    columns: Mapping[str, str] | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    games: int | None = None,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Tuning:
    """Find the smallest change among `vary` that meets `targets`, and confirm it on fresh luck.

    A target is written `"win=0.5"`, `"rounds=3..8"`, `"rounds=..8"` or `"max:score"`. `out` is a
    folder to write the best rules to. `columns` names the headers of varied files.
    """
    study = Study(load(game), players, seed, effort, games, threads, cluster, store)
    space = Space.parse(study.game, vary or (), where, link, columns)
    goals = goals_of(study.game, targets)
    if not space.axes:
        raise InputError(
            "say what may change with --vary NAME. `ludometry rules GAME` has the names."
        )
    if out is not None:
        saving.check_folder(study.game, Path(out), force)
    found = _tuned(study, space, goals)
    if out is not None:
        saving.save_folder(found.best.measured.match.game, Path(out), found.headline, force)
    return study.with_caveats(found)


def _tuned(study: Study, space: Space, goals: Goals) -> Tuning:
    """Search a space, then measure what the search picked on games that it has not seen."""
    done = 0
    with progress("Searching", None) as advance:

        def played(games: int) -> None:
            nonlocal done
            done += games
            usual = min(space.size, race.most_settings) * race.first + _USUAL_RACE * race.confirming
            advance(done, max(usual, done + race.full))

        race = Race(replace(study, retrains=False), space, played)
        best = race.search(goals)
        picks = {best.setting: "", **_alternatives(race, goals, best)}
    today, choices = _confirmed(study.afresh(), space, goals, picks)
    if _can_stay(study, space, goals, today):
        choices = [Choice(space.today, space.rules(space.today), today, goals, space.game, "")]
    elif not choices[0].met and (second := _second_choice(race, goals, best, choices)):
        # The first games of confirmation have now had a say in the pick, so it needs yet others.
        picks[best.setting] = "The search's first choice, which its first check did not confirm"
        picks = {second: ""} | {it: why for it, why in picks.items() if it != second}
        today, choices = _confirmed(study.afresh(2), space, goals, picks)
    search = Search(study.seed, len(race.entrants), race.games, race.exhaustive, race.settled)
    return Tuning(space, goals, today, choices[0], choices[1:], search, race.skipped)


def _second_choice(
    race: Race, goals: Goals, best: Entrant, choices: list[Choice]
) -> Setting | None:
    """A setting that should meet the goals, now that the search's best was not confirmed."""
    # With too few games, no interval fits in its band, whatever the setting.
    widths = ((choices[0].metrics.get(it.metric.name, NOTHING).halfwidth, it) for it in goals)
    could_fit = all(2 * halfwidth < goal.high - goal.low for halfwidth, goal in widths)
    if could_fit and not race.standing(best, goals).miss:
        other = race.best(goals, lambda it: it is not best, unlike=[best])
        if other is not None and not race.standing(other, goals).miss:
            return other.setting
    return next((choice.setting for choice in choices if choice.met), None)


def _can_stay(study: Study, space: Space, goals: Goals, today: Summary) -> bool:
    """Whether today's rules are allowed, and leave nothing to be desired."""
    if any(goal.direction or not goal.met(today.metrics[goal.metric.name]) for goal in goals):
        return False
    if space.today not in space or not (match := space.playable(study, space.today, [])):
        return False
    return match.game.rules == space.game.rules


def _confirmed(
    fresh: Study, space: Space, goals: Goals, picks: Mapping[Setting, str]
) -> tuple[Summary, list[Choice]]:
    matches = [space.match(fresh, setting) for setting in picks]
    today, *found = compared(fresh, matches, fresh.count(), "Confirming")
    return today, [
        Choice(setting, space.rules(setting), measured, goals, space.game, why)
        for (setting, why), measured in zip(picks.items(), found, strict=True)
    ]


def _alternatives(race: Race, goals: Goals, best: Entrant) -> dict[Setting, str]:
    taken = [best]
    found: dict[Setting, str] = {}
    for aims, among, why, must_meet in _ideas(race, goals, best, taken):
        if len(found) == MOST_ALTERNATIVES:
            break
        other = race.best(aims, among, unlike=taken)
        if other is None or other in taken or not other.distance[0]:
            continue
        if not (must_meet and race.standing(other, aims).miss):
            taken.append(other)
            found[other.setting] = why
    return found


def _ideas(
    race: Race, goals: Goals, best: Entrant, taken: list[Entrant]
) -> Iterator[tuple[Goals, Callable[[Entrant], bool], str, bool]]:
    """Other things to look for: the goals, where to look, in words, and whether it must be met."""
    bands = tuple(goal for goal in goals if not goal.direction)
    pushed = [goal for goal in goals if goal.direction]
    safe = not race.standing(best, goals).miss
    if pushed and safe:
        nearly = (*bands, *(_within_a_margin(goal, best) for goal in pushed))
        why = "A smaller change that comes within a margin of the best"
        yield nearly, lambda it: it.distance < best.distance, why, True
    for given_up in goals if len(goals) > 1 and (pushed or not safe) else ():
        rest = tuple(goal for goal in goals if goal is not given_up)
        yield rest, lambda _: True, f"The best if you give up {given_up}", False
    changed = race.space.changed
    for _ in range(2 if safe and not pushed and len(race.space.axes) > 1 else 0):
        why = "Meets the targets by changing something else"
        yield (
            goals,
            lambda it: not any(changed(one.setting) <= changed(it.setting) for one in taken),
            why,
            True,
        )
    if len(taken) == 1:
        yield goals, lambda it: it is not best, "The next best", safe


def _within_a_margin(goal: Goal, best: Entrant) -> Goal:
    edge = best.total.metrics[goal.metric.name].mean - goal.direction * goal.metric.margin
    return Goal(
        *((edge, math.inf) if goal.direction > 0 else (-math.inf, edge)), metric=goal.metric
    )
