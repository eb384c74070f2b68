"""The results that the prior predicts, in the expert's terms."""

from dataclasses import replace
from functools import partial

from elicitor.analysis.prediction.predictive import check_size
from elicitor.distributions import parts_of
from elicitor.gui.analysis import ResultPage
from elicitor.gui.session import Session
from elicitor.gui.widgets import Choice, NumberField, TextField, captioned, row
from elicitor.likelihoods import LIKELIHOODS, predictable
from elicitor.numerals import positive
from elicitor.presentation.parts import Part
from elicitor.presentation.prediction import Predicted, Request, predictable_data, usual_noun


class ResultsView(ResultPage[Predicted]):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Predicted results")
        self._questions: dict[str, Request] = {}
        self._typed_noun = ""
        notice = self.notice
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
            *(([key], captioned(f)) for key, f in self._sizes.items()),
            (with_noun, captioned(self._counted)),
            (with_sigma, captioned(self._sigma)),
        ]
        self.plot.abandoned = None
        self.plot.swept = lambda _, point, done: self._drag_threshold(point[0])
        fields = row(*(holder for _, holder in self._fields), captioned(self._threshold), None)
        self.arrange([captioned(self._data), fields, notice], [(self.results, 1)])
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
        titles = {key: LIKELIHOODS[key].forecast.title for key in predictable_data(quantity)}
        self._data.offer(titles, asked.data or "")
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

    def present(self, shown: Predicted) -> list[Part]:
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
        if sigma is not None:
            positive(sigma, "It")
        self.session.edit_quantity("Set the sd of one observation", sigma=sigma)

    def _forget(self) -> None:
        self._questions.clear()
        self._invalidate()
