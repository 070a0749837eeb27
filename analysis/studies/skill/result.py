"""The result of a measure: a finding, the estimates behind it, and its chart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ludometry.analysis.display import plots
from ludometry.analysis.display.results import Axes, Block, DataFrame, Result, TextTable, frame_of
from ludometry.analysis.stats.estimates import Estimate


@dataclass(frozen=True, repr=False, eq=False)
class Measure(Result):
    """`claim` and `detail` are sentences, computed from `evidence`."""

    what: str
    claim: str
    detail: str
    evidence: dict[str, Estimate]
    draw: Callable[[Axes], None] | None = None
    height: float = 3.6
    table: TextTable | None = None

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        verdict = f"{self.claim} {self.detail}".strip()
        return {"measure": self.what, "verdict": verdict, "evidence": self.evidence}

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        return [f"{self.claim} {self.detail}".strip(), *filter(None, [self.table])]

    @property
    def frame(self) -> DataFrame:
        """A row for each estimate."""
        rows = [{"name": name, **found.to_dict()} for name, found in self.evidence.items()]
        return frame_of(rows, columns=["name", "mean", "low", "high", "se", "n"])

    def plot(self, ax: Axes | None = None) -> Axes:
        """The evidence, under the claim."""
        return plots.under_claim(ax, self.claim, self.height, self.draw)
