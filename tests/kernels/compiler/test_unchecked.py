"""The tests play the built-in games checked, and users play them unchecked."""

import os
import subprocess
import sys

import pytest

import ludometry as lm
from ludometry.analysis.model.loading import built_in_ids

SCRIPT = """
import sys, ludometry as lm
assert not lm.load(sys.argv[1]).code.checked
for players in ("baseline", "random"):
    sys.stdout.buffer.write(lm.simulate(sys.argv[1], 2000, players=players).frame.values.tobytes())
"""


@pytest.mark.parametrize("game", built_in_ids())
def test_a_built_in_game_plays_the_same_games_unchecked(game):
    env = os.environ | {"NUMBA_BOUNDSCHECK": "0"}
    unchecked = subprocess.check_output([sys.executable, "-c", SCRIPT, game], env=env)
    runs = [lm.simulate(game, 2000, players=players) for players in ("baseline", "random")]
    same = unchecked == b"".join(run.frame.values.tobytes() for run in runs)
    assert same
