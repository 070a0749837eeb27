"""Optimise a game once, as a whole.

Left alone, Numba optimises each function together with all that it calls and turns that into
machine code, again at every level of the call tree. Here a kernel stays as plain LLVM code until
the entry point that reaches it links everything together.
"""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary

TRACING = "ludometry.tracing"
"""The constant that `tell` tests. Each entry point gives it a value."""
PULSE_SYMBOL = "ludometry_pulse"
_FEW_KERNELS = 50
"""So few compile quickly in any order, and run faster where LLVM chooses it."""


class Library(JITCodeLibrary):  # type: ignore[misc]
    """A function's code, with what the compiled forms of the kit's words need to know of it."""

    checked = guarded = tracing = inlined = makes_memory = False
    symbol = ""
    stop_if: Any = None
    needs = "counts and indexes within its array, and values that fit it"
    kept: Any = ()
    """Pointers that may lead into what the working space now being made was on earlier passes."""
    own_bytes = 0

    @cached_property
    def stack_bytes(self) -> int:
        """The working space of this function and of the deepest of those that it calls."""
        below = [getattr(each, "stack_bytes", 0) for each in self._linking_libraries]
        return self.own_bytes + max(below, default=0)


class KernelLibrary(Library):
    """One kernel's code, never run by itself."""

    def finalize(self) -> None:
        self._finalized = True

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _get_module_for_linking(self) -> Any:
        return self._final_module


class EntryLibrary(Library):
    """An entry point with every kernel that it reaches. One that traces is not optimised."""

    def finalize(self) -> None:
        module = self._final_module
        exported = {function.name for function in module.functions if not function.is_declaration}
        reached = list(_reached(self, set()))
        for library in reached:
            module.link_in(library._get_module_for_linking(), preserve=True)
        flag = llvm.parse_assembly(f'@"{TRACING}" = constant i8 {int(self.tracing)}')
        flag.data_layout, flag.triple = module.data_layout, module.triple
        module.link_in(flag)
        module.get_global_variable(TRACING).linkage = "internal"
        for function in module.functions:
            if not function.is_declaration and function.name not in exported:
                function.linkage = "internal"  # so that two games never share a symbol
        if not self.tracing:
            self._ask_for_inlining([it for it in reached if isinstance(it, KernelLibrary)])
        self._optimise()
        module.verify()
        # LLVM calls back into Python here, where a Ctrl-C on the main thread would be lost.
        with ThreadPoolExecutor(1) as aside:
            aside.submit(self._finalize_final_module).result()

    def _ask_for_inlining(self, kernels: list[KernelLibrary]) -> None:
        """A kernel with one call joins its caller at once, or each level would optimise it anew."""
        calls = Counter(callee for it in (self, *kernels) for callee in it._linking_libraries)
        for kernel in kernels:
            at_once = calls[kernel] == 1 and len(kernels) > _FEW_KERNELS
            wish = "alwaysinline" if kernel.inlined or at_once else "inlinehint"
            self._final_module.get_function(kernel.symbol).add_function_attribute(wish)

    def _optimise(self) -> None:
        tuning = llvm.create_pipeline_tuning_options(speed_level=1 if self.tracing else 3)
        tuning.loop_vectorization = False  # a game's loops are short
        tuning.loop_unrolling = not self.tracing
        builder = llvm.create_pass_builder(self._codegen._tm, tuning)
        builder.getModulePassManager().run(self._final_module, builder)


def _reached(library: Any, seen: set[Any]) -> Iterator[Any]:
    """Every library below this one, callers before what they call."""
    found: list[Any] = []
    for callee in library._linking_libraries:
        if callee not in seen:
            seen.add(callee)
            if isinstance(callee, KernelLibrary):
                found += _reached(callee, seen)
            found.append(callee)
    yield from sorted(found, key=lambda each: not isinstance(each, KernelLibrary))
