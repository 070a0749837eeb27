"""What the words of an expression say about each card of a designer's table."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ludometry.analysis.base.errors import InputError, unknown
from ludometry.analysis.dice import limits
from ludometry.analysis.dice.notation import Node, Number, exact
from ludometry.analysis.dice.terms import ARITHMETIC, YES_OR_NO, Plan, sign_of
from ludometry.analysis.tables import parse_number
from ludometry.analysis.tables.cards import read_cards
from ludometry.analysis.tables.sheet import key, without_unit

_MOST_SUGGESTED = 30


class Deck:
    """A table of cards. A question about a card gives a list, with a value for each row."""

    def __init__(self, path: Path, columns: Mapping[str, str] | None) -> None:
        self.table = read_cards(path, columns)
        self.copies = [row.count for row in self.table.rows]
        self.size = sum(self.copies)
        if self.size > limits.CARDS:
            raise InputError(f"{path} has {self.size:,} cards, over the limit of {limits.CARDS:,}.")
        self.note = f"{path.name} has {self.size:,} cards."
        if self.table.count is None:
            self.note += " Each row is one card, unless --column count=HEADER names a count."

    def column(self, node: Node) -> str | None:
        """The header that a node names, if it is a name and names one."""
        if node.data != "name":
            return None
        wanted = key(_word(node))
        found = [it for it in self.table.columns if key(it) == wanted]
        found += [it for it in self.table.columns if key(without_unit(it)) == wanted]
        return found[0] if found else None

    def is_a_match(self, node: Node) -> bool:
        """Whether a node reads like `kind = food`."""
        if node.data != "operation" or sign_of(node.children[1]) not in ("=", "!="):
            return False
        header = self.column(node.children[0])
        named = header is not None and header not in self.table.numeric
        return named and node.children[2].data in ("name", "number", "range")

    def is_numbers(self, plan: Plan, node: Node) -> bool:
        """Whether a node names a column of numbers, and not some cards."""
        header = self.column(node)
        if header not in self.table.numeric:
            return False
        if rivals := self._holding(_word(node)):
            raise plan.refuse(
                node,
                f"`{_word(node)}` is both a column and a card. Write total({_word(node)}) or "
                f"count({next(iter(rivals))} = {_word(node)}).",
            )
        return True

    def which(self, plan: Plan, node: Node) -> list[Number]:
        """1 for each row that meets a condition, and 0 for the rest."""
        if node.data == "group":
            return self.which(plan, node.children[0])
        if node.data == "name" and not self.is_numbers(plan, node):
            return self._named(plan, node)
        if self.is_a_match(node):
            return self._matching(plan, node)
        if node.data == "negation" and node.children[0].type == "NOT":
            return [1 - it for it in self.which(plan, node.children[1])]
        if node.data == "between":
            low, first, middle, second, high = node.children
            pairs = (
                self._operate(plan, low, first, middle),
                self._operate(plan, middle, second, high),
            )
            return list(map(min, *pairs))
        if node.data == "operation" and sign_of(node.children[1]) in YES_OR_NO:
            return self._operate(plan, *node.children)
        raise plan.refuse(node, "say which cards, as in `food`, `kind = food` or `cost >= 3`.")

    def numbers(self, plan: Plan, node: Node) -> list[Number]:
        """A number for each row: a column, or arithmetic on columns."""
        if node.data == "group":
            return self.numbers(plan, node.children[0])
        if node.data in ("number", "range"):
            return [plan.expression.value(node)] * len(self.copies)
        if node.data == "name":
            return self._cells(plan, node)
        if node.data == "negation" and node.children[0].type == "MINUS":
            return [-it for it in self.numbers(plan, node.children[1])]
        if node.data == "operation" and sign_of(node.children[1]) in ARITHMETIC:
            return self._operate(plan, *node.children)
        raise plan.refuse(node, "this must be a column of numbers, such as `cost`.")

    def _operate(self, plan: Plan, left: Node, token: Any, right: Node) -> list[Number]:
        sign = sign_of(token)
        side = self.which if sign in ("and", "or") else self.numbers
        lefts, rights = side(plan, left), side(plan, right)
        if sign == "/":
            plan.notes.append("Division rounds down.")
            if 0 in rights:
                raise plan.refuse(right, "this can divide by zero.")
        return list(map((ARITHMETIC | YES_OR_NO)[sign], lefts, rights))

    def _cells(self, plan: Plan, node: Node) -> list[Number]:
        header = self.column(node)
        if header is None:
            numeric = [it.lower() for it in self.table.columns if it in self.table.numeric]
            raise plan.refuse(node, str(unknown("column of numbers", _word(node), numeric)))
        if header not in self.table.numeric:
            texts = ((row.where, str(row.cells[header])) for row in self.table.rows)
            odd = [f"{where} has `{it}`" for where, it in texts if it and parse_number(it) is None]
            said = odd[0] if odd else "it is blank"
            raise plan.refuse(node, f"`{header}` is not a column of numbers: {said}.")
        return [exact(repr(row.cells[header])) for row in self.table.rows]

    def _named(self, plan: Plan, node: Node) -> list[Number]:
        word = _word(node)
        found = self._holding(word)
        if not found and (header := self.column(node)):
            raise plan.refuse(node, f"`{header}` is a column. Say which, as in {word} = NAME.")
        if not found:
            raise self._unknown(plan, node, word, self.table.columns)
        (header, rows), *others = found.items()
        for other, its_rows in others:
            if its_rows != rows:
                raise plan.refuse(
                    node,
                    f"`{word}` means different cards under `{header}` and `{other}`. "
                    f"Say which, as in {header} = {plan.expression.words(node)}.",
                )
        return rows

    def _matching(self, plan: Plan, node: Node) -> list[Number]:
        column, token, value = node.children
        header = self.column(column) or ""
        word = _word(value) if value.data == "name" else f"{float(plan.expression.value(value)):g}"
        rows = self._holding(word).get(header)
        if rows is None:
            raise self._unknown(plan, value, word, [header])
        return rows if sign_of(token) == "=" else [1 - it for it in rows]

    def _holding(self, word: str) -> dict[str, list[Number]]:
        """The rows that have a word, in each column of text where some have it."""
        found = {}
        for header in self.table.columns:
            if header in self.table.numeric:
                continue
            cells = [_parts(str(row.cells[header])) for row in self.table.rows]
            for fold in (str.casefold, key):  # `-1` and `1` differ only before punctuation goes
                rows: list[Number] = [int(fold(word) in map(fold, parts)) for parts in cells]
                if any(rows):
                    found[header] = rows
                    break
        return found

    def _unknown(self, plan: Plan, node: Node, word: str, headers: list[str]) -> Exception:
        texts = [it for it in headers if it not in self.table.numeric]
        cells = (str(row.cells[header]).lower() for header in texts for row in self.table.rows)
        known = [it for it in dict.fromkeys(cells) if 0 < len(it) <= _MOST_SUGGESTED]
        known += [it.lower() for it in headers if it not in texts]
        message = str(unknown("name", word, known))
        if "Choose from" in message and len(known) > _MOST_SUGGESTED:
            message = str(unknown("name", word, [*known[:_MOST_SUGGESTED], "and others"]))
        return plan.refuse(node, message)


def _word(node: Node) -> str:
    token = node.children[0]
    return " ".join((token[1:-1] if token.type == "QUOTED" else token).split())


def _parts(cell: str) -> list[str]:
    """A cell such as `fire, water` is each of its parts too."""
    return [cell, *(part.strip() for part in re.split(r"[,;/|]", cell))]
