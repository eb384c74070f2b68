"""A prior as percentiles, moments or implicit data, each of which can become the answer."""

from typing import Literal

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import Answer, ImplicitData, MeanSd, Quantiles
from elicitor.fitting.answers.quantiles import PERCENTILES
from elicitor.presentation.numbers import moment_lines, percentile_lines
from elicitor.study.model import Quantity

Restatement = Literal["percentiles", "moments", "implicit data"]

_FIGURES = {"percentiles": percentile_lines, "moments": moment_lines}


def restated(
    kind: Restatement,
    prior: Prior | None,
    quantity: Quantity,
    probabilities: tuple[float, ...] = PERCENTILES,
) -> Answer:
    if prior is None:
        raise ElicitorError("There is no prior yet.")
    if kind == "percentiles":
        return Quantiles.from_prior(prior, quantity.bounds, probabilities)
    if kind == "moments":
        return MeanSd.from_prior(prior, quantity.bounds)
    return ImplicitData.from_prior(prior, quantity.bounds, quantity.counted_in, quantity.sigma)


def restated_lines(
    kind: Restatement, prior: Prior | None, quantity: Quantity
) -> tuple[list[str], bool]:
    """The figures in words, and whether they can become the answer."""
    try:
        lines, possible = restated(kind, prior, quantity).describe(quantity.units), True
    except ElicitorError as error:
        lines, possible = [str(error)], False
    if prior and prior.proper and kind in _FIGURES:
        lines = _FIGURES[kind](prior, quantity.units) + ([] if possible else lines)
    return lines, possible
