"""What a changed game's report says was changed."""

from pathlib import Path

import ludometry as lm
from ludometry.analysis.reports.changes import changes_in, edits_in

STORED = Path(__file__).parents[2] / "stored"


def test_a_changed_reading_is_told_as_a_rule():
    assert changes_in(lm.load("no-mans-land")) == []
    (said,) = changes_in(lm.load(STORED / "changed-1"))
    assert "rolled again: shell_wrap is reroll (was " in said


def test_a_changed_cell_is_named_and_another_table_is_not_spelt_out():
    game = lm.load("car-cult")
    (said,) = changes_in(game.with_rules({"weapons.cannon.damage": 1}))
    assert said.endswith("weapons.cannon.damage is 1 (was 2).")
    rows = [dict(it) for it in game.components["weapons"]]
    rows.append(rows[0] | {"weapon": "pistol"})
    assert changes_in(game.with_rules({"weapons": rows})) == [
        "The weapons table is not the original's."
    ]


def test_an_edit_to_copied_code_is_found_and_a_comment_is_none(tmp_path):
    lm.new(tmp_path, "no-mans-land", code=True)
    shells = tmp_path / "game/shells.py"
    shells.write_text(f"# mine\n{shells.read_text()}")
    assert changes_in(lm.load(tmp_path)) == []
    shells.write_text(shells.read_text().replace("range(", "range(1 + ", 1))
    game = lm.load(tmp_path)
    ((file, name), lines), *others = edits_in(game).items()
    assert (file, others) == ("shells.py", [])
    assert [it[0] for it in lines.splitlines() if "range(1 + " in it] == ["+"]
    assert changes_in(game) == [f"The code differs from the built-in game's in {name} (shells.py)."]
