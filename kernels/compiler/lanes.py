"""The compiled form of `kernels/lanes.py`: a vector of trials, with the bounds of its values."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin, lower_cast
from numba.core.typeconv import Conversion
from numba.core.typing.templates import signature
from numba.extending import models, register_model

from ludometry.kernels.compiler.intrinsics import WORD, declare, record_type, register
from ludometry.kernels.engine import lanes
from ludometry.kernels.engine.lanes import LANES, MOST_SIDES, WIDEST_SPAN
from ludometry.kernels.kit import rng

SHORT, LONG = ir.IntType(16), ir.IntType(32)
SHORTS, LONGS = ir.VectorType(SHORT, LANES), ir.VectorType(LONG, LANES)
STORED = ir.LiteralStructType([SHORTS, WORD, WORD])


class Value(NamedTuple):
    """A number for each lane, and the least and the most that any could have been."""

    each: Any
    low: Any
    high: Any


class LanesType(types.Type):  # type: ignore[misc]
    """A plain number that meets lanes is the same in each of them."""

    def can_convert_from(self, _: Any, other: Any) -> Any:
        return Conversion.safe if _is_whole(other) else None


@register_model(LanesType)
class LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    """A `Value`, packed."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, STORED)


KIND = LanesType("lanes")


def form_for(function: Any, args: tuple[Any, ...]) -> Any:
    """The kernel that a call means: `below` has a form of its own for `DiceAbreast`."""
    abreast = function is rng.below and args[0] == record_type(lanes.DiceAbreast)
    return lanes.below_abreast if abreast else function


def _is_whole(kind: Any) -> bool:
    """Unsigned numbers are left out, since their sums wrap."""
    return isinstance(kind, types.Boolean) or (isinstance(kind, types.Integer) and kind.signed)


