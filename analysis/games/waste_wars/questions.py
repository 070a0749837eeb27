"""Waste Wars' design questions."""

from typing import Any

import numpy as np

from ludometry.analysis.display.wording import counted
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Questions, shown
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    Statistic,
    duel,
    exact,
    expected,
    giving_up,
    metric,
    per_game,
    rate,
    ratio_of,
)
from ludometry.analysis.questions.views import Among, Over, Say
from ludometry.analysis.stats.bands import LOW, Band

WORDS = {
    "extra_dice_scope": {
        "per-target": "each target rolls the extra dice",
        "per-pool": "the extra dice are rolled once a volley",
        "per-shot": "the extra dice are rolled against each hit",
    },
    "truck_target": {"shootable": "trucks can be shot", "immune": "only jolts damage trucks"},
    "rider_cover": {"exposed": "riders are exposed", "covered": "riders have cover"},
    "walker_speed": {
        "half": "walkers count as half speed",
        "stationary": "walkers count as stationary",
    },
    "turn_shape": {"sweep": "a turn sweeps through the cell ahead", "pivot": "a truck pivots"},
    "passing": {"abreast": "trucks can pass abreast", "single-file": "a truck fills the road"},
    "jolt_injuries": {
        "one-each": "a jolt hurts each rider once",
        "pile-up": "a jolt's injuries pile up",
    },
}
OFF: dict[tuple[str, int | str], str] = {
    ("jolt_over", 6): "jolts never do harm",
    ("hit_over", 6): "no shot ever hits",
    ("cancel_over", 6): "no hit is ever cancelled",
    ("helper_injuries", 0): "helpers survive no injury at all",
    ("injury_cost", 0): "injuries cost no points",
    ("bag_points", 0): "bags score nothing",
    ("cover_dice", 0): "partial cover gives no dice",
    ("firings", 0): "nobody fires on foot",
    ("speed_dice.3", 0): "full speed gives no dice",
}
NUMBERS = {
    "travel_units": "a truck has {} unit{s} of travel in a turn",
    "helpers": "a crew has {} helper{s}",
    "helper_injuries": "the most injuries that a helper survives is {}",
    "hit_over": "a roll over {} is a hit",
    "cancel_over": "a defensive roll over {} cancels a hit",
    "jolt_over": "in a jolt, a roll over {} does harm",
    "cover_dice": "partial cover adds {} to the defensive dice",
    "firings": "a crew member away from the truck has {} firing{s}",
    "wreck_strikes": "a truck is wrecked by {} strike{s}",
}
NAMES = {
    "turns": "the number of turns",
    "bin_dice": "the bags in a bin",
    "bag_points": "the points for a bag",
    "injury_cost": "the cost of an injury",
    "strike_cost": "the cost of a strike",
    "stranded_cost": "the cost of a stranded figure",
    "extra_dice_scope": "how the extra dice are rolled",
    "truck_target": "shooting at trucks",
    "rider_cover": "the riders' cover",
    "walker_speed": "a walker's speed",
    "turn_shape": "the shape of a turn",
    "passing": "passing another truck",
    "jolt_injuries": "a jolt's injuries",
    "map": "the map",
}
QUESTIONS = Questions(
    Budget((5_000, 25_000, 100_000), (32, 120, 600), learned=(1_500, 6_000, 30_000)),
    WORDS,
    off=OFF,
    numbers=NUMBERS,
    names=NAMES,
)
options = QUESTIONS.each_option

MOST_TURNS = 30
SCORING = ("bag_points", "injury_cost")
BAGS = metric("bags_delivered")


def _plans(games: Games) -> Any:
    return games["rounds"] * games.game.seats


def _moving_cards(games: Games) -> Any:
    cards = _plans(games) * games.rules["travel_units"]
    return np.maximum(cards * (1 - np.nan_to_num(games["stopped_share"])), games["cards_lost"])


def _lost_share(games: Games) -> Any:
    return games["crew_lost"] / (games.game.seats * (games.rules["helpers"] + 1))


CUT_SHORT = rate("plans cut short", "forced_stops", _plans)
CREW_LOST = per_game("share of figures lost", _lost_share)
CREW_LEFT = per_game("the figures that survive", lambda it: 1 - _lost_share(it))


