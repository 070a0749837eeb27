import csv
import io
import json
import re
import shlex
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading import read_logs
from ludometry.analysis.playtests.reading.plays import by_game, tally

SAMPLES = Path(__file__).parents[2] / "samples" / "playlogs"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)


def table(text):
    return text.replace(" / ", "\n")


def results(reading):
    """Each play as `Ann 5* Bo 3`, with a star for a winner."""
    return [
        " ".join(
            entry.name + ("" if entry.score is None else f" {entry.score:g}") + "*" * entry.won
            for entry in play.entries
        )
        for play in reading.plays
    ]


def seats(reading):
    return [[entry.seat for entry in play.entries] for play in reading.plays]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_sample_gives_its_expected_answer(name):
    if "refuse" in EXPECTED[name]:
        with pytest.raises(InputError, match="(?i)" + EXPECTED[name]["refuse"]):
            read_logs([SAMPLES / name])
        return
    games = by_game(read_logs([SAMPLES / name]).plays)
    assert {
        game: (sum(play.quantity for play in plays), tally(plays)) for game, plays in games.items()
    } == {log["game"]: (log["plays"], log["players"]) for log in EXPECTED[name]["logs"]}


@pytest.mark.parametrize(
    "text",
    [
        "Match,Name,VP / 1,Ann,5 / 1,Bo,3 / 2,Ann,2 / 2,Bo,4",
        "Game,Who,Points / 1,Ann,5 / 2,Ann,2 / 1,Bo,3 / 2,Bo,4",
        "Play #,Player,Score / 1,Ann,5 / ,Bo,3 / 2,ann,2 / ,Bo,4",
        "#,Player,Score / 1,Ann,5 / 2,Bo,3 / 3,Ann,2 / 4,Bo,4",
        "Session,Player,Score / 1,Ann,5 / 1,Bo,3 / 1,Ann,2 / 1,Bo,4",
        "Date,Player,Score / 6 Mar 2025,Ann,5 / ,Bo,3 / 6 Mar 2025,Ann,2 / ,Bo,4",
        "Date,Play,Player,Score / 1.3.25,1,Ann,5 / 1.3.25,1,Bo,3 / 2.3.25,1,Ann,2 / 2.3.25,1,Bo,4",
        "Partie;Spieler;Punkte;Sieg / 1;Ann;5,0;ja / 1;Bo;3;nein / 2;Ann;1+1;nein / 2;Bo;4;ja",
        "Play,Player,Score,Winner / 1,Ann,5,Ann / 1,Bo,3,Ann / 2,Ann,2,Bo / 2,Bo,4,",
        "Play,Player,Score,Result / 1,Ann,5 pts,W / 1,Bo,3,L / 2,Ann,2,Loss / 2,Bo,4,Win",
        "Player,Points,Bonus,Total / Ann,1,4,5 / Bo,3,0,3 / Ann,2,0,2 / Bo,1,3,4",
        "Player,Score / Ann,5 / Bo,3 / Ann,2 / Bo,4 / Total,14 / Average,3.5",
        "Player,Score / Ann,5 / Bo,3 / Ann,2 / Bo,4 /  / Player,Wins / Ann,1 / Bo,1",
        "Player,Score,,Player,Wins / Ann,5,,Ann,1 / Bo,3,,Bo,1 / Ann,2 / Bo,4",
        "P1,P1 score,P2,P2 score,P3,P3 score / Ann,5,Bo,3,,0 / Ann,2,Bo,4,,0",
        "player_1,player_2,score_1,score_2,winner / Ann,Bo,5,3,1 / Ann,Bo,2,4,2",
        "Player A,Score A,Player B,Score B / Ann,5,Bo,3 / Ann,2,Bo,4",
        "Player 1,Score,Player 2,Score / Ann,5,Bo,3 / Ann,2,Bo,4",
        "Player,Score,,Player,Score / Ann,5,,Bo,3 / Ann,2,,Bo,4",
        'Players,Scores,Winner / "Ann, Bo","5, 3",Ann / Ann & Bo,2-4,bo',
        "Ann,Bo / 5,3 / 2,4 / 7,7",
        "Player 1,Player 2,Score / Ann,Bo,5-3 / Ann,Bo,2:4",
        "Player,Score,Opponent,Opponent's score,Result / Ann,5,Bo,3,W / Ann,2,Bo,4,L",
        "Player,Opponent,Score / Ann,Bo,5 / Bo,Ann,3 / Ann,Bo,2 / Bo,Ann,4",
        "Player,Score,Completed / Ann,5,y / Bo,3,y / Ann,9,n / Bo,0,n / Ann,2, / Bo,4,",
        "Game: chess / Date,Ann,Bo,Rounds,Total / 1.3.25,5,3,9,8 / 2.3.25,2,4,7,6 / Wins,1,1",
        "No,Ann's score,Bo's score,Winner / 1,5,3,Ann / 2,2,4,Bo",
        ",Ann,,Bo, / Date,Score,Faction,Score,Faction / 1.3.25,5,Elf,3,Orc / 1.3.25,2,Orc,4,Elf",
    ],
)
def test_the_same_two_plays_are_read_from_any_layout(read, text):
    assert results(read(table(text))) == ["Ann 5* Bo 3", "Ann 2 Bo 4*"]


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("Winner,Loser / Ann,Bo / Bo,Ann", ["Ann* Bo", "Bo* Ann"]),
        ("1st,2nd,3rd / Ann,Bo,Cy / Bo,Ann", ["Ann* Bo Cy", "Bo* Ann"]),
        ("White,Black,Result / Ann,Bo,Black / Ann,Bo,draw", ["Ann Bo*", "Ann* Bo*"]),
        ("Ann,Bo,Cy / W,L, / L,L,W", ["Ann* Bo", "Ann Bo Cy*"]),
        ("Your name,Points scored,Did you win? / Ann,5,No / Bo,3,Yes", ["Ann 5 Bo 3*"]),
        ("White,Black,Result / Ann,Bo,0-1 / Ann,Bo,½-½", ["Ann Bo*", "Ann* Bo*"]),
        ("First,Second,Winner / Ann,Bo,Bo", ["Ann Bo*"]),
        ("Play,Player,Rank / 1,Ann,0 / 1,Bo,1", ["Ann* Bo"]),
        ("Play,Player,Winner / 1,Ann,tie / 1,Bo,", ["Ann* Bo*"]),
        ("Ann,Bo,Cy / 5,3,DNF", ["Ann 5* Bo 3 Cy"]),
        ("Player,Score / Ann,5 / Bo,3 /  / Cy,2 / Di,4", ["Ann 5* Bo 3", "Cy 2 Di 4*"]),
        ("Round,Player,Won / 1,Ann,x / 1,Bo / 2,Cy / 2,Di,x", ["Ann* Bo", "Cy Di*"]),
        ("Max,Tom W,Tom B / 5,3,1", ["Max 5* Tom W 3 Tom B 1"]),
        ("Ann,Bo,Max / 5,3,5", ["Ann 5* Bo 3"]),
        ("Score 1,Score 2 / 5,3", ["Seat 1 5* Seat 2 3"]),
        ("P1,P2,P3,Winner / Al & Di,Bo,Cy,Al & Di and Cy", ["Al & Di* Bo Cy*"]),
        ("Play,Player,Team,Winner / 1,Ann,a,b / 1,Bo,b,b / 1,Cy,b,b", ["Ann Bo* Cy*"]),
        ("Play,Player,Winner / 1,X,W / 1,W,W", ["X W*"]),
        ("Play,Player,Score,Won / 1,Ann,5, / 1,Bo,3,", ["Ann 5 Bo 3"]),
        ("Player,Score / Count,5 / Nan,3", ["Count 5* Nan 3"]),
        ("Player,Score / Guest,5 / Guest,3 / ?,1", ["Guest 5* Guest (2) 3 Anonymous 1"]),
        ("Play,Player,Score / 1,,5 / 1,,3 / ,,8", ["Anonymous 5* Anonymous (2) 3"]),
        ('Player,Score / Ann,"1,200" / Bo,950', ["Ann 1200* Bo 950"]),
        ("Player;Score / Ann;1,200 / Bo;9,5", ["Ann 1.2 Bo 9.5*"]),
        ("Player,Score / '=SUM(A1),(2) / <b>,__import__('os')", ["=SUM(A1) -2* <b>"]),
    ],
)
def test_results_are_read_as_they_were_meant(read, text, plays):
    assert results(read(table(text))) == plays


