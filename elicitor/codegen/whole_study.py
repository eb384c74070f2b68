"""A study's final priors as one piece of code, with its related quantities and formulas."""

from collections.abc import Collection

from elicitor.codegen.formulas import FormulaExport
from elicitor.codegen.model import ModelScript
from elicitor.codegen.offers import written
from elicitor.codegen.quantities import final_item
from elicitor.codegen.related import finished_related
from elicitor.codegen.script import Script
from elicitor.codegen.simplifying import Simplify
from elicitor.codegen.targets import find_target
from elicitor.codegen.unfinished import Unfinished
from elicitor.errors import IncompleteError
from elicitor.study import anonymity
from elicitor.study.model import Quantity, Study
from elicitor.study.recipes.formula import Computed


def export_study(
    study: Study,
    target: str,
    whole: bool = False,
    quantity_ids: Collection[str] | None = None,
    *,
    approximate: bool = False,
    simplify: Simplify | None = None,
) -> Script:
    """The final prior of these quantities or related quantities, or of all that have one."""
    clean, kind = anonymity.redactor(study), find_target(target)
    whole = whole and kind.has_whole
    unfinished = Unfinished(chosen := quantity_ids is not None)
    # Where a formula is not written as one, it is a prior like any other.
    as_formulas = issubclass(kind, ModelScript) and not simplify
    computed = [
        each.id
        for each in study.derived
        if as_formulas and isinstance(each.recipe, Computed) and _among(quantity_ids, each.id)
    ]
    formulas = FormulaExport(study, computed, chosen)
    ids = None if quantity_ids is None else {*quantity_ids, *formulas.needed}
    related = finished_related(study, ids, unfinished)
    unfinished.titles += formulas.unfinished.titles
    ids = None if ids is None else ids | related.needed
    derived = (study.quantity(each.id) for each in study.derived if each.id not in computed)
    asked = study.quantities if chosen else [q for q in study.in_use if isinstance(q, Quantity)]
    items = {}
    for quantity in (*asked, *derived):
        if _among(ids, quantity.id):
            with unfinished.noting(clean.asked(quantity.title)):
                items[quantity.id] = final_item(study, quantity, whole, clean)
    alone = related.alone(items)
    script = written(kind, whole, list(alone.values()), approximate, simplify)
    nodes = dict(zip(alone, script.item_names, strict=True))
    formulas.add_to(script, nodes, related.add_to(script, items, nodes))
    if not (alone or related.joint or formulas):
        raise IncompleteError("There is no prior to export yet. Finish an answer first.")
    script.head(clean(study.title))
    if unfinished.titles:
        script.head(f"Left out, having no prior yet: {', '.join(unfinished.titles)}.")
    return script


def _among(ids: Collection[str] | None, id_: str) -> bool:
    return ids is None or id_ in ids