@QUESTIONS.add("travel-units", "Are there too many travel units in a plan?", headline=True)
def travel_units(scenario: Scenario) -> Criterion:
    today = scenario.rules["travel_units"]
    total, units = today * scenario.rules["turns"], counted(today, "travel unit")

    def same_length(plan: int) -> Changes:
        return {"turns": min(max(round(total / plan), 1), MOST_TURNS)}

    def scaled(name: str) -> Statistic:
        """As if the game had today's units, where whole turns do not come to that."""
        return per_game(
            f"{name} in {total} units",
            lambda it: it[name] * total / (it["rounds"] * it.rules["travel_units"]),
            name,
        )

    lost = rate("moving cards lost", "cards_lost", _moving_cards, none="no crew planned to move")
    axes = (
        f"Travel units in a plan, in games of about {total} units",
        "Moving cards lost to forced stops",
    )
    effects = {
        "plans cut short go": CUT_SHORT,
        "bags collected": scaled("bags_collected"),
        "units with gunfire": scaled("encounters"),
    }
    rest = {it: scaled(it) for it in ("hard_stops", "distance")} | {
        "stops": metric("stopped_share")
    }
    return Criterion(
        statistic=lost,
        reads="{} of the moving cards that crews plan are lost to forced stops",
        high=f"{units} is too many for this board",
        within=f"{units} is not too many for this board",
        invented=["map"],
        views=[
            Over("", "travel_units", range(2, 7), {"lost": lost}, axes, True, same_length),
            Over(
                "from {first} to {last} units, in games of the same length, {}",
                "travel_units",
                range(2, 7),
                effects,
                link=same_length,
            ),
            Over("", "travel_units", range(2, 7), rest, link=same_length),
        ],
        fixes=[{"travel_units": it, **same_length(it)} for it in range(today - 1, 1, -1)],
        keep=["bags_collected"],
    )


