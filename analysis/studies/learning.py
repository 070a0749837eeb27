"""`learn`: train a player, and say how far it can be believed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, by_effort
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Block, Result, TextTable, frame_of
from ludometry.analysis.display.wording import round_figures, rounded
from ludometry.analysis.measure.learners import best_response
from ludometry.analysis.measure.seating import Contest
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import LEARNED, Player
from ludometry.analysis.stats.estimates import Estimate

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Learning(Result):
    """A trained `player`, with its strength and what a fresh learner can win against it."""

    game: Game
    player: Player
    decisions: int
    strength: dict[str, Estimate]
    """Its share of the wins at a table of each style. In a game with no rivals, its own."""
    leads: dict[str, Estimate]
    """The same, less the share of a player of that style in its place."""
    exploitability: Estimate
    curve: dict[int, Estimate]
    """By the decisions trained on, its share at a table of `yardstick`."""
    yardstick: str
    seconds: float
    adapted: bool

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        return {
            "game": self.game.name,
            "player": str(self.player),
            **{
                it: getattr(self, it) for it in ("decisions", "strength", "leads", "exploitability")
            },
            "curve": [{"decisions": count, "share": it} for count, it in self.curve.items()],
            "timing": {"seconds": self.seconds},
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        contested, gain = self.game.contested, rounded(self.exploitability, True, True)
        start = ", starting from the player for the default rules" * self.adapted
        header = ["At a table of" if contested else "Beside", "It wins", "95% interval", "Its lead"]
        rows = [
            [name, *round_figures(it, share=True), rounded(self.leads[name], True, True)]
            for name, it in self.strength.items()
        ]
        return [
            f"{self.game.title}: `{self.player}` taught itself in {self.decisions:,} simulated "
            f"decisions{start}.",
            TextTable("", header, rows, ["It wins"]),
            "Its lead is over what a player of that style would win in its place.",
            f"A fresh learner that practised {'against it' if contested else 'further'} gained "
            f"{gain} of the wins. A longer search might find more.",
        ]

    @property
    def frame(self) -> "pd.DataFrame":
        """The learning curve."""
        return frame_of({"decisions": count, **it.to_dict()} for count, it in self.curve.items())

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The learning curve, with what the style itself would win."""
        par = self.strength[self.yardstick].mean - self.leads[self.yardstick].mean
        where = f" at a table of {self.yardstick}" * self.game.contested
        last = round_figures(self.strength[self.yardstick], share=True)[0]
        with plots.chart(ax, f"The learned player comes to win {last}{where}") as ax:
            millions = [count / 1e6 for count in self.curve]
            labels = ("Millions of decisions trained on", "Share of wins, with 95% intervals")
            plots.lines(ax, millions, {"learned": list(self.curve.values())}, labels, share=True)
            ax.axhline(par, color=plots.colour_code("muted"), linestyle="--", label=self.yardstick)
            ax.locator_params(axis="x", nbins=6)
            ax.legend()
        return ax


def learn(
    game: GameLike,
    decisions: int | None = None,
    *,
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Learning:
    """Train the player `learned`, unless it is kept already, and measure it.

    Another `seed` gives an independent player, `learned:seed=N`. `decisions` is how long it trains.
    `effort` is how long a fresh learner then tries to beat it.
    """
    game = load(game)
    if LEARNED in game.spec.styles:
        raise InputError(f"{game.title} has a style of its own named `{LEARNED}`. Rename it first.")
    name = f"{LEARNED}:seed={seed}" + f":decisions={decisions}" * (decisions is not None)
    study = Study(game, name, seed, effort, games, threads, cluster, store)
    player = study.match().players[0]
    assert player.brain is not None
    facts, count = player.brain.facts, games or study.count_for(Contest(player), 4)
    strength, leads = {}, {}
    for style in facts["leads"]:
        played, par = study.contest([Contest(player, style), Contest(style, style)], count)
        strength[style], leads[style] = played.share, played.gain_over(par)
    rival = best_response(study, player, by_effort(effort, 5, 20, 100) / 100)
    answered, par = study.contest([Contest(rival, player), Contest(player, player)], count)
    steps = enumerate(map(Estimate.from_dict, facts["curve"]), 1)
    curve = {facts["decisions"] * step // len(facts["curve"]): it for step, it in steps}
    found = Learning(
        game,
        player,
        facts["decisions"],
        strength,
        leads,
        answered.gain_over(par),
        curve,
        facts["yardstick"],
        facts["seconds"],
        facts["adapted"],
    )
    return study.with_caveats(found)
