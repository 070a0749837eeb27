"""The game's pieces of chance, each played alone with the game's own kernels."""

from ludometry.kernels.kit import (
    Arguments,
    Rng,
    Rules,
    bit,
    chance,
    count_bits,
    first_bits,
    kernel,
    lowest_bit,
    roll,
)

from .cards import CATEGORIES, JUST_WASTE, copy_deck
from .jobs import is_accepted
from .leftovers import fill_burn_slot
from .money import rent_for
from .rounds import deal
from .skills import coverable_alone, easy_cards
from .state import COMMUNITY, SKILLS, TABLE, Incinerator, State, take


@kernel
def combos(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The combos accepted, while the blank cards last."""
    accepted = 0
    for _ in range(given.tries):
        accepted += is_accepted(rules, given.cards, roll(dice, rules.combo_die))
    return min(accepted, rules.combo_cards if rules.combos_allowed else 0)


@kernel
def rents_paid(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The rents that one seat pays before it first cannot."""
    cash, cards, burns = given.cash, given.stored, given.burns if rules.stored_cards.any_use else 0
    solvent, paid = True, 0
    for _ in range(given.rounds):
        for _ in range(given.offers):
            cash += chance(dice, given.sale, 100)
        cash = min(cash, rules.money_tokens)
        cards = max(cards - chance(dice, given.clear, 100), 0)
        cards = min(cards + chance(dice, given.store, 100), rules.storage_cap)
        while burns > 0 and rent_for(rules, cards, 0) > cash and cards > rules.free_storage:
            cards, burns = cards - 1, burns - 1
        cash -= rent_for(rules, cards, 0)
        solvent &= cash >= 0
        paid += solvent
    return paid


@kernel
def just_waste_dealt(rules: Rules, given: Arguments, dice: Rng) -> int:
    """How many of the opening cards are Just Waste."""
    state = State()
    copy_deck(state.deck, rules.deck)
    deal(state, rules, given.cards, dice)
    return count_bits(state.of_category[JUST_WASTE])


@kernel
def most_reused(rules: Rules, given: Arguments, dice: Rng) -> int:
    """Each skill takes the hardest card that it can, and Creative Community then one more."""
    state = State()
    copy_deck(state.deck, rules.deck)
    state.ready = first_bits(SKILLS) & ~bit(given.missing.index)
    for skill in range(SKILLS):
        state.level[skill] = given.community if skill == COMMUNITY else given.level
    deal(state, rules, rules.cards_per_round, dice)
    easy, reused = easy_cards(state), 0
    for category in range(CATEGORIES):
        cards = easy & state.of_category[category]
        if cards:
            take(state, bit(lowest_bit(cards)))
            state.ready &= ~bit(category)
            reused += 1
    return reused + (coverable_alone(state, rules) & state.at[TABLE] != 0)


@kernel
def co2_released(rules: Rules, given: Arguments, dice: Rng) -> int:
    """The tokens released, up to the one that loses."""
    incinerator = Incinerator()
    for _ in range(given.rounds):
        for _ in range(given.cards):
            if chance(dice, given.burn, 100):
                fill_burn_slot(incinerator, rules)
        if rules.burn_carry.cleared:
            incinerator.filled = 0
    return min(incinerator.co2, rules.co2_limit)


ODDS = {
    "combo": combos,
    "rent": rents_paid,
    "just_waste": just_waste_dealt,
    "reusable": most_reused,
    "co2": co2_released,
}
