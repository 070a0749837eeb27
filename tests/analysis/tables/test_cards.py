from collections import Counter
from pathlib import Path

import pytest

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables.cards import read_cards

DECKS = sorted((Path(__file__).parents[2] / "samples/decks").iterdir())


def read(tmp_path, text, **overrides):
    (tmp_path / "deck.csv").write_text(text)
    return read_cards(tmp_path / "deck.csv", overrides)


@pytest.mark.parametrize("path", DECKS, ids=lambda path: path.name)
def test_every_saving_of_one_deck_gives_the_same_cards(path):
    cards = Counter()
    for row in read_cards(path).rows:
        cells = {header.lower(): cell for header, cell in row.cells.items()}
        cards[cells["kind"].lower(), cells["value"]] += row.count
    assert (cards.total(), cards["food", 2], cards["monument", 0], len(cards)) == (66, 8, 10, 10)


def test_a_title_a_side_table_and_a_card_called_count(tmp_path):
    text = "My deck;draft\n\nId;Title;Cost;Qty;;Note\n1;Count;1,5;2;;x\n2;Page;-;;;\n"
    table = read(tmp_path, text)
    assert (table.name, table.count, table.numeric) == ("Title", "Qty", {"Id", "Cost"})
    assert [(*row.cells.values(), row.count) for row in table.rows] == [
        (1, "Count", 1.5, 2),
        (2, "Page", 0, 1),
    ]


def test_an_unusual_count_is_named(tmp_path):
    text = "Art,Anzahl\nBrot,3\nAxt,2\n"
    assert read(tmp_path, text).count is None
    assert [row.count for row in read(tmp_path, text, count="anzahl").rows] == [3, 2]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("food,12\nweapon,3\n", "no header"),
        ("name,count\n", "no cards"),
        ("name,count\nfood,2.5\n", "row 2: `count` must be a whole number"),
        ("name,count,qty\nfood,2,3\n", "could each be the count"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, text, said):
    with pytest.raises(InputError, match=said):
        read(tmp_path, text)


def test_counts_may_be_written_in_the_names(tmp_path):
    table = read(tmp_path, "card,cost\n3x Gull,1\nCrab (x5),2\nEel,2\n")
    assert [(row.cells["card"], row.count) for row in table.rows] == [
        ("Gull", 3),
        ("Crab", 5),
        ("Eel", 1),
    ]


def test_a_bare_number_before_every_name_is_asked_about(tmp_path):
    with pytest.raises(InputError, match="`3 Gull` may begin with a count"):
        read(tmp_path, "card\n3 Gull\n5 Crab\n")
    assert [row.count for row in read(tmp_path, "card\n3 Gull\n5 Crab\n", count="").rows] == [1, 1]
