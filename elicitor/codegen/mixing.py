"""How to lay out a mixture so that a sampler moves freely through all of it.

Components that overlap share one node. Those that do not are separate parts, and a choice among
the parts is sampled or summed out. Where data are much sharper than a part, that part gets a
pseudo-prior (Carlin and Chib, 1995), which leaves the posterior as it is.
"""

import math
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from elicitor.analysis.updating.posterior import Posterior
from elicitor.analysis.updating.update import update
from elicitor.codegen.forms import Piece
from elicitor.codegen.numbers import number
from elicitor.codegen.script import Node
from elicitor.codegen.steps import Maths, grouped, plus
from elicitor.distributions import Floats, Mixture, Prior
from elicitor.distributions.mixture import mixed
from elicitor.errors import ElicitorError
from elicitor.likelihoods import Data, NormalData
from elicitor.numerals import rounded_like, significant

#: Components share a node if a sampler leaves the lighter this often. Code that others will add
#: to keeps to one node wherever that can work; a finished model parts them as soon as that helps.
PASSABLE, FREE = 0.005, 0.12
#: A posterior weight below this has no bearing on how a chain moves.
_NEGLIGIBLE = 1e-6
#: A part needs a pseudo-prior if its posterior spans less of its prior than this.
_SHARP = 0.6
#: A pseudo-prior is a little wider than the posterior that it imitates.
_CURVATURE_KEPT = 0.7
_LEVELS, _MOST_POINTS = 24, 2400


class PseudoPrior(NamedTuple):
    """A part's prior times a Normal kernel, on the scale that the data refer to."""

    centre: float
    sd: float
    #: The log of the constant that makes the product integrate to 1.
    log_constant: float

    def log_ratio(self, x: str, maths: Maths) -> str:
        """Code for the log of its density over the prior's."""
        score = f"{grouped(plus(x, -self.centre), '+-')} / {number(self.sd)}"
        return f"{number(self.log_constant, 8)} - 0.5 * {maths.call('square', score)}"


class Part(NamedTuple):
    """Pieces that share a node."""

    pieces: list[Piece]
    #: The piece in which a chain starts, and the value, if data say where.
    first: Piece
    start: float | None
    #: Its weight given any data.
    chance: float
    pseudo_prior: PseudoPrior | None = None

    @property
    def weight(self) -> float:
        return math.fsum(piece.weight for piece in self.pieces)

    @property
    def atom(self) -> float | None:
        return self.first.atom

    @property
    def matters(self) -> bool:
        return self.chance > _NEGLIGIBLE


def split(
    node: Node, kind: Callable[[Piece], Hashable], least_flow: float, *, walks: bool = False
) -> list[Part]:
    """The node's parts, with point masses last. Only pieces of one `kind` share a node.

    A kind of None shares with no other. A sampler that `walks` along the summed density also
    passes between pieces that meet end to end.
    """
    pieces = node.pieces
    if len(pieces) == 1:
        return [Part(pieces, pieces[0], None, 1.0)]
    own = node.elicited_pieces or pieces
    # Steps that all the pieces take change no overlap, so without data the bases will do.
    bare = not node.data and len({piece.steps for piece in own}) == 1
    priors = [piece.base if bare else piece.prior for piece in own]
    before = Mixture(priors, [piece.weight for piece in pieces])
    after = _updated(before, node.data)
    kinds = [None if piece.atom is not None else kind(piece) for piece in pieces]
    codes = tuple(None if each is None else kinds.index(each) for each in kinds)
    joined = _meeting(pieces) if walks else []
    if after and least_flow == FREE:
        # A jump in the density, where data hold the chain, shortens every step twentyfold.
        joined = [(i, j) for i, j in joined if _meet_smoothly(pieces[i], pieces[j])]
    groups = _grouped(before, after, codes, least_flow, tuple(joined))
    groups = sorted(groups, key=lambda group: pieces[group[0]].atom is not None)
    parts = [_part(node, after, group) for group in groups]
    if after is None or sum(part.matters for part in parts) < 2:
        return parts
    return [
        part._replace(
            pseudo_prior=_pseudo_prior(_among(before, group), _among(after, group), node.data)
        )
        if part.matters and part.atom is None
        else part
        for part, group in zip(parts, groups, strict=True)
    ]


def starting_part(parts: Sequence[Part]) -> int:
    return max(range(len(parts)), key=lambda index: parts[index].chance)


def _updated(prior: Mixture, data: Sequence[Data]) -> Mixture | None:
    """None without data. The code is as exact where they lie too far out to be weighed."""
    with suppress(ElicitorError):
        posterior = update(prior, data) if data else None
        if isinstance(posterior, Mixture) and len(posterior.weights) == len(prior.weights):
            return posterior
    return None


def _among(mixture: Mixture, group: Sequence[int]) -> Prior:
    return mixed([(mixture.weights[index], mixture.components[index]) for index in group])


def _part(node: Node, after: Mixture | None, group: list[int]) -> Part:
    chances = after.weights if after else [piece.weight for piece in node.pieces]
    first, start = max(group, key=lambda index: chances[index]), None
    if after and chances[first] > _NEGLIGIBLE:
        start = float(after.components[first].ppf(0.5))
        for step in node.scale.steps if node.scale else ():
            start = step.forward(start)
    chance = math.fsum(chances[index] for index in group)
    return Part([node.pieces[index] for index in group], node.pieces[first], start, chance)


