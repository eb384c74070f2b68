"""A quantity that is a formula over others, and a decision whose options each have a formula."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from elicitor.analysis.formulas.expression import FUNCTIONS
from elicitor.analysis.formulas.tokens import MOST_OPTIONS, MOST_TOKENS, SIGNS, WORDS
from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError
from elicitor.numerals import checked, exact, percent, significant
from elicitor.study.recipes.base import Find, Recipe, Terms, Title
from elicitor.study.record import Record, check_list

if TYPE_CHECKING:
    from elicitor.analysis.formulas.result import FormulaResult
    from elicitor.study.model import Study
    from elicitor.study.sources import Sources

#: The most probability that may lie outside a result's bounds, and be cut off.
_STRAY = 0.001
_SYMBOLS = frozenset((*SIGNS, *WORDS, *FUNCTIONS))


class Mention(Record, frozen=True):
    """A name in a formula: an item's id, and the key of one of its shares or coefficients."""

    item: str
    part: str = ""

    @property
    def key(self) -> str:
        return f"{self.item}/{self.part}" if self.part else self.item


#: A formula as it is stored, which no renaming and no decimal mark can change.
Tokens = tuple[float | str | Mention, ...]


def _check_tokens(tokens: Tokens) -> None:
    if len(tokens) > MOST_TOKENS:
        raise ElicitorError(f"A formula has at most {MOST_TOKENS:,} parts. Split it into several.")
    for token in tokens:
        if isinstance(token, str) and token not in _SYMBOLS:
            raise ElicitorError(
                f"{token!r:.40} is not a sign or a function that a formula can use."
            )
        if isinstance(token, float) and checked(token, "A number in a formula") < 0:
            raise ElicitorError("A stored formula has a minus sign apart from its number.")


def _items(*tokens: object) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.item for each in tokens if isinstance(each, Mention)))


class Computed(Recipe, frozen=True):
    """A recipe whose prior is that of a formula."""

    LIKE_SOURCE = False

    def result(self, sources: "Sources") -> "FormulaResult":
        raise NotImplementedError

    def inputs(self, sources: "Sources", terms: Terms) -> Hashable:
        return self.result(sources).prior, terms.bounds

    def make(self, inputs: tuple[Prior, Bounds]) -> Prior:
        return require_within(*inputs)

    @classmethod
    def given(cls, sources: Sequence[str], fields: Mapping[str, Any], find: Find) -> Self:
        raise ElicitorError(f"Use add_{cls.TITLE.lower()} for this.")


def require_within(prior: Prior, bounds: Bounds) -> Prior:
    """Cutting off much of a result would hide a mistake, and its users would not see the cut."""
    low, high = bounds.limits
    outside = prior.cdf(low) - prior.atoms.get(low, 0) + prior.sf(high)
    if outside > _STRAY:
        raise ElicitorError(
            f"The result is outside its bounds, {exact(low)} to {exact(high)}, with probability "
            f"{percent(significant(outside, 2))}. Check the formula, widen the bounds, or keep it "
            "inside them with min and max."
        )
    return prior


class FormulaRecipe(Computed, frozen=True, tag="formula"):
    TITLE = "Formula"
    PURPOSE = "Combines quantities that are easier to judge than the whole."

    formula: Tokens = ()
    #: The id of a quantity in which the experts judged the whole directly, as a check.
    direct: str | None = None

    def __post_init__(self) -> None:
        _check_tokens(self.formula)

    @property
    def sources(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*_items(*self.formula), *filter(None, [self.direct]))))

    def result(self, sources: "Sources") -> "FormulaResult":
        from elicitor.study.formulas import Workings  # It builds on the study, which holds this.

        return Workings(sources).result(self)

    def describe(self, title: Title) -> str:
        return "The formula"

    def detail(self, study: "Study") -> str:
        from elicitor.study.formula_names import Names

        return f" {Names(study).spell(self.formula)}" if self.formula else " is not written yet"


class Option(Record, frozen=True):
    """One course of action, and the formula for its net benefit."""

    name: str
    formula: Tokens = ()

    def __post_init__(self) -> None:
        _check_tokens(self.formula)


class Group(Record, frozen=True):
    """Inputs that one piece of research would settle together."""

    members: tuple[Mention, ...]
    #: With none, it goes by those of its members.
    name: str = ""


class DecisionRecipe(Computed, frozen=True, tag="decision"):
    """Its prior is that of the net benefit of the option that is best now."""

    TITLE = "Decision"
    PURPOSE = "Finds the best option, and what it would be worth to know more before choosing."

    options: tuple[Option, ...] = ()
    groups: tuple[Group, ...] = ()

    def __post_init__(self) -> None:
        check_list([option.name for option in self.options], "options", MOST_OPTIONS)
        check_list(self.groups, "groups")

    @property
    def sources(self) -> tuple[str, ...]:
        return _items(*(token for option in self.options for token in option.formula))

    def result(self, sources: "Sources") -> "FormulaResult":
        from elicitor.study.formulas import Workings

        return Workings(sources).best_result(self)

    def describe(self, title: Title) -> str:
        options = ", ".join(f"“{option.name}”" for option in self.options)
        return f"The net benefit of whichever is best now of: {options or 'no options yet'}"
