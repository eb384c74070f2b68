"""`StudyBook`: its quantities, experts, answers and rounds, and its file."""

import warnings
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from elicitor.book.analyst import AnalystBook
from elicitor.book.base import checked_texts
from elicitor.book.questionnaires import QuestionnaireBook
from elicitor.book.survival import SurvivalBook
from elicitor.distributions import Bounds, Prior
from elicitor.errors import ElicitorError, entries, located, one_of
from elicitor.fitting.answers import Answer, Stated
from elicitor.fitting.api import as_answer
from elicitor.fitting.kinds import on_own_scale
from elicitor.fitting.options import Components, FitOptions
from elicitor.numerals import checked, counted
from elicitor.panel.pools import Method
from elicitor.storage import FilePath, as_path, protect_sources, read_bytes
from elicitor.study import anonymity, derive, edits, file, name_review, protocol
from elicitor.study.dependencies import with_ancestors
from elicitor.study.fits import fit_response
from elicitor.study.items.describing import add_described, response_from
from elicitor.study.items.registry import method_of
from elicitor.study.lookup import find_named, require_new
from elicitor.study.model import CONSENSUS, Item, Protocol, Quantity, Slot, Study
from elicitor.study.pooling import METHOD_TITLES, WEIGHTING_TITLES, Weighting
from elicitor.study.sources import source_prior

if TYPE_CHECKING:
    from elicitor.io.layouts import LayoutLike


