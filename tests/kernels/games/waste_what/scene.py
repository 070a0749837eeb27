"""Small positions of Waste What?, named in the table's own words."""

import ludometry as lm
from ludometry import kit
from ludometry.kernels.games.waste_what import state as names
from ludometry.kernels.games.waste_what.display.picture import card_name
from ludometry.kernels.games.waste_what.moves import cards_for, next_moves
from ludometry.kernels.games.waste_what.skills import coverable_alone

SKILLS = ["textile", "furniture", "bikes", "food", "construction", "electronics", "community"]
TEXTILE, FURNITURE, BIKES, FOOD, CONSTRUCTION, ELECTRONICS, COMMUNITY = range(7)
ALWAYS = {"combo_die": 2, "combo_bonus": 3}
"""Rolls of 4 or 5, which pass any combo of up to three cards."""
NEVER = {"combo_die": 2}
NAMED_FIRST = (names.HELPED_JOB, names.RECYCLE, names.RECYCLE + 1, names.BURN)


def row(card):
    """`bikes 2`, `bikes 2 no`, `bikes 2 1` (a fee) or `junk`."""
    category, complexity, fee = [*card.replace("junk", "just-waste 0").split(), "0"][:3]
    return {"category": category, "complexity": complexity, "fee": fee}


class Scene(kit.Position):
    """Round 1 with just these cards. Seat 1 drafts the first, third and fifth of the skills.

    By default that is textile, bikes and construction, with electronics out of the game.
    """

    def __init__(self, *table, stored=((), ()), levels=(), cash=None, game="waste-what", **rules):
        cards = [*table, *stored[0], *stored[1]]
        usual = {
            "waste_cards": [row(card) for card in cards],
            "just_waste": [sum("junk" in card for card in cards)] * 3,
            "cards_per_round": len(cards),
            "missing_skill": "electronics",
            "first_event_round": 11,
        }
        super().__init__(lm.load(game).with_rules(usual | rules))
        state = self.state
        while state.round == 0:
            self.step(self.legal()[0])
        for seat, held in enumerate(stored):
            for card in held:
                place = 1 << self.place(card, state.at[names.TABLE])
                state.at[names.TABLE] -= place
                state.at[seat] += place
        for skill, level in dict(levels).items():
            state.level[skill] = level
        if cash is not None:
            state.cash[:] = cash
        state.reusable = coverable_alone(state, self.rules)
        state.options = next_moves(state, self.rules)

    def cards(self, places):
        return {
            place: card_name(self.rules, int(self.state.cards[place])).replace("Just Waste", "junk")
            for place in kit.members(places & (1 << names.MOST_OPEN) - 1)
        }

    def place(self, card, among=None):
        cards = self.cards(self.state.options if among is None else among)
        return next(place for place, name in cards.items() if card.startswith(name))

    def at(self, where):
        return sorted(self.cards(self.state.at[where]).values())

    def offered(self):
        return sorted(self.cards(self.state.options).values())

    def ways(self):
        return [action for action in self.legal() if action >= names.PLAIN]

    def routes(self, card):
        """For each use of a card: the card's place, and the action that starts it."""
        place, found = self.place(card, int(sum(self.state.at))), {}
        if place in self.legal():
            other = self.copy()
            other.step(place)
            found = dict.fromkeys(other.legal(), place)
        for purpose in set(NAMED_FIRST) & set(self.legal()):
            if kit.has(cards_for(self.state, self.rules, purpose), place):
                found[names.START_JOB if purpose == names.HELPED_JOB else purpose] = purpose
        return place, found

    def uses(self, card):
        return sorted(self.routes(card)[1])

    def use(self, card, use, *actions):
        """A job is started so that Creative Community may join it."""
        place, routes = self.routes(card)
        self.step(routes[use])
        if self.state.phase in (names.USING, names.FETCHING):
            self.step(use if self.state.phase == names.USING else place)
        self.step(*actions)
        return self

    def job(self, first, *more):
        self.use(first, names.START_JOB)
        for card in more:
            self.step(self.place(card))
        return self

    def settle(self):
        """Take the first option until the team is picking a card again."""
        while self.state.phase > names.OVER:
            self.step(self.legal()[0])
        return self

    def reuse(self, *cards, way=names.PLAIN):
        self.job(*cards).step(way)
        return self.settle()

    def burn(self, *cards):
        for card in cards:
            self.use(card, names.BURN).settle()
        return self

    def end(self):
        self.step(names.END_ROUND)
        return self

    @property
    def cash(self):
        return self.state.cash.tolist()
