"""What each kind of action is worth: the wins lost by a player who may not take it."""

import textwrap

from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import listed, rounded
from ludometry.analysis.measure.seating import Contest, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import against, clear_of
from ludometry.analysis.studies.skill.result import Measure
from ludometry.analysis.studies.skill.yardsticks import by_each_learner, gain_of, yardstick


def action_worth(study: Study) -> Measure:
    """Each kind is forbidden to a player that can adapt, and to a script, which cannot."""
    game, kinds = study.game, study.game.spec.actions
    if not kinds:
        return Measure("actions", "The game names no kinds of action.", "Add [actions].", {})
    usual, own = yardstick(study), study.lineup[0]
    player = f"search:{by_effort(study.effort, 16, 24, 40)}" if game.searchable else usual
    player, rivals = (str(own), str(own)) if own.learns else (player, usual)
    worth, games = _losses(study, player, rivals, 2)
    plain = worth if player == usual else _losses(study, usual, usual, 10)[0]
    who = "a practised player" if own.learns else f"a {player} player"
    who = "a player who searches ahead" if player.startswith("search:") else who
    margin = win_metric(game).margin
    verdicts = {kind: _verdict(worth[kind], margin, len(kinds)) for kind in kinds}
    ranked = sorted(kinds, key=lambda kind: -worth[kind].mean)

    def those(verdict: str) -> str:
        found = [kinds[kind] for kind in ranked if verdicts[kind] == verdict]
        return "; or ".join(found) if any(" or " in it for it in found) else listed(found, "or")

    stands_out = all(worth[kind].mean < worth[ranked[0]].low for kind in ranked[1:])
    if verdicts[ranked[0]] == "needed" and stands_out:
        claim = f"It costs most to be unable to {kinds[ranked[0]]}."
    elif needed := those("needed"):
        claim = f"It costs wins to be unable to {needed}."
    else:
        claim = "No kind of action was shown to be needed."
    detail = f"Each kind was forbidden in turn to {who}, for {games:,} games."
    if dead := those("dead weight"):
        detail += f" That player does as well if it may not {dead}: for it, that is dead weight."
        detail += " It may only have failed to learn the use of that." * own.learns
    if trap := those("a trap"):
        detail += f" It does better if it may not {trap}."
    if unsure := list(verdicts.values()).count("cannot tell"):
        detail += f" For {unsure} of the {len(kinds)} kinds, these games are too few to tell."
    labelled = {textwrap.fill(kinds[kind], 34): worth[kind] for kind in ranked}
    rows = [
        [kinds[it], rounded(worth[it], True, True), verdicts[it], rounded(plain[it], True, True)]
        for it in ranked
    ]
    header = ["Being able to", f"Is worth to {who}", "So it is", f"To a {usual} player"]
    columns = 3 if player == usual else 4
    return Measure(
        "actions",
        claim,
        detail,
        worth | {f"{kind} to {usual}": it for kind, it in plain.items()},
        lambda ax: plots.intervals(
            ax, labelled, "Points lost without it", True, 0, margin, signed=True
        ),
        1.5 + 0.42 * len(kinds),
        TextTable("", header[:columns], [row[:columns] for row in rows]),
    )


def _losses(study: Study, player: str, rivals: str, among: int) -> tuple[dict[str, Estimate], int]:
    kinds = list(study.game.spec.actions)
    contests = [Contest(it, rivals) for it in (player, *(f"{player}:no={kind}" for kind in kinds))]
    games = study.count_for(contests[0], among)
    free, *bound = by_each_learner(study, contests, games, f"Worth of actions to {player}")
    losses = {kind: gain_of(free, it) for kind, it in zip(kinds, bound, strict=True)}
    return losses, sum(it.games for it in free)


def _verdict(loss: Estimate, margin: float, tests: int) -> str:
    if against(loss, 0, margin) == "same":
        return "dead weight"
    return {1: "needed", -1: "a trap", 0: "cannot tell"}[clear_of(loss, 0, tests)]
