"""Car Cult's design questions."""

from dataclasses import replace

from ludometry.analysis.display.wording import counted, listed, spaced
from ludometry.analysis.games.car_cult import findings
from ludometry.analysis.games.car_cult.cults import (
    Cult,
    against_armour,
    car,
    clash,
    engines,
    fleet,
    middle_engine,
    rows,
    weapons,
)
from ludometry.analysis.games.car_cult.upgrades import planned_upgrades
from ludometry.analysis.measure.games import Inapplicable
from ludometry.analysis.measure.seating import Changes
from ludometry.analysis.questions.criteria import Criterion, Fact, Questions, shown
from ludometry.analysis.questions.nudges import nearby
from ludometry.analysis.questions.rankings import pick, round_robin, safest
from ludometry.analysis.questions.scenarios import Budget, Scenario
from ludometry.analysis.questions.statistics import (
    Statistic,
    against_practised,
    duel,
    exact,
    giving_up,
    metric,
    per_game,
    worst_of,
)
from ludometry.analysis.questions.views import Among, Drawn, Over, Say
from ludometry.analysis.stats.bands import HIGH, LOW, WITHIN, Band

WORDS = {
    "order": {
        "fastest-first": "the fastest car acts first",
        "slowest-first": "the slowest car acts first",
    },
    "downshift_dice": {
        "all": "every token shed is rolled for",
        "extra": "only the excess shed is rolled for",
    },
    "turn_zones": {
        "engine": "engine zones give turns",
        "undamaged-engine": "only undamaged engine zones give turns",
        "whole-car": "every free zone gives a turn",
    },
    "defence_speed": {
        "engine": "defence goes by the gear",
        "moved": "defence goes by the distance moved",
    },
    "ram_contact": {
        "halt": "a ramming car halts",
        "drive-on": "a ramming car drives on",
        "stall": "a ramming car stalls",
    },
    "mine_trigger": {"anyone": "anyone trips a mine", "enemy-only": "only enemies trip a mine"},
    "table_edge": {
        "blocking": "the table's edge is a crash",
        "harmless": "the table's edge is harmless",
    },
    "victory": {"damage": "damage scores", "kills": "only kills score"},
}
OFF: dict[tuple[str, int | str], str] = {
    ("brake_damage", 0): "failed brake tests do no damage",
    ("explosion_damage", 0): "explosions do no damage",
}
NUMBERS = {
    "weapons.*.range": "the {row} reaches {} inches",
    "weapons.*.blast": "the {row} adds {} to each attack die",
    "weapons.*.damage": "each hit from the {row} does {} damage",
    "weapons.*.shots": "the {row} fires {} shot{s} in an attack",
    "weapons.*.zones": "fitting the {row} takes {} zone{s}",
    "target_number": "a roll succeeds if it comes to {} or more",
    "explosion_damage": "an explosion does {} damage to each car near it",
    "brake_damage": "a failed brake test does {} damage",
    "table_size": "play on a table {} inches square",
}
NAMES = {
    "cult_1": "seat 1's cars",
    "cult_2": "seat 2's cars",
    "crash_cap": "the most damage from a crash",
    "bonus_st": "a scenario's extra speed tokens",
    "max_rounds": "the round limit",
    "layout": "the layout of the table",
    "car_radius": "the size of a car",
    "range_error": "the error in judging a range",
    "order": "the order in which cars act",
    "downshift_dice": "the dice for shifting down",
    "turn_zones": "the zones that give turns",
    "defence_speed": "the speed that counts for defence",
    "ram_contact": "what follows a ram",
    "mine_trigger": "who trips a mine",
    "table_edge": "the table's edge",
    "victory": "the scoring",
    "upgrades": "the planned upgrades",
    "crew": "the crew cards",
    "engines": "the engine cards",
    "garage": "the list of cars",
    "terrain": "the terrain",
}
QUESTIONS = Questions(
    Budget((800, 10_000, 40_000), (32, 160, 800), "search:16", (400, 2_000, 10_000)),
    WORDS,
    off=OFF,
    numbers=NUMBERS,
    names=NAMES,
)
options = QUESTIONS.each_option


