"""Pieces that every page uses. Whatever they are given is set as text, never as HTML."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

from nicegui import background_tasks, html, ui

from ludometry.analysis.base.errors import InputError
from ludometry.web.workers import Workers

ORIGINS = {
    "rulebook": "Rulebook",
    "reading": "Our reading",
    "stand-in": "Our stand-in",
    "yours": "Yours",
}


def box(classes: str, tag: str = "div") -> ui.element:
    """An element to put others in."""
    return ui.element(tag).classes(classes)


def named(element: Any, name: str) -> Any:
    """The element, with a name for screen readers."""
    element.props["aria-label"] = name
    return element


def button(text: str, action: Callable[[], Any], main: bool = False) -> ui.button:
    """A `main` button is filled."""
    look = "unelevated" if main else "outline"
    return ui.button(text, on_click=lambda: action()).props(f"no-caps no-wrap :ripple=false {look}")


def select(options: Any, value: Any, label: str | None = None, **more: Any) -> ui.select:
    """A drop-down list."""
    made = ui.select(options, value=value, label=label, **more)
    return made.props("dense outlined options-dense behavior=menu transition-duration=0")


def tabs_of(labels: Mapping[str, str], value: str, turned: Callable[[str], None]) -> ui.tabs:
    """A row of tabs. `turned` is given the name of each that is opened."""
    with ui.tabs().props("no-caps") as made:
        for name, label in labels.items():
            ui.tab(name, label).props(":ripple=false")
    made.value = value
    return made.on_value_change(lambda event: turned(str(event.value)))


def field(label: str | None = None, value: str = "", placeholder: str | None = None) -> ui.input:
    """A line to type on."""
    made = ui.input(label, value=value, placeholder=placeholder)
    return made.props("dense outlined hide-bottom-space autocomplete=off spellcheck=false")


def capitalised(message: str) -> str:
    """An error's message, standing alone. A file's name keeps its spelling."""
    return message.capitalize()[:1] + message[1:] if message.split(" ")[0].isalpha() else message


def command_line(line: str) -> None:
    """The command that repeats a result, with a button to copy it."""
    with box("command-line"):
        html.code(line)
        copy = ui.button(icon="content_copy").props("flat dense round size=sm color=grey-8")
        named(copy, "Copy the command").on("click", lambda: ui.clipboard.write(line))


class Work:
    """One job at a time, with its progress, a way to cancel it, and what went wrong."""

    def __init__(self, workers: Workers, kind: str) -> None:
        self._workers, self._kind = workers, kind
        self._task: asyncio.Task[None] | None = None
        self._again: Callable[[], None] = lambda: None
        with box("work") as self._place:
            with box("progress").props("role=status") as self._progress:
                with box("doing"):
                    self._doing, self._step = ui.label(), ui.label()
                self._bar = ui.linear_progress(show_value=False, size="4px").props("rounded")
                button("Cancel", self._cancelled)
            with box("trouble").props("role=alert") as self._trouble:
                self._message = ui.label()
                button("Try again", lambda: self._again())
        self._place.client.on_delete(self._abandon)
        self.cancel()

    @property
    def busy(self) -> bool:
        """Whether a job is running."""
        return self._task is not None

    def start(
        self,
        doing: str,
        job: Callable[[], Any],
        then: Callable[[Any], None],
        failed: Callable[[str], object] | None = None,
        again: Callable[[], None] | None = None,
    ) -> None:
        """Run a job in place of any other. An error is shown here, unless `failed` takes it."""

        async def run() -> None:
            message = ""
            try:
                await self._workers.run(self._kind, job, then, self._told)
            except InputError as error:
                message = capitalised(str(error))
            if self._task is asyncio.current_task():
                self._task = None
                self.cancel()
                if message:
                    (failed or self._show_trouble)(message)

        self.cancel()
        self._again = again or (lambda: self.start(doing, job, then, failed))
        self._told(doing, None)
        self._progress.visible = True
        self._task = background_tasks.create(run(), context=self._place)

    def cancel(self) -> None:
        """Stop, and show nothing."""
        self._abandon()
        self._progress.visible = self._trouble.visible = False

    def _abandon(self) -> None:
        if self._task is not None:
            self._task.cancel()
        self._task = None

    def _cancelled(self) -> None:
        self.cancel()
        self._show_trouble("Cancelled.", "calm")

    def _show_trouble(self, message: str, look: str = "") -> None:
        self._message.text = message
        self._trouble.classes(look, remove="calm").visible = True

    def _told(self, doing: str, share: float | None) -> None:
        if share is None:
            self._doing.text = doing.strip()
        step = "" if doing == self._doing.text else f"{doing}: "
        self._step.text = "" if share is None else f"{step}{share:.0%}"
        self._bar.props["indeterminate"] = share is None
        self._bar.value = share or 0
