"""Windfall: turn up cards to fill your basket, and stop before the wasps spoil it.

To find out: is going first too good, and what `head_start` makes up for it?
"""


def play(table):
    for player in table.players:
        player.score = table.rules.head_start * player.seat
    while True:
        table.round += 1
        for player in table.players:
            player.score += pick_fruit(table, player)
            player.record("score", player.score)
            if player.score >= table.rules.goal:
                return player


def pick_fruit(table, player):
    table.tree = table.pile(table.cards("cards"), seen_by="nobody")
    table.tree.shuffle()
    table.basket = table.pile()
    table.fruit = table.stings = 0
    while card := table.tree.draw():
        table.basket.add(card)
        table.fruit += card.fruit
        table.stings += card.stings
        if table.stings >= table.rules.sting_limit:
            return 0
        if player.choose("Pick again?", ["pick", "stop"]) == "stop":
            break
    return table.fruit


def careful(table, player, question, options):
    """Stops at the first sting, or with enough to win."""
    enough = player.score + table.fruit >= table.rules.goal
    return "stop" if enough or (table.stings and table.fruit) else "pick"


BOTS = {"careful": careful}