def places(header, rows):
    lines = [
        f"{play},{name},{place},{score}"
        for play in range(4)
        for name, (place, score) in zip(("Ann", "Bo", "Cy"), rows[play % len(rows)], strict=True)
    ]
    return "\n".join([f"Play,Player,{header},Score", *lines])


def test_a_position_that_follows_the_scores_is_a_rank_and_breaks_ties(read):
    reading = read(places("Position", [[(2, 9), (1, 9), (3, 4)]]))
    assert results(reading)[0] == "Ann 9 Bo 9* Cy 4"
    assert seats(reading)[0] == [None] * 3


def test_ranks_show_that_the_lowest_score_wins(read):
    assert results(read(places("Rank", [[(1, 2), (2, 5), (3, 9)]])))[0] == "Ann 2* Bo 5 Cy 9"


def test_a_position_that_ignores_the_scores_is_a_seat(read):
    reading = read(places("Position", [[(1, 5), (2, 9), (3, 4)]]))
    assert results(reading)[0] == "Ann 5 Bo 9* Cy 4"
    assert seats(reading)[0] == [1, 2, 3]


def test_a_rank_that_ignores_the_scores_is_not_believed(read):
    reading = read(places("Rank", [[(1, 5), (2, 9), (3, 4)]]))
    assert results(reading)[0] == "Ann 5 Bo 9* Cy 4"
    assert "follows the results in 0 of 4 plays" in reading.notes[0]


