"""A quantity judged in each of some scenarios, or at values of another quantity."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from msgspec.structs import replace

from elicitor.distributions import Bounds, Mixture, Prior
from elicitor.distributions.link import Link
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.options import FitOptions
from elicitor.joint.conditioning import (
    ConditionalPrior,
    adds_up,
    fit_conditional,
    fit_scenarios,
    pool_conditionals,
)
from elicitor.joint.estimate import Estimate, fitted
from elicitor.numerals import exact, with_units
from elicitor.study.items.method import (
    INTERVAL,
    Offer,
    Page,
    RelatedMethod,
    RelatedQuestion,
    SingleMethod,
)
from elicitor.study.items.records import (
    Category,
    Curves,
    Judgement,
    RelatedRecord,
    RelatedResponse,
    StoredJoint,
    check_categories,
    check_values,
)


class Scenarios(RelatedRecord, frozen=True, tag="scenarios"):
    KIND = "Scenarios"
    TERMS = ("units", "bounds", "scenarios", "fit")

    units: str = ""
    bounds: Bounds = Bounds()
    scenarios: tuple[Category, ...] = ()
    fit: Curves = "agreeing"

    def __post_init__(self) -> None:
        check_categories(self.scenarios, "scenarios")


class Conditional(RelatedRecord, frozen=True, tag="conditional"):
    """A quantity judged at `values` of the quantity whose id is `given`."""

    KIND = "Given another quantity"
    TERMS = ("units", "bounds", "given", "values")

    units: str = ""
    bounds: Bounds = Bounds()
    given: str | None = None
    values: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        check_values(self.values)

    @property
    def quantity_ids(self) -> tuple[str, ...]:
        return () if self.given is None else (self.given,)


class ScenariosMethod(SingleMethod[Scenarios]):
    purpose = "A quantity that is easier to judge in each of a few scenarios."

    @property
    def premises(self) -> dict[str, Hashable]:
        return super().premises | {"bounds": self.bounds}

    def check_setup(self) -> None:
        if len(self.item.scenarios) < 2:
            raise IncompleteError(
                "Name two or more scenarios, exactly one of which will come true."
            )

    @cached_property
    def pages(self) -> Sequence[Page]:
        questions = [
            RelatedQuestion(scenario.id, scenario.name, -row, (*INTERVAL, "probability"))
            for row, scenario in enumerate(self.item.scenarios)
        ]
        prompt = "What do you expect in each scenario? Then type how likely each scenario is."
        return [Page(self.title, prompt, questions)]

    def check(self, judgement: Judgement) -> None:
        super().check(judgement)
        if not 0 <= (judgement.probability or 0) <= 1:
            raise ElicitorError("A probability is from 0% to 100%.")

    def scenario_prior(self, judged: Estimate) -> Prior:
        components = 1 if self.item.fit == "one-curve" else None
        return fitted(judged, self.bounds, FitOptions(components=components))

    def derive(self, response: RelatedResponse) -> Mixture:
        scenarios = {}
        for key, judged in self.estimates(response).items():
            title = self.questions[key].title
            if (chance := response.judgement(key).probability) is None:
                raise IncompleteError(f"Type the probability of the scenario “{title}”.")
            scenarios[title] = chance, self.scenario_prior(judged)
        lower, upper = self.bounds.lower, self.bounds.upper
        return fit_scenarios(scenarios, lower=lower, upper=upper)

    def offer(self, response: RelatedResponse) -> Offer | None:
        said = [response.judgement(key) for key in self.questions]
        chances = [each.probability for each in said if each.probability is not None]
        if len(chances) < len(said) or not any(chances) or adds_up(chances):
            return None
        rescaled = [
            replace(each, probability=round(chance / sum(chances), 4))
            for each, chance in zip(said, chances, strict=True)
        ]
        return Offer("Scale to 100%", rescaled)


class ConditionalMethod(RelatedMethod[Conditional, ConditionalPrior]):
    purpose = "A quantity that is easier to judge once another, already elicited, is known."
    pooling = "mixed with {weights} at each value, keeping that mixture's mean and sd"

    @property
    def premises(self) -> dict[str, Hashable]:
        return super().premises | {"bounds": self.bounds, "given quantity": self.item.given}

    def check_setup(self) -> None:
        if self.item.given is None:
            raise IncompleteError("Choose the quantity that this one depends on.")
        if len(self.item.values) < 2:
            raise IncompleteError("Give two or more values of it, at which to judge this one.")

    @cached_property
    def given(self) -> tuple[str, str]:
        """The given quantity's name and units."""
        if self.item.given is None:
            return "", ""
        quantity = self.study.quantity(self.item.given)
        return quantity.title, quantity.units

    @cached_property
    def pages(self) -> Sequence[Page]:
        name, units = self.given
        questions = [
            RelatedQuestion(repr(x + 0.0), f"{name} is {with_units(exact(x), units)}", x)
            for x in sorted(self.item.values)
        ]
        return [Page(self.title, f"What do you expect if {name} takes each value?", questions)]

    def derive(self, response: RelatedResponse) -> ConditionalPrior:
        said = {float(key): each.values for key, each in self.estimates(response).items()}
        given = self.margin(self.item.given or "")
        lower, upper = self.bounds.lower, self.bounds.upper
        return fit_conditional(given, said, lower=lower, upper=upper, coverage=response.coverage)

    def pool(
        self, priors: Sequence[ConditionalPrior], weights: Sequence[float]
    ) -> ConditionalPrior:
        return pool_conditionals(priors, weights)

    def store(self, prior: ConditionalPrior) -> StoredJoint:
        """The given quantity is accepted as the quantity that it is."""
        return StoredJoint.of([prior.values, prior.means, prior.sds])

    def restore(self, stored: StoredJoint) -> ConditionalPrior:
        given = self.margin(self.item.given or "")
        rows = stored.array(0, 3, len(self.item.values))
        return ConditionalPrior(given, Link(self.bounds), *rows)

    def single(self, prior: ConditionalPrior) -> tuple[str, Prior]:
        return self.title, prior.overall
