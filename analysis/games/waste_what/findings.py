"""What the report on Waste What? finds. Each function draws its own chart."""

from collections.abc import Mapping

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.wording import counted, listed, rounded
from ludometry.analysis.games.waste_what.odds import combos_allowed
from ludometry.analysis.measure.findings import Finding, chances_in, how_known
from ludometry.analysis.measure.odds import Odds
from ludometry.analysis.measure.study import Study
from ludometry.analysis.stats.bands import FEWEST_GAMES
from ludometry.analysis.stats.estimates import Estimate, estimate, wilson
from ludometry.analysis.stats.verdicts import against

SIZES = range(2, 7)
COURSES = {
    "stored": "Cards in both storages",
    "rent": "Both seats' rent",
    "cash": "Cash after rent",
}


def _at_least(odds: Odds, value: int) -> Estimate:
    chance, trials = sum(it for each, it in chances_in(odds).items() if each >= value), odds.mean.n
    return (
        Estimate(chance, chance, chance, 0.0, trials)
        if odds.agrees
        else wilson(round(chance * trials), trials)
    )


def combo_acceptance(study: Study) -> Finding:
    """The chance that a combo of each size is accepted, and the size that reuses most a roll."""
    if not combos_allowed(study.game.rules):
        return Finding("These rules allow no combos.", "", study.odds_command("combo"))
    odds = [study.odds("combo", cards=size) for size in SIZES]
    chances = {size: _at_least(it, 1).mean for size, it in zip(SIZES, odds, strict=True)}
    most = max(size * chance for size, chance in chances.items())
    best = [size for size, chance in chances.items() if size * chance > most - 1e-9]
    claim = f"A combo passes {chances[2]:.0%} of rolls with two cards, {chances[4]:.0%} with four."
    with plots.chart(None, claim.rstrip("."), 3.2) as ax:
        bars = ax.bar(list(chances), list(chances.values()), color=plots.COLOURS[0])
        ax.bar_label(bars, [f"{chance:.0%}" for chance in chances.values()], padding=3)
        ax.set(xlabel="Cards in the combo", ylabel="Chance of being accepted", xticks=SIZES)
        ax.set_ylim(0, 1.08)
        plots.percent_axis(ax.yaxis)
    evidence = [how_known(odds)]
    if most > 0:
        evidence.append(
            f"A roll reuses most with {listed(best, 'or')} cards: {most:.2f} on average."
        )
    if never := [size for size, chance in chances.items() if chance == 0]:
        evidence.append(f"Without an event's help, {never[0]} cards are too many ever to pass.")
    metrics = study.simulate().metrics
    evidence.append(
        f"In a game the bots try {rounded(metrics['combos_tried'])} combos, and "
        f"{rounded(metrics['combos_accepted'])} are accepted."
    )
    return Finding(claim, " ".join(evidence), study.odds_command("combo", "cards=4"))


def rent_chain(study: Study) -> Finding:
    """One seat's chance of paying each rent, by the cards that it starts with in storage."""
    rules = study.game.rules
    rounds, free, cap = (
        range(1, rules["game_rounds"] + 1),
        rules["free_storage"],
        rules["storage_cap"],
    )
    starts = sorted({min(cards, cap) for cards in (0, free, free + 1, free + 2)})
    odds = {cards: study.odds("rent", stored=cards) for cards in starts}
    solvent = {cards: [_at_least(it, number) for number in rounds] for cards, it in odds.items()}
    claim = f"A seat pays every rent {solvent[0][-1].mean:.0%} of the time from an empty storage"
    if full := starts[-1]:
        claim += f", and {solvent[full][-1].mean:.0%} if it starts with {counted(full, 'card')}"
    with plots.chart(None, claim) as ax:
        series = {
            f"Starting with {counted(cards, 'card')}": line for cards, line in solvent.items()
        }
        plots.lines(ax, rounds, series, ("Round", "Chance of having paid every rent"), True)
        ax.set_ylim(-0.03, 1.03)
    given = odds[0].arguments
    evidence = (
        f"This is one seat alone, with {given['cash']} money and no burning. Each round it has "
        f"{given['offers']} chances of {given['sale']}% at a sale, a {given['clear']}% chance of "
        f"clearing a stored card, and a {given['store']}% chance of storing another. "
        + how_known(list(odds.values()))
    )
    return Finding(f"{claim}.", evidence, study.odds_command("rent", f"stored={full}"))


def _by_round(study: Study, name: str) -> dict[str, list[Estimate]]:
    """A metric in won and in lost games. A game counts only in the rounds that it began."""
    frame = study.simulate().frame
    groups = {"Won games": frame[frame["win"] == 1], "Lost games": frame[frame["win"] == 0]}
    return {
        label: [
            estimate(games[f"{name}_r{number}"][games["rounds"] >= number])
            for number in range(1, study.game.rules["game_rounds"] + 1)
        ]
        for label, games in groups.items()
        if len(games)
    }


def _gaps(series: Mapping[str, list[Estimate]]) -> dict[int, Estimate]:
    """Lost less won, in the rounds with enough of each. The intervals hold for all at once."""
    from scipy.special import ndtri

    if len(series) < 2:
        return {}
    pairs = list(zip(series["Won games"], series["Lost games"], strict=True))
    errors, gaps = float(ndtri(1 - 0.025 / len(pairs))), {}
    for number, (won, lost) in enumerate(pairs, 1):
        if min(won.n, lost.n) >= FEWEST_GAMES:
            gap, se = lost.mean - won.mean, float(np.hypot(won.se, lost.se))
            gaps[number] = Estimate(gap, gap - errors * se, gap + errors * se, se, lost.n)
    return gaps


def course(study: Study, name: str) -> Finding:
    """`stored`, `rent` or `cash` round by round, and when lost games part from won ones."""
    series, margin = _by_round(study, name), study.game.metrics[f"{name}_r1"].margin
    gaps, what = _gaps(series), {"stored": "storage"}.get(name, name)
    parted = [number for number, gap in gaps.items() if gap.low > margin or gap.high < -margin]
    evidence = ""
    if parted:
        side = "higher" if gaps[parted[0]].mean > 0 else "lower"
        claim = f"By round {parted[0]}, {what} is clearly {side} in the games that will be lost."
        widest = max(parted, key=lambda number: abs(gaps[number].mean))
        won, lost = (rounded(line[widest - 1]) for line in series.values())
        evidence = (
            f"That is the first round whose gap is surely over {margin:g}. The gap is widest in "
            f"round {widest}: {lost} in lost games, against {won} in won ones."
        )
    elif not gaps:
        claim = f"There are too few wins or too few losses to compare their {what}."
    elif all(against(gap, 0, margin) == "same" for gap in gaps.values()):
        claim = f"Won and lost games differ by less than {margin:g} in {what}."
    else:
        claim = f"No round shows a clear gap of {margin:g} in {what} between won and lost games."
    with plots.chart(None, claim.rstrip("."), 3.2) as ax:
        rounds = range(1, study.game.rules["game_rounds"] + 1)
        plots.lines(ax, rounds, series, ("Round", COURSES[name]))
        ax.set_ylim(bottom=min(ax.get_ylim()[0], 0))
        ax.legend()
    return Finding(claim, evidence, study.simulate_command())
