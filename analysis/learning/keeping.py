"""Trained players on disk: plain arrays, named by a digest of the game's code and rules."""

import ast
import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ludometry.analysis.base.files import whole_file
from ludometry.analysis.model.brain import Brain, from_rows
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import data_folder
from ludometry.analysis.model.players import Player
from ludometry.analysis.play.compiling import cache_folder

FORMAT = 1
METHOD = 1
"""Raise it when the network's rows change their meaning, or players are to be trained anew."""
_SENSE = "sense_"


def player_key(game: Game, player: Player) -> str:
    """Changes with the rules, the code (but not its comments or pictures) and the training."""
    spec = game.spec
    about = [
        METHOD,
        _code_digest(game.code),
        [game.seats, game.cap, spec.cooperative, spec.learning_decisions, list(spec.actions)],
        {name: [it.default, it.default_from] for name, it in spec.weights.items()},
        {name: it.weights for name, it in spec.styles.items()},
        [[it.values, it.components] for it in (game.defaults, game.ruleset)],
        player.weights,
    ]
    if game.plain:  # its tables are not declared, so their columns may change roles
        about.append({name: [it.key, it.count] for name, it in spec.components.items()})
    return hashlib.sha256(json.dumps(about, sort_keys=True, default=str).encode()).hexdigest()[:32]


@cache
def _code_digest(code: Any) -> list[str]:
    found = []
    for name, source in code.sources.items():
        if "display" not in Path(name).parts[:-1]:
            words = (
                "\0".join(_words(ast.parse(source))).encode() if name.endswith(".py") else source
            )
            found.append(hashlib.sha256(words).hexdigest())
    return sorted(found)


def _words(node: Any) -> Iterator[str]:
    """A syntax tree's contents, in a way that is the same in every version of Python."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("ludometry"):
        node.module = "ludometry"  # a copy of a built-in game imports the kit by its public name
    if isinstance(node, ast.AST):
        yield type(node).__name__
        for name, value in ast.iter_fields(node):
            if words := list(_words(value)):
                yield from (name, *words, ")")
    elif isinstance(node, list):
        for each in node:
            yield from _words(each)
    elif node is not None:
        yield ascii(node)


def shipped_file(game_id: str, player: Player) -> Path:
    """Where a built-in game has a trained player."""
    return data_folder(game_id) / f"learned-{player.weights.get('seed', 1)}.npz"


def own_file(key: str) -> Path:
    """Where a player that was trained on this machine is."""
    return cache_folder() / "players" / f"{key}.npz"


def kept(game: Game, player: Player, key: str) -> Brain | None:
    """The player with this key, unless it was never trained or its file is damaged."""
    paths = [shipped_file(game.base, player)] if game.base else []
    return next(filter(None, (read(path, key) for path in (*paths, own_file(key)))), None)


def read(path: Path, key: str) -> Brain | None:
    """The brain in a file, if the file is whole and has this key."""
    try:
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            about = json.loads(saved["about"].tobytes())
            if (about["format"], about["key"]) != (FORMAT, key):
                return None
            senses = {it.removeprefix(_SENSE): saved[it] for it in saved if it.startswith(_SENSE)}
            rest = tuple(about["advisers"]), about["home"], tuple(about["rule_inputs"])
            return from_rows(saved["used"], saved["rows"], senses, *rest, about["facts"])
    except (OSError, EOFError, ValueError, LookupError, TypeError, zipfile.BadZipFile, zlib.error):
        return None


def write(path: Path, key: str, brain: Brain) -> None:
    """Keep a brain, whole or not at all."""
    about = {"format": FORMAT, "key": key}
    about |= {it: getattr(brain, it) for it in ("advisers", "home", "rule_inputs", "facts")}
    used = brain.used_rows()
    arrays = {_SENSE + name: it for name, it in brain.senses.items()} | {
        "about": np.frombuffer(json.dumps(about).encode(), np.uint8),
        "used": used.astype(np.int16),
        "rows": brain.network[used].astype(np.float16),
    }
    with whole_file(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
