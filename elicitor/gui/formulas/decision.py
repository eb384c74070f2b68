"""Options with a formula each: the best of them, and the value of information."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.focus import finish_typing
from elicitor.gui.formulas.field import FormulaField
from elicitor.gui.formulas.page import FormulaPage
from elicitor.gui.session import Session
from elicitor.gui.widgets import TextField, button, column, label, labelled, row
from elicitor.gui.widgets.row_list import RowList
from elicitor.presentation.formulas.decision import Appraisal
from elicitor.presentation.formulas.inputs import has_inputs_to_group
from elicitor.presentation.parts import Part
from elicitor.study.formula_edits import group_from
from elicitor.study.formula_names import Names
from elicitor.study.model import DerivedPrior
from elicitor.study.recipes.formula import DecisionRecipe, Option
from elicitor.study.sources import Sources


class _OptionRow(QWidget):
    def __init__(self, page: "DecisionView", index: int) -> None:
        super().__init__()
        which = f"option {index + 1}"
        self.name = TextField(f"Name of {which}", partial(page.rename, index), page.notice)
        self.formula = FormulaField(
            f"Net benefit of {which}",
            partial(page.rewrite, index),
            page.offered,
            page.notice,
            "Net benefit",
        )
        self.remove = button("Remove", partial(page.remove_option, index), "quiet")
        self.remove.setAccessibleName(f"Remove {which}")
        self.setLayout(row((self.name, 1), (self.formula, 4), self.remove))


class DecisionView(FormulaPage):
    BLANK = DecisionRecipe((Option("Do nothing", (0.0,)), Option("Act")))
    INVITATION = (
        "Weigh up a decision",
        "Give each option a formula, and see what is worth knowing before you choose.",
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._rows = RowList(partial(_OptionRow, self), gap=4)
        self._groups = RowList(self._group_field, gap=4)
        add = button("Add an option", self.notice.guard(self._add_option), "quiet")
        self._together = labelled("Inputs to learn together", self._groups)
        captions = row(
            (label("Option", "muted"), 1), (label("Formula for its net benefit", "muted"), 4)
        )
        self.arrange_formulas(
            [self._together], [column(captions, self._rows, row(add, None), gap=2)]
        )

    @property
    def recipe(self) -> DecisionRecipe:
        derived = self.editing.current
        assert derived and isinstance(derived.recipe, DecisionRecipe)
        return derived.recipe

    def show_form(self, derived: DerivedPrior, names: Names) -> None:
        options, groups = self.recipe.options, self.recipe.groups
        for each, option in self._rows.showing(options):
            each.name.show_text(option.name)
            each.formula.show_text(names.spell(option.formula))
            each.remove.setVisible(len(options) > 2)
        self._together.setVisible(bool(groups) or has_inputs_to_group(self.session.study, derived))
        texts = [" + ".join(names.spell((each,)) for each in group.members) for group in groups]
        # A blank field after the last takes a new group.
        for field, text in self._groups.showing([*texts, ""]):
            field.show_text(text)

    def job(self, sources: Sources, derived: DerivedPrior, rough: bool) -> Callable[[], list[Part]]:
        return lambda: Appraisal(sources, derived, rough).parts()

    def start_typing(self) -> None:
        self._rows.rows[-1].formula.setFocus()

    def rename(self, index: int, text: str) -> None:
        if not text.strip():
            raise ElicitorError("An option needs a name. Give it one.")
        self._change_option(index, name=text.strip())

    def rewrite(self, index: int, text: str) -> None:
        self._change_option(index, formula=self.read(text))

    def remove_option(self, index: int) -> None:
        finish_typing()
        options = self.recipe.options
        self.edit(options=options[:index] + options[index + 1 :])

    def _add_option(self) -> None:
        options = self.recipe.options
        wanted = (f"Option {number}" for number in range(len(options) + 1, 2 * len(options) + 2))
        name = next(name for name in wanted if name not in {each.name for each in options})
        self.edit(options=(*options, Option(name)))
        self.start_typing()

    def _change_option(self, index: int, **changes: Any) -> None:
        options = list(self.recipe.options)
        options[index] = replace(options[index], **changes)
        self.edit(options=tuple(options))

    def _group_field(self, index: int) -> FormulaField:
        entered, hint = partial(self._regroup, index), "Names with + between them"
        return FormulaField(f"Group {index + 1}", entered, self.offered, self.form_notice, hint)

    def _regroup(self, index: int, text: str) -> None:
        groups, group = list(self.recipe.groups), group_from(self.session.study, text)
        groups[index : index + 1] = [group] * bool(group.members)
        self.edit(groups=tuple(groups))
