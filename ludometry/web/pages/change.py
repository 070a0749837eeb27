"""The Change page: the rules and tables, beside what their changes move."""

from functools import partial
from typing import Any

from nicegui import html, ui

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import figures, listed, titled
from ludometry.analysis.measure.effects import Effect
from ludometry.web.home import ORIGINAL
from ludometry.web.jobs import rules
from ludometry.web.jobs.comparing import Moved, what_moved
from ludometry.web.jobs.rules import Outline
from ludometry.web.pages.form import RuleLine, TableEditor
from ludometry.web.pages.parts import (
    Work,
    box,
    button,
    capitalised,
    command_line,
    field,
    named,
    select,
    tabs_of,
)
from ludometry.web.pages.visit import Visit

_RULES = "[rules]"
"""The form's tab. No table can have this name."""
_MOST_UNFILTERED = 8


class ChangePage:
    """Compares the rules that are open with a saved version, whenever either changes."""

    def __init__(self, visit: Visit) -> None:
        self._visit, self._part = visit, _RULES
        self._outline: Outline | None = None
        self._shape: Any = None
        self._compared: Any = None
        self._lines: dict[str, RuleLine] = {}
        self._editor: TableEditor | None = None
        with box("editing panel"):
            self._tabs, self._form = box("parts"), box("form")
        with box("moved panel"):
            with box("heading"):
                html.h2("What moved")
                self._against = select([visit.kept.against], visit.kept.against, "Compared with")
                self._against.on_value_change(self._compare_with)
                visit.how_to_study()
            self._work = Work(visit.workers, "study")
            self._result = box("findings")
            with box("saving"):
                self._name = field("Name this version").on("keydown.enter", self._save)
                button("Save", self._save, main=True)
                self._refusal = ui.label().classes("refusal").props("role=alert")
                self._writing = Work(visit.workers, "table")
        visit.watchers.append(self._follow)

    def _compare_with(self, event: Any) -> None:
        if event.value != self._visit.kept.against:
            self._visit.turn_to(against=event.value)

    def _follow(self) -> None:
        visit, outline = self._visit, self._visit.outline
        if outline is None or visit.kept.page != "Change":
            return
        against = visit.kept.against if visit.kept.against in visit.versions else ORIGINAL
        visit.keep(against=against)
        if (visit.versions, against) != (self._against.options, self._against.value):
            self._against.set_options(visit.versions, value=against)
        if outline is not self._outline:
            self._outline = outline
            self._show_rules(outline)
        sides = visit.rules_of(against), outline.rules, visit.kept.how
        if sides != self._compared:
            self._compared = sides
            self._compare(outline, *sides)

    def _show_rules(self, outline: Outline) -> None:
        shape = (
            {name: it.declared for name, it in outline.form.items()},
            {name: (it.columns, it.meaning, it.origin) for name, it in outline.tables.items()},
        )
        if shape == self._shape:
            for name, line in self._lines.items():
                line.show(outline.form[name])
            if self._editor:
                self._editor.show(outline.tables[self._part])
            return
        self._shape = shape
        part = self._part if self._part in outline.tables else _RULES
        part = next(iter(outline.tables), part) if part == _RULES and not outline.form else part
        labels = {_RULES: "Rules", **{name: titled(name) for name in outline.tables}}
        with self._tabs.clear():
            tabs_of(labels, part, self._open).props("dense align=left")
        self._open(part)

    def _open(self, part: str) -> None:
        visit, outline = self._visit, self._outline
        assert outline is not None
        self._part, self._lines, self._editor = part, {}, None
        with self._form.clear():
            if part != _RULES:
                self._editor = TableEditor(visit, part, outline.tables[part])
                return
            if len(outline.form) > _MOST_UNFILTERED:
                search = named(field(placeholder="Find a rule"), "Find a rule").classes("search")
                search.on_value_change(lambda it: self._find(it.value))
            self._lines = {name: RuleLine(visit, name, it) for name, it in outline.form.items()}
            if not outline.form:
                html.p("This game has no parameters. They go under [parameters] in rules.toml.")

    def _find(self, words: str) -> None:
        for rule in self._lines.values():
            rule.line.visible = all(it in rule.words for it in words.lower().split())

    def _compare(self, outline: Outline, old: rules.Rules, new: rules.Rules, how: Any) -> None:
        self._work.cancel()
        if old != new:
            self._result.classes("stale")
            for waiting in [it for it in self._result if "waiting" in it.classes]:
                waiting.delete()
            self._work.start("Comparing", partial(what_moved, old, new, how), self._show)
            return
        with self._result.clear().classes(remove="stale"):
            html.p(
                "Change a rule or a card, and both rule sets are played on the same luck. "
                "To compare two versions, open one at the top, and choose the other here."
            ).classes("waiting")

    def _show(self, moved: Moved) -> None:
        with self._result.clear().classes(remove="stale"):
            html.p(moved.headline).classes("headline")
            with box("standing"):
                look = "A rough look" if moved.rough else "Measured"
                html.span(f"{look}: {moved.games:,} simulated games a side").classes(
                    "flag unsure" if moved.rough else "flag"
                )
                html.span(moved.players).classes("flag" if moved.settled else "flag unsure")
            ends = [
                abs(end) / it.metric.margin
                for it, _, _ in moved.effects
                for end in (it.difference.low, it.difference.high)
                if it.metric.margin and end == end
            ]
            with box("effects", "table"):
                with html.tr():
                    for heading in ("Metric", "Before", "After", "Difference", "In margins", ""):
                        html.th(heading)
                for effect, before, after in moved.effects:
                    _effect(effect, before, after, 1.05 * max([2.0, *ends]))
            for note in moved.notes:
                html.p(note).classes("note")
            if not moved.settled:
                html.p("This command waits for them to learn, so it will differ:").classes("note")
            command_line(moved.command)

    def _save(self) -> None:
        visit, outline = self._visit, self._visit.outline
        assert outline is not None
        try:
            folder = visit.home.place_for(self._name.value.strip())
        except InputError as error:
            self._refusal.set_text(capitalised(str(error)))
            return
        self._refusal.text, version = "", visit.kept.version
        changes = f", with {listed(outline.changes)}" * bool(outline.changes)
        job = partial(rules.save, outline.rules, folder, f"Saved from {version}{changes}.")

        def saved(name: str) -> None:
            self._name.value = ""
            visit.keep(drafts={**visit.kept.drafts, version: {}})
            visit.open(name)
            ui.notify(f"Saved as {folder}")

        self._writing.start("Saving", job, saved, self._refusal.set_text)


def _effect(effect: Effect, before: str, after: str, reach: float) -> None:
    """A row of the table. Its bar is the interval, over a band of one margin each way."""
    metric, found = effect.metric, effect.difference
    mean, interval = figures(found, metric.share, signed=True)
    with html.tr().classes(effect.verdict):
        with html.td(metric.label):
            html.small(metric.name)
        html.td(before)
        html.td(after)
        with html.td(mean):
            html.small(f"({interval})" if " to " in interval else interval)
        with html.td(), box("interval") as bar:
            if metric.margin and found.low <= found.high:
                places = {"low": found.low, "mean": found.mean, "high": found.high}
                for name, value in (places | {"margin": metric.margin}).items():
                    bar.style[f"--{name}"] = f"{50 * value / metric.margin / reach:.2f}%"
                html.i()
                html.b()
        html.td(effect.verdict.replace("-", " "))
