"""Whose turn it is, and an activation up to the start of its move."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    begin_phase,
    begin_round,
    bit,
    count_bits,
    kernel,
    members,
    pick_member,
    tell,
)

from .attacks import loaded_guns
from .damage import suffer
from .rolls import downshift_damage
from .state import (
    ALLOCATE,
    BY_DOWNSHIFT,
    DOWNSHIFT,
    ENGINE,
    FAR,
    INCOME,
    MOVE,
    NO_TRACK,
    OVER,
    SWAP_DAMAGE,
    Activation,
    State,
    enemies,
    owner,
)
from .table import look_around, measure_gaps, survey
from .tracks import income, set_tokens, trade_damage_for_token, trade_token_for_damage


@kernel
def next_car(state: State, rules: Rules, dice: Rng) -> None:
    """Activate the next car, in a new round if all have acted, or end the game."""
    state.waiting &= state.alive
    if state.waiting == 0:
        if state.round == rules.max_rounds:
            state.phase = OVER
            return
        state.round += 1
        state.waiting = state.alive
        begin_round(dice, state.round)
    tied = first_in_order(state, rules)
    state.tally.rolls += 1 if count_bits(tied) > 1 else 0
    activate(state, rules, pick_member(dice, tied), dice)


@kernel
def first_in_order(state: State, rules: Rules) -> int:
    """The waiting cars with the most engine tokens, or the fewest."""
    sign = 1 if rules.order.fastest_first else -1
    best, tied = -ENGINE - 1, 0
    for number in members(state.waiting):
        rank = sign * state.cars[number].tokens[ENGINE]
        if rank > best:
            best, tied = rank, 0
        if rank == best:
            tied |= bit(number)
    return tied


@kernel
def activate(state: State, rules: Rules, number: int, dice: Rng) -> None:
    """Clear all the car's speed tokens but the engine's."""
    begin_phase(dice, number + 1)
    car, build = state.cars[number], rules.builds[number]
    state.active, state.phase = number, DOWNSHIFT
    state.waiting &= ~bit(number)
    state.tally.activations += 1
    state.tally.disarmed += car.working & (build.guns | build.ram | build.spikes) == 0
    gear = car.tokens[ENGINE]
    car.tokens[:] = 0
    car.tokens[ENGINE] = gear
    car.loaded &= bit(ENGINE)
    car.from_x, car.from_y = car.x, car.y
    state.act = Activation()
    state.act.quarry = measure_gaps(state, rules)
    tell(dice, owner(number), "{:car} activates in gear {}", number, gear)


@kernel
def downshift(state: State, rules: Rules, shed: int, dice: Rng) -> None:
    """Shed engine tokens. Each failed die damages the engine, whatever the armour."""
    state.phase, state.act.shed = INCOME, shed
    if shed > 0:
        me, car = state.active, state.cars[state.active]
        set_tokens(car, ENGINE, car.tokens[ENGINE] - shed)
        damage = downshift_damage(rules, shed, dice)
        if shed > rules.free_downshift:
            state.tally.rolls += 1
        tell(dice, owner(me), "it shifts down to gear {}: {} damage", car.tokens[ENGINE], damage)
        for _ in range(damage):
            suffer(state, me, ENGINE, BY_DOWNSHIFT)
        state.blow.left, state.blow.unsettled = 0, state.full != 0


@kernel
def take_income(state: State, rules: Rules) -> None:
    """A speed token for each symbol that shows."""
    car = state.cars[state.active]
    state.phase, state.act.income = ALLOCATE, income(state, rules, state.active)
    top_gear = car.tokens[ENGINE] == car.undamaged[ENGINE]
    state.act.free = car.working & ~bit(ENGINE) if top_gear else car.working


@kernel
def allocate(state: State, rules: Rules, track: int, dice: Rng) -> None:
    """Put a token on a free zone. The engine takes no more than its acceleration."""
    me, act, car = state.active, state.act, state.cars[state.active]
    set_tokens(car, track, car.tokens[track] + 1)
    act.income -= 1
    act.gained += track == ENGINE
    filled = bit(track) if car.tokens[track] == car.undamaged[track] else 0
    flat_out = bit(ENGINE) if act.gained == rules.builds[me].acceleration else 0
    act.free &= ~(filled | flat_out)
    state.tally.pieces_moved += 1
    tell(dice, owner(me), "it puts a speed token on its {:track}", me << 4 | track)


@kernel
def finish_allocating(state: State, rules: Rules) -> None:
    """Tokens not allocated are lost. The fixer's give swaps."""
    fixer = rules.builds[state.active].fixer
    state.act.swaps = state.cars[state.active].tokens[fixer] * rules.fixer_effect
    state.phase = SWAP_DAMAGE


@kernel
def swap_partners(state: State, rules: Rules, mending: int) -> int:
    """The tracks with a speed token that could be swapped for this track's damage."""
    return state.cars[state.active].loaded & ~bit(rules.builds[state.active].fixer) & ~bit(mending)


@kernel
def damaged_tracks(state: State, rules: Rules, among: int) -> int:
    """Those of the active car's tracks that have a damage token."""
    car, zones, damaged = state.cars[state.active], rules.builds[state.active].zones, 0
    for track in members(among):
        if car.undamaged[track] < zones[track]:
            damaged |= bit(track)
    return damaged


@kernel
def mendable(state: State, rules: Rules) -> int:
    """The tracks whose damage the fixer could swap now."""
    if state.act.swapped == state.act.swaps:
        return 0
    build, partners = rules.builds[state.active], swap_partners(state, rules, NO_TRACK)
    damaged = damaged_tracks(state, rules, build.tracks & ~bit(build.fixer))
    if count_bits(partners) == 1:
        return damaged & ~partners
    return damaged if partners != 0 else 0


@kernel
def swap(state: State, track: int, dice: Rng) -> None:
    """Exchange a damage token on the track being mended with a speed token on this one."""
    me, mended = state.active, state.act.mending
    trade_damage_for_token(state.cars[me], mended)
    trade_token_for_damage(state, track)
    state.act.swapped += 1
    state.tally.swaps += 1
    state.tally.pieces_moved += 1
    state.phase = SWAP_DAMAGE
    tell(
        dice,
        owner(me),
        "its fixer moves damage from its {:track} to its {:track}",
        me << 4 | mended,
        me << 4 | track,
    )


@kernel
def turns_allowed(state: State, rules: Rules) -> int:
    """One for each zone with no speed token, as `turn_zones` reads that. None at a standstill."""
    car, build = state.cars[state.active], rules.builds[state.active]
    if car.tokens[ENGINE] == 0:
        return 0
    if rules.turn_zones.whole_car:
        return build.size - car.tokens.sum()
    zones = build.zones[ENGINE] if rules.turn_zones.engine else car.undamaged[ENGINE]
    return zones - car.tokens[ENGINE]


@kernel
def begin_move(state: State, rules: Rules) -> None:
    """Fix the speeds, turns, drift steps and rerolls for the rest of the activation."""
    act, car, build = state.act, state.cars[state.active], rules.builds[state.active]
    gear = car.tokens[ENGINE]
    act.minimum, act.drifts = build.minimum[gear], build.drifts[gear]
    act.maximum = act.inches_left = build.maximum[gear]
    act.turns, act.first_heading = turns_allowed(state, rules), car.heading
    act.rerolls = car.tokens[build.gunner] * rules.gunner_effect
    state.phase, act.nearest_seen = MOVE, FAR
    survey(state, rules)
    if build.spikes != 0:
        act.within_spikes = act.cars_near & enemies(state)
    if loaded_guns(state, rules) != 0:
        look_around(state, rules)
