"""A fit that is stored whole, so that no later way of fitting changes it."""

import math

from elicitor.distributions import Prior
from elicitor.errors import IncompleteError
from elicitor.fitting.result import Agreement, Fit
from elicitor.study.record import Record

NOT_COUNTED = (
    "Elicitor 0.1.0 gave this answer no prior, and it is still left out so that the study's "
    "results stay as they were. Fit it afresh to count it."
)


class StoredFit(Record, frozen=True):
    """Stands in for fitting a response until its answer, options or bounds change."""

    #: None for an answer in a version 1 study that had no prior then, though it could have now.
    prior: Prior | None = None
    family: str = ""
    loss: float = 0.0
    #: A range's ends, None where open, and its stated and fitted probability.
    agreements: tuple[tuple[float | None, float | None, float, float], ...] = ()
    assumptions: tuple[str, ...] = ()
    #: In a mixture built by hand, each component's own fit, if any of them was judged.
    components: "tuple[StoredFit, ...]" = ()

    @classmethod
    def of(cls, fit: Fit) -> "StoredFit":
        agreements = tuple(
            (_closed(each.low), _closed(each.high), each.stated, each.fitted)
            for each in fit.agreements
        )
        components = tuple(map(cls.of, fit.components)) if fit.judged else ()
        return cls(fit.prior, fit.family, float(fit.loss), agreements, fit.assumptions, components)

    def fit(self) -> Fit:
        if self.prior is None:
            raise IncompleteError(NOT_COUNTED)
        agreements = tuple(
            Agreement(-math.inf if low is None else low, math.inf if high is None else high, *both)
            for low, high, *both in self.agreements
        )
        parts = tuple(each.fit() for each in self.components)
        return Fit(
            self.prior, self.family, self.loss, agreements, self.assumptions, components=parts
        )


def _closed(end: float) -> float | None:
    return end if math.isfinite(end) else None
