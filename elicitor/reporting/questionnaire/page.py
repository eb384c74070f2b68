"""A questionnaire as one HTML file, which loads nothing and sends nothing."""

import hashlib
from base64 import b64encode
from functools import cache
from itertools import pairwise
from typing import Any

import msgspec

from elicitor.io.questionnaire import reply
from elicitor.io.questionnaire.returned import PAGE_MARK
from elicitor.locate import resource
from elicitor.presentation import welcome
from elicitor.presentation.chart import Chart
from elicitor.presentation.colours import NAMED
from elicitor.presentation.items.ranged import BINS, NUDGE
from elicitor.presentation.practice import PRACTICES
from elicitor.presentation.questionnaire.form import Form, Topic
from elicitor.reporting.figures import draw_chart
from elicitor.reporting.html import templates
from elicitor.reporting.marks import Area, Drawing, Line, Point

#: They are joined in this order, into one script.
SCRIPTS = (
    "numbers",
    "elements",
    "reply",
    "state",
    "pictures",
    "chips",
    "screens",
    "topics",
    "start",
)
#: Narrow enough that a chart's text can be read on a phone.
_CHART_POINTS = 250
_UNSEEN_AREA = 0.4


def to_page(form: Form) -> bytes:
    hashes = {name: _hash(text) for name, text in (("script", script()), ("style", _style()))}
    page = templates().get_template("questionnaire.html")
    return page.render(
        form=form,
        data=_data(form),
        mark=PAGE_MARK.decode(),
        script=script(),
        style=_style(),
        hashes=hashes,
        draw_chart=_drawing,
        chart_width=_CHART_POINTS,
    ).encode(errors="replace")


@cache
def script() -> str:
    texts = (resource("questionnaire", f"{name}.js").read_text("utf-8") for name in SCRIPTS)
    return '"use strict";\n' + "\n".join(texts)


@cache
def _style() -> str:
    light, dark = (
        "".join(f"--{name.replace('_', '-')}:{pair[side]};" for name, pair in NAMED.items())
        for side in (0, 1)
    )
    palette = f":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}}}\n"
    return palette + resource("questionnaire", "page.css").read_text("utf-8")


def _drawing(chart: Chart) -> Drawing:
    height, marks = draw_chart(chart, _CHART_POINTS)
    return Drawing(
        height,
        [m._replace(points=_fewer(m.points)) if isinstance(m, Line | Area) else m for m in marks],
    )


def _fewer(points: list[Point]) -> list[Point]:
    """Without the points that lie too near a straight line to be seen. They are most of a curve."""
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        start_x, start_y = kept[-1]
        area = (x - start_x) * (next_y - start_y) - (y - start_y) * (next_x - start_x)
        if abs(area) > _UNSEEN_AREA:
            kept.append((x, y))
    return kept + points[1:][-1:]


def _hash(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _fingerprint(*things: object) -> str:
    return hashlib.sha256(msgspec.json.encode(things)).hexdigest()[:12]


def _data(form: Form) -> Any:
    expert, round_, stub = form.expert, form.sent.rounds[-1], form.stub
    data = {
        "stub": stub,
        # Work is kept for exactly this page. A reply loads into any page for its expert and round.
        "page": _fingerprint(stub),
        "sitting": _fingerprint(form.title, expert.id, expert.name, round_.id),
        "markers": (reply.BEGINS, reply.ENDS),
        "bins": BINS,
        "nudge": NUDGE,
        "longest": reply.LONGEST_WORDS,
        "title": form.title,
        "round": round_.title,
        "facilitator": form.sent.facilitator,
        "expert": {
            key: getattr(expert, key) for key in ("name", "expertise", "interests", "consent")
        },
        "greeting": form.greeting,
        "welcome": form.welcome,
        "returning": form.returning,
        "labels": {
            "expertise": welcome.EXPERTISE,
            "interests": welcome.INTERESTS,
            "consent": welcome.CONSENT,
            "reasons": welcome.REASONS,
        },
        "practiceFields": list(welcome.PRACTICE_FIELDS.items()),
        "practices": [
            each._asdict() | {"verdicts": welcome.practice_verdicts(each)} for each in PRACTICES
        ],
        "topics": [_topic(form, topic) for topic in form.topics],
    }
    return msgspec.to_builtins(data)


def _topic(form: Form, topic: Topic) -> dict[str, Any]:
    return {
        "id": topic.id,
        "title": topic.title,
        "wording": _fingerprint(form.sent.item(topic.id).wording.id, topic.asks),
        "log": topic.log_axis,
        "asks": topic.asks,
        "parts": topic.parts,
        "bets": topic.bets,
        "earlier": topic.earlier,
        "start": topic.start,
        "problem": topic.problem,
    }
