"""Numba's page of text about a kernel, put as one sentence with a file and line."""

import re
from traceback import walk_tb
from typing import Any

from numba.core import types

from ludometry.kernels.kit.mistakes import KernelError

NO_ALLOCATION = (
    "a kernel cannot make lists, strings or new arrays, copy with `a[:] = b` or do sums on whole "
    "arrays. Use a loop, with `scratch(n)` for working space"
)
_CAUSES = (
    (r"NameError: name '(\w+)' is not defined", "`{0}` is not defined"),
    (r"Untyped global name '(\w+)'.*class 'function'", "`{0}` needs `@kernel` above it"),
    (
        r"Untyped global name '(\w+)'",
        "a kernel cannot use `{0}`. It may use numbers, tuples, NumPy arrays and other kernels",
    ),
    (r"Unknown attribute '(\w+)' of type Module", "that module has no `{0}` that a kernel can use"),
    (r"Unknown attribute '(\w+)'", "this value has no `{0}`"),
    (r"Cannot resolve setattr.*\)\.(\w+) =", "`{0}` cannot be set to this value"),
    (r"no default `is`|function eq>.*Record", "records cannot be compared: compare their indexes"),
    (r"Cannot cast Record", "a record can only be set to one of its own class"),
    (r"Can't unify return type", "each `return` of a kernel must give the same kind of value"),
    (r"Cannot unify .* for '(\w+)", "`{0}` is given two different kinds of value"),
    (r"NRT|Only accept returning of array|list\(|unicode_type|[Gg]enerator|yield", NO_ALLOCATION),
    (r"function (?:static_)?[gs]etitem>.*float", "an index must be a whole number: divide with //"),
    (r"function (?:static_)?[gs]etitem>", "this value cannot be indexed or set in this way"),
    (r"No implementation of function .*?function (\w+)", "`{0}` cannot take these values"),
)


def explain(error: Exception, function: Any, line: int = 0) -> KernelError:
    """The mistake behind an error that Numba raised while compiling `function`."""
    text = re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    code = function.__code__
    lines = re.findall(re.escape(code.co_filename) + r" \((\d+)\)", text)
    # Some errors carry no place, but the step of Numba's that raised them knows it.
    steps = [frame.f_locals.get("self") for frame, _ in walk_tb(error.__traceback__)]
    for place in (getattr(each, "loc", None) for each in [*steps, error]):
        if getattr(place, "filename", None) == code.co_filename and place is not None:
            lines.append(place.line)
    line = line or (int(lines[-1]) if lines else code.co_firstlineno)
    if isinstance(error, KeyError) and isinstance(steps[-1], types.Record):
        cause = f"there is no field `{error.args[0]}` here, only {', '.join(steps[-1].fields)}"
        return KernelError(cause, code.co_filename, line)
    return KernelError(_cause(text), code.co_filename, line)


def _cause(text: str) -> str:
    if ours := re.search(r"kit: (.*)", text):
        return ours[1]
    for pattern, cause in _CAUSES:
        if found := re.search(pattern, text, re.DOTALL):
            return cause.format(*found.groups())
    lines = [line for line in text.splitlines() if line.strip() and "nopython mode" not in line]
    return f"this cannot be compiled: {lines[0][:200] if lines else 'no reason was given'}"
