"""A sensitivity analysis as a table and sentences."""

from functools import partial

from elicitor.analysis.updating.conflict import Conflict
from elicitor.analysis.updating.sensitivity import Sensitivity
from elicitor.numerals import percent, plain
from elicitor.presentation.numbers import estimate_text, p_value


class Comparison(Sensitivity):
    """The figures, with their table's `headings` and `rows`, and their `findings`."""

    @property
    def headings(self) -> tuple[str, ...]:
        sides = (f"{side.capitalize()} {plain(self.threshold, 6)}" for side in self._sides)
        return "Prior", "Mean", f"{percent(self.level)} interval", "Width", *sides, "Conflict p"

    @property
    def _sides(self) -> tuple[str, ...]:
        at = any(self.threshold in case.prior.atoms for case in self.cases)
        return ("above", "at", "below") if at else ("above", "below")

    @property
    def rows(self) -> list[tuple[str, ...]]:
        text = partial(estimate_text, self.cases[0].estimate)
        return [
            (
                case.name,
                text(case.estimate.mean),
                text(case.estimate.low, case.estimate.high),
                text(case.estimate.width),
                *(percent(getattr(case, side)) for side in self._sides),
                p_value(case.conflict.p) if case.conflict else "n/a",
            )
            for case in self.cases
        ]

    @property
    def findings(self) -> list[str]:
        """Sentences on how much the prior matters, and whether the data contradict it."""
        elicited, found = self.cases[0], []
        for other in self.cases:
            if other.name == "Reference" and other.estimate.width > 0:
                ratio = elicited.estimate.width / other.estimate.width
                change = f"{abs(ratio - 1):.0%} {'narrower' if ratio < 1 else 'wider'}"
                shift = elicited.estimate.median - other.estimate.median
                same = abs(ratio - 1) < 0.005
                width = "leaves the interval as wide" if same else f"makes the interval {change}"
                way = "up" if shift > 0 else "down"
                moved = f"moves the median {way} by {plain(abs(shift), 2)}"
                if abs(shift) < 1e-9 * other.estimate.width:
                    moved = "does not move the median"
                found.append(f"Against the reference prior, the elicited one {moved} and {width}.")
        return found + ([_verdict(elicited.conflict)] if elicited.conflict else [])


def _verdict(check: Conflict) -> str:
    verdict = "The data conflict with the prior" if check.found else "No sign of conflict"
    chance = percent(max(check.p, 1e-300))
    return f"{verdict}: it gave a chance of {chance} to results no more likely than this one."
