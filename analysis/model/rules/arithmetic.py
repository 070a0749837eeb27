"""Sums over a game's parameters, written as text. Never Python's `eval`."""

import re
from collections.abc import Mapping
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown

_FUNCTIONS = {function.__name__: function for function in (abs, len, max, min, round, sum)}
_QUOTED_OR_CARET = re.compile(r"""("[^"]*"|'[^']*')|\^""")


def evaluate(expression: Any, names: Mapping[str, Any]) -> Any:
    """The value of `expression`. Anything but text is its own value. `^` is a power."""
    if not isinstance(expression, str):
        return expression
    if expression in names:
        return names[expression]
    import simpleeval

    python = _QUOTED_OR_CARET.sub(lambda found: found[1] or "**", expression)
    try:
        sums = simpleeval.EvalWithCompoundTypes(names=dict(names), functions=_FUNCTIONS)
        return sums.eval(python)
    except simpleeval.NameNotDefined as error:
        raise unknown("name", error.name, names, f"`{expression}`") from None
    except Exception as error:
        raise InputError(f"cannot work out `{expression}`: {error}") from None
