"""Orders, gunfire, arrivals and scores."""

import pytest

import ludometry as lm
from tests.kernels.games.waste_wars.table import GAME, HEADINGS, NAMES, SURE_HITS, YARD, Table, cell

CORNER = [
    "1......3",
    "........",
    "........",
    "...#....",
    "........",
    "........",
    "g.......",
    "4......2",
]
CARD_FOR = {"stationary": "stop", "half": "half", "full": "full", "reversing": "reverse"}


def face_off(grid=YARD, **rules):
    return Table(grid, **SURE_HITS | rules).park(0, "c3").park(1, "c5")


def at_speeds(shooter, target):
    table = Table(YARD).park(0, "c3", "east", "half").park(1, "c5", "east", "half")
    return table.plan(CARD_FOR[shooter], CARD_FOR[target])


def test_the_rulebooks_two_helpers_at_three_roll_six_dice():
    table = Table(**SURE_HITS).stand(0, 1, "c1").stand(0, 2, "c1")
    for number in (1, 2, 3):
        table.stand(1, number, "e1")
    assert table.plan().order("stay fire fire").injuries(1) == [0, 2, 2, 2, 0, 0, 0]


def test_fire_needs_a_target_in_sight():
    assert "fire" in Table().park(0, "b1").park(1, "e1").plan().options()
    assert "fire" not in Table().park(0, "b1").park(1, "b3").plan().options()


def test_nothing_in_its_own_shed_fires_or_is_a_target():
    table = Table().park(1, "e1").plan()
    assert "fire" not in table.options(0) | table.options(1)
    table = Table(**SURE_HITS).stand(0, 1, "b1").stand(0, 2, "a1").park(1, "e1").plan()
    assert table.order("", "fire").injuries(0) == [0, 1, 0, 0, 0, 0, 0]
    assert "fire" in Table().park(0, "b1").park(1, "f1").plan().options()  # an unused shed


def test_the_last_cell_of_the_largest_map_is_like_any_other():
    table = Table(YARD, **SURE_HITS).park(0, "h8").park(1, "c3").plan()
    assert table.order("fire", "fire").injuries(0) == table.injuries(1) == [1] * 7


@pytest.mark.parametrize(
    ("start", "end", "extra"),
    [
        ("c3", "e5", None),  # through the building's centre
        ("c4", "f4", None),
        ("c3", "f5", None),  # 2 x |2 x 1 - 3 x 1| = 2 < 5
        ("c4", "d3", 1),  # 2 x |-1 x 1 - 1 x 0| = 2 = 2
        ("c3", "f4", 1),  # 2 x |1 x 1 - 3 x 1| = 4 = 4
        ("c3", "g4", 0),  # 2 x |1 x 1 - 4 x 1| = 6 > 5
        ("c3", "f3", 0),
    ],
)
def test_a_building_blocks_sight_and_its_corner_gives_cover(start, end, extra):
    for shooter, target in [(start, end), (end, start)]:
        table = Table(CORNER).park(0, shooter).park(1, target).plan()
        assert ("fire" in table.options()) == (extra is not None)
        assert extra is None or table.order("fire").extra_dice() == [extra]


def test_a_volley_goes_to_every_group_in_sight_even_past_a_truck():
    table = Table(YARD, seats=4, **SURE_HITS).park(0, "b3").park(1, "d3").park(2, "f3")
    table.stand(1, 6, "d3").stand(1, 5, "e6").plan().order("fire fire")
    assert table.injuries(1) == table.injuries(2) == [2] * 7
    assert (table.strikes(1), len(table.extra_dice()), table.metric("encounters")) == (2, 4, 1)
    assert table.injuries(0) == table.injuries(3) == [0] * 7


@pytest.mark.parametrize(
    ("shooter", "target", "extra"),
    [
        ("stationary", "stationary", [0]),
        ("stationary", "half", [2]),
        ("stationary", "full", [3]),
        ("half", "stationary", [2]),
        ("half", "half", [3]),
        ("reversing", "reversing", [3]),
        ("half", "full", []),
    ],
)
def test_the_rulebooks_table_of_extra_dice(shooter, target, extra):
    table = at_speeds(shooter, target).order("fire")
    assert (table.extra_dice(), table.metric("encounters")) == (extra, len(extra))


