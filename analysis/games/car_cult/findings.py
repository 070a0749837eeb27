"""What Car Cult's report finds. Each function draws its own chart."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import listed, rounded, spaced
from ludometry.analysis.measure.findings import Finding
from ludometry.analysis.measure.odds import exact_odds
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.estimates import Estimate, estimate
from ludometry.kernels.games.car_cult.garage import weapon_kind
from ludometry.kernels.kit.bits import members

MOST_MAPPED = 20_000
SQUARES = 24
FASTEST = 30
CAUSES = {
    "gun_damage": "Guns",
    "crash_damage": "Crashes",
    "ram_damage": "Rams",
    "driving_damage": "Bad driving",
    "mine_damage": "Mines",
}


def _top_defence(game: Game) -> int:
    """The highest minimum speed with a full driver, as far as the odds go."""
    parts = game.components
    drivers = [row for row in parts["crew"] if row["crew"] == "driver"]
    dodge = sum(len(row["symbols"]) * row["effect"] for row in drivers)
    return int(min(max(row["speeds"][-2] for row in parts["engines"]) + dodge, FASTEST))


def _ram_gear(game: Game) -> int:
    return min(len(row["speeds"]) for row in game.components["engines"]) // 2 + 1


def damage_per_zone(game: Game) -> dict[str, Any]:
    """Each weapon's exact mean damage for each of its zones, by the target's speed from 0.

    A gun or a rack of mines spends a token on every zone. A ram makes one attack in a middle gear.
    """
    found, speeds, gear = {}, range(_top_defence(game) + 1), _ram_gear(game)
    for row in game.components["weapons"]:
        tokens = gear if weapon_kind(row["weapon"]) == "ram" else row["zones"]
        given = {"weapon": row["weapon"], "tokens": tokens}
        odds = [exact_odds(game, "attack", given | {"speed": speed}) or {} for speed in speeds]
        means = [sum(damage * chance for damage, chance in each.items()) for each in odds]
        found[row["weapon"]] = np.round(np.divide(means, row["zones"]), 9)
    return found


def outclassed(guns: Mapping[str, Any], ranges: Mapping[str, int]) -> dict[str, str]:
    """For each gun that has one, another that is better in range or damage and never worse."""
    return {
        name: other
        for name in guns
        for other in sorted(guns, key=lambda gun: ranges[gun])
        if ranges[other] >= ranges[name]
        and (guns[other] >= guns[name]).all()
        and (ranges[other] > ranges[name] or (guns[other] > guns[name]).any())
    }


def worth_chart(ax: Any, worth: Mapping[str, Any]) -> None:
    """A line for each weapon's `damage_per_zone`."""
    for number, (name, means) in enumerate(worth.items()):
        ax.plot(
            means,
            color=plots.COLOURS[number % len(plots.COLOURS)],
            linestyle="-" if weapon_kind(name) == "gun" else "--",
            marker="osD^vPX"[number % 7],
            markersize=4,
            label=spaced(name).capitalize(),
        )
    ax.xaxis.get_major_locator().set_params(integer=True)
    ax.set(
        xlabel="Target's minimum speed, plus any driver's bonus", ylabel="Mean damage for each zone"
    )
    ax.set_ylim(bottom=0)
    ax.grid(axis="y")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(worth) // 17)


def weapon_table(study: Study) -> TextTable:
    """The same means at every third speed, beside each weapon's zones and range."""
    worth, speeds = damage_per_zone(study.game), range(0, _top_defence(study.game) + 1, 3)
    header = ["Weapon", "Zones", "Range", *(f"Speed {speed}" for speed in speeds)]
    rows = [
        [spaced(row["weapon"]).capitalize(), str(row["zones"]), str(row["range"])]
        + [f"{worth[row['weapon']][speed]:.2f}" for speed in speeds]
        for row in study.game.components["weapons"]
    ]
    return TextTable("", header, rows, header[1:])


