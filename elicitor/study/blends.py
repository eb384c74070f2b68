"""Edits to a mixture's list of components."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from elicitor.analysis.robustify import VAGUE_WEIGHT, require_kind_if_positive, vague_component
from elicitor.distributions import Mixture, PointMass, Prior, parts_of
from elicitor.errors import ElicitorError, IncompleteError
from elicitor.fitting.answers import Blend, Component, Stated
from elicitor.fitting.options import FitOptions
from elicitor.numerals import percent, significant
from elicitor.study.model import Quantity, Response

Components = tuple[Component, ...]

MOST_ROWS = 12


def components_of(response: Response) -> Components:
    """Any answer as components. One that is not a mixture is a single component."""
    answer = response.answer
    if isinstance(answer, Blend):
        return answer.components
    if isinstance(answer, Stated) and isinstance(answer.prior, Mixture):
        return stated_components(answer.prior, answer.source)
    return (Component(1.0, answer, response.options),)


def response_fields(components: Components) -> dict[str, Any]:
    """The answer and options that hold these components. One alone is an ordinary answer."""
    if len(components) == 1:
        return {"answer": components[0].answer, "options": components[0].options}
    if any(isinstance(each.answer, Stated) and not each.answer.prior.proper for each in components):
        raise ElicitorError("An improper prior cannot be mixed. Choose a proper one first.")
    return {"answer": Blend(components), "options": FitOptions()}


def exact_value_title(quantity: Quantity) -> str:
    return "No effect" if quantity.is_effect else "Exact value"


def exact_value(quantity: Quantity, weight: float) -> Component:
    """A point mass, which starts at the value that usually means no effect."""
    answer = Stated(PointMass(quantity.usual_no_effect), "typed")
    return Component(weight, answer, label=exact_value_title(quantity))


def vague_beside(quantity: Quantity, prior: Prior | None) -> Component:
    """The component that makes `prior` robust."""
    if prior is None:
        raise IncompleteError("There is no prior to robustify yet. Finish the answer first.")
    require_kind_if_positive(quantity.kind, quantity.bounds)
    vague = vague_component(prior, quantity.bounds, quantity.sigma, quantity.kind)
    return Component(VAGUE_WEIGHT, Stated(vague, "vague"), label="Vague")


def stated_components(prior: Prior, source: str) -> Components:
    """A prior's parts, each to be edited. A mixture too large for that stays whole."""
    parts = parts_of(prior) if len(parts_of(prior)) <= MOST_ROWS else ((1.0, prior),)
    return tuple(Component(weight, Stated(part, source)) for weight, part in parts)


def title_of(components: Components, index: int) -> str:
    return components[index].label or f"Component {index + 1}"


def added(components: Components, new: Component) -> Components:
    """The others give up weight in proportion."""
    if len(components) >= MOST_ROWS:
        raise ElicitorError(f"A mixture is built from at most {MOST_ROWS} components. Remove one.")
    if not components:
        return (replace(new, weight=1.0),)
    return reweighted((*components, new), len(components), new.weight)


def removed(components: Components, index: int) -> Components:
    rest = components[:index] + components[index + 1 :]
    return _shared(rest, range(len(rest)), 1.0)


def changed(components: Components, index: int, **changes: object) -> Components:
    return (*components[:index], replace(components[index], **changes), *components[index + 1 :])


def reweighted(
    components: Components, index: int, weight: float, held: Collection[int] = ()
) -> Components:
    """One weight set, and the others scaled to fit. Those `held` stay, if the rest can adjust."""
    if not 0 < weight < 1:
        raise ElicitorError(
            f"A weight must be between 0% and 100%, but is {percent(weight)}. To leave a "
            "component out, remove it."
        )
    others = [each for each in range(len(components)) if each != index]
    free = [each for each in others if each not in held]
    spare = 1 - weight - sum(components[each].weight for each in others if each in held)
    if not free or spare < 1e-9:
        free, spare = others, 1 - weight
    return _shared(changed(components, index, weight=weight), free, spare)


def _shared(components: Components, among: Collection[int], spare: float) -> Components:
    total = sum(components[index].weight for index in among)
    for index in among:
        share = components[index].weight / total if total else 1 / len(among)
        components = changed(components, index, weight=significant(spare * share, 12))
    return components