def _meeting(pieces: Sequence[Piece]) -> list[tuple[int, int]]:
    """Pairs in which one piece stops abruptly where the other starts, as a histogram's bins do."""
    if len({piece.support for piece in pieces}) == 1:
        return []
    ends = {i: p.hump(PASSABLE) for i, p in enumerate(pieces) if p.atom is None}
    starting = {number(low, 12): index for index, (low, _) in ends.items() if math.isfinite(low)}
    tops = ((index, number(high, 12)) for index, (_, high) in ends.items() if math.isfinite(high))
    return [(index, starting[top]) for index, top in tops if top in starting]


def _meet_smoothly(below: Piece, above: Piece) -> bool:
    left, right = below.prior.ppf(1 - 1e-6), above.prior.ppf(1e-6)
    heights = below.weight * below.prior.pdf(left), above.weight * above.prior.pdf(right)
    return math.isclose(*heights, rel_tol=0.01)


# A study is written afresh after each edit and for each target, with most priors as they were.
@lru_cache(maxsize=512)
def _grouped(
    before: Mixture,
    after: Mixture | None,
    kinds: tuple[int | None, ...],
    least_flow: float,
    joined: tuple[tuple[int, int], ...],
) -> list[list[int]]:
    """Each group joins the heavier one that it passes into most often, until none can.

    A light, wide component thus joins one hump, and is not taken for a bridge between two.
    """
    labels = np.arange(len(kinds))
    for one, other in joined:
        labels[labels == labels[one]] = labels[other]
    free = [index for index, kind in enumerate(kinds) if kind is not None]
    tables = [_Flows(before, each, free) for each in (before, after) if each and len(free) > 1]
    while len(names := sorted(set(labels[free].tolist()))) > 1:
        inside = labels[free] == np.array(names)[:, None]
        flow = np.minimum.reduce([table.between(inside) for table in tables])
        rank = (inside @ tables[0].weights).argsort(kind="stable").argsort()
        code = np.array([kinds[name] for name in names])
        flow[(rank[:, None] >= rank) | (code[:, None] != code)] = 0
        moving = [group for group in rank.argsort() if flow[group].max() > least_flow]
        if not moving:
            break
        for group in moving:
            labels[labels == names[group]] = names[flow[group].argmax()]
    return [np.flatnonzero(labels == name).tolist() for name in dict.fromkeys(labels.tolist())]


class _Flows:
    """How often a sampler in one group of components would pass to another."""

    def __init__(self, prior: Mixture, sampled: Mixture, places: Sequence[int]) -> None:
        count = max(2, min(_LEVELS, _MOST_POINTS // len(places)))
        levels = (np.arange(count) + 0.5) / count
        self.weights = np.array([sampled.weights[index] for index in places])
        points = np.concatenate([sampled.components[index].ppf(levels) for index in places])
        # Given the value, the data say nothing more about the component.
        with np.errstate(all="ignore"):
            logs = np.array([prior.components[index].logpdf(points) for index in places])
            logs += np.log([[prior.weights[index]] for index in places])
            logs = np.fmin(np.fmax(logs, -1e300), 1e300)
            self._densities = np.exp(logs - logs.max(axis=0))
        self._owners = np.arange(len(places)).repeat(count)
        self._masses = self.weights.repeat(count) / count

    def between(self, inside: Floats) -> Floats:
        """For each pair of groups, the share of its time in which the lighter would be left."""
        densities, own = inside @ self._densities, inside[:, self._owners]
        shares = densities / (densities + (densities * own).sum(axis=0) + 1e-300)
        weights = inside @ self.weights
        leaving = (own * self._masses) @ shares.T / np.maximum(weights, 1e-300)[:, None]
        leaving[weights < _NEGLIGIBLE] = 1
        return np.asarray(np.where(weights[:, None] <= weights, leaving, leaving.T))


def _pseudo_prior(prior: Prior, posterior: Prior, data: Sequence[Data]) -> PseudoPrior | None:
    """The kernel is the parabola nearest to the log likelihood, where the posterior lies."""
    x = posterior.ppf((np.arange(_LEVELS) + 0.5) / _LEVELS)
    middle, spread = float(x.mean()), float(x.std())
    if prior.cdf(x[-1]) - prior.cdf(x[0]) > _SHARP or not spread > 0:
        return None
    logs = sum(each.log_likelihood(x) for each in data)
    if not np.isfinite(logs).all():
        return None
    bend, slope, _ = np.polyfit((x - middle) / spread, logs, 2).tolist()
    curvature = max(-2 * bend * _CURVATURE_KEPT, 0.01)
    sd = significant(spread / math.sqrt(curvature), 3)
    centre = rounded_like(middle + spread * slope / curvature, spread, 3)
    kernel = NormalData(centre, sd)
    with suppress(ElicitorError):
        peak = float(kernel.log_likelihood(np.array([centre]))[0])
        return PseudoPrior(centre, sd, peak - Posterior(prior, kernel).log_evidence)
    return None
