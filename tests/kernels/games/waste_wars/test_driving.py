"""Set-up, plans, blocking, jolts and wrecks."""

from collections import Counter

import pytest

from tests.kernels.games.waste_wars.table import NAMES, SURE_HITS, YARD, Table, cell, name_of


def test_each_crew_starts_aboard_in_its_own_shed():
    table = Table(seats=4)
    assert [table.pose(seat) for seat in range(4)] == [
        ("a1", "east", "stationary"),
        ("f6", "west", "stationary"),
        ("f1", "south", "stationary"),
        ("a6", "north", "stationary"),
    ]
    assert [table.place(3, number) for number in range(8)] == ["aboard"] * 7 + ["gone"]


def test_three_seats_draw_for_the_first_three_sheds():
    tables = [Table(seats=3, index=index) for index in range(50)]
    deals = {tuple(table.pose(seat)[0] for seat in range(3)) for table in tables}
    assert len(deals) == 6
    assert all(set(deal) == {"a1", "f6", "f1"} for deal in deals)


def test_each_bin_holds_the_sum_of_its_dice():
    bags = Table(bin_dice=4).state.bags
    filled = {name_of(place): count for place, count in enumerate(bags) if count}
    assert set(filled) == {"b2", "c2", "e2", "e3", "b4", "b5", "d5", "e5"}
    assert 4 <= min(filled.values()) <= max(filled.values()) <= 24
    assert sum(filled.values()) > 8 * 6


@pytest.mark.parametrize(
    ("card", "sweep", "pivot", "heading", "speed"),
    [
        ("stop", "d4", "d4", "north", "stationary"),
        ("half", "d3", "d3", "north", "half"),
        ("full", "d2", "d2", "north", "full"),
        ("left", "c3", "c4", "west", "half"),
        ("right", "e3", "e4", "east", "half"),
        ("reverse", "d5", "d5", "north", "reversing"),
        ("reverse-left", "c5", "c4", "east", "reversing"),
        ("reverse-right", "e5", "e4", "west", "reversing"),
    ],
)
def test_where_each_card_leads_under_each_turn_shape(card, sweep, pivot, heading, speed):
    for shape, place in {"sweep": sweep, "pivot": pivot}.items():
        table = Table(YARD, turn_shape=shape).park(0, "d4", "north", "half").plan(card)
        assert table.pose(0) == (place, heading, speed)
        cells = abs(ord(place[0]) - ord("d")) + abs(int(place[1]) - 4)
        assert table.metric("distance") == cells / 2


def test_a_card_must_keep_to_the_road():
    assert Table().options() == {"stop", "half"}
    assert Table().park(0, "c1").options() == {"stop", "half", "right", "reverse"}
    assert Table(YARD).park(0, "h4", "east", "full").options() == {
        "stop", "reverse", "reverse-left", "reverse-right",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("speed", "allowed"),
    [("stationary", False), ("half", True), ("full", True), ("reversing", False)],
)
def test_full_speed_needs_a_forward_start(speed, allowed):
    assert ("full" in Table(YARD).park(0, "d4", "north", speed).options()) == allowed


@pytest.mark.parametrize(("strikes", "barred"), [(4, 0), (5, 3)])
def test_five_strikes_bar_full_speed_and_reversing_turns(strikes, barred):
    table = Table(YARD).park(0, "d4", "north", "half").strike(0, strikes)
    assert set(NAMES[:8]) - table.options() == {*["full", "reverse-left", "reverse-right"][:barred]}


def test_the_rulebooks_example_plan_slows_to_half_speed_so_as_to_stop_safely():
    table = Table(YARD, jolt_over=0).park(1, "a3")
    for card in ["stop"] * 5 + ["half", "full", "full", "full"]:
        table.step(NAMES.index(card))
    assert "half" not in table.options()  # its last card would need a ninth cell: drop one `full`
    table = Table(YARD, jolt_over=0).park(1, "a3").plan("", "half full full half").wait(5)
    assert (table.pose(1), table.metric("hard_stops")) == (("g3", "east", "stationary"), 0)


def test_speed_carries_over_to_the_next_turn():
    table = Table(travel_units=1).plan("half").order()
    assert table.state.turn == 2
    assert "full" in table.options()


def test_rivals_and_a_missing_driver_do_not_limit_a_plan():
    assert "half" in Table().park(1, "b1", "north").remove(0, 0).options()


@pytest.mark.parametrize(
    ("passing", "headings", "passes"),
    [
        ("abreast", ["west"], True),
        ("abreast", ["east"], True),
        ("abreast", ["north"], False),
        ("abreast", ["west", "east"], False),
        ("single-file", ["west"], False),
    ],
)
def test_what_blocks_a_cell(passing, headings, passes):
    table = Table(YARD, seats=4, passing=passing).park(0, "c4", "east", "half")
    for seat, heading in enumerate(headings, 1):
        table.park(seat, "d4", heading)
    assert table.plan("full").pose(0)[0] == ("e4" if passes else "c4")


@pytest.mark.parametrize(("heading", "end"), [("east", "c4"), ("north", "d3")])
def test_the_second_step_of_a_turn_is_judged_in_its_own_direction(heading, end):
    assert Table(YARD).park(0, "c4").park(1, "d3", heading).plan("left").pose(0)[0] == end


