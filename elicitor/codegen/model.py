"""The few statements from which a model is written once for BUGS, JAGS, NIMBLE, Stan and PyMC."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from typing import Any, ClassVar

from elicitor.codegen.comments import commented
from elicitor.codegen.forms import Piece, shortened
from elicitor.codegen.layout import indented
from elicitor.codegen.likelihoods import LikelihoodCode, with_both_spreads
from elicitor.codegen.mixing import FREE, PASSABLE, Part, split
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.script import File, Item, Node, Script
from elicitor.likelihoods import Data
from elicitor.likelihoods.model import Statement

#: Whole numbers are counts, and floats are measurements.
Datum = float | Sequence[float]


class ModelScript(Script):
    """A script in a modelling language.

    Expressions are strings of names, `number(...)`, + - * /, and the functions in `maths`.
    `add(Item(name, prior))` gives a node any prior. The laws of other nodes, with their arguments,
    are binomial(size, chance), poisson(mean), gamma(shape, rate), normal(mean, sd) and
    student-t(df, mean, sd). A `precision` may stand in place of an `sd`.

    >>> from elicitor.codegen.targets import find_target
    >>> model = find_target("jags")(whole=True)
    >>> size = model.datum("N", 2)
    >>> y = model.datum("y", [1.5, 2.5], size)
    >>> model.stochastic("mu", "normal", mean="0", precision="0.01")
    >>> with model.loop(size) as i:
    ...     model.observe(y + i, "normal", mean="mu", precision="1")
    >>> model.lines
    ['mu ~ dnorm(0, 0.01)', 'for (i in 1:N) {', '  y[i] ~ dnorm(mu, 1)', '}']
    """

    models = True
    #: How each law of a `Statement` is spelled.
    statements: ClassVar[Mapping[str, str]]
    #: The standard Normal CDF, and the quantile functions of families, at the probability `{p}`.
    phi: ClassVar[str] = "phi({})"
    quantiles: ClassVar[Mapping[str, str]] = {}
    #: The subscript of an array's first element.
    first_index: ClassVar[int] = 1
    #: Whether its sampler walks along a mixture's summed density.
    walks: ClassVar[bool] = False
    #: The suffix and the lexer of the files of data and initial values.
    values_format: ClassVar[tuple[str, str]]

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        #: Numbers or lists of numbers, by name. In initial values, None is a gap in an array.
        self.data: dict[str, Any] = {}
        self.inits: dict[str, Any] = {}
        #: The data that have a distribution.
        self.observed: set[str] = set()
        #: The length of the loop that is open, and the subscript of its nodes.
        self.size: int | str | None = None
        self.index = ""
        #: Whether no more statements will be built on the priors.
        self._finished = False

    def datum(self, title: str, value: Datum, size: str | None = None) -> str:
        """Supply a number or an array as data, and return its name. `size` names its length."""
        self.supply(name := self.names.claim(title), value, size)
        return name

    def stochastic(self, node: str, law: str, start: float = 0, **arguments: str) -> None:
        """An unknown, continuous `node ~ law(arguments)`, with its initial value."""
        self.inits[unindexed(node)] = start if self.size is None else [start] * self.length
        self.write_stochastic(with_both_spreads(Statement(node, law, arguments), self.maths))

    def observe(self, datum: str, law: str, **arguments: str) -> None:
        """`datum ~ law(arguments)`."""
        self.observed.add(unindexed(datum))
        self.write_observed(with_both_spreads(Statement(datum, law, arguments), self.maths))

    def deterministic(self, node: str, code: str, *notes: str, monitor: bool = True) -> None:
        """`node` equals an expression. `monitor` is false for a step on the way."""
        self.monitors += [unindexed(node)] * monitor
        self.write_deterministic(node, code, notes, monitor)

    def intermediate(self, title: str, code: str, *notes: str) -> str:
        """A new node for a step on the way to another, and its name with any subscript."""
        node = self.names.helper(title) + self.index
        self.deterministic(node, code, *notes, monitor=False)
        return node

    def condition(self, name: str, data: Sequence[Data]) -> None:
        """Observe `data` about the node `name`, which has been written."""
        self.finish(Node(name, [], self.likelihoods(data, name)))

    @abstractmethod
    def log_likelihood(self, title: str, code: str) -> None:
        """Add an expression to the log likelihood: for censored times, or a law not listed."""

    @contextmanager
    def loop(self, size: int | str) -> Iterator[str]:
        """Repeat the statements made inside. Put what it yields after the name of each array.

        `size` is a number or the name of a datum. Loops do not nest.
        """
        assert self.size is None
        self.size, self.index = size, self.subscript(self.counter)
        starts = [(block, len(block)) for block in self.looped_blocks()]
        yield self.index
        for block, start in starts:
            if body := indented(block[start:]):
                block[start:] = [f"for ({self.counter} in 1:{size}) {{", *body, "}"]
        self.size, self.index = None, ""

    def standard_normal(self, *words: str) -> str:
        """A new standard Normal node, and its name."""
        name = self.names.helper(*words)
        self.stochastic(name, "normal", mean="0", sd="1", precision="1")
        return name

    @abstractmethod
    def dirichlet(self, name: str, alpha: Sequence[str], labels: Sequence[str]) -> None:
        """An array of shares that sum to 1."""

    def add_all(self, items: Sequence[Item]) -> None:
        self._finished = self.whole
        super().add_all(items)
        self._finished = False

    def files(self, stem: str) -> list[File]:
        if not self.whole:
            return super().files(stem)
        suffix, lexer = self.values_format
        beside = {
            key: File(title, f"{stem}.{key}{suffix}", text, lexer)
            for key, title, text in (
                ("data", "Data", self.data and self.data_text()),
                ("inits", "Initial values", self.inits and self.values_text(self.inits)),
            )
            if isinstance(text, str)
        }
        model = self.model_text({key: file.name for key, file in beside.items()})
        return [File("Model", stem + self.suffix, model, self.lexer), *beside.values()]

    # What follows is for a target to spell, or to spell with.

    @abstractmethod
    def model_text(self, beside: Mapping[str, str]) -> str:
        """The model alone. `beside` names the files of its "data" and "inits", if it has any."""

    @abstractmethod
    def values_text(self, values: Mapping[str, Any]) -> str:
        """A file of named numbers and arrays."""

    def data_text(self) -> str:
        return self.values_text(self.data)

    def pointer(self, beside: Mapping[str, str]) -> list[str]:
        """A comment on where the data and initial values are."""
        titles = {"data": "Data", "inits": "Initial values"}
        return commented(self.marker, *(f"{titles[key]}: {name}" for key, name in beside.items()))

    @abstractmethod
    def kind(self, piece: Piece) -> Hashable:
        """What the pieces that one node can mix have in common, or None if this one mixes none."""

    def parts_of(self, node: Node) -> list[Part]:
        parts = split(node, self.kind, FREE if self._finished else PASSABLE, walks=self.walks)
        if any(part.pseudo_prior for part in parts):
            self.comment(
                "A part that is not chosen follows a pseudo-prior, which leaves the posterior as "
                "it is and keeps the chain moving. After changing the prior or data, export again."
            )
        return parts

    def add_pseudo_priors(
        self, node: Node, parts: Sequence[Part], values: Sequence[str], unchosen: Sequence[str]
    ) -> None:
        """For each part, `values` is its node and `unchosen` is 1 unless it is chosen, else 0."""
        terms = []
        for part, value, off in zip(parts, values, unchosen, strict=True):
            if part.pseudo_prior:
                ratio = part.pseudo_prior.log_ratio(node.elicited(value, self.maths), self.maths)
                terms.append(self.intermediate(f"{value} pseudo", f"{off} * ({ratio})"))
        if terms:
            self.log_likelihood(f"{node.name} pseudo", " + ".join(terms))

    def supply(self, name: str, value: Datum, size: str | None = None) -> None:
        self.data[name] = value

    @abstractmethod
    def write_stochastic(self, statement: Statement) -> None: ...

    @abstractmethod
    def write_observed(self, statement: Statement) -> None: ...

    @abstractmethod
    def write_deterministic(
        self, node: str, code: str, notes: Sequence[str], monitor: bool
    ) -> None: ...

    def subscript(self, counter: str) -> str:
        return f"[{counter}]"

    def looped_blocks(self) -> list[list[str]]:
        return [self.lines]

    def supply_data(self, likelihood: LikelihoodCode) -> str | None:
        """Returns the name of the number of rows, if the data have rows."""
        size = self.names.helper("rows") if likelihood.rows else None
        if size:
            self.supply(size, likelihood.rows)
        for name, value in likelihood.named_data.items():
            self.supply(name, value, size)
        return size

    def finish(self, node: Node) -> None:
        """What follows a variable's prior: the quantity on its other scale, and the data."""
        if node.derived:
            self.write_deterministic(*node.derived, (), monitor=True)
        for likelihood in node.likelihoods:
            self.comment(likelihood.note)
            size = self.supply_data(likelihood)
            with self.loop(size) if size else nullcontext("") as index:
                filled = likelihood.at(node.quantity, index, indexed_terms=True)
                for term, code in filled.terms.items():
                    self.deterministic(term, code, monitor=False)
                for each in filled.statements:
                    self.observe(each.subject, each.law, **each.arguments)

    @cached_property
    def counter(self) -> str:
        return self.names.helper("i")

    @property
    def length(self) -> int:
        return int(self.data[self.size] if isinstance(self.size, str) else self.size or 1)


def base_start(piece: Piece, value: float | None) -> float:
    """A short initial value for a piece's base: near what gives `value`, or else a typical one."""
    if value is None:
        return piece.start
    for step in reversed(piece.steps):
        value = step.backward(value)
    low, high = piece.base.support
    return shortened(value, piece.base, piece.digits + 2) if low < value < high else piece.start


def unindexed(node: str) -> str:
    return node.partition("[")[0]


def as_model(script: Script, what: str) -> ModelScript:
    """The script, if its target is a modelling language. `what` is what the others lack."""
    if not isinstance(script, ModelScript):
        raise Refusal(f"it has no {what}. Use JAGS, BUGS, Stan, NIMBLE or PyMC")
    return script
