"""The compiled side of `kit/pulse.py`: a loop that never ends stops, and a run can be stopped."""

from functools import cached_property
from typing import Any

from llvmlite import ir as llvm
from numba.core import analysis, cgutils, types
from numba.core.typing.templates import signature

from ludometry.kernels.compiler.intrinsics import BYTE, WORD, Members, register
from ludometry.kernels.compiler.linking import PULSE_SYMBOL
from ludometry.kernels.compiler.stopping import Stopping
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.pulse import BEATS_A_SECOND, MOST_LOOP_SECONDS, Pulse, heed

SHORT, STATUS = llvm.IntType(16), llvm.IntType(32)
_UNWATCHED_PASSES = 64
"""So that the watch on a loop known to be short is optimised away."""
_BOUNDED = (Members, types.ArrayIterator, types.UniTupleIter)
_ENDLESS = f"this loop has run for {MOST_LOOP_SECONDS} seconds: see that it can always end"


def _field(builder: Any, field: Any, kind: Any) -> Any:
    module = builder.module
    pulse = module.globals.get(PULSE_SYMBOL) or llvm.GlobalVariable(module, BYTE, PULSE_SYMBOL)
    return builder.bitcast(builder.gep(pulse, [WORD(field.offset)]), kind.as_pointer())


def _read(builder: Any, field: Any, kind: Any) -> Any:
    return builder.load_atomic(_field(builder, field, kind), "monotonic", kind.width // 8)


class Watching(Stopping):
    """Each loop counts the beats that it sees, so time spent waiting for a core is not counted."""

    @cached_property
    def _watches(self) -> list[tuple[Any, list[Any]]]:
        loops = analysis.compute_cfg_from_blocks(self.blocks).loops() if self.guarded else {}
        return [
            (loop, [cgutils.alloca_once(self.builder, kind) for kind in (WORD, WORD, SHORT)])
            for loop in loops.values()
            if not any(
                isinstance(self.typeof(it.value.name), _BOUNDED)
                for it in self.blocks[loop.header].find_exprs("iternext")
            )
        ]

    def pre_block(self, block: Any) -> None:
        super().pre_block(block)
        for loop, (passes, beats, last) in self._watches:
            if block is self.blocks[loop.header]:
                lines = [step.loc.line for label in loop.body for step in self.blocks[label].body]
                self._watch(passes, beats, last, min(lines))
            elif any(block is self.blocks[label] for label in loop.entries):
                self.builder.store(WORD(0), passes)
                self.builder.store(WORD(0), beats)

    def _watch(self, passes: Any, beats: Any, last: Any, line: int) -> None:
        builder = self.builder
        builder.store(count := builder.add(builder.load(passes), WORD(1)), passes)
        with builder.if_then(builder.icmp_unsigned(">", count, WORD(_UNWATCHED_PASSES)), False):
            now = _read(builder, Pulse.beats, SHORT)
            new = builder.zext(builder.icmp_unsigned("!=", now, builder.load(last)), WORD)
            builder.store(now, last)
            builder.store(seen := builder.add(builder.load(beats), new), beats)
            most = WORD(MOST_LOOP_SECONDS * BEATS_A_SECOND)
            self.stop_if(builder.icmp_unsigned(">", seen, most), _ENDLESS, line)


def _lower_heed(context: Any, builder: Any, *_: Any) -> Any:
    with builder.if_then(cgutils.is_not_null(builder, _read(builder, Pulse.due, SHORT)), False):
        with builder.if_then(cgutils.is_not_null(builder, _read(builder, Pulse.halt, BYTE))):
            context.call_conv.return_user_exc(builder, KernelError, ("the run was interrupted",))
        builder.store_atomic(BYTE(0), _field(builder, Pulse.due, BYTE), "monotonic", 1)
        python = context.get_python_api(builder)
        kind = llvm.FunctionType(STATUS, [])
        check = cgutils.get_or_insert_function(builder.module, kind, "PyErr_CheckSignals")
        lock = python.gil_ensure()
        raised = builder.call(check, [])
        python.gil_release(lock)
        with builder.if_then(cgutils.is_not_null(builder, raised)):
            context.call_conv.return_exc(builder)
    return context.get_dummy_value()


register(heed, lambda: signature(types.none), _lower_heed)