def test_column_settles_an_ambiguous_position():
    path = [SAMPLES / "ambiguous.csv"]
    assert tally(read_logs(path, {"rank": "position"}).plays)["Odalys"]["wins"] == 2
    as_seats = read_logs(path, {"seat": "Position"})
    assert seats(as_seats)[0] == [3, 1, 2, 4]
    assert not any(play.winners for play in as_seats.plays)


@pytest.mark.parametrize(
    ("text", "overrides", "play"),
    [
        ("Spiller,Slag / Ann,5 / Bo,3", {"player": "spiller", "low_score": "Slag"}, "Ann 5 Bo 3*"),
        ("Player,Score,Won / Ann,5, / Bo,3,x", {"winner": ""}, "Ann 5* Bo 3"),
        ("Ann,Bo,Pizzas / 5,3,9", {"skip": "Pizzas"}, "Ann 5* Bo 3"),
        ("Ann,Max,Pizzas / 5,3,9", {"players": "Ann,Max"}, "Ann 5* Max 3"),
        ("Ann,Bo / 2,1", {"cells": "rank"}, "Ann Bo*"),
        ("Spiller 1,Spiller 2,Winner / Ann,Bo,Bo", {"player": "Spiller"}, "Ann Bo*"),
    ],
)
def test_column_overrules_the_reading(read, text, overrides, play):
    assert results(read(table(text), **overrides)) == [play]


def test_seats_come_only_from_what_says_so(read):
    wide = table("Player 1,Player 2,Winner / Ann,Bo,Bo")
    assert seats(read(wide)) == [[None, None]]
    assert seats(read(wide, seat="order")) == [[1, 2]]
    assert seats(read(table("P1,P2,P3,First player / Ann,Bo,Cy,Bo"))) == [[None, 1, None]]
    assert seats(read(table("Player,Seat / Ann,1 / Bo,0"))) == [[2, 1]]
    assert seats(read(table("Player,Seat / Ann,last / Bo,1st / Cy,dealer"))) == [[3, 1, 2]]
    assert seats(read(table("Play,Player,Seat / 1,Ann,1 / 1,Bo,1"))) == [[None, None]]


@pytest.mark.parametrize(
    ("length", "minutes"), [("45", 45), ("45 min", 45), ("1h 20m", 80), ("1:20", 80), ("0", None)]
)
def test_a_length_is_read_in_minutes(read, length, minutes):
    assert read(f"Player,Score,Duration\nAnn,5,{length}").plays[0].minutes == minutes


def test_all_winning_and_losing_together_is_cooperation(read):
    reading = read(table("Players,Result / Ann & Bo,win / Ann & Bo,loss"))
    assert [play.shares() for play in reading.plays] == [[1, 1], [0, 0]]


@pytest.mark.parametrize("mark", ["0.5", "draw"])
def test_a_log_of_nothing_but_draws_is_not_cooperation(read, mark):
    assert read(f"Player,Won\nAnn,{mark}\nBo,{mark}").plays[0].shares() == [0.5, 0.5]


