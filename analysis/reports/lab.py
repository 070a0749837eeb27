"""`lab`: the notebooks, in the designer's own folder and in JupyterLab."""

import hashlib
import subprocess
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ludometry.analysis.base.files import check_writable, write_text
from ludometry.analysis.base.progress import note
from ludometry.analysis.display.wording import listed
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.reports.running import NOTEBOOKS, notebook_of, read_notebook

_PARAMETERS = """game = lm.load({source!r}).with_rules({{}})
study = nb.Study(game, players="learned", seed=1, effort="standard")"""


def lab(game: GameLike | None = None) -> int:
    """Copy the notebooks that the current folder lacks, and run JupyterLab until it is stopped.

    Gives JupyterLab's exit status.
    """
    server = subprocess.Popen(jupyter_command(copy_notebooks(Path.cwd(), game)))
    try:
        server.wait()
    except KeyboardInterrupt:
        server.terminate()
    status = server.wait()
    return status if status >= 0 else 128 - status  # as a shell reports a signal


def jupyter_command(notebook: Path) -> list[str]:
    """JupyterLab on loopback only, opening on the notebook. Its token is as Jupyter sets it."""
    return [
        *(sys.executable, "-m", "jupyterlab", "--ServerApp.ip=127.0.0.1"),
        f"--ServerApp.root_dir={notebook.parent}",
        f"--LabApp.default_url=/lab/tree/{quote(notebook.name)}",
    ]


def copy_notebooks(folder: Path, game: GameLike | None) -> Path:
    """Write those that are missing, and give the one to open. A designer's folder gets its own."""
    import nbformat

    shipped = {path.name: read_notebook(path) for path in NOTEBOOKS.glob("*.ipynb")}
    first = "tour.ipynb"
    if game is not None:
        loaded = load(game)
        first = notebook_of(loaded).name
        if loaded.source != loaded.base:
            own = read_notebook(NOTEBOOKS / first, _PARAMETERS.format(source=loaded.source))
            shipped[first := f"{loaded.name}-report.ipynb"] = own
    older = []
    for name, notebook in sorted(shipped.items()):
        if not (folder / name).exists():
            check_writable(folder / name, force=False)
            notebook.metadata["ludometry"] = {"format": 1, "copy_of": _digest(notebook)}
            write_text(folder / name, nbformat.writes(notebook))
            note(f"Wrote {name}")
        elif _original_of(folder / name) not in (None, _digest(notebook)):
            older.append(name)
    if older:
        note(
            f"Older than this release's, and left untouched: {listed(older)}. "
            "To get a new copy, rename the old one and run `ludometry lab` again."
        )
    return folder / first


def _digest(notebook: Any) -> str:
    cells = [it.source for it in notebook.cells if "parameters" not in it.metadata.get("tags", ())]
    return hashlib.sha256(repr(cells).encode()).hexdigest()[:16]


def _original_of(copy: Path) -> str | None:
    """The digest of what was copied, or None for a file that is no notebook of ours."""
    try:
        notebook = read_notebook(copy)
    except Exception:  # nbformat has no one error for a file that is not a notebook
        return None
    if "ludometry" in notebook.metadata:
        return str(notebook.metadata["ludometry"].get("copy_of"))
    # The first release did not mark its copies.
    return _digest(notebook) if any("ludometry" in it.source for it in notebook.cells) else None
