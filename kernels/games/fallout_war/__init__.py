"""Fallout War, by Adam Liang, Braden Gammon, Batu Aytemiz and Matthew Ngai."""

from .bots.senses import describe_action, describe_state
from .bots.styles import choose
from .deck import Tables, cards, prepare
from .display.picture import WORDS, draw
from .hidden import forget, redeal
from .moves import kind_of, legal, mover, step
from .odds import ODDS
from .rounds import reset
from .rows import row_of, rows_held
from .scoring import measure, result, standing
from .state import State

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "cards", "choose", "describe_action",
    "describe_state", "draw", "forget", "kind_of", "legal", "measure", "mover", "prepare", "redeal",
    "reset", "result", "row_of", "rows_held", "standing", "step",
]  # fmt: skip
