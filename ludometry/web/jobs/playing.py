"""A person's game against bots. What is given back holds only what their seat may know."""

import datetime
import math
import secrets
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ludometry.analysis.display.plots.pictures import SVG_WIDTH, key_of, svg_height, svg_shape
from ludometry.analysis.display.wording import count_words, spaced
from ludometry.analysis.measure.replays import Replay
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import LEARNED
from ludometry.analysis.model.rules.components import as_typed
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.position import Event, Position
from ludometry.web.jobs.rules import Rules

YOU = "You"
_MOST_LINES = 300
_MOST_TABLES = 8


class Option(NamedTuple):
    """An action, in the game's words."""

    action: int
    label: str


@dataclass(frozen=True)
class Play:
    """The bots' choices follow from the seed, so the person's `moves` are the whole game."""

    rules: Rules
    version: str
    players: tuple[str, ...]
    seed: int
    moves: tuple[Option, ...] = ()
    undos: int = 0
    hints: int = 0
    id: str = field(default_factory=lambda: f"app-{secrets.token_hex(5)}")


@dataclass(frozen=True)
class Turn:
    """The table when the person is to choose, or at the end. The last `fresh` events are new."""

    play: Play
    seat: int
    picture: str
    key: dict[str, str]
    question: str
    options: list[Option]
    details: dict[int, str]
    events: list[Event]
    fresh: int
    outcome: str = ""
    log: list[dict[str, str]] = field(default_factory=list)


@dataclass(frozen=True)
class Hint:
    """The learned player's chance of taking each action, and the share of a win that it expects."""

    chances: dict[int, float]
    share: float | None
    caveats: list[str]


class _Table:
    def __init__(self, play: Play, threads: int | None) -> None:
        self.play, game = replace(play, moves=()), play.rules.game
        self.study = Study(play.rules.saved, "random", threads=threads, retrains=False)
        bots = ["random" if it == YOU else it for it in play.players]
        self.match: Match = self.study.match(game, bots)
        self.position = Position(game, seed=play.seed, quiet=True)
        self.seat, self.heard = play.players.index(YOU), 0
        self.position.events_for(self.seat)
        self._let_bots_play()

    @property
    def over(self) -> bool:
        return self.position.mover < 0 or self.position.decisions >= self.match.game.cap

    def options(self) -> list[Option]:
        legal = [] if self.over else self.position.legal()
        return [Option(it, self.position.label(it)) for it in legal]

    def leads_to(self, play: Play) -> bool:
        done = self.play.moves
        return self.play.rules == play.rules and play.moves[: len(done)] == done

    def catch_up(self, play: Play) -> None:
        """Make the person's moves, for as long as rules that have since been edited offer them."""
        made = list(self.play.moves)
        for move in play.moves[len(made) :]:
            alike = [it for it in self.options() if it.label == move.label]
            if not alike:
                break
            if len(made) == len(play.moves) - 1:
                self.heard = len(self.position.events_for(self.seat))
            made.append(move if move in alike else alike[0])
            self.position.step(made[-1].action)
            self._let_bots_play()
        self.play = replace(play, moves=tuple(made))

    def _let_bots_play(self) -> None:
        position = self.position
        while not self.over and self.play.players[position.mover] != YOU:
            position.step(position.choose(self.match.players[position.mover]))
        self.seat = self.seat if self.over else position.mover


_tables: dict[str, _Table] = {}


def _table_at(play: Play, threads: int | None) -> _Table:
    table = _tables.pop(play.id, None)
    if table is None or not table.leads_to(play):
        table = _Table(play, threads)
    table.catch_up(play)
    _tables[play.id] = table
    if len(_tables) > _MOST_TABLES:
        del _tables[next(iter(_tables))]
    return table


def turn(play: Play, threads: int | None) -> Turn:
    """Play on to the person's next choice."""
    table = _table_at(play, threads)
    position, seat, options = table.position, table.seat, table.options()
    canvas, events = position.picture(seat), position.events_for(seat)
    shapes = "".join(svg_shape(it, canvas) for it in canvas.shapes)
    frame = f'viewBox="0 0 {SVG_WIDTH} {svg_height(canvas)}" role="img" aria-label="The table"'
    shown = Turn(
        table.play,
        seat,
        shapes and f"<svg {frame}>{shapes}</svg>",
        key_of(canvas),
        "" if table.over else position.question,
        options,
        _details(position.game, options),
        events[-_MOST_LINES:],
        len(events) - table.heard,
    )
    if not table.over:
        return shown
    metrics = position.metrics()
    outcome = Replay(table.match, 0, [0] * position.decisions, [], metrics).outcome
    outcome = outcome.replace(f"Seat {seat + 1} wins", "You win")
    log = [] if metrics["capped"] else _log(table.play, position, metrics)
    return replace(shown, outcome=outcome, log=log)


def hint(play: Play, threads: int | None) -> Hint:
    """What the learned player makes of the person's choice."""
    table = _table_at(play, threads)
    player = table.study.match(table.match.game, LEARNED).players[0]
    chances, share = table.position.weigh(player)
    known = None if math.isnan(share) else min(max(share, 0.0), 1.0)
    return Hint(chances, known, sorted(table.study.caveats))


def _details(game: Game, options: list[Option]) -> dict[int, str]:
    """What is printed on the card that an option names."""
    printed = {}
    for name, declared in game.spec.components.items():
        for row in as_typed(declared, game.ruleset.components[name]) if declared.key else ():
            cells = [it for it in row if row[it] and it not in (declared.key, declared.count)]
            words = (f"{spaced(it)} {spell(row[it])}" for it in cells)
            printed[spell(row[declared.key or ""])] = ", ".join(words)
    named = {it.action: printed.keys() & {it.label, *it.label.split(", ")} for it in options}
    return {action: printed[names.pop()] for action, names in named.items() if len(names) == 1}


def _log(play: Play, position: Position, metrics: dict[str, float]) -> list[dict[str, str]]:
    """A row for each seat, as `playtest` reads them."""
    game, rows = position.game, []
    shares = [position.result(seat) for seat in range(game.seats)]
    used = [count_words(play.undos, "undo"), count_words(play.hints, "hint")]
    for seat, player in enumerate(play.players):
        score = metrics.get(f"score_{seat + 1}", math.nan)
        twice = play.players.count(player) > 1
        rows.append(
            {
                "play": play.id,
                "game": game.title,
                "date": datetime.date.today().isoformat(),
                "version": play.version,
                "player": f"{player} in seat {seat + 1}" if twice else player,
                "seat": str(seat + 1),
                "score": "" if math.isnan(score) else f"{score:g}",
                "won": "yes" if shares[seat] == max(shares) > 0 else "no",
                "cooperative": "yes" * game.spec.cooperative,
                "bots": "yes",
                "notes": f"Seed {play.seed}, {', '.join(used)}",
            }
        )
    return rows
