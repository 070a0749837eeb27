"""What a seat cannot know: the faces of the cards that it has not seen, and sealed choices."""

from ludometry.kernels.kit import Rng, Rules, bit, first_bits, kernel, members, scratch

from .bidding import take_back_bids
from .bundles import copies, single
from .cards import COLOURS, FACES, colour_of, face_of
from .fighting import opponent
from .state import (
    BID,
    DECK,
    DELIVER,
    DISCARDS,
    LAID,
    LAY,
    LOOT,
    NOBODY,
    PILE,
    PILES,
    PLACES,
    POOL,
    REPLY,
    SEATS,
    SHARE_A,
    SURVIVORS,
    State,
    count,
    count_all,
    deal,
    deal_colour,
    move,
    move_all,
)
from .trading import take_back_delivery

IN_THE_MIDDLE = first_bits(PILES) << PILE | bit(POOL) | bit(SHARE_A)
BUNDLES = PLACES * COLOURS


@kernel
def redeal(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """Shuffle the unseen cards into the deck, and deal the same backs to the same places."""
    if state.decision == BID:
        take_back_bids(state)
    elif state.decision == DELIVER:
        take_back_delivery(state, state.other)
    move_bound_cards(state, rules, state.other, DISCARDS)

    unseen = unseen_places(state, rules, seat)
    by_size = IN_THE_MIDDLE if rules.pile_view.size_only else 0
    sizes, backs = scratch(PLACES), scratch(BUNDLES)
    for place in members(unseen):
        sizes[place] = count_all(state, place)
        for colour in range(COLOURS):
            backs[place * COLOURS + colour] = count(state, place, colour)
        move_all(state, place, DECK)
    for place in members(unseen & ~by_size):
        for colour in range(COLOURS):
            deal_colour(state, colour, backs[place * COLOURS + colour], DECK, place, dice)
    for place in members(by_size):
        deal(state, sizes[place], DECK, place, dice)

    move_bound_cards(state, rules, DISCARDS, state.other)


@kernel
def move_bound_cards(state: State, rules: Rules, source: int, target: int) -> None:
    """The other trader must hold the cards of a binding promise, so they are set aside."""
    if rules.cheating.none and state.decision in (REPLY, DELIVER):
        side = state.trade.sides[state.other]
        for place in range(side.named):
            if side.promise[place] < SURVIVORS:
                move(state, side.promise[place], source, target)


@kernel
def unseen_places(state: State, rules: Rules, seat: int) -> int:
    """The places, besides the deck, whose cards are face down to the seat."""
    places = IN_THE_MIDDLE | first_bits(SEATS) & ~bit(seat)
    if state.decision == LAY:
        places |= bit(LAID + opponent(state, seat))
    if state.decision == LOOT and rules.loot_view.open:
        places &= ~bit(opponent(state, seat))
    return places


def forget(state: State, rules: Rules, seat: int) -> None:
    """Open no sealed choice, and sort the unseen cards over the places where they lie."""
    rivals = [other for other in range(SEATS) if other != seat]
    if state.decision == BID:
        state.bid[:], state.undecided = NOBODY, state.playing
    if state.decision == DELIVER:
        theirs = state.trade.sides[state.other]
        theirs.delivery[:] = theirs.delivered = 0
        state.undecided = bit(seat) | bit(state.other)
    if state.decision == LOOT and rules.loot_view.open:
        rivals = [it for it in rivals if it not in (state.fight.attacker, state.fight.defender)]
    laid = [LAID + other for other in rivals] if state.decision == LAY else []
    middle = [*range(PILE, PILE + PILES), POOL, SHARE_A, DECK]
    cards = {place: _listed(state, place) for place in rivals + laid + middle}
    known: dict[int, list[tuple[int, int]]] = {place: [] for place in cards}
    if rules.cheating.none and state.decision in (REPLY, DELIVER):
        theirs = state.trade.sides[state.other]
        for item in theirs.promise[: theirs.named].tolist():
            if (promised := (colour_of(item), face_of(item))) in cards[state.other]:
                cards[state.other].remove(promised)
                known[state.other].append(promised)

    spare = sorted(card for listed in cards.values() for card in listed)
    for place, listed in cards.items():
        shows_backs = rules.pile_view.colours or place not in middle
        for back, _ in listed:
            known[place].append(next(it for it in spare if it[0] == back or not shows_backs))
            spare.remove(known[place][-1])
        state.cards[place] = 0
        for colour, face in known[place]:
            state.cards[place, colour] += single(face)


def _listed(state: State, place: int) -> list[tuple[int, int]]:
    return [
        (colour, face)
        for colour, bundle in enumerate(state.cards[place].tolist())
        for face in range(FACES if bundle else 0)
        for _ in range(copies(bundle, face))
    ]
