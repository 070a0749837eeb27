"""How a report saves games: lesser sections play smaller studies, and none is played twice."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TypeVar

from ludometry.analysis.base.limits import EFFORTS
from ludometry.analysis.display.results import Aside
from ludometry.analysis.display.wording import who_played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.studies.skill.yardsticks import yardstick

Made = TypeVar("Made")


def once(make: Callable[..., Made]) -> Callable[..., Made]:
    """A function of a study and some other things, whose results the study keeps."""

    @wraps(make)
    def kept(study: Study, *more: object) -> Made:
        made: dict[object, Made] = study.shared.setdefault(make.__qualname__, {})
        if more not in made:
            made[more] = make(study, *more)
        return made[more]

    return kept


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