class StudyBook(AnalystBook, QuestionnaireBook, SurvivalBook):
    """`study` is the immutable study, and `history` its changes.

    Methods take an `expert`, a `quantity` and a `round` by name. Each may be left out where there
    is only one, and a round left out is the last. The expert "consensus" is the group.

    >>> book = el.new_study("Invented")
    >>> _ = book.add_quantity("Survival", kind="proportion"), book.add_expert("Ann")
    >>> _ = book.answer("Survival", "Ann", el.Beta(12, 8))
    >>> book.prior("Survival")
    Beta(alpha=12.0, beta=8.0)
    """

    #: The file that it was last read from or saved to, and a checksum of it then.
    _origin: tuple[Path, int] | None = None

    def add_quantity(
        self,
        name: str,
        units: str = "",
        lower: float | None = None,
        upper: float | None = None,
        *,
        kind: str | None = None,
        definition: str = "",
        evidence: str = "",
        true_value: float | None = None,
    ) -> None:
        """Add a quantity called `name`, in `units`, within the physical bounds `lower` and `upper`.

        Experts see its `definition` and `evidence` beside their questions.

        `kind` is "proportion", "percentage", "rate", "ratio", "amount" or "difference". It sets
        the bounds that are left out, the axis, the default family, the data behind the effective
        sample size and the vague component. A `true_value` makes it a seed question.

        >>> book = el.new_study()
        >>> book.add_quantity("Hazard ratio", kind="ratio")
        >>> book.answer(None, None, {0.25: 0.5, 0.5: 1, 0.75: 2}).family
        'lognormal'
        """
        truth = None if true_value is None else checked(true_value, "The true value")
        texts = checked_texts(name=name, units=units, definition=definition, evidence=evidence)
        study = edits.name_quantity(self.study, name)
        id_, bounds = study.quantities[-1].id, Bounds(lower, upper)
        study = edits.set_up_quantity(study, id_, kind, bounds, true_value=truth, **texts)
        self.commit(study, "Add a quantity")

    def add_related(self, kind: str, name: str, **fields: Any) -> None:
        """Add, under one `name`, quantities that are judged together.

        docs/related.md has each `kind`, and its `fields`.

        >>> book = el.new_study()
        >>> book.add_related("shares", "Grade", categories=["Mild", "Severe"])
        >>> book.questions("Grade")
        ['Mild', 'Severe']
        """
        require_new(name, self.study.items_and_derived, "a quantity")
        with located(f"“{name}”"):
            study = add_described(self.study, kind, {"name": name, **fields})
        self.commit(study, "Add related quantities")

    def rename(self, old: str, new: str) -> None:
        """Give the quantity or derived prior called `old` a `new` name. Formulas keep working.

        >>> book = el.new_study()
        >>> book.add_quantity("Cure")
        >>> book.rename("Cure", "Cure rate")
        >>> book.study.quantities[0].name
        'Cure rate'
        """
        id_ = self._item(old).id
        require_new(new, (x for x in self.study.items_and_derived if x.id != id_), "a quantity")
        study = edits.edit_item(self.study, id_, **checked_texts(name=new))
        self.commit(study, "Rename a quantity")

    def questions(self, related: str) -> list[str]:
        """The titles by which `answer` takes judgements about these `related` quantities."""
        method = method_of(self.study, find_named(self.study.related, related, "related quantity"))
        return [question.title for question in method.questions.values()]

    def add_expert(
        self, name: str, *, expertise: str = "", interests: str = "", consent: bool = False
    ) -> None:
        """Add an expert by `name`, with their `expertise`, any `interests`, and their `consent`."""
        texts = checked_texts(name=name, expertise=expertise, interests=interests)
        study = edits.name_expert(self.study, name)
        study = edits.edit_expert(study, study.experts[-1].id, consent=bool(consent), **texts)
        self.commit(study, "Add an expert")

    def answer(
        self,
        quantity: str | None,
        expert: str | None,
        judgements: Mapping[float, float] | Mapping[str, Any] | Answer | Prior,
        *,
        reason: str = "",
        family: str | None = None,
        components: Components | None = None,
        coverage: float | None = None,
        round: str | None = None,
    ) -> Any:
        """Record `judgements`, as for `fit` or a prior outright, and a `reason`. Gives their fit.

        `family` and `components` are as for `fit`. A prior on 0 to 1 is scaled to a percentage.

        For related quantities, give a dict of each of `questions` and its (low, median, high) or
        probability. The intervals hold `coverage`, by default 0.9. Returns their joint prior.
        """
        slot, item = self._slot(quantity, expert, round), self._item(quantity)
        fields: dict[str, Any]
        if isinstance(item, Quantity):
            if coverage is not None:
                raise ElicitorError("`coverage` is for related quantities. Use el.Interval.")
            given: Any = judgements
            if isinstance(given, Prior):
                given = Stated(on_own_scale(given, item.whole))
            options = FitOptions(family, None, components or self.study.usual_options.components)
            fields = {"answer": as_answer(given), "options": options}
        else:
            if family or components:
                raise ElicitorError("`family` and `components` are for a single quantity.")
            fields = response_from(method_of(self.study, item), judgements, coverage)
        study = edits.edit_response(self.study, slot, **fields, **checked_texts(reason=reason))
        fit = _fit(study, slot)
        self.commit(study, "Give an answer", slot)
        return fit

    def use_one_curve(self, one_curve: bool = True) -> None:
        """Fit one curve to every answer, even where it misses; with `one_curve=False`, agree again.

        Accepted priors and closed rounds stay as they are.

        >>> book = el.new_study()
        >>> book.use_one_curve()
        >>> _ = book.answer(None, None, {0.05: 1, 0.5: 2, 0.95: 30})
        >>> isinstance(book.fit().prior, el.Normal)
        True
        """
        what = "Use one curve for the study" if one_curve else "Allow mixtures in the study"
        self.commit(edits.use_one_curve(self.study, bool(one_curve)), what)

    def accept(
        self, quantity: str | None = None, expert: str | None = None, *, round: str | None = None
    ) -> None:
        """Record that the expert agrees to the prior from their answer, and store it whole."""
        slot = self._slot(quantity, expert, round)
        self.commit(protocol.accept(self.study, slot), "Accept the prior", slot)

    def weigh(
        self,
        quantity: str | None,
        weights: Mapping[str, float] | Weighting = "equal",
        method: Method | None = None,
    ) -> None:
        """Choose how a pool is made. `method` is "linear", "logarithmic" or "quantile".

        `weights` are by experts' names, in any units, and any other expert has 1. Or they are
        "equal", or Cooke's: "global", "item", "global-optimised" or "item-optimised".

        >>> book = el.new_study()
        >>> for name, mean in (("Ann", 10), ("Bo", 30)):
        ...     _ = book.add_expert(name), book.answer(None, name, el.Normal(mean, 2))
        >>> book.weigh(None, {"Ann": 3}, "quantile")
        >>> book.prior().describe()
        'Normal(15, 2)'
        """
        item = self._item(quantity)
        pooling = replace(item.pooling, weights=(), weighting="equal")
        if method is not None:
            pooling = replace(pooling, method=one_of(method, METHOD_TITLES, "kind of pool"))
        if isinstance(weights, str):
            pooling = replace(pooling, weighting=one_of(weights, WEIGHTING_TITLES, "weighting"))
        else:
            for name, weight in entries(weights, "the weights", "{'Ecologist 1': 2}"):
                pooling = pooling.weighing(self._expert_id(name), checked(weight, "A weight"))
        self.commit(edits.edit_item(self.study, item.id, pooling=pooling), "Pool: set the weights")

    def leave_out(self, quantity: str | None, *experts: str, reason: str = "") -> None:
        """Keep these `experts`, and no others, out of a pool. The report gives the `reason`."""
        item = self._item(quantity)
        ids = dict.fromkeys(map(self._expert_id, experts))
        pooling = replace(item.pooling, left_out=tuple(ids), reasons=())
        for id_ in ids:
            pooling = pooling.explaining(id_, reason or item.pooling.why_left_out(id_))
        self.commit(
            edits.edit_item(self.study, item.id, pooling=pooling), "Pool: leave experts out"
        )

    def record_conduct(
        self,
        *,
        selection: str | None = None,
        training: str | None = None,
        exclusions: str | None = None,
    ) -> None:
        """Describe the experts' `selection` and `training`, and any `exclusions` with reasons."""
        given = {"selection": selection, "training": training, "exclusions": exclusions}
        texts = {key: str(text) for key, text in given.items() if text is not None}
        conduct = replace(self.study.conduct, **texts)
        self.commit(replace(self.study, conduct=conduct), "Record how the study was run")

    def names_in_text(self) -> list[name_review.NameInText]:
        """Each replacement that anonymous output makes, and each doubtful word that it leaves."""
        return name_review.names_in(self.study, self.history)

    def overrule(self, found: name_review.NameInText) -> None:
        """Keep a word, `found` by `names_in_text`, that would be replaced; or the reverse."""
        study = name_review.rule(self.study, found, hidden=not found.hidden)
        self.commit(study, "Keep a word" if found.hidden else "Hide a word")

    def reveal(self, *, round: str | None = None) -> None:
        """Let the round's private answers be shown, pooled and built on."""
        round_ = self._round(round)
        self.commit(protocol.reveal_all(self.study, round_.id), f"Reveal {round_.title}")

    def close_round(self, round: str | None = None) -> None:
        """Freeze the round's judgements."""
        round_ = self._round(round)
        self.commit(edits.edit_round(self.study, round_.id, closed=True), f"Close {round_.title}")

    def next_round(self) -> None:
        """Close the open rounds and start a new one.

        >>> book = el.new_study()
        >>> book.next_round()
        >>> [each.closed for each in book.study.rounds]
        [True, False]
        """
        self.commit(protocol.next_round(self.study), "Start a new round")

    def fit(
        self, quantity: str | None = None, expert: str | None = None, *, round: str | None = None
    ) -> Any:
        """One expert's `Fit`, or for related quantities their joint prior."""
        return _fit(self.study, self._slot(quantity, expert, round))

    def prior(
        self, quantity: str | None = None, expert: str | None = None, *, round: str | None = None
    ) -> Any:
        """What the quantity exports: the consensus, else the pool, else the only expert's prior.

        A derived prior's name serves too. Name an `expert` or a `round` for the prior that rests
        on their answers.
        """
        item, slot = self._item(quantity), self._slot(quantity, expert or CONSENSUS, round)
        if expert is not None:
            return source_prior(self.study, item.id, slot.expert, slot.round)
        prior = derive.final_prior(self.study, item, slot.round).prior
        for id_ in with_ancestors(self.study, item.id):
            self._warn_of_faults(self.study.item(id_), slot.round)
        return prior

    def _warn_of_faults(self, item: Item, round_id: str) -> None:
        faults = derive.faulty_answers(self.study, item, round_id)
        if faults and derive.final_prior(self.study, item, round_id).origin == "pool":
            for expert, problem in faults.items():
                who = anonymity.names(self.study)[expert]
                warnings.warn(
                    f"The pool of “{item.title}” leaves out {who}. {problem}", stacklevel=3
                )

    def import_table(
        self,
        path: FilePath,
        *,
        layout: "LayoutLike" = None,
        suggest_bounds: bool | None = None,
        round: str | None = None,
    ) -> list[str]:
        """Add the judgements in the table at `path`, as `import_study` reads them.

        `layout` and `suggest_bounds` are as for that. Quantities, experts and rounds are matched by
        name, and no answer is replaced. A row that names no round goes into `round`, by default the
        last. Returns notes on what was left out or assumed.

        >>> from pathlib import Path
        >>> _ = Path("said.csv").write_text("expert,quantity,5%,50%,95%\\nAnn,Days,2,5,8\\n")
        >>> book = el.new_study()
        >>> book.import_table("said.csv")
        []
        >>> round(book.prior("Days").mean)
        5
        """
        from elicitor.io.importers.files import import_into

        merged = import_into(self.study, path, layout, suggest_bounds, self._round(round).id)
        self.commit(merged.study, f"Import {counted(len(merged.added), 'judgement')}")
        return merged.notes

    def save(self, path: FilePath, *, anonymous: bool = False) -> None:
        """Write the study to `path`; with `anonymous`, a copy in which the experts are A, B, C.

        Its own file is never replaced by such a copy, nor once someone else has changed it.
        """
        target, (own, checksum) = as_path(path), self._origin or (None, 0)
        if anonymous:
            protect_sources(target, own)
            history = anonymity.anonymise_history(self.study, self.history)
            file.save(path, anonymity.anonymise(self.study, self.history), history)
            return
        is_own = target.resolve() == own and target.exists()
        if is_own and zlib.crc32(read_bytes(target, file.LARGEST_FILE)) != checksum:
            raise ElicitorError(
                f"{path} has changed since it was opened or saved here, and was left as it is. "
                "Open it again, or save under another name."
            )
        self._origin = target.resolve(), zlib.crc32(file.save(path, self.study, self.history))


