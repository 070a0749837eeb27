"""Matches of a game in ordinary Python."""

import hashlib
import pickle
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path
from typing import Any, Self
from weakref import WeakSet

import numpy as np

from ludometry.analysis import plain
from ludometry.analysis.base.errors import GameError, InputError
from ludometry.analysis.base.limits import DEFAULT_SEED, by_effort
from ludometry.analysis.base.progress import note
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Players
from ludometry.analysis.plain.bots import at_random, forbidding
from ludometry.analysis.plain.box import Bot, metric_name
from ludometry.analysis.plain.guarding import Mistake, guarded
from ludometry.analysis.plain.mistakes import explained
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.plain.stepping import alone, in_step
from ludometry.analysis.plain.survey import repeats, samples
from ludometry.analysis.play.experience import Decisions, Practice
from ludometry.analysis.play.match import COURSE_MARKS, Match
from ludometry.analysis.play.plain_cards import Tallies, limited
from ludometry.analysis.play.plain_learners import (
    Looking,
    answering,
    joined,
    learned_bot,
    showing,
    weighed,
)
from ludometry.analysis.play.processes import on_a_core

_IN_STEP = 128
_MOST = (4000, 20_000, 200_000)
_SURVEYED_GAMES, _SURVEYED_DECISIONS = 1000, 5000
_unplayable: WeakSet[Game] = WeakSet()


