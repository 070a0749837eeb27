"""The planned upgrades that work as a car drives: markers, the turbo and wheel spikes."""

from ludometry.kernels.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    kernel,
    lowest_bit,
    members,
    passes_within,
    tell,
)

from .state import (
    BOOST,
    DROP_CALTROPS,
    DROP_OIL,
    HAIR,
    LONGEST_MOVE,
    MARKERS,
    PIECES,
    State,
    owner,
)
from .table import UNIT_X, UNIT_Y
from .tracks import spend, weapon_on


@kernel
def upgrade_options(state: State, rules: Rules) -> int:
    """A marker takes a speed token. A turbo takes none, but the car must be moving."""
    car, build, options = state.cars[state.active], rules.builds[state.active], 0
    if car.loaded & build.oil != 0:
        options |= bit(DROP_OIL)
    if car.loaded & build.caltrops != 0:
        options |= bit(DROP_CALTROPS)
    if car.working & build.turbo != 0 and state.act.maximum > 0 and boost_inches(state, rules) > 0:
        options |= bit(BOOST)
    return options


@kernel
def boost_inches(state: State, rules: Rules) -> int:
    """What one more boost would add to the move. A turbo that is not used up gives one a move."""
    turbo = rules.weapons[weapon_on(state, rules, rules.builds[state.active].turbo)]
    if state.act.boosted and not turbo.one_use:
        return 0
    return min(turbo.effect, LONGEST_MOVE - state.act.maximum)


@kernel
def boost(state: State, rules: Rules, dice: Rng) -> None:
    """The maximum rises for this move. The minimum, and so the defence, does not."""
    act, inches = state.act, boost_inches(state, rules)
    act.maximum += inches
    act.inches_left += inches
    act.boosted = True
    state.tally.upgrade_uses += 1
    tell(dice, owner(state.active), "it boosts, and may go {:inches} further", inches)
    spend(state, rules, lowest_bit(rules.builds[state.active].turbo))


@kernel
def drop_marker(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Leave oil or caltrops under the car. On a full table, the oldest marker is taken up."""
    me, index = state.active, PIECES + state.tally.markers_dropped % MARKERS
    marker, piece = state.pieces[index], bit(index)
    state.slicks &= ~piece
    state.caltrops &= ~piece
    state.act.rough_near &= ~piece
    state.act.blocks_near &= ~piece
    marker.x, marker.y, marker.radius = state.cars[me].x, state.cars[me].y, rules.marker_radius
    state.tally.markers_dropped += 1
    state.tally.upgrade_uses += 1
    state.tally.pieces_moved += 1
    if action == DROP_OIL:
        state.slicks |= piece
        marker.radius += rules.car_radius  # a car is in oil while any part of it is over the marker
        tell(dice, owner(me), "{:car} spills oil", me)
        spend(state, rules, lowest_bit(rules.builds[me].oil))
    else:
        state.caltrops |= piece
        tell(dice, owner(me), "{:car} scatters caltrops", me)
        spend(state, rules, lowest_bit(rules.builds[me].caltrops))


@kernel
def passed_closely(
    state: State, rules: Rules, x: float, y: float, heading: int, length: float
) -> int:
    """The enemies that a straight step from here brings within range of working spikes."""
    spikes = state.cars[state.active].working & rules.builds[state.active].spikes
    if spikes == 0 or length <= HAIR:
        return 0
    reach = rules.weapons[weapon_on(state, rules, spikes)].range + 2 * rules.car_radius + HAIR
    passed = 0
    for enemy in members(state.act.within_spikes & state.alive):
        car = state.cars[enemy]
        if passes_within(car.x - x, car.y - y, UNIT_X[heading], UNIT_Y[heading], length, reach):
            passed |= bit(enemy)
    return passed


@kernel
def scrape_past(state: State, rules: Rules, heading: int, length: float) -> None:
    """Wheel spikes take no speed token, and attack each enemy that they pass, once a move."""
    act, car = state.act, state.cars[state.active]
    act.caught = passed_closely(state, rules, car.x, car.y, heading, length)
    act.caught_by = weapon_on(state, rules, rules.builds[state.active].spikes)
    act.within_spikes &= ~act.caught
    state.tally.upgrade_uses += count_bits(act.caught)
