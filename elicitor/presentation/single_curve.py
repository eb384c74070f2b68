"""What one curve would cost, in place of a mixture that agrees."""

from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.presentation.sample_size import worth_of
from elicitor.study.model import Quantity


def describe_single(single: Fit, quantity: Quantity) -> str:
    """The curve's formula, what it is worth, and where it misses most."""
    figure = worth_of(quantity, single.prior)
    miss = describe_miss(single, quantity.units) or ""
    return f"{single.prior.describe()}. {figure.sentence} {miss.replace('The prior', 'It')}".strip()


def describe_one_curve(for_study: bool, misses: bool) -> str:
    """That one curve has been chosen, and whether it agrees."""
    agrees = "Only a mixture agrees with these judgements." if misses else "Here it agrees."
    return f"One curve is chosen for {'the study' if for_study else 'this answer'}. {agrees}"
