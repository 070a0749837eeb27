"""Who fires at whom."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    has,
    kernel,
    lowest_bit,
    members,
    scratch,
    tell,
)

from .state import (
    FIRE,
    TRUCKS,
    WALKING,
    State,
    at_full_speed,
    hurt,
    pace,
    pieces_of,
    place_of,
    seat_of,
)
from .streets import HALF_SPEED, STATIONARY, cell_of
from .volleys import POOL_WORDS, can_hit, extra_dice, hits_on, volley


@kernel
def in_the_open(state: State, rules: Rules) -> int:
    """The pieces that can be shot at. None in its own shed fires or is a target."""
    pieces = state.in_play & ~TRUCKS if rules.truck_target.immune else state.in_play
    for seat in range(rules.seats):
        pieces &= ~(state.at[state.crews[seat].home] & pieces_of(seat))
    return pieces


@kernel
def take_aim(state: State, rules: Rules) -> None:
    """Note who could fire in this unit, and where each seat's targets are."""
    pieces = in_the_open(state, rules)
    state.able_to_fire = pieces & (state.aboard | state.armed)
    for crew in state.crews:
        crew.rival_cells = 0
    for seat in range(rules.seats):
        pose, own = state.crews[seat].pose, pieces & pieces_of(seat)
        state.able_to_fire &= ~(own & state.aboard if at_full_speed(pose) else 0)
        cells = bit(cell_of(pose)) if own & state.aboard != 0 else 0
        for figure in members(own & ~state.aboard):
            cells |= bit(state.cell[figure])
        for rival in range(len(state.crews)):
            state.crews[rival].rival_cells |= cells if rival != seat else 0


@kernel
def exchange_fire(state: State, rules: Rules, walkers: int, dice: Rng) -> None:
    """All who stand still are fired at first. Then the survivors fire at the walkers."""
    pieces, rolled = in_the_open(state, rules), False
    for stage in range(2):
        targets = pieces & (walkers if stage == 1 else ~walkers)
        if targets != 0:
            rolled |= fire_stage(state, rules, targets, stage == 1, dice)
    state.tally.encounters += rolled


@kernel
def fire_stage(state: State, rules: Rules, targets: int, walking: bool, dice: Rng) -> bool:
    """Everyone fires at once: a piece that falls still fires, and is still fired at."""
    shooters = state.ordered[FIRE] & state.in_play & (state.aboard | state.armed)
    rolled = 0
    while shooters != 0:
        group = group_of(state, shooters)
        shooters &= ~group
        if fire_at_all_in_sight(state, rules, group, targets, walking, dice):
            rolled |= group
    for figure in members(rolled & ~state.aboard):
        state.fired[figure] += 1
        state.armed &= ~(bit(figure) if state.fired[figure] == rules.firings else 0)
    return rolled != 0


@kernel
def group_of(state: State, pieces: int) -> int:
    """The first of some pieces, with the rest of its seat's that ride or stand with it."""
    first = lowest_bit(pieces)
    alike = state.aboard if has(state.aboard, first) else ~state.aboard
    return pieces & alike & pieces_of(seat_of(first)) & state.at[place_of(state, first)]


@kernel
def speed_of_group(state: State, rules: Rules, piece: int, walking: bool) -> int:
    """Those aboard have the truck's speed."""
    afoot = HALF_SPEED if walking & rules.walker_speed.half else STATIONARY
    riding = pace(state, seat_of(piece))
    return riding if has(state.aboard, piece) else afoot


@kernel
def has_cover(state: State, rules: Rules, seen_from: int, piece: int, walking: bool) -> bool:
    """A corner covers anyone. A building or a wreck covers those who stand in its cell."""
    cell = place_of(state, piece)
    sheltered = has(rules.buildings, cell) | (state.at[cell] & state.wrecks != 0)
    own = rules.rider_cover.covered if has(state.aboard, piece) else sheltered & (not walking)
    return has(rules.grazed[seen_from], cell) | own


@kernel
def fire_at_all_in_sight(
    state: State, rules: Rules, shooters: int, targets: int, walking: bool, dice: Rng
) -> bool:
    """One volley at each rival group that can be seen and hit. Tells whether there was any."""
    leader, rolled = lowest_bit(shooters), False
    here, speed = place_of(state, leader), speed_of_group(state, rules, leader, False)
    seen = 0
    for cell in members(rules.sight[here] & state.crews[seat_of(leader)].rival_cells):
        seen |= state.at[cell]
    seen &= targets & ~pieces_of(seat_of(leader))
    while seen != 0:
        group = group_of(state, seen)
        seen &= ~group
        target = lowest_bit(group)
        target_speed = speed_of_group(state, rules, target, walking)
        if can_hit(speed, target_speed):
            cover = has_cover(state, rules, here, target, walking)
            extra = extra_dice(rules, speed, target_speed, cover)
            shoot(state, rules, shooters, group, walking, extra, dice)
            rolled = True
    return rolled


@kernel
def shoot(
    state: State, rules: Rules, shooters: int, targets: int, walking: bool, extra: int, dice: Rng
) -> None:
    """Roll one volley, and harm its targets."""
    hits, guns, standing = scratch(POOL_WORDS), count_bits(shooters), state.in_play
    total = volley(rules, guns, count_bits(targets), extra, hits, dice)
    state.tally.rolls += 2
    state.tally.harmed += total > 0
    place = 0
    for piece in members(targets):
        hurt(state, piece, hits_on(hits, guns, place))
        place += 1  # noqa: SIM113
    leader, target = lowest_bit(shooters), lowest_bit(targets)
    tell(
        dice, seat_of(leader), "fires {:guns} from {:cell} at {:group} at {:cell}{:extra}: {:hits}",
        guns, place_of(state, leader), targets | WALKING if walking else targets,
        place_of(state, target),
        extra, total,
    )  # fmt: skip
    if standing & ~state.in_play & ~TRUCKS != 0:
        tell(dice, seat_of(target), "loses {:figures}", standing & ~state.in_play & ~TRUCKS)
