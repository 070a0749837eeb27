"""Set-up, the order of the phases, the harvest and the end of the game."""

from ludometry.kernels.kit import (
    Array,
    Rng,
    Rules,
    begin_phase,
    begin_round,
    bit,
    chance,
    count_bits,
    first_bits,
    has,
    kernel,
    members,
    scratch,
    tell,
)

from .bidding import begin_bidding, next_pick
from .bundles import points
from .cards import COLOURS, FOOD, IRRIGATION, TECH, WEAPON, face_of
from .fighting import discard_buffer, next_aggressor
from .handicap import deal_extra_cards
from .state import (
    BIDDING,
    DECK,
    DISCARDS,
    FIGHTING,
    HARVEST,
    IRRIGATE,
    NO_DECISION,
    NOBODY,
    PASS,
    SEATS,
    TRADING,
    State,
    await_decision,
    count,
    deal_colour,
    held,
    holds,
    monuments,
    move,
    move_colour,
    spendable,
)
from .trading import next_trader

LOOTING_LUCK, DOOMSDAY_LUCK = 2, 3


@kernel
def reset(state: State, rules: Rules, dice: Rng) -> None:
    """Deal the starting hands and the first piles."""
    set_up(state, rules, dice)
    deal_extra_cards(state, rules, dice)
    begin_next_round(state, rules, dice)


@kernel
def set_up(state: State, rules: Rules, dice: Rng) -> None:
    """Each seat takes its survivors, and food and weapons at random."""
    for colour in range(COLOURS):
        state.cards[DECK, colour] = rules.full_deck[colour]
    state.playing = first_bits(SEATS)
    for seat in range(SEATS):
        state.survivors[seat] = rules.start_survivors
        deal_colour(state, FOOD, rules.start_food, DECK, seat, dice)
        deal_colour(state, WEAPON, rules.start_weapons, DECK, seat, dice)
        food, weapons = state.cards[seat, FOOD], state.cards[seat, WEAPON]
        tell(dice, seat, "starts with food ({:values}) and weapons ({:values})", food, weapons)


@kernel
def begin_next_round(state: State, rules: Rules, dice: Rng) -> None:
    """A round opens with its bids."""
    state.round += 1
    begin_round(dice, state.round)
    state.phase, state.turn = BIDDING, 0
    begin_bidding(state, rules, dice)


@kernel
def play_on(state: State, rules: Rules, dice: Rng) -> None:
    """A turn is over: go on to the next decision, through any phases that have none left."""
    if state.phase == BIDDING and not next_pick(state):
        state.phase, state.turn = TRADING, 0
    if state.phase == TRADING and not next_trader(state):
        state.phase, state.turn = FIGHTING, 0
        begin_phase(dice, LOOTING_LUCK)
    if state.phase == FIGHTING and not next_aggressor(state, rules):
        state.phase, state.turn = HARVEST, 0
        for seat in range(SEATS):
            discard_buffer(state, seat)
            state.defended[seat] = 0
        if rules.famine > 0:
            starve(state, rules, dice)
    if state.phase == HARVEST and not next_irrigator(state):
        end_round(state, rules, dice)


@kernel
def starve(state: State, rules: Rules, dice: Rng) -> None:
    """A seat with no food but spoiled food loses survivors. That never puts it out of the game."""
    for seat in members(state.playing):
        deaths = min(rules.famine, spendable(state, rules, seat))
        if points(state.cards[seat, FOOD]) == 0 and deaths > 0:
            state.survivors[seat] -= deaths
            state.tally.starved += deaths
            tell(dice, seat, "has nothing to eat, and loses {:survivors}", deaths)


@kernel
def may_irrigate(state: State, seat: int) -> bool:
    """It takes an Irrigation and a food card that has not been doubled."""
    return holds(state, seat, IRRIGATION) & (state.cards[seat, FOOD] != 0)


