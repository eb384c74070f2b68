"""Priors stated as an estimate and the number of observations that it is worth."""

from typing import ClassVar, Self

from elicitor.distributions import Bounds, Prior, Truncated, within
from elicitor.errors import ElicitorError
from elicitor.fitting.answers.base import EXTREMES_FIRST, BaseAnswer, Question
from elicitor.fitting.answers.cells import Cells
from elicitor.fitting.answers.mean_sd import MeanSd
from elicitor.fitting.families import FAMILIES, FamilyChoice
from elicitor.fitting.judgements import require_positive
from elicitor.fitting.moments import moments_of
from elicitor.fitting.options import FitOptions
from elicitor.fitting.placement import place
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import amounts, editable
from elicitor.likelihoods import CountedIn, countable, find_countable, imaginable
from elicitor.likelihoods.data import whole_of
from elicitor.likelihoods.likelihood import Context, Likelihood
from elicitor.numerals import counted, exact, plain


def _context(kind: type[Likelihood], bounds: Bounds, value: float, sigma: float | None) -> Context:
    """A proportion that lacks a bound is taken to have a Beta's own."""
    if kind.about == "proportion" and not whole_of(bounds.limits):
        bounds = place(FAMILIES["beta"], bounds, [value]).bounds
    return Context(bounds, sigma)


def _is_positive(kind: type[Likelihood]) -> bool:
    """Whether the estimate must be above 0."""
    return bool(kind.lacks(Bounds(-1, 1)))


class ImplicitData(BaseAnswer, frozen=True, tag="implicit-data"):
    """An `estimate`, and how many `observations` of a kind of `data` it is worth.

    For "precision" the estimate is an sd and the prior is on the precision. For "normal",
    `sigma` is the sd of one observation.

    >>> el.fit(el.ImplicitData("binomial", 0.3, 20), lower=0, upper=1).prior.describe()
    'Beta(6, 14)'
    """

    data: CountedIn = "binomial"
    estimate: float | None = None
    observations: float | None = None
    sigma: float | None = None

    title = "Implicit data"
    interview = "An estimate, and the data it is worth"
    headings: ClassVar = {name: name for name in ("estimate", "observations", "data", "sigma")}
    columns = "estimate and observations"
    fixes_family = True

    @property
    def likelihood(self) -> type[Likelihood]:
        return find_countable(self.data)

    def questions(self, units: str = "") -> list[Question]:
        words = self.likelihood.counting
        subject, plural = words.estimated, words.counted
        questions = [
            Question(
                "estimate",
                "estimate",
                f"What is your estimate of the {subject}?",
                f"{EXTREMES_FIRST} Then give the value that you expect on average.",
                self.estimate,
                "number" if words.indirect else "value",
            ),
            Question(
                "observations",
                f"number of {plural}",
                f"How many {plural} is that estimate worth?",
                "Think of the size of a study that would make you this sure.",
                self.observations,
                "number",
            ),
            Question(
                "sigma",
                "sd of one observation",
                "What is the standard deviation of one observation?",
                "This is how much single measurements differ, not how unsure you are.",
                self.sigma,
                "number",
            ),
        ]
        return questions if self.likelihood.needs_sigma else questions[:2]

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        estimate, size, *sigma = self.replies_within(bounds)
        kind, words = self.likelihood, self.likelihood.counting
        require_positive(size, f"The number of {words.counted}")
        if sigma:
            require_positive(sigma[0], "The sd of one observation")
        context = _context(kind, bounds, estimate, self.sigma)
        information = kind.information(context)
        if _is_positive(kind) and not information.counts_none(estimate):
            require_positive(estimate, f"The estimate of the {words.estimated}")
        value = kind.value_of(estimate)
        prior = within(information.prior(value, size), bounds)
        assumptions = [words.assumption] if words.assumption else []
        if kind.about == "proportion" and not whole_of(bounds.limits):
            low, high = map(exact, context.bounds.limits)
            assumptions.append(
                f"The estimate is read as a proportion, with {low} as never and {high} as always."
            )
        if information.counts_none(value):
            assumptions.append("A count of 0 gives no prior, so Jeffreys' half is added to it.")
        if isinstance(prior, Truncated) and prior.mass < 0.999:
            assumptions.append(
                f"The bounds cut off part of the prior that {exact(size)} {words.counted} give, "
                "which moves its mean and narrows it."
            )
        return Fit(prior, prior.family_key, assumptions=tuple(assumptions))

    def describe(self, units: str = "") -> list[str]:
        words = self.likelihood.counting
        subject, plural = words.estimated, words.counted
        own_units = "" if words.indirect else units
        lines = amounts(own_units, (f"Estimate of the {subject}", self.estimate))
        if self.observations is not None:
            singular = plural.replace("units", "unit").removesuffix("s")
            lines.append(f"Worth {counted(self.observations, singular, plural, digits=12)}")
        sigma = self.sigma if self.likelihood.needs_sigma else None
        return lines + amounts(units, ("Sd of one observation", sigma))

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        if not {"estimate", "observations"} <= set(cells.parts) <= cls.headings.keys():
            return None
        kinds: dict[str, CountedIn] = {kind: kind for kind in countable()}
        data = cells.choice("data", kinds, "binomial")
        sigma = cells.value("sigma") if "sigma" in cells.parts else None
        return cls(data, cells.value("estimate"), cells.value("observations"), sigma)

    @classmethod
    def from_prior(
        cls, prior: Prior, bounds: Bounds, data: CountedIn | None = None, sigma: float | None = None
    ) -> Self:
        """The data that have the prior's mean and sd, rounded by too little to see."""
        mean, sd = moments_of(prior, "implicit data")
        estimate = MeanSd.from_prior(prior, bounds).mean
        data = data or imaginable(bounds)[0]
        kind = find_countable(data)
        # Until the sd of one observation is known, the prior counts as a single observation.
        sigma = (sigma or editable(sd, sd)) if kind.needs_sigma else None
        if _is_positive(kind) and mean <= 0:
            raise ElicitorError(
                f"{data.capitalize()} data need a positive {kind.counting.estimated}, but this "
                f"prior's mean is {plain(mean)}. Choose another kind of data."
            )
        size = kind.information(_context(kind, bounds, mean, sigma)).by_moments(mean, sd)
        if kind.counting.indirect:
            exactly = kind.estimate_of(mean)
            estimate = editable(exactly, min(sd / mean, 1) * exactly)
        return cls(data, estimate, editable(size, size), sigma)
