"""What every kind of data declares."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

import msgspec
import numpy as np
from msgspec.structs import force_setattr

from elicitor.distributions import Bounds, Floats, Prior
from elicitor.errors import ElicitorError
from elicitor.likelihoods.information import UnitInformation
from elicitor.likelihoods.model import Model, Spelling
from elicitor.numerals import checked, exact, plain, positive, significant

#: Above this, rounding swamps the differences between log likelihoods.
LARGEST_COUNT = 10**9
LARGEST_SIZE = 1e50
#: Finite, so that none of an impossible event has log probability 0 and not NaN.
LOG_OF_ZERO = -1e9


class Context(NamedTuple):
    """What is known of the quantity, besides its prior."""

    bounds: Bounds = Bounds()
    #: The sd of one observation.
    sigma: float | None = None
    units: str = ""
    model_scale: str | None = None
    #: The key of the data that the analyst counts the prior in.
    counted_in: str | None = None


class Counting(NamedTuple):
    """The words for a prior's worth in these data."""

    #: For the analyst, who chooses what a sample size counts.
    title: str
    #: For the expert, who gives an estimate and what it is worth.
    plain_title: str
    #: What the estimate is of.
    estimated: str
    counted: str
    #: The estimate's short name, where it is not a value of the quantity itself.
    indirect: str = ""
    #: What is then stated with the prior.
    assumption: str = ""


class Forecast(NamedTuple):
    """The words for a predicted result. They may hold {size}, {noun} and {median}."""

    title: str
    axis: str
    expectation: str
    #: The label of the size, or "" where one result has none.
    size: str = ""
    usual_size: int = 1
    #: Whether the result is in the quantity's units.
    in_units: bool = False


class ClosedForm(NamedTuple):
    """A prior predictive distribution's formulas, as `result_logpdf` and `result_cdf` are."""

    logpdf: Callable[[Floats], Floats]
    #: None where only a sum gives it.
    cdf: Callable[[Floats], Floats] | None = None


def scaled_count(count: float, factor: float, least: int = 1) -> int:
    return round(min(max(count * factor, least), LARGEST_COUNT))


def four_figures(value: float) -> float:
    return significant(value, 4)


def round_positive(value: float) -> float:
    return significant(min(max(value, 1e-20), 1e20), 2)


def whole_size(size: float) -> int:
    if not (float(size).is_integer() and size <= LARGEST_COUNT):
        raise ElicitorError(
            f"The number of observations must be a whole number up to {LARGEST_COUNT:,}, "
            f"but is {exact(size)}."
        )
    return int(size)


def about_so_many(number: float, singular: str, plural: str = "", digits: int = 2) -> str:
    """A rounded count, which is singular if it rounds to 1."""
    text = plain(number, digits)
    return f"{text} {singular if text == '1' else plural or singular + 's'}"


