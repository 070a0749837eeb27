"""Doors: a prize lies behind one of three. Each seat opens one in secret, or takes a sure sum."""

import pytest

import ludometry as lm

RULES = """
format = 1
kit = 1
title = "Doors"
seats = "seats"
learning_decisions = 40000

[parameters]
seats = { default = 1, range = [1, 8] }
sure = { default = 1, range = [0, 10] }
shown = { default = false }

[metrics]
cashed = { label = "Seats that take the sure sum", margin = 0.1 }

[actions]
open = "open a door"
cash = "take the sure sum"
"""
CODE = """
from ludometry.kit import Array, Record, below, field, kernel, win_share

CASH = 3


class State(Record):
    prize: int
    seat: int
    cashed: int
    score: Array = field(int, 8)


@kernel
def reset(state, rules, rng):
    state.prize = below(rng, 3)


@kernel
def mover(state):
    return state.seat


@kernel
def legal(state, rules, out):
    for action in range(4):
        out[action] = action
    return 4


@kernel
def step(state, rules, action, rng):
    state.score[state.seat] = rules.sure if action == CASH else 10 if action == state.prize else 0
    state.cashed += action == CASH
    state.seat = state.seat + 1 if state.seat + 1 < rules.seats else -1


@kernel
def result(state, rules, seat):
    return state.score[0] / 10 if rules.seats == 1 else win_share(state.score, rules.seats, seat)


@kernel
def measure(state, rules, out):
    out.cashed = state.cashed


@kernel
def kind_of(state, rules, action):
    return int(action == CASH)


@kernel
def redeal(state, rules, seat, rng):
    if not rules.shown:
        state.prize = below(rng, 3)
    state.score[:] = 0
"""


@pytest.fixture
def write_doors(tmp_path):
    def write(rules=RULES, code=CODE, **replaced):
        for name, text in (("rules.toml", rules), ("game.py", code)):
            for old, new in replaced.values():
                text = text.replace(old, new)
            (tmp_path / name).write_text(text)
        return lm.load(tmp_path)

    return write


@pytest.fixture
def doors(write_doors):
    return write_doors()
