import json

import pytest

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.playtests.reading.plays import tally
from ludometry.analysis.tables import limits


def bgg(*plays, first=1):
    entries = "".join(
        f'<play id="{number}" quantity="1"><item name="Go"/><players>'
        + "".join(f'<player name="{name}" score="{n}" win="{won}"/>' for name, n, won in players)
        + "</players></play>"
        for number, players in enumerate(plays, start=first)
    )
    return f'<?xml version="1.0" encoding="utf-8"?>\n<plays total="3">{entries}</plays>\n'


def bg_stats(*results):
    people = [{"id": 1, "name": "Anonymous player", "isAnonymous": True}]
    people += [{"id": 2, "name": "Sam"}, {"id": 3, "name": "Sam"}]
    plays = [{"gameRefId": 7, "playerScores": results}]
    return json.dumps({"players": people, "games": [{"id": 7, "name": "Go"}], "plays": plays})


DUEL = [("Ann", 5, 1), ("Bo", 3, 0)]


def test_pasted_pages_are_one_log_and_their_overlap_counts_once(read):
    reading = read(bgg(DUEL, DUEL) + "\ufeff" + bgg(DUEL, DUEL, first=2))
    assert tally(reading.plays)["Ann"] == {"plays": 3, "wins": 3, "mean_score": 5}
    assert "already read" in reading.set_aside[0].why
    assert not reading.notes


def test_missing_pages_are_pointed_out(read):
    assert "1 of 3 logged plays" in read(bgg(DUEL)).notes[0]


def test_a_table_where_all_win_is_cooperative(read):
    reading = read(bgg([("Ann", "", 1), ("Bo", "", 1)], [("Ann", "", 0), ("Bo", "", 0)]))
    assert [play.shares() for play in reading.plays] == [[1, 1], [0, 0]]
    assert all(play.cooperative for play in reading.plays)


def test_equal_scores_in_a_contested_game_are_a_tie(read):
    assert read(bgg(DUEL, [("Ann", 4, 1), ("Bo", 4, 1)])).plays[1].shares() == [0.5, 0.5]


def test_anonymous_players_and_namesakes_stay_separate_people(read):
    assert len(tally(read(bgg([("", 1, 0), ("", 2, 1)])).plays)) == 2
    players = tally(read(bg_stats(*({"playerRefId": n, "score": n} for n in (1, 1, 3)))).plays)
    assert {name: (one["plays"], one["mean_score"]) for name, one in players.items()} == {
        "Anonymous player": (1, 1),
        "Anonymous player (2)": (1, 1),
        "Sam (2)": (1, 3),
    }


def test_turn_order_goes_round_from_the_start_player(read):
    results = [{"playerRefId": n, "seatOrder": n, "startPlayer": n == 2} for n in (1, 2, 3)]
    assert [entry.seat for entry in read(bg_stats(*results)).plays[0].entries] == [3, 1, 2]


def test_xml_is_read_in_its_declared_encoding(read):
    page = bgg([("Ярина", 1, 1)]).replace("utf-8", "koi8-r").encode("koi8-r")
    assert list(tally(read(page).plays)) == ["Ярина"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>', "XML entities"),
        ("<plays>" + "<a>" * 100_000, "50 levels of nesting"),
        ("[" * 100_000, "50 levels of nesting"),
        (bgg(DUEL)[:-20], "broken XML"),
        (bg_stats()[:-5], "line 1: broken JSON"),
        ('{"games": []}', "not a BG Stats export"),
        ("<errors><error>Invalid user</error></errors>", "holds no <play>"),
        ("<!DOCTYPE html><html></html>", "a web page"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_export_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_log_past_the_size_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LOG_BYTES", 100)
    with pytest.raises(InputError, match="over the limit"):
        read(bgg(DUEL))


def test_xml_past_the_limit_on_records_is_refused_before_it_is_parsed(read, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 10)
    with pytest.raises(InputError, match="limit of 10 records"):
        read("<plays>" + "<play/>" * 10 + "<broken")


def test_pages_in_separate_files_are_counted_together(read):
    assert not read(bgg(DUEL, DUEL), bgg(DUEL, first=3)).notes


def test_two_accounts_of_one_name_are_two_people(read):
    page = bgg(DUEL, DUEL).replace('"Ann"', '"Ann" username="a1"', 1)
    page = page.replace('"Ann" score', '"Ann" username="a2" score')
    assert set(tally(read(page).plays)) == {"Ann", "Ann (2)", "Bo"}


def test_a_play_in_both_apps_counts_once_even_without_a_shared_id(read):
    export = json.loads(bg_stats({"playerRefId": 2, "score": "5", "winner": True}))
    export["plays"][0]["playDate"] = "2025-03-01 20:00:00"
    page = bgg(*[[("Sam", 5, 1)]] * 2).replace("<play ", '<play date="2025-03-01" ')
    assert len(read(page, json.dumps(export)).plays) == 2
