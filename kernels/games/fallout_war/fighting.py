"""The fighting phase: demands, weapons laid card by card, Fission, Bunkers, loot and buffers."""

from ludometry.kernels.kit import Rng, Rules, bit, first_bits, has, kernel, tell

from .bundles import faces, points, single
from .cards import BUNKER, FISSION, WEAPON, card_of, face_of
from .state import (
    ANSWER,
    ANY_CARD,
    BUFFER,
    DEMAND,
    DISCARDS,
    DOUBLE,
    LAID,
    LAY,
    LOOT,
    NOBODY,
    PASS,
    SEATS,
    SHELTER,
    SURVIVORS,
    TARGET,
    State,
    all_held,
    await_decision,
    backs,
    clockwise,
    hand_over,
    held,
    holds,
    move,
    move_all,
    move_colour,
    random_card,
    spendable,
)


@kernel
def next_aggressor(state: State, rules: Rules) -> bool:
    """One turn each, clockwise from the highest bidder. A demand needs a weapon and a target."""
    exposed = 0
    for seat in range(SEATS):
        exposed |= bit(seat) if state.defended[seat] < rules.max_attacked else 0
    while state.turn < SEATS:
        seat = clockwise(state.ranked[0], state.turn)
        targets = exposed & state.playing & ~bit(seat)
        state.turn += 1
        if state.cards[seat, WEAPON] != 0 and targets != 0:
            await_decision(state, seat, TARGET, targets | bit(PASS))
            return True
    return False


@kernel
def threaten(state: State, rules: Rules, target: int, dice: Rng) -> None:
    """A demand is for some survivors, or for a card of a colour that the target shows."""
    if target == PASS:
        tell(dice, state.seat, "makes no demand")
        return
    state.fight.attacker, state.fight.defender = state.seat, target
    demands = first_bits(rules.max_demand) << SURVIVORS + 1 | backs(state, target)
    await_decision(state, state.seat, DEMAND, demands)


@kernel
def make_demand(state: State, rules: Rules, demand: int, dice: Rng) -> None:
    """The target may pay only in full, and chooses the card."""
    target = state.fight.defender
    tell(dice, state.seat, "demands {:item} of {:seat}, or else", demand, target)
    state.fight.demand = demand
    state.tally.demands += 1
    if demand >= ANY_CARD:
        payments = held(state, target, demand - ANY_CARD)
    else:
        payments = bit(demand) if demand - SURVIVORS <= spendable(state, rules, target) else 0
    await_decision(state, target, ANSWER, payments | bit(PASS))


@kernel
def answer(state: State, rules: Rules, payment: int, dice: Rng) -> None:
    """Pay, or be attacked."""
    if payment == PASS:
        tell(dice, state.seat, "refuses, and {:seat} attacks", state.fight.attacker)
        begin_fight(state, rules)
    else:
        tell(dice, state.seat, "pays {:item}", payment)
        hand_over(state, payment, state.seat, state.fight.attacker)


@kernel
def opponent(state: State, side: int) -> int:
    """The other seat in the fight."""
    return state.fight.attacker + state.fight.defender - side


@kernel
def barred(state: State, rules: Rules, seat: int) -> bool:
    """Whether the seat's buffer keeps it from laying weapons in defence."""
    return rules.buffer.fixed & (state.cards[BUFFER + seat, WEAPON] != 0)


@kernel
def begin_fight(state: State, rules: Rules) -> None:
    """The attacker must lay the first weapon."""
    fight = state.fight
    state.tally.fights += 1
    state.defended[fight.defender] += 1
    fight.stopped = bit(fight.defender) if barred(state, rules, fight.defender) else 0
    await_decision(state, fight.attacker, LAY, held(state, fight.attacker, WEAPON))


@kernel
def lay(state: State, rules: Rules, weapon: int, dice: Rng) -> None:
    """Lay a weapon face down, or stop. The sides take turns, and one with none left stops."""
    side = state.seat
    if weapon == PASS:
        if state.cards[LAID + side, WEAPON] == 0:
            tell(dice, side, "lays no weapon")
        else:
            tell(dice, side, "lays no more")
        stop(state, rules, side)
    else:
        tell(dice, side, "lays {:item} face down", weapon)
        move(state, weapon, side, LAID + side)
        state.tally.pieces_moved += 1
    for _ in range(2):
        side = opponent(state, side)
        if state.cards[side, WEAPON] == 0 and not has(state.fight.stopped, side):
            stop(state, rules, side)
        if not has(state.fight.stopped, side):
            must_lay = rules.laying.all_in and side == state.fight.attacker
            weapons = held(state, side, WEAPON)
            await_decision(state, side, LAY, weapons if must_lay else weapons | bit(PASS))
            return
    reveal(state, dice)
    offer_fission(state, rules, state.fight.attacker, dice)


@kernel
def stop(state: State, rules: Rules, side: int) -> None:
    """A side that has stopped is done. Under `first-stop`, so is the other."""
    state.fight.stopped |= bit(side)
    if rules.laying.first_stop:
        state.fight.stopped |= bit(opponent(state, side))


