"""What a game in ordinary Python need not declare: its tables, styles, metrics and actions."""

import inspect
import keyword
import math
import re
import statistics
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.plain_code import PlainCode
from ludometry.analysis.model.rules.components import DASHES
from ludometry.analysis.model.rules.spec import MOST_KINDS
from ludometry.analysis.model.rules.values import find, plain
from ludometry.analysis.model.short_forms import guessed_range
from ludometry.analysis.plain.box import Box, metric_name, slug, table_name
from ludometry.analysis.plain.survey import Survey, calls, counts_rounds, surveyed
from ludometry.analysis.plain.telling import heading
from ludometry.analysis.tables import parse_number
from ludometry.analysis.tables.cards import CardTable, is_code, read_cards
from ludometry.analysis.tables.sheet import key, without_unit

USUAL_CAP = 10_000
_MOST_ROWS = 2000
_ROLES = ("name", "count", "sheet")
_MARGIN_IN_SPREADS = 0.1


def with_tables_and_styles(
    table: Mapping[str, Any], code: PlainCode, headers: Mapping[str, str], place: str
) -> tuple[dict[str, Any], dict[str, str]]:
    """A rules.toml with what can be known before playing, and the headers that it did not use."""
    for heading_ in ("weights", "odds"):
        if heading_ in table:
            raise InputError(f"{place}: [{heading_}] is for compiled games. Leave it out.")
    styles = {name: {"meaning": _first_line(bot)} for name, bot in code.bots.items()}
    for name, style in table.get("styles", {}).items():
        name = find("bot", name, styles, f"{place}, [styles]")
        styles[name] = styles[name] | style if isinstance(style, dict) else style
    components, left = _components(table.get("components", {}), code, headers)
    return {"max_decisions": USUAL_CAP, **table, "styles": styles, "components": components}, left


def _first_line(bot: Any) -> str:
    about = inspect.getdoc(bot) if inspect.isfunction(bot) else None
    return (about or "A script in BOTS").partition("\n")[0]


def _components(
    declared: Mapping[str, Any], code: PlainCode, headers: Mapping[str, str]
) -> tuple[dict[str, Any], dict[str, str]]:
    """The tables that the code names. If it works a name out, that may be any table at all."""
    named = {word and table_name(word) for _, word in calls(code.python, "cards", 1)}
    files: dict[str, list[Path]] = {}
    for path in sorted(code.folder.iterdir()):
        if path.suffix.lower() in (".csv", ".tsv", ".xlsx") and path.name[0] not in "~.":
            files.setdefault(table_name(path.name), []).append(path)
    needed = {table_name(name): name for name in [*filter(None, named), *declared]}
    tables, left = {}, dict(headers)
    for stem in sorted({*needed, *(files if None in named else ())}):
        name = needed.get(stem, stem)
        given = declared.get(name, {})
        if name in declared or stem in files:
            roles = {it: role for it in headers if (role := _role(it, name))}
            chosen = {role: headers[it] for it, role in roles.items()}
            with suppress(*[InputError] * (stem not in needed)):
                tables[name] = _component(given, files.get(stem, []), code.folder, chosen)
                if "columns" not in given:
                    left = {it: header for it, header in left.items() if it not in roles}
    return tables, left


def _role(option: str, table: str) -> str | None:
    return next((it for it in _ROLES if plain(option) in (it, plain(f"{table}.{it}"))), None)


def _component(given: Any, paths: list[Path], folder: Path, chosen: Mapping[str, str]) -> Any:
    if not isinstance(given, dict):
        raise InputError(
            f"{folder}: a table is declared under a heading such as [components.deck]."
        )
    if "file" not in given and len(paths) > 1:
        raise InputError(
            f"{folder} has both {paths[0].name} and {paths[1].name}. Keep one of them."
        )
    declared = {"origin": "yours", "as_typed": True, "max_rows": _MOST_ROWS}
    declared |= {"file": paths[0].name, **given} if paths else given
    file = declared.get("file")
    if "columns" in given or not isinstance(file, str) or file.lower().endswith(".txt"):
        return declared
    said = {"name": given.get("key"), "count": given.get("count"), "sheet": given.get("sheet")}
    chosen = {**{role: str(it) for role, it in said.items() if it}, **chosen}
    cards = read_cards(folder / file, chosen)
    names = _attributes([*cards.columns, cards.count or "count"])
    count = names[cards.count or "count"]
    columns = {names[header]: _column(cards, header) for header in cards.columns}
    copies = guessed_range([100, *(row.count for row in cards.rows)])
    columns[count] = {"headers": [cards.count or count], "default": 1, "tunable": True, **copies}
    found = {"columns": columns, "key": names[cards.name], "count": count}
    return {"meaning": file} | declared | found | {"sheet": chosen.get("sheet", "")}


