"""Values for given probabilities, one question at a time."""

from elicitor.fitting.answers import QUARTILES, Bisection, Quantiles
from elicitor.presentation.stage import Setting
from elicitor.presentation.ways.quantiles import SETS, QuantilesWay, asking
from elicitor.presentation.ways.way import Point, Way


class BisectionWay(QuantilesWay):
    hint = Way.hint

    def blank(self, setting: Setting) -> Bisection:
        return Bisection(QUARTILES)

    def sweep(
        self, answer: Quantiles, origin: Quantiles, start: Point, now: Point, setting: Setting
    ) -> Quantiles:
        question = origin.next_question()
        return origin.replied(question.key, now[0]) if question else origin

    def variants(self, answer: Quantiles, setting: Setting) -> dict[str, Quantiles]:
        return {title: asking(answer, levels) for title, levels in list(SETS.items())[:2]}


WAY = BisectionWay(Bisection)
