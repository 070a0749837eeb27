"""No Man's Land's design questions."""

from typing import Any

import numpy as np

from ludometry.analysis.display import plots
from ludometry.analysis.display.wording import counted
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Fact, Questions, shown
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    chances,
    duel,
    exact,
    expected,
    giving_up,
    highest_of,
    metric,
    per_game,
    rate,
    seat_share,
)
from ludometry.analysis.questions.views import Among, Drawn, Over, Say
from ludometry.analysis.stats.bands import HIGH, WITHIN, Band

WORDS = {
    "shell_wrap": {
        "from-one": "a high roll wraps round from 1",
        "from-zero": "a high roll wraps round from 0",
        "reroll": "a high roll is rolled again",
    },
    "shell_count": {
        "round-down": "shells are rounded down",
        "at-least-one": "at least one shell falls",
        "round-up": "shells are rounded up",
    },
    "shell_timing": {
        "after-both": "shells fall once a round",
        "after-each": "shells fall after each turn",
    },
    "first_player": {
        "high-card": "the high card starts",
        "random": "a coin says who starts",
        "seat-1": "seat 1 always starts",
        "seat-2": "seat 2 always starts",
    },
    "lifting": {
        "with-move": "a soldier may lift and walk on",
        "own-move": "lifting takes a whole move",
    },
    "replacement": {
        "none": "a lost army is not replaced",
        "draw": "a player with no soldier left draws a new one",
    },
    "retreat": {
        "forced": "the retreat heads straight home",
        "free": "retreating soldiers may wander",
    },
    "scoring": {
        "headcount": "heads are counted",
        "rescues": "every rescue scores",
        "ranks": "ranks are added up",
    },
}
NUMBERS = {
    "soldiers_per_shell": "one shell falls [for every {} soldier{s}] on the field",
    "starting_soldiers": "each player starts with {} soldier{s}",
    "die_sides": "aim shells with [a d{}]",
    "max_stack": "at most {} soldier{s} may move together",
    "infirmary_points": "a card in the infirmary scores {} point{s}",
}
NAMES = {
    "turn_limit": "the round limit",
    "retreat_limit": "the length of the retreat",
    "shell_wrap": "how a roll aims a shell",
    "shell_count": "the rounding of shells",
    "shell_timing": "when shells fall",
    "first_player": "who moves first",
    "lifting": "lifting the wounded",
    "replacement": "replacing a last soldier",
    "retreat": "the retreat",
    "scoring": "the scoring",
}
QUESTIONS = Questions(
    Budget((8_000, 50_000, 200_000), (100, 1_200, 3_000), "search:120"),
    WORDS,
    numbers=NUMBERS,
    names=NAMES,
    favoured=[{"shell_wrap": "reroll"}],
    off={("infirmary_points", 0): "the infirmary scores nothing"},
)
options = QUESTIONS.each_option

HITS = per_game("soldiers hit", lambda it: it["hits_1"] + it["hits_2"], "hits_1")
KNOCK_OUTS = per_game("games with a knock-out", lambda it: it["wiped_out"] > 0)
LEFT_TO_DIE = per_game("deaths for each cell", lambda it: it["died"] / it.rules["field_size"] ** 2)


def _shell_chances(scenario: Scenario) -> Any:
    size, found = scenario.rules["field_size"], chances(scenario, "shell")
    return np.reshape([found.get(cell, 0.0) for cell in range(size * size)], (size, size))


