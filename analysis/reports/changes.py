"""What a changed game changes, in its rules, tables and code, and what that does."""

import ast
import difflib
import textwrap
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePath

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.pages.document import Prose, Section
from ludometry.analysis.display.wording import listed, sentence, spaced
from ludometry.analysis.measure.games import Summary
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import twin_studies
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import load
from ludometry.analysis.questions import verdicts
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.statistics import metric
from ludometry.analysis.reports.budgets import once
from ludometry.analysis.reports.headlines import answers_in
from ludometry.analysis.reports.influence import BOOKKEEPING
from ludometry.analysis.reports.lists import bullets, few, links
from ludometry.analysis.studies.comparing import Comparison
from ludometry.analysis.studies.saving import differences
from ludometry.analysis.studies.telling import effects_table, games_words, value_words


def original_of(game: Game) -> Game:
    """The built-in game that it starts from, or else itself under the rules that it declares."""
    return load(game.base) if game.base and game.code_file else game.as_declared()


def changes_in(game: Game) -> list[str]:
    """A sentence for the code, and for each table and rule, that is not as in the original."""
    original = original_of(game)
    rules, tables = differences(game, original.ruleset)
    said = []
    if names := [f"{name} ({file})" for file, name in edits_in(game)]:
        said.append(f"The code differs from the built-in game's in {listed(few(names))}.")
    said += [f"The {spaced(PurePath(it).stem)} table is not the original's." for it in tables]
    return said + [_rule_words(original, game, name) for name in rules]


def edits_in(game: Game) -> dict[tuple[str, str], str]:
    """The lines that differ in each function or constant, by its file and name."""
    if not (game.base and game.code_file):
        return {}
    old, new = (_definitions(it.code.sources) for it in (original_of(game), game))
    sides = {key: (old.get(key, []), it) for key, it in new.items() if old.get(key) != it}
    return {key: "\n".join([*difflib.unified_diff(*it, n=1)][2:]) for key, it in sides.items()}


def _definitions(sources: Mapping[str, bytes]) -> dict[tuple[str, str], list[str]]:
    """The code of each top-level name, less its comments and layout. Files may have moved."""
    found: dict[tuple[str, str], list[str]] = {}
    for path in (it for it in sorted(sources) if it.endswith(".py")):
        for node in ast.parse(sources[path]).body:
            if isinstance(node, ast.Import | ast.ImportFrom | ast.Expr):
                continue
            lines = ast.unparse(node).splitlines()
            name = getattr(node, "name", lines[0].partition(" =")[0])
            if name != "__all__":
                found.setdefault((PurePath(path).name, name), []).extend(lines)
    return found


def _rule_words(original: Game, game: Game, name: str) -> str:
    value, meaning = game.rules[name], game.ruleset.parameters[name].meaning
    was = f"was {value_words(original.rules[name])}" if name in original.rules else "new"
    words = questions_of(game).says(name, value) or meaning.partition(";")[0]
    setting = f"{name} is {value_words(value)} ({was})."
    return f"{sentence(words).removesuffix('.')}: {setting}" if words else setting


@once
def _compared(study: Study) -> list[Comparison]:
    """The original and the changed game on the same luck, for each learner."""
    original, games = original_of(study.game), study.games or study.count() // 4
    return [
        Comparison(*replace(it, game=original).compare([it.match()], games, "Comparing"))
        for it in twin_studies(study)
    ]


def what_was_changed(study: Study) -> Section:
    """The chief changes, and their chief effects. It is empty for a game that has none."""
    if not (changes := changes_in(study.game)):
        return Section()
    try:
        did = [*_what_it_moved(_compared(study)), *_what_it_mended(study)]
    except InputError as error:
        did = [textwrap.shorten(f"The original could not be played to compare: {error}", 300)]
    more = Prose("[Every change, and every figure before and after](#every-change).")
    return Section("What was changed", [bullets(changes), *did, more])


def _what_it_mended(study: Study) -> list[object]:
    before = verdicts(replace(study, game=original_of(study.game)))
    asked = [it for it in answers_in(study) if it.id in before]

    def now(healthy: bool) -> list[tuple[str, str]]:
        turn = (not healthy, healthy)
        found = (it for it in asked if (before[it.id].healthy, it.healthy) == turn)
        return [(it.question, it.id) for it in found]

    return [links("No longer at fault", now(True)), links("Newly at fault", now(False))]


def _what_it_moved(found: list[Comparison]) -> list[object]:
    """The effects that players would notice, where every learner shows them."""
    names = [it for it in found[0].effects if all(it in other.effects for other in found)]
    each = [[it.effects[name] for it in found] for name in names if name not in BOOKKEEPING]
    moved = [
        effects[0]
        for effects in each
        if all(it.noticeable and it.verdict == effects[0].verdict for it in effects)
    ]
    if not moved:
        if all(it.verdict == "same" for effects in each for it in effects):
            return ["That moves no figure by enough for players to notice."]
        return ["These games show no effect that players would notice, but cannot rule one out."]
    lines: dict[str, str] = {}
    for it in (effect.metric for effect in sorted(moved, key=lambda it: -it.margins)):
        sides = zip(*((one.before, one.after) for one in found), strict=True)
        before, after = (_figure(it.name, side) for side in sides)
        lines.setdefault(it.name.rstrip("0123456789"), f"{it.label}: from {before} to {after}.")
    return ["What players would notice most:", bullets([*lines.values()][:3])]


def _figure(name: str, learners: Sequence[Summary]) -> str:
    total = sum(learners[1:], learners[0])
    return metric(name).roughly(total.match.game, total.metrics[name])


def every_change(study: Study) -> Section:
    """All the changes, with the lines of code, and each metric before and after."""
    if not (changes := changes_in(study.game)):
        return Section()
    parts: list[object] = [*changes]
    for (file, name), lines in edits_in(study.game).items():
        parts += [f"In {name} ({file}):", Prose(textwrap.indent(lines, "    "))]
    with suppress(InputError):  # the opening says why
        for found in _compared(study):
            effects = sorted(found.effects.values(), key=lambda it: -it.margins)
            table = effects_table("", effects, found.before, found.after)
            parts += [games_words(found.before, "each side"), table]
    return Section("", parts)
