"""The components, checked and laid out for the kernels."""

import math
from itertools import accumulate
from typing import Any

from ludometry.kernels.kit import Array, Record, Rules, RulesError, bit, field

from .state import (
    ARMOUR,
    CALTROPS,
    CARS,
    ENGINE,
    FAR,
    FIRST_CREW,
    GRENADE,
    GUN,
    HARPOON,
    MINE_RACK,
    MISSILE,
    NO_TRACK,
    OIL,
    PER_CULT,
    PIECES,
    RAM,
    SPIKES,
    TRACKS,
    TURBO,
    Piece,
)
from .table import STEP_X, STEP_Y

MOST_TRACKS = 8
MOST_WEAPONS = 32 + 12
"""The rows of `weapons`, and then those of `upgrades`."""
MM_AN_INCH = 25.4
LETTERS = 24
STANDARD_TABLE = 48
START_LINE = 3
START_SCATTER = 1
TYPICAL_DEFENCE = 7
KINDS = {
    "gun": GUN, "ram": RAM, "mines": MINE_RACK, "harpoon": HARPOON, "missile": MISSILE,
    "grenade": GRENADE, "spikes": SPIKES, "oil": OIL, "caltrops": CALTROPS, "turbo": TURBO,
}  # fmt: skip
FIRED = ("gun", "harpoon", "missile", "grenade")
"""The kinds that are aimed like a gun. A car may carry several of these, and one of any other."""


class Weapon(Record):
    """A row of `weapons` or `upgrades`. `punch` is the damage that one token usually does."""

    range: int
    blast: int
    damage: int
    shots: int
    effect: int
    kind: int
    punch: float
    one_use: bool
    name: str = field(f"U{LETTERS}")


class Build(Record):
    """A car as it leaves the garage."""

    zones: Array = field("i1", TRACKS)
    weapon: Array = field("i1", ENGINE)  # on each weapon track
    range: Array = field("i1", ENGINE)
    maximum: Array = field("i1", 8)  # by the engine's tokens
    minimum: Array = field("i1", 8)
    drifts: Array = field("i1", 8)
    symbols: Array = field("i1", ARMOUR - ENGINE, 8)  # on the first zones of the engine and crew
    tracks: int
    guns: int
    mines: int
    ram: int
    spikes: int
    oil: int
    caltrops: int
    turbo: int
    upgraded: bool  # whether it has any of the planned upgrades
    extra_reach: float  # of its turbo and its spikes
    driver: int
    gunner: int
    fixer: int
    size: int
    acceleration: int
    top_start: int
    longest_range: int
    start_x: float
    row: Array = field(int, ARMOUR + 1)  # of the components, as a set, by track
    name: str = field(f"U{LETTERS}")


class Tables(Record):
    """The two cults and the table."""

    cars: int
    blocks: int
    rough: int
    driver_effect: int
    gunner_effect: int
    fixer_effect: int
    marker_radius: float
    edge_x: Array = field(float, 8)  # the most that x times a heading's step can be
    edge_y: Array = field(float, 8)
    builds: list[Build] = field(Build, CARS)
    pieces: list[Piece] = field(Piece, PIECES)
    weapons: list[Weapon] = field(Weapon, MOST_WEAPONS)


def weapon_kind(name: str) -> str:
    """`ram`, `mines` or `gun`, by the name's last word."""
    return {"ram": "ram", "mine": "mines", "mines": "mines"}.get(name.rpartition("_")[2], "gun")


def fittings(components: Any) -> dict[str, Any]:
    """What a car's `weapons` may name, each with its `table`, `kind` and place in `Tables`.

    A weapon hides an upgrade of the same name.
    """
    found = {}
    for row in components["weapons"]:
        kind = weapon_kind(row["weapon"])
        extra = {"table": "weapons", "kind": kind, "effect": 0, "one_use": kind == "mines"}
        found[row["weapon"]] = row | extra
    for row in components["upgrades"]:
        found.setdefault(row["upgrade"], row | {"table": "upgrades"})
    return {name: row | {"index": index} for index, (name, row) in enumerate(found.items())}