def test_each_row_set_aside_has_its_place_and_reason(read):
    text = "Play,Player,Won,Ignore / 1,Ann,x / 1,Bo / 2,Ann,,x / 3,Bo / 3,Bo / 4,Cy,Di / 5 / Total"
    reading = read(table(text))
    assert results(reading) == ["Ann* Bo"]
    assert {one.where.partition(", ")[2]: one.why[:15] for one in reading.set_aside} == {
        "row 4": "flagged ignored",
        "row 5": "Bo is in this p",
        "row 6": "Bo is in this p",
        "row 7": "the winner `Di`",
        "row 8": "no players",
        "row 9": "a row of totals",
    }


@pytest.mark.parametrize(
    ("text", "overrides", "message"),
    [
        ("Date,Game / 1.3.25,Go", {}, "has no players.*--column player="),
        ("Play,Kto,Wynik,Karty / 1,Ann,5,2 / 1,Bo,3,1", {}, "has no players"),
        ("Ann,Bo,Min / 15,3,30", {}, "(?s)'players=Ann,Bo'.*'players=Ann,Bo,Min'"),
        ("P1,P2,Winner / Ann,Bo,0 / Ann,Bo,1", {}, "from 0 or from 1"),
        ("Player,Score", {}, "no plays are logged yet"),
        ("Player,Score,Points / Ann,1,2", {}, "`Score`, `Points` could each be the score"),
        ("Player;Score / Ann;1.200 / Bo;950", {}, "rows 2 to 3: the score `1.200` is ambiguous"),
        ("Ann,Bo,Cy / 1,2,3 / 2,1,3", {}, "could be finishing positions or scores"),
        ("Player,Game 1,Game 2 / Ann,5,2 / Bo,3,4", {}, "a column per play"),
        ("Play,Round,Player / 1,1,Ann / 1,1,Bo / 1,2,Ann / 1,2,Bo", {}, "once per `Round`"),
        ("Play,Player / 1,Ann / 1,Bo / ,Cy / 2,Di / 2,Bo", {}, "row 4: `Play` does not say"),
        ("Player,Score / Ann,1", {"scor": "Score"}, "Did you mean `score`"),
        ("Player,Score / Ann,1", {"seat": "Chair"}, "seat=Chair fits no table.*`Player`, `Score`"),
    ],
)
def test_an_unclear_log_is_refused_with_the_fix(read, text, overrides, message):
    with pytest.raises(InputError, match=message):
        read(table(text), **overrides)


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("Date,Winners,Losers / 1.3.25,Ann & Bo,Cy & Di", ["Ann* Bo* Cy Di"]),
        ("Opponent,Result,Score / Bo,W,2-1 / Cy,L,0-2", ["Me 2* Bo 1", "Me 0 Cy 2*"]),
        ("Deck,Opponent,Opp deck,Won? / Elf,Bo,Orc,x / Elf,Cy,Imp,", ["Me* Bo", "Me Cy*"]),
        ("Player,Opp 1,Opp 2,Winner / Ann,Bo,Cy,Cy / Ann,Bo,,Ann", ["Ann Bo Cy*", "Ann* Bo"]),
        ("Player 1,Player 2,P1 won / Ann,Bo,yes / Ann,Bo,no", ["Ann* Bo", "Ann Bo*"]),
        ("P1,P1 Deck,P1 VP,P2,P2 Deck,P2 VP,Turns / Ann,Elf,5,Bo,Orc,3,9", ["Ann 5* Bo 3"]),
        ("P1,P2,VP 1,VP 2,Result / Ann,Bo,5,3,W / Ann,Bo,2,4,L", ["Ann 5* Bo 3", "Ann 2 Bo 4*"]),
        ("Ann gold,Bo gold,Ann total,Bo total / 9,2,31,42", ["Ann 31 Bo 42*"]),
        ("Ann,Bo,Ann wins,Bo wins / 61,55,1,0 / 48,70,1,1", ["Ann 61* Bo 55", "Ann 48 Bo 70*"]),
        ("Ann,Bo,Cy / 1st,2nd,3rd / 2nd,1st,", ["Ann* Bo Cy", "Ann Bo*"]),
        ("Ann,Bo,Winner / ,,Bo - military / 9,3,Bo by science", ["Ann Bo*", "Ann 9 Bo 3*"]),
        ('Ann,Bo,Winner / 5,5,Ann (tiebreak) / 9,3,"Bo, Ann left"', ["Ann 5* Bo 5", "Ann 9 Bo 3*"]),
        ("Play,Player,Won / 1,Ann,W (tiebreak) / 1,Bo,L", ["Ann* Bo"]),
        ("Play,Player,Place / 1,Ann,2 / 1,Bo,2 / 1,Cy,3", ["Ann* Bo* Cy"]),
        ("Date,Player,Score / 1.3.25,Ann,5 / 2.3.25,Ann,3", ["Ann 5", "Ann 3"]),
        ("Round,P1,P2,Winner / 1,Ann,Bo,Bo / 1,Cy,,Cy / 2,Cy,Bo,Cy", ["Ann Bo*", "Cy* Bo"]),
        ("Round,Table,Name,VP / 1,1,A,5 / 1,1,B,3 / 2,1,C,4 / 2,1,E,6", ["A 5* B 3", "C 4 E 6*"]),
        ("Date,Player,Role,Won / 1.3.25,A,Spy,1 / ,B,Cop,0 / ,C,Spy,1 / ,E,Cop,0", ["A* B C* E"]),
        ("Próba,Ann,Bo / 1,9,3 / 2,4,8 / 3,7,5", ["Ann 9* Bo 3", "Ann 4 Bo 8*", "Ann 7* Bo 5"]),
        ("Jo,Tom Lee,Winner / 31,35,T / 40,28,J", ["Jo 31 Tom Lee 35*", "Jo 40* Tom Lee 28"]),
        ("Jo,Tom Lee,Winner / 31,35,Tom", ["Jo 31 Tom Lee 35*"]),
        ("Vasen,Oikea,Winner / Ann,Bo,Bo / Bo,Ann,Bo", ["Ann Bo*", "Bo* Ann"]),
    ],
)  # fmt: skip
def test_logs_of_other_shapes_are_read(read, text, plays):
    assert results(read(table(text))) == plays


