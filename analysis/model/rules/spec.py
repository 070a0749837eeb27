"""What a game's `rules.toml` may declare. Each parameter, metric and style is declared once."""

import math
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from ludometry.analysis.base.errors import InputError, unknown

MOST_KINDS = 62
Origin = Literal["rulebook", "reading", "stand-in", "yours"]
Name = Annotated[str, StringConstraints(pattern=r"^\p{L}\w*$")]
Label = Annotated[str, StringConstraints(pattern=r"^\p{L}[\w-]*$")]
MetricName = Annotated[str, StringConstraints(pattern=r"^\p{L}\w*(\{n\})?$")]
Bound = int | float | str
"""A number, or arithmetic on the game's parameters."""


class Declared(BaseModel):
    """A table of `rules.toml`. A key that it does not know is a mistake."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Value(Declared):
    """A number, a yes or no, one of some options, or a list of numbers or of options."""

    meaning: str = ""
    default: Any = None
    range: tuple[Bound, Bound] | None = None
    guessed: bool = False
    """Whether the range is ours, and far wider than is worth searching."""
    options: list[str] | None = None
    options_from: str | None = None
    more_options_from: str | None = None
    spellings: dict[str, str] = {}
    length: tuple[int, int] | None = None
    rising: bool = False

    @model_validator(mode="before")
    @classmethod
    def _fill_in_length(cls, table: Any) -> Any:
        if isinstance(table, dict):
            default = table.get("default")
            length = table.get("length", len(default) if isinstance(default, list) else None)
            return table | {"length": (length, length) if isinstance(length, int) else length}
        return table

    @model_validator(mode="after")
    def _has_limits(self) -> Self:
        if self.kind in ("int", "float") and self.range is None:
            raise ValueError("it needs a `range = [lowest, highest]`, or `options`")
        return self

    @property
    def kind(self) -> str:
        """`choice`, `bool`, `int` or `float`: of the value, or of each entry of a list."""
        if self.options is not None or self.options_from:
            return "choice"
        samples = [*(self.default if isinstance(self.default, list) else [self.default])]
        if samples and isinstance(samples[0], bool):
            return "bool"
        real = any(isinstance(each, float) for each in [*samples, *(self.range or ())])
        return "float" if real else "int"


class Cells(Declared):
    """Rows of a counted component whose counts a parameter reads and writes."""

    component: str
    rows: list[dict[str, Any]]


class Parameter(Value):
    """A rule value. `chosen_by` is the seat whose player sets it up, as with an army list."""

    origin: Origin = "rulebook"
    source: str = ""
    cells: Cells | None = None
    chosen_by: int | None = None


class Column(Value):
    """A column of a component. A blank cell takes `default`, or is empty if it is `optional`."""

    origin: Origin | None = None
    headers: list[str] = []
    words: list[str] = []
    text: bool = False
    optional: bool = False
    tunable: bool = False

    @property
    def kind(self) -> str:
        """As for any value, or `text`."""
        return "text" if self.text else super().kind


class Component(Declared):
    """A table, or with no columns a grid of characters, that a designer replaces with a file."""

    file: str
    meaning: str = ""
    origin: Origin = "stand-in"
    columns: dict[Name, Column] = {}
    key: str | None = None
    count: str | None = None
    max_rows: int = 500
    sheet: str = ""
    as_typed: bool = False
    """Whether rows keep their order and their names, which may then repeat."""


class Derived(Value):
    """A value whose default may be arithmetic on the game's parameters."""

    default_from: str | None = None


class Weight(Derived):
    """A dial of the game's `choose`. `advice` tells a person how to play at the value `{}`."""

    advice: str = ""
    advice_at: dict[str, str] = {}


class Style(Declared):
    """A way to play: the weights that differ from their defaults."""

    meaning: str = ""
    weights: dict[str, Any] = {}


class DeclaredMetric(Declared):
    """A number measured in each game. A name ending in `{n}` is one for each of 1 to `count`."""

    label: str
    margin: Annotated[float, pydantic.Field(ge=0)]
    share: bool = False
    count: str = "seats"


