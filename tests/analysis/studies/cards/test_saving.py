import csv

import openpyxl
import pytest

import ludometry as lm

TABLE = """My cards;;;

Name;Points;Cost;Text
=Titan();7;2;@home
Ant;3;2;007
Bee;3;2;1-2
Cat;3;2;Größe
"""


@pytest.fixture
def game(card_game):
    return card_game("market", {}, table=TABLE)


def run(game, out, **more):
    return lm.cards(game, players="greedy", games=200, threads=1, out=out, **more)


def test_a_workbook_has_their_cells_as_text_beside_ours(game, tmp_path):
    found = run(game, tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.rows)
    title, _, header, titan, ant, *_ = ([it.value for it in row] for row in rows)
    assert (title[0], header[:5]) == ("My cards", ["Name", "Points", "Cost", "Text", "verdict"])
    assert (titan[:5], ant[3]) == (["=Titan()", 7, 2, "@home", "too-strong"], "007")
    assert rows[3][0].data_type == "s"
    assert titan[header.index("without")] == round(found.frame["without"][0], 4)


def test_a_csv_holds_no_formula_and_may_be_written_again(game, tmp_path):
    run(game, tmp_path / "out.csv").save(tmp_path / "out.csv")
    rows = list(csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert rows[3][:5] == ["'=Titan()", "7", "2", "'@home", "too-strong"]
    assert rows[6][3] == "Größe"


def test_their_files_are_never_replaced(game, tmp_path):
    theirs = game.code_file.with_name("cards.csv")
    for out in (theirs, theirs.with_suffix(".xlsx")):
        with pytest.raises(lm.InputError, match="the game's own table"):
            run(game, out, force=True)
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    with pytest.raises(lm.InputError, match="--force"):
        run(game, tmp_path / "notes.csv")
    assert theirs.read_text("utf-8") == TABLE