def test_nobody_fires_or_jumps_at_full_speed():
    assert at_speeds("full", "stationary").options(0, 1) == {"stay"}


def test_the_rulebooks_three_hits_in_cover_face_four_dice():
    def injuries(cancel_over):
        table = Table(CORNER, hit_over=0, cancel_over=cancel_over).park(0, "d2").stand(1, 1, "d4")
        table.plan().order("fire fire fire")
        assert table.extra_dice() == [1]
        return table.injuries(1)[1]

    assert (injuries(6), injuries(0)) == (3, 0)
    odds = lm.odds(GAME.with_rules({"hit_over": 0}), "volley", shooters=3, targets=1, cover=True)
    assert [it.exact for it in odds.outcomes] == pytest.approx([5 / 16, 6 / 16, 4 / 16, 1 / 16])
    assert odds.agrees


def test_the_rulebooks_three_hits_in_the_open_face_three_dice():
    odds = lm.odds(GAME.with_rules({"hit_over": 0}), "volley", shooters=3, targets=1)
    assert [it.exact for it in odds.outcomes] == pytest.approx([1 / 8, 3 / 8, 3 / 8, 1 / 8])
    assert odds.agrees


def test_cover_does_not_stack():
    table = Table().park(0, "d3").stand(1, 1, "e2").plan().order("fire")  # past e3, into e2
    assert table.extra_dice() == [1]


@pytest.mark.parametrize(("reading", "extra"), [("exposed", 0), ("covered", 1)])
def test_rider_cover(reading, extra):
    assert face_off(rider_cover=reading).plan().order("fire").extra_dice() == [extra]


@pytest.mark.parametrize(("reading", "extra"), [("half", 2), ("stationary", 0)])
def test_a_walker_has_its_reading_of_speed_and_no_cover_from_the_building_it_leaves(reading, extra):
    table = Table(CORNER, walker_speed=reading, rider_cover="covered", **SURE_HITS)
    table.park(0, "d2").stand(1, 1, "d4").plan().order("fire", "stay south")
    assert (table.extra_dice(), table.injuries(1)[1], table.place(1, 1)) == ([extra], 1, "d5")


@pytest.mark.parametrize(("reading", "strikes"), [("shootable", 2), ("immune", 0)])
def test_truck_target(reading, strikes):
    assert face_off(truck_target=reading).plan().order("fire fire").strikes(1) == strikes
    empty = face_off(truck_target=reading).remove(1, *range(7)).plan()
    assert ("fire" in empty.options()) == (reading == "shootable")


@pytest.mark.parametrize("scope", ["per-target", "per-pool", "per-shot"])
def test_the_scope_of_the_extra_dice_changes_what_gets_through(scope):
    """Three guns always hit seven figures. A die cancels on a 6, and there are two extra."""
    left = {1: 15 / 216, 2: 75 / 216, 3: 125 / 216}
    saved = {0: 25 / 36, 1: 10 / 36, 2: 1 / 36}
    expected = {
        "per-target": 7
        * sum(p * q * max(hits - n, 0) for hits, p in left.items() for n, q in saved.items()),
        "per-pool": 21 * 5 / 6 - 2 / 6,
        "per-shot": 21 * (5 / 6) ** 3,
    }[scope]
    rules = {"cancel_over": 5, "truck_target": "immune", "speed_dice": [2, 0, 0, 0, 0]}
    hits = [
        sum(
            face_off(index=index, extra_dice_scope=scope, **rules)
            .plan()
            .order("fire fire fire")
            .injuries(1)
        )
        for index in range(80)
    ]
    assert sum(hits) / len(hits) == pytest.approx(expected, abs=0.8)


def test_a_helper_falls_at_the_third_injury_and_a_driver_at_the_fourth():
    table = face_off().plan().order("fire fire fire")
    assert [table.place(1, number) for number in range(7)] == ["aboard"] + ["gone"] * 6
    assert table.order("fire *").injuries(1) == [4] + [3] * 6
    assert (table.place(1, 0), table.metric("crew_lost")) == ("gone", 7)


