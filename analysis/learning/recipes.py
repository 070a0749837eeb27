"""The settings of a training."""

from dataclasses import dataclass, replace

from ludometry.analysis.model.game import Game
from ludometry.analysis.plain.survey import clutter

SHARDS = 4
"""The games of a lesson are split in so many, however many threads there are."""
_LESSONS, _FEWEST, _MANY_STEPS = 300, 32, 3000
_SHORT = 16
"""In a game of so few decisions each one weighs much, and bluffers would circle without an anchor.
In a long game an anchor only slows the learning."""


@dataclass(frozen=True)
class Recipe:
    """A pair is a setting's value at the start and at the end."""

    games: int = 300_000
    """A training is about so many games, within the limits of `decisions`."""
    decisions: tuple[int, int] = (2_000_000, 24_000_000)
    part: float = 1.0
    """Of that, for a player that does not start from nothing."""
    reopening: float = 1.0
    """Its scores are first multiplied by this, so that it tries again what it had given up."""
    variants: int = 96
    advisers: int = 2
    table: int = 4096
    """The decisions played at one table, under one rule set and line-up, between two lessons."""
    tables: int = 2
    """For each shard."""
    step: int = 1024
    """The decisions behind one step of the network."""
    passes: int = 1
    rate: tuple[float, float] = (2.5e-3, 1e-4)
    option_rate: float = 0.5
    """Beside `rate`."""
    variety: tuple[float, float] = (0.03, 0.003)
    """What is paid for keeping choices open, beside the spread of the gains."""
    anchor: float = 0.0
    """What is paid for staying near a slow copy of itself."""
    lag: float = 0.03
    """The slow copy is about this part of the training behind."""
    exploring: tuple[float, float] = (0.02, 0.002)
    """The share of choices that are made at random."""
    foresight: tuple[float, float] = (0.93, 0.75)
    """How far a choice is judged by what came later, and not by the next decision's value."""
    margin: float = 0.5
    value_weight: float = 4.0
    least: float = 1e-4
    trust: float = 4.0
    """The score that the first adviser's pick begins with."""
    styles: tuple[float, float] = (0.4, 0.1)
    """The share of tables with scripted rivals."""
    elders: float = 0.15
    """The share with an earlier self."""
    varied: float = 0.4
    """The share under changed rules."""
    sharpening: float = 6.0
    """Options' scores drift up by this factor in all. Where mixing pays, play pulls them back."""
    certainty: float = 1.0
    """And by this at the end, in a game where mixing never pays."""
    averaged: float = 0.1
    """The player that is kept is the mean of the networks over this last part of the training."""

    def at(self, pair: tuple[float, float], done: float) -> float:
        """A setting when a share of the training is done. It falls by equal factors."""
        return float(pair[0] * (pair[1] / pair[0]) ** done) if pair[0] else 0.0

    def lasting(self, decisions: int) -> "Recipe":
        """For a training of this length. A short one takes smaller lessons, and bolder steps."""
        table = max(min(self.table, decisions // (_LESSONS * SHARDS * self.tables)), _FEWEST)
        steps = self.passes * decisions / min(self.step, table * SHARDS * self.tables)
        bolder = min(max((_MANY_STEPS / steps) ** 0.5, 1), 8)
        return replace(self, table=table, rate=(bolder * self.rate[0], self.rate[1]))


def recipe_for(game: Game, length: float, again: bool = False) -> Recipe:
    """For a game of this kind and length: from nothing, or `again` from a trained player."""
    recipe = Recipe()
    if game.plain:  # its decisions cost far more to play than to learn from
        most = max(80_000_000 // (12 + clutter(game.box)), 500_000)
        recipe = replace(recipe, decisions=(500_000, most), tables=1, table=2048, passes=4)
        recipe = replace(recipe, variants=32, varied=0.25)
    elif not game.has_standing:  # it must find out for itself who is ahead
        recipe = replace(recipe, games=600_000, decisions=(2_000_000, 54_000_000))
    if not (game.contested and (game.plain or game.code.hook("redeal"))):
        recipe = replace(recipe, certainty=4.0)  # nothing is hidden from a rival
    elif length <= _SHORT:
        recipe = replace(recipe, anchor=0.5, variety=(0.05, 0.01), sharpening=1.0, averaged=0.3)
    if again:
        recipe = replace(
            recipe,
            part=1 / 8,
            reopening=0.4 / recipe.certainty,
            sharpening=min(recipe.sharpening, 3.0),
            exploring=(0.05, 0.002),
            rate=(0.4 * recipe.rate[0], recipe.rate[1]),
            varied=0.2,
        )
    return recipe
