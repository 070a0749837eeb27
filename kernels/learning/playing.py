"""Learned players inside a game's compiled loop, and the notes that they keep while training.

A learned player is only ever shown a `redeal`ed copy of the state, so it cannot peek.
"""

from typing import Any

from ludometry.kernels.engine.play import MOST_SEATS, Engine, Games, Kernel, Setting, Sheet
from ludometry.kernels.engine.search import deciding_kernel
from ludometry.kernels.kit.language import Array, Rules, kernel
from ludometry.kernels.kit.mistakes import KernelError
from ludometry.kernels.kit.records import Record, field
from ludometry.kernels.kit.rng import Rng, random_bits, start
from ludometry.kernels.kit.view import MOST_ENTRIES, PART, PARTS, Entry, View, put, see_one
from ludometry.kernels.learning.fields import see_fields
from ludometry.kernels.learning.network import (
    MOST_OPTIONS,
    OPTIONS,
    ROWS,
    RULES,
    SEEN,
    Decision,
    Thought,
    answer,
    choice,
    think,
)
from ludometry.kernels.learning.vectors import rows_at

MOST_ADVISERS = 8
ADVISED = OPTIONS + PART * PARTS
"""The row that marks the first adviser's pick. The other advisers' follow, and then the kinds."""
KINDS = ADVISED + MOST_ADVISERS
SEAT, STANDING = SEEN + PART * PARTS, SEEN + PART * PARTS + MOST_SEATS


class Learners(Record):
    """Who the learned players are, and how they are to play. Python fills it in."""

    networks: Array = field(int, MOST_SEATS)  # addresses, or 0 for another kind of player
    advisers: int  # the styles after the seats' players, whose picks are marked
    changed: Array = field(int, MOST_SEATS)  # how many entries tell each seat of changed rules
    rules: Array = field(Entry, MOST_SEATS, SEEN - RULES)
    noting: int  # the seats whose decisions are kept, as a set
    exploring: float
    margin: float  # how much the final `standing` counts beside the result
    game: int
    entries: int  # noted so far, like the next two
    lists: int
    decisions: int
    samples: int  # states that were kept


class Workspace(Record):
    """One decision in progress."""

    thought: Thought
    shown: View
    starts: Array = field("i4", MOST_OPTIONS + 2)
    actions: Array = field(int, MOST_OPTIONS + 1)
    decision: Decision


class Advice(Record):
    """Each adviser's pick."""

    actions: Array = field(int, MOST_ADVISERS)


@kernel
def within_inputs(view: View) -> None:
    """Stop if a hook has used more inputs than there are."""
    if view.place > view.first + PART * PARTS:
        raise KernelError("`describe_state` and `describe_action` each have 3,584 inputs")


@kernel
def note(learners: Learners, work: Workspace, notes: tuple[Array, Array, Array]) -> None:
    """Keep the decision to train on, if there is room."""
    (entries, starts, decisions), n, count = notes, work.decision.options, work.shown.count
    entry, first = learners.entries, learners.lists
    if entry + count > len(entries) or first + n + 2 > len(starts):
        return
    if learners.decisions == len(decisions):
        return
    for place in range(count):
        entries[entry + place] = work.shown.entries[place]
    for place in range(n + 2):
        starts[first + place] = entry + work.starts[place]
    decisions[learners.decisions] = work.decision
    decisions[learners.decisions].first = first
    learners.entries, learners.lists = entry + count, first + n + 2
    learners.decisions += 1


def _describing(engine: Engine, describe_state: Kernel | None) -> Kernel:
    """What the mover sees: by the game's own hook, or else every field and the standing."""
    rate, has_standing = engine.rate, engine.standing is not None

    @kernel
    def by_fields(state: Any, rules: Rules, seat: int, fields: Array, view: View) -> None:
        see_fields(state, seat, fields, view)
        if has_standing:
            put(view, STANDING, 4 * rate(state, rules, seat) - 2)

    @kernel
    def by_hook(state: Any, rules: Rules, seat: int, fields: Array, view: View) -> None:
        describe_state(state, rules, view)  # type: ignore[misc]

    return by_hook if describe_state else by_fields


@kernel
def by_number(state: Any, rules: Rules, action: int, view: View) -> None:
    """The default `describe_action`: the action's number alone."""
    see_one(view, action % (PART * PARTS - 1), PART * PARTS)


def _scripted(engine: Engine) -> Kernel:
    """The decision of a player who neither learns nor searches."""
    options, pick, Actions = engine.options, engine.pick, engine.Actions

    @kernel
    def scripted(
        state: Any, rules: Rules, _: Setting, players: Array, seat: int, now: int, mind: Rng
    ) -> int:
        actions = Actions().list
        n = options(state, rules, players[seat], actions)
        return pick(state, rules, players[seat], actions, n, mind)

    return scripted


