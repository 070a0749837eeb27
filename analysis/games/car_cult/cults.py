"""Cults built to order from the garage's parts, and fights between them."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, mean_of, metric
from ludometry.kernels.games.car_cult.garage import weapon_kind

Car = Mapping[str, Any]
Cult = Callable[[Scenario], Sequence[Car]]
"""Its cars, which are worked out again when a check or a fix changes what fits."""

MOST_CARS = 8
MOST_ARMOUR = 4


def rows(scenario: Scenario, component: str) -> dict[str, Any]:
    """A component's rows by name."""
    key = scenario.game.spec.components[component].key or ""
    return {row[key]: row for row in scenario.game.ruleset.components[component]}


def weapons(scenario: Scenario, kind: str) -> list[str]:
    """The guns, rams or mines, the longest range first."""
    found = {
        name: it for name, it in rows(scenario, "weapons").items() if weapon_kind(name) == kind
    }
    if not found:
        raise Inapplicable(f"the weapons include no {kind}")
    return sorted(found, key=lambda name: -found[name]["range"])


def engines(scenario: Scenario) -> list[str]:
    """The engines, the fastest first."""
    found = rows(scenario, "engines")
    return sorted(found, key=lambda name: -found[name]["speeds"][-1])


def middle_engine(scenario: Scenario) -> str:
    """Neither the fastest nor the slowest."""
    return engines(scenario)[(len(engines(scenario)) - 1) // 2]


def car(name: str, engine: str, *arms: str, crew: Sequence[str] = (), armour: int = 0) -> Car:
    """A row for the garage."""
    return {"car": name, "weapons": [*arms], "engine": engine, "crew": [*crew], "armour": armour}


def zones(scenario: Scenario, built: Car) -> int:
    """What a car costs."""
    planned = rows(scenario, "upgrades") if "upgrades" in scenario.game.spec.components else {}
    arms, crew = planned | rows(scenario, "weapons"), rows(scenario, "crew")
    size = len(rows(scenario, "engines")[built["engine"]]["speeds"]) + built["armour"]
    size += sum(arms[it]["zones"] for it in built["weapons"])
    return int(size + sum(len(crew[it]["symbols"]) for it in built["crew"]))


def fleet(built: Car, spare_on_armour: bool = False) -> Cult:
    """As many of one car as the build limit allows."""

    def cars(scenario: Scenario) -> list[Car]:
        limit, size = scenario.rules["build_limit"], zones(scenario, built)
        if not (count := min(limit // size, MOST_CARS)):
            raise Inapplicable("its cars do not fit the build limit")
        armour = min(built["armour"] + (limit // count - size) * spare_on_armour, MOST_ARMOUR)
        return [{**built, "armour": armour}] * count

    return cars


def armoured_twin(scenario: Scenario, built: Car, plain: Car) -> Car:
    """The `plain` car, with armour for every zone that `built` has more."""
    extra = zones(scenario, built) - zones(scenario, plain)
    if extra > MOST_ARMOUR:
        raise Inapplicable("no car can carry as much armour")
    return {**plain, "car": "armoured", "armour": extra}


def seated(first: Cult, second: Cult) -> Callable[[Scenario], Changes]:
    """The rules that put two cults in the two seats."""

    def changes(scenario: Scenario) -> Changes:
        cults = first(scenario), second(scenario)
        garage = {it["car"]: dict(it) for cult in cults for it in cult}
        lists = {f"cult_{n}": [it["car"] for it in cult] for n, cult in enumerate(cults, 1)}
        return {"garage": [garage[it] for it in sorted(garage)], **lists}

    return changes


def clash(name: str, one: Cult, other: Cult) -> Statistic:
    """One cult's share of the wins against another, taking each seat in turn."""
    seats = [metric("win_1").under(seated(one, other)), metric("win_2").under(seated(other, one))]
    return mean_of(name, seats).smaller(1 / 2)


def against_armour(name: str, built: Car, plain: Car) -> Statistic:
    """A cult of one car, against `plain` ones that spend the same zones on armour."""
    return clash(
        f"{name} against as much armour",
        fleet(built),
        lambda it: fleet(armoured_twin(it, built, plain))(it),
    )
