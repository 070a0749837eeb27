"""Styles against styles, with any that dominates, or any cycle among them."""

from collections.abc import Mapping

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, TextTable
from ludometry.analysis.display.wording import listed, rounded
from ludometry.analysis.measure.seating import Contest, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.verdicts import against, clear_of
from ludometry.analysis.studies.skill.result import Measure

CLEAR_EDGE = 0.05
"""The share of wins by which a style must beat each other one to count as dominant."""

Beats = Mapping[str, list[str]]


def style_matrix(study: Study) -> Measure:
    """The share of one player of each style at a table of each other style."""
    game, styles = study.game, list(study.game.spec.styles)
    if len(styles) < 2:
        return Measure("styles", "The game has only one style.", "Add more under [styles].", {})
    if not game.contested:
        return _teams(study, styles)
    fair, margin = 1 / game.seats, win_metric(game).margin
    pairs = [(one, rest) for one in styles for rest in styles if one != rest]
    contests = [Contest(*pair) for pair in pairs]
    played = study.contest(contests, study.count_for(contests[0], len(pairs) // 2), "Styles")
    shares = {pair: each.share for pair, each in zip(pairs, played, strict=True)}

    def gains(one: str, rest: str) -> bool:
        found = shares[one, rest]
        return against(found, fair, margin) != "same" and clear_of(found, fair, len(pairs)) > 0

    beats = {
        one: [rest for rest in styles if rest != one and gains(one, rest) and not gains(rest, one)]
        for one in styles
    }
    claim, detail = _pecking_order(beats, shares, fair)
    cells = [[shares[a, b].mean if a != b else float("nan") for b in styles] for a in styles]
    widest = max(found.halfwidth for found in shares.values())

    def draw(ax: Axes) -> None:
        label = f"Share of wins, where {fair:.0%} is even"
        limits = (min(it.mean for it in shares.values()), max(it.mean for it in shares.values()))
        plots.heat_map(ax, cells[::-1], styles, styles[::-1], label, "{:.0%}", limits)
        sure = f"each 95% interval is within {100 * widest:.1f} points"
        ax.set(xlabel=f"Against a table of ({sure})", ylabel="One player of")

    rows = [[one, game.spec.styles[one].meaning, listed(beats[one]) or "none"] for one in styles]
    evidence = {f"{one} against {rest}": found for (one, rest), found in shares.items()}
    table = TextTable("", ["Style", "How it plays", "Clearly beats"], rows)
    return Measure("styles", claim, detail, evidence, draw, 4.2, table)


def _pecking_order(
    beats: Beats, shares: Mapping[tuple[str, str], Estimate], fair: float
) -> tuple[str, str]:
    best = max(beats, key=lambda one: min(shares[one, it].mean for it in beats if it != one))
    closest = min((it for it in beats if it != best), key=lambda it: shares[best, it].mean)
    worst_case = (
        f"{rounded(shares[best, closest], True)} against {closest}, where {fair:.0%} is even"
    )
    loop = cycle(beats)
    turns = f"{' beats '.join([*loop, *loop[:1]])}."
    if len(beats[best]) == len(beats) - 1:
        detail = f"It beats every other style, and at worst takes {worst_case}."
        claim = _leader(best, shares[best, closest].mean - fair)
        return claim, detail + (f" Below it, {turns}" if loop else "")
    detail = f"The hardest to beat is {best}, which at worst takes {worst_case}."
    if loop:
        return "The styles form a cycle.", f"In it, {turns} {detail}"
    return "No style clearly beats all the others.", detail


def _leader(style: str, edge: float) -> str:
    if edge > CLEAR_EDGE:
        return f"The {style} style clearly beats the other styles."
    return f"The {style} style beats every other, but only narrowly."


def cycle(beats: Beats) -> list[str]:
    """A shortest ring of styles that each beat the next, or nothing."""
    paths = [[style] for style in beats]
    while paths:
        for path in paths:
            if path[0] in beats[path[-1]]:
                return path
        longer = [[*path, it] for path in paths for it in beats[path[-1]] if it not in path]
        paths = list({(path[0], path[-1]): path for path in longer}.values())
    return []


def _teams(study: Study, styles: list[str]) -> Measure:
    contests = [Contest(style) for style in styles]
    played = dict(
        zip(styles, study.contest(contests, study.count_for(contests[0], 2)), strict=True)
    )
    shares = {style: each.share for style, each in played.items()}
    best, *others = sorted(styles, key=lambda style: -shares[style].mean)
    gaps = [played[best].gain_over(played[style]) for style in others]
    margin, pairs = win_metric(study.game).margin, len(styles) * len(others) // 2
    clear = all(against(gap, 0, margin) != "same" and clear_of(gap, 0, pairs) > 0 for gap in gaps)
    claim = _leader(best, gaps[0].mean) if clear else "No style clearly beats all the others."
    detail = (
        f"Playing as {best} wins {rounded(shares[best], True)} of games, and the next best, "
        f"{others[0]}, {rounded(shares[others[0]], True)}."
    )
    rows = [[it, study.game.spec.styles[it].meaning, rounded(shares[it], True)] for it in styles]
    return Measure(
        "styles",
        claim,
        detail,
        shares,
        lambda ax: plots.intervals(ax, shares, "Games won", True, from_zero=True),
        1.5 + 0.45 * len(styles),
        TextTable("", ["Style", "How it plays", "Games won"], rows),
    )
