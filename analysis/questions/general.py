"""The questions that any game can be asked."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ludometry.analysis.base.limits import DEFAULT_SEED, EFFORTS
from ludometry.analysis.display import plots
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.learners import scripts_of
from ludometry.analysis.measure.seating import brought, win_metric
from ludometry.analysis.measure.study import Study
from ludometry.analysis.measure.twins import learner_in
from ludometry.analysis.model.players import Players
from ludometry.analysis.questions.criteria import Criterion, Questions
from ludometry.analysis.questions.nudges import any_small_change
from ludometry.analysis.questions.rankings import pick, round_robin, safest
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import Statistic, duel, exact, metric, seat_share
from ludometry.analysis.questions.table_time import table_time
from ludometry.analysis.questions.views import Among, Drawn, Say
from ludometry.analysis.stats.bands import Band
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE
from ludometry.analysis.studies.skill.yardsticks import yardstick

QUESTIONS = Questions()
_STYLE_FIXES = 12


def budget_for(study: Study) -> Budget:
    """Games for a designer's own game: the fewer, the more decisions it takes."""
    usual = replace(study, seed=DEFAULT_SEED)
    plain = yardstick(study)
    match = usual.match(players=plain)
    decisions = study.play([(match, 64)])[0]["decisions"].mean()

    def games(players: Players, work: float, cost: float, fewest: int, most: int) -> Any:
        each = [min(max(work / max(cost, 1), fewest), most) * times for times in (1, 5, 20)]
        affordable = map(usual.match(players=players).usual_games, EFFORTS)
        return tuple(map(min, (int(float(f"{it:.2g}")) for it in each), affordable))

    return Budget(
        games(plain, 2e6, decisions, 200, 10_000),
        games(plain, 2e7, 20 * decisions**2, 32, 1000),
        learned=games(
            learner_in(study) or plain, 1e5 if study.game.plain else 5e5, decisions, 200, 4000
        ),
    )


@QUESTIONS.add("seat", "Does any seat have an advantage?", headline=True)
def seat(scenario: Scenario) -> Criterion:
    game, margin = scenario.game, win_metric(scenario.game).margin
    if not game.contested:
        raise Inapplicable("no seat plays against another")
    shares = {number: seat_share(number) for number in range(1, game.seats + 1)}
    pilot = scenario.afresh().smaller(1 / 2)
    off = {number: it.estimate(pilot).mean - 1 / game.seats for number, it in shares.items()}
    odd = max(off, key=lambda number: abs(off[number]) if game.seats > 2 else off[number])
    statistic, whose = shares[odd], f"seat {odd}"
    least_even = Statistic("the least even seat", _least_even)
    if game.seats > 2 and abs(off[odd]) <= margin:
        statistic, whose = least_even, least_even.name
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
        fixes=any_small_change(game),
        proof=least_even if game.seats > 2 else None,
    )


def _least_even(scenario: Scenario) -> Any:
    shares = [seat_share(number + 1).values(scenario) for number in range(scenario.game.seats)]
    return max(shares, key=lambda it: abs(it.mean() - 1 / len(shares)))


@QUESTIONS.add("length", "How long is a game, and does it always end?")
def length(scenario: Scenario) -> Criterion:
    game, played = scenario.game, [it.play() for it in scenario.each_learner()]
    games = Games(played[0].match, np.concatenate([it.rows for it in played]))
    counts_rounds = "rounds" in game.metrics and not np.isnan(games["rounds"]).all()
    unit = "rounds" if counts_rounds else "decisions"
    varies = unit if np.nanstd(games[unit]) else "decisions"
    middle = np.nanquantile(games[unit], 0.5, method="inverted_cdf")
    low, high = np.nanquantile(games[varies], [0.05, 0.95], method="inverted_cdf")
    chart = Drawn(lambda ax: plots.histogram(ax, games[varies], game.metrics[varies].label), 3.2)
    span = f"{low:g} to " * bool(low < high) + _length_words(high, varies)
    spread = Say(f"at least nine games in ten take {span}")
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
    typical = f"A typical game lasts {_length_words(middle, unit)}"
    if varies != unit:
        usual = np.quantile(games[varies], 0.5, method="inverted_cdf")
        typical = f"Every game lasts {_length_words(middle, unit)}, "
        typical += f"with about {_length_words(usual, varies)}"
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
        fixes=any_small_change(game),
        keep=[],
    )


def _length_words(length: float, unit: str) -> str:
    return f"{length:g} {unit.removesuffix('s') if length == 1 else unit}"


QUESTIONS.add("table-time", "How long does it take at the table?")(table_time)


