"""`cards`: which card is too strong, and what it should cost."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError
from ludometry.analysis.base.limits import DEFAULT_SEED
from ludometry.analysis.measure.study import Study
from ludometry.analysis.model.cards import Card, cards_of, find_card, tally_size
from ludometry.analysis.model.commands import command
from ludometry.analysis.model.game import Game
from ludometry.analysis.model.loading import GameLike, load
from ludometry.analysis.model.players import LEARNED, Players
from ludometry.analysis.model.rules.values import find
from ludometry.analysis.plain.box import table_name
from ludometry.analysis.studies.cards import matchups as picking
from ludometry.analysis.studies.cards.appraising import STRONG, Appraisal, appraised, practised
from ludometry.analysis.studies.cards.pairs import combinations_among
from ludometry.analysis.studies.cards.panel import Panel
from ludometry.analysis.studies.cards.prices import (
    card_with,
    fair_price,
    price_column,
    priceable,
    repriced,
)
from ludometry.analysis.studies.cards.result import Cards, only_table
from ludometry.analysis.studies.cards.saving import check_out

MOST_CARDS = 500
_TRIAL_PRACTICE = 1 / 12
"""Of a usual training, for each value that a card is tried at."""


def cards(
    game: GameLike,
    table: str | None = None,
    *,
    price: str | None = None,
    matchups: bool = False,
    band: float | None = None,
    out: str | PathLike[str] | None = None,
    force: bool = False,
    players: Players | None = None,
    seed: int = DEFAULT_SEED,
    games: int | None = None,
    effort: str = "standard",
    threads: int | None = None,
    cluster: str | None = None,
    store: bool = True,
) -> Cards:
    """Try doing without each card and being made to take it, and say which are unfair.

    `price` is a column whose fair value is to be found. `matchups` is for things that are picked
    once. `band` is in points of win share. `out` gets the table, with our columns added.
    """
    study = Study(load(game), players or LEARNED, seed, effort, games, threads, cluster, store)
    if out is not None:
        only_table(_tables(study.game, table, price, matchups), "--out")
        check_out(study.game, Path(out).expanduser(), force)
    found = study_cards(study, table, price=price, matchups=matchups, band=band)
    if out is not None:
        found.save(out, force)
    return found


def card_tables(game: Game) -> list[str]:
    """The tables whose rows a seat may take, use or be dealt."""
    listed = (it.table for it in cards_of(game) if it.place is not None)
    return [it for it in dict.fromkeys(listed) if game.spec.components[it].columns]


def cards_in_brief(study: Study) -> Cards | None:
    """For a report: every table on a small budget, or None if there is no card to try."""
    if not 0 < tally_size(study.game) <= MOST_CARDS or not card_tables(study.game):
        return None
    player = replace(study.lineup[0], without=(), forced=(), rollouts=0)
    small = replace(study, players=player, effort="quick")
    found = study_cards(small, pairs=False)
    return found if any(it.tried for it in found.cards) else None


def study_cards(
    study: Study,
    table: str | None = None,
    *,
    price: str | None = None,
    matchups: bool = False,
    band: float | None = None,
    pairs: bool = True,
) -> Cards:
    """`cards`, for a study that is already set up."""
    game, share = study.game, _checked_band(study.game.spec.card_band if band is None else band)
    tables = _tables(game, table, price, matchups)
    column = price_column(game, only_table(tables, "--price"), price) if price is not None else None
    rows = [it for it in cards_of(game) if it.table in tables]
    intended = [find_card(game, it, "`intended_cards`") for it in game.spec.intended_cards]
    picks = picking.picks_among(Panel(study, ()), rows) if matchups else []
    panel = Panel.of(study)
    looks = panel.looks + panel.further_look(len(rows))
    tests = len(rows) * len(looks)
    if picks:
        panel, found, table_of_picks = _picked(panel, rows, picks, share)
    else:
        panel = practised(panel, rows)
        found, table_of_picks = appraised(panel, rows, share, looks, tests), None

    def trial(now: Appraisal, value: Any, fresh: int) -> Appraisal:
        assert column is not None
        changed = panel.under(repriced(game, now.card, column, value)).afresh(3 + fresh)
        changed = changed if fresh else replace(changed, players=changed.players[:1])

        def there(card: Card) -> Card:
            cells = card.row(game).but(**{column: value} if card == now.card else {})
            return card_with(changed.study.game, card.table, cells)

        card = there(now.card)
        if picks:
            return _picked(changed, [card], [*map(there, picks)], share, _TRIAL_PRACTICE)[1][0]
        changed = practised(changed, [card], _TRIAL_PRACTICE)
        own = looks if fresh else looks[:1]
        usual = 0.0 if now.verdict == STRONG else now.usual  # it was itself the better card
        return appraised(changed, [card], share, own, tests, usual)[0]

    if column:
        found = [replace(it, price=fair_price(game, it, column, share, trial)) for it in found]
    together, tried = (
        combinations_among(panel, found, share) if pairs and not matchups else ([], None)
    )
    once = game.contested and not matchups and len(tables) == 1
    once = once and picking.picked_once(panel.control(panel.looks[0])[0], rows)
    words = [*tables[: table is not None], *(["--price", column] if column else [])]
    words += ["--matchups"] * matchups + ["--band", f"{100 * share:g}"] * (band is not None)
    who = [] if str(study.lineup[0]) == LEARNED else ["--players", str(study.lineup[0])]
    again = command("cards", game, *words, *who, *study.budget_words(), seed=study.seed)
    about = (game, panel.players, share, found, intended, column, table_of_picks)
    return study.with_caveats(Cards(*about, together, tried, once, again))


def _picked(
    panel: Panel,
    rows: Sequence[Card],
    picks: Sequence[Card],
    band: float,
    practice: float | None = None,
) -> tuple[Panel, list[Appraisal], picking.Matchups | None]:
    """The panel once it has practised the matchups, and the verdicts that they give."""
    panel = picking.practised_picks(panel, picks, practice)
    found = picking.matchups_of(panel, picks)
    verdicts = picking.judged(panel, found, band, len(picks))
    appraisals = appraised(panel, rows, band, panel.looks[:1], len(picks))
    for at, it in enumerate(appraisals):
        if it.card in verdicts:
            verdict, edge = verdicts[it.card]
            appraisals[at] = replace(it, verdict=verdict, against_mix=edge)
    return panel, appraisals, found


def _checked_band(points: Any) -> float:
    if isinstance(points, bool) or not isinstance(points, Real) or not 1 <= float(points) <= 50:
        raise InputError(f"`band` is from 1 to 50 points of win share, such as 5, not {points}.")
    return float(points) / 100


def _tables(game: Game, table: str | None, price: str | None, matchups: bool) -> list[str]:
    """The table that was named, or else each one that suits."""
    if matchups and not game.contested:
        raise InputError(f"--matchups needs rivals, and {game.title} has none. Leave it out.")
    if (size := tally_size(game)) > MOST_CARDS:
        raise InputError(f"`cards` takes up to {MOST_CARDS} rows, and {game.title} has {size:,}.")
    brought = picking.brought_table(game)
    suited = [brought] if matchups and brought else card_tables(game)
    if table is not None:
        names = {table_name(it): it for it in game.spec.components}
        name = names.get(table_name(Path(table).name)) or find("table", table, names.values())
        if name == brought and name not in suited:
            raise InputError(f"seats pick from `{name}` before the game. Add --matchups.")
        if name not in (*suited, *card_tables(game)) and suited:
            raise InputError(f"no seat takes a row of `{name}`. Choose from: {', '.join(suited)}.")
        suited = [name] if suited else []
    if not suited:
        raise InputError(_nothing_to_try(game))
    if price is not None and len(suited) > 1:
        suited = [it for it in suited if table_name(price) in priceable(game, it)] or suited
    return [only_table(suited, "--matchups")] if matchups else suited


def _nothing_to_try(game: Game) -> str:
    if not any(it.columns for it in game.spec.components.values()):
        return f"{game.title} has no table of cards."
    if game.plain:
        return f"the tables of {game.title} have no rows."
    return (
        f"{game.title} does not say which row an action takes. A compiled game does that with "
        "the hook `row_of(state, rules, action)`."
    )
