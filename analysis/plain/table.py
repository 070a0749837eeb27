"""The table and its players, as a designer's `play(table)` meets them.

What a designer sets on either goes into its `__dict__`, which is what players see. Our own
attributes are slots, so that they stay out of it.
"""

from collections.abc import Iterable
from itertools import groupby
from numbers import Real
from operator import itemgetter
from random import Random
from typing import TYPE_CHECKING, Any

from ludometry.analysis.plain.cards import Card
from ludometry.analysis.plain.piles import Pile

if TYPE_CHECKING:
    from ludometry.analysis.plain.sitting import Sitting

_LONG = 16
_first = itemgetter(0)


class Player:
    """One seat. `seat` counts from 0, and `rivals` are the others, clockwise."""

    __slots__ = ("__dict__", "_seat", "_sitting", "rivals")
    rivals: list["Player"]

    def __init__(self, sitting: "Sitting", seat: int) -> None:
        self._sitting, self._seat = sitting, seat

    @property
    def seat(self) -> int:
        """This player's place, from 0."""
        return self._seat

    def choose(self, question: str, options: Iterable[Any], or_pass: bool = False) -> Any:
        """Wait for this player to pick an option, or None to pass. One way to go is just taken."""
        if not isinstance(question, str):
            raise TypeError('`choose` takes a question first: player.choose("Which?", options)')
        if isinstance(options, (set, frozenset)):
            options = sorted(options, key=repr)
        elif isinstance(options, list) and len(options) > _LONG:
            options = map(_first, groupby(options))  # a supply's runs of copies are slow to hash
        try:
            ways = dict.fromkeys(options)
        except TypeError as error:
            if "unhashable" not in str(error) or error.__traceback__.tb_next:  # type: ignore[union-attr]
                raise
            raise TypeError(
                f"options are cards, players, words, numbers or tuples of them ({error}). "
                "Write (a, b) for [a, b], and offer a pile by its name or number"
            ) from None
        if or_pass:
            ways[None] = None
        if len(ways) > 1:
            return self._sitting.ask(self, question, ways)
        if not ways:
            raise ValueError(f"{question!r} has no options. Add `or_pass=True`, or do not ask")
        (only,) = ways
        self._sitting.settle(self, question, only)
        return only

    def pile(self, items: Iterable[Any] = (), seen_by: str = "owner") -> Pile:
        """A new pile of this player's. `seen_by` is `all`, `owner` or `nobody`."""
        return self._sitting.pile(self._sitting.table, self, items, seen_by)

    def record(self, name: str, number: float) -> None:
        """Set this game's value of the metric `name_1`, `name_2` and so on."""
        self._sitting.records[name, self._seat] = _recorded(name, number)

    def __hash__(self) -> int:
        """Not its address, so that a set of players has the same order in every run."""
        return self._seat

    def __repr__(self) -> str:
        return f"Seat {self._seat + 1}"


class Table:
    """All that one game is played with. `players` are in seat order, and `round` starts at 0."""

    __slots__ = ("__dict__", "_round", "_sitting", "players", "rules")

    def __init__(self, sitting: "Sitting", players: Iterable[Player], rules: Any) -> None:
        self._sitting, self.players, self.rules = sitting, list(players), rules
        self._round = 0

    @property
    def round(self) -> int:
        """The game's own count of rounds, which gives the metric `rounds`."""
        return self._round

    @round.setter
    def round(self, number: int) -> None:
        if not isinstance(number, int | Real):
            raise TypeError(f"`table.round` is a number, not {number!r}")
        for listener in self._sitting.listeners:
            listener.catch_up()
        self._round = number

    @property
    def random(self) -> Random:
        """The game's luck. A bot gets a stream of its own, which leaves the dice alone."""
        return self._sitting.luck()

    def roll(self, sides: int = 6) -> int:
        """Roll one die."""
        sitting = self._sitting
        if sides < 1 or sides % 1:
            raise ValueError(f"a die has a whole number of sides, not {sides!r}")
        face = int(sitting.luck().random() * sides) + 1
        for listener in sitting.listeners if sitting.thinking is None else ():
            listener.rolled(sides, face)
        return face

    def cards(self, name: str) -> list[Card]:
        """Each copy of each card in the table file of this name."""
        return list(self._sitting.box.deck(name))

    def pile(self, items: Iterable[Any] = (), seen_by: str = "all") -> Pile:
        """A new pile that is nobody's. `seen_by` is `all` or `nobody`."""
        return self._sitting.pile(self, None, items, seen_by)

    def record(self, name: str, number: float) -> None:
        """Set this game's value of the metric `name`."""
        self._sitting.records[name, None] = _recorded(name, number)

    def tell(self, text: object) -> None:
        """Add a public line to the replay."""
        for listener in self._sitting.listeners:
            listener.told(str(text))

    def __repr__(self) -> str:
        return f"Table({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


def _recorded(name: str, number: Any) -> Any:
    if not isinstance(name, str):
        raise TypeError('`record` takes a name first, as in record("score", 12)')
    number = number.item() if hasattr(number, "item") else number  # one of NumPy's
    if not isinstance(number, int | Real) or abs(float(number)) > 1e100:
        raise TypeError(f"the metric `{name}` takes a number, True or False, not {number!r}")
    return number
