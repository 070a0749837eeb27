"""Choosing the findings that a report opens with."""

from dataclasses import dataclass, replace

from ludometry.analysis.display.results import markdown_text
from ludometry.analysis.display.wording import counted, listed, rounded
from ludometry.analysis.measure.seating import win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions import GENERAL, answer_all, headline_ids, question_ids
from ludometry.analysis.questions.answers import Answer
from ludometry.analysis.questions.fixes import advice
from ludometry.analysis.studies.exploits import Exploits
from ludometry.analysis.studies.exploits.leads import Exploit, ExploitSearch
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE

_MOST, _FEWEST = 5, 3


@dataclass(frozen=True)
class Headline:
    """A finding, with a link to its section. `size` is in margins outside the healthy band."""

    claim: str
    anchor: str
    figure: str
    fix: str
    size: float
    starred: bool = False

    def markdown(self) -> str:
        """An item for a numbered list."""
        fix = f"\\\n   → {markdown_text(self.fix)}" if self.fix else ""
        return (
            f"**[{markdown_text(self.claim)}](#{self.anchor})** {markdown_text(self.figure)}{fix}"
        )


def answers_in(study: Study) -> list[Answer]:
    """The answers that a report holds. Skill has the ladder instead."""
    return answer_all(study, [it for it in question_ids(study.game) if it != "skill"]).answers


def headlines(study: Study, tricks: Exploits) -> list[Headline]:
    """The largest faults first. One under a headline question always has a place.

    Faults with the same figure, or that the same rule mends, share one.
    """
    starred = headline_ids(study.game)
    answers = sorted(
        answers_in(study), key=lambda it: (it.id not in starred, it.id in GENERAL, -it.importance)
    )
    told: list[Answer] = []
    for found in answers:
        if found.healthy is False and not any(_repeats(found, it) for it in told):
            told.append(found)
    faults = [_of_answer(it, it.id in starred, _also_mended(it, answers)) for it in told]
    applying = sorted(answers, key=lambda it: not it.evidence)
    sound = [_of_answer(it, it.id in starred) for it in applying if it.healthy is not False]
    if trick := untold_trick(study, tricks):
        faults.append(_of_trick(study, trick))
    kept = sorted(faults, key=lambda it: (not it.starred, -it.size))[:_MOST]
    return sorted(kept, key=lambda it: -it.size) + sound[: max(_FEWEST - len(kept), 0)]


def untold_trick(study: Study, tricks: Exploits) -> Exploit | None:
    """The best trick that gains what a style must to dominate, and repeats no question's fault."""
    told = {it.covers for it in answers_in(study) if it.healthy is False}
    return next(
        (it for it in tricks.wins if it.kind not in told and it.gain.low > CLEAR_EDGE), None
    )


def curb(study: Study, trick: Exploit) -> str:
    """What the best of the report's confirmed fixes does to a way to win. It is played once."""
    told: dict[str, str] = study.shared.setdefault("curbs", {})
    if trick.text not in told:
        told[trick.text] = _curb(study, trick)
    return told[trick.text]


def _curb(study: Study, trick: Exploit) -> str:
    fixes = list(
        {repr(it): it for found in answers_in(study) if (it := found.remedy.rules)}.values()
    )
    search = ExploitSearch(replace(study, players="baseline"))
    if not trick.lead or not (best := search.curb(trick.lead.contest, fixes)):
        return ""
    changes, left = best
    gain, change = rounded(left, True, True), advice(study.game, changes)
    among = f"this report's {counted(len(fixes), 'fix', 'fixes')}" if fixes[1:] else ""
    if left.high > trick.gain.mean - win_metric(study.game).margin:
        which = f"the best of {among}" if among else "this report's fix"
        return f"Even with {which}, it gains {gain} on fresh games."
    which = f"Of {among}, the best against it" if among else "One way to curb it"
    return f"{which} is to {change}. On fresh games its gain is then {gain}."


def _repeats(one: Answer, other: Answer) -> bool:
    first, second = (next(iter(it.evidence.values())) for it in (one, other))
    mended = bool(one.remedy.rules) and set(one.remedy.rules) == set(other.remedy.rules)
    return mended or (first == second and first.n > 1)


def _also_mended(found: Answer, answers: list[Answer]) -> str:
    rules = found.remedy.rules
    claims = [
        f"“{it.claim.rstrip('.')}”"
        for it in answers
        if rules and it.remedy.rules == rules and it.id not in (found.id, *GENERAL)
    ]
    return f"It also mends {listed(claims)}." * bool(claims)


def _of_answer(found: Answer, starred: bool, more: str = "") -> Headline:
    figure = found.gist
    doubts = ["how people play"] * ("players" in found.depends_on)
    if set(found.depends_on) - {"players", *found.remedy.rules}:
        doubts.append("how the rules are read")
    figure += f" The answer depends on {listed(doubts)}." * bool(doubts)
    fix = f"{found.remedy.gist} {more}".strip()
    return Headline(found.claim, found.id, figure, fix, found.importance, starred)


def _of_trick(study: Study, trick: Exploit) -> Headline:
    size = (trick.gain.mean - CLEAR_EDGE) / (win_metric(study.game).margin or 1)
    claim = f"A trick beats the usual play: {trick.advice}."
    return Headline(claim, "exploits", trick.effect, curb(study, trick), size)
