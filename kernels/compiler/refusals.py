"""What a designer's kernel may not do, because it cannot be compiled or would not mean the same."""

import dis
import operator
import random
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numba.core import ir, types

from ludometry.kernels.compiler.explain import NO_ALLOCATION
from ludometry.kernels.compiler.flow import STORES, counted, derived_from, operation, steps
from ludometry.kernels.compiler.naming import holds_memory
from ludometry.kernels.compiler.sums import TOO_LARGE
from ludometry.kernels.kit.mistakes import KernelError

_F_STRING = (
    "a kernel cannot use an f-string. Give `tell` the values after a plain text, as in `tell(rng, "
    'seat, "rolls {}", face)`, and give `raise` a plain text'
)
_INSTRUCTIONS = {
    **dict.fromkeys(("FORMAT_VALUE", "FORMAT_SIMPLE", "FORMAT_WITH_SPEC"), _F_STRING),
    **dict.fromkeys(("BUILD_LIST", "BUILD_SET", "BUILD_MAP"), NO_ALLOCATION),
    "PUSH_EXC_INFO": "a kernel cannot use `try` or `with`, which would hide a mistake: use an `if`",
    "STORE_GLOBAL": "a kernel cannot set a global variable: keep it in `State`",
}
_OTHER_LUCK = (
    "games could not be repeated or compared with this luck. Draw it from `rng`, with `roll`, "
    "`below` or `uniform`"
)
_ABOUT_ARRAYS = (operator.contains, operator.is_, operator.is_not)
_CONSTANT = "a kernel cannot change a constant: keep what changes in `State`"
Typeof = Callable[[str], Any]


def refused_as_written(function: Any) -> Iterator[KernelError]:
    """The mistakes that show without knowing any types."""
    code = function.__code__
    line = code.co_firstlineno
    for instruction in dis.get_instructions(code):
        line = getattr(instruction.positions, "lineno", None) or line
        if cause := _INSTRUCTIONS.get(instruction.opname):
            yield KernelError(cause, code.co_filename, line)
        elif (instruction.opname, instruction.argval) == ("LOAD_GLOBAL", "isinstance"):
            yield KernelError("a kernel cannot ask a value's type", code.co_filename, line)


def refused_as_typed(blocks: Any, typeof: Typeof) -> Iterator[KernelError]:
    """The mistakes that show in the types. `typeof` gives None for a type that is not known."""
    for step in steps(blocks):
        if cause := _cause(step, typeof, blocks):
            yield KernelError(cause, step.loc.filename, step.loc.line)
        for store in _stores_into_constant(step, typeof, blocks):
            yield KernelError(_CONSTANT, store.loc.filename, store.loc.line)


def _stores_into_constant(step: Any, typeof: Typeof, blocks: Any) -> list[Any]:
    """Numba refuses these itself, unless the array holds records."""
    named = isinstance(step, ir.Assign) and isinstance(step.value, ir.Global)
    if not (named and isinstance(step.value.value, np.ndarray)):
        return []
    parts = derived_from(blocks, step.target.name, lambda it: holds_memory(typeof(it)))
    return [it for it in steps(blocks) if isinstance(it, STORES) and it.target.name in parts]


def _cause(step: Any, typeof: Typeof, blocks: Any) -> str | None:
    if isinstance(step, ir.SetAttr):
        return _unlike_arrays(typeof(step.target.name), step.attr, typeof(step.value.name))
    if isinstance(step, ir.SetItem | ir.StaticSetItem):
        return NO_ALLOCATION if isinstance(typeof(step.value.name), types.Array) else None
    value = step.value if isinstance(step, ir.Assign) else None
    if isinstance(value, ir.Const | ir.Global | ir.FreeVar) and type(value.value) is int:
        fits = -(1 << 63) <= value.value < 1 << 63
        as_set = 0 < value.value < 1 << 64
        return None if fits or (as_set and step.target.name not in counted(blocks)) else TOO_LARGE
    if not isinstance(value, ir.Expr):
        return None
    if value.op == "call":
        return _refused_call(value, typeof)
    work, sides = operation(value)
    if work is operator.invert and isinstance(typeof(sides[0].name), types.Boolean):
        return "`~` makes True -2 in Python: write `not`"
    on_arrays = any(isinstance(typeof(side.name), types.Array) for side in sides)
    return NO_ALLOCATION if on_arrays and work not in _ABOUT_ARRAYS else None


def _refused_call(call: Any, typeof: Typeof) -> str | None:
    called = getattr(typeof(call.func.name), "typing_key", None)
    if called is range and any(isinstance(typeof(it.name), types.Float) for it in call.args):
        return "`range` takes whole numbers: divide with //"
    if isinstance(getattr(called, "__self__", None), random.Random | np.random.RandomState):
        return _OTHER_LUCK
    if called is round and len(call.args) + len(call.kws) > 1:
        return "a kernel rounds only to whole numbers: for one place, write `round(x * 10) / 10`"
    return None


def _unlike_arrays(record: Any, name: str, given: Any) -> str | None:
    known = isinstance(record, types.Record) and name in record.fields and given is not None
    if known and isinstance(held := record.typeof(name), types.NestedArray) and held != given:
        return f"`{name}` can only be set to a field of its own kind and size: use a loop"
    return None
