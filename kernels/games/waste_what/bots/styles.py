"""How the bots play. Every style is this one policy with its own weights.

A keeper is a card that its own skill is good enough for, and it is easy while that skill is ready.
A category with no easy card open leaves its cards stranded.
"""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    Weights,
    below,
    count_bits,
    first_bits,
    has,
    kernel,
    lowest_bit,
    members,
    offered_set,
)

from ..cards import CATEGORIES, JUST_WASTE, NOT_RECYCLABLE, category_of, face_of
from ..events import highest_skill, lowest_skill
from ..leftovers import burns_left, disposable
from ..money import rise, spare
from ..skills import easy_cards, keepers
from ..state import (
    BUILDING,
    BURN,
    COMMUNITY,
    DONATE,
    DRAFTING,
    END_ROUND,
    FETCHING,
    HELPED_JOB,
    MOST_OPEN,
    NAMING,
    PAY,
    PICKING,
    PLACING,
    RAISING,
    RECYCLE,
    SELL,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
    USING,
    State,
    open_cards,
    stored,
)

NO_SEAT = -1


@kernel
def choose(state: State, rules: Rules, weights: Weights, actions: Array, n: int, mind: Rng) -> int:
    """What the policy wants or, if that has been forbidden, the first thing that has not."""
    if state.phase == DRAFTING:
        return actions[below(mind, n)]
    allowed = offered_set(actions, n, state.options)
    action = wanted(state, rules, weights, allowed)
    return action if has(allowed, action) else lowest_bit(allowed)


