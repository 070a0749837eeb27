"""Small card games, each written as a designer would write it."""

import itertools

import pytest

import ludometry as lm

MARKET = """
def play(table):
    cards = list(dict.fromkeys(table.cards("cards")))
    for player in table.players:
        player.kept = player.pile(seen_by="all")
    for _ in range(2):
        for player in table.players:
            player.kept.add(player.choose("Take a card", table.random.sample(cards, 3)))
    scores = [score(player.kept) + table.random.gauss(0, 2) for player in table.players]
    return table.players[scores.index(max(scores))]


def score(kept):
    names = {card.name for card in kept}
    return sum(card.points - card.cost for card in kept) + 6 * ({"Lock", "Key"} <= names)


def greedy(table, player, question, options):
    options = table.random.sample(options, len(options))
    return max(options, key=lambda card: card.points - card.cost)


BOTS = {"greedy": greedy}
"""

DEAL = """
def play(table):
    deck = table.pile(table.cards("cards"), seen_by="nobody")
    deck.shuffle()
    for player in table.players:
        player.hand = player.pile([deck.draw(), deck.draw()])
        player.score = table.random.gauss(0, 2)
    for _ in range(2):
        for player in table.players:
            card = player.hand.remove(player.choose("Play a card", player.hand))
            player.score += card.points - card.cost
    return max(table.players, key=lambda player: player.score)
"""

HEROES = """
BEATS = {("Rock", "Scissors"): 0.9, ("Scissors", "Paper"): 0.7, ("Paper", "Rock"): 0.7}


def play(table):
    heroes = table.cards("cards")
    one, other = [player.choose("Pick a hero", heroes) for player in table.players]
    chance = BEATS.get((one.name, other.name)) or 1 - BEATS.get((other.name, one.name), 0.5)
    chance += (one.points - one.cost - other.points + other.cost) / 10
    return table.players[table.random.random() > chance]
"""

THINNING = """
def play(table):
    junk, gem, broom = dict.fromkeys(table.cards("cards"))
    for player in table.players:
        player.deck = player.pile([junk, junk, gem])
        player.score = table.random.gauss(0, 1)
        bought = player.choose("Buy a card", [gem, broom])
        player.deck.add(bought)
        if bought == broom:
            for _ in range(3):
                if swept := player.choose("Sweep a card", player.deck, or_pass=True):
                    player.deck.remove(swept)
        player.score += sum(card.points for card in player.deck) / len(player.deck)
    return max(table.players, key=lambda player: player.score)
"""

CODE = {"market": MARKET, "deal": DEAL, "heroes": HEROES, "thinning": THINNING}


@pytest.fixture
def card_game(tmp_path):
    """Writes and loads one of those games, or any code, with cards given as name: points."""
    numbers = itertools.count()

    def make(code, points, rules="", table=None):
        folder = tmp_path / f"game{next(numbers)}"
        folder.mkdir()
        rows = "".join(f"{name},{value},2\n" for name, value in points.items())
        (folder / "cards.csv").write_text(table or f"Name,Points,Cost\n{rows}", "utf-8")
        (folder / "game.py").write_text(CODE.get(code, code))
        (folder / "rules.toml").write_text(f"format = 1\n{rules}\n")
        return lm.load(folder)

    return make
