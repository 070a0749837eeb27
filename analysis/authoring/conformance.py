"""The checks that every game must pass, under its own rules and under random ones."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from ludometry.analysis.authoring.repeating import unrepeatable
from ludometry.analysis.base.errors import InputError
from ludometry.analysis.learning.self_play import playing
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.brain import Brain
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.rules.spec import Value
from ludometry.analysis.model.rules.values import bounds, spell
from ludometry.analysis.plain.sitting import Sitting
from ludometry.analysis.play.compiled_learners import describing
from ludometry.analysis.play.plain_learners import Looking
from ludometry.analysis.play.plain_match import PlainMatch
from ludometry.analysis.play.position import Position

_GAMES_A_STYLE = 24
_GAMES_SHOWN = 4
_POSITIONS_A_GAME = 40


def check_game(game: GameLike, *, rule_sets: int = 20, seed: int = 0) -> None:
    """Raise `AssertionError`, naming the rules and the fault, unless the game conforms.

    Under its own rules and `rule_sets` random ones: games end within the cap, a mover always has
    an action, win shares add up, results repeat, and learned players can be shown each decision.
    In a compiled game, kernels stay in bounds, `redeal` keeps what the mover knows and uses
    nothing else, and no style peeks.
    """
    game, dice = load(game), random.Random(seed)
    variants = [random_rules(game, dice) for _ in range(rule_sets)]
    if game.plain:
        variants = list({repr(it.rules): it for it in (game, *variants)}.values())[1:]
        with _under(game):
            _check_showing(game, dice)  # first, since it also meets the plainest mistakes
            fault = unrepeatable(game)
            _require(not fault, f"its results cannot be repeated: {fault}")
    for variant in [game] * 3 + variants:
        with _under(variant):
            _check_whole_games(variant, dice)
            _check_positions(variant, dice)
            _check_showing(variant, dice)


def random_rules(game: Game, dice: random.Random) -> Game:
    """The game with some or all of its parameters redrawn, but for draws that it refuses.

    A parameter whose range we have guessed is left alone: the designer promised nothing there.
    """
    share = dice.choice((0.15, 0.5, 1.0))
    ranged = [each for each in game.ruleset.parameters.items() if not each[1].guessed]
    declared = [each for each in ranged if dice.random() < share]
    dice.shuffle(declared)
    return _as_far_as_playable(game, [(name, random_value(it, dice)) for name, it in declared])


def random_value(declared: Value, dice: random.Random) -> Any:
    """A value in the declared range, often at one of its ends."""
    if declared.length is None:
        return _random_entry(declared, dice)
    entries = [_random_entry(declared, dice) for _ in range(dice.randint(*declared.length))]
    return sorted(set(entries)) if declared.rising else entries


def _random_entry(declared: Value, dice: random.Random) -> Any:
    if declared.kind in ("choice", "bool"):
        return dice.choice(declared.options or [False, True])
    low, high = bounds(declared)
    inside = (
        dice.uniform(low, high) if declared.kind == "float" else dice.randint(int(low), int(high))
    )
    return dice.choice((low, high, inside, inside))


def _as_far_as_playable(game: Game, changes: list[tuple[str, Any]]) -> Game:
    try:
        return game.with_rules(dict(changes))
    except InputError:
        if len(changes) == 1:
            return game
    half = len(changes) // 2
    return _as_far_as_playable(_as_far_as_playable(game, changes[:half]), changes[half:])


@contextmanager
def _under(game: Game) -> Iterator[None]:
    try:
        yield
    except (AssertionError, InputError) as error:
        changes = " ".join(f"--set {name}={spell(it)}" for name, it in game.changes.items())
        raise AssertionError(f"{game.name} {changes}".strip() + f": {error}") from error


def _require(holds: Any, fault: str) -> None:
    if not holds:
        raise AssertionError(fault)


def _styles(game: Game) -> list[str]:
    return ["random", *game.spec.styles]


def _check_whole_games(game: Game, dice: random.Random) -> None:
    mixed = [dice.choice(_styles(game)) for _ in range(game.seats)]
    for players in [*_styles(game), ",".join(mixed)]:
        match = Study(game, players, dice.randrange(2**32)).match()
        rows = match.play(range(_GAMES_A_STYLE))
        column = dict(zip(game.metrics, rows.T, strict=True))
        _require(
            not column["capped"].any(),
            f"a game of {players} outlasts `max_decisions`. Give the game a sure end, such as a "
            "last round, or rule these settings out: narrow a range"
            + ", or raise `RulesError` in `prepare`"
            * (not game.plain),
        )
        _check_wins(game, column)
        again = match.play(range(_GAMES_A_STYLE - 3, _GAMES_A_STYLE))
        _require(np.array_equal(rows[-3:], again, equal_nan=True), "results do not repeat")


def _check_wins(game: Game, column: Mapping[str, Any]) -> None:
    for name, metric in game.metrics.items():
        outside = (column[name] < 0) | (column[name] > 1 + 1e-9)
        _require(not (metric.share and outside.any()), f"the share `{name}` is not from 0 to 1")
        _require(not np.isinf(column[name]).any(), f"`{name}` is infinite")
    if game.contested:
        total = sum(column[f"win_{seat + 1}"] for seat in range(game.seats))
        _require(np.allclose(total, 1), "the win shares do not add up to 1")


def _check_showing(game: Game, dice: random.Random) -> None:
    """Show a few games' decisions as learned players would be shown them."""
    seed = dice.randrange(2**32)
    if game.plain:
        for style in _styles(game):
            match = PlainMatch(game, style, seed)
            bots = [Looking().over(game, match.bots[0])] * game.seats
            with match.running(repeatable=False):
                for index in range(_GAMES_SHOWN):
                    Sitting(game.box, seed, index, bots, watched=True).run()
    elif any(describing(game, hook) for hook in ("describe_state", "describe_action")):
        Study(game, playing(Brain(home=game.rules)), seed).match().play(range(_GAMES_SHOWN))