@kernel
def wanted(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """The policy's answer to the decision at hand."""
    if state.phase == PICKING:
        return next_move(state, rules, weights, allowed)
    if state.phase == FETCHING:
        return first(state, to_fetch(state, rules, weights, allowed) or allowed)
    if state.phase == USING:
        return best_use(state, rules, weights, allowed, state.picked)
    if state.phase == BUILDING:
        return grow_or_finish(state, weights, allowed)
    if state.phase == NAMING:
        return SKILL + category_of(state.cards[state.picked])
    if state.phase == PLACING:
        return DONATE if weights.donate_first else SELL
    if state.phase == RAISING:
        return SKILL + skill_to_raise(state, rules, weights, allowed >> SKILL)
    return PAY + poorer(state, rules)


@kernel
def poorer(state: State, rules: Rules) -> int:
    """The seat with less to spare after its rent, or seat 1."""
    return int(spare(state, rules, 1) < spare(state, rules, 0))


@kernel
def preferring(cards: int, better: int) -> int:
    """Those of the cards that are better, or all of them if none is."""
    return cards & better if cards & better else cards


@kernel
def first(state: State, cards: int) -> int:
    """Seat 1's storage comes first, then seat 2's, then the table. Of two copies, the unmarked."""
    cards = preferring(preferring(cards, state.at[0]), state.at[1])
    card = lowest_bit(cards)
    if has(state.marked, card):
        for other in members(cards & ~state.marked):
            if face_of(state.cards[other]) == face_of(state.cards[card]):
                return other
    return card


@kernel
def stranded(state: State, easy: int) -> int:
    """The cards of the categories that have none of the easy cards."""
    cards = 0
    for category in range(CATEGORIES):
        alike = state.of_category[category]
        cards |= alike if alike & easy == 0 else 0
    return cards


@kernel
def of_categories(state: State, categories: int) -> int:
    """The cards of a set of categories."""
    cards = 0
    for category in range(CATEGORIES):
        alike = state.of_category[category]
        cards |= alike if has(categories, category) else 0
    return cards


@kernel
def next_move(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Reuse, then recycle, then clear the table, then shed what a seat cannot pay for."""
    if has(allowed, HELPED_JOB):
        return HELPED_JOB
    easy = easy_cards(state) & allowed if state.reusable & allowed else 0
    if easy:
        return first(state, to_reuse(state, rules, weights, easy))
    recycling = RECYCLE + 1 - poorer(state, rules)
    if has(allowed, recycling) and to_recycle(state, rules, weights):
        return recycling
    cards = preferring(state.at[TABLE], keepers(state))
    if cards:
        return first(state, cards)
    return BURN if has(allowed, BURN) and to_shed(state, rules) else END_ROUND


@kernel
def to_fetch(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """The best cards for the use that was named."""
    if state.purpose == HELPED_JOB:
        return to_reuse(state, rules, weights, allowed)
    if state.purpose == BURN:
        return to_shed(state, rules) or preferring(allowed, ~keepers(state))
    return to_recycle(state, rules, weights) & allowed


@kernel
def to_reuse(state: State, rules: Rules, weights: Weights, allowed: int) -> int:
    """Stranded cards first. Then easy ones, of the poorer seat's skills while a sale is open."""
    easy = easy_cards(state) & open_cards(state)
    helped = stranded(state, easy) & state.reusable & allowed
    seat = poorer(state, rules) ^ (state.slots.sold == rules.sell_slots)
    easy = preferring(easy & allowed, of_categories(state, state.skills[seat]))
    return preferring(easy | helped, easy if weights.easy_first else helped)


@kernel
def recycling_budget(state: State, rules: Rules, weights: Weights) -> int:
    """The highest fee that it will pay now."""
    richest = max(spare(state, rules, 0), spare(state, rules, 1), 0)
    return min(richest, weights.highest_fee, NOT_RECYCLABLE - 1)


@kernel
def to_recycle(state: State, rules: Rules, weights: Weights) -> int:
    """The cards with the lowest fee, and of those the ones not worth keeping."""
    for fee in range(recycling_budget(state, rules, weights) + 1):
        cheapest = state.costing[fee] & disposable(state, rules)
        if cheapest:
            return preferring(cheapest, ~keepers(state))
    return 0


@kernel
def to_shed(state: State, rules: Rules) -> int:
    """The stored cards to burn so that a seat can pay its rent."""
    cards = 0
    for seat in range(2):
        if spare(state, rules, seat) < 0 and stored(state, seat) > rules.free_storage:
            cards |= state.at[seat]
    return preferring(cards, ~keepers(state)) if cards and burns_left(state, rules) > 0 else 0


@kernel
def best_use(state: State, rules: Rules, weights: Weights, allowed: int, card: int) -> int:
    """Reuse the card, or else store it if that is worth the rent, or else burn it."""
    if has(allowed, START_JOB):
        return START_JOB
    seat = storer(state, rules, allowed)
    if seat != NO_SEAT and worth_storing(state, rules, weights, card, seat):
        return STORE + seat
    return BURN


@kernel
def storer(state: State, rules: Rules, allowed: int) -> int:
    """Of the seats that can afford another card: the lower rise in rent, then the more to spare."""
    rise_0, rise_1 = rise(state, rules, 0), rise(state, rules, 1)
    spare_0, spare_1 = spare(state, rules, 0), spare(state, rules, 1)
    can_0 = has(allowed, STORE) & (rise_0 <= max(spare_0, 0))
    can_1 = has(allowed, STORE + 1) & (rise_1 <= max(spare_1, 0))
    better_1 = (rise_1 < rise_0) | (rise_1 == rise_0) & (spare_1 > spare_0)
    return 1 if can_1 & (better_1 | (not can_0)) else 0 if can_0 else NO_SEAT


@kernel
def worth_storing(state: State, rules: Rules, weights: Weights, card: int, seat: int) -> bool:
    """Whether storing with a seat that can afford it beats burning."""
    if burns_left(state, rules) == 0 or rules.game_rounds - state.round < weights.hoard_rounds:
        return True
    keeper, extra = has(keepers(state), card), rise(state, rules, seat)
    if extra > 0:
        return (
            keeper & (not weights.thrifty) & (spare(state, rules, seat) - extra >= weights.reserve)
        )
    welcome = weights.store_just_waste | (not has(state.of_category[JUST_WASTE], card))
    return keeper | welcome & (state.incinerator.co2 >= weights.burn_until)


@kernel
def grow_or_finish(state: State, weights: Weights, allowed: int) -> int:
    """Add a card that would otherwise be left over. Cover plainly, or boost, or else go wild."""
    cards, job = allowed & first_bits(MOST_OPEN), state.job
    if cards and count_bits(job.cards) < weights.combo_size:
        if not weights.combine_any:
            easy = easy_cards(state) & open_cards(state)
            cards &= stranded(state, easy) | of_categories(state, job.categories)
        if cards:
            return first(state, cards)
    return lowest_bit(state.options & ~first_bits(MOST_OPEN))


@kernel
def skill_to_raise(state: State, rules: Rules, weights: Weights, skills: int) -> int:
    """The lowest, unless the style has another plan."""
    if weights.organise and has(skills, COMMUNITY) and state.level[COMMUNITY] < rules.wild_level:
        return COMMUNITY
    return highest_skill(state, skills) if weights.specialise else lowest_skill(state, skills)
