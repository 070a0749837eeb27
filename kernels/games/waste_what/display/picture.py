"""The words and the picture of a replay."""

from ludometry.kernels.kit import Canvas, Rules, has, members

from ..cards import JUST_WASTE, NOT_RECYCLABLE, category_of, complexity_of, fee_of
from ..components import CATEGORY_NAMES, EFFECT_NAMES
from ..money import rent
from ..state import BUILDING, TABLE, USING, State

SKILL_NAMES = (*CATEGORY_NAMES, "Creative Community")
COLOURS = ("#cc79a7", "#b5835a", "#56b4e9", "#009e73", "#e69f00", "#7a5195", "#9aa0a6")
SKILL_COLOURS = (*COLOURS[:JUST_WASTE], "#f0e442")
WIDTH = 12.0


def card_name(rules: Rules, card: int) -> str:
    """For example `bikes 2`."""
    if category_of(card) == JUST_WASTE:
        return "Just Waste"
    return f"{CATEGORY_NAMES[category_of(card)]} {complexity_of(card)}"


def event_name(rules: Rules, card: int) -> str:
    """What an Event card does."""
    amount = int(rules.event_amount[card])
    size, gain = abs(amount), amount > 0
    return {
        "waste": f"the deal changes by {amount:+}",
        "cash": f"the seat with {'less cash gains' if gain else 'more cash pays'} {size}",
        "rent": f"each rent changes by {amount:+} this round",
        "recycle": f"the recycling limit changes by {amount:+} this round",
        "combo": f"combo rolls change by {amount:+} this round",
        "level": f"the {'lowest skill rises' if gain else 'highest skill falls'} by {size}",
        "rest": f"the {'highest skill rests' if size == 1 else f'{size} highest skills rest'}",
    }[EFFECT_NAMES[rules.event_effect[card]]]


def purse_name(rules: Rules, seat: int) -> str:
    """Who pays or is paid."""
    return "the shared purse" if rules.purse.shared else f"seat {seat + 1}"


WORDS = {
    "card": card_name,
    "event": event_name,
    "skill": lambda rules, skill: SKILL_NAMES[skill],
    "skills": lambda rules, skills: " + ".join(SKILL_NAMES[skill] for skill in members(skills)),
    "purse": purse_name,
    "change": lambda rules, change: f" {change:+}" if change else "",
    "verdict": lambda rules, accepted: "accepted" if accepted else "rejected",
}


def draw(state: State, rules: Rules, canvas: Canvas) -> None:
    """The board on top, then the table, then each seat's skills and storage."""
    canvas.frame(-0.2, -0.2, WIDTH + 0.2, 10.2)
    _board(state, rules, canvas)
    canvas.text(0, 7.3, f"On the table ({state.deck.size} in the deck)", 0.3, align="left")
    _open_cards(state, canvas, state.at[TABLE], 0, 5.7, WIDTH)
    for seat, y in enumerate((2.9, 0.1)):
        cash = f"shared purse {state.cash[0]}" if rules.purse.shared else f"cash {state.cash[seat]}"
        words = f"Seat {seat + 1}: {cash}, rent {rent(state, rules, seat)}"
        canvas.text(0, y + 2.2, words, 0.32, f"seat-{seat + 1}", "left")
        canvas.text(0, y + 1.65, "Skills", 0.24, "muted", "left")
        canvas.text(5.2, y + 1.65, "Storage", 0.24, "muted", "left")
        for place, skill in enumerate(members(state.skills[seat])):
            _skill(state, canvas, skill, 1.6 * place, y)
        _open_cards(state, canvas, state.at[seat], 5.2, y, WIDTH - 5.2)
    canvas.explain("A card shows its category, complexity and recycling fee.")
    canvas.explain("An outlined card is being used, and a pale skill has been.")


def _board(state: State, rules: Rules, canvas: Canvas) -> None:
    slots, incinerator = state.slots, state.incinerator
    number = f"Round {state.round} of {rules.game_rounds}" if state.round else "The draft"
    words = f"{number}. Bank {state.bank}, recycles left {max(state.recycles_left, 0)}"
    if rules.combos_allowed:
        words += f", blank Combo cards {rules.combo_cards - state.tally.combos_accepted}"
    canvas.text(0, 9.85, words, 0.32, align="left")
    rows = (
        (f"Sell ({slots.money} money)", rules.sell_slots, slots.sold, "good"),
        ("Donate", rules.donate_slots, slots.donated, "good"),
        ("Burn", rules.burn_slots, incinerator.filled, "alert"),
        ("CO2", rules.co2_limit, incinerator.co2, "ink"),
    )
    for column, (name, count, filled, colour) in enumerate(rows):
        canvas.text(3 * column, 9.1, name, 0.28, align="left")
        for slot in range(count):
            paint = colour if slot < filled else "paper"
            canvas.rect(3 * column + 0.47 * slot, 8.15, 0.4, 0.6, paint, "muted")


def _skill(state: State, canvas: Canvas, skill: int, x: float, y: float) -> None:
    ready = has(state.ready, skill)
    canvas.rect(x, y, 1.5, 1.3, SKILL_COLOURS[skill], "muted", 0.45 if ready else 0.1)
    ink = "ink" if ready else "muted"
    canvas.text(x + 0.75, y + 1.03, SKILL_NAMES[skill].split()[-1].lower(), 0.22, ink)
    canvas.text(x + 0.75, y + 0.6, f"level {state.level[skill]}", 0.3, ink)
    canvas.text(x + 0.75, y + 0.2, "ready" if ready else "used", 0.2, ink)


def _open_cards(state: State, canvas: Canvas, cards: int, x: float, y: float, room: float) -> None:
    places = list(members(cards))
    width = min(1.6, room / max(len(places), 1))
    held = {USING: 1 << state.picked, BUILDING: state.job.cards}.get(state.phase, 0)
    for number, place in enumerate(places):
        card, left = int(state.cards[place]), x + number * width
        category, fee, middle = category_of(card), fee_of(card), left + 0.47 * width
        canvas.rect(left, y, 0.94 * width, 1.3, COLOURS[category], opacity=0.45)
        if has(held, place):
            canvas.rect(left, y, 0.94 * width, 1.3, edge="ink")
        name = "Just Waste" if category == JUST_WASTE else CATEGORY_NAMES[category]
        note = "no recycling" if fee == NOT_RECYCLABLE else f"fee {fee}"
        canvas.text(middle, y + 1.03, name, 0.14 * width)
        canvas.text(middle, y + 0.6, complexity_of(card) or "", 0.42)
        canvas.text(
            middle, y + 0.2, "rejected" if has(state.marked, place) else note, 0.125 * width
        )
