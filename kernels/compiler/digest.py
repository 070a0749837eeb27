"""A fingerprint of all the code behind a compiled function.

Numba's own cache watches one file, so an edit in another would give stale results. This follows
every kernel and constant that the function can reach. It reads the code as loaded rather than the
files, so that editing a file under a running notebook cannot store old code under a new name.
"""

import dis
import hashlib
import secrets
import sys
from collections.abc import Iterator
from enum import Enum, EnumMeta
from functools import cache
from pathlib import Path
from types import CodeType, EllipsisType, FunctionType, ModuleType
from typing import Any

import numpy as np

from ludometry.kernels.engine import lanes
from ludometry.kernels.kit import bits, events, pulse
from ludometry.kernels.kit.checking import is_checked, is_guarded
from ludometry.kernels.kit.language import is_kernel
from ludometry.kernels.learning import vectors

_LIBRARIES = {"ludometry", "numpy", "numba", *sys.stdlib_module_names} - {"__main__"}
_SPELT_OUT = int | float | complex | str | bytes | range | np.dtype | Enum | EllipsisType | None


def digest(function: Any, *extras: object) -> str:
    """The fingerprint of `function`, what it reaches, the compiler itself and `extras`."""
    parts = [_compiler_source(), repr(extras), *_function(function, {function: 0})]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:20]


@cache
def _compiler_source() -> str:
    paths = sorted(Path(__file__).parent.glob("*.py"))
    paths += [Path(str(module.__file__)) for module in (bits, events, pulse, lanes, vectors)]
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def _function(function: Any, seen: dict[Any, int]) -> Iterator[str]:
    codes = list(_nested(function.__code__))
    names = [name for code in codes for name in code.co_names]
    modes = (is_checked(function), is_guarded(function))
    yield str((modes, getattr(function, "inlined", False)))
    for code in codes:
        yield repr((code.co_code, code.co_names, code.co_varnames, code.co_argcount))
        yield repr((code.co_exceptiontable, code.co_freevars, code.co_kwonlyargcount))
        yield from _value(code.co_consts, names, seen)
        if any(modes):  # a failed check names its file and line
            yield repr((Path(code.co_filename).name, code.co_firstlineno, code.co_linetable))
    cells = tuple(cell.cell_contents for cell in function.__closure__ or ())
    defaults = (function.__defaults__, tuple((function.__kwdefaults__ or {}).items()))
    yield from _value((cells, defaults), names, seen)
    used = [name for code in codes for name in _globals_used(code)]
    yield from _named(function.__globals__, used, names, seen)


@cache
def _globals_used(code: CodeType) -> list[str]:
    return [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _named(
    space: dict[str, Any], used: list[str], names: list[str], seen: dict[Any, int]
) -> Iterator[str]:
    for name in dict.fromkeys(used):
        if name in space:
            yield name
            yield from _value(space[name], names, seen)


def _value(value: Any, names: list[str], seen: dict[Any, int]) -> Iterator[str]:
    """`names` are those that the code may look up in a module."""
    value = getattr(value, "py_func", value)  # a function compiled with Numba directly
    if isinstance(value, FunctionType) and (is_kernel(value) or not _from_library(value)):
        new = value not in seen
        yield f"kernel {seen.setdefault(value, len(seen))}"
        if new:
            yield from _function(value, seen)
    elif isinstance(value, ModuleType):
        library = value.__name__.partition(".")[0]
        if library in _LIBRARIES - {"ludometry"}:
            yield value.__name__
        elif (value, tuple(names)) not in seen:
            seen[value, tuple(names)] = len(seen)
            yield from _named(vars(value), names, names, seen)
    elif isinstance(value, tuple):
        yield repr((len(value), getattr(value, "_fields", ())))
        for item in value:
            yield from _value(item, names, seen)
    elif isinstance(value, slice):
        yield from _value(("slice", value.start, value.stop, value.step), names, seen)
    elif isinstance(value, type) and hasattr(value, "_fields"):  # a named tuple's class
        defaults = tuple(getattr(value, "_field_defaults", {}).items())
        yield from _value((value._fields, defaults), names, seen)
    else:
        yield _constant(value)


def _from_library(value: Any) -> bool:
    return str(getattr(value, "__module__", "")).partition(".")[0] in _LIBRARIES


def _constant(value: Any) -> str:
    if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject:
        return repr((value.dtype, value.shape, value.tobytes()))
    if isinstance(value, frozenset):
        return repr(sorted(map(repr, value)))
    if isinstance(value, EnumMeta):
        return repr(value.__members__)
    if isinstance(value, type) and hasattr(value, "__dtype__"):
        return repr((value.__dtype__, getattr(value, "__zeroed__", True)))
    if isinstance(value, _SPELT_OUT):
        return repr(value)
    if isinstance(value, CodeType):  # read with the function that holds it
        return "code"
    if isinstance(value, np.ufunc) or (_from_library(value) and hasattr(value, "__qualname__")):
        return f"{getattr(value, '__module__', 'numpy')}.{value.__name__}"
    if isinstance(value, type) and issubclass(value, Exception):
        return value.__name__
    return secrets.token_hex()  # what cannot be read matches nothing, and is compiled every time
