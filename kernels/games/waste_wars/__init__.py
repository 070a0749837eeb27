"""Waste Wars, by Andrew Gilmartin: armed garbage crews drive by secret plans."""

from .bots.senses import describe_action, describe_state
from .bots.styles import choose
from .choices import kind_of, legal
from .display.picture import WORDS, draw
from .hidden import forget, redeal
from .maps import Tables, prepare
from .odds import ODDS
from .scoring import measure, result, standing
from .state import State
from .turns import mover, reset, step

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "choose",
    "describe_action", "describe_state", "draw", "forget", "kind_of", "legal", "measure",
    "mover", "prepare", "redeal", "reset", "result", "standing", "step",
]  # fmt: skip
