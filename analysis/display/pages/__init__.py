"""Self-contained HTML pages. Whatever a template is given is escaped, unless it is marked safe."""

from functools import cache
from pathlib import Path
from typing import Any

from ludometry.analysis.base.files import STAMP


@cache
def _templates() -> Any:
    import jinja2

    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )


def render(template: str, **values: Any) -> str:
    """One of the templates in this folder, filled in."""
    return str(_templates().get_template(f"{template}.html.jinja").render(**values))


def page(title: str, body: str, credit: str = "", index: str = "") -> str:
    """A whole page around `body`, which is HTML already. `index` is a page that it links up to."""
    return render("page", title=title, body=body, credit=credit, index=index, stamp=STAMP)
