"""Writes small random kernels in the language that the manual describes."""

import random

from ludometry.kernels.kit.language import is_kernel

PRELUDE = """
import math
import numpy as np
from ludometry.kit import *

PRICES = (3, -1, 4, 100)
GAINS = np.array([0.5, -2.0, 7.25, 0.1])
STEPS = np.array([2, -7, 1, 8, 0, 5, 5], np.int64)

class Card(Record):
    pips: int = field("i2")
    marks: Array = field("u1", 2)

PRINTED = np.zeros(2, Card.__dtype__)

class State(Record):
    total: int
    small: int = field("i1")
    coins: int = field("u1")
    wide: int = field("u4")
    flag: bool
    real: float
    short: float = field("f4")
    row: Array = field("i1", 4)
    other: Array = field("i1", 4)
    bytes: Array = field("u1", 4)
    grid: Array = field("i4", 4, 2)
    top: Card
    cards: Array = field(Card, 4)

@kernel
def clamp(x, low=-9, high=9):
    return low if x < low else high if x > high else x

@kernel
def both(card):
    return card.marks[0], card.pips

@kernel
def raised(card, by):
    card.pips = clamp(card.pips + by)
    return card
"""

GRAMMAR = {
    "whole": (
        "a; b; c; x; y; x; y; 0; 1; 2; 3; -1; -5; 7; 100; s.total; s.small; s.coins; s.wide; "
        "s.top.pips; len(s.row); kept.pips; spare[1]",
        "({whole} + {whole}); ({whole} - {whole}); ({whole} * {whole}); (-{whole}); "
        "({whole} // {divisor}); ({whole} % {divisor}); divmod({whole}, {divisor})[{bit}]; "
        "({whole} & {whole}); ({whole} | {whole}); ({whole} ^ {whole}); (~({whole} + 1)); "
        "({whole} << {count}); ({whole} >> {count}); (clamp({whole}) ** {power}); "
        "pow(clamp({whole}), {power}); abs({whole}); min({whole}, {whole}); "
        "max({whole}, {whole}, {whole}); ({whole} if {truth} else {whole}); "
        "({whole} and {whole}); ({whole} or {whole}); ({truth} + {truth}); ({truth} - {truth}); "
        "({truth} * {whole}); (-{truth}); max({truth}, {whole}); ({truth} << 2); int({truth}); "
        "({truth} if {truth} else {whole}); ({truth} & {whole}); abs({truth}); "
        "int({real}); round({real}); math.floor({real}); math.ceil({real}); "
        "{array}[{index}]; {array}[{index}]; s.grid[{index}, {bit}]; s.grid[{index}][{bit}]; "
        "PRICES[{index}]; int(STEPS[{index}]); {card}.pips; {card}.marks[{bit}]; "
        "both({card})[{bit}]; ({whole}, s.small, s.coins)[{bit}]; clamp({whole}); "
        "clamp({whole}, high={whole}); sum({array}); max({array}); min({array}); "
        "len({array}[{index}:]); count_bits({whole}); nth_bit({whole}, {whole}); "
        "lowest_bit({whole}); highest_bit({whole}); late",
    ),
    "real": (
        "r; 0.5; -2.5; 0.1; 3.0; s.real; s.short",
        "({real} + {real}); ({real} - {whole}); ({whole} * {real}); ({whole} / {divisor}); "
        "({real} / {real}); ({real} // {real}); ({real} % {real}); ({real} % {divisor}); "
        "abs({real}); min({real}, {real}); max({real}, clamp({whole}) / 2); float({whole}); "
        "math.sqrt({real}); math.log({real}); math.hypot({real}, {whole}); (2.0 ** {power}); "
        "({real} ** 2); ({real} if {truth} else {real}); ({truth} / 2); "
        "float(GAINS[{index}]); squash({real}, 2); (s.short * s.short)",
    ),
    "truth": (
        "True; False; s.flag; (a < b); (x >= c)",
        "({whole} < {whole}); ({whole} == {whole}); ({whole} != {whole}); ({real} <= {real}); "
        "({whole} > {real}); ({whole} <= {whole} < {whole}); (not {whole}); (not {truth}); "
        "({truth} and {truth}); ({truth} or {truth}); ({truth} & {truth}); ({truth} ^ {truth}); "
        "({truth} == {truth}); ({truth} < {truth}); ({whole} in PRICES); ({whole} in (1, 2)); "
        "({whole} not in range(1, 7, 2)); bool({real}); has({whole}, {index} % 4); "
        "(({whole}, {whole}) < ({whole}, {whole}))",
    ),
    "index": ("0; 1; 2; 3; (a % 4); (b % 4)", "({whole} % 4); " * 9 + "({whole} % 6 - 1)"),
    "bit": ("0; 1", "({whole} & 1)"),
    "divisor": ("2; -3; 7", "({whole} | 1); ({whole} | 1); ({whole} | 1); {whole}"),
    "count": ("1; 3", "({whole} % 8); ({whole} % 8); ({whole} % 8); ({whole} % 80 - 2)"),
    "power": ("2; 3", "({whole} % 4); ({whole} % 4); ({whole} % 30 - 3)"),
    "array": ("s.row; s.other; s.bytes; spare", "s.row; s.bytes"),
    "card": ("s.top; kept; s.cards[0]; s.cards[a % 4]", "s.cards[{index}]; raised(s.top, {whole})"),
    "line": (
        "x = {whole} % 1009; y = {whole} % 1009 - 500; x, y = y, x; x += {truth}; y //= 2; "
        "r = clamp({real}); s.total = {whole}; s.total = {whole} % 10007; s.real = clamp({real}); "
        "s.small = clamp({whole}); s.small += {whole} % 50; s.coins = {whole} % 256; "
        "s.coins -= {bit}; s.flag = {truth}; s.flag = {whole}; s.short = clamp({real}); "
        "s.wide = {whole} % 2 ** 32; late = {whole} % 1009; {array}[{index}] = {whole} % 100; "
        "s.grid[{index}, {bit}] += {whole} % 99; {card}.marks[{bit}] = {whole} & 255; "
        "kept.pips += {bit}; fill({array}, {whole} % 9); x, y = both({card}); "
        "s.cards[{index}] = {card}; s.top = {card}; s.row = s.other; "
        "s.cards[a % 4], s.cards[b % 4] = s.cards[b % 4], s.cards[a % 4]; "
        "s.top, s.cards[1], s.cards[2] = s.cards[1], s.cards[2], s.top; "
        "s.row[a % 4], s.row[1] = s.row[1], s.row[a % 4]; s.row[{index}:] = {bit}; "
        "kept = {card}; kept = Card(); spare = scratch(4); "
        "new = Card()|new.pips = {whole} % 99|if {truth}: kept = new; "
        "new = Card()|new.pips = kept.pips + 1|kept = raised(new, 1); "
        "work = scratch(4)|work[{index}] = spare[1] + 1|work[1] += 2|if {truth}: spare = work",
        "",
    ),
    "loop": (
        "for y in range({whole} % 4); for x in range({index}, -1, -2); for x in s.row; "
        "for x, y in enumerate(s.bytes); for x, y in zip(s.row, s.bytes); for y in PRICES; "
        "for x in members({whole} & 0x8013); for kept in s.cards; for late in range({bit})",
        "",
    ),
    "lanes": (
        "a; b; a; b; 0; 1; 3; -2; 6; True",
        "({lanes} + {lanes}); ({lanes} - {lanes}); ({lanes} * {lanes}); min({lanes}, {lanes}); "
        "max({lanes}, {lanes}); {test}; {test}; STEPS[a]; STEPS[1 + min(max({lanes}, 0), 5)]; "
        "clamp({lanes}, -999, 999); ({lanes} if a < 7 else {lanes}); (3000 * {lanes} > b); "
        "({lanes} if {test} else {lanes})",
    ),
    "test": (
        "(a > 3); (a == b)",
        "({lanes} < {lanes}); ({lanes} <= {lanes}); ({lanes} > {lanes}); ({lanes} >= {lanes}); "
        "({lanes} == {lanes}); ({lanes} != {lanes}); ({test} & {test}); ({test} | {test})",
    ),
}


