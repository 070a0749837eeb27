"""The Play page: taking a seat, and the table as that seat sees it."""

import secrets
import shlex
from collections import Counter
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any

from nicegui import html, ui

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import checked_seed
from ludometry.analysis.display.wording import count_words, listed
from ludometry.web.jobs import playing
from ludometry.web.jobs.playing import YOU, Hint, Option, Play, Turn
from ludometry.web.jobs.rules import Outline
from ludometry.web.pages.parts import Work, box, button, capitalised, command_line, field, select
from ludometry.web.pages.visit import Visit

_SEARCHER = "search:200"
_MOST_NUMBERED, _MOST_UNGROUPED = 9, 4
_REFOCUS = """setTimeout(() => document.activeElement === document.body
    && document.querySelector('.choice')?.focus({preventScroll: true}))"""


def grouped(options: list[Option]) -> dict[str, list[tuple[Option, str]]]:
    """Options under the headings that their labels share, as in `Drive: 3`, with what is left.

    Where there are many, so are those that begin alike before a comma, as a tuple's words do.
    """
    marks = [": ", ", "] if len(options) > _MOST_UNGROUPED else [": "]
    parts = [
        next((it.label.split(mark, 1) for mark in marks if mark in it.label), ["", it.label])
        for it in options
    ]
    sizes = Counter(heading for heading, _ in parts)
    groups: dict[str, list[tuple[Option, str]]] = {}
    for option, (heading, rest) in zip(options, parts, strict=True):
        heading, rest = (heading, rest) if sizes[heading] > 1 else ("", option.label)
        groups.setdefault(heading, []).append((option, rest))
    return dict(sorted(groups.items(), key=lambda it: not it[0]))


