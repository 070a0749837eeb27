"""The commands of the Ask page. Each gives its result as HTML, and the line that repeats it."""

import base64
import html
import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import ludometry as lm
from ludometry.analysis.display.plots.images import Chart
from ludometry.analysis.display.results import Command, Result
from ludometry.analysis.model.commands import command
from ludometry.web.jobs.comparing import How
from ludometry.web.jobs.rules import Rules


@dataclass(frozen=True)
class Shown:
    """A result: some `html`, or a whole `page`, or a `file`. `patch` is a change to try."""

    command: str
    html: str = ""
    page: str = ""
    file: Path | None = None
    patch: Mapping[str, Any] = field(default_factory=dict)


def ask(rules: Rules, how: How, question: str) -> Shown:
    """One of the game's questions, or all of them."""
    result = lm.ask(rules.game, question or None, **vars(how))
    return _shown(result, _command("ask", rules, how, *filter(None, [question])))


def cards(rules: Rules, how: How, table: str, price: str, matchups: bool) -> Shown:
    """How strong each card is, in one table or in all."""
    given = {"price": price or None, "matchups": matchups, **vars(how)}
    result = lm.cards(rules.game, table or None, **given)
    return _shown(result, result.command)


def balance(rules: Rules, how: How, keep: Sequence[str]) -> Shown:
    """One set of changes that mends what is wrong."""
    result = lm.balance(rules.game, keep=keep, **vars(how))
    words = [word for name in keep for word in ("--keep", name)]
    shown = _shown(result, _command("balance", rules, how, *words))
    return replace(shown, patch=json.loads(result.to_json())["patch"]["rules"])


def dice(expressions: Sequence[str]) -> Shown:
    """The exact odds of some dice."""
    return _shown(lm.dice(expressions), shlex.join(["ludometry", "dice", *expressions]))


def replay(rules: Rules, how: How, index: int) -> Shown:
    """One game among bots."""
    result = lm.replay(rules.game, index, players=how.players)
    return Shown(result.command, page=result.to_html())


def report(rules: Rules, how: How, folder: Path) -> Shown:
    """The whole report, which is also written to `folder`."""
    lm.report(game := rules.game, folder, **vars(how))
    line = _command("report", rules, how, "--out", folder)
    return Shown(line, file=folder / f"{game.name}.html")


def _command(name: str, rules: Rules, how: How, *words: object) -> str:
    return command(name, rules.game, *words, "--effort", how.effort, players=[how.players])


def _shown(result: Result, line: str) -> Shown:
    chart = Chart.of(result.plot, "svg")
    source = f"data:{chart.media_type};base64,{base64.b64encode(chart.wide).decode()}"
    image = f'<img src="{source}" alt="{html.escape(chart.title)}">'
    return Shown(line, image + result._repr_html_().replace(Command(line).html(), ""))
