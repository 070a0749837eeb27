"""Each game's notebook runs, and its report works in a browser with no network."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

import ludometry as lm
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.questions import question_ids

NAMES = ("chromium", "chromium-browser", "google-chrome")
BROWSER = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


@pytest.fixture(scope="module", params=built_in_ids())
def report(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    lm.report(request.param, folder, effort="quick", games=200)
    return folder / f"{request.param}.html"


def test_a_report_answers_every_question_and_shows_no_code(report):
    page = report.read_text("utf-8")
    assert [it for it in question_ids(lm.load(report.stem)) if f'id="{it}"' not in page] == []
    assert "import " not in page
    assert "study" not in page.partition("<main>")[2].partition("<img")[0]
    assert f'href="{report.name}"' in report.with_name("index.html").read_text("utf-8")


def test_a_game_with_no_mechanics_has_no_section_on_odds(pig, tmp_path):
    lm.report(pig, tmp_path, format="md", effort="quick", games=200)
    text = (tmp_path / "pig.md").read_text("utf-8")
    assert "## Exploits" in text
    assert "exact odds" not in text


@pytest.mark.skipif(not (BROWSER or os.environ.get("CI")), reason="needs Chromium")
def test_a_report_works_in_a_browser(report):
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=BROWSER)
        page = browser.new_page(viewport={"width": 390, "height": 800})
        faults, requests = [], []
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(report.with_name("index.html").as_uri())
        page.click("main a")
        page.wait_for_load_state()

        assert 3 <= page.locator("main > ol").first.locator("a").count() <= 5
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
        browser.close()
    assert faults == []
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []
