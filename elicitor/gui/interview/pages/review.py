from collections.abc import Sequence

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from elicitor.fitting.options import FitOptions
from elicitor.fitting.wording import describe_miss
from elicitor.gui.interview.guide import Guide
from elicitor.gui.interview.pages.page import Page
from elicitor.gui.prior.editing import Editing
from elicitor.gui.prior.plot import AnswerPlot
from elicitor.gui.related.editing import RelatedEditing
from elicitor.gui.related.plot import RelatedPlot
from elicitor.gui.survival.judging import JudgingView
from elicitor.gui.widgets import NotesField
from elicitor.gui.widgets.layout import stacked
from elicitor.gui.widgets.text import LiveText
from elicitor.presentation.items.related import Feedback
from elicitor.presentation.readback import read_back, read_back_for
from elicitor.presentation.ways import way_of
from elicitor.presentation.ways.way import Way
from elicitor.presentation.welcome import REASONS
from elicitor.study.survival_plan import place_of


class ReviewPage(Page):
    """The prior at last, to adjust and accept."""

    def lay_out_around(self, plot: QWidget) -> None:
        guide = self.guide
        self.title.setText("Does this say what you believe?")
        self.sentences = LiveText(lines=2)
        self._reason = NotesField(
            "Your reasons",
            lambda text: self.session.edit_at(self.slot, "Give a reason", reason=text),
            self.notice,
            REASONS,
        )
        self._accept = self.button("Accept", guide.accept, "primary")
        self.first = self._reason
        revise = self.button("Revise my answers", lambda: guide.go("question"))
        self.lay_out(
            (plot, 1),
            self.sentences,
            self.notice,
            self._reason,
            buttons=(revise, None, self._accept),
        )

    def refresh(self) -> None:
        self.show_place(self.adjusting)
        self.show_prior()
        if self.session.dragging:
            return
        self._reason.setFixedHeight(2 * self._reason.fontMetrics().lineSpacing() + 18)
        self._reason.show_text(self.session.study.item_response(self.slot).reason)
        if not self._reason.hasFocus():  # What is typed follows an earlier round's reason.
            self._reason.moveCursor(QTextCursor.MoveOperation.End)
        self._accept.setEnabled(self.guide.has_prior)
        self.show_trouble()

    @property
    def adjusting(self) -> str:
        return Way.adjusting

    def show_prior(self) -> None:
        """Draw the plot and its sentences. This runs at each move of a drag."""

    def show_trouble(self) -> None:
        """Say why there is no prior, or where it departs from the answers."""


class QuantityReview(ReviewPage):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._editing = Editing(self.session)
        self._plot = AnswerPlot(self._editing, self.notice, asks=False)
        # Beside values in percent, an expert would take the ranges' chances for more values.
        self._plot.shown.labels_ranges = self.session.quantity.units != "%"
        self.lay_out_around(self._plot)

    @property
    def adjusting(self) -> str:
        return (
            way_of(self._editing.answer).adjusting
            if self._plot.isVisibleTo(self)
            else super().adjusting
        )

    def show_prior(self) -> None:
        self._plot.refresh()
        self.sentences.setText(" ".join(self._read_back()))

    def show_trouble(self) -> None:
        fit, problem = self._editing.outcome
        if problem := problem or self.session.problem:
            self.notice.say(str(problem), "error")
        elif fit and (miss := describe_miss(fit, self.session.quantity.units)):
            offer = ("Follow my answers closely", self._follow_closely)
            self.notice.say(miss, "warning", offer if self._editing.options.one_curve else None)
        else:
            self.notice.clear()

    def _read_back(self) -> list[str]:
        """The plot leaves out any chance of no effect, so the sentences take it separately."""
        editing, whole, units = self._editing, self.session.prior, self.session.quantity.units
        if not (whole and (plotted := editing.prior)):
            return []
        stated = way_of(editing.answer).values(editing.answer)
        sentences = read_back_for(self.session.quantity, plotted, stated)
        if whole.atoms and not plotted.atoms:
            return [read_back(whole, units)[0], "The curve is for when it is not.", *sentences]
        return sentences

    def _follow_closely(self) -> None:
        self._editing.set("Use a mixture that agrees", options=FitOptions())


class SurvivalReview(QuantityReview):
    """The answer is dragged on the survival plot, or else on its own density."""

    def lay_out_around(self, plot: QWidget) -> None:
        self._curve = JudgingView(self.session, self.notice)
        self._both = stacked(self._curve, plot)
        self.offer_charts(("The survival curve", "This answer alone"), self._turn)
        super().lay_out_around(self._both)

    def show_prior(self) -> None:
        if self._both.currentIndex():
            super().show_prior()
        elif place := place_of(self.session.study, self.slot.quantity):
            self._curve.show_arm(*place)
        self.sentences.setVisible(bool(self._both.currentIndex()))

    def _turn(self, chart: int) -> None:
        self._both.setCurrentIndex(chart)
        self.refresh()


class RelatedReview(ReviewPage):
    def __init__(self, guide: Guide) -> None:
        super().__init__(guide)
        self._editing = RelatedEditing(self.session)
        self._editing.related_id = self.slot.quantity
        self._plot = RelatedPlot(self._editing, self.notice)
        self._cautions: Sequence[str] = ()
        self.offer_charts(self.presentation.page_titles, self._turn)
        self.lay_out_around(self._plot)

    def show_prior(self) -> None:
        editing = self._editing
        editing.update()
        self._plot.refresh()
        said = (
            editing.shown.read_back(editing.prior, editing.response)
            if editing.derived
            else Feedback(())
        )
        self.sentences.setText(" ".join(said.sentences))
        self._cautions = said.cautions

    def show_trouble(self) -> None:
        text, offer = (
            self._editing.offer() if self._editing.problem else (" ".join(self._cautions), None)
        )
        self.notice.say(text, "warning", offer)

    def _turn(self, chart: int) -> None:
        self._editing.page_number = chart
        self.refresh()


def review_page(guide: Guide) -> ReviewPage:
    if place_of(guide.session.study, guide.session.item.id):
        return SurvivalReview(guide)
    return QuantityReview(guide) if guide.single else RelatedReview(guide)
