"""Which kernels check their indexes, stores and divisions."""

import os
from typing import Any


def checking_everything() -> bool:
    """Whether the built-in kernels are checked too, as they are in the tests."""
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def is_checked(function: Any) -> bool:
    """A designer's kernels are checked unless their `rules.toml` says otherwise."""
    return checking_everything() or getattr(function, "checked", False)
