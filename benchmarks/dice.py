"""How long `ludometry dice` takes, beside importing icepool and starting the command line."""

import statistics
from pathlib import Path

from benchmarks.processes import python

DECK = Path(__file__).parent.parent / "tests/samples/decks/plain.csv"
QUESTIONS = (
    ["3d6+2 > 2d8"],
    ["4d6kh3"],
    ["d10!"],
    ["hits({1..8}d8, 6)"],
    ["20d20"],
    ["draw(5, food >= 1 and weapon >= 1)", "--deck", str(DECK)],
)
PEERS = (["-c", "import icepool"], ["-m", "ludometry", "dice", "--help"])
TURNS = 9


def dice() -> None:
    commands = [*PEERS, *(["-m", "ludometry", "dice", *words] for words in QUESTIONS)]
    turns = [[python(*words)[0] for words in commands] for _ in range(TURNS)]
    icepool, start, *ours = map(statistics.median, zip(*turns, strict=True))
    print("\n| `dice` | Times the two together |\n|---|---|")
    for words, seconds in zip(QUESTIONS, ours, strict=True):
        print(f"| `{words[0]}` | {seconds / (icepool + start):.1f} |")
    print(f"\nImporting icepool takes {icepool:.2f} s, and `ludometry dice --help` {start:.2f} s.")


if __name__ == "__main__":
    dice()
