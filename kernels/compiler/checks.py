"""How a kernel indexes, stores and divides.

An index is never negative, which spares every access a test and lets a check catch a stray -1.
A checked kernel stops at the first bad index, value that does not fit its field or division by
zero, and names the line.
"""

import operator
import random
from pathlib import Path
from typing import Any

import numpy as np
from numba.core import cgutils, errors, ir, lowering, types

from ludometry.kernels.kit.mistakes import KernelError

_DIVISIONS = (operator.floordiv, operator.mod, operator.truediv)
_OTHER_LUCK = (
    "games could not be repeated or compared with this luck. Draw it from `rng`, with `roll`, "
    "`below` or `uniform`"
)
_BELOW_ZERO = 'an unsigned field cannot go below 0, even in a sum: use a signed one, such as "i2"'


class PlainLower(lowering.Lower):  # type: ignore[misc]
    """Takes every index to be in range."""

    def lower_call(self, resty: Any, expr: Any) -> Any:
        called = getattr(self.typeof(expr.func.name), "typing_key", None)
        if isinstance(getattr(called, "__self__", None), random.Random | np.random.RandomState):
            raise errors.TypingError(f"kit: {_OTHER_LUCK}", loc=self.loc)
        return super().lower_call(resty, expr)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        signature = self._indexing(value, index, signature)
        return super().lower_getitem(resty, expr, value, index, signature)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        signature = self._indexing(target, index, signature)
        container, key, stored = signature.args
        self.check_store(value, getattr(container, "dtype", stored))
        one_record = isinstance(stored, types.Record) and getattr(container, "ndim", 0) == 1
        if one_record and key == types.uintp and stored == container.dtype:
            return self._copy_record(target, index, value)
        return super().lower_setitem(target, index, value, signature)

    def _copy_record(self, array: Any, index: Any, record: Any) -> None:
        """As a block of memory. Numba copies it as one huge value, which LLVM splits into bytes."""
        context, builder, kind = self.context, self.builder, self.typeof(array.name)
        view = context.make_array(kind)(context, builder, self.loadvar(array.name))
        place = [self._cast_var(index, types.uintp)]
        target = cgutils.get_item_pointer(context, builder, kind, view, place)
        size = cgutils.intp_t(kind.dtype.size)
        cgutils.raw_memmove(builder, target, self.loadvar(record.name), size, 1)

    def _indexing(self, array: Any, index: Any, signature: Any) -> Any:
        container, key, *rest = signature.args
        parts = list(key) if isinstance(key, types.BaseTuple) else [key]
        whole = all(isinstance(part, types.Integer) for part in parts)
        if not (isinstance(container, types.Array) and whole and parts):
            return signature
        several = isinstance(key, types.BaseTuple)
        unsigned = types.UniTuple(types.uintp, len(parts)) if several else types.uintp
        self.check_index(array, index, unsigned)
        return signature.replace(args=(container, unsigned, *rest))

    def check_index(self, array: Any, index: Any, unsigned: Any) -> None:
        """Nothing, in an unchecked kernel."""

    def check_store(self, value: Any, stored: Any) -> None:
        """Nothing, in an unchecked kernel."""


class CheckedLower(PlainLower):
    """Stops at a mistake that would otherwise give a wrong number."""

    def pre_lower(self) -> None:
        super().pre_lower()
        self.library.stop_if = self._stop_if

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        if expr.op == "unary" and expr.fn is operator.neg and self._wraps(resty, expr.value):
            value = self._cast_var(expr.value, resty)
            self._stop_if(cgutils.is_not_null(self.builder, value), _BELOW_ZERO)
        return super().lower_expr(resty, expr)

    def _wraps(self, result: Any, value: Any) -> bool:
        """Whether Numba takes this sum on a small field to be unsigned, so that -1 is huge."""
        kind = self.typeof(value.name)
        return result in types.unsigned_domain and getattr(kind, "bitwidth", 64) < 64

    def lower_inst(self, inst: Any) -> Any:
        if isinstance(inst, ir.SetAttr):
            self.check_store(inst.value, self.fndesc.calltypes[inst].args[1])
        return super().lower_inst(inst)

    def lower_static_raise(self, inst: Any) -> None:
        cause = " ".join(map(str, inst.exc_args or ())) or "this check failed"
        self._stop(cause)

    def lower_binop(self, resty: Any, expr: Any, op: Any) -> Any:
        plain = expr.immutable_fn if expr.op == "inplace_binop" else op
        sides = (expr.lhs, expr.rhs)
        if plain is operator.sub and any(self._wraps(resty, side) for side in sides):
            left, right = (self._cast_var(side, types.uint64) for side in sides)
            self._stop_if(self.builder.icmp_unsigned("<", left, right), _BELOW_ZERO)
        if plain in _DIVISIONS and isinstance(self.typeof(expr.rhs.name), types.Number):
            divisor = self._cast_var(expr.rhs, types.float64)
            self._stop_if(cgutils.is_scalar_zero(self.builder, divisor), "division by zero")
        return super().lower_binop(resty, expr, op)

    def check_index(self, array: Any, index: Any, unsigned: Any) -> None:
        builder = self.builder
        view = self.context.make_array(self.typeof(array.name))
        shape = view(self.context, builder, self.loadvar(array.name)).shape
        key = self._cast_var(index, unsigned)
        parts = [key] if unsigned == types.uintp else cgutils.unpack_tuple(builder, key)
        for part, size in zip(parts, cgutils.unpack_tuple(builder, shape), strict=False):
            self._stop_if(
                builder.icmp_unsigned(">=", part, size),
                "an index is negative or past the end of its array",
            )

    def check_store(self, value: Any, stored: Any) -> None:
        given = types.unliteral(self.typeof(value.name))
        if not isinstance(stored, types.Integer) or not isinstance(given, types.Number):
            return
        if isinstance(given, types.Integer) and (given == stored or stored.bitwidth == 64):
            return
        before = self._cast_var(value, given)
        after = self.context.cast(self.builder, self._cast_var(value, stored), stored, given)
        if isinstance(given, types.Float):
            changed = self.builder.fcmp_unordered("!=", before, after)
            self._stop_if(changed, "a fraction is stored in a whole-number field: divide with //")
        else:
            self._stop_if(
                self.builder.icmp_signed("!=", before, after),
                f"the value does not fit its field, which holds {stored.minval} to {stored.maxval}",
            )

    def _stop_if(self, condition: Any, cause: str) -> None:
        with self.builder.if_then(condition, likely=False):
            self._stop(cause)

    def _stop(self, cause: str) -> None:
        place = (Path(self.loc.filename).name, self.loc.line)
        self.call_conv.return_user_exc(self.builder, KernelError, (cause, *place))
