"""Whose rules a finding rests on: the author's, our reading of them, or something we invented."""

from collections.abc import Sequence
from dataclasses import dataclass

from ludometry.analysis.display.wording import counted, listed
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.studies.space import parameter_of

RULES, READING, INVENTED = "rules", "reading", "invented"
SECONDS = "the seconds that a step takes"
"""Stands for `[seconds]` among the stand-ins, though it is no rule."""


@dataclass(frozen=True)
class Footing:
    """A `tag`, and a sentence that says it."""

    tag: str = RULES
    text: str = ""


def is_stand_in(game: Game, key: str) -> bool:
    """Whether a rule, list entry or table was made up for want of the author's, and is still so."""
    if key == SECONDS:
        return not {"decision", "roll", "piece"} <= game.spec.seconds.model_fields_set
    name = parameter_of(key)
    if game.origin(name) != "stand-in":
        return False
    cells = getattr(game.spec.parameters.get(name), "cells", None)
    table = cells.component if cells else name.partition(".")[0]
    if (declared := game.spec.components.get(table)) is None:
        return True
    # The tables of a designer's own game are theirs, unless they say otherwise.
    own = game.base is None and "origin" not in declared.model_fields_set
    return not own and game.origin(table) != "yours"


def stand_ins(game: Game) -> list[str]:
    """The parameters and tables that are stand-ins."""
    counted_by = {it.cells.component for it in game.spec.parameters.values() if it.cells}
    names = [*game.spec.parameters, *(it for it in game.spec.components if it not in counted_by)]
    unused = questions_of(game).apparatus
    return [name for name in names if name not in unused and is_stand_in(game, name)]


def footing(
    game: Game, invented: Sequence[str], depends_on: Sequence[str], checked: bool
) -> Footing:
    """From the stand-ins that a finding is about or turns on, and the readings that change it."""
    whose, own = "our" if game.base else "the", questions_of(game)
    if made_up := [own.called(it) for it in dict.fromkeys(invented) if is_stand_in(game, it)]:
        some = f"stand-in{'s' * (len(made_up) > 1)} for {listed(made_up)}"
        return Footing(INVENTED, f"It rests on {whose} {some}, not on the author's rules.")
    if readings := [it for it in depends_on if it != "players"]:
        said = (own.says(it, game.rules[it]) for it in readings)
        read = [
            f"that {it}" if it else f"of {own.called(name)}"
            for name, it in zip(readings, said, strict=True)
        ]
        more = [counted(len(read) - 2, "more", "more")] if read[3:] else read[2:]
        return Footing(READING, f"It rests on {whose} reading {listed(read[:2] + more)}.")
    if not checked:
        return Footing(RULES, "Whether it rests on a reading or a stand-in was not tried.")
    author = "the author's rules" if game.base else "your rules"
    yours = any(game.origin(it) == "yours" for it in (*game.rules, *game.spec.components))
    return Footing(
        RULES, f"It rests on {author}{', as you changed them' * (yours and bool(game.base))}."
    )
