"""The skill ladder: how much better play tells against luck."""

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import rounded, sentence
from ludometry.analysis.measure.seating import Contest, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import LEARNERS, learner_in, twin
from ludometry.analysis.stats.verdicts import against
from ludometry.analysis.studies.skill.result import Measure
from ludometry.analysis.studies.skill.yardsticks import yardstick

_SEARCHERS = ("search:40", "search:200", "search:1000")


def skill_ladder(study: Study) -> Measure:
    """Each rung, from `random` to search or learned play, at a table of the usual players."""
    game, usual, learner = study.game, yardstick(study), learner_in(study)
    experts = list(_SEARCHERS[: by_effort(study.effort, 2, 2, 3)]) * game.searchable
    if learner:
        twins = [str(twin(learner, number)) for number in range(LEARNERS)]
        experts = [] if usual in twins else twins
    rungs, margin = ["random", usual, *experts], win_metric(game).margin
    played = {}
    for rung in rungs:
        games = study.count_for(Contest(rung, usual), 1 if rung in _SEARCHERS[1:] else 4)
        (played[rung],) = study.contest([Contest(rung, usual)], games, f"Skill: {rung}")
    shares = {rung: each.share for rung, each in played.items()}
    top = min(experts, key=lambda it: shares[it].mean) if learner and experts else rungs[-1]
    if game.contested:
        level = 1 / game.seats
        edge, careless = (against(shares[it], level, margin) for it in (top, "random"))
        del shares[usual]  # among its equals, and in every seat, it takes exactly its share
        detail = f"At a table of {usual} players, where {level:.0%} is even, "
        detail += f"a random player takes {rounded(shares['random'], True)} of the wins"
    else:
        level = shares[usual].mean
        (same_deals,) = study.contest([Contest(usual, usual)], played[top].games)
        edge = against(played[top].gain_over(same_deals), 0, margin)
        careless = against(played["random"].gain_over(played[usual]), 0, margin)
        detail = f"Random play wins {rounded(shares['random'], True)} of games, {usual} "
        detail += rounded(shares[usual], True)
    if experts:
        who = "the weaker of two learners" if learner else "the strongest search"
        detail += f" and {who} ({top}) {rounded(shares[top], True)}."
    else:
        edge, detail = "not-tried", f"{detail}. No stronger player was tried."
    if careless == "higher":
        claim = sentence(f"{usual} plays worse than chance, so it cannot measure skill: mend it")
    elif edge == "higher":
        luck = (1 - shares[top].mean) / (1 - level)
        claim = (
            f"Skill tells, and luck {'still decides much' if luck > 0.5 else 'counts for less'}."
        )
        detail += f" Better play saves about {1 - luck:.0%} of the games that {usual} would lose."
    elif careless != "lower":
        claim = "No player that was tried does clearly better than chance."
    elif edge == "not-tried":
        claim = "Sensible play beats careless play; deeper play was not tried."
    elif edge == "cannot-tell":
        claim = "Sensible play beats careless play; these games cannot tell if deeper play pays."
    else:
        claim = "Sensible play beats careless play, but deeper play gains little."
    label = f"Share of wins against {usual}" if game.contested else "Games won"
    rows = [[rung, rounded(it, True), f"{played[rung].games:,}"] for rung, it in shares.items()]
    return Measure(
        "skill",
        claim,
        detail,
        shares,
        lambda ax: plots.intervals(ax, shares, label, True, level, margin, from_zero=True),
        1.7 + 0.45 * len(shares),
        TextTable("", ["Player", label, "Games"], rows, ["Games"]),
    )
