"""What a group may do on its move."""

from ludometry.kit import (
    Array,
    Rng,
    Rules,
    bit,
    first_bits,
    has,
    kernel,
    lowest_bit,
    members,
    offer_set,
    tell,
)

from .rounds import end_move, enlist, recruit, show
from .state import TRENCH, State, cell_at, in_retreat, lay_on_pile, owner, rank, take_from_pile

JOIN, REDRAW, LOOK, LIFT, DROP, STOP, LEFT, RIGHT, FORWARD, BACK, ENTER = range(11)
"""`ENTER + column` steps out of the trench."""
REVIVED, INFIRMARY, OWN_DECK, OTHER_DECK = range(4)


@kernel
def friends_who_could_join(state: State) -> int:
    """Ready soldiers in the same place. A group has at most one load."""
    friends = state.ready & state.soldiers_at[state.move.place]
    return friends & ~state.loaded if has(state.loaded, state.move.leader) else friends


@kernel
def legal(state: State, rules: Rules, out: Array) -> int:
    """List the options."""
    return offer_set(out, options(state, rules))


@kernel
def only_if(action: int, allowed: bool) -> int:
    """The set that holds this action if it is allowed, and is otherwise empty."""
    return allowed << action


@kernel
def options(state: State, rules: Rules) -> int:
    """The current group's next actions, as a set."""
    move = state.move
    unmoved, alone = move.steps == 0, move.size == 1
    has_room = move.size < rules.max_stack
    joining = only_if(JOIN, unmoved & has_room & (friends_who_could_join(state) != 0))
    if in_retreat(state, rules) & rules.retreat.forced:
        return joining | bit(BACK)
    if move.place == TRENCH:
        any_column = first_bits(rules.field_size) << ENTER
        return joining | bit(STOP) | only_if(REDRAW, alone) | any_column
    return joining | bit(STOP) | in_the_open(state, rules)


@kernel
def in_the_open(state: State, rules: Rules) -> int:
    """What a group on the field may do, besides joining up and stopping."""
    move = state.move
    loaded, piled = has(state.loaded, move.leader), has(state.piled, move.place)
    unseen = piled & (not has(state.seen[state.seat], max(state.top[move.place], 0)))
    fresh = (move.steps == 0) & (not move.lifted)
    may_handle = fresh & (not move.dropped)
    return (
        only_if(LOOK, fresh & (move.size == 1) & unseen)
        | only_if(LIFT, may_handle & piled & (not loaded))
        | only_if(DROP, may_handle & loaded)
        | only_if(LEFT, rules.column[move.place] > 0)
        | only_if(RIGHT, rules.column[move.place] < rules.field_size - 1)
        | only_if(FORWARD, rules.depth[state.seat, move.place] < rules.field_size)
        | bit(BACK)
    )


@kernel
def kind_of(state: State, rules: Rules, action: int) -> int:
    """The action's place under `[actions]`. Going out and coming back cannot be forbidden."""
    if action <= STOP:
        return action
    return 6 if action <= RIGHT else 7 if action == FORWARD else -1


@kernel
def step(state: State, rules: Rules, action: int, dice: Rng) -> None:
    """Take one action, and pass the move on if that ends it."""
    move, seat = state.move, state.seat
    over = True
    if action > STOP:
        walk(state, destination(state, rules, action), dice)
        over = move.place == TRENCH or move.steps == move.size
    elif action == STOP:
        tell(dice, seat, "{:group} waits {:place}", move.group, move.place)
    elif action == JOIN:
        join(state, dice)
        over = False
    elif action == LIFT:
        lift(state, dice)
        over = rules.lifting.own_move
    elif action == DROP:
        drop(state, dice)
        over = False
    elif action == LOOK:
        state.seen[seat] |= bit(state.top[move.place])
        state.tally.looks += 1
        tell(dice, seat, "{:card} looks, and sees {:card}", move.leader, state.top[move.place])
    else:
        redraw(state, move.leader, dice)
    if over:
        end_move(state, rules, dice)