def damage_sources(study: Study) -> Finding:
    """How much of a game's damage each cause does."""
    metrics = study.simulate().metrics
    causes = sorted(CAUSES, key=lambda name: -metrics[name].mean)
    first, second = metrics[causes[0]], metrics[causes[1]]
    if first.low > second.high:
        claim = f"The most damage comes from {CAUSES[causes[0]].lower()}."
    else:
        claim = "No one cause clearly does the most damage."
    with plots.chart(None, claim.rstrip("."), 3.4) as ax:
        bars = {CAUSES[name]: metrics[name] for name in causes}
        plots.intervals(ax, bars, "Damage tokens in a game", from_zero=True)
    each = listed(f"{CAUSES[name].lower()} {rounded(metrics[name])}" for name in causes)
    evidence = f"Damage tokens in a game, leaving out explosions: {each}."
    return Finding(claim, evidence, study.simulate_command())


def wrecks(study: Study) -> tuple[Any, Any, Any, int]:
    """The x, the y and the game of each car that exploded, and how many games were looked at."""
    games, match = min(study.count(), MOST_MAPPED), study.match()
    ends = match.final_states(range(games))
    lost = int(study.game.packed[0]["cars"]) & ~ends["alive"]
    game, car = np.nonzero(lost[:, None] >> np.arange(ends["cars"].shape[1]) & 1)
    return ends["cars"]["x"][game, car], ends["cars"]["y"][game, car], game, games


def where_cars_die(study: Study) -> Finding:
    """A heat map of the explosions, over the terrain."""
    x, y, game, games = wrecks(study)
    size = study.game.rules["table_size"]
    if not len(x):
        return Finding("No car exploded.", f"That is in {games:,} games.", study.simulate_command())
    central = (abs(x - size / 2) < size / 4) & (abs(y - size / 2) < size / 4)
    claim = f"{central.mean():.0%} of the explosions were in the middle quarter of the table."
    with plots.chart(None, claim.rstrip("."), 5.6) as ax:
        _wreck_map(ax, study.game, x, y)
    middle, near = (rounded(_share(it, game, games), True) for it in (central, y < size / 2))
    evidence = (
        f"Of {len(x):,} explosions in {games:,} games, the central square, {size / 2:g} inches "
        f"across, had {middle}, and seat 1's half of the table {near}."
    )
    return Finding(claim, evidence, study.simulate_command())


def _share(counted: Any, game: Any, games: int) -> Estimate:
    """A share of the explosions. Those of one game go together, so the interval counts games."""
    some, every = (np.bincount(it, minlength=games) for it in (game[counted], game))
    share = some.sum() / every.sum()
    found = estimate(share + (some - share * every) / every.mean())
    return replace(found, low=max(found.low, 0.0), high=min(found.high, 1.0))


def _wreck_map(ax: Any, game: Game, x: Any, y: Any) -> None:
    from matplotlib.patches import Circle, Rectangle

    size, table, ink = game.rules["table_size"], game.packed[0], plots.colour_code("ink")
    shares = np.histogram2d(y, x, SQUARES, [(0, size), (0, size)])[0] / len(x)
    image = ax.imshow(shares, cmap="YlOrBr", vmin=0, origin="lower", extent=(0, size, 0, size))
    label = f"Share of explosions in each {size / SQUARES:.2g}-inch square"
    bar = ax.figure.colorbar(image, ax=ax, label=label)
    bar.outline.set_visible(False)
    plots.percent_axis(bar.ax.yaxis)
    looks: dict[str, dict[str, Any]] = {
        "blocks": {"facecolor": plots.colour_code("muted"), "label": "Blocking"},
        "rough": {"fill": False, "edgecolor": ink, "label": "Rough"},
    }
    keys = {}
    for kind, look in looks.items():
        for index in members(table[kind]):
            *centre, radius = table["pieces"][index].item()
            keys[kind] = ax.add_patch(Circle((centre[0], centre[1]), radius, **look))
    middle = Rectangle((size / 4, size / 4), size / 2, size / 2, fill=False, linestyle=":")
    middle.set(edgecolor=ink, label="Middle quarter")
    ax.legend(handles=[*keys.values(), ax.add_patch(middle)], loc="upper center", ncols=3)
    ax.set(xlabel="Inches along seat 1's edge", ylabel="Inches from seat 1's edge")
