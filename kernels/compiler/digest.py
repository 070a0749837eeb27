"""A fingerprint of all the code behind a compiled function.

Numba's own cache watches one file, so an edit in another would give stale results. This follows
every kernel and constant that the function can reach. It reads the code as loaded rather than the
files, so that editing a file under a running notebook cannot store old code under a new name.
"""

import hashlib
from collections.abc import Iterator
from enum import Enum, EnumMeta
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ludometry.kernels.engine import lanes
from ludometry.kernels.kit import bits, events
from ludometry.kernels.kit.checking import is_checked
from ludometry.kernels.kit.language import is_kernel


def digest(function: Any, *extras: object) -> str:
    """The fingerprint of `function`, what it reaches, the compiler itself and `extras`."""
    parts = [_compiler_source(), repr(extras), *_function(function, {function: 0})]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@cache
def _compiler_source() -> str:
    paths = sorted(Path(__file__).parent.glob("*.py"))
    paths += [Path(str(module.__file__)) for module in (bits, events, lanes)]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def _function(function: Any, seen: dict[Any, int]) -> Iterator[str]:
    codes = list(_nested(function.__code__))
    names = [name for code in codes for name in code.co_names]
    yield str(is_checked(function))
    for code in codes:
        yield repr((code.co_code, code.co_names, code.co_varnames, code.co_argcount))
        yield from _value(code.co_consts, names, seen)
        if is_checked(function):  # a failed check names its file and line
            yield repr((Path(code.co_filename).name, code.co_firstlineno, code.co_linetable))
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    defaults = (function.__defaults__, tuple((function.__kwdefaults__ or {}).items()))
    yield from _value((cells, defaults), names, seen)
    yield from _named(function.__globals__, names, seen)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _named(space: dict[str, Any], names: list[str], seen: dict[Any, int]) -> Iterator[str]:
    for name in names:
        if name in space:
            yield name
            yield from _value(space[name], names, seen)


def _value(value: Any, names: list[str], seen: dict[Any, int]) -> Iterator[str]:
    value = getattr(value, "py_func", value)  # a function compiled with Numba directly
    if isinstance(value, FunctionType) and (is_kernel(value) or not _from_library(value)):
        new = value not in seen
        yield f"kernel {seen.setdefault(value, len(seen))}"
        if new:
            yield from _function(value, seen)
    elif isinstance(value, ModuleType):
        if value.__name__ not in ("numpy", "math") and (value, tuple(names)) not in seen:
            seen[value, tuple(names)] = len(seen)
            yield from _named(vars(value), names, seen)
    elif isinstance(value, tuple):
        yield repr((len(value), getattr(value, "_fields", ())))
        for item in value:
            yield from _value(item, names, seen)
    else:
        yield _constant(value)


def _from_library(function: FunctionType) -> bool:
    return (function.__module__ or "").partition(".")[0] in ("ludometry", "numpy", "numba")


def _constant(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return repr((value.dtype, value.shape, value.tobytes()))
    if isinstance(value, frozenset):
        return repr(sorted(map(repr, value)))
    if isinstance(value, EnumMeta):
        return repr(value.__members__)
    if isinstance(value, type) and hasattr(value, "__dtype__"):
        return repr((value.__dtype__, getattr(value, "__zeroed__", True)))
    if isinstance(value, int | float | complex | str | bytes | np.generic | np.dtype | Enum | None):
        return repr(value)
    return getattr(value, "__qualname__", type(value).__qualname__)
