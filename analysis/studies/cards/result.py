"""What `cards` gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, Command, DataFrame, Result, frame_of
from ludometry.analysis.model.cards import Card
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player
from ludometry.analysis.studies.cards import charts, saving, telling
from ludometry.analysis.studies.cards.appraising import STRONG, WEAK, Appraisal
from ludometry.analysis.studies.cards.matchups import Matchups
from ludometry.analysis.studies.cards.pairs import Combination

_FIGURES = ("taken", "with_it", "without", "forced")
_FURTHER = ("takers", "offered", "dealt", "against_mix")


@dataclass(frozen=True, repr=False, eq=False)
class Cards(Result):
    """Which cards are too strong or too weak, and what they should cost."""

    game: Game
    players: Sequence[Player]
    band: float
    cards: Sequence[Appraisal]
    intended: Sequence[Card]
    column: str | None
    matchups: Matchups | None
    combinations: Sequence[Combination]
    pairs_tried: int | None
    """None if pairs were not looked for."""
    picked_once: bool
    """Whether `--matchups` would suit, and was not asked for."""
    command: str

    @property
    def faults(self) -> list[Appraisal]:
        """The unfair cards that are not meant to be, the furthest out first."""
        unfair = (it for it in self.cards if it.verdict in (STRONG, WEAK))
        meant = self.intended
        return sorted((it for it in unfair if it.card not in meant), key=lambda it: -abs(it.worth))

    @property
    def headline(self) -> str:
        """The finding, in a sentence."""
        return telling.headline(self)

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        found = self.matchups
        return {
            "game": self.game.name,
            "players": [str(it) for it in self.players],
            "band": self.band,
            "price_column": self.column,
            "headline": self.headline,
            "cards": [
                {"name": it.card.name, "table": it.card.table}
                | {name: getattr(it, name) for name in (*_FIGURES, "verdict", "price", *_FURTHER)}
                | {"intended": it.card in self.intended}
                for it in self.cards
            ],
            "pairs": [
                {"cards": [card.name for card in it.cards], "gain": it.gain}
                for it in self.combinations
            ],
            "matchups": found
            and [
                {"name": a.name, "against": b.name, "share": found.shares[a, b]}
                for a, b in sorted(found.shares, key=lambda it: (it[0].index, it[1].index))
            ],
            "mix": found and {card.name: share for card, share in found.mix().items()},
            "cycles": found and [[card.name for card in it] for it in found.cycles],
            "command": self.command,
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        return [*telling.blocks(self), "To repeat it:", Command(self.command)]

    @property
    def frame(self) -> DataFrame:
        """A row for each card."""
        return frame_of(
            {"name": it.card.name, "table": it.card.table, **self._cells(it, "_")}
            for it in self.cards
        )

    def plot(self, ax: Axes | None = None) -> Axes:
        """The cards in order of effect or, if they were priced, their worth against their cost."""
        column = self.column
        cells = [(it, it.card.row(self.game)[column]) for it in self.cards if column and it.tried]
        costs = [(it, cost) for it, cost in cells if isinstance(cost, int | float)]
        if not (column and costs):
            return self.plot_effects(ax)
        title = charts.label_text(self.headline)
        return plots.under_claim(
            ax, title, 4.8, lambda ax: charts.worth_against_cost(ax, costs, column)
        )

    def plot_effects(self, ax: Axes | None = None) -> Axes:
        """The cards in order of effect, with their intervals and the fair band."""
        rows, title = len(charts.shown(self.cards)), charts.label_text(self.headline)
        draw = (lambda ax: charts.effects(ax, self.cards, self.band)) if rows else None
        return plots.under_claim(ax, title, 1.8 + 0.34 * rows, draw)

    def save(self, path: str | PathLike[str], force: bool = False) -> None:
        """Write the designer's table as .csv or .xlsx, with our columns beside theirs."""
        table = only_table([it.card.table for it in self.cards], "--out")
        saving.check_out(self.game, path := Path(path).expanduser(), force)
        ours = [
            {name: round(x, 4) if isinstance(x, float) else x for name, x in cells.items()}
            for cells in (self._cells(it, " ") for it in self.cards)
        ]
        saving.write_table(self.game, table, ours, path)

    def _cells(self, it: Appraisal, joint: str) -> dict[str, Any]:
        cells: dict[str, Any] = {"verdict": it.verdict} | (
            {"price": it.price} if self.column else {}
        )
        for name in (*_FIGURES, *["against_mix"] * bool(self.matchups)):
            found = reading.to_dict() if (reading := getattr(it, name)) else {}
            cells[name] = found.get("mean")
            cells |= {f"{name}{joint}{part}": found.get(part) for part in ("low", "high", "n")}
        return cells


def only_table(tables: Sequence[str], option: str) -> str:
    """The one table that an option is for."""
    first, *others = dict.fromkeys(tables)
    if others:
        raise InputError(f"{option} is for one table. Name one of: {', '.join([first, *others])}.")
    return first
