"""Real plays against the simulation: which bots they fit, and where they stray beyond luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ludometry.analysis.base.limits import by_effort, whole
from ludometry.analysis.base.progress import progress
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric
from ludometry.analysis.model.players import Players
from ludometry.analysis.playtests.inference.logged import Logged, from_scores, logged_metrics
from ludometry.analysis.stats.chance import Chance, Fit
from ludometry.analysis.stats.estimates import NOTHING, Estimate, Z
from ludometry.analysis.stats.samples import Sample, verdict
from ludometry.analysis.stats.verdicts import FALSE_ALARMS

MOST_GAMES = 1_000_000
_FEWEST_FOR_A_RULE_SET = 1000
LEARNERS = ("learned", "learned:seed=2")
"""Two trainings differ by more than luck, so learned players are ruled out only if both are."""
MOST_RULE_SETS_TO_LEARN = 8


@dataclass(frozen=True)
class Agreement:
    """One metric: the table's mean, the model's, and the range of 95% of the model's own logs."""

    metric: Metric
    table: Estimate
    model: Estimate
    low: float
    high: float
    verdict: str
    fits_no_bot: bool
    logged: Any
    simulated: Any


@dataclass(frozen=True)
class ModelCheck:
    """A log's plays against each kind of bot."""

    game: Game
    seed: int
    games: int
    """Simulated for each kind of bot."""
    plays: int
    rule_sets: int
    players: str
    """The bots that `metrics` are set against."""
    chances: dict[str, float]
    """For each kind of bot, how often its own logs stray as far as this one."""
    worst: dict[str, str]
    """For each, the metric that strays most."""
    metrics: dict[str, Agreement]
    most_like: str
    caveats: list[str]

    @property
    def consistent(self) -> list[str]:
        return [name for name, chance in self.chances.items() if chance > FALSE_ALARMS]

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.name,
            **{name: getattr(self, name) for name in ("seed", "games", "plays", "players")},
            "most_like": self.most_like,
            "bots": {
                name: {"consistent": chance > FALSE_ALARMS, "p": chance}
                for name, chance in self.chances.items()
            },
            "metrics": {
                name: {
                    "table": it.table,
                    "model": it.model,
                    "by_chance": [it.low, it.high],
                    "verdict": it.verdict,
                }
                for name, it in self.metrics.items()
            },
        }


def games_for(study: Study) -> int:
    """The simulated games for each kind of bot. They need only far outnumber the plays."""
    usual = by_effort(study.effort, 5_000, 20_000, 200_000)
    return whole("games", usual if study.games is None else study.games, 100, MOST_GAMES)


