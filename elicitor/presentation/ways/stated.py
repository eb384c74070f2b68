"""A prior given outright, which has no handles."""

from elicitor.fitting.answers import Stated
from elicitor.presentation.ways.way import Way


class StatedWay(Way[Stated]):
    how = hint = "This prior was given outright. To drag it, carry on from its curve."
    asked = False


WAY = StatedWay(Stated)
