"""`balance`: one small set of changes, found by search and then tested as a whole."""

import re
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path

from ludometry.analysis.base.limits import DEFAULT_SEED, by_effort
from ludometry.analysis.base.progress import note, progress
from ludometry.analysis.display.wording import (
    count_words,
    counted,
    listed,
    uncapitalised,
    who_played,
)
from ludometry.analysis.measure.effects import Effect
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import for_advice
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.questions import all_questions, budget_of, verdicts
from ludometry.analysis.questions.balancing.loopholes import loopholes_in
from ludometry.analysis.questions.balancing.options import in_words, kept_rules
from ludometry.analysis.questions.balancing.result import DOUBTFUL, Balance, Change, Outcome
from ludometry.analysis.questions.balancing.search import Search, Step, rules_of
from ludometry.analysis.questions.balancing.trials import EXPLOITED, Trial
from ludometry.analysis.questions.fixes import effect_words
from ludometry.analysis.questions.judging import Verdict
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.support import SECOND_LOOK
from ludometry.analysis.studies import saving
from ludometry.analysis.studies.space import texts

PLAYTEST_PAGE = "next-playtest.md"
_MOST_EFFECTS, _CHIEF_EFFECTS = 5, 3
_UNFELT = ("decisions", "capped", "rolls", "pieces_moved")
_UNUSED_LUCK = 10