# Learned players have not practised a game three times as long.
@QUESTIONS.add("game-length", "How many turns should a game last?", casual=True)
def game_length(scenario: Scenario) -> Criterion:
    def played_out(it: Scenario) -> Changes:
        return {"turns": max(min(90 // it.rules["travel_units"], MOST_TURNS), it.rules["turns"])}

    done = ratio_of("bags delivered in time", BAGS, BAGS.under(played_out)).smaller(1 / 2)
    turns, longest = counted(scenario.rules["turns"], "turn"), played_out(scenario)["turns"]
    lengths, axes = (2, 4, 6, 9, 12), ("Turns in a game", "Share")
    lines = {f"Bags delivered, of those in {longest} turns": done, "Figures lost": CREW_LOST}
    return Criterion(
        statistic=done,
        reads=f"crews deliver {{}} of the bags that {longest} turns would allow",
        low=f"{turns} is too few: much of the hauling is left undone",
        within=f"{turns} is about right",
        high=f"{turns} is more than the hauling needs",
        invented=["turns"],
        views=[
            Over(
                "from {first} to {last} turns, {}",
                "turns",
                lengths,
                {"bags delivered go": BAGS, "the share of figures lost": CREW_LOST},
            ),
            Over("", "turns", lengths, lines, axes),
        ],
        fixes=[
            *nearby(scenario.game, "turns", steps=12),
            *nearby(scenario.game, "travel_units", "helpers"),
        ],
        keep=(),
    )


def _hits(scenario: Scenario, **shot: Any) -> float:
    crew = scenario.rules["helpers"] + 1
    return expected(scenario, "volley", shooters=crew, targets=crew, **shot)


def _saved(name: str, **shot: Any) -> Statistic:
    def share(scenario: Scenario) -> float:
        if not (at_rest := _hits(scenario)):
            raise Inapplicable("no shot can hit")
        return 1 - _hits(scenario, **shot) / at_rest

    return exact(f"hits saved by {name}", share)


@QUESTIONS.add("extra-dice", "How much do speed and cover protect?")
def extra_dice(scenario: Scenario) -> Criterion:
    shots: dict[str, dict[str, Any]] = {
        "partial cover": {"cover": True},
        "half speed": {"target_speed": "half"},
        "full speed": {"target_speed": "full"},
    }
    saved = {name: _saved(name, **shot) for name, shot in shots.items()}
    scopes = options(saved["full speed"], "extra_dice_scope")
    return Criterion(
        statistic=saved["full speed"],
        reads="when one whole crew fires at another, full speed saves the target {} of the hits "
        "that it would take at rest",
        low="Speed gives little protection",
        within="Speed gives real protection, without making a crew safe",
        high="Speed makes a crew almost safe from gunfire",
        views=[
            Say(
                "half speed saves {} and partial cover {}",
                saved["half speed"],
                saved["partial cover"],
            ),
            Among(
                "the figures lost in a game are {}",
                options(metric("crew_lost"), "extra_dice_scope"),
            ),
            Among(
                "",
                saved
                | {
                    f"full speed, {it}": each
                    for it, each in scopes.items()
                    if each.find(scenario) != saved["full speed"].find(scenario)
                },
                "Hits saved, of those taken at rest in the open",
            ),
        ],
        fixes=nearby(scenario.game, "extra_dice_scope", "speed_dice.3"),
    )


@QUESTIONS.add("lethality", "Does firing at everyone end crews too fast?")
def lethality(scenario: Scenario) -> Criterion:
    helpers, over = scenario.rules["helpers"], scenario.rules["hit_over"]

    def volley(shooters: int) -> Statistic:
        return exact(
            f"helpers removed by {shooters} shooters",
            lambda it: expected(it, "casualties", shooters=shooters, targets=helpers),
            "crew_lost",
        )

    crews = {
        f"with {counted(it, 'shooter')}": volley(it)
        for it in sorted({(helpers + 1) // 2, helpers + 1})
    }
    dice = {
        f"Hits on {it + 1} or more": CREW_LOST.under(hit_over=it)
        for it in sorted({3, 4, min(over, 5)})
    }
    return Criterion(
        statistic=CREW_LOST,
        reads="{} of the drivers and helpers are lost by the end of a game",
        high="Gunfire ends crews too fast",
        within="Gunfire hurts, without ending crews too fast",
        low="Gunfire hardly hurts",
        views=[
            Among(
                f"of {counted(helpers, 'unhurt helper')} at rest, one volley removes on average "
                "{}",
                crews,
            ),
            Over(
                "",
                "helper_injuries",
                range(1, 6),
                dice,
                ("Injuries that a helper survives", "Figures lost"),
                True,
            ),
        ],
        fixes=nearby(
            scenario.game, "helper_injuries", "hit_over", "cancel_over", "rider_cover", "helpers"
        ),
        keep=["encounters"],
    )


@QUESTIONS.add("full-speed", "Is full speed any use on this board?", casual=True)
def full_speed(scenario: Scenario) -> Criterion:
    habits = {
        "if it never uses full speed": duel("haste=0"),
        "if it always does, but slows down in time": duel("haste=6"),
    }
    flat_out = {it: metric(it).by("speeder") for it in ("hard_stops", "distance")}
    shapes = options(duel("speeder"), "turn_shape")
    return Criterion(
        statistic=duel("speeder"),
        reads="a crew that always plans full speed, and accepts the jolts, takes {} of the wins",
        low="Driving flat out does not pay on this board",
        within="Driving flat out is a fair choice on this board",
        high="Driving flat out is too good on this board",
        invented=["map"],
        from_even=True,
        views=[
            Among("a crew's share of the wins is {}", habits),
            Say(
                "a practised crew that never uses it takes {} from one that may",
                giving_up("full").practised(),
            ),
            Say(
                "a table of such speeders has {} jolts, not {}, and each drives {} cells, not {}",
                flat_out["hard_stops"],
                metric("hard_stops"),
                flat_out["distance"],
                metric("distance"),
            ),
            Among(
                "",
                habits | {f"flat out, {it}": each for it, each in shapes.items()},
                "Share of wins",
                banded=True,
            ),
        ],
        fixes=nearby(scenario.game, "turn_shape", "jolt_over", "speed_dice.3"),
    )


@QUESTIONS.add("truck-damage", "Do the strikes that cripple and wreck a truck ever matter?")
def truck_damage(scenario: Scenario) -> Criterion:
    wrecked = per_game("trucks wrecked", lambda it: it["wrecks"] / it.game.seats)
    strikes = per_game(
        "truck_damage a crew", lambda it: it["truck_damage"] / it.game.seats, "truck_damage"
    )
    wreck, cripple = scenario.rules["wreck_strikes"], scenario.rules["cripple_strikes"]
    crippling = BAGS - BAGS.under(cripple_strikes=wreck)
    axes = ("Strikes that wreck a truck", "Trucks wrecked")
    return Criterion(
        statistic=wrecked,
        reads=f"{{}} of trucks take the {counted(wreck, 'strike')} that wreck them",
        low="Trucks are almost never wrecked",
        within="Truck damage matters: wrecks are uncommon, but they happen",
        high="Trucks are wrecked too often",
        views=[
            Among("a truck's strikes at the end are {}", options(strikes, "truck_target")),
            Say(
                f"crippling at {counted(cripple, 'strike')} changes the bags delivered in a game "
                "by {}",
                crippling,
            ),
            Over("", "wreck_strikes", (5, 6, 8, 10, 12, 15), {"wrecked": wrecked}, axes, True),
            Over("", "cripple_strikes", (2, 8), {"bags": BAGS}),
        ],
        fixes=nearby(scenario.game, "truck_target", "wreck_strikes", steps=6),
    )


@QUESTIONS.add("fight-or-haul", "Does waste or gunfire win?", casual=True)
def fight_or_haul(scenario: Scenario) -> Criterion:
    raider, axes = (
        duel("raider", "hauler"),
        ("Points for each bag", "A raider's share of wins against haulers"),
    )
    return Criterion(
        statistic=raider,
        reads="a raider, who hunts first and collects later, takes {} of the wins from haulers",
        low="Waste wins: hauling beats hunting",
        within="Neither waste nor gunfire wins alone: hauling and hunting are both in the game",
        high="Gunfire wins: hunting beats hauling",
        invented=SCORING,
        from_even=True,
        views=[
            Over(
                "as a bag goes from {first} to {last} points, {}",
                "bag_points",
                (0, 1, 2, 4, 6, 10),
                {"that goes": raider},
                axes,
                True,
            )
        ],
        fixes=nearby(scenario.game, "cover_dice", "bag_points", "injury_cost", "helper_injuries"),
        keep=["decisions", CREW_LEFT],
    )


@QUESTIONS.add("on-foot", "Should riders and walkers differ as targets?", casual=True)
def on_foot(scenario: Scenario) -> Criterion:
    ambush, rules = duel("ambusher"), scenario.rules
    others = [it for name in ("rider_cover", "walker_speed") for it in nearby(scenario.game, name)]
    cases = {QUESTIONS.clause(*next(iter(it.items()))): ambush.under(it) for it in others}
    more = min(rules["firings"] + 2, 9)
    cases[f"with {counted(more, 'firing')} on foot"] = ambush.under(firings=more)
    return Criterion(
        statistic=ambush,
        reads="a crew that posts helpers on foot in ambush takes {} of the wins",
        low="Walkers need an edge over riders: fighting on foot does not pay",
        within="Fighting on foot is a fair choice, so riders and walkers can stay as they are",
        high="Walkers need no more edge: fighting on foot is too good already",
        from_even=True,
        views=[
            Among("it would take {}", cases),
            Say(
                "a practised crew that never fires on foot takes {} from one that may",
                giving_up("fire-on-foot").practised(),
            ),
            Say(
                "trucks leave {} figures behind in a game, or {} among ambushers",
                metric("isolations"),
                metric("isolations").by("ambusher"),
            ),
            Among("", {"today": ambush} | cases, "The ambushing crew's share of wins", banded=True),
        ],
        fixes=nearby(scenario.game, "rider_cover", "walker_speed", "firings", "cover_dice"),
    )


@QUESTIONS.add("crowding", "Do three or four crews fit?")
def crowding(scenario: Scenario) -> Criterion:
    score = per_game(
        "mean score",
        lambda it: np.mean([it[f"score_{n + 1}"] for n in range(it.game.seats)], axis=0),
        "score_1",
    ).smaller(1 / 2)
    fitting = [seats for seats in (2, 3, 4) if score.under(seats=seats).find(scenario)]
    if (most := max(fitting, default=2)) == 2:
        raise Inapplicable("the map has sheds for only two crews")
    crews, axes = counted(most, "crew"), ("Crews", "A crew's mean score")
    three = score.under(seats=3).called("the mean score of three crews")
    three_fail = shown(scenario, three, Band(high=0), LOW) if most == 4 else []
    too_many = "three or four crews" if three_fail else crews
    fault = f"{too_many} do not fit: the average crew loses more than it earns"
    two = score.under(seats=2).called("the mean score of two crews")
    if two_fail := shown(scenario, two, Band(high=0), LOW):
        fault, three_fail = (
            f"The average crew loses more than it earns, with two as with {crews}",
            [],
        )
    milder = {"hit_over": scenario.rules["hit_over"] + 1}
    roads = options(score, "passing")
    return Criterion(
        statistic=score.under(seats=most),
        reads=f"with {crews}, the mean score is {{}}, where a crew that stayed home would score 0",
        low=fault,
        within=f"{crews} fit on this board",
        facts=[*two_fail, *three_fail],
        invented=[*SCORING, "map"],
        views=[
            Among(
                "it is {}",
                {f"with {counted(it, 'crew')}": score.under(seats=it) for it in fitting[:-1]},
            ),
            Over(
                "from {first} to {last} crews, {}",
                "seats",
                fitting,
                {"plans cut short go": CUT_SHORT, "figures lost": CREW_LOST},
            ),
            Over("", "seats", fitting, roads, axes, True),
        ],
        fixes=[
            *nearby(scenario.game, "bin_dice", "hit_over", "extra_dice_scope", "passing", steps=2),
            *({**milder, "bin_dice": scenario.rules["bin_dice"] + it} for it in (1, 2)),
        ],
    )