def _cells(weapon: str, *columns: str) -> list[str]:
    return [f"weapons.{weapon}.{column}" for column in columns]


def _weaker(scenario: Scenario, *cells: str, steps: int) -> list[Changes]:
    """Changes that lower one of these numbers, but not to 0."""
    near = nearby(scenario.game, *cells, steps=steps)
    return [it for it in near if all(0 < new < scenario.rules[cell] for cell, new in it.items())]


@QUESTIONS.add("best-build", "Which cult wins?", headline=True)
def best_build(scenario: Scenario) -> Criterion:
    garage = rows(scenario, "garage")
    cults: dict[str, Cult] = {
        f"all-{spaced(name)}": fleet(it) for name, it in list(garage.items())[:12]
    }
    for seat in (1, 2):
        cars = [garage[name] for name in scenario.rules[f"cult_{seat}"]]
        if len({it["car"] for it in cars}) > 1:
            cults[f"{('first', 'second')[seat - 1]} seat's"] = lambda _, cars=cars: cars  # type: ignore[misc]

    def meeting(one: str, other: str) -> Statistic:
        return clash(f"{one} against {other}", cults[one], cults[other]).smaller(1 / 2)

    ranking = round_robin(scenario, list(cults), meeting)
    best = ranking.best
    matches = {f"against the {it} cult": ranking.meeting(best, it) for it in ranking.rivals}
    every = ranking.worst_match(lambda _: 0.5)
    toughest = replace(ranking, rivals=ranking.rivals[:2]).worst_match(lambda _: 0.5)
    arms = dict.fromkeys(it for built in cults[best](scenario) for it in built["weapons"])
    cells = [cell for it in arms for cell in _cells(it, "blast", "damage", "range")]
    return Criterion(
        statistic=replace(
            every, values=lambda it: (toughest if it.changes or it.lineup else every).values(it)
        ),
        reads=f"against the toughest of {counted(len(matches), 'other cult')}, it takes {{}} "
        "of the wins",
        high=f"The {best} cult beats every other that was tried",
        within=f"No cult tried beats all the rest, not even the strongest, the {best} cult",
        invented=["garage"],
        from_even=True,
        views=[
            Say("each rival is one of today's cults, or has one kind of car"),
            Among("its share runs {}", matches, f"Share of wins for the {best} cult", banded=True),
        ],
        fixes=_weaker(scenario, *cells, steps=2),
        proof=safest("the strongest cult, against its toughest rival,", list(cults), meeting),
        unchecked=[
            "other mixed cults",
            "any but its two toughest rivals under other players and rules",
        ],
    )


@QUESTIONS.add("cannon-price", "What makes the Cannon a fair buy?")
def cannon_price(scenario: Scenario) -> Criterion:
    if not {"cannon", "rifle"} <= set(rows(scenario, "weapons")):
        raise Inapplicable("it compares the cannon with the rifle, and the weapons lack one")
    carriers = (
        car(it, middle_engine(scenario), it, crew=["gunner"] * ("gunner" in rows(scenario, "crew")))
        for it in ("cannon", "rifle")
    )
    wins = clash("cannons against rifles", *(fleet(it, spare_on_armour=True) for it in carriers))
    blast, reach, damage = _cells("cannon", "blast", "range", "damage")
    pairs = [{reach: 18, blast: it} for it in range(5, -1, -1)]
    damages = {
        f"Damage {it}{' (today)' * (it == scenario.rules[damage])}": wins.under({damage: it})
        for it in sorted({1, scenario.rules[damage]})
    }
    return Criterion(
        statistic=wins,
        reads="cars with cannons take {} of the wins from the same cars with rifles",
        high="The Cannon is too good for its zones",
        within="The Cannon is a fair buy",
        low="The Cannon is not worth its zones",
        from_even=True,
        views=[
            Over(
                "from a blast of {first} to one of {last}, {}",
                blast,
                (0, 2, 4),
                {"that goes": wins},
            ),
            Over(
                "from a range of {first} to {last} inches, {}",
                reach,
                (6, 12, 18),
                {"it goes": wins},
            ),
            Over(
                "",
                blast,
                (0, 2, 4),
                damages,
                ("The Cannon's blast", "Cannons' share of wins against rifles"),
                True,
            ),
        ],
        fixes=[
            *nearby(scenario.game, blast, damage, steps=5),
            *nearby(scenario.game, reach),
            *pairs,
        ],
    )


