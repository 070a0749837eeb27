"""One full set of rule values and components, and changes to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.rules.components import (
    Row,
    headers_for,
    keys_of,
    read_component,
    read_counts,
    write_counts,
)
from ludometry.analysis.model.rules.spec import Derived, Parameter, Spec, Value
from ludometry.analysis.model.rules.values import checked, find, plain, under_rules


@dataclass(frozen=True, eq=False)
class RuleSet:
    """`own` holds the parameters that are not cells of a component. It is never changed."""

    spec: Spec
    own: Mapping[str, Any]
    components: Mapping[str, list[Row]]

    @classmethod
    def defaults(cls, spec: Spec, folders: list[Path]) -> "RuleSet":
        """The declared defaults. A component's file is taken from the first folder that has it."""
        components = {}
        for name, declared in spec.components.items():
            paths = [folder / declared.file for folder in folders]
            path = next((path for path in paths if path.exists()), paths[-1])
            components[name] = read_component(name, declared, path)
        own = {}
        for name, parameter in spec.parameters.items():
            if parameter.cells is None:
                if parameter.default is None:
                    raise InputError(f"the parameter `{name}` needs a `default`.")
                own[name] = checked(name, parameter.default, parameter)
        return cls(spec, own, components)._linked()

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """Every parameter, with the dotted ones such as `table.row.column`."""
        found = {name: self.with_options(it) for name, it in self.spec.parameters.items()}
        for name, (component, index, cell) in self._dotted.items():
            declared = self.spec.components[component]
            column = self.with_options(declared.columns[cell])
            shared = {key: getattr(column, key) for key in Value.model_fields}
            shared["default"] = self.components[component][index][cell]
            found[name] = Parameter.model_construct(
                **shared, origin=column.origin or declared.origin
            )
        return found

    @cached_property
    def values(self) -> dict[str, Any]:
        """The value of every parameter."""
        found = {}
        for name, parameter in self.spec.parameters.items():
            if parameter.cells is None:
                found[name] = self.own[name]
            else:
                table = parameter.cells.component
                declared, rows = self.spec.components[table], self.components[table]
                found[name] = read_counts(parameter, declared, rows)
        for name, (component, index, cell) in self._dotted.items():
            found[name] = self.components[component][index][cell]
        return found

    @cached_property
    def _dotted(self) -> dict[str, tuple[str, int, str]]:
        return {
            f"{name}.{key}.{cell}": (name, index, cell)
            for name, declared in self.spec.components.items()
            if declared.key
            for index, key in enumerate(keys_of(declared, self.components[name]))
            for cell, column in declared.columns.items()
            if column.tunable
            and not (declared.as_typed and isinstance(self.components[name][index][cell], str))
        }

    def with_options(self, declared: Any) -> Any:
        """A declaration whose options, if they are the rows of a component, are filled in."""
        if not declared.options_from:
            return declared
        keys = []
        for name in filter(None, (declared.options_from, declared.more_options_from)):
            table = find("component", name, self.components)
            keys += [row[self.spec.components[table].key or ""] for row in self.components[table]]
        return declared.model_copy(update={"options": list(dict.fromkeys(keys))})

    def worked_out(self, declared: Derived) -> Derived:
        """A weight or an argument, with its default, range and options under these rules."""
        worked: Derived = self.with_options(under_rules(declared, self.values))
        return worked

    def changed(
        self, changes: Mapping[str, Any], headers: Mapping[str, str] | None = None
    ) -> "RuleSet":
        """These rules with some parameters, list entries (`name.1`) or components replaced."""
        tables = {plain(name): name for name in self.components}
        files = {tables[plain(key)]: it for key, it in changes.items() if plain(key) in tables}
        own = headers_for({name: self.spec.components[name] for name in files}, headers or {})
        replaced = {
            name: read_component(name, self.spec.components[name], given, own[name])
            for name, given in files.items()
        }
        rules = RuleSet(self.spec, self.own, {**self.components, **replaced})
        for key, given in changes.items():
            if plain(key) not in tables:
                name, value = rules.resolve(key, given)
                cells = rules.parameters[name].cells
                if cells and cells.component in replaced:
                    raise InputError(
                        f"`{name}` sets counts of the `{cells.component}`, which is given too. "
                        "Change the counts in that file, or leave it out."
                    )
                rules = rules._with_value(name, value)
        return rules._linked()

    def resolve(self, key: str, given: Any) -> tuple[str, Any]:
        """The parameter that `key` names or is an entry of, and its whole new value."""
        stem, _, entry = str(key).strip().rpartition(".")
        known = [*self.parameters, *self.components]
        name = find("parameter", stem if stem and entry.isdecimal() else key, known)
        if name in self.components:
            raise InputError(f"`{name}` is a component: give it a file, as in {name}=mine.csv.")
        declared = self.parameters[name]
        if stem and entry.isdecimal():
            entries = list(self.values[name]) if declared.length else []
            if not 1 <= int(entry) <= len(entries):
                has = f"entries 1 to {len(entries)}" if entries else "no entries: it is not a list"
                raise InputError(f"there is no `{key}`: `{name}` has {has}.")
            entries[int(entry) - 1] = given
            given = entries
        return name, checked(name, given, declared)

    def _with_value(self, name: str, value: Any) -> "RuleSet":
        if name in self.own:
            return RuleSet(self.spec, {**self.own, name: value}, self.components)
        parameter = self.parameters[name]
        if parameter.cells is not None:
            table = parameter.cells.component
            declared = self.spec.components[table]
            rows = write_counts(name, parameter, declared, self.components[table], value)
        else:
            table, index, cell = self._dotted[name]
            rows = list(self.components[table])
            rows[index] = rows[index].but(**{cell: value})
        return RuleSet(self.spec, self.own, {**self.components, table: rows})

    def _linked(self) -> "RuleSet":
        """Check each value that names a row of a component, now that all of them are known."""
        own = {
            name: checked(name, value, self.parameters[name])
            if self.parameters[name].options_from
            else value
            for name, value in self.own.items()
        }
        components = dict(self.components)
        for name, declared in self.spec.components.items():
            for cell, column in declared.columns.items():
                if column.options_from:
                    linked = self.with_options(column)
                    components[name] = [_linked_row(row, cell, linked) for row in components[name]]
        return RuleSet(self.spec, own, components)


def _linked_row(row: Row, cell: str, column: Value) -> Row:
    if row[cell] is None:
        return row
    try:
        return row.but(**{cell: checked(cell, row[cell], column)})
    except InputError as error:
        raise InputError(f"{row.where}: {error}") from None