@kernel
def destination(state: State, rules: Rules, action: int) -> int:
    """Where a step leads."""
    seat, place = state.seat, state.move.place
    depth = rules.depth[seat, place] + (action == FORWARD) - (action == BACK) + (action >= ENTER)
    column = rules.column[place] + (action == RIGHT) - (action == LEFT) + max(action - ENTER, 0)
    return cell_at(rules, seat, depth, column) if depth > 0 else TRENCH


@kernel
def walk(state: State, place: int, dice: Rng) -> None:
    """The group takes one step. A load that reaches the trench is rescued."""
    move = state.move
    state.soldiers_at[move.place] &= ~move.group
    state.soldiers_at[place] |= move.group
    for soldier in members(move.group):
        state.place[soldier] = place
    state.tally.stack_moves += (move.steps == 0) & (move.size > 1)
    move.place = place
    move.steps += 1
    tell(dice, state.seat, "{:group} steps to {:cell}", move.group, place)
    if place == TRENCH and has(state.loaded, move.leader):
        state.loaded &= ~bit(move.leader)
        rescue(state, move.leader, state.load[move.leader], dice)


@kernel
def fate(leader: int, card: int) -> int:
    """What becomes of a card that is carried home."""
    own = owner(card) == owner(leader)
    if rank(card) <= rank(leader):
        return REVIVED if own else INFIRMARY
    return OWN_DECK if own else OTHER_DECK


@kernel
def rescue(state: State, leader: int, card: int, dice: Rng) -> None:
    """The load is shown, and compared with the leader."""
    seat, outcome = owner(leader), fate(leader, card)
    show(state, card)
    state.tally.rescues[seat] += 1
    if outcome == REVIVED:
        enlist(state, card)
        state.tally.revived += 1
        tell(dice, seat, "the load is {:card}, who is revived as a soldier", card)
    elif outcome == INFIRMARY:
        state.infirmary[seat] |= bit(card)
        tell(dice, seat, "the load is {:card}, who goes to the infirmary", card)
    else:
        state.decks |= bit(card)
        side = owner(card)
        tell(dice, seat, "the load is {:card}, who outranks him: into the {:side} deck", card, side)


@kernel
def join(state: State, dice: Rng) -> None:
    """The lowest friend joins, and hands any load to the leader."""
    move = state.move
    friend = lowest_bit(friends_who_could_join(state))
    state.ready &= ~bit(friend)
    move.group |= bit(friend)
    move.size += 1
    if has(state.loaded, friend):
        state.load[move.leader] = state.load[friend]
        state.loaded ^= bit(friend) | bit(move.leader)
    tell(dice, state.seat, "{:card} joins {:card}", friend, move.leader)


@kernel
def lift(state: State, dice: Rng) -> None:
    """Pick up the pile's top card without seeing it."""
    move = state.move
    state.load[move.leader] = take_from_pile(state, move.place)
    state.loaded |= bit(move.leader)
    move.lifted = True
    tell(dice, state.seat, "{:card} lifts a wounded card at {:cell}", move.leader, move.place)


@kernel
def drop(state: State, dice: Rng) -> None:
    """Leave the load here, above any other wounded."""
    move = state.move
    lay_on_pile(state, move.place, state.load[move.leader])
    state.loaded &= ~bit(move.leader)
    move.dropped = True
    state.tally.drops += 1
    tell(dice, state.seat, "{:card} drops his load at {:cell}", move.leader, move.place)


@kernel
def redraw(state: State, soldier: int, dice: Rng) -> int:
    """His card goes into the deck before the new one is drawn, so he may come back."""
    state.soldiers &= ~bit(soldier)
    state.soldiers_at[TRENCH] &= ~bit(soldier)
    state.decks |= bit(soldier)
    state.tally.redraws += 1
    drawn = recruit(state, owner(soldier), dice)
    tell(dice, owner(soldier), "{:card} is shuffled away, and {:card} is drawn", soldier, drawn)
    return drawn
