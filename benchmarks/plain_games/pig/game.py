"""Pig: roll as often as you dare. A 1 loses the pot, and the first to the goal wins."""


def play(table):
    for player in table.players:
        player.score = 0
    while True:
        table.round += 1
        for player in table.players:
            table.pot = 0
            while player.choose("Roll again?", ["roll", "hold"]) == "roll":
                face = table.roll(6)
                table.pot = 0 if face == 1 else table.pot + face
                if face == 1:
                    break
            player.score += table.pot
            if player.score >= table.rules.goal:
                return player
