"""A mixture's components, each at its weight under their sum. Typed ones have handles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from elicitor.distributions import Prior
from elicitor.distributions.mixture import mixed
from elicitor.fitting.answers import Stated
from elicitor.presentation.chart import Axis, Band, Chart, empty_chart
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.densities import Density, quantity_axis
from elicitor.presentation.handle import Handle
from elicitor.study import typed
from elicitor.study.blends import Components, title_of
from elicitor.study.model import Quantity


def colour_of(index: int) -> int:
    """Series 0 is the whole mixture's."""
    return 1 + index % 7


@dataclass(frozen=True)
class ComponentsChart:
    quantity: Quantity
    components: Components
    selected: int | None
    #: Gets the component's index, the handle's level, its value, and whether the drag is done.
    dragged: Callable[[int, float, float, bool], object]

    def chart(
        self, priors: Sequence[Prior | None], proposal: Prior | None, axis: Axis | None = None
    ) -> Chart:
        """`priors` are the components'. `axis` is one to keep, as during a drag."""
        known = {index: prior for index, prior in enumerate(priors) if prior and prior.proper}
        shown = [*known.values(), *([proposal] if proposal else [])]
        if not shown:
            return empty_chart("Answer on the plot to the left, or add a component.")
        chart = Chart("Components", axis or quantity_axis(self.quantity, shown))
        if known:
            self._add_known(chart, known)
        if proposal:
            density = Density(proposal, chart.x)
            chart.add(*density.marks("text", "Proposed mixture", dashed=True, width=1.5))
        return chart

    def _add_known(self, chart: Chart, known: dict[int, Prior]) -> None:
        # Where every known component has weight 0, there is still a mixture to draw.
        weights = {index: self.components[index].weight or 1e-12 for index in known}
        total = sum(weights.values())
        whole = Density(mixed([(weights[index], each) for index, each in known.items()]), chart.x)
        x = whole.x
        for index, prior in known.items():
            y = weights[index] / total * prior.pdf(x) * (x if chart.x.log else 1)
            y, selected = np.minimum(y, whole.y), index == self.selected
            if y.any():
                colour = colour_of(index) if len(self.components) > 1 else PRIOR
                strong = selected and len(self.components) > 1
                chart.add(Band(x, 0, y, colour, opacity=0.35 if strong else 0.18))
            if isinstance(answer := self.components[index].answer, Stated):
                for level, value in typed.handle_positions(answer.prior).items():
                    if level == typed.CENTRE or selected:
                        at = float(np.clip(value, *chart.x.span)), float(np.interp(value, x, y))
                        chart.handles.append(self._handle(index, answer.prior, level, *at))
        if len(known) == len(self.components):
            chart.add(*whole.marks(width=1.5))

    def _handle(self, index: int, prior: Prior, level: float, x: float, y: float) -> Handle:
        positions = typed.handle_positions(prior)
        centre, value = positions[typed.CENTRE], positions[level]
        low, high = self.quantity.bounds.limits
        if not prior.atoms:
            low, high = max(low, prior.support[0]), min(high, prior.support[1])
        if level == typed.SPREAD:
            low, high = (centre, high) if value > centre else (low, centre)
        part = "centre" if level == typed.CENTRE else "spread"
        return Handle(
            (index, part),
            x,
            y,
            lambda to, _, done: self.dragged(index, level, to, done),
            name=f"The {part} of {title_of(self.components, index)}",
            limits=(low, high),
            inclusive=bool(prior.atoms),
            colour=colour_of(index),
            hollow=level == typed.SPREAD,
        )
