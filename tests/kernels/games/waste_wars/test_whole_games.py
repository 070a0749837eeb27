"""What is conserved under any rules and map, and what the bots do."""

import random

import numpy as np
import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.authoring.conformance import random_rules
from ludometry.analysis.play.match import Match
from ludometry.kernels.games.waste_wars import draw
from ludometry.kernels.games.waste_wars.state import TRUCK, TRUCKS
from tests.kernels.games.waste_wars.table import GAME, NAMES, Table, cell, rows


def random_game(dice):
    while True:
        height, width = dice.choice([(8, 8), (dice.randint(2, 8), dice.randint(3, 8))])
        marks = dice.choices(".g#", [10, 2, 1], k=height * width)
        for shed, place in enumerate(dice.sample(range(len(marks)), 4), 1):
            marks[place] = str(shed)
        grid = ["".join(marks[at : at + width]) for at in range(0, len(marks), width)]
        try:
            return random_rules(GAME.with_rules({"map": rows(grid)}), dice)
        except lm.InputError:
            continue


@pytest.mark.parametrize("seed", range(12))
def test_bags_and_figures_are_conserved(seed):
    dice = random.Random(seed)
    game = random_game(dice)
    players = [dice.choice(["random", *game.spec.styles]) for _ in range(game.seats)]
    for state in Match(game, players, seed).final_states(range(30)):
        crews, tally = state["crews"][: game.seats], state["tally"]
        carried = int(state["carrying"]).bit_count()  # with the bags of the fallen
        assert state["bags"].min() >= 0
        assert state["bags"].sum() + carried + tally["bags_collected"] == tally["bags"]
        unspilt = crews["load"].sum() + crews["delivered"].sum()
        assert unspilt == tally["bags_collected"] or (state["wrecks"] and unspilt < tally["bags"])
        assert crews["hitchers"].sum() == int(state["hitched"]).bit_count()
        assert state["wrecks"] & ~TRUCKS == 0
        for seat, crew in enumerate(crews):
            assert not game.packed[0]["buildings"] >> (crew["pose"] >> 4) & 1
            for number in [*range(game.rules["helpers"] + 1), TRUCK]:
                piece = 16 * seat + number
                in_play, hitched = (state[name] >> piece & 1 for name in ("in_play", "hitched"))
                assert in_play + hitched + (state["harm"][piece] == state["limit"][piece]) == 1
                place = crew["pose"] >> 4 if state["aboard"] >> piece & 1 else state["cell"][piece]
                assert not in_play or np.flatnonzero(state["at"] >> piece & 1).tolist() == [place]


def planned(table, player="baseline:haste=0"):
    cards = []
    while table.mover == 0 and table.state.planning:
        table.step(card := table.choose(player))
        cards.append(NAMES[card])
    return " ".join(cards)


def test_baseline_stops_twice_at_a_bin_and_then_heads_home():
    assert planned(Table().fill(b2=6)) == "half stop stop reverse stop"


def test_baseline_takes_ten_bags_home():
    for load, plan in [(9, "stop stop"), (10, "reverse stop")]:
        table = Table().fill(b2=6).park(0, "b1")
        table.state.crews[0].load = load
        assert planned(table).startswith(plan)


@pytest.mark.parametrize(("place", "stops"), [("b1", 1), ("c1", 2), ("d1", 0)])
def test_baseline_waits_for_helpers_within_two_cells(place, stops):
    assert planned(Table().fill(e2=6).stand(0, 1, place)).startswith("stop " * stops + "half")


def test_baseline_sends_one_rider_for_each_bag():
    table = Table().fill(b2=2).plan("half")
    orders = []
    while table.mover == 0:
        table.step(order := table.choose())
        orders.append(NAMES[order])
    assert orders == ["stay", "south", "south", "stay", "stay", "stay", "stay"]


def test_a_blockader_parks_across_the_road_from_the_rivals_shed():
    table = Table(turns=8)
    while table.state.turn < 5:
        idle = NAMES.index("stop" if table.state.planning else "stay")
        table.step(table.choose("baseline:blockade=100") if table.mover == 0 else idle)
    assert table.pose(0) in {("c6", "north", "stationary"), ("c6", "south", "stationary")}


def test_a_lookout_holds_a_building_until_his_ammunition_is_spent():
    table = Table().fill(b4=5).park(0, "b1").stand(0, 6, "b2").plan()
    table.step(*[NAMES.index("stay")] * 6)
    assert table.state.cell[6] == cell("b2")
    assert [NAMES[table.choose(style)] for style in ("baseline", "ambusher")] == ["north", "stay"]
    table.state.armed = 0
    assert NAMES[table.choose("ambusher")] == "north"


def test_a_crew_that_never_leaves_its_shed_scores_nothing():
    players = ["baseline:quit_share=0", "baseline"]
    assert (lm.simulate(GAME, 200, players=players).frame["score_1"] == 0).all()


def test_each_kind_of_action():
    def kinds(table):
        names = [*GAME.spec.actions, None]
        return {NAMES[it]: names[table.kind_of(it)] for it in table.legal()}

    assert kinds(Table().park(0, "c1", "east", "full")) == {
        "stop": None, "half": None, "full": "full", "right": "jolt", "reverse": "jolt",
    }  # fmt: skip
    table = Table().park(1, "e1").remove(0, 0).park(0, "b1").plan()
    assert kinds(table) == {
        "stay": None, "fire": "fire-aboard", "drive": "drive",
        "east": "step-off", "south": "step-off", "west": "step-off",
    }  # fmt: skip


def test_the_picture_shows_a_score_too_large_for_a_byte():
    table = Table(injury_cost=20, strike_cost=20).injure(0, *[2] * 7).strike(0, 9)
    draw(table.state, table.rules, canvas := kit.Canvas())
    assert "Seat 1: score -460, load 0, delivered 0" in [shape.text for shape in canvas.shapes]
