"""Waste What?'s design questions."""

import math
from collections.abc import Mapping
from typing import Any

from ludometry.analysis.display.wording import counted
from ludometry.analysis.games.waste_what.combos import single_categories
from ludometry.analysis.games.waste_what.odds import DIFFICULTIES, combos_allowed
from ludometry.analysis.measure.games import Games, Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Fact, Questions, shown
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    Statistic,
    duel,
    exact,
    expected,
    metric,
    per_game,
    rate,
    worst_of,
)
from ludometry.analysis.questions.views import Along, Among, Over, Say
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE

WORDS = {
    "sell_refill": {
        "from-bank": "the bank refills the sell slots",
        "never": "the sell slots are never refilled",
    },
    "rent_goes_to": {"bank": "rent returns to the bank", "box": "rent leaves the game"},
    "purse": {"separate": "each seat keeps its own money", "shared": "the team shares one purse"},
    "slot_reset": {
        "when-full": "slots reset only when full",
        "each-round": "slots reset every round",
    },
    "burn_carry": {"carry-over": "burn slots carry over", "cleared": "burn slots clear each round"},
    "stored_cards": {
        "any-use": "stored cards may be burned",
        "reuse-only": "stored cards can only be reused",
    },
    "community_boost": {
        "add-level": "Creative Community adds its level",
        "plus-one": "Creative Community adds just 1",
    },
    "combo_mix": {
        "any": "any cards may be combined",
        "two-categories": "a combo must mix categories",
    },
    "failed_combo": {
        "skills-kept": "a failed combo costs nothing",
        "skills-spent": "a failed combo spends its skills",
    },
    "combos": {
        "by-difficulty": "beginners make no combos",
        "always": "every level allows combos",
        "never": "no level allows combos",
    },
}
OFF: dict[tuple[str, int | str], str] = {
    ("combos", "always"): WORDS["combos"]["always"],
    ("burn_payout", 0): "burning pays nothing",
    ("rent_step", 0): "extra cards add no rent",
    ("base_rent", 0): "there is no base rent",
    ("free_storage", 0): "no card is stored free",
}
NUMBERS = {
    "just_waste": "use {} Just Waste cards in a beginner's, a normal and a difficult game",
    "cards_per_round": "deal {} card{s} to the table each round",
    "start_cash": "each player starts with {} money token{s}",
    "free_storage": "the base rent covers {} stored card{s}",
    "recycle_limit": "the team may recycle {} card{s} in a round",
    "wild_level": "Creative Community is wild from level {}",
}
NAMES = {
    "max_level": "the highest skill level",
    "storage_cap": "the limit on storage",
    "combo_die": "the combo die",
    "combo_bonus": "the bonus on a combo roll",
    "sell_refill": "refilling the sell slots",
    "rent_goes_to": "where the rent goes",
    "purse": "whether money is shared",
    "slot_reset": "when slots are cleared",
    "burn_carry": "part-filled burn slots",
    "stored_cards": "the uses of a stored card",
    "community_boost": "Creative Community's boost",
    "combo_mix": "what a combo may hold",
    "failed_combo": "the cost of a failed combo",
    "waste_cards": "the Waste cards",
    "events": "the Event cards",
}
QUESTIONS = Questions(
    Budget((8_000, 50_000, 200_000), (80, 400, 2_000)), WORDS, off=OFF, numbers=NUMBERS, names=NAMES
)
options = QUESTIONS.each_option

WINS = metric("win")
NO_EVENTS = 11
LEFTOVERS = ("cards_per_round", "recycle_limit")
"""The rules that set how many cards are left to store or burn."""
SKILLS = {"community": "Creative Community"}


def _lost(games: Games) -> Any:
    return 1 - games["win"]


CONTEST = (WINS, per_game("games lost", _lost))
"""A fix must not work by making the game hopeless, or a walk-over."""


def _spiralled(games: Games) -> Any:
    return (games["no_return_round"] > 0) & (games["no_return_round"] < games["rounds"])


