"""Fonts for names in any script."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def find_fonts(ax: "Axes") -> None:
    """Fall back on installed fonts for the letters that matplotlib's own lacks."""
    from matplotlib import font_manager
    from matplotlib.text import Text

    texts = ax.figure.findobj(Text)
    usual = font_manager.get_font(font_manager.findfont("DejaVu Sans"))
    missing = {ord(sign) for text in texts for sign in text.get_text() if sign.isalpha()}
    missing -= usual.get_charmap().keys()
    families = ["DejaVu Sans"]
    for font in sorted(font_manager.fontManager.ttflist, key=lambda it: it.name) if missing else ():
        plain = font.weight == 400 and font.style == "normal" and "Last Resort" not in font.name
        if plain and missing and Path(font.fname).is_file():
            try:
                has = missing & font_manager.get_font(font.fname).get_charmap().keys()
            except (OSError, RuntimeError):  # a font that FreeType cannot scale
                continue
            families += [font.name] * bool(has)
            missing -= has
    for text in texts:
        if not text.get_text().isascii():
            text.set_fontfamily([*families, "sans-serif"])
