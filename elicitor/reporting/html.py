"""The report as one HTML file, with its figures inside it and no script."""

from base64 import b64encode
from functools import cache

import jinja2

from elicitor.locate import resource
from elicitor.progress import Progress, tracked
from elicitor.reporting import marks
from elicitor.reporting.document import Document


@cache
def templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resource("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters["kind"] = lambda item: type(item).__name__
    environment.filters["zip"] = zip
    environment.filters["path"] = lambda points: " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    environment.filters["data_address"] = lambda image: (
        f"data:image/{image.format};base64,{b64encode(image.data).decode()}"
    )
    return environment


def to_html(document: Document, progress: Progress) -> bytes:
    template = templates().get_template("report.html")
    blocks = tracked(document.body, progress)
    return template.render(document=document, blocks=blocks, marks=marks).encode()
