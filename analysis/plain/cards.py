"""Cards and rule values. All games share them, so none may change them."""

from collections.abc import Mapping
from typing import Any


class Card:
    """A row of a table: `name`, and an attribute for each column. Copies are one object."""

    name: str
    _row: int

    def __init__(self, row: int, cells: Mapping[str, Any]) -> None:
        for column, value in {**cells, "_row": row}.items():
            object.__setattr__(self, column, value)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(
            f"a card cannot be changed, because all its copies are the same. Keep its `{name}` "
            "on the table or on a player, in a dict or a list"
        )

    def __hash__(self) -> int:
        """Not its address, so that a set of cards has the same order in every run."""
        return self._row

    def __lt__(self, other: "Card") -> bool:
        return self._row < other._row if isinstance(other, Card) else NotImplemented

    def __copy__(self) -> "Card":
        return self

    def __deepcopy__(self, memo: Any) -> "Card":
        return self

    def __repr__(self) -> str:
        return self.name


def columns_of(card: Card) -> dict[str, Any]:
    """A card's cells by column, with its name."""
    return {name: value for name, value in vars(card).items() if name != "_row"}


class No(str):
    """A `no` in a column of yes and no: equal to what was typed, and false in an `if`."""

    def __bool__(self) -> bool:
        return False


class Rules:
    """`table.rules`: an attribute for each parameter."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            object.__setattr__(self, name, list(value) if isinstance(value, list) else value)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"rules cannot be changed during a game. Use `table.{name}` instead")

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
