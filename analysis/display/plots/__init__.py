"""Charts in one style. matplotlib is imported when the first one is drawn."""

from ludometry.analysis.display.plots.charts import bins_for, heat_map, histogram, intervals, lines
from ludometry.analysis.display.plots.style import (
    COLOURS,
    chart,
    colour_code,
    gathering,
    percent_axis,
    set_title,
    under_claim,
)

__all__ = [
    "COLOURS", "bins_for", "chart", "colour_code", "gathering", "heat_map", "histogram",
    "intervals", "lines", "percent_axis", "set_title", "under_claim",
]  # fmt: skip