def test_sheds_never_block():
    assert Table().park(0, "f5", "south").plan("half").pose(0)[0] == "f6"
    assert Table().park(0, "a2", "north").park(1, "a1").plan("half").pose(0)[0] == "a1"
    assert Table().park(0, "b1").stand(1, 1, "c1").plan("half").pose(0)[0] == "c1"


def test_the_drawn_order_settles_who_gets_a_crossing():
    first = Counter(
        Table(YARD, index).park(0, "c4").park(1, "d5", "north").plan("half", "half").pose(0)[0]
        for index in range(60)
    )
    assert set(first) == {"c4", "d4"}
    assert min(first.values()) >= 18


def test_a_forced_stop_ends_the_plan():
    table = (
        Table(YARD).park(0, "c4").park(1, "d4", "north").plan("half stop half left", "stop half")
    )
    assert table.wait(5).pose(0) == ("c4", "east", "stationary")
    assert (table.metric("forced_stops"), table.metric("cards_lost")) == (1, 3)
    assert table.metric("stopped_share") == 6 / 10


def test_a_truck_cannot_travel_without_a_driver():
    table = Table().remove(0, 0).plan("half")
    assert (table.pose(0)[0], table.metric("forced_stops")) == ("a1", 1)


def test_a_card_that_crippling_now_bars_is_a_forced_stop():
    table = Table().plan("half full half").strike(0, 5).wait(2)
    assert (table.pose(0)[0], table.metric("cards_lost")) == ("b1", 2)


@pytest.mark.parametrize("card", NAMES[:8])
def test_anything_but_going_on_jolts_a_truck_at_full_speed(card):
    table = Table(YARD, jolt_over=0).park(0, "d4", "north", "full").plan(card)
    harm = card not in ("half", "full")
    assert (table.injuries(0), table.strikes(0)) == ([0] + [harm] * 6, harm)
    assert table.metric("hard_stops") == harm


def test_a_turn_at_half_speed_is_safe():
    assert Table(YARD).park(0, "d4", "north", "half").plan("left").metric("hard_stops") == 0


def test_a_forced_stop_from_full_speed_jolts():
    table = Table(YARD).park(0, "c4", "east", "full").park(1, "e4", "north").plan("full")
    assert (table.pose(0)[0], table.metric("hard_stops")) == ("c4", 1)


@pytest.mark.parametrize(
    ("reading", "after"),
    [("one-each", [0, 1, 2, 3, 1]), ("pile-up", [0, 1, 3, 3, 0])],
)
def test_jolt_injuries_start_with_the_most_injured(reading, after):
    table = Table(YARD, helpers=4, jolt_over=0, jolt_injuries=reading).injure(0, 0, 0, 1, 2, 0)
    assert table.park(0, "d4", "north", "full").plan().injuries(0) == after


def test_too_few_injuries_for_all_go_to_the_worst_hurt_and_then_the_lowest_number():
    seen = {
        tuple(
            Table(YARD, index, helpers=3)
            .injure(0, 0, 0, 1, 0)
            .park(0, "d4", "north", "full")
            .plan()
            .injuries(0)
        )
        for index in range(50)
    }
    assert seen == {(0, 0, 1, 0), (0, 0, 2, 0), (0, 1, 2, 0), (0, 1, 2, 1)}


def wrecked(**rules):
    table = Table(YARD, jolt_over=0, helper_injuries=3, **rules).strike(0, 9)
    table.state.crews[0].load = 4
    return table.park(0, "d5", "north", "full")


def test_the_tenth_strike_wrecks_a_truck_where_it_ends_its_card():
    table = wrecked().plan("left half")
    assert table.pose(0) == ("c4", "west", "stationary")
    assert [table.place(0, number) for number in range(7)] == ["c4"] * 7
    assert (table.state.crews[0].load, table.metric("wrecks")) == (0, 1)
    assert "north" in table.options(0, 0)  # the driver is now on foot like the rest
    assert table.wait(5).pose(0)[0] == "c4"
    assert (table.metric("forced_stops"), table.mover) == (0, 1)


def test_a_wreck_blocks_the_road():
    assert wrecked().park(1, "c5").plan("", "stop half").wait(1).pose(1)[0] == "c5"


def test_a_seat_with_no_figures_does_not_plan():
    table = Table(travel_units=1).plan().remove(0, *range(7))
    table.state.waiting &= ~0xFFFF
    table.state.piece = 16
    assert table.order().mover == 1
    assert table.plan("", "half").metric("stopped_share") == 2 / 3


def test_a_game_in_which_everyone_falls_plays_itself_out():
    table = Table(YARD, **SURE_HITS).park(0, "c4").park(1, "e4").plan().order("fire *", "fire *")
    assert (table.mover, table.metric("rounds"), table.metric("crew_lost")) == (-1, 6, 14)
    assert table.result(0) == 0.5


def test_only_a_truck_that_was_moving_counts_as_stopping_in_a_cell():
    halts = Table().plan("half stop stop half").wait(5).state.tally.halts
    assert (halts[cell("b1")], halts[cell("c1")], halts.sum()) == (1, 1, 2)
