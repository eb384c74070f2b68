"""What each text in a study is, which decides how names are taken out of it.

Every `str` field is free text, and is redacted, unless `DECLARED` says otherwise. A `Literal`
field, a field called `id` and a value that is one of the study's ids need no line.
"""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from elicitor.study.items import Category, Covariate

T = TypeVar("T")


class Role(Enum):
    #: Free text. Every trace of a name is marked out.
    TEXT = "text"
    #: An expert's words, beside no letter. A citation of a panel member is also withheld whole.
    PROFILE = "profile"
    #: Words that stand beside a letter. They also lose any word that cannot be cleared.
    SAID = "said"
    #: The facilitator's evidence, in which citations stay.
    EVIDENCE = "evidence"
    #: A published reference, which stays as it is.
    CITATION = "citation"
    #: The question as asked, or the program's words about it. Only a full name is marked out.
    ASKED = "asked"
    #: An id or an option, which the program must still know.
    KEY = "key"
    #: An expert's id, which an anonymous copy replaces.
    EXPERT = "expert"


#: By "Class.field". A subclass inherits its base's.
DECLARED = {
    # Nobody was asked about the analyst's priors.
    Role.TEXT: "DerivedPrior.name DerivedPrior.definition",
    Role.PROFILE: "Expert.expertise Expert.interests Member.expertise Member.interests",
    Role.SAID: (
        "ResponseRecord.reason ItemRecord.discussion Change.reason Change.reply Exclusion.reason"
    ),
    Role.EVIDENCE: (
        "ItemRecord.evidence EarlierEvidence.text BaseExhibit.title Note.notes DataTable.rows "
        "Figure.description"
    ),
    Role.CITATION: "Reference.citation PastStudy.label",
    Role.ASKED: (
        "ItemRecord.name ItemRecord.units ItemRecord.definition Category.name Covariate.name "
        "SurvivalPlan.name SurvivalArm.name "
        "Option.name Group.name "
        "Wording.name Wording.units Wording.definition Wording.details "
        "Acceptance.prior Change.accepted StoredFit.assumptions StoredJoint.assumptions"
    ),
    Role.EXPERT: (
        "Slot.expert ResponseRecord.expert Pooling.weights Pooling.left_out Exclusion.expert "
        "Difference.of PoolRecipe.weights"
    ),
    Role.KEY: (
        "FormulaRecipe.formula Option.formula Mention.item Mention.part "
        "SurvivalPlan.model JudgedTime.quantity SurvivalRecipe.plan SurvivalRecipe.arms "
        "Slot.quantity Slot.round ResponseRecord.round "
        "Circumstances.asked RelatedResponse.judgements Judgement.about TypedPrior.term "
        "Difference.path Study.shown_names "
        "Expert.letter Study.retired_letters FitOptions.family StoredFit.family "
        "Quantity.model_scale Analysis.reference TrialPlan.effect_scale Captures.histories "
        "PoolRecipe.round"
    ),
}
_ROLES = {field: role for role, fields in DECLARED.items() for field in fields.split()}


def role_of(record: type, field: str) -> Role:
    declared = (_ROLES.get(f"{each.__name__}.{field}") for each in record.__mro__)
    return next(filter(None, declared), Role.KEY if field == "id" else Role.TEXT)


def map_texts(value: T, change: Callable[[str, Role], str], role: Role = Role.TEXT) -> T:
    """`value`, which is any part of a study, with `change` made to every text in it."""
    result: Any = value
    if isinstance(value, str):
        result = change(value, role) if value else value
    elif isinstance(value, (tuple, list, frozenset)):
        entries = [map_texts(entry, change, role) for entry in value]
        if any(new is not old for new, old in zip(entries, value, strict=True)):
            if isinstance(entries[0], (Category, Covariate)):
                entries = _kept_distinct(entries)
            result = getattr(value, "_make", type(value))(entries)
    elif isinstance(value, dict):
        result = dict(map_texts(list(value.items()), change, role))
    elif isinstance(value, msgspec.Struct):
        # A line of the history says what kind of text its values are.
        stated = getattr(value, "role", None)
        usual = stated if isinstance(stated, Role) else Role.TEXT
        changes = {
            name: new
            for name, own in text_fields(type(value))
            if (old := getattr(value, name))
            and (new := map_texts(old, change, own or usual)) is not old
            and new != old
        }
        if changes:
            result = msgspec.structs.replace(value, **changes)
    return result  # type: ignore[no-any-return]


@cache
def text_fields(record: type) -> tuple[tuple[str, Role | None], ...]:
    """The fields that can hold text, however deep, with their roles. None is free text."""
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    fields = (field.name for field in info.fields if _holds_text(field.type, set()))
    roles = ((name, role_of(record, name)) for name in fields)
    return tuple((name, None if role is Role.TEXT else role) for name, role in roles)


def _holds_text(kind: object, seen: set[int]) -> bool:
    if isinstance(kind, (inspect.StrType, inspect.AnyType)):
        return True
    if id(kind) in seen or not isinstance(kind, (tuple, inspect.Type, inspect.Field)):
        return False
    seen.add(id(kind))
    parts = kind if isinstance(kind, tuple) else msgspec.structs.astuple(kind)
    return any(_holds_text(part, seen) for part in parts if part != ())


def _kept_distinct(items: list[Any]) -> list[Any]:
    """Two names can become the same once redacted, which these lists do not allow."""
    counts = Counter(item.name for item in items)
    return [
        msgspec.structs.replace(item, name=f"{item.name} ({number})")
        if counts[item.name] > 1
        else item
        for number, item in enumerate(items, 1)
    ]
