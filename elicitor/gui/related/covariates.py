"""The fields for a regression's covariates."""

from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    TextField,
    boxed,
    button,
    column,
    label,
    labelled,
    row,
)
from elicitor.gui.widgets.row_list import RowList
from elicitor.presentation.entries import read_names, read_numbers, write_names, write_numbers
from elicitor.study.edits import new_id
from elicitor.study.items import Covariate, Regression
from elicitor.study.items.edits import renamed

_SHAPES = {"straight": "Straight line", "piecewise": "Piecewise line", "categorical": "Categories"}


class CovariateList(QWidget):
    def __init__(self, editing: RelatedEditing, notice: Notice) -> None:
        super().__init__()
        self.editing, self.notice = editing, notice
        self.covariates: tuple[Covariate, ...] = ()
        self._editors = RowList(partial(_Editor, self), gap=14)
        heading = row(
            label("Covariates", "heading"), None, button("Add a covariate", notice.guard(self._add))
        )
        self.setLayout(column(heading, self._editors))

    def show_covariates(self, related: Regression) -> None:
        self.covariates = related.covariates
        for editor, covariate in self._editors.showing(self.covariates):
            editor.show_covariate(covariate)

    def put(self, place: int, *covariates: Covariate) -> None:
        """Put none, one or more covariates in a place."""
        old = self.covariates
        self.editing.edit_setup(covariates=(*old[:place], *covariates, *old[place + 1 :]))

    def _add(self) -> None:
        taken = {covariate.name for covariate in self.covariates}
        name = next(name for n in count(len(taken) + 1) if (name := f"x{n}") not in taken)
        self.put(len(taken), Covariate(new_id("c"), name))
        self._editors.rows[-1].name.setFocus()
        self._editors.rows[-1].name.selectAll()


class _Editor(QWidget):
    def __init__(self, owner: CovariateList, place: int) -> None:
        super().__init__()
        self._owner, self._place = owner, place
        notice, which = owner.notice, f"Covariate {place + 1}"
        self.name = TextField(f"{which} name", self._rename, notice)
        self._shape = Choice[str](f"{which} shape", _SHAPES, self._reshape)
        remove = button("Remove", notice.guard(lambda: owner.put(place)), "quiet")
        remove.setAccessibleName(f"Remove covariate {place + 1}")
        self._baseline = NumberField(f"{which} baseline", lambda x: self._edit(reference=x), notice)
        self._values = TextField(f"{which} values", self._set_values, notice)
        self._levels = TextField(
            f"{which} levels", self._set_levels, notice, "Never; Former; Current"
        )
        self._numbers = boxed(
            row(
                labelled("Baseline", self._baseline),
                (labelled("Other values to ask about", self._values), 1),
            )
        )
        self._categories = labelled("Levels, with the baseline first", self._levels)
        top = row((self.name, 1), self._shape, remove)
        self.setLayout(column(top, self._numbers, self._categories, gap=4))

    def show_covariate(self, covariate: Covariate) -> None:
        self.name.show_text(covariate.name)
        self._shape.show_value(covariate.shape)
        self._baseline.show_value(covariate.reference)
        self._values.show_text(write_numbers(covariate.values))
        self._levels.show_text(write_names(level.name for level in covariate.levels))
        self._numbers.setVisible(covariate.shape != "categorical")
        self._categories.setVisible(covariate.shape == "categorical")

    @property
    def _covariate(self) -> Covariate:
        return self._owner.covariates[self._place]

    def _edit(self, **changes: Any) -> None:
        self._owner.put(self._place, replace(self._covariate, **changes))

    def _rename(self, text: str) -> None:
        if not text.strip():
            raise ElicitorError("A covariate needs a name. Type one, such as age.")
        self._edit(name=text.strip())

    def _set_values(self, text: str) -> None:
        self._edit(values=tuple(sorted(read_numbers(text))))

    def _set_levels(self, text: str) -> None:
        self._edit(levels=renamed(self._covariate.levels, read_names(text)))

    def _reshape(self, shape: str) -> None:
        with self._owner.notice.catching():
            self._edit(shape=shape)
        self.show_covariate(self._covariate)
