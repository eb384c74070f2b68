"""The results that the prior predicts, in the expert's terms."""

from dataclasses import replace
from functools import partial

from elicitor.analysis.prediction.predictive import check_size
from elicitor.distributions import parts_of
from elicitor.errors import ElicitorError
from elicitor.gui.analysis import analysis_layout
from elicitor.gui.result import ResultView
from elicitor.gui.session import Session
from elicitor.gui.view import View
from elicitor.gui.widgets import Choice, Notice, NumberField, TextField, labelled, row
from elicitor.gui.widgets.layout import Item
from elicitor.likelihoods import LIKELIHOODS, predictable
from elicitor.numerals import exact
from elicitor.presentation.parts import Part
from elicitor.presentation.prediction import Predicted, Request, predictable_data, usual_noun


class ResultsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._questions: dict[str, Request] = {}
        self._typed_noun = ""
        self._notice = notice = Notice()
        self._data: Choice[str] = Choice("What to predict", {}, self._choose)
        kinds = predictable()
        self._sizes = {
            key: NumberField(kind.forecast.size, self._set_size, notice)
            for key, kind in kinds.items()
            if kind.forecast.size
        }
        self._counted = TextField("Of what", self._set_noun, notice)
        self._sigma = NumberField("Sd of one measurement", self._set_sigma, notice)
        self._threshold = NumberField("At least", lambda value: self._ask(threshold=value), notice)
        with_noun = [key for key, kind in kinds.items() if "{noun}" in kind.forecast.axis]
        with_sigma = [key for key, kind in kinds.items() if kind.needs_sigma]
        self._fields = [
            *(([key], labelled(f.accessibleName(), f)) for key, f in self._sizes.items()),
            (with_noun, labelled("Of what", self._counted)),
            (with_sigma, labelled("Sd of one measurement", self._sigma)),
        ]
        self.results = ResultView(session, "Predicted results", self._present)
        self.plot = self.results.plot
        self.plot.abandoned = None
        self.plot.swept = lambda _, point, done: self._drag_threshold(point[0])
        controls: list[Item] = [
            labelled("What to predict", self._data),
            row(
                *(holder for _, holder in self._fields), labelled("At least", self._threshold), None
            ),
            notice,
        ]
        self.setLayout(analysis_layout(session, controls, [(self.results, 1)]))
        session.loaded.connect(self._forget)

    @property
    def _noun(self) -> str:
        return self._typed_noun or usual_noun(self.session.quantity)

    @property
    def _question(self) -> Request:
        quantity = self.session.quantity
        return self._questions.get(quantity.id, Request()).filled_in(quantity)

    def refresh(self) -> None:
        quantity, prior, asked = self.session.quantity, self.session.prior, self._question
        self._data.show_options(
            {key: LIKELIHOODS[key].forecast.title for key in predictable_data(quantity)}
        )
        self._data.show_value(asked.data or "")
        for keys, holder in self._fields:
            holder.setVisible(asked.data in keys)
        for field in self._sizes.values():
            field.show_value(asked.size)
        self._counted.show_text(self._noun)
        self._sigma.show_value(quantity.sigma)
        self._threshold.show_value(asked.threshold)
        if prior is None:
            self.results.refuse("Once there is a prior, the results it predicts show here.")
        else:
            kind = (quantity.id, asked.data, asked.size, quantity.sigma, len(parts_of(prior)))
            self.results.run(partial(asked.answer, quantity, prior, self._noun), kind)

    def _present(self, shown: Predicted) -> list[Part]:
        return shown.parts(self._question.threshold, lambda x, _: self._drag_threshold(x))

    def _drag_threshold(self, x: float | None) -> None:
        if x is not None:
            x = min(max(x, self.plot.x_range[0]), self.plot.x_range[1])
            x = max(round(x - 1e-9), 0) if self._question.kind.discrete else x
        self._ask(threshold=x)

    def _ask(self, **changes: float | None) -> None:
        self._questions[self.session.quantity.id] = replace(self._question, **changes)  # type: ignore[arg-type]
        self.refresh()

    def _choose(self, data: str) -> None:
        self._questions[self.session.quantity.id] = Request(data)
        self.refresh()

    def _set_size(self, size: float | None) -> None:
        if size is not None:
            check_size(self._data.value, size)
        self._ask(size=size, threshold=None)

    def _set_noun(self, noun: str) -> None:
        self._typed_noun = noun.strip()[:40]
        self.refresh()

    def _set_sigma(self, sigma: float | None) -> None:
        if sigma is not None and sigma <= 0:
            raise ElicitorError(f"It must be above 0, but is {exact(sigma)}.")
        self.session.edit_quantity("Set the sd of one observation", sigma=sigma)

    def _forget(self) -> None:
        self._questions.clear()
        self._invalidate()
