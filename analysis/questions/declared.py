"""Questions that a designer declares in `rules.toml`: a sentence, a figure, a band, some rules."""

import ast
from collections.abc import Callable
from functools import partial, reduce
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.display.wording import spaced, uncapitalised
from ludometry.analysis.measure.effects import LENGTHS
from ludometry.analysis.measure.games import Games
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.spec import Healthy
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.questions.criteria import Criterion, Question
from ludometry.analysis.questions.nudges import any_small_change, nearby, rules_named
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import SHARE, Statistic, metric, per_game
from ludometry.analysis.questions.views import Over, View
from ludometry.analysis.stats.samples import round_margin
from ludometry.analysis.studies.axes import declaration
from ludometry.analysis.studies.space import texts

_STEPS = 8
_OPERATORS: dict[type, Callable[..., Any]] = {
    **{ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide},
    **{ast.FloorDiv: np.floor_divide, ast.Mod: np.mod, ast.Pow: np.power, ast.USub: np.negative},
    **{ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal},
    **{ast.Eq: np.equal, ast.NotEq: np.not_equal, ast.UAdd: np.positive},
    **{ast.And: np.logical_and, ast.Or: np.logical_or, ast.Not: np.logical_not},
}


def _of_all(pairwise: Any, *values: Any) -> Any:
    return reduce(pairwise, values)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "round": np.rint,
    "min": partial(_of_all, np.minimum),
    "max": partial(_of_all, np.maximum),
}
_FORMS = "Write a metric, or arithmetic such as `busts / rounds` or `rounds > 12`."


def declared_questions(game: Game, taken: dict[str, Question]) -> dict[str, Question]:
    """The designer's own. Any other entry must give a band to one of the `taken` questions."""
    found = {}
    for name, it in game.spec.questions.items():
        place = f"rules.toml, [questions.{name}]"
        own = it.model_fields_set - {"low", "high"}
        if not own:
            find("question", name, taken, "rules.toml, [questions]")
        elif name in taken:
            raise InputError(
                f"{place}: this question is built in, and takes only `low` and `high`."
            )
        elif not it.figure.strip():
            raise InputError(f'{place}: say what to measure, as in figure = "rounds".')
        elif it.low is None and it.high is None:
            raise InputError(f"{place}: say what is healthy, with `low`, `high` or both.")
        else:
            try:
                figure = Figure(game, it.figure)
                rules = [_changeable(game, rule) for rule in texts(it.change)]
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            text = it.question or f"Is {it.label or it.figure} healthy?"
            found[name] = Question(name, text, partial(_fit, it, figure, rules), headline=True)
    return found


