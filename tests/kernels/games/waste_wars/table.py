"""Setting up Waste Wars positions. Cells go by name: `a1` is the north-west corner."""

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_wars.state import ACTIONS, TRUCK
from ludometry.kernels.games.waste_wars.streets import pose_at

NAMES = [
    "stop", "half", "full", "left", "right", "reverse", "reverse-left", "reverse-right",
    "stay", "fire", "drive", "north", "east", "south", "west",
]  # fmt: skip
assert len(NAMES) == ACTIONS
HEADINGS = NAMES[-4:]
SPEEDS = ["stationary", "half", "full", "reversing"]
GAME = lm.load("waste-wars")

SURE_HITS = {"hit_over": 0, "cancel_over": 6}
"""Every attack die hits and none is cancelled."""
YARD = ["1......3", *["........"] * 4, "g.......", "........", "4......2"]
"""An open 8 by 8 map, so that seat 2's shed is the 64th cell."""


def rows(grid):
    return [{"row": row} for row in grid]


def cell(name):
    return "abcdefgh".index(name[0]) + 8 * (int(name[1]) - 1)


def name_of(number):
    return f"{'abcdefgh'[number % 8]}{number // 8 + 1}"


class Table(kit.Position):
    """Seats count from 0. Figure 0 is the driver. Unless told otherwise, all stop and stay."""

    def __init__(self, grid=None, index=0, **rules):
        super().__init__(
            GAME.with_rules(rules | ({"map": rows(grid)} if grid else {})), index=index
        )

    def park(self, seat, place, heading="east", speed="stationary"):
        state, crew = self.state, self.state.crews[seat]
        moving = state.aboard & 0xFFF << 16 * seat
        state.at[crew.pose >> 4] &= ~moving
        state.at[cell(place)] |= moving
        crew.pose = pose_at(cell(place), HEADINGS.index(heading), SPEEDS.index(speed))
        crew.plan.pose = crew.pose
        return self

    def stand(self, seat, number, place, bag=False):
        state, piece = self.state, 16 * seat + number
        state.at &= ~(1 << piece)
        state.at[cell(place)] |= 1 << piece
        state.cell[piece] = cell(place)
        state.aboard &= ~(1 << piece)
        state.carrying |= bag << piece
        return self

    def remove(self, seat, *numbers):
        for number in numbers:
            self.state.in_play &= ~(1 << 16 * seat + number)
        return self

    def injure(self, seat, *injuries):
        self.state.harm[16 * seat : 16 * seat + len(injuries)] = injuries
        return self

    def strike(self, seat, strikes):
        self.state.harm[16 * seat + TRUCK] = strikes
        return self

    def fill(self, **bins):
        self.state.bags[:] = 0
        for place, bags in bins.items():
            self.state.bags[cell(place)] = bags
        self.state.stocked = sum(1 << cell(place) for place in bins)
        return self

    def plan(self, *plans):
        """Lay every seat's cards, and so drive the first unit."""
        assert self.state.planning
        while self.state.planning and self.mover >= 0:
            cards = [*plans, *[""] * 4][self.mover].split() + ["stop"] * 8
            self.step(NAMES.index(cards[self.state.crews[self.mover].plan.laid]))
        return self

    def order(self, *orders):
        """Finish the unit. A seat's orders are by figure number; `*` gives all the same."""
        now = self.state.turn, self.state.unit
        assert not self.state.planning
        while self.mover >= 0 and now == (self.state.turn, self.state.unit):
            words = [*orders, *[""] * 4][self.mover].split()
            words = words[:1] * 11 if words[1:] == ["*"] else words + ["stay"] * 11
            self.step(NAMES.index(words[self.state.piece % 16]))
        return self

    def wait(self, units):
        for _ in range(units):
            (self.plan() if self.state.planning else self).order()
        return self

    def options(self, seat=None, number=0):
        """What the mover may do, or what a figure could if those before it stayed."""
        ahead = self.copy()
        while seat is not None and ahead.state.piece != 16 * seat + number:
            ahead.step(NAMES.index("stay"))
        return {NAMES[action] for action in ahead.legal()}

    def pose(self, seat):
        pose = self.state.crews[seat].pose
        return name_of(pose >> 4), HEADINGS[pose >> 2 & 3], SPEEDS[pose & 3]

    def place(self, seat, number):
        piece = 16 * seat + number
        if not self.state.in_play >> piece & 1:
            return "gone"
        return "aboard" if self.state.aboard >> piece & 1 else name_of(self.state.cell[piece])

    def injuries(self, seat):
        return self.state.harm[16 * seat : 16 * seat + 1 + self.rules.helpers].tolist()

    def strikes(self, seat):
        return self.state.harm[16 * seat + TRUCK]

    def metric(self, name):
        return self.metrics()[name]

    def extra_dice(self, seat=0):
        """The extra defence dice against each volley that the seat has fired."""
        volleys = [it.text for it in self.events if it.seat == seat + 1 and "Fires" in it.text]
        return [int(text.partition("defence +")[2].partition(")")[0] or 0) for text in volleys]
