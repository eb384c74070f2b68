"""The nearest single curve beside a mixture, and the choice between the two."""

from PySide6.QtWidgets import QWidget

from elicitor.fitting.wording import describe_miss
from elicitor.gui.prior.editing import Editing
from elicitor.gui.session import Session
from elicitor.gui.widgets import Notice, button, column, label, row
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.single_curve import describe_one_curve, describe_single
from elicitor.study import edits
from elicitor.study.fits import single_curve


class SingleCurve(QWidget):
    """Hidden while one curve agrees, unless the whole study is set to one curve."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._editing = session, Editing(session)
        self._heading, self.words = label("", "heading"), LiveText(lines=2, role="muted")
        self._notice = Notice()
        self._offers_single = True
        self._here = button("", self._notice.guard(self._choose_here), "quiet")
        tip = "Accepted priors and closed rounds stay as they are."
        self._everywhere = button("", self._notice.guard(self._choose_everywhere), "quiet", tip)
        top = row(self._heading, None, self._here, self._everywhere, gap=0)
        self.setLayout(column(top, self.words, self._notice, gap=0))
        session.changed.connect(self._notice.clear)
        self.hide()

    def refresh(self) -> None:
        session, response = self._session, self._editing.response
        fit, _ = self._editing.outcome
        single = fit and single_curve(session.quantity, response, fit)
        if single:
            self.words.setText(describe_single(single, session.quantity))
            self._offer(True, here=True, everywhere=not session.study.one_curve)
            self.show()
        elif not (fit and fit.agreements and response.options.one_curve):
            self.hide()
        else:
            misses = describe_miss(fit) is not None
            self.words.setText(describe_one_curve(session.study.one_curve, misses))
            self._offer(False, here=misses, everywhere=True)
            self.setVisible(misses or session.study.one_curve)

    def _offer(self, single: bool, *, here: bool, everywhere: bool) -> None:
        self._offers_single = single
        self._heading.setText("Nearest single curve" if single else "One curve")
        self._here.setText("Use it here" if single else "Use the mixture")
        self._everywhere.setText("Use for the study" if single else "Allow mixtures in the study")
        self._here.setVisible(here)
        self._everywhere.setVisible(everywhere)

    def _choose_here(self) -> None:
        if self._offers_single:
            self._editing.use_one_curve()
        else:
            self._editing.use_mixture()

    def _choose_everywhere(self) -> None:
        session, single = self._session, self._offers_single
        what = "Use one curve for the study" if single else "Allow mixtures in the study"
        session.commit(edits.use_one_curve(session.study, single), what)
