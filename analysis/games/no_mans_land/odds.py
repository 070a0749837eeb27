"""No Man's Land's exact odds, worked out without its kernels."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import ceil, comb
from typing import Any

import icepool

from ludometry.analysis.model.game import Game
from ludometry.analysis.stats.exact import Chances, chances


def _shell_die(rules: Mapping[str, Any]) -> Any:
    size, die = rules["field_size"], icepool.d(rules["die_sides"])
    if rules["shell_wrap"] == "reroll":
        die = die.reroll(lambda face: face > size, depth="inf")
    line = (die if rules["shell_wrap"] == "from-zero" else die - 1) % size
    return line * size + line


def _shells(rules: Mapping[str, Any], soldiers: int) -> int:
    ratio = Fraction(soldiers, rules["soldiers_per_shell"])
    counts = {"round-down": int(ratio), "at-least-one": max(int(ratio), 1), "round-up": ceil(ratio)}
    return counts[rules["shell_count"]]


def shell(game: Game, given: Mapping[str, Any]) -> Chances:
    """The chance of each cell, with those that no shell can reach."""
    cells = range(game.rules["field_size"] ** 2)
    return {**dict.fromkeys(cells, Fraction(0)), **chances(_shell_die(game.rules))}


def crossing(game: Game, given: Mapping[str, Any]) -> Chances:
    """The product of the chances that each shell misses each cell where a move ends."""
    rules, far, stack = game.rules, given["depth"], given["stack"]
    size, landing = rules["field_size"], shell(game, {})
    moves_there = 1 + given["wait"] + (rules["lifting"] == "own-move")
    depths = [*range(stack, far, stack), *[far] * moves_there, *range(far - stack, 0, -stack)]
    shells = _shells(rules, stack + given["others"]) * (1 + (rules["shell_timing"] == "after-each"))
    home: Any = Fraction(1)
    for depth in depths:
        row = depth - 1 if given["seat"] == 1 else size - depth
        home *= (1 - landing[row * size + given["column"]]) ** shells
    return {0: 1 - home, 1: home}


def rescue(game: Game, given: Mapping[str, Any]) -> Chances:
    """Half the field is each colour, and the soldier is one of his own colour's 26 cards."""
    no_higher = 2 * (given["rank"] - 1)
    own, other = Fraction(no_higher - 1, 25), Fraction(no_higher, 26)
    return {0: own / 2, 1: other / 2, 2: (1 - own) / 2, 3: (1 - other) / 2}


def barrage(game: Game, given: Mapping[str, Any]) -> Chances:
    """Follow the set of occupied cells that have been hit, a shell at a time."""
    standing = Counter(given["cells"])
    shell_bit = _shell_die(game.rules).map(lambda cell: (cell in standing) << cell)
    hit = icepool.Die([0])
    for _ in range(_shells(game.rules, len(given["cells"]))):
        hit = hit | shell_bit
    return chances(
        hit.map(lambda cells: sum(n for cell, n in standing.items() if cells >> cell & 1))
    )


def redraw(game: Game, given: Mapping[str, Any]) -> Chances:
    """Sum over how many low cards his deck holds. Low ranks are then alike, as are high ones."""
    rules, keep = game.rules, given["keep"]
    cards = 26 - rules["field_size"] ** 2 // 2 - (rules["starting_soldiers"] - 1)
    lows = 2 * (keep - 2)
    ends_low = sum(
        Fraction(comb(lows, held) * comb(26 - lows, cards - held), comb(26, cards))
        * Fraction(held, cards) ** (given["tries"] + 1)
        for held in range(cards + 1)
    )
    return {
        rank: Fraction(ends_low, keep - 2) if rank < keep else Fraction(1 - ends_low, 15 - keep)
        for rank in range(2, 15)
    }


EXACT = {
    "shell": shell,
    "crossing": crossing,
    "rescue": rescue,
    "barrage": barrage,
    "redraw": redraw,
}
