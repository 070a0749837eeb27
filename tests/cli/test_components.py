"""Designers' own files for the components of every game."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

import ludometry as lm
from ludometry.analysis.loading import built_in_ids, built_in_spec, data_folder
from ludometry.analysis.studies.saving import save_folder

DECKS = Path(__file__).parents[1] / "samples" / "decks"
TABLES = [
    (game, name, component.file)
    for game in built_in_ids()
    for name, component in built_in_spec(game).components.items()
    if component.columns
]


@pytest.fixture
def deck(cli, tmp_path):
    def rules(text, *options):
        (tmp_path / "mine.csv").write_text(text)
        sets = ("--set", f"deck={tmp_path}/mine.csv", "--set", "start_food=0")
        return cli("rules", "fallout-war", *sets, "--json", *options)

    return rules


@pytest.mark.parametrize("path", sorted(DECKS.iterdir()), ids=lambda path: path.name)
def test_every_sample_deck_is_the_same_deck(cli, path):
    found = cli("rules", "fallout-war", "--set", f"deck={path}", "--json").json
    assert [tuple(row.values()) for row in found["components"]["deck"]] == [
        *[("food", 1, 12), ("food", 2, 8), ("food", 3, 4)],
        *[("weapon", 1, 10), ("weapon", 2, 7), ("weapon", 3, 3)],
        *[("irrigation", None, 4), ("fission", None, 4), ("bunker", None, 4)],
        ("monument", None, 10),
    ]


@pytest.mark.parametrize(("game", "name", "file"), TABLES)
def test_a_component_is_the_same_however_it_was_saved(tmp_path, game, name, file):
    header, *body = csv.reader((data_folder(game) / file).read_text().splitlines())
    rows = [["Draft 3"], [], [f" {text.upper()} " for text in header[::-1]]]
    rows += [line for row in body for line in (row[::-1], [""] * len(row))]
    csv.writer(text := io.StringIO(), delimiter=";").writerows(rows)
    (tmp_path / "a.csv").write_bytes(text.getvalue().encode("utf-16"))
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([float(cell) if cell.isdecimal() else cell for cell in row])
    book.save(tmp_path / "a.xlsx")
    usual = lm.load(game)
    for saved in ("a.csv", "a.xlsx"):
        assert usual.with_rules({name: tmp_path / saved}).components == usual.components


@pytest.mark.parametrize("count", ["qty", "Quantity", "Copies", "@count", "#count", "Duplication"])
def test_a_blank_count_is_one_and_equal_cards_add_up(deck, count):
    found = deck(f"kind,value,{count}\nweapon,1,30\nWeapon ,1,\nfood,2,0\n").json
    assert found["components"]["deck"] == [{"kind": "weapon", "value": 1, "count": 31}]


def test_a_remark_beside_an_unlabelled_total_is_not_a_card(deck):
    cards = "food,1,10\nfood,2,10\nweapon,1,10\nbunker,,10\n"
    found = deck(f"kind,value,count,notes\n{cards},,40,enough?\n").json
    assert sum(row["count"] for row in found["components"]["deck"]) == 40


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "kind,value,count\nfood,1,30\nfoood,1,3",
            "row 3: `kind`: unknown option `foood`. Did you",
        ),
        ("kind,value,count\nfood,1,2.5", "row 2: `count` must be a whole number"),
        ("kind,value,count\nfood,1,-2", "row 2: `count` must be a whole number"),
        ("Art,value,count\nfood,1,30", "row 1: no `kind` column"),
        ("kind,value,Anzahl\nfood,1,30", "add --column 'count=Anzahl'"),
    ],
)
def test_a_bad_deck_names_the_file_the_row_and_the_fix(deck, text, message):
    finished = deck(text)
    assert finished.code == 2
    assert "mine.csv" in finished.err
    assert message in finished.err


def test_column_names_the_headers_of_a_deck(deck, cli, tmp_path):
    text, options = "Art,value,Anzahl\nweapon,1,30", ["--column", "kind=Art"]
    options += ["--column", "deck.count=Anzahl"]
    cards = {"deck": [{"kind": "weapon", "value": 1, "count": 30}]}
    assert deck(text, *options).json["components"] == cards
    assert "Did you mean `kind`" in deck(text, "--column", "kinde=Art").err
    assert "none is given" in cli("rules", "fallout-war", *options).err
    (tmp_path / "rules.toml").write_text('game = "fallout-war"\ndeck = "mine.csv"\nstart_food = 0')
    assert cli("rules", tmp_path, "--json", *options).json["components"] == cards


def test_a_name_like_a_formula_is_written_as_text_and_read_back(tmp_path):
    usual = lm.load("car-cult")
    garage = usual.components["garage"]
    game = usual.with_rules({"garage": [*garage, {**garage[0], "car": "=sum(a1)"}]})
    save_folder(game, tmp_path, "A copy", force=False)
    assert "\n'=sum(a1)," in (tmp_path / "tuned-garage.csv").read_text()
    assert lm.load(tmp_path).components == game.components


@pytest.mark.parametrize("dash", ["-", "\N{EN DASH}", "\N{EM DASH}"])
def test_a_dash_is_no_value_but_is_never_a_count_of_one(deck, dash):
    found = deck(f"kind,value,count\nweapon,1,30\nbunker,{dash},4\n").json
    assert found["components"]["deck"][1] == {"kind": "bunker", "value": None, "count": 4}
    refused = deck(f"kind,value,count\nweapon,1,30\nbunker,,{dash}\n")
    assert refused.code == 2
    assert "`count` must be a whole number" in refused.err
