"""Formulas as code over their inputs: one from a script, or those of a study."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from elicitor.analysis.formulas.expression import Expression
from elicitor.analysis.formulas.inputs import Correlated, Input, Inputs, Whole
from elicitor.analysis.formulas.ranges import Ranges
from elicitor.analysis.formulas.result import FormulaResult
from elicitor.codegen.expressions import ExpressionWriter
from elicitor.codegen.joint.priors import add_joint
from elicitor.codegen.model import ModelScript
from elicitor.codegen.offers import written
from elicitor.codegen.script import Item, Script, refusing
from elicitor.codegen.unfinished import Unfinished
from elicitor.joint.conditioning import ConditionalPrior
from elicitor.joint.dependence import Copula
from elicitor.joint.shares import SharesPrior
from elicitor.study.anonymity import anonymise
from elicitor.study.dependencies import ancestors
from elicitor.study.formula_names import parts_in
from elicitor.study.formulas import Workings
from elicitor.study.items import Dependence
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.recipes.formula import DecisionRecipe, FormulaRecipe, Mention
from elicitor.study.sources import Sources


class _Definition(NamedTuple):
    title: str
    text: str
    root: Expression
    inputs: Inputs
    notes: Sequence[str] = ()


def _define(model: ModelScript, writer: ExpressionWriter, each: _Definition, name: str) -> None:
    with model.section(), refusing(model, each.title):
        model.comment(f"{name} is “{each.title}”: {each.text}", *each.notes)
        writer.define(name, each.root, Ranges(each.inputs))
    # The result can be written as a mixture instead.
    model.most_components = max(model.most_components, 2)


def export_result(
    result: FormulaResult, target: type[ModelScript], item: Item, whole: bool, approximate: bool
) -> Script:
    """The formula over its inputs' priors. `item` has its name and notes."""
    inputs = result.inputs
    alone = {
        each.key: Item(each.title, each.prior)
        for each in inputs.members
        if each.prior and not each.joint
    }
    model = written(target, whole, list(alone.values()), approximate)
    assert isinstance(model, ModelScript)
    nodes = dict(zip(alone, model.item_names, strict=True))
    for each in inputs.members:
        if each.key not in nodes:
            nodes |= _add_dependent(model, each, inputs, nodes)
    definition = _Definition(
        item.name, result.formula.text, result.formula.root, inputs, item.notes
    )
    _define(model, ExpressionWriter(model, nodes), definition, model.names.claim(item.name))
    return model


def _add_dependent(
    model: ModelScript, each: Input, inputs: Inputs, nodes: Mapping[str, str]
) -> dict[str, str]:
    joint = each.joint
    if isinstance(joint, Whole):
        shares = SharesPrior(joint.keys, np.array(joint.alpha))
        return dict(zip(joint.keys, add_joint(model, shares, joint.title or "shares"), strict=True))
    if isinstance(joint, Correlated):
        places = inputs.present(joint)
        keys = tuple(joint.keys[place] for place in places)
        margins = tuple(prior for key in keys if (prior := inputs.by_key[key].prior))
        copula = Copula(keys, margins, np.array(joint.correlation)[np.ix_(places, places)])
        return dict(zip(keys, add_joint(model, copula, "Dependence"), strict=True))
    assert each.given
    other = inputs.by_key[each.given.key].prior
    assert other
    conditional = ConditionalPrior(other, each.given.link, *map(np.array, each.given[2:]))
    return {each.key: add_joint(model, conditional, each.title, nodes=[nodes[each.given.key]])[0]}


class FormulaExport:
    """A study's formulas and decisions with these `ids`, and what they rest on."""

    def __init__(self, study: Study, ids: Sequence[str], chosen: bool) -> None:
        self.unfinished = Unfinished(chosen)
        #: The ids of the items and priors that they need.
        self.needed: set[str] = set()
        self._definitions: list[_Definition] = []
        if not ids:
            return
        self._study = study = anonymise(study)
        workings = Workings(Sources(study))
        # What a formula uses comes first, so that it can be called by name.
        for id_ in sorted(ids, key=lambda each: len(ancestors(study, each))):
            derived = study.derived_prior(id_)
            with self.unfinished.noting(derived.title):
                self._collect(workings, derived)

    def __bool__(self) -> bool:
        return bool(self._definitions)

    def add_to(self, script: Script, nodes: dict[str, str], joint: Mapping[str, list[str]]) -> None:
        """`nodes` has the code for each single quantity, and `joint` for related ones, by id."""
        if not self._definitions:
            return
        assert isinstance(script, ModelScript)
        for id_, names in joint.items():
            keys = [Mention(id_, key).key for key in parts_in(self._study.item(id_))]
            nodes.update(zip(keys or [id_], names, strict=False))
        writer = ExpressionWriter(script, nodes)
        for each in self._definitions:
            _define(script, writer, each, script.names.claim(each.title))

    def _collect(self, workings: Workings, derived: DerivedPrior) -> None:
        recipe = derived.recipe
        notes = [f"Units: {derived.units}."] * bool(derived.units)
        if isinstance(recipe, FormulaRecipe):
            result = workings.result(recipe)
            _ = result.prior  # An undefined formula is refused, here as in the window.
            formulas, inputs = {derived.title: result.formula}, result.inputs
        else:
            assert isinstance(recipe, DecisionRecipe)
            decision = workings.decision(recipe)
            formulas = {f"Net benefit {name}": each for name, each in decision.options.items()}
            inputs = decision.inputs
        for title, formula in formulas.items():
            self._definitions.append(_Definition(title, formula.text, formula.root, inputs, notes))
        self.needed |= {workings.mentions[key].item for key in inputs.by_key}
        joined = {each.joint.keys for each in inputs.members if isinstance(each.joint, Correlated)}
        self.needed |= {
            each.id
            for each in self._study.related
            if isinstance(each, Dependence) and each.quantities in joined
        }
