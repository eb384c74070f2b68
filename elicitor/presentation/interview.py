"""What an interview draws. Its number lines have no curve, which would anchor the next answer."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.fitting.answers import Answer
from elicitor.numerals import exact, with_units
from elicitor.presentation.chart import Axis, Band, Bars, Chart, Label, Line, Rule, padded
from elicitor.presentation.checks import Check
from elicitor.presentation.colours import GIVEN
from elicitor.presentation.densities import Density, quantity_axis
from elicitor.presentation.events import event_chart
from elicitor.presentation.handle import Handle
from elicitor.presentation.questions import Script
from elicitor.presentation.ways import way_of
from elicitor.study.model import Quantity

_HEIGHT = 0.3


def answers_line(
    script: Script, index: int, place: Callable[[float, bool], object]
) -> Chart | None:
    """The values given so far, once there are two, and the room left for this question's.

    A chance has a line of its own, so that it cannot be taken for a value.
    """
    said, question, limits = (
        script.replies_before(index),
        script.questions[index],
        script.limits(index),
    )
    if question.kind == "probability" and question.rank is None:
        return event_chart(question.value, place, question.name.capitalize())
    if question.rank is None or len(values := {value for value, _ in said}) < 2:
        return None
    chart = _number_line("Your answers so far", list(values), script.bounds, script.log_axis)
    chart.x = chart.x._replace(percent=script.in_percent)
    for value, each in said:
        text = script.number(value)
        text = text if "tile" in each.name else f"{each.name.split()[0]} {text}"
        chart.add(
            Line([value, value], [0, 0.55], "muted"), Label(value, 0.57, text, "muted", "above")
        )
    hint = Label(chart.x.span[0], 0.92, "Type above, or click on the line.", "muted", "right")
    chart.add(Bars(*limits, _HEIGHT, opacity=0.12), hint)
    if question.value is not None:
        chart.handles.append(
            Handle(
                "answer",
                question.value,
                _HEIGHT,
                lambda x, _, done: place(x, done),
                script.number(question.value),
                question.name,
                limits=limits,
                inclusive=True,
                stem=True,
            )
        )
    return chart


def check_chart(quantity: Quantity, answer: Answer, check: Check) -> Chart:
    """The ranges that a check asks about: the tails of the curve, or the sides of a bet."""
    prior, title = check.prior, "The ranges in question"
    # Units longer than a sign go under the axis, so that each label stays over its own cut.
    sign, words = (quantity.units, "") if len(quantity.units) == 1 else ("", quantity.units)
    cuts = {cut: with_units(exact(cut), sign) for cut in check.cuts}
    if way_of(answer).states_peak:
        quantity = replace(quantity, log_axis=False)
    if check.shows_curve:
        axis = quantity_axis(quantity, [prior])
        density, (low, high) = Density(prior, axis), axis.span
        tails = [(low, check.cuts[0], 0.5), (check.cuts[1], high, 0.5)]
        return Chart(title, axis).add(
            *density.marks(fill=True),
            Band(density.x, 0, density.y, GIVEN, ranges=tails),
            *(Rule(cut, text=text) for cut, text in cuts.items()),
        )
    chart = _number_line(
        title, prior.ppf([0.01, 0.99]).tolist(), quantity.bounds, quantity.log_axis
    )
    chart.x = chart.x._replace(title=words)
    (low, high), (floor, ceiling) = chart.x.span, quantity.bounds.limits
    edges = (max(low, floor), *check.cuts, min(high, ceiling))
    for index, (left, right) in enumerate(pairwise(edges)):
        chart.add(Bars(left, right, _HEIGHT, index % 2, opacity=0.4))
    for cut, text in cuts.items():
        chart.add(Line([cut, cut], [0, 0.5], "text"), Label(cut, 0.52, text, side="above"))
    return chart


def _number_line(title: str, values: Sequence[float], bounds: Bounds, log: bool) -> Chart:
    low, high = min(values), max(values)
    span = padded(low, high)
    if log := log and low > 0:
        room = (high / low) ** 0.08
        span = (low / room, high * room)
    return Chart(title, Axis(span, log=log, possible=bounds.limits), Axis((0, 1), names={}))
