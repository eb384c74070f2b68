"""The experts' priors as overlaid densities, and as intervals by expert and round."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from elicitor.distributions import Prior
from elicitor.panel.comparison import outline
from elicitor.presentation.chart import Axis, Band, Bars, Chart, Interval, Line, Rule, rows_axis
from elicitor.presentation.colours import CONSENSUS_COLOUR, GIVEN, POOL_COLOUR, Colour
from elicitor.presentation.densities import Density, overlaid, quantity_axis
from elicitor.study.model import CONSENSUS, POOL, Quantity, Round

NOBODY = "Nobody has a prior for this quantity yet."
INTERVAL_KEY = "Thin bar: 90% of the prior. Thick bar: 50%. Ring: median."
#: Beyond this, colours would repeat too often to tell anyone apart.
_MOST_COLOURED = 16
_GROUP_COLOURS: dict[str, Colour] = {CONSENSUS: CONSENSUS_COLOUR, POOL: POOL_COLOUR}


def panel_axis(quantity: Quantity, priors: Iterable[Prior], truth: float | None = None) -> Axis:
    axis = quantity_axis(quantity, priors)
    low, high = axis.span
    if truth is not None and (truth > 0 or not axis.log):
        room = truth / 2 if axis.log else (high - low) / 20
        low, high = min(low, truth - room), max(high, truth + room)
    return axis._replace(span=(low, high), possible=quantity.bounds.limits)


@dataclass(frozen=True)
class PanelCharts:
    """Priors are keyed by the id of an expert, the consensus or the pool."""

    quantity: Quantity
    axis: Axis
    #: What each expert and the consensus are called, in their order.
    names: Mapping[str, str]
    #: A seed question's true value, where it may be seen.
    truth: float | None = None
    #: An expert to pick out.
    chosen: str | None = None

    def densities(
        self,
        current: Mapping[str, Density],
        earlier: Iterable[tuple[str, Density]] = (),
        weights: Mapping[str, float] | None = None,
    ) -> Chart:
        """`earlier` rounds are dashed. Experts with none of the pool's `weights` are pale."""
        title = f"Each expert’s latest prior for “{self.quantity.title}”"
        chart = overlaid(
            title + ", and their pool" * (POOL in current),
            self.axis,
            list(current.values()),
            [density for who, density in current.items() if who in (self.chosen, CONSENSUS)],
        )
        colours = colours_of(self.names, self.chosen)
        if pool := current.get(POOL):
            chart.add(Band(pool.x, 0, pool.y, POOL_COLOUR, opacity=0.07))
        for who, before in earlier:
            chart.add(Line(before.x, before.y, colours[who], dashed=True, width=1, opacity=0.7))
        for who, colour in colours.items():
            if density := current.get(who):
                picked = who in _GROUP_COLOURS or who == self.chosen
                strong = picked or (self.chosen is None and (weights is None or weights.get(who)))
                width = 3 if picked else 1 if len(current) > 9 else 1.5 if pool else 2
                label = "Each expert" if colour == "disabled" else self._name(who)
                chart.add(*density.marks(colour, label, width=width, opacity=1 if strong else 0.4))
        return self._with_truth(chart)

    def intervals(
        self, priors: Mapping[str, Mapping[str, Prior]], rounds: Sequence[Round], least: int = 0
    ) -> Chart:
        """A row for each of `priors`, which are then by round. There is room for `least` rows."""
        title = f"Each fitted prior for “{self.quantity.title}”. {INTERVAL_KEY}"
        chart = Chart(title, self.axis, rows_axis([self._name(who) for who in priors], least))
        colours, several = colours_of(self.names, self.chosen), len(rounds) > 1
        for row, who in enumerate(priors):
            shade = (
                0.12 if who == self.chosen or who in _GROUP_COLOURS else 0.05 * several * (row % 2)
            )
            if shade:
                tint = "accent" if who == self.chosen else "muted"
                chart.add(Bars(*self.axis.span, 0.5 - row, tint, bottom=-0.5 - row, opacity=shade))
        for place, round_ in enumerate(rounds):
            offset = (place - (len(rounds) - 1) / 2) * 0.76 / max(len(rounds), 2)
            for row, (who, by_round) in enumerate(priors.items()):
                if prior := by_round.get(round_.id):
                    low, lower, median, upper, high = outline(prior)
                    colour, label = (place, round_.title) if several else (colours[who], "")
                    y = -row - offset
                    chart.add(Interval(y, low, median, high, colour, label, (lower, upper)))
        return self._with_truth(chart)

    def _name(self, who: str) -> str:
        return "Pool" if who == POOL else self.names[who]

    def _with_truth(self, chart: Chart) -> Chart:
        return chart if self.truth is None else chart.add(Rule(self.truth, text="True value"))


def colours_of(names: Mapping[str, str], chosen: str | None = None) -> dict[str, Colour]:
    """Each expert keeps one colour. In a crowd, only the chosen one has any."""
    experts = [who for who in names if who not in _GROUP_COLOURS]
    if len(experts) > _MOST_COLOURED:
        return {w: GIVEN if w == chosen else "disabled" for w in experts} | _GROUP_COLOURS
    return {who: index for index, who in enumerate(experts)} | _GROUP_COLOURS
