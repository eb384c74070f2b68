"""The main chart: an answer's handles on its prior."""

from collections.abc import Callable

from elicitor.distributions import Floats, Mixture, PointMass, Prior
from elicitor.fitting.answers import Answer, Blend, Event
from elicitor.presentation.chart import Axis, Chart, Line
from elicitor.presentation.components import colour_of
from elicitor.presentation.curves import density_curve, grid
from elicitor.presentation.densities import masses
from elicitor.presentation.dots import dot_marks
from elicitor.presentation.scale import Scale
from elicitor.presentation.stage import CEILING, Mode, Setting, Stage
from elicitor.presentation.ways import way_of

# The peak's height at rest, and the most that a drag or a pile of chips can raise it to.
_RESTING_PEAK, _HIGHEST_PEAK = 0.93, 1.04


class AnswerChart:
    """It remembers what a drag must hold still. `edited` gets a new answer, and if it is final."""

    def __init__(self, answer: Answer, edited: Callable[[Answer, bool], object]) -> None:
        self.mode: Mode = "density"
        #: The answer as it was before the drag in progress.
        self.origin = answer
        self._edited = edited
        self._density_scale = 1.0
        #: The height of one unit of density, where other curves must share it.
        self.scale: float | None = None
        #: Whether the range between two handles is labelled with its stated chance.
        self.labels_ranges = True

    def chart(
        self,
        answer: Answer,
        prior: Prior | None,
        title: str,
        setting: Setting,
        scales: tuple[Scale, Scale],
        *,
        dragging: bool,
        asking: bool,
        stale: bool,
    ) -> Chart:
        """`scales` give the pixels to fill. While `asking`, the top is left free for a question."""
        if not dragging:
            self.origin = answer
        way, (low, high) = way_of(answer), setting.span
        across = scales[0]._replace(low=low, high=high, log=setting.log)
        chances = self.mode == "cumulative" or way.probability_axis
        heights = Axis((0, CEILING), names=None if chances else {}, percent=True)
        values = Axis(setting.span, title, log=setting.log, possible=setting.bounds.limits)
        chart = Chart("Prior", values, heights)
        if isinstance(answer, Event):
            prior = None  # The answer is the whole prior, and has no curve.
        proper, curve = prior if prior and prior.proper else None, None
        if proper and self.mode == "dots":
            chart.add(*dot_marks(proper, across, scales[1]._replace(low=0, high=CEILING)))
        elif proper and self.mode == "cumulative":
            x = grid(proper, low, high, setting.log)
            curve = x, proper.cdf(x)
        elif prior:
            curve = self._density(chart, answer, prior, setting, dragging, asking)
        stage = Stage(chart, setting, across, self.mode, proper, curve, self.origin, self._edited)
        stage.labels_ranges = self.labels_ranges
        way.draw(answer, stage)
        if curve:
            chart.add(Line(*curve, width=2.5, opacity=0.4 if stale else 1))
        # In the curve's colour, a spike's tip would pass for a handle.
        return chart.add(*masses(prior, "text")) if prior and self.mode == "density" else chart

    def _density(
        self,
        chart: Chart,
        answer: Answer,
        prior: Prior,
        setting: Setting,
        dragging: bool,
        asking: bool,
    ) -> tuple[Floats, Floats]:
        """Draw any components, and give the curve that goes in front."""
        x, y = density_curve(prior, *setting.span, setting.log)
        peak = max(float(y.max()), 1e-300)
        if not dragging:
            # Point masses take their share of the height.
            share = 0.8 if asking else max(1 - sum(prior.atoms.values()), 0.6)
            self._density_scale = _RESTING_PEAK * share / peak
        scale = way_of(answer).density_scale(answer, self.origin, setting)
        scale = min(scale or self.scale or self._density_scale, _HIGHEST_PEAK / peak)
        if isinstance(answer, Blend) and isinstance(prior, Mixture):
            for index, (part, weight) in enumerate(
                zip(prior.components, prior.weights, strict=True)
            ):
                if not isinstance(part, PointMass):
                    at, height = density_curve(part, *setting.span, setting.log)
                    colour = colour_of(index)
                    chart.add(Line(at, height * weight * scale, colour, dashed=True, width=1.5))
        return x, y * scale
