"""Picnic: everyone keeps one card, passes the rest to the left, and packs the best hamper.

To find out: is any card always the right one to keep, and how few points would stop that?
"""


def play(table):
    deck = table.pile(table.cards("cards"), seen_by="nobody")
    deck.shuffle()
    for player in table.players:
        player.hand = player.pile(deck.draw() for _ in range(table.rules.hand_size))
        player.hamper = player.pile(seen_by="all")

    for _ in range(table.rules.hand_size):
        table.round += 1
        # All choose before any card is shown.
        kept = {player: player.choose("Keep a card", player.hand) for player in table.players}
        passed = {player: table.pile(seen_by="nobody") for player in table.players}
        for player in table.players:
            player.hamper.add(player.hand.remove(kept[player]))
            player.hand.move_to(passed[player])
        for player in table.players:
            passed[player].move_to(player.rivals[0].hand)

    scores = {player: score(player) for player in table.players}
    for player in table.players:
        player.record("score", scores[player])
    return [player for player in scores if scores[player] == max(scores.values())]


def score(player):
    """Points for each card, more for each pair, and more for having the most of one."""
    total = 0
    for card in dict.fromkeys(player.hamper):
        count = player.hamper.count(card)
        has_most = all(count > rival.hamper.count(card) for rival in player.rivals)
        total += count * card.points + count // 2 * card.pair + has_most * card.most
    return total


def hungry(table, player, question, options):
    """Keeps the card that scores the most at once, and never looks at a rival."""
    return max(options, key=lambda it: it.points + player.hamper.count(it) % 2 * it.pair)


BOTS = {"hungry": hungry}
