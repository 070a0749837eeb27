"""Entry points: compiled functions that Python calls, kept in Numba's disk cache."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from ludometry.kernels.compiler.digest import digest
from ludometry.kernels.compiler.explain import explain
from ludometry.kernels.kit.mistakes import KernelError

_loaded: dict[str, Any] = {}


class DigestCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache whose key is the digest in the function's name. A damaged entry is a miss."""

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        return codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            # Not Numba's own method, which first spends half a second getting ready to compile.
            rtsys.initialize(target_context)
            return self._load_overload(sig, target_context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full or read-only disk costs time, not results
            super().save_overload(sig, data)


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
        kinds = tuple(map(numba.typeof, examples))
        tracing = getattr(function, "tracing", False)
        key = digest(function, tracing, [str(kind) for kind in kinds], numba.__version__)
        if key not in _loaded:
            function.__qualname__ = f"{function.__name__}_{key}"
            _loaded[key] = _load_or_compile(function, kinds, cache_folder, waiting)
        return _loaded[key].entry_point


def _load_or_compile(
    function: Any,
    kinds: tuple[Any, ...],
    folder: Path | None,
    waiting: Callable[[], AbstractContextManager[Any]],
) -> Any:
    cache = caching.NullCache()
    if folder is not None:
        with _cache_folder(folder), suppress(RuntimeError):  # raised if nowhere can be written
            cache = DigestCache(function)
    if stored := cache.load_overload(kinds, cpu_target.target_context):
        return stored
    with waiting():
        from ludometry.kernels.compiler.pipeline import Pipeline, register_new_kernels

        register_new_kernels()
        options = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
        dispatcher = numba.njit(pipeline_class=Pipeline, **options)(function)
        try:
            dispatcher.compile(kinds)
        except KernelError:
            raise
        except numba.core.errors.NumbaError as error:
            raise explain(error, function) from error
    compiled = dispatcher.overloads.pop(kinds)
    cache.save_overload(kinds, compiled)
    return compiled


@contextmanager
def _cache_folder(folder: Path) -> Iterator[None]:
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        yield
    finally:
        numba.config.CACHE_DIR = before
