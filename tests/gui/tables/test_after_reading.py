from pathlib import Path

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

import elicitor as el
from elicitor.distributions import Bounds
from elicitor.gui.study.experts import ExpertsPage
from elicitor.gui.study.quantities import QuantitiesPage
from elicitor.gui.tables.preview import TablePreview, read_or_ask
from elicitor.io.captures import captures_in
from elicitor.numerals import parse
from elicitor.presentation.entries import read_number
from elicitor.presentation.importing.data import present_captures
from elicitor.study import agenda, combining
from tests.gui.driving import choose, click, settle, words

HEADER = "quantity,expert,5%,50%,95%\n"
SLIP = HEADER + "S,Ann Lee,.2,.4,.6\nS,Bo,.3,.5,.7\nS,Cy,30,45,60\nT,Bo,.1,.2,.3\n"


def answer(dialog, title):
    choose(dialog, dialog.questions.choices[0].accessibleName(), title)
    settle(dialog)


def test_a_slip_is_corrected_on_the_record_and_kinds_are_set_at_once(session, paste):
    dialog = paste(SLIP)
    assert "about 100 times larger" in words(dialog) and dialog.import_button.isEnabled()
    answer(dialog, "Divide it by 100")
    click(dialog, "Select all")
    choose(dialog, "Kind of the selected quantities", "A probability")
    settle(dialog)
    click(dialog, "Import")
    assert {(q.kind, q.bounds) for q in session.study.quantities} == {("proportion", Bounds(0, 1))}
    corrected = session.study.quantities[0].responses[2]
    assert corrected.answer.values == (0.3, 0.45, 0.6)
    assert "divided by 100. Given: 5% 30, 50% 45, 95% 60" in corrected.reason


def test_the_api_warns_of_a_slip_and_changes_nothing(tmp_path):
    (path := tmp_path / "a.csv").write_text(SLIP)
    with pytest.warns(UserWarning, match=r"\[rescale.S\] then Cy = 0.01"):
        assert el.import_study(path).quantities[0].responses[2].answer.values == (30, 45, 60)


def test_a_wide_answer_that_takes_in_the_others_is_no_slip(tmp_path, recwarn):
    (path := tmp_path / "a.csv").write_text(HEADER + "S,Ann,0.4,1,3\nS,Bo,0.3,1,4\nS,Cy,0,60,90\n")
    el.import_study(path)
    assert not recwarn


def test_a_role_is_changed_above_its_column(session, paste):
    dialog = paste(HEADER + "S,Ann,1,2,3\n")
    choose(dialog, "Role of 95%", "90% point")
    settle(dialog)
    click(dialog, "Import")
    assert session.response.answer.probabilities == (0.05, 0.5, 0.9)


def test_an_initial_is_matched_and_imported_answers_count_as_answered(session, paste):
    click(paste(HEADER + "S,Ann Lee,1,2,3\n"), "Import")
    dialog = paste(HEADER + "T,A. Lee,1,2,3\n")
    answer(dialog, "The same as Ann Lee")
    click(dialog, "Import")
    assert [expert.name for expert in session.study.experts] == ["Ann Lee"]
    assert agenda.state_of(session.study, session.slot) == "answered"
    assert agenda.next_step(session.study, session.slot).action != "ask"


def test_experts_and_quantities_are_merged_later(session, paste, shown):
    click(paste(HEADER + "Cost,Ann,1,2,3\nStay,Annie,4,5,6\nCosts,Bo,2,3,4\n"), "Import")
    cost, stay, _ = (quantity.id for quantity in session.study.quantities)
    experts = shown(ExpertsPage(session))
    choose(experts, "Merge into", experts._bulk._into.itemText(1))
    with pytest.raises(el.ElicitorError, match="two answers"):
        combining.merge_quantities(session.study, cost, stay)
    choose(shown(QuantitiesPage(session)), "Merge into", "Costs")
    study = session.study
    said = {
        (q.name, study.expert(r.expert).name): r.answer.values[0]
        for q in study.quantities
        for r in q.responses
    }
    assert said == {("Costs", "Annie"): 1, ("Stay", "Annie"): 4, ("Costs", "Bo"): 2}


def test_lists_are_pasted(session, shown):
    QGuiApplication.clipboard().setText("1. Lee, Ann\n2. Bo\n\nbo\n")
    click(shown(ExpertsPage(session)), "Paste a list")
    QGuiApplication.clipboard().setText("Kind\tQuantity\tUpper\nratio\tHR\t\n\tStay\t30\n")
    click(shown(QuantitiesPage(session)), "Paste a list")
    assert [expert.name for expert in session.study.experts] == ["Lee, Ann", "Bo"]
    found = [(q.name, q.kind, q.bounds) for q in session.study.quantities]
    assert found == [("HR", "ratio", Bounds(0)), ("Stay", None, Bounds(None, 30))]


def test_captures_are_asked_about_in_the_window(shown):
    parent, used = shown(QWidget()), []
    path = Path(__file__).parents[2] / "io" / "files" / "months-adult.csv"
    read_or_ask(parent, "Open", path, captures_in, present_captures, used.append)
    settle(parent)
    answer(parent.findChild(TablePreview), "Left out")
    click(parent, "Import")
    assert [each.describe() for each in used] == ["6 animals over 4 occasions"]


@pytest.mark.parametrize("text", ["1 in 10,000", "1 in 10.000", "1 IN 10 000", "100 in a million"])
def test_a_chance_can_be_typed_as_one_in_so_many(text):
    assert parse(text) == parse(text, mark=",") == 1e-4
    assert (read_number(f"{text}%", in_percent=True), read_number(text, whole=100)) == (1e-4, 0.01)
