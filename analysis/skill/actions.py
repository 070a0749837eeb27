"""What each kind of action is worth: the wins lost by a player who may not take it."""

import textwrap

from ludometry.analysis import plots
from ludometry.analysis.bench import Bench
from ludometry.analysis.estimates import Estimate
from ludometry.analysis.findings import against
from ludometry.analysis.limits import by_effort
from ludometry.analysis.results import Table
from ludometry.analysis.skill.contests import Contest, games_for, play, win_metric
from ludometry.analysis.skill.result import Measure
from ludometry.analysis.studies.verdicts import clear_of
from ludometry.analysis.wording import listed, rounded


def action_worth(bench: Bench) -> Measure:
    """Each kind is forbidden to a searcher, which can adapt, and to `baseline`, which cannot."""
    game, kinds = bench.game, bench.game.spec.actions
    if not kinds:
        return Measure("actions", "The game names no kinds of action.", "Add [actions].", {})
    searcher = f"search:{by_effort(bench.effort, 16, 24, 40)}"
    worth, games = _losses(bench, searcher, 2)
    plain, _ = _losses(bench, "baseline", 10)
    margin = win_metric(game).margin
    verdicts = {kind: _verdict(worth[kind], margin, len(kinds)) for kind in kinds}
    ranked = sorted(kinds, key=lambda kind: -worth[kind].mean)

    def those(verdict: str) -> str:
        return listed((kinds[kind] for kind in ranked if verdicts[kind] == verdict), "or")

    stands_out = all(worth[kind].mean < worth[ranked[0]].low for kind in ranked[1:])
    if verdicts[ranked[0]] == "needed" and stands_out:
        claim = f"It costs most to be unable to {kinds[ranked[0]]}."
    elif needed := those("needed"):
        claim = f"It costs wins to be unable to {needed}."
    else:
        claim = "No kind of action was shown to be needed."
    detail = f"Each kind was forbidden in turn to one {searcher} player, for {games:,} games."
    if dead := those("dead weight"):
        detail += f" That player does as well if it may not {dead}: for it, that is dead weight."
    if trap := those("a trap"):
        detail += f" It does better if it may not {trap}."
    if unsure := list(verdicts.values()).count("cannot tell"):
        detail += f" For {unsure} of the {len(kinds)} kinds, these games are too few to tell."
    labelled = {textwrap.fill(kinds[kind], 34): worth[kind] for kind in ranked}
    rows = [
        [kinds[it], rounded(worth[it], True, True), verdicts[it], rounded(plain[it], True, True)]
        for it in ranked
    ]
    return Measure(
        "actions",
        claim,
        detail,
        worth | {f"{kind} to baseline": it for kind, it in plain.items()},
        lambda ax: plots.intervals(
            ax, labelled, "Points lost without it", True, 0, margin, signed=True
        ),
        1.5 + 0.42 * len(kinds),
        Table("", ["Being able to", f"Is worth to {searcher}", "So it is", "To baseline"], rows),
    )


def _losses(bench: Bench, player: str, among: int) -> tuple[dict[str, Estimate], int]:
    kinds = list(bench.game.spec.actions)
    contests = [Contest(player), *(Contest(f"{player}:no={kind}") for kind in kinds)]
    games = games_for(bench, contests[0], among)
    free, *bound = play(bench, contests, games, doing=f"Worth of actions to {player}")
    return {kind: free.gain_over(it) for kind, it in zip(kinds, bound, strict=True)}, free.games


def _verdict(loss: Estimate, margin: float, tests: int) -> str:
    if against(loss, 0, margin) == "same":
        return "dead weight"
    return {1: "needed", -1: "a trap", 0: "cannot tell"}[clear_of(loss, 0, tests)]
