"""The handles that move and widen a typed prior."""

from collections.abc import Callable

from elicitor.distributions import Bounds, Prior
from elicitor.presentation.handle import Handle
from elicitor.study import typed


def typed_handles(
    prior: Prior,
    bounds: Bounds,
    name: str,
    height: Callable[[float], float],
    dragged: Callable[[float, float, bool], object],
) -> list[Handle]:
    """One for the "centre" and, if the family has room, one for the "spread", at its `height`.

    `dragged` gets a handle's cumulative probability, its value, and whether the drag is done.
    """
    positions, (low, high) = typed.handle_positions(prior), bounds.limits
    if not prior.atoms:
        low, high = max(low, prior.support[0]), min(high, prior.support[1])

    def handle(level: float, x: float) -> Handle:
        key, limits, centre = "centre", (low, high), positions[typed.CENTRE]
        if level == typed.SPREAD:
            key, limits = "spread", (centre, high) if x > centre else (low, centre)
        return Handle(
            key,
            x,
            height(x),
            lambda to, _, done: dragged(level, to, done),
            name=f"The {key} of {name}",
            limits=limits,
            inclusive=bool(prior.atoms),
            hollow=key == "spread",
        )

    return [handle(level, x) for level, x in positions.items()]
