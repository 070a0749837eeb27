"""Things that are picked once, at the start: each against each, and the mix that nobody beats."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, permutations
from typing import Any

import numpy as np

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.measure.seating import Played, brought
from ludometry.analysis.model.cards import Card
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.players import Player
from ludometry.analysis.model.rules.components import keys_of
from ludometry.analysis.stats.estimates import Estimate, Z
from ludometry.analysis.studies.cards.appraising import FAIR, OPEN, STRONG, WEAK
from ludometry.analysis.studies.cards.panel import Panel, Terms
from ludometry.analysis.studies.cards.readings import Reading, moved, ratio
from ludometry.analysis.studies.cards.tallies import Tallies

MOST_PICKS = 24
_FEWEST_GAMES = 400
_MOST_CYCLES = 5
Pair = tuple[Card, Card]


@dataclass(frozen=True)
class Matchups:
    """`shares` are of one pick at a table of another. `edges` are half of how far it is ahead."""

    picks: Sequence[Card]
    shares: dict[Pair, Reading]
    edges: dict[Pair, Reading]

    def beats(self, one: Card, other: Card) -> bool:
        """Whether it is clearly ahead, corrected for the number of matchups."""
        edge = self.edges.get((one, other))
        return edge is not None and edge.clear_of(0, len(self.edges) // 2) > 0

    def mix(self, among: Sequence[Card] = ()) -> dict[Card, float]:
        """The most even mix that no pick is clearly ahead of."""
        picks = among or self.picks
        clear = {it for it in permutations(picks, 2) if self.beats(*it) or self.beats(*it[::-1])}
        edges = [[self.edges[a, b].mean if (a, b) in clear else 0.0 for b in picks] for a in picks]
        return dict(zip(picks, unbeatable(np.array(edges)), strict=True))

    @property
    def cycles(self) -> list[tuple[Card, ...]]:
        """The shortest circles in which each pick beats the next, the widest wins first."""
        beaten = {a: [b for b in self.picks if self.beats(a, b)] for a in self.picks}
        paths: list[tuple[Card, ...]] = [(it,) for it in self.picks]
        for _ in range(5):
            paths = [
                (*path, it)
                for path in paths
                for it in beaten[path[-1]]
                if it not in path and it.index > path[0].index
            ]
            if circles := [path for path in paths if path[0] in beaten[path[-1]]]:
                return sorted(circles, key=self._narrowest, reverse=True)[:_MOST_CYCLES]
        return []

    def _narrowest(self, circle: tuple[Card, ...]) -> float:
        return min(self.edges[it].mean for it in zip(circle, circle[1:] + circle[:1], strict=True))


def unbeatable(edges: Any) -> list[float]:
    """The mix with the smallest largest share, among those that no row has an edge over."""
    from scipy.optimize import linprog

    n = len(edges)
    limits = np.block([[edges, np.zeros((n, 1))], [np.eye(n), -np.ones((n, 1))]])
    found = linprog([0] * n + [1], limits, np.full(2 * n, 1e-9), [[1] * n + [0]], [1]).x[:n]
    shares = np.where(found > 1e-5, found, 0)
    return list((shares / shares.sum()).tolist())


def brought_table(game: Game) -> str | None:
    """The table that each seat's army or deck is made from, if `chosen_by` says so."""
    tables = {game.spec.parameters[name].options_from for name in brought(game)}
    return tables.pop() if len(tables) == 1 else None


def picks_among(panel: Panel, cards: Sequence[Card]) -> list[Card]:
    """The rows that a seat can start with. A table that is not picked from once is refused."""
    game, table = panel.study.game, cards[0].table
    if table == brought_table(game):
        picks = [it for it in cards if _brings(game, it) is not None]
    else:
        seen = panel.survey(Player("random"), len(cards))
        picks = [it for it in cards if it.place is not None and seen.got(it).any()]
        if picks and not picked_once(seen, picks):
            raise InputError(
                f"--matchups is for things that are picked once, and a seat gets several from "
                f"`{table}`. Leave it out."
            )
    if not 2 <= len(picks) <= MOST_PICKS:
        raise InputError(
            f"--matchups takes 2 to {MOST_PICKS} picks, and `{table}` gives seats {len(picks)}."
        )
    return picks


def picked_once(seen: Tallies, cards: Sequence[Card]) -> bool:
    """Whether seats get one of these cards, and never two."""
    got = [np.maximum(seen.takes(it), seen.got(it)) for it in cards if it.place is not None]
    return bool(got) and bool(np.sum(got, axis=0).max() == 1)


def practised_picks(panel: Panel, picks: Sequence[Card], part: float | None = None) -> Panel:
    """The panel once it has practised every matchup."""
    terms = [_terms(panel, a, b, 0) for a, b in permutations(picks, 2)]
    drills = [*((it, 1.0) for it in terms), (Terms(), float(len(picks)))]
    return panel.practised([drills] * len(panel.players), part or panel.practice_for(len(picks)))


