"""The fields that set up each kind of related quantities."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from elicitor.distributions import Bounds
from elicitor.gui.related.covariates import CovariateList
from elicitor.gui.related.sheet import Sheet
from elicitor.gui.widgets import (
    Choice,
    NotesField,
    Notice,
    NumberField,
    Text,
    TextField,
    column,
    labelled,
    row,
)
from elicitor.gui.widgets.layout import Item
from elicitor.presentation.entries import read_names, read_numbers, write_names, write_numbers
from elicitor.presentation.items.shares import STRENGTH_TITLES
from elicitor.presentation.items.spread import SHAPE_TITLES
from elicitor.study.items import (
    Category,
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


class Form(QWidget):
    """Each control comes with a function that shows the record's present value in it."""

    def __init__(self, sheet: Sheet, notice: Notice) -> None:
        super().__init__()
        self._sheet, self._notice = sheet, notice
        self._shows: list[Callable[[Any], object]] = []
        definition = self._notes("Definition", "definition", "Exactly what is meant")
        evidence = self._notes("Evidence", "evidence", "What every expert should know")
        self.setLayout(column(*self._controls(), definition, evidence, None))

    def refresh(self) -> None:
        for show in self._shows:
            show(self._sheet.related)

    def _controls(self) -> list[Item]:
        match self._sheet.related:
            case Regression():
                covariates = CovariateList(self._sheet, self._notice)
                self._shows.append(covariates.show_covariates)
                name, units = self._text("Response", "name"), self._text("Units", "units")
                self._shows.append(lambda related: units.setVisible(related.link != "logistic"))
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

    def _setter(
        self, field: str, read: Callable[[Any], object] = lambda x: x
    ) -> Callable[[Any], None]:
        return lambda value: self._sheet.edit_setup(**{field: read(value)})

    def _text(self, title: str, field: str) -> QWidget:
        control = TextField(title, self._setter(field, str.strip), self._notice)
        self._shows.append(lambda related: control.show_text(getattr(related, field)))
        return labelled(title, control)

    def _notes(self, title: str, field: str, hint: str) -> QWidget:
        control = NotesField(title, self._setter(field), self._notice, hint)
        control.setFixedHeight(3 * control.fontMetrics().lineSpacing() + 8)
        self._shows.append(lambda related: control.show_text(getattr(related, field)))
        return labelled(title, control)

    def _number(self, title: str, field: str, hint: str = "") -> QWidget:
        control = NumberField(title, self._setter(field), self._notice, hint)
        self._shows.append(lambda related: control.show_value(getattr(related, field)))
        return labelled(title, control)

    def _choice(self, title: str, field: str, options: Mapping[str, str]) -> QWidget:
        return labelled(title, self._drop_down(title, field, options))

    def _drop_down(self, title: str, field: str, options: Mapping[str, str]) -> Choice[str]:
        control = Choice[str](title, options, partial(self._attempt, self._setter(field)))
        self._shows.append(lambda related: control.show_value(getattr(related, field)))
        return control

    def _attempt(self, edit: Callable[[Any], None], value: object) -> None:
        with self._notice.catching():
            edit(value)
        self.refresh()

    def _names(self, title: str, field: str, hint: str) -> QWidget:
        def read(text: str) -> tuple[Category, ...]:
            return renamed(getattr(self._sheet.related, field), read_names(text))

        control = TextField(title, self._setter(field, read), self._notice, hint)
        self._shows.append(
            lambda related: control.show_text(write_names(i.name for i in getattr(related, field)))
        )
        return labelled(f"{title}, with semicolons between them", control)

    def _name_and_units(self) -> Item:
        return row((self._text("Quantity", "name"), 3), (self._text("Units", "units"), 1))

    def _quantity(self) -> list[Item]:
        return [self._name_and_units(), row(self._bound("lower"), self._bound("upper"), None)]

    def _bound(self, side: str) -> QWidget:
        def read(value: float | None) -> Bounds:
            return replace(self._sheet.method.bounds, **{side: value})

        title = "Lowest possible" if side == "lower" else "Highest possible"
        control = NumberField(title, self._setter("bounds", read), self._notice, "none")
        self._shows.append(lambda related: control.show_value(getattr(related.bounds, side)))
        return labelled(title, control)

    def _titles(self) -> dict[str, str]:
        return {quantity.id: quantity.title for quantity in self._sheet.session.study.quantities}

    def _given(self) -> QWidget:
        self._shows.append(lambda _: control.show_options(self._titles()))
        control = self._drop_down("Depends on", "given", {})
        return labelled("Depends on", control)

    def _values(self) -> QWidget:
        setter = self._setter("values", lambda text: tuple(sorted(read_numbers(text))))
        control = TextField("Values to suppose", setter, self._notice, "Low, middling and high")
        self._shows.append(lambda related: control.show_text(write_numbers(related.values)))
        return labelled("Values of it to suppose", control)

    def _quantities(self) -> Item:
        control = QListWidget()
        listed: dict[str, str] = {}

        def toggled(item: QListWidgetItem) -> None:
            chosen = {*self._sheet.related.quantity_ids} ^ {list(listed)[control.row(item)]}
            self._attempt(self._setter("quantities"), tuple(q for q in listed if q in chosen))

        def show(related: Dependence) -> None:
            with QSignalBlocker(control):
                if list((titles := self._titles()).items()) != list(listed.items()):
                    listed.clear()
                    listed.update(titles)
                    control.clear()
                    control.addItems(list(titles.values()))
                for place, id_ in enumerate(listed):
                    state = (
                        Qt.CheckState.Checked
                        if id_ in related.quantities
                        else Qt.CheckState.Unchecked
                    )
                    control.item(place).setCheckState(state)

        control.itemChanged.connect(toggled)
        self._shows.append(show)
        return labelled("Quantities", control), 3

    def _together(self) -> Item:
        def judge(chance: float | None) -> None:
            self._sheet.judge([Judgement(TOGETHER, probability=chance)])

        control = NumberField("Same side", judge, self._notice, "50%", in_percent=True)
        self._shows.append(
            lambda _: control.show_value(self._sheet.response.judgement(TOGETHER).probability)
        )
        question = (
            "If the truth at one point is above your middle value, how likely is that at another? "
            "50% makes the points independent."
        )
        return row((Text(question, "muted"), 1), control)
