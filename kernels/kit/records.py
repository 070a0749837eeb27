"""Fixed-size records, declared as classes."""

from typing import TYPE_CHECKING, Any, ClassVar, Self, get_type_hints
from weakref import WeakValueDictionary

import numpy as np

from ludometry.kernels.kit.language import UNREGISTERED

_PLAIN = {int: "i8", float: "f8", bool: "?"}
_parts: "WeakValueDictionary[tuple[int, Any], Record]" = WeakValueDictionary()
"""The records within others that Python has a hold of, by their place in memory."""


def field(kind: Any, *shape: int) -> Any:
    """A field's storage: `field("i1")` is a small integer, `field(int, 4, 2)` a 4 by 2 array.

    `kind` is `int`, `float`, a NumPy code such as "i2", or another record class.
    """
    if isinstance(kind, type) and issubclass(kind, Record):
        kind = kind.__dtype__
    if shape and np.dtype(kind) == bool:  # Numba has no such arrays within a record
        raise TypeError('an array cannot hold `bool`. Use "i1", which takes True and False too')
    return np.dtype((_PLAIN.get(kind, kind), shape))


class Record:
    """A group of named numbers, all zero to begin with.

    Annotate each field as `int`, `float`, `bool` or another record class, or give it a `field`.
    Calling the class in a kernel gives a record to work in until that kernel returns. In Python,
    a record reads and writes the same memory by the same names.
    """

    __dtype__: ClassVar[np.dtype[Any]]
    __zeroed__: ClassVar[bool] = True  # the engine's own buffers skip it
    __memory__: Any

    def __init_subclass__(cls) -> None:
        fields = []
        for name, hint in get_type_hints(cls).items():
            if name.startswith("__"):
                continue
            if name in vars(cls):
                storage = vars(cls)[name]
                delattr(cls, name)
            elif hint in _PLAIN or (isinstance(hint, type) and issubclass(hint, Record)):
                storage = field(hint)
            else:
                storage = None
            if not isinstance(storage, np.dtype):
                raise TypeError(
                    f"{cls.__name__}.{name} must be an int, float, bool or record with no value, "
                    f"or be given its size: `{name}: Array = field(int, 4)`"
                )
            fields.append((name, storage))
        if unannotated := [name for name, it in vars(cls).items() if isinstance(it, np.dtype)]:
            raise TypeError(f"{cls.__name__}.{unannotated[0]} needs an annotation, such as `Array`")
        cls.__dtype__ = layout(fields)
        UNREGISTERED.append(cls)

    def __init__(self) -> None:
        vars(self)["__memory__"] = np.zeros(1, self.__dtype__)[0]

    @classmethod
    def over(cls, memory: Any) -> Self:
        """A record that reads and writes one element of a structured array."""
        record = cls.__new__(cls)
        vars(record)["__memory__"] = memory
        return record

    def __repr__(self) -> str:
        names = self.__memory__.dtype.names
        return f"Record({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    if not TYPE_CHECKING:  # so that checkers still catch a misspelt field

        def __getattr__(self, name):
            if name.startswith("__") or name not in self.__memory__.dtype.fields:
                raise AttributeError(f"this record has no field `{name}`")
            return _wrapped(self.__memory__[name])

        def __setattr__(self, name, value):
            if name not in self.__memory__.dtype.fields:
                raise AttributeError(f"this record has no field `{name}`")
            if isinstance(value, Record):
                _copy_record(self.__memory__, name, value)
            else:
                self.__memory__[name] = _fitting(value, self.__memory__.dtype[name].base)


class _Records:
    """An array of records, as Python sees it."""

    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def __len__(self) -> int:
        return len(self._memory)

    def __getitem__(self, index: Any) -> Any:
        return _wrapped(self._memory[index])

    def __setitem__(self, index: Any, record: Record) -> None:
        _copy_record(self._memory, index, record)

    def __repr__(self) -> str:
        return repr([self[index] for index in range(len(self))])


class _Numbers(np.ndarray):
    """An array field, as Python sees it. As in a kernel, sums on small numbers do not wrap."""

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        return value.item() if isinstance(value, np.generic) else value

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, _fitting(value, self.dtype))

    def __array_ufunc__(
        self, ufunc: Any, method: Any, *inputs: Any, out: Any = None, **options: Any
    ) -> Any:
        widen = np.asarray if method == "at" else _widened  # `at` writes to its first input
        inputs = tuple(widen(it) if isinstance(it, _Numbers) else it for it in inputs)
        result = getattr(ufunc, method)(*inputs, **options)
        if out is None:
            return result
        out[0][...] = result
        return out[0]

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def _widened(numbers: Any) -> Any:
    small = numbers.dtype.kind in "iu" and numbers.itemsize < 8
    return np.asarray(numbers, np.int64 if small else None)


def _fitting(value: Any, storage: np.dtype[Any]) -> Any:
    """`value`, unless a whole-number field would hold something else."""
    if storage.kind in "iuf" and _has_blank(value):
        raise ValueError(
            'a field cannot hold `None`, which is what a blank cell gives: write `row["cost"] or 0`'
            ", or give the column a `default` in rules.toml"
        )
    if storage.kind in "iu" and type(value) is not int:  # NumPy refuses a plain one itself
        given = np.asarray(value)
        if given.dtype.kind == "f" and (given % 1).any():
            raise ValueError("a fraction is stored in a whole-number field: divide with //")
        if storage.itemsize < 8 and (given.astype(storage) != given).any():
            low, high = np.iinfo(storage).min, np.iinfo(storage).max
            raise OverflowError(f"the value does not fit its field, which holds {low} to {high}")
    return value


def _has_blank(value: Any) -> bool:
    return any(map(_has_blank, value)) if isinstance(value, list | tuple) else value is None


def _place(memory: Any) -> tuple[int, Any]:
    return memory.__array_interface__["data"][0], memory.dtype


def _part(memory: Any) -> Record:
    return _parts.setdefault(_place(memory), Record.over(memory))


def _copy_record(whole: Any, key: Any, record: Record) -> None:
    """In `a[i], a[j] = a[j], a[i]` the second copy is of what the first one overwrote."""
    source = record.__memory__
    before, after = vars(record).get("__overwritten__", (None, None))
    source, old = before if after == source.tobytes() else source, whole[key].copy()
    whole[key] = source
    if named := _parts.get(_place(whole[key])):
        vars(named)["__overwritten__"] = old, whole[key].tobytes()


def _wrapped(value: Any) -> Any:
    if value.dtype.names is not None:
        return _Records(value) if isinstance(value, np.ndarray) else _part(value)
    return value.view(_Numbers) if isinstance(value, np.ndarray) else value.item()


def layout(fields: list[tuple[str, Any]]) -> np.dtype[Any]:
    """The aligned dtype of these fields. Numba needs at least one."""
    return np.dtype(fields or [("unused", "i1")], align=True)


def record_class(name: str, fields: list[tuple[str, Any]]) -> type[Record]:
    """A record class made at run time."""
    body = {key: np.dtype(storage) for key, storage in fields}
    return type(name, (Record,), {"__annotations__": dict.fromkeys(body, Any), **body})
