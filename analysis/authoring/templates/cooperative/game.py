"""Levee: hold back the river together, with hands that you may not show each other.

To find out: is the game as hard for four as for two, and what `hand_size` would make it so?
"""


def play(table):
    table.river = table.pile(table.cards("river"), seen_by="nobody")
    table.store = table.pile(table.cards("cards"), seen_by="nobody")
    table.river.shuffle()
    table.store.shuffle()
    table.levee = table.pile()
    table.houses = table.rules.houses
    for player in table.players:
        player.hand = player.pile()
        for _ in range(table.rules.hand_size):
            take_card(table, player)

    while table.houses > 0 and table.river and table.round < table.rules.days:
        starter = table.players[table.round % len(table.players)]
        table.round += 1
        table.water = table.river.draw().water
        for player in [starter, *starter.rivals]:
            if table.water > 0:
                take_turn(table, player)
        table.houses -= max(table.water, 0)
        take_card(table, starter)

    table.record("houses_left", max(table.houses, 0))
    return table.players if table.houses > 0 else None


def take_turn(table, player):
    """Lay one card against the water, or pass. What is too much for today is lost."""
    if card := player.choose("Lay a card?", player.hand, or_pass=True):
        table.levee.add(player.hand.remove(card))
        table.water -= card.holds


def take_card(table, player):
    if card := table.store.draw():
        player.hand.add(card)


def frugal(table, player, question, options):
    """Lays the card that comes nearest to the water."""
    return min(player.hand, key=lambda card: abs(card.holds - table.water))


BOTS = {"frugal": frugal}
