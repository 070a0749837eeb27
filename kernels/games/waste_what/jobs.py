"""Reusing waste: building a job, the combo roll, selling or donating, and learning from it."""

from ludometry.kernels.kit import Rng, Rules, bit, count_bits, has, kernel, lowest_bit, roll, tell

from .cards import NOT_RECYCLABLE, category_of, complexity_of, face, put_back, with_face
from .money import purse, withdraw
from .skills import coverable_alone, coverable_with_job, ways_to_cover
from .state import (
    BOOST,
    BUILDING,
    COMMUNITY,
    DONATE,
    MOST_IN_A_COMBO,
    NAMING,
    PAY,
    PLACING,
    PLAIN,
    RAISING,
    SELL,
    SELLING,
    SKILL,
    SKILLS,
    WILD,
    State,
    ask,
    open_cards,
    take,
)


@kernel
def add_to_job(state: State, rules: Rules, card: int) -> None:
    """The card stays where it is until the job is done."""
    job = state.job
    job.cards |= bit(card)
    job.categories |= bit(category_of(state.cards[card]))
    job.complexity += complexity_of(state.cards[card])
    ask(state, BUILDING, ways_to_cover(state, rules) | cards_to_combine(state, rules))


@kernel
def cards_to_combine(state: State, rules: Rules) -> int:
    """A combo needs a blank Combo card, and no card that has been rejected this round."""
    job, size = state.job, count_bits(state.job.cards)
    has_blank = rules.combos_allowed and state.tally.combos_accepted < rules.combo_cards
    if not has_blank or size == MOST_IN_A_COMBO or job.cards & state.marked:
        return 0
    cards = open_cards(state) & ~job.cards & ~state.marked
    if rules.combo_mix.two_categories and size == 1:
        cards &= ~state.of_category[lowest_bit(job.categories)]
    return cards & coverable_with_job(state, rules)


@kernel
def is_accepted(rules: Rules, cards: int, rolled: int) -> bool:
    """The roll must be higher than the number of cards in the combo."""
    return rolled + rules.combo_bonus > cards


@kernel
def finish_job(state: State, rules: Rules, way: int, dice: Rng) -> None:
    """Cover the job. A single card is then done, and a combo needs its roll."""
    job, size = state.job, count_bits(state.job.cards)
    job.skills = job.categories if way == PLAIN else job.categories | bit(COMMUNITY)
    if way > BOOST:
        job.skills &= ~bit(way - WILD)
    job.product = state.cards[lowest_bit(job.cards)]  # the most complex of them
    if size == 1:
        tell(dice, -1, "the team reuses {:card} with {:skills}", job.product, job.skills)
        complete_job(state, rules)
        ask_for_slot(state, rules)
    elif roll_for_combo(state, rules, size, dice):
        state.tally.combos_accepted += 1
        complete_job(state, rules)
        ask(state, NAMING, job.categories << SKILL)
    else:
        state.marked |= job.cards
        if rules.failed_combo.skills_spent:
            use_skills(state, rules)


@kernel
def roll_for_combo(state: State, rules: Rules, size: int, dice: Rng) -> bool:
    """Whether anybody wants the thing."""
    state.tally.combos_tried += 1
    state.tally.single_category_combos += count_bits(state.job.categories) == 1
    rolled, change = roll(dice, rules.combo_die), rules.combo_bonus + state.roll_change
    accepted = is_accepted(rules, size, rolled + state.roll_change)
    tell(dice, -1, "it covers the {} cards with {:skills}", size, state.job.skills)
    tell(
        dice, -1, "the roll is {}{:change}: the combo is {:verdict}", rolled, change, int(accepted)
    )
    return accepted


@kernel
def use_skills(state: State, rules: Rules) -> None:
    """Each skill works once a round."""
    state.ready &= ~state.job.skills
    state.reusable = coverable_alone(state, rules)


