"""A log in a game's own terms: the rules of each play, and its values of the game's metrics."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.metrics import Metric, stem_of
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.playtests.reading import cells, headers
from ludometry.analysis.playtests.reading.grid import Hints
from ludometry.analysis.playtests.reading.plays import Play, Reading
from ludometry.analysis.tables.sheet import key

MOST_RULE_SETS = 200
_NOT_SEEN_AT_A_TABLE = ("decisions", "capped")
_FROM_THE_RESULT = ("win", "win_{n}", "score_{n}")
_FROM_SCORES = {"mean_score": "Mean score at the table", "score_gap": "Top score less the next"}
"""They need no seats, so they can be compared even when the log has none."""


@dataclass
class Logged:
    """The plays under one set of rules."""

    game: Game
    plays: list[dict[str, float]] = field(default_factory=list)

    def matrix(self, names: Sequence[str]) -> Any:
        """A row for each play and a column for each name, NaN where it was not logged."""
        return np.array([[play.get(name, np.nan) for name in names] for play in self.plays])


def sheet_columns(game: Game) -> list[str]:
    """The header of an empty log, with a row per player."""
    columns = ["play", "date", "version", "player", "seat", "score", "won", "minutes"]
    for pattern, declared in game.spec.metrics.items():
        if pattern in _NOT_SEEN_AT_A_TABLE or pattern in _FROM_THE_RESULT:
            continue
        if pattern.endswith("{n}") and declared.count != "seats":
            stem = pattern.removesuffix("{n}")
            columns += [name for name in game.metrics if name.removeprefix(stem).isdecimal()]
        else:
            columns.append(stem_of(pattern))
    return [*dict.fromkeys(columns), "notes"]


def hints_for(games: Sequence[Game]) -> Hints:
    """Tell the reader which headers are these games' metrics and parameters."""
    known = {}
    for game in games:
        for metric in game.metrics.values():
            known[key(metric.name)] = known[key(metric.label)] = f"the metric `{metric.name}`"
        known |= {key(stem): f"each seat's `{stem}`" for stem in _seat_stems(game)}
    parameters = {key(name): (game, name) for game in games for name in game.ruleset.parameters}

    def rule_of(header: str, texts: list[str]) -> str:
        if key(header) not in parameters or key(header) in known:
            return ""
        game, name = parameters[key(header)]
        also_a_role = bool(headers.role_of(header)[0])  # `victory` may hold ticks
        return "" if also_a_role and not any(_takes(game, name, it) for it in set(texts)) else name

    return Hints(known=known, rule_of=rule_of)


def _takes(game: Game, name: str, text: str) -> bool:
    try:
        game.ruleset.resolve(name, text)
    except InputError:
        return False
    return True


def _seat_stems(game: Game) -> dict[str, str]:
    """`hits` for `hits_{n}`: the column of a metric that each player has."""
    return {
        stem_of(pattern): pattern
        for pattern, declared in game.spec.metrics.items()
        if pattern.endswith("{n}") and declared.count == "seats" and pattern not in _FROM_THE_RESULT
    }


def sort_by_rules(game: Game, plays: Sequence[Play], reading: Reading) -> list[Logged]:
    """The plays' metrics under each set of rules. It also names each play's version."""
    variants: dict[tuple[tuple[str, str], ...], tuple[Game, str]] = {}
    groups: dict[str, Logged] = {}
    reader = _MetricReader(plays, reading)
    has_rules = any(play.rules for play in plays)
    misfits = []
    for play in plays:
        changes = changes_in(game, play)
        if (given := tuple(changes.items())) not in variants:
            variants[given] = variant_of(game, changes, play.where)
        variant, label = variants[given]
        if has_rules:
            play.version = play.version or label
        if len(play.entries) != variant.seats and not game.spec.cooperative:
            misfits.append(play)
        elif values := reader.values(play, variant):
            groups.setdefault(label, Logged(variant)).plays.append(values)
        if len(groups) > MOST_RULE_SETS:
            raise InputError(
                f"{play.where}: the log has over {MOST_RULE_SETS} sets of rules. Compare part of "
                "it, or leave out a parameter's column with --column skip=HEADER."
            )
    if misfits:
        reading.notes.append(
            f"{misfits[0].where} has {len(misfits[0].entries)} players, and the model has "
            f"{game.seats} seats. Such plays ({len(misfits):,}) are not compared with it."
        )
    return list(groups.values())


