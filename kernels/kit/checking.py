"""Which kernels check their indexes, stores and divisions."""

import os
from typing import Any

from ludometry.kernels.kit.language import is_kernel


def checking_everything() -> bool:
    """Whether the built-in kernels are checked too, as they are in the tests."""
    return os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def is_checked(function: Any) -> bool:
    """A designer's kernels are checked unless their `rules.toml` says otherwise."""
    return checking_everything() or getattr(function, "checked", False)


def is_guarded(function: Any) -> bool:
    """Whether a kernel is held to Python's meaning, as a designer's is, checked or not.

    When everything is checked the built-in games are too, just as a designer's copy would be.
    """
    home = function.__module__ or ""
    if home.startswith("ludometry."):
        return checking_everything() and home.startswith("ludometry.kernels.games.")
    return is_kernel(function)
