"""`games`, `rules` and the list of a game's mechanics. None of them compiles anything."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ludometry.analysis import plots
from ludometry.analysis.loading import GameLike, built_in_ids, built_in_spec, load
from ludometry.analysis.results import Block, Result, Table
from ludometry.analysis.rules.spec import Spec, Value
from ludometry.analysis.rules.values import spell, spell_range, under_rules

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, repr=False, eq=False)
class Listing(Result):
    """Facts rather than estimates. Its frame and its plot are of the first table."""

    data: Mapping[str, Any]
    rows: Sequence[Mapping[str, Any]]
    shown: Sequence[Block]

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        return self.data

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        return self.shown

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each thing listed."""
        import pandas as pd

        return pd.DataFrame(self.rows)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """The first two columns of the table, as a picture."""
        table = next(block for block in self.shown if isinstance(block, Table))
        with plots.chart(ax, table.title, 0.8 + 0.26 * len(table.rows)) as ax:
            for line, row in enumerate(table.rows):
                ax.text(0, line, row[0], va="center")
                ax.text(0.5, line, "".join(row[1:2]), va="center")
            ax.set_ylim(len(table.rows) + 0.01, -1)
            ax.set_axis_off()
        return ax


def games() -> Listing:
    """The built-in games."""
    specs = {game_id: built_in_spec(game_id) for game_id in built_in_ids()}
    rows = [{"id": name, "title": spec.title, **_seats(spec)} for name, spec in specs.items()]
    cells = [
        [row["id"], spec.title, " to ".join(map(str, sorted({*row["seat_range"]}))), spec.summary]
        for row, spec in zip(rows, specs.values(), strict=True)
    ]
    return Listing({"games": rows}, rows, [Table("", ["Id", "Title", "Seats", "About"], cells)])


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
        if name in spec.parameters or it["origin"] == "yours"
    ]
    header = ["Parameter", "Value", "Range", "Origin", "Meaning"]
    shown: list[Block] = [f"{game.title}. {spec.credit}".strip(), Table("Rules", header, cells)]
    for name, rows in game.components.items():
        columns = list(spec.components[name].columns) or ["row"]
        title = f"{name} ({game.origin(name)}): {spec.components[name].meaning}"
        shown.append(Table(title, columns, [[spell(row[it]) for it in columns] for row in rows]))
    if dotted := [name for name in parameters if name not in spec.parameters]:
        shown.append(f"Cells of these tables are parameters too, such as {dotted[0]}.")
    styles = {name: style.meaning for name, style in spec.styles.items()}
    shown.append(Table("Styles", ["Style", "How it plays"], list(styles.items())))
    metrics = {name: {"label": it.label, "margin": it.margin} for name, it in game.metrics.items()}
    measured = [[name, it.label, f"{it.margin:g}"] for name, it in game.metrics.items()]
    shown.append(Table("Metrics", ["Metric", "Meaning", "Margin"], measured))
    data = {"parameters": parameters, "components": game.components}
    rows = [{"name": name, **it} for name, it in parameters.items()]
    return Listing({**data, "styles": styles, "metrics": metrics}, rows, shown)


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
    table = Table(f"Mechanics of {game.title}", ["Mechanic", "Odds of", "Arguments"], cells)
    none = [] if rows else ["This game declares none. They go under [odds] in its rules.toml."]
    return Listing({"mechanics": rows}, rows, [table, *none])


def written_files(paths: Sequence[Path], *after: str) -> Listing:
    """The files that a command wrote."""
    table = Table("", ["Written"], [[str(path)] for path in paths])
    return Listing({"files": paths}, [{"file": path} for path in paths], [table, *after])
