"""The sums on which a processor and Python part ways: each gives Python's answer, or stops."""

import math
import operator
from typing import Any

from llvmlite.ir import DoubleType
from numba.core import cgutils, ir, types

from ludometry.kernels.compiler.flow import counted, masked, operation
from ludometry.kernels.compiler.intrinsics import WORD
from ludometry.kernels.compiler.stopping import Stopping

REAL = DoubleType()
TOO_LARGE = "a whole number passes 2 ** 63, the most that a kernel holds: use a float such as 1.0"
_NEGATIVE_POWER = "a whole number has a negative power: make it a float, as in `2.0 ** -n`"
_NO_ANSWER = "this sum has no finite answer, like the root or the logarithm of a negative number"
_DIVISIONS = (operator.floordiv, operator.mod, operator.truediv, divmod)
_CARRYING = {operator.add: "sadd", operator.sub: "ssub", operator.mul: "smul"}
_SHIFTS = (operator.lshift, operator.rshift)
_POWERS = (operator.pow, pow)
_ROUNDINGS = (int, round, math.floor, math.ceil, math.trunc)


class Summing(Stopping):
    """Tests what goes into a sum, and what comes out."""

    def pre_lower(self) -> None:
        super().pre_lower()
        if self.checked and self.guarded:
            self._counted, self._masked = counted(self.blocks), masked(self.blocks, self._called)
            vars(self.func_ir.func_id.func)["masks"] = {  # for the kernels that call this one
                at for at, name in enumerate(self.func_ir.arg_names) if name in self._masked
            }

    def lower_assign(self, kind: Any, inst: Any) -> Any:
        expr = inst.value
        if not (isinstance(expr, ir.Expr) and (self.checked or self.guarded)):
            return super().lower_assign(kind, inst)
        work, sides = self._sum(expr)
        kinds = [self.kind_of(side.name) for side in sides]
        if not (sides and all(isinstance(it, types.Number | types.Boolean) for it in kinds)):
            return super().lower_assign(kind, inst)
        if self.checked and work in _DIVISIONS:
            self.stop_if(
                cgutils.is_scalar_zero(self.builder, self._real(sides[1])), "division by zero"
            )
        if not self.guarded or types.uint64 in kinds:
            return super().lower_assign(kind, inst)
        if any(isinstance(it, types.Float) for it in kinds) or isinstance(kind, types.Float):
            answer = super().lower_assign(kind, inst)
            if self.checked:
                self._check_real(work, sides, answer)
            return answer
        words = [self._cast_var(side, types.int64) for side in sides]
        if work in _ROUNDINGS:  # Numba would go by way of a float
            return self.context.cast(self.builder, words[0], types.int64, kind)
        if work in (*_SHIFTS, *_POWERS):
            cause = _NEGATIVE_POWER if work in _POWERS else "a shift is by a negative count"
            self.stop_if(cgutils.is_neg_int(self.builder, words[1]), cause)
        answer = (
            self._shifted(work, *words) if work in _SHIFTS else super().lower_assign(kind, inst)
        )
        # Under a mask, the low 64 bits are right whatever was lost above them.
        if not self.checked or inst.target.name in self._masked:
            return answer
        if work is operator.lshift:
            self._check_shift(words[0], words[1], answer, inst.target.name not in self._counted)
        elif (overflow := self._overflow(work, words)) is not None:
            self.stop_if(overflow, TOO_LARGE)
        return answer

    def _sum(self, expr: Any) -> tuple[Any, list[Any]]:
        if expr.op == "call" and not (expr.kws or expr.vararg):
            return self._called(expr), expr.args
        return operation(expr)

    def _called(self, call: Any) -> Any:
        return getattr(self.typeof(call.func.name), "typing_key", None)

    def _real(self, side: Any) -> Any:
        return self._cast_var(side, types.float64)

    def _size(self, real: Any) -> Any:
        return self.builder.call(self.module.declare_intrinsic("llvm.fabs", [REAL]), [real])

    def _check_real(self, work: Any, sides: list[Any], answer: Any) -> None:
        builder = self.builder
        if work in _ROUNDINGS:
            outside = builder.fcmp_unordered(">=", self._size(self._real(sides[0])), REAL(2.0**63))
            self.stop_if(outside, "this number is too large to make whole, or is not a number")
        elif answer.type == REAL and (work in _POWERS or work in vars(math).values()):
            broken = builder.fcmp_unordered("==", self._size(answer), REAL(math.inf))
            for side in sides:
                finite = builder.fcmp_ordered("<", self._size(self._real(side)), REAL(math.inf))
                broken = builder.and_(broken, finite)
            self.stop_if(broken, _NO_ANSWER)

    def _shifted(self, work: Any, word: Any, count: Any) -> Any:
        """A processor takes the count modulo 64."""
        builder = self.builder
        within = builder.icmp_signed("<", count, WORD(64))
        count = builder.select(within, count, WORD(63))
        if work is operator.rshift:
            return builder.ashr(word, count)
        return builder.select(within, builder.shl(word, count), WORD(0))

    def _check_shift(self, word: Any, count: Any, answer: Any, may_be_set: bool) -> None:
        """A set may hold 63, which makes it negative."""
        builder = self.builder
        count = builder.and_(count, WORD(63))
        lost = builder.icmp_signed("!=", builder.ashr(answer, count), word)
        if may_be_set:
            lost = builder.and_(lost, builder.icmp_signed("!=", builder.lshr(answer, count), word))
        self.stop_if(lost, TOO_LARGE)

    def _overflow(self, work: Any, words: list[Any]) -> Any:
        builder, lowest = self.builder, WORD(-(1 << 63))
        if work in (operator.add, operator.sub, operator.mul):
            both = getattr(builder, f"{_CARRYING[work]}_with_overflow")(*words)
            return builder.extract_value(both, 1)
        if work in _POWERS:
            reals = [builder.sitofp(word, REAL) for word in words]
            power = builder.call(self.module.declare_intrinsic("llvm.pow", [REAL]), reals)
            return builder.fcmp_ordered(">=", self._size(power), REAL(2.0**63))
        if work in (operator.neg, abs):
            return builder.icmp_signed("==", words[0], lowest)
        if work in (operator.floordiv, divmod):
            by_minus_one = builder.icmp_signed("==", words[1], WORD(-1))
            return builder.and_(builder.icmp_signed("==", words[0], lowest), by_minus_one)
        return None
