"""A strong player for any game: it tries its options in imagined games before it commits.

Each imagined game starts from a `redeal` and rolls dice of the searcher's own, so nothing hidden
can reach the choice. All options are tried in the same imagined games, and the weaker half is
dropped after each phase. The style's own pick is never dropped, and is overruled only by a clear
paired gain: a search that follows every lucky rollout plays worse than the style it started from.
"""

import math
from typing import Any

from ludometry.kernels.engine.play import Engine, Games, Kernel, Setting, Sheet, Streams
from ludometry.kernels.kit.bits import highest_bit
from ludometry.kernels.kit.cards import shuffle
from ludometry.kernels.kit.language import Array, Rules, kernel
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.kit.rng import Rng, begin_round, derive, random_bits, start

MOST_RIVALS = 64
FEWEST_WORLDS = 3
STANDARD_ERRORS = 2.0
LONGEST_ROLLOUT = 2000


class Option(Record):
    """An action, with its summed gains over the style's pick."""

    action: int
    gain: float
    squares: float


class Shortlist(Record):
    """The options still running, and how many imagined games each has had."""

    options: list[Option] = field(Option, MOST_RIVALS + 1)
    alive: int
    worlds: int


@kernel
def enter_rivals(
    shortlist: Shortlist, actions: Array, n: int, own: int, budget: int, mind: Rng
) -> None:
    """As many of the other actions as the budget can give a hearing, taken at random."""
    shuffle(mind, actions, n)
    room = min(MOST_RIVALS, max(budget // 8, 1))
    for place in range(n):
        if actions[place] != own and shortlist.alive < room:
            shortlist.options[shortlist.alive].action = actions[place]
            shortlist.alive += 1


@kernel
def keep_better_half(shortlist: Shortlist) -> None:
    """Sort the options by gain, and drop the worse half."""
    options = shortlist.options
    for place in range(1, shortlist.alive):
        options[MOST_RIVALS] = options[place]
        while place > 0 and options[place - 1].gain < options[MOST_RIVALS].gain:
            options[place] = options[place - 1]
            place -= 1
        options[place] = options[MOST_RIVALS]
    shortlist.alive = (shortlist.alive + 1) // 2


@kernel
def is_clear_gain(option: Option, worlds: int) -> bool:
    """Whether the option's mean gain stands clear of its noise."""
    if worlds < FEWEST_WORLDS:
        return False
    variance = max(option.squares - option.gain**2 / worlds, 0.0) / (worlds - 1)
    return option.gain > 1e-9 + STANDARD_ERRORS * math.sqrt(variance * worlds)


def rollout_kernel(engine: Engine) -> Kernel:
    """One imagined game: the action, then the styles' play up to the horizon."""
    step, turn, options, pick = engine.step, engine.turn, engine.options, engine.pick
    rate, result, Actions = engine.rate, engine.result, engine.Actions

    @kernel
    def rollout(
        state: Any, rules: Rules, setting: Setting, players: Array, me: int, action: int, luck: Rng
    ) -> float:
        actions, dice, streams = Actions().list, Rng(), Streams()
        dice.key = luck.key
        begin_round(dice, luck.round)
        horizon, minds_round = luck.round + setting.search_rounds, -1
        for _ in range(LONGEST_ROLLOUT):
            step(state, rules, action, dice)
            seat = turn(state, setting)
            if seat < 0:
                return (result(state, rules, me) + rate(state, rules, me)) / 2
            if dice.round != minds_round:
                if setting.search_rounds > 0 and dice.round >= horizon:
                    break
                minds_round = dice.round  # the players' whims, too, stay paired between options
                for each in range(setting.seats):
                    streams.minds[each].position = derive(dice.key, -1 - each - 8 * dice.round)
            # It does not know its rivals' styles: the last player is how it imagines them.
            player = players[me if seat == me or setting.cooperative else len(players) - 1]
            n = options(state, rules, player, actions)
            action = pick(state, rules, player, actions, n, streams.minds[seat])
        return rate(state, rules, me)

    return rollout


def deciding_kernel(engine: Engine) -> Kernel:
    """Any player's decision: with forbidden kinds of action left out, and search if it has any."""
    options, pick, redeal = engine.options, engine.pick, engine.redeal
    rollout, Actions, Imagined = rollout_kernel(engine), engine.Actions, engine.Imagined

    @kernel
    def decide(
        state: Any, rules: Rules, setting: Setting, players: Array, seat: int, now: int, mind: Rng
    ) -> int:
        actions, player = Actions().list, players[seat]
        n = options(state, rules, player, actions)
        own = pick(state, rules, player, actions, n, mind)
        budget = player.rollouts
        if n == 1 or budget < 2 * FEWEST_WORLDS:
            return own
        shortlist, states, luck = Shortlist(), Imagined().states, Rng()
        key = random_bits(mind)
        start(luck, key)
        enter_rivals(shortlist, actions, n, own, budget, luck)
        for phases_left in range(highest_bit(shortlist.alive - 1) + 2, 0, -1):
            worlds = max(budget // phases_left // (shortlist.alive + 1), 1)
            for _ in range(min(worlds, budget // (shortlist.alive + 1))):
                start(luck, derive(key, shortlist.worlds))
                luck.round = now
                states[0] = state
                redeal(states[0], rules, seat, luck)
                par = 0.0
                for place in range(-1, shortlist.alive):
                    states[1] = states[0]
                    action = own if place < 0 else shortlist.options[place].action
                    value = rollout(states[1], rules, setting, players, seat, action, luck)
                    if place < 0:
                        par = value
                    else:
                        shortlist.options[place].gain += value - par
                        shortlist.options[place].squares += (value - par) ** 2
                shortlist.worlds += 1
                budget -= shortlist.alive + 1
                setting.rollouts += shortlist.alive + 1
            keep_better_half(shortlist)
        return (
            shortlist.options[0].action
            if is_clear_gain(shortlist.options[0], shortlist.worlds)
            else own
        )

    return decide


def search_entry(engine: Engine) -> Kernel:
    """Whole games among any players or, given a snapshot, just the decision at that snapshot."""
    decide = deciding_kernel(engine)
    play_games, turn = engine.games_kernel(decide, watching=True), engine.turn

    def search(
        games: Games,
        settings: Array,
        rule_sets: Array,
        players: Array,
        sheet: Sheet,
        ends: Array,
        courses: Array,
        lengths: Array,
        snapshots: Array,
    ) -> int:
        setting, rules = settings[0], rule_sets[0]
        if len(snapshots) == 0:
            play_games(games, setting, rules, players, sheet, ends, courses, lengths)
            return 0
        snapshot = snapshots[0]
        seat = turn(snapshot.state, setting)
        mind = snapshot.streams.minds[seat]
        return decide(snapshot.state, rules, setting, players, seat, snapshot.dice.round, mind)

    return search
