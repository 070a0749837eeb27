"""What a learned player sees, and what each of its actions would do."""

from ludometry.kernels.kit import (
    Rules,
    View,
    begin_part,
    has,
    kernel,
    members,
    see,
    see_amount,
    see_one,
)

from ..bidding import CUT_BASE
from ..bundles import best, points
from ..cards import (
    BUNKER,
    COLOURS,
    FISSION,
    FOOD,
    IRRIGATION,
    WEAPON,
    colour_of,
    face_of,
)
from ..fighting import opponent
from ..state import (
    ANSWER,
    ANY_CARD,
    BID,
    CHOOSE,
    CUT,
    DELIVER,
    DEMAND,
    DOUBLE,
    LAID,
    LAY,
    LOOT,
    OFFER,
    PARTNER,
    PASS,
    PICK,
    PILE,
    PILES,
    POOL,
    SEATS,
    SURVIVORS,
    TARGET,
    State,
    count,
    count_all,
    holds,
    monuments,
    rounds_ahead,
)
from .judging import guessed_defence, own_defence

DECISIONS = 20


@kernel
def describe_state(state: State, rules: Rules, view: View) -> None:
    """The round, the seat's hand, its place in the race, and what the decision is about."""
    seat, decision = state.seat, state.decision
    see_one(view, decision, DECISIONS)
    see_one(view, rounds_ahead(state, rules), 6)
    see(view, rounds_ahead(state, rules) / 4)
    see_amount(view, state.survivors[seat], 0, 35)
    describe_backs(state, seat, view)
    see(view, points(state.cards[seat, FOOD]) / 5)
    see(view, points(state.cards[seat, WEAPON]) / 5)
    see(view, best(state.cards[seat, FOOD]) / 2)
    see(view, state.shield[seat] / 4)
    for card in (IRRIGATION, FISSION, BUNKER):
        see(view, holds(state, seat, card))

    leader, most_built, most_armed, total = seat, -1, 0, 0.0
    for rival in members(state.playing):
        if rival != seat:
            ahead = leader == seat or prospects(state, rules, rival) > prospects(
                state, rules, leader
            )
            leader = rival if ahead else leader
            most_built = max(most_built, monuments(state, rival))
            most_armed = max(most_armed, count(state, rival, WEAPON))
            total += prospects(state, rules, rival)
    own = prospects(state, rules, seat)
    see_amount(view, own - prospects(state, rules, leader), -21, 14)
    see(view, (own - total / (SEATS - 1)) / 10)
    see_one(view, max(monuments(state, seat) - most_built + 2, 0), 5)
    see(view, most_armed / 3)

    if decision == BID:
        begin_part(view, 1)
        for pile in range(PILES):
            describe_pile(state, rules, PILE + pile, view)
        poorest = 99
        for rival in members(state.playing):
            poorest = min(poorest, state.survivors[rival])
        see_amount(view, poorest, 0, 14)
    elif OFFER <= decision <= DELIVER:
        begin_part(view, 2)
        describe_seat(state, rules, state.other, view)
        describe_terms(state, seat, view)
        begin_part(view, 3)
        describe_terms(state, state.other, view)
    elif DEMAND <= decision <= LOOT:
        begin_part(view, 4)
        fight, other = state.fight, opponent(state, seat)
        see(view, fight.attacker == seat)
        describe_seat(state, rules, other, view)
        begin_part(view, 5)
        if decision == ANSWER:
            describe_item(state, fight.demand, view)
        elif decision == LAY:
            begin_part(view, 6)
            laid, theirs = (
                points(state.cards[LAID + seat, WEAPON]),
                count(state, LAID + other, WEAPON),
            )
            shields = state.shield[fight.defender] * (-1 if fight.attacker == seat else 1)
            see_amount(view, laid + shields - 1.7 * theirs, -7, 7)
            see_one(view, theirs, 4)
            see(view, has(fight.stopped, other))
        elif decision >= DOUBLE:
            begin_part(view, 7)
            see_one(view, max(fight.total[seat] - fight.total[other] + 6, 0), 12)


