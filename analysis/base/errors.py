"""The errors that users are meant to see."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause, the place and the fix."""


class GameError(InputError):
    """A game's own code failed while it was loaded, compiled or played."""


class HeaderError(InputError):
    """A table lacks a column or a sheet that is needed, or that `--column` names."""


class NoTableError(HeaderError):
    """`--column` is given, and no table for it."""


def unknown(what: str, name: str, known: Iterable[str], place: str = "") -> InputError:
    """The error for a name that is not among `known`, with the nearest one or else all of them."""
    names = list(known)
    close = get_close_matches(name.lower(), names, n=1, cutoff=0.7)
    if close:
        fix = f"Did you mean `{close[0]}`?"
    elif names:
        fix = f"Choose from: {', '.join(names)}."
    else:
        fix = "There are none to choose from."
    return InputError(f"{place + ': ' if place else ''}unknown {what} `{name}`. {fix}")
