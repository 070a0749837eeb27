"""What the first release's notebooks import, which designers still have copies of.

`ludometry.analysis` looks here for the names in the modules that it lists as moved.
"""

from collections.abc import Callable
from typing import Any

from ludometry.analysis.display.pages.document import Section, show
from ludometry.analysis.measure.findings import repeat, setting
from ludometry.analysis.measure.study import Study
from ludometry.analysis.reports import contents, opening, patch

__all__ = [
    "Bench", "answer", "conclusion", "exact_odds", "exploits", "extreme_game", "measured", "repeat",
    "setting", "typical_game",
]  # fmt: skip

Bench = Study


def _shown(make: Callable[..., Section]) -> Callable[..., None]:
    return lambda *arguments, **options: show(make(*arguments, **options))


answer = _shown(contents.answer)
measured = _shown(contents.measured)
exact_odds = _shown(contents.exact_odds)
typical_game = _shown(contents.typical_game)
extreme_game = _shown(contents.extreme_game)


def exploits(study: Study) -> Any:
    """Show the tricks, and give them."""
    show(contents.exploits(study))
    return contents.tricks_in(study)


def conclusion(study: Study, tricks: Any) -> None:
    """Show the findings and the patch. The notebook has its own cells for the rest."""
    show(*opening.findings(study).parts, patch.in_short(study))
