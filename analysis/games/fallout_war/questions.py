"""Fallout War's design questions."""

from itertools import combinations_with_replacement

from ludometry.analysis.display.wording import counted
from ludometry.analysis.games.fallout_war.findings import EARLIER_PILES
from ludometry.analysis.games.fallout_war.ideas import larger_trades, possible_ideas
from ludometry.analysis.games.fallout_war.resources import equal_resources
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.model.rules.values import spell
from ludometry.analysis.questions.criteria import Criterion, Fact, Questions, shown
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    Statistic,
    against_practised,
    duel,
    giving_up,
    metric,
    per_game,
    rate,
    ratio_of,
)
from ludometry.analysis.questions.views import Along, Among, Over, Say
from ludometry.analysis.stats.bands import WITHIN, Band
from ludometry.analysis.studies.skill.styles import CLEAR_EDGE

WORDS = {
    "laying": {
        "each-stops": "laying ends once both sides stop",
        "first-stop": "laying ends at the first stop",
        "all-in": "the attacker must lay every weapon",
    },
    "buffer": {
        "fixed": "a buffer defends alone",
        "top-up": "a buffer may be topped up",
        "none": "there is no buffer",
    },
    "cheating": {
        "free": "traders may cheat freely",
        "same-colour": "a cheat must hand over the promised colour",
        "none": "promises bind",
    },
    "pile_view": {"colours": "piles show their colours", "size-only": "piles show only their size"},
    "loot_view": {"blind": "loot is drawn blind", "open": "the winner picks the loot"},
    "ties": {
        "cake-cut": "equal bidders cut and choose",
        "deal": "equal bidders are dealt their piles",
        "random-order": "equal bidders pick in a random order",
    },
    "bid_cost": {"all": "the whole bid dies", "half": "half the bid dies"},
    "at_zero": {
        "play-on": "a seat with no survivors plays on",
        "eliminated": "a seat with no survivors is out",
    },
    "bunker": {"saves-card": "a Bunker saves one card", "saves-all": "a Bunker saves everything"},
    "trade_size": {
        "single": "a trade is one item for one",
        "several": "a trade may be of several items",
    },
}
OFF: dict[tuple[str, int | str], str] = {
    ("monument_income", 0): "monuments pay no income",
    ("monument_bonus", 0): "the most monuments earn no bonus",
    ("loot_cards", 0): "a fight's winner takes no loot",
}
NUMBERS = {
    "piles": "deal the four piles with {} cards",
    "monument_bonus": "whoever has the most monuments at the end gains {} survivor{s}",
    "monument_income": "a monument pays {} survivor{s} each round",
    "loot_cards": "the winner of a fight takes {} card{s}",
    "start_survivors": "each player starts with {} survivor{s}",
    "max_attacked": "a player may be attacked {} time{s} in a round at most",
}
NAMES = {
    "food_cards": "the food cards",
    "spoiled_cards": "the spoiled food",
    "weapon_cards": "the weapon cards",
    "tech_cards": "the technology cards",
    "monument_cards": "the monuments",
    "reshuffle_discards": "when discards are reshuffled",
    "min_bid": "the lowest bid",
    "max_bid": "the highest bid",
    "counter_offers": "the limit on counter-offers",
    "max_demand": "the largest demand",
    "doomsday": "a doomsday card",
    "famine": "famine",
    "first_piles": "the first round's piles",
    "discard_hands": "discarding hands",
    "laying": "when a fight's laying ends",
    "buffer": "weapons left from an earlier fight",
    "cheating": "cheating in trades",
    "pile_view": "what a pile shows",
    "loot_view": "how loot is picked",
    "ties": "tied bids",
    "bid_cost": "what a bid costs",
    "at_zero": "a player with no survivors",
    "bunker": "what a Bunker saves",
    "trade_size": "the size of a trade",
    "deck": "the deck",
}
QUESTIONS = Questions(
    Budget((8_000, 40_000, 160_000), (64, 320, 1_600), learned=(1_000, 4_000, 30_000)),
    WORDS,
    off=OFF,
    numbers=NUMBERS,
    names=NAMES,
    apparatus=["handicap"],
)
options = QUESTIONS.each_option

DEATHS = metric("fight_deaths")


def _other_piles(today: list[int]) -> list[list[int]]:
    """Piles of as many cards, none empty, that still differ enough to bid for. Nearest first."""
    every = [list(it) for it in combinations_with_replacement(range(10, 0, -1), 4)]
    found = [it for it in every if sum(it) == sum(today) and it[0] - it[-1] >= 2 and it != today]
    return sorted(found, key=lambda it: sum(abs(a - b) for a, b in zip(it, today, strict=True)))


