"""The arithmetic of `--where` and `--link`, checked once and then worked out for each setting."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.arithmetic import evaluate
from ludometry.analysis.studies.axes import declaration

_QUOTED_OR_DOTTED = re.compile(r"""("[^"]*"|'[^']*')|(?<![\w.])[A-Za-z]\w*(?:\.\w+)+""")


@dataclass(frozen=True)
class Formula:
    """`keys` gives the parameter or list entry that each name in `text` stands for."""

    text: str
    keys: Mapping[str, str]

    @classmethod
    def parse(cls, game: Game, typed: str, option: str) -> "Formula":
        """A formula whose names may be dotted, as in `piles.1`. Parsing runs nothing."""
        dotted: dict[str, str] = {}

        def undotted(found: re.Match[str]) -> str:
            if found[1]:
                return found[1]
            dotted[name := found[0].replace(".", "__")] = found[0]
            return name

        text = _QUOTED_OR_DOTTED.sub(undotted, str(typed).strip())
        try:
            nodes = list(ast.walk(ast.parse(text, mode="eval")))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            raise InputError(
                f"{option} cannot read `{typed}`. Write arithmetic on parameters, with == for "
                "`equals`, and put it in quotes."
            ) from None
        names = [node for node in nodes if isinstance(node, ast.Name)]
        called = [node.func for node in nodes if isinstance(node, ast.Call)]
        own = {node.id for node in names if isinstance(node.ctx, ast.Store)} | {"true", "false"}
        used = [node.id for node in names if node not in called and node.id not in own]
        try:
            return cls(text, {name: declaration(game, dotted.get(name, name))[0] for name in used})
        except InputError as error:
            hint = "An option goes in quotes. " * any(isinstance(it, ast.Eq) for it in nodes)
            raise InputError(f"{option} `{typed}`: {error} {hint}".strip()) from None

    def value(self, values: Mapping[str, Any]) -> Any:
        """The formula's value, given that of each parameter."""
        names = {name: _value_of(key, values) for name, key in self.keys.items()}
        return evaluate(self.text, {"true": True, "false": False} | names)


def _value_of(key: str, values: Mapping[str, Any]) -> Any:
    if key in values:
        return values[key]
    name, _, number = key.rpartition(".")
    if not number.isdecimal() or int(number) > len(values[name]):
        raise InputError(f"there is no `{key}` to work with.")
    return values[name][int(number) - 1]


def assign(values: Any, key: str, value: Any) -> None:
    """Set a parameter, or one entry of a list, among the values that formulas read."""
    name, _, number = key.rpartition(".")
    if number.isdecimal():
        values[name] = [value if n == int(number) else it for n, it in enumerate(values[name], 1)]
    else:
        values[key] = value
