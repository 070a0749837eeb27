"""Nomination Whist, a traditional game, as one deal from a short pack.

Say how many tricks you will take, follow suit, and score a bonus if you were right.
To find out: which seat is best placed, and does the `hook` change that?
"""


def play(table):
    pack = table.pile(table.cards("cards"), seen_by="nobody")
    pack.shuffle()
    for player in table.players:
        player.hand = player.pile(pack.draw() for _ in range(table.rules.hand_size))
        player.bid, player.tricks = None, 0
    table.trick, table.played = table.pile(), table.pile()

    for player in table.players:
        player.bid = player.choose("How many tricks?", allowed_bids(table, player))
    leader = table.players[0]
    while leader.hand:
        table.round += 1
        leader = play_trick(table, leader)
        leader.tricks += 1

    scores = {}
    for player in table.players:
        exact = player.tricks == player.bid
        scores[player] = player.tricks + exact * table.rules.exact_bonus
        player.record("exact", exact)
    return [player for player in scores if scores[player] == max(scores.values())]


def allowed_bids(table, player):
    """With the hook, the last bid may not bring the total to the number of tricks."""
    bids = range(table.rules.hand_size + 1)
    if not table.rules.hook or player is not table.players[-1]:
        return bids
    return [bid for bid in bids if bid + sum(it.bid for it in player.rivals) != len(player.hand)]


def play_trick(table, leader):
    order = [leader, *leader.rivals]
    for player in order:
        following = [card for card in player.hand if card.suit == suit_led(table)]
        card = player.choose("Play a card", following or player.hand)
        table.trick.add(player.hand.remove(card))
    best = max(table.trick, key=lambda card: strength(table, card))
    winner = order[table.trick.index(best)]
    table.trick.move_to(table.played)
    return winner


def suit_led(table):
    return table.trick[0].suit if table.trick else None


def strength(table, card):
    return card.suit == table.rules.trumps, card.suit == suit_led(table), card.rank


def counter(table, player, question, options):
    """Bids its aces and high trumps, and plays high until it has made its bid."""
    if question == "How many tricks?":
        sure = sum(it.rank >= (11 if it.suit == table.rules.trumps else 14) for it in player.hand)
        return min(options, key=lambda bid: abs(bid - sure))
    pick = min if player.tricks == player.bid else max
    return pick(options, key=lambda card: strength(table, card))


BOTS = {"counter": counter}
