"""`new`: a designer's folder to start from."""

import json
import textwrap
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.authoring import starter
from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.listing import Listing, written_files
from ludometry.analysis.model.folders import write_folder
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import FOLDER_FORMAT, KIT, built_in_ids, data_folder, load
from ludometry.analysis.model.rules.values import find, spell_range
from ludometry.analysis.playtests.inference.logged import sheet_columns

LOG_SHEET = "playtests.csv"


def new(
    folder: str | PathLike[str],
    source: str | None = None,
    *,
    code: bool = False,
    force: bool = False,
) -> Listing:
    """Write a working game of Pig, or the rules and components of the built-in game `source`.

    With `code`, that game's kernels are copied too, to be edited into house rules. Either way
    there is an empty sheet for logging real plays.
    """
    if source is None and code:
        raise InputError("--code copies a built-in game's kernels: name one with --from GAME.")
    if source is None:
        home = Path(starter.__file__).parent
        files = {name: _copied(home / name) for name in ("rules.toml", "game.py")}
        game = load(home)
    else:
        game = load(find("game", source, built_in_ids()))
        files = _files_from(game, code)
    if not (Path(folder) / LOG_SHEET).exists():  # logged plays are kept, even with --force
        files[LOG_SHEET] = ",".join(sheet_columns(game)) + "\n"
    write_folder(Path(folder), files, force)
    after = f"Next: ludometry simulate {folder}"
    return written_files([Path(folder) / name for name in files], after)


def _copied(path: Path) -> str:
    return path.read_text(encoding="utf-8").replace("ludometry.kernels.kit", "ludometry.kit")


def _files_from(game: Game, code: bool) -> dict[str, str]:
    files = {"rules.toml": _commented_rules(game, code)}
    for component in game.spec.components.values():
        files[component.file] = _copied(data_folder(game.name) / component.file)
    home = Path(game.code.module.__file__ or "").parent
    for path in sorted(home.rglob("*.py")) if code else ():
        files[f"game/{path.relative_to(home).as_posix()}"] = _copied(path)
    return files


def _commented_rules(game: Game, code: bool) -> str:
    lines = [*_comment(f"{game.title}. {game.spec.credit}"), f"format = {FOLDER_FORMAT}"]
    lines += [f"kit = {KIT}"] * code + [f'game = "{game.name}"', ""]
    if code:
        lines += _comment(
            "The kernels in game/ take the place of the built-in ones. A house rule's own "
            "parameters and metrics are declared here, as [parameters.NAME] and [metrics.NAME]."
        )
    lines += ["# To change a rule, remove the # before its name.", "[rules]"]
    for name, component in game.spec.components.items():
        lines += ["", *_comment(f"{component.meaning} ({component.origin})")]
        lines.append(f'{name} = "{component.file}"')
    for name, parameter in game.spec.parameters.items():
        if parameter.cells is None:
            about = f"{parameter.meaning} ({parameter.origin}: {spell_range(parameter)})"
            lines += ["", *_comment(about), f"# {name} = {_toml_value(game.rules[name])}"]
    return "\n".join(lines) + "\n"


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent="## ", subsequent_indent="## ")


def _toml_value(value: Any) -> str:
    """A number, word, yes or no, or a list of them. JSON spells these as TOML does."""
    return json.dumps(value, ensure_ascii=False)
