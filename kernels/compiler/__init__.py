"""Turns kernels into machine code with Numba. Nothing outside this package imports Numba."""

from ludometry.kernels.compiler.entry import compile_entry

__all__ = ["compile_entry"]
