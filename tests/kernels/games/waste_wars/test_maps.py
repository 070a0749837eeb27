"""Maps as designers save them, and those that are refused."""

import pytest

import ludometry as lm
from tests.kernels.games.waste_wars.table import GAME, Table, cell

STREETS = "1....3\n.gg.g.\n....g.\n.g....\n.g.gg.\n4....2\n"


def with_map(tmp_path, text, **rules):
    path = tmp_path / "mine.txt"
    path.write_text(text, encoding="utf-8", newline="")
    return GAME.with_rules({"map": path, **rules})


@pytest.mark.parametrize(
    "text",
    [
        STREETS.upper(),
        f"Downtown, draft 2\n\n{STREETS}\n\n",
        "# My map\n" + STREETS,
        "\ufeff" + STREETS.replace("\n", "\r\n"),
        "\n".join(";".join(row) for row in STREETS.split()),
        "\n".join("\t".join(row) for row in STREETS.split()),
    ],
)
def test_a_map_reads_the_same_however_it_is_saved(text, tmp_path):
    assert with_map(tmp_path, text).packed.tobytes() == GAME.packed.tobytes()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1...\n.g.\n...2", "line 2: the map is ragged: this row has 3 cells where others have 4"),
        ("1..\n.g..\n...2", "line 1: the map is ragged"),
        ("1...\n.g..\n....", "mine.txt, line 1: the map has no shed 2"),
        ("1..1\n.g..\n...2", "line 1, column 4: shed 1 is also at mine.txt, line 1, column 1"),
        ("1...\n.#..\n...2", "the map has no bin"),
        ("1...\n.g5.\n...2", "line 2, column 3: `5` is not a map cell"),
        ("xxxx\n1.g.\n...2", "line 1, column 1: `x` is not a map cell"),
        ("1..2\n.g..\nThe end", "line 3, column 1: `t` is not a map cell"),
        ("1.......2\n.g.......", "line 1: this row has 9 cells, but a map is at most 8 by 8"),
        ("1.2\n.g.\n" + "...\n" * 7, "line 9: the map has 9 rows"),
        ("1#..\n.g..\n...2", "line 1, column 1: every road is unreachable from shed 1"),
        ("1..2\n####\n#g##", "line 3, column 2: this bin is unreachable from shed 1"),
        ("1.#.2\n.g###", "line 2, column 2: this bin is unreachable from shed 2"),
        ("Just a title", "line 1: the map has no grid"),
    ],
)
def test_a_bad_map_is_refused_with_the_place_and_the_cause(text, message, tmp_path):
    with pytest.raises(lm.InputError, match=message):
        with_map(tmp_path, text)


@pytest.mark.parametrize("rows", [[], [{"line": "1g2"}], [{"row": 12}]])
def test_rows_from_python_must_be_text(rows):
    with pytest.raises(lm.InputError, match="map"):
        GAME.with_rules({"map": rows})


def test_a_map_needs_only_the_sheds_that_are_used(tmp_path):
    assert lm.simulate(with_map(tmp_path, "1..2\n#g##"), 50).metrics["bags_collected"].mean > 0
    with pytest.raises(lm.InputError, match="no shed 3"):
        with_map(tmp_path, "1..2\n#g##", seats=3)


def test_a_route_costs_its_fewest_cards_without_a_jolt():
    table = Table()
    start = table.state.crews[0].pose
    sound, crippled = table.rules.cost[:, start]
    assert (sound[cell("b2")], sound[cell("c2")]) == (1, 2)
    assert (sound[cell("e1")], crippled[cell("e1")]) == (3, 4)  # half, full, half
    assert sound[cell("d1")] == 3  # half, full would arrive too fast
