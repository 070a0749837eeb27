"""Only what is known to mean the same for lanes as for one number may be compiled for them.

That it compiles is no proof. To Numba, a value of a type that it does not know is in no `range`
and `is` nothing.
"""

from typing import Any

from numba.core import errors, ir, types
from numba.core.compiler_machinery import AnalysisPass, register_pass

from ludometry.kernels.compiler.intrinsics import record_type
from ludometry.kernels.compiler.lanes import KIND, OPERATORS
from ludometry.kernels.engine import lanes
from ludometry.kernels.kit.language import is_kernel

_DICE = record_type(lanes.DiceAbreast)
_ALREADY_ANSWERED = {"hasattr", "isinstance"}  # by Numba, before this pass
_ONLY_MOVING = ("phi", "cast", "build_tuple", "exhaust_iter", "static_getitem")


@register_pass(mutates_CFG=False, analysis_only=True)
class Vetting(AnalysisPass):  # type: ignore[misc]
    """Runs once the types are known, before Numba puts code of its own in place of any call."""

    _name = "ludometry_vetting"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        abreast = {name for name, kind in state.typemap.items() if _is_abreast(kind)}
        code = state.func_id.func.__code__
        if abreast and _ALREADY_ANSWERED.intersection(code.co_names):
            raise errors.TypingError("questions about types cannot run abreast")
        for block in state.func_ir.blocks.values() if abreast else ():
            for step in block.body:
                if any(it.name in abreast for it in step.list_vars()) and not _sound(step, state):
                    raise errors.TypingError(f"`{step}` cannot run abreast")
        return False


def _is_abreast(kind: Any) -> bool:
    if isinstance(kind, types.BaseTuple):
        return any(map(_is_abreast, kind))
    return _is_abreast(kind.type) if isinstance(kind, types.Optional) else kind in (KIND, _DICE)


def _sound(step: Any, state: Any) -> bool:
    if not isinstance(step, ir.Assign):
        return isinstance(step, ir.Return | ir.Del)
    value = step.value
    if not isinstance(value, ir.Expr):
        return True
    if value.op == "getattr":
        return not _is_abreast(of := state.typemap[value.value.name]) or of == _DICE
    if value.op in _ONLY_MOVING or not any(
        _is_abreast(state.typemap[it.name]) for it in value.list_vars()
    ):
        return True
    given: Any = getattr(state.calltypes.get(value), "args", ())
    if value.op == "call":
        called = getattr(state.typemap[value.func.name], "typing_key", None)
        if called in (min, max):
            return given == (KIND, KIND)
        return (
            called is lanes.count_lanes or (called, given) == (bool, (KIND,)) or is_kernel(called)
        )
    if value.op == "getitem":
        return given[1:] == (KIND,) and isinstance(given[0], types.Array)
    return (
        value.op in ("binop", "inplace_binop") and value.fn in OPERATORS and given == (KIND, KIND)
    )