@QUESTIONS.add("combo-acceptance", "Is the combo roll too harsh, and which size pays?")
def combo_acceptance(scenario: Scenario) -> Criterion:
    if not combos_allowed(scenario.rules):
        raise Inapplicable("they allow no combos")

    def passes(cards: int) -> Statistic:
        return exact(f"a combo of {cards} passes", lambda it: expected(it, "combo", cards=cards))

    def reused(cards: int) -> Statistic:
        return exact(
            f"cards reused by a combo of {cards}",
            lambda it: cards * expected(it, "combo", cards=cards),
            0.1,
        )

    yields = {cards: round(reused(cards).estimate(scenario).mean, 9) for cards in range(2, 7)}
    best = max(yields, key=yields.__getitem__)
    pays = f", and combos of {counted(best, 'card')} reuse most for a roll" * bool(yields[best])
    lead = exact(
        f"the lead of {best} cards over any other size",
        lambda it: reused(best).values(it) - max(reused(n).values(it) for n in yields if n != best),
        0.1,
    )
    odds = {f"for {counted(cards, 'card')}": passes(cards) for cards in (2, 3, 4)}
    accepted = rate("combos accepted", "combos_accepted", "combos_tried", none="no combo was tried")
    return Criterion(
        statistic=accepted,
        reads="{} of the combos that are tried are accepted",
        low=f"The combo roll is too harsh{pays}",
        within=f"The combo roll is fair{pays}",
        high=f"The combo roll is hardly a risk{pays}",
        facts=[Fact(lead, Band(low=0))] * bool(pays),
        views=[
            Among("the exact chance is {}", odds),
            *single_categories(accepted),
            Over(
                "from {first} to +{last} on the roll, {}",
                "combo_bonus",
                (-1, 1),
                {"games won go": WINS},
            ),
            Among("games won are {}", options(WINS, "failed_combo")),
            Along(
                list(yields),
                {"reused": reused},
                ("Cards in the combo", "Mean cards reused for a roll"),
            ),
        ],
        fixes=nearby(scenario.game, "combo_bonus", "combo_die"),
    )


def _easier_rents(scenario: Scenario) -> list[Changes]:
    """Ways to ease the rent, alone or offset by more waste, and to leave less to store.

    A harsher rent also cuts the share of spirals, but only by ending games sooner.
    """
    rules = scenario.rules
    steps = {"free_storage": 1, "rent_step": -1, "start_cash": 1}
    eased: list[Changes] = [{name: rules[name] + step} for name, step in steps.items()]
    eased += nearby(scenario.game, "purse", "slot_reset")
    offset = [{**it, "cards_per_round": rules["cards_per_round"] + 1} for it in eased]
    fewer = [{name: rules[name] + step} for name, step in zip(LEFTOVERS, (-1, 1), strict=True)]
    return [*eased, *fewer, *offset]


@QUESTIONS.add("rent-spirals", "Does storing spiral, and when is it too late?", headline=True)
def rent_spirals(scenario: Scenario) -> Criterion:
    def course(name: str, won: bool) -> Any:
        def at(round_: int) -> Statistic:
            def counts(games: Games) -> Any:
                return (games["win"] == won) & (games["rounds"] >= round_)

            key = f"{name}_r{round_}"
            return rate(
                f"{key} in {'wins' if won else 'losses'}",
                lambda it: it[key] * counts(it),
                counts,
                key,
            )

        return at

    spirals = rate("losses that end a spiral", _spiralled, _lost, none="no game was lost")
    start = rate(
        "round in which a spiral starts",
        lambda it: it["no_return_round"] * _spiralled(it),
        _spiralled,
        "rounds",
    )
    rounds = range(1, scenario.rules["game_rounds"] + 1)
    lines = {
        f"{words}, in {end}": course(name, won)
        for name, words in (("rent", "Rent due"), ("cash", "Cash left after it"))
        for won, end in ((True, "wins"), (False, "losses"))
    }
    return Criterion(
        statistic=spirals,
        reads="{} of lost games follow a round in which extra storage left too little money to "
        "pay the same rent again",
        high="Rent spirals: too many losses follow a squeeze on money",
        within="Rent can spiral, but many losses come without a squeeze on money",
        low="Rent hardly ever spirals",
        views=[
            Say("on average, such a squeeze begins in round {}", start),
            Over(
                "as each extra card's rent goes from {first} to {last}, {}",
                "rent_step",
                range(3),
                {"games won go": WINS},
            ),
            Over(
                "from {first} to {last} cards stored free, {}",
                "free_storage",
                range(3),
                {"they go": WINS},
            ),
            Along(rounds, lines, ("Round, in the games that reach it", "Money, for the team")),
        ],
        fixes=_easier_rents(scenario),
        keep_down=["lost_rent"],
        keep=CONTEST,
    )


