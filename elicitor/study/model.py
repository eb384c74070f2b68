"""The study: an immutable value that holds everything said and chosen."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.fitting.answers import QUESTION_SETS, Answer, Event, ImplicitData, Quantiles
from elicitor.fitting.kinds import KINDS, KindName, bounds_for
from elicitor.fitting.options import FitOptions
from elicitor.fitting.wording import range_name
from elicitor.likelihoods import CountedIn
from elicitor.likelihoods.data import whole_of
from elicitor.study.analysis import Analysis
from elicitor.study.bayesian_plan import BayesianPlan
from elicitor.study.conduct import Conduct
from elicitor.study.exhibits import Dossier
from elicitor.study.items import Related, RelatedResponse
from elicitor.study.items.records import Acceptance, ItemRecord, ResponseRecord
from elicitor.study.lookup import find_by_id
from elicitor.study.recipes import AnyRecipe
from elicitor.study.record import Record
from elicitor.study.stored import StoredFit
from elicitor.study.survival_plan import SurvivalPlan
from elicitor.study.trial import TrialPlan

#: Stands in for an expert's id on the group's agreed judgements.
CONSENSUS = "consensus"
#: Stands in for an expert's id when the pool is selected. The study stores nothing under it.
POOL = "pool"

Protocol = Literal["interview", "shelf", "idea"]
if TYPE_CHECKING:
    QuestionSet = str
else:
    QuestionSet = Literal[tuple(QUESTION_SETS)]


class Slot(Record, frozen=True):
    """Where one response belongs: the ids of its item, expert and round."""

    quantity: str
    expert: str
    round: str


class Response(ResponseRecord, frozen=True):
    """One expert's answer about one quantity in one round."""

    SAID = ("answer", "options")

    answer: Answer = Quantiles()
    options: FitOptions = FitOptions()
    reason: str = ""
    #: None until the expert accepts the prior, and again once the prior changes.
    accepted: Acceptance | None = None
    #: The prior that was accepted, or that a version 1 study had. It is used instead of fitting.
    stored: StoredFit | None = None

    @property
    def blank(self) -> bool:
        """Whether nothing at all has been said. A choice of questions says nothing."""
        return self.answer.blank and not (self.reason or self.outside_expertise)

    @property
    def uncounted(self) -> bool:
        """Whether it had no prior in a version 1 study, and so is still left out."""
        return self.stored is not None and self.stored.prior is None

    def news_since(self, old: "Response") -> dict[str, Any]:
        """The fields of a line in the history that hold what is said here and not in `old`."""
        return {} if self.answer == old.answer else {"answer": self.answer}


