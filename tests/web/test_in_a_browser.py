"""The app as a designer uses it, in Chromium."""

import json
import os
import random
import re

import pytest
from playwright.sync_api import expect, sync_playwright

import ludometry as lm
from tests.test_reports import BROWSER
from tests.web.conftest import TRAP

SHORT = {
    "no-mans-land": "turn_limit = 3",
    "waste-wars": "turns = 1\ntravel_units = 3\nhelpers = 1",
    "waste-what": "game_rounds = 1",
    "fallout-war": "game_rounds = 1",
    "car-cult": 'max_rounds = 1\ncult_1 = ["dart"]\ncult_2 = ["gunship"]',
}
PATIENCE = 120_000
"""In milliseconds. A game may have to be compiled, on a busy machine."""


@pytest.fixture(scope="module")
def browser():
    if not (BROWSER or os.environ.get("CI")):
        pytest.skip("needs Chromium")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER)
    expect.set_options(timeout=None)


@pytest.fixture
def tab(browser, served):
    """Opens a game in a new tab. None may raise an error, or fetch anything from elsewhere."""
    context = browser.new_context(viewport={"width": 1100, "height": 700}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE)
    faults, fetched = [], []

    def opened(folder):
        page = context.new_page()
        page.received = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("request", lambda request: fetched.append(request.url))
        page.on("websocket", lambda it: it.on("framereceived", lambda x: page.received.append(x)))
        page.goto(served.address(folder.name))
        return page

    yield opened
    context.close()
    assert faults == []
    assert [it for it in fetched if not it.startswith((served.url.split("?")[0], "data:"))] == []


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def pick(page, name, option):
    page.get_by_role("combobox", name=name, exact=True).click(force=True)
    press(page, option, "option")


def fill(page, name, text):
    page.get_by_label(name, exact=True).fill(text)
    page.keyboard.press("Enter")


def start(page, *players):
    page.get_by_label("Seed").fill("5")
    for seat, player in enumerate(players, 1):
        if player:
            pick(page, f"Seat {seat}", player)
    press(page, "Start the game")
    after(page, 0)


def after(page, moves):
    page.wait_for_selector(f'.table-top[data-moves="{moves}"]')


def play_to_the_end(page):
    luck, options, moves = random.Random(1), page.locator(".option"), 0
    while count := options.count():
        options.nth(luck.randrange(count)).click()
        after(page, moves := moves + 1)
    return moves


def logged(folder):
    (log,) = json.loads(lm.playtest(folder / "plays/against-bots.csv").to_json())["logs"]
    assert log["bots"]
    return log


@pytest.mark.parametrize("game", SHORT)
def test_a_whole_game_is_played_by_clicks(tab, served, game):
    folder = served.folder / f"short-{game}"
    folder.mkdir()
    (folder / "rules.toml").write_text(f'game = "{game}"\n[rules]\n{SHORT[game]}\n')
    page, loaded = tab(folder), lm.load(folder)
    start(page, None, *["baseline"] * (loaded.seats - 1) * loaded.contested)
    expect(page.get_by_role("img", name="The table")).to_be_visible()
    assert play_to_the_end(page) >= 3
    expect(page.locator(".choice h2")).to_have_text(re.compile("win|loses"))
    assert (logged(folder)["game"], logged(folder)["plays"]) == (loaded.title, 1)
    if game == "fallout-war":
        assert len(set(re.findall(r"Seat \d</b><span>Starts with", "".join(page.received)))) == 1


def test_a_template_is_played_with_undo_and_a_reload(tab, served):
    lm.new(folder := served.folder / "windfall", template="push-your-luck")
    page = tab(folder)
    start(page, "careful", "You")
    expect(page.locator(".seats")).to_have_text("1 careful2 You")
    opening = page.get_by_role("log").inner_text()
    page.keyboard.press("2")
    after(page, 1)
    later = page.get_by_role("log").inner_text()
    page.reload()
    after(page, 1)
    assert page.get_by_role("log").inner_text() == later != opening
    page.keyboard.press("u")
    after(page, 0)
    assert page.get_by_role("log").inner_text() == opening
    play_to_the_end(page)
    page.reload()
    expect(page.get_by_text("ludometry playtest")).to_be_visible()
    assert logged(folder)["plays"] == 1


def test_learned_rivals_and_hints_give_nothing_away_and_names_stay_text(tab, dare):
    page = tab(dare)
    start(page)
    expect(page.locator(".seats")).to_have_text("1 You2 learned")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dare <b>me</b>")
    page.keyboard.press("h")
    expect(page.locator(".hint")).to_have_text(re.compile(re.escape(TRAP) + r".*winning.* \d+%"))
    page.locator(".option.best").click()
    after(page, 1)
    expect(page.get_by_role("log")).to_contain_text(TRAP)
    assert set(re.findall(r"swordfish\d", "".join(page.received))) == {"swordfish1"}
    assert page.locator("main img").count() == 0


