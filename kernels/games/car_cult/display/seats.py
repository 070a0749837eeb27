"""What a person in a seat is asked, offered, shown and told."""

from collections.abc import Iterator
from dataclasses import replace

from ludometry.kernels.kit import Canvas, Rules, Told

from ..driving import shortfall
from ..start import forget
from ..state import (
    AFTER_MOVE,
    ALLOCATE,
    BOOST,
    DONE,
    DOWNSHIFT,
    DRIFT_LEFT,
    DRIFT_RIGHT,
    DROP_CALTROPS,
    DROP_OIL,
    ENGINE,
    FIRE,
    LAY_MINE,
    MOVE,
    START,
    SWAP_DAMAGE,
    SWAP_TOKEN,
    TARGET,
    TRACKS,
    TURN_LEFT,
    TURN_RIGHT,
    State,
)
from ..table import UNIT_X, UNIT_Y
from .picture import car_name, draw, inches_in_words, track_name

STARTING = "{:car} starts in gear {}"
MOVES = {
    TURN_LEFT: "Turn: left",
    TURN_RIGHT: "Turn: right",
    DRIFT_LEFT: "Drift: left",
    DRIFT_RIGHT: "Drift: right",
    LAY_MINE: "Lay a mine",
    DROP_OIL: "Spill oil",
    DROP_CALTROPS: "Scatter caltrops",
    BOOST: "Boost",
}
ENDINGS = {
    ALLOCATE: "Place no more",
    SWAP_DAMAGE: "Move no damage",
    AFTER_MOVE: "Hold fire",
    MOVE: "End the move",
}


def _track(rules: Rules, car: int, track: int) -> str:
    """Two weapons of one kind are told apart by their order on the card."""
    names = [track_name(rules, car * TRACKS + it) for it in range(track + 1) if track < ENGINE]
    name = track_name(rules, car * TRACKS + track)
    return f"{name} {names.count(name)}" if names.count(name) > 1 else name


def question_of(state: State, rules: Rules) -> str:
    """Names the car, and what it has left to use."""
    act, me = state.act, state.active
    car = car_name(rules, me)
    if state.blow.unsettled:
        return f"Where does {car_name(rules, state.blow.car)} take a damage token?"
    if state.phase == MOVE:
        speed = f"Its speed is {act.minimum} to {act.maximum} inches"
        return f"What next for {car}? {speed}, and it has gone {round(act.moved, 1):g}."
    if state.phase == TARGET:
        return f"Whom does {car} fire its {_track(rules, me, act.gun)} at?"
    if state.phase == SWAP_TOKEN:
        return f"Where does the damage on its {_track(rules, me, act.mending)} go?"
    return {
        START: f"Which gear does {car} start in?",
        DOWNSHIFT: f"Does {car} shift down?",
        ALLOCATE: f"Where does {car} put a speed token? It has {act.income} left.",
        SWAP_DAMAGE: f"Does {car}'s fixer move any damage?",
        AFTER_MOVE: f"Does {car} fire after its move?",
    }[state.phase]


def label_of(state: State, rules: Rules, action: int) -> str:
    """A small number is a gear, a track, a car or some inches, by the phase."""
    me, phase = state.active, state.phase
    if state.blow.unsettled:
        return f"On its: {_track(rules, state.blow.car, action)}"
    if action >= FIRE:
        return f"Fire: {_track(rules, me, action - FIRE)}"
    if action == DONE:
        short = shortfall(state) if phase == MOVE else 0
        return f"Brake, {inches_in_words(rules, short)} short" if short > 0 else ENDINGS[phase]
    if phase == MOVE:
        return MOVES.get(action, f"Drive, in inches: {action}")
    if phase == START:
        return f"Start in gear: {action}"
    if phase == DOWNSHIFT:
        gear = state.cars[me].tokens[ENGINE] - action
        return f"Shift down to gear: {gear}" if action else f"Stay in gear {gear}"
    if phase == TARGET:
        return f"Aim at: {car_name(rules, action)}"
    return f"{'From' if phase == SWAP_DAMAGE else 'On'} its: {_track(rules, me, action)}"


def draw_for(state: State, rules: Rules, seat: int, canvas: Canvas) -> None:
    """Starting gears are secret. A car on the move has a ruler laid ahead of it."""
    forget(state, rules, seat)
    draw(state, rules, canvas)
    if state.phase == MOVE and not state.blow.unsettled:
        car, size = state.cars[state.active], rules.table_size
        for inches in range(1, state.act.inches_left + 1):
            x, y = car.x + inches * UNIT_X[car.heading], car.y + inches * UNIT_Y[car.heading]
            if 0 < x < size and 0 < y < size:
                canvas.circle(x, y, 0.12 if inches % 5 else 0.26, fill="ink")
        canvas.explain("Dots mark each inch that the car may still drive.")


def tell_to(state: State, rules: Rules, seat: int, lines: list[Told]) -> Iterator[Told]:
    """The rival's starting gears are shown when the first round begins."""
    for line in lines:
        secret = line.text == STARTING and line.seat != seat and state.round == 0
        yield replace(line, text="{:car} starts in a secret gear") if secret else line