class Quantity(ItemRecord, frozen=True):
    TERMS = ("bounds", "units")
    SHOWN = ("kind", "log_axis", "no_effect", "questions")

    id: str
    name: str = ""
    units: str = ""
    bounds: Bounds = Bounds()
    definition: str = ""
    log_axis: bool = False
    #: The data that the effective sample size refers to. With None, its kind chooses.
    data: CountedIn | None = None
    #: The sd of one observation, for Normal data.
    sigma: float | None = None
    #: The key in `TRANSFORMS` of the scale that the model uses, if not the one elicited.
    model_scale: str | None = None
    #: The true value of a seed question, for scoring the experts.
    true_value: float | None = None
    #: A value that may hold exactly, such as 0 for no effect. The interview asks its chance.
    no_effect: float | None = None
    responses: tuple[Response, ...] = ()
    analysis: Analysis = Analysis()
    trial: TrialPlan = TrialPlan()
    #: Set it with `edits.declare_kind`, which also sets what follows from it.
    kind: KindName | None = None
    #: What the guided interview asks about it, if not the study's questions.
    questions: QuestionSet | None = None

    def __post_init__(self) -> None:
        if self.kind:
            bounds = bounds_for(self.kind, self.bounds.lower, self.bounds.upper)
            msgspec.structs.force_setattr(self, "bounds", bounds)

    @property
    def title(self) -> str:
        return self.name or "Unnamed quantity"

    @property
    def details(self) -> tuple[str, ...]:
        possible = range_name(*self.bounds.limits)
        return (
            ()
            if possible == "anywhere" or self.kind == "event"
            else (f"Possible values: {possible}",)
        )

    @property
    def blank_answer(self) -> Answer:
        return Event() if self.kind == "event" else Quantiles()

    @property
    def whole(self) -> float | None:
        """The value that means "all", if it is a share of a whole: 100 for a percentage."""
        return KINDS[self.kind].whole if self.kind else whole_of(self.bounds.limits, self.units)

    @property
    def is_effect(self) -> bool:
        """Whether it may compare two things, so that "no effect" and a trial make sense."""
        if self.no_effect is not None or self.trial.planned:
            return True
        if self.kind:
            return self.kind in ("ratio", "difference")
        return self.bounds.limits[0] < 0 or (self.usual_no_effect == 1 and self.whole is None)

    @property
    def usual_no_effect(self) -> float:
        """What the study says; else 1 for a ratio; else as near 0 as the bounds allow."""
        named = "ratio" in f"{self.name} {self.units}".lower().replace("ration", "")
        low, high = self.bounds.limits
        ratio = self.kind == "ratio" if self.kind else (named or self.log_axis) and low >= 0
        return min(max(float(ratio) if self.no_effect is None else self.no_effect, low), high)

    @property
    def counted_in(self) -> CountedIn | None:
        """The data behind its effective sample size: as chosen, as answered in, or its kind's."""
        if self.data or self.model_scale == "sd-to-precision":
            return self.data
        implicit = (r.answer.data for r in self.responses if isinstance(r.answer, ImplicitData))
        return next(implicit, KINDS[self.kind].data if self.kind else None)


class DerivedPrior(Quantity, frozen=True, kw_only=True):
    """One of the analyst's priors. It serves wherever a quantity does, but nobody is asked."""

    recipe: AnyRecipe

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.responses:
            raise ElicitorError(
                f"“{self.title}” follows its recipe, and takes no answers. "
                "Change the recipe, or choose a quantity."
            )

    def like(self, source: Quantity) -> "DerivedPrior":
        """With the kind, bounds and units of `source`, and any other setting that it lacks."""
        fields = {name: getattr(source, name) for name in ("kind", "bounds", "units", "log_axis")}
        usual = {"data": source.counted_in} | {
            name: getattr(source, name) for name in ("sigma", "model_scale", "no_effect")
        }
        lacking = {name: value for name, value in usual.items() if getattr(self, name) is None}
        return msgspec.structs.replace(self, **fields, **lacking)


#: Anything that experts are asked about, and their response to it.
Item = Quantity | Related
AnyResponse = Response | RelatedResponse


class Expert(Record, frozen=True):
    id: str
    name: str = ""
    expertise: str = ""
    interests: str = ""
    consent: bool = False
    #: Whether they answer by questionnaire, so that a workshop does not wait for them.
    absent: bool = False
    #: Read it with `letters.letters_of`, which gives one to an expert who has none.
    letter: Annotated[str, msgspec.Meta(pattern="^[A-Z]{0,3}$")] = ""


class Round(Record, frozen=True):
    id: str
    name: str = ""
    closed: bool = False
    #: Whether answers stay hidden until revealed, as in interviews but not in imported tables.
    private: bool = False

    @property
    def title(self) -> str:
        return self.name or "Unnamed round"


