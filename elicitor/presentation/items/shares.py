"""The margins and read-back of shares that sum to one."""

from elicitor.joint.estimate import chances_for
from elicitor.joint.shares import SharesPrior
from elicitor.numerals import exact, percent, plain
from elicitor.presentation.chart import Axis, Chart
from elicitor.presentation.items.related import Feedback, RelatedPresentation
from elicitor.presentation.items.ridges import ridge_chart
from elicitor.presentation.items.script import Wording
from elicitor.presentation.parts import Table
from elicitor.study.items.method import RelatedQuestion
from elicitor.study.items.records import RelatedResponse
from elicitor.study.items.shares import SharesMethod

STRENGTH_TITLES = {
    "closest": "Closest to all the intervals",
    "cautious": "That of the least certain share",
}
_NOTABLE_EXCESS = 0.05


def _points(change: float) -> str:
    rounded = round(100 * change, 1)
    return f"{'+' * (rounded > 0)}{exact(rounded)}"


class SharesPresentation(RelatedPresentation[SharesMethod, SharesPrior]):
    # Rounding a small share to a whole percent alone can move its probabilities by 0.03.
    notable_miss = 0.05

    @property
    def axis_title(self) -> str:
        return "Share"

    def setup(self) -> list[str]:
        names = ", ".join(category.name for category in self.method.item.categories)
        strength = STRENGTH_TITLES[self.method.item.strength].lower()
        return [f"The share in each of these was judged: {names}.", f"Strength: {strength}."]

    def values(
        self, page: int, prior: SharesPrior | None, response: RelatedResponse
    ) -> list[float]:
        said = super().values(page, prior, response)
        # Until all are judged, the next share could lie anywhere.
        return [0, *said, *prior.quantiles([0.99]).ravel().tolist()] if prior else []

    def wording(self, question: RelatedQuestion) -> Wording:
        return Wording(f"the share in “{question.title}”")

    def read_back(self, prior: SharesPrior, response: RelatedResponse) -> Feedback:
        means = zip(prior.names, map(percent, prior.mean.tolist()), strict=True)
        sentence = f"Adding up to 100%, you expect: {', '.join(map(' '.join, means))}."
        remedy = "The curves cannot be surer of one share than of another."
        return Feedback([sentence], cautions=self._cautions(prior, response, remedy))

    def feedback(self, prior: SharesPrior, response: RelatedResponse) -> Feedback:
        ends = prior.quantiles(chances_for(response.coverage)).tolist()
        rows = [
            (name, percent(mean), _points(moved), f"{percent(low)} to {percent(high)}")
            for name, mean, moved, (low, _, high) in zip(
                prior.names, prior.mean.tolist(), prior.moved.tolist(), ends, strict=True
            )
        ]
        headings = ("Category", "Mean", "Points moved", f"{percent(response.coverage)} interval")
        sentences = [
            f"The prior is worth as much as having classified {plain(prior.ess)} cases. "
            f"It is {prior.describe()}."
        ]
        return Feedback(
            sentences,
            [Table("Margins of the Dirichlet", headings, rows)],
            self._cautions(prior, response, "A Dirichlet is equally sure of every share."),
        )

    def _cautions(self, prior: SharesPrior, response: RelatedResponse, remedy: str) -> list[str]:
        if not prior.judged:
            return []
        if abs((total := sum(beta.mean for beta in prior.judged)) - 1) > _NOTABLE_EXCESS:
            return [
                f"The judged means add up to {exact(round(100 * total))}%, so all were scaled to "
                f"make 100%. Would you {'lower' if total > 1 else 'raise'} some?"
            ]
        said = self.method.estimates(response)
        misses = prior.misses(list(said.values()))
        return self.missed(dict(zip(said, misses.tolist(), strict=True)), remedy)

    def plot(
        self, page: int, prior: SharesPrior | None, response: RelatedResponse, axis: Axis
    ) -> Chart:
        margins = dict(zip(self.method.questions, prior.margins, strict=True)) if prior else {}
        return ridge_chart(self.title, self.method.pages[0].questions, margins, axis)
