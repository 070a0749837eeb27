"""Each game's notebook runs, and its report works in a browser with no network."""

import base64
import io
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

import ludometry as lm
from ludometry.analysis.base.errors import GameError
from ludometry.analysis.measure import learners
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.play.runner import Runner
from ludometry.analysis.questions import question_ids

NAMES = ("chromium", "chromium-browser", "google-chrome")
BROWSER = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1200, "height": 800}
PICKS = """
def play(table):
    cards = table.cards("cards")
    totals = {it: it.choose("Pick", cards).power + table.roll(6) for it in table.players}
    return [it for it in totals if totals[it] == max(totals.values())]

BOTS = {"greedy": lambda table, player, question, options: max(options, key=lambda it: it.power)}
"""


@pytest.fixture
def page():
    """A page in Chromium, which must raise no error and fetch nothing from the network."""
    if not (BROWSER or os.environ.get("CI")):
        pytest.skip("needs Chromium")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=BROWSER)
        page = browser.new_page(viewport=PHONE)
        faults, requests = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        yield page
        browser.close()
    assert faults == []
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


@pytest.fixture(scope="module", params=built_in_ids())
def report(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    lm.report(request.param, folder, players="baseline", effort="quick", games=200)
    return folder / f"{request.param}.html"


def test_a_report_answers_every_question_and_shows_no_code(report):
    page = report.read_text("utf-8")
    assert [it for it in question_ids(lm.load(report.stem)) if f'id="{it}"' not in page] == []
    assert "import " not in page
    assert "study" not in page.partition("<main>")[2].partition("<picture")[0]
    assert f'href="{report.name}"' in report.with_name("index.html").read_text("utf-8")


def test_a_game_with_no_mechanics_has_no_section_on_odds(pig, tmp_path):
    lm.report(pig, tmp_path, format="md", players="baseline", effort="quick", games=200)
    text = (tmp_path / "pig.md").read_text("utf-8")
    assert "## Exploits" in text
    assert "exact odds" not in text


def unfolded(markdown):
    return re.sub(r"(?s)</summary>.*?</details>", "", markdown)


def test_a_wordy_and_much_changed_game_has_a_short_report_that_begins_with_the_changes(
    pig, tmp_path
):
    folder, wordy = shutil.copytree(pig, tmp_path / "wordy"), " ".join(["word"] * 300)
    more = [f"rule_{number}" for number in range(30)]
    rules = (folder / "rules.toml").read_text().replace("seats =", f'summary = "{wordy}"\nseats =')
    rules += "".join(f'[parameters.{it}]\ndefault = false\nmeaning = "{wordy}"\n' for it in more)
    (folder / "rules.toml").write_text(rules)
    game = lm.load(folder).with_rules({"goal": 50} | dict.fromkeys(more, True))
    lm.report(game, tmp_path, format="md", players="baseline", effort="quick", games=200)
    text = (tmp_path / "wordy.md").read_text("utf-8")
    opening = unfolded(text)
    assert len(opening.split()) <= 1200 < len(text.split())
    assert re.search("^## (.*)", text, re.MULTILINE)[1] == "What was changed"
    assert "The score that wins: goal is 50 (was 100)." in opening
    before, after = map(float, re.search(r"Rounds: from (.*) to (.*)\.", opening).groups())
    assert before > 1.5 * after
    assert "rule_29" in text


def test_a_script_of_any_name_plays_a_whole_report_and_nobody_is_trained(tmp_path, monkeypatch):
    lm.new(folder := tmp_path / "windfall", template="push-your-luck")
    monkeypatch.setattr(learners, "brain_for", lambda *_: pytest.fail("a player was trained"))
    options = {"players": "careful", "effort": "quick", "games": 40, "threads": 1}
    lm.report(folder, tmp_path, format="md", **options)
    text = (tmp_path / "windfall.md").read_text("utf-8")
    assert "careful" in unfolded(text)
    assert "baseline" not in text


def test_an_unfair_card_of_a_designers_own_opens_the_report(tmp_path):
    folder = tmp_path / "picks"
    folder.mkdir()
    (folder / "rules.toml").write_text("format = 1\nseats = 2\n")
    (folder / "cards.csv").write_text("name,power\nDragon,9\nOrc,1\nElf,1\n")
    (folder / "game.py").write_text(PICKS)
    lm.report(folder, tmp_path, format="md", players="greedy", effort="quick", games=300, threads=1)
    opening = unfolded((tmp_path / "picks.md").read_text("utf-8"))
    assert re.search(r"\[Dragon is too strong.*\(#the-cards\)", opening)
    assert "must do without Dragon loses 50 points" in opening
    assert "leave the rules alone" not in opening


@pytest.mark.parametrize("player", ["search", "timid"])
def test_a_report_names_games_that_fail_and_goes_on(pig, tmp_path, monkeypatch, player):
    def batch(runner, match, games, play=Runner.batch):
        if any(player in str(it) for it in match.players):
            raise GameError("game.py, line 7: division by zero")
        return play(runner, match, games)

    monkeypatch.setattr(Runner, "batch", batch)
    lm.report(pig, tmp_path, format="md", players="baseline", effort="quick", games=50)
    text = (tmp_path / "pig.md").read_text("utf-8")
    assert re.search(rf"on seed 1: .*line 7.*\s+ludometry simulate .*{player}", text)
    chapters = re.findall("^## (.*)", text, re.MULTILINE)
    assert (chapters[1], chapters[-1]) == ("What matters most", "Repeating it")


def reporting(game, folder, **env):
    """As the `ludometry` script runs, which does not look for modules in the current folder."""
    words = ["report", game, "--effort", "quick", "--games", "100", "--threads", "1"]
    words += ["--players", "baseline"]
    command = [sys.executable, "-P", "-m", "ludometry", *words]
    how = {"cwd": folder, "env": os.environ | env, "stderr": subprocess.PIPE, "text": True}
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    try:
        return subprocess.Popen(command, **how)
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_report_is_whole_whatever_the_folder_and_the_settings(pig, tmp_path):
    long, profile = tmp_path / ("long" * 40), tmp_path / "profile_default"
    for folder in (long, profile, tmp_path / "ludometry"):
        folder.mkdir()
    (tmp_path / "ludometry/__init__.py").write_text("raise ImportError('a clone')")
    (profile / "ipython_config.py").write_text("c.InlineBackend.figure_formats = ['svg']")
    with reporting(pig, tmp_path, TMPDIR=str(long), IPYTHONDIR=str(tmp_path)) as process:
        said = process.communicate()[1]
    assert process.returncode == 0, said
    assert (tmp_path / "reports/pig.html").read_text("utf-8").count("<img ") >= 6


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_ctrl_c_stops_a_report_quietly(pig, tmp_path):
    with reporting(pig, tmp_path) as process:
        assert any("Does skill tell?" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert list(tmp_path.iterdir()) == []


def test_a_report_works_in_a_browser(report, page):
    page.goto(index := report.with_name("index.html").as_uri())
    page.click("main a")
    page.wait_for_load_state()

    shown = page.inner_text("main")
    assert 150 < len(shown.split()) <= 1200
    assert not re.search(r"\([-+]?[\d.,]+ to [-+]?[\d.,]+%?\)", shown)  # an interval
    findings = page.locator("main > p > strong > a")
    assert 1 <= findings.count() == page.locator("main > picture").count() <= 3
    evidence = page.locator(f"[id='{findings.first.get_attribute('href')[1:]}']")
    expect(evidence).to_be_hidden()
    findings.first.click()
    expect(evidence).to_be_in_viewport()
    page.eval_on_selector_all("details", "all => all.forEach(it => it.open = true)")

    targets = page.eval_on_selector_all("a[href^='#']", "all => all.map(a => a.hash.slice(1))")
    assert [it for it in targets if page.locator(f"[id='{it}']").count() != 1] == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.locator(".replay").count() == 2
    for viewer in page.locator(".replay").all():
        before = viewer.locator("svg").inner_html(), viewer.locator("li.later").count()
        viewer.locator("input").fill("0")
        assert viewer.locator("svg").inner_html() != before[0]
        assert viewer.locator("li.later").count() > before[1]

    for source, width in page.evaluate("[...document.images].map(it => [it.currentSrc, it.width])"):
        image = Image.open(io.BytesIO(base64.b64decode(source.partition(",")[2])))
        assert 10.5 / 72 * width / (image.width / image.info["dpi"][0]) >= 12  # text, in pixels
    assert page.evaluate(
        "[...document.querySelectorAll('.table')].every(it => it.scrollWidth <= it.clientWidth)"
    )
    assert page.locator(".wide td").first.bounding_box()["width"] > 300
    page.click("text=All reports")
    expect(page).to_have_url(index)


@pytest.fixture(scope="module")
def replay(tmp_path_factory):
    path = tmp_path_factory.mktemp("replay") / "game.html"
    return lm.replay("no-mans-land", 3, out=path), path.as_uri()


CURRENT_LINE_SHOWS = """() => {
    const line = [...document.querySelectorAll("li.now")].at(-1).getBoundingClientRect();
    const list = document.querySelector(".replay ol").getBoundingClientRect();
    const top = document.querySelector(".controls").getBoundingClientRect().top;
    return line.top >= list.top - 1 && line.bottom <= Math.min(list.bottom + 1, top + innerHeight);
}"""


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_arrow_keys_step_through_a_no_mans_land_replay(replay, page, size):
    game, address = replay
    page.set_viewport_size(size)
    page.goto(address)
    slider, rounds = page.locator("input"), []
    for frame in range(1, last := int(slider.get_attribute("max")) + 1):
        page.keyboard.press("ArrowRight")
        assert page.evaluate("document.querySelector('input').valueAsNumber") == frame
        assert page.evaluate(CURRENT_LINE_SHOWS)
        rounds.append(page.evaluate("document.querySelector('output').value"))
    assert rounds == [f"Round {it}" for it in rounds_after_each_telling(game)]
    assert page.locator("li.now").last.inner_text() == game.outcome
    slider.focus()
    page.keyboard.press("ArrowLeft")
    assert slider.input_value() == str(last - 2)
    assert "Seat 1" in page.inner_text("figcaption")


def rounds_after_each_telling(game):
    position = lm.kit.Position("no-mans-land", index=game.index)
    for action in game.actions:
        told = position.told
        position.step(action)
        if position.told > told or position.mover < 0:
            yield position.round


def test_back_returns_to_the_same_moment_of_a_no_mans_land_replay(replay, page):
    page.goto(replay[1])
    page.locator("input").fill("20")
    moment = page.inner_html(".stage")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("input")).to_have_value("20")
    page.wait_for_function("it => document.querySelector('.stage').innerHTML == it", arg=moment)


def test_a_no_mans_land_replay_can_be_read_in_the_dark(replay, page):
    def lightness(selector, side):
        colour = page.eval_on_selector(selector, f"it => getComputedStyle(it).{side}")
        *channels, opacity = map(float, [*re.findall(r"[\d.]+", colour), 1][:4])
        return opacity * sum(channels) / 3

    page.emulate_media(color_scheme="dark")
    page.goto(replay[1])
    page.keyboard.press("ArrowRight")
    behind = lightness("body", "backgroundColor") + lightness("li.now", "backgroundColor")
    assert lightness("li.now", "color") - behind > 150
    assert lightness("svg", "backgroundColor") == 255
