"""Which of a folder's files are a game's code."""

import pytest

from ludometry.analysis.model.code import code_files


@pytest.mark.parametrize(
    ("line", "needed"),
    [
        ("from .parts import scoring", ["parts/scoring.py"]),
        ("import parts.scoring", ["parts/scoring.py"]),
        ('BOARD = (HERE / "data" / name).read_text()', ["data/board.json"]),
        ('BOARD = open("data/board.json")', ["data/board.json"]),
        ('MAP = open(f"map{size}.json")', ["map1.json"]),
        ("# the reports and data of its parts", []),
    ],
)
def test_whatever_the_code_names_is_part_of_it(tmp_path, line, needed):
    for name in ("parts/scoring.py", "data/board.json", "reports/game.html", "map1.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("1")
    (tmp_path / "game.py").write_text(f"{line}\n")
    assert sorted(code_files(tmp_path)) == sorted(["game.py", *needed])
