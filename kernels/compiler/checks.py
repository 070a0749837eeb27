"""How a kernel indexes, reads and stores.

An index is never negative, which spares the built-in games a test at every access, and lets a
check catch a stray -1.
"""

from typing import Any

from numba.core import cgutils, ir, types
from numba.np.arrayobj import load_item, store_item

from ludometry.kernels.compiler.direct import Shortening

_FILL = (types.Array, "fill")
_OUTSIDE = "an index is negative or past the end of its array"
_NEGATIVE = "an index is negative: for the last of `n`, write `a[n - 1]`"


class Accessing(Shortening):
    """Stops at a bad index, or at a value that does not fit its field."""

    def lower_expr(self, resty: Any, expr: Any) -> Any:
        """Numba casts to the variable's wider type after every kind of reading but these."""
        if expr.op not in ("pair_first", "static_getitem"):
            return super().lower_expr(resty, expr)
        whole, held = self.typeof(expr.value.name), resty
        if expr.op == "pair_first":
            held = whole.first_type
        elif isinstance(whole, types.BaseTuple) and isinstance(expr.index, int):
            held = whole[expr.index]
        elif isinstance(whole, types.Record):
            held = self.context.typing_context.resolve_static_getitem(whole, expr.index).return_type
        return self.context.cast(self.builder, super().lower_expr(held, expr), held, resty)

    def lower_inst(self, inst: Any) -> Any:
        if isinstance(inst, ir.SetAttr):
            self._check_store(inst.value, self.fndesc.calltypes[inst].args[1])
        return super().lower_inst(inst)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        called = self.typeof(expr.func.name)
        if isinstance(called, types.BoundFunction) and called.typing_key == _FILL:
            self._check_store(expr.args[0], called.this.dtype)
        return super().lower_call(resty, expr)

    def lower_getitem(self, resty: Any, expr: Any, value: Any, index: Any, signature: Any) -> Any:
        signature = self._indexing(value, index, signature)
        if (address := self._address(value, index, signature)) is not None:
            item = load_item(self.context, self.builder, signature.args[0], address)
            return self.context.cast(self.builder, item, signature.return_type, resty)
        return super().lower_getitem(resty, expr, value, index, signature)

    def lower_setitem(self, target: Any, index: Any, value: Any, signature: Any) -> Any:
        signature = self._indexing(target, index, signature)
        container, _, stored = signature.args
        self._check_store(value, getattr(container, "dtype", stored))
        address = self._address(target, index, signature)
        if address is None or (isinstance(stored, types.Record) and stored != container.dtype):
            return super().lower_setitem(target, index, value, signature)
        if isinstance(stored, types.Record):
            return self.copy_record(address, value)
        item = self.context.cast(
            self.builder, self._cast_var(value, stored), stored, container.dtype
        )
        return store_item(self.context, self.builder, container, item, address)

    def copy_record(self, address: Any, record: Any) -> None:
        """As a block of memory. Numba copies it as one huge value, which LLVM splits into bytes."""
        kind = self.kind_of(record.name)
        source = self._cast_var(record, kind)
        cgutils.raw_memmove(self.builder, address, source, cgutils.intp_t(kind.size), 1)

    def _address(self, array: Any, index: Any, signature: Any) -> Any:
        """Where the item is, or None unless the index picks one item of an array."""
        kind, key, *_ = signature.args
        if isinstance(kind, types.Array) and _parts(key) == [types.uintp] * kind.ndim:
            return self.address_in(array, self._unpacked(index, key))
        return None

    def _unpacked(self, index: Any, key: Any) -> list[Any]:
        value = self._cast_var(index, key)
        several = isinstance(key, types.BaseTuple)
        return list(cgutils.unpack_tuple(self.builder, value)) if several else [value]

    def _indexing(self, array: Any, index: Any, signature: Any) -> Any:
        container, key, *rest = signature.args
        parts = [types.uintp if isinstance(it, types.Integer) else it for it in _parts(key)]
        plain = all(isinstance(part, types.Integer | types.SliceType) for part in parts)
        if not (isinstance(container, types.Array) and plain and types.uintp in parts):
            return signature
        key = types.Tuple(parts) if isinstance(key, types.BaseTuple) else types.uintp
        if self.checked or self.guarded:
            shape = self.shape_of(array)
            for part, place, size in zip(parts, self._unpacked(index, key), shape, strict=False):
                if part == types.uintp and self.checked:
                    self.stop_if(self.builder.icmp_unsigned(">=", place, size), _OUTSIDE)
                elif part == types.uintp:
                    self.stop_if(cgutils.is_neg_int(self.builder, place), _NEGATIVE)
        return signature.replace(args=(container, key, *rest))

    def _check_store(self, value: Any, stored: Any) -> None:
        given = self.kind_of(value.name)
        matters = self.checked or (self.guarded and isinstance(given, types.Float))
        if not (matters and isinstance(stored, types.Integer)):
            return
        if isinstance(given, types.BaseTuple):
            numbers = cgutils.unpack_tuple(self.builder, self._cast_var(value, given))
            for number, kind in zip(numbers, given, strict=True):
                self._check_fit(number, kind, stored)
        else:
            self._check_fit(self._cast_var(value, given), given, stored)

    def _check_fit(self, before: Any, given: Any, stored: Any) -> None:
        if not isinstance(given, types.Number):
            return
        if isinstance(given, types.Integer) and (given == stored or stored.bitwidth == 64):
            return
        builder, cast = self.builder, self.context.cast
        too_large = f"the value does not fit its field, which holds {stored.minval} to "
        too_large += str(stored.maxval)
        if isinstance(given, types.Float):  # first the range, as the cast means nothing outside it
            low = builder.fcmp_unordered("<", before, before.type(stored.minval))
            high = builder.fcmp_unordered(">=", before, before.type(stored.maxval + 1))
            self.stop_if(builder.or_(low, high), too_large)
        after = cast(builder, cast(builder, before, given, stored), stored, given)
        if isinstance(given, types.Float):
            changed = builder.fcmp_unordered("!=", before, after)
            self.stop_if(changed, "a fraction is stored in a whole-number field: divide with //")
        else:
            self.stop_if(builder.icmp_signed("!=", before, after), too_large)


def _parts(key: Any) -> list[Any]:
    return list(key) if isinstance(key, types.BaseTuple) else [key]
