"""A game as data: its rules, code, metrics and players."""
