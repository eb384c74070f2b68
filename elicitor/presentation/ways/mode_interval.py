"""A most likely value within an interval that has a confidence."""

from typing import ClassVar

from elicitor.fitting.answers import ModeInterval
from elicitor.presentation.ways.marks import MarksWay


class ModeIntervalWay(MarksWay[ModeInterval]):
    how = "Drag across the interval and then click the most likely value, or type them."
    marks: ClassVar = {"low": "From", "mode": "Most likely", "high": "To"}
    states_peak = True


WAY = ModeIntervalWay(ModeInterval)