def test_strikes_stop_at_a_wreck_which_is_no_target():
    table = face_off().strike(1, 8).plan().order("fire *")
    assert (table.strikes(1), table.metric("wrecks")) == (10, 1)
    assert "fire" not in table.options()


def test_a_wreck_covers_those_who_stand_by_it():
    table = face_off().strike(1, 9).plan().order("fire").order("fire")
    assert table.extra_dice() == [0, 1]


def test_those_who_fall_in_the_first_stage_fire_back_but_not_at_walkers():
    table = face_off().injure(0, 3).plan().order("fire", "fire north")
    assert table.place(0, 0) == "gone"
    assert table.injuries(1) == [1, 0, 1, 1, 1, 1, 1]


def test_a_fallen_walker_loses_his_bag():
    table = face_off().stand(1, 1, "d5", bag=True).injure(1, 0, 2).plan().order("fire", "stay west")
    assert (table.place(1, 1), table.metric("bags_collected")) == ("gone", 0)


def test_two_firings_on_foot_and_then_back_to_the_truck_to_rearm():
    table = face_off(hit_over=6, travel_units=8).stand(0, 1, "d3").plan()
    table.order("fire fire").order("fire fire")
    assert "fire" not in table.options(0, 1)
    assert "fire" in table.options(0, 0)
    table.order("stay west").order("stay east").order("stay fire")
    assert "fire" in table.options(0, 1)
    assert "fire" not in table.order("stay fire").options(0, 1)


@pytest.mark.parametrize(("firings", "walker_hit"), [(1, 0), (2, 1)])
def test_each_stage_costs_a_firing(firings, walker_hit):
    table = face_off(firings=firings).stand(0, 1, "d3").plan().order("stay fire", "stay east")
    assert table.injuries(1)[:2] == [1, walker_hit]
    assert "fire" not in table.options(0, 1)


def test_with_no_firings_only_those_aboard_fire():
    table = face_off(firings=0).stand(0, 1, "d3").plan()
    assert ["fire" in table.options(0, number) for number in range(3)] == [True, False, True]


def test_who_may_step_where():
    still = Table().park(0, "b1").plan()
    assert still.options(0, 0) == {"stay"}
    assert still.options(0, 1) == {"stay", "east", "south", "west"}
    for speed in ("half", "reversing"):
        assert at_speeds(speed, "full").options(0, 1) & {*HEADINGS} == {"north", "south"}


def test_a_helper_jumps_for_a_bag_and_brings_it_back():
    table = Table().fill(b2=1).plan("half").order("stay south south")
    assert (table.place(0, 1), table.state.bags[cell("b2")]) == ("b2", 0)
    table.order("stay north north")
    assert (table.place(0, 2), table.state.crews[0].load) == ("aboard", 1)


def test_a_figure_carries_one_bag_and_cannot_board_a_moving_truck():
    table = Table().fill(b2=5).stand(0, 1, "b2").plan("stop stop half").wait(2).order("stay north")
    assert (table.place(0, 1), table.state.bags[cell("b2")]) == ("b1", 4)
    assert table.metric("isolations") == 1


def test_the_drawn_order_settles_who_gets_the_last_bag():
    for index in range(8):
        table = Table(index=index).fill(b2=1).stand(0, 1, "b2").stand(1, 1, "b2").plan()
        first = int(table.state.seat_order[0])
        assert table.order().state.carrying == 2 << 16 * first


def test_one_rider_of_a_stopped_truck_may_take_the_wheel():
    assert "drive" not in Table().plan().options(0, 1)
    table = Table().remove(0, 0).stand(0, 1, "b1").plan("stop half")
    assert "drive" not in table.options(0, 1)
    second = table.copy()
    second.step(NAMES.index("stay"), NAMES.index("drive"))
    assert "drive" not in second.options()
    table.order("stay stay drive")
    assert (table.pose(0)[0], table.metric("driver_changes")) == ("b1", 1)
    assert table.options(0, 2) == {"stay"}


def test_nobody_takes_the_wheel_of_a_moving_truck():
    assert "drive" not in Table().plan("half").remove(0, 0).options(0, 1)


