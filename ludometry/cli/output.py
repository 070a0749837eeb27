"""Printing a result, and saving its chart."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import STAMP, check_writable, whole_file
from ludometry.analysis.base.progress import note

if TYPE_CHECKING:
    from ludometry.analysis.display.results import Result


def show(result: "Result", as_json: bool) -> None:
    """Print a result on stdout."""
    from rich.console import Console

    console = Console(highlight=False)
    if as_json:
        print(result.to_json())
    elif console.is_terminal:
        console.print(result, crop=False)
    else:
        print(result)


def present(study: Callable[[], "Result"], plot: Path | None, force: bool, as_json: bool) -> None:
    """Run a study, print it and save its chart. A bad file is refused before any game is played."""
    if plot is not None:
        if plot.suffix.lower() not in (".png", ".svg"):
            raise InputError(f"a chart is saved as .png or .svg, not as `{plot.name}`.")
        check_writable(plot, force)
    result = study()
    show(result, as_json)
    if plot is not None:
        _save_chart(result, plot)
        note(f"Wrote {plot}")


def _save_chart(result: "Result", path: Path) -> None:
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")  # so that no window opens
    figure: Any = result.plot().figure
    form = path.suffix.lower()[1:]
    stamp = {"Software": STAMP} if form == "png" else {"Title": STAMP, "Date": None}
    with whole_file(path) as scratch:
        figure.savefig(scratch, format=form, metadata=stamp)
    plt.close(figure)
