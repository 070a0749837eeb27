"""The manual's commands run, its links lead somewhere, and its tables are those of the data."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer.main

import ludometry as lm
from ludometry.analysis.display.results import TextTable
from ludometry.analysis.model.loading import built_in_ids
from ludometry.analysis.model.rules.values import spell, spell_range
from ludometry.cli import app

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests/samples"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
GENERATED = "<!-- Below here is generated from the game's data, by pytest --record. -->"
SMALL = {"--effort": "quick", "--games": "200"}
NOT_RUN = ("app", "lab", "report")
"""Their options are still checked. Other tests run them."""


def flags_of(option):
    return [*option.opts, *option.secondary_opts]


def name_of(page):
    return page.relative_to(ROOT).with_suffix("").as_posix()


@pytest.fixture
def snapshot(tmp_path, monkeypatch):
    """A folder with the files that the manual speaks of."""
    monkeypatch.chdir(tmp_path)
    for name in ("cards.xlsx", "mine.xlsx"):
        shutil.copy(SAMPLES / "decks/workbook.xlsx", name)
    deck = (SAMPLES / "decks/plain.csv").read_text()
    Path("karten.csv").write_text(deck.replace("kind,value,count", "Art,value,Anzahl"))
    plays = [f"{play},P{seat},{seat},{play * seat % 7}" for play in range(1, 9) for seat in (1, 2)]
    Path("plays.csv").write_text("\n".join(["play,player,seat,score", *plays]))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
@pytest.mark.usefixtures("snapshot")
def test_the_commands_and_the_python_run(page, cli):
    commands = typer.main.get_command(app).commands
    space = {"lm": lm}
    for language, block in re.findall(
        r"```(sh|python)\n(.*?)```", page.read_text("utf-8"), re.DOTALL
    ):
        if language == "python":
            exec(block, space)
            continue
        for line in re.findall(
            r"^(?:uv run )?ludometry (.*)", block.replace("\\\n", " "), re.MULTILINE
        ):
            words = shlex.split(line, comments=True)
            known = [flag for option in commands[words[0]].params for flag in flags_of(option)]
            assert {word for word in words if word.startswith("--")} <= set(known), line
            if words[0] in NOT_RUN or "--cluster" in words:
                continue
            for flag, value in SMALL.items():
                if (
                    flag in known
                    and flag not in words
                    and not {"--precision", "playtest"} & set(words)
                ):
                    words += [flag, value]
            done = cli(*words)
            assert done.code == 0, (line, done.err)


EXAMPLES = [
    pytest.param(line, shown, id=line)
    for page in PAGES
    for line, shown in re.findall(
        r"```console\n\$ ludometry (.*?)\n(.*?)```", page.read_text("utf-8"), re.DOTALL
    )
]


@pytest.mark.parametrize(("line", "shown"), EXAMPLES)
def test_quoted_output_is_what_the_command_prints(line, shown, cli, monkeypatch):
    def words(text):
        return " ".join(text.replace("─", "").split())

    monkeypatch.setenv("COLUMNS", "100")
    printed = words(cli(*shlex.split(line)).out)
    for part in shown.split("…"):
        assert words(part) in printed


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [name_of(page) for page in PAGES[1:] if f"({name_of(page)}.md)" not in readme] == []


def reference(game):
    spec, declared = game.spec, game.ruleset.parameters
    parameters = [
        [name, spell(game.rules[name]), spell_range(declared[name]), it.origin, it.meaning]
        for name, it in spec.parameters.items()
    ]
    tables = {
        "Parameters": (["Name", "Default", "Range", "Origin", "Meaning"], parameters),
        "Styles": (
            ["Name", "How it plays"],
            [[name, it.meaning] for name, it in spec.styles.items()],
        ),
        "Metrics": (
            ["Name", "Meaning", "Margin"],
            [[name, it.label, f"{it.margin:g}"] for name, it in spec.metrics.items()],
        ),
        "Odds": (
            ["Mechanic", "Odds of", "Arguments"],
            [[name, it.meaning, ", ".join(it.arguments)] for name, it in spec.odds.items()],
        ),
    }
    parts = [
        f"## {title}\n\n{TextTable('', *it)._repr_markdown_()}" for title, it in tables.items()
    ]
    return "\n\n".join([GENERATED, *parts]) + "\n"


@pytest.mark.parametrize("game", built_in_ids())
def test_a_games_page_has_its_current_tables(game, request):
    page = ROOT / f"docs/games/{game}.md"
    written = page.read_text("utf-8").partition(GENERATED)[0].rstrip()
    current = f"{written}\n\n{reference(lm.load(game))}"
    if request.config.getoption("--record"):
        page.write_text(current, "utf-8")
    assert page.read_text("utf-8") == current
