"""The changes that a patch may make, the smallest first, and each in a rulebook's words."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import sentence, spaced
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.criteria import questions_of
from ludometry.analysis.questions.nudges import rules_named
from ludometry.analysis.questions.origins import is_stand_in
from ludometry.analysis.studies.axes import declaration
from ludometry.analysis.studies.space import parameter_of

_OFF = ("none", "never", "off")
_READING, _OPTION, _ODD_NUMBER = 0.15, 0.3, 0.12
"""The size of each kind of change, beside a number's change as a part of itself."""


def kept_rules(game: Game, keep: Iterable[str]) -> set[str]:
    """The rules that `--keep` names. A table, or a row of one, stands for all its numbers."""
    try:
        return {rule for name in keep for rule in rules_named(game, name)}
    except InputError as error:
        raise InputError(f"--keep: {error}") from None


def options_among(game: Game, fixes: Iterable[Changes], kept: set[str]) -> list[Changes]:
    """What is allowed of some fixes, as whole values of parameters, the smallest first."""
    found: list[Changes] = []
    for fix in fixes:
        allowed = {key: it for key, it in fix.items() if _may_change(game, key, kept)}
        if any(_switches_off(game, key, it) for key, it in allowed.items()):
            continue
        with suppress(InputError):
            whole = dict(game.ruleset.resolve(key, it) for key, it in allowed.items())
            changes = {name: it for name, it in whole.items() if it != game.ruleset.values[name]}
            if changes and changes not in found and not _moves_kept_entry(game, changes, kept):
                found.append(changes)
    favoured = questions_of(game).favoured
    return sorted(found, key=lambda it: (it not in favoured, len(it), _size(game, it)))


def _may_change(game: Game, key: str, kept: set[str]) -> bool:
    name = parameter_of(key)
    chosen = name == game.spec.seats or game.ruleset.parameters[name].chosen_by
    return not (chosen or name in kept or is_stand_in(game, name))


def _moves_kept_entry(game: Game, changes: Changes, kept: set[str]) -> bool:
    entries = [it for it in kept if parameter_of(it) in changes]
    changed = game.with_rules(changes) if entries else game
    return any(declaration(game, it)[2] != declaration(changed, it)[2] for it in entries)


def _switches_off(game: Game, key: str, value: Any) -> bool:
    today = declaration(game, key)[2]
    if isinstance(value, list):
        return any(old and not new for old, new in zip(today, value, strict=False))
    emptied = value in _OFF or (value == 0 and not isinstance(value, bool))
    return (emptied and value != today) or questions_of(game).switches_off({key: value})


def _size(game: Game, changes: Changes) -> float:
    def size(name: str, old: Any, new: Any) -> float:
        if isinstance(new, list):
            return sum(size(name, *pair) for pair in zip(old, new, strict=False))
        if new == old:
            return 0
        if isinstance(new, str | bool) or old is None:
            return _READING if game.ruleset.parameters[name].origin == "reading" else _OPTION
        is_round = abs(new) <= 12 or new % 5 == 0 or (new % 6 == 0 == old % 6)
        scale = max(abs(old), 4) if isinstance(new, int) else abs(old) or 1
        return float(abs(new - old) / scale + _ODD_NUMBER * (not is_round))

    return sum(size(name, game.ruleset.values[name], it) for name, it in changes.items())


def in_words(game: Game, name: str, value: Any) -> str:
    """For example `Shells are rounded up.` or `Rounds in a game: 4 (today 3).`"""
    own = questions_of(game)
    if clause := own.says(name, value):
        return sentence(clause)
    meaning = game.ruleset.parameters[name].meaning.partition(";")[0].replace("`", "")
    new, old = (_spelt(it) for it in (value, game.ruleset.values[name]))
    table, row, column = (name, "", "") if name in game.spec.parameters else name.split(".", 2)
    if rule := own.numbers.get(name) or own.numbers.get(f"{table}.*.{column}"):
        now, was = (_worded(rule, it, spaced(row)) for it in (new, old))
        varying = re.search(r"\[(.*)\]", was)
        return sentence(f"{re.sub(r'[][]', '', now)} (today {varying[1] if varying else old})")
    if not row:
        return sentence(f"{meaning or spaced(name)}: {new} (today {old})")
    return sentence(f"the {spaced(column)} of {spaced(row)} is {new} (today {old})")


def _worded(rule: str, value: str, row: str) -> str:
    return rule.format(value, s="s" * (value != "1"), row=row).replace("every 1 ", "every ")


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return "/".join(map(_spelt, value))
    return ("no", "yes")[value] if isinstance(value, bool) else spell(value)
