"""The best option, and which question deserves the next hour."""

from elicitor.presentation.chart import Axis, Rule
from elicitor.presentation.densities import titled
from elicitor.presentation.formulas.ranking import (
    Bar,
    left_out,
    ranked,
    ranking_chart,
    supported,
    whole_percent,
)
from elicitor.presentation.formulas.result import linked_groups, percent_note
from elicitor.presentation.parts import Part, Sentence, Table
from elicitor.study.formulas import Workings
from elicitor.study.model import DerivedPrior
from elicitor.study.recipes.formula import DecisionRecipe
from elicitor.study.sources import Sources

#: Less than this part of the value of knowing everything cannot be told from none.
_FINEST = 0.002


class Appraisal:
    """One decision over the priors in `sources`."""

    def __init__(self, sources: Sources, derived: DerivedPrior, rough: bool = False) -> None:
        assert isinstance(derived.recipe, DecisionRecipe)
        self.derived, self._workings = derived, Workings(sources, rough)
        self.value = value = self._workings.decision(derived.recipe)
        singles = {each.title: [each.key] for each in value.inputs.members}
        groups = dict(value.groups)
        for name, keys in linked_groups(value.inputs).items():
            if set(keys) not in map(set, groups.values()):
                groups[name] = keys
        found = value.partial([*singles.values(), *groups.values()])
        bars: list[Bar] = []
        for name, (worth, error) in zip([*singles, *groups], found, strict=True):
            text = supported(worth, max(error, _FINEST * value.evpi), most=2)
            bars.append(Bar(name, worth, text, group=len(bars) >= len(singles)))
        if len(bars) == 1:
            # To know the only input is to know everything.
            bars = [Bar(bars[0].name, value.evpi, supported(value.evpi, value.errors["evpi"]))]
        self.bars = ranked(bars)

    def parts(self) -> list[Part]:
        parts: list[Part] = [Sentence(self.best(), "headline"), self.options_table()]
        parts.append(Sentence(self.worth(), "headline"))
        if self.value.evpi:
            title = titled("Worth of knowing it", self.derived.units)
            axis = Axis((0, 1.22 * self.value.evpi), title)
            chart = ranking_chart(
                f"What is worth knowing for “{self.derived.title}”", axis, self.bars
            )
            parts.append(chart.add(Rule(x=self.value.evpi, text="Everything")))
        notes = (left_out(self.bars), percent_note(self._workings, self.value.inputs))
        return [*parts, Sentence(" ".join(filter(None, notes)), "note")]

    def best(self) -> str:
        best, chances = self.value.best, self.value.chances
        # The highest mean need not win most often, which would look like a contradiction.
        average = ", on average" * (chances[best] < max(chances.values()))
        chance = whole_percent(chances[best])
        return f"“{best}” is best now{average}. Its chance of proving best is {chance}."

    def worth(self) -> str:
        value = self.value
        if not value.evpi:
            return "Nothing that could be learnt would change the choice."
        total = titled(supported(value.evpi, value.errors["evpi"]), self.derived.units)
        first = self.bars[0]
        alone = f"“{first.name}” alone is worth {first.text}, the most of any input."
        alone *= len(self.bars) > 1
        alone = "No input alone would change the choice." if first.text == "0" else alone
        return f"Knowing everything first is worth {total}. {alone}".strip()

    def options_table(self) -> Table:
        value = self.value
        gap = max(value.expected.values()) - min(value.expected.values())
        rows = [
            (
                name,
                supported(mean, value.errors["expected"], gap),
                whole_percent(value.chances[name]),
            )
            for name, mean in value.expected.items()
        ]
        headings = (
            "Option",
            titled("Expected net benefit", self.derived.units),
            "Chance of being best",
        )
        return Table(f"Options for {self.derived.title}", headings, rows)

    def table(self) -> Table:
        rows = [(bar.name, bar.text) for bar in self.bars]
        rows.append(("Everything", supported(self.value.evpi, self.value.errors["evpi"])))
        headings = ("Input", titled("Expected value of knowing it", self.derived.units))
        return Table(f"Worth knowing for {self.derived.title}", headings, rows)
