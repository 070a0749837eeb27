"""Running a game's notebook for its report. Its cells are plain Python, and run in this process."""

import ast
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from ludometry.analysis.base.progress import note
from ludometry.analysis.display import plots
from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.wording import sentence
from ludometry.analysis.measure.borrowing import Outgrown, borrowing
from ludometry.analysis.measure.findings import Finding
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.reports.budgets import smaller
from ludometry.analysis.reports.contents import or_failure

NOTEBOOKS = Path(str(files("ludometry.notebooks")))


def notebook_of(game: Game) -> Path:
    """The built-in game's notebook, or the one that suits any game."""
    own = NOTEBOOKS / f"{(game.base or '').replace('-', '_')}.ipynb"
    return own if own.is_file() else NOTEBOOKS / "any_game.ipynb"


def read_notebook(path: Path, parameters: str | None = None) -> Any:
    """A notebook, with other code in its cell tagged `parameters` if that is given."""
    import nbformat

    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if parameters is not None and _tagged(cell, "parameters"):
            cell.source = parameters
    return notebook


def run_notebook(study: Study) -> list[Section]:
    """The sections of the game's notebook: those of its last cell, then the others, folded."""
    smaller(study).simulate()  # a game that fails as it stands gets an error, and no report
    path, names = notebook_of(study.game), {"study": study, "game": study.game}
    *cells, last = read_notebook(path, parameters="").cells
    chapters: list[Section] = []
    for cell in cells:
        if _tagged(cell, "notebook-only"):
            continue
        if cell.cell_type == "markdown":
            _add_text(chapters, cell.source)
            continue
        try:
            with borrowing(study.game):
                results = _run(cell.source, path, names)
        except Outgrown as why:
            results = [Section("", [Finding("This finding is left out.", sentence(str(why)))])]
        for result in results:
            _add(chapters, result)
    (opening,) = _run(last.source, path, names)
    return [*opening.parts, *(replace(it, folded=True) for it in chapters)]


def _tagged(cell: Any, tag: str) -> bool:
    return tag in cell.metadata.get("tags", ())


def _run(source: str, path: Path, names: dict[str, Any]) -> list[Any]:
    """What Jupyter would show: the value of the cell's last line, then any charts that it drew."""
    code, value = ast.parse(source), None
    last: Any = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    with plots.gathering() as figures:
        exec(compile(code, path.name, "exec"), names)
        if last:
            value = or_failure(eval, compile(ast.Expression(last.value), path.name, "eval"), names)
    return [*filter(None, [value]), *map(Chart, figures)]


def _add_text(chapters: list[Section], source: str) -> None:
    """A cell that begins with `##` opens a chapter, and one with `###` a section of it."""
    first, _, rest = source.partition("\n")
    marks, _, title = first.partition(" ")
    if marks in ("##", "###"):
        note(f"  {title}")
        (chapters if marks == "##" else chapters[-1].parts).append(Section(title))
        source = rest.strip()
    if source:
        _add(chapters, Prose(source))


def _add(chapters: list[Section], part: Any) -> None:
    """Sections with titles are chapters. Anything else goes under the latest heading."""
    if _titled(part):
        chapters.append(part)
    elif isinstance(part, Section) and all(map(_titled, filter(None, part.parts))):
        chapters += filter(None, part.parts)
    else:
        inner = chapters[-1].parts[-1:]
        (inner[0] if inner and _titled(inner[0]) else chapters[-1]).add(part)


def _titled(part: Any) -> bool:
    return isinstance(part, Section) and bool(part.title)
