"""Fit the numbers in Waste What?'s `outlook.Fit`, and set them beside those in use.

    python benchmarks/fit_outlook.py [GAMES]

`baseline` plays under the default rules and many near them. Every tenth position is kept, with the
game's result. The fit is the most likely on half of the games, and is scored on the other half.
"""

import random
import sys
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_what import outlook
from ludometry.kernels.games.waste_what.outlook import FITTED, Fit
from ludometry.kernels.games.waste_what.state import TABLE

GAMES_A_RULE_SET = 20
NEARBY: dict[str, list[Any]] = {
    "difficulty": ["beginner", "difficult"],
    "cards_per_round": [5, 7],
    "start_cash": [1, 3],
    "recycle_limit": [0, 2],
    "free_storage": [0, 2],
    "co2_limit": [2, 4],
    "game_rounds": [5, 7],
    "burn_carry": ["cleared"],
    "combos": ["never"],
}


def nearby_game(luck: random.Random) -> lm.Game:
    """The game with about two of its rules changed."""
    changes = {name: luck.choice(it) for name, it in NEARBY.items() if luck.random() < 0.2}
    return lm.load("waste-what").with_rules(changes)


def terms(state: Any, rules: Any) -> list[Any]:
    """Money and room are linear in the numbers: each is a constant, and then a factor for each."""
    fit = Fit(*np.eye(1 + len(FITTED))[1:])
    rounds, jobs = rules.game_rounds - state.round, outlook.easy_jobs(state)
    money = outlook.money_to_spare(fit, state, rules, rounds) + fit.money_a_job * jobs
    room = outlook.room_now(fit, state, rules) + fit.room_a_job * jobs
    room = room + rounds * outlook.room_gained_a_round(fit, state, rules)
    linear = [np.append(it[0], it[1:] - it[0]) for it in (money, room)]
    return [*linear, rounds, kit.count_bits(state.at[TABLE])]


def positions(games: int) -> list[Any]:
    """Columns of `terms`, the game's own guess, the result and the number of the game."""
    luck, rows = random.Random(1), []
    for number in range(games):
        if number % GAMES_A_RULE_SET == 0:
            game = nearby_game(luck)
        position, kept = kit.Position(game, seed=number), []
        while position.mover >= 0:
            state, rules = position.state, position.rules
            if luck.random() < 0.1 and state.round > 0:
                kept.append([*terms(state, rules), outlook.chance_of_winning(state, rules)])
            position.step(position.choose())
        rows += [[*row, position.result(0), number] for row in kept]
    return [np.array(column) for column in zip(*rows, strict=True)]


def log_odds(numbers: Any, money: Any, room: Any, rounds: Any, table: Any) -> Any:
    """`outlook.chance_by` for many positions at once."""
    fit, factors = Fit(*numbers), np.append(1, numbers)
    money, room = money @ factors, room @ factors
    slack = np.minimum(room + fit.room_for_money * money, fit.money_alone * money + fit.money_grace)
    return fit.steepness * slack / np.sqrt(rounds + fit.doubt_a_card * (1 + table))


def main(games: int) -> None:
    """Print both sets of numbers, and how well each foretells the games that were held back."""
    *columns, guess, won, number = positions(games)
    if not np.allclose(expit(log_odds(FITTED, *columns)), guess):
        sys.exit("`log_odds` no longer matches `outlook.chance_by`.")

    def loss(numbers: Any, among: Any) -> float:
        odds = log_odds(numbers, *columns)[among]
        return float(np.mean(np.logaddexp(0, odds) - won[among] * odds))

    taught = number % 2 == 0
    start = np.full(len(FITTED), 0.5)
    fit = minimize(loss, start, args=(taught,), bounds=[(0.01, 10)] * len(start)).x
    print(f"{'':24}{'in use':>8}{'fitted':>8}")
    for name, used, fitted in zip(Fit._fields, FITTED, fit, strict=True):
        print(f"{name:24}{used:8.2f}{fitted:8.2f}")
    print(f"{'log loss, held back':24}{loss(FITTED, ~taught):8.3f}{loss(fit, ~taught):8.3f}")
    apart = np.abs(expit(log_odds(fit, *columns)) - guess)[~taught].mean()
    print(f"In {games:,} games, the two chances are {apart:.3f} apart on average.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 4000)
