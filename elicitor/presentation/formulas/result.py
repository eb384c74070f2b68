"""What a formula gives, how that compares with a direct judgement, and which input matters."""

import math

from msgspec.structs import replace

from elicitor.analysis.formulas.inputs import Inputs
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import with_units
from elicitor.presentation.chart import Axis, Chart, empty_chart
from elicitor.presentation.colours import GIVEN, PRIOR
from elicitor.presentation.densities import Density, overlaid, quantity_axis
from elicitor.presentation.formulas.ranking import (
    Bar,
    left_out,
    ranked,
    ranking_chart,
    supported,
    whole_percent,
)
from elicitor.presentation.numbers import centre
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.presentation.readback import read_back
from elicitor.study.formulas import Workings
from elicitor.study.model import DerivedPrior, Quantity
from elicitor.study.recipes.formula import FormulaRecipe, require_within
from elicitor.study.sources import Sources

#: A result whose 95% point is this many times its 5% point is drawn on a log axis.
_WIDE = 20
#: What each prior gives to the central 90% of the other, where they agree.
_AGREEING = 0.7
_NO_RANKING = "Once the formula has two uncertain inputs, they are ranked here."


class Outcome:
    """One formula over the priors in `sources`."""

    def __init__(self, sources: Sources, derived: DerivedPrior, rough: bool = False) -> None:
        assert isinstance(derived.recipe, FormulaRecipe)
        self.derived, self._workings = derived, Workings(sources, rough)
        self.result = self._workings.result(derived.recipe)
        self.prior = require_within(self.result.prior, derived.bounds)
        #: The prior of the whole as it was judged directly, or else why there is none.
        self.direct: Prior | None = None
        self._no_direct = ""
        if derived.recipe.direct:
            try:
                self.direct = sources.source(derived.recipe.direct)
            except ElicitorError as error:
                self._no_direct = f"There is no direct judgement to check it against. {error}"
            if self.direct and not self.direct.proper:
                self.direct = None

    def parts(self) -> list[Part]:
        return [*self.distribution(), Sentence(self.finding()), self.about_percentages()]

    def ranking(self) -> list[Part]:
        """`what_matters`, or else why there is nothing to rank."""
        return self.what_matters() or [empty_chart(_NO_RANKING)]

    def about_percentages(self) -> Sentence:
        return Sentence(percent_note(self._workings, self.result.inputs), "note")

    def distribution(self) -> list[Part]:
        *said, tails = read_back(self.prior, self.derived.units)
        return [
            Sentence(" ".join(said) or tails, "headline"),
            self.chart(),
            Sentence(" ".join([tails] * bool(said) + [self.moments()]), "note"),
            Sentence(self.check()),
        ]

    def what_matters(self) -> list[Part]:
        bars = self.bars()
        if len(bars) < 2 or not any(bar.value for bar in bars):
            return []
        shared = "variance" if self.result.shared == "variance" else "variance in rank"
        title = f"Share of {shared} removed by knowing it"
        axis = Axis((0, min(1.3 * max(bar.value for bar in bars), 1.09)), title, percent=True)
        notes = [self._about_shares(), left_out(bars), self.about_percentages().text]
        return [
            Sentence(self.finding(), "headline"),
            ranking_chart(f"What the uncertainty in “{self.derived.title}” comes from", axis, bars),
            Sentence(" ".join(filter(None, notes)), "note"),
        ]

    def bars(self) -> list[Bar]:
        shares = self.result.shares
        bars = [Bar(name, share, whole_percent(share)) for name, share in shares.items()]
        for name, keys in linked_groups(self.result.inputs).items():
            bars.append(Bar(name, share := shares[keys], whole_percent(share), group=True))
        return ranked(bars)

    def table(self) -> Table:
        rows = [(bar.name, bar.text) for bar in self.bars()]
        return Table(f"Shares of {self.derived.title}", ("Input", "Share"), rows)

    def finding(self) -> str:
        for name, share in self.result.shares.items():
            if share and len(self.result.shares) > 1:
                return f"“{name}” matters most, with {whole_percent(share)} of the uncertainty."
        return ""

    def chart(self) -> Chart:
        priors = [self.prior, *filter(None, [self.direct])]
        axis = quantity_axis(on_suitable_axis(self.derived, priors), priors)
        densities = [Density(prior, axis) for prior in priors]
        chart = overlaid(f"“{self.derived.title}”, from its parts", axis, densities)
        chart.add(*densities[0].marks(PRIOR, "From the parts" * bool(self.direct), fill=True))
        for density in densities[1:]:
            chart.add(*density.marks(GIVEN, "Judged directly", dashed=True))
        return chart

    def moments(self) -> str:
        prior, errors = self.prior, self.result.errors
        if math.isinf(prior.mean):
            return "It has no mean: a divisor can be near 0, or a tail is too heavy."
        low, high = prior.ppf([0.25, 0.75]).tolist()
        mean = with_units(supported(prior.mean, errors["mean"], high - low), self.derived.units)
        if math.isinf(prior.sd):
            return f"The mean is {mean}. Its tail is too heavy for a standard deviation."
        sd = f", and the standard deviation {supported(prior.sd, errors['sd'])}" * bool(prior.sd)
        return f"The mean is {mean}{sd}."

    def check(self) -> str:
        """The direct judgement beside the result."""
        if not self.direct:
            return self._no_direct
        median, interval = centre(self.direct)
        own, others = _held(self.prior, self.direct), _held(self.direct, self.prior)
        lower, upper = self.direct.ppf([0.25, 0.75]).tolist()
        side = (
            "higher" if (middle := self.prior.ppf(0.5)) > upper else "lower" * bool(middle < lower)
        )
        if min(own, others) >= _AGREEING:
            verdict = "The two broadly agree."
        elif side:
            verdict = f"They disagree: the parts point {side}. Ask which the experts trust."
        else:
            spread = "more" if own < others else "less"
            verdict = f"The parts leave {spread} room for doubt. Ask which the experts trust."
        return (
            f"Judged directly, its median is {with_units(median, self.derived.units)} and its 90% "
            f"interval {interval}. The parts give that interval {whole_percent(own)}. {verdict}"
        )

    def _about_shares(self) -> str:
        if linked_groups(self.result.inputs):
            return "Inputs that move together tell of each other, so their shares overlap."
        rest = 1 - sum(self.result.shares.values())
        return f"The other {whole_percent(rest)} comes from inputs acting together." * (rest > 0.03)


