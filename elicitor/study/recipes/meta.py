"""The meta-analytic-predictive prior from past studies."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from msgspec.structs import replace

from elicitor.analysis.meta.analysis import USUAL_DEGREE, Degree, MetaAnalysis, meta_analyse
from elicitor.analysis.meta.evidence import StudyData, checked_studies, evidence_of
from elicitor.analysis.meta.priors import require_mean, require_tau
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError, IncompleteError, known_fields
from elicitor.likelihoods import Binomial, NormalData, Poisson, RatioEstimate
from elicitor.numerals import counted
from elicitor.study.recipes.base import Find, Recipe, Terms, Title
from elicitor.study.record import Record

if TYPE_CHECKING:
    from elicitor.study.sources import Sources

#: The kinds of quantity that each kind of data can be about, with the usual one first.
_KINDS = {
    Binomial: ("proportion", "percentage"),
    Poisson: ("rate", "amount"),
    NormalData: ("difference", "amount", "rate", "proportion", "percentage"),
    RatioEstimate: ("ratio",),
}


class PastStudy(Record, frozen=True):
    #: Usually a citation.
    label: str
    data: StudyData
    left_out: bool = False


class MetaInputs(NamedTuple):
    studies: tuple[StudyData, ...]
    tau: Prior | Degree
    mean: Prior | None
    sigma: float | None

    @property
    def analysis(self) -> MetaAnalysis:
        return meta_analyse(self.studies, self.tau, self.mean, sigma=self.sigma)


class MetaRecipe(Recipe, frozen=True, tag="meta-analytic"):
    TITLE = "From past studies"
    PURPOSE = "What a meta-analysis of past studies predicts for one more like them."
    LIKE_SOURCE = False

    studies: tuple[PastStudy, ...] = ()
    #: The heterogeneity's prior is that of the source `tau_source`, else `tau`, else this in words.
    degree: Degree = USUAL_DEGREE
    tau: Prior | None = None
    tau_source: str | None = None
    #: On the scale of the link. With None, a vague one.
    mean: Prior | None = None

    def __post_init__(self) -> None:
        if self.studies:
            checked_studies([each.data for each in self.studies])
        if self.tau is not None:
            require_tau(self.tau)
        if self.mean is not None:
            require_mean(self.mean)

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        known_fields(fields, ("studies", "tau", "mean"), "This recipe")
        if sources[1:] or (sources and "tau" in fields):
            raise ElicitorError("Give `tau`, or else one source: the elicited heterogeneity.")
        given, tau = fields.get("studies", ()), fields.get("tau", USUAL_DEGREE)
        data = checked_studies(given)
        numbered = (f"Study {number}" for number in range(1, len(data) + 1))
        labels = map(str, given) if isinstance(given, Mapping) else numbered
        chosen = {"degree" if isinstance(tau, str) else "tau": tau}
        studies, source = tuple(map(PastStudy, labels, data)), next(iter(sources), None)
        return cls(studies, tau_source=source, mean=fields.get("mean"), **chosen)

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.tau_source,) if self.tau_source else ()

    @property
    def usual_kind(self) -> str | None:
        if not self.studies:
            return None
        data = self.studies[0].data
        return "percentage" if isinstance(data, Binomial) and data.per == 100 else self.kinds[0]

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds of quantity that its studies can be about."""
        return _KINDS[type(self.studies[0].data)] if self.studies else ()

    @property
    def included(self) -> list[PastStudy]:
        return [each for each in self.studies if not each.left_out]

    @property
    def sigma(self) -> float | None:
        studies = [each.data for each in self.included]
        return evidence_of(studies).unit_sd if studies and type(studies[0]) is NormalData else None

    def inputs(self, sources: "Sources", terms: Terms) -> MetaInputs:
        if not (studies := [each.data for each in self.included]):
            raise IncompleteError(
                "Include at least one study." if self.studies else "Add the past studies."
            )
        if terms.kind and terms.kind not in self.kinds:
            raise ElicitorError(
                f"These studies are about a {self.kinds[0]}, but the prior's kind is "
                f"{terms.kind}. Change its kind, or the studies."
            )
        if isinstance(studies[0], Binomial):
            per = None if terms.whole in (None, 1) else terms.whole
            studies = [replace(each, per=per) for each in studies]
        tau = sources.source(self.tau_source) if self.tau_source else self.tau or self.degree
        return MetaInputs(tuple(studies), tau, self.mean, terms.sigma)

    def make(self, inputs: MetaInputs) -> Prior:
        return inputs.analysis.prior

    def describe(self, title: Title) -> str:
        if self.tau_source:
            tau = f"the heterogeneity from {title(self.tau_source)}"
        elif self.tau:
            tau = f"{self.tau.describe()} for the heterogeneity"
        else:
            tau = f"up to {self.degree} heterogeneity"
        studies = counted(len(self.included), "past study", "past studies")
        return f"Meta-analytic prediction from {studies}, with {tau}"
