"""The compiled forms of the words that no kernel could spell: bit counts, memory and `tell`."""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import from_dtype
from numba.core import cgutils, errors, types
from numba.core.imputils import RefType, iternext_impl, lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import models, register_model
from numba.np.arrayobj import populate_array

from ludometry.kernels.compiler.linking import TRACING
from ludometry.kernels.kit import bits, language
from ludometry.kernels.kit.events import EVENT, MOST_EVENTS, MOST_VALUES
from ludometry.kernels.kit.rng import Rng

BYTE, WORD, DOUBLE_WORD = ir.IntType(8), ir.IntType(64), ir.IntType(128)
Hook = Callable[..., Any]
MOST_STACK_BYTES = 1 << 20
"""Working space is on a thread's stack, which is only twice this on some systems."""


def register(key: Any, typer: Hook, lower: Hook, literal: bool = False) -> None:
    """Make `key` callable from compiled code."""
    declare(key, typer, literal)
    lower_builtin(key, types.VarArg(types.Any))(lower)


def declare(key: Any, typer: Hook, literal: bool = False) -> None:
    """Let `typer` give the signature of a call of `key`, or None if it has none."""
    body = {
        "key": staticmethod(key),
        "prefer_literal": literal,
        "generic": lambda _, args, keywords: typer(*args, **keywords),
    }
    infer_global(key, types.Function(type("Template", (AbstractTemplate,), body)))


def _on_words(function: Hook, emit: Hook, returns: Any = types.int64) -> None:
    def typer(*args: Any) -> Any:
        whole = all(isinstance(arg, types.Integer) for arg in args)
        fits = whole and len(args) == function.__code__.co_argcount
        return signature(returns, *[types.int64] * len(args)) if fits else None

    register(function, typer, lambda context, builder, _, args: emit(context, builder, *args))


def _lowest(context: Any, builder: Any, word: Any) -> Any:
    return builder.cttz(word, cgutils.false_bit)


def _highest(context: Any, builder: Any, word: Any) -> Any:
    return builder.sub(WORD(63), builder.ctlz(word, cgutils.false_bit))


def _high_product(context: Any, builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, DOUBLE_WORD), builder.zext(b, DOUBLE_WORD))
    return builder.trunc(builder.lshr(product, DOUBLE_WORD(64)), WORD)


def _without_lowest(builder: Any, slot: Any) -> Any:
    word = builder.load(slot)
    builder.store(builder.and_(word, builder.sub(word, WORD(1))), slot)
    return word


def _nth(context: Any, builder: Any, word: Any, n: Any) -> Any:
    possible = builder.icmp_unsigned("<", n, WORD(64))
    if "+bmi2" in context.codegen().magic_tuple()[2]:
        kind = ir.FunctionType(WORD, [WORD, WORD])
        deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        nth = builder.select(possible, builder.shl(WORD(1), n), WORD(0))
        return _lowest(context, builder, builder.call(deposit, [nth, word]))
    rest = cgutils.alloca_once_value(builder, word)
    with cgutils.for_range(builder, builder.select(possible, n, WORD(64))):
        _without_lowest(builder, rest)
    return _lowest(context, builder, builder.load(rest))


class Members(types.SimpleIteratorType):  # type: ignore[misc]
    """The members of a set that a loop has yet to visit."""


@register_model(Members)
class MembersModel(models.PrimitiveModel):  # type: ignore[misc]
    """A pointer to the rest of the set."""

    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


def _next_member(context: Any, builder: Any, _: Any, args: Any, result: Any) -> None:
    word = _without_lowest(builder, args[0])
    result.set_valid(cgutils.is_not_null(builder, word))
    result.yield_(_lowest(context, builder, word))


_on_words(bits.count_bits, lambda _, builder, word: builder.ctpop(word))
_on_words(bits.lowest_bit, _lowest)
_on_words(bits.highest_bit, _highest)
_on_words(bits.high_product, _high_product)
_on_words(bits.nth_bit, _nth)
_on_words(
    bits.members,
    lambda _, builder, word: cgutils.alloca_once_value(builder, word),
    Members("members", types.int64),
)
lower_builtin("iternext", Members)(iternext_impl(RefType.UNTRACKED)(_next_member))


