"""What a game draws its position on. It only lists shapes; the replay page renders them."""

from collections.abc import Iterable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Shape:
    """A polygon, line, circle or text. `size` is a radius or a letter height."""

    kind: str
    points: tuple[tuple[float, float], ...]
    fill: str = "none"
    edge: str = "none"
    size: float = 0.0
    opacity: float = 1.0
    text: str = ""
    align: str = "centre"


@dataclass
class Canvas:
    """A picture in the game's own units, with y pointing up.

    A colour is `seat-1` to `seat-8`, `ink`, `muted`, `faint`, `paper`, `alert`, `good`, `none`
    or a code such as `#aa5500`.
    """

    bounds: tuple[float, float, float, float] = (0.0, 0.0, 10.0, 10.0)
    shapes: list[Shape] = field(default_factory=list)
    key: dict[str, str] = field(default_factory=dict)

    def explain(self, meaning: str, colour: str = "none") -> None:
        """Add a line to the picture's key, beside a patch of this colour."""
        self.key[meaning] = colour

    def frame(self, left: float, bottom: float, right: float, top: float) -> None:
        """Set the part of the plane that is shown."""
        self.bounds = (float(left), float(bottom), float(right), float(top))

    def rect(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str = "none",
        edge: str = "none",
        opacity: float = 1.0,
    ) -> None:
        """A rectangle, from its lower left corner."""
        corners = [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]
        self.polygon(corners, fill, edge, opacity)

    def polygon(
        self,
        corners: Iterable[tuple[float, float]],
        fill: str = "none",
        edge: str = "none",
        opacity: float = 1.0,
    ) -> None:
        """A closed shape."""
        self.shapes.append(Shape("polygon", _plain(corners), fill, edge, opacity=opacity))

    def line(
        self, points: Iterable[tuple[float, float]], colour: str = "ink", opacity: float = 1.0
    ) -> None:
        """A line through the points."""
        self.shapes.append(Shape("line", _plain(points), edge=colour, opacity=opacity))

    def circle(
        self,
        x: float,
        y: float,
        radius: float,
        fill: str = "none",
        edge: str = "none",
        opacity: float = 1.0,
    ) -> None:
        """A circle, from its centre."""
        self.shapes.append(Shape("circle", _plain([(x, y)]), fill, edge, float(radius), opacity))

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float,
        colour: str = "ink",
        align: str = "centre",
    ) -> None:
        """One line of text, `size` high and centred on `y`. `align` is left, centre or right."""
        place = _plain([(x, y)])
        self.shapes.append(Shape("text", place, colour, size=size, text=str(text), align=align))


def _plain(points: Iterable[tuple[float, float]]) -> tuple[tuple[float, float], ...]:
    return tuple((float(x), float(y)) for x, y in points)
