"""One game's log, with all that was found in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.measure.study import Study
from ludometry.analysis.playtests.inference import statistics
from ludometry.analysis.playtests.inference.logged import sort_by_rules
from ludometry.analysis.playtests.inference.model import ModelCheck, check_model
from ludometry.analysis.playtests.inference.pace import FittedPace, fit_pace
from ludometry.analysis.playtests.inference.statistics import MOST_VERSIONS, Pattern, Versions
from ludometry.analysis.playtests.reading.plays import Play, Reading, tally


@dataclass(frozen=True)
class Log:
    plays: Sequence[Play]
    findings: list[Pattern]
    versions: Versions | None
    model: ModelCheck | None
    pace: FittedPace | None = None

    @property
    def game(self) -> str | None:
        return self.plays[0].game

    @property
    def bots(self) -> bool:
        return self.plays[0].bots

    @property
    def count(self) -> int:
        return sum(play.quantity for play in self.plays)

    @cached_property
    def players(self) -> dict[str, dict[str, float | None]]:
        return tally(self.plays)

    @property
    def warning(self) -> str | None:
        """Why there are no shares of wins, or why they fall short of the whole."""
        if not statistics.has_winners(self.plays):
            return "Nobody is ever marked as winner, so there are no shares of wins to report."
        if unwon := sum(it.quantity for it in self.plays if not (it.winners or it.cooperative)):
            return f"No winner is marked in {unwon:,} of the plays. They count, and nobody wins."
        return None

    def group(self, name: str) -> list[Pattern]:
        return [finding for finding in self.findings if finding.group == name]

    def to_dict(self) -> dict[str, Any]:
        plays, findings, changes = self.versions or Versions({}, {}, {})
        versions = [
            {"version": it, "plays": n, "findings": findings[it], "changes": changes.get(it, [])}
            for it, n in plays.items()
        ]
        same = {it: getattr(self, it) for it in ("players", "bots", "warning", "findings", "model")}
        return {
            "game": self.game,
            "plays": self.count,
            **same,
            "versions": versions,
            "pace": self.pace,
        }


def logs_of(
    plays: list[Play], reading: Reading, margin: float, study: Study | None
) -> Iterator[Log]:
    """One game's plays among people, then those against bots. A study is what to compare with."""
    for own in filter(None, ([it for it in plays if it.bots == bots] for bots in (False, True))):
        model = _against(study, own, reading) if study else None
        if len({play.version for play in own}) > MOST_VERSIONS:
            reading.notes.append(f"There are over {MOST_VERSIONS} versions: too many to compare.")
        decided = [play for play in own if not play.no_result] or own
        findings = statistics.find_all(decided, margin)
        pace = fit_pace(study, own) if study else None
        yield Log(own, findings, statistics.compare_versions(decided, margin), model, pace)


def _against(study: Study, plays: list[Play], reading: Reading) -> ModelCheck | None:
    for play in plays if study.game.spec.cooperative else ():
        play.cooperative, won = play.marked, play.marked and play.winners > 0
        for entry in play.entries:
            entry.won = won
    if groups := sort_by_rules(study.game, plays, reading):
        return check_model(groups, study)
    reading.notes.append(
        f"No play holds a number that {study.game.title} measures, so nothing is compared. "
        "Log seats and scores, or name columns after the game's metrics."
    )
    return None