def on_stack(context: Any, builder: Any, size: int) -> Any:
    """Memory that lasts until the kernel returns. Each pass of a loop gets the same."""
    context.active_code_library.own_bytes += size
    with builder.goto_entry_block():
        return builder.alloca(ir.ArrayType(WORD, -(-size // 8)))


def is_within(builder: Any, pointer: Any, start: Any, size: int) -> Any:
    """Whether `pointer` lies in the `size` bytes from `start`."""
    offset = builder.sub(builder.ptrtoint(pointer, WORD), builder.ptrtoint(start, WORD))
    return builder.icmp_unsigned("<", offset, WORD(size))


def _working_space(context: Any, builder: Any, size: int, zeroed: bool = True) -> Any:
    """Memory that none of the pointers `kept` from earlier passes of a loop leads into."""
    library = context.active_code_library
    library.makes_memory = True
    memory = on_stack(context, builder, size)
    for _ in library.kept:
        taken = reduce(builder.or_, [is_within(builder, it, memory, size) for it in library.kept])
        memory = builder.select(taken, on_stack(context, builder, size), memory)
    if zeroed:
        cgutils.memset(builder, memory, WORD(8 * -(-size // 8)), 0)
    return memory


def register_record(declared: Any) -> None:
    """Calling the class gives a zeroed record on the stack."""

    def lower(context: Any, builder: Any, called: Any, _: Any) -> Any:
        memory = _working_space(context, builder, declared.__dtype__.itemsize, declared.__zeroed__)
        return builder.bitcast(memory, context.get_value_type(called.return_type))

    register(declared, lambda *args: None if args else signature(record_type(declared)), lower)


def record_type(declared: Any) -> Any:
    """Numba's type for a record class."""
    return from_dtype(declared.__dtype__)


def _type_scratch(*args: Any) -> Any:
    if len(args) != 1 or not isinstance(args[0], types.IntegerLiteral):
        raise errors.TypingError("kit: `scratch` takes a plain number or a named constant")
    if not 0 <= args[0].literal_value <= (most := MOST_STACK_BYTES // 8):
        raise errors.TypingError(f"kit: `scratch` gives from 0 to {most:,} numbers")
    return signature(types.int64[::1], *args)


def _lower_scratch(context: Any, builder: Any, called: Any, _: Any) -> Any:
    size = called.args[0].literal_value
    array = context.make_array(called.return_type)(context, builder)
    data = builder.bitcast(_working_space(context, builder, 8 * size), WORD.as_pointer())
    populate_array(array, data, [WORD(size)], [WORD(8)], WORD(8), meminfo=None)
    return array._getvalue()


def _type_tell(*args: Any) -> Any:
    if not (
        3 <= len(args) <= 3 + MOST_VALUES
        and args[0] == record_type(Rng)
        and isinstance(args[1], types.Integer)
        and isinstance(args[2], types.StringLiteral)
        and all(isinstance(arg, types.Number | types.Boolean) for arg in args[3:])
    ):
        raise errors.TypingError(
            f"kit: `tell` takes the rng, a seat, one plain text and up to {MOST_VALUES} numbers"
        )
    values = [types.float64 if isinstance(arg, types.Float) else types.int64 for arg in args[3:]]
    return signature(types.none, args[0], types.int64, args[2], *values)


def _lower_tell(context: Any, builder: Any, called: Any, args: Any) -> Any:
    rng, seat, _, *values = args
    module = builder.module
    flag = module.globals.get(TRACING) or ir.GlobalVariable(module, BYTE, TRACING)

    def member(name: str) -> Any:
        return cgutils.get_record_member(builder, rng, called.args[0].offset(name), WORD)

    with builder.if_then(cgutils.is_not_null(builder, builder.load(flag))):
        log, told = builder.load(member("log")), builder.load(member("told"))
        room = builder.icmp_signed("<", told, WORD(MOST_EVENTS))
        builder.store(builder.add(told, WORD(1)), member("told"))
        with builder.if_then(builder.and_(cgutils.is_not_null(builder, log), room)):
            text = context.insert_const_bytes(module, called.args[2].literal_value.encode() + b"\0")
            reals = sum((value.type != WORD) << place for place, value in enumerate(values))
            head = [builder.ptrtoint(text, WORD), builder.load(member("round")), seat]
            words = [*head, WORD(len(values)), WORD(reals), *values]
            address = builder.add(log, builder.mul(told, WORD(EVENT.itemsize)))
            event = builder.inttoptr(address, WORD.as_pointer())
            for place, word in enumerate(words):
                builder.store(builder.bitcast(word, WORD), builder.gep(event, [WORD(place)]))
    return context.get_dummy_value()


def _lower_needs(context: Any, builder: Any, called: Any, args: Any) -> Any:
    library = context.active_code_library
    library.needs = called.args[1].literal_value
    if library.checked:
        library.stop_if(builder.not_(args[0]), library.needs)
    return context.get_dummy_value()


def _type_needs(_: Any, what: Any) -> Any:
    return signature(types.none, types.boolean, what)


register(language.needs, _type_needs, _lower_needs, literal=True)
register(language.scratch, _type_scratch, _lower_scratch, literal=True)
register(language.tell, _type_tell, _lower_tell, literal=True)
