"""A variable that is read before any line has set it stops the run, as it does in Python."""

from typing import Any

from numba.core import ir, ir_utils, types
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.typing.templates import signature

from ludometry.kernels.compiler.flow import perhaps_unset
from ludometry.kernels.compiler.intrinsics import register
from ludometry.kernels.kit.checking import is_guarded


def _insist(is_set: bool, name: str) -> None:
    """Stop unless the variable of this name is set."""


@register_pass(mutates_CFG=False, analysis_only=False)
class TrackingUnset(FunctionPass):  # type: ignore[misc]
    """Gives each variable in doubt a flag that is raised where it is set, and tested where read."""

    _name = "ludometry_tracking_unset"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        blocks = state.func_ir.blocks
        found = perhaps_unset(blocks) if is_guarded(state.func_id.func) else ()
        doubts = {id(step): sorted(names) for step, names in found}
        if not doubts:
            return False
        first = blocks[min(blocks)]
        names = sorted({name for each in doubts.values() for name in each})
        flags = {name: first.scope.redefine("$is_set", first.loc) for name in names}
        for block in blocks.values():
            body = [_set(flag, False, block.loc) for flag in flags.values() if block is first]
            for step in block.body:
                for name in doubts.get(id(step), ()):
                    body += _test(first.scope, flags[name], name.partition(".")[0], step.loc)
                body.append(step)
                if isinstance(step, ir.Assign) and step.target.name in flags:
                    body.append(_set(flags[step.target.name], True, step.loc))
            block.body = body
        state.func_ir._definitions = ir_utils.build_definitions(blocks)
        return True


def _set(variable: Any, constant: Any, place: Any) -> Any:
    return ir.Assign(ir.Const(constant, place), variable, place)


def _test(scope: Any, flag: Any, name: str, place: Any) -> list[Any]:
    called, text, nothing = (scope.redefine("$unset", place) for _ in range(3))
    return [
        ir.Assign(ir.Global("_insist", _insist, place), called, place),
        _set(text, name, place),
        ir.Assign(ir.Expr.call(called, [flag, text], (), place), nothing, place),
    ]


def _lower_insist(context: Any, builder: Any, called: Any, args: Any) -> Any:
    cause = f"`{called.args[1].literal_value}` has no value yet: set it before the `if` or the loop"
    context.active_code_library.stop_if(builder.not_(args[0]), cause)
    return context.get_dummy_value()


register(_insist, lambda _, name: signature(types.none, types.boolean, name), _lower_insist, True)
