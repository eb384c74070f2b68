"""RBesT, which has only mixtures of standard Betas, Gammas or Normals."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from elicitor.analysis.scales import divided
from elicitor.codegen.forms import Piece, Window, form_of
from elicitor.codegen.layout import listed
from elicitor.codegen.likelihoods import Speller
from elicitor.codegen.numbers import number
from elicitor.codegen.rbest_format import KINDS, Kind, likelihood_name, mixture_document
from elicitor.codegen.refusal import Refusal
from elicitor.codegen.scales import ModelScale
from elicitor.codegen.script import Item, Law, Node, Script
from elicitor.codegen.steps import Maths
from elicitor.codegen.targets.r import R_MATHS, R_NAMING
from elicitor.codegen.targets.specification import JsonScript
from elicitor.distributions import Beta, Normal, Prior
from elicitor.likelihoods import Data
from elicitor.likelihoods.proportions import Proportions
from elicitor.numerals import one_line

_LAWS = {
    "beta": Law("mixbeta", "Each component is its weight and its two shapes."),
    "gamma": Law("mixgamma", "Each component is its weight, its shape and its rate."),
    "normal": Law("mixnorm", "Each component is its weight, its mean and its sd."),
}
_ONLY = "it has only mixtures of Betas on 0 to 1, of Gammas above 0, or of untruncated Normals"


class _Conjugate(Script):
    naming = R_NAMING
    maths = R_MATHS
    laws = _LAWS
    standard_only = True
    _item: Item

    def add_all(self, items: Sequence[Item]) -> None:
        super().add_all([_as_proportion(item) for item in items])

    def write_item(self, item: Item, name: str) -> None:
        self._item = item
        super().write_item(item, name)

    def form(self, prior: Prior, window: Window, scale: ModelScale | None) -> list[Piece]:
        try:
            pieces = form_of(prior, {*_LAWS, "uniform"}, window, scale)
        except Refusal:
            raise Refusal(_ONLY) from None
        pieces = [_as_beta(piece) for piece in pieces]
        laws = {piece.law for piece in pieces}
        if len(laws) > 1 or laws - _LAWS.keys() or any(p.steps or p.truncated for p in pieces):
            raise Refusal(_ONLY)
        return pieces

    def constructor(self, pieces: list[Piece], start: str = "") -> list[str]:
        kind = KINDS[pieces[0].law]
        columns = ([number(p.weight, 7), *self.values(p.rounded()).values()] for p in pieces)
        arguments = [f"comp{n} = c({', '.join(each)})" for n, each in enumerate(columns, 1)]
        if kind.family is Normal and (sigma := self._item.reference.sigma):
            arguments.append(f"sigma = {number(sigma)}")
        if len(kind.likelihoods) > 1:
            arguments.append(f'likelihood = "{self._likelihood(kind)}"')
        return listed(f"{start}{self.laws[pieces[0].law].code}(", arguments, ")")

    def _likelihood(self, kind: Kind) -> str:
        # Counts and exponential times update a Gamma alike, but only counts are given as totals.
        return "poisson" if self.whole and self._item.data else likelihood_name(kind, self._item)


class RBesT(_Conjugate, JsonScript):
    key = "rbest"
    title = "RBesT (JSON)"
    usage = "A file for RBesT's read_mix_json. It holds one mixture of Betas, Gammas or Normals."

    def __init__(self, whole: bool = False) -> None:
        super().__init__(whole)
        self._document: dict[str, Any] = {}

    def add(self, item: Item, name: str | None = None) -> str:
        if self._document or len(self.item_names) > 1:
            raise Refusal(
                f"{self.title} holds one mixture. Choose one quantity, or export RBesT's R code "
                "(rbest-r)."
            )
        return super().add(item, name)

    def define(self, node: Node) -> None:
        self.explain(node.pieces)
        call = " ".join(line.strip() for line in self.constructor(node.pieces))
        self.comment(f"In R, read this file with read_mix_json, or write {call}")
        columns = [(piece.weight, *piece.family.parameters.values()) for piece in node.pieces]
        self._document = mixture_document(KINDS[node.pieces[0].law], columns, self._item)
        self._document["name"] = node.name if node.scale else one_line(self._item.name)

    def document(self) -> object:
        notes = [one_line(note) for note in self._item.all_notes]
        about = [line for line in self.lines if line not in notes]
        return self._document | {"notes": notes, "about": [*self.heading, *about]}


class RBesTCode(_Conjugate):
    key = "rbest-r"
    title = "RBesT (R code)"
    usage = "A call to mixbeta, mixgamma or mixnorm. A whole script also updates it with the data."
    suffix = ".R"
    lexer = "r"

    def define(self, node: Node) -> None:
        self.explain(node.pieces)
        self.lines += self.constructor(node.pieces, f"{node.name} <- ")
        if not self.whole:
            return
        result = node.name
        for data in self._item.data:
            self.comment(f"Data: {data.describe()}.")
            posterior = self.names.helper(node.name, "posterior")
            self.lines.append(f"{posterior} <- postmix({result}, {_summary(data, node)})")
            result = posterior
        self.lines.append(f"summary({result})")

    def text(self) -> str:
        return self.framed(["library(RBesT)"] * self.whole, self.lines)


def _as_proportion(item: Item) -> Item:
    """RBesT's Betas run from 0 to 1, so a percentage goes as a proportion, under another name."""
    if item.limits != (0, 100) or item.scale or not item.prior.proper:
        return item
    return replace(
        item,
        name=f"{item.name} proportion",
        prior=divided(item.prior, 100),
        notes=(f"PROPORTION. This is “{item.name}” divided by 100, from 0 to 1.", *item.notes),
        data=tuple(
            replace(each, per=1) if isinstance(each, Proportions) else each for each in item.data
        ),
        limits=(0, 1),
    )


def _as_beta(piece: Piece) -> Piece:
    is_flat = piece.law == "uniform" and not piece.steps and piece.support == (0, 1)
    return Piece(piece.weight, Beta(1, 1)) if is_flat else piece


def _summary(data: Data, node: Node) -> str:
    """The data as `postmix` takes them."""
    scale = node.scale.key if node.scale else None
    summary = data.model(Speller(Maths())).sufficient
    if summary and (summary.family, summary.scale) == (node.pieces[0].law, scale):
        return ", ".join(f"{name} = {value}" for name, value in summary.statistics.items())
    raise Refusal("it updates only with conjugate data. Export a snippet, which leaves them out")