def _check_positions(game: Game, dice: random.Random) -> None:
    seed, players = dice.randrange(2**32), [dice.choice(_styles(game)) for _ in range(game.seats)]
    (row,) = Study(game, players, seed).match().play(range(1))
    expected = dict(zip(game.metrics, row, strict=True))
    position = Position(game, seed=seed, quiet=True)
    while (seat := position.mover) >= 0 and position.decisions < game.cap:
        if dice.random() * expected["decisions"] < _POSITIONS_A_GAME:
            if game.plain:
                _check_standings(position)
            else:
                _check_decision(position, dice)
        position.step(position.choose(players[seat]))
    same = np.array_equal(
        list(position.metrics().values()), list(expected.values()), equal_nan=True
    )
    _require(same, "a replay differs from the same game in a simulation")
    _check_standings_and_picture(position)
    if game.spec.cooperative:
        results = {position.result(seat) for seat in range(game.seats)}
        _require(len(results) == 1, "the seats of a cooperative game have different results")
    _ = position.events  # every `tell` can be put into words


def _check_standings_and_picture(position: Position) -> None:
    position.picture()
    _check_standings(position)


def _check_standings(position: Position) -> None:
    for seat in range(position.game.seats):
        standing = position.standing(seat)
        _require(np.isfinite(standing), f"`standing` gives {standing}")
        _require(position.game.plain or 0 <= standing <= 1, "`standing` is not from 0 to 1")


def _check_decision(position: Position, dice: random.Random) -> None:
    game, reader = position.game, position.copy()
    legal = reader.legal()
    _require(legal, "`legal` gives no action")
    _require(len(set(legal)) == len(legal), f"`legal` repeats an action: {legal}")
    kinds = [reader.kind_of(action) for action in legal] if game.spec.actions else []
    _require(all(-1 <= kind < len(game.spec.actions) for kind in kinds), "`kind_of` is too high")
    _check_standings_and_picture(reader)
    choices = [reader.choose(style) for style in _styles(game)]
    _same(reader, position, "`legal`, `choose`, `kind_of` or `standing` changes the state")

    guess, seed = position.copy(), dice.randrange(2**32)
    guess.redeal(seed)
    _require(guess.mover == position.mover, "`redeal` changes the mover")
    _require(guess.legal() == legal, "`redeal` changes the legal actions")
    for style, choice in zip(_styles(game), choices, strict=True):
        _require(guess.choose(style) == choice, f"`{style}` peeks: `redeal` changes its choice")
    _check_redeal(position, guess, seed)
    for _ in range(dice.choice((0, 0, 30))):  # a redealt game must be one that can go on
        if guess.mover >= 0:
            guess.step(guess.choose(dice.choice(_styles(game))))


def _check_redeal(position: Position, guess: Position, seed: int) -> None:
    leak = "`redeal` leaks: what it deals depends on what the mover cannot know"
    twice = position.copy()
    twice.redeal(seed + 1)
    twice.redeal(seed)
    _same(twice, guess, leak)
    if position.game.code.hook("forget") is not None:
        known = _forgotten(position)
        _same(_forgotten(guess), known, "`redeal` changes something that the mover knows")
        known.redeal(seed)
        _same(known, guess, leak)
    elif position.game.code.hook("redeal") is not None:
        raise AssertionError("a game with `redeal` needs `forget`, to check it against")


def _forgotten(position: Position) -> Position:
    blank = position.copy()
    with position.game.code.running():
        position.game.code.hook("forget")(blank.state, blank.rules, position.mover)
    return blank


def _same(one: Position, other: Position, fault: str) -> None:
    first, second = one.state.__memory__, other.state.__memory__
    if first.tobytes() != second.tobytes():
        differing = [name for name in first.dtype.names if np.any(first[name] != second[name])]
        _require(
            not differing, f"{fault} (see {', '.join(differing)}, at decision {one.decisions})"
        )
