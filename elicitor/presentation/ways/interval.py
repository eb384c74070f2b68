"""An interval with a confidence."""

from elicitor.fitting.answers import Interval
from elicitor.presentation.ways.marks import MarksWay

WAY = MarksWay(Interval)
