"""A toy game whose every mean is known by arithmetic."""

import pytest

import ludometry as lm

RULES = """
format = 1
kit = 1
title = "Toy"
seats = "players"

[parameters]
# A comment of the designer's.
players = { default = 2, range = [2, 3] }
edge = { default = 70, range = [0, 100], origin = "stand-in" }
boost = { default = 0, range = [0, 5] }
coin = { default = "plain", options = ["plain", "bent", "fair"], origin = "reading" }
x = { default = 10, range = [0, 60] }
y = { default = 10, range = [0, 60] }
piles = { default = [4, 2, 2], range = [0, 8] }
salt = { default = 0, range = [0, 100] }
rate = { default = 0.5, range = [0.0, 1.0] }

[components.units]
file = "units.csv"
key = "name"
columns.name = { text = true }
columns.cost = { range = [0, 9], tunable = true }

[metrics]
rounds = { label = "Rounds", margin = 1 }
height = { label = "Height of the hill", margin = 0.5 }
heap = { label = "First pile less the last", margin = 0.25 }
price = { label = "Price of an army", margin = 0.25 }
noise = { label = "Pure luck", margin = 0.1 }
prize = { label = "Prize, if seat 1 wins", margin = 0.5 }
lucky = { label = "Lucky games", margin = 0.02, share = true }
"""

CODE = '''
from ludometry.kit import Record, RulesError, begin_round, kernel, roll, uniform


class State(Record):
    winner: int
    die: int
    noise: float
    luck: float


class Tables(Record):
    price: int


def prepare(rules, components):
    if rules.x == 13:
        raise RulesError("13 is unlucky")
    rules.price = sum(row["cost"] for row in components["units"])


@kernel
def reset(state, rules, rng):
    """Seat 1 wins edge - 4 * boost percent of games; 10 more if bent, and half if fair."""
    begin_round(rng, 1 + rules.salt)
    chance = 50 if rules.coin.fair else rules.edge - 4 * rules.boost + 10 * rules.coin.bent
    state.winner = 0 if roll(rng, 100) <= chance else roll(rng, 2) % (rules.players - 1) + 1
    begin_round(rng, 200 + rules.salt)
    state.die = roll(rng, 6)
    state.noise = uniform(rng, -1.0, 1.0)
    state.luck = uniform(rng, 0.0, 1.0)


@kernel
def mover(state):
    return -1


@kernel
def legal(state, rules, out):
    return 0


@kernel
def step(state, rules, action, rng):
    pass


@kernel
def result(state, rules, seat):
    return 1.0 if seat == state.winner else 0.0


@kernel
def measure(state, rules, out):
    out.rounds = state.die + 3 * rules.boost
    out.height = state.noise - abs(rules.x - 41) - abs(rules.y - 23)
    out.heap = state.noise + rules.piles[0] - rules.piles[2]
    out.price = state.noise + rules.price
    out.noise = state.noise
    out.lucky = state.luck < rules.rate
    if state.winner == 0:
        out.prize = state.die + 10 * state.luck + rules.edge / 10
'''


@pytest.fixture(scope="session")
def toy_folder(tmp_path_factory):
    """Tests must not change it."""
    folder = tmp_path_factory.mktemp("toy")
    (folder / "rules.toml").write_text(RULES)
    (folder / "game.py").write_text(CODE)
    (folder / "units.csv").write_text("name,cost\ntank,5\nscout,1\n")
    return folder


@pytest.fixture(scope="session")
def toy(toy_folder):
    return lm.load(toy_folder)
