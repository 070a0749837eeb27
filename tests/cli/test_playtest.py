import base64
import json
import re
from pathlib import Path

import pytest

import ludometry as lm

SAMPLES = Path(__file__).parents[1] / "samples" / "playlogs"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def without_learners(monkeypatch):
    monkeypatch.setattr("ludometry.analysis.playtests.inference.model.LEARNERS", ())


@pytest.fixture
def log(tmp_path):
    def write(text):
        (tmp_path / "log.csv").write_text(text, encoding="utf-8")
        return tmp_path / "log.csv"

    return write


def test_json_gives_the_logs_and_what_was_set_aside(cli):
    found = cli("playtest", SAMPLES / "bgg-plays.xml", "--json").json
    logs = [{key: log[key] for key in ("game", "plays", "players")} for log in found["logs"]]
    assert logs == EXPECTED["bgg-plays.xml"]["logs"]
    assert [one["why"] for one in found["set_aside"]] == [
        "flagged incomplete",
        "no players",
        "flagged nowinstats",
    ]


def test_it_says_how_each_column_was_read_and_takes_corrections(cli):
    refused = cli("playtest", SAMPLES / "ambiguous.csv")
    assert (refused.code, refused.out) == (2, "")
    assert "--column 'rank=Position'" in refused.err
    out = cli("playtest", SAMPLES / "ambiguous.csv", "--column", "rank=Position").out
    assert re.search(r"Date +date\n +Player +player\n +Position +rank, as --column says", out)


def test_a_log_without_winners_or_players_says_so(cli, log):
    out = cli("playtest", log("Player,Score,Won\nAnn,5,\nBo,3,\n")).out
    assert "Nobody is ever marked as winner" in out
    assert "0%" not in out
    nobody = log('<plays><play id="1"><item name="Go"/></play></plays>')
    assert "No play can be counted" in cli("playtest", nobody).out


def test_names_stay_text_in_the_page_and_its_charts(cli, log, tmp_path):
    names = ["<script>x</script>", "$x_1$ $\\bad{$", "悠真", "ليان", "[bold]"]
    rows = "".join(f"<i>Go,{name},{n},{name}\n" for n, name in enumerate(names))
    page = tmp_path / "report.html"
    out = cli("playtest", log(f"Game,Player,Score,Faction\n{rows}"), "--out", page).out
    html = page.read_text(encoding="utf-8")
    chart = base64.b64decode(re.search(r'svg\+xml;base64,([^"]+)', html)[1]).decode()
    assert "[bold]" in out
    for text in (html, chart):
        assert "<script" not in text
        assert "<i>" not in text
        assert all(name in text for name in ["&lt;script&gt;", *names[1:]])


def test_a_page_replaces_only_our_own(cli, log, tmp_path):
    path, page = log("Player,Won\nAnn,\nBo,\n"), tmp_path / "report.html"
    page.write_text("mine")
    assert cli("playtest", path, "--out", page).code == 2
    assert cli("playtest", path, "--out", path, "--force").code == 2
    assert cli("playtest", path, "--out", page, "--force").code == 0
    assert cli("playtest", path, "--out", page).code == 0


def test_python_gives_a_row_per_player_and_a_plot():
    result = lm.playtest(SAMPLES / "no-play-id.tsv")
    assert len(result.frame) == 22
    assert result.frame.groupby("play")["win"].sum().eq(1).all()
    assert result.plot().get_yticklabels()[0].get_text() == "Seat 1 of 2"


def test_the_no_mans_land_sheet_from_new_is_read_back_and_never_replaced(cli, tmp_path):
    folder = tmp_path / "mine"
    lm.new(folder, "no-mans-land")
    sheet = folder / "playtests.csv"
    assert "no plays are logged yet" in cli("playtest", sheet, "--game", folder).err
    header = sheet.read_text().strip().split(",")
    own = {"player": ("Ann", "Bo"), "seat": "12", "won": "10", "date": ("", ""), "notes": ("", "")}
    rows = [",".join(own.get(name, "11")[seat] for name in header) for seat in (0, 1)]
    sheet.write_text(filled := "\n".join([",".join(header), *rows]))
    found = cli("playtest", sheet, "--game", folder, "--games", 200, "--json").json
    unseen = {"decisions", "capped"}
    assert set(found["logs"][0]["model"]["metrics"]) >= set(lm.load(folder).metrics) - unseen
    lm.new(folder, "no-mans-land", force=True)
    assert sheet.read_text() == filled


def test_a_no_mans_land_report_gains_a_section_on_its_own_plays(cli, log, tmp_path, monkeypatch):
    monkeypatch.setattr("ludometry.analysis.reports.run_notebook", lambda study: [])
    path = log("Game,Ann,Bo\nNo man's land,4,6\nNo man's land,5,3\nGo,60,70\n")
    options = ("--playtest", path, "--out", tmp_path, "--games", 200, "--format", "md")
    assert cli("report", "no-mans-land", *options).code == 0
    text = (tmp_path / "no-mans-land.md").read_text(encoding="utf-8")
    assert "## At the table" in text
    assert "2 plays by 2 players" in text
    assert (tmp_path / re.search(r"\((\S+\.svg)\)", text)[1]).is_file()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--game", "no-mans-land"], "none of the log's games (`Fallout War`, `Ferry, Ferry`)"),
        (["--set", "a=1"], "add --game"),
        (["--margin", "10"], "from 0.001 to 0.5"),
        (["--column", "score"], "write role=header"),
    ],
)
def test_a_bad_option_is_refused_with_the_fix(cli, options, message):
    finished = cli("playtest", SAMPLES / "wide.csv", *options)
    assert finished.code == 2
    assert message in finished.err


def test_the_output_and_the_page_begin_with_the_reading(cli, log, tmp_path):
    path = log("Ann,Bo,Who began,Weather\n15,13,Bo,rain\n12,14,Ann,rain\n")
    out = " ".join(cli("playtest", path, "--out", tmp_path / "page.html").out.split())
    first = "Ann (score 15) and Bo (went first, score 13) played, and Ann won."
    assert out.startswith("Read 2 plays by Ann and Bo. In the first")
    assert f"{first} Not used: `Weather`." in out
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert page.index("Read 2 plays") < page.index(first) < page.index("<table")


def test_plays_against_bots_are_kept_apart(cli, log):
    rows = "1,Ann,5,\n1,Bo,3,no\n2,Ann,4,no\n2,Robo,6,yes\n3,Ann,1,baseline\n3,Robo,2,\n"
    path = log(f"Play,Player,Score,Bots\n{rows}")
    logs = cli("playtest", path, "--json").json["logs"]
    assert [(it["bots"], it["plays"], it["players"]["Ann"]["wins"]) for it in logs] == [
        (False, 1, 1),
        (True, 2, 0),
    ]
    assert "Logged plays, against bots" in cli("playtest", path).out
