"""A game's metrics: their names under a rule set, and their places in a game's row."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.rules.spec import Spec
from ludometry.analysis.model.rules.values import bounds
from ludometry.kernels.engine.play import MOST_SEATS, Outcome
from ludometry.kernels.kit.records import layout

_FROM_ENGINE = ("win", "win_{n}", "decisions", "capped")


@dataclass(frozen=True)
class Metric:
    """`margin` is the least change that a player would notice. A `share` runs from 0 to 1."""

    name: str
    label: str
    margin: float
    share: bool
    column: int = -1


def with_general_metrics(declared: Mapping[str, Any], cooperative: bool) -> dict[str, Any]:
    """A `[metrics]` table with those that every game has, whose label and margin it may change."""
    win, label = ("win", "Games won") if cooperative else ("win_{n}", "Seat {n}'s share of wins")
    general = {
        win: {"label": label, "margin": 0.02, "share": True},
        "decisions": {"label": "Decisions made", "margin": 10},
        "capped": {"label": "Games cut short as endless", "margin": 0.01, "share": True},
    }
    table = {win: {}, **declared}
    return table | {name: general[name] | dict(table.get(name, {})) for name in general}


def row_layout(spec: Spec) -> np.dtype[Any]:
    """One game's results: nothing but floats, so that rows are also a plain matrix."""
    fields = []
    _refuse_clashes(spec)
    for name, metric in spec.metrics.items():
        if name not in _FROM_ENGINE:
            shape = (_most(spec, metric.count),) if name.endswith("{n}") else ()
            fields.append((stem_of(name), np.dtype(("f8", shape))))
    return layout([("outcome", Outcome.__dtype__), ("metrics", layout(fields or [("_", "f8")]))])


def metrics_of(spec: Spec, rules: Mapping[str, Any], seats: int, row: Any) -> dict[str, Metric]:
    """Every metric under these rules, in the declared order. `row` is a compiled game's layout."""
    if ("win_{n}" if spec.cooperative else "win") in spec.metrics:
        wins = "win" if spec.cooperative else "win_{n}"
        raise InputError(f"[metrics]: this game's wins are the metric `{wins}`. Use that name.")
    found: dict[str, Metric] = {}
    for pattern, declared in spec.metrics.items():
        first, count = len(found), 1
        if row is not None:
            part, offset = row.fields["outcome" if pattern in _FROM_ENGINE else "metrics"]
            first = (offset + part.fields[stem_of(pattern)][1]) // 8
        if pattern.endswith("{n}"):
            _most(spec, declared.count)
            count = {**rules, "seats": seats}[declared.count]
        for n in range(1, count + 1):
            name, label = (text.replace("{n}", str(n)) for text in (pattern, declared.label))
            found[name] = Metric(name, label, declared.margin, declared.share, first + n - 1)
    return found


def _refuse_clashes(spec: Spec) -> None:
    """Two metrics that shared a name or a field would hide one another."""
    for pattern in (name for name in spec.metrics if name.endswith("{n}")):
        for name in spec.metrics:
            same = stem_of(name) == stem_of(pattern) or re.sub(r"\d+$", "{n}", name) == pattern
            if same and name != pattern:
                raise InputError(
                    f"[metrics]: `{name}` clashes with `{pattern}`. Rename it, or give the label "
                    f'and margin to all of them, as "{pattern}".'
                )


def stem_of(name: str) -> str:
    """`score` for `score_{n}`: the name of the field that `measure` sets."""
    return name.removesuffix("{n}").rstrip("_")


def _most(spec: Spec, count: str) -> int:
    if count == "seats":
        return MOST_SEATS
    if count not in spec.parameters or spec.parameters[count].kind != "int":
        raise InputError(f"a metric's `count` is `seats` or a whole-number parameter: `{count}`.")
    return int(bounds(spec.parameters[count])[1])
