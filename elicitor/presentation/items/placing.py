"""Placing and dragging the judgements about related quantities on their chart."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from elicitor.presentation.chart import Chart, Label, Line, Side, Span
from elicitor.presentation.colours import Colour
from elicitor.presentation.handle import HANDLE_RADIUS, Handle
from elicitor.presentation.items.registry import AnyPresentation
from elicitor.presentation.items.script import ORDER, PART_NAMES
from elicitor.study.items import Judgement, Regression, RelatedResponse
from elicitor.study.items.method import Page, Part, RelatedQuestion

T = TypeVar("T")
#: Takes a question's key, a part, its new value or None, and whether the drag is done.
Put = Callable[[str, Part, float | None, bool], None]

# With more columns or rows than this, only the question in hand has room for its values.
MOST_LABELLED = {True: 8, False: 3}
#: As a share of the axis.
_ROOM_FOR_VALUE = 0.08


def oriented(shown: AnyPresentation, position: T, value: T) -> tuple[T, T]:
    """A question's position and its answer as x and y, or the other way about."""
    return (position, value) if shown.upright else (value, position)


def blanks(shown: AnyPresentation, question: RelatedQuestion, judgement: Judgement) -> list[Part]:
    """What is still to be placed, in the order of asking."""
    parts = shown.handles(question, judgement)
    return [part for part in ORDER if parts.get(part, 0) is None]


def unfinished(
    shown: AnyPresentation, response: RelatedResponse, page: Page
) -> list[RelatedQuestion]:
    return [each for each in page.questions if blanks(shown, each, response.judgement(each.key))]


def next_task(
    shown: AnyPresentation, response: RelatedResponse, page_number: int
) -> tuple[str, int | None] | None:
    """What to say in place of why there is no prior yet, with any page to go on to."""
    pages = shown.method.pages
    if left := unfinished(shown, response, pages[page_number]):
        # The fit's own words, about undetermined coefficients, are for a finished page.
        if isinstance(shown.method.item, Regression):
            return f"Give a low, a high and a middle value for “{left[0].title}”.", None
        return None
    for number, page in enumerate(pages):
        if unfinished(shown, response, page):
            return f"Next, judge “{page.title}”.", number
    return None


def placed(judgement: Judgement, missing: Sequence[Part], value: float) -> Judgement:
    """With `value` as the next of the `missing` parts. The extremes may come in either order."""
    part = missing[0]
    if part == "high" and judgement.median is None and value < (judgement.low or 0):
        return replace(judgement, low=value, high=judgement.low)
    if judgement.median is not None and missing == ["low", "high"]:
        part = missing[value > judgement.median]
    return replace(judgement, **{part: value})


def placing_prompt(question: RelatedQuestion, part: Part) -> str:
    what = PART_NAMES[part]
    return f"Click the dashed line to place the {what} for “{question.title:.60}”, or type it."


def still_suits(
    span: Span, wanted: Span, values: Sequence[float], limits: Span, *, pinned: bool, waiting: bool
) -> bool:
    """Whether an axis shows the `values` well enough to stay where it was left."""
    (low, high), (lowest, highest) = span, limits
    room = 0 if pinned else 0.04 * (high - low)
    shown = all(
        (low == lowest or low + room <= value) and (high == highest or value <= high - room)
        for value in values
    )
    cramped = wanted[1] - wanted[0] < 0.4 * (high - low)
    return shown and (waiting or pinned or not cramped)


def add_answer(
    chart: Chart,
    shown: AnyPresentation,
    question: RelatedQuestion,
    judgement: Judgement,
    put: Put,
    *,
    colour: Colour,
    placing: bool,
    labelled: bool,
    flanked: float = 0,
) -> None:
    """Add a handle for each part that is given and, while `placing`, a guide for the rest.

    Other answers stand up to `flanked` to either side, and the values are written beyond them.
    """

    def drag(part: Part, x: float, y: float, done: bool) -> None:
        put(question.key, part, oriented(shown, x, y)[1], done)

    position, parts = question.position or 0.0, shown.handles(question, judgement)
    given = {part: value for part, value in parts.items() if value is not None}
    if (waiting := len(given) < len(parts) and placing) or len(parts) == 1:
        low, high = (chart.y if shown.upright else chart.x).span
        # An upright guide stops short of the caption.
        guide = oriented(shown, [position] * 2, [low, high - 0.1 * (high - low) * shown.upright])
        chart.add(Line(*guide, "muted" if waiting else "border", dashed=waiting, width=1))
    if len(given) > 1:
        chart.add(Line(*oriented(shown, [position] * len(given), list(given.values())), colour))
    lowest, highest = shown.method.bounds.limits
    neighbours = [lowest, *given.values(), highest]
    for place, (part, value) in enumerate(given.items()):
        x, y = oriented(shown, position, value)
        limits = neighbours[place], neighbours[place + 2]
        text = shown.method.show(value, 6, units=False)
        if labelled and shown.upright:
            # Above its knob, a value would seem to belong to the next knob up.
            side: Side = "right" if part == "median" else "left"
            at = x
            if flanked:
                first, last = chart.x.span
                at_end = x + flanked > last - _ROOM_FOR_VALUE * (last - first)
                side, at = ("left", x - flanked) if at_end else ("right", x + flanked)
            # Beside another's answer, only its colour tells whose value this is.
            ink = colour if flanked else "text"
            chart.add(Label(at, y, text, ink, side, HANDLE_RADIUS + 3, plate=True))
        chart.handles.append(
            Handle(
                (question.key, part),
                x,
                y,
                partial(drag, part),
                label=text if labelled and not shown.upright else "",
                name=f"{question.title}: {PART_NAMES[part]} {text}",
                moves="y" if shown.upright else "x",
                limits=limits,
                y_limits=limits,
                colour=colour,
                hollow=part in ("low", "high"),
                removed=partial(put, question.key, part, None, True),
            )
        )