def _attributes(headers: Sequence[str]) -> dict[str, str]:
    """`Victory Points (VP)` is `victory_points`, unless another header would be that too."""
    short = [slug(without_unit(header)) for header in headers]
    names: dict[str, str] = {}
    for header, name in zip(headers, short, strict=True):
        name = name if name and short.count(name) == 1 else slug(header)
        name = name if name[:1].isalpha() else f"column_{name or len(names) + 1}"
        while keyword.iskeyword(name) or name in names.values():
            name += "_"
        names[header] = name
    return names


def _column(cards: CardTable, header: str) -> dict[str, Any]:
    """A column is of numbers if at least half of it is. Its other cells are kept as words."""
    filled = [row.cells[header] for row in cards.rows if row.cells[header] not in ("", *DASHES)]
    values = [_number(it) if isinstance(it, str) else it for it in filled]
    words = [it for it in values if isinstance(it, str)]
    names = header == cards.name
    about: dict[str, Any] = {"headers": [header], "meaning": header}
    if (
        2 * len(words) > len(values)
        or any(map(is_code, filled))
        or (names and key(header) == "name")
    ):
        return about | {"text": True} | ({} if names else {"default": ""})
    numbers = [10 * it for it in values if not isinstance(it, str)]
    about |= {"default": 0, "tunable": not names, "words": list(dict.fromkeys(words))}
    return about | guessed_range([100, *numbers], signed=True)


def _number(text: str) -> Any:
    number = parse_number(text)
    return text if number is None else int(number) if number.is_integer() else number


def from_playing(table: Mapping[str, Any], code: PlainCode, box: Box) -> dict[str, Any]:
    """The [metrics] and [actions] of a game, under those that its rules.toml declares."""
    survey = surveyed(box, code.bots.values())
    metrics = _metrics(survey, code)
    for name, given in table.get("metrics", {}).items():
        if not isinstance(given, dict):
            raise InputError(f"[metrics]: write `{name} = {{ margin = 1 }}`, with its settings.")
        if name not in metrics and f"{name}_{{n}}" in metrics:
            name += "_{n}"
        general = name in ("win", "win_{n}", "capped")
        metrics[name] = metrics.get(name, {} if general else _metric(name, [])) | given
    return {"metrics": metrics, "actions": table.get("actions") or _actions(survey)}


def _metrics(survey: Survey, code: PlainCode) -> dict[str, Any]:
    records = dict(survey.records)
    tables = ("table", *inspect.signature(code.module.play).parameters)
    for holder, name in calls(code.python, "record", 2):
        if name and (name, True) not in records and (name, False) not in records:
            records[name, holder.rpartition(".")[2] not in tables] = []  # too rare to have come up
    metrics = {}
    if any(survey.rounds) or counts_rounds(code.python):
        metrics["rounds"] = {"label": "Rounds", "margin": _margin(survey.rounds)}
    for (typed, each), values in records.items():
        name = metric_name(typed) + "_{n}" * each
        if re.fullmatch(r"win(_\d+|_\{n\})?|decisions|capped", name):
            raise InputError(
                f"{code.module.__file__}: every game has the metric `{typed}`. "
                "Give the one that you `record` another name."
            )
        metrics[name] = _metric(name, values)
    return metrics | {"decisions": {"margin": max(_margin(survey.lengths), 1)}}


def _metric(name: str, values: list[Any]) -> dict[str, Any]:
    stem = name.removesuffix("{n}")
    label = heading(stem) + ", seat {n}" * (stem != name)
    if values and all(isinstance(value, bool) for value in values):
        return {"label": label, "margin": 0.02, "share": True}
    return {"label": label, "margin": _margin(values)}


def _margin(values: Sequence[float]) -> float:
    real = [float(value) for value in values if math.isfinite(value)]
    size = (statistics.pstdev(real) or abs(real[0])) if real else 0
    return float(f"{_MARGIN_IN_SPREADS * size:.1g}") or 1.0


def _actions(survey: Survey) -> dict[str, str]:
    """The words that were offered and then, while there is room, the cards."""
    kinds: dict[str, str] = {}
    for name, _ in [*survey.words.most_common(), *survey.cards.most_common()]:
        if slug(name)[:1].isalpha() and len(kinds) < MOST_KINDS:
            kinds.setdefault(slug(name), "pass" if name == "pass" else f"choose “{name}”")
    return dict(sorted(kinds.items()))