def _outclassed(scenario: Scenario) -> dict[str, str]:
    worth, ranges = (
        findings.damage_per_zone(scenario.game),
        {name: it["range"] for name, it in rows(scenario, "weapons").items()},
    )
    return findings.outclassed({name: worth[name] for name in weapons(scenario, "gun")}, ranges)


@QUESTIONS.add("weapon-niches", "Is each weapon best somewhere?")
def weapon_niches(scenario: Scenario) -> Criterion:
    beaten, worth = _outclassed(scenario), findings.damage_per_zone(scenario.game)
    faults = [
        f"the {spaced(better)} outclasses "
        f"{listed(f'the {spaced(it)}' for it in beaten if beaten[it] == better)}"
        for better in dict.fromkeys(beaten.values())
    ]

    def damage(gun: str) -> Statistic:
        return exact(f"{gun} damage a zone at speed {speed}", lambda _: worth[gun][speed], 0.1)

    speed = len(next(iter(worth.values()))) // 2
    guns = {f"for the {spaced(gun)}": damage(gun) for gun in weapons(scenario, "gun")}
    cells = [
        cell
        for it in {*beaten, *beaten.values()}
        for cell in _cells(it, "blast", "range", "shots", "damage")
    ]
    named = exact(
        "the number of those guns that it still outclasses",
        lambda it: len(_outclassed(it).items() & beaten.items()),
        0.25,
    )
    return Criterion(
        statistic=exact("guns outclassed", lambda it: len(_outclassed(it)), 0.25),
        reads=f"zone for zone, {{}} of the {len(guns)} guns can be matched or beaten by another at "
        "every range and target speed",
        high=f"Not every gun has a niche: {listed(faults)}",
        within="Every gun has a niche, in range or in damage",
        facts=[Fact(named, Band(low=len(beaten)), [HIGH])],
        views=[
            Among(
                f"against a target at speed {speed}, the exact damage for each zone is {{}}", guns
            ),
            Drawn(lambda ax: findings.worth_chart(ax, worth), 4.2),
        ],
        fixes=nearby(scenario.game, *sorted(cells), steps=4),
    )


