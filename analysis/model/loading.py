"""Finding a game: one that is built in, or a designer's folder."""

import re
import tomllib
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.model.code import code_path, designers_code
from ludometry.analysis.model.copies import COPY_OF, declarations_for_copy
from ludometry.analysis.model.discovering import from_playing, with_tables_and_styles
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import with_general_metrics
from ludometry.analysis.model.plain_code import PlainCode, of_its_kind
from ludometry.analysis.model.rules.components import headers_for
from ludometry.analysis.model.rules.ruleset import RuleSet
from ludometry.analysis.model.rules.spec import Spec, parse_spec
from ludometry.analysis.model.rules.values import find, plain
from ludometry.analysis.model.short_forms import spelt_out
from ludometry.analysis.tables import parse_number, read_text
from ludometry.analysis.tables.text import without_fence

DATA = Path(str(files("ludometry.data")))
FOLDER_FORMAT = 1
KIT = 1
GameLike = Game | str | PathLike[str]

_OWN_KEYS = re.compile(r"(?im)^(?:(?:format|kit|game|title|credit|summary)(?=\s*=)|\[rules\])")
_TYPED_SIGNS = str.maketrans("\xa0\u3000“”„‘’", '  """\'\'')
_NEED_NO_CODE = (
    "title",
    "credit",
    "summary",
    "metrics",
    "styles",
    "questions",
    "seconds",
    "max_decisions",
    "search_rounds",
    "learning_decisions",
    "card_band",
    "intended_cards",
)


@cache
def built_in_ids() -> tuple[str, ...]:
    """The games that come with ludometry."""
    return tuple(sorted(path.parent.name.replace("_", "-") for path in DATA.glob("*/rules.toml")))


def data_folder(game_id: str) -> Path:
    """Where a built-in game's numbers are."""
    return DATA / game_id.replace("-", "_")


@cache
def built_in_spec(game_id: str) -> Spec:
    """A built-in game's declarations."""
    return _spec(_built_in_table(game_id), str(data_folder(game_id) / "rules.toml"))


def load(game: GameLike, columns: Mapping[str, str] | None = None) -> Game:
    """A built-in game by its id, or the game in a designer's folder.

    A folder's `game.py` is run. Its `rules.toml` and its tables never are. `columns` names the
    headers of its tables, where they cannot be told.
    """
    if columns and (isinstance(game, Game) or plain(game) in built_in_ids()):
        headers_for({}, columns)
    if isinstance(game, Game):
        return game
    if not isinstance(game, str | PathLike):
        raise InputError(f"a game is an id, a folder or the result of `load`, not {game!r}.")
    if game in built_in_ids():
        return _built_in(game)
    path = Path(game).expanduser()
    folder = path.parent if path.name.lower() in ("rules.toml", "game.py") else path
    if rules_file(folder).is_file():
        return _designers(rules_file(folder), str(game), columns or {})
    if plain(game) in built_in_ids():
        return _built_in(plain(game))
    if folder.is_dir():
        raise InputError(f"{folder} has no rules.toml. Start a folder with `ludometry new DIR`.")
    raise unknown("game or folder", str(game), built_in_ids())


@cache
def _built_in(game_id: str) -> Game:
    rules = RuleSet.defaults(built_in_spec(game_id), [data_folder(game_id)])
    return Game(game_id, game_id, game_id, None, rules, rules).validated()


def _built_in_table(game_id: str) -> dict[str, Any]:
    return _read_toml(data_folder(game_id) / "rules.toml")


def _designers(path: Path, source: str, columns: Mapping[str, str]) -> Game:
    folder, place = path.parent, str(path)
    table = _read_toml(path)
    _check_version(table, "format", FOLDER_FORMAT, place)
    _check_version(table, "kit", KIT, place)
    named_by = COPY_OF if COPY_OF in table else "game"
    base = find("game", table.pop(named_by), built_in_ids(), place) if named_by in table else None
    code_file = code_path(folder.resolve())
    if base is None and code_file is None:
        raise InputError(
            f'{place}: name a built-in game, as in `game = "{built_in_ids()[0]}"`, '
            "or put your own in game.py beside it."
        )
    name = folder.resolve().name
    inherited = _built_in_table(base) if base else {"title": name}
    homes = [data_folder(base), folder] if base else [folder]
    if base and code_file:  # only the bands are the installed game's, as its questions are
        homes[0] = declarations_for_copy(folder, named_by, base)
        bands: dict[str, Any] = {"questions": inherited.get("questions", {})}
        inherited = _merged(bands, _read_toml(homes[0] / "rules.toml"))
    code, headers = _plain_code(code_file, _merged(inherited, table), place), columns
    if code_file is not None:
        table = spelt_out(table, inherited, code is not None, place)
    if code is not None:
        table, headers = with_tables_and_styles(table, code, columns, place)
    changes = _take_changes(table, _merged(inherited, table), place)
    table, own = _merged(inherited, table), table
    # A plain game's metrics are known once it has been played.
    spec = _spec(table | {"metrics": {}} if code else table, place, code is None)
    if base and code_file is None:
        _refuse_new_declarations(own, built_in_spec(base), place)
    for key, value in changes.items():
        if plain(key) in map(plain, spec.components) and isinstance(value, str):
            changes[key] = folder / Path(value.replace("\\", "/")).expanduser()
    try:
        defaults = RuleSet.defaults(spec, homes)
        ruleset = defaults.changed(changes, headers)
    except InputError as error:
        raise type(error)(f"{place}: {error}") from None
    game = Game(name, source, base, code_file, defaults, ruleset, columns=columns)
    if code is not None:
        spec = _spec(table | from_playing(table, code, game.box), place, False)
        game = replace(
            game, defaults=replace(defaults, spec=spec), ruleset=replace(ruleset, spec=spec)
        )
    return game.validated()


