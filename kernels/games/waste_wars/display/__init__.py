"""The game in words and pictures. No rule is here."""

from .seats import draw_for, label_of, question_of, tell_to

__all__ = ["draw_for", "label_of", "question_of", "tell_to"]
