"""The game in words and pictures. No rule is here."""

from .seats import label_of, question_of

__all__ = ["label_of", "question_of"]
