"""`new`: a designer's folder to start from."""

import json
import re
import shlex
import textwrap
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.authoring import starter
from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.listing import Listing, written_files
from ludometry.analysis.model.copies import COPY_OF, ORIGINAL
from ludometry.analysis.model.folders import write_folder
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import FOLDER_FORMAT, KIT, built_in_ids, data_folder, load
from ludometry.analysis.model.rules.values import find, spell_range
from ludometry.analysis.playtests.inference.logged import sheet_columns

LOG_SHEET = "playtests.csv"
TEMPLATES = (
    "push-your-luck", "deck-builder", "auction", "trick-taking", "drafting", "duel", "cooperative",
)  # fmt: skip
_BANDS = re.compile(r"(?m)^(#.*\n)*\[questions\b.*\n((?!\[).*\n)*")


def new(
    folder: str | PathLike[str],
    source: str | None = None,
    *,
    template: str | None = None,
    code: bool = False,
    force: bool = False,
) -> Listing:
    """Write a working game to change, with an empty sheet for logging real plays.

    It is a `template` in ordinary Python, the rules and components of the built-in game `source`,
    or else a compiled game of Pig. With `code`, the built-in game's kernels and declarations are
    copied too, to be edited into house rules.
    """
    if template is not None and (source is not None or code):
        raise InputError("--template starts a game of your own: leave out --from and --code.")
    if source is None and code:
        raise InputError("--code copies a built-in game's kernels: name one with --from GAME.")
    if source is None:
        home = Path(starter.__file__).parent if template is None else template_folder(template)
        names = ["rules.toml", "game.py", *sorted(path.name for path in home.glob("*.csv"))]
        game, files = load(home), {name: _copied(home / name) for name in names}
    else:
        game = load(find("game", source, built_in_ids()))
        files = _files_from(game, code)
    if not (Path(folder) / LOG_SHEET).exists():  # logged plays are kept, even with --force
        files[LOG_SHEET] = ",".join(sheet_columns(game)) + "\n"
    write_folder(Path(folder), files, force)
    quoted = shlex.quote(str(folder))
    after = [f"Next: ludometry simulate {quoted}"]
    if game.plain:
        after.insert(0, f"To watch a game: ludometry replay {quoted} --players random")
    return written_files([Path(folder) / name for name in files], *after)


def template_folder(name: str) -> Path:
    """Where a template's files are."""
    return Path(__file__).parent / "templates" / find("template", name, TEMPLATES).replace("-", "_")


def _copied(path: Path) -> str:
    return path.read_text(encoding="utf-8").replace("ludometry.kernels.kit", "ludometry.kit")


def _files_from(game: Game, code: bool) -> dict[str, str]:
    files = {"rules.toml": _commented_rules(game, code)}
    for component in game.spec.components.values():
        files[component.file] = _copied(data_folder(game.name) / component.file)
    if code:
        files |= {f"{ORIGINAL}/{name}": text for name, text in files.items()}
        files[f"{ORIGINAL}/rules.toml"] = _declarations(game)
        home = Path(game.code.module.__file__ or "").parent
        for path in sorted(home.rglob("*.py")):
            files[f"game/{path.relative_to(home).as_posix()}"] = _copied(path)
    return files


def _declarations(game: Game) -> str:
    """All but the questions' bands, which change with the questions."""
    text = _copied(data_folder(game.name) / "rules.toml")
    about = _comment(
        f"What {game.title} declared when it was copied. Change rules in ../rules.toml, and "
        "tables in the files beside that one: results then show them as yours."
    )
    return "\n".join([*about, "", _BANDS.sub("", text)])


def _commented_rules(game: Game, code: bool) -> str:
    lines = [*_comment(f"{game.title}. {game.spec.credit}"), f"format = {FOLDER_FORMAT}"]
    lines += [f"kit = {KIT}"] * code + [f'{COPY_OF if code else "game"} = "{game.name}"', ""]
    if code:
        lines += _comment(
            f"The game's kernels are in game/, and what it declares is in {ORIGINAL}/, so an "
            "upgrade of ludometry changes neither. A house rule's own "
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
