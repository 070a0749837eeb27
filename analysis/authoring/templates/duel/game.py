"""Quarterstaff: both pick a move in secret, and a move is spent until you rest.

To find out: which moves are worth making, and is resting too safe?
"""


def play(table):
    for player in table.players:
        player.health = table.rules.health
        player.ready = player.pile(table.cards("cards"), seen_by="all")
        player.spent = player.pile(seen_by="all")

    first, second = table.players
    while first.health > 0 and second.health > 0 and table.round < table.rules.last_round:
        table.round += 1
        # A local variable is seen by nobody, so the second to choose learns nothing.
        one, other = (player.choose("Your move?", player.ready) for player in table.players)
        second.health -= damage(one, other)
        first.health -= damage(other, one)
        spend(first, one)
        spend(second, other)

    table.record("knockout", min(first.health, second.health) <= 0)
    if first.health == second.health:
        return None
    return first if first.health > second.health else second


def damage(move, against):
    """A guard stops a blow at its own height, and a quicker blow that lands spoils a slower one."""
    if move.aims and move.aims == against.guards:
        return 0
    if against.damage and against.speed > move.speed and against.aims != move.guards:
        return 0
    return move.damage


def spend(player, move):
    if move.rests:
        player.spent.move_to(player.ready)
    else:
        player.spent.add(player.ready.remove(move))


def brawler(table, player, question, options):
    """Makes its quickest blow, and rests when it has none left."""
    return max(options, key=lambda move: (move.damage > 0, move.speed, move.rests))


BOTS = {"brawler": brawler}