@QUESTIONS.add("shell-map", "Do shells fall evenly?")
def shell_map(scenario: Scenario) -> Criterion:
    cells, size = _shell_chances(scenario), scenario.rules["field_size"]
    worst = exact(
        "worst cell against an even share",
        lambda it: _shell_chances(it).max() * it.rules["field_size"] ** 2,
        0.25,
    )
    near = exact("shells in seat 1's half", lambda _: cells[: size // 2].sum())
    far = exact("shells in seat 2's half", lambda _: cells[size - size // 2 :].sum())
    safest = exact(
        "the safest cell's shells, beside the worst's",
        lambda it: _shell_chances(it).min() / _shell_chances(it).max(),
    )
    if cells.min():
        uneven = (
            f"the worst cell is hit {cells.max() / cells.min():.2g} times as often as the safest"
        )
    else:
        uneven = f"they never reach {np.sum(cells == 0)} of the {cells.size} cells"

    def draw(ax: Any) -> None:
        plots.heat_map(ax, cells, "abcdef"[:size], range(1, size + 1), "Chance that a shell lands")
        ax.set(xlabel="Column, along seat 1's trench", ylabel="Row", aspect="equal")

    sizes = {f"on a field of {it}": worst.under(field_size=it) for it in range(3, 7) if it != size}
    return Criterion(
        statistic=worst,
        reads="for each shell that hits an average cell, the worst cell takes {}",
        high=f"Shells fall unevenly: {uneven}",
        within="Shells fall evenly",
        facts=[Fact(safest, Band.around(cells.min() / cells.max(), 0.01), [HIGH])],
        views=[
            Say("seat 1's half of the field takes {} of the shells, and seat 2's {}", near, far),
            Among("the worst cell would take {}", sizes),
            Drawn(draw, 4.6),
        ],
        fixes=nearby(scenario.game, "shell_wrap", "die_sides", "field_size"),
    )


@QUESTIONS.add("trench-side", "Is one trench better, and what fixes it?", headline=True)
def trench_side(scenario: Scenario) -> Criterion:
    def fair_start(it: Scenario) -> Changes:
        return {"first_player": "random"} if it.rules["first_player"].startswith("seat") else {}

    wins = seat_share(1).under(fair_start)
    dice = {
        f"with a die of {it} faces": wins.under(die_sides=it)
        for it in (4, 8)
        if it != scenario.rules["die_sides"]
    }
    return Criterion(
        statistic=wins,
        reads="seat 1 takes {} of the "
        f"wins{' if a coin says who starts' * bool(fair_start(scenario))}",
        low="Seat 2's trench is the better one",
        high="Seat 1's trench is the better one",
        within="Neither trench is better",
        from_even=True,
        views=[
            Say(
                "shells hit {} of seat 1's soldiers in a game, and {} of seat 2's",
                metric("hits_1"),
                metric("hits_2"),
            ),
            Among("", options(wins, "shell_wrap") | dice, "Seat 1's share of wins", banded=True),
        ],
        fixes=nearby(scenario.game, "shell_wrap", "die_sides", "field_size"),
    )


@QUESTIONS.add("first-move", "Does starting help, or only the high card that earns it?")
def first_move(scenario: Scenario) -> Criterion:
    first = metric("win_first")
    by_coin, by_card = (first.under(first_player=it) for it in ("random", "high-card"))
    starts, waits = (seat_share(1).under(first_player=it) for it in ("seat-1", "seat-2"))
    card_helps = shown(
        scenario,
        (by_card - by_coin).called("the high card's gain"),
        Band(low=first.metric(scenario.game).margin),
        WITHIN,
    )
    ways = {
        QUESTIONS.clause("first_player", "random"): by_coin,
        QUESTIONS.clause("first_player", "high-card"): by_card,
    }
    return Criterion(
        statistic=by_coin,
        reads="when a coin says who starts, the first mover takes {} of the wins",
        within="Moving first is worth little"
        + "; it is the high card that helps" * len(card_helps),
        facts=card_helps,
        high="Moving first is an advantage in itself",
        low="Moving first is a handicap",
        from_even=True,
        views=[
            Say("when the high card starts, its holder takes {}", by_card),
            Say("seat 1 takes {} if it always starts, and {} if it never does", starts, waits),
            Among("", ways, "First mover's share of wins"),
        ],
        fixes=nearby(scenario.game, "shell_timing", "lifting", "starting_soldiers"),
    )


@QUESTIONS.add("turn-limit", "How many turns should be chosen?")
def turn_limit(scenario: Scenario) -> Criterion:
    limit, size = counted(scenario.rules["turn_limit"], "turn"), scenario.rules["field_size"]
    fields = {
        f"Field of {it} by {it}": LEFT_TO_DIE.under(field_size=it) for it in sorted({4, 6, size})
    }
    endings = {"ties go": metric("tie"), "games with a knock-out": KNOCK_OUTS}
    limits, axes = (
        (6, 12, 18, 24, 32),
        ("Turns before the retreat", "Cards that die, of the field's wounded"),
    )
    return Criterion(
        statistic=LEFT_TO_DIE,
        reads="the cards that die come to {} of the wounded that the field began with",
        high=f"{limit} is too few for this field: too many of the wounded are left to die",
        within=f"{limit} suits this field: time is short, but many of the wounded are saved",
        low=f"{limit} is more than this field needs: there is time to save nearly everyone",
        invented=["turn_limit"],
        views=[
            Over("", "turn_limit", limits, fields, axes, True),
            Over("from {first} to {last} turns, {}", "turn_limit", limits, endings),
        ],
        fixes=nearby(scenario.game, "turn_limit", steps=20),
        keep=(),
    )


@QUESTIONS.add("knock-out", "How often does a player lose every soldier?")
def knock_out(scenario: Scenario) -> Criterion:
    rules = options(KNOCK_OUTS, "replacement")
    axes = ("Soldiers that each seat starts with", "Games with a knock-out")
    return Criterion(
        statistic=KNOCK_OUTS,
        reads="in {} of games, a player ends with no soldier",
        high="Too many games leave a player with no soldier",
        within="Players seldom lose every soldier",
        views=[
            Over(
                "from {first} to {last} starting soldiers, {}",
                "starting_soldiers",
                range(1, 5),
                {"that goes": KNOCK_OUTS},
            ),
            Over("", "starting_soldiers", range(1, 5), rules, axes, True),
        ],
        fixes=nearby(scenario.game, "replacement", "starting_soldiers", "soldiers_per_shell"),
    )


@QUESTIONS.add("lone-soldier", "Is artillery a constant threat?")
def lone_soldier(scenario: Scenario) -> Criterion:
    shells = rate("shells a round", "shells", "rounds", 0.1)
    alone = exact(
        "a lone soldier's chance to get home", lambda it: expected(it, "crossing", others=0)
    )
    never = shown(scenario, alone, Band(low=1))
    safe = len(never)
    rules = options(shells, "shell_count") | {
        QUESTIONS.clause("shell_timing", "after-each"): shells.under(shell_timing="after-each")
    }
    return Criterion(
        statistic=shells,
        reads="on average, {} shells fall in a round",
        low="Artillery is not a constant threat" + ": a lone soldier is never shelled" * safe,
        within="Artillery is a steady threat" + ", though a lone soldier is never shelled" * safe,
        facts=never,
        views=[
            Say("a soldier alone on the field gets home from the second row {} of the time", alone),
            Among("the soldiers hit in a game are {}", options(HITS, "shell_count")),
            Among("", rules, "Shells in a round", banded=True),
        ],
        fixes=nearby(scenario.game, "shell_count", "shell_timing", "soldiers_per_shell"),
    )


@QUESTIONS.add("worth-a-move", "Do redrawing and looking repay the move?")
def worth_a_move(scenario: Scenario) -> Criterion:
    without = {
        "redrawing": giving_up("redraw", "redraw_up_to=0"),
        "looking": giving_up("look", "look_up_to=0"),
    }
    weaker = pick(scenario, without, float)
    (other,) = set(without) - {weaker}
    needed = without[other].called(f"the share without {other}")
    fault = f"{weaker} hardly repays the move that it costs"
    if scenario.learns:
        fault = f"Practised players found little or no use for {weaker}"
    repays = shown(scenario, needed, Band(high=0.48), HIGH)
    habits = {f"for never {it}": each for it, each in without.items()}
    casual = {"for doing neither": duel("gambler"), "for redrawing up to a jack": duel("recruiter")}
    return Criterion(
        statistic=without[weaker],
        reads=f"a player who gives up {weaker} takes {{}} of the wins from one who keeps it",
        within="Redrawing and looking are both worth the move that they cost",
        high=fault + f", though {other} is worth its move" * len(repays),
        disuse=True,
        facts=[*repays, Fact(needed, Band(high=0.5), [WITHIN])],
        from_even=True,
        views=[
            Say(f"one who gives up {other} takes {{}}", without[other]),
            Among("a player takes {}", casual),
            Among("", habits, "Share of wins, where 50% is even", banded=True),
        ],
        proof=highest_of("the share without the less useful of the two", list(without.values())),
        unchecked=["players who have practised doing without"] * scenario.learns,
        fixes=nearby(scenario.game, "lifting", "infirmary_points", "scoring", "turn_limit"),
    )


@QUESTIONS.add("stacking", "Is a stack's speed worth sharing one cell?", casual=True)
def stacking(scenario: Scenario) -> Criterion:
    if scenario.rules["max_stack"] == 1:
        raise Inapplicable("they forbid stacking")
    always, never = duel("convoy"), duel("stack_size=1")
    pairs_pay = shown(
        scenario, never.called("the share for never stacking"), Band(high=0.49), WITHIN
    )
    habits = {"for never stacking": never, "for always stacking": always}
    limits = {f"with stacks of at most {it}": always.under(max_stack=it) for it in (2, 3)}
    return Criterion(
        statistic=always,
        reads="a player who always stacks takes {} of the wins from one who picks the moment",
        within="Some stacking pays, but not stacking at every chance"
        if pairs_pay
        else "Stacking at every chance does not pay",
        high="Stacking is too good: doing it at every chance wins",
        facts=pairs_pay,
        from_even=True,
        views=[
            Say("one who never stacks takes {}", never),
            Say(
                "a practised player who never stacks takes {} from one who may",
                giving_up("join").practised(),
            ),
            Among("always stacking takes {}", limits),
            Among(
                "",
                habits | {f"always, {it}": each for it, each in limits.items()},
                "Share of wins, where 50% is even",
            ),
        ],
        fixes=[{"max_stack": it} for it in (4, 3, 2) if it < scenario.rules["max_stack"]],
    )


@QUESTIONS.add("what-counts", "Do the goal and the headcount reward the same play?", casual=True)
def what_counts(scenario: Scenario) -> Criterion:
    styles = [it for it in scenario.game.spec.styles if it != "baseline"]
    gaps = {
        it: duel(it).under(scoring="rescues") - duel(it).under(scoring="headcount") for it in styles
    }
    style = pick(scenario, gaps, abs)
    return Criterion(
        statistic=gaps[style],
        reads=f"scoring every rescue, in place of heads, moves the {style} style's share of wins "
        "by {}, the most of any",
        within="Counting rescues and counting heads reward much the same play",
        high=f"The scorings reward different play: counting rescues favours the {style} style",
        low=f"The scorings reward different play: counting heads favours the {style} style",
        neutral=True,
        unchecked=[f"any style but {style} under other rules"],
        views=[
            Among("ties are {}", options(metric("tie"), "scoring")),
            Among(
                "",
                {f"for {it}": gap for it, gap in gaps.items()},
                "Gain in share of wins when rescues score, not heads",
            ),
        ],
    )


@QUESTIONS.add("luck-or-skill", "Life is meant to be random; does skill still tell?")
def luck_or_skill(scenario: Scenario) -> Criterion:
    expert, styles = scenario.expert, scenario.game.spec.styles
    who = "a practised player" if scenario.learned else "a player who searches ahead"
    rivals = {
        f"against {it}": duel(expert, it).smaller(1 if it == "baseline" else 1 / 4) for it in styles
    }
    return Criterion(
        statistic=duel(expert, "baseline" * scenario.learns),
        reads=f"{who} takes {{}} of the wins from one who follows habit",
        low="Beyond sound habits, thinking ahead gains little",
        within="Skill tells, but luck still decides many games",
        high="Skill leaves little to luck",
        from_even=True,
        views=[
            Among(
                "by style, its share runs {}",
                rivals,
                f"Share of wins for {who}",
                banded=True,
            ),
            Say("a player who moves at random takes {}", duel("random")),
        ],
    )