class Mechanic(Declared):
    """A piece of chance whose odds can be asked for. `labels` name the outcomes from 0."""

    meaning: str
    outcome: str = "Outcome"
    labels: list[str] = []
    arguments: dict[Name, Derived] = {}


class Healthy(Declared):
    """The band that a question's figure should lie in. An end that is left out is open.

    With a `figure`, it is a question of the designer's own. `change` names the rules that may
    be changed to mend it.
    """

    low: float | None = None
    high: float | None = None
    question: str = ""
    figure: str = ""
    label: str = ""
    margin: Annotated[float, pydantic.Field(gt=0)] | None = None
    change: list[str] | str = []

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        low = -math.inf if self.low is None else self.low
        if not low <= (math.inf if self.high is None else self.high):
            raise ValueError("`low` must be a number no higher than `high`")
        return self


Duration = Annotated[float, pydantic.Field(ge=0, le=86_400)]


class Seconds(Declared):
    """How long each step takes at a quick table and at a slow one. The defaults are stand-ins.

    A fit to a log also gives its number of `plays`, and the `players` whose steps it counted.
    """

    decision: tuple[Duration, Duration] = (4, 15)
    roll: tuple[Duration, Duration] = (3, 8)
    piece: tuple[Duration, Duration] = (1, 3)
    plays: Annotated[int, pydantic.Field(ge=0)] = 0
    players: str = ""

    @pydantic.field_validator("decision", "roll", "piece", mode="before")
    @classmethod
    def _one_number_is_both(cls, given: Any) -> Any:
        return (given, given) if isinstance(given, int | float) else given


class Spec(Declared):
    """A whole game's declarations."""

    title: str
    credit: str = ""
    summary: str = ""
    seats: int | str = 2
    cooperative: bool = False
    max_decisions: int | str = 100_000
    max_actions: Annotated[int, pydantic.Field(ge=1, le=4096)] = 256
    search_rounds: Annotated[int, pydantic.Field(ge=0, le=1000)] = 0
    learning_decisions: Annotated[int, pydantic.Field(ge=0, le=10**11)] = 0
    card_band: Annotated[float, pydantic.Field(ge=1, le=50)] = 5
    intended_cards: list[str] = []
    checked: bool = True
    parameters: dict[Name, Parameter] = {}
    components: dict[Name, Component] = {}
    metrics: dict[MetricName, DeclaredMetric] = {}
    weights: dict[Name, Weight] = {}
    styles: dict[Label, Style] = {}
    actions: Annotated[dict[Label, str], pydantic.Field(max_length=MOST_KINDS)] = {}
    odds: dict[Label, Mechanic] = {}
    questions: dict[Label, Healthy] = {}
    seconds: Seconds = pydantic.Field(default_factory=Seconds)


def parse_spec(table: Mapping[str, Any], place: str) -> Spec:
    """The declarations in a TOML table, or the first thing wrong with them."""
    try:
        return Spec.model_validate(table)
    except pydantic.ValidationError as error:
        problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    path = [str(part) for part in problem["loc"] if part != "[key]"]
    if problem["type"] == "extra_forbidden":
        inside = f"{place}, [{'.'.join(path[:-1])}]" if path[:-1] else place
        raise unknown("key", path[-1], _keys_at(path[:-1]), inside)
    cause = {
        "missing": "it is missing",
        "string_pattern_mismatch": "a name starts with a letter and holds letters, digits and _",
    }.get(problem["type"], re.sub("^Value error, ", "", problem["msg"]))
    raise InputError(f"{place}: `{'.'.join(path)}`: {cause[0].lower()}{cause[1:]}.")


def _keys_at(path: list[str]) -> list[str]:
    kind: Any = Spec
    for part in path:
        if isinstance(kind, type) and issubclass(kind, Declared):
            kind = kind.model_fields[part].annotation
        else:
            kind = kind.__args__[1]
        if type(None) in getattr(kind, "__args__", ()):
            kind = kind.__args__[0]
    return list(kind.model_fields)
