"""What a learned player sees, and what each of its actions would do."""

from ludometry.kit import (
    Rules,
    View,
    begin_part,
    bit,
    count_bits,
    first_bits,
    has,
    kernel,
    members,
    see,
    see_amount,
    see_one,
    see_set,
)

from ..moves import ENTER, STOP, destination, fate, friends_who_could_join
from ..scoring import standing
from ..state import CARDS, FARTHEST, TRENCH, State, colour, on_the_field, rank, ranked_above

UNSEEN = 4
"""Beside the four fates of a card that is carried home."""


@kernel
def describe_state(state: State, rules: Rules, view: View) -> None:
    """The race, the moving group, the two armies and the piles."""
    seat, move = state.seat, state.move
    mine, leader = state.soldiers & colour(seat), rank(move.leader)
    see_one(view, max(rules.turn_limit - state.round + 1, 0), 8)
    see(view, state.round / rules.turn_limit)
    see_amount(view, standing(state, rules, seat), 0.15, 0.85)
    see(view, state.first == seat)

    see_amount(view, leader, 2, 14)
    see(view, 2 * chance_of_lifting(state, rules))
    see_one(view, move.size - move.steps - 1, 4)
    see_one(view, move.size - 1, 4)
    loaded = has(state.loaded, move.leader)
    see_one(view, known_fate(state, state.load[move.leader]) if loaded else -1, 5)
    friends = friends_who_could_join(state)
    see_one(view, count_bits(friends), 4)
    see(view, friends & state.loaded != 0)
    describe_place(state, rules, move.place, view)

    deck = state.decks & colour(seat)
    see(view, 2 * count_bits(deck & ranked_above(leader)) / max(count_bits(deck), 1))
    see(view, count_bits(state.ready) / 4)
    see(view, rules.shells_drawn_by[count_bits(on_the_field(state))] / 2)
    for army in (mine, state.soldiers & ~mine):
        see_amount(view, count_bits(army), 0, 14)
        see(view, count_bits(army & on_the_field(state)) / 3)
        see(view, count_bits(army & state.loaded) / 2)
        see(view, count_bits(army & ranked_above(8)) / 3)
    for depth in range(1, 5):
        see(view, count_bits(state.piled & rules.cells_at_distance[seat, TRENCH, depth]) / 3)
    begin_part(view, 1 + seat)
    see_set(view, 0 if move.place == TRENCH else bit(move.place), TRENCH)


@kernel
def describe_action(state: State, rules: Rules, action: int, view: View) -> None:
    """Which action it is and, for a step, the place that it leads to."""
    see_one(view, action, ENTER + 1)
    if action > STOP:
        describe_place(state, rules, destination(state, rules, action), view)


@kernel
def describe_place(state: State, rules: Rules, place: int, view: View) -> None:
    """Its danger, its wounded, who else is there, and the way on from it."""
    seat, depth = state.seat, rules.depth[state.seat, place]
    others = state.soldiers_at[place] & ~state.move.group
    out = place != TRENCH
    way_home = rules.exposure[seat, place] if out else 0.0
    nearer = place + rules.field_size * (1 if seat else -1)
    see_one(view, depth, 5)
    see(view, way_home / 4)
    see(view, (way_home - (rules.exposure[seat, nearer] if depth > 1 else 0.0)) / 1.5)
    see_one(view, max(depth + state.round - rules.turn_limit + 2, -1), 6)
    see_one(view, known_fate(state, state.top[place]) if has(state.piled, place) else -1, 5)
    see_one(view, count_bits(state.pile[place]) - 2, 2)
    see_one(view, count_bits(others & colour(seat)) - 1 if out else -1, 2)
    see(view, out and others & colour(1 - seat) != 0)
    see_one(view, steps_to_a_pile(state, rules, place), 5)


@kernel
def known_fate(state: State, card: int) -> int:
    """What would become of a wounded card, if the seat has seen it."""
    return fate(state.move.leader, card) if has(state.seen[state.seat], card) else UNSEEN


@kernel
def chance_of_lifting(state: State, rules: Rules) -> float:
    """The share of the unseen cards that do not outrank the leader."""
    unseen = first_bits(CARDS) & ~state.seen[state.seat]
    return count_bits(unseen & ~ranked_above(rank(state.move.leader))) / max(count_bits(unseen), 1)


@kernel
def steps_to_a_pile(state: State, rules: Rules, place: int) -> int:
    """To the nearest other pile with no friend on it, and no card known to be too heavy on top."""
    heavy = state.seen[state.seat] & ranked_above(rank(state.move.leader))
    friends = colour(state.seat) & ~state.move.group
    for steps in range(1, 5):
        for cell in members(state.piled & rules.cells_at_distance[state.seat, place, steps]):
            if not has(heavy, state.top[cell]) and state.soldiers_at[cell] & friends == 0:
                return steps - 1
    return FARTHEST
