"""Car Cult's exact odds, worked out without its kernels."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb
from typing import Any

from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.exact import Chances
from ludometry.kernels.games.car_cult.garage import weapon_kind

FACES = range(1, 21)


def _binomial(dice: int, chance: Fraction, worth: int, most: int) -> Chances:
    """The damage from dice that each do `worth` with this chance, if only `most` can count."""
    found: dict[int, Any] = Counter()
    for k in range(dice + 1):
        found[worth * min(k, most)] += comb(dice, k) * chance**k * (1 - chance) ** (dice - k)
    return {damage: share for damage, share in found.items() if share}


def _failure(game: Game, penalty: int) -> Fraction:
    target = game.ruleset.values["target_number"]
    return Fraction(sum(face - penalty < target for face in FACES), len(FACES))


def attack(game: Game, given: Mapping[str, Any]) -> Chances:
    """Rerolls are spent until each die has hit, so they are as good as more dice, capped."""
    rules, kind = game.ruleset.values, weapon_kind(given["weapon"])
    blast, damage, shots = (
        rules[f"weapons.{given['weapon']}.{column}"] for column in ("blast", "damage", "shots")
    )
    modifier = blast - given["speed"] - given["dodge"] * rules.get("crew.driver.effect", 0)
    hitting = 1 + sum(face + modifier >= rules["target_number"] for face in FACES[1:-1])
    dice = shots if kind == "ram" else shots * given["tokens"]
    worth = damage * given["tokens"] if kind == "ram" else damage
    rerolls = 0 if kind == "mines" else given["rerolls"]
    return _binomial(dice + rerolls, Fraction(hitting, len(FACES)), worth, dice)


def brake(game: Game, given: Mapping[str, Any]) -> Chances:
    """One test, if there is any shortfall."""
    worth = game.ruleset.values["brake_damage"]
    return _binomial(min(given["inches"], 1), _failure(game, given["inches"]), worth, 1)


def downshift(game: Game, given: Mapping[str, Any]) -> Chances:
    """Past the free allowance, a plain test for every token or for each one over."""
    rules, shed = game.ruleset.values, given["tokens"]
    over = max(shed - rules["free_downshift"], 0)
    dice = shed if over and rules["downshift_dice"] == "all" else over
    return _binomial(dice, _failure(game, 0), 1, dice)


def rough(game: Game, given: Mapping[str, Any]) -> Chances:
    """One test."""
    return _binomial(1, _failure(game, given["inches"]), game.ruleset.values["rough_damage"], 1)


EXACT = {"attack": attack, "brake": brake, "downshift": downshift, "rough": rough}
