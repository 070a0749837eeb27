"""The sections that every game's notebook shares, with their titles and introductions."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ludometry.analysis.base.progress import note
from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.measure.findings import repeat
from ludometry.analysis.measure.study import Study
from ludometry.analysis.reports import contents
from ludometry.analysis.reports.contents import answer, measured
from ludometry.analysis.reports.influence import influence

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


def _on_search(words: str) -> Maker:
    return lambda study: study.game.searchable and words


def _open_rules(study: Study) -> Section:
    table = influence(study)
    if not table.rows:
        return Section("", ["No rule is marked as a reading or a stand-in, so none was varied."])
    about = Prose(
        "A *reading* is a choice among the meanings that a rule could have. A *stand-in* is "
        "something that the rulebook leaves out, and that was invented for the model. They are "
        "ranked by how many of the answers above they can change, then by their largest effect on "
        "any metric. Settle those at the top first."
    )
    return Section("", [about, table])


_PLAYERS = _section(
    "Seats, styles and skill",
    "",
    _section(
        "Does any seat have an advantage?",
        "The same players take each seat in turn.",
        lambda study: answer(study, "seat", chart=study.game.contested),
    ),
    _section(
        "Does one style of play beat all the others?",
        "A style is a bot with its own idea of how to win. Each one meets each of the others.",
        partial(answer, question="dominant-style"),
        partial(measured, what="styles", claim=False),
    ),
    _section(
        "Does skill tell?",
        "",
        _on_search(
            "A search player tries its options in imagined games, without seeing anything hidden. "
            "Its number is how many it imagines for each decision."
        ),
        partial(measured, what="skill", table=False),
        anchor="skill",
    ),
    _section(
        "What is each kind of action worth?",
        "One player may not take it.",
        _on_search("A search player can find a way round, which a baseline bot cannot."),
        partial(measured, what="actions"),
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
    _section(
        "When is it decided?",
        "The lead is the model's own judgement of who stands best, with what is not yet banked "
        "counted in.",
        partial(measured, what="shape", table=False),
    ),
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
_FOUNDATIONS = _section("What this rests on", "", _open_rules)
_ODDS = _section(
    "The exact odds",
    "Each piece of chance by itself: worked out exactly, and rolled by the code that plays the "
    "whole games.",
    contents.exact_odds,
)
_COMMON = (_PLAYERS, _SHAPE, _EXPLOITS, _GAMES, _FOUNDATIONS, _section("Repeating it", "", repeat))


def odds(study: Study) -> Section:
    """The game's pieces of chance, exactly and as sampled. It is empty if the game lists none."""
    return _ODDS(study) if study.game.spec.odds else Section()


def common_sections(study: Study) -> Section:
    """Seats, styles, skill, length, exploits, two replays, and what it all rests on."""
    return Section("", [make(study) for make in _COMMON])
