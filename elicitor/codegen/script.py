"""One export in the making. A target is a subclass that spells what this works out."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import ClassVar, NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from elicitor.analysis.updating.posterior import Posterior
from elicitor.codegen.comments import commented
from elicitor.codegen.forms import EVERYWHERE, IMPOSSIBLE_DATA, Piece, Window, form_of
from elicitor.codegen.likelihoods import LikelihoodCode, likelihood_of
from elicitor.codegen.names import Names, Naming
from elicitor.codegen.numbers import ALL_DIGITS, number
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import ModelScale, model_scale
from elicitor.codegen.steps import Maths
from elicitor.distributions import Prior, parts_of
from elicitor.distributions.families.normal_gamma import NormalGamma
from elicitor.distributions.improper import Improper
from elicitor.distributions.mixture import mixed
from elicitor.errors import ElicitorError, located
from elicitor.joint.regression import RegressionPrior
from elicitor.likelihoods import Data
from elicitor.numerals import one_line
from elicitor.version import __version__

_LONGEST_FORMULA = 400
DEFAULT_NAME = "theta"
CREDIT = f"Written by Elicitor {__version__}."


class Reference(NamedTuple):
    """The data that a prior's sample size refers to, which RBesT keeps with a mixture."""

    data: str | None = None
    #: The sd of one Normal observation.
    sigma: float | None = None


class Item(Struct, frozen=True):
    """A quantity to export."""

    name: str
    prior: Prior
    notes: tuple[str, ...] = ()
    #: The key in `TRANSFORMS` of the scale that the model uses, if not the prior's own.
    scale: str | None = None
    #: What a whole model conditions on.
    data: tuple[Data, ...] = ()
    reference: Reference = Reference()
    #: The physical bounds, if they are wider than the prior, and the units.
    limits: Window | None = None
    units: str = ""
    #: Notes that a snippet leaves to the report, such as the definition.
    background: tuple[str, ...] = ()
    #: Whether Elicitor pooled or updated it, so that a study's export may approximate it unasked.
    computed: bool = False

    @property
    def all_notes(self) -> tuple[str, ...]:
        return (*self.background, *self.notes)

    @property
    def model_scale(self) -> ModelScale | None:
        if self.scale is None:
            return None
        return model_scale(self.scale, self.limits or self.prior.support, self.units)


def described(prior: Prior) -> str:
    """A long formula is summarised, as one cut short would read as another prior."""
    if len(formula := prior.describe()) <= _LONGEST_FORMULA:
        return formula
    parts = len(parts_of(prior))
    return f"a mixture of {parts} components" if parts > 1 else f"{formula[:_LONGEST_FORMULA]}…"


class Law(NamedTuple):
    """How a target spells a family. `{name}` is a parameter."""

    code: str
    #: Any trap in how it is parametrised.
    note: str = ""


class File(NamedTuple):
    title: str
    name: str
    text: str
    #: The name of the Pygments lexer.
    lexer: str


class Node(Struct, frozen=True):
    """A variable and its prior, reduced to what the target can spell."""

    name: str
    pieces: list[Piece]
    likelihoods: tuple[LikelihoodCode, ...] = ()
    #: The variable's scale, if that is not the one elicited.
    scale: ModelScale | None = None
    #: The quantity on its other scale: a name, and code in terms of this variable.
    derived: tuple[str, str] | None = None
    #: Whether it is there only for another variable's sake.
    supporting: bool = False
    #: What the likelihoods stand for, and the pieces on their scale if that is not the variable's.
    data: tuple[Data, ...] = ()
    elicited_pieces: Sequence[Piece] = ()

    @property
    def quantity(self) -> str:
        """In a modelling language, the name of the variable on the scale that the data refer to."""
        return self.derived[0] if self.scale and self.derived else self.name

    def elicited(self, value: str, maths: Maths) -> str:
        """Code for a value of this variable on the scale that the data refer to."""
        return self.scale.inverse_code(value, maths) if self.scale else value


