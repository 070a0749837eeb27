"""Estate Sale: bid in secret for each lot, collect sets, and keep some coins for the end.

To find out: how much is it worth to win the tied bids, and which rule for `ties` is fair?
"""

from collections import Counter


def play(table):
    table.to_come = table.pile(table.cards("cards"), seen_by="nobody")
    table.to_come.shuffle()
    for player in table.players:
        player.coins = table.rules.purse
        player.lots = player.pile(seen_by="all")

    while table.to_come and table.round < table.rules.lots_each * len(table.players):
        table.round += 1
        table.lot = table.to_come.draw()
        # A local variable is seen by nobody, so these bids are sealed.
        bids = {it: it.choose("Your bid?", range(it.coins + 1)) for it in table.players}
        price = max(bids.values())
        buyer = break_tie(table, [player for player in bids if bids[player] == price])
        buyer.coins -= price
        buyer.lots.add(table.lot)
        table.tell(f"{buyer} buys the {table.lot} for {price}")

    scores = {player: score(table, player) for player in table.players}
    for player in table.players:
        player.record("score", scores[player])
    return [player for player in scores if scores[player] == max(scores.values())]


def break_tie(table, bidders):
    return bidders[0] if table.rules.ties == "first-seat" else table.random.choice(bidders)


def score(table, player):
    kinds = Counter(lot.kind for lot in player.lots)
    pairs = sum(count // 2 for count in kinds.values())
    worth = sum(lot.worth for lot in player.lots)
    return worth + pairs * table.rules.pair_bonus + player.coins // table.rules.coins_a_point


def appraiser(table, player, question, options):
    """Bids what the lot is worth, if it can."""
    return max(0, min(table.lot.worth, player.coins))


BOTS = {"appraiser": appraiser}
