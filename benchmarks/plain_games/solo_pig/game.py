"""Pig against the clock: reach the goal before the turns run out."""


def play(table):
    (player,) = table.players
    player.score = 0
    while table.round < table.rules.turns:
        table.round += 1
        table.pot = 0
        while player.choose("Roll again?", ["roll", "hold"]) == "roll":
            face = table.roll(6)
            table.pot = 0 if face == 1 else table.pot + face
            if face == 1:
                break
        player.score += table.pot
        if player.score >= table.rules.goal:
            return player
    return None