class Script(ABC):
    key: ClassVar[str]
    title: ClassVar[str]
    suffix: ClassVar[str]
    #: How to use what is written, and what it has been run in.
    usage: ClassVar[str]
    #: The name of the Pygments lexer.
    lexer: ClassVar[str]
    naming: ClassVar[Naming]
    laws: ClassVar[Mapping[str, Law]] = {}
    maths: ClassVar[Maths] = Maths()
    marker: ClassVar[str] = "#"
    #: Whether it is a modelling language, which can derive one node from another and hold data.
    models: ClassVar[bool] = False
    #: Whether a whole model differs from a snippet.
    has_whole: ClassVar[bool] = True
    #: Whether a family cannot be shifted or scaled, so that an approximation must not be.
    standard_only: ClassVar[bool] = False
    #: Whether the file is not text, so that `text` only describes it.
    binary: ClassVar[bool] = False

    def __init__(self, whole: bool = False) -> None:
        self.whole = whole and self.has_whole
        self.names = Names(self.naming)
        self.heading: list[str] = []
        self.lines: list[str] = []
        #: The variables that a user of the model wants draws of.
        self.monitors: list[str] = []
        #: The name in the code of each item given to `add_all`.
        self.item_names: list[str] = []
        #: A sentence for each approximation that stands in for a prior.
        self.approximations: list[str] = []
        #: The most components that any prior given to `add_all` has.
        self.most_components = 0
        self._explained: set[str] = set()
        #: Where comments wait, in a snippet, until the code that they are about has been written.
        self._remarks: list[str] | None = None

    @abstractmethod
    def define(self, node: Node) -> None:
        """Write the variable, its prior and its likelihoods."""

    @abstractmethod
    def text(self) -> str:
        """The export as one text, which holds any data and initial values."""

    def files(self, stem: str) -> list[File]:
        """The export as the target's users keep it: the model, then its data and initial values."""
        return [File("Model", stem + self.suffix, self.text(), self.lexer)]

    def content(self) -> bytes:
        """The export as one file."""
        return self.text().encode()

    def define_normal_gamma(self, node: Node, prior: NormalGamma, precision: str) -> None:
        """Write the mean given the precision, which has been defined."""
        raise Refusal("it has no joint prior for a mean and a precision")

    def define_regression(self, prior: RegressionPrior, title: str) -> None:
        """For a target that is not a modelling language, but has a form of its own for this."""
        raise Refusal(
            "it has no joint prior for regression coefficients. "
            "Use JAGS, BUGS, Stan, NIMBLE, PyMC or brms"
        )

    def comment(self, *paragraphs: str) -> None:
        lines = self.lines if self._remarks is None else self._remarks
        lines += commented(self.marker, *paragraphs)

    def background(self, *paragraphs: str) -> None:
        """A comment that a snippet does without."""
        if self.whole:
            self.comment(*paragraphs)

    @contextmanager
    def section(self) -> Iterator[None]:
        """What is written about one prior. In a snippet, its code leads and its comments follow."""
        self.gap()
        self._explained.clear()
        self._remarks = None if self.whole else []
        yield
        self.lines += self._remarks or []
        self._remarks = None

    def gap(self) -> None:
        """Separate one quantity from the last."""
        if self.lines and self.lines[-1]:
            self.lines.append("")

    def head(self, *paragraphs: str) -> None:
        """A comment on the whole export."""
        self.heading += commented(self.marker, *paragraphs)

    def add_all(self, items: Sequence[Item]) -> None:
        """Names are claimed first, so that no supporting variable takes a quantity's."""
        self.item_names = [self.names.claim(item.name) for item in items]
        for item, name in zip(items, self.item_names, strict=True):
            self.add(item, name)

    def add(self, item: Item, name: str | None = None) -> str:
        """Write a quantity, and return its name in the code. Give `name` if already claimed."""
        name = name or self.names.claim(item.name)
        with self.section():
            called = name if name == item.name else f"{name} is “{item.name}”"
            if self.whole or not self.has_whole:
                self.comment(f"{called}: {described(item.prior)}", *item.all_notes)
            else:
                self.comment(f"{called}." * (called != name), *item.notes)
            with refusing(self, item.name):
                self.write_item(item, name)
        return name

    def explain(self, pieces: Sequence[Piece]) -> None:
        """Point out any trap in each family's parameters, once for each quantity."""
        for piece in pieces:
            if piece.law in self.laws and piece.law not in self._explained:
                self._explained.add(piece.law)
                self.comment(self.laws[piece.law].note)

    def values(self, piece: Piece) -> dict[str, str]:
        """What fills a law's code."""
        digits = max(piece.digits, ALL_DIGITS)
        given = piece.family.parameters if piece.family.proper else {}
        return {key: number(value, digits) for key, value in given.items()}

    def spelled(self, piece: Piece) -> str:
        return self.laws[piece.law].code.format_map(self.values(piece))

    def form(self, prior: Prior, window: Window, scale: ModelScale | None) -> list[Piece]:
        return [piece.rounded() for piece in form_of(prior, self.laws.keys(), window, scale)]

    def framed(self, *parts: Sequence[str]) -> str:
        """These groups of lines and the heading, which follows a snippet and leads the rest."""
        heading = [*self.heading, *commented(self.marker, CREDIT * self.whole)]
        groups = (heading, *parts) if self.whole else (*parts, heading)
        return "\n\n".join("\n".join(group) for group in groups if group) + "\n"

    def write_item(self, item: Item, name: str) -> None:
        prior, data = item.prior, item.data if self.whole else ()
        if isinstance(prior, NormalGamma) and all(each.domain == EVERYWHERE for each in data):
            self._add_normal_gamma(item, prior, name, data)
            return
        while isinstance(prior, Posterior) and self.models:
            self.comment("This is a posterior, written exactly: its own prior, then its data.")
            data = (prior.data, *data)
            prior = prior.prior
        node = self._node(self._usable(prior, bool(data)), name, item.model_scale, data)
        self._define(replace(node, likelihoods=self.likelihoods(data, name), data=data))

    def likelihoods(self, data: Sequence[Data], name: str) -> tuple[LikelihoodCode, ...]:
        """The lines for data on the quantity `name`, after defining any other unknown in them."""
        return tuple(self._named(likelihood_of(each, self.maths), name) for each in data)

    def _define(self, node: Node) -> None:
        self.monitors += [node.name, *(node.derived or ())[:1]]
        self.define(node)

    def _usable(self, prior: Prior, has_data: bool) -> Prior:
        """An improper prior itself where the target can take it, and else a stated stand-in."""
        # Between two bounds, most of these densities are proper after all.
        if not isinstance(prior, Improper) or form_of(prior, set())[0].family.proper:
            return prior
        if "flat" in self.laws and (has_data or not self.whole):
            self.comment(
                "This prior is improper, so check that your data make the posterior proper."
            )
            return prior
        reason = (
            "An improper prior cannot be sampled without data"
            if "flat" in self.laws
            else f"{self.title} has no improper priors"
        )
        self.comment(
            f"APPROXIMATION. {reason}, so this is the proper {prior.stand_in.describe()}. "
            "Check that it is vague on the scale of your data."
        )
        return prior.stand_in

    def _node(
        self, prior: Prior, name: str, scale: ModelScale | None, data: Sequence[Data]
    ) -> Node:
        window = EVERYWHERE
        if data:
            window = max(each.domain[0] for each in data), min(each.domain[1] for each in data)
        if prior.atoms and data:
            prior = self._without_impossible(prior, data)
        if window[0] > prior.support[0] or window[1] < prior.support[1]:
            self.comment("The prior is cut to the values under which these data can arise.")
        if scale is None:
            return Node(name, self.form(prior, window, None))
        scaled = self.form(prior, window, scale)
        scaled_name = self.names.helper(scale.name(name))
        self.comment(f"The model uses {scaled_name}, which is {scale.code(name, Maths())}.")
        if not self.models:
            own = form_of(prior, self.laws.keys(), window) if data else []
            return Node(scaled_name, scaled, scale=scale, elicited_pieces=own)
        own = self.form(prior, window, None)
        if any(piece.steps for piece in scaled):
            return Node(name, own, derived=(scaled_name, scale.code(name, self.maths)))
        back = scale.inverse_code(scaled_name, self.maths)
        return Node(scaled_name, scaled, scale=scale, derived=(name, back), elicited_pieces=own)

    def _without_impossible(self, prior: Prior, data: Sequence[Data]) -> Prior:
        """A sampler cannot start from, or evaluate, a point mass that the data rule out."""

        def possible(value: float) -> bool:
            with np.errstate(all="ignore"):
                return all(each.log_likelihood(np.array([value]))[0] > -math.inf for each in data)

        parts = [(w, part) for w, part in parts_of(prior) if all(map(possible, part.atoms))]
        if not parts:
            raise ElicitorError(IMPOSSIBLE_DATA)
        if len(parts) == len(parts_of(prior)):
            return prior
        self.comment("A point mass that these data rule out is left out. For others, export again.")
        return mixed(parts)

    def _named(self, likelihood: LikelihoodCode, name: str, **known: str) -> LikelihoodCode:
        keys = (*likelihood.data, *likelihood.terms, *likelihood.unknowns)
        # Only where there may be other quantities do the data need to say whose they are.
        owner = "" if self.whole and len(self.item_names) == 1 else name
        names = {key: self.names.helper(owner, key) for key in keys}
        for key, prior in likelihood.unknowns.items():
            self.background(f"{names[key]}: {prior.describe()}")
            self._define(Node(names[key], self.form(prior, EVERYWHERE, None), supporting=True))
        return replace(likelihood, names=names | known)

    def _add_normal_gamma(
        self, item: Item, prior: NormalGamma, name: str, data: Sequence[Data]
    ) -> None:
        precision = self.names.helper(name, "precision")
        self.comment(
            f"{precision} is the precision of one observation. Given it, the mean {name} is "
            f"Normal, and worth {number(prior.n, 7)} observations."
        )
        self._define(Node(precision, self.form(prior.precision, EVERYWHERE, None), supporting=True))
        likelihoods = [
            self._named(likelihood_of(each, self.maths, joint=True), name, precision=precision)
            if each.joint_prior
            else self._named(likelihood_of(each, self.maths), name)
            for each in data
        ]
        if item.scale:
            raise Refusal("a Normal-Gamma pair has no other model scale")
        self.monitors.append(name)
        marginal = self.form(prior.marginal, EVERYWHERE, None)
        self.define_normal_gamma(Node(name, marginal, tuple(likelihoods)), prior, precision)


@contextmanager
def refusing(script: Script, title: str) -> Iterator[None]:
    """Says which target and quantity an error is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{script.title} cannot express “{title:.80}”: {refusal}.") from None
    except ElicitorError:
        with located(f"{one_line(title):.80}"):
            raise