def test_a_column_that_would_beat_every_marked_winner_is_no_player(read):
    reading = read(table("Ann,Bo,Züge,Winner / 6,5,9,Ann / 4,7,9,Bo / 8,5,9,Ann / 7,8,10,Bo"))
    assert results(reading)[0] == "Ann 6* Bo 5"
    assert reading.understood[0].unused == ["Züge"]


RUNNING = "Date,Ann,Bo / 1.3.25,61,55 / 2.3.25,109,125 / 3.3.25,175,184 / 4.3.25,247,248"
TURNS = "Ann,Bo,Züge / 61,55,12 / 48,70,14 / 66,59,11"
UNRELATED = "Ann,Bo,Winner" + " / 9,3,Ann / 9,3,Bo" * 4
PAIRED = "Date,Player,Opponent,Result / 1.3.25,Ann,Bo,W / 1.3.25,Bo,Ann,L / 2.3.25,Ann,Cy,W"


@pytest.mark.parametrize(
    ("text", "cause", "readings"),
    [
        (TURNS, "2 ways", ["Ann 61* Bo 55 Züge 12", "Ann 61* Bo 55"]),
        ("P1,P2,Result / Ann,Bo,W / Ann,Bo,L", "first player's result", ["Ann* Bo", "Ann* Bo*"]),
        ("Play,Player,Coins / 1,Ann,5 / 1,Bo,3", "says who won", ["Ann 5* Bo 3", "Ann Bo"]),
        ("Player,Won / A,1 / B,0 / C,0 / E,1", "run together", ["A* B C E*", "A* B"]),
        ("Game,Round,Ann,Bo / 1,1,15,13 / 1,2,12,14", "once per `Round`", ["Ann 15* Bo 13"]),
        ("Name,Cost,VP / Gull,1,2 / Crab,3,4", "list of cards", ["Gull 2 Crab 4*"]),
        ("Player,Games,Points / Ann,5,40 / Bo,5,30", "comes again", ["Ann 40* Bo 30"]),
        ("Jo,Bo,Summa / 31,35,66 / 40,28,68", "2 ways", ["Jo 31 Bo 35 Summa 66*", "Jo 31 Bo 35*"]),
        (RUNNING, "running total", ["Ann 61* Bo 55"]),
        (UNRELATED, "best score in 4 of 8 plays", ["Ann 9* Bo 3"]),
        (PAIRED, "both sides", ["Ann* Bo", "Ann* Bo"]),
    ],
)  # fmt: skip
def test_a_refusal_prints_the_options_that_give_each_reading(read, text, cause, readings):
    with pytest.raises(InputError, match=cause) as refusal:
        read(table(text))
    found = []
    for line in re.findall(r"(?m)^  (--column .*)", str(refusal.value)):
        options = dict(option.split("=") for option in shlex.split(line)[1::2])
        found.append(results(read(table(text), **options))[0])
    assert found == readings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("First player,Second player,Winner / Ann,Bo,Bo", [1, 2]),
        ("Opponent,Result,On the play / Bo,W,draw", [2, 1]),
        ("P1,P2,Score 1,Score 2,P1 first? / Ann,Bo,5,3,no", [2, 1]),
        ("Ann,Bo,Who goes first / 15,13,Bo", [2, 1]),
        ("Play,Player,Score,Began / 1,Ann,5, / 1,Bo,3,x", [2, 1]),
    ],
)
def test_whoever_began_has_the_first_seat(read, text, expected):
    assert seats(read(table(text))) == [expected]


