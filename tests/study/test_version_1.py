"""Files of format 1 must open, and mean the same, in every later release. Never remake these."""

import json
import subprocess
import sys
from itertools import chain
from pathlib import Path

import pytest
from msgspec.structs import replace

import elicitor as el
from elicitor.book import StudyBook
from elicitor.fitting.options import FitOptions
from elicitor.study import autosave, edits, file
from elicitor.study.fits import fit_response
from tests.study import schema, version_1_samples
from tests.study.samples import slot_of

FILES = Path(__file__).with_name("files")


def _holds(now, stored):
    if isinstance(stored, dict):
        return all(key in now and _holds(now[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return len(now) == len(stored) and all(map(_holds, now, stored))
    return now == stored


def test_everything_in_it_is_kept():
    document = file.load(FILES / "version-1.elicit")
    stored = json.loads((FILES / "version-1.elicit").read_bytes())
    again = json.loads(file.encode(document.study, document.history))
    assert _holds(again, {part: stored[part] for part in ("study", "history")})
    assert document.history[1].answer == el.MeanSd(0.1 + 0.2, 1e-300)


def test_what_it_leaves_out_still_means_the_same():
    stored = json.loads((FILES / "version-1-defaults.json").read_bytes())
    now = schema.defaults()
    changed = {name for name, value in stored.items() if not _holds(now[name], value)}
    # A default may change only if the migration names what version 1 meant.
    assert changed == {"FitOptions.criterion", "FitOptions.components", "Heterogeneity.family"}


def test_its_answers_give_the_known_priors():
    book = el.open_study(FILES / "version-1.elicit")
    fits = [fit_response(q, response) for q in book.study.quantities for response in q.responses]
    assert len(fits) == 49
    moments = book.fit("Answers 2", "Zoë 王", round="Round 1").prior
    assert moments.parameters == pytest.approx({"alpha": 25.64636, "beta": 19.34726}, rel=1e-6)
    interval = book.fit("Answers 1", "Clinician 2", round="Round 2").prior
    assert interval.parameters == pytest.approx({"alpha": 47.2998, "beta": 47.2998}, rel=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_random_studies_keep_every_prior_pool_and_letter(seed):
    # Where 0.1.0's search for a mixture ends can depend on how the processor rounds.
    names = ("version-1-random.json", "version-1-random-avx512.json")
    runs = [json.loads((FILES / name).read_bytes())[seed] for name in names]
    now = version_1_samples.figures(seed)
    assert now["letters"] == runs[0]["letters"]
    for found, *released in zip(*(chain(*run["priors"]) for run in (now, *runs)), strict=True):
        # What was refused had no prior to keep, and may get one now.
        if "refused" not in released:
            assert found in [
                was if was == "unfinished" else pytest.approx(was, rel=1e-4) for was in released
            ]


def _opened(answer, bounds=None, **fields):
    response = {"expert": "e1", "round": "r1", "answer": answer, **fields}
    study = {"quantities": [{"id": "q1", "bounds": bounds or {}, "responses": [response]}]}
    text = json.dumps({"format": file.FORMAT, "version": 1, "written_by": "", "study": study})
    return StudyBook(file.decode(text.encode()).study)


SKEWED = {"method": "quantiles", "probabilities": [0.25, 0.5, 0.75], "values": [20, 30, 60]}


def test_an_old_mixture_is_saved_whole_and_lasts_until_its_answer_is_edited():
    book = _opened(SKEWED, {"lower": 0}, options={"components": "auto"})
    old, slot = book.prior(), slot_of(book.study)
    book.commit(edits.edit_response(book.study, slot, reason="Records"), "Give a reason", slot)
    book.commit(edits.declare_kind(book.study, "q1", "ratio"), "Declare")
    book.commit(edits.edit_quantity(book.study, "q1", units="times"), "Units")
    saved = StudyBook(file.decode(file.encode(book.study)).study)
    assert isinstance(old, el.Mixture) and saved.prior() == old
    book.answer(None, None, {0.25: 21, 0.5: 31, 0.75: 61})
    assert book.prior() != old
    assert book.study.response(slot).stored is None


def test_one_curve_is_named_wherever_it_was_meant():
    assert _opened(SKEWED).study.quantities[0].responses[0].options == FitOptions(components=1)
    blend = {"method": "blend", "components": [{"weight": 1, "answer": SKEWED}]}
    history = [{"time": "2025-01-01T00:00:00Z", "what": "Mix", "answer": blend}]
    old = {"format": file.FORMAT, "version": 1, "written_by": "", "study": {}, "history": history}
    change = file.decode(json.dumps(old).encode()).history[0]
    assert change.answer.components[0].options.components == 1


def test_a_version_1_journal_is_replayed_before_it_is_migrated(tmp_path):
    def quantity(answer):
        response = {"expert": "e1", "round": "r1", "answer": answer}
        return {"id": "q1", "bounds": {"lower": 0}, "responses": [response]}

    change = {"time": "2025-01-01T00:00:00Z", "what": "Drag"}
    step = {"changes": [change], "rest": None, "span": [0, 1]}
    lines = [
        {"origin": {"path": None, "checksum": 0}, "saved": 0},
        {"format": file.FORMAT, "version": 1, "written_by": "", "study": {}},
        step | {"quantities": [quantity({"method": "interval"})], "responses": [0, 0]},
        step | {"rest": {"title": "Kept", "quantities": []}, "span": [1, 1], "quantities": []},
        step | {"quantities": [quantity(SKEWED)], "responses": [0, 1]},
    ]
    (path := tmp_path / "journal").write_text("\n".join(map(json.dumps, lines)) + '\n{"chan')
    recovered = autosave.replay(path)
    assert recovered.unsaved_changes == 3
    assert recovered.editor.study == replace(_opened(SKEWED, {"lower": 0}).study, title="Kept")


def test_old_fitting_is_loaded_only_for_an_old_file():
    script = "import sys, elicitor; print(any('migrations' in name for name in sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
