"""What a report's notebook is written with. Like the names in `ludometry`, these are stable."""

import importlib.util
from types import ModuleType

from ludometry.analysis.base.errors import unknown
from ludometry.analysis.display.pages.document import Section, show
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.reports.budgets import smaller
from ludometry.analysis.reports.contents import answer, measured
from ludometry.analysis.reports.opening import conclusion
from ludometry.analysis.reports.outline import common_sections, odds

__all__ = [
    "Section", "Study", "answer", "common_sections", "conclusion", "findings_of", "measured",
    "odds", "show", "smaller",
]  # fmt: skip


def findings_of(game: str) -> ModuleType:
    """A built-in game's own charts and tables, as functions of a study."""
    homes = {
        it: f"ludometry.analysis.games.{it.replace('-', '_')}.findings" for it in built_in_ids()
    }
    homes = {name: home for name, home in homes.items() if importlib.util.find_spec(home)}
    if game not in homes:
        raise unknown("game with findings of its own", game, homes)
    return importlib.import_module(homes[game])
