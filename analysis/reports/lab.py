"""`lab`: the notebooks, in the designer's own folder and in JupyterLab."""

import subprocess
import sys
from pathlib import Path

from ludometry.analysis.base.files import check_writable, write_text
from ludometry.analysis.base.progress import note
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.reports.running import NOTEBOOKS, notebook_of, with_parameters

_PARAMETERS = """game = lm.load({source!r}).with_rules({{}})
study = Study(game, players="baseline", seed=1, effort="standard")"""


def lab(game: GameLike | None = None) -> None:
    """Copy the notebooks that the current folder lacks, and run JupyterLab until it is stopped."""
    server = subprocess.Popen(jupyter_command(copy_notebooks(Path.cwd(), game)))
    try:
        server.wait()
    except KeyboardInterrupt:
        server.terminate()
        server.wait()


def jupyter_command(notebook: Path) -> list[str]:
    """JupyterLab on loopback only. Its token is left as Jupyter sets it."""
    return [sys.executable, "-m", "jupyterlab", "--ServerApp.ip=127.0.0.1", str(notebook)]


def copy_notebooks(folder: Path, game: GameLike | None) -> Path:
    """Write those that are missing, and give the one to open. A designer's folder gets its own."""
    import nbformat

    texts = {path.name: path.read_text(encoding="utf-8") for path in NOTEBOOKS.glob("*.ipynb")}
    first = "tour.ipynb"
    if game is not None:
        loaded = load(game)
        first = notebook_of(loaded).name
        if loaded.source != loaded.base:
            own = with_parameters(NOTEBOOKS / first, _PARAMETERS.format(source=loaded.source))
            first = f"{loaded.name}-report.ipynb"
            texts[first] = nbformat.writes(own)
    for name, text in sorted(texts.items()):
        if not (folder / name).exists():
            check_writable(folder / name, force=False)
            write_text(folder / name, text)
            note(f"Wrote {name}")
    return folder / first