@kernel
def describe_action(state: State, rules: Rules, action: int, view: View) -> None:
    """A bid, a pile, a cut, a seat or an item, with a part for each decision."""
    decision, seat = state.decision, state.seat
    begin_part(view, decision)
    if decision == BID:
        see_one(view, action, 16)
        see(view, action / 4)
    elif decision in (PICK, CHOOSE):
        describe_pile(state, rules, PILE + action if decision == PICK else action, view)
    elif decision == CUT:
        describe_cut(state, rules, action, view)
    elif decision in (PARTNER, TARGET) and action != PASS:
        describe_seat(state, rules, action, view)
    else:
        begin_part(view, DECISIONS if decision in (PARTNER, TARGET) else decision)
        see(view, decision == TARGET)
        describe_item(state, action, view)
        side = state.trade.sides[seat]
        see(view, decision == DELIVER and action == side.promise[side.delivered])


@kernel
def prospects(state: State, rules: Rules, seat: int) -> float:
    """Its survivors, with what the backs of its cards promise."""
    income = rules.monument_income * (rounds_ahead(state, rules) + 1)
    each = income + rules.monument_bonus / 4
    return state.survivors[seat] + 1.7 * count(state, seat, FOOD) + each * monuments(state, seat)


@kernel
def describe_backs(state: State, place: int, view: View) -> None:
    """The cards of each colour."""
    for colour in range(COLOURS):
        see(view, count(state, place, colour) / 2)


@kernel
def describe_pile(state: State, rules: Rules, place: int, view: View) -> None:
    """Its size and, if the rules show them, its colours."""
    see(view, count_all(state, place) / 4)
    if not rules.pile_view.size_only:
        describe_backs(state, place, view)


@kernel
def describe_cut(state: State, rules: Rules, cut: int, view: View) -> None:
    """How unevenly it splits the cards, and each colour."""
    uneven = 2 * cut - count_all(state, POOL) if rules.pile_view.size_only else 0
    built = 0
    for colour in range(0 if rules.pile_view.size_only else COLOURS):
        built = 2 * (cut % CUT_BASE) - count(state, POOL, colour)
        see(view, abs(built) / 2)
        uneven, cut = uneven + built, cut // CUT_BASE
    see_one(view, abs(uneven), 5)
    see_one(view, abs(uneven + 2 * built), 7)


@kernel
def describe_seat(state: State, rules: Rules, other: int, view: View) -> None:
    """A rival: how far ahead it is, the backs of its cards, and how a fight with it looks."""
    seat = state.seat
    see_amount(view, prospects(state, rules, other) - prospects(state, rules, seat), -21, 21)
    see(view, state.survivors[other] / 15)
    describe_backs(state, other, view)
    see(view, state.shield[other] / 4)
    see(view, state.defended[other] > 0)
    attack = own_defence(state, rules) - state.shield[seat]
    see_amount(view, attack - guessed_defence(state, rules, other), -7, 7)


@kernel
def describe_terms(state: State, giver: int, view: View) -> None:
    """The item that a trader is now to hand over, or else its first, and how many more it gives."""
    side = state.trade.sides[giver]
    place = side.delivered if state.decision == DELIVER and giver == state.seat else 0
    see(view, max(side.named - 1, 0))
    describe_item(state, side.promise[place] if side.named > 0 else PASS, view)


@kernel
def describe_item(state: State, item: int, view: View) -> None:
    """A card, some survivors, a colour or a plain answer."""
    is_card = item < SURVIVORS
    see_one(view, item, 64)
    see_one(view, colour_of(item) if is_card else -1, COLOURS)
    see(view, face_of(item) / 2 if item < IRRIGATION else 0.0)
    see(view, (item - SURVIVORS) / 3 if SURVIVORS < item < ANY_CARD else 0.0)
    see(view, is_card and holds(state, state.seat, item))