@kernel
def next_irrigator(state: State) -> bool:
    """Each seat keeps the turn for as long as it irrigates."""
    while state.turn < SEATS:
        seat = state.turn
        if may_irrigate(state, seat):
            await_decision(state, seat, IRRIGATE, held(state, seat, FOOD) | bit(PASS))
            return True
        state.turn += 1
    return False


@kernel
def irrigate(state: State, seat: int, food: int, dice: Rng) -> None:
    """The food card is redeemed at once, at twice its value."""
    if food == PASS:
        state.turn += 1
        return
    move(state, IRRIGATION, seat, DISCARDS)
    move(state, food, seat, DISCARDS)
    state.tally.pieces_moved += 2
    state.survivors[seat] += 2 * face_of(food)
    tell(dice, seat, "irrigates {:item}, and gains {:survivors}", food, 2 * face_of(food))


@kernel
def end_round(state: State, rules: Rules, dice: Rng) -> None:
    """All food is redeemed, and monuments pay."""
    for seat in members(state.playing):
        food = points(state.cards[seat, FOOD])
        income = rules.monument_income * monuments(state, seat)
        state.tally.pieces_moved += count(state, seat, FOOD)
        move_colour(state, FOOD, seat, DISCARDS)
        state.survivors[seat] += food + income
        now = state.survivors[seat]
        tell(dice, seat, "gains {} from food and {} from monuments, and has {}", food, income, now)
    if state.round == 1:
        state.tally.early_leaders = with_most(state, state.survivors)
    if is_last_round(state, rules, dice):
        end_game(state, rules, dice)
        return
    if rules.discard_hands:
        discard_hands(state, dice)
    begin_next_round(state, rules, dice)


@kernel
def is_last_round(state: State, rules: Rules, dice: Rng) -> bool:
    """A doomsday card lies among one blank for each other round that could be the last."""
    if not rules.doomsday:
        return state.round >= rules.game_rounds
    earliest, latest = rules.doomsday_rounds[0], rules.doomsday_rounds[1]
    if state.round < earliest:
        return False
    begin_phase(dice, DOOMSDAY_LUCK)
    state.tally.pieces_moved += 1
    if chance(dice, 1, latest - state.round + 1):
        tell(dice, NOBODY, "the doomsday card is turned up")
        return True
    tell(dice, NOBODY, "a blank is turned up: the world goes on")
    return False


@kernel
def discard_hands(state: State, dice: Rng) -> None:
    """Only monuments are kept from one round to the next."""
    for seat in range(SEATS):
        move_colour(state, WEAPON, seat, DISCARDS)
        move_colour(state, TECH, seat, DISCARDS)
    tell(dice, NOBODY, "all weapons and technology are discarded")


@kernel
def with_most(state: State, amounts: Array) -> int:
    """Of the seats that are in, those with the highest amount."""
    most = seats = 0
    for seat in range(SEATS):
        most = max(most, amounts[seat])
    for seat in range(SEATS):
        seats |= bit(seat) if amounts[seat] == most else 0
    return seats & state.playing


@kernel
def greatest_builders(state: State) -> int:
    """The seats with the most monuments, even if that is none."""
    built = scratch(SEATS)
    for seat in range(SEATS):
        built[seat] = monuments(state, seat)
    return with_most(state, built)


@kernel
def end_game(state: State, rules: Rules, dice: Rng) -> None:
    """The monument bonus is split evenly, rounding down. Then the most survivors wins."""
    builders = greatest_builders(state)
    bonus = rules.monument_bonus // count_bits(builders)
    for seat in members(builders):
        state.survivors[seat] += bonus
        if builders == bit(seat):
            tell(dice, seat, "gains {:survivors} for the most monuments", bonus)
        else:
            tell(dice, seat, "gains {:survivors} from a tie for the most monuments", bonus)
    winners = with_most(state, state.survivors)
    for seat in range(SEATS):
        if winners == bit(seat):
            tell(dice, seat, "wins with {:survivors}", state.survivors[seat])
        elif has(winners, seat):
            tell(dice, seat, "shares the win with {:survivors}", state.survivors[seat])
    await_decision(state, NOBODY, NO_DECISION, 0)
