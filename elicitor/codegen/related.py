"""A study's related quantities, written after the quantities that they build on."""

from collections.abc import Collection, Mapping, Sequence

from elicitor.codegen.joint.priors import Joint, add_joint
from elicitor.codegen.model import ModelScript, as_model
from elicitor.codegen.offers import exactly
from elicitor.codegen.script import Item, Script
from elicitor.codegen.targets import find_target
from elicitor.codegen.unfinished import Unfinished
from elicitor.errors import ElicitorError
from elicitor.joint.dependence import Copula
from elicitor.presentation.items.registry import present
from elicitor.study.anonymity import anonymise, anonymous_slot
from elicitor.study.items.derive import Derived, derive_final, derive_shown
from elicitor.study.items.registry import method_of
from elicitor.study.model import Slot, Study

RELATED_TARGETS = ("jags", "bugs", "stan", "nimble", "pymc", "brms")
_MOST_LISTED = 40


class RelatedExport:
    def __init__(self, derived: Sequence[Derived]) -> None:
        #: Those that are one quantity, and so are exported like any other, by id.
        self.items = {
            each.method.item.id: Item(*single, _notes(each), background=_background(each))
            for each in derived
            if not isinstance(each.prior, Joint) and (single := each.method.single(each.prior))
        }
        # A quantity may be conditional on one that a copula defines.
        joint = (each for each in derived if isinstance(each.prior, Joint))
        self.joint = sorted(joint, key=lambda each: not isinstance(each.prior, Copula))

    @property
    def needed(self) -> set[str]:
        """The ids of the quantities that these build on."""
        return {id_ for each in self.joint for id_ in each.method.item.quantity_ids}

    def alone(self, items: dict[str, Item]) -> dict[str, Item]:
        """The `items` and its own, by id, except for the quantities that a copula defines."""
        copulas = (each for each in self.joint if isinstance(each.prior, Copula))
        joined = {id_ for each in copulas for id_ in each.method.item.quantity_ids}
        return {id_: item for id_, item in (items | self.items).items() if id_ not in joined}

    def add_to(
        self, script: Script, items: Mapping[str, Item], nodes: dict[str, str]
    ) -> dict[str, list[str]]:
        """`nodes` are the names in the code of the `items` that have been written, by id.

        Returns the code for the quantities of each joint prior, by its id.
        """
        written = {}
        for each in self.joint:
            ids, title = each.method.item.quantity_ids, each.method.title
            joins = isinstance(each.prior, Copula)
            if joins:
                if not nodes.keys().isdisjoint(ids):
                    raise ElicitorError(f"“{title}” shares a quantity with another dependence.")
                nodes.update({id_: script.names.claim(items[id_].name) for id_ in ids})
            notes = (*_background(each) * script.whole, *_notes(each))
            written[each.method.item.id] = add_joint(
                script, each.prior, title, *notes, nodes=[nodes[id_] for id_ in ids]
            )
            for id_ in ids if joins else ():
                _finish_joined(as_model(script, "copula"), items[id_], nodes[id_])
        return written


def finished_related(
    study: Study, ids: Collection[str] | None, unfinished: Unfinished
) -> RelatedExport:
    """Those with these ids, or else all that have a prior. No expert is named in them."""
    derived = []
    if any(ids is None or related.id in ids for related in study.related):
        study = anonymise(study)
    for related in study.related:
        if ids is None or related.id in ids:
            with unfinished.noting(method_of(study, related).title):
                derived.append(derive_final(study, related))
    return RelatedExport(derived)


def export_shown(study: Study, slot: Slot, target: str, whole: bool = False) -> str:
    """The joint prior of one expert, built on that expert's own priors for any quantities."""
    study, slot = anonymise(study), anonymous_slot(study, slot)
    related = study.related_item(slot.quantity)
    derived = derive_shown(study, related, slot.expert, slot.round)
    export = RelatedExport([derived])
    items = {
        each.id: Item(each.title, derived.method.margin(each.id), scale=each.model_scale)
        for each in map(study.quantity, related.quantity_ids)
    }
    alone = export.alone(items)
    script = exactly(find_target(target), whole, list(alone.values()))
    export.add_to(script, items, dict(zip(alone, script.item_names, strict=True)))
    return script.text()


def _finish_joined(model: ModelScript, item: Item, name: str) -> None:
    with model.section():
        if notes := item.all_notes if model.whole else item.notes:
            model.comment(f"About {name}:", *notes)
        if scale := item.model_scale:
            scaled, code = model.names.helper(scale.name(name)), scale.code(name, model.maths)
            model.deterministic(scaled, code, f"The model uses {scaled}.")
        model.condition(name, item.data)


def _notes(derived: Derived) -> tuple[str, ...]:
    method, prior, response, source = derived
    said, feedback = present(method).said(response), present(method).feedback(prior, response)
    notes = [*present(method).setup(), f"{source}."]
    if 0 < len(said.rows) <= _MOST_LISTED:
        notes.append(f"Judgements. {', '.join(said.headings[1:])}:")
        notes += [f"  {title}: {', '.join(filter(None, cells))}" for title, *cells in said.rows]
    return (*notes, *(f"CAUTION. {caution}" for caution in feedback.cautions))


def _background(derived: Derived) -> tuple[str, ...]:
    return tuple(filter(None, [derived.method.item.definition]))