@QUESTIONS.add("pile-sizes", "Are the piles the right size?", headline=True)
def pile_sizes(scenario: Scenario) -> Criterion:
    today, wins = list(scenario.rules["piles"]), metric("top_bid_win")
    others = _other_piles(today)
    shown = [today, EARLIER_PILES, *sorted(others)[:1], *sorted(others)[-1:]]
    earlier = [it.under(piles=EARLIER_PILES) for it in (wins, metric("mean_bid"))]
    return Criterion(
        statistic=wins,
        reads="a round's top bidder goes on to win {} of games",
        high=f"With piles of {spell(today)}, the top bidder wins too often",
        within=f"With piles of {spell(today)}, the top bid is a fair gamble",
        low=f"With piles of {spell(today)}, the first pick is not worth the top bid",
        from_even=True,
        views=[
            Say("the mean bid is {} survivors", metric("mean_bid")),
            *[Say("the earlier piles of 5,3,3,1 give {} and a mean bid of {}", *earlier)]
            * (today != EARLIER_PILES),
            Among(
                "",
                {spell(it) + " (today)" * (it == today): wins.under(piles=it) for it in shown},
                "Top bidder's share of wins",
                banded=True,
            ),
        ],
        fixes=[{"piles": it} for it in others[:30]],
        keep=["mean_bid"],
    )


