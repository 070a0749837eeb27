"""The words and the picture of a replay."""

from collections.abc import Callable, Mapping
from functools import partial

from ludometry.kernels.kit import Canvas, Rules, has

from ..bidding import CUT_BASE
from ..bundles import copies
from ..cards import (
    BUNKER,
    COLOURS,
    FACES,
    FISSION,
    FOOD,
    IRRIGATION,
    MONUMENT,
    card_of,
    colour_of,
    face_of,
)
from ..deck import COLOUR_NAMES
from ..state import (
    ANY_CARD,
    BID,
    BIDDING,
    BUFFER,
    CHOOSE,
    DECK,
    DISCARDS,
    LAID,
    MOST_ITEMS,
    NOBODY,
    PASS,
    PILE,
    PILES,
    POOL,
    SEATS,
    SHARE_A,
    SURVIVORS,
    State,
    count_all,
)

NAMES = {
    IRRIGATION: "an Irrigation",
    FISSION: "a Fission",
    BUNKER: "a Bunker",
    MONUMENT: "a Monument",
}
PHASES = ("bidding", "trading", "fighting", "harvest")
BACKS = ("#9ed0f0", "#f5d94e", "#cdb0e6", "#ffffff")
"""The rulebook's blue, yellow, purple and white."""
KEY = ("Food", "Weapon", "Irrigation, Fission or Bunker", "Monument")


def so_many(number: int, thing: str) -> str:
    """For example `1 card` or `3 food`."""
    plural = number != 1 and thing not in ("food", "technology")
    return f"{number} {thing}s" if plural else f"{number} {thing}"


def _faces_in(bundle: int) -> list[int]:
    return [face for face in range(FACES) for _ in range(copies(bundle, face))]


def item_name(rules: Rules, item: int) -> str:
    """For example `a weapon of 2`, `3 survivors` or `a food card`."""
    if item == PASS:
        return "nothing"
    if item >= ANY_CARD:
        return f"a {COLOUR_NAMES[item - ANY_CARD]} card"
    if item >= SURVIVORS:
        return so_many(item - SURVIVORS, "survivor")
    kind = "food card" if colour_of(item) == FOOD else "weapon"
    return NAMES.get(item, f"a {kind} worth {face_of(item)}")


def items_name(rules: Rules, digits: int) -> str:
    """For example `a Bunker and 2 survivors`, from `trading.for_telling`."""
    items = [(digits >> 6 * place & 63) - 1 for place in reversed(range(MOST_ITEMS))]
    *most, last = [item_name(rules, it) for it in items if it not in (-1, PASS)] or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def backs_name(rules: Rules, cut: int) -> str:
    """For example `2 food, 1 monument`."""
    counts = {name: cut // CUT_BASE**colour % CUT_BASE for colour, name in enumerate(COLOUR_NAMES)}
    return ", ".join(so_many(cards, name) for name, cards in counts.items() if cards) or "nothing"


WORDS = {
    "item": item_name,
    "items": items_name,
    "backs": backs_name,
    "values": lambda rules, bundle: ", ".join(map(str, _faces_in(bundle))) or "none",
    "survivors": lambda rules, number: so_many(number, "survivor"),
    "cards": lambda rules, number: so_many(number, "card"),
    "share": lambda rules, place: "A" if place == SHARE_A else "B",
}


def draw(
    state: State, rules: Rules, canvas: Canvas, face_down: Mapping[int, bool] | None = None
) -> None:
    """The piles and the pool above a row for each seat.

    Every face is shown but at the places in `face_down`, which says whether their backs are.
    """
    tray = partial(_tray, state, canvas, face_down or {})
    canvas.frame(0, 0, 16, 10.4)
    phase = "the end" if state.seat == NOBODY else PHASES[state.phase]
    rounds = "{} to {}".format(*rules.doomsday_rounds) if rules.doomsday else rules.game_rounds
    canvas.text(0.2, 10, f"Round {state.round} of {rounds}: {phase}", 0.42, align="left")
    stock = f"Deck {count_all(state, DECK)}, discards {count_all(state, DISCARDS)}"
    canvas.text(15.8, 10, stock, 0.34, "muted", "right")
    for pile in range(PILES):
        tray(PILE + pile, f"Pile {pile + 1}", 0.2 + 3.95 * pile, 8.2, 3.75)
    if state.decision == CHOOSE:
        tray(SHARE_A, "Share A", 0.2, 6.7, 7.7)
        tray(POOL, "Share B", 8.1, 6.7, 7.7)
    else:
        tray(POOL, "Pool of the tied seats", 0.2, 6.7, 15.6)
    for seat in range(SEATS):
        _seat(state, canvas, tray, seat, 4.8 - 1.55 * seat)
    for words, back in zip(KEY, BACKS, strict=True):
        canvas.explain(words, back)


def _seat(state: State, canvas: Canvas, tray: Callable[..., None], seat: int, y: float) -> None:
    sealed = state.phase == BIDDING and state.decision == BID
    bid = "" if sealed or state.bid[seat] < 0 else f", bid {state.bid[seat]}"
    alive = so_many(state.survivors[seat], "survivor") if has(state.playing, seat) else "out"
    canvas.rect(0.2, y, 0.12, 0.95, fill=f"seat-{seat + 1}")
    canvas.text(0.45, y + 0.72, f"Seat {seat + 1}{bid}", 0.34, f"seat-{seat + 1}", "left")
    canvas.text(0.45, y + 0.22, alive, 0.38, align="left")
    tray(seat, "Hand", 3.2, y, 6.8)
    tray(LAID + seat, "Laid", 10.2, y, 2.7)
    tray(BUFFER + seat, "Buffer", 13.1, y, 2.7)


def _tray(
    state: State,
    canvas: Canvas,
    face_down: Mapping[int, bool],
    place: int,
    label: str,
    x: float,
    y: float,
    width: float,
) -> None:
    canvas.rect(x, y, width, 0.95, fill="faint")
    canvas.text(x, y + 1.18, label, 0.34, "muted", "left")
    cards = [
        card_of(colour, face)
        for colour in range(COLOURS)
        for face in _faces_in(state.cards[place, colour])
    ]
    pitch = min(0.6, (width - 0.1) / max(len(cards), 1))
    for number, card in enumerate(cards):
        left = x + 0.1 + number * pitch
        coloured = face_down.get(place, True)
        back = BACKS[colour_of(card)] if coloured else "muted"
        canvas.rect(left, y + 0.1, 0.86 * pitch, 0.75, fill=back, edge="ink")
        if place not in face_down or (coloured and card == MONUMENT):
            face = NAMES[card].split()[1][0] if card in NAMES else face_of(card)
            canvas.text(left + 0.43 * pitch, y + 0.475, face, 0.68 * pitch)
