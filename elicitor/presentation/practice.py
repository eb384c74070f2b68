"""A question with a known answer, to show an expert how sure they tend to be."""

from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.numerals import exact, with_units


class Practice(NamedTuple):
    question: str
    units: str
    truth: float

    def feedback(self, lowest: float, highest: float, middle: float) -> tuple[str, str]:
        """The verdict and its lesson."""
        if not lowest < middle < highest:
            raise ElicitorError(
                "Your middle value must lie between your lowest and your highest. Change one."
            )
        truth = f"It is {with_units(exact(self.truth), self.units)}"
        if not lowest <= self.truth <= highest:
            side = "below your lowest" if self.truth < lowest else "above your highest"
            return (
                f"{truth}, which is {side} value.",
                "That happens to most people at first: we are surer than we should be. In the "
                "real questions, widen your range until anything outside it would astonish you.",
            )
        if lowest <= 0 or highest > 100 * lowest:
            return (
                f"{truth}, inside your range.",
                "But your range holds values that you could have ruled out. Make it wide enough "
                "to be safe, and no wider: what you do know matters too.",
            )
        return (
            f"{truth}, inside your range.",
            "That is the aim. Nobody expects your middle value to be exact. What counts is a "
            "range that is honest about what you know and what you do not.",
        )


PRACTICES = (
    Practice("How long is the river Danube, in kilometres?", "km", 2850),
    Practice("How high is Mount Kilimanjaro, in metres?", "m", 5895),
    Practice("How tall is the Eiffel Tower, in metres?", "m", 330),
)
