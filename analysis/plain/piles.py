"""Piles, and what a seat knows of the ones that lie face down."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ludometry.analysis.plain.table import Player, Table

SEEN_BY = ("all", "owner", "nobody")


class Pile(list[Any]):
    """Cards, words or numbers, from the bottom to the top. Its size is public."""

    __slots__ = ("_table", "owner", "seen_by")

    def __init__(
        self, table: "Table", owner: "Player | None", items: Iterable[Any], seen_by: str
    ) -> None:
        if seen_by not in SEEN_BY:
            raise ValueError(f'`seen_by` is "all", "owner" or "nobody", not {seen_by!r}')
        if seen_by == "owner" and owner is None:
            raise ValueError("a pile of the table's has no owner. Make it with `player.pile()`")
        super().__init__(items)
        self._table, self.owner, self.seen_by = table, owner, seen_by

    def add(self, item: Any) -> None:
        """Put something on top."""
        if item is None:
            raise ValueError("None cannot go on a pile. `draw()` gives None when a pile is empty")
        self.append(item)

    def remove(self, item: Any) -> Any:
        """Take one of these out, and give it back."""
        try:
            return self.pop(self.index(item))
        except ValueError:
            raise ValueError(f"this pile holds no {item!r}") from None

    def draw(self) -> Any:
        """Take the top item, or None if there is none."""
        return self.pop() if self else None

    def shuffle(self) -> None:
        """Put the items in a random order."""
        self._table.random.shuffle(self)

    def move_to(self, pile: "Pile") -> None:
        """Put everything on top of another pile."""
        if pile is not self:
            pile.extend(self)
            self.clear()


def shows(pile: Pile, viewer: "Player | None") -> bool:
    """Whether a player may look through a pile."""
    return pile.seen_by == "all" or (pile.seen_by == "owner" and pile.owner is viewer)


class WatchedPile(Pile):
    """A pile whose owner, if it lies face down, remembers what went in and what came out.

    `remembered` is only ever filled from what the owner could see, so it gives nothing away: a
    card that leaves unseen stays in it.
    """

    __slots__ = ("last_seen", "remembered")

    def __init__(
        self, table: "Table", owner: "Player | None", items: Iterable[Any], seen_by: str
    ) -> None:
        super().__init__(table, owner, items, seen_by)
        self.remembered: list[Any] = []
        self.last_seen: dict[Any, tuple[Any, list[Any], bytes]] = {}
        """What a learned player was last shown of it, which serves until it changes."""

    def add(self, item: Any) -> None:
        """Put something on top."""
        Pile.add(self, item)
        sitting = self._table._sitting
        source, taken = sitting.in_the_air
        sitting.in_the_air = None, None
        if source is None or taken is not item:
            return
        if item in source.remembered and self._open_to(source.owner):
            source.remembered.remove(item)
        elif self.seen_by == "nobody" and source._open_to(self.owner):
            self.remembered.append(item)

    def remove(self, item: Any) -> Any:
        """Take one of these out, and give it back."""
        item = Pile.remove(self, item)
        self._table._sitting.in_the_air = self, item
        return item

    def draw(self) -> Any:
        """Take the top item, or None if there is none."""
        if not self:
            return None
        self._table._sitting.in_the_air = self, self[-1]
        return self.pop()

    def move_to(self, pile: Pile) -> None:
        """Put everything on top of another pile."""
        if pile is self:
            return
        if isinstance(pile, WatchedPile) and pile.seen_by == "nobody" and pile.owner is not None:
            if not pile:
                pile.remembered.clear()
            if self._open_to(pile.owner):
                pile.remembered += self
            elif self.owner is pile.owner and self:
                pile.remembered += self.remembered
        self.remembered.clear()
        pile.extend(self)
        self.clear()

    def _open_to(self, viewer: "Player | None") -> bool:
        """Whether it shows, and lies on the table: one in a local variable is seen by nobody."""
        if viewer is None or not shows(self, viewer):
            return False
        for name, value in vars(self.owner or self._table).items():
            if value is self:
                return self.owner is viewer or not name.startswith("secret_")
        return False
