"""Priors as marks on a quantity's axis."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from elicitor.distributions import Prior
from elicitor.presentation.chart import (
    HEADROOM,
    HEIGHTS,
    Axis,
    Band,
    Chart,
    Label,
    Line,
    Mark,
    Mass,
)
from elicitor.presentation.colours import PRIOR, Colour
from elicitor.presentation.curves import density_curve, finite_density, plausible_span
from elicitor.presentation.layout import drawable
from elicitor.study.model import Quantity

_TALLEST_PEAK = 6


def titled(name: str, units: str) -> str:
    return f"{name} ({units})" if units else name


def quantity_title(quantity: Quantity) -> str:
    """What the quantity's axis is called."""
    return titled(quantity.name or "Value", quantity.units)


def quantity_axis(quantity: Quantity, priors: Iterable[Prior]) -> Axis:
    """An axis that shows the bulk of each proper prior."""
    low, high = quantity.bounds.limits
    proper = [prior for prior in priors if prior.proper]
    log = quantity.log_axis and (low >= 0 or all(prior.support[0] >= 0 for prior in proper))
    start, stop = plausible_span(proper, log)
    # A little room shows what happens at a bound. Data may point past one, but not the axis.
    room = 0 if log else min(stop - start, high - low) / 50
    if max(start, low) < min(stop, high):
        start, stop = max(start, low - room), min(stop, high + room)
    return Axis(drawable((start, stop), log), quantity_title(quantity), log=log)


def masses(prior: Prior, colour: Colour = PRIOR) -> list[Mark]:
    return [Mass(x, probability, colour) for x, probability in prior.atoms.items() if probability]


class Density:
    """A prior's curve across `axis`.

    An improper prior has no area to set its scale, so it is drawn low `beside` a height.
    """

    def __init__(self, prior: Prior, axis: Axis, beside: float = 1.0) -> None:
        self.prior, self.axis = prior, axis
        self.x, self.y = density_curve(prior, *axis.span, axis.log)
        if not prior.proper and self.y.any():
            self.y = self.y * (beside or 1) / 7 / np.median(self.y[self.y > 0])
        #: An improper prior may rise without end, so a chart makes no room for it.
        self.peak = float(self.y.max(initial=0)) if prior.proper else 0.0

    def marks(
        self,
        colour: Colour = PRIOR,
        label: str = "",
        *,
        fill: bool = False,
        dashed: bool = False,
        width: float = 2,
        opacity: float = 1,
    ) -> list[Mark]:
        """The curve, dashed if it is improper, and a spike for each point mass."""
        line = Line(self.x, self.y, colour, label, dashed or not self.prior.proper, width, opacity)
        return [*[Band(self.x, 0, self.y, colour)] * fill, line, *masses(self.prior, colour)]

    def height_at(self, x: float) -> float:
        return float(np.interp(x, self.x, self.y))

    @cached_property
    def usual_height(self) -> float:
        """Half of the area lies where the curve is lower than this."""
        order = np.argsort(self.y)
        places = np.log(self.x) if self.axis.log else self.x
        widths = np.append(places[1:], places[-1]) - np.append(places[0], places[:-1])
        areas = np.cumsum((self.y * widths)[order])
        return float(self.y[order][np.searchsorted(areas, areas[-1] / 2)])


def heights(*peaks: float) -> Axis:
    """A bare vertical axis with room for each of `peaks`."""
    return HEIGHTS._replace(span=(0, HEADROOM * max(peaks, default=0) or 1))


def overlaid(
    title: str, axis: Axis, densities: Sequence[Density], whole: Iterable[Density] = ()
) -> Chart:
    """A chart to draw `densities` on. One very sure prior must not flatten the rest, so a tall
    peak is cut off, with a note, unless it is among `whole`.
    """
    highest = max(each.peak for each in densities)
    usual = float(np.median([each.usual_height for each in densities if each.peak] or 0))
    top = max([min(highest, _TALLEST_PEAK * usual) or highest, *(each.peak for each in whole)])
    chart = Chart(title, axis, heights(top))
    if chart.y.span[1] < highest:
        chart.add(Label(axis.span[1], chart.y.span[1], "Tall peaks are cut off", "muted", "left"))
    return chart


def prior_chart(quantity: Quantity, prior: Prior, behind: Sequence[Prior] = ()) -> Chart:
    """The experts' own priors may be drawn `behind` it, where the tallest are cut off."""
    axis = quantity_axis(quantity, [prior])
    density, (low, high) = Density(prior, axis), prior.ppf([0.05, 0.95])
    title = f"The prior for “{quantity.title}”, with its central 90% shaded"
    shaded = Band(density.x, 0, density.y, ranges=[(low, high, 0.16)])
    chart = overlaid(title, axis, [density])
    # The curve is lower by the share that point masses take.
    top = chart.y.span[1] / max(1 - sum(prior.atoms.values()), 0.3)
    if behind:
        x = (np.geomspace if axis.log else np.linspace)(*axis.span, 121)
        middles = np.sqrt(x[1:] * x[:-1]) if axis.log else (x[1:] + x[:-1]) / 2
        curves = [finite_density(each, middles, axis.log) for each in behind]
        top = max(top, min(HEADROOM * float(np.max(curves)), 2.5 * top))
        chart.add(
            *(Line(middles, y, "muted", "Each expert", width=1, opacity=0.55) for y in curves)
        )
    chart.y = chart.y._replace(span=(0, top))
    return chart.add(shaded, *density.marks(label="The prior" * bool(behind), width=2.5))
