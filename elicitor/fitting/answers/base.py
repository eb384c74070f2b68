"""What every way to answer declares."""

from typing import ClassVar, Literal, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import IncompleteError
from elicitor.fitting.answers.cells import Cells, Key, Value
from elicitor.fitting.certainty import fit_with_certainties
from elicitor.fitting.families import FamilyChoice
from elicitor.fitting.judgements import Judgements, require_inside, require_rising
from elicitor.fitting.options import FitOptions
from elicitor.fitting.result import Fit
from elicitor.numerals import checked, exact, percent, with_units

#: What a number is: a value of the quantity, a probability from 0 to 1, the total of the chips
#: that are placed in bins, or something else.
NumberKind = Literal["value", "probability", "chips", "number"]

#: Begins the hint where the first number asked for is the centre, so that it anchors less.
EXTREMES_FIRST = "First think how low and how high it could be, and why."


class Question(NamedTuple):
    """One question in plain words, which any interview or questionnaire can ask."""

    #: What `replied` takes: the name of a field, or an index into a list.
    key: str | int
    #: A few words in lower case, such as "best guess".
    name: str
    text: str
    hint: str
    #: The reply so far.
    value: float | None
    kind: NumberKind = "value"
    #: Where the reply stands among the other values, from 0 to 1, if they must be in order.
    rank: float | None = None

    def reply_in_words(self, units: str = "") -> str:
        if self.value is None:
            return ""
        if self.kind == "probability":
            return percent(self.value)
        return with_units(exact(self.value), units if self.kind == "value" else "")


class BaseAnswer(
    msgspec.Struct, frozen=True, tag_field="method", forbid_unknown_fields=True, gc=False
):
    """What an expert said, kept as they said it. None is a question not yet answered.

    A way to answer declares its fields, `title`, `headings` and `questions`, and then either the
    probabilities that it states (`judgements`) or its own `fit`. The rest follows from those.
    """

    title: ClassVar[str]
    #: The title of the guided interview that asks this way, if there is just one.
    interview: ClassVar[str] = ""
    #: For each field that is a table's column: its heading, then others that mean the same.
    headings: ClassVar[dict[str, str]] = {}
    #: The columns that a table must fill, in words.
    columns: ClassVar[str] = ""
    #: Whether the answer itself settles the family, so that the analyst's options do not apply.
    fixes_family: ClassVar[bool] = False

    @classmethod
    def question_sets(cls) -> dict[str, tuple[str, Self]]:
        """The guided interviews that ask this way, by key: each a title and a blank answer."""
        return {str(cls.__struct_config__.tag): (cls.interview, cls())} if cls.interview else {}

    def questions(self, units: str = "") -> list[Question]:
        """In the order asked. The extremes come first, so that the centre does not anchor them."""
        return []

    def next_question(self, units: str = "") -> Question | None:
        return next((each for each in self.questions(units) if each.value is None), None)

    def replied(self, key: str | int, value: float | None) -> Self:
        """This answer with another reply to the question that has this key."""
        return replace(self, **{str(key): value})

    def replies_within(self, bounds: Bounds) -> list[float]:
        """The reply to each question, once the values are seen to be possible and in order.

        Raises IncompleteError with the first question that has none.
        """
        questions = self.questions()
        ranked = []
        for each in questions:
            if each.value is not None and each.kind == "value":
                require_inside(each.value, each.name, bounds, or_on=True)
                ranked += [] if each.rank is None else [(each.rank, each.name, each.value)]
        require_rising([(name, value) for _, name, value in sorted(ranked)])
        replies = []
        for each in questions:
            if each.value is None:
                raise IncompleteError(each.text)
            replies.append(checked(each.value, f"The {each.name}"))
        return replies

    @property
    def blank(self) -> bool:
        """Whether nothing at all has been said. A choice of questions says nothing."""
        return all(question.value is None for question in self.questions())

    def check_lengths(self) -> None:
        """Raise unless the answer's lists match, as the window draws it before it is fitted."""

    def judgements(self, bounds: Bounds) -> Judgements | None:
        """The probabilities that are stated, or None for an answer that states something else."""
        return None

    def fit(self, bounds: Bounds, choice: FamilyChoice, options: FitOptions) -> Fit:
        judgements = self.judgements(bounds)
        assert judgements is not None, "An answer that states no probabilities has its own fit."
        return fit_with_certainties(judgements, bounds, choice, options)

    def describe(self, units: str = "") -> list[str]:
        """What has been said so far, one statement a line."""
        return [
            f"{question.name.capitalize()}: {question.reply_in_words(units)}"
            for question in self.questions(units)
            if question.value is not None
        ]

    def summary(self, units: str = "") -> dict[str, str]:
        """The answer as a row of a report's table, by heading."""
        if not self.headings:
            return {"Judgements": "; ".join(self.describe(units))}
        ordered = sorted(self.questions(), key=lambda each: 2 if each.rank is None else each.rank)
        return {question.name.capitalize(): question.reply_in_words() for question in ordered}

    def cells(self) -> dict[Key, Value]:
        """The answer as `from_cells` reads it. It is empty where no columns can express it."""
        return {heading: getattr(self, field) for heading, field in self._fields().items()}

    @classmethod
    def from_cells(cls, cells: Cells) -> Self | None:
        """The answer that a table's cells give, or None if they are not this way to answer."""
        fields = cls._fields()
        if not fields or set(cells.parts) != fields.keys():
            return None
        chances = {each.key for each in cls().questions() if each.kind == "probability"}
        return cls(
            **{
                field: cells.probability(heading) if field in chances else cells.value(heading)
                for heading, field in fields.items()
            }
        )

    @classmethod
    def _fields(cls) -> dict[str, str]:
        return {names.split(", ")[0]: field for field, names in cls.headings.items()}


def extreme(key: str, name: str, value: float | None, *, low: bool, hint: str = "") -> Question:
    """The question about one end of an expert's range."""
    reasons = f"First think of every reason why it could be {'low' if low else 'high'}. {hint}"
    text = f"What is the {name}?"
    return Question(key, name, text, reasons.strip(), value, rank=0 if low else 1)
