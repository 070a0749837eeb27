"""The questions that any game can be asked."""

from typing import Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.measure.contests import win_metric
from ludometry.analysis.measure.trials import Budget, Changes, Inapplicable, Trial
from ludometry.analysis.model.game import Game
from ludometry.analysis.play.match import Match
from ludometry.analysis.questions.figures import Figure, duel, exact, metric, seat_share
from ludometry.analysis.questions.levers import nearby, other_readings
from ludometry.analysis.questions.probes import Probe, Questions
from ludometry.analysis.questions.rankings import round_robin, safest
from ludometry.analysis.questions.views import Among, Drawn, Say
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE

QUESTIONS = Questions()
_MOST_FIXES = 24


def budget_for(game: Game) -> Budget:
    """Games for a designer's own game: the fewer, the more decisions it takes."""
    decisions = Match(game).play(range(64))[:, list(game.metrics).index("decisions")].mean()

    def games(work: float, cost: float, fewest: int, most: int) -> Any:
        each = [min(max(work / max(cost, 1), fewest), most) * times for times in (1, 5, 20)]
        return tuple(int(float(f"{it:.2g}")) for it in each)

    return Budget(games(2e6, decisions, 200, 10_000), games(2e7, 20 * decisions**2, 32, 1000))


def _any_small_change(game: Game) -> list[Changes]:
    declared = game.spec.parameters.items()
    numbers = [name for name, it in declared if it.origin != "reading" and name != game.spec.seats]
    return [*other_readings(game), *nearby(game, *numbers, steps=3)][:_MOST_FIXES]


@QUESTIONS.add("seat", "Does any seat have an advantage?", headline=True)
def seat(trial: Trial) -> Probe:
    game, margin = trial.game, win_metric(trial.game).margin
    if not game.contested:
        team = metric(win_metric(game).name)
        return Probe(
            gauge=exact("gap between seats", lambda _: 0.0),
            reads="",
            within="No seat has an advantage, because no seat plays against another",
            neutral=True,
            views=[Say("{} of games are won", team), Among("", {"team": team}, "Games won")],
        )
    shares = {number: seat_share(number) for number in range(1, game.seats + 1)}
    pilot = trial.afresh().smaller(1 / 2)
    off = {number: it.estimate(pilot).mean - 1 / game.seats for number, it in shares.items()}
    odd = max(off, key=lambda number: abs(off[number]) if game.seats > 2 else off[number])
    gauge, whose = shares[odd], f"seat {odd}"
    if game.seats > 2 and abs(off[odd]) <= margin:
        gauge, whose = Figure("the least even seat", _least_even), "the least even seat"
    brought = any(it.chosen_by for it in game.spec.parameters.values())
    turns = ", with each side taking each seat" * (brought or len(set(trial.players)) > 1)
    return Probe(
        gauge=gauge,
        reads=f"{whose} takes {{}} of the wins{turns}",
        high=f"{whose} has the advantage",
        low=f"{whose} is at a disadvantage",
        within="The seats are even",
        from_even=True,
        band=_about(0, margin),
        views=[
            Among(
                "the shares are {}" * (game.seats > 2),
                {f"for seat {number}": it for number, it in shares.items()},
                "Share of wins",
                banded=True,
            )
        ],
        fixes=_any_small_change(game),
    )


def _least_even(trial: Trial) -> Any:
    shares = [seat_share(number + 1).values(trial) for number in range(trial.game.seats)]
    return max(shares, key=lambda it: abs(it.mean() - 1 / len(shares)))


def _about(centre: float, reach: float) -> Band:
    return Band(centre - reach, centre + reach)


