"""One set of `--column` options, for all the tables that a command reads."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from ludometry.analysis.base.errors import HeaderError, NoTableError

Read = TypeVar("Read")


class SharedHeaders:
    """Headers that may suit only some of a designer's tables, but must suit one."""

    def __init__(self, headers: Mapping[str, str]) -> None:
        self.headers = headers
        self._used = False
        self._refusals: list[HeaderError] = []

    def read(self, reader: Callable[[Mapping[str, str]], Read]) -> Read:
        """What `reader` gives with the headers or, if its tables lack them, without."""
        try:
            found = reader(self.headers)
        except HeaderError as refusal:
            self._refusals.append(refusal)
            try:
                return reader({})
            except HeaderError:
                raise refusal from None
        self._used = True
        return found

    def check_used(self) -> None:
        """Refuse headers that suited nothing, in the words of a table if there was one."""
        if self._refusals and not self._used:
            raise min(self._refusals, key=lambda it: isinstance(it, NoTableError))