def learned_entry(
    engine: Engine, describe_state: Kernel | None, describe_action: Kernel | None, searching: bool
) -> Kernel:
    """Whole games in which some seats have learned players or, given a snapshot, one decision.

    `samples` is room for the redealt state. If it has more, it keeps one from each decision.
    """
    options, pick, redeal, kind_of = engine.options, engine.pick, engine.redeal, engine.kind_of
    rate, turn, has_standing = engine.rate, engine.turn, engine.standing is not None
    other = deciding_kernel(engine) if searching else _scripted(engine)
    describe, describe_option = _describing(engine, describe_state), describe_action or by_number

    @kernel
    def look(
        state: Any, rules: Rules, setting: Setting, table: Any, seat: int, n: int, guess: Rng
    ) -> None:
        players, learners, work, fields, _, _ = table
        view, actions = work.shown, work.actions
        view.count, work.starts[0] = 0, 0
        for place in range(learners.changed[seat]):
            put(view, learners.rules[seat, place].row, learners.rules[seat, place].value)
        put(view, SEAT + seat, 1.0)
        view.first = view.place = SEEN
        describe(state, rules, seat, fields, view)
        within_inputs(view)
        advised = Advice().actions
        for adviser in range(learners.advisers):
            style = players[setting.seats + adviser]
            advised[adviser] = pick(state, rules, style, actions, n, guess)
        for option in range(n):
            action, work.starts[option + 1] = actions[option], view.count
            view.first = view.place = OPTIONS
            describe_option(state, rules, action, view)
            within_inputs(view)
            kind = kind_of(state, rules, action)
            put(view, KINDS + (kind & 63), 0 <= kind < 63)
            for adviser in range(learners.advisers):
                put(view, ADVISED + adviser, advised[adviser] == action)
        work.starts[n + 1] = view.count
        if view.count >= MOST_ENTRIES:
            raise KernelError("a learned player can be shown 32,767 things in one decision")

    @kernel
    def any_decision(
        state: Any, rules: Rules, setting: Setting, table: Any, seat: int, now: int, mind: Rng
    ) -> int:
        players, learners, work, _, samples, notes = table
        if learners.networks[seat] == 0:
            return other(state, rules, setting, players, seat, now, mind)
        decision = work.decision
        n = decision.options = options(state, rules, players[seat], work.actions)
        if n <= 0:
            raise KernelError("`legal` gave no action, though `mover` says the game goes on")
        if n == 1:
            return work.actions[0]
        guess, sample = Rng(), min(learners.samples, len(samples) - 1)
        start(guess, random_bits(mind))
        guess.round = now
        samples[sample] = state
        redeal(samples[sample], rules, seat, guess)
        learners.samples = sample + 1
        look(samples[sample], rules, setting, table, seat, n, guess)
        decision.first, decision.luck = 0, (random_bits(mind) & 0xFFFFFF) / 0x1000000
        network = rows_at(learners.networks[seat], ROWS)
        think(network, work.shown.entries, work.starts, decision, work.thought)
        if not learners.noting >> seat & 1:
            return work.actions[choice(decision, 0.0, work.thought)]
        decision.game, decision.seat = learners.game, seat
        decision.standing = rate(state, rules, seat) if has_standing else 0.5
        answer(network, decision, learners.exploring, work.thought)
        note(learners, work, notes)
        return work.actions[decision.chosen]

    play_games = engine.games_kernel(any_decision, watching=True)

    def learned(
        games: Games,
        settings: Array,
        rule_sets: Array,
        players: Array,
        sheet: Sheet,
        ends: Array,
        courses: Array,
        lengths: Array,
        snapshots: Array,
        learners: Array,
        workspaces: Array,
        fields: Array,
        samples: Array,
        notes: tuple[Array, Array, Array],
        shares: Array,
    ) -> int:
        setting, rules, who = settings[0], rule_sets[0], learners[0]
        table = (players, who, workspaces[0], fields, samples, notes)
        if len(snapshots) > 0:
            snapshot = snapshots[0]
            seat = turn(snapshot.state, setting)
            mind, now = snapshot.streams.minds[seat], snapshot.dice.round
            return any_decision(snapshot.state, rules, setting, table, seat, now, mind)
        # Games to train on are played one by one, so that each one's end can be read.
        first, count = games
        for game in range(max(len(shares), 1)):
            who.game = game
            some = (first + game, 1 if len(shares) > 0 else count)
            play_games(some, setting, rules, table, sheet, ends, courses, lengths)
            for seat in range(setting.seats if len(shares) > 0 else 0):
                share = sheet[0][0].outcome.win[seat]
                shares[game, seat] = share + who.margin * (rate(ends[0], rules, seat) - share)
        return 0

    return learned
