"""No Man's Land, rule by rule, on a field of four by four unless a test says otherwise."""

import random

import pytest

import ludometry as lm
from ludometry import kit
from ludometry.analysis.authoring.conformance import random_rules
from ludometry.kernels.games.no_mans_land.moves import (
    BACK,
    DROP,
    ENTER,
    FORWARD,
    JOIN,
    LEFT,
    LIFT,
    LOOK,
    REDRAW,
    RIGHT,
    STOP,
)
from ludometry.kernels.games.no_mans_land.state import TRENCH, colour, lay_on_pile

GAME = lm.load("no-mans-land")
NO_SHELLS = {"soldiers_per_shell": 6}


def red(rank, copy=0):
    return 2 * (rank - 2) + copy


def black(rank, copy=0):
    return 26 + red(rank, copy)


def cards(bits):
    return set(kit.members(bits))


def table(soldiers, piles=(), loads=(), round=1, index=0, **rules):
    """Red to move first, with these soldiers by place. Piles are listed from the bottom."""
    position = kit.Position(
        GAME.with_rules({"first_player": "seat-1", **NO_SHELLS, **rules}), index=index
    )
    state = position.state
    state.soldiers_at[:] = state.pile[:] = state.piled = 0
    state.soldiers = state.seen[:] = sum(map(kit.bit, soldiers))
    state.decks = kit.first_bits(52) & ~state.soldiers
    for soldier, place in soldiers.items():
        state.place[soldier] = place
        state.soldiers_at[place] |= kit.bit(soldier)
    for cell, pile in dict(piles).items():
        for card in pile:
            lay_on_pile(state, cell, card)
            state.decks &= ~kit.bit(card)
    for soldier, card in dict(loads).items():
        state.loaded |= kit.bit(soldier)
        state.load[soldier] = card
        state.decks &= ~kit.bit(card)
    leader = max(soldier for soldier in soldiers if soldier < 26)
    state.round, state.ready = round, state.soldiers & colour(0) & ~kit.bit(leader)
    state.move.leader, state.move.group, state.move.place = (
        leader,
        kit.bit(leader),
        soldiers[leader],
    )
    return position


def pile(position, cell):
    """From the bottom."""
    state, found = position.state, []
    for _ in cards(state.pile[cell]):
        found.append(int(state.under[found[-1]] if found else state.top[cell]))
    return found[::-1]


def first_hit(build, *actions):
    """The first of many tries in which a shell finds somebody."""
    for index in range(500):
        position = build(index)
        position.step(*actions)
        if position.state.tally.hits.sum():
            return position
    raise AssertionError("no shell ever hit")


