"""Games in ordinary Python: the table that `play(table)` is given, and what is seen of it."""
