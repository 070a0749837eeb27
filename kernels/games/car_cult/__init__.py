"""Car Cult, from a blog's first notes: armed cars fight on a table with no grid."""

from .bots.senses import describe_action, describe_state
from .bots.styles import choose
from .decisions import kind_of, legal, mover, step
from .display.picture import WORDS, draw
from .garage import Tables, cards, prepare
from .odds import ODDS
from .rows import row_of, rows_held
from .scoring import measure, result, standing
from .start import forget, redeal, reset
from .state import State

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "cards", "choose",
    "describe_action", "describe_state", "draw", "forget", "kind_of", "legal",
    "measure", "mover", "prepare", "redeal", "reset", "result", "row_of", "rows_held", "standing",
    "step",
]  # fmt: skip
