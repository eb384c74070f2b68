"""The data, real or hypothetical, that a quantity's prior is tried against."""

from elicitor.analysis.robustify import VAGUE_WEIGHT
from elicitor.analysis.updating.discount import LEAST_SHARE, USUAL_SHARE
from elicitor.analysis.updating.sensitivity import USUAL_LEVEL
from elicitor.errors import ElicitorError
from elicitor.likelihoods import Data
from elicitor.likelihoods.data import same_kind
from elicitor.numerals import exact
from elicitor.study.record import Record

MOST_STAGES = 100


class Analysis(Record, frozen=True):
    """Stages of data, all of one kind, and the priors that the elicited one is compared with."""

    stages: tuple[Data, ...] = ()
    #: False while the data are only a "what if".
    real: bool = False
    #: A key of `REFERENCES`. With None, the kind of data chooses.
    reference: str | None = None
    vague_weight: float = VAGUE_WEIGHT
    #: The share of its worth that the discounted prior keeps.
    share: float = USUAL_SHARE
    #: The value whose tail probability is compared. None is near the prior's median.
    threshold: float | None = None
    level: float = USUAL_LEVEL

    def __post_init__(self) -> None:
        if len(self.stages) > MOST_STAGES:
            raise ElicitorError(f"There can be at most {MOST_STAGES} stages. Add some together.")
        if not all(same_kind(self.stages[0], stage) for stage in self.stages):
            raise ElicitorError("Every stage of a quantity's data must be of one kind.")
        for name, value in (("vague weight", self.vague_weight), ("interval", self.level)):
            if not 0 < value < 1:
                raise ElicitorError(
                    f"The {name} must be between 0% and 100%, but is {exact(100 * value)}%."
                )
        if not LEAST_SHARE <= self.share <= 1:
            raise ElicitorError(
                f"A discounted prior keeps from 1% to 100%, not {exact(100 * self.share)}%."
            )
