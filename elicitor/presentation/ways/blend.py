"""A mixture built by hand, whose handles belong to its components."""

from elicitor.fitting.answers import Blend
from elicitor.presentation.ways.way import Way


class BlendWay(Way[Blend]):
    how = hint = "This prior is a mixture. To drag it, choose one of its components."
    asked = False


WAY = BlendWay(Blend)