@QUESTIONS.add("length", "How long is a game, and does it always end?")
def length(trial: Trial) -> Probe:
    game, games = trial.game, trial.play()
    counts_rounds = "rounds" in game.metrics and not np.isnan(games["rounds"]).all()
    unit = "rounds" if counts_rounds else "decisions"
    varies = unit if np.nanstd(games[unit]) else "decisions"
    middle = np.nanquantile(games[unit], 0.5, method="inverted_cdf")
    low, high = np.nanquantile(games[varies], [0.05, 0.95], method="inverted_cdf")
    chart = Drawn(lambda ax: plots.histogram(ax, games[varies], game.metrics[varies].label), 3.2)
    spread = Say(f"at least nine games in ten take {low:g} to {high:g} {varies}")
    if metric("capped").estimate(trial).low > game.metrics["capped"].margin:
        return Probe(
            gauge=metric("capped"),
            reads="{} of games are cut short at the limit on decisions",
            high="Some games never end",
            within="Nearly every game ends",
            band=Band(high=game.metrics["capped"].margin),
            own_band=True,
            views=[spread, chart],
        )
    typical = f"A typical game lasts {middle:g} {unit}"
    if varies != unit:
        usual = np.quantile(games[varies], 0.5, method="inverted_cdf")
        typical = f"Every game lasts {middle:g} {unit}, with about {usual:g} {varies}"
    mean = metric(unit).estimate(trial).mean
    judged = "length" in game.spec.questions
    ends = "none of these games was endless" if not games["capped"].any() else ""
    return Probe(
        gauge=metric(unit),
        reads=f"the mean is {{}} {unit}" * (judged or varies == unit),
        within=typical,
        low=f"{typical}, which is too short",
        high=f"{typical}, which is too long",
        neutral=not judged,
        band=Band() if judged else _about(mean, max(mean / 5, game.metrics[unit].margin)),
        views=[spread, Say(ends) if ends else Say("{} never end", metric("capped")), chart],
        fixes=_any_small_change(game),
        keep=[],
    )


@QUESTIONS.add("skill", "Does skill tell?")
def skill(trial: Trial) -> Probe:
    game, searcher = trial.game, trial.lab.searcher
    ladder = {
        "for a random player": duel("random", "baseline"),
        "for a baseline player": duel("baseline", "baseline"),
        "for a player who searches ahead": duel(searcher, "baseline"),
    }
    careless, _, careful = ladder.values()
    if game.contested:
        del ladder["for a baseline player"]
        return Probe(
            gauge=duel("random"),
            reads="a player who moves at random takes {} of the wins from sensible ones",
            within="Skill tells: sensible play beats careless play",
            high="Skill counts for little: careless play does about as well",
            from_even=True,
            band=Band(high=-CLEAR_EDGE),
            views=[
                Say(
                    f"one who searches ahead takes {{}}, where {1 / game.seats:.0%} is even",
                    careful,
                ),
                Among("", ladder, "Share of wins at a table of baseline players"),
            ],
        )
    return Probe(
        gauge=metric(win_metric(game).name) - careless,
        reads="against random play, sensible play changes the games won by {}",
        within="Skill tells: sensible play beats careless play",
        low="Skill counts for little: careless play does about as well",
        band=Band(low=CLEAR_EDGE),
        views=[Among("the share of games won is {}", ladder, "Games won")],
    )


@QUESTIONS.add("dominant-style", "Does one style of play beat all the others?")
def dominant_style(trial: Trial) -> Probe:
    game, styles = trial.game, list(trial.game.spec.styles)
    if len(styles) < 2:
        raise Inapplicable("the game has only one style: add more under [styles]")
    contested = game.contested

    def meeting(one: str, other: str) -> Figure:
        return duel(one, other) if contested else duel(one, one) - duel(other, other)

    ranking = round_robin(trial, styles, meeting)
    best = ranking.best
    if contested:
        level = f"the safest, {best}, has little or no edge over its toughest rival"
        reads = f"in its worst match, one {best} player takes {{}} of the wins"
        rows = {f"against {it} players": meeting(best, it) for it in ranking.rivals}
        view = Among("it takes {}", rows, f"Share of wins for one {best} player", banded=True)
    else:
        level = f"{best} is at most a little better than the next best"
        reads = f"the lead of {best} over the next best style is {{}}"
        rows = {f"for {it}": duel(it, it) for it in (best, *ranking.rivals)}
        view = Among("the share of games won is {}", rows, "Games won")
    return Probe(
        gauge=ranking.worst_match(lambda it: contested / it.game.seats),
        reads=reads,
        high=f"The {best} style dominates: it clearly beats every other",
        within=f"No style dominates: {level}",
        from_even=contested,
        band=Band(high=CLEAR_EDGE),
        views=[view],
        proof=safest("the safest style's worst match", styles, meeting),
        fixes=_any_small_change(game)[: _MOST_FIXES // 2],
        unchecked=[f"whether a style other than {best} would dominate under other rules"],
    )