@kernel
def reveal(state: State, dice: Rng) -> None:
    """A side's total is what it laid. The defender adds its buffer."""
    fight = state.fight
    attacker, defender = fight.attacker, fight.defender
    attack, defence = state.cards[LAID + attacker, WEAPON], state.cards[LAID + defender, WEAPON]
    fight.total[attacker] = points(attack)
    fight.total[defender] = points(defence) + state.shield[defender]
    fight.undoubled[attacker] = attack
    fight.undoubled[defender] = defence + state.cards[BUFFER + defender, WEAPON]
    fight.passes = 0
    if state.cards[BUFFER + defender, WEAPON] != 0:
        tell(dice, defender, "defends with a buffer worth {}", state.shield[defender])
    attack, defence = fight.total[attacker], fight.total[defender]
    tell(dice, NOBODY, "the weapons are turned up: attack {}, defence {}", attack, defence)


@kernel
def offer_fission(state: State, rules: Rules, side: int, dice: Rng) -> None:
    """The sides take turns to play Fission, until both have passed in a row."""
    fight = state.fight
    while fight.passes < 2:
        if holds(state, side, FISSION) and fight.undoubled[side] != 0:
            weapons = faces(fight.undoubled[side]) << card_of(WEAPON, 0)
            await_decision(state, side, DOUBLE, weapons | bit(PASS))
            return
        fight.passes += 1
        side = opponent(state, side)
    lost = fight.total[fight.defender] < fight.total[fight.attacker]
    if lost and holds(state, fight.defender, BUNKER):
        await_decision(state, fight.defender, SHELTER, bit(BUNKER) | bit(PASS))
    else:
        settle(state, rules, PASS, dice)


@kernel
def double(state: State, rules: Rules, weapon: int, dice: Rng) -> None:
    """Fission doubles one weapon, once, for this fight."""
    fight, side = state.fight, state.seat
    if weapon == PASS:
        fight.passes += 1
    else:
        move(state, FISSION, side, DISCARDS)
        state.tally.pieces_moved += 1
        fight.undoubled[side] -= single(face_of(weapon))
        fight.total[side] += face_of(weapon)
        fight.passes = 0
        tell(dice, side, "doubles {:item} with Fission, for {} in all", weapon, fight.total[side])
    offer_fission(state, rules, opponent(state, side), dice)


@kernel
def attackers_lead(state: State) -> int:
    """The attacker's total minus the defender's."""
    return state.fight.total[state.fight.attacker] - state.fight.total[state.fight.defender]


@kernel
def settle(state: State, rules: Rules, shelter: int, dice: Rng) -> None:
    """The loser loses the difference, and is looted. `shelter` is a Bunker, or `PASS`."""
    fight, lead, sheltered = state.fight, attackers_lead(state), shelter == BUNKER
    loser = fight.defender if lead > 0 else fight.attacker
    fight.loot = 0
    if sheltered:
        tell(dice, loser, "plays a Bunker")
        move(state, BUNKER, loser, DISCARDS)
        state.tally.pieces_moved += 1
    if lead == 0 or (sheltered and rules.bunker.saves_all):
        tell(dice, NOBODY, "nobody is hurt")
    else:
        deaths = min(abs(lead), state.survivors[loser])
        state.survivors[loser] -= deaths
        wiped_out = (deaths > 0) & (state.survivors[loser] == 0)
        state.tally.fight_deaths += deaths
        state.tally.wipeouts += wiped_out
        fight.loot = rules.loot_cards + (rules.wipeout_loot if wiped_out else 0)
        if sheltered:
            fight.loot -= 1
        if deaths == 0:
            tell(dice, loser, "loses the fight, but has no survivors to lose")
        else:
            tell(dice, loser, "loses the fight and {:survivors}", deaths)
        if wiped_out:
            tell(dice, loser, "is wiped out")
    offer_loot(state, rules, loser, dice)


@kernel
def offer_loot(state: State, rules: Rules, loser: int, dice: Rng) -> None:
    """The winner must take its cards one at a time, while the loser's hand has any."""
    cards = all_held(state, loser) if rules.loot_view.open else backs(state, loser)
    if state.fight.loot > 0 and cards != 0:
        await_decision(state, opponent(state, loser), LOOT, cards)
        return
    put_weapons_away(state, rules)
    if rules.at_zero.eliminated and state.survivors[loser] == 0:
        tell(dice, loser, "is out of the game")
        move_all(state, loser, DISCARDS)
        discard_buffer(state, loser)
        state.playing &= ~bit(loser)


@kernel
def loot(state: State, rules: Rules, choice: int, dice: Rng) -> None:
    """Take the card that was picked, or a random one of the colour."""
    loser = opponent(state, state.seat)
    card = random_card(state, loser, choice - ANY_CARD, dice) if choice >= ANY_CARD else choice
    tell(dice, state.seat, "loots {:item}", card)
    move(state, card, loser, state.seat)
    state.fight.loot -= 1
    state.tally.pieces_moved += 1
    offer_loot(state, rules, loser, dice)


@kernel
def put_weapons_away(state: State, rules: Rules) -> None:
    """Laid weapons become their owners' buffers, but none is added to one that was attacked."""
    attacker, defender = state.fight.attacker, state.fight.defender
    if rules.defender_keeps and attackers_lead(state) < 0:
        move_colour(state, WEAPON, LAID + defender, defender)
    for side in (attacker, defender):
        on_top = side == defender and state.cards[BUFFER + side, WEAPON] != 0
        if rules.buffer.none or on_top:
            move_colour(state, WEAPON, LAID + side, DISCARDS)
        else:
            state.shield[side] += points(state.cards[LAID + side, WEAPON])
            move_colour(state, WEAPON, LAID + side, BUFFER + side)


@kernel
def discard_buffer(state: State, seat: int) -> None:
    """A buffer lasts for the round."""
    move_colour(state, WEAPON, BUFFER + seat, DISCARDS)
    state.shield[seat] = 0