def cult_rows(rules: Rules, components: Any, seat: int) -> list[Any]:
    """The garage's row for each of the seat's cars."""
    name = f"cult_{seat + 1}"
    chosen = getattr(rules, name)[: getattr(rules, f"{name}_count")]
    return [components["garage"][index] for index in chosen]


def cards(rules: Rules, components: Any) -> list[tuple[str, str]]:
    """The table and name of each part that either cult is built with."""
    weapons = fittings(components)
    cars = [row for seat in range(2) for row in cult_rows(rules, components, seat)]
    return sorted({part for row in cars for part in _parts(row, weapons).values()})


def _parts(row: Any, weapons: Any) -> dict[int, tuple[str, str]]:
    """The table and name of what is on each of a car's tracks. Armour has no row."""
    parts = {track: (weapons[name]["table"], name) for track, name in enumerate(row["weapons"])}
    parts |= {track: ("crew", name) for track, name in enumerate(row["crew"], FIRST_CREW)}
    return parts | {ENGINE: ("engines", row["engine"])}


def prepare(rules: Rules, components: Any) -> None:
    """Check the components, build both cults and lay out the table."""
    weapons = fittings(components)
    crew = {row["crew"]: row for row in components["crew"]}
    engines = {row["engine"]: row for row in components["engines"]}
    for row in engines.values():
        _check_engine(row)
    for row in components["garage"]:
        _check_car(row, [weapons[each]["kind"] for each in row["weapons"]])
    for name, row in weapons.items():
        _list_weapon(rules, name, row)
    for name, row in crew.items():
        setattr(rules, f"{name}_effect", row["effect"])

    for seat in range(2):
        rows = cult_rows(rules, components, seat)
        for place, row in enumerate(rows):
            car = seat * PER_CULT + place
            rules.cars |= bit(car)
            rules.builds[car].name = _car_name(rows, place)
            build = rules.builds[car]
            _fit_weapons(build, [weapons[each] for each in row["weapons"]])
            _fit_engine(build, engines[row["engine"]], rules.drift_divisor)
            _finish(build, [crew[each] for each in row["crew"]], row["armour"])
            build.start_x = rules.table_size * (place + 1) / (len(rows) + 1)
        _check_limit(rules, seat, rows)
    _number_parts(rules, components)
    _lay_table(rules, [] if rules.layout.open else components["terrain"])


def _number_parts(rules: Rules, components: Any) -> None:
    listed, weapons = cards(rules, components), fittings(components)
    for seat in range(2):
        for car, row in enumerate(cult_rows(rules, components, seat), seat * PER_CULT):
            for track, part in _parts(row, weapons).items():
                rules.builds[car].row[track] = bit(listed.index(part))


def _check_engine(row: Any) -> None:
    speeds, symbols = len(row["speeds"]), len(row["symbols"])
    if speeds != symbols:
        raise RulesError(
            f"{row.where}: the engine `{row['engine']}` has {speeds} speeds and {symbols} symbols. "
            "Give one of each for every zone."
        )


def _check_car(row: Any, kinds: list[str]) -> None:
    tracks = len(row["weapons"]) + 1 + len(row["crew"]) + (row["armour"] > 0)
    if tracks > MOST_TRACKS:
        raise RulesError(
            f"{row.where}: `{row['car']}` has {tracks} tracks, counting its engine and armour. "
            f"Take some off: a car holds {MOST_TRACKS}."
        )
    singles = [kind for kind in kinds if kind not in FIRED] + row["crew"]
    for part in singles:
        if singles.count(part) > 1:
            raise RulesError(
                f"{row.where}: `{row['car']}` has `{part}` more than once. Only guns may repeat."
            )


def _check_limit(rules: Rules, seat: int, rows: list[Any]) -> None:
    sizes = [rules.builds[seat * PER_CULT + place].size for place in range(len(rows))]
    if sum(sizes) > rules.build_limit:
        cars = ", ".join(f"{row['car']} {size}" for row, size in zip(rows, sizes, strict=True))
        raise RulesError(
            f"`cult_{seat + 1}` has {sum(sizes)} zones ({cars}), and `build_limit` is "
            f"{rules.build_limit}. Take something out, or raise the limit."
        )