class Study(Record, frozen=True):
    title: str = ""
    quantities: tuple[Quantity, ...] = (Quantity("q1"),)
    experts: tuple[Expert, ...] = (Expert("e1"),)
    rounds: tuple[Round, ...] = (Round("r1", "Round 1"),)
    related: tuple[Related, ...] = ()
    purpose: str = ""
    facilitator: str = ""
    protocol: Protocol = "interview"
    #: What the guided interview asks.
    questions: QuestionSet = "tertiles"
    #: Further names to keep out of anonymous output, separated by commas.
    other_names: str = ""
    #: Whether this is one absent expert's copy, to be filled in and merged.
    questionnaire: bool = False
    #: Whether new answers get one curve, even where only a mixture would agree.
    one_curve: bool = False
    #: As stored. `quantity` gives each with the kind, bounds and units that it follows.
    derived: tuple[DerivedPrior, ...] = ()
    dossier: Dossier = Dossier()
    trials: tuple[BayesianPlan, ...] = ()
    survival: tuple[SurvivalPlan, ...] = ()
    #: The letters of experts who were removed. Nobody else is given one.
    retired_letters: tuple[str, ...] = ()
    conduct: Conduct = Conduct()
    #: The facilitator's rulings: the key of each replacement that is not to be made, and the
    #: doubtful words that are names after all.
    shown_names: tuple[str, ...] = ()
    hidden_words: tuple[str, ...] = ()

    @property
    def usual_options(self) -> FitOptions:
        """How a new answer is fitted."""
        return FitOptions(components=1 if self.one_curve else None)

    @property
    def items(self) -> tuple[Item, ...]:
        """Related quantities come last, as they can build on single ones."""
        return self.quantities + self.related

    @property
    def items_and_derived(self) -> tuple[Item, ...]:
        """All that has a prior. They share one set of ids and of names."""
        return self.items + self.derived

    @property
    def asked(self) -> tuple[Item, ...]:
        """The items to put to experts. A derived prior may yet be made from a blank quantity."""
        return self.in_use if self.related else self.quantities

    @property
    def in_use(self) -> tuple[Item, ...]:
        """The items, without the blank quantity that a study began with, once it has other priors.

        A kind or bounds alone do not put it to use: the start screen sets those.
        """
        if not (self.related or self.derived):
            return self.quantities
        begun = (
            each
            for each in self.quantities
            if each.name or each.definition or not all(said.blank for said in each.responses)
        )
        return (*begun, *self.related)

    def item(self, item_id: str) -> Item:
        related = next((each for each in self.related if each.id == item_id), None)
        return related or self.quantity(item_id)

    def with_items(self, change: Callable[[Any], Any]) -> "Study":
        """The study with `change` made to every item."""
        quantities, related = (tuple(map(change, each)) for each in (self.quantities, self.related))
        return msgspec.structs.replace(self, quantities=quantities, related=related)

    def quantity(self, quantity_id: str) -> Quantity:
        """The quantity or the derived prior with this id."""
        for quantity in self.quantities:
            if quantity.id == quantity_id:
                return quantity
        return self.derived_prior(quantity_id)

    def derived_prior(self, derived_id: str) -> DerivedPrior:
        derived = find_by_id(self.derived, derived_id, "quantity")
        source = self.item(about) if (about := derived.recipe.about) else None
        if isinstance(source, Quantity):
            return derived.like(source)
        sigma = None if derived.sigma else derived.recipe.sigma
        return msgspec.structs.replace(derived, sigma=sigma) if sigma else derived

    def related_item(self, related_id: str) -> Related:
        return find_by_id(self.related, related_id, "related quantities")

    def expert(self, expert_id: str) -> Expert:
        return find_by_id(self.experts, expert_id, "expert")

    def round(self, round_id: str) -> Round:
        return find_by_id(self.rounds, round_id, "round")

    def response(self, slot: Slot) -> Response:
        """The response in `slot`, which is blank until the expert answers."""
        quantity = self.quantity(slot.quantity)
        for response in quantity.responses:
            if response.expert == slot.expert and response.round == slot.round:
                return response
        return Response(slot.expert, slot.round, quantity.blank_answer, self.usual_options)

    def item_response(self, slot: Slot) -> AnyResponse:
        """Like `response`, for the slot of any kind of item."""
        item = self.item(slot.quantity)
        if isinstance(item, Quantity):
            return self.response(slot)
        return item.response(slot.expert, slot.round)