def check_model(groups: Sequence[Logged], study: Study) -> ModelCheck:
    """Set the plays against the study's players, the game's styles, random and learned play."""
    metrics = logged_metrics(groups)
    names = list(metrics)
    logged = [group.matrix(names) for group in groups]
    plays, games = sum(map(len, logged)), games_for(study)
    counts = [max(games * len(it) // plays, min(games, _FEWEST_FOR_A_RULE_SET)) for it in logged]
    counts[0] += max(games - sum(counts), 0)
    seated = [str(player) for player in study.lineup]
    chosen = seated[0] if len(set(seated)) == 1 else ",".join(seated)
    learners = LEARNERS * (len(groups) <= MOST_RULE_SETS_TO_LEARN)
    kinds = list(dict.fromkeys([chosen, *study.game.spec.styles, "random", *learners]))
    study, fits = replace(study, retrains=False), dict[str, Fit]()
    with progress(f"Playing {study.game.title} with each kind of bot", len(kinds)) as advance:
        for done, kind in enumerate(kinds, start=1):
            simulated = [
                simulated_matrix(group.game, kind, count, names, study)
                for group, count in zip(groups, counts, strict=True)
            ]
            fit = Chance(logged, simulated, study.seed).fit(logged)
            if kind == chosen:
                shown = simulated
            name = learners[0] if kind in learners and chosen not in learners else kind
            fits[name] = max(fits.get(name, fit), fit, key=lambda it: it.chance)
            advance(done)
    untried = ["Learned players were not tried: the log has too many sets of rules."]
    found = {
        name: _agreement(at, metric, logged, shown, list(fits.values()))
        for at, (name, metric) in enumerate(metrics.items())
    }
    return ModelCheck(
        study.game,
        study.seed,
        sum(counts),
        plays,
        len(groups),
        chosen,
        {kind: fit.chance for kind, fit in fits.items()},
        {kind: names[int(fit.chances.argmin())] for kind, fit in fits.items()},
        found,
        _most_like(fits, np.nanmean(np.concatenate(logged), axis=0)),
        sorted(study.caveats) + untried * (learners != LEARNERS),
    )


def _most_like(fits: dict[str, Fit], means: Any) -> str:
    """The kind whose logs most often stray as far. If none do, the nearest over all metrics."""
    scale = np.nan_to_num([fit.high - fit.low for fit in fits.values()]).mean(axis=0) + 1e-9
    far = {kind: np.nansum(((means - fit.expected) / scale) ** 2) for kind, fit in fits.items()}
    return min(fits, key=lambda it: (-fits[it].chance * (fits[it].chance > FALSE_ALARMS), far[it]))


def simulated_matrix(
    game: Game, players: Players, games: int, names: Sequence[str], study: Study
) -> Any:
    """A row for each simulated game and a column for each name, NaN where it has no value."""
    frame = study.run(study.match(game, players), games).frame
    scores = frame.reindex(columns=[f"score_{seat + 1}" for seat in range(game.seats)])
    return frame.assign(**from_scores(game, scores.to_numpy())).reindex(columns=names).to_numpy()


def _agreement(
    at: int, metric: Metric, logged: Sequence[Any], simulated: Sequence[Any], fits: Sequence[Fit]
) -> Agreement:
    """The first of the `fits` is that of the `simulated` games."""
    fit = fits[0]
    pairs = [
        (_known(plays[:, at]), _known(games[:, at]))
        for plays, games in zip(logged, simulated, strict=True)
    ]
    pairs = [(plays, games) for plays, games in pairs if len(plays) and len(games)]
    if not pairs:  # these bots never give it a value
        table = _mean(_known(np.concatenate(logged)[:, at]), metric)
        return Agreement(metric, table, NOTHING, np.nan, np.nan, "cannot-tell", False, [], [])
    values = np.concatenate([plays for plays, _ in pairs])
    # The rule sets are mixed in the proportions in which the table played them.
    games_a_play = min(len(games) / len(plays) for plays, games in pairs)
    mixed = np.concatenate([games[: round(games_a_play * len(plays))] for plays, games in pairs])
    table, expected = _mean(values, metric), float(fit.expected[at])
    se = math.hypot(*(games.std() * len(plays) / len(games) ** 0.5 for plays, games in pairs))
    se /= len(values)
    model = Estimate(expected, expected - Z * se, expected + Z * se, se, len(mixed))
    low, high = float(fit.low[at]), float(fit.high[at])
    # The wider of the table's own interval and the model's range: a few equal values prove little.
    gap = table.mean - expected
    lower = np.minimum(table.low - expected, gap - (high - expected))
    upper = np.maximum(table.high - expected, gap + (expected - low))
    strays = [each.chances[at] <= FALSE_ALARMS for each in fits]
    said = verdict(Estimate(gap, lower, upper, table.se, table.n), metric.margin, strays[0])
    return Agreement(metric, table, model, low, high, said, all(strays), values, mixed)


def _known(values: Any) -> Any:
    return values[~np.isnan(values)]


def _mean(values: Any, metric: Metric) -> Estimate:
    share = metric.share and bool(((values >= 0) & (values <= 1)).all())
    return Sample(share, values.tolist(), [1] * len(values)).estimate()
