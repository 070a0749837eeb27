"""The crews and where everything stands.

A piece is a figure or a truck. Seat s has the pieces from `16 * s`: the first driver, the helpers,
and at `TRUCK` the truck. A group of pieces is a set held in one integer.
"""

from ludometry.kernels.kit import Array, Record, Rules, bit, field, first_bits, has, kernel

from .streets import CELLS, FULL_SPEED, HALF_SPEED, REVERSING, cell_of, speed_of

MOST_SEATS = 4
MOST_UNITS = 8
PIECES = 16 * MOST_SEATS
TRUCK = 11
TRUCKS = sum(1 << 16 * seat + TRUCK for seat in range(MOST_SEATS))
NOBODY = -1
WALKING = 1 << TRUCK + 1
"""No piece: added to a group, it tells the replay that these are walkers."""

STAY, FIRE, DRIVE, STEP = range(8, 12)
"""The actions after the eight cards. `STEP + direction` is a step north, east, south or west."""
ACTIONS = STEP + 4


class Plan(Record):
    """A row of travel cards. Those not laid are stops."""

    cards: Array = field("i1", MOST_UNITS + 1)
    laid: int
    pose: int  # that the cards laid so far lead to


class Crew(Record):
    """One seat's truck and takings."""

    pose: int
    plan: Plan
    shed: int  # its number, from 0
    home: int  # its cell
    load: int
    delivered: int
    hitchers: int
    rival_cells: int  # where this unit's targets are


class Tally(Record):
    """What has happened so far."""

    bags: int
    bags_collected: int
    distance: int
    cards: int
    stop_cards: int
    forced_stops: int
    cards_lost: int
    hard_stops: int
    encounters: int
    isolations: int
    driver_changes: int
    rolls: int  # in volleys
    steps: int
    harmed: int  # volleys that left a hit
    halts: Array = field("i2", CELLS)  # how often a moving truck stopped in each cell


class State(Record):
    """A game in progress. A set of figures may still hold some that are no longer `in_play`."""

    turn: int
    unit: int
    planning: bool
    piece: int  # the truck to plan for, or the figure to give an order to
    waiting: int  # the pieces whose choices are still to be made
    in_play: int  # figures on the board, and trucks that are not wrecked
    aboard: int  # with the trucks themselves
    drivers: int
    armed: int  # with a firing left for use on foot
    carrying: int
    hitched: int
    wrecks: int
    able_to_fire: int  # in this unit, given a target
    stocked: int  # the cells of the bins that have bags
    seat_order: Array = field("i1", MOST_SEATS)
    ordered: Array = field(int, ACTIONS)  # the figures given each order in this unit
    crews: list[Crew] = field(Crew, MOST_SEATS)
    cell: Array = field("i1", PIECES)  # of each figure on foot
    harm: Array = field("i1", PIECES)  # injuries or strikes
    limit: Array = field("i1", PIECES)  # the harm that puts a piece out of play
    fired: Array = field("i1", PIECES)
    bags: Array = field("i1", CELLS)
    at: Array = field(int, CELLS)  # the pieces in each cell
    tally: Tally


@kernel
def seat_of(piece: int) -> int:
    """Whose piece it is."""
    return piece >> 4


@kernel
def truck_of(seat: int) -> int:
    """The seat's truck, as a piece."""
    return 16 * seat + TRUCK


@kernel
def pieces_of(seat: int) -> int:
    """All that could be the seat's."""
    return first_bits(TRUCK + 1) << 16 * seat


@kernel
def figures(state: State, seat: int) -> int:
    """The seat's figures on the board."""
    return state.in_play & first_bits(TRUCK) << 16 * seat


@kernel
def helpers(state: State, seat: int) -> int:
    """Its figures but for the present driver."""
    return figures(state, seat) & ~state.drivers


@kernel
def on_foot(state: State, seat: int) -> int:
    """Its figures that are off the truck."""
    return figures(state, seat) & ~state.aboard


@kernel
def has_driver(state: State, seat: int) -> bool:
    """Whether anyone is at the wheel."""
    return figures(state, seat) & state.drivers != 0


@kernel
def is_wrecked(state: State, seat: int) -> bool:
    """Whether the seat's truck is a wreck."""
    return has(state.wrecks, truck_of(seat))


@kernel
def crippled(state: State, rules: Rules, seat: int) -> int:
    """1 if the seat's truck is crippled, or else 0."""
    return int(state.harm[truck_of(seat)] >= rules.cripple_strikes)


@kernel
def place_of(state: State, piece: int) -> int:
    """The cell of a piece in play."""
    with_the_truck, alone = cell_of(state.crews[seat_of(piece)].pose), state.cell[piece]
    return with_the_truck if has(state.aboard, piece) else alone


@kernel
def pace(state: State, seat: int) -> int:
    """The speed of the seat's truck, where reversing counts as half speed."""
    speed = speed_of(state.crews[seat].pose)
    return HALF_SPEED if speed == REVERSING else speed


@kernel
def at_full_speed(pose: int) -> bool:
    """Whether anything but going straight on would jolt the truck."""
    return speed_of(pose) == FULL_SPEED


@kernel
def units_left(state: State, rules: Rules) -> int:
    """Units still to be finished in the game."""
    return (rules.turns - state.turn + 1) * rules.travel_units - state.unit


@kernel
def hurt(state: State, piece: int, hits: int) -> None:
    """Add injuries or strikes, up to the one that puts the piece out of play."""
    harm = min(state.harm[piece] + hits, state.limit[piece])
    state.harm[piece] = harm
    state.in_play &= ~(bit(piece) if harm == state.limit[piece] else 0)


@kernel
def put_on_foot(state: State, figure: int) -> None:
    """Take a figure off its truck, in the truck's cell."""
    state.cell[figure] = place_of(state, figure)
    state.aboard &= ~bit(figure)
