"""Adding, changing and removing derived priors."""

from itertools import count
from typing import Any

from msgspec.structs import replace

from elicitor.distributions import Bounds
from elicitor.errors import ElicitorError
from elicitor.study.dependencies import check_dependencies
from elicitor.study.edits import declare_kind, edit_quantity, new_id, require_unlinked
from elicitor.study.lookup import require_new
from elicitor.study.model import DerivedPrior, Study
from elicitor.study.recipes import AnyRecipe
from elicitor.study.recipes.meta import MetaRecipe, PastStudy


def add_derived(study: Study, name: str, recipe: AnyRecipe, **fields: Any) -> Study:
    """Add a derived prior, last in `study.derived`. `fields` are those of a quantity."""
    _require_name(study, name)
    new = DerivedPrior(new_id("d"), name, recipe=recipe, **fields)
    added = replace(study, derived=(*study.derived, new))
    check_dependencies(added)
    return added


def edit_derived(study: Study, derived_id: str, **changes: Any) -> Study:
    """Change its name, its recipe or any field of a quantity."""
    if changes.get("name", name := study.derived_prior(derived_id).name) != name:
        _require_name(study, changes["name"])
    edited = edit_quantity(study, derived_id, **changes)
    check_dependencies(edited)
    return edited


def edit_recipe(study: Study, derived_id: str, **changes: Any) -> Study:
    recipe = replace(study.derived_prior(derived_id).recipe, **changes)
    return edit_derived(study, derived_id, recipe=recipe)


def remove_derived(study: Study, derived_id: str) -> Study:
    require_unlinked(study, study.derived_prior(derived_id))
    edited = replace(study, derived=tuple(each for each in study.derived if each.id != derived_id))
    check_dependencies(edited, study)
    return edited


def with_past_studies(
    study: Study, derived_id: str | None, studies: tuple[PastStudy, ...], like: str
) -> Study:
    """Give these studies to a meta-analysis, or with None to a new one.

    Its first studies settle its kind: that of the quantity with the id `like`, if they suit it.
    """
    if derived_id is None:
        study = add_derived(study, unused_name(study, "Past studies"), MetaRecipe())
        derived_id = study.derived[-1].id
    study = edit_recipe(study, derived_id, studies=studies)
    recipe, model = MetaRecipe(studies), study.quantity(like)
    if not studies or study.derived_prior(derived_id).kind in recipe.kinds:
        return study
    kind = model.kind or ("percentage" if model.whole == 100 else None)
    alike = kind in recipe.kinds[:2]
    units, sigma = (model.units, model.sigma) if alike else ("", None)
    study = edit_quantity(study, derived_id, kind=None, bounds=Bounds(), units=units, sigma=sigma)
    # A trial that borrows the prior shows its rates in percent.
    usual = "percentage" if recipe.usual_kind == "proportion" else recipe.usual_kind
    return declare_kind(study, derived_id, kind if alike else usual)


def unused_name(study: Study, wanted: str) -> str:
    """`wanted`, with a number after it if the study already has that name."""
    taken = {each.name for each in study.items_and_derived}
    names = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    return next(name for name in names if name not in taken)


def _require_name(study: Study, name: str) -> None:
    if not name.strip():
        raise ElicitorError("A derived prior needs a name, by which it is chosen. Give it one.")
    require_new(name, study.items_and_derived, "a prior")
