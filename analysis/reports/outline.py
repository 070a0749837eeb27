"""The sections that every game's notebook shares, with their titles and introductions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ludometry.analysis.base.progress import note
from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.measure.findings import repeat, setting
from ludometry.analysis.measure.study import Study
from ludometry.analysis.questions import GENERAL
from ludometry.analysis.reports import cards, contents, patch
from ludometry.analysis.reports.budgets import saving, scripted
from ludometry.analysis.reports.changes import every_change
from ludometry.analysis.reports.contents import answer, measured
from ludometry.analysis.reports.headlines import answers_in
from ludometry.analysis.reports.influence import influence, open_rules

Maker = Callable[[Study], Any]


def _section(
    title: str, about: str, *makers: Maker, anchor: str = ""
) -> Callable[[Study], Section]:
    def make(study: Study) -> Section:
        note(f"  {title}")
        section = Section(title, [about and Prose(about)], anchor)
        for maker in makers:
            section.add(contents.or_failure(maker, study))
        return section

    return make


def _open_rules(study: Study) -> Section:
    if not open_rules(study.game):
        return Section()
    about = Prose(
        "A *reading* is a choice among the meanings that a rule could have. A *stand-in* is "
        "something that the rulebook leaves out, and that was invented for the model. They are "
        "ranked by how many answers they changed, of those that were tried under them, then by "
        "their largest effect on any figure. Settle those at the top first."
    )
    return Section("", [about, influence(study), saving(study, scripted(study))])


def _more_questions(study: Study) -> Section:
    """Those that the notebook has no cell for, such as the designer's own."""
    placed = {*study.shared.get("placed", ()), *GENERAL}
    sections = []
    for found in (it for it in answers_in(study) if it.id not in placed):
        sections.append(Section(found.question))
        sections[-1].add(contents.answered(study, found))
    return Section("", sections)


def _lead(study: Study) -> Section:
    if not study.game.has_standing:
        return Section()
    about = "The lead is the model's own judgement of who stands best, counting unbanked gains."
    return Section("", [about, measured(study, "shape", table=False)])


_PLAYERS = _section(
    "Seats, styles and skill",
    "",
    _section(
        "Does any seat have an advantage?",
        "",
        partial(answer, question="seat"),
    ),
    _section(
        "Is there one simple way to win?",
        "A style is a scripted bot with its own idea of how to win.",
        partial(answer, question="dominant-style"),
    ),
    _section(
        "How do the styles fare against each other?",
        "",
        lambda study: len(study.game.spec.styles) > 1 and measured(study, "styles"),
    ),
    _section("Does skill tell?", "", partial(answer, question="skill")),
    _section(
        "What is each kind of action worth?",
        "",
        lambda study: bool(study.game.spec.actions) and measured(study, "actions"),
    ),
)
_SHAPE = _section(
    "The shape of a game",
    "",
    _section(
        "How long is a game, and does it always end?",
        "Length is counted in rounds, or in decisions where the rounds are fixed.",
        partial(answer, question="length"),
    ),
    _section("How long does it take at the table?", "", partial(answer, question="table-time")),
    _section("When is it decided?", "", _lead),
)
_EXPLOITS = _section(
    "Exploits",
    "What a clever opponent might find: a search over simple changes to one player's habits and "
    "set-up.",
    contents.exploits,
)
_GAMES = _section(
    "Two games",
    "Watch them to see that the bots play the game as you know it.",
    _section("A typical game", "", contents.typical_game),
    _section("An extreme game", "", contents.extreme_game),
)
_ODDS = _section(
    "The exact odds",
    "Each piece of chance by itself: worked out exactly, and rolled by the code that plays the "
    "whole games.",
    contents.exact_odds,
)
_COMMON = (
    _section("Every change", "", every_change),
    _section("More questions", "", _more_questions),
    _section("The patch in full", "", patch.in_full),
    _section("The cards", "", cards.in_full),
    _PLAYERS,
    _SHAPE,
    _EXPLOITS,
    _GAMES,
    _section("Readings and stand-ins", "", _open_rules),
    _section("Repeating it", "", setting, repeat),
)


def odds(study: Study) -> Section:
    """The game's pieces of chance, exactly and as sampled. It is empty if the game lists none."""
    return _ODDS(study) if study.game.spec.odds else Section()


def common_sections(study: Study) -> Section:
    """Seats, styles, skill, length, exploits, two replays, the open rules and other questions."""
    return Section("", [make(study) for make in _COMMON])