class Emitter:
    """Writes the code for lanes. Only their bounds may decide that an attempt is given up."""

    def __init__(self, context: Any, builder: Any) -> None:
        self.context, self.ir = context, builder

    def require(self, left: Any, relation: str, right: Any) -> None:
        with self.ir.if_then(self.ir.not_(self.ir.icmp_signed(relation, left, right)), False):
            self.context.call_conv.return_exc(self.ir)

    def require_within(self, value: Value, low: Any, high: Any) -> None:
        self.require(value.low, ">=", low)
        self.require(value.high, "<=", high)

    def unpack(self, stored: Any) -> Value:
        return Value(*cgutils.unpack_tuple(self.ir, stored, 3))

    def pack(self, value: Value) -> Any:
        self.require_within(value, WORD(-(1 << 15)), WORD((1 << 15) - 1))
        return cgutils.make_anonymous_struct(self.ir, value)

    def spread(self, word: Any, vector: Any = SHORTS) -> Any:
        first = self.ir.insert_element(vector(None), self.ir.trunc(word, vector.element), LONG(0))
        return self.ir.shuffle_vector(first, first, LONGS(None))

    def marked(self, flags: Any) -> Any:
        """How many lanes are true."""
        return self.ir.trunc(self.ir.ctpop(self.ir.bitcast(flags, ir.IntType(LANES))), WORD)

    def add(self, a: Any, b: Any) -> Any:
        return self.ir.add(a, b)

    def sub(self, a: Any, b: Any) -> Any:
        return self.ir.sub(a, b)

    def mul(self, a: Any, b: Any) -> Any:
        return self.ir.mul(a, b)

    def least(self, a: Any, b: Any) -> Any:
        return self.ir.select(self.ir.icmp_signed("<", a, b), a, b)

    def most(self, a: Any, b: Any) -> Any:
        return self.ir.select(self.ir.icmp_signed(">", a, b), a, b)

    def compare(self, a: Any, b: Any, relation: str) -> Any:
        return self.ir.zext(self.ir.icmp_signed(relation, a, b), a.type)

    def apply(self, work: Callable[..., Any], a: Value, b: Value) -> Value:
        """Work that is monotone in each argument, so that its extremes lie at the corners."""
        corners = [work(self, x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        each = work(self, a.each, b.each)
        return Value(each, reduce(self.least, corners), reduce(self.most, corners))

    def passes(self, places: Value, view: Any) -> Any:
        """A loop over the places in an array that the lanes could name."""
        self.require_within(places, WORD(0), self.ir.sub(view.nitems, WORD(1)))
        self.require(self.ir.sub(places.high, places.low), "<", WORD(WIDEST_SPAN))
        stop = self.ir.add(places.high, WORD(1))
        return cgutils.for_range_slice(self.ir, places.low, stop, WORD(1))


def _monotone(work: Callable[..., Any]) -> Callable[..., Value]:
    return lambda emit, a, b: emit.apply(work, a, b)


def _comparison(relation: str) -> Callable[..., Value]:
    return _monotone(partial(Emitter.compare, relation=relation))


def _logical(work: Callable[..., Any]) -> Callable[..., Value]:
    def on_truths(emit: Emitter, a: Value, b: Value) -> Value:
        emit.require_within(a, WORD(0), WORD(1))
        emit.require_within(b, WORD(0), WORD(1))
        return emit.apply(work, a, b)

    return on_truths


def _joined(join: Callable[..., Any], *relations: str) -> Callable[..., Value]:
    return lambda emit, a, b: emit.apply(join, *(_comparison(it)(emit, a, b) for it in relations))


_OPERATIONS = {
    (operator.add, operator.iadd): _monotone(Emitter.add),
    (operator.sub, operator.isub): _monotone(Emitter.sub),
    (operator.mul, operator.imul): _monotone(Emitter.mul),
    (min,): _monotone(Emitter.least),
    (max,): _monotone(Emitter.most),
    (operator.and_, operator.iand): _logical(Emitter.least),
    (operator.or_, operator.ior): _logical(Emitter.most),
    (operator.lt,): _comparison("<"),
    (operator.le,): _comparison("<="),
    (operator.gt,): _comparison(">"),
    (operator.ge,): _comparison(">="),
    (operator.eq,): _joined(Emitter.least, "<=", ">="),
    (operator.ne,): _joined(Emitter.most, "<", ">"),
}


OPERATORS = {key for keys in _OPERATIONS for key in keys}


def _type_operation(*args: Any, **keywords: Any) -> Any:
    fits = (
        len(args) == 2
        and not keywords
        and KIND in args
        and all(it == KIND or _is_whole(it) for it in args)
    )
    return signature(KIND, KIND, KIND) if fits else None


def _lower_operation(work: Any, context: Any, builder: Any, _: Any, args: Any) -> Any:
    emit = Emitter(context, builder)
    return emit.pack(work(emit, *map(emit.unpack, args)))


def _same_in_each(context: Any, builder: Any, kind: Any, _: Any, number: Any) -> Any:
    emit, word = Emitter(context, builder), context.cast(builder, number, kind, types.int64)
    return emit.pack(Value(emit.spread(word), word, word))


def _truth(context: Any, builder: Any, _: Any, args: Any) -> Any:
    """An `if` can be followed only if no roll could send it the other way."""
    emit = Emitter(context, builder)
    value = emit.unpack(args[0])
    emit.require(value.low, "==", value.high)
    return cgutils.is_not_null(builder, value.low)


def _type_look_up(*args: Any) -> Any:
    table, place = args
    fits = place == KIND and isinstance(table, types.Array) and table.ndim == 1
    return signature(KIND, *args) if fits and _is_whole(table.dtype) else None


def _look_up(context: Any, builder: Any, called: Any, args: Any) -> Any:
    emit, kind = Emitter(context, builder), called.args[0]
    view, places = context.make_array(kind)(context, builder, args[0]), emit.unpack(args[1])
    start = Value(SHORTS(None), WORD((1 << 63) - 1), WORD(-(1 << 63)))
    found = cgutils.alloca_once_value(builder, cgutils.make_anonymous_struct(builder, start))
    with emit.passes(places, view) as (place, _):
        address = cgutils.get_item_pointer(context, builder, kind, view, [place])
        entry = context.unpack_value(builder, kind.dtype, address)
        word, before = context.cast(builder, entry, kind.dtype, types.int64), builder.load(found)
        each, low, high = emit.unpack(before)
        here = builder.icmp_signed("==", places.each, emit.spread(place))
        each = builder.select(here, emit.spread(word), each)
        builder.store(emit.pack(Value(each, emit.least(low, word), emit.most(high, word))), found)
    return builder.load(found)


def _count_lanes(context: Any, builder: Any, called: Any, args: Any) -> Any:
    emit, kind = Emitter(context, builder), called.args[1]
    places, view = emit.unpack(args[0]), context.make_array(kind)(context, builder, args[1])
    with emit.passes(places, view) as (place, _):
        count = emit.marked(builder.icmp_signed("==", places.each, emit.spread(place)))
        address = cgutils.get_item_pointer(context, builder, kind, view, [place])
        builder.store(builder.add(builder.load(address), count), address)
    return context.get_dummy_value()


def _scaled(context: Any, builder: Any, called: Any, args: Any) -> Any:
    emit, n = Emitter(context, builder), args[1]
    emit.require_within(Value(None, n, n), WORD(1), WORD(MOST_SIDES))
    words = context.make_array(called.args[0])(context, builder, args[0]).data
    bits = builder.load(builder.bitcast(words, SHORTS.as_pointer()), align=8)
    product = builder.mul(builder.zext(bits, LONGS), builder.zext(emit.spread(n), LONGS))
    drawn = builder.trunc(builder.lshr(product, emit.spread(WORD(16), LONGS)), SHORTS)
    spare = emit.spread(builder.urem(WORD(1 << 16), n))
    unfair = emit.marked(builder.icmp_unsigned("<", builder.mul(bits, emit.spread(n)), spare))
    value = emit.pack(Value(drawn, WORD(0), builder.sub(n, WORD(1))))
    return context.make_tuple(
        builder, called.return_type, [cgutils.is_null(builder, unfair), value]
    )


for _keys, _work in _OPERATIONS.items():
    for _key in _keys:
        declare(_key, _type_operation)
        lower_builtin(_key, KIND, KIND)(partial(_lower_operation, _work))
for _plain in (types.Integer, types.IntegerLiteral, types.Boolean, types.BooleanLiteral):
    lower_cast(_plain, KIND)(_same_in_each)
declare(bool, lambda *args, **_: signature(types.boolean, KIND) if args == (KIND,) else None)
lower_builtin(bool, KIND)(_truth)
declare(operator.getitem, _type_look_up)
lower_builtin(operator.getitem, types.Array, KIND)(_look_up)
register(lanes.count_lanes, lambda _, counts: signature(types.none, KIND, counts), _count_lanes)
register(
    lanes.scaled,
    lambda words, _: signature(types.Tuple([types.boolean, KIND]), words, types.int64),
    _scaled,
)
