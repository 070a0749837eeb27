"""The figures and size at which each planned upgrade is a fair pick, if there are any."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ludometry.analysis.display.wording import counted, listed, spaced
from ludometry.analysis.games.car_cult.cults import (
    MOST_ARMOUR,
    against_armour,
    armoured_twin,
    car,
    fleet,
    middle_engine,
    rows,
    seated,
    weapons,
)
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion
from ludometry.analysis.questions.judging import band_of
from ludometry.analysis.questions.scenarios import Scenario
from ludometry.analysis.questions.statistics import Statistic, mean_of, metric
from ludometry.analysis.questions.views import Among, Say, View
from ludometry.analysis.stats.bands import Band

_MARKER = "marker_size"
_ATTACK = {"damage": 1, "shots": 1, "blast": 3, "range": 3}
_STEPS: dict[str, Mapping[str, int]] = {
    "harpoon": {**_ATTACK, "effect": 1},
    "missile": _ATTACK,
    "grenade": _ATTACK,
    "spikes": {**_ATTACK, "range": 1},
    "oil": {_MARKER: 40},
    "caltrops": {_MARKER: 40},
    "turbo": {"effect": 3},
}
"""For each kind, the figures that make it stronger, and by how much each is moved at a time."""
_LIMITED = ("missile", "grenade", "caltrops", "oil", "turbo")
"""The kinds for which it is tried whether a use costs a zone."""
_MOST_STEPS = 4
_AIMED_AT = Band.around(0.5, 0.04)
_LEAST_GAIN = 0.02
"""Steps that together bring the fight no nearer to even than this are not worth a change."""
_ROUGH_SCRIPTS = (
    "our scripts have one simple use for each upgrade, and a dud is a part of its size that does "
    "nothing: people may find a better use"
)
_TOO_ROUGH = 0.1
"""With so few games that a share is known no better than this, steps would follow luck."""
_TRIAL = 1 / 8


@dataclass(frozen=True)
class Version:
    """A row of `upgrades` and the size of a marker, with some of its figures changed."""

    row: Mapping[str, Any]
    changed: Mapping[str, Any] = field(default_factory=dict)

    def __getitem__(self, column: str) -> Any:
        return self.changed.get(column, self.row[column])

    @property
    def name(self) -> str:
        """For example `hand grenade`."""
        return spaced(self["upgrade"])

    @property
    def changes(self) -> Changes:
        """The changed figures, as parameters."""
        row = f"upgrades.{self['upgrade']}."
        return {row * (name != _MARKER) + name: it for name, it in self.changed.items()}

    @property
    def words(self) -> str:
        """For example `2 zones (range 15, blast 10, damage 1, 1 shot)`."""
        said = []
        if "range" in _STEPS[self["kind"]]:
            said = [f"{it} {self[it]}" for it in ("range", "blast", "damage")]
            said.append(counted(self["shots"], "shot"))
        effects = {
            "harpoon": f"drags off {counted(self['effect'], 'gear')}",
            "grenade": f"{self['effect']}-inch burst",
            "turbo": f"+{self['effect']} inches",
            **dict.fromkeys(("oil", "caltrops"), f"{self[_MARKER]} mm marker"),
        }
        said += filter(None, [effects.get(self["kind"])])
        if self["kind"] != "spikes" and (self["one_use"] or self.row["one_use"]):
            said.append("a damage token a use" if self["one_use"] else "no damage token for a use")
        return f"{counted(self['zones'], 'zone')} ({', '.join(said)})"

    def nearby(self, way: int) -> Iterator["Version"]:
        """Versions one step stronger (+1) or weaker (-1), with a change of size first."""
        tried: list[tuple[str, Any]] = [("zones", min(self["zones"] - way, MOST_ARMOUR))]
        tried += [(column, self[column] + way * it) for column, it in _STEPS[self["kind"]].items()]
        tried = [(column, it) for column, it in tried if it > 0]
        tried += [("one_use", way < 0)] * (self["kind"] in _LIMITED)
        for column, value in tried:
            if value != self[column]:
                yield Version(self.row, {**self.changed, column: value})


def _guns(scenario: Scenario) -> list[str]:
    return weapons(scenario, "gun")[:2]


def worth(scenario: Scenario, name: str, *arms: str, crew: Sequence[str] = ()) -> Statistic:
    """The share of wins for cars that carry something beside a gun, against as much armour."""
    engine = middle_engine(scenario)
    fights = [
        against_armour(
            name, car("upgraded", engine, it, *arms, crew=crew), car("plain", engine, it)
        )
        for it in _guns(scenario)
    ]
    return mean_of(f"{name} against as much armour", fights).smaller(1 / (2 * len(fights)))


def _share(scenario: Scenario, version: Version) -> Statistic:
    found = worth(scenario, version.name, version["upgrade"])
    return found.under(version.changes) if version.changes else found


def _use(scenario: Scenario, version: Version) -> Statistic:
    """What it wins over a part of its size that does nothing, and only takes damage."""
    dud = {"upgrade": "dud", "kind": "turbo", "zones": version["zones"], "effect": 0}
    idle = worth(scenario, "a dud", "dud")
    idle = idle.under(lambda it: {"upgrades": [*map(dict, rows(it, "upgrades").values()), dud]})
    return (_share(scenario, version) - idle).called(f"{version.name}, less a dud of its size")


def fairest(scenario: Scenario, row: Mapping[str, Any]) -> Version:
    """Step from today's figures towards an even fight, on luck of its own."""
    trial = scenario.afresh().smaller(_TRIAL)
    best = last = Version({**row, _MARKER: scenario.rules[_MARKER]})
    today = _share(scenario, best).estimate(trial)
    share, miss = today.mean, abs(today.mean - 0.5)
    for _ in range(_MOST_STEPS if today.halfwidth < _TOO_ROUGH else 0):
        if not (side := _AIMED_AT.side(share)):
            break
        tried = []
        for version in last.nearby(-side):
            if found := _share(scenario, version).find(trial):
                tried.append((found.mean, version))
                if not _AIMED_AT.side(found.mean):
                    break
        share, last = min(tried, key=lambda it: abs(it[0] - 0.5), default=(share, last))
        if abs(share - 0.5) < miss - _LEAST_GAIN:
            best, miss = last, abs(share - 0.5)
    return best


