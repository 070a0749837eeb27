"""`games`, `rules` and the list of a game's mechanics. None of them compiles anything."""

from typing import Any

from ludometry.analysis.display.listing import Listing
from ludometry.analysis.display.results import Block, TextTable
from ludometry.analysis.model.loading import GameLike, built_in_ids, built_in_spec, load
from ludometry.analysis.model.rules.components import as_typed
from ludometry.analysis.model.rules.spec import Spec, Value
from ludometry.analysis.model.rules.values import spell, spell_range, under_rules


def games() -> Listing:
    """The built-in games."""
    specs = {game_id: built_in_spec(game_id) for game_id in built_in_ids()}
    rows = [{"id": name, "title": spec.title, **_seats(spec)} for name, spec in specs.items()]
    cells = [
        [row["id"], spec.title, " to ".join(map(str, sorted({*row["seat_range"]}))), spec.summary]
        for row, spec in zip(rows, specs.values(), strict=True)
    ]
    return Listing({"games": rows}, rows, [TextTable("", ["Id", "Title", "Seats", "About"], cells)])


def _seats(spec: Spec) -> dict[str, Any]:
    if isinstance(spec.seats, int):
        return {"seats": spec.seats, "seat_range": [spec.seats] * 2}
    declared = spec.parameters[spec.seats]
    return {"seats": declared.default, "seat_range": list(declared.range or ())}


def rules(game: GameLike) -> Listing:
    """A game's parameters with their ranges and origins, its components, styles and metrics."""
    game = load(game)
    spec, declared = game.spec, game.ruleset.parameters
    parameters = {
        name: {
            "value": value,
            "default": game.defaults.values.get(name),
            "range": _range(declared[name]),
            "origin": game.origin(name),
            "meaning": declared[name].meaning,
        }
        for name, value in game.rules.items()
    }
    cells = [
        [name, spell(it["value"]), spell_range(declared[name]), it["origin"], it["meaning"]]
        for name, it in parameters.items()
        if name in spec.parameters or it["value"] != it["default"]
    ]
    header = ["Parameter", "Value", "Range", "Origin", "Meaning"]
    shown: list[Block] = [f"{game.title}. {spec.credit}".strip(), TextTable("Rules", header, cells)]
    tables = {name: as_typed(spec.components[name], it) for name, it in game.components.items()}
    for name, rows in tables.items():
        columns = list(spec.components[name].columns) or ["row"]
        title = f"{name} ({game.origin(name)}): {spec.components[name].meaning}"
        shown.append(
            TextTable(title, columns, [[spell(row[it]) for it in columns] for row in rows])
        )
    if dotted := [name for name in parameters if name not in spec.parameters]:
        shown.append(f"Cells of these tables are parameters too, such as {dotted[0]}.")
    styles = {name: style.meaning for name, style in spec.styles.items()}
    always = {"learned": "Teaches itself the game", "random": "Takes any option"}
    players = styles if "baseline" in styles else styles | always
    shown.append(TextTable("Styles", ["Style", "How it plays"], list(players.items())))
    metrics = {name: {"label": it.label, "margin": it.margin} for name, it in game.metrics.items()}
    measured = [[name, it.label, f"{it.margin:g}"] for name, it in game.metrics.items()]
    shown.append(TextTable("Metrics", ["Metric", "Meaning", "Margin"], measured))
    data = {"parameters": parameters, "components": tables}
    listed = [{"name": name, **it} for name, it in parameters.items()]
    return Listing({**data, "styles": styles, "metrics": metrics}, listed, shown)


def _range(declared: Value) -> list[Any]:
    return (
        [False, True] if declared.kind == "bool" else list(declared.options or declared.range or ())
    )


def mechanics(game: GameLike) -> Listing:
    """The pieces of chance whose odds can be asked for, with their default arguments."""
    game = load(game)
    rows: list[dict[str, Any]] = [
        {
            "name": name,
            "meaning": mechanic.meaning,
            "arguments": {
                key: under_rules(argument, game.ruleset.values).default
                for key, argument in mechanic.arguments.items()
            },
        }
        for name, mechanic in game.spec.odds.items()
    ]
    cells = [
        [it["name"], it["meaning"], " ".join(f"{k}={spell(v)}" for k, v in it["arguments"].items())]
        for it in rows
    ]
    table = TextTable(f"Mechanics of {game.title}", ["Mechanic", "Odds of", "Arguments"], cells)
    none = [] if rows else ["This game declares none. They go under [odds] in its rules.toml."]
    return Listing({"mechanics": rows}, rows, [table, *none])
