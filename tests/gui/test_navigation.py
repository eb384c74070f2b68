import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QListWidget

from elicitor.gui.workspaces import ANALYSES
from elicitor.presentation.history import Narrator
from elicitor.study import edits, protocol
from elicitor.study.derive import final_prior
from elicitor.study.model import CONSENSUS, POOL, Slot
from tests.gui.driving import choose, click, find, go_to, settle, type_lines, words
from tests.gui.export.test_export_view import pick_target
from tests.gui.keyboard import controls
from tests.gui.workshops import furnished_workshop, in_progress, invented_workshop


def agreed_on_the_first():
    study = invented_workshop(3, 3)
    answer = study.response(Slot("q1", "e2", "r2")).answer
    slot = Slot("q1", CONSENSUS, "r2")
    return protocol.accept(edits.edit_response(study, slot, answer=answer), slot)


def listed(window):
    lines = find(window, "Analyses", QListWidget)
    return [lines.item(line).text() for line in range(lines.count())]


def selectors(window):
    boxes = window.top_bar.findChildren(QComboBox)
    return [box.accessibleName().split()[1] for box in boxes if box.isVisible()]


def test_analyses_follow_each_quantitys_final_prior(window, on_page):
    session = on_page("Prior", study := agreed_on_the_first()) and window.session
    choose(window, "Current expert", "Cleo")
    go_to(window, "Predict")
    assert session.slot.expert == CONSENSUS
    choose(window, "Current quantity", "Survival of adults on river 2")
    assert session.slot.expert == POOL
    assert session.prior == final_prior(study, study.quantities[1]).prior
    go_to(window, "Families")
    assert session.slot == Slot("q2", "e3", "r2")
    go_to(window, "Update")
    assert session.slot.expert == POOL
    go_to(window, "Prior")
    assert session.slot == Slot("q2", "e3", "r2")


def test_a_round_can_be_chosen_although_the_consensus_is_from_an_earlier_one(window, on_page):
    study = protocol.next_round(agreed_on_the_first())
    study = protocol.reveal(study, "q1", last := study.rounds[-1].id)
    on_page("Update", study)
    assert window.session.slot == Slot("q1", CONSENSUS, "r2")
    choose(window, "Current round", "Round 3")
    assert window.session.slot == Slot("q1", CONSENSUS, last)


def test_an_expert_who_is_chosen_stays_until_analyse_is_left(window, on_page):
    on_page("Update", agreed_on_the_first())
    choose(window, "Current expert", "Bram")
    choose(window, "Current quantity", "Survival of adults on river 2")
    for page in ("Families", "Predict", "Prior"):
        go_to(window, page)
        assert window.session.slot == Slot("q2", "e2", "r2")
    go_to(window, "Predict")
    assert window.session.slot.expert == POOL


def test_analyses_reveal_no_private_pool(window, on_page):
    on_page("Predict", in_progress(5, 2))
    assert window.session.slot.expert == "e1"


def test_only_the_analyses_that_apply_are_listed(window, on_page):
    on_page("Derived priors", invented_workshop())
    assert [line for line in listed(window) if line in ANALYSES] == list(ANALYSES)
    choose(window, "Current quantity", "A flood")
    assert not {"Consequences", "Update", "Families", "Trial"} & set(listed(window))
    assert {"Formulas", "Decisions"} <= set(listed(window))


def test_export_offers_only_the_selectors_that_matter(window, on_page):
    on_page("Export", invented_workshop())
    assert selectors(window) == []
    choose(window, "Export", "This quantity")
    assert selectors(window) == ["quantity"]
    choose(window, "Export", "The selected")
    assert selectors(window) == ["quantity", "expert", "round"]


def test_every_page_writes_the_language_that_was_last_chosen(window, on_page):
    on_page("Prior", invented_workshop())
    assert find(window, "Language").currentText() == "Stan"
    assert find(go_to(window, "Export"), "Language", QListWidget).currentItem().text() == "Stan"
    for title in ("JAGS", "Excel"):
        pick_target(window, title)
    assert "dbeta(" in go_to(window, "Prior").summary.code.text()
    choose(window, "Language", "PyMC")
    settle(view := go_to(window, "Export"))
    assert "pm.Beta" in view.code.text()


def test_progress_counts_the_consensus(on_page):
    assert "Consensus on 1 of 3" in words(on_page("Progress", agreed_on_the_first()))


def test_an_expert_meets_no_jargon_on_the_first_page(window):
    click(window, "A percentage")
    type_lines(20, 70, 45, 40, 50)
    table = find(window, "Judgements")
    texts = [table.horizontalHeaderItem(n).text() for n in range(table.columnCount())]
    texts += [each.currentText() for each in controls(window) if isinstance(each, QComboBox)]
    texts += [each.text() for each in controls(window) if hasattr(each, "isCheckable")]
    shown = "\n".join([words(window), *texts])
    assert "Middle value" in shown and "Like having seen" in shown
    assert not re.findall("tertile|median|density|binomial|conjugate|ELIR", shown, re.IGNORECASE)


def test_the_history_names_a_design_and_a_datas_trials():
    study, history = furnished_workshop(3)
    said = [line.sentence for change in history for line in Narrator(study).lines(change)]
    assert "Pilot, size (treatment arm): 60" in said
    assert any(line.endswith("data, trials: 40") for line in said)


@pytest.mark.parametrize(
    ("page", "action"),
    [("Reference priors", "Use as the prior"), ("Update", "Use the posterior as a new prior")],
)
def test_a_prior_that_is_made_from_the_pool_leaves_every_answer_alone(on_page, page, action):
    study, _ = furnished_workshop(3)
    settle(view := on_page(page, study))
    click(view, action)
    session = view.session
    assert session.derived and session.prior and session.study.quantities == study.quantities


@pytest.mark.parametrize("then", ["nothing", "tremble", "click again"])
def test_a_click_keeps_its_page_though_the_list_shifts_under_it(window, on_page, then):
    on_page("Update", furnished_workshop(3)[0])
    choose(window, "Current quantity", "Other rivers")
    lines, left = find(window, "Analyses", QListWidget), Qt.MouseButton.LeftButton
    line = listed(window).index("Past studies")
    spot = lines.visualItemRect(lines.item(line)).center()
    QTest.mousePress(lines.viewport(), left, pos=spot)
    settle(window)
    assert listed(window)[line] == "Mixture"
    if then == "tremble":
        QTest.mouseMove(lines.viewport(), spot + QPoint(1, 1))
    QTest.mouseRelease(lines.viewport(), left, pos=spot)
    if then == "click again":
        QTest.mouseDClick(lines.viewport(), left, pos=spot)
    assert window.workspaces.current == "Past studies"
    assert [each.text() for each in lines.selectedItems()] == ["Past studies"]
