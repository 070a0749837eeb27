"""Notes and progress. They go to stderr, so that stdout holds results alone."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 5.0
_showing: list[str] = []
_listeners: list[Callable[[str, float | None], None]] = []


@contextmanager
def passed_to(listener: Callable[[str, float | None], None]) -> Iterator[None]:
    """Give notes and progress to `listener(text, share_done)`, in place of stderr."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


def note(text: str) -> None:
    """Say something beside the result."""
    if _listeners:
        _listeners[-1](text, None)
    else:
        print(text, file=sys.stderr, flush=True)


@contextmanager
def progress(doing: str, total: int | None) -> Iterator[Callable[..., None]]:
    """Gives `advance(done, total=None)`. Quick work, and work inside other work, shows nothing."""
    if _showing:
        yield lambda done, total=None: None
        return
    _showing.append(doing)
    try:
        with _bar(doing, total) as advance:
            yield advance
    finally:
        _showing.pop()


@contextmanager
def _bar(doing: str, total: int | None) -> Iterator[Callable[..., None]]:
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True, force_jupyter=False)
    columns = (bars.BarColumn(), bars.TaskProgressColumn(), bars.TimeRemainingColumn())
    text = bars.TextColumn("{task.description}", markup=False)
    bar = bars.Progress(text, *columns, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task(doing, total=total)
    due = time.monotonic() + _QUIET_SECONDS

    def advance(done: int, total: int | None = None) -> None:
        nonlocal due
        bar.update(task, completed=done, total=total)
        if _listeners:
            return _listeners[-1](doing, bar.tasks[0].percentage / 100)
        if time.monotonic() < due:
            return
        due = time.monotonic() + _SECONDS_BETWEEN_LINES
        in_notebook = "ipykernel" in sys.modules
        if console.is_terminal and not in_notebook:
            bar.start()
        elif not in_notebook:
            left = bar.tasks[0].time_remaining
            tail = f", about {left:.0f} s left" if left else ""
            note(f"{doing}: {bar.tasks[0].percentage:.0f}%{tail}")

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
