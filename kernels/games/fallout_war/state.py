"""The table: where the cards lie, and who has to decide what."""

from ludometry.kernels.kit import Array, Record, Rng, Rules, below, bit, field, kernel

from .bundles import copies, faces, nth_face, single, size
from .cards import COLOURS, FOOD, MONUMENTS, TECH, WEAPON, card_of, colour_of, face_of

SEATS = PILES = 4
NOBODY = -1
MOST_ITEMS = 4
"""What each side may put into a larger trade."""

# Places for cards. A seat's hand is the place with the seat's own number.
PILE, LAID, BUFFER = 4, 8, 12  # each the first of four
POOL, SHARE_A, DECK, DISCARDS = range(16, 20)
SHARE_B = POOL  # what a cut leaves
PLACES = 20

BIDDING, TRADING, FIGHTING, HARVEST = range(4)

# Decisions. BID takes a number, PICK a pile, CHOOSE a share's place, PARTNER and TARGET a seat.
NO_DECISION, BID, PICK, CUT, CHOOSE, PARTNER, OFFER, ASK, REPLY, DELIVER = range(10)
TARGET, DEMAND, ANSWER, LAY, DOUBLE, SHELTER, LOOT, IRRIGATE = range(10, 18)

# The other actions: a card, or one of these.
SURVIVORS = 32  # plus their number
ANY_CARD = 48  # plus its colour
ENOUGH = 59  # to name no more items in a trade
PASS, ACCEPT, COUNTER = 60, 61, 62  # to pass is also to cancel, decline, refuse, stop or withhold


class Side(Record):
    """The items that one trader is to give, and what it has chosen to hand over for each."""

    promise: Array = field("i1", MOST_ITEMS)
    delivery: Array = field("i1", MOST_ITEMS)
    items: int  # the promise, as a set
    named: int = field("i4")
    delivered: int = field("i4")


class Trade(Record):
    """The proposal on the table, by seat."""

    sides: list[Side] = field(Side, SEATS)
    counters: int


class Fight(Record):
    """The demand that has been made, and the fight that follows it."""

    attacker: int
    defender: int
    demand: int
    stopped: int  # the sides that lay no more
    passes: int  # on Fission, in a row
    loot: int  # cards still to take
    undoubled: Array = field(int, SEATS)
    total: Array = field("i2", SEATS)


class Tally(Record):
    """What has happened so far."""

    bids: int
    bid_total: int
    cuts: int
    deals: int
    trades: int
    cheats: int
    demands: int
    fights: int
    fight_deaths: int
    wipeouts: int
    items_traded: int
    starved: int
    pieces_moved: int
    early_leaders: int
    top_bids: Array = field("i1", SEATS)


class State(Record):
    """A game in progress."""

    cards: Array = field(int, PLACES, COLOURS)  # bundles
    round: int
    phase: int
    turn: int  # turns begun in this phase
    decision: int
    seat: int
    other: int  # the seat that the mover is dealing with
    options: int  # the mover's actions, as a set; cuts are too many for one
    playing: int  # the seats still in
    undecided: int  # the seats yet to make a secret choice
    untaken: int  # piles
    survivors: Array = field(int, SEATS)
    shield: Array = field("i2", SEATS)  # the points in each buffer
    bid: Array = field("i1", SEATS)
    ranked: Array = field("i1", SEATS)
    defended: Array = field("i1", SEATS)  # fights this round
    trade: Trade
    fight: Fight
    tally: Tally


@kernel
def await_decision(state: State, seat: int, decision: int, options: int) -> None:
    """Stop play until the seat has taken one of the options."""
    state.seat, state.decision, state.options = seat, decision, options


@kernel
def clockwise(seat: int, steps: int) -> int:
    """The seat so many places on."""
    return (seat + steps) % SEATS


@kernel
def spendable(state: State, rules: Rules, seat: int) -> int:
    """The survivors that a seat may bid, trade or pay. It may not put itself out of the game."""
    return state.survivors[seat] - 1 if rules.at_zero.eliminated else state.survivors[seat]


