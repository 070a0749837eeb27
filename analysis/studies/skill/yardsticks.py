"""The player that others are measured against."""

from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.study import Study


def yardstick(study: Study) -> str:
    """`baseline`, or the study's own player in a game that has no such script."""
    scripts, own = scripts_of(study.game), study.lineup[0]
    if "baseline" in scripts:
        return "baseline"
    if own.learns or own.style in scripts:
        return str(own)
    return next(iter(scripts), "baseline")
