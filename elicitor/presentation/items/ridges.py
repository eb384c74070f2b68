"""Questions in rows, each with a small density standing on it."""

from collections.abc import Mapping, Sequence

import numpy as np

from elicitor.distributions import Prior
from elicitor.presentation.chart import Axis, Band, Chart, Line, across, peaked
from elicitor.presentation.items.related import question_rows
from elicitor.study.items.method import RelatedQuestion

#: In rows. It stops short of the experts' lines that hang below the row above.
_HEIGHT = 0.68


def ridge_chart(
    title: str, questions: Sequence[RelatedQuestion], priors: Mapping[str, Prior], axis: Axis
) -> Chart:
    chart = Chart(title, axis, question_rows(questions))
    # Lines one pixel wide are drawn several times faster.
    width = 2 if len(questions) <= 6 else 1
    x = across(axis.span, 160)
    for question in questions:
        if prior := priors.get(question.key):
            heights = peaked(prior.pdf(x))
            # The flat tails cost as much to draw as the rest.
            seen = np.flatnonzero(heights > 0.004)
            if seen.size:
                part = slice(max(seen[0] - 1, 0), seen[-1] + 2)
                base = np.full(len(x), question.position)[part]
                top = base + _HEIGHT * heights[part]
                chart.add(Band(x[part], base, top))
                chart.add(Line(x[part], top, width=width))
    return chart
