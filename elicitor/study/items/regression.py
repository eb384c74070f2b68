"""Regression: the response is judged at a baseline, then with one covariate changed at a time."""

from collections.abc import Hashable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

from elicitor.distributions import Bounds
from elicitor.distributions.link import LINKS
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.joint.regression import RegressionPrior, fit_points, pool_regressions, shared_error
from elicitor.joint.terms import Categorical, Continuous, Design
from elicitor.numerals import exact
from elicitor.study.items.method import Page, RelatedMethod, RelatedQuestion
from elicitor.study.items.records import (
    Category,
    Judgement,
    RelatedRecord,
    RelatedResponse,
    StoredJoint,
    check_categories,
    check_values,
)
from elicitor.study.record import Record, check_list

BASELINE, TOGETHER = "baseline", "together"
LINK_TITLES = {
    "linear": "An average (linear)",
    "logistic": "A probability (logistic)",
    "poisson": "A count or rate (Poisson)",
}

_MOST_POINTS = 200


MOST_COVARIATES = 30


class Covariate(Record, frozen=True):
    """A continuous covariate is asked about at `values`, and otherwise held at `reference`.

    A categorical one is held at its first level.
    """

    id: str
    name: str
    shape: Literal["straight", "piecewise", "categorical"] = "straight"
    reference: float | None = None
    values: tuple[float, ...] = ()
    levels: tuple[Category, ...] = ()

    def __post_init__(self) -> None:
        check_values(self.values)
        check_values([self.reference or 0])
        check_categories(self.levels, "levels")


class TypedPrior(Record, frozen=True):
    """The analyst's own Normal prior for one coefficient, or with no `term` for all the rest."""

    mean: float
    sd: float
    term: str = ""

    def __post_init__(self) -> None:
        if not (1e-40 < self.sd < 1e40 and abs(self.mean) < 1e40):
            raise ElicitorError("The sd or precision must be above 0, and both numbers below 1e40.")


class Regression(RelatedRecord, frozen=True, tag="regression"):
    """`name` and `units` are those of the response."""

    KIND = "Regression"
    TERMS = ("link", "units", "covariates")

    link: Literal["linear", "logistic", "poisson"] = "linear"
    units: str = ""
    covariates: tuple[Covariate, ...] = ()
    typed: tuple[TypedPrior, ...] = ()

    def __post_init__(self) -> None:
        check_list([each.id for each in self.covariates], "covariates", MOST_COVARIATES)
        check_list([each.name for each in self.covariates], "covariates", MOST_COVARIATES)


class _Point(NamedTuple):
    question: RelatedQuestion
    value: float | str


class Layout:
    """All that follows from the covariates alone. It is kept, as a drag does not change it."""

    def __init__(self, covariates: tuple[Covariate, ...]) -> None:
        self.covariates = covariates
        self.design = Design(map(_term_maker, covariates))
        self.points = [_points(each) for each in covariates]
        self.baseline: dict[str, Any] = {each.name: _reference(each) for each in covariates}
        #: Each covariate's value for each question, by key.
        self.settings = settings = {BASELINE: self.baseline} | {
            point.question.key: self.baseline | {covariate.name: point.value}
            for covariate, points in zip(covariates, self.points, strict=True)
            for point in points
        }
        if len(settings) > _MOST_POINTS:
            raise ElicitorError(
                f"At most {_MOST_POINTS} points can be asked, not {len(settings)}. Remove some."
            )
        #: The row of the design matrix for each question, by key.
        self.rows = dict(zip(settings, self.design.matrix(list(settings.values())), strict=True))
        self.pages = [self._page(page) for page in range(len(covariates))]

    def _page(self, page: int) -> Page:
        name = self.covariates[page].name
        others = [setting_words(other, at) for other, at in self.baseline.items() if other != name]
        held = f" Suppose that {'; '.join(others)}." if others else ""
        prompt = f"What do you expect at each value of {name}?{held}"
        return Page(name, prompt, [point.question for point in self.points[page]])


layout_of = lru_cache(maxsize=64)(Layout)


def _reference(covariate: Covariate) -> float | str | None:
    if covariate.shape == "categorical":
        return covariate.levels[0].name if covariate.levels else None
    return covariate.reference


def _values(covariate: Covariate) -> list[float]:
    return sorted(x for x in {*covariate.values, covariate.reference} if x is not None)


