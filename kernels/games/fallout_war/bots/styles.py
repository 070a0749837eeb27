"""How the bots play. Every style is this one policy with its own weights."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    Weights,
    bit,
    chance,
    first_bits,
    has,
    highest_bit,
    kernel,
    lowest_bit,
    members,
    offered_set,
    pick_member,
    roll,
)

from ..bidding import cut_of
from ..bundles import points
from ..cards import BUNKER, FOOD, MONUMENT, MONUMENTS, TECH, WEAPON, cards_of, colour_of, face_of
from ..state import (
    ACCEPT,
    ANSWER,
    ANY_CARD,
    ASK,
    BID,
    CHOOSE,
    COUNTER,
    CUT,
    DELIVER,
    DEMAND,
    DOUBLE,
    ENOUGH,
    LAID,
    LAY,
    LOOT,
    MOST_ITEMS,
    OFFER,
    PARTNER,
    PASS,
    PICK,
    PILE,
    PILES,
    POOL,
    REPLY,
    SEATS,
    SHARE_A,
    SHARE_B,
    SHELTER,
    SURVIVORS,
    TARGET,
    State,
    all_held,
    clockwise,
    count,
    count_all,
    monuments,
    rounds_ahead,
)
from ..trading import can_honour, unpromised
from .judging import (
    FOOD_SCORE,
    TECH_SCORE,
    cheapest,
    dearest,
    guess,
    guessed_defence,
    last_meal,
    monument_worth,
    own_defence,
    score,
    terms_worth,
    worth,
    worth_as_much,
)

ATTACK_MARGIN, DEFENCE_MARGIN = 3, 1


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, mind: Rng) -> int:
    """What the policy wants or, if that has been forbidden, the nearest thing to doing nothing."""
    if state.decision == CUT:
        return even_cut(state, rules, weights)
    allowed = offered_set(actions, n, state.options)
    action = wanted(state, rules, weights, allowed, mind)
    if has(allowed, action):
        return action
    return PASS if has(allowed, PASS) else lowest_bit(allowed)


@kernel
def wanted(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """The policy's answer to each decision."""
    decision, active = state.decision, allowed & ~bit(PASS)
    if decision == BID:
        return bid(state, rules, weights, allowed, mind)
    if decision == PICK:
        return best_pile(state, rules, weights, allowed)
    if decision == CHOOSE:
        first, second = score(state, rules, weights, SHARE_A), score(state, rules, weights, SHARE_B)
        return SHARE_A if first >= second else SHARE_B
    if decision == PARTNER:
        return any_or_pass(mind, active) if chance(mind, weights.trade_chance, 100) else PASS
    if decision == OFFER:
        return offer(state, rules, weights, active, mind)
    if decision == ASK:
        return ask(state, rules, weights, active, mind)
    if decision == REPLY:
        return reply(state, rules, weights, allowed)
    if decision == DELIVER:
        return delivery(state, rules, weights, allowed, mind)
    if decision == TARGET:
        return target(state, rules, weights, active)
    if decision == DEMAND:
        return demand(rules, weights, allowed, mind)
    if decision == ANSWER:
        return payment(state, rules, weights, active)
    if decision == LAY:
        lays = not has(allowed, PASS) or weights.lay_all or feels_weak(state, rules)
        return highest(active) if lays else PASS
    if decision == DOUBLE:
        return highest(active)
    if decision == SHELTER:
        return BUNKER
    if decision == LOOT:
        if rules.loot_view.open:
            return dearest(state, rules, weights, allowed)
        return ANY_CARD + MONUMENTS if has(allowed, ANY_CARD + MONUMENTS) else lowest_bit(allowed)
    food = highest(active)
    return (
        food
        if face_of(food) >= (2 if rounds_ahead(state, rules) > 0 and not rules.discard_hands else 1)
        else PASS
    )


@kernel
def any_or_pass(mind: Rng, actions: int) -> int:
    """One at random. With none, `PASS`."""
    return pick_member(mind, actions) if actions != 0 else PASS


@kernel
def highest(cards: int) -> int:
    """The most valuable of some food cards or weapons. With none, `PASS`."""
    return highest_bit(cards) if cards != 0 else PASS


@kernel
def kept(state: State, rules: Rules, weights: Weights) -> int:
    """The cards that it never gives up."""
    return (bit(MONUMENT) if weights.keep_monuments else 0) | last_meal(state, rules)


