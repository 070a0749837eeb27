"""Fallout War, by Adam Liang, Braden Gammon, Batu Aytemiz and Matthew Ngai."""

from .deck import Tables, prepare
from .hidden import forget, redeal
from .moves import kind_of, legal, mover, step
from .odds import ODDS
from .picture import WORDS, draw
from .rounds import reset
from .scoring import measure, result, standing
from .state import State
from .styles import choose

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