def test_a_workbook_may_have_a_sheet_per_game(read):
    book = openpyxl.Workbook()
    book.active.append(["Bring dice"])
    for title, rows in {
        "Go": [["Player", "Score"], ["Ann", 5], ["Bo", 3.125]],
        "Nim": [["Ann", "Bo"], [2, 4]],
        "Overview": [["Player", "Wins", "Score"], ["Ann", 1, 7], ["Bo", 2, 7]],
    }.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(content := io.BytesIO())
    reading = read(content.getvalue())
    assert [play.game for play in reading.plays] == ["Go", "Nim"]
    assert results(reading) == ["Ann 5* Bo 3.125", "Ann 2 Bo 4*"]
    assert [one.where.rpartition(" ")[2] for one in reading.set_aside] == ["Sheet", "Overview"]


def test_files_add_up_but_a_copy_counts_once(read):
    one, other = table("Play,Player,Score / 1,Ann,5 / 1,Bo,3"), table("Ann,Bo / 2,4")
    reading = read(one, other, one)
    assert results(reading) == ["Ann 5* Bo 3", "Ann 2 Bo 4*"]
    assert "the same file" in reading.set_aside[0].why


NAMES = ["Ann", "Bo Li", "Ярина", "悠真", "O'Neil, Jr"]
TABLES = st.dictionaries(st.sampled_from(NAMES), st.integers(200, 390), min_size=2)
"""Scores of like size: a column that is always twice the others may be no player, and is asked."""


@seeded
@given(
    st.lists(TABLES, min_size=1, max_size=5),
    st.sampled_from(["player", "play", "column"]),
    st.sampled_from(",;\t"),
    st.sampled_from([str.lower, str.upper, " {} ".format]),
    st.booleans(),
)
def test_every_shape_of_the_same_plays_reads_the_same(read, plays, shape, separator, case, title):
    def cell(score):
        return str(score / 4).replace(".", "," if separator == ";" else ".")

    if shape == "player":
        rows = [[case(header) for header in ("Play", "Player", "Score")]]
        rows += [[at, name, cell(n)] for at, play in enumerate(plays) for name, n in play.items()]
    elif shape == "play":
        rows = [[case(f"{role} {at + 1}") for at in range(5) for role in ("Player", "Score")]]
        rows += [[text for name, n in play.items() for text in (name, cell(n))] for play in plays]
    else:
        rows = [NAMES, *([cell(play[n]) if n in play else "" for n in NAMES] for play in plays)]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Our games"], []] * title + rows)
    assert [
        {entry.name: (entry.score * 4, entry.won) for entry in play.entries}
        for play in read(text.getvalue()).plays
    ] == [{name: (n, n == max(play.values())) for name, n in play.items()} for play in plays]


HEADERS = "Play Date Game Player Players Score Won Winner Position Rank Seat P1 P2 Score_1 Score_2"
CELLS = ["", "", "Ann", "Bo", "0", "1", "2", "x", "draw", "last", "1.3.25", "Total", "Ann & Bo"]


@settings(seeded, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*HEADERS.split(), "Losers", "Opp", "Starter", "Ann", "Bo", "1st", ""]),
        max_size=6,
    ),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=7), max_size=6),
)
def test_any_table_gives_sound_plays_or_a_message(read, headers, rows):
    try:
        plays = read("\n".join(map(";".join, [headers, *rows]))).plays
    except InputError:
        return
    for play in plays:
        assert len({entry.name for entry in play.entries}) == len(play.entries) > 0
        assert play.cooperative or round(sum(play.shares()), 9) in (0, 1)
        assert all(1 <= (entry.seat or 1) <= len(play.entries) for entry in play.entries)