@kernel
def bid(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """At random, up to what the best pile is worth over the worst."""
    lowest, top = lowest_bit(allowed), highest_bit(allowed)
    if weights.fixed_bid >= 0:
        return max(min(weights.fixed_bid, top), lowest)
    most = least = score(state, rules, weights, PILE)
    for pile in range(1, PILES):
        looks = score(state, rules, weights, PILE + pile)
        most, least = max(most, looks), min(least, looks)
    gap = (most - least) * weights.bid_limit // 100
    limit = max(min(gap if rules.bid_cost.half else gap // 2, top), lowest)
    floor = limit * weights.bid_floor // 100
    return any_or_pass(mind, allowed & first_bits(limit + 1) & ~first_bits(floor))


@kernel
def best_pile(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """The first with the highest score. A seat with no food adds what a famine would cost it."""
    found, most = 0, -1
    looks_for_food = rules.pile_view.colours and state.cards[state.seat, FOOD] == 0
    hunger = 2 * rules.famine if looks_for_food else 0
    for pile in members(allowed):
        looks = score(state, rules, weights, PILE + pile)
        merit = looks + (hunger if state.cards[PILE + pile, FOOD] != 0 else 0)
        found, most = (pile if merit > most else found), max(merit, most)
    return found


@kernel
def even_cut(state: State, rules: Rules, weights: Weights) -> int:
    """Monuments, food, weapons and then technology go one by one to the share that is behind."""
    if rules.pile_view.size_only:
        return (count_all(state, POOL) + 1) // 2
    each = 2 * monument_worth(state, rules, weights)
    built, lead = share_out(monuments(state, POOL), each, 0)
    food, lead = share_out(count(state, POOL, FOOD), FOOD_SCORE, lead)
    weapons, lead = share_out(count(state, POOL, WEAPON), weights.weapon_score, lead)
    tech, lead = share_out(count(state, POOL, TECH), TECH_SCORE, lead)
    return cut_of(food, weapons, tech, built)


@kernel
def share_out(cards: int, each: int, lead: int) -> tuple[int, int]:
    """How many of these cards go to share A, which takes ties, and its lead over B after that."""
    taken = 0
    for _ in range(cards):
        taken += lead <= 0
        lead += each if lead <= 0 else -each
    return taken, lead


@kernel
def offer(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """A card that it holds, at random. Where it may add another, it does so half the time."""
    cards = allowed & all_held(state, state.seat) & ~kept(state, rules, weights)
    if has(allowed, ENOUGH):
        cards &= unpromised(state, state.seat)
        if cards == 0 or chance(mind, 1, 2):
            return ENOUGH
    return any_or_pass(mind, cards)


@kernel
def ask(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """Items of other colours, at random, until they are worth its offer or one more."""
    mine, theirs = state.trade.sides[state.seat], state.trade.sides[state.other]
    if rules.trade_size.single:
        fair = worth_as_much(state, rules, weights, worth(state, rules, weights, mine.promise[0]))
        return any_or_pass(mind, allowed & fair & ~cards_of(colour_of(mine.promise[0])))
    owed = terms_worth(state, rules, weights, state.seat)
    owed -= terms_worth(state, rules, weights, state.other)
    items = worth_as_much(state, rules, weights, max(owed, 0))
    if theirs.named < MOST_ITEMS - 1:
        for part in range(1, owed):
            items |= worth_as_much(state, rules, weights, part)
    for place in members(first_bits(mine.named)):
        items &= ~cards_of(colour_of(mine.promise[place]))
    if has(allowed, ENOUGH) and (owed <= 0 or allowed & items == 0):
        return ENOUGH
    return any_or_pass(mind, allowed & items)


@kernel
def reply(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Accept a fair trade that it can honour, and otherwise counter while it may."""
    if weights.accept.nothing:
        return PASS
    me, side = state.seat, state.trade.sides[state.seat]
    gains = terms_worth(state, rules, weights, state.other) >= terms_worth(
        state, rules, weights, me
    )
    agrees = weights.accept.anything | gains & can_honour(state, me)
    too_dear = side.items & kept(state, rules, weights)
    if agrees and has(allowed, ACCEPT) and too_dear == 0:
        return ACCEPT
    return COUNTER if has(allowed, COUNTER) else PASS


@kernel
def delivery(state: State, rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """Nothing, its worst card of the colour, or what it promised."""
    side = state.trade.sides[state.seat]
    promise, draw = side.promise[side.delivered], roll(mind, 8)
    if draw > weights.withhold + weights.short_change and has(allowed, promise):
        return promise
    if draw <= weights.withhold and has(allowed, PASS):
        return PASS
    return cheapest(state, rules, weights, allowed & ~bit(PASS))


@kernel
def target(state: State, rules: Rules, weights: Weights, seats: int) -> int:
    """The most tempting seat that it expects to beat, and of equals the nearest clockwise."""
    if weights.target.nobody:
        return PASS
    me = state.seat
    strength = guess(state, me) if weights.bluff else points(state.cards[me, WEAPON])
    found, most = PASS, 0
    for steps in range(1, SEATS):
        seat = clockwise(me, steps)
        defence = guessed_defence(state, rules, seat)
        if weights.target.weakest:
            merit = 10_000 - defence
        else:
            built = monuments(state, seat) if weights.target.most_monuments else 0
            merit = 1 + state.survivors[seat] + 10_000 * built if defence < strength else 0
        merit = merit if has(seats, seat) else 0
        found, most = (seat if merit > most else found), max(merit, most)
    return found


@kernel
def demand(rules: Rules, weights: Weights, allowed: int, mind: Rng) -> int:
    """Anything at random, or what its style is after."""
    if weights.demand.anything:
        return any_or_pass(mind, allowed)
    if weights.demand.monuments and has(allowed, ANY_CARD + MONUMENTS):
        return ANY_CARD + MONUMENTS
    return SURVIVORS + rules.max_demand


@kernel
def payment(state: State, rules: Rules, weights: Weights, items: int) -> int:
    """Pay if that costs less than the fight is likely to."""
    item = cheapest(state, rules, weights, items & ~kept(state, rules, weights))
    if weights.defy or item == PASS:
        return PASS
    edge = guess(state, state.fight.attacker) - own_defence(state, rules)
    return item if worth(state, rules, weights, item) < edge else PASS


@kernel
def feels_weak(state: State, rules: Rules) -> bool:
    """Whether what it has laid is still too little against all that the other side could have."""
    fight, laid = state.fight, points(state.cards[LAID + state.seat, WEAPON])
    if state.seat == fight.attacker:
        return laid < guessed_defence(state, rules, fight.defender) + ATTACK_MARGIN
    return laid + state.shield[state.seat] < guess(state, fight.attacker) + DEFENCE_MARGIN
