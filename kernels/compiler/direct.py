"""The commonest steps of a kernel, written out in fewer instructions than Numba would use.

Each instruction is made in Python, printed, parsed and then optimised, so their number sets how
long a game takes to compile.
"""

from functools import cache
from typing import Any

from llvmlite import ir as llvm
from numba.core import cgutils, ir, types
from numba.core.registry import cpu_target

from ludometry.kernels.compiler.intrinsics import WORD
from ludometry.kernels.compiler.stopping import Stopping


class Shortening(Stopping):
    """Does what Numba's lowering does."""

    def lower_block(self, block: Any) -> None:
        """An error finds its line in `loc`."""
        self.pre_block(block)
        for step in block.body:
            self.loc = step.loc
            self.lower_inst(step)
        self.post_block(block)

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op not in ("getattr", "static_getitem", "pair_first", "pair_second"):
            return super().lower_expr(resty, expr)
        name = expr.value.name
        whole = self.typeof(name)
        if expr.op == "getattr":
            if isinstance(whole, types.Record) and isinstance(resty, types.NestedArray):
                return self._field(resty, self.loadvar(name), whole.offset(expr.attr))
        elif expr.op == "static_getitem":
            if isinstance(whole, types.Array) and expr.index_var is not None:
                called = self.fndesc.calltypes[expr]
                return self.lower_getitem(resty, expr, expr.value, expr.index_var, called)
        else:  # what a loop's pass gives, or whether it gives anything
            return self.builder.extract_value(self.loadvar(name), int(expr.op == "pair_second"))
        return super().lower_expr(resty, expr)

    def lower_binop(self, resty: Any, expr: Any, work: Any) -> Any:
        called = self.fndesc.calltypes[expr]
        plain = expr.static_lhs is ir.UNDEFINED and expr.static_rhs is ir.UNDEFINED
        if not (plain and (found := operator_for(work, called.args))):
            return super().lower_binop(resty, expr, work)
        sides = list(map(self._cast_var, (expr.lhs, expr.rhs), called.args))
        answer = self.context.get_function(*found)(self.builder, sides)
        return self.context.cast(self.builder, answer, called.return_type, resty)

    def storevar(self, value: Any, name: str, argidx: int | None = None) -> None:
        if name in self._singly_assigned_vars:
            self._blk_local_varmap[name] = value
        else:
            self.builder.store(value, self.getvar(name))

    def alloca(self, name: str, kind: Any) -> Any:
        return cgutils.alloca_once(self.builder, self.context.get_value_type(kind))

    def shape_of(self, array: Any) -> list[Any]:
        """The length of each of an array's sides."""
        if isinstance(kind := self.kind_of(array.name), types.NestedArray):
            return [WORD(side) for side in kind.shape]
        whole, at = self._cast_var(array, kind), _place(kind, "shape")
        return [self.builder.extract_value(whole, [at, side]) for side in range(kind.ndim)]

    def address_in(self, array: Any, places: list[Any]) -> Any:
        """Where one item of an array is."""
        builder, kind = self.builder, self.kind_of(array.name)
        whole = self._cast_var(array, kind)
        if kind.layout != "C":
            view = self.context.make_helper(builder, kind, whole)
            return cgutils.get_item_pointer(self.context, builder, kind, view, places)
        offset = places[0]
        if kind.ndim > 1:
            for place, side in zip(places[1:], self.shape_of(array)[1:], strict=True):
                offset = builder.add(builder.mul(offset, side), place)
        return builder.gep(builder.extract_value(whole, _place(kind, "data")), [offset])

    def _field(self, kind: Any, record: Any, offset: int) -> Any:
        item = self.context.get_data_type(kind.dtype)
        data = cgutils.get_record_member(self.builder, record, offset, item)
        return self.builder.insert_value(_without_data(kind), data, _place(kind, "data"))


def call_kernel(context: Any, builder: Any, described: Any, args: Any) -> tuple[Any, Any]:
    """Its status, which is 0 unless it stopped, and its answer. It raises as its caller would."""
    callee = context.declare_function(builder.module, described)
    answer = cgutils.alloca_once(builder, callee.args[0].type.pointee)
    given = context.get_arg_packer(described.argtypes).as_arguments(builder, args)
    status = builder.call(callee, [answer, builder.function.args[1], *given])
    return status, context.get_returned_value(builder, described.restype, builder.load(answer))


def operator_for(work: Any, args: tuple[Any, ...]) -> tuple[Any, Any] | None:
    """Numba's type for an operator on plain numbers, and its signature. None for anything else."""
    plain = all(isinstance(it, types.Number | types.Boolean) for it in args)
    return _operator_for(work, tuple(map(types.unliteral, args))) if plain else None


@cache
def _operator_for(work: Any, args: tuple[Any, ...]) -> tuple[Any, Any]:
    context = cpu_target.typing_context
    called = context.resolve_value_type(work)
    return called, called.get_call_type(context, args, {})


def _place(kind: Any, part: str) -> int:
    return cpu_target.target_context.data_model_manager[kind].get_field_position(part)


@cache
def _without_data(kind: Any) -> Any:
    """All that describes an array in a record but its address."""
    struct = cpu_target.target_context.get_value_type(kind)
    parts: list[Any] = [None] * len(struct)
    known = {
        "nitems": kind.nitems,
        "itemsize": kind.size,
        "shape": list(kind.shape),
        "strides": list(kind.strides),
    }
    for part, value in known.items():
        parts[_place(kind, part)] = value
    return llvm.Constant(struct, parts)
