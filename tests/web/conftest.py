from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import pytest

import ludometry as lm

TRAP = "<img src=x onerror=alert(1)>"
DARE = """\
def play(table):
    for player in table.players:
        player.secret_word = f"swordfish{player.seat + 1}"
    for player in table.players:
        card = player.choose("Which card?", table.cards("cards"))
        player.score = card.power + table.roll(6) + table.rules.bonus * player.seat
        player.record("score", player.score)
    best = max(player.score for player in table.players)
    return [player for player in table.players if player.score == best]


BOTS = {"first": lambda table, player, question, options: options[0]}
"""
RULES = """\
format = 1
title = "Dare <b>me</b>"
learning_decisions = 6000

[parameters]
bonus = { default = 0, range = [0, 20], meaning = "Points that the second seat starts with" }
"""


@dataclass
class Served:
    folder: Path
    url: str

    def address(self, game):
        return f"{self.url}&game={quote(game)}"


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """An app on a free port of this machine, started in an empty folder."""
    folder = tmp_path_factory.mktemp("app")
    with chdir(folder):
        app = lm.app(browser=False, threads=1, wait=False)
    with app:
        yield Served(folder, app.url)


@pytest.fixture
def dare(served, tmp_path):
    """A game of one card each, beside the app. One card is the best, and its name is a trap."""
    folder = served.folder / tmp_path.name
    folder.mkdir()
    (folder / "game.py").write_text(DARE)
    (folder / "rules.toml").write_text(RULES)
    (folder / "cards.csv").write_text(f"Name,Power\nMouse,1\n{TRAP},5\nCat,2\n")
    return folder
