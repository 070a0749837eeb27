"""The team's decisions. After the draft, seat 1 makes them all."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    bit,
    count_bits,
    has,
    kernel,
    lowest_bit,
    offer_set,
    tell,
)

from .jobs import add_to_job, collect_sale, donate, finish_job, name_combo, raise_skill, sell
from .leftovers import burn, collect_payout, disposable, may_store, recyclable, recycle, store
from .rounds import draft, drafter, end_round, start_round
from .skills import easy_cards
from .state import (
    BUILDING,
    BURN,
    COMMUNITY,
    DRAFTING,
    END_ROUND,
    FETCHING,
    HELPED_JOB,
    MOST_OPEN,
    NAMING,
    OVER,
    PAY,
    PAYOUT,
    PICKING,
    PLACING,
    RAISING,
    RECYCLE,
    SELL,
    SELLING,
    SKILL,
    START_JOB,
    STORE,
    TABLE,
    USING,
    State,
    ask,
    open_cards,
)


@kernel
def mover(state: State) -> int:
    """The seat to decide."""
    return -1 if state.phase == OVER else drafter(state)


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """The options that the last step left."""
    return offer_set(out, state.options)


@kernel
def next_moves(state: State, rules: Rules) -> int:
    """A card to pick, or a use to name first. The round can end once the table is empty."""
    options = state.at[TABLE]
    if state.reusable & (state.at[0] | state.at[1]):
        options |= easy_cards(state) & open_cards(state)
    for seat in range(2):
        options |= (recyclable(state, rules, seat) != 0) << RECYCLE + seat
    options |= (cards_for(state, rules, BURN) != 0) << BURN
    options |= (cards_for(state, rules, HELPED_JOB) != 0) << HELPED_JOB
    return options | (state.at[TABLE] == 0) << END_ROUND


@kernel
def cards_for(state: State, rules: Rules, purpose: int) -> int:
    """The cards that suit a use which is named first."""
    if purpose == HELPED_JOB:
        return (state.reusable & open_cards(state)) * has(state.ready, COMMUNITY)
    if purpose == BURN:
        return disposable(state, rules) & ~state.at[TABLE]
    return recyclable(state, rules, purpose - RECYCLE)


@kernel
def uses(state: State, rules: Rules, card: int) -> int:
    """What may be done with a card that is picked first."""
    options = has(easy_cards(state), card) << START_JOB | has(state.at[TABLE], card) << BURN
    for seat in range(2):
        options |= may_store(state, rules, card, seat) << STORE + seat
    return options


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Take an action, and then any that follow from it without a choice."""
    while True:
        state.options = 0
        act(state, rules, action, dice)
        if state.phase <= OVER or count_bits(state.options) != 1:
            break
        action = lowest_bit(state.options)
    if state.options == 0 and state.phase != OVER:
        ask(state, PICKING, next_moves(state, rules))


@kernel
def act(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """One action, which may `ask` for another."""
    phase = state.phase
    if phase == PICKING and action < MOST_OPEN:
        state.picked = action
        ask(state, USING, uses(state, rules, action))
    elif phase == PICKING and action != END_ROUND:
        state.purpose = action
        ask(state, FETCHING, cards_for(state, rules, action))
    elif phase == FETCHING:
        state.picked = action
        use(state, rules, action, state.purpose, dice)
    elif phase == USING:
        use(state, rules, state.picked, action, dice)
    elif phase == BUILDING and action < MOST_OPEN:
        if state.job.cards == bit(state.picked):
            tell(dice, -1, "the team starts a combo with {:card}", state.cards[state.picked])
        tell(dice, -1, "it adds {:card}", state.cards[action])
        add_to_job(state, rules, action)
    elif phase == BUILDING:
        finish_job(state, rules, action, dice)
    elif phase == NAMING:
        name_combo(state, rules, action - SKILL, dice)
    elif phase == PLACING and action == SELL:
        sell(state, rules, dice)
    elif phase == PLACING:
        donate(state, rules, dice)
    elif phase == SELLING:
        collect_sale(state, rules, action - PAY, dice)
    elif phase == RAISING:
        raise_skill(state, rules, action - SKILL, dice)
    elif phase == PAYOUT:
        collect_payout(state, rules, action - PAY, dice)
    elif draft(state, action - SKILL, dice) if phase == DRAFTING else end_round(state, rules, dice):
        start_round(state, rules, dice)


@kernel
def use(state: State, rules: Rules, card: int, action: int, dice: Rng) -> None:
    """Reuse, recycle, store or burn the card that was picked."""
    if action in (START_JOB, HELPED_JOB):
        state.job.helped = action == HELPED_JOB
        state.job.cards = state.job.categories = state.job.complexity = 0
        add_to_job(state, rules, card)
    elif action < STORE:
        recycle(state, rules, card, action - RECYCLE, dice)
    elif action < BURN:
        store(state, card, action - STORE, dice)
    else:
        burn(state, rules, card, dice)