class PlainMatch(Match):
    """Games that Python plays. It uses one core: a `Runner` shares batches among processes."""

    def __init__(self, game: Game, players: Players = "baseline", seed: int = DEFAULT_SEED) -> None:
        super().__init__(game, players, seed)
        if self.searches:
            raise InputError(
                f"`search` cannot play {game.title}, because a game in ordinary Python cannot be "
                "copied to look ahead. Use `--players learned`, who teach themselves the game."
            )

    @property
    def smallest_batch(self) -> int:
        """How many games are worth handing to a process at once."""
        return 256

    def usual_games(self, effort: str) -> int:
        """How many games an effort stands for: a budget of decisions."""
        affordable = by_effort(effort, 10**5, 10**6, 10**7) / (_usual_length(self.game) + 1)
        games = min(max(affordable, by_effort(effort, 100, 400, 2000)), by_effort(effort, *_MOST))
        return int(float(f"{games:.2g}"))

    @cached_property
    def bots(self) -> list[Bot]:
        """Who decides for each seat. To narrow, force or count a seat's options, wrap its bot."""
        return [self._bot(seat) for seat in range(self.game.seats)]

    def play(self, games: range) -> Any:
        """A matrix with a row for each game and a column for each of `game.metrics`."""
        rows = np.empty((len(games), self.width), order="F")
        tallies = Tallies(self.game) if self.counts else None
        bots = [tallies.over(bot) if tallies else bot for bot in self.bots]
        with self.running():
            for sitting in self.played(games, bots):
                tally = tallies.of(sitting) if tallies else []
                rows[games.index(sitting.index)] = self.row(sitting) + tally
        return rows

    def played(self, games: range, bots: list[Bot] | None = None) -> Iterable[Sitting]:
        """The finished games, in any order. Use them while `running`."""
        box, bots = self.game.box, bots or self.bots
        sittings = (Sitting(box, self.seed, index, bots, bool(self.brains)) for index in games)
        if not self.brains:
            return map(Sitting.run, sittings)
        return in_step(sittings, answering(self.brains), _IN_STEP)

    def ready(self) -> Self:
        """Load the network's code now, so that playing does not wait for it."""
        if self.brains:
            weighed(next(iter(self.brains.values())), [b"", b""])
        return self

    def play_among(self, cores: int, games: range) -> Any:
        """`play`, in one of so many processes."""
        return self._on_a_core(cores, "play", games)

    def practise(self, games: range, how: Practice) -> tuple[Decisions, Any]:
        """Learned players' decisions in the order made, and the shares by game and seat."""
        if how.cores > 1:
            met, shares = self._on_a_core(how.cores, "practise", games, replace(how, cores=1))
            return met, shares
        shares = np.zeros((len(games), self.game.seats))
        try:
            kept = [] if self.game in _unplayable else self._practise(games, how, shares)
        except GameError:
            if all(it.home == self.game.ruleset.values for it in self.brains.values()):
                raise
            _unplayable.add(self.game)  # rules that are only practised for the sake of variety
            kept = []
        return joined(kept, games.start), shares

    def _practise(self, games: range, how: Practice, shares: Any) -> list[Decisions]:
        box, kept, left = self.game.box, [], 3 * how.room + self.game.cap
        playing: dict[int, Sitting] = {}

        def keep(batch: Decisions) -> None:
            nonlocal left
            kept.append(batch)
            if (left := left - len(batch.decisions)) < 0:  # games that seem endless are cut short
                for sitting in playing.values():
                    sitting.cap = 0

        sittings = (
            playing.setdefault(index, Sitting(box, self.seed, index, self.bots, True))
            for index in takewhile(lambda _: left > 0, games)
        )
        answer = answering(self.brains, how.exploring, how.seats, keep)
        with self.running(repeatable=False):
            for sitting in in_step(sittings, answer, _IN_STEP):
                shares[sitting.index - games.start] = playing.pop(sitting.index).outcome()
        return kept

    def senses(self, others: Sequence[Match]) -> dict[str, Any]:
        """What is met in a few games of random players and of each script, under each rule set."""
        game, looking = self.game, Looking()
        for style in ("random", *game.plain_code.bots):
            match, left = PlainMatch(game, style), _SURVEYED_DECISIONS
            bots = [looking.over(game, match.bots[0])] * game.seats
            with match.running():
                for index in takewhile(lambda _: left > 0, range(_SURVEYED_GAMES)):  # noqa: B023
                    left -= len(Sitting(game.box, match.seed, index, bots, True).run().choices)
        _check_apart(game)
        for other in (it.game for it in others):
            samples(other.box, [looking.over(other, at_random)] * other.seats, True, 0.1)
        return looking.senses()

    def final_states(self, games: range) -> Any:
        """The table that each game ended with."""
        with self.running():
            return [it.table for it in sorted(self.played(games), key=lambda it: it.index)]

    def courses(self, games: range) -> tuple[Any, Any]:
        """The games' rows, and their standings by game, mark and seat."""
        so_far: dict[int, list[list[float]]] = {index: [] for index in games}

        def noting(bot: Bot) -> Bot:
            def choose(table: Any, player: Any, question: str, options: list[Any]) -> Any:
                so_far[table._sitting.index].append(self.standings(table._sitting))
                return bot(table, player, question, options)

            return choose

        rows = np.empty((len(games), len(self.game.metrics)))
        courses = np.empty((len(games), COURSE_MARKS, self.game.seats))
        with self.running():
            for sitting in self.played(games, [noting(bot) for bot in self.bots]):
                end = sitting.consult(partial(self.standings, sitting))
                course, place = [*so_far.pop(sitting.index), end], games.index(sitting.index)
                marks = np.ceil(np.linspace(0, len(course) - 1, COURSE_MARKS) - 1e-9).astype(int)
                rows[place], courses[place] = self.row(sitting), np.array(course)[marks]
        return rows, courses

    def standings(self, sitting: Sitting) -> list[float]:
        """What the game's `standing` says of each seat, or else the result so far."""
        if (standing := self.game.code.hook("standing")) is None:
            return sitting.shares or [0.5] * self.game.seats
        return [float(standing(sitting.table, player)) for player in sitting.players]

    def decide(self, sitting: Sitting, seat: int, question: str, options: list[Any]) -> Any:
        """What a seat's player picks in a game that is waiting for it."""
        pick = partial(sitting.pick, self.bots[seat], seat, question, options)
        return alone(partial(sitting.consult, pick), answering(self.brains))

    def weigh(
        self, sitting: Sitting, seat: int, question: str, options: list[Any]
    ) -> tuple[list[float], float]:
        """A learned player's chance of taking each option, and the share that it expects."""
        brain, player = self.brains[seat], sitting.players[seat]
        shown = partial(showing(self.game, brain), sitting.table, player, question, options)
        return weighed(brain, sitting.consult(shown))

    def row(self, sitting: Sitting) -> list[float]:
        """A game's metrics. One that it did not record is NaN."""
        columns, row = self._columns, [np.nan] * len(self.game.metrics)
        for column, share in zip(self._wins, sitting.outcome(), strict=False):
            row[column] = share
        row[columns["decisions"]] = len(sitting.choices)
        row[columns["capped"]] = sitting.shares is None
        if "rounds" in columns:
            row[columns["rounds"]] = sitting.table.round
        for record, value in sitting.records.items():
            if (column := columns.get(record, -1)) < 0 and (column := self._column(record)) < 0:
                continue
            row[column] = value
        return row

    def fingerprint(self) -> Any:
        """The designer's files, the rules, and the code that plays them."""
        return (rules_key(self.game), self.seed)

    @contextmanager
    def running(self, aloud: bool = False, repeatable: bool = True) -> Iterator[None]:
        """Where its games are played. A mistake in one comes out as an error that explains it."""
        try:
            with guarded(aloud):
                yield
        except Mistake as mistake:
            words = ("--index", mistake.sitting.index)
            again = command("replay", self.game, *words, players=self.players, seed=self.seed)
            raise GameError(explained(mistake, again * repeatable)) from mistake.__cause__

    def _on_a_core(self, cores: int, method: str, *arguments: Any) -> Any:
        if cores == 1:
            return getattr(self, method)(*arguments)
        kind, (game, *rest) = self.__reduce__()
        job = (_pickled(game), game.plain_code.digest, kind, rest, method, arguments)
        return on_a_core(cores, partial(getattr(self, method), *arguments), partial(_work, *job))

    def _bot(self, seat: int) -> Bot:
        game, player = self.game, self.players[seat]
        bot = game.plain_code.bots.get(player.style, at_random)
        if player.learns:
            bot = learned_bot(game, self.brains[seat], player.limits)
        bot = limited(bot, game, player) if player.limits else bot
        return forbidding(bot, player.forbidden) if player.forbidden else bot

    @cached_property
    def _columns(self) -> dict[Any, int]:
        """By a metric's name and, once it has been met, by what `record` was given."""
        return {name: column for column, name in enumerate(self.game.metrics)}

    @cached_property
    def _wins(self) -> list[int]:
        names = ["win", *(f"win_{seat + 1}" for seat in range(self.game.seats))]
        return [self._columns[name] for name in names if name in self._columns]

    def _column(self, record: tuple[str, int | None]) -> int:
        stem, seat = metric_name(record[0]), record[1]
        name = stem if seat is None else f"{stem}_{seat + 1}"
        if name not in self._columns:
            _left_out(self.game.title, stem if seat is None else f"{stem}_{{n}}")
            return -1
        return self._columns.setdefault(record, self._columns[name])


