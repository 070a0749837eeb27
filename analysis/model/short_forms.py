"""What a designer's rules.toml may leave unsaid: ranges, origins and the parameter `seats`."""

from collections.abc import Iterable, Mapping
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.kernels.engine.play import MOST_SEATS


def spelt_out(
    table: Mapping[str, Any], inherited: Mapping[str, Any], guessing: bool, place: str
) -> dict[str, Any]:
    """The table with its short forms in full. If `guessing`, no number needs a range."""
    table = dict(table)
    for heading in ("parameters", "components", "metrics", "styles"):
        if not isinstance(table.get(heading, {}), dict):
            raise InputError(f"{place}: `{heading}` is a heading, written [{heading}].")
    parameters, known = dict(table.get("parameters", {})), inherited.get("parameters", {})
    if isinstance(table.get("seats"), list) and "seats" not in known:
        parameters = {"seats": _seats(table["seats"], place), **parameters}
        table["seats"] = "seats"
    for name, given in parameters.items():
        declared = given if isinstance(given, dict) else {"default": given}
        if name not in known:
            guessed = _limits(declared) if guessing or declared is not given else {}
            declared = {"origin": "yours", **guessed, **declared}
        parameters[name] = declared
    if guessing and "seats" in parameters and "seats" not in table:
        table["seats"] = "seats"
        if parameters["seats"].get("guessed"):
            parameters["seats"] |= {"range": [1, MOST_SEATS], "guessed": False}
    components = {
        name: {"origin": "yours", **it}
        if isinstance(it, dict) and name not in inherited.get("components", {})
        else it
        for name, it in table.get("components", {}).items()
    }
    full = {"parameters": parameters, "components": components}
    return table | {heading: entries for heading, entries in full.items() if entries}


def _seats(given: list[Any], place: str) -> dict[str, Any]:
    fits = given and all(type(it) is int and 1 <= it <= MOST_SEATS for it in given)
    if not fits or (len(given) > 2 and given != list(range(given[0], given[-1] + 1))):
        raise InputError(
            f"{place}: `seats` is a number from 1 to {MOST_SEATS}, or the fewest and the most, "
            f"as in `seats = [2, 4]`, not {given}."
        )
    return {"default": min(given), "range": [min(given), max(given)], "meaning": "How many play"}


def _limits(declared: Mapping[str, Any]) -> dict[str, Any]:
    default = declared.get("default")
    values: list[Any] = default if isinstance(default, list) else [default]
    if declared.keys() & {"range", "options", "options_from"} or not values:
        return {}
    if all(isinstance(value, str) for value in values):
        return {"options": list(dict.fromkeys(values))}
    return guessed_range(values) if all(type(it) in (int, float) for it in values) else {}


def guessed_range(values: Iterable[float], signed: bool = False) -> dict[str, Any]:
    """A range so wide that it refuses only slips. A sweep keeps to the `span` of it."""
    values = list(values)
    kind = float if any(isinstance(value, float) for value in values) else int
    high = kind(max([100, *(10 * abs(value) for value in values)]))
    low = -high if signed or any(value < 0 for value in values) else kind(0)
    return {"range": [low, high], "guessed": True}
