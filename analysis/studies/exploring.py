"""`explore`: a slider for each parameter, and a chart that follows them."""

import html
import io
from collections.abc import Sequence
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.display import plots
from ludometry.analysis.display.wording import spaced, who_played
from ludometry.analysis.measure.runs import Run
from ludometry.analysis.measure.simulating import simulate
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.model.rules.spec import Parameter
from ludometry.analysis.model.rules.values import find, span, spell
from ludometry.analysis.studies.charts import panels
from ludometry.analysis.studies.space import texts

_DECISIONS_A_REDRAW = 4_000_000
_MOST_GAMES = 40_000
_USUAL_METRICS = 3


def explore(
    game: GameLike,
    metrics: str | Sequence[str] = (),
    parameters: str | Sequence[str] = (),
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    games: int | None = None,
) -> Any:
    """Controls for a notebook. Moving one plays the game again, and redraws `metrics`.

    `parameters` are those to show, by default all but the cells of components.
    """
    import ipywidgets as widgets

    game = load(game)
    study = Study(game, players, seed, "quick", games)
    shown = [game.metric(it).name for it in texts(metrics)] or list(game.metrics)[:_USUAL_METRICS]
    declared = game.ruleset.parameters
    names = [find("parameter", it, declared) for it in texts(parameters)] or game.spec.parameters
    controls = {name: _control(name, declared[name], game.rules[name]) for name in names}
    count = games or _affordable(study)
    today = simulate(game, count, players=players, seed=seed)
    picture = widgets.Image(format="png", layout={"max_width": "44rem"})
    caption = widgets.HTML()

    def redraw(_: Any = None) -> None:
        changes = {
            name: control.value
            for name, control in controls.items()
            if spell(control.value) != spell(game.rules[name])
        }
        try:
            changed = game.with_rules(changes)
            run = simulate(changed, count, players=players, seed=seed) if changes else today
        except InputError as error:
            caption.value, picture.layout.visibility = html.escape(str(error)), "hidden"
            return
        picture.value, picture.layout.visibility = _chart(today, run, shown), "visible"
        words = f"{count:,} simulated games, {who_played(run.players)}. The band is one margin."
        caption.value = html.escape(words)

    for control in controls.values():
        control.observe(redraw, "value")
    redraw()
    grid = widgets.Box(list(controls.values()), layout={"flex_flow": "row wrap"})
    return widgets.VBox([grid, caption, picture])


def _affordable(study: Study) -> int:
    if study.searches:
        return study.count()
    length = simulate(study.game, 100, players=study.players).metrics["decisions"].mean
    return int(float(f"{min(max(_DECISIONS_A_REDRAW / max(length, 1), 200), _MOST_GAMES):.1g}"))


def _control(name: str, declared: Parameter, value: Any) -> Any:
    import ipywidgets as widgets

    look = {
        "description": spaced(name),
        "tooltip": declared.meaning,
        "style": {"description_width": "9rem"},
        "layout": {"width": "23rem"},
    }
    if declared.length is not None:
        return widgets.Text(spell(value), continuous_update=False, **look)
    if declared.kind == "choice":
        return widgets.Dropdown(options=declared.options, value=value, **look)
    if declared.kind == "bool":
        return widgets.Checkbox(value, **look)
    low, high = span(declared, value)
    low, high = min(low, value), max(high, value)
    if declared.kind == "int":
        return widgets.IntSlider(value, low, high, continuous_update=False, **look)
    step = (high - low) / 20
    return widgets.FloatSlider(value, min=low, max=high, step=step, continuous_update=False, **look)


def _chart(today: Run, changed: Run, metrics: Sequence[str]) -> bytes:
    import matplotlib.pyplot as plt

    with plots.chart(None, height=0.2 + 1.25 * len(metrics)) as first:
        figure: Any = first.figure
        for panel, name in zip(panels(first, len(metrics)), metrics, strict=True):
            metric, before = today.declared[name], today.metrics[name]
            found = {"As loaded": before, "Now": changed.metrics.get(name)}
            plots.intervals(
                panel,
                {label: it for label, it in found.items() if it},
                metric.label,
                metric.share,
                before.mean,
                metric.margin,
            )
        out = io.BytesIO()
        figure.savefig(out, format="png", dpi=100)
    plt.close(figure)
    return out.getvalue()