def matchups_of(panel: Panel, picks: Sequence[Card], pairs: Sequence[Pair] = ()) -> Matchups:
    """Each pick against each other, or only some pairs of them."""
    game, pairs = panel.study.game, pairs or list(combinations(picks, 2))
    most = panel.looks[-1]
    games = min(max(most // len(picks), _FEWEST_GAMES), most)
    played = [*pairs, *(it[::-1] for it in pairs if game.seats > 2)]
    each = dict(zip(played, _duels(panel, picks, played, games), strict=True))
    for a, b in pairs if game.seats == 2 else ():
        each[b, a] = [moved(it, 1, -1) for it in each[a, b]]
    shares, edges = {}, {}
    for (a, b), own in each.items():
        if not all(it.n for it in (*own, *each[b, a])):
            continue
        shares[a, b] = Reading(tuple(own), 0)
        ahead = (_edge(*it, game.seats) for it in zip(own, each[b, a], strict=True))
        edges[a, b] = Reading(tuple(ahead))
    return Matchups(picks, shares, edges)


def judged(
    panel: Panel, found: Matchups, band: float, tests: int
) -> dict[Card, tuple[str, Reading | None]]:
    """Each pick's verdict, by its edge over the best mix on fresh luck.

    A pick that beats every other is left out of that mix, or all the rest would seem weak.
    """
    picks = found.picks
    best = [a for a in picks if all(found.beats(a, b) for b in picks if b != a)]
    mix = {
        it: share for it, share in found.mix([a for a in picks if a not in best]).items() if share
    }
    pairs = [(a, b) for a, b in combinations(picks, 2) if a in mix or b in mix]
    fresh, verdicts = matchups_of(panel.afresh(), picks, pairs), {}
    for pick in picks:
        edge, verdict = _against(fresh, pick, mix), OPEN
        if edge and pick in best and edge.clear_of(band, tests) > 0:
            verdict = STRONG
        elif edge and pick not in mix and edge.clear_of(-band, tests) < 0:
            verdict = WEAK
        elif (edge and edge.estimate.high < band and edge.estimate.low > -band) or (
            edge and pick in mix and any(pick in circle for circle in found.cycles)
        ):
            verdict = FAIR
        verdicts[pick] = verdict, edge
    return verdicts


def _against(fresh: Matchups, pick: Card, mix: dict[Card, float]) -> Reading | None:
    others = {it: share for it, share in mix.items() if it != pick}
    if any((pick, it) not in fresh.edges for it in others):
        return None
    if not others:  # it is the mix, and so level with it
        n = sum(it.n for edge in list(fresh.edges.values())[:1] for it in edge.each)
        return Reading((Estimate(0.0, 0.0, 0.0, 0.0, n),))
    learners = zip(*(fresh.edges[pick, it].each for it in others), strict=True)
    return Reading(tuple(_weighted(it, list(others.values())) for it in learners), -0.5, 0.5)


def _weighted(parts: Sequence[Estimate], weights: Sequence[float]) -> Estimate:
    mean = float(np.dot([it.mean for it in parts], weights))
    spread = float(np.linalg.norm(np.multiply([it.halfwidth for it in parts], weights)))
    return Estimate(mean, mean - spread, mean + spread, spread / Z, sum(it.n for it in parts))


def _edge(own: Estimate, other: Estimate, seats: int) -> Estimate:
    return moved(own, -0.5) if seats == 2 else _weighted([own, other], [0.5, -0.5])


def _duels(
    panel: Panel, picks: Sequence[Card], pairs: Sequence[Pair], games: int
) -> list[list[Estimate]]:
    """By pair and player, the share of the first pick in the games in which both were got."""
    game = panel.study.game
    if picks[0].table == brought_table(game):
        seats = range(game.seats)
        terms = [_terms(panel, a, b, seat) for a, b in pairs for seat in seats]
        played = iter(panel.play(terms, -(-games // game.seats)))
        tables = [zip(*[next(played) for _ in seats], strict=True) for _ in pairs]
        return [[_together(each).share for each in table] for table in tables]
    if not any(it.chosen(card) for it in panel.control(games) for card in picks):
        control = panel.control(panel.looks[-1] * (1 if panel.study.games else 2))
        seen = [dict.fromkeys(range(game.seats), it) for it in control]
        return [[_met(it, a, b) for it in seen] for a, b in pairs]
    found = []
    for a, b in pairs:  # one by one, since each game has its tallies
        (each,) = panel.play([_terms(panel, a, b, 0)], games, counting=True)
        seen = [{seat: Tallies(games) for seat, games in it.seats.items()} for it in each]
        found.append([_met(it, a, b) for it in seen])
    return found


def _together(parts: Sequence[Played]) -> Played:
    return Played({seat: games for it in parts for seat, games in it.seats.items()})


def _met(seen: dict[int, Tallies], own: Card, other: Card) -> Estimate:
    """Each seat counts alike, however often it is the one that has the pick."""
    wins, met = [], []
    for seat, it in seen.items():
        both = it.got(own)[:, seat] & np.delete(it.got(other), seat, axis=1).any(axis=1)
        met.append(both / max(both.sum(), 1))
        wins.append(met[-1] * it.wins[:, seat])
    found = ratio(np.sum(wins, axis=0), np.sum(met, axis=0))
    return replace(found, mean=min(found.mean, 1.0)) if found.n else found


def _terms(panel: Panel, own: Card, other: Card, seat: int) -> Terms:
    game = panel.study.game
    if own.table != brought_table(game):
        return Terms(forced=(own.id,), rivals=Terms(without=(own.id,), forced=(other.id,)))
    names = enumerate(brought(game))
    changes = {name: _brings(game, own if at == seat else other) for at, name in names}
    return Terms(changes=changes, seats=(seat,))


@lru_cache(maxsize=256)
def _brings(game: Game, card: Card) -> Any:
    """What a seat brings if it picks this row: in a list, as many of it as the rules allow."""
    names, rows = brought(game), game.ruleset.components[card.table]
    key = keys_of(game.spec.components[card.table], rows)[card.index]
    fewest, most = game.spec.parameters[names[0]].length or (0, 0)
    lists: list[Any] = [[key] * count for count in range(most, max(fewest, 1) - 1, -1)]
    for value in lists or [key]:
        with suppress(InputError):
            game.with_rules(dict.fromkeys(names, value))
            return value
    return None
