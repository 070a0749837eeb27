"""A record or array is a place in memory, and its names must not see that place reused.

Working space made in a loop takes turns among as many places as there are names that could keep
an earlier one. In `a[i], a[j] = a[j], a[i]` the right side is copied first. Any other record that
is overwritten while a name for it is still to be used stops the run.
"""

from collections.abc import Iterator
from typing import Any

from numba.core import cgutils, errors, ir, types

from ludometry.kernels.compiler.checks import Accessing
from ludometry.kernels.compiler.flow import STORES, derived_from, live_after, steps
from ludometry.kernels.compiler.intrinsics import WORD, is_within, on_stack
from ludometry.kernels.kit.language import scratch

_BEING_LOOPED_OVER = "a loop is still going over what this line made before: loop over `range`"


def holds_memory(kind: Any) -> bool:
    """Whether a value of this type may point to a record or an array."""
    if isinstance(kind, types.BaseTuple):
        return any(map(holds_memory, kind))
    if isinstance(kind, types.Optional):
        return holds_memory(kind.type)
    if isinstance(kind, types.Pair):
        return holds_memory(kind.first_type)
    return isinstance(kind, types.Record | types.Array)


class Naming(Accessing):
    """Keeps each name on the record or array that Python would have it on."""

    def lower_inst(self, inst: Any) -> Any:
        self._step = inst
        if isinstance(inst, ir.SetAttr):
            record, held = self.fndesc.calltypes[inst].args
            if isinstance(record, types.Record) and holds_memory(held):
                whole, offset = self.loadvar(inst.target.name), record.offset(inst.attr)
                address = cgutils.get_record_member(self.builder, whole, offset, WORD)
                self._before_overwriting(address, record.typeof(inst.attr), inst.value)
        return super().lower_inst(inst)

    def copy_record(self, address: Any, record: Any) -> None:
        self._before_overwriting(address, self.kind_of(record.name), record)
        super().copy_record(address, record)

    def lower_call(self, resty: Any, expr: Any) -> Any:
        called = getattr(self.typeof(expr.func.name), "typing_key", None)
        if called is scratch or hasattr(called, "__dtype__"):
            made = self._step.target.name
            heirs = derived_from(self.blocks, made, self._may_point)
            kept = sorted(heirs & self._live() - {made})
            if any(isinstance(self.typeof(name), types.IteratorType) for name in kept):
                raise errors.TypingError(f"kit: {_BEING_LOOPED_OVER}", loc=self.loc)
            self.library.kept = [it for name in kept for it in self._pointers(name)]
        return super().lower_call(resty, expr)

    def _live(self) -> set[str]:
        return live_after(self.blocks, self._cur_ir_block, self._step)

    def _may_point(self, name: str) -> bool:
        kind = self.typeof(name)
        return holds_memory(kind) or isinstance(kind, types.IteratorType)

    def _pointers(self, name: str) -> list[Any]:
        return list(self._within(self.loadvar(name), self.typeof(name)))

    def _within(self, value: Any, kind: Any) -> Iterator[Any]:
        if isinstance(kind, types.Record):
            yield value
        elif isinstance(kind, types.BaseTuple):
            for part, each in zip(cgutils.unpack_tuple(self.builder, value), kind, strict=True):
                yield from self._within(part, each)
        elif isinstance(kind, types.Array):
            yield self.context.make_helper(self.builder, kind, value).data
        elif isinstance(kind, types.Optional):
            yield from self._within(
                self.context.make_helper(self.builder, kind, value).data, kind.type
            )

    def _before_overwriting(self, address: Any, kind: Any, source: Any) -> None:
        builder, live = self.builder, self._live()
        for name in sorted(live & self._waiting_to_be_stored()):
            self._set_aside(name)
        if not self.guarded:
            return
        size, parts = _bytes(kind), set(_parts_of(kind))
        itself = is_within(builder, self._pointers(source.name)[0], address, 1)
        for name in sorted(live):
            if name[0] != "$" and self.kind_of(name) in parts:
                named = is_within(builder, self._pointers(name)[0], address, size)
                self.stop_if(
                    builder.and_(named, builder.not_(itself)),
                    f"this overwrites what `{name.partition('.')[0]}` names, which is used later. "
                    "Read it first, or swap in one line: `a[i], a[j] = a[j], a[i]`",
                )

    def _waiting_to_be_stored(self) -> set[str]:
        """The nameless values on the right of an assignment to several targets."""
        values = [it.value for it in steps(self.blocks) if isinstance(it, STORES | ir.Assign)]
        return {
            it.name
            for it in values
            if isinstance(it, ir.Var)
            and it.is_temp
            and isinstance(self.typeof(it.name), types.Record | types.NestedArray)
        }

    def _set_aside(self, name: str) -> None:
        kind, (held,) = self.typeof(name), self._pointers(name)
        spare = on_stack(self.context, self.builder, _bytes(kind))
        cgutils.raw_memcpy(self.builder, spare, held, WORD(_bytes(kind)), 1)
        value = self.builder.bitcast(spare, held.type)
        if isinstance(kind, types.NestedArray):
            view = self.context.make_helper(self.builder, kind, self.loadvar(name))
            view.data = value
            value = view._getvalue()
        self.storevar(value, name)


def _bytes(kind: Any) -> int:
    if isinstance(kind, types.NestedArray):
        return int(kind.nitems * _bytes(kind.dtype))
    return int(kind.size if isinstance(kind, types.Record) else kind.bitwidth // 8)


def _parts_of(kind: Any) -> Iterator[Any]:
    """This type, and those of the records and arrays inside it."""
    if isinstance(kind, types.NestedArray):
        yield from (kind, *_parts_of(kind.dtype))
    elif isinstance(kind, types.Record):
        yield from (kind, *(it for _, member in kind.members for it in _parts_of(member)))
