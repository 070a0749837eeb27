"""A version of a game with its unsaved changes: describing it, changing it and saving it."""

import hashlib
import secrets
import shutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import write_text
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import load
from ludometry.analysis.model.players import LEARNED
from ludometry.analysis.model.rules.components import as_typed
from ludometry.analysis.model.rules.spec import Parameter
from ludometry.analysis.model.rules.values import spell, spell_range
from ludometry.analysis.play.compiling import cache_folder
from ludometry.analysis.studies.saving import differences, save_folder

Rows = list[dict[str, str]]


@dataclass(frozen=True)
class Rules:
    """What to load, as it stood at `stamp`, and the changes to it, as `--set` takes them."""

    source: str
    stamp: int
    changes: Mapping[str, Any] = field(default_factory=dict)

    @property
    def saved(self) -> Game:
        """The game without the changes."""
        return _loaded(self.source, self.stamp)

    @property
    def game(self) -> Game:
        """The game with them."""
        return self.saved.with_rules(self.changes)


@lru_cache(8)
def _loaded(source: str, stamp: int) -> Game:
    return load(source)


@dataclass(frozen=True)
class Rule:
    """A line of the form. `saved` is its value before the changes."""

    declared: Parameter
    allowed: str
    value: Any
    saved: Any


@dataclass(frozen=True)
class Table:
    """A component, as text. `columns` gives each one's meaning, and `identity` tells rows apart."""

    meaning: str
    origin: str
    columns: dict[str, str]
    identity: list[str]
    rows: Rows
    saved: Rows


@dataclass(frozen=True)
class Outline:
    """All that the page knows of a game. `players` and `questions` give the words for each name."""

    rules: Rules
    title: str
    credit: str
    summary: str
    seats: int
    cooperative: bool
    searchable: bool
    players: dict[str, str]
    questions: dict[str, str]
    form: dict[str, Rule]
    tables: dict[str, Table]
    changes: list[str]


def outline(rules: Rules, edits: Mapping[str, Any]) -> Outline:
    """The game after some more changes. A table is given as its rows."""
    from ludometry.analysis.questions import all_questions

    saved, changed = rules.saved, rules.game.with_rules(edits)
    rules = replace(rules, changes=changes_in(changed, saved))
    game = rules.game
    spec, declared = game.spec, game.ruleset.parameters
    values, before = game.ruleset.values, saved.ruleset.values
    styles = {name: style.meaning for name, style in spec.styles.items()}
    return Outline(
        rules,
        game.title,
        spec.credit,
        spec.summary,
        game.seats,
        spec.cooperative,
        game.searchable,
        {LEARNED: "Taught by playing itself", **styles, "random": "Takes any option"},
        {name: question.text for name, question in all_questions(game).items()},
        {
            name: Rule(
                declared[name].model_copy(update={"origin": saved.origin(name)}),
                spell_range(declared[name]),
                values[name],
                before[name],
            )
            for name in spec.parameters
        },
        {name: _table(name, game, saved) for name in spec.components},
        [
            f"another {name}" if name in spec.components else f"{name}={spell(value)}"
            for name, value in rules.changes.items()
        ],
    )


def _table(name: str, game: Game, saved: Game) -> Table:
    declared = game.spec.components[name]
    columns = {key: it.meaning for key, it in declared.columns.items()} or {"row": ""}
    counted = [it for it in columns if it != declared.count] if declared.count else []
    rows, before = (
        [
            {key: spell(row[key]) for key in columns}
            for row in as_typed(declared, it.ruleset.components[name])
        ]
        for it in (game, saved)
    )
    identity = [declared.key] if declared.key else counted
    return Table(declared.meaning, saved.origin(name), columns, identity, rows, before)


def changes_in(game: Game, saved: Game | None = None) -> dict[str, Any]:
    """How a game differs from its files. A table goes into the cache, for commands to name."""
    changes, tables = differences(game, (saved or load(game.source, game.columns)).ruleset)
    for file, text in tables.items():
        path = cache_folder() / "tables" / hashlib.sha256(text.encode()).hexdigest()[:12] / file
        write_text(path, text)
        changes[path.stem] = str(path)
    return changes


def save(rules: Rules, folder: Path, about: str) -> str:
    """Write a version whole, and never over another. Gives its name."""
    scratch = folder.with_name(f".{secrets.token_hex(4)}.part")
    try:
        save_folder(rules.game, scratch, about, force=False)
        scratch.rename(folder)
    except OSError as error:
        cause = "it exists. Choose another name" if folder.exists() else error.strerror
        raise InputError(f"cannot write {folder}: {cause}.") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return folder.name