def balance(
    game: GameLike,
    *,
    keep: Iterable[str] | str | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    players: Players | None = None,
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Balance:
    """Find a few changes that mend the game's faults together, and make no new one.

    `keep` names rules or tables that must stay as they are. `out` is a folder for the patched game
    and a page for its next playtest. Learned players play by default.
    """
    game = load(game)
    study = Study(game, for_advice(game, players), seed, effort, games, threads, cluster, store)
    if out is not None:
        saving.check_folder(game, Path(out), force, {PLAYTEST_PAGE: ""})
    found = balance_of(study, texts(keep))
    if out is not None:
        about = " ".join([found.claim, *(it.text for it in found.changes)])
        pages = {PLAYTEST_PAGE: found.playtest_page()}
        saving.save_folder(found.patched, Path(out), about, force, pages)
    return found


def balance_of(study: Study, keep: Sequence[str] = ()) -> Balance:
    """The patch for a study's game. It shares the study's games with `answer_all`."""
    kept, questions = kept_rules(study.game, keep), all_questions(study.game)
    before = verdicts(study)
    with progress("Checking what the faults rest on", None):
        search = Search(before, kept)
    trial, trials = _passing_trial(Scenario.of(study, budget_of(study)), before, search)
    after = trial.after if trial else before
    outcomes = [
        Outcome(name, it.text, before.get(name), after.get(name))
        for name, it in questions.items()
        if before.get(name) or after.get(name)
    ]
    wrong = {it.id: _still_wrong(search, it) for it in outcomes if it.stays_wrong}
    setting = _setting(study, search, trial, trials)
    if trial is None:
        return study.with_caveats(Balance(study, study.game, [], outcomes, wrong, setting))
    note("Looking for side effects, and for ways to exploit the patch.")
    mended = [it for it in outcomes if it.mended]
    aims = [it.after.criterion.statistic.name for it in mended if it.after]
    if any(it.id == "seat" for it in mended):
        aims += [f"win_{seat + 1}" for seat in range(study.game.seats)]
    effects = trial.side_effects(aims)
    moves = effect_words(trial.today.smaller(SECOND_LOOK), effects, _MOST_EFFECTS)
    moves = f"Side effects: {moves}." if effects else "Nothing else was seen to move much."
    changes = [
        _change(search, trial, step, name, mended) for step in trial.steps for name in step.rules
    ]
    loopholes = loopholes_in(trial.patched.study, trial.tricks)
    rest = (wrong, setting, effects, moves, _chief_effects(trial, effects), loopholes)
    return study.with_caveats(Balance(study, trial.patched.game, changes, outcomes, *rest))


def _chief_effects(trial: Trial, effects: Sequence[Effect]) -> str:
    """The largest, apart from counts of handling, and figures of one seat or round."""
    felt = [
        it
        for it in sorted(effects, key=lambda it: -it.margins)
        if it.metric.name not in _UNFELT and not re.search(r"_r?\d+$", it.metric.name)
    ][:_CHIEF_EFFECTS]
    words = effect_words(trial.today.smaller(SECOND_LOOK), felt, _CHIEF_EFFECTS)
    return f"Expect these to move too: {words}." * bool(felt)


def _passing_trial(
    scenario: Scenario, before: Mapping[str, Verdict], search: Search
) -> tuple[Trial | None, int]:
    """Try patches until one passes. After a few searches, a step that fails is only dropped."""
    questions, number = all_questions(scenario.game), 0
    if search.faults:
        note(f"Looking for changes that mend {count_words(len(search.faults), 'fault')}.")
    steps = search.patch()
    while steps:
        number += 1
        note(f"Trying {count_words(len(rules_of(steps)), 'change')} together, on fresh games.")
        trial = Trial.of(scenario, before, steps, number)
        with progress("Measuring the patch", None):
            objection = trial.objection(questions, search.invented)
        if objection is None:
            return trial, number
        step, harmed = objection
        search.ban(step, harmed)
        steps = search.pruned([it for it in steps if it is not step])
        searches = by_effort(scenario.study.effort, 1, 2, 4)
        if number < searches or (not steps and number <= searches + 1):
            steps = search.patch()
    return None, number


def _change(
    search: Search, trial: Trial, step: Step, name: str, mended: Sequence[Outcome]
) -> Change:
    """One rule of the patch, with what it is for and what the rest would do without it."""
    game, aim = trial.today.game, step.guards.get(name, step.fault)
    alone, without = len(rules_of(trial.steps)) == 1, {}
    for each in dict.fromkeys([aim, *(it.id for it in mended)]):
        before, after = trial.before[each], trial.after[each]
        found = before.figure if alone else after and trial.without([name], after)
        if found and (each == aim or before.band.excludes(found)):
            without[each] = found
    before, after = trial.before[aim], trial.after[aim]
    assert after is not None
    helps = "helps to mend" if len(step.rules) - len(step.guards) > 1 else "mends"
    why = f"It {helps} “{before.claim[:-1]}”."
    if after.healthy is None:
        why = f"It seems to mend “{before.claim[:-1]}”, though that is too close to call."
    if before.healthy is not False:
        why = f"It keeps the other changes from spoiling “{before.question.text}”"
    others = [f"“{trial.before[it].claim[:-1]}”" for it in without if it != aim]
    why += f" It is also needed for {listed(others)}." * bool(others)
    if doubtful := search.is_doubtful(trial.before[step.fault]):
        why += f" {DOUBTFUL}"
    adds = f"With the patch, {uncapitalised(after.one_figure)[:-1]}"
    if aim in without:
        figure = after.criterion.statistic.roughly(game, without[aim])
        adds += f"; without this change, the figure is {figure}"
    healthy = after.band.words(after.metric.share, after.criterion.statistic.signed)
    watch = f"{before.question.text} Expect that {uncapitalised(after.one_figure)[:-1]}"
    watch += f" ({before.beside(after)}; healthy is {healthy})."
    value = step.rules[name]
    text = in_words(game, name, value)
    return Change(name, value, text, why, f"{adds}.", watch, without, doubtful)


def _still_wrong(search: Search, it: Outcome) -> str:
    assert it.after is not None
    claim = it.after.claim if it.after.sure or it.before is None else it.before.claim
    worse = f"The patch makes it worse: {it.figures}" if it.worse else ""
    return " ".join(
        filter(None, [claim, _why_it_stays(search, it.id), worse, _house_rule(it.after)])
    )


def _why_it_stays(search: Search, name: str) -> str:
    fault = search.judged.get(name)
    if fault is None or fault not in search.faults:
        return "Under today's rules it was too close to call."
    if name in search.invented and name not in search.worked_on:
        return "It rests on a stand-in, so it is no reason to change the author's rules."
    if not search.options(fault):
        kept = ", break --keep" * bool(search.kept)
        return f"Every change that we know for it would move a stand-in{kept} or end a rule."
    if name not in search.worked_on:
        if search.is_doubtful(fault):
            return "That may be only our players' weakness, so nothing was changed for it."
        return "Nothing was tried for it, to keep the patch small."
    if harms := list(dict.fromkeys(search.harms.get(name, ()))):
        spoilt = [
            f"spoil “{search.judged[it].question.text}”" for it in harms if it in search.judged
        ]
        ways = spoilt[:2] + ["take too much from the game"] * ("" in harms)
        ways += [f"open {EXPLOITED}"] * (EXPLOITED in harms)
        if ways:
            return f"The changes that mend it {listed(ways, 'or')}".removesuffix(".") + "."
    return "No small change that was tried was shown to mend it."


def _house_rule(fault: Verdict) -> str:
    """A change that no parameter makes, where that would mend a fault."""
    if not fault.criterion.house_rule:
        return ""
    rule, statistic = fault.criterion.house_rule
    found = statistic.find(fault.scenario.afresh(_UNUSED_LUCK).smaller(SECOND_LOOK))
    if not (found and fault.band.holds(found)):
        return ""
    figure = statistic.roughly(fault.scenario.game, found).lstrip("+")
    return (
        f"A house rule, {rule}, brings {statistic.name} to {figure}; it was tested for that alone."
    )


def _setting(study: Study, search: Search, trial: Trial | None, trials: int) -> str:
    said = f"These are simulated games, with {who_played(study.lineup)}, seed {study.seed}."
    if search.tried:
        said += f" The search tried {count_words(len(search.tried), 'set')} of changes."
    if trial:
        who = ", by two learners who have practised it" * bool(trial.patched.learned)
        said += f" The patch was then measured whole, on fresh games{who}."
    if failed := trials - bool(trial):
        others = counted(failed, "other patch", "other patches")
        said += f" {others.capitalize()} failed on fresh games."
    return f"{said} Brackets hold 95% intervals."
