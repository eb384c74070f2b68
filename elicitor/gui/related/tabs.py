"""The tabs beside the plot. Only the one in front is refreshed."""

from functools import partial

from PySide6.QtWidgets import QHeaderView, QWidget

from elicitor.codegen.related import RELATED_TARGETS, export_shown
from elicitor.gui.export.boxes import PriorBox
from elicitor.gui.plotting import Plot
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.forms import SetupForm
from elicitor.gui.widgets import (
    Choice,
    Grid,
    Notice,
    Text,
    TextField,
    button,
    captioned,
    column,
    labelled,
    row,
    scrolling,
    show_if,
)
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.items import reverse
from elicitor.study.items import Regression, edits
from elicitor.study.items.dependence import DependenceMethod
from elicitor.study.items.regression import RegressionMethod
from elicitor.study.model import Slot


class Tab(QWidget):
    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__()
        self.editing, self.notice = editing, Notice()

    def refresh(self) -> None:
        raise NotImplementedError


class SetupTab(Tab):
    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__(editing)
        self._area = scrolling(QWidget())
        self._form: SetupForm | None = None
        self._form_for = ""
        self.setLayout(column((self._area, 1), self.notice))

    def refresh(self) -> None:
        if self._form is None or self._form_for != self.editing.related_id:
            self._form, self._form_for = (
                SetupForm(self.editing, self.notice),
                self.editing.related_id,
            )
            self._area.takeWidget().deleteLater()
            self._area.setWidget(self._form)
            self._form.setAutoFillBackground(False)
            self.notice.clear()
        elif self.editing.session.dragging:
            return
        self._form.refresh()


class ResultTab(Tab):
    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__(editing)
        self._sentences, self._heading = LiveText(), Text(role="heading")
        self._table, self._outlook = Grid("Result"), Plot("Joint prior")
        tip = "Copy this prior to a new quantity, to update it or plan a trial."
        self._use = button("Use as a quantity", self.notice.guard(self._add_quantity), tip=tip)
        self._spare = QWidget()
        self._table.currentCellChanged.connect(self._follow_row)
        parts = (self._outlook, 3), self._heading, (self._table, 2), (self._spare, 1)
        self.setLayout(column(self._sentences, *parts, row(self._use, None), self.notice))

    def refresh(self) -> None:
        derived = self.editing.derived
        feedback = self.editing.feedback
        chart = derived and self.editing.shown.outlook(derived.prior, self.editing.focus)
        self._sentences.setText(
            "\n\n".join(feedback.sentences)
            or "The prior appears here once there is enough to go on."
        )
        for table in feedback.tables:
            self._heading.setText(table.title)
            self._table.show_table(table)
            self._fit_columns(len(table.headings))
        if chart:
            self._outlook.show_chart(chart)
        show_if(bool(feedback.tables), self._heading, self._table)
        self._outlook.setVisible(bool(chart))
        self._spare.setVisible(not (chart or feedback.tables))
        if not self.editing.session.dragging:
            self._use.setVisible(bool(derived and derived.method.single(derived.prior)))

    def _follow_row(self, row_number: int) -> None:
        """A dependence draws the pair whose row is chosen."""
        if isinstance(self.editing.method, DependenceMethod) and self._table.hasFocus():
            self.editing.focus = list(self.editing.method.pairs)[row_number]
            self.refresh()

    def _fit_columns(self, count: int) -> None:
        """The names get the room that the numbers do not need."""
        header = self._table.horizontalHeader()
        if not self.editing.session.dragging:
            for place in range(1, count):
                header.setSectionResizeMode(place, QHeaderView.ResizeMode.Fixed)
                needed = max(self._table.sizeHintForColumn(place), header.sectionSizeHint(place))
                header.resizeSection(place, max(needed + 8, 64))

    def _add_quantity(self) -> None:
        session, slot = self.editing.session, self.editing.slot
        if derived := self.editing.derived:
            study = edits.add_as_quantity(session.study, derived, slot.expert, slot.round)
            session.commit(study, f"Use “{derived.method.title}” as a quantity")
            expert = study.quantities[-1].responses[0].expert
            session.select(Slot(study.quantities[-1].id, expert, slot.round))
            session.view_requested.emit("Prior")


class ReverseTab(Tab):
    """Typed coefficient priors, and the responses that they predict."""

    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__(editing)
        self._term = Choice[str]("Coefficient", {}, lambda _: self.refresh())
        self._field = TextField("Typed prior", self._type, self.notice, "Normal(0, 1000)")
        self._plot, self._sentences = Plot("Predicted responses"), Text()
        fields = row((captioned(self._term), 1), (labelled("Normal(mean, sd)", self._field), 1))
        self.setLayout(column(fields, self.notice, (self._plot, 1), self._sentences))

    def refresh(self) -> None:
        editing, method = self.editing, self.editing.method
        self._field.setEnabled(editing.ready)
        prior = None
        if editing.ready and isinstance(method, RegressionMethod):
            typed = {each.term: reverse.write_typed(each) for each in method.item.typed}
            names = [term.name for term in method.layout.design.terms]
            self._term.show_options({"": "Every coefficient"} | {name: name for name in names})
            self._field.show_text(typed.get(self._term.value, ""))
            self._field.setPlaceholderText(typed.get("", "Normal(0, 1000)"))
            if prior := reverse.typed_prior(method):
                chart = reverse.typed_chart(
                    method, prior, editing.page_number, editing.response.coverage
                )
                self._plot.show_chart(chart)
                self._sentences.setText(
                    " ".join(reverse.predictions(method, prior, editing.response))
                )
        if not prior:
            self._sentences.setText("")
            self._plot.show_message(
                "Type a prior for every coefficient, such as Normal(0, 1000) or dnorm(0, 0.001), "
                "to see the responses that it predicts. Your judgements are not changed."
            )

    def _type(self, text: str) -> None:
        related, term = self.editing.related, self._term.value
        if isinstance(related, Regression):
            new = [reverse.read_typed(text, term)] if text.strip() else []
            self.editing.edit_setup(typed=(*(t for t in related.typed if t.term != term), *new))


class CodeTab(Tab):
    def __init__(self, editing: RelatedEditing) -> None:
        super().__init__(editing)
        self._box = PriorBox(RELATED_TARGETS, self.refresh)
        self.setLayout(column(self._box))

    def refresh(self) -> None:
        session, derived = self.editing.session, self.editing.derived
        if session.dragging:
            return
        if derived:
            export = partial(export_shown, session.study, self.editing.slot)
            self._box.show_export(export, derived.method.title)
        else:
            self._box.show_nothing("The code appears here once there is a prior.")
