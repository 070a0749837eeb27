"""Sums on a whole row of the network at once, and reading memory by its address.

These are their meanings, in NumPy. `kernels/compiler/vectors.py` compiles each to the processor's
vector instructions, with the same roundings on every processor.
"""

import ctypes
from typing import Any, TypeAlias

import numpy as np

from ludometry.kernels.kit.language import Array

WIDTH = 64
Vector: TypeAlias = Any
"""`WIDTH` numbers of 32 bits, which stay in the processor's registers."""


def row(rows: Array, number: int) -> Vector:
    """One row of a matrix that is `WIDTH` wide."""
    return rows[number].copy()


def set_row(rows: Array, number: int, values: Vector) -> None:
    """Write one row."""
    rows[number] = values


def level(value: float) -> Vector:
    """The same value in every place."""
    return np.full(WIDTH, value, np.float32)


def plus(total: Vector, values: Vector, factor: float) -> Vector:
    """`total + values * factor`."""
    return total + values * np.float32(factor)


def times(left: Vector, right: Vector) -> Vector:
    """Place by place."""
    return left * right


def over_root(values: Vector, squares: Vector, least: float) -> Vector:
    """`values / (sqrt(squares) + least)`."""
    return values / (np.sqrt(squares) + np.float32(least))


def dot(left: Vector, right: Vector) -> float:
    """The sum of the products."""
    return float(left @ right)


def where_positive(test: Vector, values: Vector) -> Vector:
    """The values where the test is above 0, and 0 elsewhere."""
    return np.where(test > 0, values, np.float32(0))


def positive(values: Vector) -> int:
    """The places that are above 0, as a set."""
    return int(np.packbits(values > 0, bitorder="little").view("<i8")[0])


def rows_at(address: int, count: int) -> Array:
    """The matrix of so many rows that lies at an address. Python must keep it alive."""
    memory: Any = (ctypes.c_float * (count * WIDTH)).from_address(address)
    return np.frombuffer(memory, np.float32).reshape(count, WIDTH)


def word_of(record: Any, number: int) -> int:
    """Eight bytes of a record, as a whole number. The record is padded to a multiple of eight."""
    return int(np.frombuffer(record.__memory__.tobytes(), "<i8")[number])


def real_of(word: int, size: int) -> float:
    """The real number of 4 or 8 bytes whose bits are the lowest of a word."""
    return float(np.array([word], "<i8").view(f"<f{size}")[0])
