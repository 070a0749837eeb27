"""No Man's Land, by Danny: carry the wounded home from a field under shellfire."""

from .bots.senses import describe_action, describe_state
from .bots.styles import choose
from .display.picture import WORDS, draw
from .hidden import forget, redeal
from .moves import kind_of, legal, step
from .odds import ODDS
from .rounds import mover, reset
from .scoring import measure, result, standing
from .state import State, Tables, prepare

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose",
    "describe_action", "describe_state", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
