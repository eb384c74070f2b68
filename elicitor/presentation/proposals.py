"""Priors that are offered in place of an answer, each with the words for where it came from."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from elicitor.distributions import Bounds, Prior
from elicitor.errors import located
from elicitor.fitting.answers import Stated
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.kinds import on_own_scale
from elicitor.fitting.mixtures.approximate import approximate
from elicitor.io.draws import Draws
from elicitor.numerals import exact
from elicitor.study.model import Quantity


class Proposal(NamedTuple):
    prior: Prior
    #: For the record, with the measured error.
    source: str
    #: Whether it was moved to the quantity's scale, as from 0 to 1 into a percentage.
    rescaled: bool = False


class FileContents(NamedTuple):
    """The parameters in a file, and how to get each one's prior."""

    names: dict[int, str]
    #: Takes a key of `names`, and whether to keep numbers that look like another scale's.
    proposal: Callable[[int, bool], Proposal]


def approximated(prior: Prior, bounds: Bounds) -> Proposal | None:
    """None for a prior that is conjugate already."""
    found = approximate(prior, lower=bounds.lower, upper=bounds.upper)
    source = f"An approximation: {found.describe()}"
    return None if found.prior is prior else Proposal(found.prior, source)


def from_draws(draws: Draws, file_name: str, quantity: Quantity) -> FileContents:
    names, bounds, whole = dict(enumerate(draws)), quantity.bounds, quantity.whole or 1

    def proposal(key: int, as_given: bool) -> Proposal:
        values, where = draws[names[key]](), f"“{names[key]:.60}” in {file_name}"
        shares = whole > 1 and not as_given and bool(((values >= 0) & (values <= 1)).all())
        if shares:
            values, where = values * whole, f"{where}, read as proportions (× {exact(whole)})"
        with located(where):
            found = approximate(values, lower=bounds.lower, upper=bounds.upper)
        return Proposal(found.prior, f"{values.size} draws of {where}: {found.describe()}", shares)

    return FileContents(names, proposal)


def from_priors(
    named: Sequence[tuple[str, Prior]], file_name: str, quantity: Quantity
) -> FileContents:
    def proposal(key: int, as_given: bool) -> Proposal:
        given = named[key][1]
        prior = given if as_given else on_own_scale(given, quantity.whole)
        with located(file_name):
            fit = fit_answer(Stated(prior), quantity.bounds)
        moved = "" if prior is given else f", and put on 0 to {exact(quantity.whole or 1)}"
        source = " ".join([f"Read from {file_name}{moved}.", *fit.assumptions])
        return Proposal(fit.prior, source.rstrip("."), bool(moved))

    return FileContents({key: name for key, (name, _) in enumerate(named)}, proposal)
