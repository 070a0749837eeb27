"""Bars drawn with letters."""


def bar(fraction: float, width: int = 24) -> str:
    """A bar for a table's cell, which is `width` letters long at a fraction of 1."""
    full, eighths = divmod(round(8 * width * fraction), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