class PlayPage:
    """A game keeps the changes that it began with, and follows the designer's files."""

    def __init__(self, visit: Visit) -> None:
        self._visit = visit
        self._awaited: Play | None = None
        """What has been sent off to be played, and has not come back."""
        self._turn: Turn | None = None
        self._seating: Any = None
        self._numbered: list[Option] = []
        self._work = Work(visit.workers, "table")
        self._setup = box("setup panel")
        with box("table-top") as self._table:
            with box("board panel", "figure"):
                self._picture, self._key = ui.html(), box("key", "figcaption")
            with box("choice panel").props("tabindex=-1"):
                self._seats, self._choice = box("seats"), box("asking")
                with box("tools"):
                    self._hint = self._tool("Hint", "H", self._ask_for_hint)
                    self._undo = self._tool("Undo", "U", self._take_back)
                    self._tool("New game", "N", self._leave)
                    self._back_note = ui.label().classes("note")
            with box("story panel").props("role=log aria-label=Events tabindex=0"):
                self._story = ui.html(tag="ol")
        ui.keyboard(self._on_key, repeating=False, ignore=["input", "select", "textarea"])
        self._show_table(False)
        visit.watchers.append(self._follow)

    def _tool(self, text: str, key: str, action: Any) -> ui.button:
        with button(text, action).props(f"aria-keyshortcuts={key}") as made:
            html.kbd(key).props("aria-hidden=true")
        return made

    def _show_table(self, shown: bool) -> None:
        self._table.visible, self._setup.visible = shown, not shown

    def _follow(self) -> None:
        outline, play = self._visit.outline, self._visit.kept.play
        if outline is None:
            return
        seating = (outline.title, outline.seats, outline.players, outline.summary, bool(play))
        if seating != self._seating:
            self._seating = seating
            self._offer_seats(outline)
        latest = self._awaited or (self._turn and not self._turn.outcome and self._turn.play)
        if latest and latest.rules != self._visit.up_to_date(latest.rules):
            self._go(latest)
        elif play and not (self._turn or self._awaited):
            self._go(play)
        self._note_other_rules()

    def _note_other_rules(self) -> None:
        outline, play = self._visit.outline, self._visit.kept.play
        if outline and play:
            same = replace(play.rules, stamp=outline.rules.stamp) == outline.rules
            self._back_note.text = "" if same else "A new game will have the rules now open."

    def _offer_seats(self, outline: Outline) -> None:
        earlier, usual = self._visit.kept.play, self._visit.kept.how.players
        names = [YOU, *outline.players, *[_SEARCHER] * outline.searchable, usual]
        seated = [YOU, *[YOU if outline.cooperative else usual] * (outline.seats - 1)]
        if earlier and len(earlier.players) == outline.seats and set(earlier.players) <= set(names):
            seated = list(earlier.players)
        meanings = {**outline.players, _SEARCHER: "Imagines 200 games before each choice"}

        def sit(seat: int, event: Any) -> None:
            about[seat].text = meanings.get(event.value, "")
            if event.value == YOU and not outline.cooperative:
                for other in seats:
                    if other is not seats[seat] and other.value == YOU:
                        other.value = event.previous_value

        with self._setup.clear():
            html.h2(outline.title)
            html.p(outline.summary).classes("lead")
            seats, about = [], []
            for seat, name in enumerate(seated):
                with box(f"sitter seat-{seat + 1}"):
                    seats.append(select(list(dict.fromkeys(names)), name, f"Seat {seat + 1}"))
                    about.append(ui.label(meanings.get(name, "")).classes("note"))
                    seats[-1].on_value_change(partial(sit, seat))
            with box("sitter"):
                seed = field("Seed", placeholder="Any")
                ui.label("The same seed gives the same luck").classes("note")
            with box("tools"):
                start = partial(self._start, seats, seed)
                button("Start the game", start, main=True)
                if earlier:
                    button("Back to the game", lambda: self._show_table(self._turn is not None))
            self._refusal = ui.label().classes("refusal").props("role=alert")
            html.small(outline.credit).classes("note")

    def _start(self, seats: list[ui.select], seed: ui.input) -> None:
        visit, players, typed = self._visit, tuple(it.value for it in seats), seed.value.strip()
        assert visit.outline is not None
        try:
            if YOU not in players:
                raise InputError("take one of the seats. To watch bots, go to Ask and Replay.")
            number = int(typed) if typed.isdecimal() else typed or secrets.randbelow(10**9)
            version = ", ".join([visit.kept.version, *visit.outline.changes])
            self._go(Play(visit.outline.rules, version, players, checked_seed(number)))
            self._refusal.text = ""
        except InputError as error:
            self._refusal.text = capitalised(str(error))

    def _go(self, play: Play) -> None:
        self._awaited = play = replace(play, rules=self._visit.up_to_date(play.rules))
        job = partial(playing.turn, play, self._visit.kept.how.threads)
        self._work.start("Playing", job, partial(self._show, len(play.moves)))

    def _choose(self, turn: Turn, option: Option) -> None:
        moving = self._awaited and self._work.busy  # a second click is not a second move
        if turn is self._turn and not moving:
            self._go(replace(turn.play, moves=(*turn.play.moves, option)))

    def _take_back(self) -> None:
        if self._turn and (play := self._turn.play).moves:
            self._go(replace(play, moves=play.moves[:-1], undos=play.undos + 1))

    def _leave(self) -> None:
        self._seating = None
        self._follow()
        self._show_table(False)

    def _ask_for_hint(self) -> None:
        if (turn := self._turn) and turn.options and not (self._awaited and self._work.busy):
            job = partial(playing.hint, turn.play, self._visit.kept.how.threads)
            self._work.start("Asking the learned player", job, partial(self._show_hint, turn))

    def _show_hint(self, turn: Turn, hint: Hint) -> None:
        self._turn = replace(turn, play=replace(turn.play, hints=turn.play.hints + 1))
        self._visit.keep(play=self._turn.play)
        self._offer(self._turn, hint)

    def _on_key(self, event: Any) -> None:
        held = event.modifiers.ctrl or event.modifiers.meta or event.modifiers.alt
        here = self._visit.kept.page == "Play" and self._table.visible
        if self._turn and here and event.action.keydown and not held:
            keys: dict[str, Any] = {"h": self._ask_for_hint, "u": self._take_back, "n": self._leave}
            for number, option in enumerate(self._numbered, 1):
                keys[str(number)] = partial(self._choose, self._turn, option)
            keys.get(event.key.name.lower(), lambda: None)()

    def _show(self, moves: int, turn: Turn) -> None:
        self._turn, self._awaited = turn, None
        self._visit.keep(play=turn.play)
        self._show_table(True)
        self._table.props["data-moves"] = len(turn.play.moves)
        self._table.classes("no-picture" * (not (turn.picture or turn.key)), remove="no-picture")
        self._picture.content, self._story.content = turn.picture, _story(turn)
        with self._key.clear():
            for meaning, colour in turn.key.items():
                line = html.span(meaning).classes("patch" * (colour != "none"))
                line.style["--patch"] = colour
        with self._seats.clear():
            for seat, player in enumerate(turn.play.players, 1):
                html.span(f"{seat} {player}").classes(f"seat-{seat} {'you' * (player == YOU)}")
        self._offer(turn, None, moves - len(turn.play.moves))
        self._undo.enabled, self._hint.enabled = bool(turn.play.moves), bool(turn.options)
        self._note_other_rules()

    def _offer(self, turn: Turn, hint: Hint | None, lost: int = 0) -> None:
        groups = grouped(turn.options)
        numbered = len(turn.options) <= _MOST_NUMBERED and not any(
            words[:1].isdecimal() for group in groups.values() for _, words in group
        )
        self._numbered = [it for group in groups.values() for it, _ in group] if numbered else []
        with self._choice.clear():
            html.h2(turn.outcome or turn.question or "Your choice")
            if lost:
                undone = f"The edited rules lead elsewhere: {count_words(lost, 'move')} taken back."
                html.p(undone).classes("note")
            if turn.outcome:
                self._log(turn)
            if hint:
                html.p(_advice(turn, hint)).classes("hint").props("role=status")
            with box("options"):
                for heading, group in groups.items():
                    with box("group" if heading else "loose").props("role=group") as row:
                        if heading:
                            row.props["aria-label"] = heading
                            html.h3(heading)
                        for option, words in group:
                            self._option(turn, option, words, hint)
        ui.run_javascript(_REFOCUS)

    def _option(self, turn: Turn, option: Option, words: str, hint: Hint | None) -> None:
        chance = hint.chances.get(option.action, 0.0) if hint else 0.0
        best = hint and chance == max(hint.chances.values())
        with html.button(type="button").classes("option best" if best else "option") as made:
            if option in self._numbered:
                html.kbd(str(self._numbered.index(option) + 1)).props("aria-hidden=true")
            with html.span(words):
                if detail := turn.details.get(option.action):
                    html.small(detail)
            if chance >= 0.005:
                html.b(f"{chance:.0%}")
        made.on("click", lambda: self._choose(turn, option), args=[])

    def _log(self, turn: Turn) -> None:
        try:
            if turn.log:
                path = self._visit.home.log(turn.log)
                html.p(f"Seed {turn.play.seed}. This play is in your log of games against bots.")
                command_line(shlex.join(["ludometry", "playtest", str(path)]))
        except InputError as error:
            html.p(f"{capitalised(str(error))} Reload to try again.").classes("refusal")


def _advice(turn: Turn, hint: Hint) -> str:
    best = max(hint.chances.values())
    picks = [f"“{it.label}”" for it in turn.options if hint.chances.get(it.action) == best]
    said = [f"The learned player would most often pick {listed(picks[:3], 'or')}."]
    if hint.share is not None:
        said.append(f"Its own guess at its chance of winning from here is {hint.share:.0%}.")
    return " ".join(said + hint.caveats)


def _story(turn: Turn) -> str:
    """The events as list items, under their rounds, with the new ones marked."""
    items, current = [], 0
    for left, event in zip(range(len(turn.events), 0, -1), turn.events, strict=True):
        if event.round != current:
            items.append(f'<li class="round">Round {(current := event.round)}</li>')
        who = f'<b class="seat-{event.seat}">Seat {event.seat}</b>' if event.seat else "<b></b>"
        kind = "fresh" if left <= turn.fresh else "old"
        items.append(f'<li class="{kind}">{who}<span>{escape(event.text)}</span></li>')
    return "".join(items) or '<li class="old">Nothing has happened yet.</li>'
