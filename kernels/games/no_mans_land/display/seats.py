"""What a person in a seat is asked, offered, shown and told."""

from collections.abc import Iterator
from dataclasses import replace

from ludometry.kernels.kit import Canvas, Rules, Told, has, lowest_bit, members

from ..moves import (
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
    destination,
    friends_who_could_join,
)
from ..state import TRENCH, State
from .picture import card_name, cell_name, draw, group_name, place_name

WAYS = {LEFT: "left", RIGHT: "right", FORWARD: "forward", BACK: "back"}
LOOKING = "{:card} looks, and sees {:card}"


def question_of(state: State, rules: Rules) -> str:
    """Names the group that is moving, and its load if that has been seen."""
    move, load = state.move, state.load[state.move.leader]
    asked = f"What does your {group_name(rules, move.group)} do {place_name(rules, move.place)}"
    if not has(state.loaded, move.leader):
        return f"{asked}?"
    known = has(state.seen[state.seat], load)
    return f"{asked}, carrying {f'the {card_name(rules, load)}' if known else 'an unseen card'}?"


def label_of(state: State, rules: Rules, action: int) -> str:
    """A step names the cell that it leads to."""
    if action > STOP:
        cell = cell_name(rules, destination(state, rules, action))
        return f"Go out: to {cell}" if action >= ENTER else f"Step: {WAYS[action]} to {cell}"
    if action == JOIN:
        return f"Stack with the {card_name(rules, lowest_bit(friends_who_could_join(state)))}"
    return {
        REDRAW: "Draw another soldier",
        LOOK: "Look at the top card",
        LIFT: "Lift the top card",
        DROP: "Drop the load",
        STOP: "Wait here",
    }[action]


def draw_for(state: State, rules: Rules, seat: int, canvas: Canvas) -> None:
    """The field shows no wounded card's face. This adds the top cards that the seat has seen."""
    draw(state, rules, canvas)
    size = rules.field_size
    for cell in members(state.piled):
        if has(state.seen[seat], state.top[cell]):
            words = f"top: {card_name(rules, state.top[cell])}"
            canvas.text(cell % size + 0.5, cell // size + 0.34, words, 0.11, "muted")
    if state.seat == seat and (cell := state.move.place) != TRENCH:
        canvas.rect(cell % size + 0.02, cell // size + 0.02, 0.96, 0.96, edge="good")
        canvas.explain("Where your group is", "good")


def tell_to(state: State, rules: Rules, seat: int, lines: list[Told]) -> Iterator[Told]:
    """Only the seat that looks at a card sees it."""
    for line in lines:
        secret = line.text == LOOKING and line.seat != seat
        yield replace(line, text="{:card} looks at the top card") if secret else line
