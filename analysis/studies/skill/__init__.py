"""What players make of a game: seats, styles, skill, its shape and each action's worth."""

from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.studies.skill.actions import action_worth
from ludometry.analysis.studies.skill.ladder import skill_ladder
from ludometry.analysis.studies.skill.result import Measure
from ludometry.analysis.studies.skill.seats import seat_advantage
from ludometry.analysis.studies.skill.shape import game_shape
from ludometry.analysis.studies.skill.styles import style_matrix

MEASURES = {
    "seats": seat_advantage,
    "styles": style_matrix,
    "skill": skill_ladder,
    "shape": game_shape,
    "actions": action_worth,
}


def measure(
    game: GameLike,
    what: str,
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Measure:
    """Measure any game's `seats`, `styles`, `skill`, `shape` or `actions`.

    `players` play for `seats` and `shape`, and learned ones for `skill` and `actions` too.
    """
    study = Study(load(game), players, seed, effort, games, threads, cluster, store)
    return study.with_caveats(MEASURES[find("measure", what, MEASURES)](study))
