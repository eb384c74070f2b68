"""Any prior as weighted pieces: each a base family, perhaps truncated, then monotone steps.

Truncation moves down to the base and mixing moves up to the top, so a target has only to spell
its own families, the steps and one mixture.
"""

import math
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property, reduce

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from elicitor.codegen.numbers import digits_for, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import ModelScale
from elicitor.codegen.steps import Rescale, Step, Transformation
from elicitor.distributions import (
    Affine,
    Composed,
    Mixture,
    PointMass,
    Prior,
    Transformed,
    Truncated,
    Uniform,
)
from elicitor.distributions.families import REGISTERED, Family
from elicitor.distributions.families.base import Mixable
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.distributions.improper import Improper
from elicitor.errors import ElicitorError
from elicitor.numerals import plain, significant

Window = tuple[float, float]
EVERYWHERE = (-math.inf, math.inf)
FLAT, HALF_FLAT = Improper("flat"), Improper("flat", 0.0)
IMPOSSIBLE_DATA = "The data cannot arise under this prior. Check the bounds and the data."


class Piece(Struct, frozen=True, dict=True):
    weight: float
    family: Prior
    #: Where the family is truncated, on its own scale.
    lower: float | None = None
    upper: float | None = None
    steps: tuple[Step, ...] = ()
    #: Whether the next piece starts at its highest value, whose density must count only once.
    open_above: bool = False

    @cached_property
    def law(self) -> str:
        """The key under which a target spells the family."""
        if not self.family.proper:
            return "flat" if self.family == FLAT else "half-flat"
        return self.family.family_key

    @property
    def truncated(self) -> bool:
        return (self.lower, self.upper) != (None, None)

    @property
    def limits_code(self) -> list[str]:
        """Where it is truncated, with a blank for an open end."""
        return ["" if end is None else number(end) for end in (self.lower, self.upper)]

    @property
    def atom(self) -> float | None:
        return self.family.value if isinstance(self.family, PointMass) else None

    @cached_property
    def base(self) -> Prior:
        return Truncated(self.family, self.lower, self.upper) if self.truncated else self.family

    @property
    def mass(self) -> float:
        """The family's probability between the truncation points."""
        return self.base.mass if isinstance(self.base, Truncated) else 1.0

    @property
    def rising(self) -> bool:
        return sum(not step.rising for step in self.steps) % 2 == 0

    @cached_property
    def support(self) -> Window:
        return self._moved(self.base.support)

    @cached_property
    def digits(self) -> int:
        """How many digits of each parameter keep the CDF within 1e-5."""
        return digits_for(self.family.sharpness if isinstance(self.family, Family) else 1.0)

    @property
    def start(self) -> float:
        """A short, typical value of the base, for a sampler to start from."""
        if not self.family.proper:
            return 0.0 if self.family == FLAT else 1.0
        # The median of a very skewed Beta or Gamma is all but on a bound.
        typical = self.base.mean if isinstance(self.base, Mixable) else self.base.ppf(0.5)
        return shortened(typical, self.base, self.digits)

    def forward(self, value: float) -> float:
        for step in self.steps:
            value = step.forward(value)
        return value

    @cached_property
    def prior(self) -> Prior:
        prior = self.base
        for step in self.steps:
            if isinstance(step, Transformation):
                prior = Transformed(prior, step.key)
            else:
                prior = Affine(prior, step.shift, step.scale)
        return prior

    def span(self, tail: float) -> Window:
        """All but `tail` of the probability on each side. A uniform has no tails."""
        if self.law == "uniform" or self.atom is not None:
            return self.support
        return self._moved(self.base.ppf([tail, 1 - tail]))

    def hump(self, tail: float) -> Window:
        """As `span`, but right up to an end where the density stops abruptly."""
        ends, inside = np.array(self.base.support), self.base.ppf([tail, 1 - tail])
        return self._moved(
            np.where(self.base.pdf(ends) > 0.9 * self.base.pdf(inside), ends, inside)
        )

    def _moved(self, ends: Iterable[float]) -> Window:
        one, other = (self.forward(float(end)) for end in ends)
        return min(one, other), max(one, other)

    def then(self, step: Step) -> "Piece":
        """The piece after one more step, in its simplest form."""
        if self.atom is not None:
            if not math.isfinite(value := step.forward(self.atom)):
                raise ElicitorError(
                    f"The point mass at {plain(self.atom)} has no value on the model's scale. "
                    "Choose another scale."
                )
            return Piece(self.weight, PointMass(value))
        last = self.steps[-1] if self.steps else None
        if isinstance(step, Transformation):
            undone = last is not None and step.undoes(last)
            return replace(self, steps=self.steps[:-1] if undone else (*self.steps, step))
        if isinstance(last, Rescale):
            both = Rescale(step.forward(last.shift), step.scale * last.scale)
            return replace(self, steps=self.steps[:-1]).then(both)
        if step == Rescale(0, 1):
            return self
        bare = self.family if last is None and isinstance(self.family, Family) else None
        if bare and (family := bare.rescaled(step.shift, step.scale)):
            ends = [end if end is None else step.forward(end) for end in (self.lower, self.upper)]
            return Piece(self.weight, family, *(ends if step.rising else ends[::-1]))  # type: ignore[arg-type]
        return replace(self, steps=(*self.steps, step))

    def standardised(self, family: Prior, shift: float, scale: float) -> "Piece":
        """The same piece, where `shift + scale * family` is its present family."""
        step = Rescale(shift, scale)
        lower, upper = (e if e is None else step.backward(e) for e in (self.lower, self.upper))
        first = () if step == Rescale(0, 1) else (step,)
        return Piece(self.weight, family, lower, upper, (*first, *self.steps))

    def rounded(self) -> "Piece":
        """With the parameters as they will be written, so that constants agree with them."""
        if self.law in ("uniform", "point-mass") or not self.family.proper:
            return self
        digits, kind = self.digits, type(self.family)
        values = {key: significant(v, digits) for key, v in self.family.parameters.items()}
        return replace(self, family=kind(**values))


