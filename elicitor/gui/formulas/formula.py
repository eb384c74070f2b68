"""A quantity as a formula over others: its prior, and what its uncertainty comes from."""

from collections.abc import Callable
from functools import partial

from elicitor.gui.derived.terms import KindField
from elicitor.gui.formulas.field import FormulaField
from elicitor.gui.formulas.page import FormulaPage
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, Segments, captioned, label, row
from elicitor.presentation.chart import Chart
from elicitor.presentation.formulas.comparison import by_expert, by_round
from elicitor.presentation.formulas.result import Outcome
from elicitor.presentation.parts import Part, Sentence
from elicitor.study.formula_names import Names
from elicitor.study.model import DerivedPrior
from elicitor.study.recipes.formula import FormulaRecipe
from elicitor.study.sources import Sources

_VIEWS = ("Result", "What matters", "By expert", "By round")
_RESULT, _INPUTS, _EXPERTS, _ROUNDS = range(4)


class FormulaView(FormulaPage):
    BLANK = FormulaRecipe()
    INVITATION = (
        "Combine quantities in a formula",
        "Get the prior of a product, a sum or any formula of "
        "the study’s quantities, and see whose uncertainty matters most.",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        hint = "Type names and + - * /, or press Down for a list"
        self.field = FormulaField(
            "Formula",
            lambda text: self.edit(formula=self.read(text)),
            self.offered,
            self.notice,
            hint,
        )
        self.kind = KindField(self.editing, self.form_notice)
        self.direct = Choice[str | None](
            "Check against a direct judgement of the whole",
            {},
            self.form_notice.guard(lambda quantity_id: self.edit("Check", direct=quantity_id)),
        )
        self.views = Segments(_VIEWS, lambda _: self.refresh())
        self.arrange_formulas(
            [captioned(self.kind), captioned(self.direct)],
            [row(label("Formula", "muted"), (self.field, 1)), row(self.views, None)],
        )

    def show_form(self, derived: DerivedPrior, names: Names) -> None:
        recipe, study = derived.recipe, self.session.study
        assert isinstance(recipe, FormulaRecipe)
        self.field.show_text(names.spell(recipe.formula))
        self.kind.show_kind(derived)
        quantities: dict[str | None, str] = {
            each.id: each.title for each in study.quantities if each.name
        }
        if recipe.direct:
            quantities[recipe.direct] = study.item(recipe.direct).title
        self.direct.offer({None: "None", **quantities}, recipe.direct)
        applies = (True, True, len(study.experts) > 1, len(study.rounds) > 1)
        for each, shown in zip(self.views.buttons, applies, strict=True):
            each.setVisible(shown)
        if not applies[self.views.index]:
            self.views.show_index(_RESULT)

    def job(self, sources: Sources, derived: DerivedPrior, rough: bool) -> Callable[[], list[Part]]:
        study, round_id = sources.study, self.session.slot.round
        if self.views.index == _EXPERTS:
            return partial(by_expert, study, derived, round_id, self.session.names, rough)
        if self.views.index == _ROUNDS:
            return partial(by_round, study, derived, rough)
        parts = Outcome.ranking if self.views.index == _INPUTS else Outcome.parts
        return lambda: parts(Outcome(sources, derived, rough))

    def present(self, parts: list[Part]) -> list[Part]:
        """A chart of intervals has no key but its title."""
        match parts:
            case [Chart() as chart, *rest]:
                return [chart, Sentence(f"{chart.title}."), *rest]
        return parts

    def start_typing(self) -> None:
        self.field.setFocus()
