"""A rule, as a row of fields for each condition."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from elicitor.analysis.trials.bayesian.finding import Reading
from elicitor.analysis.trials.bayesian.rules import MOST_CONDITIONS, Above, Below, Condition, Rule
from elicitor.gui.widgets import Choice, Notice, NumberField, button, column, label, row
from elicitor.gui.widgets.row_list import RowList
from elicitor.numerals import required
from elicitor.presentation.bayesian_trial.wording import in_percent

_SIDES: dict[type[Condition], str] = {Above: "above", Below: "at most"}


class _Row(QWidget):
    def __init__(
        self, name: str, changed: Callable[[Condition | None], object], notice: Notice
    ) -> None:
        super().__init__()
        self._condition: Condition = Above(0, 0.5)
        self._side = Choice(
            f"{name}: side",
            _SIDES,
            lambda side: changed(side(self._condition.value, self._condition.probability)),
        )

        def field(key: str, *, percent: bool) -> NumberField:
            return NumberField(
                f"{name}: {key}",
                lambda value: changed(replace(self._condition, **{key: required(value)})),
                notice,
                in_percent=percent,
            )

        self._value = field("value", percent=False)
        self._probability = field("probability", percent=True)
        self.remove = button("Remove", lambda: changed(None), "quiet")
        self.remove.setAccessibleName(f"Remove {name.lower()}")
        words = label("with chance over", "muted")
        self.setLayout(
            row(self._side, self._value, words, self._probability, self.remove, None, gap=6)
        )

    def show_condition(self, condition: Condition, percent: bool) -> None:
        self._condition = condition
        self._side.show_value(type(condition))
        self._value.in_percent = percent
        self._value.show_value(condition.value)
        self._probability.show_value(condition.probability)


class RuleFields(QWidget):
    """`changed` gets the whole rule. It keeps at least `least` conditions."""

    def __init__(
        self, title: str, changed: Callable[[Rule], object], notice: Notice, least: int
    ) -> None:
        super().__init__()
        self._title, self._changed, self._least = title, changed, least
        self._rule: Rule = ()
        self._next: Condition = Above(0, 0.5)
        self._rows = RowList(
            lambda i: _Row(f"{title} condition {i + 1}", partial(self._change, i), notice), gap=2
        )
        self._caption = label(role="muted")
        self.add = button(
            "Add a condition", lambda: self._change(len(self._rule), self._next), "quiet"
        )
        self.add.setAccessibleName(f"Add a {title.lower()} condition")
        self.setLayout(column(row(self._caption, None, self.add), self._rows, gap=2))

    def show_rule(self, rule: Rule, reading: Reading, suggested: Condition) -> None:
        self._rule, self._next = rule, suggested
        self._caption.setText(
            f"{self._title} if the {reading.subject} is"
            if rule
            else f"{self._title} if none of those is met"
        )
        self.add.setEnabled(len(rule) < MOST_CONDITIONS)
        self._rows.setVisible(bool(rule))
        for each, condition in self._rows.showing(rule):
            each.show_condition(condition, in_percent(reading))
            each.remove.setVisible(len(rule) > self._least)

    def _change(self, index: int, condition: Condition | None) -> None:
        kept = (condition,) if condition else ()
        if not kept:
            self.add.setFocus()
        self._changed(self._rule[:index] + kept + self._rule[index + 1 :])