@QUESTIONS.add("difficulty-ladder", "Are the difficulty levels in order?", headline=True)
def difficulty_ladder(scenario: Scenario) -> Criterion:
    easy, normal, hard = (WINS.under(difficulty=it) for it in DIFFICULTIES)
    steps = {("beginner", "normal"): easy - normal, ("normal", "difficult"): normal - hard}
    found = {pair: step.estimate(scenario) for pair, step in steps.items()}
    easier, harder = narrowest = min(found, key=lambda pair: found[pair].mean)
    fault = f"The levels are too close: {easier} is little or no easier than {harder}"
    step = steps[narrowest].called(f"the step from {harder} down to {easier}")
    clear = scenario.game.spec.questions["difficulty-ladder"].low or 0
    stated = [Fact(step, Band(-clear, clear), [LOW])]
    if found[narrowest].high < 0:
        stated = [Fact(step, Band(high=0), [LOW])]
        fault = f"The levels are out of order: {easier} is harder than {harder}"
    levels = {f"at {it}": WINS.under(difficulty=it) for it in DIFFICULTIES}
    both = (
        {"beginner, with combos": easy.under(combos="always")}
        if scenario.rules["combos"] == "by-difficulty"
        else {}
    )
    return Criterion(
        statistic=worst_of("the narrowest step", list(steps.values()), lambda _: -math.inf),
        reads=f"playing at {easier} in place of {harder} changes the games won by {{}}",
        in_100=f"a team wins {{}} at {easier} than at {harder}",
        low=fault,
        facts=stated,
        within="The levels are in order, and each is a clear step",
        views=[
            Among("the team wins {}", levels),
            *(Say("if they could make combos, beginners would win {}", it) for it in both.values()),
            Among(
                "",
                {it.removeprefix("at "): each for it, each in levels.items()} | both,
                "Games won",
            ),
        ],
        fixes=[
            *nearby(scenario.game, "combos", *(f"just_waste.{it}" for it in (1, 2, 3)), steps=6),
            *(
                {"just_waste": [first - fewer, second + more, third]}
                for first, second, third in [scenario.rules["just_waste"]]
                for more in (0, 1, 2)
                for fewer in range(3, first, 2)
            ),
        ],
    )


# Learned players have not practised with four times the money.
@QUESTIONS.add("money-supply", "Are there enough money tokens?", casual=True)
def money_supply(scenario: Scenario) -> Criterion:
    tokens = counted(scenario.rules["money_tokens"], "money token")
    dry = [WINS.under(sell_refill="never"), WINS.under(rent_goes_to="box")]
    lines = options(WINS, "rent_goes_to")
    return Criterion(
        statistic=WINS.under(money_tokens=40) - WINS,
        reads="a box of 40 would change the games won by {}",
        in_100="with 40 tokens in the box, a team would win {}",
        within=f"A supply of {tokens} is enough",
        high=f"A supply of {tokens} is too small: the empty bank loses games",
        views=[
            Say(
                "the team wins {} today, {} if the sell slots are never refilled, and {} if rent "
                "leaves the game",
                WINS,
                *dry,
            ),
            Over(
                "",
                "money_tokens",
                (6, 8, 10, 12, 16, 20),
                lines,
                ("Money tokens in the box", "Games won"),
            ),
        ],
        fixes=nearby(scenario.game, "money_tokens", "rent_goes_to", steps=12),
    )


