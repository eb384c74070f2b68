"""Shares that sum to one: each is judged alone, then all are made one Dirichlet."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal

from elicitor.distributions import Beta
from elicitor.errors import IncompleteError
from elicitor.joint.shares import UNIT, SharesPrior, fit_shares, pool_shares
from elicitor.study.items.method import Page, RelatedMethod, RelatedQuestion
from elicitor.study.items.records import (
    Category,
    RelatedRecord,
    RelatedResponse,
    StoredJoint,
    check_categories,
)


class Shares(RelatedRecord, frozen=True, tag="shares"):
    KIND = "Shares"
    TERMS = ("categories", "strength")

    categories: tuple[Category, ...] = ()
    strength: Literal["closest", "cautious"] = "closest"

    def __post_init__(self) -> None:
        check_categories(self.categories, "categories")


class SharesMethod(RelatedMethod[Shares, SharesPrior]):
    purpose = "Shares that sum to one, such as the patients in each grade of severity."
    pooling = "mixed with {weights}, as the Dirichlet with that mixture's means and variance"
    bounds = UNIT
    in_percent = True

    def check_setup(self) -> None:
        if len(self.item.categories) < 2:
            raise IncompleteError("Name two or more categories that together cover every case.")

    @cached_property
    def pages(self) -> Sequence[Page]:
        questions = [
            RelatedQuestion(category.id, category.name, -row)
            for row, category in enumerate(self.item.categories)
        ]
        return [Page(self.title, "What share falls in each category?", questions)]

    def derive(self, response: RelatedResponse) -> SharesPrior:
        said = {self.questions[key].title: e.values for key, e in self.estimates(response).items()}
        return fit_shares(said, coverage=response.coverage, strength=self.item.strength)

    def pool(self, priors: Sequence[SharesPrior], weights: Sequence[float]) -> SharesPrior:
        return pool_shares(priors, weights)

    def store(self, prior: SharesPrior) -> StoredJoint:
        return StoredJoint.of(prior.alpha, [(beta.alpha, beta.beta) for beta in prior.judged])

    def restore(self, stored: StoredJoint) -> SharesPrior:
        names = tuple(category.name for category in self.item.categories)
        judged = tuple(Beta(*each) for each in stored.array(1, len(names), 2).tolist())
        return SharesPrior(names, stored.array(0, len(names)), judged)
