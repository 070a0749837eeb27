"""The questions that any game can be asked."""

from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.analysis.base.limits import DEFAULT_SEED, EFFORTS
from ludometry.analysis.display import plots
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes, brought, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.game import Game
from ludometry.analysis.questions.criteria import Criterion, Questions
from ludometry.analysis.questions.nudges import nearby, other_readings
from ludometry.analysis.questions.rankings import round_robin, safest
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import Statistic, duel, exact, metric, seat_share
from ludometry.analysis.questions.views import Among, Drawn, Say
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE

QUESTIONS = Questions()
_MOST_FIXES = 24


def budget_for(study: Study) -> Budget:
    """Games for a designer's own game: the fewer, the more decisions it takes."""
    match = replace(study, seed=DEFAULT_SEED).match(players="baseline")
    decisions = study.play([(match, 64)])[0]["decisions"].mean()

    def games(work: float, cost: float, fewest: int, most: int) -> Any:
        each = [min(max(work / max(cost, 1), fewest), most) * times for times in (1, 5, 20)]
        return tuple(map(min, (int(float(f"{it:.2g}")) for it in each), affordable))

    affordable = [match.usual_games(effort) for effort in EFFORTS]
    return Budget(games(2e6, decisions, 200, 10_000), games(2e7, 20 * decisions**2, 32, 1000))


def _any_small_change(game: Game) -> list[Changes]:
    declared = game.spec.parameters.items()
    numbers = [name for name, it in declared if it.origin != "reading" and name != game.spec.seats]
    return [*other_readings(game), *nearby(game, *numbers, steps=3)][:_MOST_FIXES]


@QUESTIONS.add("seat", "Does any seat have an advantage?", headline=True)
def seat(scenario: Scenario) -> Criterion:
    game, margin = scenario.game, win_metric(scenario.game).margin
    if not game.contested:
        team = metric(win_metric(game).name)
        return Criterion(
            statistic=exact("gap between seats", lambda _: 0.0),
            reads="",
            within="No seat has an advantage, because no seat plays against another",
            neutral=True,
            views=[Say("{} of games are won", team), Among("", {"team": team}, "Games won")],
        )
    shares = {number: seat_share(number) for number in range(1, game.seats + 1)}
    pilot = scenario.afresh().smaller(1 / 2)
    off = {number: it.estimate(pilot).mean - 1 / game.seats for number, it in shares.items()}
    odd = max(off, key=lambda number: abs(off[number]) if game.seats > 2 else off[number])
    statistic, whose = shares[odd], f"seat {odd}"
    if game.seats > 2 and abs(off[odd]) <= margin:
        statistic, whose = Statistic("the least even seat", _least_even), "the least even seat"
    turns = ", with each side taking each seat" * bool(
        brought(game) or len(set(scenario.players)) > 1
    )
    return Criterion(
        statistic=statistic,
        reads=f"{whose} takes {{}} of the wins{turns}",
        high=f"{whose} has the advantage",
        low=f"{whose} is at a disadvantage",
        within="The seats are even",
        from_even=True,
        band=Band.around(0, margin),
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


def _least_even(scenario: Scenario) -> Any:
    shares = [seat_share(number + 1).values(scenario) for number in range(scenario.game.seats)]
    return max(shares, key=lambda it: abs(it.mean() - 1 / len(shares)))


@QUESTIONS.add("length", "How long is a game, and does it always end?")
def length(scenario: Scenario) -> Criterion:
    game, games = scenario.game, scenario.play()
    counts_rounds = "rounds" in game.metrics and not np.isnan(games["rounds"]).all()
    unit = "rounds" if counts_rounds else "decisions"
    varies = unit if np.nanstd(games[unit]) else "decisions"
    middle = np.nanquantile(games[unit], 0.5, method="inverted_cdf")
    low, high = np.nanquantile(games[varies], [0.05, 0.95], method="inverted_cdf")
    chart = Drawn(lambda ax: plots.histogram(ax, games[varies], game.metrics[varies].label), 3.2)
    spread = Say(f"at least nine games in ten take {low:g} to {high:g} {varies}")
    if metric("capped").estimate(scenario).low > game.metrics["capped"].margin:
        return Criterion(
            statistic=metric("capped"),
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
    mean = metric(unit).estimate(scenario).mean
    judged = "length" in game.spec.questions
    ends = "none of these games was endless" if not games["capped"].any() else ""
    return Criterion(
        statistic=metric(unit),
        reads=f"the mean is {{}} {unit}" * (judged or varies == unit),
        within=typical,
        low=f"{typical}, which is too short",
        high=f"{typical}, which is too long",
        neutral=not judged,
        band=Band() if judged else Band.around(mean, max(mean / 5, game.metrics[unit].margin)),
        views=[spread, Say(ends) if ends else Say("{} never end", metric("capped")), chart],
        fixes=_any_small_change(game),
        keep=[],
    )


@QUESTIONS.add("skill", "Does skill tell?")
def skill(scenario: Scenario) -> Criterion:
    game, searcher = scenario.game, scenario.budget.searcher
    ladder = {
        "for a random player": duel("random", "baseline"),
        "for a baseline player": duel("baseline", "baseline"),
        "for a player who searches ahead": duel(searcher, "baseline"),
    }
    careless, _, careful = ladder.values()
    if game.contested:
        del ladder["for a baseline player"]
        return Criterion(
            statistic=duel("random"),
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
    return Criterion(
        statistic=metric(win_metric(game).name) - careless,
        reads="against random play, sensible play changes the games won by {}",
        within="Skill tells: sensible play beats careless play",
        low="Skill counts for little: careless play does about as well",
        band=Band(low=CLEAR_EDGE),
        views=[Among("the share of games won is {}", ladder, "Games won")],
    )


@QUESTIONS.add("dominant-style", "Does one style of play beat all the others?")
def dominant_style(scenario: Scenario) -> Criterion:
    game, styles = scenario.game, list(scenario.game.spec.styles)
    if len(styles) < 2:
        raise Inapplicable("the game has only one style: add more under [styles]")
    contested = game.contested

    def meeting(one: str, other: str) -> Statistic:
        return duel(one, other) if contested else duel(one, one) - duel(other, other)

    ranking = round_robin(scenario, styles, meeting)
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
    return Criterion(
        statistic=ranking.worst_match(lambda it: contested / it.game.seats),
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
