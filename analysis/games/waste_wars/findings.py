"""What Waste Wars' report finds. Each function draws its own chart."""

from typing import Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import count_words, listed, rounded
from ludometry.analysis.games.waste_wars.odds import SHOTS
from ludometry.analysis.games.waste_wars.questions import QUESTIONS
from ludometry.analysis.measure.findings import Finding, mean_in
from ludometry.analysis.measure.study import Study
from ludometry.analysis.stats.estimates import estimate
from ludometry.kernels.games.waste_wars.display.picture import cell_name
from ludometry.kernels.games.waste_wars.streets import SIDE

SPEEDS = {"stationary": "Stationary", "half": "Half speed", "full": "Full speed"}
SCOPES = {"per-target": "For each target", "per-pool": "Once a volley", "per-shot": "For each hit"}
_MOST_GAMES_MAPPED = 20_000


def _hits(study: Study, shot: tuple[str, str], cover: bool = False, scope: str = "") -> float:
    """The mean hits left when one whole crew fires at another."""
    crew, changes = study.game.rules["helpers"] + 1, {"extra_dice_scope": scope} if scope else {}
    given: dict[str, Any] = {"shooter_speed": shot[0], "target_speed": shot[1], "cover": cover}
    return mean_in(study.odds("volley", changes, shooters=crew, targets=crew, **given))


def speed_table(study: Study) -> Finding:
    """The hits that get through at each speed of shooter and target."""
    rules, crew = study.game.rules, study.game.rules["helpers"] + 1
    hits = {shot: _hits(study, shot) for shot in SHOTS}
    still, half, full = (hits["stationary", target] for target in SPEEDS)
    if still == 0:
        claim = "A stationary crew cannot hit a stationary target."
    elif abs(full / still - 1) < 0.005:
        claim = "Full speed is no protection from a stationary crew."
    else:
        change = "saves a crew from" if full < still else "costs a crew an extra"
        claim = f"Full speed {change} {abs(1 - full / still):.0%} of the hits it takes at rest."
    cells = [[hits.get((shooter, target), np.nan) for target in SPEEDS] for shooter in SPEEDS]
    with plots.chart(None, claim.rstrip("."), 3.4) as ax:
        names, limits = list(SPEEDS.values()), (0, max(*hits.values(), 1))
        plots.heat_map(ax, cells, names, names, "Mean hits left", "{:.2f}", limits)
        for row, column in np.argwhere(np.isnan(cells)):
            ax.text(column, row, "no shot", ha="center", va="center", color=plots.COLOURS[7])
        ax.invert_yaxis()
        ax.set(xlabel=f"Target: {crew} figures", ylabel=f"Shooter: {crew} figures")
    evidence = (
        f"When {crew} stationary figures fire at {crew} in the open, {still:.2f} hits get through "
        f"on average at rest, {half:.2f} at half speed and {full:.2f} at full speed. That is "
        f"{QUESTIONS.clause('extra_dice_scope', rules['extra_dice_scope'])}."
    )
    given = f"shooters={crew}", f"targets={crew}", "target_speed=full"
    return Finding(claim, evidence, study.odds_command("volley", *given))


def scope_table(study: Study) -> TextTable:
    """The same volley under each reading of the extra dice, in the open and in cover."""
    rows = [
        [SPEEDS[shot[0]], SPEEDS[shot[1]], "Partial" if cover else "None"]
        + [f"{_hits(study, shot, cover, scope):.1f}" for scope in SCOPES]
        for shot in SHOTS
        for cover in (False, True)
    ]
    header = list(SCOPES.values())
    title = "Mean hits from a whole crew's volley, by when the extra dice are rolled"
    return TextTable(title, ["Shooter", "Target", "Cover", *header], rows, header)


def stopping_places(study: Study) -> Finding:
    """Where moving trucks come to a stop, by choice or not."""
    games, rules = min(study.count(), _MOST_GAMES_MAPPED), study.game.packed[0]
    halts = study.match().final_states(range(games))["tally"]["halts"]
    rows, columns = int(rules["rows"]), int(rules["columns"])
    sheds = [int(cell) for cell in rules["sheds"][: study.game.seats]]
    means = halts.mean(axis=0)
    streets = np.where(np.isin(range(SIDE * SIDE), sheds), 0, means)
    busiest = int(streets.argmax())
    if streets[busiest] == 0:
        claim, evidence = "No truck stops outside a shed.", ""
    else:
        most = estimate(halts[:, busiest])
        level = [
            cell_name(rules, cell)
            for cell in np.flatnonzero(streets).tolist()
            if not estimate(halts[:, busiest] - halts[:, cell]).low > 0
        ]
        places = listed(level, "or") if len(level) <= 4 else f"one of {len(level)} cells"
        claim = f"Outside the sheds, trucks stop most often at {places}."
        evidence = f"They stop at {cell_name(rules, busiest)} {rounded(most)} times a game. "
    evidence += (
        f"A game has {rounded(estimate(halts.sum(axis=1)))} stops in all, counting each time that "
        f"a moving truck comes to rest. This map is from {count_words(games, 'game')}."
    )
    cells = np.where(rules["buildings"] >> np.arange(SIDE * SIDE) & 1, np.nan, means)
    with plots.chart(None, claim.rstrip("."), 5.0) as ax:
        grid, limits = cells.reshape(SIDE, SIDE)[:rows, :columns], (0, means.max() or 1)
        names = "abcdefgh"[:columns], range(1, rows + 1)
        plots.heat_map(ax, grid, *names, "Stops in a game", "{:.2f}", limits)
        _mark_the_map(ax, rules, sheds)
    return Finding(claim, evidence)


def _mark_the_map(ax: Any, rules: Any, sheds: list[int]) -> None:
    ax.set_facecolor(plots.colour_code("faint"))
    ax.set_aspect("equal")
    ax.invert_yaxis()
    for cell in np.flatnonzero(rules["bins"] >> np.arange(SIDE * SIDE) & 1):
        ax.text(cell % SIDE, cell // SIDE, "bin", ha="center", va="center", color=plots.COLOURS[7])
    label = {"facecolor": "white", "edgecolor": "none", "pad": 1.2}
    for number, shed in enumerate(sheds, 1):
        place = shed % SIDE, shed // SIDE - 0.3
        ax.text(*place, f"shed {number}", ha="center", va="center", size=8, bbox=label)
