"""What a study keeps in memory, so that nothing is made or played twice, on any thread."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

Made = TypeVar("Made")
_BYTES_KEPT = 400_000_000


class Memory:
    """Rule sets and matches, and the rows of the games that were used last."""

    def __init__(self) -> None:
        self._made: dict[Hashable, Any] = {}
        self._rows: OrderedDict[str, Any] = OrderedDict()
        self._turns: dict[Hashable, threading.Lock] = {}
        self._lock, self._bytes = threading.Lock(), 0

    def once(self, key: Hashable, make: Callable[[], Made]) -> Made:
        """What `make` gave the first time."""
        with self.alone([key]):
            if key not in self._made:
                self._made[key] = make()
        made: Made = self._made[key]
        return made

    @contextmanager
    def alone(self, keys: Iterable[Any]) -> Iterator[None]:
        """Wait until no other thread works on any of these."""
        with ExitStack() as held:
            for key in sorted(keys):
                held.enter_context(self._turns.setdefault(key, threading.Lock()))
            yield

    def rows(self, key: str) -> list[Any]:
        """A list that holds the kept rows, if there are any."""
        with self._lock:
            return [self._rows[key]] if key in self._rows else []

    def keep(self, key: str, rows: Any) -> None:
        """Keep some rows, and drop the stalest others if they are too many."""
        with self._lock:
            self._bytes += rows.nbytes - self._rows.pop(key, rows[:0]).nbytes
            self._rows[key] = rows
            while self._bytes > max(_BYTES_KEPT, rows.nbytes):
                self._bytes -= self._rows.popitem(last=False)[1].nbytes

    def __reduce__(self) -> tuple[Any, ...]:
        return Memory, ()