@kernel
def complete_job(state: State, rules: Rules) -> None:
    """The job's cards leave the table or the storage."""
    job = state.job
    take(state, job.cards)
    use_skills(state, rules)
    state.tally.reused += count_bits(job.cards)
    state.tally.community_jobs += has(job.skills, COMMUNITY)


@kernel
def name_combo(state: State, rules: Rules, category: int, dice: Rng) -> None:
    """Fill in a blank card, which takes the place of those that went into it."""
    job = state.job
    printed = face(category, complexity_of(job.product), NOT_RECYCLABLE)
    job.product = with_face(job.product, printed)
    tell(dice, -1, "the new Combo card is {:card}", job.product)
    ask_for_slot(state, rules)


@kernel
def ask_for_slot(state: State, rules: Rules) -> None:
    """There is always a free slot, since they reset when the last is filled."""
    slots = state.slots
    selling = bit(SELL) if slots.sold < rules.sell_slots else 0
    donating = bit(DONATE) if slots.donated < rules.donate_slots else 0
    ask(state, PLACING, selling | donating)


@kernel
def sell(state: State, rules: Rules, dice: Rng) -> None:
    """The slot's token goes to an owner of a skill that was used."""
    slots, used = state.slots, state.job.skills
    slots.cards[slots.sold + slots.donated] = state.job.product
    slots.sold += 1
    state.tally.sales += 1
    if slots.money > 0:
        owners = 0
        for seat in range(2):
            owners |= bit(PAY + purse(rules, seat)) if used & state.skills[seat] != 0 else 0
        ask(state, SELLING, owners)
    else:
        tell(dice, -1, "it is sold, but no money is left on the slots")
        leave_slots(state, rules, used & ~bit(COMMUNITY), dice)


@kernel
def collect_sale(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """A sale never raises Creative Community."""
    state.slots.money -= 1
    state.cash[purse(rules, seat)] += 1
    tell(dice, -1, "it is sold, and {:purse} takes 1", seat)
    leave_slots(state, rules, state.job.skills & ~bit(COMMUNITY), dice)


@kernel
def donate(state: State, rules: Rules, dice: Rng) -> None:
    """A donation may raise Creative Community, whether it was used or not."""
    slots = state.slots
    slots.cards[slots.sold + slots.donated] = state.job.product
    slots.donated += 1
    tell(dice, -1, "it is donated")
    leave_slots(state, rules, state.job.skills | bit(COMMUNITY), dice)


@kernel
def leave_slots(state: State, rules: Rules, learners: int, dice: Rng) -> None:
    """Reset the slots if all are full, and ask which of some skills rises."""
    if state.slots.sold + state.slots.donated == rules.sell_slots + rules.donate_slots:
        reset_slots(state, rules, dice)
    can_rise = 0
    for skill in range(SKILLS):
        is_in_play, is_below_the_top = state.level[skill] > 0, state.level[skill] < rules.max_level
        can_rise |= bit(skill) if is_in_play & is_below_the_top else 0
    ask(state, RAISING, (learners & can_rise) << SKILL)


@kernel
def raise_skill(state: State, rules: Rules, skill: int, dice: Rng) -> None:
    """Of the skills that can rise, only Creative Community may still be ready."""
    state.level[skill] += 1
    state.tally.levels_raised += 1
    tell(dice, -1, "{:skill} rises to level {}", skill, state.level[skill])
    if skill == COMMUNITY:
        state.reusable = coverable_alone(state, rules)


@kernel
def reset_slots(state: State, rules: Rules, dice: Rng) -> None:
    """The cards go back into the deck, and the bank tops up the sell slots."""
    slots = state.slots
    for slot in range(slots.sold + slots.donated):
        put_back(state.deck, slots.cards[slot])
    slots.sold = slots.donated = 0
    if rules.sell_refill.from_bank:
        slots.money += withdraw(state, rules.sell_slots - slots.money)
    tell(dice, -1, "the slots reset, with {} money on them", slots.money)
