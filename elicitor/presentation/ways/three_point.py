"""The lowest, likeliest and highest values."""

from typing import ClassVar

from elicitor.fitting.answers import ThreePoint
from elicitor.presentation.ways.marks import MarksWay


class ThreePointWay(MarksWay[ThreePoint]):
    how = "Click the lowest possible value, the highest and then the most likely, or type them."
    marks: ClassVar = {"lowest": "Lowest", "likeliest": "Most likely", "highest": "Highest"}
    shows_fit = False
    states_peak = True


WAY = ThreePointWay(ThreePoint)