def new_study(title: str = "", kind: Protocol = "interview") -> StudyBook:
    """An empty study with this `title`, as a `StudyBook`. `kind` is "interview", "shelf" or "idea".

    >>> el.new_study("Dipper survival", kind="shelf").study.title
    'Dipper survival'
    """
    one_of(kind, protocol.PROTOCOLS, "kind of study called")
    return StudyBook(protocol.choose_protocol(replace(Study(), **checked_texts(title=title)), kind))


def open_study(path: FilePath) -> StudyBook:
    """The study in the `.elicit` file at `path`, which any release so far may have written.

    >>> el.new_study("Dippers").save("dippers.elicit")
    >>> el.open_study("dippers.elicit").study.title
    'Dippers'
    """
    data = read_bytes(path, file.LARGEST_FILE)
    with located(str(path)):
        document = file.decode(data)
    book = StudyBook(document.study, document.history)
    book._origin = as_path(path).resolve(), zlib.crc32(data)
    return book


def _fit(study: Study, slot: Slot) -> Any:
    item = study.item(slot.quantity)
    with located(f"{item.title}, {anonymity.names(study)[slot.expert]}"):
        if isinstance(item, Quantity):
            return fit_response(item, study.response(slot))
        response = item.response(slot.expert, slot.round)
        return method_of(study, item, response).prior(response)
