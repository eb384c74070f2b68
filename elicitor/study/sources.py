"""From the id of a quantity or a derived prior to its prior, and its origin in words."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from math import inf

from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers.stated import truncate
from elicitor.fitting.kinds import rescaled
from elicitor.study import derive
from elicitor.study.dependencies import barred_sources, reached, with_ancestors
from elicitor.study.items import Heterogeneity, PopulationSpread
from elicitor.study.items.base import Opinion
from elicitor.study.items.registry import method_of
from elicitor.study.letters import letters_of
from elicitor.study.model import DerivedPrior, Item, Quantity, Study
from elicitor.study.opinions import experts_opinion
from elicitor.study.recipes import Recipe
from elicitor.study.recipes.base import Terms
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.recipes.pool import PoolRecipe


class Sources:
    """The priors of one study: the final ones as of a round, or one expert's own.

    Where that expert has judged nothing, the final prior stands in.
    """

    def __init__(self, study: Study, expert: str | None = None, round_id: str | None = None):
        self.study, self.expert, self.round = study, expert, round_id
        self._found: dict[str, Prior] = {}

    def prior(self, source_id: str) -> Prior:
        if source_id not in self._found:
            item = self.study.item(source_id)
            prior = self._derived(item) if isinstance(item, DerivedPrior) else self._single(item)
            self._found[source_id] = prior
        return self._found[source_id]

    def source(self, source_id: str) -> Prior:
        """Like `prior`, for a recipe to build on: an error says which source it came from."""
        try:
            return self.prior(source_id)
        except ElicitorError as error:
            message = str(error)
            if not message.startswith("“"):
                message = f"“{self.study.item(source_id).title}”: {message}"
            raise type(error)(message) from None

    def prior_on(self, terms: Terms, source_id: str) -> Prior:
        """Like `source`, on the scale of `terms`: a proportion becomes a percentage."""
        prior, item = self.source(source_id), self.study.item(source_id)
        if not isinstance(item, Quantity):
            return prior
        if terms.whole and item.whole:
            return prior if terms.whole == item.whole else rescaled(prior, terms.whole / item.whole)
        if terms.kind and item.kind and terms.kind != item.kind:
            raise ElicitorError(
                f"“{item.title}” is of another kind ({item.kind}, not {terms.kind}). "
                "Combine only priors that are about the same quantity."
            )
        return prior

    def elicited(self, item: Item) -> object:
        """The prior of any study item, joint or not."""
        if own := self.own_opinion(item):
            return own.checked_prior()
        self.require_revealed(item)
        return derive.final_prior(self.study, item, self.round).prior

    def experts_priors(
        self, source_id: str, experts: Iterable[str], round_id: str | None = None
    ) -> dict[str, Prior]:
        """By their id, the prior for a source of each of these experts who has answered for it."""
        study, rounds = self.study, [each.id for each in self.study.rounds]
        round_id = min(round_id or rounds[-1], self.round or rounds[-1], key=rounds.index)
        items = [study.item(id_) for id_ in with_ancestors(study, source_id)]
        for item in items:
            Sources(study, None, round_id).require_revealed(item)
        # In letter order, as a pool's components must not show who joined the study first.
        wanted = set(experts)
        own = (Sources(study, each, round_id) for each in letters_of(study) if each in wanted)
        return {
            each.expert: each.source(source_id)
            for each in own
            if each.expert and any(map(each.own_opinion, items))
        }

    def own_opinion(self, item: Item) -> Opinion | None:
        return experts_opinion(self.study, item, self.expert, self.round) if self.expert else None

    def require_revealed(self, item: Item) -> None:
        last = self.round or self.study.rounds[-1].id
        for hidden in derive.hidden_rounds(self.study, item, last):
            raise IncompleteError(
                f"The answers in {self.study.round(hidden).title} are still private. "
                "Reveal them first."
            )

    def _single(self, item: Item) -> Prior:
        prior = self.elicited(item)
        if isinstance(item, Quantity):
            assert isinstance(prior, Prior)
            return prior
        if single := method_of(self.study, item).single(prior):
            return single[1]
        raise ElicitorError("It is about several quantities at once. Choose a single one.")

    def _derived(self, derived: DerivedPrior) -> Prior:
        inputs = derived.recipe.inputs(self, terms_of(derived))
        return _made(derived.recipe, inputs, derived.bounds)


@lru_cache(maxsize=512)
def _made(recipe: Recipe, inputs: Hashable, bounds: Bounds) -> Prior:
    prior, (low, high) = recipe.make(inputs), bounds.limits
    if not prior.proper or low <= prior.support[0] <= prior.support[1] <= high:
        return prior
    for value in prior.atoms:
        if not low <= value <= high:
            raise ElicitorError(f"A point mass at {value:g} is outside the bounds. Widen them.")
    return truncate(prior, bounds)[0]


_recent: list[Sources] = []


def source_prior(
    study: Study, source_id: str, expert: str | None = None, round_id: str | None = None
) -> Prior:
    """The prior of a quantity, of a derived prior, or of related quantities that elicit one sd.

    It rests on the final priors as of `round_id`, by default the last round, or on the answers of
    the `expert` with this id. Raises IncompleteError while it would show a private answer.
    """
    for sources in _recent.copy():
        if sources.study is study and (sources.expert, sources.round) == (expert, round_id):
            return sources.prior(source_id)
    sources = Sources(study, expert, round_id)
    _recent[:] = [sources, *_recent[:3]]
    return sources.prior(source_id)


def meta_analysis_of(study: Study, derived_id: str) -> tuple[MetaRecipe, MetaAnalysis]:
    derived = study.derived_prior(derived_id)
    if not isinstance(recipe := derived.recipe, MetaRecipe):
        raise ElicitorError(f"“{derived.title}” is not made from past studies.")
    return recipe, recipe.inputs(Sources(study), terms_of(derived)).analysis


def moments_of(study: Study, source_id: str, prior: Prior) -> tuple[float, float]:
    """The mean and sd of a source's `prior`, or infinity for any that is an artefact.

    A conjugate mixture has both even where the prediction that it stands in for has not.
    """
    recipes = {each.id: each.recipe for each in study.derived}
    mean, sd, behind = prior.mean, prior.sd, [source_id]
    for id_ in behind:
        if isinstance(recipe := recipes.get(id_), MetaRecipe):
            exact = meta_analysis_of(study, id_)[1].predictive
            mean, sd = (mean if exact.has_moment(1) else inf), (sd if exact.has_moment(2) else inf)
        elif recipe and recipe.KEEPS_TAILS:
            behind += [each for each in recipe.sources if each not in behind]
    return mean, sd


def terms_of(quantity: Quantity) -> Terms:
    return Terms(
        quantity.kind,
        quantity.bounds,
        quantity.units,
        quantity.whole,
        quantity.usual_no_effect,
        quantity.sigma,
        quantity.counted_in,
        quantity.model_scale,
    )


def origin(study: Study, source_id: str) -> str:
    """Where a prior came from, in words that name no expert and have no full stop."""
    item = study.item(source_id)
    if isinstance(item, DerivedPrior):
        words = item.recipe.describe(lambda id_: f"“{study.item(id_).title}”")
        return words + item.recipe.detail(study)
    try:
        Sources(study).require_revealed(item)
        return derive.final_prior(study, item).description
    except ElicitorError:
        return "Not yet available"


def lineage(study: Study, source_id: str) -> list[tuple[str, str]]:
    """The title and origin of a prior, and then of all that it rests on."""
    # A pool of chosen experts passes over a quantity's final prior.
    links = {x.id: x.recipe.sources for x in study.derived if not isinstance(x.recipe, PoolRecipe)}
    final = {*reached(links, source_id), *(each.id for each in study.derived)}
    return [
        (study.item(id_).title, origin(study, id_) if id_ in final else "The experts’ own answers")
        for id_ in with_ancestors(study, source_id)
    ]


def unrevealed(study: Study, source_id: str) -> list[tuple[str, str]]:
    """The ids of each item and round that must be revealed before a source's prior is shown."""
    items = (study.item(id_) for id_ in with_ancestors(study, source_id))
    return [
        (item.id, round_id)
        for item in items
        if not isinstance(item, DerivedPrior)
        for round_id in derive.hidden_rounds(study, item, study.rounds[-1].id)
    ]


def choices(study: Study, user: str | None = None, *, spreads: bool = False) -> list[Item]:
    """What may be a source for the derived prior `user` without making a circle.

    With `spreads`, these include the related quantities that elicit one sd.
    """
    barred = barred_sources(study, user)
    single = (Quantity, Heterogeneity, PopulationSpread) if spreads else (Quantity,)
    elicited = (item for item in study.asked if isinstance(item, single))
    derived = (study.quantity(each.id) for each in study.derived)
    return [item for item in (*elicited, *derived) if item.id not in barred]