@kernel
def rounds_ahead(state: State, rules: Rules) -> int:
    """The rounds still to come after this one. With a doomsday card, their mean, rounded down."""
    return int(rules.rounds_after[state.round])


@kernel
def count(state: State, place: int, colour: int) -> int:
    """How many cards of the colour lie in a place."""
    return size(state.cards[place, colour])


@kernel
def count_all(state: State, place: int) -> int:
    """How many cards lie in a place."""
    together = 0
    for colour in range(COLOURS):
        together += state.cards[place, colour]
    return size(together)


@kernel
def monuments(state: State, place: int) -> int:
    """They have one face, so their bundle is their number."""
    return state.cards[place, MONUMENTS]


@kernel
def holds(state: State, place: int, card: int) -> bool:
    """Whether such a card lies in the place."""
    return copies(state.cards[place, colour_of(card)], face_of(card)) > 0


@kernel
def held(state: State, place: int, colour: int) -> int:
    """The set of the place's cards of one colour."""
    return faces(state.cards[place, colour]) << card_of(colour, 0)


@kernel
def all_held(state: State, place: int) -> int:
    """The set of the place's cards."""
    cards = 0
    for colour in range(COLOURS):
        cards |= held(state, place, colour)
    return cards


@kernel
def backs(state: State, place: int) -> int:
    """The colours in a place, as a set of `ANY_CARD` actions."""
    colours = 0
    for colour in range(COLOURS):
        colours |= bit(ANY_CARD + colour) if state.cards[place, colour] != 0 else 0
    return colours


@kernel
def move(state: State, card: int, source: int, target: int) -> None:
    """Move one card."""
    state.cards[source, colour_of(card)] -= single(face_of(card))
    state.cards[target, colour_of(card)] += single(face_of(card))


@kernel
def move_colour(state: State, colour: int, source: int, target: int) -> None:
    """Move every card of one colour."""
    state.cards[target, colour] += state.cards[source, colour]
    state.cards[source, colour] = 0


@kernel
def move_all(state: State, source: int, target: int) -> None:
    """Move every card."""
    for colour in range(COLOURS):
        move_colour(state, colour, source, target)


@kernel
def hand_over(state: State, item: int, giver: int, taker: int) -> None:
    """Give a card, some survivors or (`PASS`) nothing."""
    if item < SURVIVORS:
        move(state, item, giver, taker)
    elif item != PASS:
        state.survivors[giver] -= item - SURVIVORS
        state.survivors[taker] += item - SURVIVORS


@kernel
def random_card(state: State, place: int, colour: int, dice: Rng) -> int:
    """One of the place's cards of a colour that it has."""
    bundle = state.cards[place, colour]
    return card_of(colour, nth_face(bundle, below(dice, size(bundle))))


@kernel
def deal_colour(state: State, colour: int, cards: int, source: int, target: int, dice: Rng) -> None:
    """Move so many random cards of one colour. The source must have them."""
    before = left = state.cards[source, colour]
    available = size(before)
    for dealt in range(cards):
        left -= single(nth_face(left, below(dice, available - dealt)))
    state.cards[source, colour] = left
    state.cards[target, colour] += before - left


@kernel
def colour_and_place(n: int, food: int, weapons: int, tech: int) -> tuple[int, int]:
    """The colour of the card with `n` before it, and how many of those are of that colour.

    It has no `if`, because the processor could never foresee which way a random card goes.
    """
    past_food, past_weapons = n >= food, n >= food + weapons
    past_tech = n >= food + weapons + tech
    others = past_food * food + past_weapons * weapons + past_tech * tech
    return past_food + past_weapons + past_tech, n - others


@kernel
def deal(state: State, cards: int, source: int, target: int, dice: Rng) -> None:
    """Move so many random cards. The source must have them."""
    available = count_all(state, source)
    food, weapons = count(state, source, FOOD), count(state, source, WEAPON)
    tech = count(state, source, TECH)
    for dealt in range(cards):
        n = below(dice, available - dealt)
        colour, n = colour_and_place(n, food, weapons, tech)
        move(state, card_of(colour, nth_face(state.cards[source, colour], n)), source, target)
        food -= colour == FOOD
        weapons -= colour == WEAPON
        tech -= colour == TECH
