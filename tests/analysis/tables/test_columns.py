import csv
import io
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.tables import limits, read_columns, read_text
from ludometry.analysis.tables.table import parse_overrides, read_sheets

DECKS = Path(__file__).parents[2] / "samples" / "decks"
COLUMNS = {"kind": ["type"], "value": [], "count": ["qty", "quantity", "copies"]}
DECK = {
    **{("food", "1"): 12, ("food", "2"): 8, ("food", "3"): 4},
    **{("weapon", "1"): 10, ("weapon", "2"): 7, ("weapon", "3"): 3},
    **{("irrigation", ""): 4, ("fission", ""): 4, ("bunker", ""): 4, ("monument", ""): 10},
}
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


@pytest.fixture
def read(tmp_path):
    def read(content, **overrides):
        path = tmp_path / "deck.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [
            tuple(row.cells.values()) for row in read_columns(path, COLUMNS, ["kind"], overrides)
        ]

    return read


def workbook(merge=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
        if merge:
            page.merge_cells(merge)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize("path", sorted(DECKS.iterdir()), ids=lambda path: path.name)
def test_every_sample_is_the_same_deck(path):
    cards = Counter()
    for row in read_columns(path, COLUMNS, ["kind"]):
        cards[row.cells["kind"].lower(), row.cells["value"]] += int(row.cells.get("count", 1))
    assert cards == DECK


def test_a_row_knows_the_number_that_a_spreadsheet_shows():
    path = DECKS / "semicolon-title-total.csv"
    assert read_columns(path, COLUMNS, ["kind"])[0].where == f"{path}, row 4"


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\nkind;count\r\nfood;2\r\nbunker;3",
        "Deck, draft 3, by me\n\n KIND \t@Count\nfood\t2\n\t\nbunker\t3\n",
        "kind,count\rfood,2\r   \rbunker,3\rTotal:,5\r,\r",
        "Type: resource deck\nkind,Qty (pcs)\n,(pcs)\nfood,2\nkind,Qty (pcs)\nbunker,3\n,5\n",
        "```\n| kind | count |\n|---|--:|\n| food | 2 |\n| bunker | 3 |\n```\n",
        '"kind", "count"\n"food" , "2"\n# spare\n"bunker", "3"\nSum,5',
        "kind    count\nfood    2\nbunker  3\n",
        "kind,count,,Idea\nfood,2,,more\nbunker,3,,less\n,,,none\n",
    ],
)
def test_layout_does_not_change_the_cards(read, text):
    assert read(text) == [("food", "2"), ("bunker", "3")]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *[
            ("悠真 Zoë", code)
            for code in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
        ],
        *[(name, "cp1252") for name in ("Björn Müller", "Søvn’s Þórhalla", "Zoë")],
        ("Łucja Michał Ondřejka", "cp1250"),
        ("Ярина Оксана", "cp1251"),
        ("山田太郎 さくら", "cp932"),
        ("王小明 张伟", "gbk"),
        ("하린 민준", "cp949"),
    ],
)
def test_names_survive_their_encoding(read, name, encoding):
    assert read(f"kind,count\r\n{name},2\r\n".encode(encoding)) == [(name, "2")]


@pytest.mark.parametrize("last", ["Total War,5", "Sum,4", "monument,5", ",4"])
def test_a_last_row_that_may_be_a_card_is_kept(read, last):
    assert read(f"kind,count\nfood,2\nbunker,3\n{last}")[-1] == tuple(last.split(","))


def test_a_named_card_without_a_kind_is_kept_for_the_game_to_refuse(read):
    assert read("name,kind,count\nA,food,2\nB,food,3\nNuke,,5")[-1] == ("", "5")


