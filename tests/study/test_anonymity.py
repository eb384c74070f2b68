import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.fitting.answers import Blend, Component, Stated
from elicitor.fitting.options import FitOptions
from elicitor.study import anonymity, edits, file
from elicitor.study.items import Category, RelatedResponse, Shares
from elicitor.study.model import Expert, Study
from tests.study.samples import slot_of, workshop


def _panel(*names):
    return Study(experts=tuple(Expert(f"e{n}", name) for n, name in enumerate(names)))


def test_a_name_in_every_text_of_a_study_appears_nowhere(tmp_path):
    book, text = workshop(), "ada quill"
    mixture = Blend((Component(1, Stated(el.Beta(2, 2), text), label=text),))
    slot = slot_of(book.study, expert=1)
    book.commit(edits.edit_response(book.study, slot, answer=mixture, reason=text), text, slot)
    book.note(text, slot, text)
    fields = dict.fromkeys(("name", "units", "definition", "evidence", "discussion"), text)
    study = edits.edit_quantity(book.study, "q1", **fields)
    study = edits.edit_expert(study, slot.expert, expertise=text, interests=text)
    study = edits.edit_round(study, "r1", name=text)
    said = (RelatedResponse("e1", "r1", reason=text),)
    shares = Shares("j1", text, text, said, (Category("a", text), Category("b", "Ada Quill")))
    book.commit(replace(study, title=text, purpose=text, facilitator=text, related=(shares,)), "")
    book.save(tmp_path / "anonymous.elicit", anonymous=True)
    stored = (tmp_path / "anonymous.elicit").read_text("utf-8").lower()
    assert [name for name in ("quill", "oakes", "zoë", "王") if name in stored] == []
    assert file.load(tmp_path / "anonymous.elicit").study.title == "[name]"


def test_an_expert_who_shares_a_name_with_a_family_changes_no_prior():
    study = _panel("Wally Weibull")
    study = edits.edit_response(study, slot_of(study), options=FitOptions("weibull"))
    assert anonymity.anonymise(study).quantities[0].responses[0].options == FitOptions("weibull")


@pytest.mark.parametrize(
    "edit",
    [lambda s: edits.remove_expert(s, "e1"), lambda s: edits.edit_expert(s, "e1", name="AQ")],
)
def test_a_removed_or_renamed_expert_stays_hidden(edit):
    study = edits.edit_quantity(workshop().study, "q1", discussion="Quill disagreed.")
    assert anonymity.anonymise(edit(study)).quantities[0].discussion == "[name] disagreed."


def test_correcting_a_name_hides_nothing_more():
    study = edits.edit_quantity(workshop().study, "q1", discussion="Quill disagreed.")
    assert edits.edit_expert(study, "e1", name="Adah Quill").other_names == ""