@lru_cache(maxsize=256)
def _pickled(game: Game) -> bytes:
    return pickle.dumps(game)


_unpickled = lru_cache(maxsize=256)(pickle.loads)


def _work(parcel: bytes, digest: str, kind: Any, rest: Any, method: str, arguments: Any) -> Any:
    """In another process, which keeps the games that it has met."""
    game = _unpickled(parcel)
    if not game.plain or game.plain_code.digest != digest:
        raise InputError(f"the code of {game.title} has changed since it was loaded. Start again.")
    return getattr(kind(game, *rest), method)(*arguments)


def _check_apart(game: Game) -> None:
    """Learned players play many games at once, which must not touch each other."""
    if not repeats(game.box, 1):
        note(
            f"Warning: {game.title} goes differently each time from one seed, so its results "
            "cannot be repeated. Take all luck from `table.random`, and keep nothing in globals."
        )
    elif not repeats(game.box, _IN_STEP):
        raise InputError(
            f"{game.title} keeps part of a game outside `play`, as in a global variable, a class "
            "attribute or `random.seed`. Learned players play many games at once, which would mix "
            "them up. Keep it on `table`, on a player or in a local variable."
        )


@cache
def _left_out(title: str, name: str) -> None:
    note(
        f"{title} records `{name}` so seldom that it was not known when the run began, and it is "
        f'left out. To measure it, add `"{name}" = {{}}` under [metrics] in rules.toml.'
    )


@lru_cache(maxsize=64)
def _usual_length(game: Game) -> float:
    """Decisions in a game of `baseline` scripts, or else of random players."""
    bot = game.plain_code.bots.get("baseline", at_random)
    return float(np.mean([len(it.choices) for it in samples(game.box, [bot] * game.seats)] or [0]))


def rules_key(game: Game) -> Any:
    """Values whose `repr` changes with anything that could change how a game goes."""
    box = game.box
    setting = (box.seats, box.cooperative, box.cap, sorted(box.values.items()))
    roles = [(name, it.key, it.count) for name, it in game.spec.components.items()]
    return (game.plain_code.digest, _engine_key(), setting, roles, sorted(game.components.items()))


@cache
def _engine_key() -> str:
    files = sorted(
        [*Path(plain.__file__).parent.glob("*.py"), *Path(__file__).parent.glob("plain_*")]
    )
    parts = (version("ludometry"), sys.version_info[:2], [it.read_text("utf-8") for it in files])
    return hashlib.sha256(repr(parts).encode()).hexdigest()