class Figure:
    """Arithmetic on a game's metrics and rules, worked out for each game. Nothing is run."""

    def __init__(self, game: Game, text: str) -> None:
        self.text, self.names = text.strip(), [*game.metrics, *game.rules]
        self.metric = next((it for it in game.metrics if it.lower() == self.text.lower()), None)
        try:
            self.tree = ast.parse(self.text.replace("^", "**"), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            if self.metric is None:
                raise InputError(f"cannot read `{text}`. {_FORMS}") from None
        if self.metric is None:
            self._value(lambda name: 1.0 if name in game.metrics else game.rules[name])

    @property
    def yes_or_no(self) -> bool:
        """Whether it is a condition, whose mean is a share of the games."""
        negated = isinstance(getattr(self.tree, "op", None), ast.Not)
        return negated or isinstance(self.tree, ast.Compare | ast.BoolOp)

    def __call__(self, games: Games) -> Any:
        """A value for each game. It has none if it lacks a metric or would divide by 0."""
        lacking = np.zeros(len(games), bool)

        def read(name: str) -> Any:
            if name in games.rules and name not in games.game.metrics:
                return games.rules[name]
            lacking[np.isnan(games[name])] = True
            return games[name]

        values = self._value(read)
        return np.where(lacking | ~np.isfinite(values), np.nan, values)

    def _value(self, read: Callable[[str], Any]) -> Any:
        def of(node: Any) -> Any:
            match node:
                case ast.Constant(value=int() | float() | str() as value):
                    return value if isinstance(value, str) else float(value)
                case ast.Name() | ast.Attribute():
                    value = read(find("metric or rule", ast.unparse(node), self.names))
                    return float(value) if isinstance(value, int | list) else value
                case ast.UnaryOp() if type(node.op) in _OPERATORS:
                    return _OPERATORS[type(node.op)](of(node.operand)) * 1.0
                case ast.BinOp() if type(node.op) in _OPERATORS:
                    return _OPERATORS[type(node.op)](of(node.left), of(node.right))
                case ast.BoolOp():
                    return reduce(_OPERATORS[type(node.op)], map(of, node.values)) * 1.0
                case ast.Compare() if all(type(it) in _OPERATORS for it in node.ops):
                    terms = [of(it) for it in (node.left, *node.comparators)]
                    tests = zip(node.ops, terms, terms[1:], strict=False)
                    return reduce(
                        np.multiply, (_OPERATORS[type(op)](a, b) for op, a, b in tests), 1.0
                    )
                case ast.Call(func=ast.Name(id=name), keywords=[]):
                    return _FUNCTIONS[find("function", name, _FUNCTIONS)](*map(of, node.args))
            raise TypeError

        try:
            with np.errstate(all="ignore"):
                return np.asarray(of(self.tree), float)
        except InputError:
            raise
        except (TypeError, ValueError, OverflowError, RecursionError):
            raise InputError(f"cannot work out `{self.text}`. {_FORMS}") from None


def _changeable(game: Game, rule: str) -> list[str]:
    if not (found := rules_named(game, rule)):
        raise InputError(f"the table `{rule}` has no numbers that can be changed by name.")
    return found


def _fit(
    declared: Healthy, figure: Figure, rules: list[list[str]], scenario: Scenario
) -> Criterion:
    game, names = scenario.game, [name for some in rules for name in some]
    label = declared.label or (game.metrics[figure.metric].label if figure.metric else figure.text)
    label = label if declared.label or figure.metric else spaced(label)
    statistic = _statistic(scenario, declared, figure)
    reads = f"on average, “{uncapitalised(label)}” is {{}}"
    if statistic.metric(game).share:
        reads = f"“{uncapitalised(label)}” comes to {{}}"
    fixes = nearby(game, *names, steps=_STEPS, entries=True) if names else any_small_change(game)
    return Criterion(
        statistic=statistic,
        reads=reads,
        low=f"“{label}” is lower than you want",
        within=f"“{label}” is where you want it",
        high=f"“{label}” is higher than you want",
        views=_along(game, names[0], statistic, label) if names else (),
        fixes=fixes,
        keep=() if names or any(it in figure.text.lower() for it in LENGTHS) else ["decisions"],
    )


def _statistic(scenario: Scenario, declared: Healthy, figure: Figure) -> Statistic:
    if figure.metric:
        usual = metric(figure.metric)
        own = declared.margin and not usual.metric(scenario.game).share
        return per_game(figure.metric, figure.metric, declared.margin or 0) if own else usual
    if figure.yes_or_no:
        return per_game(figure.text, figure, SHARE)
    found = per_game(figure.text, figure, 1.0).estimate(scenario)
    margin = declared.margin or round_margin(found.mean, np.nan_to_num(found.se) * found.n**0.5)
    return per_game(figure.text, figure, margin)


def _along(game: Game, rule: str, statistic: Statistic, label: str) -> list[View]:
    """The figure as the first rule that may change moves, if that is one number."""
    _, declared, _ = declaration(game, rule)
    if rule not in game.rules or declared is None or declared.length:
        return []
    if declared.kind not in ("int", "float"):
        return []
    values = [it[rule] for it in nearby(game, rule)]
    return [Over("", rule, values, {label: statistic}, (declared.meaning or rule, label), True)]
