"""Searching the patched game for a way to exploit it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import rounded, sentence
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.seating import win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import learner_in
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.exploits import find_exploits, scouting
from ludometry.analysis.studies.exploits.leads import Exploit, ExploitSearch, Lead
from ludometry.analysis.studies.exploits.response import learned_response

LARGE = 0.1
"""A patch opens a way to win if it adds this much of the wins to a trick."""


@dataclass(frozen=True)
class Loophole:
    """A way to win the patched game, and what it gains under today's rules if that is known."""

    found: Exploit
    today: Estimate | None
    outdone: str = ""
    """For a trick that has grown: why it is still no way to win, if it is not."""

    @property
    def grown(self) -> bool:
        """Whether the patch has surely made this trick much better."""
        gain, was = self.found.gain, self.today
        if self.found.lead is None or was is None:
            return bool(self.found.lead) and gain.mean > LARGE
        return gain.mean - was.mean > LARGE and gain.low > was.high

    @property
    def opened(self) -> bool:
        """Whether it is a large new way to win."""
        return self.grown and not self.outdone

    def to_dict(self) -> dict[str, Any]:
        """The finding in the JSON output."""
        told = {it: getattr(self.found, it) for it in ("kind", "text", "gain")}
        return told | {"gain_today": self.today}


def tricks_in(today: Study, patched: Study) -> list[Loophole]:
    """The tricks against the patched game's usual script, if it has one."""
    if not scripts_of(patched.game):
        return []
    tricks = [Loophole(it, gain_in(today, it.lead)) for it in find_exploits(_brief(patched)).wins]
    lifted = any(it.grown and it.found.kind == "setup" for it in tricks)
    setups = scouting.setups(ExploitSearch(_brief(today))) if lifted else []

    def outdone(trick: Exploit) -> str:
        if trick.kind == "setup":
            return _no_better_than_today(today, patched, trick, setups)
        return _beaten_by_practice(patched, trick)

    return [replace(it, outdone=outdone(it.found)) if it.grown else it for it in tricks]


def _beaten_by_practice(patched: Study, trick: Exploit) -> str:
    """A script's habits suit today's rules, so a patch may leave it open to a poor way to play."""
    assert trick.lead is not None
    if not ((learned := learner_in(patched)) and patched.game.contested):
        return ""
    search, contest = ExploitSearch(_brief(patched, str(learned))), trick.lead.contest
    tried = replace(contest, rivals=search.usual)
    played, control = search.play([tried, search.control(contest.seat)], afresh=True)
    return (
        f"The patch helps one trick against casual players: {trick.advice}. Against practised "
        f"players it wins only {played.share.mean:.0%} of games."
    ) * (played.gain_over(control).high < -search.margin)


def _no_better_than_today(
    today: Study, patched: Study, trick: Exploit, setups: Sequence[Lead]
) -> str:
    """Weakening the best set-up lifts the others. That does no harm unless one ends up above it."""
    assert trick.lead is not None
    rivals = [it for it in setups if it.contest.seat == trick.lead.contest.seat]
    if (best := max(rivals, key=lambda it: it.gain, default=None)) is None:
        return ""
    old, new = (
        ExploitSearch(_brief(study)).play([lead.contest], afresh=True)[0].share
        for study, lead in ((today, best), (patched, trick.lead))
    )
    return (
        f"The patch lifts one set-up: {trick.advice}. That wins {new.mean:.0%} of games against "
        f"casual players, where today's best set-up wins {old.mean:.0%}."
    ) * (new.low <= old.high + win_metric(patched.game).margin)


def gain_in(study: Study, lead: Lead | None) -> Estimate | None:
    """What a trick gains under a study's rules, if they allow it."""
    if lead is None:
        return None
    search, contest = ExploitSearch(_brief(study)), lead.contest
    try:
        played, control = search.play([contest, search.control(contest.seat)], afresh=True)
    except InputError:
        return None
    return played.gain_over(control)


def loopholes_in(patched: Study, tricks: Sequence[Loophole]) -> list[Loophole] | None:
    """The tricks, then a learner's answer to the learned player. None with neither kind."""
    if not ((learned := learner_in(patched)) and patched.game.contested):
        return [*tricks] if scripts_of(patched.game) else None
    answers = learned_response(ExploitSearch(_brief(patched, str(learned))), watched=False)
    return [*tricks, *(Loophole(it, None) for it in answers)]


def _brief(study: Study, players: str = "") -> Study:
    effort = "standard" if study.effort == "thorough" else "quick"
    return replace(study, players=players or scripts_of(study.game)[0], effort=effort)


def told(loopholes: Sequence[Loophole] | None, scripted: bool) -> list[str]:
    """What the search found. Simple tricks are looked for only in a game that is `scripted`."""
    if loopholes is None:
        return ["The patched game was not searched for exploits: it has no script and no rivals."]

    def gains(it: Loophole) -> str:
        was = f"{100 * it.today.mean:+z.0f} today" if it.today else "none today"
        return f"{it.found.advice} ({100 * it.found.gain.mean:+.0f} points, against {was})"

    tricks = [it for it in loopholes if it.found.lead]
    said = ["A new search found no large way to win that the patch opens."] * scripted
    said += [sentence(f"the best trick against casual players: {gains(it)}") for it in tricks[:1]]
    # Why the best excused set-up does no harm, and likewise the best excused way to play.
    excused = {it.found.kind == "setup": it.outdone for it in tricks[::-1] if it.outdone}
    said += excused.values()
    for it in loopholes[len(tricks) :]:
        gain = rounded(it.found.gain, True, True)
        said.append(f"A learner that trains against its practised players gains {gain}.")
        said.append("That was not tried under today's rules.")
    return said or ["A learner that trained against its practised players found no clear gain."]
