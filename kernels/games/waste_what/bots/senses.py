"""What a learned player sees, and what each of its actions would do."""

from ludometry.kernels.kit import (
    Rules,
    View,
    begin_part,
    bit,
    count_bits,
    has,
    kernel,
    members,
    see,
    see_amount,
    see_one,
    see_set,
)

from ..cards import CATEGORIES, JUST_WASTE, NOT_RECYCLABLE, category_of, complexity_of, fee_of
from ..leftovers import burns_left
from ..money import rise, spare
from ..outlook import chance_of_winning
from ..skills import easy_cards, joint_power, keepers, power
from ..state import (
    BUILDING,
    BURN,
    COMMUNITY,
    FETCHING,
    HELPED_JOB,
    MOST_OPEN,
    PAY,
    PAYOUT,
    PICKING,
    RECYCLE,
    SKILL,
    SKILLS,
    STORE,
    TABLE,
    USING,
    WILD,
    State,
    open_cards,
    stored,
)


@kernel
def describe_state(state: State, rules: Rules, view: View) -> None:
    """The time, money and room that are left, the skills, and the cards that are open."""
    cards, table = open_cards(state), state.at[TABLE]
    see_one(view, state.phase, PAYOUT + 1)
    see_one(view, rules.game_rounds - state.round, 7)
    see(view, (rules.game_rounds - state.round) / 3)
    see(view, 3 * chance_of_winning(state, rules) - 1.5)
    money = spare(state, rules, 0), spare(state, rules, 1)
    see_one(view, max(min(money[0], money[1]) + 2, 0), 10)
    see(view, (money[0] + money[1]) / 6)
    see(view, state.bank / 10)
    see_one(view, burns_left(state, rules), 10)
    see(view, burns_left(state, rules) / 4)
    see(view, state.incinerator.filled + 1 == rules.burn_slots)
    see_one(view, state.recycles_left, 3)
    see_one(view, stored(state, 0) + stored(state, 1), 9)
    see(view, rise(state, rules, 0) * rise(state, rules, 1) > 0)
    see(view, state.slots.sold / 3)
    see(view, state.slots.donated / 3)
    see(view, state.slots.money / 3)
    see(view, min(max(state.roll_change, -6), 6))
    see(view, state.tally.combos_accepted >= rules.combo_cards)
    see_one(view, state.level[COMMUNITY], 5)
    see(view, has(state.ready, COMMUNITY))
    see(view, count_bits(state.ready) / 4)
    see(view, state.level.sum() / 6 - 2)

    waste, jobs = state.of_category[JUST_WASTE], 0
    for category in range(CATEGORIES):
        jobs += easy_cards(state) & cards & state.of_category[category] != 0
    see_one(view, jobs, 5)
    for group in (table, cards & ~table):
        see(view, count_bits(group & easy_cards(state)) / 2)
        see(view, count_bits(group & keepers(state) & ~easy_cards(state)) / 2)
        see(view, count_bits(group & ~keepers(state) & ~waste) / 2)
        see(view, count_bits(group & state.reusable & ~easy_cards(state)) / 2)
        see(view, count_bits(group & waste) / 2)
        see(view, count_bits(group & state.costing[0]) / 2)
        see(view, count_bits(group & state.costing[NOT_RECYCLABLE - 1]) / 2)

    if state.phase == USING:
        begin_part(view, 1)
        describe_card(state, rules, state.picked, view)
    elif state.phase == FETCHING:
        begin_part(view, 2)
        see_one(view, state.purpose - RECYCLE, HELPED_JOB)
    elif state.phase == BUILDING:
        begin_part(view, 3)
        see_one(view, count_bits(state.job.cards), 5)
        see(view, state.job.helped)
        see_one(
            view, max(joint_power(state, state.job.categories) - state.job.complexity + 3, 0), 7
        )


@kernel
def describe_action(state: State, rules: Rules, action: int, view: View) -> None:
    """A card, a skill or a seat, by what it is to be used for."""
    if action < MOST_OPEN:
        helped = state.phase == FETCHING and state.purpose == HELPED_JOB
        fetched = 3 if helped else 4 if state.purpose == BURN else 5
        begin_part(view, 1 if state.phase == PICKING else 2 if state.phase == BUILDING else fetched)
        describe_card(state, rules, action, view)
        category = category_of(state.cards[action])
        see(view, state.phase == BUILDING and has(state.job.categories, category))
    elif SKILL <= action < HELPED_JOB:
        begin_part(view, 6 + state.phase)
        describe_skill(state, action - SKILL, view)
    elif WILD <= action < WILD + CATEGORIES:
        begin_part(view, 6)
        describe_skill(state, action - WILD, view)
    else:
        names_a_seat = RECYCLE <= action < BURN or PAY <= action < SKILL
        seat = action - PAY if action >= PAY else action % 2
        see_one(view, action - seat * names_a_seat - MOST_OPEN, 32)
        see(view, action == BURN and state.phase == PICKING)
        if names_a_seat:
            see_one(view, 0 if action < STORE else 1 if action < BURN else 2, 3)
            richer = min(max(spare(state, rules, seat) - spare(state, rules, 1 - seat), -2), 2)
            see_one(view, 5 * int(action >= PAY) + richer + 2, 10)
            see_one(view, rise(state, rules, seat) if STORE <= action < BURN else -1, 3)
            short = spare(state, rules, seat) < rise(state, rules, seat)
            see(view, STORE <= action < BURN and short)


@kernel
def describe_card(state: State, rules: Rules, place: int, view: View) -> None:
    """Where it lies, how hard it is to reuse or to recycle, and the others of its category."""
    card = state.cards[place]
    category, complexity = category_of(card), complexity_of(card)
    waste, alike = category == JUST_WASTE, open_cards(state) & ~bit(place)
    alike &= 0 if waste else state.of_category[category]
    see(view, has(state.at[TABLE], place))
    see_one(view, 4 if fee_of(card) == NOT_RECYCLABLE else min(fee_of(card), 3), 5)
    see_one(view, complexity, 5)
    see_one(view, -1 if waste else max(state.level[category] - complexity + 3, 0), 6)
    see(view, not waste and power(state, category) > 0)
    see(view, has(easy_cards(state), place))
    see(view, has(state.reusable, place))
    see(view, has(state.marked, place))
    see_one(view, count_bits(alike & keepers(state)) - 1, 2)
    see(view, alike & ~keepers(state) != 0)
    see(view, alike & state.at[TABLE] != 0)
    see(view, alike & easy_cards(state) & ~state.within[complexity] != 0)


@kernel
def describe_skill(state: State, skill: int, view: View) -> None:
    """Its level, and the open cards that it has or that one more level would bring in reach."""
    cards = open_cards(state) & state.of_category[skill] if skill != COMMUNITY else 0
    see_set(view, bit(skill), SKILLS)
    see_one(view, state.level[skill] + 6 * (skill == COMMUNITY), 12)
    see(view, has(state.ready, skill))
    see(view, count_bits(cards & keepers(state)))
    within_one = 0
    for place in members(cards & ~keepers(state)):
        within_one += complexity_of(state.cards[place]) == state.level[skill] + 1
    see(view, within_one)
    see_amount(view, count_bits(cards), 0, 7)
