"""Machine code on disk: one file for each entry point, named by all that the code depends on.

Nothing here depends on where the game or ludometry is kept, and each kind of processor has files
of its own. A file starts with a checksum, because damaged machine code would crash the process.
"""

import hashlib
import io
import pickle
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
from numba.core import serialize
from numba.core.compiler import CompileResult
from numba.core.environment import Environment, _rebuild_env
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

_CHECKSUM_BYTES = hashlib.sha256().digest_size


class _Pickler(serialize.NumbaPickler):  # type: ignore[misc]
    """Leaves out each kernel's module, which is not needed, and is named after its folder."""

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Environment):
            return _rebuild_env, ("builtins", value.consts, value.env_name)
        return super().reducer_override(value)


def code_file(folder: Path, name: str) -> Path:
    """Where the code of this name is kept for this processor and this Python."""
    processor = cpu_target.target_context.codegen().magic_tuple()
    machine = repr((processor, sys.implementation.cache_tag, llvmlite.__version__))
    return folder / f"{name}-{hashlib.sha256(machine.encode()).hexdigest()[:12]}.nbc"


def load(path: Path) -> Any:
    """The stored code, or None if it is missing or damaged."""
    try:
        stored = path.read_bytes()
        checksum, contents = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum != _checksum(path, contents):
            return None
        # Less than Numba's own cache does, which spends half a second getting ready to compile.
        rtsys.initialize(cpu_target.target_context)
        compiled = CompileResult._rebuild(cpu_target.target_context, *pickle.loads(contents))
    except (OSError, ImportError):
        return None
    with suppress(OSError):
        path.touch()  # what has gone unused for longest is dropped first
    return compiled


def save(path: Path, compiled: Any) -> None:
    """Store the code whole or not at all. A full or read-only disk costs time, not results."""
    if compiled.library.has_dynamic_globals:  # it holds addresses in this process
        return
    _Pickler(buffer := io.BytesIO()).dump(compiled._reduce())
    contents = buffer.getvalue()
    part = path.with_suffix(f".{secrets.token_hex(4)}.nbc")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            part.write_bytes(_checksum(path, contents) + contents)
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)


def _checksum(path: Path, contents: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + contents).digest()
