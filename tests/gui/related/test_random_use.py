"""Whatever is typed, chosen or clicked, the view carries on and the study can be saved."""

import random

import pytest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPushButton, QTabBar

from elicitor.gui.related.view import RelatedView
from elicitor.presentation.items.summary import summarise
from elicitor.study import file
from elicitor.study.editor import Editor
from elicitor.study.model import CONSENSUS, POOL, Expert, Round, Slot
from tests.gui import driving
from tests.study.items.studies import every_kind

TEXTS = [
    "",
    "0",
    "1",
    "-3",
    "0.5",
    "40",
    "75",
    "99",
    "1e300",
    "1e-300",
    "1, 2; 3",
    "a; b",
    "a, a",
    "<i>王",
]
STEPS = 150


@pytest.mark.parametrize("seed", range(2))
def test_random_use(seed, session, shown):
    rng = random.Random(seed)
    rounds = (Round("r1"), Round("r2"))
    session.load(Editor(every_kind(experts=(Expert("e1"), Expert("e2")), rounds=rounds)))
    session.select(Slot("q1", "e1", "r1"))
    view = shown(RelatedView(session))

    def pick(kind):
        return rng.choice([each for each in view.findChildren(kind) if each.isVisible()] or [None])

    def type_text():
        if field := pick(QLineEdit):
            driving.enter(view, field.accessibleName(), rng.choice(TEXTS))

    def choose():
        if (box := pick(QComboBox)) and box.count():
            box.setCurrentIndex(index := rng.randrange(box.count()))
            box.activated.emit(index)

    def press_button():
        button = pick(QPushButton)
        if button.menu():
            rng.choice(button.menu().actions()).trigger()
        elif button.text() != "Save…":
            button.click()

    def turn_tab():
        if (bar := pick(QTabBar)) and bar.isTabVisible(index := rng.randrange(bar.count())):
            bar.setCurrentIndex(index)

    def drag():
        plot = view.plot
        points = [(rng.uniform(*plot.x_range), rng.uniform(*plot.y_range)) for _ in range(2)]
        start = rng.choice([points[0], *((each.x, each.y) for each in plot.drawn.handles)])
        if plot.isVisible():
            driving.drag(plot, start, points[1], steps=1)

    def select():
        expert = rng.choice(["e1", "e1", "e1", "e2", CONSENSUS, POOL])
        session.select(Slot("q1", expert, rng.choice(["r1", "r1", "r2"])))

    actions = [type_text, choose, drag, turn_tab, press_button, select, session.undo]
    for action in rng.choices(actions, [8, 4, 5, 3, 2, 1, 1], k=STEPS):
        action()
        QApplication.processEvents()
        assert not session.dragging
    study = file.decode(file.encode(session.study, session.editor.history)).study
    assert study == session.study
    for related in study.related:
        summary = summarise(study, related)
        assert summary.problem or summary.sentences
