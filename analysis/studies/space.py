"""The settings that a sweep or a tuning may try: `--vary`, `--link` and `--where` together."""

import math
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import permutations, product
from random import Random
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.rules.components import headers_for
from ludometry.analysis.play.match import Match
from ludometry.analysis.studies.axes import Axis, axis_of, declaration, interleaved
from ludometry.analysis.studies.formulas import Formula, assign
from ludometry.analysis.studies.telling import rules_words
from ludometry.analysis.tables.sharing import SharedHeaders

Vary = Mapping[str, Any] | Iterable[str] | str
"""Each name with its values, or None for all of them; or SPECs as they are typed."""
Texts = Iterable[str] | str | None
Setting = tuple[Any, ...]
"""A value for each axis."""
Skipped = list[tuple[dict[str, Any], str]]
"""Rules that could not be played, each with the reason."""

MOST_LISTED = 200_000
"""A larger space is never gone through one setting at a time."""


@dataclass(frozen=True)
class Space:
    """Every mix of the axes' values that the conditions allow."""

    game: Game
    axes: Sequence[Axis]
    links: Mapping[str, Formula] = field(default_factory=dict)
    conditions: Sequence[Formula] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    """The headers of the files that components are varied over."""

    @classmethod
    def parse(
        cls,
        game: Game,
        vary: Vary,
        where: Texts = None,
        link: Texts | Mapping[str, str] = None,
        columns: Mapping[str, str] | None = None,
    ) -> "Space":
        """The space that a designer's options describe."""
        axes = [axis_of(game, key, given) for key, given in _specs(game, vary).items()]
        links = {}
        pairs = link.items() if isinstance(link, Mapping) else map(_link, texts(link))
        for name, text in pairs:
            key = declaration(game, name)[0]
            if key in links or key in (axis.key for axis in axes):
                raise InputError(
                    f"`{key}` is set by --link, so it cannot also be varied or linked."
                )
            links[key] = Formula.parse(game, text, "--link")
        conditions = [Formula.parse(game, it, "--where") for it in texts(where)]
        if columns and not columns.items() <= game.columns.items():
            _check_columns(game, axes, columns)
        return cls(game, axes, links, conditions, columns or {})

    @property
    def size(self) -> int:
        """How many settings there are before the conditions."""
        return math.prod(axis.size for axis in self.axes)

    @property
    def today(self) -> Setting:
        """Today's values, whether or not they are among those to try."""
        return tuple(axis.today for axis in self.axes)

    def thinned(self) -> "Space":
        """This space with its wide ranges cut down to a dozen values."""
        return replace(self, axes=[axis.thinned() for axis in self.axes])

    def __iter__(self) -> Iterator[Setting]:
        return filter(self.allows, product(*self.axes))

    def __contains__(self, setting: Setting) -> bool:
        inside = all(value in axis for axis, value in zip(self.axes, setting, strict=True))
        return inside and self.allows(setting)

    def allows(self, setting: Setting) -> bool:
        """Whether the conditions hold. A sum that fails is left for `playable` to mention."""
        try:
            return not self.conditions or self._worked_out(setting)[1]
        except InputError:
            return True

    def rules(self, setting: Setting) -> dict[str, Any]:
        """The varied values, and the linked ones."""
        return self._worked_out(setting)[0]

    def match(self, study: Study, setting: Setting) -> Match:
        """The setting's rules, with the study's players and seed."""
        game = SharedHeaders(self.columns).read(partial(self.game.with_rules, self.rules(setting)))
        return study.match(game)

    def playable(self, study: Study, setting: Setting, skipped: Skipped) -> Match | None:
        """The setting's match, or None after adding to `skipped` why there is none."""
        rules = self._varied(setting)
        try:
            rules = self.rules(setting)
            return self.match(study, setting)
        except InputError as error:
            skipped.append((rules, str(error)))
            return None

    def changed(self, setting: Setting) -> frozenset[str]:
        """The parameters that differ from today's. A list counts once, and a linked one never."""
        pairs = zip(self.axes, setting, strict=True)
        return frozenset(parameter_of(axis.key) for axis, value in pairs if value != axis.today)

    def distance(self, setting: Setting) -> tuple[int, float]:
        """How large a change is: its parameters, then its steps."""
        steps = sum(axis.steps(value) for axis, value in zip(self.axes, setting, strict=True))
        return len(self.changed(setting)), steps

    def around(self, setting: Setting) -> Iterator[Setting]:
        """Settings that are one move away: back towards today's first, then the nearest."""
        back = [_with(setting, place, axis.today) for place, axis in enumerate(self.axes)]
        moves = [
            [_with(setting, place, value) for value in axis.around(setting[place])]
            for place, axis in enumerate(self.axes)
        ]
        # Only by moving two at once can a setting slide along a condition, or along a target.
        pairs = [
            _with(first, b, second[b])
            for a, b in (permutations(range(len(moves)), 2) if len(moves) <= 6 else ())
            for first, second in product(moves[a][:2], moves[b][:2])
        ]
        found = dict.fromkeys([*back, *interleaved([*moves, pairs])])
        return (it for it in found if it != setting and it in self)

    def at_random(self, chance: Random, tries: int) -> Iterator[Setting]:
        """The allowed ones among some random changes, which mostly move few parameters."""
        for _ in range(tries):
            most = chance.choice((2, 3, len(self.axes)))
            moved = chance.sample(range(len(self.axes)), min(most, len(self.axes)))
            setting = tuple(
                axis.any(chance) if place in moved or axis.today not in axis else axis.today
                for place, axis in enumerate(self.axes)
            )
            if self.allows(setting):
                yield setting

    def _varied(self, setting: Setting) -> dict[str, Any]:
        values = (list(value) if isinstance(value, tuple) else value for value in setting)
        return {axis.key: value for axis, value in zip(self.axes, values, strict=True)}

    def _worked_out(self, setting: Setting) -> tuple[dict[str, Any], bool]:
        rules, values = self._varied(setting), ChainMap({}, self.game.ruleset.values)
        for key, value in rules.items():
            assign(values, key, value)
        for key, formula in self.links.items():
            value = formula.value(values)
            rules[key] = int(value) if isinstance(value, float) and value.is_integer() else value
            assign(values, key, rules[key])
        return rules, all(formula.value(values) for formula in self.conditions)


