"""What a bot thinks things are worth, from only what its seat can see."""

from ludometry.kernels.kit import Rules, Weights, bit, kernel, lowest_bit, members

from ..bundles import ALL_FACES, best, points, size
from ..cards import (
    BUNKER,
    FISSION,
    FOOD,
    IRRIGATION,
    MONUMENT,
    TECH,
    WEAPON,
    card_of,
    cards_of,
    face_of,
)
from ..fighting import barred
from ..state import LAID, PASS, SURVIVORS, State, count_all, monuments, rounds_ahead

FOOD_SCORE, TECH_SCORE, UNSEEN_SCORE = 3, 2, 3
"""What a card adds to the score of a pile. A score is in half survivors."""


@kernel
def monument_worth(state: State, rules: Rules, weights: Weights) -> int:
    """Its income to come, and a third of the bonus."""
    income = rules.monument_income * (rounds_ahead(state, rules) + 1)
    return (income + rules.monument_bonus // 3) * weights.monument_worth // 100


@kernel
def worth(state: State, rules: Rules, weights: Weights, item: int) -> int:
    """An item's worth to the mover, in survivors."""
    if item < IRRIGATION:
        return face_of(item)
    if item >= SURVIVORS:
        return item - SURVIVORS
    if item == MONUMENT:
        return monument_worth(state, rules, weights)
    if item == BUNKER:
        return 1
    return best(state.cards[state.seat, FOOD if item == IRRIGATION else WEAPON])


@kernel
def terms_worth(state: State, rules: Rules, weights: Weights, giver: int) -> int:
    """What the items named for a trader are worth to the mover."""
    side = state.trade.sides[giver]
    total = worth(state, rules, weights, side.promise[0]) if side.named > 0 else 0
    for place in range(1, side.named):
        total += worth(state, rules, weights, side.promise[place])
    return total


@kernel
def last_meal(state: State, rules: Rules) -> int:
    """Where hunger kills, the mover's best food card, unless it has another that feeds it."""
    food = state.cards[state.seat, FOOD]
    if rules.famine == 0 or best(food) == 0 or points(food) > best(food):
        return 0
    return bit(card_of(FOOD, best(food)))


@kernel
def worth_as_much(state: State, rules: Rules, weights: Weights, price: int) -> int:
    """The set of the items that are worth `price`, or one more."""
    values = 3 << min(price, 8) & ALL_FACES
    items = values << card_of(FOOD, 0) | values << card_of(WEAPON, 0) | values << SURVIVORS
    for card in (IRRIGATION, FISSION, BUNKER, MONUMENT):
        extra = worth(state, rules, weights, card) - price
        items |= bit(card) if 0 <= extra <= 1 else 0
    return items


@kernel
def cheapest(state: State, rules: Rules, weights: Weights, items: int) -> int:
    """Of some items of one colour, the first of the least worth. With none, `PASS`."""
    if items & cards_of(TECH) == 0:
        return lowest_bit(items | bit(PASS))
    found, least = PASS, 1000
    for card in members(items):
        price = worth(state, rules, weights, card)
        if price < least:
            found, least = card, price
    return found


@kernel
def dearest(state: State, rules: Rules, weights: Weights, items: int) -> int:
    """Of some items, the first of the most worth."""
    found, most = PASS, -1
    for item in members(items):
        price = worth(state, rules, weights, item)
        if price > most:
            found, most = item, price
    return found


@kernel
def score(state: State, rules: Rules, weights: Weights, place: int) -> int:
    """How good a pile or a share looks."""
    if rules.pile_view.size_only:
        return UNSEEN_SCORE * count_all(state, place)
    cards = state.cards[place]
    counted = FOOD_SCORE * cards[FOOD] + weights.weapon_score * cards[WEAPON]
    counted += TECH_SCORE * cards[TECH]
    return size(counted) + 2 * monument_worth(state, rules, weights) * monuments(state, place)


@kernel
def weapons_of(state: State, seat: int) -> int:
    """The bundle of a seat's weapons, in hand and laid."""
    return state.cards[seat, WEAPON] + state.cards[LAID + seat, WEAPON]


@kernel
def guess(state: State, seat: int) -> int:
    """The points that a seat's weapons look like: one and a half each, rounded up."""
    return (3 * size(weapons_of(state, seat)) + 1) // 2


@kernel
def guessed_defence(state: State, rules: Rules, seat: int) -> int:
    """Another seat's buffer, and the weapons that it could add."""
    return state.shield[seat] + (0 if barred(state, rules, seat) else guess(state, seat))


@kernel
def own_defence(state: State, rules: Rules) -> int:
    """The same for the mover, who knows its weapons."""
    seat = state.seat
    return state.shield[seat] + (
        0 if barred(state, rules, seat) else points(weapons_of(state, seat))
    )