def changes_in(game: Game, play: Play) -> dict[str, str]:
    """The rules that a play's columns set, and its number of seats."""
    changes = dict(play.rules or {})
    if game.spec.seats in game.ruleset.parameters and not game.spec.cooperative:
        seats = str(game.spec.seats)
        if _takes(game, seats, str(len(play.entries))):
            changes.setdefault(seats, str(len(play.entries)))
    return changes


def variant_of(game: Game, changes: Mapping[str, str], where: str) -> tuple[Game, str]:
    """The game under those rules, and a name for them."""
    try:
        variant = game.with_rules(changes)
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    usual, values = game.ruleset.values, variant.ruleset.values
    changed = [f"{name}={spell(values[name])}" for name in changes if values[name] != usual[name]]
    return variant, " ".join(changed) or "usual rules"


class _MetricReader:
    def __init__(self, plays: Sequence[Play], reading: Reading) -> None:
        self.plays, self.reading = plays, reading
        self.ticked: dict[str, bool] = {}
        self.keeps_wins = any((it.marked and it.winners) or it.marks() for it in plays)

    def values(self, play: Play, game: Game) -> dict[str, float]:
        found: dict[str, float | None] = {"rounds": play.rounds}
        for metric in game.metrics.values():
            if metric.name != "win" and not (metric.name == "rounds" and play.rounds):
                found[metric.name] = self._of_the_play(play, metric)
        for stem, pattern in _seat_stems(game).items():
            for entry, text in zip(play.entries, play.texts(stem), strict=False):
                found[pattern.format(n=entry.seat)] = self._number(text, stem, play)
        for entry, share in zip(play.entries, play.shares(), strict=True):
            if entry.score is not None:
                found[f"score_{entry.seat}"] = entry.score
            if play.winners:
                found[f"win_{entry.seat}"] = share
        if play.marked and self.keeps_wins and not play.no_result:
            found["win"] = float(play.winners > 0)
        values = {name: it for name, it in found.items() if name in game.metrics and it is not None}
        if len(play.entries) == game.seats:
            scores = [[math.nan if it.score is None else it.score for it in play.entries]]
            derived = from_scores(game, np.array(scores))
            values |= {name: float(it[0]) for name, it in derived.items() if not math.isnan(it[0])}
        return values

    def _of_the_play(self, play: Play, metric: Metric) -> float | None:
        """It is written once, or again on each player's row."""
        header = metric.name if play.texts(metric.name) else metric.label
        texts = play.texts(header)
        numbers = {self._number(text, header, play) for text in texts if text} - {None}
        if len(numbers) > 1:
            what = f"one `{metric.name}` for the whole play"
            self.reading.miss(what, play.where, ", ".join(texts))
            return None
        if texts and not any(texts) and self._is_ticked(header):
            return 0.0
        return next(iter(numbers), None)

    def _is_ticked(self, header: str) -> bool:
        """In a column of nothing but ticks, a blank is a no. Elsewhere it is not recorded."""
        if header not in self.ticked:
            texts = {text for play in self.plays for text in play.texts(header)} - {""}
            ticks = [cells.parse_flag(text) and cells.parse_score(text) is None for text in texts]
            self.ticked[header] = bool(ticks) and all(ticks)
        return self.ticked[header]

    def _number(self, text: str, header: str, play: Play) -> float | None:
        if cells.is_nothing(text):
            return None
        number = cells.parse_score(text.removesuffix("%"), play.decimal)
        if number is not None:
            return number / 100 if text.endswith("%") else number
        if (flag := cells.parse_flag(text)) is None:
            self.reading.miss(f"a number for `{header}`", play.where, text)
        return None if flag is None else float(flag)


def from_scores(game: Game, scores: Any) -> dict[str, Any]:
    """Measures of a table's scores, given a row for each game and a column for each seat."""
    if game.seats < 2 or "score_1" not in game.metrics:
        return {}
    ranked = np.sort(scores, axis=1)
    found = {"mean_score": ranked.mean(axis=1), "score_gap": ranked[:, -1] - ranked[:, -2]}
    return {name: values for name, values in found.items() if name not in game.metrics}


def logged_metrics(groups: Sequence[Logged]) -> dict[str, Metric]:
    """The metrics that some play has, in the game's order."""
    metrics = {name: it for group in groups for name, it in group.game.metrics.items()}
    if "score_1" in metrics:
        margin = metrics["score_1"].margin
        for name, label in _FROM_SCORES.items():
            metrics.setdefault(name, Metric(name, label, margin, False, -1))
    names = {name for group in groups for play in group.plays for name in play}
    return {name: metric for name, metric in metrics.items() if name in names}
