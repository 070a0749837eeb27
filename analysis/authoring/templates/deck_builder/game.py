"""Night Market: your stalls earn coins, coins buy better stalls, and the most fame wins.

To find out: which cards do good players never buy, and at what cost would they?
"""


def play(table):
    cards = table.cards("cards")
    table.market = table.pile(cards)
    start = [card for card in dict.fromkeys(cards) for _ in range(card.start)]
    for player in table.players:
        player.deck = player.pile(start, seen_by="nobody")
        player.deck.shuffle()
        player.hand = player.pile(seen_by="all")
        player.discards = player.pile(seen_by="all")
        player.fame = sum(card.fame for card in start)

    for _ in range(table.rules.nights):
        table.round += 1
        for player in table.players:
            take_turn(table, player)

    for player in table.players:
        player.record("fame", player.fame)
    most = max(player.fame for player in table.players)
    return [player for player in table.players if player.fame == most]


def take_turn(table, player):
    to_draw = table.rules.hand_size
    while to_draw > 0 and (card := draw(player)):
        player.hand.add(card)
        to_draw += card.draws - 1
    table.coins = sum(card.coins for card in player.hand)

    buys = [("buy", card) for card in table.market if card.cost <= table.coins]
    closures = [("close", card) for card in player.hand]
    match player.choose("Buy a card, or close one for good?", buys + closures, or_pass=True):
        case ("buy", card):
            player.discards.add(table.market.remove(card))
            player.fame += card.fame
        case ("close", card):
            player.hand.remove(card)
            player.fame -= card.fame
    player.hand.move_to(player.discards)


def draw(player):
    if not player.deck:
        player.discards.move_to(player.deck)
        player.deck.shuffle()
    return player.deck.draw()


def thrifty(table, player, question, options):
    """Buys coins for the first half of the game, and fame after that."""
    column = "coins" if 2 * table.round <= table.rules.nights else "fame"
    buys = [it for it in options if it and it[0] == "buy" and getattr(it[1], column)]
    return max(buys, key=lambda it: getattr(it[1], column), default=None)


BOTS = {"thrifty": thrifty}