@QUESTIONS.add("bid-cost", "Does losing the bid curb maximum bids?", casual=True)
def bid_cost(scenario: Scenario) -> Criterion:
    low, top = scenario.rules["min_bid"], scenario.rules["max_bid"]
    bids = sorted({*range(low, top, max(top // 6, 1)), top})
    fixed = {str(it): duel(f"fixed_bid={it}") for it in bids}
    best = pick(scenario, fixed, float)
    most = Statistic(
        "always the maximum bid", lambda it: duel(f"fixed_bid={it.rules['max_bid']}").values(it)
    )
    cost = {"all": "the whole bid", "half": "half the bid"}[scenario.rules["bid_cost"]]
    lines = {
        words.capitalize(): lambda bid, it=it: fixed[str(bid)].under(bid_cost=it).smaller(1 / 2)
        for it, words in WORDS["bid_cost"].items()
    }
    return Criterion(
        statistic=most,
        reads="a player who always bids the most that they can takes {} of the wins",
        high=f"Always bidding the maximum still pays, even though it costs {cost}",
        within=f"Losing {cost} curbs maximum bids",
        from_even=True,
        views=[
            Say(
                f"always bidding {best}, the best fixed bid in a first trial, takes {{}}",
                fixed[best],
            ),
            Say(
                f"{scenario.experts} bid {{}} on average, against {{}} for these",
                metric("mean_bid").by(scenario.expert),
                metric("mean_bid"),
            ),
            Say(
                "against practised players, always bidding the most takes {}",
                against_practised(f"fixed_bid={top}"),
            ),
            Along(
                bids,
                lines,
                ("The bid that one player always makes", "That player's share of wins"),
                True,
            ),
        ],
        fixes=nearby(scenario.game, "bid_cost", "max_bid", "start_survivors"),
    )


@QUESTIONS.add("ties", "How common are ties, and does cutting help?")
def ties(scenario: Scenario) -> Criterion:
    count = per_game("tied bids", lambda it: it["cuts"] + it["deals"], "cuts").under(
        ties="cake-cut"
    )
    wins, usual = metric("top_bid_win"), count.estimate(scenario).mean
    often = f"A game has about {counted(round(usual), 'tie')}" if usual > 0.5 else "Ties are rare"
    settled = [metric(it).under(ties="cake-cut") for it in ("cuts", "deals")]
    return Criterion(
        statistic=wins.under(ties="cake-cut") - wins.under(ties="random-order"),
        reads="against picking in a random order, cutting moves the top bidder's share of wins by "
        "{}",
        within=f"{often}, and cutting does little to the top bidder's edge",
        low=f"{often}, and cutting trims the top bidder's edge",
        high=f"{often}, and cutting adds to the top bidder's edge",
        facts=[Fact(count, Band.around(round(usual), 1) if usual > 0.5 else Band(high=0.5))],
        neutral=True,
        views=[
            Say(
                "in a game, {} ties are between two bidders, who cut, and {} are dealt out",
                *settled,
            ),
            Among("", options(wins, "ties"), "Top bidder's share of wins"),
        ],
    )


@QUESTIONS.add("passive-play", "Do loot and buffers make attacking pay?")
def passive_play(scenario: Scenario) -> Criterion:
    peaceful = giving_up("threaten", "target=nobody")
    return Criterion(
        statistic=peaceful,
        reads="a player who never threatens anyone takes {} of the wins",
        within="Attacking pays: a peaceful player wins less often",
        high="Attacking does not pay: a peaceful player does about as well, or better",
        disuse=True,
        from_even=True,
        views=[
            Say(
                "a miser, who also never bids or trades, takes {}, and a warlord {}",
                duel("miser"),
                duel("warlord"),
            ),
            Among(
                "by buffer, the warlord takes {}", options(duel("warlord").smaller(1 / 2), "buffer")
            ),
            Among(
                "",
                {
                    "Never threatens": peaceful,
                    **{
                        f"The same, with loot of {counted(it, 'card')}": peaceful.under(
                            loot_cards=it
                        )
                        for it in (0, 1, 3)
                        if it != scenario.rules["loot_cards"]
                    },
                },
                "A peaceful player's share of wins, where 25% is even",
                banded=True,
            ),
        ],
        unchecked=["players who have practised doing without"] * scenario.learns,
        fixes=nearby(scenario.game, "loot_cards", "buffer", "max_demand"),
    )


@QUESTIONS.add("fight-stop", "Does it matter when laying stops?")
def fight_stop(scenario: Scenario) -> Criterion:
    today = scenario.rules["laying"]
    swings = {
        it: DEATHS.under(laying=it) - DEATHS.under(laying=today)
        for it in WORDS["laying"]
        if it != today
    }
    other = pick(scenario, swings, abs)
    when = QUESTIONS.clause("laying", other)
    return Criterion(
        statistic=swings[other],
        reads=f"{when}, the survivors killed in a game change by {{}}",
        within="It hardly matters when laying stops",
        low=f"When laying stops matters: fights kill fewer {when}",
        high=f"When laying stops matters: fights kill more {when}",
        facts=[
            Fact(
                it.called(f"the change in deaths {QUESTIONS.clause('laying', name)}"),
                Band.around(0, 0.5),
                [WITHIN],
            )
            for name, it in swings.items()
            if name != other
        ],
        neutral=True,
        views=[
            Among(
                "fights kill {}", options(DEATHS, "laying"), "Survivors killed in a game's fights"
            )
        ],
    )


@QUESTIONS.add("intimidation", "Do threats work without a fight?")
def intimidation(scenario: Scenario) -> Criterion:
    paid = rate(
        "demands paid",
        lambda it: it["demands"] - it["fights"],
        "demands",
        none="no threat was made",
    )
    axes = ("Most survivors that may be demanded", "Demands paid without a fight")
    return Criterion(
        statistic=paid,
        reads="{} of demands are paid without a fight",
        low="Threats seldom work: most end in a fight",
        within="Threats often work without a fight",
        high="Threats work so well that fights are rare",
        views=[
            Over(
                "as the largest demand grows from {first} to {last} survivors, {}",
                "max_demand",
                (1, 2, 4, 6, 8, 12),
                {"that goes": paid},
                axes,
                True,
            ),
            Say(
                "a player who threatens by the look of their weapons takes {} of the wins, where "
                "25% is even",
                duel("bluff=true"),
            ),
            Say("the bluffer, who also cheats in every trade, takes {}", duel("bluffer")),
        ],
        fixes=nearby(scenario.game, "max_demand", "loot_cards"),
        keep=["demands"],
    )


@QUESTIONS.add("monuments", "Are monuments too strong?")
def monuments(scenario: Scenario) -> Criterion:
    wins, income = metric("monument_win"), scenario.rules["monument_income"]
    if not scenario.rules["monument_cards"]:
        raise Inapplicable("the deck has no monuments")
    incomes = {
        f"Income of {it}{' (today)' * (it == income)}": wins.under(monument_income=it)
        for it in sorted({0, 1, 2, income})
    }
    axes = ("Bonus for the most monuments", "Share of wins with the most monuments")
    bare = wins.under(monument_income=0, monument_bonus=0)
    return Criterion(
        statistic=wins,
        reads="the player with the most monuments wins {} of games",
        high="Monuments are too strong: having the most decides too many games",
        within="Monuments are worth having, and do not decide the game",
        low="Monuments are hardly worth having",
        views=[
            Say("with no income and no bonus it would take {}", bare),
            Say("a builder, who plays for them, takes {}, where 25% is even", duel("builder")),
            Over("", "monument_bonus", (0, 3, 6, 9, 12), incomes, axes, True),
        ],
        fixes=nearby(scenario.game, "monument_bonus", "monument_income", steps=8),
    )


@QUESTIONS.add("bunker", "Did the Bunker need its nerfs?")
def bunker(scenario: Scenario) -> Criterion:
    copies = scenario.rules["tech_cards"][2]
    if not copies:
        raise Inapplicable("the deck has no Bunker")
    strong, weak = ({"bunker": it} for it in ("saves-all", "saves-card"))
    lines = {
        words.capitalize().replace("bunker", "Bunker"): lambda cards, it=it: DEATHS.under(
            {"bunker": it, "tech_cards.3": cards}
        ).smaller(1 / 2)
        for it, words in WORDS["bunker"].items()
    }
    return Criterion(
        statistic=DEATHS.under(strong) - DEATHS.under(weak),
        reads="if it saved everything, not one card, the survivors killed in a game would change "
        "by {}",
        low="The Bunker needed its nerf: at full strength it takes the sting out of fights",
        within="The Bunker hardly needed its nerf: at full strength fights are about as deadly",
        high="The Bunker did not need its nerf: at full strength fights kill more",
        neutral=True,
        views=[
            Among("a warlord's share of wins is {}", options(duel("warlord"), "bunker")),
            Along(
                sorted({0, 2, 4, 6, 8, copies}),
                lines,
                ("Bunkers in the deck", "Survivors killed in a game's fights"),
            ),
        ],
    )


@QUESTIONS.add("runaway", "Can a trailing seat recover?")
def runaway(scenario: Scenario) -> Criterion:
    leader = metric("leader_win")
    cases = options(leader, "at_zero") | {
        f"with at most {counted(it, 'attack')} on a seat in a round": leader.under(max_attacked=it)
        for it in (1, 2)
    }
    return Criterion(
        statistic=leader,
        reads="the leader after the first round takes {} of the wins",
        within="A trailing seat can recover: an early lead settles little",
        high="The early leader runs away with the game",
        from_even=True,
        views=[
            Say(
                "a game has {} wipe-outs, or {} if a seat can be attacked only once a round",
                metric("wipeouts"),
                metric("wipeouts").under(max_attacked=1),
            ),
            Among("", cases, "First-round leader's share of wins", banded=True),
        ],
        fixes=nearby(scenario.game, "at_zero", "max_attacked", "game_rounds"),
    )


@QUESTIONS.add("trade-trust", "Does cheating kill trade?")
def trade_trust(scenario: Scenario) -> Criterion:
    # A deal in which both sides cheat is no trade. A copy of the first release counts no items.
    items = "items_traded" in scenario.game.metrics
    trades = metric("items_traded" if items else "trades").by(scenario.expert)
    does, things = ("hand over", "items") if items else ("agree", "trades")
    honest = scenario.rules["cheating"] == "none"
    cheated = trades.under(cheating="free") if honest else trades
    cheat = duel("accept=anything:trade_chance=100:withhold=8")
    wins = shown(scenario, cheat.called("a cheat's share"), Band(low=0.25 + CLEAR_EDGE), WITHIN)
    pays, among = len(wins), " among casual players" * scenario.learns
    return Criterion(
        statistic=ratio_of("trades that survive cheating", cheated, trades.under(cheating="none")),
        reads=f"where cheating is allowed, {scenario.experts} {does} {{}} as many {things} as "
        "when promises bind",
        low="Cheating kills trade, among players who think ahead and bear no grudge",
        within="Cheating does not kill trade among bots, who bear no grudge"
        + f", but it does win games{among}" * pays,
        facts=wins,
        leave="Trade needs no rescue" + ", but a cheat needs curbing" * pays + ".",
        neutral=honest,
        disuse=True,
        views=[
            Among(
                f"the {things} that they {does} in a game are {{}}",
                options(trades, "cheating"),
                f"{things.capitalize()} that {scenario.experts} {does} in a game",
            ),
            Say(
                "one player who takes every deal and cheats on all takes {} of the wins, where "
                "25% is even",
                cheat,
            ),
        ],
        fixes=nearby(scenario.game, "cheating"),
        keep=(),
    )


QUESTIONS.add("equal-resources", "Are the resources equal, and does amassing one lose?")(
    equal_resources
)
QUESTIONS.add("possible-ideas", "Which of the authors' ideas is worth a playtest?", proposes=True)(
    possible_ideas
)
QUESTIONS.add("larger-trades", "Would larger trades change an answer?", proposes=True)(
    larger_trades
)
