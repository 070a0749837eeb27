"""The old names of `seating`."""

from typing import Any

from ludometry.analysis.measure.seating import Contest, win_metric

__all__ = ["Contest", "play", "win_metric"]


def play(study: Any, contests: Any, games: int) -> Any:
    """`Study.contest`."""
    return study.contest(contests, games)
