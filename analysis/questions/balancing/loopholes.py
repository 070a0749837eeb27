"""Searching the patched game for a way to exploit it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import rounded, sentence
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions.balancing.trials import Trial
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.studies.exploits import find_exploits
from ludometry.analysis.studies.exploits.leads import Exploit, ExploitSearch
from ludometry.analysis.studies.exploits.response import learned_response


@dataclass(frozen=True)
class Loophole:
    """A way to win the patched game, and what it gains under today's rules if that is known."""

    found: Exploit
    today: Estimate | None
    opened: bool = False
    """Whether the patch has surely made it better, by a margin or more."""

    def to_dict(self) -> dict[str, Any]:
        """The finding in the JSON output."""
        told = {it: getattr(self.found, it) for it in ("kind", "text", "gain")}
        return told | {"gain_today": self.today, "opened": self.opened}


def loopholes_in(trial: Trial) -> list[Loophole] | None:
    """Tricks against the usual script, then a learner's answer to the learned player.

    It gives None if the game has neither kind of player.
    """
    study, learned = trial.patched.study, trial.patched.learned
    script = next(iter(scripts_of(study.game)), "")
    effort = "standard" if study.effort == "thorough" else "quick"

    def with_players(study: Study, players: str) -> Study:
        return replace(study, players=players, effort=effort)

    found = []
    if script:
        today = ExploitSearch(with_players(trial.today.study, script))
        found += [_against(today, it) for it in find_exploits(with_players(study, script)).wins]
    if learned and study.game.contested:
        answers = learned_response(ExploitSearch(with_players(study, learned)), watched=False)
        found += [Loophole(it, None) for it in answers]
    return found if script or (learned and study.game.contested) else None


def _against(today: ExploitSearch, trick: Exploit) -> Loophole:
    assert trick.lead is not None
    with suppress(InputError):  # today's rules may not allow it
        contest = trick.lead.contest
        played, control = today.play([contest, today.control(contest.seat)], afresh=True)
        gain = played.gain_over(control)
        grown = trick.gain.mean - gain.mean > today.margin and trick.gain.low > gain.high
        return Loophole(trick, gain, grown)
    return Loophole(trick, None, True)


def told(loopholes: Sequence[Loophole] | None, scripted: bool) -> list[str]:
    """What the search found. Simple tricks are looked for only in a game that is `scripted`."""
    if loopholes is None:
        return ["The patched game was not searched for exploits: it has no script and no rivals."]

    def gains(it: Loophole) -> str:
        was = f"{100 * it.today.mean:+z.0f} today" if it.today else "none today"
        return f"{it.found.advice} ({100 * it.found.gain.mean:+.0f} points, against {was})"

    tricks = [it for it in loopholes if it.found.lead]
    opened = [it for it in tricks if it.opened]
    said = [f"The patch strengthens a trick against casual players: {gains(it)}." for it in opened]
    said = said[:2] or ["A new search found no simple trick that the patch opens."] * scripted
    if tricks and not tricks[0].opened:
        said.append(
            sentence(f"the best old trick against casual players remains: {gains(tricks[0])}")
        )
    for it in loopholes[len(tricks) :]:
        gain = rounded(it.found.gain, True, True)
        said.append(f"A learner that trains against its practised players gains {gain}.")
        said.append("That was not tried under today's rules.")
    return said or ["A learner that trained against its practised players found no clear gain."]
