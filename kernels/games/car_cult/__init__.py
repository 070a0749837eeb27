"""Car Cult, from a blog's first notes: armed cars fight on a table with no grid."""

from .bots.styles import choose
from .decisions import kind_of, legal, mover, step
from .display.picture import WORDS, draw
from .garage import Tables, prepare
from .odds import ODDS
from .scoring import measure, result, standing
from .start import forget, redeal, reset
from .state import State

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
