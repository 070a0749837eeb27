"""One game's log, with all that was found in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludometry.analysis.measure.study import Study
from ludometry.analysis.playtests.logged import sort_by_rules
from ludometry.analysis.playtests.model import ModelCheck, check_model
from ludometry.analysis.playtests.plays import Play, Reading, tally
from ludometry.analysis.playtests.statistics import (
    MOST_VERSIONS,
    Pattern,
    Versions,
    compare_versions,
    find_all,
    has_winners,
)


@dataclass(frozen=True)
class Log:
    game: str | None
    plays: Sequence[Play]
    findings: list[Pattern]
    versions: Versions | None
    model: ModelCheck | None

    @classmethod
    def of(
        cls,
        game: str | None,
        plays: list[Play],
        reading: Reading,
        margin: float,
        study: Study | None,
    ) -> "Log":
        """Study the plays and, given a study, set them against its game."""
        model = None
        if study:
            for play in plays if study.game.spec.cooperative else ():
                play.cooperative = play.marked
                won = play.marked and play.winners > 0
                for entry in play.entries:
                    entry.won = won
            if groups := sort_by_rules(study.game, plays, reading):
                model = check_model(groups, study)
            else:
                reading.notes.append(
                    f"No play holds a number that {study.game.title} measures, so nothing is "
                    "compared. Log seats and scores, or name columns after the game's metrics."
                )
        if len({play.version for play in plays}) > MOST_VERSIONS:
            reading.notes.append(f"There are over {MOST_VERSIONS} versions: too many to compare.")
        return cls(game, plays, find_all(plays, margin), compare_versions(plays, margin), model)

    @property
    def count(self) -> int:
        return sum(play.quantity for play in self.plays)

    @cached_property
    def players(self) -> dict[str, dict[str, float | None]]:
        return tally(self.plays)

    @property
    def warning(self) -> str | None:
        """Why there are no shares of wins, or why they fall short of the whole."""
        if not has_winners(self.plays):
            return "Nobody is ever marked as winner, so there are no shares of wins to report."
        if unwon := sum(it.quantity for it in self.plays if not (it.winners or it.cooperative)):
            return f"No winner is marked in {unwon:,} of the plays. They count, and nobody wins."
        return None

    def group(self, name: str) -> list[Pattern]:
        return [finding for finding in self.findings if finding.group == name]

    def to_dict(self) -> dict[str, Any]:
        versions = self.versions
        return {
            "game": self.game,
            "plays": self.count,
            "players": self.players,
            "warning": self.warning,
            "findings": self.findings,
            "versions": [
                {
                    "version": name,
                    "plays": plays,
                    "findings": versions.findings[name],
                    "changes": versions.changes.get(name, []),
                }
                for name, plays in versions.plays.items()
            ]
            if versions
            else [],
            "model": self.model,
        }
