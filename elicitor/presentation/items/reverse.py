"""Regression in reverse: what the analyst's typed coefficient priors predict."""

import math
import re

import numpy as np
import scipy

from elicitor.distributions import Normal
from elicitor.distributions.link import LINKS
from elicitor.errors import ElicitorError
from elicitor.joint.regression import RegressionPrior, independent
from elicitor.numerals import exact, list_separator, percent, plain
from elicitor.presentation.chart import Axis, Chart, padded
from elicitor.presentation.entries import read_numbers
from elicitor.presentation.items.regression import RegressionPresentation
from elicitor.study.items import RelatedResponse, TypedPrior
from elicitor.study.items.regression import RegressionMethod

_TYPED = re.compile(r"(normal|n|dnorm)?\s*\(?([^()]*)\)?", re.IGNORECASE)
_MILLION = math.log(1e6)


def read_typed(text: str, term: str = "") -> TypedPrior:
    """`Normal(mean, sd)`, or `dnorm(mean, precision)` as in BUGS and JAGS."""
    match = _TYPED.fullmatch(text.strip()) if len(text) < 200 else None
    if not match or len(numbers := read_numbers(match[2])) != 2:
        raise ElicitorError(
            "Write Normal(mean, sd), such as Normal(0, 1000), or dnorm(mean, precision)."
        )
    mean, spread = numbers
    is_precision = (match[1] or "").lower() == "dnorm" and spread > 0
    return TypedPrior(mean, spread**-0.5 if is_precision else spread, term)


def write_typed(typed: TypedPrior) -> str:
    return f"Normal({exact(typed.mean)}{list_separator()}{plain(typed.sd, 6)})"


def typed_prior(method: RegressionMethod) -> RegressionPrior | None:
    """The typed priors together, once every coefficient has one."""
    by_term = {typed.term: typed for typed in method.item.typed}
    design = method.layout.design
    chosen = [by_term.get(term.name) or by_term.get("") for term in design.terms]
    if None in chosen:
        return None
    priors = [Normal(typed.mean, typed.sd) for typed in chosen if typed]
    return independent(design, method.item.link, priors)


def typed_chart(
    method: RegressionMethod, prior: RegressionPrior, page: int, coverage: float
) -> Chart:
    blank = RelatedResponse("", "", coverage=coverage)
    values = RegressionPresentation(method).values(page, prior, blank)
    axis = RegressionPresentation(method).axis(values)
    if prior.link == "poisson" and max(values) > 1e3 * min(values):
        span = max(min(values), 1e-100) / 10, min(max(values), 1e100) * 10
        axis = Axis(span, axis.title, log=True)
    elif prior.link == "logistic":
        # Curves that cling to 0 and 1 would be hidden by the frame.
        axis = axis._replace(span=padded(*axis.span, 0.03))
    chart = RegressionPresentation(method).plot(page, prior, blank, axis)
    chart.title = f"{chart.title}, under the typed priors"
    return chart


def predictions(
    method: RegressionMethod, prior: RegressionPrior, response: RelatedResponse
) -> list[str]:
    """How far-fetched the responses are that `prior` expects, averaged over the points asked."""
    rows = method.layout.rows
    mean, sd = prior.linear(np.array(list(rows.values())))

    def outside(low: float, high: float) -> str:
        tails = scipy.special.ndtr((low - mean) / sd) + scipy.special.ndtr((mean - high) / sd)
        return percent(max(float(tails.mean()), 1e-9))

    sentences = []
    if prior.link == "logistic":
        sentences.append(
            f"These priors give a {outside(-math.log(99), math.log(99))} chance that the "
            "probability is below 1% or above 99%."
        )
    elif prior.link == "poisson":
        sentences.append(
            f"These priors give a {outside(-_MILLION, _MILLION)} chance that the response is "
            "below one millionth or above a million."
        )
    else:
        low, high = (method.show(mean[0] + side * 0.67449 * sd[0]) for side in (-1, 1))
        sentences.append(
            f"These priors give an even chance that the baseline response is below {low} or "
            f"above {high}."
        )
    said = [value for key in rows for value in response.judgement(key).values]
    if len(set(said)) > 1 and np.isfinite(ends := LINKS[prior.link].forward(said)).all():
        sentences.append(
            f"They give a {outside(ends.min(), ends.max())} chance that it is outside all that "
            f"was judged, which runs from {method.show(min(said))} to {method.show(max(said))}."
        )
    return sentences