@pytest.mark.parametrize(("driver", "falls_at"), [(3, 4), (0, 3)])
def test_a_new_driver_has_the_higher_limit(driver, falls_at):
    table = face_off(driver_injuries=driver).remove(1, 0).plan().order("", "stay drive")
    assert table.order("fire *").injuries(1)[1] == falls_at


def test_nobody_takes_the_wheel_of_a_wreck():
    table = face_off().strike(1, 9).remove(1, 0).plan().order("fire", "stay drive")
    assert table.metric("driver_changes") == 0


@pytest.mark.parametrize(("holds", "lifts"), [(10, 4), (7, 1), (6, 0), (2, 0)])
def test_a_wrecks_crew_hitches_on_spare_holds_and_counts_as_home(holds, lifts):
    table = face_off(hand_holds=holds).park(1, "c3").strike(1, 9).plan().order("fire").wait(2)
    assert [table.place(1, number) for number in range(7)] == ["gone"] * lifts + ["c3"] * (
        7 - lifts
    )
    assert (table.metric("score_2"), table.metric("crew_lost")) == (-10 - 7 - (7 - lifts), 0)


def test_a_lift_needs_a_stationary_truck_with_a_driver():
    moving = face_off().park(1, "d3").strike(1, 9).plan("half half").order("fire")
    driverless = face_off().park(1, "c3").strike(1, 9).remove(0, 0).plan().order("stay fire")
    assert (moving.place(1, 1), driverless.place(1, 1)) == ("d3", "c3")


def test_a_wrecks_crew_takes_no_bags():
    table = face_off().fill(a6=3).park(1, "b6").strike(1, 9).plan().order("fire")
    assert table.order("", "west west").state.bags[cell("a6")] == 3


def test_a_load_is_delivered_by_stopping_in_the_shed():
    table = Table().park(0, "b1", "west").stand(0, 1, "a1", bag=True)
    table.state.crews[0].load = 4
    assert table.plan("half stop reverse").order().metric("bags_delivered") == 0
    assert table.order().metric("bags_delivered") == 5
    assert table.pose(0)[0] == "b1"


def test_the_score():
    costs = {"bag_points": 7, "injury_cost": 2, "strike_cost": 3, "stranded_cost": 5}
    table = Table(turns=1, **costs).injure(0, 1, 3, 2).remove(0, 1).strike(0, 4)
    table.park(0, "b1").stand(0, 2, "a1").stand(0, 3, "c1", bag=True)
    table.state.crews[0].delivered, table.state.crews[0].load = 9, 6
    table.wait(5)
    assert (table.mover, table.metric("score_1")) == (-1, 9 * 7 - 6 * 2 - 4 * 3 - 5 * 5)
    assert (table.metric("score_2"), table.result(0), table.result(1)) == (0, 1, 0)


def test_equal_scores_share_the_win():
    table = Table(seats=4, turns=1).injure(0, 1).wait(5)
    assert [table.result(seat) for seat in range(4)] == [0, 1 / 3, 1 / 3, 1 / 3]


def test_a_load_counts_towards_the_standing_while_it_can_still_get_home():
    def standing(load, turn, unit):
        table = Table().park(0, "d3").park(1, "c4", "west").plan()
        table.state.crews[0].load, table.state.turn, table.state.unit = load, turn, unit
        return table.standing(0)

    assert standing(8, 3, 0) > standing(4, 3, 0) > standing(0, 3, 0)
    assert standing(8, 6, 4) == standing(0, 6, 4)


@pytest.mark.parametrize("planned", [True, False], ids=["orders", "plans"])
def test_after_a_redeal_the_mover_finishes_and_its_rivals_choose_again(planned):
    table = Table(seats=4, helpers=1, travel_units=2)
    table = table.plan() if planned else table
    idle = NAMES.index("stay" if planned else "stop")
    table.step(*([idle, NAMES.index("east")] if planned else [1, 1]), idle, idle, idle)
    table.redeal()
    movers = []
    for _ in range(7):
        movers.append(table.mover)
        table.step(idle)
    assert movers == [2, 0, 0, 1, 1, 3, 3]
    assert (table.pose(0)[0], table.place(0, 1)) == ("a1", "aboard")
