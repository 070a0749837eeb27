"""Everything for writing a game and testing it. A folder that uses it declares `kit = 1`."""

from ludometry.analysis.authoring.conformance import check_game
from ludometry.analysis.play.position import Position
from ludometry.kernels import kit as _words
from ludometry.kernels.kit import *  # noqa: F403

__all__ = ["Position", "check_game"]
__all__ += _words.__all__