def _held(prior: Prior, other: Prior) -> float:
    """The probability that `prior` gives to the other's central 90%."""
    low, high = other.ppf([0.05, 0.95]).tolist()
    return float(prior.cdf(high) - prior.cdf(low) + prior.atoms.get(low, 0))


def on_suitable_axis(quantity: Quantity, priors: list[Prior]) -> Quantity:
    """Products are often so skewed that only a log axis shows them."""
    if all(prior.support[0] >= 0 and not prior.atoms for prior in priors):
        low, high = priors[0].ppf([0.05, 0.95]).tolist()
        if high > _WIDE * low > 0:
            return replace(quantity, log_axis=True)
    return quantity


def linked_groups(inputs: Inputs) -> dict[str, list[str]]:
    """The keys of each set of inputs that depend on each other, by a name for it."""
    sets: dict[str, list[str]] = {}
    for key, cluster in inputs.clusters.items():
        sets.setdefault(cluster, []).append(key)
    return {_name_of(inputs, keys): keys for keys in sets.values() if len(keys) > 1}


def _name_of(inputs: Inputs, keys: list[str]) -> str:
    members = [inputs.by_key[key] for key in keys]
    joint = members[0].joint
    if joint and joint.title and all(each.joint for each in members):
        return f"{joint.title} (all)"
    return " + ".join(each.title for each in members)


def percent_note(workings: Workings, inputs: Inputs) -> str:
    """A percentage counts from 0 to 100 in a formula, which is easily forgotten."""
    keys = [key for key in inputs.by_key if workings.names.in_percent(workings.mentions[key])]
    names = ", ".join(f"“{inputs.by_key[key].title}”" for key in keys[:3])
    return f"In percent, from 0 to 100: {names}. Divide by 100 for a proportion." * bool(keys)
