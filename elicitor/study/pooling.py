"""How the experts' priors for an item are combined."""

from typing import Literal

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.panel.pools import Method
from elicitor.study.record import Record

Weighting = Literal["equal", "set", "global", "global-optimised", "item", "item-optimised"]

METHOD_TITLES: dict[Method, str] = {
    "linear": "Linear pool",
    "logarithmic": "Logarithmic pool",
    "quantile": "Quantile average",
}
WEIGHTING_TITLES: dict[Weighting, str] = {
    "equal": "Equal weights",
    "set": "Set weights",
    "global": "Global weights",
    "global-optimised": "Global weights, optimised",
    "item": "Item weights",
    "item-optimised": "Item weights, optimised",
}


class Exclusion(Record, frozen=True):
    """Why an expert was left out of a pool."""

    expert: str
    reason: str


class Pooling(Record, frozen=True):
    method: Method = "linear"
    weighting: Weighting = "equal"
    #: Set weights by expert id, in any units. An expert who is not listed has 1.
    weights: tuple[tuple[str, float], ...] = ()
    #: The ids of experts who are kept out of the pool.
    left_out: tuple[str, ...] = ()
    #: Whether the pool is the quantity's prior even though the group agreed on one.
    over_consensus: bool = False
    reasons: tuple[Exclusion, ...] = ()

    def why_left_out(self, expert_id: str) -> str:
        return next((each.reason for each in self.reasons if each.expert == expert_id), "")

    def explaining(self, expert_id: str, reason: str) -> "Pooling":
        """With this reason for leaving an expert out."""
        others = tuple(each for each in self.reasons if each.expert != expert_id)
        return replace(self, reasons=(*others, Exclusion(expert_id, reason)) if reason else others)

    def weighing(self, expert_id: str, weight: float) -> "Pooling":
        """With this weight for an expert, in any units, and the weights that are set in use."""
        if weight < 0:
            raise ElicitorError("A weight is a number from 0 up, such as 1 or 2.")
        weights = dict(self.weights) | {expert_id: weight}
        unusual = tuple(pair for pair in weights.items() if pair[1] != 1)
        return replace(self, weighting="set", weights=unusual)

    def including(self, expert_id: str, included: bool) -> "Pooling":
        others = tuple(id_ for id_ in self.left_out if id_ != expert_id)
        if included:
            return replace(self.explaining(expert_id, ""), left_out=others)
        return replace(self, left_out=(*others, expert_id))
