"""The compiled forms of `kernels/learning/vectors.py`."""

from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import signature
from numba.extending import models, register_model
from numba.np.arrayobj import populate_array

from ludometry.kernels.compiler.intrinsics import WORD, Hook, register
from ludometry.kernels.learning import vectors
from ludometry.kernels.learning.vectors import WIDTH

REAL, INDEX = ir.FloatType(), ir.IntType(32)
LANES = ir.VectorType(REAL, WIDTH)
ZEROS = ir.Constant(LANES, None)
MATRIX = types.float32[:, ::1]


class VectorType(types.Type):  # type: ignore[misc]
    """A row of the network, as one value."""


@register_model(VectorType)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    """LLVM splits it over as many registers as the processor needs."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, LANES)


VECTOR = VectorType("vector")


def _compiles(function: Hook, returns: Any, *takes: Any) -> Hook:
    """Register what emits a function. `None` takes an array or a record as it is given."""

    def typer(*given: Any) -> Any:
        return signature(returns, *(kind or it for kind, it in zip(takes, given, strict=True)))

    def decorate(emit: Hook) -> Hook:
        def lower(context: Any, builder: Any, called: Any, args: Any) -> Any:
            if isinstance(called.args[0], types.Array):
                data = context.make_array(called.args[0])(context, builder, args[0]).data
                args = (data, *args[1:])
            return emit(context, builder, *args)

        register(function, typer, lower)
        return emit

    return decorate


def _place(builder: Any, data: Any, number: Any) -> Any:
    return builder.gep(builder.bitcast(data, LANES.as_pointer()), [number])


def _shuffled(builder: Any, values: Any, places: list[int]) -> Any:
    mask = ir.Constant(ir.VectorType(INDEX, len(places)), places)
    return builder.shuffle_vector(values, values, mask)


def _llvm(builder: Any, name: str, *args: Any) -> Any:
    kind = ir.FunctionType(LANES, [LANES] * len(args))
    called = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
    return builder.call(called, args)


@_compiles(vectors.row, VECTOR, None, types.int64)
def _row(_: Any, builder: Any, data: Any, number: Any) -> Any:
    return builder.load(_place(builder, data, number), align=4)


@_compiles(vectors.set_row, types.none, None, types.int64, VECTOR)
def _set_row(context: Any, builder: Any, data: Any, number: Any, values: Any) -> Any:
    builder.store(values, _place(builder, data, number), align=4)
    return context.get_dummy_value()


@_compiles(vectors.level, VECTOR, types.float32)
def _level(_: Any, builder: Any, value: Any) -> Any:
    return _shuffled(builder, builder.insert_element(ZEROS, value, INDEX(0)), [0] * WIDTH)


@_compiles(vectors.plus, VECTOR, VECTOR, VECTOR, types.float32)
def _plus(context: Any, builder: Any, total: Any, values: Any, factor: Any) -> Any:
    return _llvm(builder, "fma", values, _level(context, builder, factor), total)


@_compiles(vectors.times, VECTOR, VECTOR, VECTOR)
def _times(_: Any, builder: Any, left: Any, right: Any) -> Any:
    return builder.fmul(left, right)


@_compiles(vectors.over_root, VECTOR, VECTOR, VECTOR, types.float32)
def _over_root(context: Any, builder: Any, values: Any, squares: Any, least: Any) -> Any:
    root = builder.fadd(_llvm(builder, "sqrt", squares), _level(context, builder, least))
    return builder.fdiv(values, root)


@_compiles(vectors.dot, types.float32, VECTOR, VECTOR)
def _dot(_: Any, builder: Any, left: Any, right: Any) -> Any:
    sums = builder.fmul(left, right)
    while (half := sums.type.count // 2) > 0:
        halves = (_shuffled(builder, sums, list(range(it, it + half))) for it in (0, half))
        sums = builder.fadd(*halves)
    return builder.extract_element(sums, INDEX(0))


def _above_zero(builder: Any, values: Any) -> Any:
    return builder.fcmp_ordered(">", values, ZEROS)


@_compiles(vectors.where_positive, VECTOR, VECTOR, VECTOR)
def _where_positive(_: Any, builder: Any, test: Any, values: Any) -> Any:
    return builder.select(_above_zero(builder, test), values, ZEROS)


@_compiles(vectors.positive, types.int64, VECTOR)
def _positive(_: Any, builder: Any, values: Any) -> Any:
    return builder.bitcast(_above_zero(builder, values), WORD)


@_compiles(vectors.rows_at, MATRIX, types.int64, types.int64)
def _rows_at(context: Any, builder: Any, address: Any, count: Any) -> Any:
    array = context.make_array(MATRIX)(context, builder)
    data = builder.inttoptr(address, REAL.as_pointer())
    populate_array(array, data, [count, WORD(WIDTH)], [WORD(4 * WIDTH), WORD(4)], WORD(4), None)
    return array._getvalue()


@_compiles(vectors.word_of, types.int64, None, types.int64)
def _word_of(_: Any, builder: Any, record: Any, number: Any) -> Any:
    return builder.load(builder.gep(builder.bitcast(record, WORD.as_pointer()), [number]), align=1)


@_compiles(vectors.real_of, types.float64, types.int64, types.int64)
def _real_of(_: Any, builder: Any, word: Any, size: Any) -> Any:
    short = builder.fpext(builder.bitcast(builder.trunc(word, INDEX), REAL), ir.DoubleType())
    long = builder.bitcast(word, ir.DoubleType())
    return builder.select(builder.icmp_signed("==", size, WORD(4)), short, long)
