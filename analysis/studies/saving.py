"""Writing a game under changed rules as a designer's folder."""

import csv
import hashlib
import io
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import STAMP
from ludometry.analysis.model.code import code_files
from ludometry.analysis.model.copies import COPY_OF, original_files
from ludometry.analysis.model.folders import check_folder_files, write_folder
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import (
    FOLDER_FORMAT,
    built_in_ids,
    is_declaration,
    rules_file,
    toml_text,
)
from ludometry.analysis.model.rules.ruleset import RuleSet
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.tables.sheet import as_text

Pages = Mapping[str, str] | None
"""Other files to write, each with its text."""

_HEAD = f"# {STAMP} tune: "
"""Starts rules.toml, with a checksum of each file: one that was edited since is the designer's."""


def check_folder(game: Game, folder: Path, force: bool, pages: Pages = None) -> None:
    """Refuse, before the search, a folder that its result could not be written to."""
    check_folder_files(folder, _files(game, "", pages), force, _Untouched(folder))


def save_folder(game: Game, folder: Path, about: str, force: bool, pages: Pages = None) -> None:
    """Write a folder that loads as `game`. `about` heads its rules.toml."""
    write_folder(folder, _files(game, about, pages), force, _Untouched(folder))


class _Untouched:
    """Tells whether a file is still as an earlier tuning wrote it."""

    def __init__(self, folder: Path) -> None:
        try:
            head = (folder / "rules.toml").read_bytes().partition(b"\n")[0]
        except OSError:
            head = b""
        self.checksums = head.decode(errors="replace").split()

    def __call__(self, path: Path) -> bool:
        contents = path.read_bytes()
        if contents.startswith(_HEAD.encode()):
            contents = contents.partition(b"\n")[2]
        return _checksum(contents) in self.checksums


def _checksum(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:8]


def differences(game: Game, start: RuleSet) -> tuple[dict[str, Any], dict[str, str]]:
    """What turns `start` into this game: parameters, and the text of each table that needs more."""
    rules = {
        name: value
        for name, value in game.rules.items()
        if name not in start.values or value != start.values[name]
    }
    tables = {}
    for name in game.spec.components:
        cells = {key: value for key, value in rules.items() if _component_of(game, key) == name}
        if not _reproduce(start, game, name, cells):
            rules = {key: value for key, value in rules.items() if key not in cells}
            kind = "csv" if game.spec.components[name].columns else "txt"
            tables[f"{name}.{kind}"] = _table(game, name)
    return rules, tables


def _files(game: Game, about: str, pages: Pages) -> dict[str, bytes]:
    home = _home(game)
    files = _own_files(game, home) if home and game.code_file else {}
    files |= {name: text.encode() for name, text in (pages or {}).items()}
    rules, tables = differences(game, game.defaults)
    for file, table in tables.items():
        rules[Path(file).stem] = f"tuned-{file}"
        files[f"tuned-{file}"] = table.encode()
    text = _rules_toml(game, home, rules, about).encode()
    head = _HEAD + " ".join(map(_checksum, [text, *files.values()]))
    return files | {"rules.toml": f"{head}\n".encode() + text}


def _home(game: Game) -> Path | None:
    """The designer's folder that the game was loaded from, if any."""
    if game.code.folder or game.source in built_in_ids():
        return game.code.folder
    path = Path(game.source).expanduser()
    return path if path.is_dir() else path.parent


def _own_files(game: Game, home: Path) -> dict[str, bytes]:
    """The designer's code, and the tables that their own declarations start from."""
    files = code_files(home) | (original_files(home) if game.base else {})
    for name in (it.file for it in game.spec.components.values()):
        if (home / name).is_file():
            if Path(name).is_absolute() or ".." in Path(name).parts:
                raise InputError(f"--out cannot copy {name}. Move it into {home}.")
            files[name] = (home / name).read_bytes()
    return files


def _component_of(game: Game, parameter: str) -> str | None:
    if parameter in game.spec.components:  # a table that is already saved as a file
        return None
    cells = game.ruleset.parameters[parameter].cells
    return cells.component if cells else parameter.partition(".")[0] if "." in parameter else None


def _reproduce(start: RuleSet, game: Game, component: str, cells: dict[str, Any]) -> bool:
    """Whether setting some parameters is enough to turn the usual table into this one."""
    try:
        return start.changed(cells).components[component] == game.components[component]
    except InputError:
        return False


def _table(game: Game, component: str) -> str:
    columns, rows = game.spec.components[component].columns, game.components[component]
    if not columns:
        return "".join(f"{row['row']}\n" for row in rows)
    text = io.StringIO()
    lines = [list(columns), *([as_text(spell(row[name])) for name in columns] for row in rows)]
    csv.writer(text, lineterminator="\n").writerows(lines)
    return text.getvalue()


def _rules_toml(game: Game, home: Path | None, rules: dict[str, Any], about: str) -> str:
    """The designer's own declarations and comments, with these `[rules]` in place of theirs."""
    import tomlkit

    text = f'format = {FOLDER_FORMAT}\ngame = "{game.base}"\n'
    if home is not None:
        text = toml_text(rules_file(home))
        text = text.partition("\n\n")[2] if text.startswith(_HEAD) else text
    document = tomlkit.parse(text)
    names = [*game.spec.parameters, *game.spec.components]
    for key, value in list(document.items()):
        if not is_declaration(key, value, names) and key not in ("format", "kit", "game", COPY_OF):
            del document[key]
    heading = "".join(f"# {line}\n" for line in textwrap.wrap(about, 98))
    return f"{heading}\n{tomlkit.dumps(document).strip()}\n\n{tomlkit.dumps({'rules': rules})}"
