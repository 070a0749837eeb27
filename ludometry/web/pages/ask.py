"""The Ask page: a few options for each command, and its result."""

import hashlib
import secrets
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nicegui import app, html, ui

from ludometry.analysis.display.wording import titled
from ludometry.web.jobs import asking
from ludometry.web.jobs.asking import Shown
from ludometry.web.jobs.rules import Outline
from ludometry.web.pages.parts import Work, box, button, command_line, field, select, tabs_of
from ludometry.web.pages.visit import Visit

_TOPICS = {
    "Questions": "Each is answered in words, checked, and mended where it fails.",
    "Cards": "Which cards are too strong, and which too weak?",
    "Balance": "One set of changes that mends what the questions find.",
    "Dice": "Exact odds. Part several expressions with a semicolon.",
    "Replay": "One game among bots, move by move, with nothing hidden.",
    "Report": "All of the findings on one page, to keep or to send.",
}


class AskPage:
    """Each topic keeps its own work and its last result while another is open."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        with box("topics", "nav"):
            labels = {name: name for name in _TOPICS}
            tabs_of(labels, visit.kept.topic, lambda it: visit.turn_to(topic=it)).props("dense")
            visit.how_to_study()
        self._topics = {name: _Topic(visit, name) for name in _TOPICS}


class _Topic:
    def __init__(self, visit: Visit, name: str) -> None:
        self._visit, self._name = visit, name
        self._offered: Any = None
        self._shown: Shown | None = None
        with box("topic panel") as self._place:
            html.h2(name)
            html.p(_TOPICS[name]).classes("lead")
            self._controls = box("controls")
            self._work = Work(visit.workers, "study")
            self._outdated = ui.label("The rules have changed since this was asked.")
            self._outdated.classes("flag unsure")
            self._result = box("answer")
        visit.watchers.append(self._follow)

    def _follow(self) -> None:
        kept, outline = self._visit.kept, self._visit.outline
        self._place.visible = kept.topic == self._name
        if outline is None or kept.page != "Ask" or not self._place.visible:
            return
        columns = {name: it.columns for name, it in outline.tables.items()}
        if (offered := (outline.questions, columns, list(outline.form))) != self._offered:
            self._offered = offered
            with self._controls.clear():
                getattr(self, f"_{self._name.lower()}")(outline)
        rules, shown = kept.answers.get(self._name, (None, None))
        self._outdated.visible = self._name != "Dice" and rules not in (None, outline.rules)
        if shown is not None and shown is not self._shown:
            self._shown = shown
            self._show(shown)

    def _run(self, job: Callable[..., Shown], *given: Any) -> None:
        visit = self._visit
        assert visit.outline is not None
        rules = visit.outline.rules

        def done(shown: Shown) -> None:
            self._result.classes(remove="stale")
            visit.turn_to(answers={**visit.kept.answers, self._name: (rules, shown)})

        study = () if job is asking.dice else (rules, visit.kept.how)
        self._result.classes("stale")
        again = partial(self._run, job, *given)  # under the rules as they are by then
        self._work.start("Working", partial(job, *study, *given), done, again=again)

    def _questions(self, outline: Outline) -> None:
        first = next(iter(outline.questions))
        question = select({**outline.questions, "": "All of them"}, first, "Question")
        question.classes("wide")
        button("Ask", lambda: self._run(asking.ask, question.value), main=True)

    def _cards(self, outline: Outline) -> None:
        tables = {name: it for name, it in outline.tables.items() if list(it.columns) != ["row"]}
        if not tables:
            html.p("This game has no table of cards.").classes("note")
            return

        columns = {it: titled(it) for table in tables.values() for it in table.columns}
        table = select({"": "All", **{it: titled(it) for it in tables}}, "", "Table")
        price = select({"": "None", **columns}, "", "Find a fair value for")
        matchups = ui.checkbox("Each against each, as factions")
        run = partial(self._run, asking.cards)
        button("Weigh the cards", lambda: run(table.value, price.value, matchups.value), main=True)

    def _balance(self, outline: Outline) -> None:
        names = {it: titled(it) for it in (*outline.form, *outline.tables)}
        keep = select(names, [], "Leave these as they are", multiple=True).classes("wide")
        button("Find changes", lambda: self._run(asking.balance, list(keep.value)), main=True)

    def _dice(self, outline: Outline) -> None:
        def run() -> None:
            self._run(asking.dice, [it.strip() for it in typed.value.split(";") if it.strip()])

        typed = field("Expression", placeholder="3d6+2 > 2d8; 4d6kh3; draw(6, 10, 40) >= 2")
        typed.classes("wide").props("stack-label").on("keydown.enter", run)
        button("Work it out", run, main=True)

    def _replay(self, outline: Outline) -> None:
        def run() -> None:
            typed = index.value.strip()
            self._run(asking.replay, int(typed) if typed.isdecimal() else typed or 0)

        index = field("Game number", "0").props("type=number min=0").on("keydown.enter", run)
        button("Watch", run, main=True)

    def _report(self, outline: Outline) -> None:
        button("Write the report", lambda: self._run(asking.report, self._visit.home.reports), True)

    def _show(self, shown: Shown) -> None:
        with self._result.clear():
            command_line(shown.command)
            if shown.patch:
                with box("tools"):
                    button("Try these changes", partial(self._try, shown.patch), main=True)
                    self._refusal = ui.label().classes("refusal").props("role=alert")
            if shown.html:
                ui.html(shown.html).classes("result")
            if shown.page:
                html.iframe(srcdoc=shown.page, sandbox="allow-scripts", title=self._name)
            if shown.file:
                address = f"{_served(shown.file.parent)}/{quote(shown.file.name)}"
                html.a(f"Open {shown.file} in a tab of its own", href=address, target="_blank")
                html.iframe(src=f"{address}?{secrets.token_hex(4)}", title=self._name)

    def _try(self, patch: Mapping[str, Any]) -> None:
        """The patch goes onto the rules that it was found for."""
        visit = self._visit
        rules, _ = visit.kept.answers[self._name]
        if visit.outline is None or visit.outline.rules != rules:
            self._refusal.set_text("These are for other rules. Find changes again.")
            return
        visit.keep(page="Change")
        visit.edit(patch, self._refused)

    def _refused(self, message: str) -> None:
        self._refusal.text = message
        self._visit.turn_to(page="Ask")


@cache
def _served(folder: Path) -> str:
    """The address of a folder of reports."""
    address = f"/reports/{hashlib.sha256(bytes(folder)).hexdigest()[:8]}"
    app.add_static_files(address, folder, max_cache_age=0)
    return address
