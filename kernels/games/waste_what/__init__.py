"""Waste What?, by Trash Games (2022): keep a city's waste in use, and still pay the rent."""

from .bots.senses import describe_action, describe_state
from .bots.styles import choose
from .components import Tables, cards, prepare
from .display.picture import WORDS, draw
from .kinds import kind_of
from .moves import legal, mover, step
from .odds import ODDS
from .rounds import reset
from .rows import row_of
from .scoring import measure, result, standing
from .state import State

__all__ = [
    "ODDS", "WORDS", "State", "Tables", "cards", "choose", "describe_action", "describe_state",
    "draw", "kind_of", "legal", "measure", "mover", "prepare", "reset", "result", "row_of",
    "standing", "step",
]  # fmt: skip
