"""Running a game's notebook in a kernel of its own."""

import pickle
import sys
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

from ludometry.analysis.bench import Bench
from ludometry.analysis.errors import InputError
from ludometry.analysis.game import Game
from ludometry.analysis.progress import note

NOTEBOOKS = Path(str(files("ludometry.notebooks")))

_HANDOVER = """
from ludometry.analysis.reports.running import take_over
bench = take_over({path!r})
game = bench.game
"""


def notebook_of(game: Game) -> Path:
    """The built-in game's notebook, or the one that suits any game."""
    own = NOTEBOOKS / f"{(game.base or '').replace('-', '_')}.ipynb"
    return own if own.is_file() else NOTEBOOKS / "any_game.ipynb"


def run_notebook(bench: Bench) -> list[Any]:
    """The notebook's cells with their outputs. `bench` replaces the cell tagged `parameters`."""
    import nbformat
    from jupyter_client import AsyncKernelManager
    from jupyter_client.kernelspec import KernelSpecManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    bench.match().ready()  # here, so that a mistake in a kernel is reported before anything else
    notebook = nbformat.read(notebook_of(bench.game), as_version=4)
    with tempfile.TemporaryDirectory() as scratch:
        handover = Path(scratch) / "bench.pickle"
        handover.write_bytes(pickle.dumps(bench))
        for cell in notebook.cells:
            if "parameters" in cell.metadata.get("tags", ()):
                cell.source = _HANDOVER.format(path=str(handover))
        # With no kernel folders, Jupyter starts this Python, whatever others the user has.
        manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        if sys.platform != "win32":
            manager.transport, manager.ip = "ipc", str(Path(scratch) / "kernel")
        client = NotebookClient(
            notebook,
            km=manager,
            timeout=None,
            startup_timeout=300,
            on_cell_start=_announce,
            on_cell_executed=_pass_on_notes,
            extra_arguments=["--HistoryManager.enabled=False", "--matplotlib=inline"],
        )
        try:
            client.execute(cleanup_kc=True)
        except CellExecutionError as error:
            if error.ename == InputError.__name__:
                raise InputError(error.evalue) from None
            raise
    return list(notebook.cells)


def take_over(path: str) -> Bench:
    """In the notebook's kernel: read the report's bench, and name each figure by its title."""
    from IPython import get_ipython
    from matplotlib.figure import Figure

    plain = get_ipython().display_formatter.formatters["text/plain"]
    plain.for_type(Figure, lambda figure, printer, _: printer.text(figure.get_suptitle()))
    bench: Bench = pickle.loads(Path(path).read_bytes())
    return bench


def _announce(cell: Any, **_: Any) -> None:
    if cell.cell_type == "markdown" and cell.source.startswith("## "):
        note(f"  {cell.source.splitlines()[0][3:]}")


def _pass_on_notes(cell: Any, **_: Any) -> None:
    for output in cell.outputs:
        if output.get("name") == "stderr":
            note(output.text.rstrip())
