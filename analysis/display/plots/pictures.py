"""A game's canvas, as SVG for a page or on matplotlib's axes."""

import html
import textwrap
from typing import TYPE_CHECKING, Any

from ludometry.analysis.display.plots.style import colour_code
from ludometry.kernels.kit.canvas import Canvas, Shape

if TYPE_CHECKING:
    from matplotlib.axes import Axes

SVG_WIDTH = 1000
_ANCHORS = {"left": "start", "centre": "middle", "right": "end"}


def svg_height(canvas: Canvas) -> int:
    """The picture's height when it is `SVG_WIDTH` wide."""
    left, bottom, right, top = canvas.bounds
    return round(SVG_WIDTH * (top - bottom) / (right - left))


def key_of(canvas: Canvas) -> dict[str, str]:
    """A colour's code for each meaning: the seats that are drawn, then the game's own lines."""
    used = {name for shape in canvas.shapes for name in (shape.fill, shape.edge)}
    seats = {f"Seat {it[5:]}": it for it in sorted(used) if it.startswith("seat-")}
    return {meaning: colour_code(name) for meaning, name in (seats | canvas.key).items()}


def svg_shape(shape: Shape, canvas: Canvas) -> str:
    """One shape as an SVG element."""
    left, _, right, top = canvas.bounds
    scale = SVG_WIDTH / (right - left)
    points = [(round((x - left) * scale), round((top - y) * scale)) for x, y in shape.points]
    fill, edge = (html.escape(colour_code(name)) for name in (shape.fill, shape.edge))
    paint = f'fill="{fill}"' + (f' stroke="{edge}"' if edge != "none" else "")
    paint += f' opacity="{shape.opacity:.2f}"' if shape.opacity < 1 else ""
    if shape.kind in ("polygon", "line"):
        tag = "polygon" if shape.kind == "polygon" else "polyline"
        return f'<{tag} points="{" ".join(f"{x},{y}" for x, y in points)}" {paint}/>'
    (x, y), size = points[0], f"{shape.size * scale:.1f}"
    if shape.kind == "circle":
        return f'<circle cx="{x}" cy="{y}" r="{size}" {paint}/>'
    place = f'x="{x}" y="{y}" text-anchor="{_ANCHORS.get(shape.align, "middle")}"'
    return f'<text {place} font-size="{size}" {paint}>{html.escape(shape.text)}</text>'


def draw_canvas(ax: "Axes", canvas: Canvas) -> None:
    """Draw the picture to scale over its key, with no axes showing."""
    from matplotlib import patches
    from matplotlib.font_manager import FontProperties
    from matplotlib.textpath import TextPath
    from matplotlib.transforms import Affine2D

    for shape in canvas.shapes:
        look: dict[str, Any] = {"alpha": shape.opacity, "linewidth": 1}
        look |= {"facecolor": colour_code(shape.fill), "edgecolor": colour_code(shape.edge)}
        if shape.kind == "circle":
            ax.add_patch(patches.Circle(shape.points[0], shape.size, **look))
        elif shape.kind != "text":
            ax.add_patch(patches.Polygon(shape.points, closed=shape.kind == "polygon", **look))
        elif shape.text.strip():  # as an outline, so that it is sized in the game's own units
            text = shape.text.replace("$", r"\$")
            path = TextPath((0, 0), text, size=0.9, prop=FontProperties())
            shift = {"left": 0.0, "right": 1.0}.get(shape.align, 0.5) * path.get_extents().x1
            move = Affine2D().translate(-shift, -0.33).scale(shape.size).translate(*shape.points[0])
            ax.add_patch(patches.PathPatch(move.transform_path(path), **look))
    left, bottom, right, top = canvas.bounds
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    if key := key_of(canvas):
        marks = [patches.Patch(color=it, label=textwrap.fill(name, 40)) for name, it in key.items()]
        ax.legend(handles=marks, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=2)
