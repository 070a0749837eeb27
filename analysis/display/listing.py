"""Results that are facts rather than estimates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, DataFrame, Result, TextTable, frame_of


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
    def frame(self) -> DataFrame:
        """A row for each thing listed."""
        return frame_of(self.rows)

    def plot(self, ax: Axes | None = None) -> Axes:
        """The first two columns of the table, as a picture."""
        table = next(block for block in self.shown if isinstance(block, TextTable))
        with plots.chart(ax, table.title, 0.8 + 0.26 * len(table.rows)) as ax:
            for line, row in enumerate(table.rows):
                ax.text(0, line, row[0], va="center")
                ax.text(0.5, line, "".join(row[1:2]), va="center")
            ax.set_ylim(len(table.rows) + 0.01, -1)
            ax.set_axis_off()
        return ax


def written_files(paths: Sequence[Path], *after: str) -> Listing:
    """The files that a command wrote."""
    table = TextTable("", ["Written"], [[str(path)] for path in paths])
    return Listing({"files": paths}, [{"file": path} for path in paths], [table, *after])
