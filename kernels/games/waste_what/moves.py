"""The team's decisions: what it may do, and what each choice leads to.

After the draft, seat 1 decides for both. Each card must be reused, recycled, stored or burned.
"""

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
    is_card,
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
    """The team picks a card, or names a use first. The round can end once the table is empty."""
    options = state.at[TABLE]
    in_storage = state.at[0] | state.at[1]
    if in_storage & state.reusable != 0:
        options |= in_storage & easy_cards(state)
    for seat in range(2):
        options |= bit(RECYCLE + seat) if recyclable(state, rules, seat) != 0 else 0
    options |= bit(BURN) if burnable_in_storage(state, rules) != 0 else 0
    options |= bit(HELPED_JOB) if reusable_with_help(state) != 0 else 0
    options |= bit(END_ROUND) if state.at[TABLE] == 0 else 0
    return options


@kernel
def burnable_in_storage(state: State, rules: Rules) -> int:
    """The stored cards, if the rules let them be burned."""
    return disposable(state, rules) & ~state.at[TABLE]


@kernel
def reusable_with_help(state: State) -> int:
    """The cards that a job could start with, while Creative Community is ready to join it."""
    cards = state.reusable & open_cards(state)
    return cards if has(state.ready, COMMUNITY) else 0


@kernel
def cards_for(state: State, rules: Rules, purpose: int) -> int:
    """The cards that suit a use which is named first."""
    if purpose == HELPED_JOB:
        return reusable_with_help(state)
    if purpose == BURN:
        return burnable_in_storage(state, rules)
    return recyclable(state, rules, purpose - RECYCLE)


@kernel
def uses(state: State, rules: Rules, card: int) -> int:
    """A picked card is reused if its skill is good enough, or burned or stored off the table."""
    options = bit(START_JOB) if has(easy_cards(state), card) else 0
    options |= bit(BURN) if has(state.at[TABLE], card) else 0
    for seat in range(2):
        options |= bit(STORE + seat) if may_store(state, rules, card, seat) else 0
    return options


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Take an action, and then any that follow from it without a choice."""
    while True:
        state.options = 0
        act(state, rules, action, dice)
        if not leaves_no_choice(state):
            break
        action = lowest_bit(state.options)
    if state.options == 0 and state.phase != OVER:
        ask(state, PICKING, next_moves(state, rules))


@kernel
def leaves_no_choice(state: State) -> bool:
    """Whether the one option left is taken without asking."""
    always_asked = state.phase <= OVER
    return not always_asked and count_bits(state.options) == 1


@kernel
def act(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """One action, which may `ask` for another."""
    phase = state.phase
    if phase == PICKING:
        pick(state, rules, action, dice)
    elif phase == FETCHING:
        state.picked = action
        use(state, rules, action, state.purpose, dice)
    elif phase == USING:
        use(state, rules, state.picked, action, dice)
    elif phase == BUILDING and is_card(action):
        combine(state, rules, action, dice)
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
    elif phase == DRAFTING:
        was_the_last = draft(state, action - SKILL, dice)
        if was_the_last:
            start_round(state, rules, dice)


@kernel
def pick(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Pick a card to use, end the round, or name a use to fetch a card for."""
    if is_card(action):
        state.picked = action
        ask(state, USING, uses(state, rules, action))
    elif action == END_ROUND:
        game_goes_on = end_round(state, rules, dice)
        if game_goes_on:
            start_round(state, rules, dice)
    else:
        state.purpose = action
        ask(state, FETCHING, cards_for(state, rules, action))


@kernel
def use(state: State, rules: Rules, card: int, action: int, dice: Rng) -> None:
    """Reuse, recycle, store or burn the card that was picked."""
    if action in (START_JOB, HELPED_JOB):
        state.job.cards = state.job.categories = state.job.complexity = 0
        state.job.helped = action == HELPED_JOB
        add_to_job(state, rules, card)
    elif action in (RECYCLE, RECYCLE + 1):
        recycle(state, rules, card, action - RECYCLE, dice)
    elif action in (STORE, STORE + 1):
        store(state, card, action - STORE, dice)
    else:
        burn(state, rules, card, dice)


@kernel
def combine(state: State, rules: Rules, card: int, dice: Rng) -> None:
    """Another card joins the job, which makes it a combo."""
    if count_bits(state.job.cards) == 1:
        tell(dice, -1, "the team starts a combo with {:card}", state.cards[state.picked])
    tell(dice, -1, "it adds {:card}", state.cards[card])
    add_to_job(state, rules, card)
