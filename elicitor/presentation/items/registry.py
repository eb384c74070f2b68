"""The presentation for each kind of item."""

from typing import Any, overload

from elicitor.presentation.items.base import Presentation
from elicitor.presentation.items.conditioning import ConditionalPresentation, ScenariosPresentation
from elicitor.presentation.items.dependence import DependencePresentation
from elicitor.presentation.items.quantity import QuantityPresentation
from elicitor.presentation.items.regression import RegressionPresentation
from elicitor.presentation.items.related import RelatedPresentation
from elicitor.presentation.items.shares import SharesPresentation
from elicitor.presentation.items.spread import HeterogeneityPresentation, PopulationPresentation
from elicitor.presentation.questions import Script
from elicitor.study.items.base import Method
from elicitor.study.items.conditioning import ConditionalMethod, ScenariosMethod
from elicitor.study.items.dependence import DependenceMethod
from elicitor.study.items.quantity import QuantityMethod
from elicitor.study.items.registry import AnyMethod, method_of
from elicitor.study.items.regression import RegressionMethod
from elicitor.study.items.shares import SharesMethod
from elicitor.study.items.spread import HeterogeneityMethod, PopulationMethod
from elicitor.study.model import Item, Slot, Study

AnyPresentation = RelatedPresentation[Any, Any]

PRESENTATIONS: dict[type, type[Presentation[Any]]] = {
    QuantityMethod: QuantityPresentation,
    RegressionMethod: RegressionPresentation,
    SharesMethod: SharesPresentation,
    DependenceMethod: DependencePresentation,
    ScenariosMethod: ScenariosPresentation,
    ConditionalMethod: ConditionalPresentation,
    PopulationMethod: PopulationPresentation,
    HeterogeneityMethod: HeterogeneityPresentation,
}


@overload
def present(method: AnyMethod) -> AnyPresentation: ...
@overload
def present(method: Method[Any, Any, Any]) -> Presentation[Any]: ...
def present(method: Method[Any, Any, Any]) -> Presentation[Any]:
    return PRESENTATIONS[type(method)](method)


def presentation_of(study: Study, item: Item) -> Presentation[Any]:
    return present(method_of(study, item))


def script_of(study: Study, slot: Slot) -> Script:
    """The interview's questions for a slot, with the replies so far."""
    return presentation_of(study, study.item(slot.quantity)).script(study.item_response(slot))