@pytest.mark.parametrize("size", [3, 4, 5, 6])
def test_each_colour_deals_half_the_field_and_an_odd_centre_is_empty(size):
    state = kit.Position(GAME.with_rules({"field_size": size, "starting_soldiers": 3})).state
    empty = {size * size // 2} if size % 2 else set()
    assert cards(state.piled) == set(range(size * size)) - empty
    for seat in (0, 1):
        assert kit.count_bits(int(state.pile.sum()) & colour(seat)) == size * size // 2
        assert kit.count_bits(state.soldiers_at[TRENCH] & colour(seat)) == 3


def test_the_higher_soldier_starts_unless_the_reading_says_otherwise():
    def starts(reading):
        states = [
            kit.Position(GAME.with_rules({"first_player": reading}), index=i).state
            for i in range(60)
        ]
        ranks = [[card % 26 // 2 for card in kit.members(state.soldiers)] for state in states]
        return {(it.first, (b > r) - (r > b)) for it, (r, b) in zip(states, ranks, strict=True)}

    assert starts("high-card") - {(0, 0), (1, 0)} == {(0, -1), (1, 1)}
    assert starts("random") >= {(0, 1), (1, -1)}
    assert {first for first, _ in starts("seat-2")} == {1}


def test_soldiers_move_from_the_highest_and_then_the_turn_passes():
    position = table({red(5): TRENCH, red(9): TRENCH, black(3): TRENCH})
    order = []
    for _ in range(4):
        order.append((position.state.round, position.mover, position.state.move.leader))
        position.step(STOP)
    assert order == [(1, 0, red(9)), (1, 0, red(5)), (1, 1, black(3)), (2, 0, red(9))]


def test_what_a_soldier_may_do_in_the_trench_and_on_the_field():
    assert set(table({red(9): TRENCH}).legal()) == {STOP, REDRAW, *range(ENTER, ENTER + 4)}
    assert set(table({red(9): 5}).legal()) == {STOP, LEFT, RIGHT, FORWARD, BACK}
    assert set(table({red(9): 15}, {15: [black(2)]}).legal()) == {STOP, LEFT, BACK, LOOK, LIFT}
    loaded = table({red(9): 0}, {0: [black(2)]}, {red(9): red(2)})
    assert set(loaded.legal()) == {STOP, RIGHT, FORWARD, BACK, LOOK, DROP}


def test_each_seat_enters_by_its_own_trench_and_left_is_the_same_for_both():
    position = table({red(9): TRENCH, black(9): TRENCH})
    position.step(ENTER + 2, ENTER + 2, LEFT, LEFT, FORWARD, FORWARD)
    assert position.state.place[[red(9), black(9)]].tolist() == [5, 9]


def test_a_stack_of_three_takes_three_steps():
    position = table({red(9): TRENCH, red(5): TRENCH, red(4): TRENCH, black(2): TRENCH})
    position.step(JOIN, JOIN, ENTER, FORWARD)
    assert (position.mover, JOIN in position.legal()) == (0, False)
    position.step(RIGHT)
    assert (position.mover, cards(position.state.soldiers_at[5])) == (1, {red(9), red(5), red(4)})
    assert position.metrics()["stack_moves"] == 1


def test_a_stack_is_limited_in_size_and_to_one_load():
    pair = {red(9): 4, red(5): 4}
    assert JOIN not in table(pair, max_stack=1).legal()
    assert JOIN not in table(pair, loads={red(9): black(2), red(5): black(3)}).legal()
    position = table(pair, loads={red(5): black(8)})
    position.step(JOIN, BACK, BACK)
    assert cards(position.state.infirmary[0]) == {black(8)}  # judged by the 9, not the 5


@pytest.mark.parametrize(
    ("load", "fate"),
    [(red(9, 1), "soldiers"), (black(9), "infirmary"), (red(10), "decks"), (black(10), "decks")],
)
def test_a_rescue_goes_by_colour_and_rank(load, fate):
    position = table({red(9): 0, black(2): TRENCH}, loads={red(9): load})
    position.step(BACK)
    state = position.state
    places = {"soldiers": state.soldiers, "infirmary": state.infirmary[0], "decks": state.decks}
    assert [name for name, held in places.items() if kit.has(held, load)] == [fate]
    assert all(kit.has(seen, load) for seen in state.seen)
    assert position.mover == 1  # a revived soldier is not ready


def test_looking_shows_one_seat_the_top_card_and_ends_the_move():
    position = table({red(9): 5, black(2): TRENCH}, {5: [red(3), black(7)]})
    position.step(LOOK, STOP)
    assert cards(position.state.seen[0]) - cards(position.state.seen[1]) == {black(7)}
    assert LOOK not in position.legal()


def test_lifting_is_free_unless_it_is_its_own_move():
    for lifting, mover in (("with-move", 0), ("own-move", 1)):
        position = table({red(9): 5, black(2): TRENCH}, {5: [red(3), black(7)]}, lifting=lifting)
        position.step(LIFT)
        assert (position.mover, position.state.load[red(9)], pile(position, 5)) == (
            mover,
            black(7),
            [red(3)],
        )


def test_a_dropped_load_tops_the_pile_and_is_not_lifted_again_that_move():
    position = table({red(9): 5}, {5: [red(3)]}, {red(9): black(7)})
    position.step(DROP)
    assert pile(position, 5) == [red(3), black(7)]
    assert not {LIFT, DROP} & set(position.legal())


def test_a_redrawn_soldier_may_come_back():
    drawn = set()
    for index in range(30):
        position = table({red(2): TRENCH}, index=index)
        position.state.decks = kit.bit(red(14)) | kit.bit(black(14))
        position.step(REDRAW)
        drawn |= cards(position.state.soldiers)
    assert drawn == {red(2), red(14)}


@pytest.mark.parametrize(
    ("out", "rules", "shells"),
    [
        (1, {}, 0),
        (3, {}, 1),
        (4, {}, 2),
        (1, {"shell_count": "at-least-one"}, 1),
        (3, {"shell_count": "at-least-one"}, 1),
        (3, {"shell_count": "round-up"}, 2),
        (0, {"shell_count": "at-least-one"}, 0),
        (2, {"shell_timing": "after-each"}, 2),
    ],
)
def test_shells_fall_by_the_soldiers_in_the_open(out, rules, shells):
    # A four-sided die never reaches the last row of this field, so nobody is hit.
    soldiers = {red(14): TRENCH} | {red(2 + n): 35 for n in range(out)}
    position = table(soldiers, field_size=6, die_sides=4, soldiers_per_shell=2, **rules)
    position.step(*[STOP] * len(soldiers))
    assert position.metrics()["shells"] == shells


def test_a_roll_past_the_edge_wraps_or_is_rolled_again():
    def lines(wrap):
        return kit.Position(GAME.with_rules({"shell_wrap": wrap})).rules.line_named_by[1:7].tolist()

    assert lines("from-one") == [0, 1, 2, 3, 0, 1]
    assert lines("from-zero") == [1, 2, 3, 0, 1, 2]
    assert lines("reroll") == [0, 1, 2, 3, -1, -1]


def test_a_shell_wounds_everyone_on_its_cell_each_above_his_load():
    soldiers, loads = {red(9): 0, red(4): 0, black(3): 0}, {red(9): black(12)}
    position = first_hit(
        lambda index: table(
            soldiers, {0: [red(2)]}, loads, index=index, soldiers_per_shell=2, replacement="draw"
        ),
        STOP,
        STOP,
        STOP,
    )
    assert pile(position, 0) == [red(2), red(4), black(12), red(9), black(3)]
    assert position.state.tally.hits.tolist() == [2, 1]


def test_a_seat_with_no_soldier_sits_out_unless_it_draws_one():
    for replacement, movers in (("none", [0, 0, 0]), ("draw", [0, 0, 1])):
        position, seen = table({red(9): TRENCH}, replacement=replacement), []
        for _ in movers:
            seen.append(position.mover)
            position.step(STOP)
        assert seen == movers  # the new soldier is not ready in the turn that he is drawn


def test_the_wounded_die_at_the_limit_and_the_rest_must_walk_home():
    position = table({red(9): 4, red(2): TRENCH}, {7: [red(3)]}, {red(9): black(7)}, round=16)
    position.step(STOP, STOP)
    assert (cards(position.state.dead), position.legal()) == ({red(3), black(7)}, [BACK])
    position.step(BACK, BACK)
    assert (position.mover, position.metrics()["rounds"], position.metrics()["score_1"]) == (
        -1,
        18,
        2,
    )


def test_a_soldier_who_lingers_in_a_free_retreat_dies_unhit():
    position = table({red(9): 4}, round=16, retreat="free", retreat_limit=2)
    position.step(STOP, STOP, STOP)
    metrics = position.metrics()
    assert [metrics[name] for name in ("rounds", "died", "hits_1", "wiped_out", "tie")] == [
        18,
        1,
        0,
        2,
        1,
    ]
    assert position.result(0) == position.result(1) == 0.5


def test_a_soldier_hit_in_the_retreat_dies():
    position = first_hit(
        lambda index: table({red(9): 4}, round=17, index=index, soldiers_per_shell=1), BACK
    )
    assert (cards(position.state.dead), position.state.piled, position.mover) == ({red(9)}, 0, -1)


@pytest.mark.parametrize(
    ("rules", "scores"),
    [
        ({}, (2, 2)),
        ({"infirmary_points": 3}, (4, 2)),
        ({"scoring": "rescues"}, (1, 0)),
        ({"scoring": "ranks"}, (9 + 7, 2 + 3)),
    ],
)
def test_scoring(rules, scores):
    soldiers = {red(9): 0, black(2): TRENCH, black(3): TRENCH}
    position = table(soldiers, loads={red(9): black(7)}, **rules)
    position.step(BACK)
    assert (position.metrics()["score_1"], position.metrics()["score_2"]) == scores


def test_every_card_is_always_in_exactly_one_place():
    dice = random.Random(2)
    for index in range(25):
        position = kit.Position(random_rules(GAME, dice), index=index)
        while position.mover >= 0 and position.decisions < 200:
            position.step(position.choose(dice.choice(["random", "baseline", "baseline"])))
            state = position.state
            held = [state.decks, state.dead, *state.infirmary, *state.pile, *state.soldiers_at]
            held = [int(it) for it in held] + [
                kit.bit(state.load[it]) for it in kit.members(state.loaded)
            ]
            assert sum(held) == kit.first_bits(52)
            assert sum(map(kit.count_bits, held)) == 52


def test_the_dodger_beats_the_baseline_in_either_trench():
    usual = lm.simulate(GAME, 20_000).metrics
    for seat, players in (("win_1", "dodger,baseline"), ("win_2", "baseline,dodger")):
        assert lm.simulate(GAME, 20_000, players=players).metrics[seat].low > usual[seat].high


def test_only_a_lone_soldier_who_has_not_lifted_may_look():
    for first in (JOIN, LIFT):
        position = table({red(9): 5, red(5): 5}, {5: [red(3), black(7)]})
        assert LOOK in position.legal()
        position.step(first)
        assert LOOK not in position.legal()


def test_a_stack_neither_redraws_nor_handles_a_load_after_a_step():
    position = table({red(9): TRENCH, red(5): TRENCH}, {0: [red(3)]})
    position.step(JOIN)
    assert REDRAW not in position.legal()
    position.step(ENTER)
    assert set(position.legal()) == {STOP, RIGHT, FORWARD, BACK}


def test_the_lowest_friend_joins_and_the_stack_lasts_for_one_move():
    position = table({red(9): 4, red(5): 4, red(3): 4})
    position.step(JOIN, FORWARD, FORWARD)
    assert cards(position.state.soldiers_at[12]) == {red(9), red(3)}
    position.step(STOP, BACK)
    assert position.state.place[[red(9), red(3)]].tolist() == [8, 12]


def test_black_soldiers_fall_first_when_black_moves_first():
    def build(index):
        position = table({red(9): 0, black(3): 0}, index=index, soldiers_per_shell=2, round=15)
        position.state.first = 1
        return position

    state = first_hit(build, STOP).state
    assert (state.top[0], state.under[red(9)]) == (red(9), black(3))


def test_nobody_is_replaced_in_the_retreat():
    position = table({red(9): 4}, round=17, replacement="draw")
    position.step(BACK)
    assert cards(position.state.soldiers) == {red(9)}


def test_a_search_player_keeps_the_cards_that_it_has_seen_and_its_rivals_looks():
    position = table({red(9): 5, black(9): 6}, {5: [red(3)], 6: [black(7)], 7: [red(4)]})
    position.step(LOOK, LOOK)
    found = set()
    for seed in range(30):
        guess = position.copy()
        guess.redeal(seed)
        assert pile(guess, 5) == [red(3)]
        assert cards(guess.state.seen[1]) == {red(9), black(9), *pile(guess, 6)}
        assert kit.count_bits(guess.state.decks & colour(0)) == 26 - 3
        found.update(pile(guess, 6))
    assert len(found) > 10
    assert {card // 26 for card in found} == {0, 1}


@pytest.mark.parametrize(
    ("player", "rank", "round", "redraws"),
    [
        ("baseline", 8, 8, True),
        ("baseline", 9, 8, False),
        ("baseline", 8, 9, False),
        ("recruiter", 11, 1, True),
        ("recruiter", 12, 1, False),
        ("gambler", 2, 1, False),
    ],
)
def test_each_style_redraws_its_own_ranks_in_the_first_half(player, rank, round, redraws):
    position = table({red(rank): TRENCH}, {0: [red(3)]}, round=round)
    assert position.choose(player) == (REDRAW if redraws else ENTER)


def test_a_convoy_stacks_for_one_step_and_a_dodger_sits_on_a_late_lead():
    position = table({red(9): TRENCH, red(5): TRENCH}, {0: [red(3)]}, round=14)
    assert [position.choose(it) for it in ("baseline", "convoy", "dodger")] == [ENTER, JOIN, STOP]


def test_a_replay_names_the_deck_that_a_load_goes_to_and_the_whole_stack_that_waits():
    position = table({red(9): 0, red(5): 4, red(4): 4}, loads={red(9): black(10)})
    position.step(BACK, JOIN, STOP)
    told = [event.text for event in position.events]
    assert "The load is black 10, who outranks him: into the black deck" in told
    assert told[-1] == "Red 5's stack of 2 waits at a2"


@pytest.mark.parametrize(
    ("rivals", "verdict"),
    [(0, "Red wins by 1 to 0"), (1, "The game is tied at 1 each"), (2, "Black wins by 2 to 1")],
)
def test_a_replay_ends_with_the_result_and_tells_of_no_retreat_from_an_empty_field(rivals, verdict):
    soldiers = {red(9): TRENCH} | {black(2 + n): TRENCH for n in range(rivals)}
    position = table(soldiers, {7: [red(3)]}, round=16)
    position.step(*[STOP] * len(soldiers))
    told = [event.text for event in position.events]
    assert told[-2:] == ["Time is up, and 1 wounded card dies", verdict]
