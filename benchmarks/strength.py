"""Prints how `search` does against `baseline` and the other styles, with seats rotated.

python -m benchmarks.strength [GAME...]
"""

import sys
import tempfile
from pathlib import Path

import ludometry as lm
from ludometry.analysis.display.wording import listed, phrase
from ludometry.analysis.measure.contests import Contest, play
from ludometry.analysis.measure.study import Bench

GAMES = {
    "no-mans-land": 4000,
    "fallout-war": 2400,
    "waste-what": 800,
    "waste-wars": 300,
    "car-cult": 200,
}
SEARCH = "search:200"


def row(game: lm.Game, games: int) -> str:
    bench = Bench(game, store=False)
    rungs = ("baseline", "search:12", "search:50", SEARCH)
    plain, *ladder = play(bench, [Contest(rung) for rung in rungs], games)
    cells = [phrase(it.share, True) for it in ladder]
    if game.spec.cooperative:
        gain = f"{phrase(ladder[-1].gain_over(plain), True, True)} over `baseline`"
        return f"| {game.title} | {games:,} | {' | '.join(cells)} | {gain} |"
    gains = []
    for style in [name for name in game.spec.styles if name != "baseline"]:
        before, after = play(
            bench, [Contest("baseline", style), Contest(SEARCH, style)], games // 3
        )
        gains.append(f"`{style}` {phrase(after.gain_over(before), True, True)}")
    return f"| {game.title} | {games:,} | {' | '.join(cells)} | {listed(gains)} |"


def pig(games: int = 2000) -> str:
    with tempfile.TemporaryDirectory() as folder:
        lm.new(Path(folder))
        (played,) = play(Bench(lm.load(folder), store=False), [Contest("search:1000")], games)
    return f"\nPig, `search:1000` against holding at 20: {phrase(played.share, True)} in {games:,}."


if __name__ == "__main__":
    print(f"| Game | Games | `search:12` | `search:50` | `{SEARCH}` |", end="")
    print(" Its gain over `baseline` against each other style |\n|---|---|---|---|---|---|")
    for name in sys.argv[1:] or [*GAMES, "pig"]:
        print(pig() if name == "pig" else row(lm.load(name), GAMES[name]), flush=True)
