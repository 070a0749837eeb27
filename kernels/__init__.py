"""Compiled code: chance, the engine and the games. Numba and NumPy only, with no I/O."""
