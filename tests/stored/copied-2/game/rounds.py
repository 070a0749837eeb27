"""Set-up, the order of play and the retreat."""

from ludometry.kit import (
    Rng,
    Rules,
    begin_phase,
    begin_round,
    below,
    bit,
    count_bits,
    fill,
    first_bits,
    highest_bit,
    kernel,
    members,
    pick_member,
    tell,
)

from .scoring import score
from .shells import barrage
from .state import (
    CARDS,
    NOBODY,
    TRENCH,
    State,
    colour,
    in_retreat,
    lay_on_pile,
    on_the_field,
    rank,
)


@kernel
def reset(state: State, rules: Rules, dice: Rng) -> None:
    """Deal the field, draw the first soldiers and find the first mover."""
    wounded = draw_the_wounded(state, rules, dice)
    cells = rules.field_size * rules.field_size
    for cell in range(cells):
        if 2 * cell + 1 != cells:  # an odd field's centre starts empty
            card = pick_member(dice, wounded)
            wounded &= ~bit(card)
            lay_on_pile(state, cell, card)
    for seat in range(2):
        for _ in range(rules.starting_soldiers):
            soldier = recruit(state, seat, dice)
            tell(dice, seat, "{:card} takes his place in the trench", soldier)
    state.first = first_mover(state, rules, dice)
    tell(dice, state.first, "{:side} moves first", state.first)
    begin_next_round(state, rules, dice)
    begin_move(state)


@kernel
def mover(state: State) -> int:
    """The seat whose group is moving."""
    return state.seat


@kernel
def draw_the_wounded(state: State, rules: Rules, dice: Rng) -> int:
    """Half the field's cards come, unseen, from each full deck."""
    state.decks = first_bits(CARDS)
    for seat in range(2):
        for _ in range(rules.field_size * rules.field_size // 2):
            state.decks &= ~bit(pick_member(dice, state.decks & colour(seat)))
    return first_bits(CARDS) & ~state.decks


@kernel
def enlist(state: State, card: int) -> None:
    """A card becomes a soldier in his trench, face up."""
    state.soldiers |= bit(card)
    state.soldiers_at[TRENCH] |= bit(card)
    state.place[card] = TRENCH
    show(state, card)


@kernel
def show(state: State, card: int) -> None:
    """Both seats see a card."""
    state.seen[0] |= bit(card)
    state.seen[1] |= bit(card)


@kernel
def recruit(state: State, seat: int, dice: Rng) -> int:
    """Draw a soldier from the seat's deck."""
    card = pick_member(dice, state.decks & colour(seat))
    state.decks &= ~bit(card)
    enlist(state, card)
    return card


@kernel
def first_mover(state: State, rules: Rules, dice: Rng) -> int:
    """The seat that moves first in every round."""
    if rules.first_player.seat_1 or rules.first_player.seat_2:
        return int(rules.first_player.seat_2)
    red = rank(highest_bit(state.soldiers & colour(0)))
    black = rank(highest_bit(state.soldiers & colour(1)))
    if rules.first_player.random or red == black:
        return below(dice, 2)
    return int(black > red)


@kernel
def begin_next_round(state: State, rules: Rules, dice: Rng) -> None:
    """Each round opens with the first mover's turn."""
    state.round += 1
    begin_round(dice, state.round)
    begin_turn(state, rules, state.first, dice)


@kernel
def begin_turn(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """The seat's soldiers become ready. In the retreat, only those still out."""
    state.seat = seat
    if in_retreat(state, rules):
        state.ready = on_the_field(state) & colour(seat)
        return
    state.ready = state.soldiers & colour(seat)
    if state.ready == 0 and rules.replacement.draw and state.decks & colour(seat) != 0:
        soldier = recruit(state, seat, dice)
        tell(dice, seat, "{:card} is drawn as a replacement", soldier)


@kernel
def begin_move(state: State) -> None:
    """The highest ready soldier leads a group of one."""
    move = state.move
    move.leader = highest_bit(state.ready)
    move.group, move.size = bit(move.leader), 1
    move.place, move.steps = state.place[move.leader], 0
    move.lifted = move.dropped = False
    state.ready &= ~move.group


@kernel
def end_move(state: State, rules: Rules, dice: Rng) -> None:
    """Play on, through any empty turns, to the next soldier who may move."""
    while state.ready == 0:
        end_turn(state, rules, dice)
        if state.seat == NOBODY:
            return
    begin_move(state)


@kernel
def end_turn(state: State, rules: Rules, dice: Rng) -> None:
    """Shells fall after the second turn of a round, or after each."""
    second = state.seat != state.first
    if second or rules.shell_timing.after_each:
        begin_phase(dice, 1 + second)
        barrage(state, rules, dice)
    if not second:
        begin_turn(state, rules, 1 - state.first, dice)
        return
    if state.round == rules.turn_limit:
        abandon_the_wounded(state, dice)
    out_of_time = state.round == rules.turn_limit + rules.retreat_limit
    if out_of_time or (state.round >= rules.turn_limit and on_the_field(state) == 0):
        end_game(state, rules, dice)
    else:
        begin_next_round(state, rules, dice)


@kernel
def abandon_the_wounded(state: State, dice: Rng) -> None:
    """When time is up, every pile and every load dies."""
    for cell in members(state.piled):
        state.dead |= state.pile[cell]
    for soldier in members(state.loaded):
        state.dead |= bit(state.load[soldier])
    fill(state.pile, 0)
    state.piled = state.loaded = 0
    tell(dice, NOBODY, "time is up, and {:wounded}", count_bits(state.dead))
    if on_the_field(state) != 0:
        tell(dice, NOBODY, "the retreat begins")


@kernel
def end_game(state: State, rules: Rules, dice: Rng) -> None:
    """Anyone who is still out dies. Then the scores are compared."""
    for soldier in members(on_the_field(state)):
        state.dead |= bit(soldier)
        state.soldiers_at[state.place[soldier]] = 0
        tell(dice, NOBODY, "{:card} never gets home", soldier)
    state.soldiers &= ~state.dead
    state.seat = NOBODY
    red, black = score(state, rules, 0), score(state, rules, 1)
    if red == black:
        tell(dice, NOBODY, "the game is tied at {} each", red)
    else:
        winner = int(black > red)
        tell(dice, winner, "{:side} wins by {} to {}", winner, max(red, black), min(red, black))
