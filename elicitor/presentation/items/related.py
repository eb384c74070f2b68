"""What the presentations of all related quantities share."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import scipy

from elicitor.distributions import Floats
from elicitor.distributions.link import Link
from elicitor.joint.estimate import chances_for
from elicitor.numerals import percent, plain
from elicitor.presentation.chart import Axis, Chart, Dots, Line, Span, empty_chart, padded
from elicitor.presentation.colours import GIVEN, Colour
from elicitor.presentation.densities import titled
from elicitor.presentation.items.base import Presentation
from elicitor.presentation.items.script import PART_NAMES, RelatedScript, Wording
from elicitor.presentation.panel.charts import colours_of
from elicitor.presentation.parts import Table
from elicitor.presentation.questions import Script
from elicitor.study.items.method import INTERVAL, Part, RelatedMethod, RelatedQuestion
from elicitor.study.items.records import Judgement, RelatedResponse

M = TypeVar("M", bound=RelatedMethod[Any, Any])
P = TypeVar("P")


class Feedback(NamedTuple):
    sentences: Sequence[str]
    tables: Sequence[Table] = ()
    #: Where the prior departs from what was said, or rests on little.
    cautions: Sequence[str] = ()


def interval_sentence(subject: str, points: Sequence[str], coverage: float) -> str:
    low, median, high = points
    return (
        f"{subject} is as likely to be above {median} as below it, and has a "
        f"{percent(coverage)} chance of lying between {low} and {high}."
    )


def interval_band(link: Link, mean: Floats, sd: Floats, coverage: float) -> Floats:
    """Rows of low, median and high values, which are Normal on the scale of the `link`."""
    return link.backward(mean + scipy.special.ndtri(chances_for(coverage))[:, None] * sd)


def question_rows(questions: Sequence[RelatedQuestion]) -> Axis:
    """For questions that lie in rows at 0, -1, -2 and so on, with room above each."""
    names = {question.position or 0.0: question.title for question in questions}
    return Axis((0.65 - len(questions), 0.95), names=names)


def part_title(part: Part, coverage: float) -> str:
    low, _, high = chances_for(coverage)
    titles = {"low": f"Low ({percent(low)})", "high": f"High ({percent(high)})"}
    return titles.get(part, PART_NAMES[part].capitalize())


class RelatedPresentation(Presentation[M], Generic[M, P]):
    """The words, tables and charts for one set of related quantities, and its prior of type P."""

    #: Whether answers run up the plot rather than across it.
    upright: ClassVar[bool] = False
    #: A prior that misses a stated probability by more than this is pointed out.
    notable_miss: ClassVar[float] = 0.02

    @abstractmethod
    def setup(self) -> list[str]:
        """What was asked, in sentences."""

    @abstractmethod
    def wording(self, question: RelatedQuestion) -> Wording:
        """How an interview puts one of the method's questions."""

    @abstractmethod
    def feedback(self, prior: P, response: RelatedResponse) -> Feedback: ...

    @abstractmethod
    def plot(self, page: int, prior: P | None, response: RelatedResponse, axis: Axis) -> Chart:
        """What a page's judgements are drawn over. `axis` is the one that answers lie along."""

    def read_back(self, prior: P, response: RelatedResponse) -> Feedback:
        """As much of `feedback` as an expert needs."""
        feedback = self.feedback(prior, response)
        return Feedback(feedback.sentences[:1], cautions=feedback.cautions)

    @property
    def page_titles(self) -> list[str]:
        return [page.title for page in self.method.pages]

    def introduction(self) -> str:
        titles = [question.title for question in self.method.questions.values()]
        if len(titles) == 1:
            return self.method.pages[0].prompt
        lines = (f"•  {title}" for title in titles)
        return "\n".join(["You will be asked about each of these in turn:", *lines])

    def script(self, response: RelatedResponse) -> Script:
        return RelatedScript(self.method, response, self.wording)

    def everyone(
        self, page: int, responses: Sequence[RelatedResponse], names: Mapping[str, str]
    ) -> Chart:
        given = [each for each in responses if each.judgements]
        if not given:
            return empty_chart("Nobody has answered in this round.")
        values = [value for each in given for value in self.values(page, None, each)]
        chart = self.plot(page, None, RelatedResponse("", ""), self.axis(values))
        step = self.spacing(chart, len(given))
        colours = colours_of(names)
        for place, response in enumerate(given):
            aside = step * (place - (len(given) - 1) / 2)
            colour = colours[response.expert]
            label = "Each expert" if colour == "disabled" else names[response.expert]
            self.mark_judgements(chart, page, response, label, colour, aside)
        return chart

    def chart_of(self, page: int, prior: P, response: RelatedResponse, label: str) -> Chart:
        """A page's prior, with the judgements on it under `label`."""
        chart = self.plot(page, prior, response, self.axis(self.values(page, prior, response)))
        self.mark_judgements(chart, page, response, label)
        return chart

    def spacing(self, chart: Chart, count: int) -> float:
        """For so many experts side by side at each question: across a column, or down a row."""
        width = chart.x.span[1] - chart.x.span[0]
        return min(0.015, 0.1 / count) * width if self.upright else -min(0.15, 0.6 / count)

    def outlook(self, prior: P, focus: str | None = None) -> Chart | None:
        """A second view of the prior. `focus` is the key of the question in hand."""
        return None

    def correlations(self, prior: P) -> list[Table]:
        """Detail for the record, which is too much to show during a drag."""
        return []

    @property
    def axis_title(self) -> str:
        return titled(self.method.item.name or "Value", self.method.units)

    def axis(self, values: Iterable[float]) -> Axis:
        """An axis for answers, with room to drag beyond `values`."""
        lowest, highest = self.method.bounds.limits
        if said := sorted(set(values)):
            low, high = padded(said[0], said[-1], 0.35)
        else:
            low = lowest if self.method.bounds.lower is not None else min(highest - 100, 0)
            high = highest if self.method.bounds.upper is not None else low + 100
        if high - low > 0.4 * (highest - lowest):
            low, high = lowest, highest
        span: Span = max(low, lowest), min(high, highest)
        return Axis(span, self.axis_title, percent=self.method.in_percent)

    def values(self, page: int, prior: P | None, response: RelatedResponse) -> list[float]:
        """What a page's axis for answers has to show."""
        said = (response.judgement(each.key) for each in self.method.pages[page].questions)
        return [value for judgement in said for value in judgement.values]

    def missed(self, misses: dict[str, float], remedy: str) -> list[str]:
        """A caution about the question, by key, whose probabilities the prior misses most."""
        key = max(misses, key=misses.__getitem__, default=None)
        if key is None or misses[key] <= self.notable_miss:
            return []
        return [
            f"For “{self.method.questions[key].title}”, the fit misses a stated chance by "
            f"{plain(100 * misses[key], 2)} in 100. {remedy}"
        ]

    def said(self, response: RelatedResponse) -> Table:
        """A response's judgements as they were given."""
        parts = self.method.parts(self.method.questions.values())
        rows = [
            [question.title, *self.method.cells(response.judgement(key), parts)]
            for key, question in self.method.questions.items()
        ]
        titles = [part_title(part, response.coverage) for part in parts]
        return Table("Judgements", ["Question", *titles], [row for row in rows if any(row[1:])])

    def handles(self, question: RelatedQuestion, judgement: Judgement) -> dict[Part, float | None]:
        """The parts of an answer that lie on the plot."""
        parts = INTERVAL if "median" in question.parts else question.parts
        return {} if question.position is None else {p: getattr(judgement, p) for p in parts}

    def mark_judgements(
        self,
        chart: Chart,
        page: int,
        response: RelatedResponse,
        label: str,
        colour: Colour = GIVEN,
        aside: float = 0,
        faint: bool = False,
    ) -> None:
        """Draw each answer on `chart` as a bar with a dot for each part, `aside` from its place."""
        for x, y in self._placed(page, response, aside):
            if faint:
                chart.add(Line(x, y, colour, label, False, 1, 0.6), Dots(x, y, colour, size=3))
            else:
                chart.add(Line(x, y, colour, label), Dots(x, y, colour))

    def mark_earlier(
        self, chart: Chart, page: int, response: RelatedResponse, aside: float
    ) -> None:
        for x, y in self._placed(page, response, aside):
            chart.add(Line(x, y, "disabled", "Last round", True, 1), Dots(x, y, "disabled", size=4))

    def _placed(
        self, page: int, response: RelatedResponse, aside: float
    ) -> Iterator[tuple[list[float], list[float]]]:
        for question in self.method.pages[page].questions:
            placed = self.handles(question, response.judgement(question.key)).values()
            if values := [value for value in placed if value is not None]:
                beside = [(question.position or 0.0) + aside] * len(values)
                yield (beside, values) if self.upright else (values, beside)