class Writer:
    def __init__(self, seed):
        self.dice = random.Random(seed)

    def write(self, kind, depth):
        """Each kind has forms that end at once, and forms that go deeper."""
        ending, deeper = GRAMMAR[kind]
        forms = deeper if deeper and depth > 0 and self.dice.random() < 0.8 else ending
        return self.dice.choice(forms.split("; ")).format_map(Below(self, depth - 1))

    def block(self, length, depth, in_loop=False):
        lines = []
        for _ in range(length):
            shape = self.dice.choice(["line", "line", "if", "for", "while"] if depth else ["line"])
            if shape == "line":
                lines += self.write("line", 3).replace(" | ", " OR ").split("|")
            elif shape == "if":
                lines += [f"if {self.write('truth', 2)}:", *self.body(depth, in_loop)]
            elif shape == "for":
                lines += [f"{self.write('loop', 2)}:", *self.body(depth, True)]
            else:
                passes = f"passes_{depth}"
                test = self.dice.choice(["True", f"{passes} < 2 or {self.write('truth', 1)}"])
                lines += [f"{passes} = 0", f"while {test}:", f"    {passes} += 1"]
                lines += [f"    if {passes} > 3: break", *self.body(depth, True)]
            if shape != "line" and self.dice.random() < 0.3:
                lines += ["else:", *self.body(depth, in_loop)]
            if self.dice.random() < 0.15:
                leave = self.dice.choice(["break", "continue"] if in_loop else ["return y"])
                lines.append(f"if {self.write('truth', 1)}: {leave}")
        return [line.replace(" OR ", " | ") for line in lines]

    def body(self, depth, in_loop):
        return [f"    {line}" for line in self.block(self.dice.randint(1, 2), depth - 1, in_loop)]

    def kernel(self, name):
        """A kernel of a state and three numbers."""
        lines = ["x, y, r, kept, spare = a, 2, c / 4, Card(), scratch(4)", "if a > -4: late = b"]
        lines += [*self.block(3, 2), "s.real += r + kept.pips + spare[1]"]
        lines += [f"return x - y + {self.write('whole', 3)}"]
        return f"@kernel\ndef {name}(s, a, b, c):\n" + "".join(f"    {it}\n" for it in lines)

    def mechanic(self, name):
        """A kernel of two dice, mostly in the words that can run abreast."""
        return f"@kernel\ndef {name}(a, b):\n    return {self.write('lanes', 3)}\n"


class Below:
    def __init__(self, writer, depth):
        self.writer, self.depth = writer, depth

    def __getitem__(self, kind):
        return self.writer.write(kind, self.depth)


def load(source, path, checked):
    path.write_text(source)
    space = {"__name__": __name__}
    exec(compile(source, str(path), "exec"), space)
    for value in space.values():
        if is_kernel(value) and value.__module__ == __name__:
            value.checked = checked
    return space


def entry(parameters, calls):
    cases = [f"    if case == {case}: return {call}\n" for case, call in enumerate(calls)]
    return f"def entry(case, {parameters}):\n{''.join(cases)}    return 0\n"