def _term_maker(covariate: Covariate) -> Continuous | Categorical:
    if covariate.shape == "categorical":
        if len(covariate.levels) < 2:
            raise IncompleteError(f"Give “{covariate.name}” two or more levels.")
        return Categorical(covariate.name, [level.name for level in covariate.levels])
    if covariate.reference is None:
        raise IncompleteError(f"Give “{covariate.name}” a baseline: a typical value.")
    if len(values := _values(covariate)) < 2:
        raise IncompleteError(
            f"One value of “{covariate.name}” cannot determine its slope. Give it another."
        )
    return Continuous(covariate.name, values[1:-1] if covariate.shape == "piecewise" else ())


def setting_words(name: str, value: float | str) -> str:
    return f"{name} is {value if isinstance(value, str) else exact(value)}"


def _points(covariate: Covariate) -> list[_Point]:
    places: list[tuple[str, float, float | str]]
    if covariate.shape == "categorical":
        places = [(level.id, place, level.name) for place, level in enumerate(covariate.levels)]
    else:
        places = [(repr(value + 0.0), value, value) for value in _values(covariate)]
    points = []
    for id_, position, value in places:
        key, title = f"{covariate.id}:{id_}", setting_words(covariate.name, value)
        if value == _reference(covariate):
            key, title = BASELINE, f"{title} (baseline)"
        points.append(_Point(RelatedQuestion(key, title, position), value))
    return points


class RegressionMethod(RelatedMethod[Regression, RegressionPrior]):
    purpose = "How a response changes with covariates, such as risk with age and smoking."
    pooling = "mixed with {weights}, as the Normal with that mixture's mean and covariance"

    @property
    def bounds(self) -> Bounds:
        return LINKS[self.item.link].bounds

    @property
    def in_percent(self) -> bool:
        return self.item.link == "logistic"

    @property
    def units(self) -> str:
        return "" if self.in_percent else self.item.units

    @property
    def premises(self) -> dict[str, Hashable]:
        baselines: dict[str, Hashable] = {
            f"baseline:{each.id}": next((level.id for level in each.levels), None)
            if each.shape == "categorical"
            else each.reference
            for each in self.item.covariates
        }
        return super().premises | {"kind of response": self.item.link} | baselines

    @cached_property
    def layout(self) -> Layout:
        if not self.item.covariates:
            raise IncompleteError("Add a covariate: something that the response depends on.")
        return layout_of(self.item.covariates)

    def check_setup(self) -> None:
        _ = self.layout

    @cached_property
    def pages(self) -> Sequence[Page]:
        return self.layout.pages

    @cached_property
    def questions(self) -> dict[str, RelatedQuestion]:
        # What is known of a half-made covariate must not hide the others' questions.
        asked = {p.question.key: p.question for c in self.item.covariates for p in _points(c)}
        together = RelatedQuestion(TOGETHER, "Two points on the same side", None, ("probability",))
        return asked | {BASELINE: RelatedQuestion(BASELINE, "Baseline"), TOGETHER: together}

    def check(self, judgement: Judgement) -> None:
        super().check(judgement)
        if judgement.probability is not None:
            shared_error(judgement.probability)

    def derive(self, response: RelatedResponse) -> RegressionPrior:
        layout, estimates = self.layout, self.estimates(response, every=False)
        if not estimates:
            raise IncompleteError("Give a low, a high and a middle value at each point.")
        matrix = np.array([layout.rows[key] for key in estimates])
        same_side = response.judgement(TOGETHER).probability
        return fit_points(
            layout.design,
            self.item.link,
            matrix,
            list(estimates.values()),
            0.5 if same_side is None else same_side,
        )

    def pool(self, priors: Sequence[RegressionPrior], weights: Sequence[float]) -> RegressionPrior:
        return pool_regressions(priors, weights)

    def store(self, prior: RegressionPrior) -> StoredJoint:
        return StoredJoint.of(prior.mean, prior.factor, prior.misses, assumptions=prior.assumptions)

    def restore(self, stored: StoredJoint) -> RegressionPrior:
        design, misses = self.layout.design, stored.arrays[2]
        size = len(design.terms)
        mean, factor = stored.array(0, size), stored.array(1, size, size)
        return RegressionPrior(design, self.item.link, mean, factor, misses, stored.assumptions)