@QUESTIONS.add("skill", "Does skill tell?")
def skill(scenario: Scenario) -> Criterion:
    game, scripted = scenario.game, bool(scripts_of(scenario.game)) or not scenario.learned
    table = next(iter(scripts_of(game)), "baseline") if scripted else "random"
    best = "a practised player" if scenario.learned else "a player who searches ahead"
    careless, careful = duel("random", table), duel(scenario.expert, table)
    ladder = {
        "for a random player": careless,
    }
    if scripted and not game.contested:
        ladder["for a casual player"] = duel(table, table)
    ladder |= {f"for {best}": careful} if scenario.learned or game.searchable else {}
    ladder = {words: replace(it, casual=False) for words, it in ladder.items()}
    others = "casual" if scripted else "random"
    if game.contested and scenario.learns:
        ladder, others = {"for a random player": duel("random")}, "practised"
        ladder |= {"for a casual player": duel(table, scenario.learned)} if scripted else {}
        ladder["for a practised player"] = exact("an even share", lambda it: 1 / it.game.seats)
    if game.contested:
        edge = f"against {'casual' if scripted else 'random'} players, {best} takes {{}}, "
        edge += f"where {1 / game.seats:.0%} is even"
        sensible = "practised" if scenario.learns else "sensible"
        return Criterion(
            statistic=duel("random"),
            reads=f"a player who moves at random takes {{}} of the wins from {sensible} ones",
            within="Skill tells: sensible play beats careless play",
            high="Skill counts for little: careless play does about as well",
            from_even=True,
            band=Band(high=-CLEAR_EDGE),
            views=[
                *[Say(edge, careful)] * bool(scenario.learned or game.searchable),
                Among("", ladder, f"Share of wins at a table of {others} players"),
            ],
        )
    return Criterion(
        statistic=metric(win_metric(game).name) - careless,
        reads="against random play, sensible play changes the games won by {}",
        in_100="sensible play wins {} than random play",
        within="Skill tells: sensible play beats careless play",
        low="Skill counts for little: careless play does about as well",
        band=Band(low=CLEAR_EDGE),
        views=[Among("the share of games won is {}", ladder, "Games won")],
    )


@QUESTIONS.add("dominant-style", "Is there one simple way to win?")
def dominant_style(scenario: Scenario) -> Criterion:
    game, styles = scenario.game, list(scenario.game.spec.styles)
    contested = game.contested

    def meeting(one: str, other: str) -> Statistic:
        return duel(one, other) if contested else duel(one, one) - duel(other, other)

    if scenario.learned:
        return _against_practice(scenario, meeting)
    if len(styles) < 2:
        where = "to BOTS" if game.plain else "under [styles]"
        raise Inapplicable(f"the game has only one style: add more {where}")
    ranking = round_robin(scenario, styles, meeting)
    best = ranking.best
    if contested:
        level = f"{best}, which led a first trial, has little or no edge over its toughest rival"
        reads = (
            f"against the style that does best against it, one {best} player takes {{}} of the wins"
        )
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
        proof=safest("the strongest style, against its toughest rival,", styles, meeting),
        fixes=any_small_change(game)[:_STYLE_FIXES],
        unchecked=[f"whether a style other than {best} would dominate under other rules"],
    )


def _against_practice(scenario: Scenario, meeting: Callable[[str, str], Statistic]) -> Criterion:
    """Where players have practised, a style dominates only if it beats them too."""
    game = scenario.game
    if not (styles := scripts_of(game)):
        raise Inapplicable("the game has no scripted style to set against practised players")
    rows = {f"for {it}": replace(meeting(it, scenario.learned), casual=False) for it in styles}
    best = pick(scenario.smaller(1 / 2), rows, float).removeprefix("for ")
    reads = f"the best style, {best}, takes {{}} of the wins from practised players"
    axis = "Share of wins at a table of practised players"
    if not game.contested:
        reads = f"against practised play, the {best} style changes the games won by {{}}"
        axis = "Games won, less those of practised players"
    return Criterion(
        statistic=rows[f"for {best}"],
        reads=reads,
        high=f"The {best} style dominates: it beats even practised players",
        within="No simple style gets the better of practised players",
        from_even=game.contested,
        band=Band(high=CLEAR_EDGE),
        views=[
            Among(
                "",
                {
                    words: it.smaller(1 if words == f"for {best}" else 1 / 4)
                    for words, it in rows.items()
                },
                axis,
                banded=True,
            )
        ],
        fixes=any_small_change(game)[:_STYLE_FIXES],
        unchecked=[f"whether a style other than {best} would dominate under other rules"],
    )
