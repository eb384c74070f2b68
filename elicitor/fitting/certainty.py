"""What an answer is certain of: probability at a point, and limits that are never passed.

No curve can hold these. They are set aside, a curve is fitted to the rest, and they are put back.
"""

import math
from collections.abc import Sequence
from itertools import groupby
from operator import lt

from msgspec.structs import replace

from elicitor.distributions import Bounds, Histogram, Mixture, PointMass, Uniform, parts_of
from elicitor.fitting.faithful import fit_judgements
from elicitor.fitting.families import FamilyChoice, default_family
from elicitor.fitting.judgements import Judgements, Statement, cumulative, outer_centres
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.numerals import exact, percent, plain

#: A cumulative probability, and the value that it lies below.
Point = tuple[float, float]


def read_points(
    points: Sequence[Point], bounds: Bounds, statements: Sequence[Statement], *assumptions: str
) -> Judgements:
    """The judgements of a finished answer, whose values may tie or lie on a bound.

    The points are in order. Their probabilities may be 0 and 1.
    """
    low, high = bounds.limits
    chances, values = map(list, zip(*points, strict=True))
    if chances[0] > 0 and chances[-1] < 1 and all(map(lt, (low, *values), (*values, high))):
        return Judgements(values, chances, statements, assumptions, {}, bounds, finished=True)
    first, last = values[0], values[-1]
    if first == last and (len(points) > 1 or first in (low, high)):
        note = f"The answer is the one value {exact(first)}, so all the probability is put there."
        return Judgements([], [], statements, (note,), {first: 1.0})
    ends = Bounds(
        max((value for chance, value in points if chance == 0), default=bounds.lower),
        min((value for chance, value in points if chance == 1), default=bounds.upper),
    )
    notes = list(assumptions)
    if ends != bounds:
        notes.append(f"The answer is certain, so the prior lies wholly {_within(ends)}.")
    low, high = ends.limits
    atoms: dict[float, float] = {}
    rest: list[Point] = []
    for value, tied in groupby(points, key=lambda point: point[1]):
        chances = [chance for chance, _ in tied]
        below = 0.0 if value == low else chances[0]
        if low < value < high:
            rest.append((below - math.fsum(atoms.values()), value))
        if low <= value <= high and (mass := (1.0 if value == high else chances[-1]) - below) > 0:
            atoms[value] = mass
            why = (
                "Two or more answers are" if low < value < high else "An answer is on the bound of"
            )
            notes.append(f"{why} {exact(value)}, so {percent(mass)} is put on exactly that value.")
    share = 1 - math.fsum(atoms.values())
    values, chances = [value for _, value in rest], [chance / share for chance, _ in rest]
    return Judgements(values, chances, statements, tuple(notes), atoms, ends, finished=True)


def fit_with_certainties(
    judgements: Judgements, bounds: Bounds, choice: FamilyChoice, options: FitOptions
) -> Fit:
    """The prior that has the judgements' point masses and limits, and a curve for the rest."""
    if judgements.ends not in (None, bounds):
        bounds = judgements.ends or bounds
        choice = default_family(bounds) if options.family is None else choice
    if not judgements.atoms:
        return _fit_curve(judgements, bounds, choice, options)
    if math.isclose(math.fsum(judgements.atoms.values()), 1):
        return _with_atoms(None, judgements)
    points = list(zip(judgements.chances, judgements.values, strict=True))
    rest = cumulative(points, *judgements.assumptions)._replace(finished=True)
    return _with_atoms(_fit_curve(rest, bounds, choice, options), judgements)


def _with_atoms(curve: Fit | None, judgements: Judgements) -> Fit:
    share = 1 - math.fsum(judgements.atoms.values())
    parts = [(share * weight, part) for weight, part in parts_of(curve.prior)] if curve else []
    parts += [(mass, PointMass(value)) for value, mass in judgements.atoms.items()]
    weights, priors = zip(*parts, strict=True)
    prior = Mixture(priors, weights) if len(parts) > 1 else priors[0]
    fit = curve or Fit(prior, prior.family_key, assumptions=judgements.assumptions)
    single = fit.single and _with_atoms(fit.single, judgements)
    return replace(fit, prior=prior, agreements=judgements.agreements(prior), single=single)


def _fit_curve(
    judgements: Judgements, bounds: Bounds, choice: FamilyChoice, options: FitOptions
) -> Fit:
    low, high = bounds.limits
    if judgements.finished and not judgements.values and math.isfinite(high - low):
        note = f"The answer shows no shape {_within(bounds)}, so the prior is level there."
        prior = Histogram((low, high), (1.0,)) if choice.kind is Histogram else Uniform(low, high)
        notes = (*judgements.assumptions, note)
        return Fit(prior, prior.family_key, 0.0, judgements.agreements(prior), notes)
    lacks_spread = len(judgements.levels) == 1 and getattr(choice.kind, "freedom", 1) > 1
    if judgements.finished and lacks_spread and len(judgements.values) > 1:
        judgements = _beside_gap(judgements, bounds)
    elif judgements.finished and lacks_spread and bounds != Bounds():
        judgements = _with_spread(judgements, bounds)
    return fit_judgements(judgements, bounds, choice, options)


def _beside_gap(judgements: Judgements, bounds: Bounds) -> Judgements:
    """A point on each side of a range that has no probability, where nothing else is stated."""
    (below, above), chance = outer_centres(judgements.values, *bounds.limits), judgements.chances[0]
    note = (
        "The answer does not fix the spread on either side of its gap, so the sides are taken to "
        f"centre on {plain(below)} and {plain(above)}."
    )
    return judgements._replace(
        values=(below, *judgements.values, above),
        chances=(chance / 2, *judgements.chances, (1 + chance) / 2),
        assumptions=(*judgements.assumptions, note),
    )


def _with_spread(judgements: Judgements, bounds: Bounds) -> Judgements:
    """One more point, from the plainest curve that falls away from a bound through the only one.

    That is an Exponential, or between two bounds a Beta with one shape of 1.
    """
    points = list(zip(judgements.chances, judgements.values, strict=True))
    chance, value = points[0]
    low, high = bounds.limits
    width = high - low
    from_low = bounds.upper is None or (math.isfinite(width) and chance >= (value - low) / width)
    bound, sign, near = (low, 1, chance) if from_low else (high, -1, 1 - chance)
    gap, power = abs(value - bound), math.log1p(-near / 2) / math.log1p(-near)
    reach = (
        gap * power if math.isinf(width) else -width * math.expm1(power * math.log1p(-gap / width))
    )
    added = (near / 2 if from_low else 1 - near / 2, bound + sign * reach)
    note = (
        "One probability does not fix a shape, so the curve is taken to fall away from "
        f"{exact(bound)}, with {percent(added[0])} of it below {plain(added[1])}."
    )
    chances, values = zip(*sorted([*points, added]), strict=True)
    return judgements._replace(
        values=values, chances=chances, assumptions=(*judgements.assumptions, note)
    )


def _within(bounds: Bounds) -> str:
    if bounds.lower is None or bounds.upper is None:
        low, high = bounds.limits
        return f"above {exact(low)}" if bounds.upper is None else f"below {exact(high)}"
    return f"from {exact(bounds.lower)} to {exact(bounds.upper)}"
