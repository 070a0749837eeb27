"""Fallout War's exact odds, worked out without its kernels."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import comb, perm
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.exact import Chances

SEATS = 4
KINDS = {
    "food": ("food",),
    "weapon": ("weapon",),
    "tech": ("irrigation", "fission", "bunker"),
    "monument": ("monument",),
}


def _values(game: Game, kind: str) -> dict[int, int]:
    """The copies of each value."""
    return {row["value"]: row["count"] for row in game.components["deck"] if row["kind"] == kind}


def _left_in_deck(game: Game) -> Counter[str]:
    """The cards of each kind, once the starting hands are out."""
    cards: Counter[str] = Counter()
    for row in game.components["deck"]:
        cards[row["kind"]] += row["count"]
    cards["food"] -= SEATS * game.rules["start_food"]
    cards["weapon"] -= SEATS * game.rules["start_weapons"]
    return cards


def _multipliers(cards: int, played: int, doubled: int) -> list[int]:
    """How often each card of a hand counts, from the best down."""
    return [(place < played) * (1 + (place < doubled)) for place in range(cards)]


def _difference(values: Mapping[int, int], ours: list[int], theirs: list[int]) -> dict[int, float]:
    """One hand's total minus another's, both dealt from `values` and counted by multipliers.

    Values are handed out from the highest down. `ways[a, b, d]` counts the deals so far that give
    the hands `a` and `b` cards, and the difference `d`.
    """
    top = max(values, default=0)
    zero = top * sum(theirs)
    ways = np.zeros((len(ours) + 1, len(theirs) + 1, zero + top * sum(ours) + 1))
    ways[0, 0, zero] = 1
    for value, copies in sorted(values.items(), reverse=True):
        after = np.zeros_like(ways)
        for taken in range(min(copies, len(ours)) + 1):
            halfway = comb(copies, taken) * _take(ways, taken, value, ours).swapaxes(0, 1)
            for also in range(min(copies - taken, len(theirs)) + 1):
                dealt = _take(halfway, also, -value, theirs).swapaxes(0, 1)
                after += comb(copies - taken, also) * dealt
        ways = after
    deals = ways[-1, -1]
    return {int(at) - zero: deals[at] / deals.sum() for at in deals.nonzero()[0]}


def _take(ways: Any, cards: int, value: int, multipliers: list[int]) -> Any:
    """The hand along the first axis gets some more cards of one value."""
    after = np.zeros_like(ways)
    for had in range(len(ways) - cards):
        after[had + cards] = np.roll(ways[had], value * sum(multipliers[had : had + cards]), axis=1)
    return after


def pile(game: Game, given: Mapping[str, Any]) -> Chances:
    """Hypergeometric: unseen, the earlier piles change nothing."""
    deck, size = _left_in_deck(game), game.rules["piles"][given["pile"] - 1]
    cards, wanted = deck.total(), sum(deck[kind] for kind in KINDS[given["colour"]])
    return {
        found: Fraction(comb(wanted, found) * comb(cards - wanted, size - found), comb(cards, size))
        for found in range(min(size, wanted) + 1)
    }


def harvest(game: Game, given: Mapping[str, Any]) -> Chances:
    """Sum over the pile's numbers of food cards and Irrigations. Any food card is as likely."""
    deck, size = _left_in_deck(game), game.rules["piles"][given["pile"] - 1]
    irrigations, values = deck["irrigation"] * given["irrigate"], _values(game, "food")
    others = deck.total() - deck["food"] - irrigations
    found: dict[int, float] = defaultdict(float)
    for food in range(size + 1):
        for doubled in range(size - food + 1):
            piles = comb(deck["food"], food) * comb(irrigations, doubled)
            piles *= comb(others, size - food - doubled)
            totals = _difference(values, _multipliers(food, food, doubled), []) if piles else {}
            for total, chance in totals.items():
                found[total] += chance * piles / comb(deck.total(), size)
    return found


def fight(game: Game, given: Mapping[str, Any]) -> Chances:
    """How many cards each side gets to lay follows from the rules; which ones, from the deal."""
    rules, values = game.rules, _values(game, "weapon")
    attack, defend, weapons = given["attack"], given["defend"], sum(values.values())
    if attack + defend > weapons:
        raise InputError(
            f"`attack` and `defend` take {attack + defend} weapons, and the deck has {weapons}. "
            "Lower them, or add weapons."
        )
    shield = 0 if rules["buffer"] == "none" else given["shield"]
    if shield and rules["buffer"] == "fixed":
        laid = attack, 0
    elif rules["laying"] == "first-stop":
        laid = min(attack, defend + 1), min(defend, attack)
    else:
        laid = attack, defend
    ours = _multipliers(attack, laid[0], given["attack_fission"])
    theirs = _multipliers(defend, laid[1], given["defend_fission"])
    return {lead - shield: chance for lead, chance in _difference(values, ours, theirs).items()}


def losses(game: Game, given: Mapping[str, Any]) -> Chances:
    """The attacker's lead, up to all that the defender has to lose."""
    safe = given["has_bunker"] and game.rules["bunker"] == "saves-all"
    found: dict[int, float] = defaultdict(float)
    for lead, chance in fight(game, given).items():
        found[0 if safe else min(max(lead, 0), given["survivors"])] += chance
    return found


def tie(game: Game, given: Mapping[str, Any]) -> Chances:
    """Count the ways to have no pair, one or two pairs, three alike and four alike."""
    bids = min(given["high"], game.rules["max_bid"]) - game.rules["min_bid"] + 1
    ways = (perm(bids, 4), 6 * perm(bids, 3) + 3 * perm(bids, 2), 4 * perm(bids, 2), bids)
    return {largest: Fraction(count, bids**SEATS) for largest, count in enumerate(ways, 1)}


EXACT = {"pile": pile, "harvest": harvest, "fight": fight, "losses": losses, "tie": tie}
