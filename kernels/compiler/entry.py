"""Entry points: compiled functions that Python calls, kept on disk for next time."""

import ctypes
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core.compiler_lock import global_compiler_lock

from ludometry.kernels.compiler import cache
from ludometry.kernels.compiler.digest import digest
from ludometry.kernels.compiler.explain import explain
from ludometry.kernels.compiler.linking import PULSE_SYMBOL
from ludometry.kernels.compiler.privates import assert_all_there
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.pulse import PULSE, keep_beating

_loaded: dict[str, Any] = {}
assert_all_there()
llvm.add_symbol(PULSE_SYMBOL, ctypes.addressof(PULSE))


def compile_entry(
    function: Any,
    examples: Sequence[Any],
    cache_folder: Path | None = None,
    waiting: Callable[[], AbstractContextManager[Any]] = nullcontext,
) -> Any:
    """Machine code for `function`, which must then get arguments of the same types as `examples`.

    `waiting` wraps the compilation, and is not used when the cache has the code already.
    """
    with global_compiler_lock:
        keep_beating()
        kinds = tuple(map(numba.typeof, examples))
        tracing = getattr(function, "tracing", False)
        key = digest(function, tracing, [str(kind) for kind in kinds], numba.__version__)
        if key not in _loaded:
            function.__qualname__ = name = f"{function.__name__}_{key}"
            path = cache_folder and cache.code_file(cache_folder, name)
            compiled = path and cache.load(path)
            if compiled is None:
                with waiting():
                    compiled = _compile(function, kinds)
                if path:
                    cache.save(path, compiled)
            _loaded[key] = compiled
        return _loaded[key].entry_point


def _compile(function: Any, kinds: tuple[Any, ...]) -> Any:
    from ludometry.kernels.compiler.pipeline import Pipeline, register_new_kernels

    register_new_kernels()
    options = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(pipeline_class=Pipeline, **options)(function)
    try:
        _with_room(dispatcher.compile, kinds)
    except KernelError:
        raise
    except numba.core.errors.NumbaError as error:
        raise explain(error, function) from error
    compiled = dispatcher.overloads.pop(kinds)
    for environment in compiled._find_referenced_environments():  # a `print` hangs without one
        compiled.library.codegen.set_env(environment.env_name, environment)
    return compiled


def _with_room(work: Callable[[Any], Any], given: Any) -> None:
    """Call `work` from a frame so large that those of all its calls fit in what is left over.

    Python keeps frames in blocks of 16 KB, and asks the system for a block at every call that
    crosses an edge. Numba's deep calls would do that a hundred thousand times for one game.
    """
    work(given)


_with_room.__code__ = _with_room.__code__.replace(co_stacksize=1 << 17)
