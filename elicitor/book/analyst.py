"""The part of `StudyBook` for derived priors, formulas, decisions and trial designs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from elicitor.analysis.formulas.decision import ValueOfInformation
from elicitor.analysis.formulas.result import FormulaResult
from elicitor.analysis.meta.analysis import MetaAnalysis
from elicitor.analysis.trials.bayesian.rules import Condition
from elicitor.analysis.trials.bayesian.trial import BayesianTrial
from elicitor.book.base import BaseBook, checked_texts
from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError, IncompleteError, located, one_of
from elicitor.study import bayesian_edits, derived_edits, edits
from elicitor.study.bayesian_designs import trial_of
from elicitor.study.formula_edits import decision_from, formula_from, rewritten
from elicitor.study.formulas import Workings
from elicitor.study.lookup import find_named
from elicitor.study.model import CONSENSUS
from elicitor.study.recipes import RECIPES, AnyRecipe
from elicitor.study.recipes.formula import Computed, DecisionRecipe, FormulaRecipe
from elicitor.study.sources import Sources, meta_analysis_of, origin, source_prior


class AnalystBook(BaseBook):
    def add_prior(
        self,
        name: str,
        recipe: str,
        *sources: str,
        kind: str | None = None,
        units: str = "",
        lower: float | None = None,
        upper: float | None = None,
        definition: str = "",
        **fields: Any,
    ) -> None:
        """Add a prior that a `recipe` derives from `sources`: quantities, or other such priors.

        It follows them when they change, and `prior` gives it by its `name`. Each recipe's `fields`
        are in docs/analyst-priors.md. `kind`, `units`, `lower`, `upper` and `definition` are as
        for `add_quantity`, where no source settles them.

        >>> book = el.new_study()
        >>> book.add_prior("Registry", "typed", prior=el.Beta(20, 60), kind="proportion")
        >>> book.add_prior("Cautious", "discounted", "Registry", share=0.25)
        >>> book.prior("Cautious").describe()
        'Beta(5, 15)'
        """
        one_of(recipe, RECIPES, "recipe")
        with located(f"“{name}”"):
            ids = [self._item(each).id for each in sources]
            made = RECIPES[recipe].given(ids, fields, self._id_of)
            if made.about and (kind or units or lower is not None or upper is not None):
                raise ElicitorError("It takes its kind, units and bounds from its first source.")
            self._add_derived(name, made, kind, units, lower, upper, definition)

    def remove_prior(self, name: str) -> None:
        """Remove the derived prior with this `name`, unless another is made from it.

        >>> book = el.new_study()
        >>> book.add_prior("Registry", "typed", prior=el.Beta(20, 60))
        >>> book.remove_prior("Registry")
        >>> book.study.derived
        ()
        """
        id_ = find_named(self.study.derived, name, "derived prior").id
        self.commit(derived_edits.remove_derived(self.study, id_), "Remove a derived prior")

    def origin(self, name: str | None = None) -> str:
        """Where the prior with this `name` came from, in words."""
        return origin(self.study, self._item(name).id)

    def meta_analysis(self, name: str) -> MetaAnalysis:
        """The analysis behind the prior with this `name`, which is made from past studies.

        >>> book = el.new_study()
        >>> book.add_prior("Past", "meta-analytic", studies=[el.Binomial(6, 56)] * 2)
        >>> book.meta_analysis("Past").shrunk().shape
        (2, 3)
        """
        return meta_analysis_of(self.study, self._item(name).id)[1]

    def add_formula(self, name: str, text: str, *, direct: str | None = None, **terms: Any) -> None:
        """Add a quantity called `name`, whose `text` is an `el.formula` over the study's names.

        `direct` names a quantity in which the experts judged the whole, to check it against.
        `terms` are the `kind`, `units`, `lower`, `upper` and `definition`, as for `add_quantity`.

        >>> book = el.new_study()
        >>> book.add_prior("Cases", "typed", prior=el.Gamma(20, 2))
        >>> book.add_formula("Cost", "300 * Cases + 500", units="euros")
        >>> round(book.prior("Cost").mean)
        3500
        """
        with located(f"“{name}”"):
            self._add_derived(name, formula_from(self.study, text, direct), **terms)

    def add_decision(
        self,
        name: str,
        options: Mapping[str, str],
        *,
        groups: Mapping[str, Sequence[str]] | None = None,
        units: str = "",
        definition: str = "",
    ) -> None:
        """Add a choice among `options`: the formula for each one's net benefit, by its name.

        `groups` has the names of inputs that could be learnt together, by a name for each group.
        `name`, `units` and `definition` are as for `add_quantity`.

        >>> book = el.new_study()
        >>> book.add_prior("Gain", "typed", prior=el.Normal(1, 1))
        >>> book.add_decision("Launch", {"Wait": "0", "Act": "Gain"})
        >>> round(book.value_of_information("Launch").evpi, 3)
        0.083
        """
        with located(f"“{name}”"):
            recipe = decision_from(self.study, options, groups or {})
            self._add_derived(name, recipe, units=units, definition=definition)

    def edit_formula(self, name: str, text: str, *, option: str | None = None) -> None:
        """Give the formula with this `name`, or one `option` of that decision, a new `text`.

        >>> book = el.new_study()
        >>> book.add_formula("Cost", "300")
        >>> book.edit_formula("Cost", "2 * 300")
        >>> book.prior("Cost").mean
        600.0
        """
        derived = find_named(self.study.derived, name, "formula")
        with located(f"“{name}”"):
            study = rewritten(self.study, derived.id, text, option)
            with suppress(IncompleteError):
                source_prior(study, derived.id)
        self.commit(study, "Change a formula")

    def formula(
        self, name: str, expert: str | None = None, *, round: str | None = None
    ) -> FormulaResult:
        """What `el.formula` gives, for the formula with this `name`.

        It rests on the final priors, or on the answers of an `expert`, as of a `round`.
        """
        recipe = find_named(self.study.derived, name, "formula").recipe
        if not isinstance(recipe, FormulaRecipe):
            raise ElicitorError(f"“{name}” is not a formula. Use `prior` for it.")
        return self._workings(name, expert, round).result(recipe)

    def value_of_information(
        self, name: str, expert: str | None = None, *, round: str | None = None
    ) -> ValueOfInformation:
        """What `el.value_of_information` gives, for the decision with this `name`.

        `expert` and `round` are as for `formula`. A group's name serves in its `evppi`.
        """
        recipe = find_named(self.study.derived, name, "decision").recipe
        if not isinstance(recipe, DecisionRecipe):
            raise ElicitorError(f"“{name}” is not a decision. Add one with add_decision.")
        return self._workings(name, expert, round).decision(recipe)

    def add_trial(
        self,
        name: str,
        outcome: str,
        priors: Sequence[str | None],
        sizes: Sequence[float],
        rule: Sequence[Condition],
        *,
        values: Sequence[float | None] | None = None,
        design: Sequence[str | None] | None = None,
        interim: Sequence[Sequence[float]] | None = None,
        final: Sequence[Sequence[float]] | None = None,
        **settings: Any,
    ) -> None:
        """Save the design of a Bayesian trial under a `name`, for the window and the report.

        `outcome`, `sizes` and `rule` are as for `BayesianTrial`, and rates are proportions. For
        each arm, `priors` and `design` name a quantity or derived prior, with None for a vague
        prior; `values` has the true value for the power; and `interim` and `final` have a result
        and a size. `settings` are `contrast`, `no_go`, `sigma`, `allocation`, `target`, `use_data`.

        >>> book = el.new_study()
        >>> book.add_trial("Pilot", "binomial", [None], [40], [el.Above(0.2, 0.9)], values=[0.4])
        >>> round(book.trial("Pilot").chance_at(0.4), 2)
        0.93
        """
        arms = {"sizes": sizes, "priors": priors, "values": values, "design": design}
        with located(f"“{name}”"):
            plan = bayesian_edits.described(
                self.study,
                str(name),
                lambda source: self._item(source).id,
                arms | {"interim": interim, "final": final},
                settings | {"outcome": outcome, "rule": rule},
            )
        self.commit(bayesian_edits.put_plan(self.study, plan), "Add a trial design")

    def trial(self, name: str | None = None) -> BayesianTrial:
        """The saved design with this `name`, with its priors as they now stand."""
        return trial_of(self.study, find_named(self.study.trials, name, "trial design"))[0]

    def _workings(self, name: str, expert: str | None, round_: str | None) -> Workings:
        slot = self._slot(name, expert or CONSENSUS, round_)
        return Workings(Sources(self.study, expert and slot.expert, slot.round))

    def _add_derived(
        self,
        name: str,
        recipe: AnyRecipe,
        kind: str | None = None,
        units: str = "",
        lower: float | None = None,
        upper: float | None = None,
        definition: str = "",
    ) -> None:
        texts = checked_texts(name=name, units=units, definition=definition)
        study = derived_edits.add_derived(self.study, name, recipe)
        id_, bounds = study.derived[-1].id, Bounds(lower, upper)
        study = edits.set_up_quantity(study, id_, kind or recipe.usual_kind, bounds, **texts)
        with suppress(IncompleteError):  # Its sources may be answered later.
            source_prior(study, id_)
        noun = recipe.TITLE.lower() if isinstance(recipe, Computed) else "derived prior"
        self.commit(study, f"Add a {noun}")
