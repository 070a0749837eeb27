"""What a seat cannot know: which card is which, among those that it has not seen."""

from ludometry.kit import (
    Rng,
    Rules,
    bit,
    count_bits,
    first_bits,
    has,
    kernel,
    members,
    pick_member,
    scratch,
)

from .state import CARDS, State, colour, lay_on_pile, take_from_pile


@kernel
def redeal(state: State, rules: Rules, seat: int, dice: Rng) -> None:
    """Fill each slot that holds an unseen card with a random one of them."""
    unseen = first_bits(CARDS) & ~state.seen[seat]
    rival_saw = state.seen[1 - seat]
    state.seen[1 - seat] &= ~unseen
    pool = unseen
    for side in range(2):
        slots = state.decks & unseen & colour(side)
        state.decks &= ~slots
        for _ in range(count_bits(slots)):
            card = pick_member(dice, pool & colour(side))
            pool &= ~bit(card)
            state.decks |= bit(card)

    new_card = scratch(CARDS)
    cards, cells, count = scratch(CARDS), scratch(CARDS), 0
    for cell in members(state.piled):
        while state.pile[cell] != 0:
            cards[count], cells[count] = take_from_pile(state, cell), cell
            count += 1
    in_piles = count
    for soldier in members(state.loaded):
        cards[count] = state.load[soldier]
        count += 1
    for dead in (state.dead & rival_saw, state.dead & ~rival_saw):
        for card in members(dead & unseen):
            cards[count] = card
            count += 1
    for slot in range(count):
        card = new_card[cards[slot]] = cards[slot]
        if has(unseen, card):
            new_card[card] = pick_member(dice, pool)
            pool &= ~bit(new_card[card])
            state.seen[1 - seat] |= has(rival_saw, card) << new_card[card]

    state.under[:] = 0
    for slot in range(in_piles - 1, -1, -1):
        lay_on_pile(state, cells[slot], new_card[cards[slot]])
    for soldier in range(CARDS):
        state.load[soldier] = new_card[state.load[soldier]] if has(state.loaded, soldier) else 0
    for cell in range(len(state.top)):
        state.top[cell] *= has(state.piled, cell)
    dead = state.dead & unseen
    state.dead &= ~unseen
    for card in members(dead):
        state.dead |= bit(new_card[card])


def forget(state: State, rules: Rules, seat: int) -> None:
    """Rename the unseen cards in a fixed order, and wipe what their last places left behind."""
    unseen = [card for card in range(CARDS) if not has(state.seen[seat], card)]
    piles = {}
    for cell in members(state.piled):
        piles[cell] = [int(state.top[cell])]
        while len(piles[cell]) < count_bits(state.pile[cell]):
            piles[cell].append(int(state.under[piles[cell][-1]]))
    loads = {soldier: int(state.load[soldier]) for soldier in members(state.loaded)}
    name = {card: card for card in range(CARDS)}
    for side in (0, 1):
        of_colour = [card for card in unseen if has(colour(side), card)]
        for card, lowest in zip(
            [c for c in of_colour if has(state.decks, c)], of_colour, strict=False
        ):
            name[card] = lowest
    in_decks = {name[card] for card in members(state.decks)}
    dead = sorted(members(state.dead), key=lambda card: has(state.seen[1 - seat], card))
    slots = [card for pile in piles.values() for card in pile] + list(loads.values()) + dead
    spare = [card for card in unseen if card not in in_decks]
    name.update(zip([card for card in slots if card in unseen], spare, strict=True))

    def renamed(cards: int) -> int:
        return sum(bit(name[card]) for card in members(cards))

    state.decks, state.dead = renamed(state.decks), renamed(state.dead)
    state.seen[1 - seat] = renamed(state.seen[1 - seat])
    state.under[:] = state.load[:] = state.top[:] = state.pile[:] = 0
    for cell, pile in piles.items():
        for card in reversed(pile):
            lay_on_pile(state, cell, name[card])
    for soldier, card in loads.items():
        state.load[soldier] = name[card]
