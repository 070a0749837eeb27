"""Setting up, and the start and end of each round."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    begin_phase,
    begin_round,
    below,
    bit,
    count_bits,
    fill,
    first_bits,
    has,
    kernel,
    members,
    scratch,
    tell,
)

from .cards import (
    MOST_COMPLEX,
    NOT_RECYCLABLE,
    category_of,
    complexity_of,
    copy_deck,
    draw_waste,
    fee_of,
)
from .events import draw_event
from .jobs import reset_slots
from .money import purse, rent, spare, withdraw
from .skills import coverable_alone
from .state import DRAFTING, MOST_DEALT, MOST_OPEN, OVER, SKILL, SKILLS, TABLE, State, ask, stored

THE_DEAL, THE_ROLLS = 1, 2


@kernel
def reset(state: State, rules: Rules, dice: Rng) -> None:
    """Hand out the money, remove one skill, and offer the rest."""
    copy_deck(state.deck, rules.deck)
    state.events = first_bits(rules.event_cards)
    state.bank = rules.money_tokens
    for seat in range(2):
        state.cash[purse(rules, seat)] += withdraw(state, rules.start_cash)
    state.slots.money = withdraw(state, rules.sell_slots)
    missing = below(dice, SKILLS) if rules.missing_skill.random else rules.missing_skill.index - 1
    tell(dice, -1, "{:skill} is removed from the game", missing)
    state.ready = first_bits(SKILLS) & ~bit(missing)
    ask(state, DRAFTING, state.ready << SKILL)


@kernel
def drafter(state: State) -> int:
    """The seats take turns to choose a skill."""
    return count_bits(state.skills[0] | state.skills[1]) & 1


@kernel
def draft(state: State, skill: int, dice: Rng) -> bool:
    """Take a skill at level 1. Gives whether it was the last."""
    seat = drafter(state)
    state.skills[seat] |= bit(skill)
    state.level[skill] = 1
    tell(dice, seat, "takes the skill {:skill}", skill)
    ask(state, DRAFTING, (state.ready & ~state.skills[0] & ~state.skills[1]) << SKILL)
    return state.options == 0


@kernel
def start_round(state: State, rules: Rules, dice: Rng) -> None:
    """Ready the skills, draw an event, and deal."""
    state.round += 1
    begin_round(dice, state.round)
    state.ready = state.skills[0] | state.skills[1]
    state.marked = state.rent_change = state.roll_change = 0
    state.recycles_left = rules.recycle_limit
    cards = rules.cards_per_round
    if state.round >= rules.first_event_round and state.events != 0:
        cards += draw_event(state, rules, dice)
    begin_phase(dice, THE_DEAL)
    deal(state, rules, cards, dice)
    begin_phase(dice, THE_ROLLS)


@kernel
def deal(state: State, rules: Rules, cards: int, dice: Rng) -> None:
    """Deal to the table, and line the new cards up with those in storage."""
    line, count = scratch(MOST_OPEN), 0
    for card in members(state.at[0] | state.at[1]):
        count = join_line(line, count, state.cards[card], 1 if has(state.at[1], card) else 0)
    for _ in range(min(cards, MOST_DEALT, state.deck.size)):
        dealt = draw_waste(state.deck, dice)
        state.tally.dealt += 1
        tell(dice, -1, "dealt: {:card}", dealt)
        count = join_line(line, count, dealt, TABLE)
    lay_out(state, line, count)
    state.reusable = coverable_alone(state, rules)


@kernel
def join_line(line: Array, count: int, card: int, where: int) -> int:
    """Insert a card, with where it is, into a sorted line of `count`. Gives the new count."""
    entry = card << 2 | where
    for place in range(count):
        line[place], entry = min(line[place], entry), max(line[place], entry)
    line[count] = entry
    return count + 1


@kernel
def lay_out(state: State, line: Array, count: int) -> None:
    """Make the line this round's open cards, and sort them into sets."""
    fill(state.at, 0)
    fill(state.of_category, 0)
    fill(state.within, 0)
    fill(state.costing, 0)
    for place in range(count):
        card, where = line[place] >> 2, line[place] & 3
        state.cards[place] = card
        state.at[where] |= bit(place)
        state.of_category[category_of(card)] |= bit(place)
        state.within[complexity_of(card)] |= bit(place)
        if fee_of(card) != NOT_RECYCLABLE:
            state.costing[fee_of(card)] |= bit(place)
    state.within[0] = 0  # Just Waste is never reused
    for complexity in range(MOST_COMPLEX):
        state.within[complexity + 1] |= state.within[complexity]
    for fee in range(NOT_RECYCLABLE - 1):
        state.costing[fee + 1] |= state.costing[fee]


@kernel
def end_round(state: State, rules: Rules, dice: Rng) -> bool:
    """Pay the rent. Gives whether another round follows."""
    record_round(state, rules)
    if min(spare(state, rules, 0), spare(state, rules, 1)) < 0:
        state.tally.lost_rent = True
        tell(
            dice,
            -1,
            "{:purse} cannot pay the rent: the team loses",
            int(spare(state, rules, 0) >= 0),
        )
        ask(state, OVER, 0)
        return False
    for seat in range(2):
        due = rent(state, rules, seat)
        state.cash[purse(rules, seat)] -= due
        if rules.rent_goes_to.bank:
            state.bank += due
        tell(dice, seat, "pays {} rent, leaving {}", due, state.cash[purse(rules, seat)])
    if state.round == rules.game_rounds:
        state.tally.won = True
        tell(dice, -1, "the last rent is paid: the team wins")
        ask(state, OVER, 0)
        return False
    if rules.slot_reset.each_round:
        reset_slots(state, rules, dice)
    if rules.burn_carry.cleared:
        state.incinerator.filled = 0
    return True


@kernel
def record_round(state: State, rules: Rules) -> None:
    """A round is squeezed if extra cards are stored and the team could not pay its rent twice."""
    tally, due = state.tally, rent(state, rules, 0) + rent(state, rules, 1)
    left = state.cash[0] + state.cash[1] - due
    tally.stored[state.round - 1] = stored(state, 0) + stored(state, 1)
    tally.rent[state.round - 1] = due
    tally.cash[state.round - 1] = left
    extra = max(stored(state, 0), stored(state, 1)) > rules.free_storage
    tally.squeezed |= bit(state.round) if extra & (left < due) else 0