def test_other_cells_settle_an_ambiguous_number(read):
    assert read("kind;value\na;1,250\nb;0,5")[0] == ("a", "1.25")
    assert read("kind;value\na;1,250\nb;2")[0] == ("a", "1,250")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("sort,count\nfood,2", r"deck.csv, row 1: no `kind` column among `sort`, `count`.*kind="),
        ("kind,count,qty\nfood,2,3", r"`count`, `qty` could each be the count.*--column count="),
        ('kind,count\n"food,2\nbunker,3\n', r"line 2: a quote"),
        ("kind,value,count\nfood,1,2\nfood,1,5,3", r"row 3 has more cells"),
        ("\n\n", "is empty"),
        (b"\x89PNG\r\n\x1a\n", "not a text file"),
        (bytes(range(256)), "not a text file"),
        (b"\xd0\xcf\x11\xe0", r"old \.xls"),
        (b"PK\x03\x04 cut short", "damaged workbook"),
        ("kind" + ",x" * 1000, "1,000 columns"),
        ("kind\n" + "x" * 200_000, "characters in a cell"),
        ("kind" + "\n" * 2_000_001, "2,000,000 rows"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_bad_table_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_column_overrules_the_headers(read):
    assert read("sort,count,qty\nfood,2,3", kind="Sort", count="QTY") == [("food", "3")]
    assert read("kind,count\nfood,2", count="") == [("food",)]
    with pytest.raises(InputError, match="no `Stock` column"):
        read("kind,count\nfood,2", count="Stock")


def test_two_sheets_that_both_fit_need_a_choice(read):
    book = workbook(Notes=[["kind of fun"]], Old=[["kind"], ["a"]], New=[["kind"], ["b"]])
    with pytest.raises(InputError, match=r"`Old`, `New`.*sheet=Old"):
        read(book)
    assert read(book, sheet="new") == [("b",)]


def test_a_merged_cell_counts_in_each_of_its_rows(read):
    book = workbook("A2:A3", Cards=[["kind", "value"], ["food", 1.125], [None, 2.0]])
    assert read(book) == [("food", "1.1250"), ("food", "2")]


def test_a_formula_without_a_result_is_not_a_blank(read):
    with pytest.raises(InputError, match="sheet Cards, row 2: a formula was saved without"):
        read(workbook(Cards=[["kind", "count"], ["food", "=2*3"]]))


def test_the_zeros_that_a_program_writes_for_its_formulas_are_not_results(read):
    with pytest.raises(InputError, match="row 2: a formula was saved without"):
        read((DECKS.parent / "faults" / "uncalculated-deck.xlsx").read_bytes())


def test_counts_may_be_written_in_the_names(tmp_path):
    (path := tmp_path / "deck.csv").write_text("kind\n3x food\nbunker x5\n")
    rows = read_columns(path, COLUMNS, ["kind"], count="count")
    assert [tuple(row.cells.values()) for row in rows] == [("food", "3"), ("bunker", "5")]


def test_a_workbook_is_refused_for_its_unpacked_size_or_entities(read, monkeypatch):
    content = io.BytesIO(workbook(Cards=[["kind"], ["food"]]))
    with zipfile.ZipFile(content, "a") as archive:
        archive.writestr("xl/more.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>')
    with pytest.raises(InputError, match="XML entities"):
        read(content.getvalue())
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with pytest.raises(InputError, match="unpacked"):
        read(content.getvalue())


def test_text_comes_with_plain_line_ends_or_a_reason(tmp_path):
    path = tmp_path / "rules.toml"
    with pytest.raises(InputError, match="cannot find"):
        read_text(path)
    path.write_bytes("a = 'é'\r\nb = 2\rc = 3\n".encode("utf-16"))
    assert read_text(path) == "a = 'é'\nb = 2\nc = 3\n"
    with path.open("wb") as file:
        file.truncate(limits.RULES_BYTES + 1)
    with pytest.raises(InputError, match="limit of 10 MB"):
        read_text(path)


def test_reading_a_csv_file_imports_nothing_heavy():
    script = (
        "import sys, pathlib; from ludometry.analysis.tables import read_columns;"
        "read_columns(pathlib.Path(sys.argv[1]), {'kind': []}, []); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, DECKS / "plain.csv"], text=True)
    heavy = {"pandas", "numba", "matplotlib", "numpy", "openpyxl", "clevercsv"}
    assert not heavy & set(loaded.split())


@seeded
@given(
    st.lists(
        st.lists(st.text('ab é悠,;"|', min_size=1).map("x{}x".format), min_size=3, max_size=3),
        max_size=6,
    ),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_what_a_csv_writer_saves_is_read_back(rows, separator, end, encoding, quoting):
    rows = [["a", "b", "c"], *([re.sub(" +", " ", cell) for cell in row] for row in rows)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=end, quoting=quoting).writerows(rows)
    (sheet,) = read_sheets(text.getvalue().encode(encoding), "any.csv")
    assert [cells for _, cells in sheet.lines] == rows


@seeded
@given(st.binary(max_size=60) | st.text('kind,;"\n\r\t\0 sep=é', max_size=40).map(str.encode))
def test_any_bytes_give_rows_or_a_message_that_names_the_file(content):
    try:
        outcome = read_sheets(content, "any.csv")[0].file
    except InputError as error:
        outcome = str(error)
    assert outcome.startswith("any.csv")


@seeded
@given(st.dictionaries(st.text("abc_", min_size=1), st.text("aB =é").map(str.strip)))
def test_column_options_keep_their_headers_whole(pairs):
    assert parse_overrides(f" {role.upper()} = {text}" for role, text in pairs.items()) == pairs
