"""Everything that the panel shows about one quantity, worked out off the drawing thread."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from elicitor.distributions import Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import percent
from elicitor.panel.comparison import outline
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.densities import Density
from elicitor.presentation.numbers import against_pool, centre
from elicitor.presentation.panel.charts import PanelCharts, panel_axis
from elicitor.presentation.sample_size import Worth, worth_of
from elicitor.progress import Progress
from elicitor.study.derive import Pooled, consensus, hidden_rounds, pool_of
from elicitor.study.items.base import Opinion
from elicitor.study.model import CONSENSUS, POOL, Quantity, Round, Study
from elicitor.study.opinions import opinion_of, standing_opinions
from elicitor.study.protocol import hidden


@dataclass
class Snapshot:
    study: Study
    quantity: Quantity
    #: The rounds that may be shown, up to the selected one.
    rounds: list[Round]
    opinions: dict[str, Opinion]
    axis: Axis = field(default_factory=lambda: Axis((0, 1)))
    #: By the id of an expert, the consensus or the pool, and then by round, in their order.
    priors: dict[str, dict[str, Density]] = field(default_factory=dict)
    #: What each of them holds as of the selected round.
    current: dict[str, Density] = field(default_factory=dict)
    pooled: Pooled | None = None
    #: Why there is no pool.
    problem: str = ""
    worth: Worth | None = None
    comparison: str = ""

    @property
    def medians(self) -> dict[str, str]:
        if self.quantity.kind == "event":
            return {who: percent(each.prior.mean) for who, each in self.current.items()}
        return {who: centre(each.prior)[0] for who, each in self.current.items()}

    def densities(self, names: Mapping[str, str], chosen: str | None, earlier: bool) -> Chart:
        before = [
            (who, density)
            for who, latest in self.current.items()
            for density in self.priors[who].values()
            if earlier and density is not latest
        ]
        weights = self.pooled.weights if self.pooled else None
        return self._charts(names, chosen).densities(self.current, before, weights)

    def intervals(self, names: Mapping[str, str], chosen: str | None, rows: list[str]) -> Chart:
        priors = {who: {r: each.prior for r, each in self.priors[who].items()} for who in rows}
        return self._charts(names, chosen).intervals(priors, self.rounds, least=8)

    def _charts(self, names: Mapping[str, str], chosen: str | None) -> PanelCharts:
        return PanelCharts(self.quantity, self.axis, names, self.quantity.true_value, chosen)


def take_snapshot(study: Study, quantity: Quantity, round_id: str, progress: Progress) -> Snapshot:
    last = study.rounds.index(study.round(round_id))
    rounds = [r for r in study.rounds[: last + 1] if not hidden(study, quantity.id, r.id)]
    priors = _fitted(study, quantity, rounds, progress)
    snapshot = Snapshot(study, quantity, rounds, standing_opinions(study, quantity, round_id))
    for earlier in rounds[:-1]:
        with suppress(ElicitorError):
            if not hidden_rounds(study, quantity, earlier.id):
                priors[POOL, earlier.id] = pool_of(study, quantity, earlier.id).prior
    standing = {expert: opinion.response.round for expert, opinion in snapshot.opinions.items()}
    if agreed := consensus(study, quantity, round_id):
        standing[CONSENSUS] = agreed.response.round
    try:
        snapshot.pooled = pool_of(study, quantity, round_id)
    except ElicitorError as error:
        snapshot.problem = str(error)
    else:
        pool = priors[POOL, round_id] = snapshot.pooled.prior
        standing[POOL] = round_id
        snapshot.worth = worth_of(quantity, pool)
        if group := priors.get((CONSENSUS, standing.get(CONSENSUS, ""))):
            snapshot.comparison = against_pool(group, pool, quantity.units)
    judged = [prior for (who, _), prior in priors.items() if who != POOL]
    snapshot.axis = panel_axis(quantity, judged, quantity.true_value)
    for done, ((who, when), prior) in enumerate(priors.items()):
        progress(0.5 + 0.5 * done / len(priors))
        shown = Density(prior, snapshot.axis)
        # These are remembered, so drawing need not wait for them.
        _ = outline(prior), standing.get(who) == when and shown.usual_height
        snapshot.priors.setdefault(who, {})[when] = shown
        if standing.get(who) == when:
            snapshot.current[who] = shown
    return snapshot


def _fitted(
    study: Study, quantity: Quantity, rounds: list[Round], progress: Progress
) -> dict[tuple[str, str], Prior]:
    order = {round_.id: index for index, round_ in enumerate(rounds)}
    responses = sorted(
        (response for response in quantity.responses if response.round in order),
        key=lambda response: order[response.round],
    )
    priors = {}
    for done, response in enumerate(responses):
        progress(0.5 * done / len(responses))
        opinion = opinion_of(study, quantity, response)
        if opinion and opinion.prior and opinion.prior.proper:
            priors[response.expert, response.round] = opinion.prior
    return priors
