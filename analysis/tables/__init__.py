"""The one reader of tables and text files, as people and their spreadsheets save them.

It runs for every command that loads a game, so it imports nothing heavy.
"""

from ludometry.analysis.tables.columns import Row, read_columns
from ludometry.analysis.tables.numbers import parse_number
from ludometry.analysis.tables.text import read_text

__all__ = ["Row", "parse_number", "read_columns", "read_text"]
