"""The smaller studies that a report's lesser sections are played by."""

from dataclasses import replace

from ludometry.analysis.base.limits import EFFORTS
from ludometry.analysis.display.results import Aside
from ludometry.analysis.display.wording import who_played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.studies.skill.yardsticks import yardstick


def smaller(study: Study) -> Study:
    """The study at the next effort down. Its learned players do not practise nearby rules."""
    effort = EFFORTS[max(EFFORTS.index(study.effort) - 1, 0)]
    return replace(study, effort=effort, retrains=False)


def scripted(study: Study) -> Study:
    """The smaller study with scripted players, who are far faster, if the game has any."""
    return replace(smaller(study), players=yardstick(study))


def saving(study: Study, lesser: Study) -> Aside | None:
    """How a section's games fall short of the report's own, if they do."""
    how = [f"at {lesser.effort} effort"] * (lesser.effort != study.effort)
    how += [f"with {who_played(lesser.lineup)}"] * (lesser.lineup != study.lineup)
    return Aside(f"To save time, this was played {', '.join(how)}.") if how else None
