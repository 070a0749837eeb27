"""Designers' own files for the components of every game."""

import csv
import io
import shlex
from pathlib import Path

import openpyxl
import pytest

import ludometry as lm
from ludometry.analysis.model.loading import built_in_ids, built_in_spec, data_folder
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
    cards = [{"kind": "weapon", "value": 1, "count": 30}]
    assert deck(text, *options).json["components"]["deck"] == cards
    assert "Did you mean `kind`" in deck(text, "--column", "kinde=Art").err
    assert "none is given" in cli("rules", "fallout-war", *options).err
    (tmp_path / "rules.toml").write_text('game = "fallout-war"\ndeck = "mine.csv"\nstart_food = 0')
    assert cli("rules", tmp_path, "--json", *options).json["components"]["deck"] == cards


@pytest.fixture
def german(tmp_path, monkeypatch):
    """Two decks with German headers, a folder that uses one, and a deck with the usual headers."""
    monkeypatch.chdir(tmp_path)
    plain = (DECKS / "plain.csv").read_text()
    Path("plain.csv").write_text(plain)
    Path("alt.csv").write_text(text := plain.replace("kind,value,count", "Art,value,Anzahl"))
    Path("neu.csv").write_text(f"{text.rstrip()}\nweapon,3,20\n")
    Path("mine").mkdir()
    Path("mine/rules.toml").write_text('game = "fallout-war"\ndeck = "../alt.csv"')
    return ["--column", "kind=Art", "--column", "count=Anzahl", "--games", 40, "--json"]


@pytest.mark.parametrize(
    "words",
    [
        "fallout-war --set deck=alt.csv --change deck=neu.csv",
        "fallout-war --set deck=plain.csv --change deck=neu.csv",
        "mine --change deck=neu.csv",
        "mine fallout-war --change deck=neu.csv",
    ],
)
def test_column_reaches_both_sides_of_a_comparison(cli, german, words):
    assert cli("compare", *words.split(), *german).json["changes"] == {"weapon_cards": [10, 7, 23]}


def test_column_need_suit_only_one_of_two_games(cli, german):
    found = cli("compare", "fallout-war", "mine", *german).json
    assert found["changes"] == {"food_cards": [12, 8, 4], "weapon_cards": [10, 7, 3]}


@pytest.mark.parametrize("game", ["fallout-war", "mine"])
def test_column_reaches_varied_files(cli, german, game):
    vary = [word for it in ("plain", "alt", "neu") for word in ("--vary", f"deck={it}.csv")]
    plain, old, new = cli("sweep", game, *vary, *german).json["points"]
    assert plain["metrics"] == old["metrics"] != new["metrics"]


def test_a_tuning_over_files_is_repeated_with_their_columns(cli, german):
    columns = {"kind": "Art", "count": "Anzahl"}
    found = lm.tune("fallout-war", "deck=neu.csv", "max:fights", columns=columns, games=40)
    again = cli(*shlex.split(found.command)[1:], "--json").json["metrics"]
    assert again["fights"]["after"] == found.best.metrics["fights"].to_dict()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sweep fallout-war --vary deck=plain.csv", "no `Art` column"),
        ("tune fallout-war --vary deck=plain.csv --target max:fights", "no `Art` column"),
        ("compare fallout-war --set deck=plain.csv --change start_food=0", "no `Art` column"),
        ("sweep fallout-war --vary start_food=0", "none is given"),
        ("sweep fallout-war --set start_fod=0 --vary deck=neu.csv", "Did you mean `start_food`"),
    ],
)
def test_a_column_that_suits_no_table_is_refused(cli, german, words, message):
    refused = cli(*words.split(), *german)
    assert refused.code == 2
    assert message in refused.err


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
