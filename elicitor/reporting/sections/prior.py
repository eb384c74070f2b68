"""The prior that a quantity ends with."""

import math
from functools import partial

from elicitor.distributions import Prior, parts_of
from elicitor.fitting.ranking import missing_moments
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss, range_name
from elicitor.likelihoods import LIKELIHOODS
from elicitor.numerals import fixed, percent, with_units
from elicitor.panel.comparison import outline
from elicitor.presentation.chart import Chart, Rule
from elicitor.presentation.densities import prior_chart
from elicitor.presentation.numbers import point_text
from elicitor.presentation.readback import read_back_for
from elicitor.presentation.sample_size import Worth
from elicitor.reporting.document import Document
from elicitor.reporting.sections.findings import Findings
from elicitor.study.derive import FinalPrior
from elicitor.study.model import Quantity
from elicitor.study.sources import moments_of

PERCENTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
_MOST_PARTS_SHOWN, _MOST_CURVES, _MOST_COLUMNS = 4, 30, 5


def formula(quantity: Quantity, prior: Prior) -> str:
    if quantity.kind == "event":
        return f"A chance of {percent(prior.mean)}"
    if (parts := len(parts_of(prior))) > _MOST_PARTS_SHOWN:
        return f"A mixture of {parts} components"
    return prior.describe().replace("] + ", "]\n+ ")


def worth_words(quantity: Quantity, prior: Prior, worth: Worth) -> str:
    basis = worth.basis
    needs_sigma = LIKELIHOODS[worth.data].needs_sigma and quantity.sigma is None
    if worth.size is None and needs_sigma and prior.proper:
        basis = "It is not counted in observations, as the sd of one observation was not given."
    return f"{worth.sentence} {basis}"


def add_prior(document: Document, found: Findings, quantity: Quantity, final: FinalPrior) -> None:
    prior = final.prior
    curve = prior.proper and quantity.kind != "event"
    if curve:
        document.add(_chart(found, quantity, prior))
    document.paragraph(*read_back_for(quantity, prior))
    if curve:
        _add_percentiles(document, prior, *moments_of(found.study, quantity.id, prior))
    elif quantity.kind == "event" and len(own := _own_priors(found, quantity)) > 1:
        low, high = (percent(end(each.mean for each in own)) for end in (min, max))
        document.paragraph(f"The experts’ own chances run from {low} to {high}." * (low != high))
    if final.fit:
        _add_agreement(document, final.fit, quantity.units)


def _own_priors(found: Findings, quantity: Quantity) -> list[Prior]:
    opinions = found.result(quantity).opinions.values()
    return [each.prior for each in opinions if each.prior and each.prior.proper]


def _chart(found: Findings, quantity: Quantity, prior: Prior) -> Chart:
    """The prior, over each expert's own where there are several, but not a crowd."""
    own = _own_priors(found, quantity)
    chart = prior_chart(quantity, prior, own if 1 < len(own) <= _MOST_CURVES else ())
    truth = quantity.true_value
    if truth is not None and chart.x.span[0] <= truth <= chart.x.span[1]:
        chart.add(Rule(truth, text="True value"))
    return chart


def _add_percentiles(document: Document, prior: Prior, mean: float, sd: float) -> None:
    text = partial(point_text, outline(prior))
    missing = missing_moments(prior, (mean, sd))
    moments = ("–" if math.isinf(x) else text(x) for x in (mean, sd))
    document.table(
        ("Point", *map(percent, PERCENTILES), "Mean", "Sd"),
        [("Value", *map(text, prior.ppf(PERCENTILES).tolist()), *moments)],
    )
    document.paragraph(missing or "", note=True)


def _add_agreement(document: Document, fit: Fit, units: str) -> None:
    """A column for each judgement, which keeps a quantity to about a page."""
    for where, part in fit.judged.items():
        for start in range(0, len(part.agreements), _MOST_COLUMNS):
            some = part.agreements[start : start + _MOST_COLUMNS]
            ranges = (with_units(range_name(each.low, each.high), units) for each in some)
            document.table(
                (f"{where}, chance" if where else "Chance", *ranges),
                [
                    ("As stated", *(percent(each.stated) for each in some)),
                    ("In the prior", *(percent(each.fitted) for each in some)),
                    ("Miss (points)", *(points(each.miss) for each in some)),
                ],
            )
    document.paragraph(describe_miss(fit, units) or "")
    document.paragraph(*fit.assumptions, note=True)


def points(miss: float) -> str:
    return fixed(100 * miss, 1)