def shortened(value: float, prior: Prior, digits: int) -> float:
    """`value` with few digits, but still strictly inside the prior's support."""
    low, high = prior.support
    candidates = (significant(value, count) for count in range(digits - 4, 16, 2))
    return next((short for short in candidates if low < short < high), value)


def _without_undone(laws: Set[str], transform: str) -> Set[str]:
    """Leaves out the families that are simpler to write as the base that `transform` restores."""
    composed = (kind for kind in REGISTERED if issubclass(kind, Composed))
    return laws - {kind.key() for kind in composed if kind.simplified_by == transform}


def form_of(
    prior: Prior, laws: Set[str], window: Window = EVERYWHERE, scale: ModelScale | None = None
) -> list[Piece]:
    """`prior` inside `window`, seen on the model's `scale`.

    A family with a composition is opened up unless its key is in `laws`.
    """
    if scale is None:
        return _normalised(list(_pieces(prior, laws, window)))
    pieces = form_of(prior, _without_undone(laws, scale.key), window)
    if not scale.suits(support := support_of(pieces)):
        start, stop, low, high = map(plain, (*scale.domain, *support))
        raise ElicitorError(
            f"The {scale.key} scale needs values from {start} to {stop}, but this prior runs from "
            f"{low} to {high}. Choose another scale, or change the bounds."
        )
    return _normalised([reduce(Piece.then, scale.steps, piece) for piece in pieces])


def _normalised(pieces: Sequence[Piece]) -> list[Piece]:
    if not (total := math.fsum(piece.weight for piece in pieces)) > 0:
        raise ElicitorError(IMPOSSIBLE_DATA)
    pieces = [replace(p, weight=p.weight / total) for p in pieces if p.weight > 0]
    if len({p.family for p in pieces}) == len(pieces):
        return pieces
    starts = {(p.family, p.support[0]) for p in pieces if p.steps}
    return [replace(p, open_above=(p.family, p.support[1]) in starts) for p in pieces]


def support_of(pieces: Sequence[Piece]) -> Window:
    return min(piece.support[0] for piece in pieces), max(piece.support[1] for piece in pieces)


def _pieces(prior: Prior, laws: Set[str], window: Window) -> Iterator[Piece]:
    """Each weight is the probability, under `prior`, of that piece and of the window."""
    if isinstance(prior, PointMass):
        if window[0] <= prior.value <= window[1]:
            yield Piece(1.0, prior)
        return
    if isinstance(prior, Mixture):
        for weight, part in prior.parts:
            yield from _weighted(_pieces(part, laws, window), weight)
        return
    start, stop = prior.support
    low = window[0] if window[0] > start else -math.inf
    high = window[1] if window[1] < stop else math.inf
    if low >= stop or high <= start:
        return
    match prior:
        case Truncated():
            inner = max(low, start), min(high, stop)
            yield from _weighted(_pieces(prior.base, laws, inner), 1 / prior.mass)
        case Affine():
            yield from _stepped(prior.base, Rescale(prior.shift, prior.scale), laws, (low, high))
        case Transformed():
            simpler = _without_undone(laws, prior.transform)
            yield from _stepped(prior.base, Transformation(prior.transform), simpler, (low, high))
        case NormalGamma():
            yield from _pieces(prior.marginal, laws, (low, high))
        case Improper():
            yield _improper(prior, max(low, start), min(high, stop))
        case Composed() if prior.family_key not in laws:
            yield from _pieces(prior.composition, laws, (low, high))
        case _ if prior.family_key in laws:
            yield from _cut(prior, low, high)
        case _:
            raise Refusal(f"it has no formula for {prior.describe():.200}")


def _weighted(pieces: Iterator[Piece], factor: float) -> Iterator[Piece]:
    return (replace(piece, weight=piece.weight * factor) for piece in pieces)


def _stepped(base: Prior, step: Step, laws: Set[str], window: Window) -> Iterator[Piece]:
    sign = 1 if step.rising else -1
    low, high = sorted(step.backward(e) if math.isfinite(e) else sign * e for e in window)
    return (piece.then(step) for piece in _pieces(base, laws, (low, high)))


def _cut(family: Prior, low: float, high: float) -> Iterator[Piece]:
    piece = Piece(1.0, family, *(end if math.isfinite(end) else None for end in (low, high)))  # type: ignore[arg-type]
    try:
        mass = piece.mass
    except ElicitorError:  # None of this component's probability is in the window.
        return
    if isinstance(family, Uniform):
        yield Piece(mass, Uniform(*piece.support))
    else:
        yield piece if mass == 1 else replace(piece, weight=mass)


def _improper(prior: Improper, low: float, high: float) -> Piece:
    """Each improper prior is flat on some scale."""
    start, stop = prior.support
    steps: list[Step] = []
    if prior.form == "haldane":
        steps = [Transformation("inverse-logit"), Rescale(start, stop - start)]
    elif prior.form != "flat":
        steps = [Transformation("exp" if prior.form == "inverse" else "square")]
    for step in reversed(steps):
        low, high = step.backward(low), step.backward(high)
    if math.isfinite(high - low):
        piece = Piece(1.0, Uniform(low, high))
    elif (low, high) == EVERYWHERE:
        piece = Piece(1.0, FLAT)
    else:
        moved = Rescale(low, 1.0) if math.isfinite(low) else Rescale(high, -1.0)
        piece = Piece(1.0, HALF_FLAT).then(moved)
    return reduce(Piece.then, steps, piece)
