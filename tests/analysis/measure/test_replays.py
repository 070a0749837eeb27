"""What a replay says of the game's end."""

from dataclasses import replace

import pytest

import ludometry as lm


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ({"win_1": 0, "win_2": 1}, "Seat 2 wins."),
        ({"win_1": 0.5, "win_2": 0.5}, "Seats 1 and 2 share the win."),
        ({"win_1": 0.25, "win_2": 0.75}, "The win is shared: 25% to seat 1 and 75% to seat 2."),
        ({"win_1": 0, "win_2": 0}, "Nobody wins."),
        ({"capped": 1}, "The game is cut short as endless"),
    ],
)
def test_a_replay_says_who_won(pig, ending, words):
    game = lm.replay(pig)
    game = replace(game, metrics=game.metrics | ending)
    assert words in str(game)
    assert words in game.to_html()
