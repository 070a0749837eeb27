"""The seconds of `table-time`, fitted to the minutes of logged plays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.playtests.inference.logged import changes_in, variant_of
from ludometry.analysis.playtests.reading.plays import Play
from ludometry.analysis.questions.table_time import STEPS, middling, minutes_of
from ludometry.analysis.stats.estimates import Estimate
from ludometry.analysis.stats.samples import Sample

FEWEST_PLAYS = 3
_GAMES = 2000


@dataclass(frozen=True)
class FittedPace:
    """`factor` is the table's minutes over the model's. It scales every kind of step alike."""

    game: Game
    players: str
    factor: Estimate
    modelled: float
    """The mean minutes before the fit, under the game's own rules."""

    @property
    def seconds(self) -> dict[str, list[float]]:
        """Each step's seconds, over the factor's interval."""
        usual = {step: middling(getattr(self.game.spec.seconds, step)) for step in STEPS}
        ends = self.factor.low, self.factor.high
        return {step: [float(f"{it * end:.3g}") for end in ends] for step, it in usual.items()}

    @property
    def toml(self) -> str:
        """The table that gives them to `table-time`."""
        lines = [f"{step} = {ends}" for step, ends in self.seconds.items()]
        fit = [f"plays = {self.factor.n}", f'players = "{self.players}"']
        return "\n".join(["[seconds]", *lines, *fit])

    def to_dict(self) -> dict[str, Any]:
        return {"factor": self.factor, "seconds": self.seconds, "players": self.players}


def fit_pace(study: Study, plays: Sequence[Play]) -> FittedPace | None:
    """Each timed play is set against games under its own rules. Too few give None."""
    study, player = replace(study, retrains=False), str(study.lineup[0])
    modelled: dict[tuple[tuple[str, str], ...], tuple[Game, float]] = {}

    def model(changes: dict[str, str], where: str) -> tuple[Game, float]:
        if (key := tuple(changes.items())) not in modelled:
            game, _ = variant_of(study.game, changes, where)
            (games,) = study.play([(study.match(game, player), min(study.games or _GAMES, _GAMES))])
            modelled[key] = game, float(minutes_of(games).mean())
        return modelled[key]

    ratios = Sample()
    for play in plays:
        if play.minutes and play.minutes > 0 and not play.bots:
            game, minutes = model(changes_in(study.game, play), play.where)
            if minutes and (game.spec.cooperative or len(play.entries) == game.seats):
                ratios.add(play.minutes / minutes, play.quantity)
    if ratios.size < FEWEST_PLAYS:
        return None
    found = ratios.estimate()
    spread = math.exp(found.high / found.mean - 1)  # as a ratio, so that it stays above 0
    factor = replace(found, low=found.mean / spread, high=found.mean * spread)
    return FittedPace(study.game, player, factor, model({}, "")[1])