@QUESTIONS.add("cause-of-loss", "Do both threats bite?")
def cause_of_loss(scenario: Scenario) -> Criterion:
    by_rent = rate(
        "losses that are to rent", "lost_rent", _lost, none="no game was lost: neither threat bites"
    )
    styles = {"for practised players": by_rent} if scenario.learns else {}
    styles |= {
        f"for {it} players": by_rent.by(it).smaller(1 / 2) for it in scenario.game.spec.styles
    }
    return Criterion(
        statistic=by_rent,
        reads="{} of losses are to rent, and the rest to CO2",
        low="CO2 ends most lost games; rent seldom strikes the last blow",
        within="Both threats bite",
        high="Rent ends most lost games; CO2 seldom strikes the last blow",
        views=[
            Say(
                "of all games, {} are lost to rent and {} to CO2",
                metric("lost_rent"),
                metric("lost_co2"),
            ),
            Among("by style, rent's part runs {}", styles, "Losses that are to rent", banded=True),
        ],
        fixes=nearby(
            scenario.game,
            *LEFTOVERS,
            *("start_cash", "burn_payout", "co2_limit", "burn_slots", "base_rent", "stored_cards"),
            steps=2,
        ),
        keep=CONTEST,
    )


@QUESTIONS.add("burning-pays", "Is burning rewarded?", casual=True)
def burning_pays(scenario: Scenario) -> Criterion:
    burner, hoarder = (WINS.by(it) for it in ("burner", "hoarder"))
    # A hoarder ruins itself, so beating it says little. Burning has to beat the best way to store.
    storers = {
        "pays extra rent only for cards that it can reuse": WINS.by("baseline"),
        "stores with care, and all that it can in the last round": WINS.by(
            "baseline:hoard_rounds=1"
        ),
        "stores all that it can": hoarder,
    }
    best = pick(scenario, storers, float)
    ruinous = shown(
        scenario,
        (burner - hoarder).called("burning's lead over hoarding"),
        Band(low=CLEAR_EDGE),
        WITHIN,
    )
    burned = rate("cards burned in a win", lambda it: it["burned"] * it["win"], "win", "burned")
    teams = {"Burns rather than pay extra rent": burner, best: storers[best]}
    teams["stores all that it can"] = hoarder
    return Criterion(
        statistic=burner - storers[best],
        reads="against the best way of storing that was tried, burning leftovers changes the games "
        "won by {}",
        in_100="a team that burns its leftovers wins {} than the best storer that was tried",
        high="Burning is rewarded: a team that burns beats one that stores",
        within="Burning is no clear gain over careful storing"
        + ", but it beats hoarding" * len(ruinous),
        facts=ruinous,
        views=[
            Say(f"the best storer {best}, and wins {{}}", storers[best]),
            *[Say("a hoarder, who stores all that it can, wins {}", hoarder)]
            * (storers[best] is not hoarder),
            Say("a winning team burns {} cards", burned),
            Say("a practised one burns {}", burned.practised()),
            Over(
                "as the payout for a CO2 token goes from {first} to {last}, {}",
                "burn_payout",
                range(4),
                {"games won go": WINS},
            ),
            Over("", "burn_payout", range(4), teams, ("Money for each CO2 token", "Games won")),
        ],
        fixes=nearby(
            scenario.game, "burn_payout", "rent_step", "free_storage", "burn_slots", steps=2
        ),
        keep=CONTEST,
    )


def _widest_gap(name: str, wins: Mapping[str, Statistic]) -> Statistic:
    """The highest less the lowest, whichever those are in the scenario."""

    def values(scenario: Scenario) -> Any:
        most, fewest = pick(scenario, wins, float), pick(scenario, wins, lambda it: -it)
        return (wins[most] - wins[fewest]).values(scenario)

    return Statistic(name, values, signed=True)