@QUESTIONS.add("speed-pays", "Do small fast cars match large slow ones?")
def speed_pays(scenario: Scenario) -> Criterion:
    fast, *_, slow = engines(scenario) * 2
    if fast == slow:
        raise Inapplicable("there is only one engine")

    def armed(gun: str) -> Statistic:
        cults = (
            fleet(car(it, engine, gun), spare_on_armour=True)
            for it, engine in (("fast", fast), ("slow", slow))
        )
        return clash(f"{fast} against {slow}, with the {gun}", *cults)

    guns = weapons(scenario, "gun")[:4]

    def exception(band: Band, sides: list[int], words: str) -> tuple[str, list[Fact]]:
        for gun in guns[:0:-1]:
            if facts := shown(scenario, armed(gun), band, *sides):
                return f", but with the {spaced(gun)} they {words}", facts
        return "", []

    losing, lose = exception(Band(high=0.4), [HIGH, WITHIN], "lose")
    winning, win = exception(Band(low=0.6), [LOW] if lose else [LOW, WITHIN], "win")
    cars = f"With the {spaced(guns[0])}, small fast cars"
    return Criterion(
        statistic=armed(guns[0]),
        reads=f"with a {spaced(guns[0])} on every car, a cult of {spaced(fast)} engines takes "
        f"{{}} of the wins from one of {spaced(slow)} engines",
        high=f"{cars} beat large slow ones{losing}",
        within=f"{cars} match large slow ones{losing or winning}",
        low=f"{cars} lose to large slow ones{winning}",
        facts=[*lose, *win],
        invented=["engines"],
        from_even=True,
        views=[
            Among(
                "by gun, the share is {}",
                {f"with the {spaced(it)}": armed(it) for it in guns},
                "The fast cult's share of wins",
                banded=True,
            ),
            Say(
                "with today's cults, a speeder takes {} from a gunline", duel("speeder", "gunline")
            ),
        ],
        fixes=nearby(
            scenario.game,
            "defence_speed",
            "order",
            "explosion_damage",
            "target_number",
            "bonus_st",
            *_cells(guns[0], "damage"),
            steps=2,
        ),
    )


@QUESTIONS.add("brake-loophole", "Is standing still in high gear too good?", casual=True)
def brake_loophole(scenario: Scenario) -> Criterion:
    parked = duel("handbrake")
    lines = options(parked, "defence_speed")
    return Criterion(
        statistic=parked,
        reads="a player who stands still in high gear while there is a target takes {} of the wins",
        high="Standing still in high gear is a loophole",
        within="Standing still in high gear is no loophole",
        from_even=True,
        views=[
            Say(
                "if failed brake tests did no damage, that player would take {}",
                parked.under(brake_damage=0),
            ),
            Say("against practised players, that habit takes {}", against_practised("handbrake")),
            Say(
                "a practised player who never brakes takes {} from one who may",
                giving_up("brake").practised(),
            ),
            Among("with today's brake tests, the share is {}", lines),
            Over(
                "",
                "brake_damage",
                range(4),
                lines,
                ("Damage from a failed brake test", "The standing player's share of wins"),
                True,
            ),
        ],
        fixes=nearby(scenario.game, "defence_speed", "brake_damage"),
    )


@QUESTIONS.add("ram-worth", "Does a Ram beat simply crashing?")
def ram_worth(scenario: Scenario) -> Criterion:
    ram, engine = weapons(scenario, "ram")[0], middle_engine(scenario)
    wins = against_armour(ram, car("rammer", engine, ram), car("plain", engine))
    caps = {"with crashes capped at 3 damage": wins.under(crash_cap=3)}
    return Criterion(
        statistic=wins,
        reads="cars with a Ram take {} of the wins from unarmed cars that have armour in its place",
        within="A Ram beats simply crashing",
        low="A Ram is no better than simply crashing",
        from_even=True,
        views=[
            Say(
                "with today's cults, rams do {} damage in a game, and crashes {} over both cars",
                metric("ram_damage"),
                metric("crash_damage"),
            ),
            Among(
                "the rammers' share is {}",
                options(wins, "ram_contact") | caps,
                "The rammers' share of wins",
                banded=True,
            ),
        ],
        fixes=[
            *nearby(scenario.game, "ram_contact", *_cells(ram, "damage", "blast"), steps=2),
            *({"crash_cap": it} for it in (6, 4, 3, 2)),
        ],
    )


