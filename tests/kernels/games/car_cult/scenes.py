"""Small positions on a bare table, in which seat 1's first car is about to act."""

from dataclasses import dataclass, field
from functools import cache

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.car_cult import state as s

ME, FRIEND, FOE, SECOND_FOE = 0, 1, 8, 9
GUN, SECOND_WEAPON, CREW = 0, 1, s.FIRST_CREW
EAST, NORTH, WEST = 0, 2, 4
ALWAYS_FAILS = {"target_number": 20}
"""Any test with a penalty fails."""

UPGRADES = [row["upgrade"] for row in lm.load("car-cult").components["upgrades"]]
EXTRA_CARS = [
    {"car": "miner", "weapons": "mines", "engine": "coupe", "crew": "fixer", "armour": 4},
    {"car": "spotter", "weapons": "mines", "engine": "coupe", "crew": "gunner"},
    {"car": "twin", "weapons": "rifle, rifle", "engine": "coupe"},
    *({"car": it, "weapons": it, "engine": "coupe"} for it in UPGRADES),
    {"car": "courier", "weapons": "rifle, turbo", "engine": "coupe"},
    {"car": "racer", "weapons": "turbo, ram", "engine": "coupe"},
]


@dataclass
class At:
    """A car from the garage, with its place, its gear and the damage on some tracks."""

    name: str
    x: float = 10
    y: float = 24
    gear: int = 0
    heading: int = EAST
    damage: dict = field(default_factory=dict)


FAR_OFF = At("hauler", 46, 46)


@cache
def bare_table():
    game = lm.load("car-cult")
    garage = game.components["garage"] + EXTRA_CARS
    return game.with_rules({"garage": garage, "layout": "open", "build_limit": 60})


def terrain(*pieces):
    rows = [dict(zip(("kind", "x", "y", "radius"), piece, strict=True)) for piece in pieces]
    return {"layout": "scrapyard", "terrain": rows}


class Scene:
    """The rules and cars of a position, which can be set out again with other luck."""

    def __init__(self, me, *foes, friends=(), rules=None, mines=()):
        cults = [me, *friends], foes or [FAR_OFF]
        self.cars = {8 * seat + n: at for seat in (0, 1) for n, at in enumerate(cults[seat])}
        names = {f"cult_{seat + 1}": [at.name for at in cults[seat]] for seat in (0, 1)}
        self.game, self.mines = bare_table().with_rules(names | (rules or {})), mines

    def begin(self, seed=0, waiting=(ME,)):
        """At the first decision of round 1, in which only the `waiting` cars act."""
        position = kit.Position(self.game, seed=seed)
        state = position.state
        for number, at in self.cars.items():
            _place(state.cars[number], at)
        for slot, (x, y, seat) in enumerate(self.mines):
            mine = state.mines[slot]
            mine.x, mine.y, mine.seat, mine.number = x, y, seat, len(self.mines) - slot
            mine.weapon = [row["weapon"] for row in self.game.components["weapons"]].index("mines")
            state.mined |= 1 << slot
        state.round, state.phase, state.options = 1, s.AFTER_MOVE, 1 << s.DONE
        state.waiting = sum(1 << number for number in waiting)
        position.step(s.DONE)
        state.waiting |= state.alive & 0xFF00 & ~(1 << state.active)
        return position

    def allocating(self, seed=0):
        """Past the down-shift, with nothing shed."""
        position = self.begin(seed)
        if position.state.phase == s.DOWNSHIFT:
            position.step(0)
        return position

    def moving(self, *tracks, seed=0):
        """At the start of the move, with a token put on each of these tracks."""
        position = self.allocating(seed)
        position.step(*tracks)
        while position.state.phase in (s.ALLOCATE, s.SWAP_DAMAGE):
            position.step(s.DONE)
        assert (position.state.phase, position.state.active) == (s.MOVE, ME)
        return position

    def outcomes(self, tracks, actions, seeds=60):
        """The position after the same move with each seed's luck, and any damage placed."""
        return [play(self.moving(*tracks, seed=seed), *actions) for seed in range(seeds)]


def _place(car, at):
    car.x, car.y, car.heading = at.x, at.y, at.heading
    car.tokens[s.ENGINE], car.loaded = at.gear, (at.gear > 0) << s.ENGINE
    for track, damage in at.damage.items():
        car.undamaged[track] -= damage
        car.zones_left -= damage
        if car.undamaged[track] == 0:
            car.working &= ~(1 << track)


def play(position, *actions):
    """Take these actions, leaving `baseline` to place the damage."""
    for action in actions:
        position.step(action)
        while position.state.blow.unsettled:
            position.step(position.choose())
    return position


def where(position, number=ME):
    car = position.state.cars[number]
    return round(car.x, 6), round(car.y, 6)


def damage_on(position, number):
    return position.rules.builds[number].size - position.state.cars[number].zones_left


def gear(position, number=ME):
    return position.state.cars[number].tokens[s.ENGINE]


def told(position, words):
    return [event.text for event in position.events if words in event.text]
