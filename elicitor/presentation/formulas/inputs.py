"""The judgements behind a formula, by the titles under which they are offered for dragging."""

from contextlib import suppress
from typing import NamedTuple

from elicitor.errors import ElicitorError
from elicitor.study.dependencies import ancestors
from elicitor.study.items import Dependence
from elicitor.study.items.registry import method_of
from elicitor.study.model import DerivedPrior, Study


class Input(NamedTuple):
    item: str
    #: For related quantities, which page of their questions.
    page: int | None = None


def input_titles(study: Study, derived: DerivedPrior) -> dict[Input, str]:
    ids = set(ancestors(study, derived.id))
    ids |= {each for id_ in ids for each in study.item(id_).quantity_ids}
    titles = {Input(each.id): each.title for each in study.quantities if each.id in ids}
    for related in study.related:
        joins = isinstance(related, Dependence) and len(ids & set(related.quantities)) > 1
        if joins or related.id in ids:
            with suppress(ElicitorError):
                (method := method_of(study, related)).check_setup()
                for number, page in enumerate(pages := method.pages):
                    title = f"{related.title}: {page.title}" if pages[1:] else related.title
                    titles[Input(related.id, number)] = title
    return titles


def has_inputs_to_group(study: Study, derived: DerivedPrior) -> bool:
    """One related item may be several inputs."""
    ids = ancestors(study, derived.id)
    return len(ids) > 1 or any(each.id in ids for each in study.related)
