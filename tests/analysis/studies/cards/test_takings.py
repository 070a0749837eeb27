"""Which choices take a card, in games written in different ways."""

import textwrap

import pytest

import ludometry as lm

CARDS = {"Ant": 3, "Bee": 3, "Cat": 3, "Dog": 3, "Eel": 3, "Fox": 3, "Gnu": 3, "Titan": 7}
FRAME = """
def play(table):
    cards = table.cards("cards")
    table.random.shuffle(cards)
    scores = []
    for player in table.players:
        own = [cards.pop() for _ in range(3)]
{}
        player.record("titans", sum(card.name == "Titan" for card in kept))
        scores.append(sum(card.points for card in kept) + table.random.gauss(0, 2))
    return table.players[scores.index(max(scores))]
"""
TAKING = {
    "cards": 'kept = [player.choose("Take", own)]',
    "names": """
        name = player.choose("Take", [card.name for card in own])
        kept = [card for card in own if card.name == name]
    """,
    "tuples": """
        verb, card = player.choose("Do", [(verb, it) for it in own for verb in ("buy", "burn")])
        kept = player.kept = [card] * (verb == "buy")
    """,
    "yes": """
        kept = player.kept = []
        for card in own:
            if player.choose(f"Pay 2 for {card.name}?", ["yes", "no"]) == "yes":
                kept.append(card)
    """,
    "then discarding": """
        kept = player.kept = [player.choose("Buy", own)]
        for _ in range(2):
            player.choose("Show a card", kept, or_pass=True)
    """,
}


def written(card_game, body):
    return card_game(FRAME.format(textwrap.indent(textwrap.dedent(body), " " * 8)), CARDS)


def titan_in(game):
    return lm.cards(game, players="random", games=300, threads=1).cards[-1]


@pytest.mark.parametrize("way", TAKING)
def test_a_card_is_forbidden_and_forced_however_it_is_offered(card_game, way):
    players = "random:without=titan,random:forced=Titan"
    run = lm.simulate(written(card_game, TAKING[way]), games=300, players=players, threads=1)
    assert run.metrics["titans_1"].mean == 0
    assert run.metrics["titans_2"].mean == pytest.approx(3 / 8, abs=0.07)


def test_a_hand_in_a_local_variable_is_dealt(card_game):
    body = """
        kept = list(own)
        while own:
            own.remove(player.choose("Play", own))
    """
    titan = titan_in(written(card_game, body))
    assert (titan.taken, titan.verdict) == (None, "too-strong")


def test_cards_that_are_won_are_not_taken_for_dealt(card_game):
    body = 'kept = player.kept = [own[player.choose("Which place?", range(3))]]'
    titan = titan_in(written(card_game, body))
    assert (titan.forced, titan.verdict) == (None, "cannot-tell")
