"""`report`: a game's notebook, run and set as a page without its code."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, whole_file
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.base.progress import note
from ludometry.analysis.display.listing import Listing, written_files
from ludometry.analysis.display.pages.document import Section
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import for_advice
from ludometry.analysis.model.loading import GameLike, built_in_ids, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.reports import setting
from ludometry.analysis.reports.running import run_notebook


def report(
    game: GameLike | Sequence[GameLike] | None = None,
    out: str | PathLike[str] = "reports",
    *,
    format: str = "html",
    playtest: str | PathLike[str] | Sequence[str | PathLike[str]] | None = None,
    columns: Mapping[str, str] | None = None,
    players: Players | None = None,
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
    force: bool = False,
) -> Listing:
    """Write a report for one game or several (every built-in one by default), and an index.

    Learned players play by default. `playtest` names logs of real plays, which `columns` may
    explain. Each game with plays in them gets a section on those.
    """
    game = smallest_first() if game is None else game
    named = [game] if isinstance(game, str) or not isinstance(game, Sequence) else game
    how = seed, effort, games, threads, cluster, store
    studies = [Study(it, for_advice(it, players), *how) for it in map(load, named)]
    form, folder = find("format", format, ("html", "md")), Path(out)
    index = folder / f"index.{form}"
    paths = [folder / f"{study.game.name}.{form}" for study in studies]
    for path in paths:
        if [*paths, index].count(path) > 1:
            raise InputError(f"two pages would both be {path}. Rename a game's folder.")
    for path in [*paths, index]:
        check_writable(path, force)
    plays = [Section() for _ in studies]
    if playtest:
        from ludometry.analysis.playtests.result import report_sections

        plays = report_sections(studies, playtest, columns)
    for study, path, section in zip(studies, paths, plays, strict=True):
        note(f"Reporting on {study.game.title}")
        study.shared["plays"] = section
        sections = [*run_notebook(study), replace(section, folded=True)]
        _write(folder, setting.report_files(study.game, sections, form))
        _write(folder, {index.name: setting.index_page(folder, form).encode()})
        note(f"Wrote {path}")
    return written_files([*paths, index])


def smallest_first() -> list[str]:
    """The built-in games, in the order that soonest gives a newcomer something to read."""
    return sorted(built_in_ids(), key=lambda name: len(load(name).rules))


def _write(folder: Path, files: dict[str, bytes]) -> None:
    for name, content in files.items():
        with whole_file(folder / name) as scratch:
            scratch.write_bytes(content)
