"""Where the values in one kernel go, read from Numba's list of its steps."""

import operator
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from numba.core import analysis, ir

STORES = ir.SetAttr | ir.SetItem | ir.StaticSetItem
_ON_BITS = (operator.and_, operator.or_, operator.xor, operator.invert)
_ON_SETS = (*_ON_BITS, operator.lshift, operator.rshift, operator.eq, operator.ne, operator.not_)
_KEEPING_LOW_BITS = (*_ON_BITS[1:], operator.add, operator.sub, operator.mul, operator.neg, int)


def reads(step: Any) -> set[str]:
    """The variables that a step reads."""
    if not isinstance(step, ir.Assign):
        return {it.name for it in step.list_vars()}
    if isinstance(step.value, ir.Var):
        return {step.value.name}
    return {it.name for it in step.value.list_vars()} if isinstance(step.value, ir.Expr) else set()


def operation(value: Any) -> tuple[Any, list[Any]]:
    """The operator that gives a value, if one does, and what it works on."""
    kind = value.op if isinstance(value, ir.Expr) else None
    if kind in ("binop", "inplace_binop"):
        return value.fn if kind == "binop" else value.immutable_fn, [value.lhs, value.rhs]
    return (value.fn, [value.value]) if kind == "unary" else (None, [])


def steps(blocks: Any) -> Iterator[Any]:
    """Every step of a kernel."""
    return (step for block in blocks.values() for step in block.body)


def live_after(blocks: Any, block: Any, step: Any) -> set[str]:
    """The variables whose present values may yet be read once `step` is done."""
    graph, uses = analysis.compute_cfg_from_blocks(blocks), analysis.compute_use_defs(blocks)
    at_start = analysis.compute_live_map(graph, blocks, uses.usemap, uses.defmap)
    live = {name for label in block.terminator.get_targets() for name in at_start[label]}
    for later in reversed(block.body):
        if later is step:
            break
        if isinstance(later, ir.Assign):
            live.discard(later.target.name)
        live |= reads(later)
    return live


def derived_from(blocks: Any, name: str, passes_on: Callable[[str], bool]) -> set[str]:
    """The variables that may hold some of `name`, by way of those that `passes_on` accepts."""
    found, known = {name}, 0
    assignments = [it for it in steps(blocks) if isinstance(it, ir.Assign)]
    while len(found) > known:
        known = len(found)
        found |= {
            it.target.name for it in assignments if reads(it) & found and passes_on(it.target.name)
        }
    return found


def counted(blocks: Any) -> set[str]:
    """The variables that an operator takes as amounts, so that they cannot be just sets."""
    sums = [operation(step.value) for step in steps(blocks) if isinstance(step, ir.Assign)]
    return {side.name for work, sides in sums if work not in _ON_SETS for side in sides}


def masked(blocks: Any, called: Callable[[Any], Any]) -> set[str]:
    """The variables whose every use ends in an `&`. `called` gives the function of a call."""
    bare: list[str] = []
    sources: dict[str, set[str]] = defaultdict(set)
    for step in steps(blocks):
        value = step.value if isinstance(step, ir.Assign) else None
        work, sides = operation(value)
        if isinstance(value, ir.Expr) and value.op == "call":
            work, sides = called(value), value.args
        if isinstance(value, ir.Var) or work in _KEEPING_LOW_BITS:
            sources[step.target.name] |= reads(step)
        elif work in (operator.lshift, operator.rshift):
            sources[step.target.name].add(sides[0].name)
            bare.append(sides[1].name)
        elif work is not operator.and_:
            places = getattr(work, "masks", ())
            bare += reads(step) - {side.name for at, side in enumerate(sides) if at in places}
    for name in bare:
        bare += sources.pop(name, ())
    return {it.target.name for it in steps(blocks) if isinstance(it, ir.Assign)} - set(bare)


def perhaps_unset(blocks: Any) -> Iterator[tuple[Any, set[str]]]:
    """Each step that reads variables which some path to it has not set, with their names."""
    graph, sets = analysis.compute_cfg_from_blocks(blocks), analysis.compute_use_defs(blocks).defmap
    unset: dict[int, set[str]] = {label: set() for label in blocks}
    unset[min(blocks)] = {name for names in sets.values() for name in names if name[0] != "$"}
    waiting = [min(blocks)]
    for label in waiting:
        for successor, _ in graph.successors(label):
            if more := unset[label] - sets[label] - unset[successor]:
                unset[successor] |= more
                waiting.append(successor)
    for label, block in blocks.items():
        for step in block.body:
            if names := reads(step) & unset[label]:
                yield step, names
            if isinstance(step, ir.Assign):
                unset[label].discard(step.target.name)
