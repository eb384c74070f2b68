"""Questions that test a fitted prior against the expert's own sense of it."""

import math
from typing import NamedTuple

from elicitor.distributions import Prior
from elicitor.fitting.answers import Blend, Stated
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import exact, significant, with_units
from elicitor.study.fits import refitted
from elicitor.study.model import Quantity, Response

_LEVELS = (0.05, 0.25, 0.5, 0.75, 0.95)
BET = "You win a prize if you are right. Which would you rather bet on?"


class Reply(NamedTuple):
    text: str
    #: What the reply says is wrong with the prior. Empty if the two agree.
    advice: str = ""


EVEN = Reply("No preference")


class Check(NamedTuple):
    text: str
    replies: tuple[Reply, ...]
    #: The values that it is about.
    cuts: tuple[float, ...]
    #: Seeing equal areas would give a bet away, so only the tails are shown on the curve.
    shows_curve: bool
    #: Its line in the history.
    summary: str
    #: The curve that it is drawn from.
    prior: Prior


def checks_of(quantity: Quantity, response: Response) -> list[Check]:
    """The checks of an answer. They ask the expert to revise, so they use only a curve that agrees
    with the answer, whichever the analyst chose. They suppose that there is some effect.
    """
    if isinstance(response.answer, Blend):
        parts = [
            part
            for part in response.answer.components
            if not (isinstance(part.answer, Stated) and part.answer.prior.atoms)
        ]
        if len(parts) != 1:
            return []
        response = Response(response.expert, response.round, parts[0].answer, parts[0].options)
    for options in (response.options, FitOptions()):
        if (fit := refitted(quantity, response, options)) and not describe_miss(fit):
            return checks(fit, quantity.units)
    return []


def checks(fit: Fit, units: str) -> list[Check]:
    """Two bets that the prior makes even, then its tails. A point mass has no even bets."""
    if (prior := fit.prior).atoms or not prior.proper:
        return []
    # Even a prior that agrees may be two points out, so the expert's own values come first.
    said = {round(each.stated, 6): each.high for each in fit.agreements if each.low == -math.inf}
    values = [said[level] if level in said else _rounded(prior, level) for level in _LEVELS]
    lowest, low, median, high, highest = (with_units(exact(value), units) for value in values)
    return [
        Check(
            BET,
            median_replies(median),
            (values[2],),
            False,
            f"Even bet on below or above {median}",
            prior,
        ),
        Check(
            BET,
            range_replies(low, high),
            (values[1], values[3]),
            False,
            f"Even bet on inside or outside {low} to {high}",
            prior,
        ),
        Check(
            f"Your answers give 1 chance in 20 that it is below {lowest}, and 1 in 20 that it is "
            f"above {highest}. Does that seem right?",
            (
                Reply("Those are more likely", "Then move your extremes further out."),
                Reply("About right"),
                Reply("Those are less likely", "Then bring your extremes further in."),
            ),
            (values[0], values[4]),
            True,
            f"1 in 20 below {lowest} and 1 in 20 above {highest}",
            prior,
        ),
    ]


def median_replies(median: str) -> tuple[Reply, ...]:
    return (
        Reply(f"It is below {median}", f"Then your middle value should be below {median}."),
        EVEN,
        Reply(f"It is above {median}", f"Then your middle value should be above {median}."),
    )


def range_replies(low: str, high: str) -> tuple[Reply, ...]:
    return (
        Reply(
            f"It is between {low} and {high}",
            "Then you are surer than your answers say. Bring them closer together.",
        ),
        EVEN,
        Reply(
            "It is outside that range",
            "Then you are less sure than your answers say. Move them further apart.",
        ),
    )


def _rounded(prior: Prior, level: float) -> float:
    """The quantile, with as few digits as keep its probability within half a point."""
    value = float(prior.ppf(level))
    for digits in range(2, 13):
        short = significant(value, digits)
        if math.isfinite(short) and abs(prior.cdf(short) - level) <= 0.005:
            return short
    return value