def nothing_to_play(skipped: Skipped) -> InputError:
    """The error for a space with no setting that can be played."""
    if not skipped:
        return InputError("no setting was found that --where allows. Loosen it, or vary more.")
    rules, why = skipped[0]
    return InputError(f"none of the settings can be played. With {rules_words(rules)}: {why}")


def parameter_of(key: str) -> str:
    """The parameter that a key names, or is an entry of."""
    name, _, number = key.rpartition(".")
    return name if number.isdecimal() else key


def texts(given: Texts) -> list[str]:
    """An option that may be given once, several times or not at all."""
    return [given] if isinstance(given, str) else list(given or ())


def _specs(game: Game, vary: Vary) -> dict[str, Any]:
    if isinstance(vary, Mapping):
        return {declaration(game, key)[0]: given for key, given in vary.items()}
    found: dict[str, list[str | None]] = {}
    for spec in texts(vary):
        name, equals, value = (part.strip() for part in str(spec).partition("="))
        found.setdefault(declaration(game, name)[0], []).append(value if equals else None)
    for key, values in found.items():
        if None in values and any(value is not None for value in values):
            raise InputError(
                f"--vary gives `{key}` both its whole range and some values. Keep one."
            )
    return {key: None if None in values else values for key, values in found.items()}


def _check_columns(game: Game, axes: Sequence[Axis], columns: Mapping[str, str]) -> None:
    """Refuse headers that suit none of the varied files."""
    files = [{axis.key: file} for axis in axes if axis.key in game.spec.components for file in axis]
    if not files:
        headers_for({}, columns)
    shared = SharedHeaders(columns)
    for file in files:
        with suppress(InputError):  # a setting that cannot be read is skipped, and mentioned
            shared.read(partial(game.ruleset.changed, file))
    shared.check_used()


def _link(text: str) -> tuple[str, str]:
    name, equals, formula = text.partition("=")
    if not (equals and name.strip()) or formula.startswith("="):
        raise InputError(f"--link takes `name = arithmetic`, not `{text}`.")
    return name.strip(), formula


def _with(setting: Setting, place: int, value: Any) -> Setting:
    return (*setting[:place], value, *setting[place + 1 :])
