"""What can be exported from a study, and the script for each choice."""

from typing import Literal, NamedTuple

from elicitor.codegen.meta import export_meta
from elicitor.codegen.offers import written
from elicitor.codegen.quantities import response_item
from elicitor.codegen.script import Script
from elicitor.codegen.simplifying import Simplify
from elicitor.codegen.targets import TARGETS
from elicitor.codegen.whole_study import export_study
from elicitor.study import anonymity
from elicitor.study.derive import hidden_rounds
from elicitor.study.items.registry import method_of
from elicitor.study.model import POOL, Slot, Study
from elicitor.study.recipes.formula import Computed
from elicitor.study.recipes.meta import MetaRecipe


class Scope(NamedTuple):
    kind: Literal["selected", "final", "study", "related", "meta"]
    related_id: str = ""


class Request(NamedTuple):
    study: Study
    slot: Slot
    scope: Scope
    target: str
    whole: bool
    simplify: Simplify | None = None

    def script(self, approximate: bool) -> Script:
        target = TARGETS[self.target]
        if self.scope.kind == "selected":
            item = response_item(self.study, self.slot, self.whole and target.has_whole)
            return written(target, self.whole, [item], approximate, self.simplify)
        if self.scope.kind == "meta":
            return export_meta(self.study, self.scope.related_id, self.target)
        ids = {"final": [self.slot.quantity], "related": [self.scope.related_id]}
        return export_study(
            self.study,
            self.target,
            self.whole,
            ids.get(self.scope.kind),
            approximate=approximate,
            simplify=self.simplify,
        )

    @property
    def file_name(self) -> str:
        if self.scope.kind in ("selected", "final"):
            return anonymity.file_name(self.study, self.study.quantity(self.slot.quantity))
        return anonymity.redactor(self.study)(self.study.title) or "priors"

    def hidden(self) -> list[tuple[str, str]]:
        """The items and rounds whose answers this would show before they are revealed."""
        study = self.study
        if self.scope.kind in ("selected", "meta") or len(study.experts) < 2:
            return []
        shown = study.items
        if self.scope.kind == "final":
            shown = (study.item(self.slot.quantity),)
        elif self.scope.kind == "related":
            related = study.item(self.scope.related_id)
            shown = (related, *map(study.item, related.quantity_ids))
        return [
            (item.id, round_id)
            for item in shown
            if item.responses
            for round_id in hidden_rounds(study, item, study.rounds[-1].id)
        ]


def usual_scope(study: Study, slot: Slot, has_prior: bool) -> Scope:
    """What to export until the user chooses. A panel's result is not one expert's prior."""
    if any(each.id == slot.quantity for each in study.derived):
        return Scope("selected")
    answered = {each.expert for item in study.items for each in item.responses if not each.blank}
    # A study of related quantities may have no prior of its own to select.
    several = len(answered) > 1 or (study.related and not has_prior)
    return Scope("study" if several and slot.expert != POOL else "selected")


def scopes(study: Study) -> dict[Scope, str]:
    options = {Scope("selected"): "The selected prior"}
    if len(study.experts) > 1:
        options[Scope("final")] = "This quantity’s consensus or pool"
    options[Scope("study")] = "The whole study"
    computed = (each for each in study.derived if isinstance(each.recipe, Computed))
    options |= {Scope("related", each.id): f"{each.title}, with its inputs" for each in computed}
    for each in study.derived:
        if isinstance(each.recipe, MetaRecipe):
            options[Scope("meta", each.id)] = f"The model behind “{each.title}”"
    return options | {Scope("related", r.id): method_of(study, r).title for r in study.related}
