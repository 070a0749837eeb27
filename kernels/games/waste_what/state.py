"""Where everything stands, and the decisions that the team can be asked for.

The open cards, on the table or in storage, are lined up in `State.cards` once a round. For the
rest of that round a card goes by its place in the line, and a group of cards is a set of places.

The team picks a card and then its use, except for three uses that it names before the card:
recycling, burning a stored card, and a job that Creative Community may join. So no choice commits
it to a kind of action further on, and a study can forbid any kinds exactly.
"""

from ludometry.kernels.kit import Array, Record, count_bits, field, kernel

from .cards import MOST_COMPLEX, NOT_RECYCLABLE, Deck

SKILLS = 7
COMMUNITY = 6
"""Skills 0 to 5 are the categories."""
TABLE = 2
"""An open card is at seat 0's storage, seat 1's, or here."""
MOST_DEALT = 12
MOST_OPEN = 28
MOST_IN_A_COMBO = 6
MOST_SLOTS = 8
MOST_ROUNDS = 10

PICKING, USING, BUILDING, OVER = range(4)
DRAFTING, FETCHING, NAMING, PLACING, SELLING, RAISING, PAYOUT = range(OVER + 1, OVER + 8)
"""The phases. In those after `OVER`, an only option is taken without asking."""

# Actions 0 to 27 pick an open card, or add it to the job.
END_ROUND = 28
START_JOB = 29  # without Creative Community
RECYCLE = 30  # + the seat that pays
STORE = 32  # + the seat that stores
BURN = 34
PLAIN = 35
BOOST = 36
WILD = 37  # + the category that Creative Community stands in for
SELL = 43
DONATE = 44
PAY = 45  # + the seat that is paid
SKILL = 47  # + the skill that is drafted or raised, or a combo's category
HELPED_JOB = 54  # start a job that Creative Community may join


class Job(Record):
    """The card, or the combo of cards, that is being reused."""

    cards: int
    categories: int
    complexity: int  # of all its cards
    helped: bool  # whether Creative Community may join
    skills: int  # those that covered it
    product: int  # the card that goes on a slot


class Slots(Record):
    """The sell and donate slots."""

    sold: int
    donated: int
    money: int
    cards: Array = field("i4", MOST_SLOTS)


class Incinerator(Record):
    """The burn slots that are filled, and the CO2 tokens released."""

    filled: int
    co2: int


class Tally(Record):
    """What has happened so far, with the record of each round."""

    won: bool
    lost_rent: bool
    lost_co2: bool
    reused: int
    sales: int
    recycled: int
    burned: int
    combos_tried: int
    combos_accepted: int
    single_category_combos: int
    dealt: int
    put_in_storage: int
    levels_raised: int
    community_jobs: int
    squeezed: int  # a set of rounds
    stored: Array = field("i1", MOST_ROUNDS)
    rent: Array = field("i4", MOST_ROUNDS)
    cash: Array = field("i4", MOST_ROUNDS)


class State(Record):
    """A game in progress."""

    round: int
    phase: int
    options: int  # the set of legal actions
    picked: int
    purpose: int  # the use that was named before its card
    at: Array = field(int, 3)
    marked: int  # the cards of combos rejected this round
    reusable: int  # the cards that a job could start with
    of_category: Array = field(int, SKILLS)
    within: Array = field(int, MOST_COMPLEX + 1)  # the Waste cards of at most each complexity
    costing: Array = field(int, NOT_RECYCLABLE)  # the cards of at most each recycling fee
    cards: Array = field("i4", MOST_OPEN)
    skills: Array = field(int, 2)  # each seat's set
    ready: int
    level: Array = field(int, SKILLS)  # 0 for the skill that was removed
    cash: Array = field(int, 2)  # a shared purse is seat 0's
    bank: int
    recycles_left: int
    rent_change: int
    roll_change: int
    events: int  # the set still to be drawn
    job: Job
    slots: Slots
    incinerator: Incinerator
    tally: Tally
    deck: Deck


@kernel
def ask(state: State, phase: int, options: int) -> None:
    """Put the next decision. With no options, the team goes back to picking a card."""
    state.phase, state.options = phase, options


@kernel
def is_card(action: int) -> bool:
    """Whether the action is one of the open cards."""
    return action < MOST_OPEN


@kernel
def open_cards(state: State) -> int:
    """The cards on the table or in either storage."""
    return state.at[0] | state.at[1] | state.at[TABLE]


@kernel
def stored(state: State, seat: int) -> int:
    """How many cards the seat stores."""
    return count_bits(state.at[seat])


@kernel
def take(state: State, cards: int) -> None:
    """Take some open cards from wherever they are."""
    for where in range(3):
        state.at[where] &= ~cards
