"""Scores, standings and metrics."""

from ludometry.kernels.kit import Metrics, Rules, count_bits, kernel, members, squash

from .state import (
    BY_BRAKE,
    BY_CRASH,
    BY_DOWNSHIFT,
    BY_GUN,
    BY_MINE,
    BY_RAM,
    BY_ROUGH,
    BY_UPGRADE,
    ENGINE,
    OVER,
    State,
    cult,
)
from .tracks import defence, income


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    """The damage on the other cult, or the zones of its cars that have exploded."""
    if rules.victory.damage:
        return state.tally.damage_to[1 - seat]
    zones = 0
    for number in members(rules.cars & cult(1 - seat) & ~state.alive):
        zones += rules.builds[number].size
    return zones


@kernel
def lead(state: State, rules: Rules, seat: int) -> int:
    """The seat's score minus the other's."""
    return score(state, rules, seat) - score(state, rules, 1 - seat)


@kernel
def result(state: State, rules: Rules, seat: int) -> float:
    """A cult with no car loses. If both have one, the higher score wins."""
    mine, theirs = state.alive & cult(seat) != 0, state.alive & cult(1 - seat) != 0
    ahead = lead(state, rules, seat) if mine and theirs else int(mine) - int(theirs)
    return 1.0 if ahead > 0 else 0.5 if ahead == 0 else 0.0


@kernel
def firepower(state: State, rules: Rules, number: int) -> float:
    """The damage that a car can expect to do in a round."""
    car, build = state.cars[number], rules.builds[number]
    gear, power = car.tokens[ENGINE], 0.0
    tokens = income(state, rules, number) + (gear > 0)  # it may shift down for one more
    for track in members(car.working & (build.guns | build.mines)):
        used = min(tokens, car.undamaged[track])
        power += used * rules.weapons[build.weapon[track]].punch
        tokens -= used
    for track in members(car.working & build.ram):
        power += 0.5 * (gear + car.undamaged[ENGINE]) * rules.weapons[build.weapon[track]].punch
    for track in members(car.working & build.spikes):
        power += rules.weapons[build.weapon[track]].punch
    return power + 0.04 * build.minimum[car.undamaged[ENGINE]]  # any car can crash


@kernel
def strength(state: State, rules: Rules, seat: int) -> tuple[float, float, float]:
    """A cult's zones, its firepower, and the share of an attack that its defence lets through."""
    zones = power = exposed = 0.0
    for number in members(state.alive & cult(seat)):
        left = state.cars[number].zones_left
        zones += left
        power += firepower(state, rules, number) * left / (left + 2)
        exposed += left * max(1.2 - 0.03 * defence(state, rules, number), 0.4)
    return zones, power, exposed / max(zones, 1.0)


@kernel
def standing(state: State, rules: Rules, seat: int) -> float:
    """The lead that the seat can expect once the cults have traded fire for the rounds to come."""
    zones, power, exposed = strength(state, rules, seat)
    their_zones, their_power, their_exposed = strength(state, rules, 1 - seat)
    ahead = lead(state, rules, seat)
    if state.phase == OVER:
        margin = ahead if zones * their_zones > 0 else zones - their_zones
        return 0.8 * result(state, rules, seat) + 0.2 * squash(float(margin), 8.0)
    to_act = count_bits(state.waiting & state.alive) / max(count_bits(state.alive), 1)
    rounds = min(rules.max_rounds - state.round + to_act, 5.0)
    dealt, taken = rounds * power * their_exposed, rounds * their_power * exposed
    to_the_death = min(2 * max(dealt / (their_zones + 0.1), taken / (zones + 0.1)), rounds / 5)
    on_points = ahead if rules.victory.damage else 0.6 * ahead + 0.4 * (zones - their_zones)
    expected = to_the_death * (zones - their_zones) + (1 - to_the_death) * on_points
    return squash(expected + dealt - taken, 1.5 + 0.25 * (dealt + taken))


@kernel
def measure(state: State, rules: Rules, out: Metrics) -> None:
    """Fill in the metrics."""
    tally, damage = state.tally, state.tally.damage_by
    out.rounds = state.round
    for seat in range(2):
        out.score[seat] = score(state, rules, seat)
    out.explosions = count_bits(rules.cars & ~state.alive)
    out.attack_dice, out.hits = tally.attack_dice, tally.hits
    out.gun_damage, out.ram_damage = damage[BY_GUN], damage[BY_RAM]
    out.mine_damage, out.crash_damage = damage[BY_MINE], damage[BY_CRASH]
    out.driving_damage = damage[BY_BRAKE] + damage[BY_ROUGH] + damage[BY_DOWNSHIFT]
    out.brake_tests, out.swaps = tally.brake_tests, tally.swaps
    out.upgrade_uses, out.upgrade_damage = tally.upgrade_uses, damage[BY_UPGRADE]
    out.rolls, out.pieces_moved = tally.rolls, tally.pieces_moved
    if tally.activations > 0:
        out.mean_move = tally.inches / tally.activations
        out.disarmed_share = tally.disarmed / tally.activations
