"""`replay`: one game, told in its own words and drawn move by move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.files import check_writable, write_text
from ludometry.analysis.base.limits import DEFAULT_SEED, MOST_GAMES, whole
from ludometry.analysis.display import pages, plots
from ludometry.analysis.display.plots.pictures import (
    SVG_WIDTH,
    draw_canvas,
    key_of,
    svg_height,
    svg_shape,
)
from ludometry.analysis.display.results import Block, Command, Result, TextTable
from ludometry.analysis.display.wording import listed, who_played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import Players
from ludometry.analysis.play.match import Match
from ludometry.analysis.play.position import Event, Position

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

MOST_PICTURES = 1500


@dataclass(frozen=True, repr=False, eq=False)
class Replay(Result):
    """One simulated game. Its `metrics` are row `index` of the same `simulate`."""

    match: Match
    index: int
    actions: list[int]
    events: list[Event]
    metrics: dict[str, float]
    narrated: bool = True
    """False if the game tells nothing, so that the events are its bare actions."""

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each event."""
        import pandas as pd

        events = pd.DataFrame(map(asdict, self.events), columns=["round", "seat", "text"])
        return events.astype({"seat": "Int64"})

    @property
    def heading(self) -> str:
        """Which game this is, and who played it."""
        match = self.match
        played = f"simulated game {self.index} of seed {match.seed}"
        return f"{match.game.title}: {played}, {who_played(match.players)}."

    @property
    def outcome(self) -> str:
        """Who won, in a sentence."""
        game = self.match.game
        if self.metrics["capped"]:
            return f"The game is cut short as endless, after {len(self.actions):,} decisions."
        if game.spec.cooperative:
            shares, who = {1: self.metrics["win"]}, "The team"
        else:
            shares = {seat: self.metrics[f"win_{seat}"] for seat in range(1, game.seats + 1)}
            who = f"Seat {max(shares, key=shares.__getitem__)}"
        won = {seat: share for seat, share in shares.items() if share > 0}
        if not won:
            return "Nobody wins." if game.contested else f"{who} loses."
        if len(won) == 1:
            (share,) = won.values()
            return f"{who} wins." if share == 1 else f"{who} takes {share:.0%} of a win."
        if len(set(won.values())) == 1:
            return f"Seats {listed(won)} share the win."
        parts = (f"{share:.0%} to seat {seat}" for seat, share in won.items())
        return f"The win is shared: {listed(parts)}."

    @property
    def command(self) -> str:
        """The command that tells this game."""
        match, words = self.match, ("--index", self.index)
        return command("replay", match.game, *words, players=match.players, seed=match.seed)

    def content(self) -> Mapping[str, Any]:
        """What goes into the JSON."""
        match = self.match
        return {
            "game": match.game.name,
            "seed": match.seed,
            "index": self.index,
            "players": match.players,
            "events": [asdict(event) for event in self.events],
            "metrics": self.metrics,
        }

    def blocks(self) -> Sequence[Block]:
        """What a person is shown."""
        rows = [[str(it.round), str(it.seat or ""), it.text] for it in self.events]
        story = TextTable("", ["Round", "Seat", "What happens"], rows, ["Round", "Seat"])
        return [self.heading, story, self.outcome, self._totals()]

    def plot(self, ax: "Axes | None" = None, decision: int | None = None) -> "Axes":
        """The board after so many decisions (halfway, by default), or else the seats' standings."""
        decision = len(self.actions) // 2 if decision is None else decision
        decision = whole("decision", decision, 0, len(self.actions))
        position = next(it for it in self._positions() if it.decisions == decision)
        canvas = position.picture()
        if not canvas.shapes:
            return self._plot_standings(ax)
        title = f"Simulated game {self.index}, in round {position.round}"
        with plots.chart(ax, title, min(6.0, 0.5 + 7.2 * svg_height(canvas) / SVG_WIDTH)) as ax:
            draw_canvas(ax, canvas)
        return ax

    def to_html(self) -> str:
        """A page of its own, with a slider."""
        body = self._repr_html_() + self._totals().html() + Command(self.command).html()
        return pages.page(f"{self.match.game.title}: a replay", body, self.match.game.spec.credit)

    def viewer(self, part_played: float = 0.0) -> str:
        """The story and the board as HTML, with the slider set so far into the game."""
        start = int(part_played * (len(self._film["film"]["frames"]) - 1))
        return pages.render("replay", game=self, start=start, **self._film)

    def _repr_html_(self) -> str:
        return self.viewer()

    def _repr_markdown_(self) -> str:
        story = super()._repr_markdown_()
        return f"<details><summary>The game, event by event</summary>\n\n{story}\n\n</details>"

    def _totals(self) -> TextTable:
        declared = self.match.game.metrics
        rows = [
            [name, declared[name].label, "none" if value != value else f"{value:,.6g}"]
            for name, value in self.metrics.items()
            if name != "capped" or value
        ]
        return TextTable("At the end", ["Metric", "Meaning", "Value"], rows, ["Value"])

    def _positions(self) -> Iterator[Position]:
        """One position, as it stands at the start and after each decision."""
        position = Position(self.match.game, seed=self.match.seed, index=self.index, quiet=True)
        yield position
        for action in self.actions:
            position.step(action)
            yield position

    @cached_property
    def _film(self) -> dict[str, Any]:
        """A frame for each decision that tells something: its events so far, round and shapes."""
        shapes: dict[str, int] = {}
        key: dict[str, str] = {}
        frames: list[tuple[int, int, list[int]]] = []
        every, height = -(-(len(self.actions) + 1) // MOST_PICTURES), 0
        for position in self._positions():
            told = position.told if self.narrated else position.decisions
            fresh = not frames or (told > frames[-1][0] and position.decisions % every == 0)
            if fresh or position.decisions == len(self.actions):
                canvas = position.picture()
                drawn = [
                    shapes.setdefault(svg_shape(it, canvas), len(shapes)) for it in canvas.shapes
                ]
                frames.append((told, position.round, drawn))
                key |= key_of(canvas)
                height = max(height, svg_height(canvas) if canvas.shapes else 0)
        film = {"shapes": list(shapes), "frames": frames}
        return {"film": film, "key": key, "width": SVG_WIDTH, "height": height}

    def _plot_standings(self, ax: "Axes | None") -> "Axes":
        seats = range(self.match.game.seats)
        course = [[position.standing(seat) for seat in seats] for position in self._positions()]
        with plots.chart(ax, f"How each seat stood in simulated game {self.index}") as ax:
            ax.plot(course, label=[f"Seat {seat + 1}" for seat in seats])
            ax.set(xlabel="Decisions made", ylabel="Standing, from 0 to 1", ylim=(-0.02, 1.02))
            ax.legend()
        return ax


def replay(
    game: GameLike,
    index: int = 0,
    *,
    players: Players = "baseline",
    seed: int = DEFAULT_SEED,
    out: str | PathLike[str] | None = None,
    force: bool = False,
) -> Replay:
    """Tell game `index` of a simulation. `out` is an HTML file that also draws it."""
    match = Study(load(game), players, seed).match()
    index = whole("index", index, 0, MOST_GAMES)
    if out is not None:
        if Path(out).suffix.lower() not in (".html", ".htm"):
            raise InputError(f"cannot write {out}: a replay is saved as .html.")
        check_writable(Path(out), force)
    position = Position(match.game, seed=seed, index=index)
    actions, bare = [], []
    while (seat := position.mover) >= 0 and position.decisions < match.game.cap:
        actions.append(position.choose(match.players[seat]))
        bare.append(Event(position.round, seat + 1, f"Takes action {actions[-1]}"))
        position.step(actions[-1])
    events = position.events
    told = Replay(match, index, actions, events or bare, position.metrics(), bool(events))
    if out is not None:
        write_text(Path(out), told.to_html())
    return told
