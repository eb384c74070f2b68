"""An interval at odds of two to one."""

from elicitor.fitting.answers.two_to_one import TWO_TO_ONE, TwoToOne
from elicitor.presentation.ways.marks import MarksWay
from elicitor.presentation.ways.way import Cell, Column, chance


class TwoToOneWay(MarksWay[TwoToOne]):
    how = "Drag across a range twice as likely to hold the true value as not, or type its ends."

    def odds(self, answer: TwoToOne) -> str:
        return "2 to 1"

    def columns(self, answer: TwoToOne) -> list[Column]:
        odds = {"Answer": Cell(TWO_TO_ONE, kind="probability")}
        fitted = chance(answer.low, answer.high, TWO_TO_ONE)
        return [*super().columns(answer), Column("odds", "Chance inside", odds, fitted)]


WAY = TwoToOneWay(TwoToOne)
