"""No Man's Land, by Danny: carry the wounded home from a field under shellfire."""

from .hidden import forget, redeal
from .moves import kind_of, legal, step
from .odds import ODDS
from .picture import WORDS, draw
from .rounds import mover, reset
from .scoring import measure, result, standing
from .state import State, Tables, prepare
from .styles import choose

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
