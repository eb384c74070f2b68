"""A monotone curve through the judgements, for a mixture to follow where nothing was stated."""

import math
from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from statistics import NormalDist

from elicitor.distributions.link import DOMAIN_LINKS
from elicitor.fitting.axis import SearchAxis
from elicitor.fitting.judgements import outer_centres
from elicitor.fitting.mixtures.components import Component

_STANDARD = NormalDist()
#: The curve's chance of passing the edge of an empty bin, or a value that was given no chance.
_HARDLY_ANY = 0.002
#: A range has this many rows, times the root of its probability. A mixture is free between rows,
#: and the larger one that four or more judgements need is freer.
_ROWS, _MORE_ROWS = 7, 15
#: Beyond the judgements, the steps in Normal scores: first to the tail, and then into it.
_STEP = 0.55
_TAIL_STEPS = (0.6, 1.4)
#: A range with next to nothing on either side is a hump of its own, and this many sds wide.
_LONE_WIDTH, _NEXT_TO_NOTHING = 4.5, 0.01
#: Beside an outer range, one with less than this part of its probability begins to be a gap.
_GAP = 0.4


class QuantileCurve:
    """Values against Normal scores: a table that has the judgements among its rows.

    Monotone cubics join the judgements on the plain scale and on the linked one. The curve is a
    blend that favours the straighter, since a sharp bend on either is a hump in the density.
    """

    def __init__(self, axis: SearchAxis) -> None:
        link, values, chances = DOMAIN_LINKS[axis.kind.domain], axis.values, axis.chances
        shares = axis.shares
        scores, linked = _scores(chances), link.forward(values).tolist()
        plain_slopes, linked_slopes = _secants(scores, values), _secants(scores, linked)
        plain_bend, linked_bend = _bend(plain_slopes), _bend(linked_slopes)
        plainness = linked_bend / (linked_bend + plain_bend + 1e-6)
        plain_tangents, linked_tangents = _tangents(plain_slopes), _tangents(linked_slopes)

        down, up = linked_tangents[0], linked_tangents[-1]
        if any(cut_off := (_cut_off(*shares[:2]), _cut_off(*shares[:-3:-1]))):
            below, above = link.forward(outer_centres(values, *axis.support)).tolist()
            down = _eased(down, linked[0] - below, shares[0], cut_off[0])
            up = _eased(up, above - linked[-1], shares[-1], cut_off[1])

        rows = [(scores[0] - step, linked[0] - step * down) for step in _tail(-scores[0])[::-1]]
        #: The row of each judgement.
        self.stated = []
        plain: dict[int, float] = {}
        for i, (low, high) in enumerate(pairwise(scores)):
            self.stated.append(len(rows))
            rows.append((low, linked[i]))
            width, share = high - low, max(chances[i + 1] - chances[i], 0.0)
            count = round((_ROWS if len(values) < 4 else _MORE_ROWS) * math.sqrt(share) + 0.01)
            beside = shares[i], shares[i + 2]
            lone = min(beside) <= 0 and max(beside) < _NEXT_TO_NOTHING
            for step in range(1, count):
                t = step / count
                if lone:
                    # As the tail of the whole, it would lean towards the gap beside it.
                    place = 0.5 + _STANDARD.inv_cdf(t) / _LONE_WIDTH
                    value = values[i] + place * (values[i + 1] - values[i])
                    score = _STANDARD.inv_cdf(chances[i] + t * share)
                    rows.append((score, link.forward([value]).item()))
                    continue
                y = _cubic(t, width, linked[i : i + 2], linked_tangents[i : i + 2])
                plain[len(rows)] = _cubic(t, width, values[i : i + 2], plain_tangents[i : i + 2])
                rows.append((low + t * width, y))
        self.stated.append(len(rows))
        rows.append((scores[-1], linked[-1]))
        rows += [(scores[-1] + step, linked[-1] + step * up) for step in _tail(scores[-1])]

        self.scores, self.linked = map(list, zip(*rows, strict=True))
        for row, y in zip(plain, link.forward(list(plain.values())).tolist(), strict=True):
            self.linked[row] += plainness * (y - self.linked[row])
        self.values = link.backward(self.linked).tolist()
        self.chances = [_STANDARD.cdf(score) for score in self.scores]
        for row, value, chance in zip(self.stated, values, chances, strict=True):
            self.values[row], self.chances[row] = value, chance

    def slices(self, count: int) -> list[Component]:
        """Overlapping components that would add up to the curve if it were straight."""
        sd = 1.1 / math.sqrt(count)
        middles = [1.6 * sd * (index - (count - 1) / 2) for index in range(count)]
        squeeze = min(1.0, 2.6 / middles[-1])
        return [
            self._slice(math.exp(-((z * squeeze) ** 2) / 1.7), z * squeeze, sd * squeeze)
            for z in middles
        ]

    def _slice(self, weight: float, score: float, sd: float) -> Component:
        low, high = self._at(score - sd), self._at(score + sd)
        return weight, (low + high) / 2, (high - low) / 2

    def within(self, index: int, weight: float) -> Component:
        """A component inside one of the ranges that the judgements cut the axis into."""
        rows = (0, *self.stated, -1)
        low, high = self.linked[rows[index]], self.linked[rows[index + 1]]
        return weight, (low + high) / 2, (high - low) / 4

    def _at(self, score: float) -> float:
        scores, linked = self.scores, self.linked
        row = min(max(bisect(scores, score), 1), len(scores) - 1)
        share = (score - scores[row - 1]) / (scores[row] - scores[row - 1])
        return float(linked[row - 1] + share * (linked[row] - linked[row - 1]))


