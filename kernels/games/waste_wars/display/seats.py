"""What a person in a seat is asked, offered, shown and told."""

from collections.abc import Iterator
from dataclasses import replace

from ludometry.kernels.kit import Canvas, Rules, Told, bit, has

from ..driving import jolts
from ..hidden import forget
from ..state import DRIVE, FIRE, STAY, STEP, State, place_of, seat_of
from ..streets import SIDE, STOP, STRIDE, cell_of
from .picture import CARD_NAMES, cell_name, draw, figure_names

PLANNING = "plans {:plan}"
WAYS = ("north", "east", "south", "west")


def question_of(state: State, rules: Rules) -> str:
    """The next card of the plan, or the next figure's order."""
    piece = state.piece
    if state.planning:
        number = state.crews[seat_of(piece)].plan.laid + 1
        return f"Which is card {number} of {rules.travel_units} in your plan?"
    where = "aboard" if has(state.aboard, piece) else "on foot"
    cell = cell_name(rules, place_of(state, piece))
    return f"What does {figure_names(rules, bit(piece))} do, {where} at {cell}?"


def label_of(state: State, rules: Rules, action: int) -> str:
    """A card or a step names the cell that it leads to."""
    if state.planning:
        pose = state.crews[seat_of(state.piece)].plan.pose
        cell = cell_name(rules, cell_of(rules.after[pose, action]))
        jolt = " (a jolt)" if jolts(pose, action) else ""
        return f"{CARD_NAMES[action].capitalize()} {'at' if action == STOP else 'to'} {cell}{jolt}"
    if action >= STEP:
        cell = cell_name(rules, place_of(state, state.piece) + STRIDE[action - STEP])
        verb = "Get off" if has(state.aboard, state.piece) else "Walk"
        return f"{verb}: {WAYS[action - STEP]} to {cell}"
    return {STAY: "Stay", FIRE: "Fire", DRIVE: "Take the wheel"}[action]


def draw_for(state: State, rules: Rules, seat: int, canvas: Canvas) -> None:
    """Rivals' plans are hidden until all are laid. Orders are never drawn."""
    forget(state, rules, seat)
    draw(state, rules, canvas)
    if seat_of(state.piece) == seat and not state.planning:
        row, column = divmod(place_of(state, state.piece), SIDE)
        canvas.rect(column + 0.02, -row - 0.98, 0.96, 0.96, edge="ink")
        canvas.explain("A black frame marks the figure that is to be given an order.")


def tell_to(state: State, rules: Rules, seat: int, lines: list[Told]) -> Iterator[Told]:
    """A rival's plan is told once all have been shown."""
    for line in lines:
        unshown = state.planning and line.round == state.turn
        secret = line.text == PLANNING and line.seat != seat and unshown
        yield replace(line, text="lays a plan face down") if secret else line
