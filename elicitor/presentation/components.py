"""A mixture's components, each at its weight under their sum. Typed ones have handles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from elicitor.distributions import Prior
from elicitor.distributions.mixture import mixed
from elicitor.fitting.answers import Stated
from elicitor.presentation.chart import Axis, Band, Chart, empty_chart
from elicitor.presentation.colours import PRIOR
from elicitor.presentation.densities import Density, quantity_axis
from elicitor.presentation.handle import Handle
from elicitor.presentation.typed_handles import typed_handles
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
            chart.handles += self._handles(index, chart.x, partial(np.interp, xp=x, fp=y))
        if len(known) == len(self.components):
            chart.add(*whole.marks(label="The whole mixture" * (len(known) > 1), width=1.5))

    def _handles(self, index: int, axis: Axis, height: Callable[[float], float]) -> list[Handle]:
        """They stay in view. Only the selected component's spread can be dragged."""
        if not isinstance(answer := self.components[index].answer, Stated):
            return []
        title, dragged = title_of(self.components, index), partial(self.dragged, index)
        return [
            replace(
                each,
                key=(index, each.key),
                x=float(np.clip(each.x, *axis.span)),
                colour=colour_of(index),
            )
            for each in typed_handles(answer.prior, self.quantity.bounds, title, height, dragged)
            if each.key == "centre" or index == self.selected
        ]
