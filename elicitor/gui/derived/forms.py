"""A form for each kind of recipe."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from elicitor.errors import ElicitorError
from elicitor.gui.derived.editing import DerivedEditing
from elicitor.gui.derived.terms import TermsField
from elicitor.gui.prior_choice import PriorChoice
from elicitor.gui.typed_prior import TypedField
from elicitor.gui.widgets import (
    Choice,
    Notice,
    NumberField,
    Text,
    WordsField,
    button,
    captioned,
    column,
    label,
    labelled,
    row,
)
from elicitor.gui.widgets.layout import Item
from elicitor.gui.widgets.row_list import RowList
from elicitor.gui.widgets.slider import ShareField
from elicitor.likelihoods import pooled
from elicitor.numerals import plain
from elicitor.study import sources
from elicitor.study.model import DerivedPrior
from elicitor.study.pooling import METHOD_TITLES
from elicitor.study.recipes import Recipe
from elicitor.study.recipes.base import Adjustment
from elicitor.study.recipes.discounted import DiscountedRecipe
from elicitor.study.recipes.meta import MetaRecipe
from elicitor.study.recipes.mixture import MixtureRecipe, reweighted
from elicitor.study.recipes.pool import PoolRecipe
from elicitor.study.recipes.posterior import PosteriorRecipe
from elicitor.study.recipes.robust import RobustRecipe
from elicitor.study.recipes.stance import EnthusiasticRecipe, ScepticalRecipe, Stance
from elicitor.study.recipes.typed import TypedRecipe

R = TypeVar("R", bound=Recipe)
A = TypeVar("A", bound=Adjustment)


class RecipeForm(QWidget, Generic[R]):
    def __init__(self, editing: DerivedEditing, notice: Notice) -> None:
        super().__init__()
        self.session, self.editing, self.notice = editing.session, editing, notice
        #: What shows each of the recipe's numbers, by its field.
        self._numbers: dict[str, Callable[[Any], object]] = {}
        self.setLayout(column(*self.build()))

    def build(self) -> list[Item]:
        return []

    def show_recipe(self, derived: DerivedPrior, recipe: R) -> None:
        """Called on each refresh."""
        for field, show in self._numbers.items():
            show(getattr(recipe, field))

    def chooser(self, what: str, field: str) -> Callable[[object], None]:
        return self.notice.guard(lambda value: self.editing.edit(what, True, **{field: value}))

    def number(self, name: str, field: str, hint: str = "") -> NumberField:
        control = NumberField(name, partial(self._change, name, field), self.notice, hint)
        self._numbers[field] = control.show_value
        return control

    def share(self, name: str, field: str, ends: tuple[int, int] = (1, 99)) -> ShareField:
        control = ShareField(name, partial(self._change, name, field), self.notice, ends)
        self._numbers[field] = control.show_value
        return control

    def _change(self, name: str, field: str, value: float | None, done: bool = True) -> None:
        self.editing.edit(f"Change: {name.lower()}", done, **{field: value})


class _AdjustmentForm(RecipeForm[A]):
    def build(self) -> list[Item]:
        self.source = PriorChoice(self.session, "Source", self.chooser("Change a source", "source"))
        return [labelled("Made from", self.source)]

    def show_recipe(self, derived: DerivedPrior, recipe: A) -> None:
        super().show_recipe(derived, recipe)
        self.source.show_source(recipe.source, derived.id)


class _RobustForm(_AdjustmentForm[RobustRecipe]):
    def build(self) -> list[Item]:
        weight = self.share("Vague weight", "weight")
        return [*super().build(), labelled("Weight of the vague component", weight)]


class _DiscountedForm(_AdjustmentForm[DiscountedRecipe]):
    def build(self) -> list[Item]:
        share = self.share("Share kept", "share", (1, 100))
        return [*super().build(), labelled("Share of its worth that is kept", share)]


class _StanceForm(_AdjustmentForm[Stance]):
    CHANCE = "Chance beyond the effect hoped for"

    def build(self) -> list[Item]:
        self._null = self.number("No effect", "no_effect")
        effect = self.number("Hoped for", "effect", "its median")
        chance = self.share(self.CHANCE, "chance", (1, 49))
        values = row(captioned(self._null), captioned(effect), None)
        return [*super().build(), values, labelled(self.CHANCE, chance)]

    def show_recipe(self, derived: DerivedPrior, recipe: Stance) -> None:
        super().show_recipe(derived, recipe)
        self._null.setPlaceholderText(plain(derived.usual_no_effect))


class _EnthusiasticForm(_StanceForm):
    CHANCE = "Chance of no benefit"


class _PosteriorForm(_AdjustmentForm[PosteriorRecipe]):
    def build(self) -> list[Item]:
        self._holder = PriorChoice(
            self.session, "Holder of the data", self.notice.guard(self._choose_holder)
        )
        self._data = Text()
        self._go = button(
            "Change the data", lambda: self.editing.go_to("Update", self._holder.value)
        )
        holder = labelled("After the data that were entered for", self._holder)
        return [*super().build(), holder, row((self._data, 1), self._go)]

    def show_recipe(self, derived: DerivedPrior, recipe: PosteriorRecipe) -> None:
        super().show_recipe(derived, recipe)
        self._holder.show_source(None if recipe.data else recipe.holder, derived.id)
        stages = recipe.observed(self.session.study).stages
        self._data.setText(f"Data: {pooled(stages).describe()}" if stages else "No data yet")
        self._go.setVisible(not recipe.data)

    def _choose_holder(self, holder: str) -> None:
        self.editing.edit("Change a posterior’s data", data=(), data_of=holder)


class _WeightRow(QWidget):
    def __init__(self, field: ShareField, extras: list[Item]) -> None:
        super().__init__()
        self._name, self._field = label(), field
        self._name.setFixedWidth(self.fontMetrics().averageCharWidth() * 20)
        self.setLayout(row(self._name, (field, 1), *extras))

    def show_weight(self, title: str, weight: float) -> None:
        metrics, room = self._name.fontMetrics(), self._name.maximumWidth()
        self._name.setText(metrics.elidedText(title, Qt.TextElideMode.ElideMiddle, room))
        self._field.rename(f"Weight of {title}")
        self._field.show_value(weight)


class _WeightsForm(RecipeForm[R]):
    """A row for each member, whose weights sum to 1."""

    def build(self) -> list[Item]:
        #: As they were before any drag, so that rounding does not build up.
        self.weights: dict[str, float] = {}
        self._rows = RowList(self._new_row, gap=2)
        chosen = self.chooser("Change how priors are pooled", "method")
        self.method = Choice("Way of pooling", METHOD_TITLES, chosen)
        return [self._rows]

    def extras(self, index: int) -> list[Item]:
        return []

    def weigh(self, weights: dict[str, float], done: bool) -> None:
        raise NotImplementedError

    def show_weights(self, weights: dict[str, float], titles: dict[str, str]) -> None:
        total = sum(weights.values()) or 1
        if not self.session.dragging:
            self.weights = {id_: weight / total for id_, weight in weights.items()}
        for line, id_ in self._rows.showing(list(weights)):
            line.show_weight(titles[id_], weights[id_] / total)

    def _new_row(self, index: int) -> _WeightRow:
        field = ShareField("", partial(self._weigh, index), self.notice, (0, 100))
        return _WeightRow(field, self.extras(index))

    def _weigh(self, index: int, share: float, done: bool) -> None:
        self.weigh(reweighted(self.weights, list(self.weights)[index], share), done)


class _MixtureForm(_WeightsForm[MixtureRecipe]):
    def build(self) -> list[Item]:
        rows = super().build()
        self._add = PriorChoice(
            self.session,
            "Add a source",
            self.notice.guard(self._add_source),
            others={"": "Add a source…"},
            suits=lambda item: item.id not in self.weights,
        )
        return [*rows, row((self._add, 1), (self.method, 1))]

    def extras(self, index: int) -> list[Item]:
        remove = button("✕", self.notice.guard(partial(self._remove, index)), "quiet")
        remove.setAccessibleName(f"Take source {index + 1} out")
        return [remove]

    def show_recipe(self, derived: DerivedPrior, recipe: MixtureRecipe) -> None:
        titles = {id_: self.session.study.item(id_).title for id_ in recipe.sources}
        self.show_weights(dict(recipe.parts), titles)
        self._add.show_source("", derived.id)
        self.method.show_value(recipe.method)

    def weigh(self, weights: dict[str, float], done: bool) -> None:
        self.editing.edit("Change a mixture’s weights", done, parts=tuple(weights.items()))

    def _add_source(self, id_: str) -> None:
        if id_:
            self.weigh(reweighted(self.weights, id_, 1 / (len(self.weights) + 1)), True)

    def _remove(self, index: int) -> None:
        gone = list(self.weights)[index]
        kept = reweighted(self.weights, gone, 0)
        self.weigh({id_: weight for id_, weight in kept.items() if id_ != gone}, True)


class _PoolForm(_WeightsForm[PoolRecipe]):
    def build(self) -> list[Item]:
        rows = super().build()
        self._source = PriorChoice(
            self.session, "Source", self.chooser("Change a source", "source")
        )
        self._round = Choice[str | None](
            "Last round", {}, self.chooser("Change a pool’s round", "round")
        )
        return [row((self._source, 1), (self.method, 1), self._round), *rows]

    def show_recipe(self, derived: DerivedPrior, recipe: PoolRecipe) -> None:
        study = self.session.study
        self._source.show_source(recipe.source, derived.id)
        self.method.show_value(recipe.method)
        self._round.offer({None: "Latest", **{r.id: r.title for r in study.rounds}}, recipe.round)
        self._round.setVisible(len(study.rounds) > 1 or recipe.round is not None)
        names, given = self.session.names, dict(recipe.weights)
        answered: Collection[str] = ()
        with suppress(ElicitorError):
            everyone = (each.id for each in study.experts)
            answered = sources.Sources(study).experts_priors(recipe.source, everyone, recipe.round)
        listed = [id_ for id_ in names if id_ in answered or given.get(id_)]
        self.show_weights({id_: given.get(id_, float(not given)) for id_ in listed}, names)

    def weigh(self, weights: dict[str, float], done: bool) -> None:
        self.editing.edit("Change a pool’s weights", done, weights=tuple(weights.items()))


class _TypedForm(RecipeForm[TypedRecipe]):
    def build(self) -> list[Item]:
        edit = self.editing.edit
        self._terms = TermsField(self.editing, self.notice)
        self._prior = TypedField("Family", lambda p: edit("Type a prior", prior=p), self.notice)
        self._note = WordsField(
            "Where it came from", lambda text: edit("Note a source", note=text.strip()), self.notice
        )
        return [self._terms, self._prior, captioned(self._note)]

    def show_recipe(self, derived: DerivedPrior, recipe: TypedRecipe) -> None:
        self._terms.show_terms(derived)
        self._prior.show_prior(recipe.prior and recipe.make(derived.whole), derived.bounds)
        self._note.show_text(recipe.note)


class _MetaForm(RecipeForm[MetaRecipe]):
    def build(self) -> list[Item]:
        return [
            row(button("Show the past studies", lambda: self.editing.go_to("Past studies")), None)
        ]


FORMS: dict[type[Recipe], type[RecipeForm[Any]]] = {
    MetaRecipe: _MetaForm,
    PoolRecipe: _PoolForm,
    MixtureRecipe: _MixtureForm,
    RobustRecipe: _RobustForm,
    DiscountedRecipe: _DiscountedForm,
    PosteriorRecipe: _PosteriorForm,
    ScepticalRecipe: _StanceForm,
    EnthusiasticRecipe: _EnthusiasticForm,
    TypedRecipe: _TypedForm,
}
