"""The players behind a verdict: two independent learners who have practised, or one script."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import by_effort
from ludometry.analysis.base.progress import note
from ludometry.analysis.learning import keeping
from ludometry.analysis.learning.drills import Drill, Drilling, ready_for
from ludometry.analysis.learning.recipes import recipe_for
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.measure.learners import game_length, judging, run_training, usual_decisions
from ludometry.analysis.measure.seating import Changes, Contest, Played
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import LEARNERS, for_each_learner, twin
from ludometry.analysis.model.players import Player
from ludometry.analysis.studies.cards.tallies import Tallies

_FEWEST_GAMES = 600
_SURVEYED_GAMES = 500
_MOST_CELLS = 20_000_000
_FRESH = 100
"""Seeds this many steps apart leave room for each learner to have its own."""


@dataclass(frozen=True)
class Terms:
    """The cards that one seat must leave and take, the same for its rivals, and any changed rules.

    The seat is each of `seats` in turn, or each of the game's.
    """

    without: tuple[str, ...] = ()
    forced: tuple[str, ...] = ()
    rivals: "Terms | None" = None
    changes: Changes = field(default_factory=dict)
    seats: Sequence[int] = ()

    def players(self, player: Player) -> tuple[Player, Player]:
        """This player as the one seat, and as its rivals."""
        rivals = self.rivals.players(player)[0] if self.rivals else player
        return replace(player, without=self.without, forced=self.forced), rivals


@dataclass(frozen=True)
class Panel:
    """Each of `players` plays at tables of its own, on luck of its own."""

    study: Study
    players: tuple[Player, ...]

    @classmethod
    def of(cls, study: Study) -> "Panel":
        """The study's player and, if it learns, the one with the next seed."""
        player, *others = dict.fromkeys(study.lineup)
        if others or player.limits:
            raise InputError(
                "`cards` takes one player for all seats, and forbids and forces cards itself, as "
                "in --players learned."
            )
        players = [twin(player, it) for it in range(LEARNERS if player.learns else 1)]
        taught = for_each_learner(study, lambda it: study.match(None, it).players[0], players)
        return cls(study, tuple(taught))

    @property
    def looks(self) -> list[int]:
        """The games behind a figure at first, and at each further look while it is open."""
        study = self.study
        usual = study.count(self.players[0])
        most = study.games or min(usual, by_effort(study.effort, 4000, 20_000, 200_000))
        return sorted({min(max(most // part, _FEWEST_GAMES), most) for part in (16, 4, 1)})

    def further_look(self, cards: int) -> list[int]:
        """More games for a long table of dealt cards, each of which is in few of them."""
        most, width = self.looks[-1], self.study.match(None, self.players[0]).counting().width
        games = min(most * cards // 10, _MOST_CELLS // width)
        return [games] if games > most and self.study.games is None else []

    def practice_for(self, cards: int) -> float:
        """The part of a usual training that so many cards get."""
        return min(max(cards, 5), by_effort(self.study.effort, 5, 40, 80)) / 20

    def afresh(self, number: int = 1) -> "Panel":
        """On luck that it has not met."""
        return replace(self, study=self.study.afresh(_FRESH * number))

    def under(self, changes: Changes) -> "Panel":
        """The same players, with some rules changed."""
        return replace(self, study=replace(self.study, game=self.study.game_with(changes)))

    def survey(self, player: Player, cards: int) -> Tallies:
        """A few games on luck of their own, so that what is practised never depends on the seed."""
        judge = judging(self.study, self.study.game)
        games = max(_SURVEYED_GAMES, 10 * cards) // (10 if player.rollouts else 1)
        return Tallies(*judge.play([(judge.match(None, player).counting(), games)]))

    def control(self, games: int) -> list[Tallies]:
        """Each player's games with nothing forbidden or forced."""
        each = max(-(-games // len(self.players)), 2)
        return [
            Tallies(*study.play([(study.match(None, player).counting(), each)], "Counting cards"))
            for study, player in self._sides()
        ]

    def play(
        self, terms: Sequence[Terms], games: int, counting: bool = False
    ) -> list[list[Played]]:
        """About so many games on each of some terms, shared among the players and the seats."""
        found = []
        for study, player in self._sides():
            tables = [Contest(*it.players(player)).lineups(study.game) for it in terms]
            jobs = []
            for each, lineups in zip(terms, tables, strict=True):
                for seat in set(lineups) - set(each.seats or lineups):
                    del lineups[seat]
                deals = max(-(-games // (len(self.players) * len(lineups))), 2)
                matches = (study.match(each.changes, it) for it in lineups.values())
                jobs += [(it.counting() if counting else it, deals) for it in matches]
            played = iter(study.play(jobs, "Trying cards"))
            found.append([Played({seat: next(played) for seat in it}) for it in tables])
        return [list(it) for it in zip(*found, strict=True)]

    def practised(self, drills: Sequence[Sequence[tuple[Terms, float]]], part: float) -> "Panel":
        """After each learner has practised its weighted terms, for a part of a usual training."""

        def practise(number: int) -> Player:
            return self._practised(self.players[number], drills[number], part)

        players = for_each_learner(self.study, practise, range(len(self.players)))
        return replace(self, players=tuple(players))

    def _practised(self, player: Player, own: Sequence[tuple[Terms, float]], part: float) -> Player:
        if player.brain is None or not own:
            return player
        study, game = self.study, self.study.game
        drills = [
            Drill(study.game_with(it.changes), *it.players(player), weight) for it, weight in own
        ]
        length = game_length(judging(study, game.as_declared()))
        recipe = recipe_for(game, length, again=True)
        usual = player.weights.get("decisions", usual_decisions(game, recipe, length))
        decisions = max(int(usual * part), 1000)
        about = (keeping.player_key(game, player), player.brain.fingerprint, str(player))
        key = hashlib.sha256(repr((about, own, recipe, decisions)).encode()).hexdigest()[:32]
        if (brain := keeping.read(keeping.own_file(key), key)) is None:
            note(f"`{player}` is practising with the cards. This is done once, and kept.")
            variants = list(dict.fromkeys(it.game for it in drills))
            start, seed = ready_for(player.brain, game, drills), int(key[:15], 16)
            training = Drilling(game, start, recipe, seed, variants, drills=drills)
            brain = run_training(study, training, decisions)[0]
            with suppress(InputError):  # a full disk costs time, not results
                keeping.write(keeping.own_file(key), key, brain)
        return playing(brain, player)

    def _sides(self) -> list[tuple[Study, Player]]:
        return [(self.study.afresh(number), it) for number, it in enumerate(self.players)]
