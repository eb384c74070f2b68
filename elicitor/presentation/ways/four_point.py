"""An interval with a best guess and a confidence."""

from typing import ClassVar

from elicitor.fitting.answers import FourPoint
from elicitor.presentation.ways.marks import MarksWay


class FourPointWay(MarksWay[FourPoint]):
    how = "Click the lowest value, the highest and then the best guess, or type them."
    marks: ClassVar = {"lowest": "Lowest", "best": "Best guess", "highest": "Highest"}


WAY = FourPointWay(FourPoint)
