"""The fields that set up each kind of related quantities."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from elicitor.gui.related.covariates import CovariateList
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.widgets import (
    Notice,
    NumberField,
    Text,
    TextField,
    captioned,
    column,
    labelled,
    row,
)
from elicitor.gui.widgets.buttons import check_state
from elicitor.gui.widgets.form import Form
from elicitor.gui.widgets.layout import Item
from elicitor.presentation.entries import read_names, read_numbers, write_names, write_numbers
from elicitor.presentation.items.shares import STRENGTH_TITLES
from elicitor.presentation.items.spread import SHAPE_TITLES
from elicitor.study.items import (
    Conditional,
    Dependence,
    Heterogeneity,
    Judgement,
    PopulationSpread,
    Regression,
    Scenarios,
    Shares,
)
from elicitor.study.items.edits import renamed
from elicitor.study.items.regression import LINK_TITLES, TOGETHER

_FIT_TITLES = {"agreeing": "Agrees with the judgements", "one-curve": "One curve"}
_FAMILY_TITLES = {
    "agreeing": _FIT_TITLES["agreeing"],
    "gamma": "Gamma",
    "lognormal": "Log-normal",
    "half-normal": "Half-normal",
}


class SetupForm(QWidget):
    def __init__(self, editing: RelatedEditing, notice: Notice) -> None:
        super().__init__()
        self._editing, self._notice = editing, notice
        self._form = Form(self._edit, notice)
        definition = self._notes("Definition", "definition", "Exactly what is meant")
        evidence = self._notes("Evidence", "evidence", "What every expert should know")
        self.setLayout(column(*self._controls(), definition, evidence, None))

    def refresh(self) -> None:
        self._form.show(self._editing.related)

    def _controls(self) -> list[Item]:
        match self._editing.related:
            case Regression():
                covariates = CovariateList(self._editing, self._notice)
                self._form.on_show(covariates.show_covariates)
                name, units = self._text("Response", "name"), self._text("Units", "units")
                self._form.on_show(lambda related: units.setVisible(related.link != "logistic"))
                link = self._choice("Kind of response", "link", LINK_TITLES)
                return [row((name, 3), (units, 1)), link, covariates, self._together()]
            case Shares():
                return [
                    self._text("Name", "name"),
                    self._names("Categories", "categories", "Mild; Moderate; Severe"),
                    self._choice("Strength of the prior", "strength", STRENGTH_TITLES),
                ]
            case Dependence():
                return [self._text("Name", "name"), self._quantities()]
            case Scenarios():
                scenarios = self._names("Scenarios", "scenarios", "Dry year; Wet year")
                fit = self._choice("Each scenario's prior", "fit", _FIT_TITLES)
                return [*self._quantity(), scenarios, fit]
            case Conditional():
                return [*self._quantity(), self._given(), self._values()]
            case PopulationSpread():
                ends = (
                    self._number("Range from", "low", "open"),
                    self._number("Range to", "high", "open"),
                )
                return [
                    self._name_and_units(),
                    self._choice("Shape of the population", "shape", SHAPE_TITLES),
                    row(self._number("Supposed middle value", "median"), *ends, None),
                    Text("It is usual to start the range at the middle value.", "muted"),
                    self._choice("The precision's prior", "fit", _FIT_TITLES),
                ]
            case Heterogeneity():
                return [
                    self._text("Name", "name"),
                    self._choice("Family", "family", _FAMILY_TITLES),
                    self._number("Sd of one observation, if the outcome is continuous", "sigma"),
                ]

    def _edit(self, field: str, value: object) -> None:
        self._editing.edit_setup(**{field: value})

    def _text(self, title: str, field: str) -> QWidget:
        return captioned(self._form.words(title, field))

    def _notes(self, title: str, field: str, hint: str) -> QWidget:
        control = self._form.notes(title, field, hint)
        control.setFixedHeight(3 * control.fontMetrics().lineSpacing() + 8)
        return captioned(control)

    def _number(self, title: str, field: str, hint: str = "") -> QWidget:
        return captioned(self._form.number(title, field, hint))

    def _choice(self, title: str, field: str, options: Mapping[str, str]) -> QWidget:
        return captioned(self._form.choice(title, field, options))

    def _names(self, title: str, field: str, hint: str) -> QWidget:
        def edit(text: str) -> None:
            self._edit(field, renamed(getattr(self._editing.related, field), read_names(text)))

        control = TextField(title, edit, self._notice, hint)
        self._form.on_show(
            lambda related: control.show_text(write_names(i.name for i in getattr(related, field)))
        )
        return labelled(f"{title}, with semicolons between them", control)

    def _name_and_units(self) -> Item:
        return row((self._text("Quantity", "name"), 3), (self._text("Units", "units"), 1))

    def _quantity(self) -> list[Item]:
        return [self._name_and_units(), row(self._bound("lower"), self._bound("upper"), None)]

    def _bound(self, side: str) -> QWidget:
        def edit(value: float | None) -> None:
            self._edit("bounds", replace(self._editing.method.bounds, **{side: value}))

        title = "Lowest possible" if side == "lower" else "Highest possible"
        control = NumberField(title, edit, self._notice, "none")
        self._form.on_show(lambda related: control.show_value(getattr(related.bounds, side)))
        return captioned(control)

    def _titles(self) -> dict[str, str]:
        return {quantity.id: quantity.title for quantity in self._editing.session.study.quantities}

    def _given(self) -> QWidget:
        self._form.on_show(lambda _: control.show_options(self._titles()))
        control = self._form.choice("Depends on", "given", self._titles())
        return captioned(control)

    def _values(self) -> QWidget:
        def edit(text: str) -> None:
            self._edit("values", tuple(sorted(read_numbers(text))))

        control = TextField("Values to suppose", edit, self._notice, "Low, middling and high")
        self._form.on_show(lambda related: control.show_text(write_numbers(related.values)))
        return labelled("Values of it to suppose", control)

    def _quantities(self) -> Item:
        control = QListWidget()
        listed: dict[str, str] = {}

        def toggled(item: QListWidgetItem) -> None:
            chosen = {*self._editing.related.quantity_ids} ^ {list(listed)[control.row(item)]}
            self._form.choose("quantities", tuple(q for q in listed if q in chosen))

        def show(related: Dependence) -> None:
            with QSignalBlocker(control):
                if list((titles := self._titles()).items()) != list(listed.items()):
                    listed.clear()
                    listed.update(titles)
                    control.clear()
                    control.addItems(list(titles.values()))
                for place, id_ in enumerate(listed):
                    control.item(place).setCheckState(check_state(id_ in related.quantities))

        control.itemChanged.connect(toggled)
        self._form.on_show(show)
        return labelled("Quantities", control), 3

    def _together(self) -> Item:
        def judge(chance: float | None) -> None:
            self._editing.judge([Judgement(TOGETHER, probability=chance)])

        control = NumberField("Same side", judge, self._notice, "50%", in_percent=True)
        self._form.on_show(
            lambda _: control.show_value(self._editing.response.judgement(TOGETHER).probability)
        )
        question = (
            "If the truth at one point is above your middle value, how likely is that at another? "
            "50% makes the points independent."
        )
        return row((Text(question, "muted"), 1), control)
