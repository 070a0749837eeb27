"""Waste Wars' exact odds, worked out without its kernels.

A distribution here is an array of chances, by outcome from 0.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from math import comb
from typing import Any

import numpy as np

from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.exact import Chances

SHOTS = [
    ("stationary", "stationary"),
    ("stationary", "half"),
    ("stationary", "full"),
    ("half", "stationary"),
    ("half", "half"),
]
"""The shooter's and the target's speed for each entry of `speed_dice`. No other shot can hit."""
Values = Mapping[str, Any]


def _dice(count: int, chance: float) -> Any:
    return np.array(
        [comb(count, k) * chance**k * (1 - chance) ** (count - k) for k in range(count + 1)]
    )


def _over(face: int) -> float:
    return (6 - face) / 6


def _sum_of(one: Any, copies: int) -> Any:
    total = np.ones(1)
    for _ in range(copies):
        total = np.convolve(total, one)
    return total


def _chances(distribution: Any) -> Chances:
    return {value: float(chance) for value, chance in enumerate(distribution) if chance > 0}


def _hits_left(rules: Values, given: Values, targets: int) -> Any:
    """Over all targets. A hit's own defence die thins the hits; the extra dice then subtract."""
    speeds = given["shooter_speed"], given["target_speed"]
    if speeds not in SHOTS:
        return np.ones(1)
    extra = rules["speed_dice"][SHOTS.index(speeds)] + given["cover"] * rules["cover_dice"]
    hit, cancel = _over(rules["hit_over"]), _over(rules["cancel_over"])
    if rules["extra_dice_scope"] == "per-shot":
        return _dice(given["shooters"] * targets, hit * (1 - cancel) ** (1 + extra))
    pools = targets if rules["extra_dice_scope"] == "per-target" else 1
    thinned = _dice(given["shooters"] * targets // pools, hit * (1 - cancel))
    difference = np.convolve(thinned, _dice(extra, cancel)[::-1])
    return _sum_of(np.r_[difference[: extra + 1].sum(), difference[extra + 1 :]], pools)


def volley(game: Game, given: Values) -> Chances:
    """The hits left over all targets."""
    return _chances(_hits_left(game.rules, given, given["targets"]))


def casualties(game: Game, given: Values) -> Chances:
    """Targets fall independently, unless they share a pool of extra dice.

    Then any set of attack dice of one size is as likely to be left as another, so count the sets.
    """
    rules, shooters, targets = game.rules, given["shooters"], given["targets"]
    survived = rules["helper_injuries"] - given["injuries"]
    if rules["extra_dice_scope"] != "per-pool":
        alone = _hits_left(rules, given, 1)
        falls = alone[survived + 1 :].sum() / alone.sum()
        return _chances(_dice(targets, falls))
    left = _hits_left(rules, given, targets)
    ways = np.array([float(comb(shooters, hits)) for hits in range(shooters + 1)])
    fatal = ways * (np.arange(shooters + 1) > survived)
    each_set = left / _sum_of(ways, targets)[: len(left)]
    sets = (
        comb(targets, fallen)
        * np.convolve(_sum_of(fatal, fallen), _sum_of(ways - fatal, targets - fallen))
        for fallen in range(targets + 1)
    )
    return _chances([counts[: len(left)] @ each_set for counts in sets])


def strikes(game: Game, given: Values) -> Chances:
    """The sum of the volleys, up to a wreck."""
    rules = game.rules
    volleys = given["volleys"] if rules["truck_target"] == "shootable" else 0
    total = np.r_[np.zeros(given["damage"]), _sum_of(_hits_left(rules, given, 1), volleys)]
    wreck = rules["wreck_strikes"]
    return _chances([*total[:wreck], total[wreck:].sum()])


def jolt(game: Game, given: Values) -> Chances:
    """A die for each rider."""
    return _chances(_dice(given["riders"], _over(game.rules["jolt_over"])))


def thrown(game: Game, given: Values) -> Chances:
    """For each number of injuries, the riders that it removes, from the most injured."""
    rules = game.rules
    needed = sorted(rules["helper_injuries"] + 1 - injuries for injuries in given["injuries"])
    found: Any = Counter()
    for injuries, chance in jolt(game, {"riders": len(needed)}).items():
        if rules["jolt_injuries"] == "pile-up":
            found[sum(total <= injuries for total in accumulate(needed))] += chance
        else:
            found[needed[:injuries].count(1)] += chance
    return dict(found)


EXACT = {
    "volley": volley,
    "casualties": casualties,
    "strikes": strikes,
    "jolt": jolt,
    "thrown": thrown,
}
