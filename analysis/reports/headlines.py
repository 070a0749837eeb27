"""Choosing the findings that a report opens with."""

from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.questions import GENERAL, all_questions, answer_all, headline_ids
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.origins import INVENTED
from ludometry.analysis.reports.budgets import once, smaller

MOST = 3

_lesser = once(smaller)


def study_for(study: Study, question: str) -> Study:
    """The study that answers a question. One about what is not in the game gets a smaller one."""
    known = all_questions(study.game)
    return _lesser(study) if known[find("question", question, known)].proposes else study


def answer_to(study: Study, question: str) -> Answer:
    """One answer. The patch takes the place of its fix."""
    return answer_all(study_for(study, question), [question], fixes=False)[0]


@once
def answers_in(study: Study) -> list[Answer]:
    """The answer to each of the game's questions."""
    return [answer_to(study, it) for it in all_questions(study.game)]


def of_scripts(found: Answer) -> bool:
    """Whether only scripts show it, and not all of them, so that it may be no trait of the game."""
    return found.played_by == "casual" and "players" in found.depends_on


def headlines(study: Study) -> list[Answer]:
    """The surest and largest faults, then sound answers to what the designers most wanted to know.

    None rests on a stand-in or on one script. Those with the same figure share one place.
    """
    starred = headline_ids(study.game)

    def rank(found: Answer) -> tuple[bool, bool, float]:
        of_the_bots = found.played_by == "casual" or "players" in found.depends_on
        doubtful = found.unlearned or (of_the_bots and not found.contrast)
        return doubtful, found.id not in starred, -found.importance

    answers = [it for it in answers_in(study) if it.rests_on not in (None, INVENTED)]
    answers = [it for it in answers if not of_scripts(it)]
    faults: list[Answer] = []
    for found in sorted(answers, key=lambda it: (it.id in GENERAL, rank(it))):
        if found.healthy is False and not any(same_figure(found, it) for it in faults):
            faults.append(found)
    sound = sorted(
        (it for it in answers if it.healthy), key=lambda it: (it.id == "skill", rank(it))
    )
    asked_for = [it for it in sound if it.id in starred and not rank(it)[0]]
    return [*sorted(faults, key=rank), *asked_for][:MOST] or sound[:1]


def same_figure(one: Answer, other: Answer) -> bool:
    """Whether two answers were settled by the very same games and figure."""
    first, second = (next(iter(it.evidence.values())) for it in (one, other))
    return first == second and first.n > 1
