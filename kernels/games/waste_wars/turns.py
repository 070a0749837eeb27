"""The course of a game. A turn is planning, then units of driving, orders, fire and arrival."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    begin_phase,
    begin_round,
    bit,
    count_bits,
    first_bits,
    kernel,
    lowest_bit,
    members,
    roll,
    shuffle,
    tell,
)

from .arriving import arrive, finish_steps
from .driving import abandon_wrecks, drive
from .shooting import exchange_fire, take_aim
from .state import (
    ACTIONS,
    FIRE,
    NOBODY,
    STAY,
    STEP,
    TRUCKS,
    Crew,
    State,
    figures,
    is_wrecked,
    pieces_of,
    put_on_foot,
    seat_of,
    truck_of,
)
from .streets import SHED_HEADINGS, STATIONARY, STOP, pose_at


@kernel
def reset(state: State, rules: Rules, dice: Rng) -> None:
    """Fill the bins, and put each crew aboard its truck in its shed. Three seats draw for sheds."""
    for cell in members(rules.bins):
        for _ in range(rules.bin_dice):
            state.bags[cell] += roll(dice, 6)
        state.tally.bags += state.bags[cell]
    state.stocked = rules.bins
    tell(dice, NOBODY, "the bins hold {:bags}", state.tally.bags)
    for seat in range(rules.seats):
        state.seat_order[seat] = seat
    if rules.seats == 3:
        shuffle(dice, state.seat_order, rules.seats)
    for seat in range(rules.seats):
        muster(state, rules, seat, state.seat_order[seat])
        tell(dice, seat, "starts in the shed at {:cell}", state.crews[seat].home)
    state.aboard = state.in_play
    state.armed = state.in_play if rules.firings > 0 else 0
    begin_turn(state, rules, dice)
    state.piece = lowest_bit(state.waiting)


@kernel
def muster(state: State, rules: Rules, seat: int, shed: int) -> None:
    """One truck, its driver and its helpers."""
    crew, driver = state.crews[seat], lowest_bit(pieces_of(seat))
    crew.shed, crew.home = shed, rules.sheds[shed]
    crew.pose = pose_at(crew.home, SHED_HEADINGS[shed], STATIONARY)
    pieces = first_bits(1 + rules.helpers) << driver | bit(truck_of(seat))
    for piece in members(pieces):
        state.limit[piece] = rules.helper_injuries + 1
    state.limit[driver] = rules.driver_injuries + 1
    state.limit[truck_of(seat)] = rules.wreck_strikes
    state.drivers |= bit(driver)
    state.in_play |= pieces
    state.at[crew.home] = pieces


@kernel
def mover(state: State) -> int:
    """The seat to decide, or -1 at the end."""
    return seat_of(state.piece)


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Lay a card or give an order. When the last choice is in, all of them take effect."""
    piece = state.piece
    seat = seat_of(piece)
    if state.planning:
        plan = state.crews[seat].plan
        plan.cards[plan.laid] = action
        plan.pose = rules.after[plan.pose, action]
        plan.laid += 1
        if plan.laid < rules.travel_units:
            return
        tell(dice, seat, "plans {:plan}", plan_in_one_number(state.crews[seat]))
    else:
        state.ordered[action] |= bit(piece)
    state.waiting &= ~bit(piece)
    while state.waiting == 0:
        if not play_on(state, rules, dice):
            state.piece = NOBODY
            return
        seat = 0
    own = state.waiting & pieces_of(seat)
    state.piece = lowest_bit(own if own != 0 else state.waiting)


@kernel
def plan_in_one_number(crew: Crew) -> int:
    """For `tell`: a 1, and then each card as an octal digit."""
    digits = 1
    for unit in range(crew.plan.laid):
        digits = 8 * digits + crew.plan.cards[unit]
    return digits


@kernel
def play_on(state: State, rules: Rules, dice: Rng) -> bool:
    """Go on to the next choices. Tells whether the game is still going."""
    if state.planning:
        reveal_plans(state, rules)
    else:
        carry_out_orders(state, rules, dice)
        state.unit += 1
    if state.unit < rules.travel_units:
        begin_unit(state, rules, dice)
    elif state.turn < rules.turns:
        begin_turn(state, rules, dice)
    else:
        tell(dice, NOBODY, "the shift ends")
        return False
    return True


@kernel
def choosers(state: State, rules: Rules) -> int:
    """Every figure takes orders. A truck takes a plan unless it is wrecked or has no crew."""
    if not state.planning:
        return state.in_play & ~TRUCKS
    trucks = 0
    for seat in range(rules.seats):
        plans = (figures(state, seat) != 0) & (not is_wrecked(state, seat))
        trucks |= bit(truck_of(seat)) if plans else 0
    return trucks


@kernel
def clear_plan(crew: Crew) -> None:
    """Take back all the cards."""
    crew.plan.cards[:] = STOP
    crew.plan.laid, crew.plan.pose = 0, crew.pose


@kernel
def begin_turn(state: State, rules: Rules, dice: Rng) -> None:
    """All plan in secret."""
    state.turn += 1
    begin_round(dice, state.turn)
    state.unit, state.planning = 0, True
    for seat in range(rules.seats):
        clear_plan(state.crews[seat])
    state.waiting = choosers(state, rules)


@kernel
def reveal_plans(state: State, rules: Rules) -> None:
    """All show their whole plan."""
    state.planning = False
    for seat in range(rules.seats):
        plan = state.crews[seat].plan
        state.tally.cards += plan.laid
        for unit in range(plan.laid):
            state.tally.stop_cards += plan.cards[unit] == STOP


@kernel
def begin_unit(state: State, rules: Rules, dice: Rng) -> None:
    """The trucks play their cards in a random order. Then all give their orders in secret."""
    begin_phase(dice, state.unit + 1)
    tell(dice, NOBODY, "unit {} of {}", state.unit + 1, rules.travel_units)
    shuffle(dice, state.seat_order, rules.seats)
    for place in range(rules.seats):
        drive(state, rules, state.seat_order[place], dice)
    abandon_wrecks(state, dice)
    take_aim(state, rules)
    state.waiting = choosers(state, rules)


@kernel
def carry_out_orders(state: State, rules: Rules, dice: Rng) -> None:
    """Walkers set off, the two stages of fire follow, and the walkers arrive."""
    walkers = 0
    for way in range(4):
        walkers |= state.ordered[STEP + way]
    for seat in range(rules.seats):
        if walkers & state.aboard & pieces_of(seat) != 0:
            tell(dice, seat, "sends out {:figures}", walkers & state.aboard & pieces_of(seat))
    for figure in members(walkers & state.aboard):
        put_on_foot(state, figure)
    if state.ordered[FIRE] != 0:
        exchange_fire(state, rules, walkers, dice)
        abandon_wrecks(state, dice)
    if walkers != 0:
        state.tally.steps += count_bits(walkers)
        finish_steps(state)
    for place in range(rules.seats):
        arrive(state, rules, state.seat_order[place], dice)
    for order in range(STAY, ACTIONS):
        state.ordered[order] = 0
