"""Running a game's notebook in a kernel of its own."""

import pickle
import sys
import tempfile
import textwrap
from importlib.resources import files
from pathlib import Path
from typing import Any

from ludometry.analysis.base import progress
from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.progress import note
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game

NOTEBOOKS = Path(str(files("ludometry.notebooks")))

_HANDOVER = """
from ludometry.analysis.reports.running import take_over
study = take_over({path!r})
game = study.game
"""


def notebook_of(game: Game) -> Path:
    """The built-in game's notebook, or the one that suits any game."""
    own = NOTEBOOKS / f"{(game.base or '').replace('-', '_')}.ipynb"
    return own if own.is_file() else NOTEBOOKS / "any_game.ipynb"


def with_parameters(path: Path, source: str) -> Any:
    """A notebook whose cell tagged `parameters` holds other code."""
    import nbformat

    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if "parameters" in cell.metadata.get("tags", ()):
            cell.source = source
    return notebook


def run_notebook(study: Study) -> list[Any]:
    """The cells of the game's notebook, with their outputs for this study."""
    study.match().ready()  # here, so that a mistake in a kernel is reported before anything else
    with tempfile.TemporaryDirectory() as scratch:
        handover = Path(scratch) / "study.pickle"
        handover.write_bytes(pickle.dumps(study))
        return execute(
            with_parameters(notebook_of(study.game), _HANDOVER.format(path=str(handover)))
        )


def execute(notebook: Any) -> list[Any]:
    """Run a notebook in the current folder, passing on its headings and notes as they come."""
    from jupyter_client import AsyncKernelManager
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    class Client(NotebookClient):  # type: ignore[misc]
        def output(self, outs: Any, msg: Any, *more: Any) -> Any:
            if msg["content"].get("name") == "stderr":
                note(textwrap.indent(msg["content"]["text"].rstrip(), "    "))
            return super().output(outs, msg, *more)

    # With no kernel folders, Jupyter starts this Python, whatever others the user has.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    quiet = ["--HistoryManager.enabled=False", "--matplotlib=inline"]
    client = Client(notebook, km=manager, timeout=None, startup_timeout=300, extra_arguments=quiet)
    client.on_cell_start = _announce
    with tempfile.TemporaryDirectory() as sockets:
        if sys.platform != "win32":
            manager.transport, manager.ip = "ipc", str(Path(sockets) / "kernel")
        try:
            client.execute(cleanup_kc=True)
        except CellExecutionError as error:
            if error.ename == InputError.__name__:
                raise InputError(error.evalue) from None
            raise
    return list(notebook.cells)


def take_over(path: str) -> Study:
    """In the notebook's kernel: read the report's study, and name each figure by its title."""
    from IPython import get_ipython
    from matplotlib.figure import Figure

    progress.IN_A_REPORT = True
    plain = get_ipython().display_formatter.formatters["text/plain"]
    plain.for_type(Figure, lambda figure, printer, _: printer.text(figure.get_suptitle()))
    study: Study = pickle.loads(Path(path).read_bytes())
    return study


def _announce(cell: Any, **_: Any) -> None:
    for line in cell.source.splitlines() if cell.cell_type == "markdown" else ():
        if line.startswith("##"):
            note(f"  {line.lstrip('# ')}")