def _car_name(rows: list[Any], place: int) -> str:
    names = [row["car"] for row in rows]
    name = names[place]
    number = f" {names[: place + 1].count(name)}" if names.count(name) > 1 else ""
    return name.replace("_", " ")[: LETTERS - 2] + number


def _list_weapon(rules: Rules, name: str, row: Any) -> None:
    weapon = rules.weapons[row["index"]]
    weapon.name = name.replace("_", " ")
    for column in ("range", "blast", "damage", "shots", "effect", "one_use"):
        setattr(weapon, column, row[column])
    weapon.kind = KINDS[row["kind"]]
    defence = 0 if weapon.kind == MISSILE else TYPICAL_DEFENCE
    faces = min(max(21 - rules.target_number + row["blast"] - defence, 1), 19)
    in_range = 0.3 if weapon.kind == RAM else min(0.15 + row["range"] / 24, 1)
    weapon.punch = in_range * row["shots"] * row["damage"] * faces / 20


def _fit_weapons(build: Build, weapons: list[Any]) -> None:
    for track, row in enumerate(weapons):
        build.zones[track], build.weapon[track] = row["zones"], row["index"]
        build.range[track] = row["range"]
        kind = row["kind"]
        build.upgraded |= row["table"] == "upgrades"
        build.extra_reach += {"turbo": row["zones"] * row["effect"], "spikes": row["range"]}.get(
            kind, 0
        )
        if kind in FIRED:
            build.guns |= bit(track)
            build.longest_range = max(build.longest_range, row["range"])
        else:
            setattr(build, kind, bit(track))


def _fit_engine(build: Build, row: Any, drift_divisor: int) -> None:
    zones = build.zones[ENGINE] = len(row["speeds"])
    build.acceleration = row["acceleration"]
    build.maximum[1 : zones + 1] = row["speeds"]
    build.minimum[2 : zones + 1] = row["speeds"][:-1]
    build.drifts = build.minimum // drift_divisor
    build.symbols[0, 1 : zones + 1] = list(accumulate(row["symbols"]))


def _finish(build: Build, crew: list[Any], armour: int) -> None:
    build.driver = build.gunner = build.fixer = NO_TRACK
    for track, row in enumerate(crew, FIRST_CREW):
        setattr(build, row["crew"], track)
        zones = build.zones[track] = len(row["symbols"])
        build.symbols[track - ENGINE, 1 : zones + 1] = list(accumulate(row["symbols"]))
    build.zones[ARMOUR] = armour
    sizes = build.zones.tolist()
    build.size = sum(sizes)
    build.tracks = sum(bit(track) for track, size in enumerate(sizes) if size)
    build.top_start = min(sum(map(max, build.symbols.tolist())), sizes[ENGINE])


def _lay_table(rules: Rules, terrain: list[Any]) -> None:
    limit = {1: rules.table_size - rules.car_radius, 0: FAR, -1: -rules.car_radius}
    rules.edge_x = [limit[step] for step in STEP_X]
    rules.edge_y = [limit[step] for step in STEP_Y]
    rules.marker_radius = rules.marker_size / MM_AN_INCH / 2
    scale = rules.table_size / STANDARD_TABLE
    for index, row in enumerate(terrain):
        piece = rules.pieces[index]
        piece.x, piece.y, piece.radius = row["x"] * scale, row["y"] * scale, row["radius"]
        if row["kind"] == "rough":
            rules.rough |= bit(index)
        else:
            rules.blocks |= bit(index)
            _check_starts(rules, piece, row.where)


def _check_starts(rules: Rules, piece: Piece, where: str) -> None:
    size, reach = rules.table_size, piece.radius + rules.car_radius
    for seat, (x, y) in enumerate(((piece.x, piece.y), (size - piece.x, size - piece.y))):
        up = max(abs(y - START_LINE) - START_SCATTER, 0)
        for car in range(seat * PER_CULT, (seat + 1) * PER_CULT) if up < reach else ():
            across = max(abs(x - rules.builds[car].start_x) - START_SCATTER, 0)
            if rules.cars & bit(car) and math.hypot(across, up) < reach:
                raise RulesError(
                    f"{where}: this blocking piece covers where seat {seat + 1}'s "
                    f"{rules.builds[car].name} starts. Move it away from that edge, or shrink it."
                )
