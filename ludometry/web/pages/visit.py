"""One browser tab's game: the version that is open, its unsaved changes, and what else it keeps."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from nicegui import app, ui

from ludometry.analysis.base.limits import EFFORTS
from ludometry.web.home import ORIGINAL, Home, stamp_of
from ludometry.web.jobs.asking import Shown
from ludometry.web.jobs.comparing import How
from ludometry.web.jobs.playing import Play
from ludometry.web.jobs.rules import Outline, Rules, outline
from ludometry.web.launch import Launch
from ludometry.web.pages.parts import Work, box, select
from ludometry.web.workers import Workers

_SECONDS_BETWEEN_LOOKS = 0.6


@dataclass(frozen=True)
class Kept:
    """What a reload leaves as it was. It is replaced, never changed: a copied tab shares it."""

    how: How
    drafts: Mapping[str, Mapping[str, Any]]
    """Each version's unsaved changes."""
    page: str = "Play"
    version: str = ORIGINAL
    against: str = ORIGINAL
    play: Play | None = None
    topic: str = "Questions"
    answers: Mapping[str, tuple[Rules, Shown]] = field(default_factory=dict)


class Visit:
    """Each of `watchers` is called when the rules, the page or the choice of players changes."""

    def __init__(self, source: str, launch: Launch, workers: Workers) -> None:
        self.home, self.workers, self._storage = Home(source), workers, app.storage.tab
        how = How(launch.players, launch.effort, launch.threads)
        fresh = Kept(how, {ORIGINAL: launch.changes} if source == launch.game else {})
        self.kept: Kept = self._storage.get(source, fresh)
        self.outline: Outline | None = None
        self.watchers: list[Callable[[], None]] = []
        self.versions = self.home.versions()
        self._stamps: dict[str, int] = {}
        self.edited: Mapping[str, Any] = {}
        """The edits that led to this outline."""
        self._waiting: dict[str, Any] = {}
        self._refusals: list[Callable[[str], object]] = []
        self._work = Work(workers, "table")
        ui.timer(_SECONDS_BETWEEN_LOOKS, self._look)

    @property
    def changes(self) -> Mapping[str, Any]:
        """What is unsaved in the open version."""
        return self.kept.drafts.get(self.kept.version, {})

    def keep(self, **parts: Any) -> None:
        """Remember something."""
        self.kept = self._storage[self.home.source] = replace(self.kept, **parts)

    def turn_to(self, **parts: Any) -> None:
        """Remember something that other parts of the page must follow."""
        self.keep(**parts)
        for watcher in self.watchers:
            watcher()

    def rules_of(self, version: str) -> Rules:
        """A version as it is saved."""
        return self.up_to_date(Rules(self.home.source_of(version), 0))

    def up_to_date(self, rules: Rules) -> Rules:
        """The same changes to the files as they are now, which are watched from then on."""
        if rules.source not in self._stamps:
            self._stamps[rules.source] = stamp_of(rules.source)
        return replace(rules, stamp=self._stamps[rules.source])

    def open(self, version: str) -> None:
        """Turn to a version, with whatever was unsaved in it."""
        self.versions, self._waiting = self.home.versions(), {}
        self.turn_to(version=version)
        self._load()

    def discard(self) -> None:
        """Forget the unsaved changes."""
        self.keep(drafts={**self.kept.drafts, self.kept.version: {}})
        self.open(self.kept.version)

    def edit(self, edits: Mapping[str, Any], refused: Callable[[str], object]) -> None:
        """Change some rules or tables, unless the game refuses."""
        self._waiting |= edits
        self._refusals.append(refused)
        self._load()

    def how_to_study(self) -> None:
        """Put the choice of players and effort on the page."""

        def choose(**part: Any) -> None:
            if (how := replace(self.kept.how, **part)) != self.kept.how:
                self.turn_to(how=how)

        def follow() -> None:
            how = self.kept.how
            known = [*(self.outline.players if self.outline else ()), how.players]
            if (names := list(dict.fromkeys(known))) != players.options:
                players.set_options(names, value=how.players)
            players.value, effort.value = how.players, how.effort

        how = self.kept.how
        with box("how"):
            players = select([how.players], how.players, "Players")
            effort = select(list(EFFORTS), how.effort, "Effort")
        players.on_value_change(lambda it: choose(players=it.value))
        effort.on_value_change(lambda it: choose(effort=it.value))
        self.watchers.append(follow)

    def _load(self) -> None:
        rules = replace(self.rules_of(self.kept.version), changes=self.changes)
        job = partial(outline, rules, dict(self._waiting))
        self._work.start("Loading", job, self._loaded, self._refused if self._waiting else None)

    def _loaded(self, found: Outline) -> None:
        self.outline, self.edited, self._waiting, self._refusals = found, self._waiting, {}, []
        self.turn_to(drafts={**self.kept.drafts, self.kept.version: found.rules.changes})

    def _refused(self, message: str) -> None:
        refusals, self._waiting, self._refusals = self._refusals, {}, []
        for refused in refusals:
            refused(message)
        if self.outline and self.outline.rules != self.up_to_date(self.outline.rules):
            self._load()

    async def _look(self) -> None:
        """Follow the files that the designer saves, and the versions that other tabs do."""
        stamps = {it: await asyncio.to_thread(stamp_of, it) for it in list(self._stamps)}
        saved = {it for it, stamp in stamps.items() if stamp != self._stamps[it]}
        versions = self.home.versions()
        if not saved and versions == self.versions:
            return
        self._stamps, self.versions = self._stamps | stamps, versions
        if self.kept.version not in versions:
            self.open(ORIGINAL)
        elif self.home.source_of(self.kept.version) in saved:
            self._load()
        else:
            self.turn_to()
