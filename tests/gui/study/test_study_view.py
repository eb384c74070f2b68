import pytest
from PySide6.QtWidgets import QApplication, QListWidget

from elicitor.study import edits
from tests.gui.driving import click, enter, find, go_to, keys, pick, words
from tests.study.samples import HOSTILE, workshop


@pytest.fixture
def session(window):
    return window.session


@pytest.fixture
def view(window, on_page):
    on_page("Overview", workshop())
    return window


def test_text_being_typed_goes_to_the_quantity_it_was_typed_for(view, session):
    go_to(view, "Quantities")
    find(view, "Evidence").setFocus()
    keys(QApplication.focusWidget(), "Ringing")
    pick(view, "Quantities", 1)
    assert [quantity.evidence for quantity in session.study.quantities] == ["Ringing", ""]
    assert find(view, "Evidence").toPlainText() == ""
    enter(view, "True value", "-1")
    assert "true value" in words(view)
    assert session.quantity.true_value == 4.875
    click(view, "Move up")
    click(view, "Remove")
    assert [quantity.name for quantity in session.study.quantities] == ["Survival"]


def test_experts_are_added_described_and_removed(view, session):
    go_to(view, "Experts")
    for name in HOSTILE[:3]:
        enter(view, "Add an expert", name)
    assert find(view, "Experts", QListWidget).item(3).text().startswith("<b>")
    assert find(view, "Name").text() == "*/"
    pick(view, "Experts", 1)
    enter(view, "Declared interests", "Shares")
    click(view, "Has agreed to their judgements being recorded and reported")
    expert = session.study.experts[1]
    assert (expert.interests, expert.consent, session.slot.expert) == ("Shares", True, "e1")
    enter(view, "Add an expert", "Bram Oakes")
    assert "already an expert" in words(view)
    click(view, "Remove")
    assert len(session.study.quantities[0].responses) == 2
    assert not any("Oakes" in change.what for change in session.editor.history)


def test_a_closed_round_refuses_changes_beside_the_field_until_reopened(view, session):
    click(view, "Close the round")
    go_to(view, "Quantities")
    enter(view, "Highest possible", "99")
    assert "Round 1 is closed" in words(view)
    go_to(view, "Experts")
    click(view, "Remove")
    assert "Round 1 is closed" in words(view)
    go_to(view, "Overview")
    click(view, "Reopen")
    assert session.editor.history[-1].what == "Reopen Round 1"
    click(view, "New round")
    assert [round_.closed for round_ in session.study.rounds] == [True, False]
    assert session.slot.round == session.study.rounds[1].id


def test_the_history_hides_answers_until_revealed_and_outlives_removals(view, session):
    def newest(line=0):
        go_to(view, "History")
        model = find(view, "History").model()
        return [model.index(line, column).data() for column in range(1, 6)]

    assert newest() == ["Zoë 王", "Clutch", "Round 1", "Accept the prior", "Hidden until revealed"]
    go_to(view, "Overview")
    click(view, "Reveal all")
    assert newest(1)[-1].startswith("Accepted prior: Gamma(")
    assert "Median: 9.25 eggs" in newest(2)[-1]
    session.commit(edits.remove_expert(session.study, session.study.experts[2].id), "Remove")
    assert newest(2)[0] == "A removed expert"


def test_a_quantity_is_offered_only_the_moves_that_it_can_make(view):
    go_to(view, "Quantities")
    up, down = find(view, "Move up"), find(view, "Move down")
    assert (up.isEnabled(), down.isEnabled()) == (False, True)
    down.setFocus()
    click(view, "Move down")
    assert (up.isEnabled(), down.isEnabled()) == (True, False)
    assert find(view, "Quantities", QListWidget).hasFocus()


def test_planning_leads_to_related_quantities(view):
    go_to(view, "Quantities")
    click(view, "Add related quantities, such as a regression")
    click(view, "Shares")
    go_to(view, "Quantities")
    assert find(view, "And 1 set of related quantities")