def _plain_code(file: Path | None, table: Mapping[str, Any], place: str) -> PlainCode | None:
    """The designer's code, if it is a game in ordinary Python."""
    if file is None:
        return None
    spec = parse_spec(
        {it: table[it] for it in ("title", "max_actions", "checked") if it in table}, place
    )
    code = of_its_kind(designers_code(file, spec.max_actions, spec.checked))
    return code if isinstance(code, PlainCode) else None


def rules_file(folder: Path) -> Path:
    """A folder's rules.toml, in whatever letter case it was saved."""
    return max(folder.glob("[Rr]ules.[Tt][Oo][Mm][Ll]"), default=folder / "rules.toml")


def toml_text(path: Path) -> str:
    """A rules file, less what copying from a web page or typing in a word processor did to it."""
    text = _OWN_KEYS.sub(lambda key: key[0].lower(), read_text(path))
    with suppress(tomllib.TOMLDecodeError, RecursionError):
        tomllib.loads(text)
        return text
    return without_fence(text).translate(_TYPED_SIGNS)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(toml_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Write `name = value` on each line, "
            'with a word in straight quotes ("reroll") and a list in brackets ([6, 4, 4, 2]).'
        ) from None


def _check_version(table: dict[str, Any], key: str, latest: int, place: str) -> None:
    version = table.pop(key, 1)
    version = parse_number(version) or version if isinstance(version, str) else version
    if isinstance(version, bool) or version not in range(1, latest + 1):
        raise InputError(
            f"{place}: `{key} = {version!r}` is not one that this ludometry knows (up to {latest})."
            " Upgrade ludometry if the folder comes from a later release."
        )


def is_declaration(key: str, value: Any, rules: Collection[str]) -> bool:
    """Whether a top-level key declares something, and does not set one of the game's `rules`."""
    return key in Spec.model_fields and (
        key not in rules or isinstance(value, str) or _spans_seats(key, value)
    )


def _spans_seats(key: str, value: Any) -> bool:
    return key == "seats" and isinstance(value, list)


def _take_changes(table: dict[str, Any], whole: Mapping[str, Any], place: str) -> dict[str, Any]:
    """Remove and flatten `[rules]`, with any rule value that was written above that heading."""
    given = table.pop("rules", {})
    if not isinstance(given, dict):
        raise InputError(f"{place}: `rules` is a heading, written [rules].")
    names = [*whole.get("parameters", ()), *whole.get("components", ())]
    for key in list(table):
        names_a_rule = plain(key.partition(".")[0]) in map(plain, names)
        if names_a_rule and not is_declaration(key, table[key], names):
            if key in given:
                raise InputError(f"{place}: `{key}` is set twice. Keep the one under [rules].")
            given[key] = table.pop(key)
        elif key not in Spec.model_fields:
            raise unknown("key or parameter", key, [*names, "rules", *Spec.model_fields], place)
    return dict(_flattened(given, ""))


def _flattened(table: Mapping[str, Any], prefix: str) -> list[tuple[str, Any]]:
    return [
        pair
        for key, value in table.items()
        for pair in (
            _flattened(value, f"{prefix}{key}.")
            if isinstance(value, dict)
            else [(prefix + key, value)]
        )
    ]


def _refuse_new_declarations(table: Mapping[str, Any], base: Spec, place: str) -> None:
    """Built-in kernels would ignore a new parameter, and are only safe within their own ranges."""
    for key in table:
        if key not in _NEED_NO_CODE:
            raise InputError(
                f"{place}: `{key}` can only be declared beside the code that uses it. Put values "
                "under [rules], or start from `ludometry new DIR --from GAME --code`."
            )
    for name, metric in dict(table.get("metrics", {})).items():
        if name not in base.metrics:
            raise unknown("metric", name, base.metrics, place)
        for key in metric if isinstance(metric, dict) else ():
            find("key", key, ("label", "margin"), f"{place}, [metrics.{name}]")


def _merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both else value
    return merged


def _spec(table: Mapping[str, Any], place: str, has_baseline: bool = True) -> Spec:
    try:
        metrics = with_general_metrics(table.get("metrics", {}), table.get("cooperative", False))
        styles = {**({"baseline": {}} if has_baseline else {}), **table.get("styles", {})}
    except (TypeError, ValueError):
        raise InputError(
            f"{place}: each metric and style is a table, as in [styles.bold]."
        ) from None
    return parse_spec({**table, "metrics": metrics, "styles": styles}, place)
