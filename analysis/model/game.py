"""A game under one set of rules."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.code import Code, built_in_code, designers_code
from ludometry.analysis.model.metrics import Metric, metrics_of, row_layout
from ludometry.analysis.model.plain_code import PlainCode, of_its_kind
from ludometry.analysis.model.rules.arithmetic import evaluate
from ludometry.analysis.model.rules.packing import fields_of, pack
from ludometry.analysis.model.rules.ruleset import RuleSet
from ludometry.analysis.model.rules.spec import Spec
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.plain.box import Box
from ludometry.kernels.engine.play import MOST_SEATS
from ludometry.kernels.kit.records import Record, layout


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game with its rules, from `ludometry.load`. `with_rules` makes a changed copy."""

    name: str
    """The built-in id, or the name of the designer's folder."""
    source: str
    """What was typed to load it."""
    base: str | None
    """The built-in game that it is or starts from."""
    code_file: Path | None
    """The designer's code, if there is any."""
    defaults: RuleSet
    ruleset: RuleSet
    changes: Mapping[str, Any] = field(default_factory=dict)
    """What `with_rules` has been given since loading."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The headers that its components' files were read with."""

    @property
    def spec(self) -> Spec:
        """The game's declarations."""
        return self.ruleset.spec

    @property
    def title(self) -> str:
        """The game's title."""
        return self.spec.title

    @property
    def rules(self) -> dict[str, Any]:
        """The value of each parameter."""
        return copy.deepcopy(self.ruleset.values)

    @property
    def components(self) -> dict[str, list[Any]]:
        """The rows of each component."""
        return copy.deepcopy(dict(self.ruleset.components))

    @cached_property
    def seats(self) -> int:
        """How many seats play."""
        return self._whole("seats", self.spec.seats, MOST_SEATS)

    @property
    def contested(self) -> bool:
        """Whether seats play against each other, rather than against the game."""
        return not self.spec.cooperative and self.seats > 1

    @property
    def plain(self) -> bool:
        """Whether its rules are a function `play(table)` in ordinary Python, and not kernels."""
        return isinstance(self.code, PlainCode)

    @property
    def searchable(self) -> bool:
        """Whether `search:N` can play it, which takes a state that can be copied."""
        return not self.plain

    @property
    def has_standing(self) -> bool:
        """Whether it says how well each seat is doing before the end."""
        return self.code.hook("standing") is not None

    @cached_property
    def cap(self) -> int:
        """The number of decisions at which a game is cut short."""
        return self._whole("max_decisions", self.spec.max_decisions, 10_000_000)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        """What is measured in each game."""
        row = None if self.plain else row_layout(self.spec)
        return metrics_of(self.spec, self.ruleset.values, self.seats, row)

    def metric(self, name: str) -> Metric:
        """One metric, by a name that a person typed."""
        return self.metrics[find("metric", name, self.metrics)]

    def origin(self, name: str) -> str:
        """Where a parameter's value or a component comes from."""
        if name in self.spec.components:
            same = self.ruleset.components[name] == self.defaults.components[name]
            return self.spec.components[name].origin if same else "yours"
        same = self.ruleset.values[name] == self.defaults.values.get(name)
        return self.ruleset.parameters[name].origin if same else "yours"

    def with_rules(
        self, changes: Mapping[str, Any], columns: Mapping[str, str] | None = None
    ) -> "Game":
        """This game with some parameters or components changed.

        A component takes a file or a list of rows. `columns` names the header of a file's column
        where it cannot be told.
        """
        if not changes:
            return self
        ruleset = self.ruleset.changed(changes, columns)
        given = {key: value for key, value in self.changes.items() if key not in changes}
        changed = replace(
            self,
            ruleset=ruleset,
            changes={**given, **changes},
            columns={**self.columns, **(columns or {})},
        )
        vars(changed)["code"] = self.code
        return changed.validated()

    def as_declared(self) -> "Game":
        """The game under its default rules. If it has those, it is this very one."""
        if (self.ruleset.values, self.ruleset.components) == (
            self.defaults.values,
            self.defaults.components,
        ):
            return self
        home = replace(self, ruleset=self.defaults, changes={}, columns={})
        vars(home)["code"] = self.code
        return home.validated()

    def validated(self) -> "Game":
        """This game, once it is known that its rules can be played."""
        _ = self.box if self.plain else (self.code.engine, self.packed)
        _ = self.metrics, self.cap
        return self

    @cached_property
    def code(self) -> Code:
        """The game's kernels and Python hooks."""
        if self.code_file is None:
            return built_in_code(self.base, self.spec.max_actions)
        return of_its_kind(designers_code(self.code_file, self.spec.max_actions, self.spec.checked))

    @property
    def plain_code(self) -> PlainCode:
        """The code of a game in ordinary Python."""
        assert isinstance(self.code, PlainCode)
        return self.code

    @cached_property
    def box(self) -> Box:
        """What a game in ordinary Python is played from."""
        return self.plain_code.box(self.ruleset, self.seats, self.cap)

    @cached_property
    def packed(self) -> Any:
        """The `rules` record in an array of one: the parameters, then what `prepare` derives."""
        declared = {name: self.ruleset.parameters[name] for name in self.spec.parameters}
        columns = fields_of(declared)
        if tables := self.code.hook("Tables"):
            columns += [(name, tables.__dtype__[name]) for name in tables.__dtype__.names]
        names = [name for name, _ in columns]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"`{twice[0]}` is both a parameter and a field of `Tables`.")
        packed = np.zeros(1, layout(columns))
        pack(packed[0], declared, self.ruleset.values)
        if prepare := self.code.hook("prepare"):
            with self.code.running():
                prepare(Record.over(packed[0]), self.components)
        return packed

    def _whole(self, key: str, declared: int | str, most: int) -> int:
        value = evaluate(declared, self.ruleset.values)
        if not (isinstance(value, int) and 1 <= value <= most):
            raise InputError(f"`{key}` must be a whole number from 1 to {most:,}, not {value}.")
        return value

    def __getstate__(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def __repr__(self) -> str:
        return f"<Game {self.name}{f' with {dict(self.changes)}' if self.changes else ''}>"
