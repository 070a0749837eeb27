"""What players make of a game: seats, styles, skill, its shape and each action's worth."""

from ludometry.analysis.bench import Bench
from ludometry.analysis.limits import DEFAULT_SEED
from ludometry.analysis.loading import GameLike, load
from ludometry.analysis.players import Players
from ludometry.analysis.rules.values import find
from ludometry.analysis.skill.actions import action_worth
from ludometry.analysis.skill.ladder import skill_ladder
from ludometry.analysis.skill.result import Measure
from ludometry.analysis.skill.seats import seat_advantage
from ludometry.analysis.skill.shape import game_shape
from ludometry.analysis.skill.styles import style_matrix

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

    `players` are those who play for `seats` and `shape`; the other measures seat their own.
    """
    bench = Bench(load(game), players, seed, effort, games, threads, cluster, store)
    return MEASURES[find("measure", what, MEASURES)](bench)
