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
from elicitor.gui.widgets import TextField, button, column, label, row
from elicitor.presentation.formulas.decision import Appraisal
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
        self.rows: list[_OptionRow] = []
        self.groups: list[FormulaField] = []
        self._rows, self._groups = column(gap=4), column(gap=4)
        self.option_button = button("Add an option", self._add_option)
        together = column(label("Inputs to learn together", "muted"), self._groups, gap=2)
        captions = row(
            (label("Option", "muted"), 1), (label("Formula for its net benefit", "muted"), 4)
        )
        self.arrange(
            [together, row(self.option_button, None)], [column(captions, self._rows, gap=2)]
        )

    @property
    def recipe(self) -> DecisionRecipe:
        assert self.derived and isinstance(self.derived.recipe, DecisionRecipe)
        return self.derived.recipe

    def show_form(self, derived: DerivedPrior, names: Names) -> None:
        options, groups = self.recipe.options, self.recipe.groups
        for index in range(len(self.rows), len(options)):
            self.rows.append(_OptionRow(self, index))
            self._rows.addWidget(self.rows[-1])
        for index, each in enumerate(self.rows):
            each.setVisible(index < len(options))
            each.remove.setVisible(len(options) > 2)
        for each, option in zip(self.rows, options, strict=False):
            each.name.show_text(option.name)
            each.formula.show_text(names.spell(option.formula))
        # A blank field after the last takes a new group.
        texts = [" + ".join(names.spell((each,)) for each in group.members) for group in groups]
        for index in range(len(self.groups), len(texts) + 1):
            entered, hint = partial(self._regroup, index), "Names with + between them"
            field = FormulaField(
                f"Group {index + 1}", entered, self.offered, self.form_notice, hint
            )
            self.groups.append(field)
            self._groups.addWidget(field)
        for index, field in enumerate(self.groups):
            field.setVisible(index <= len(texts))
            field.show_text(texts[index] if index < len(texts) else "")

    def job(self, sources: Sources, derived: DerivedPrior, rough: bool) -> Callable[[], list[Part]]:
        return lambda: Appraisal(sources, derived, rough).parts()

    def start_typing(self) -> None:
        self.rows[len(self.recipe.options) - 1].formula.setFocus()

    def rename(self, index: int, text: str) -> None:
        if not text.strip():
            raise ElicitorError("An option needs a name. Give it one.")
        self._change_option(index, name=text.strip())

    def rewrite(self, index: int, text: str) -> None:
        if derived := self.derived:
            self._change_option(index, formula=Names(self.session.study).read(text, derived.id))

    def remove_option(self, index: int) -> None:
        finish_typing()
        options = self.recipe.options
        self._change(options=options[:index] + options[index + 1 :])

    def _add_option(self) -> None:
        finish_typing()
        options = self.recipe.options
        wanted = (f"Option {number}" for number in range(len(options) + 1, 2 * len(options) + 2))
        name = next(name for name in wanted if name not in {each.name for each in options})
        with self.form_notice.catching():
            self._change(options=(*options, Option(name)))
            self.start_typing()

    def _change_option(self, index: int, **changes: Any) -> None:
        options = list(self.recipe.options)
        options[index] = replace(options[index], **changes)
        self._change(options=tuple(options))

    def _regroup(self, index: int, text: str) -> None:
        groups, group = list(self.recipe.groups), group_from(self.session.study, text)
        groups[index : index + 1] = [group] * bool(group.members)
        self._change(groups=tuple(groups))

    def _change(self, **changes: Any) -> None:
        self.edit("Change", recipe=replace(self.recipe, **changes))
