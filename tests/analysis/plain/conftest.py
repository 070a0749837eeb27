import itertools
import textwrap
from pathlib import Path

import pytest

import ludometry as lm


@pytest.fixture(scope="session")
def reef():
    return lm.load(Path(__file__).parents[2] / "stored/plain-1")


@pytest.fixture(scope="session")
def kuhn():
    return lm.load(Path(__file__).parent / "kuhn")


@pytest.fixture
def written(tmp_path):
    """Writes a game's folder. `cards="..."` is cards.csv."""
    numbers = itertools.count()

    def write(code, rules="", **tables):
        folder = tmp_path / f"game{next(numbers)}"
        folder.mkdir()
        (folder / "game.py").write_text(textwrap.dedent(code).lstrip())
        (folder / "rules.toml").write_text(f"format = 1\n{rules}\n")
        for name, text in tables.items():
            (folder / f"{name}.csv").write_text(text, encoding="utf-8")
        return folder

    return write