def test_a_change_is_measured_saved_and_compared_and_another_tab_is_untouched(tab, dare):
    before = {it: it.read_bytes() for it in dare.iterdir()}
    other, page = tab(dare), tab(dare)
    press(page, "Change", "tab")
    pick(page, "Players", "first")
    expect(page.locator(".rule").first).to_contain_text("Points that the second seat starts with")
    fill(page, "Bonus", "99")
    expect(page.locator(".rule").first).to_contain_text("from 0 to 20")
    fill(page, "Bonus", "6")
    wins = page.locator(".effects tr", has_text="win_2")
    expect(wins).to_have_text(re.compile(r"100[.0]*%.*\d to \+\d.*higher"))
    press(page, "Cards", "tab")
    expect(page.locator(".ag-cell", has_text=TRAP)).to_be_visible()
    page.locator('.ag-row[row-index="0"] [col-id=c1]').click()
    page.locator(".ag-cell input").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".moved code")).to_contain_text("bonus=6 --change cards.mouse.power=3")
    page.reload()
    expect(page.locator(".unsaved")).to_contain_text("2 unsaved changes")
    fill(page, "Name this version", "head start")
    expect(page.locator(".headline")).to_contain_text("With head start")
    assert lm.load(dare / "versions/head start").rules["bonus"] == 6
    assert {it: it.read_bytes() for it in before} == before

    press(other, "Change", "tab")
    expect(other.get_by_label("Bonus", exact=True)).to_have_value("0")
    pick(other, "Players", "first")
    pick(other, "Compared with", "head start")
    expect(other.locator(".effects tr", has_text="win_2")).to_contain_text("lower")


def test_the_page_follows_an_editor_through_a_mistake(tab, dare):
    page, code = tab(dare), (dare / "game.py").read_text()
    start(page, None, "first")
    (dare / "game.py").write_text(code.replace("table.roll(6)", "table.roll(6"))
    expect(page.locator(".trouble:visible")).to_contain_text("game.py, line 6")
    (dare / "game.py").write_text(code.replace("Which card?", "Which beast?"))
    expect(page.locator(".choice h2")).to_have_text("Which beast?")
    expect(page.locator(".trouble:visible")).to_have_count(0)
    (dare / "cards.csv").write_text("Name,Power\nMouse,1\nYak,7\n")
    expect(page.locator(".option").last).to_contain_text("Yakpower 7")


def test_the_page_answers_during_work_that_never_ends_and_cancels_it(tab, dare):
    with (dare / "game.py").open("a") as file:
        file.write("import time\n")
        file.write(
            'BOTS["first"] = lambda t, p, q, o: time.sleep(600 * (t.rules.bonus > 9)) or o[0]'
        )
    page = tab(dare)
    press(page, "Change", "tab")
    pick(page, "Players", "first")
    fill(page, "Bonus", "13")
    expect(page.locator(".moved .progress:visible")).to_be_visible()
    press(page, "Ask", "tab")
    press(page, "Dice", "tab")
    fill(page, "Expression", "2d6 = 7")
    expect(page.locator(".result")).to_contain_text("16.67%")
    expect(page.locator(".answer code")).to_have_text("ludometry dice '2d6 = 7'")
    press(page, "Change", "tab")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    press(page, "Put back Bonus")
    expect(page.get_by_label("Bonus", exact=True)).to_have_value("0")
    fill(page, "Bonus", "1")
    expect(page.locator(".headline")).to_contain_text("With bonus=1")


def test_each_question_shows_its_command_and_a_patch_can_be_tried(tab, dare):
    with (dare / "rules.toml").open("a") as file:
        file.write("[questions]\nskill = { low = 0, high = 1 }\n")
        file.write("seat = { high = 0.21 }\n[rules]\nbonus = 2\n")
    page = tab(dare)
    line = page.locator(".answer:visible .command-line")
    press(page, "Ask", "tab")
    pick(page, "Players", "first")
    for topic, action, command in (
        ("Questions", "Ask", "ask"),
        ("Cards", "Weigh the cards", "cards"),
        ("Replay", "Watch", "replay"),
        ("Report", "Write the report", "report"),
        ("Balance", "Find changes", "balance"),
    ):
        press(page, topic, "tab")
        press(page, action)
        expect(line).to_contain_text(re.compile(f"ludometry {command} {dare.name} .*first"))
        if command in ("replay", "report"):
            expect(page.frame_locator("iframe:visible").locator("h1")).to_contain_text("Dare")
    press(page, "Try these changes")
    expect(page.locator(".headline")).to_contain_text("bonus=1")
