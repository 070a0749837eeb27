"""How much we compute. An expression is measured first, so anything larger is refused at once."""

LETTERS = 1_000
DEPTH = 100
"""Brackets and operations, one within another."""
ROWS = 200
"""Expressions in one question, once their ranges are written out."""
DICE = 1_000
"""Dice in one term, or cards in one hand."""
SIDES = 10_000
SORTED = 250
"""Different faces among which several dice are kept, or different cards in a deck that is dealt.
icepool recurses once for each."""
CARDS = 2_000
"""In a designer's table."""
NUMBER = 10**12
OUTCOMES = 100_000
STEPS = 10_000_000
"""A step combines two outcomes."""
EXPLOSION_ERROR = 1e-6
