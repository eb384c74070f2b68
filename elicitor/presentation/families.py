"""The families that suit an answer, ranked and overlaid."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from elicitor.distributions import Bounds, Mixture
from elicitor.fitting.answers import Answer
from elicitor.fitting.families import FAMILIES
from elicitor.fitting.options import Criterion
from elicitor.fitting.ranking import missing_moments, rank_answer
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.numerals import digits_to_resolve, plain, significant
from elicitor.presentation.chart import Bars, Chart
from elicitor.presentation.densities import Density, heights, quantity_axis
from elicitor.study.model import Quantity

#: The columns' headings, each with its tip.
_SUMMARY = {
    "1%": "The prior puts 1% below this value",
    "99%": "The prior puts 1% above this value",
    "Mean": "“none” where a tail is too heavy for a mean to exist",
    "Sd": "“none” where a tail is too heavy for a standard deviation to exist",
}
_WITH_MISS = {
    "Best fit first": "Ranked by the criterion, which weighs every range and not only the worst"
    " miss. Click a family to use it.",
    "Miss": "The largest gap between a fitted and a stated probability, in percentage points",
    **_SUMMARY,
}
_WITHOUT_MISS = {"Best fit first": "Click a family to use it.", **_SUMMARY}

_OVERLAID = 2


class Entry(NamedTuple):
    fit: Fit
    title: str
    cells: tuple[str, ...]
    #: What to know before choosing it: where it misses, missing moments and assumptions.
    remarks: str


class Comparison(NamedTuple):
    entries: list[Entry]
    #: The stated probability between each pair of neighbouring values.
    bars: list[tuple[float, float, float]]
    refusals: dict[str, str]

    @property
    def left_out(self) -> str:
        titles = ", ".join(FAMILIES[key].title for key in self.refusals)
        return f"These families cannot express this answer: {titles}." if titles else ""

    def with_fit(self, fit: Fit | None, units: str) -> tuple[list[Entry], int]:
        """The entries, which include the fit that is in use, and its place or else -1."""
        entries = list(self.entries)
        if fit is None:
            return entries, -1
        if isinstance(fit.prior, Mixture):
            entries.insert(0, entry_of(fit, units))
        elif all(entry.fit.family != fit.family for entry in entries):
            entries.append(entry_of(fit, units))
        return entries, [entry.fit.family for entry in entries].index(fit.family)

    def chart(self, quantity: Quantity, entries: Sequence[Entry], first: int, picked: int) -> Chart:
        """Entry `first`, the next best and the `picked` one, over the judgements' histogram."""
        others = [each for each in range(len(entries)) if each != first][:_OVERLAID]
        if picked >= 0 and picked not in (first, *others):
            others[-1] = picked
        axis = quantity_axis(quantity, [entries[first].fit.prior])
        chart = Chart("Families compared", axis)
        for low, high, share in self.bars:
            if low < high and math.isfinite(high - low) and (low > 0 or not axis.log):
                height = share / (math.log(high / low) if axis.log else high - low)
                chart.add(Bars(low, high, height, "muted", "Stated", opacity=0.18))
        for colour, each in enumerate((first, *others)):
            density, width = Density(entries[each].fit.prior, axis), 3 if each == picked else 1.5
            chart.add(*density.marks(colour, entries[each].title, width=width))
            if each == first:
                top = chart.top
        # A spike in a poor fit must not flatten the rest.
        chart.y = heights(min(chart.top, 1.4 * top))
        return chart


def compare(answer: Answer, bounds: Bounds, criterion: Criterion, units: str) -> Comparison:
    ranking = rank_answer(answer, bounds, criterion)
    bars = []
    if judgements := answer.judgements(bounds):
        low, high = (judgements.ends or bounds).limits
        edges, rest = pairwise((low, *judgements.values, high)), 1 - sum(judgements.atoms.values())
        bars = [(*ends, rest * share) for ends, share in zip(edges, judgements.shares, strict=True)]
    return Comparison([entry_of(fit, units) for fit in ranking.fits], bars, ranking.refusals)


def tabulated(entries: Sequence[Entry]) -> tuple[dict[str, str], list[tuple[str, ...]]]:
    """Tips by heading, and rows. With no stated probability there is no miss."""
    if any(entry.fit.agreements for entry in entries):
        return _WITH_MISS, [entry.cells for entry in entries]
    return _WITHOUT_MISS, [(entry.title, *entry.cells[2:]) for entry in entries]


def entry_of(fit: Fit, units: str) -> Entry:
    prior, title = fit.prior, FAMILIES[fit.family].title if fit.family in FAMILIES else ""
    if prior.atoms:
        title = f"{title} and point mass" if title else "Point mass"
    elif isinstance(prior, Mixture):
        title = f"{len(prior.components)} {title}s mixed"
    low, median, high = prior.ppf([0.01, 0.5, 0.99]).tolist()
    # Enough digits to tell the tails of a narrow prior from its middle.
    digits = digits_to_resolve(median, high - low)
    cells = (
        title,
        f"{plain(round(100 * fit.worst_miss, 1))}%" if fit.agreements else "–",
        *(_short(value, digits) for value in (low, high, prior.mean)),
        _short(prior.sd, 3),
    )
    remarks = (f"{prior.describe()}.", describe_miss(fit, units), missing_moments(prior))
    return Entry(fit, title, cells, " ".join(filter(None, (*remarks, *fit.assumptions))))


def _short(value: float, digits: int) -> str:
    return plain(significant(value, digits), digits) if math.isfinite(value) else "none"
