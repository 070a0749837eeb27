"""What a newcomer waits for, with an empty cache, beside the first release."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from benchmarks.processes import python
from benchmarks.racing import spread

RELEASE = "9a09ec9"
WAITS = {
    "`simulate` of Waste Wars": (("simulate", "waste-wars"), 3),
    "`report` of Fallout War": (("report", "fallout-war", "--out", "pages"), 1),
}
"""The words of a command, and the turns that each side takes."""


def _unpacked(commit: str, folder: Path) -> Path:
    """A commit's package, as it would be installed. Both sides use this Python's libraries."""
    source, package = folder / "source", folder / "ludometry"
    source.mkdir(parents=True)
    files = subprocess.run(["git", "archive", commit], check=True, capture_output=True).stdout
    subprocess.run(["tar", "-x", "-C", source], input=files, check=True)
    (source / "ludometry").rename(package)
    for name in ("kernels", "analysis", "data", "notebooks"):
        (package / name).unlink(missing_ok=True)
        (source / name).rename(package / name)
    python("-m", "compileall", "-q", str(package))
    return folder


def _seconds(release: Path, words: tuple[str, ...]) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return python("-m", "ludometry", *words, "--threads", "1", cache=cache, within=release)[0]


def first_runs() -> None:
    print(f"\n| A first run, on one core | Part of {RELEASE}'s time | Seconds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sides = [_unpacked(it, Path(folder, it)) for it in ("HEAD", RELEASE)]
        for name, (words, turns) in WAITS.items():
            pairs = [[_seconds(it, words) for it in sides] for _ in range(turns)]
            ratios, usual = (
                [new / old for new, old in pairs],
                statistics.median(it[0] for it in pairs),
            )
            print(f"| {name} | {spread(ratios)} | {usual:.0f} |", flush=True)
