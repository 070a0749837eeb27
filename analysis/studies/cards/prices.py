"""The value of one column at which a card is fair."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.progress import note
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.cards import Card, cards_of
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.components import Row
from ludometry.analysis.model.rules.values import bounds, find, plain
from ludometry.analysis.studies.cards.appraising import FAIR, STRONG, WEAK, Appraisal

_MOST_TRIALS = 9
_MOST_CONFIRMED = 3
_OUT_OF_REACH = 0.2
"""A card is priced out if it is on offer less than this part as often as it is today."""

Repricing = Callable[[Appraisal, Any, int], Appraisal]
"""A card at a value. With 0 it is a quick look, and with more a full one on that fresh luck."""


def priceable(game: Game, table: str) -> list[str]:
    """The columns in which each card has one number that may be changed."""
    declared = game.spec.components[table]
    return [
        name
        for name, it in declared.columns.items()
        if name not in (declared.key, None if it.tunable else declared.count)
        and it.length is None
        and it.kind in ("int", "float")
    ]


def price_column(game: Game, table: str, typed: str) -> str:
    """The column that a name or a header means."""
    columns = game.spec.components[table].columns
    headers = {plain(header): name for name, it in columns.items() for header in it.headers}
    column = headers.get(plain(typed)) or find("column", typed, columns, f"--price for `{table}`")
    if column not in (known := priceable(game, table)):
        choices = f"Choose from: {', '.join(known)}." if known else "That table has none."
        raise InputError(
            f"--price takes a column with one number for each card, unlike `{column}` of "
            f"`{table}`. {choices}"
        )
    return column


def repriced(game: Game, card: Card, column: str, value: Any) -> Changes:
    """The change that gives one card another value: to a parameter, or else to its whole table."""
    if (name := card.parameter(game, column)) in game.ruleset.parameters:
        return {name: value}
    rows = list(game.ruleset.components[card.table])
    rows[card.index] = rows[card.index].but(**{column: value})
    return {card.table: rows}


def card_with(game: Game, table: str, cells: Row) -> Card:
    """The card with these cells. A changed row may have moved, or joined others that are alike."""
    count = game.spec.components[table].count
    alike = {name: it for name, it in cells.items() if name != count}.items()
    return next(it for it in cards_of(game) if it.table == table and alike <= it.row(game).items())


def fair_price(game: Game, now: Appraisal, column: str, band: float, trial: Repricing) -> Any:
    """Today's value for a fair card. For an unfair one, a value that proves fair, or None."""
    today = now.card.row(game)[column]
    if now.verdict not in (STRONG, WEAK) or not isinstance(today, int | float):
        return today if now.verdict == FAIR and isinstance(today, int | float) else None
    search = Search(game, now, column, band, trial)
    for number, value in zip(range(1, _MOST_CONFIRMED + 1), search.candidates(), strict=False):
        note(f"Confirming {now.card.name} with {column} {value}.")
        again = trial(now, value, number)
        if again.verdict == FAIR and not search.out_of_reach(again):
            return value
    return None


class Search:
    """Steps away from today's value until the card leans the other way, and then closes in."""

    def __init__(
        self, game: Game, now: Appraisal, column: str, band: float, trial: Repricing
    ) -> None:
        self.now, self.column, self.band, self.trial = now, column, band, trial
        declared = game.spec.components[now.card.table].columns[column]
        self.whole, self.limits = declared.kind == "int", bounds(declared)
        self.today, self.side = now.card.row(game)[column], 1 if now.verdict == STRONG else -1
        cells = [it.row(game)[column] for it in cards_of(game) if it.table == now.card.table]
        numbers = [it for it in cells if isinstance(it, int | float)]
        self.step = max((max(numbers) - min(numbers)) / 3, abs(self.today) / 3, self.whole) or 1
        self.excess = {self.today: max(self.side * now.worth, band)}
        """By value, how far it still leans the way that it does today."""
        self.hopeful: set[Any] = set()

    def candidates(self) -> Iterator[Any]:
        """The values that may be fair, the most level first."""
        a_cost = re.search("cost|price|fee|upkeep|zones|mana", self.column) is not None
        first = self.side * (1 if a_cost else -1)
        for direction in (first, -first):
            if bracket := self._step_away(direction):
                self._close_in(*bracket)
                break
        return iter(sorted(self.hopeful, key=lambda it: abs(self.excess[it])))

    def out_of_reach(self, it: Appraisal) -> bool:
        """Whether the card is fair only because hardly anyone can have it."""
        was = self.now.offered.mean if self.now.offered else 0
        return not it.tried or bool(it.offered and it.offered.mean < _OUT_OF_REACH * was)

    def _step_away(self, direction: int) -> tuple[Any, Any] | None:
        last = self.today
        for size in (1, 2, 4, 8):
            value = self._rounded(self.today + direction * size * self.step)
            value = 0 if last * value < 0 else value  # a price below nothing is a last resort
            if value in self.excess:
                continue
            if not self._try(value) or self.excess[value] > self.excess[last] + 2 * self.band:
                return None
            if self.excess[value] < self.band / 2:
                return last, value
            last = value
        return None

    def _close_in(self, short: Any, past: Any) -> None:
        while not (past in self.hopeful and abs(self.excess[past]) < self.band / 2):
            middle = self._rounded((short + past) / 2)
            if middle in self.excess or not self._try(middle):
                return
            short, past = (short, middle) if self.excess[middle] < self.band / 2 else (middle, past)

    def _try(self, value: Any) -> bool:
        if len(self.excess) > _MOST_TRIALS:
            return False
        note(f"Trying {self.now.card.name} with {self.column} {value}.")
        try:
            found = self.trial(self.now, value, 0)
        except InputError:  # the rules refuse it, or the game fails with it
            self.excess[value] = -math.inf
            return True
        gone = self.out_of_reach(found)
        self.excess[value] = self.side * (-1 if gone else found.worth)
        if not gone and found.verdict not in (STRONG, WEAK):
            self.hopeful.add(value)
        return True

    def _rounded(self, value: float) -> Any:
        value = min(max(value, self.limits[0]), self.limits[1])
        return round(value) if self.whole else float(f"{value:.3g}")
