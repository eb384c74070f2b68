"""A file edited by hand is refused with a message, or else every page can show it."""

import json
import random
from pathlib import Path

import pytest

from elicitor.errors import ElicitorError
from elicitor.study import file
from elicitor.study.editor import Editor
from elicitor.study.model import Slot
from tests.gui.driving import find, go_to, settle

STORED = Path(__file__).parents[2] / "study" / "files" / "version-1.elicit"
VALUES = (None, 0, -1, 1, 1e-300, 1e300, -1e300, 0.5, "", "x", [], {}, True)
TIMES = ("0001-01-01T00:00:00Z", "9999-12-31T23:59:59-12:00", "2020-01-01T00:00:00")


def _places(value, path=()):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key, (*path, key)
            yield from _places(value[key], (*path, key))


def altered(seed):
    """A study that still opens after one value was changed, and the slot nearest to the change."""
    chance = random.Random(seed)
    while True:
        stored = json.loads(STORED.read_bytes())
        holder, key, path = chance.choice(list(_places(stored)))
        holder[key] = chance.choice(TIMES if key == "time" else VALUES)
        try:
            document = file.decode(json.dumps(stored).encode())
        except ElicitorError:
            continue
        study = document.study
        quantity = study.quantities[path[2] if path[1:2] == ("quantities",) else 0]
        response = (
            quantity.responses[
                path[4]
                if path[3:4] == ("responses",) and path[1] == "quantities" and path[4:]
                else 0
            ]
            if quantity.responses
            else None
        )
        slot = Slot(quantity.id, *((response.expert, response.round) if response else ("e1", "r2")))
        return Editor(study, document.history), slot


def visit(window, editor, slot):
    window.session.load(editor)
    window.session.select(slot)
    window.bring("Overview")
    for tab in ("Overview", "Quantities", "Experts", "History"):
        go_to(window, tab)
    model = find(window, "History").model()
    assert all(model.row(line) for line in range(model.rowCount()))
    window.bring("Interview")
    for page in ("brief", "question", "check", "review"):
        window.workspaces.view("Interview").guide.go(page)
        settle(window)


def test_altered_files(window):
    for seed in range(8):
        visit(window, *altered(seed))


@pytest.mark.parametrize("time", TIMES)
def test_a_time_that_cannot_be_shown_is_refused(time):
    stored = json.loads(STORED.read_bytes())
    stored["history"][0]["time"] = time
    with pytest.raises(ElicitorError, match="time"):
        file.decode(json.dumps(stored).encode())
