"""Waste Wars, by Andrew Gilmartin: armed garbage crews drive by secret plans."""

from .choices import kind_of, legal
from .hidden import forget, redeal
from .maps import Tables, prepare
from .odds import ODDS
from .picture import WORDS, draw
from .scoring import measure, result, standing
from .state import State
from .styles import choose
from .turns import mover, reset, step

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
