"""The app's pages: the list of games, and the frame around one game's Play, Change and Ask."""

from pathlib import Path
from urllib.parse import urlencode

from nicegui import html, ui

from ludometry.analysis.display.plots import COLOURS
from ludometry.analysis.display.wording import count_words
from ludometry.analysis.model.loading import built_in_ids, built_in_spec
from ludometry.web.launch import Launch
from ludometry.web.pages.ask import AskPage
from ludometry.web.pages.change import ChangePage
from ludometry.web.pages.parts import box, button, named, select, tabs_of
from ludometry.web.pages.play import PlayPage
from ludometry.web.pages.visit import Visit
from ludometry.web.workers import Workers

_PAGES = {"Play": PlayPage, "Change": ChangePage, "Ask": AskPage}


def add_pages(launch: Launch, workers: Workers) -> None:
    """Say what is at each address."""
    seats = "".join(f".seat-{n} {{ --seat: {it}; }}" for n, it in enumerate(COLOURS, 1))
    ui.add_css(Path(__file__).with_name("app.css").read_text("utf-8") + seats, shared=True)

    @ui.page("/games")
    def games() -> None:
        _list_games(launch.games())

    @ui.page("/")
    async def game(game: str = "") -> None:
        source = game or launch.game
        if source is None or source not in launch.games():
            return _list_games(launch.games())
        ui.colors(primary=COLOURS[0])
        await ui.context.client.connected()
        if ui.context.client.has_socket_connection:
            _frame(source, launch, workers)


def _list_games(sources: list[str]) -> None:
    with box("landing", "main"):
        html.h1("ludometry")
        html.p("Play a game against its bots, change a rule, and see what moves.").classes("lead")
        for heading, own in (("Your games", True), ("Built in", False)):
            html.h2(heading)
            with box("shelf"):
                for source in (it for it in sources if (it not in built_in_ids()) == own):
                    spec = None if own else built_in_spec(source)
                    with html.a(href=f"/?{urlencode({'game': source})}").classes("card"):
                        html.h3(spec.title if spec else Path(source).resolve().name)
                        html.p(spec.summary if spec else f"The folder {source}")
                        html.small(spec.credit if spec else "")
                if own:
                    with box("card blank"):
                        html.p("Start one in a terminal, and reload this page:")
                        html.code("ludometry new my-game")


def _frame(source: str, launch: Launch, workers: Workers) -> None:
    header = box("top", "header")
    with box("sheet", "main"):
        visit = Visit(source, launch, workers)
        places = {name: box(f"page {name.lower()}", "section") for name in _PAGES}
    with header:
        with box("names"):
            html.a("ludometry", href="/games", title="All games")
            title = ui.label(Path(source).resolve().name).props("role=heading aria-level=1")
        tabs = tabs_of(
            {it: it for it in _PAGES}, visit.kept.page, lambda it: visit.turn_to(page=it)
        )
        with box("version"):
            with box("unsaved") as unsaved:
                count = ui.label()
                named(button("Discard", visit.discard), "Discard the changes").props("flat dense")
            version = select([visit.kept.version], visit.kept.version, "Version")

    def follow() -> None:
        kept = visit.kept
        for name, place in places.items():
            place.visible = name == kept.page and visit.outline is not None
        if visit.outline is not None and visit.outline.title != title.text:
            title.text = visit.outline.title
            ui.page_title(f"{title.text} · ludometry")
        if version.options != (known := list(dict.fromkeys([*visit.versions, kept.version]))):
            version.set_options(known, value=kept.version)
        tabs.value, version.value = kept.page, kept.version
        count.text = count_words(len(visit.changes), "unsaved change")
        unsaved.visible = bool(visit.changes)

    visit.watchers.append(follow)
    for name, page in _PAGES.items():
        with places[name]:
            page(visit)
    version.on_value_change(
        lambda it: None if it.value == visit.kept.version else visit.open(it.value)
    )
    visit.open(visit.kept.version if visit.kept.version in visit.versions else visit.versions[0])
