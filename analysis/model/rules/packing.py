"""Values as the fixed-size records that kernels read. The layout never depends on the values."""

import keyword
import re
from collections.abc import Mapping
from typing import Any

import numpy as np

from ludometry.analysis.model.rules.spec import Value
from ludometry.kernels.kit.records import layout

_STORAGE = {"bool": "?", "int": "i8", "float": "f8", "choice": "i8"}


def option_field(option: str) -> str:
    """How a kernel spells an option: `from-one` is `from_one`, and `1-up` is `_1_up`."""
    name = re.sub(r"\W", "_", option)
    reserved = keyword.iskeyword(name) or name == "index"
    return f"_{name}" if name[0].isdigit() else name + "_" * reserved


def fields_of(declarations: Mapping[str, Value]) -> list[tuple[str, Any]]:
    """A choice is a yes or no for each option, with `index`. A list that varies has a `_count`."""
    fields: list[tuple[str, Any]] = []
    for name, declared in declarations.items():
        if declared.length is not None:
            fewest, most = declared.length
            fields.append((name, np.dtype((_STORAGE[declared.kind], (most,)))))
            if fewest != most:
                fields.append((f"{name}_count", "i8"))
        elif _has_flags(declared):
            flags = [(option_field(option), "?") for option in declared.options or ()]
            fields.append((name, layout([("index", "i8"), *flags])))
        else:
            fields.append((name, _STORAGE[declared.kind]))
    return fields


def pack(record: Any, declarations: Mapping[str, Value], values: Mapping[str, Any]) -> None:
    """Write checked values into one element of an array laid out by `fields_of`."""
    for name, declared in declarations.items():
        value = values[name]
        number = (declared.options or []).index if declared.kind == "choice" else lambda it: it
        if declared.length is not None:
            record[name][: len(value)] = [number(entry) for entry in value]
            if declared.length[0] != declared.length[1]:
                record[f"{name}_count"] = len(value)
        elif _has_flags(declared):
            record[name]["index"] = number(value)
            record[name][option_field(value)] = True
        else:
            record[name] = number(value)


def _has_flags(declared: Value) -> bool:
    return declared.kind == "choice" and not declared.options_from
