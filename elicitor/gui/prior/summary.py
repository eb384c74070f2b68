"""What the prior says, what it is worth, and its code."""

from functools import partial

from PySide6.QtCore import Qt

from elicitor.analysis.sample_size.ess import suitable_data
from elicitor.codegen.quantities import export_response
from elicitor.codegen.targets import TEXT_TARGETS
from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.gui.export.boxes import PriorBox
from elicitor.gui.prior.single_curve import SingleCurve
from elicitor.gui.session import Session
from elicitor.gui.theme import set_role
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, Notice, NumberField, boxed, column, label, row, tooltip
from elicitor.gui.widgets.fields import ReasonsField
from elicitor.gui.widgets.layout import MARGIN
from elicitor.gui.widgets.text import LiveText
from elicitor.likelihoods import LIKELIHOODS, CountedIn
from elicitor.numerals import exact, plain
from elicitor.presentation.readback import read_back_for, short_formula
from elicitor.presentation.sample_size import plain_data_title, worth_of
from elicitor.presentation.ways import way_of
from elicitor.study.anonymity import file_name
from elicitor.study.model import POOL


class SummaryView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.words, self.worth = LiveText(lines=4), LiveText(lines=1)
        self.basis = LiveText(role="muted")
        self.formula = LiveText(lines=1)
        self.formula.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        self.single = SingleCurve(session)
        self._shown: Prior | None = None
        self._notice = Notice()
        self._data = Choice[CountedIn](
            "Kind of data", {}, self._notice.guard(self._set_data)
        ).fitted()
        policy = self._data.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self._data.setSizePolicy(policy)
        self._sigma = NumberField("Sd of one observation", self._set_sigma, self._notice)
        self._sigma_row = boxed(row(None, label("Sd of one observation", "muted"), self._sigma))
        languages = list(TEXT_TARGETS)
        self._reason = ReasonsField(
            lambda text: session.edit_response("Give a reason", reason=text), self._notice
        )
        self.code = PriorBox(languages, self.refresh)
        title = row(label("What it is worth", "heading"), None, self._data)
        self._worth_box = boxed(column(title, self._sigma_row, self.worth, self.basis, gap=4))
        self.setLayout(
            column(
                column(label("In words", "heading"), self.words, self._reason, gap=4),
                self._notice,
                self._worth_box,
                self.single,
                row(label("The prior", "heading"), (self.formula, 1), gap=12),
                (self.code, 1),
                margin=MARGIN,
                gap=10,
            )
        )

    def refresh(self) -> None:
        session = self.session
        prior = session.prior
        self._fade(session.stale)
        if session.dragging and prior is self._shown:
            return
        self._shown = prior
        self._reason.show_text(session.response.reason)
        self._reason.setVisible(session.slot.expert != POOL)
        self._worth_box.setVisible(session.quantity.kind != "event")
        session.in_turn(self.single.refresh)
        if prior is None:
            self.words.setText(
                "Place the expert’s judgements on the plot. The prior is then read back here."
            )
            self.worth.setText("How much data the prior is equal to.")
            self.basis.setText("")
            self.formula.setText("Its formula and its code.")
            self._data.hide()
            self._sigma_row.hide()
            self.code.show_nothing("")
            return
        session.in_turn(self._show_words, self._show_worth, self._show_code)

    def _fade(self, faded: bool) -> None:
        blank = self.session.prior is None
        for text in (self.words, self.worth, self.formula):
            set_role(text, "muted" * blank)
            text.setEnabled(blank or not faded)
        self.single.words.setEnabled(not faded)
        self.code.setEnabled(not faded)

    def _show_words(self) -> None:
        if prior := self._shown:
            answer = self.session.response.answer
            said = read_back_for(self.session.quantity, prior, way_of(answer).values(answer))
            self.words.setText("\n".join(said))

    def _show_worth(self) -> None:
        if not (prior := self._shown):
            return
        q = self.session.quantity
        event = f"Bernoulli({plain(prior.mean, 6, mark='.')})" if q.kind == "event" else ""
        self.formula.setText(event or short_formula(prior))
        self.formula.setToolTip(tooltip(prior.describe()[:2000]))
        figure = worth_of(q, prior)
        self.worth.setText(figure.sentence)
        self.basis.setText(figure.brief)
        if not self.session.dragging or self._data.isHidden():
            self.basis.setToolTip(tooltip(figure.basis))
            self.basis.setAccessibleDescription(figure.basis)
            kinds = (*suitable_data(q.bounds), figure.data)
            self._data.offer({kind: plain_data_title(kind) for kind in kinds}, figure.data)
            self._data.show()
            self._sigma.show_value(q.sigma)
            self._sigma_row.setVisible(LIKELIHOODS[figure.data].needs_sigma)

    def _show_code(self) -> None:
        if self._shown:
            session = self.session
            self.code.show_export(
                partial(export_response, session.fitted_study, session.slot),
                file_name(session.study, session.quantity),
                "Export, under Deliver, has more choices.",
            )

    def _set_data(self, data: CountedIn) -> None:
        self.session.edit_quantity("Change the kind of data", data=data)

    def _set_sigma(self, sigma: float | None) -> None:
        if sigma is not None and sigma <= 0:
            raise ElicitorError(f"It must be above 0, but is {exact(sigma)}.")
        self.session.edit_quantity("Change the sd of one observation", sigma=sigma)