@QUESTIONS.add("missing-skill", "Does the removed skill decide games?")
def missing_skill(scenario: Scenario) -> Criterion:
    skills = scenario.game.spec.parameters["missing_skill"].options or []
    without = {SKILLS.get(it, it): WINS.under(missing_skill=it) for it in skills if it != "random"}
    mildest, worst = pick(scenario, without, float), pick(scenario, without, lambda wins: -wins)
    others = {name: it for name, it in without.items() if name != worst}
    next_worst = pick(scenario, others, lambda wins: -wins)
    lead = (others[next_worst] - without[worst]).called(f"the gap from {worst} to {next_worst}")
    hardest = shown(scenario, lead, Band(low=0), HIGH)
    return Criterion(
        statistic=without[mildest] - without[worst],
        reads=f"the gap in games won, from removing {worst} to removing {mildest}, is {{}}",
        in_100=f"a team wins {{}} when {mildest} is the skill removed than when {worst} is",
        high="The removed skill decides too much"
        + f": the game is hardest without {worst}" * len(hardest),
        facts=hardest,
        within="It matters little which skill is removed",
        views=[
            Among(
                "games won run {}",
                {f"without {it}": each for it, each in without.items()},
                "Games won",
            )
        ],
        fixes=nearby(
            scenario.game, "community_boost", "wild_level", "combo_bonus", "free_storage", steps=2
        ),
        proof=_widest_gap("the widest gap", without),
        house_rule=(
            f"never to remove {worst}",
            _widest_gap("the widest gap between skills", others),
        ),
        keep=CONTEST,
    )


@QUESTIONS.add("community-power", "How strong is Creative Community?", casual=True)
def community_power(scenario: Scenario) -> Criterion:
    if scenario.rules["missing_skill"] == "community":
        raise Inapplicable("Creative Community is always removed")
    lines = {"Raises it first": duel("organiser"), "Today's players": WINS}
    loss = WINS - WINS.under(missing_skill="community")
    valuable = shown(scenario, loss.called("the loss without it"), Band(low=0.05), LOW, WITHIN)
    strong = "is valuable, but " * len(valuable)
    axes = ("Level at which Creative Community is wild", "Games won")
    return Criterion(
        statistic=duel("organiser") - WINS,
        reads="raising it with every donation changes the games won by {}",
        in_100="a team that raises it with every donation wins {}",
        high="Creative Community is too strong: raising it first is the way to win",
        within=f"Creative Community {strong}need not be the first skill that is raised",
        low=f"Creative Community {strong}is not worth raising first",
        facts=valuable,
        views=[
            Say(
                "a team wins {} without it, against {} as the game is dealt",
                WINS.under(missing_skill="community"),
                WINS,
            ),
            Among("games won are {}", options(WINS, "community_boost")),
            Over("", "wild_level", range(2, 6), lines, axes),
        ],
        fixes=nearby(scenario.game, "community_boost", "wild_level"),
    )


@QUESTIONS.add("luck-or-skill", "Do events and good play matter?")
def luck_or_skill(scenario: Scenario) -> Criterion:
    careful, calm = WINS.by(scenario.expert), WINS.under(first_event_round=NO_EVENTS)
    thought = "practice" if scenario.learned else "searching ahead"
    teams = {
        "Random play": WINS.by("random"),
        "Habit": WINS.by("baseline"),
        "Habit, with no events": calm.by("baseline"),
        thought.capitalize(): careful,
    }
    return Criterion(
        statistic=careful - WINS.by("baseline"),
        reads=f"{thought}, in place of following habit, changes the games won by {{}}",
        in_100=f"{thought} wins a team {{}} than habit does",
        within="Good play matters: a team that thinks ahead wins clearly more",
        low="Beyond sound habits, thinking ahead gains little",
        views=[
            Say(
                f"random play wins {{}}, habit {{}} and {thought} {{}}",
                teams["Random play"],
                teams["Habit"],
                careful,
            ),
            *[Say("taking out the events changes the games won by {}", calm - WINS)]
            * (scenario.rules["first_event_round"] <= scenario.rules["game_rounds"]),
            Among("", teams, "Games won"),
        ],
    )
