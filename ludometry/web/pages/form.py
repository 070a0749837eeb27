"""The rules as a form, and each component as a table to edit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import html, ui

from ludometry.analysis.display.wording import titled
from ludometry.analysis.model.rules.values import spell
from ludometry.web.jobs.rules import Rows, Rule, Table
from ludometry.web.pages.parts import ORIGINS, box, button, field, named, select
from ludometry.web.pages.visit import Visit

_TYPED = "(it) => emit(it?.target ? it.target.value : it)"


def _origin(origin: str, source: str = "") -> None:
    html.span(ORIGINS[origin] + f": {source}" * bool(source)).classes(f"origin {origin}")


class RuleLine:
    """One rule: its name, meaning and origin, beside the control that changes it."""

    def __init__(self, visit: Visit, name: str, rule: Rule) -> None:
        self._visit, self._name, self._rule = visit, name, rule
        declared, self._following = rule.declared, False
        self.words = f"{name} {titled(name)} {declared.meaning} {ORIGINS[declared.origin]}".lower()
        with box("rule") as self.line:
            with box("about"):
                html.h3(titled(name))
                _origin(declared.origin, declared.source)
                html.p(declared.meaning)
            with box("control"):
                self._control = named(self._make_control(rule), titled(name))
                with box("was") as self._was:
                    self._saved = ui.label()
                    back = button("Put back", self._put_back).props("flat dense")
                    named(back, f"Put back {titled(name)}")
            self._refusal = ui.label().classes("refusal").props("role=alert")
        self.show(rule)

    def _make_control(self, rule: Rule) -> Any:
        declared = rule.declared
        if declared.length is None and declared.kind == "bool":
            return ui.switch(value=rule.value, on_change=lambda it: self._set(it.value))
        if declared.length is None and declared.kind == "choice":
            return select(declared.options, rule.value, on_change=lambda it: self._set(it.value))
        typed = field(value=spell(rule.value))
        typed.on("change", lambda it: self._set(it.args), js_handler=_TYPED)
        if declared.length is None:
            typed.props(f"type=number step={1 if declared.kind == 'int' else 'any'}")
        ui.label(rule.allowed).classes("note")
        return typed

    def show(self, rule: Rule) -> None:
        """Follow the rules, without disturbing what is being typed."""
        changed, typed = rule.value != rule.saved, isinstance(self._control, ui.input)
        if rule.value != self._rule.value or self._refusal.text:
            self._following = True
            self._control.value = spell(rule.value) if typed else rule.value
        self._rule, self._following = rule, False
        self._saved.text, self._was.visible = f"Was {spell(rule.saved) or 'none'}", changed
        self._refusal.text = ""
        self.line.classes("changed" * changed, remove="changed")

    def _put_back(self) -> None:
        self._set(self._rule.saved)

    def _set(self, value: Any) -> None:
        if not self._following:
            self._visit.edit({self._name: value}, self._refusal.set_text)


class TableEditor:
    """A grid whose edits apply at once. Rows that the game refuses stay, to be mended."""

    def __init__(self, visit: Visit, name: str, table: Table) -> None:
        self._visit, self._name, self._table = visit, name, table
        self._rows: Rows = []
        self._at = -1
        with box("about"):
            _origin(table.origin)
            html.p(table.meaning)
        columns = [
            {
                "field": f"c{place}",
                "headerName": titled(column),
                "headerTooltip": meaning,
                "cellClassRules": {"changed": f"data.changed.includes({place})"},
            }
            for place, (column, meaning) in enumerate(table.columns.items())
        ]
        options = {
            "columnDefs": columns,
            "defaultColDef": {"editable": True, "cellDataType": False, "sortable": False},
            "autoSizeStrategy": {"type": "fitCellContents", "scaleUpToFitGridWidth": True},
            "stopEditingWhenCellsLoseFocus": True,
            "suppressMovableColumns": True,
            "singleClickEdit": True,
            "rowHeight": 34,
            "headerHeight": 36,
            ":getRowId": "(it) => String(it.data.place)",
            "rowData": self._lay_out(table.rows),
        }
        self._grid = ui.aggrid(options, auto_size_columns=False)
        self._grid.classes("map" if list(table.columns) == ["row"] else "")
        self._grid.on("cellValueChanged", self._typed, ["rowIndex", "colId", "newValue"])
        self._grid.on("cellFocused", self._focused, ["rowIndex"])
        self._refusal = ui.label().classes("refusal").props("role=alert")
        with box("tools"):
            button("Copy the row", partial(self._with_row, lambda row: [row, dict(row)]))
            button("Remove the row", partial(self._with_row, lambda row: []))
            self._back = button("Put back", lambda: self._apply(self._table.saved))
        self._fit()

    def show(self, table: Table) -> None:
        """Follow the rules. Rows that have just been typed here keep their order."""
        self._table, self._refusal.text = table, ""
        self._draw(self._rows if self._name in self._visit.edited else table.rows)

    def _draw(self, rows: Rows) -> None:
        self._grid.run_grid_method("setGridOption", "rowData", self._lay_out(rows))
        self._fit()

    def _fit(self) -> None:
        self._grid.style(f"--rows: {len(self._rows)}")
        self._back.enabled = self._rows != self._table.saved

    def _lay_out(self, rows: Rows) -> list[dict[str, Any]]:
        self._rows, table = [dict(it) for it in rows], self._table

        def identity(place: int, row: dict[str, str]) -> Any:
            return tuple(row[it] for it in table.identity) or place

        saved = {identity(place, row): row for place, row in enumerate(table.saved)}
        laid = []
        for place, row in enumerate(rows):
            was = row if row in table.saved else saved.get(identity(place, row), {})
            changed = [at for at, column in enumerate(row) if was.get(column) != row[column]]
            cells = {f"c{at}": text for at, text in enumerate(row.values())}
            laid.append({"place": place, "changed": changed, **cells})
        return laid

    def _focused(self, event: Any) -> None:
        self._at = self._at if event.args.get("rowIndex") is None else event.args["rowIndex"]

    def _typed(self, event: Any) -> None:
        column = list(self._table.columns)[int(event.args["colId"][1:])]
        self._rows[event.args["rowIndex"]][column] = event.args.get("newValue") or ""
        self._apply(self._rows)

    def _with_row(self, change: Callable[[dict[str, str]], Rows]) -> None:
        if not 0 <= self._at < len(self._rows):
            self._refusal.set_text("Click a row first.")
            return
        rows, at = self._rows, self._at
        self._apply([*rows[:at], *change(rows[at]), *rows[at + 1 :]])

    def _apply(self, rows: Rows) -> None:
        self._draw(rows)
        self._visit.edit({self._name: [dict(it) for it in rows]}, self._refusal.set_text)