def _scores(chances: Sequence[float]) -> list[float]:
    """Normal scores, made finite and strictly rising where ranges are empty."""
    least = min([_HARDLY_ANY, *(min(p, 1 - p) / 2 for p in chances if 0 < p < 1)])
    scores: list[float] = []
    for chance in chances:
        score = _STANDARD.inv_cdf(min(max(chance, least), 1 - least))
        scores.append(max(score, scores[-1] + 1e-6) if scores else score)
    return scores


def _cut_off(outer: float, next_: float) -> float:
    """From 0 to 1: how nearly a gap parts an outer range, by its share and its neighbour's."""
    return max(1 - next_ / (_GAP * outer), 0.0) if outer > _HARDLY_ANY else 0.0


def _eased(slope: float, reach: float, share: float, cut_off: float) -> float:
    """A tail's slope, moved towards one that centres its `share` at `reach` from its start.

    Across a gap the curve is all but vertical. Carried on so, it would put a spike on a bound.
    """
    if not cut_off:
        return slope
    scores = _STANDARD.inv_cdf(min(share, 1 - _HARDLY_ANY)) - _STANDARD.inv_cdf(share / 2)
    return float(slope * min(reach / scores / slope, 1.0) ** cut_off)


def _tail(score: float) -> list[float]:
    """Steps outwards from the last judgement, to the tail and then through it."""
    count = max(0, round((1.65 - score) / _STEP))
    inner = [_STEP * (step + 1) for step in range(count)]
    return inner + [_STEP * count + step for step in _TAIL_STEPS]


def _secants(scores: Sequence[float], values: Sequence[float]) -> list[float]:
    return [
        max(values[i + 1] - values[i], 1e-300) / max(high - low, 0.01)
        for i, (low, high) in enumerate(pairwise(scores))
    ]


def _bend(slopes: Sequence[float]) -> float:
    return sum([math.log(after / before) ** 2 for before, after in pairwise(slopes)])


def _tangents(slopes: Sequence[float]) -> list[float]:
    """Harmonic means of the secants keep a cubic monotone (Fritsch and Butland 1984)."""
    inner = [2 / (1 / before + 1 / after) for before, after in pairwise(slopes)]
    return [slopes[0], *inner, slopes[-1]]


def _cubic(t: float, width: float, ends: Sequence[float], tangents: Sequence[float]) -> float:
    rise = (ends[1] - ends[0]) * t * t * (3 - 2 * t)
    return ends[0] + rise + width * t * (1 - t) * ((1 - t) * tangents[0] - t * tangents[1])
