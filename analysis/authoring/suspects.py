"""What in a designer's code could keep its games from repeating, and what to write instead.

Each of these can be harmless, so they are named only for a game that has failed to repeat.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ludometry.analysis.display.wording import listed
from ludometry.analysis.model.game import Game

LUCK = (
    "Take all luck from the table, inside `play`: `table.roll(6)`, `pile.shuffle()`, or "
    "`table.random.choice(...)` for `random.choice(...)`, and likewise for the rest. For NumPy, "
    "write `numpy.random.default_rng(table.random.getrandbits(64))`. Seed nothing yourself."
)
KEPT = (
    "Keep all that changes on `table`, on a player or in a local variable, and copy a global "
    "before you change it, as in `deck = list(DECK)`."
)
SETS = (
    "The order of a set of words, or of your own objects, changes from run to run. Write "
    "`sorted(the_set)` wherever it is looped over, listed or drawn from, or use a list."
)
_LUCKY = ("random", "numpy.random", "secrets", "uuid", "time", "os.urandom")
_MOST_LINES = 5


def outside_luck(game: Game) -> list[str]:
    """The lines that call on luck which is not the table's, then the advice; or nothing."""
    return _lines(game, _lucky_calls, LUCK)


def sets(game: Game) -> list[str]:
    """The lines that make a set, then the advice; or nothing."""
    return _lines(game, _sets_made, SETS)


def kept_between_games(changed: list[str]) -> list[str]:
    """The advice for some globals that playing has changed, or nothing."""
    names = listed([f"`{name}`" for name in changed]) if changed else ""
    return [f"A game changes {names}, which the next game then meets. {KEPT}"] * bool(changed)


def globals_of(game: Game) -> dict[str, str]:
    """All that outlives a game, in words: globals, class attributes and default arguments."""
    package, found = game.code.module.__name__, dict[str, Any]()
    for module in [it for name, it in sys.modules.items() if name.startswith(package)]:
        for name, value in vars(module).items():
            own = str(getattr(value, "__module__", "")).startswith(package)
            if own and inspect.isclass(value):
                found |= {f"{name}.{key}": it for key, it in vars(value).items()}
            elif own and inspect.isfunction(value):
                arguments = inspect.signature(value).parameters.items()
                found |= {f"{name}({key}=...)": it.default for key, it in arguments}
            else:
                found[name] = vars(value) if own and hasattr(value, "__dict__") else value
    return {name: repr(value) for name, value in found.items() if "__" not in name}


def _lines(game: Game, find: Callable[[ast.AST], Iterator[ast.expr]], advice: str) -> list[str]:
    found = []
    for name, source in game.code.sources.items():
        with suppress(SyntaxError, ValueError):  # a table, or a file that is not imported
            numbers = {it.lineno for it in find(ast.parse(source))} if name[-3:] == ".py" else ()
            lines = source.splitlines()
            for number in sorted(numbers):
                text = lines[number - 1].decode(errors="replace").strip()
                found.append(f"  {name}, line {number}: {text}")
    return [*found[:_MOST_LINES], advice] if found else []


def _lucky_calls(tree: ast.AST) -> Iterator[ast.expr]:
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            home = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.partition(".")[0]
                imported[alias.asname or name] = home + name
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and ".random." not in "".join(map(ast.unparse, node.args)):
            first, _, rest = ast.unparse(node.func).partition(".")
            if f"{imported.get(first)}.{rest}.".startswith(tuple(f"{it}." for it in _LUCKY)):
                yield node


def _sets_made(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.Set() | ast.SetComp() | ast.Call(ast.Name("set" | "frozenset")):
                yield node
            case ast.BinOp(ast.Call(ast.Attribute(attr="keys"))):
                yield node