class Likelihood(
    msgspec.Struct, frozen=True, dict=True, omit_defaults=True, tag_field="kind",
    forbid_unknown_fields=True,
):  # fmt: skip
    """A kind of data about one quantity x. An instance is a set of data, as sufficient statistics.

    Its tag and fields are also its JSON form. A kind that declares `counting` serves sample sizes
    and implicit data, and one that declares `forecast` serves predictions.
    """

    title: ClassVar[str]
    #: What sort of quantity the data are about, which decides the bounds that suit them.
    about: ClassVar[Literal["proportion", "rate", "scale", "location"]]
    counting: ClassVar[Counting]
    forecast: ClassVar[Forecast]

    # Forms

    #: The label of each field that is typed as a number.
    labels: ClassVar[Mapping[str, str]]
    #: For each field that all stages share: its label, and the titles of its options.
    choices: ClassVar[Mapping[str, tuple[str, Mapping[str, str]]]] = {}
    #: Whether the data can be pasted as raw values, for `of_values`.
    from_values: ClassVar[bool] = False
    #: Whether the data are records from a file, which cannot be invented, dragged or staged.
    from_file: ClassVar[bool] = False

    @classmethod
    def example(cls, middle: float, spread: float, context: Context) -> Self:
        """Modest data near a prior of this middle and spread, for someone to change."""
        raise NotImplementedError

    @classmethod
    def of_values(cls, values: Iterable[float]) -> Self:
        raise NotImplementedError

    @property
    def shown(self) -> dict[str, float]:
        """The number in each labelled field."""
        return {name: getattr(self, name) for name in self.labels}

    def describe(self) -> str:
        raise NotImplementedError

    def pointing_to(self, value: float) -> Self:
        """As much data, with an estimate as near to `value` as can be."""
        raise NotImplementedError

    def times(self, factor: float) -> Self:
        """About `factor` times as much data, with about the same estimate."""
        raise NotImplementedError

    # Updating

    #: The key of the usual reference prior, where it is not the first that the bounds allow.
    reference: ClassVar[str | None] = None
    #: The kind of quantity, where such data leave no doubt of it.
    quantity_kind: ClassVar[str | None] = None
    #: Whether stages share another unknown, so that their likelihoods do not just multiply.
    has_nuisance: ClassVar[bool] = False
    #: The family that holds a belief about that unknown too.
    joint_prior: ClassVar[type[Prior] | None] = None

    @property
    def domain(self) -> tuple[float, float]:
        """The values of the quantity under which such data can arise."""
        return -math.inf if self.about == "location" else 0.0, math.inf

    @property
    def scale(self) -> object:
        """How the quantity is written. Only data on one scale can be pooled."""
        return tuple(getattr(self, name) for name in self.choices)

    @property
    def estimate(self) -> float:
        """The value that the data point to."""
        raise NotImplementedError

    @cached_property
    def confidence(self) -> tuple[Prior, Prior]:
        """Two distributions whose `cdf` and `sf` at x give the chance, were the quantity x, of
        data that point at least this high and at least this low. They differ only for counts.
        """
        raise NotImplementedError

    @property
    def step(self) -> float | None:
        """How far one more count would move the estimate, where it moves in steps."""
        return None

    def log_likelihood(self, x: Floats) -> Floats:
        """Up to a constant, for values inside the domain."""
        raise NotImplementedError

    def plus(self, other: Self) -> Self:
        """Both sets of data as one."""
        raise NotImplementedError

    def conjugate_update(self, prior: Prior) -> Prior | None:
        """The posterior in closed form, before any cut to the prior's range, if it has one."""
        return None

    def exact_update(self, prior: Prior) -> tuple[Prior, float] | None:
        """For the conjugate family itself: the posterior, and the log of the evidence.

        That is the prior's mean of the likelihood, with the constant that `log_likelihood` has.
        """
        return None

    def remark(self, posterior: Prior) -> str:
        """A sentence on what else the data show."""
        return ""

    # Sample size and implicit data

    #: Whether the sd of one observation must be given.
    needs_sigma: ClassVar[bool] = False

    @classmethod
    def lacks(cls, bounds: Bounds) -> str:
        """What a quantity would need for its prior to be counted in these data, if anything."""
        low, high = bounds.limits
        if cls.about == "proportion":
            return "" if high - low < math.inf else "a lower and an upper bound"
        return "" if cls.about == "location" or low >= 0 else "no values below 0"

    @classmethod
    def can_be_imagined(cls, bounds: Bounds) -> bool:
        """Whether an expert is offered these as implicit data."""
        if cls.about in ("rate", "scale"):
            return bounds.limits == (0, math.inf)
        return not cls.lacks(bounds)

    @classmethod
    def information(cls, context: Context) -> UnitInformation:
        """What one observation tells about the quantity."""
        raise NotImplementedError

    @classmethod
    def in_words(cls, size: float, centre: float, context: Context) -> tuple[str, str]:
        """Implicit data, for the expert; and the name of what is counted, for the analyst."""
        raise NotImplementedError

    @classmethod
    def value_of(cls, estimate: float) -> float:
        """The quantity's value, given an estimate as the expert states it."""
        return estimate

    @classmethod
    def estimate_of(cls, value: float) -> float:
        """The inverse of `value_of`."""
        return value

    # Prediction: how the result y of as much data as this depends on x. The chance of at most y
    # is a smooth step in x, about one unit wide on the variance-stabilised scale.

    #: Whether the result is a count.
    discrete: ClassVar[bool] = False

    @classmethod
    def planned(cls, size: float, sigma: float | None = None) -> Self:
        """Data of this size, whose result is yet to be seen."""
        raise NotImplementedError

    @property
    def summary(self) -> "Likelihood":
        """The data whose result is checked for conflict: these, unless they have no one result."""
        return self

    @property
    def result(self) -> float:
        return self.estimate

    @property
    def results(self) -> tuple[float, float]:
        """The least and greatest results."""
        return self.domain

    @property
    def rising(self) -> bool:
        """Whether a larger quantity gives larger results."""
        return True

    @property
    def offsets(self) -> Floats:
        """Points across the whole of one step, from its middle, on the stabilised scale."""
        return np.arange(-8.0, 9)

    def result_mean(self, x: Floats) -> Floats:
        return x

    def result_cdf(self, y: Floats, x: Floats) -> Floats:
        raise NotImplementedError

    def result_logpdf(self, y: Floats, x: Floats) -> Floats:
        """The log probability of a count, or else the log density on the stabilised scale."""
        raise NotImplementedError

    def stabilised(self, x: Floats) -> Floats:
        raise NotImplementedError

    def unstabilised(self, z: Floats) -> Floats:
        raise NotImplementedError

    def stabilised_result(self, y: Floats) -> Floats:
        """Where the step for each result lies."""
        return self.stabilised(y)

    def conjugate_predictive(self, prior: Prior) -> ClosedForm | None:
        return None

    # Exported models

    def model(self, spell: Spelling) -> Model:
        raise NotImplementedError

    def joint_model(self, spell: Spelling) -> Model:
        """The model under a Normal-Gamma prior, whose `{precision}` it may use."""
        return self.model(spell)

    # Checks for `__post_init__`

    def _count(self, field: str, name: str, least: int = 0) -> None:
        value = checked(getattr(self, field), name)
        if not (value.is_integer() and least <= value <= LARGEST_COUNT):
            raise ElicitorError(
                f"{name} must be a whole number from {least} to a billion, but is {exact(value)}."
            )
        force_setattr(self, field, int(value))

    def _number(self, field: str, name: str) -> float:
        value = checked(getattr(self, field), name)
        if abs(value) > LARGEST_SIZE:
            raise ElicitorError(f"{name} is too large at {exact(value)}. Use larger units.")
        force_setattr(self, field, value)
        return value

    def _positive(self, field: str, name: str) -> None:
        if (value := positive(self._number(field, name), name)) < 1 / LARGEST_SIZE:
            raise ElicitorError(f"{name} is too small at {exact(value)}. Use smaller units.")