def planned_upgrades(scenario: Scenario) -> Criterion:
    """A version is fair if it wins about half its fights, and more of them than a dud would."""
    hiding = rows(scenario, "weapons")
    planned = [it for name, it in rows(scenario, "upgrades").items() if name not in hiding]
    if not planned:
        raise Inapplicable("no upgrade is planned")
    versions = scenario.each(lambda row: fairest(scenario, row), planned)
    shares = {it.name: _share(scenario, it) for it in versions}
    criterion = Criterion(
        statistic=shares[versions[0].name],
        reads="",
        within="",
        from_even=True,
        neutral=True,
        invented=["upgrades"],
        checks=["style", "reading"],
    )
    band = band_of(scenario.game, "planned-upgrades", criterion)
    found = {name: it.estimate(scenario) for name, it in shares.items()}
    useful = {it.name: Band(low=0).holds(_use(scenario, it).estimate(scenario)) for it in versions}
    fair = [name for name in shares if band.holds(found[name]) and useful[name]]
    rest = [name for name in shares if name not in fair]
    claim = f"Fair figures were found for {listed(f'the {it}' for it in fair) or 'no upgrade'}"
    if fair and rest:
        claim += f", but none for {listed((f'the {it}' for it in rest), 'or')}"
    nearest = min(shares, key=lambda name: abs(found[name].mean - 0.5))
    guns = listed((f"a {spaced(it)}" for it in _guns(scenario)), "or")
    thorough = scenario.study.effort == "thorough"

    def told(version: Version) -> View:
        name, figures = version.name, [shares[version.name]]
        text = f"{name}: {'fair' if name in fair else 'nearest'} at {version.words}, with {{}}"
        if version.changed:
            text += ", where today's row takes {}"
            figures.append(_share(scenario, Version(version.row)).smaller(1 / 4))
        return Say(text + "; it is not shown to beat a dud" * (not useful[name]), *figures)

    return replace(
        criterion,
        statistic=_least_even([shares[name] for name in fair or [nearest]]),
        reads=f"beside {guns}, cars with the {'least even of those' if fair else nearest} "
        "take {} of the wins from twins with armour in its place",
        within=claim,
        low=claim,
        high=claim,
        views=[
            *map(told, versions),
            *[Say(_ROUGH_SCRIPTS)] * bool(rest),
            Among("by the same test, today's weapons and crew run {}", _present(scenario)),
            *(_retrained(scenario, it) for it in versions if thorough),
            Among(
                "",
                {f"{it.name}, {counted(it['zones'], 'zone')}": shares[it.name] for it in versions},
                "Share of wins against as much armour, with the fairest figures found",
                banded=True,
            ),
        ],
        unchecked=[
            "other cars, and cults that are built around an upgrade",
            *["players retrained for each upgrade (at thorough effort)"]
            * (bool(scenario.learned) and not thorough),
        ],
    )


def _least_even(shares: Sequence[Statistic]) -> Statistic:
    def values(scenario: Scenario) -> Any:
        return max((it.values(scenario) for it in shares), key=lambda it: abs(it.mean() - 0.5))

    return Statistic("the least even upgrade", values)


def _present(scenario: Scenario) -> dict[str, Statistic]:
    found = {it: worth(scenario, it, it) for it in list(rows(scenario, "weapons"))[:8]}
    found |= {it: worth(scenario, it, crew=[it]) for it in rows(scenario, "crew")}
    return {f"for the {spaced(name)}": it.smaller(1 / 4) for name, it in found.items()}


def _retrained(scenario: Scenario, version: Version) -> View:
    """Each fight takes a training of its own, so learners play just one."""
    changed, gun = scenario.under(version.changes), _guns(scenario)[0]
    engine = middle_engine(scenario)
    built, plain = car("upgraded", engine, gun, version["upgrade"]), car("plain", engine, gun)
    fight = seated(fleet(built), fleet(armoured_twin(changed, built, plain)))(changed)
    share = metric("win_1").called(version.name).retrained({**version.changes, **fight})
    case = f"the {version.name} beside a {spaced(gun)}, in seat 1"
    return Say(f"among players retrained for it, cars with {case}, take {{}}", share)
