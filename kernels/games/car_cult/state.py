"""The cars, the markers and the activation in progress.

Cars 0 to 7 are seat 1's and 8 to 15 seat 2's. A car's tracks have fixed places, in the rulebook's
order: weapons, engine, crew, armour. A group of cars, tracks, mines, pieces of terrain or actions
is a set held in one integer.
"""

from ludometry.kernels.kit import Array, Record, field, first_bits, kernel

PER_CULT = 8
CARS = 2 * PER_CULT
MINES = 16
PIECES = 16
MARKERS = 16
"""Oil slicks and caltrops. As pieces of terrain, they are numbered after the table's own."""
LONGEST_MOVE = 30
HAIR = 1e-6
"""Lengths that differ by less than this are equal."""
FAR = 1000.0

# Tracks. Weapons come before the engine, and a missing crew member has a track with no zones.
ENGINE, FIRST_CREW, ARMOUR, NO_TRACK, TRACKS = 7, 8, 11, 12, 16

# What a car can run into, besides another car.
EDGE, BLOCKING, NOTHING, SPILLED_CALTROPS = range(CARS, CARS + 4)

# Kinds of weapon. Those from HARPOON on are the planned upgrades.
GUN, RAM, MINE_RACK, HARPOON, MISSILE, GRENADE, SPIKES, OIL, CALTROPS, TURBO = range(10)

# Phases. Nobody decides in the last four.
START, DOWNSHIFT, ALLOCATE, SWAP_DAMAGE, SWAP_TOKEN, MOVE, TARGET, AFTER_MOVE = range(8)
INCOME, MOVE_ENDING, NEXT_CAR, OVER = range(8, 12)

# Actions. Those below DONE are a number of tokens or inches, a track or a car, by the phase.
DONE, TURN_LEFT, TURN_RIGHT, DRIFT_LEFT, DRIFT_RIGHT, LAY_MINE = range(31, 37)
DROP_OIL, DROP_CALTROPS, BOOST = range(37, 40)
FIRE = 40
"""Plus the gun's track."""

# Causes of damage.
BY_GUN, BY_RAM, BY_MINE, BY_CRASH, BY_BRAKE, BY_ROUGH, BY_DOWNSHIFT, BY_EXPLOSION = range(8)
BY_UPGRADE, CAUSES = 8, 9


class Car(Record):
    """A car. One that has exploded keeps its place on the table."""

    x: float
    y: float
    from_x: float  # where its last move began
    from_y: float
    tokens: Array = field("i1", TRACKS)  # speed tokens
    undamaged: Array = field("i1", TRACKS)  # zones with no damage token
    loaded: int = field("i4")  # the tracks with a speed token
    working: int = field("i4")  # the tracks with an undamaged zone
    zones_left: int = field("i4")
    heading: int = field("i2")  # eighths of a circle, anticlockwise from the x axis
    last_move: int = field("i2")


class Mine(Record):
    """A marker on the table. `number` counts the mines laid before it."""

    x: float
    y: float
    number: int = field("i4")
    weapon: int = field("i2")
    seat: int = field("i2")


class Piece(Record):
    """A round piece of terrain, an oil slick or some caltrops."""

    x: float
    y: float
    radius: float


class Activation(Record):
    """What the active car has done, and may still do."""

    shed: int
    income: int  # speed tokens still to allocate
    gained: int  # by the engine
    free: int  # the tracks that can take another token
    swaps: int
    swapped: int
    mending: int  # the track whose damage is being swapped
    rerolls: int
    gun: int  # the one that is being aimed
    quarry: int  # the nearest enemy, as it was when the car set off
    seen: int  # the enemies in sight that a gun might reach
    nearest_seen: float

    minimum: int
    maximum: int
    turns: int
    drifts: int
    turned: int
    drifted: int
    first_heading: int
    first_turn: int  # 1 for left, -1 for right
    course: int  # the heading of the first step
    first_step: int  # its inches, or 0 before it
    inches_left: int
    moved: float

    cars_near: int  # all that this move could reach
    blocks_near: int
    rough_near: int
    mines_near: int
    crossed: int  # the rough pieces
    tripped: int  # the mines
    rammed: int
    to_ram: int
    within_spikes: int  # the enemies that its spikes might yet attack in this move
    caught: int  # the cars that a grenade or wheel spikes have yet to attack
    caught_by: int  # that weapon
    met: int  # what ended the move
    ram_first: bool  # whether it met a car with a working ram
    stopped: bool
    boosted: bool


class Blow(Record):
    """Damage that is being placed."""

    unsettled: bool
    car: int
    left: int
    each: int  # tokens from each hit
    cause: int
    others: int  # the cars that take as many next
    total: int


class Tally(Record):
    """What has happened so far."""

    damage_by: Array = field(int, CAUSES)
    damage_to: Array = field(int, 2)
    attack_dice: int
    hits: int
    brake_tests: int
    swaps: int
    mines_laid: int
    markers_dropped: int
    upgrade_uses: int
    rolls: int
    pieces_moved: int
    activations: int
    disarmed: int
    inches: float


class State(Record):
    """A game in progress."""

    round: int
    phase: int
    seat: int  # to decide
    options: int  # the actions open to it
    active: int
    alive: int
    waiting: int  # the cars yet to act in this round, or to choose a starting gear
    full: int  # the cars about to explode
    mined: int
    slicks: int  # as pieces of terrain
    caltrops: int
    shot: int  # the two cars of the last decision's attack, for the picture
    act: Activation
    blow: Blow
    tally: Tally
    gap: Array = field(float, PER_CULT)  # from the active car to each enemy
    rough_inches: Array = field(float, PIECES + MARKERS)
    cars: list[Car] = field(Car, CARS)
    mines: list[Mine] = field(Mine, MINES)
    pieces: list[Piece] = field(Piece, PIECES + MARKERS)


@kernel
def owner(car: int) -> int:
    """The seat whose car it is."""
    return car >> 3


@kernel
def place_in_cult(car: int) -> int:
    """0 for either seat's first car."""
    return car & PER_CULT - 1


@kernel
def cult(seat: int) -> int:
    """Every car that the seat could have."""
    return first_bits(PER_CULT) << PER_CULT * seat


@kernel
def enemies(state: State) -> int:
    """The active car's enemies that are still on the table."""
    return state.alive & ~cult(owner(state.active))


@kernel
def whole_inches(length: float) -> int:
    """A length rounded down, and never below 0."""
    return int(max(length + HAIR, 0.0))
