"""AnyDice programs, which dyceum runs."""

import re
import warnings
from pathlib import Path

from lark import UnexpectedInput

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.dice import limits
from ludometry.analysis.dice.distributions import Distribution
from ludometry.analysis.tables import read_text


def is_a_file(text: str) -> bool:
    """Whether an argument names a program, and is no expression."""
    return re.search(r"\.(anydice|txt)$", text, re.IGNORECASE) is not None


class Program:
    """A file in AnyDice's language. Each `output` gives a distribution."""

    def __init__(self, path: Path) -> None:
        self.path, self.source = path, read_text(path)
        self.notes: list[str] = []

    def compute(self) -> list[Distribution]:
        """Run it."""
        try:
            from dyceum.anydice import Settings, run
        except ImportError:
            raise InputError("AnyDice programs need an extra: pip install '.[anydice]'.") from None
        settings = Settings()
        settings.set("dyceum: calculation precision", "exact")
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # its `run` calls itself experimental
                outputs = run(self.source, settings=settings)
        except UnexpectedInput as error:
            place = error.get_context(self.source).rstrip()
            raise InputError(
                f"{self.path}, line {error.line}: this is not AnyDice's language.\n{place}"
            ) from None
        except (
            ArithmeticError,
            LookupError,
            NameError,
            RuntimeError,
            TypeError,
            ValueError,
        ) as error:
            raise InputError(f"{self.path}: {error}.") from None
        if not 0 < len(outputs) <= limits.ROWS:
            raise InputError(f"{self.path} needs from 1 to {limits.ROWS} outputs.")
        for name, ways in outputs:
            if not ways or max(map(abs, ways)) > limits.NUMBER:
                raise InputError(f"{self.path}: `{name}` is empty, or over {limits.NUMBER:,}.")
        if "explode" in self.source:
            self.notes.append(
                f"AnyDice's `explode` is followed only {settings.explode_depth} deep. "
                'Change that with: set "explode depth" to 9'
            )
        return [Distribution(name, dict(ways)) for name, ways in outputs]
