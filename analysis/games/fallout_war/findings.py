"""What Fallout War's report finds. Each finding draws its own chart."""

from dataclasses import replace

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.display.wording import listed, rounded
from ludometry.analysis.measure.findings import Finding, chances_in, how_known, mean_in
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.stats.estimates import NOTHING

FINAL_PILES, EARLIER_PILES = [6, 4, 4, 2], [5, 3, 3, 1]
COLOURS = {"food": "Food", "weapon": "Weapons", "tech": "Technology", "monument": "Monuments"}
COMPARED = ("top_bid_win", "mean_bid", "cuts", "deals", "fights", "margin", "monument_win")
LARGEST_HAND = 5


def _one_of_each_size(study: Study) -> dict[int, int]:
    """The number of a pile for each size that there is, largest first."""
    piles = study.game.rules["piles"]
    return {size: piles.index(size) + 1 for size in sorted(set(piles), reverse=True)}


def pile_harvest(study: Study) -> Finding:
    """How many survivors the food in each size of pile pays back."""
    piles = _one_of_each_size(study)
    odds = {size: study.odds("harvest", pile=number) for size, number in piles.items()}
    chances = {size: chances_in(it) for size, it in odds.items()}
    large, small = max(piles), min(piles)
    claim = f"The food in a pile of {large} brings {mean_in(odds[large]):.1f} survivors on average"
    if small < large:
        claim += f", against {mean_in(odds[small]):.1f} for a pile of {small}"
    shown = range(max(value for value, chance in chances[large].items() if chance > 0.002) + 1)
    with plots.chart(None, claim) as ax:
        width = 0.84 / len(piles)
        for place, (size, found) in enumerate(chances.items()):
            middles = np.array(shown) + (place - (len(piles) - 1) / 2) * width
            heights = [found.get(value, 0) for value in shown]
            ax.bar(middles, heights, width, color=plots.COLOURS[place], label=f"Pile of {size}")
        ax.set_xticks(shown[:: 1 + len(shown) // 20])
        ax.set(xlabel="Survivors from a first-round pile, with its Irrigations", ylabel="Chance")
        plots.percent_axis(ax.yaxis)
        ax.grid(axis="y")
        ax.legend()
    barren = listed(f"{it.get(0, 0):.0%} for a pile of {size}" for size, it in chances.items())
    evidence = f"The chance that it brings none is {barren}. {how_known(list(odds.values()))}"
    return Finding(f"{claim}.", evidence, study.odds_command("harvest", f"pile={piles[large]}"))


def pile_table(study: Study) -> TextTable:
    """The mean number of cards of each colour in each size of pile, and the chance of none."""
    rows = []
    for size, number in _one_of_each_size(study).items():
        found = [study.odds("pile", pile=number, colour=colour) for colour in COLOURS]
        cells = [f"{mean_in(it):.2f} (none in {chances_in(it).get(0, 0):.0%})" for it in found]
        rows.append([f"Pile of {size}", *cells])
    return TextTable("", ["Mean cards in round 1", *COLOURS.values()], rows)


def fight_odds(study: Study) -> Finding:
    """The attacker's chance to win, by the numbers of weapons that the two sides show."""
    weapons = sum(row["count"] for row in study.game.components["deck"] if row["kind"] == "weapon")
    if weapons < 3:
        return Finding("The deck has too few weapons for fights to matter.", f"It has {weapons}.")
    most = min(LARGEST_HAND, weapons)
    odds = {
        (attack, defend): study.odds("fight", attack=attack, defend=defend)
        for attack in range(1, most + 1)
        for defend in range(min(most, weapons - attack) + 1)
    }
    wins = np.full((most + 1, most), np.nan)
    for (attack, defend), found in odds.items():
        wins[defend, attack - 1] = sum(it for lead, it in chances_in(found).items() if lead > 0)
    claim = f"Two weapons beat one {wins[1, 1]:.0%} of the time"
    with plots.chart(None, claim, 4.0) as ax:
        label = "Chance that the attacker wins"
        plots.heat_map(ax, wins, range(1, most + 1), range(most + 1), label, limits=(0, 1))
        ax.set(xlabel="Attacker's weapons", ylabel="Defender's weapons")
    deaths = mean_in(study.odds("losses", attack=2, defend=1))
    evidence = (
        f"Such an attack costs a defender of 10 survivors {deaths:.1f} of them on average. With "
        f"one weapon each, the attacker wins {wins[1, 0]:.0%} of fights, and "
        f"{chances_in(odds[1, 1]).get(0, 0):.0%} are tied. {how_known(list(odds.values()))}"
    )
    return Finding(f"{claim}.", evidence, study.odds_command("fight", "attack=2", "defend=1"))


def pile_sizes_table(study: Study) -> TextTable | None:
    """The main metrics under both sets of piles, if the deck can fill them, and the differences."""
    try:
        final = replace(study, game=study.game_with({"piles": FINAL_PILES}))
    except InputError:
        return None
    both, rows = final.compare([final.match({"piles": EARLIER_PILES})], final.count()), []
    for name in COMPARED:
        metric, change = study.game.metrics[name], both[1].differences.get(name, NOTHING)
        sides = [rounded(it.metrics[name], metric.share) for it in both]
        rows.append([metric.label, *sides, rounded(change, metric.share, signed=True)])
    sides = [f"Final piles, {spell(FINAL_PILES)}", f"Earlier piles, {spell(EARLIER_PILES)}"]
    return TextTable("", ["Per game", *sides, "Earlier less final"], rows)