@QUESTIONS.add("upgrade-worth", "Do crew and Mines beat as much Armour?")
def upgrade_worth(scenario: Scenario) -> Criterion:
    gun, engine = weapons(scenario, "gun")[0], middle_engine(scenario)
    builds = {f"a {it}": car("upgraded", engine, gun, crew=[it]) for it in rows(scenario, "crew")}
    mines = [it for it in rows(scenario, "weapons") if it.endswith("mines")][:1]
    builds |= {"a rack of mines": car("upgraded", engine, gun, *mines)} if mines else {}
    wins = {
        name: against_armour(name, it, car("plain", engine, gun)) for name, it in builds.items()
    }
    worst = pick(scenario, wins, lambda share: -share)
    cells = [f"crew.{worst[2:]}.{it}" for it in ("effect", "symbols")]
    safer: list[Changes] = []
    if "mines" in worst:
        size, _ = cells = _cells(mines[0], "zones", "damage")
        if scenario.rules["mine_trigger"] == "anyone":
            smaller = [{size: it} for it in range(scenario.rules[size] - 1, 0, -1)]
            safer = [{"mine_trigger": "enemy-only", **it} for it in ({}, *smaller)]
    return Criterion(
        statistic=wins[worst],
        reads=f"cars with {worst}, the weakest upgrade, take {{}} of the wins from twins with "
        "armour in its place",
        low=f"Not every upgrade is worth its zones: armour beats {worst}",
        within="Every upgrade is worth about as much as armour, or more",
        facts=[Fact(it, Band(low=0.4), [WITHIN]) for name, it in wins.items() if name != worst],
        from_even=True,
        views=[
            Among(
                f"beside a {spaced(gun)}, the share is {{}}",
                {f"for {it}": each for it, each in wins.items()},
                "Share of wins against as much armour",
                banded=True,
            )
        ],
        fixes=[*nearby(scenario.game, *cells), *safer],
        proof=worst_of("the weakest upgrade", list(wins.values()), lambda _: 0),
    )


@QUESTIONS.add("game-length", "Does the build limit suit the table, and do hulks linger?")
def game_length(scenario: Scenario) -> Criterion:
    timed_out = per_game(
        "games that reach the last round", lambda it: it["rounds"] >= it.rules["max_rounds"]
    )
    table = f"on a {scenario.rules['table_size']}-inch table"
    limits = {
        f"Limit of {it} rounds": timed_out.under(max_rounds=it)
        for it in sorted({scenario.rules["max_rounds"], 15})
    }
    unlimited = [metric(it).under(max_rounds=30) for it in ("rounds", "disarmed_share")]
    return Criterion(
        statistic=timed_out,
        reads=f"{{}} of games go to round {scenario.rules['max_rounds']}, the last",
        high=f"Fights between these cults drag {table}",
        within=f"These cults suit their table: {table}, most fights finish in time",
        invented=["max_rounds", "cult_1", "cult_2"],
        views=[
            Say(
                "a game lasts {} rounds, and {} of activations are by hulks with no working weapon",
                metric("rounds"),
                metric("disarmed_share"),
            ),
            Say("given 30 rounds, those would be {} and {}", *unlimited),
            Over(
                "",
                "table_size",
                (36, 48, 60, 72),
                limits,
                ("Inches along each side of the table", "Games that reach the last round"),
                True,
            ),
        ],
        fixes=nearby(scenario.game, "max_rounds", "table_size", steps=6),
    )


@QUESTIONS.add("initiative", "Does acting first decide it?", casual=True)
def initiative(scenario: Scenario) -> Criterion:
    speeder = duel("speeder", "gunline")
    return Criterion(
        statistic=speeder.under(order="fastest-first") - speeder.under(order="slowest-first"),
        reads="acting first, in place of last, changes a speeder's share of wins against a "
        "gunline by {}",
        within="Acting first does not decide it",
        high="Acting first decides many fights",
        low="Acting first is a handicap: a speeder does better when it acts last",
        neutral=True,
        views=[
            Among(
                "the speeder takes {}",
                options(speeder, "order"),
                "A speeder's share of wins against a gunline",
            )
        ],
    )


QUESTIONS.add(
    "planned-upgrades", "What would make each planned upgrade fair?", casual=True, proposes=True
)(planned_upgrades)
