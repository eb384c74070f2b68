"""A likelihood's model lines, in one target's arithmetic and with their names chosen."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from elicitor.codegen.numbers import number
from elicitor.codegen.steps import Maths, grouped
from elicitor.distributions import Prior
from elicitor.likelihoods import Data
from elicitor.likelihoods.model import Statement, Value


class LikelihoodCode(Struct, frozen=True):
    """Code in which `{q}` is the quantity, and any other `{key}` is a name still to be chosen."""

    note: str
    data: dict[str, Value]
    statements: tuple[Statement, ...]
    #: Expressions that the statements use, by the name of each.
    terms: dict[str, str]
    #: Other unknowns, with their priors.
    unknowns: dict[str, Prior]
    #: The names chosen for the keys.
    names: dict[str, str] = {}

    @property
    def rows(self) -> int:
        """How long the data are, or 0 if they are single numbers."""
        return max(len(value) if isinstance(value, tuple) else 0 for value in self.data.values())

    @property
    def named_data(self) -> dict[str, Value]:
        return {self.names[key]: value for key, value in self.data.items()}

    @property
    def other_unknowns(self) -> list[str]:
        """The names of what the likelihood depends on, besides the quantity and the data."""
        return [name for key, name in self.names.items() if key not in self.data | self.terms]

    def at(
        self, quantity: str, index: str = "", *, indexed_terms: bool = False
    ) -> "LikelihoodCode":
        """With every name filled in, and `index` after each name that has a value for each row."""
        indexed = {*self.data, *(self.terms if indexed_terms else ())}
        names = {key: name + index * (key in indexed) for key, name in self.names.items()}
        names |= {"q": quantity, "Q": grouped(quantity)}

        def filled(templates: Mapping[str, str]) -> dict[str, str]:
            return {key: template.format_map(names) for key, template in templates.items()}

        return replace(
            self,
            terms={names[key]: code for key, code in filled(self.terms).items()},
            statements=tuple(
                Statement(names[each.subject], each.law, filled(each.arguments))
                for each in self.statements
            ),
        )


class Speller(Struct, frozen=True):
    """A target's `Maths`, as a likelihood's `Spelling`."""

    maths: Maths

    def number(self, value: float) -> str:
        return number(value)

    def log(self, x: str) -> str:
        return self.maths.call("log", x)

    def square(self, x: str) -> str:
        return self.maths.square.format(x=x, X=x)

    def power(self, x: str, y: str) -> str:
        return self.maths.raised(x, y)


def likelihood_of(data: Data, maths: Maths, *, joint: bool = False) -> LikelihoodCode:
    """With `joint`, the lines may use the `{precision}` of a Normal-Gamma prior."""
    model = (data.joint_model if joint else data.model)(Speller(maths))
    statements = tuple(with_both_spreads(each, maths) for each in model.statements)
    note = f"Data: {data.describe()}{model.note}"
    return LikelihoodCode(note, model.data, statements, model.terms, model.unknowns)


def with_both_spreads(statement: Statement, maths: Maths) -> Statement:
    """Some targets take an sd, and others a precision."""
    arguments = dict(statement.arguments)
    if sd := arguments.get("sd"):
        arguments.setdefault("precision", f"1 / {maths.call('square', sd)}")
    elif precision := arguments.get("precision"):
        arguments["sd"] = f"1 / {maths.call('sqrt', precision)}"
    return statement._replace(arguments=arguments)
