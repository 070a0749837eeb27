"""Playing travel cards: blocking, forced stops, jolts and wrecks."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    has,
    kernel,
    lowest_bit,
    members,
    successes,
    tell,
)

from .state import (
    TRUCKS,
    State,
    at_full_speed,
    crippled,
    figures,
    has_driver,
    helpers,
    hurt,
    on_foot,
    pieces_of,
    put_on_foot,
    seat_of,
    truck_of,
)
from .streets import (
    BARRED_WHEN_CRIPPLED,
    NOWHERE,
    SMOOTH_AT_FULL_SPEED,
    STATIONARY,
    STOP,
    cell_of,
    heading_of,
    speed_of,
)


@kernel
def drive(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """The truck plays its whole card, or is forced to stop."""
    crew = state.crews[seat]
    if crew.plan.cards[state.unit] != STOP and must_stop(state, rules, seat, dice):
        force_stop(state, rules, seat)
    card, before = crew.plan.cards[state.unit], crew.pose
    crew.pose = rules.after[before, card]
    if card != STOP:
        moving = state.aboard & pieces_of(seat)
        state.at[cell_of(before)] &= ~moving
        state.at[cell_of(crew.pose)] |= moving
        state.tally.distance += 1 + (rules.via[before, card] != NOWHERE)
        left_behind = count_bits(on_foot(state, seat))
        state.tally.isolations += left_behind if speed_of(before) == STATIONARY else 0
        tell(dice, seat, "plays {:card} to {:cell}", card, cell_of(crew.pose))
    else:
        state.tally.halts[cell_of(before)] += speed_of(before) != STATIONARY
        if speed_of(before) != STATIONARY:
            tell(dice, seat, "stops at {:cell}", cell_of(before))
    if jolts(before, card):
        jolt(state, rules, seat, dice)


@kernel
def must_stop(state: State, rules: Rules, seat: int, dice: Rng) -> bool:
    """Whether a moving card has no driver, is now barred by crippling, or is blocked."""
    crew = state.crews[seat]
    card = crew.plan.cards[state.unit]
    if not has_driver(state, seat):
        tell(dice, seat, "has no driver, and loses the rest of its plan")
    elif crippled(state, rules, seat) and has(BARRED_WHEN_CRIPPLED, card):
        tell(dice, seat, "is too damaged for {:card}, and loses the rest of its plan", card)
    elif is_blocked(state, rules, seat, crew.pose, card, TRUCKS):
        tell(dice, seat, "finds {:card} blocked, and loses the rest of its plan", card)
    else:
        return False
    return True


@kernel
def is_blocked(state: State, rules: Rules, seat: int, pose: int, card: int, trucks: int) -> bool:
    """Whether some of the trucks block either step of a moving card."""
    others = trucks & ~pieces_of(seat)
    via, after = rules.via[pose, card], rules.after[pose, card]
    if via != NOWHERE and blocks(state, rules, seat, via, heading_of(pose), others):
        return True
    return blocks(state, rules, seat, cell_of(after), heading_of(after), others)


@kernel
def blocks(state: State, rules: Rules, seat: int, cell: int, heading: int, others: int) -> bool:
    """Two trucks block a cell, and so does one that lies across the way in."""
    if state.at[cell] & others == 0 or cell == state.crews[seat].home:
        return False
    room = 2 if rules.passing.abreast else 1
    for truck in members(state.at[cell] & others):
        other = state.crews[seat_of(truck)]
        if cell != other.home:
            room -= 1 if heading_of(other.pose) % 2 == heading % 2 else 2
    return room <= 0


@kernel
def force_stop(state: State, rules: Rules, seat: int) -> None:
    """This card and the rest of the plan become stops."""
    cards = state.crews[seat].plan.cards
    state.tally.forced_stops += 1
    for unit in range(state.unit, rules.travel_units):
        state.tally.cards_lost += cards[unit] != STOP
        cards[unit] = STOP


@kernel
def jolts(pose: int, card: int) -> bool:
    """A truck at full speed must slow to half before it does anything else."""
    return at_full_speed(pose) & (not has(SMOOTH_AT_FULL_SPEED, card))


@kernel
def jolt_harm(rules: Rules, count: int, dice: Rng) -> int:
    """How many of some jolt dice do harm."""
    return successes(dice, count, rules.jolt_over + 1)


@kernel
def jolt(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """A die for each rider, and one for the truck."""
    riders = helpers(state, seat) & state.aboard
    injuries, strikes = jolt_harm(rules, count_bits(riders), dice), jolt_harm(rules, 1, dice)
    share_injuries(state, rules, riders, injuries)
    hurt(state, truck_of(seat), strikes)
    state.tally.hard_stops += 1
    tell(dice, seat, "is jolted: {:injuries} and {:strikes}", injuries, strikes)
    if riders & ~state.in_play != 0:
        tell(dice, seat, "loses {:figures}", riders & ~state.in_play)


@kernel
def share_injuries(state: State, rules: Rules, riders: int, injuries: int) -> None:
    """The most injured rider comes first, and then the lowest number."""
    while injuries > 0 and riders != 0:
        worst = lowest_bit(riders)
        for rider in members(riders):
            worst = rider if state.harm[rider] > state.harm[worst] else worst
        share = 1
        if rules.jolt_injuries.pile_up:
            share = min(injuries, state.limit[worst] - state.harm[worst])
        hurt(state, worst, share)
        injuries -= share
        riders &= ~bit(worst)


@kernel
def abandon_wrecks(state: State, dice: Rng) -> None:
    """A truck that has taken its last strike stops for good, and its crew gets off."""
    for truck in members(state.aboard & TRUCKS & ~state.in_play):
        seat = seat_of(truck)
        crew = state.crews[seat]
        for figure in members(figures(state, seat) & state.aboard):
            put_on_foot(state, figure)
        tell(dice, seat, "is wrecked at {:cell}, losing {:bags}", cell_of(crew.pose), crew.load)
        state.wrecks |= bit(truck)
        state.aboard &= ~pieces_of(seat)
        state.drivers &= ~pieces_of(seat)
        crew.pose += STATIONARY - speed_of(crew.pose)
        crew.plan.cards[:] = STOP
        crew.load = 0
