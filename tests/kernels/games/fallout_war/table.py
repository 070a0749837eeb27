"""Small positions of Fallout War, set up by hand and played by the real kernels."""

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.fallout_war import bundles
from ludometry.kernels.games.fallout_war import state as s
from ludometry.kernels.games.fallout_war.cards import (
    FACES,
    FOOD,
    WEAPON,
    card_of,
    colour_of,
    face_of,
)

GAME = lm.load("fallout-war")
SEATS = range(4)


def food(value):
    return card_of(FOOD, value)


def weapon(value):
    return card_of(WEAPON, value)


def survivors(number):
    return s.SURVIVORS + number


def any_card(colour):
    return s.ANY_CARD + colour


class Table(kit.Position):
    """A game at its first bid."""

    def __init__(self, seed=1, **rules):
        super().__init__(GAME.with_rules(rules), seed=seed)

    def at(self, place):
        """The cards in a place, in rising order."""
        return [
            card_of(colour, face)
            for colour, bundle in enumerate(self.state.cards[place].tolist())
            for face in range(FACES if bundle else 0)
            for _ in range(bundles.copies(bundle, face))
        ]

    def put(self, place, listed):
        self.state.cards[place] = 0
        for card in listed:
            self.state.cards[place, colour_of(card)] += bundles.single(face_of(card))

    def backs(self, place):
        return [colour_of(card) for card in self.at(place)]

    @property
    def survivors(self):
        return self.state.survivors.tolist()

    @property
    def asking(self):
        return self.mover, self.state.decision

    def pass_until(self, decision=s.BID):
        """Pass until this decision, or the end. Gives the seats that passed."""
        seats = []
        while self.mover >= 0 and self.state.decision != decision:
            seats.append(self.mover)
            self.step(s.PASS)
        return seats


def bidding(*piles, seed=1, **rules):
    """The first bid for these piles, with empty hands."""
    table = Table(seed, **rules)
    for number in SEATS:
        table.put(number, [])
        table.put(s.PILE + number, piles[number] if number < len(piles) else [])
    return table


def trading(*hands, alive=(10, 10, 10, 10), bids=(3, 2, 1, 0), seed=1, **rules):
    """The first trading turn. By default it is seat 3's, and seat 0 threatens first."""
    table = bidding(seed=seed, **rules)
    table.step(*bids, 0, 1, 2, 3)
    table.state.survivors[:] = alive
    for seat, hand in enumerate(hands):
        table.put(seat, hand)
    return table


def threatening(*hands, **setting):
    """The first turn of the fighting phase."""
    table = trading(*hands, **setting)
    table.pass_until(s.TARGET)
    return table


def attack(table, target, *actions):
    """The mover demands a survivor and is refused."""
    table.step(target, survivors(1), s.PASS, *actions)


def fighting(*hands, **setting):
    """Seat 0 is about to lay its first weapon against seat 1.

    Seat 3 holds a weapon unless it is given a hand, so the round goes on after the fight.
    """
    table = threatening(*hands, *[[], [], [], [weapon(1)]][len(hands) :], **setting)
    attack(table, 1)
    return table
