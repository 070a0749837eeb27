"""The settings of a training."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """A pair is a setting's value at the start and at the end."""

    table: int = 4096
    """The decisions played at one table, under one rule set and line-up, between two lessons."""
    tables: int = 4
    """For each shard."""
    step: int = 4096
    """The decisions behind one step of the network."""
    passes: int = 1
    rate: tuple[float, float] = (2e-3, 1e-4)
    option_rate: float = 0.3
    """Beside `rate`."""
    variety: tuple[float, float] = (0.05, 0.005)
    exploring: tuple[float, float] = (0.05, 0.005)
    foresight: float = 0.8
    margin: float = 0.5
    value_weight: float = 2.0
    least: float = 1e-4
    trust: float = 3.0
    """The score that the first adviser's pick begins with."""
    styles: tuple[float, float] = (0.4, 0.1)
    """The share of tables with scripted rivals."""
    elders: float = 0.15
    """The share with an earlier self."""
    varied: float = 0.4
    """The share under changed rules."""
    sharpening: float = 1.0
    """Options' scores drift up by this factor in all. Where mixing pays, play pulls them back."""
    averaged: float = 0.1
    """The player that is kept is the mean of the networks over this last part of the training."""

    def at(self, pair: tuple[float, float], done: float) -> float:
        """A setting when a share of the training is done. It falls by equal factors."""
        return float(pair[0] * (pair[1] / pair[0]) ** done) if pair[0] else 0.0
