"""Scoring the experts of a study or a file."""

import os
from pathlib import Path

from msgspec.structs import replace

from elicitor.errors import ElicitorError
from elicitor.io.importers.excalibur import read_excalibur
from elicitor.io.importers.files import import_study
from elicitor.io.tables import TABLE_SUFFIXES
from elicitor.panel.classical import OVERSHOOT, Scores, Seeds, score_seeds
from elicitor.storage import FilePath
from elicitor.study import anonymity
from elicitor.study.file import load
from elicitor.study.letters import deal
from elicitor.study.model import Expert, Study
from elicitor.study.scoring import score_study


def score(
    assessments: FilePath | Study,
    realisations: FilePath | None = None,
    *,
    overshoot: float = OVERSHOOT,
    power: float = 1.0,
    names: bool = True,
) -> Scores:
    """Score experts on their seed questions by Cooke's classical model.

    `assessments` is an EXCALIBUR .dtt file, whose .rls is looked for beside it unless given as
    `realisations`; or a study, a study file or a table that holds the true values itself.
    `overshoot` widens each question's range at both ends, and `power` is the calibration power.
    Without `names`, the experts are Expert A, Expert B and so on.

    >>> from pathlib import Path
    >>> rows = ["expert,quantity,5%,50%,95%,true value", "Ann,Days,2,5,9,6", "Bo,Days,1,3,4,6"]
    >>> _ = Path("seeds.csv").write_text("\\n".join(rows))
    >>> [expert.hits for expert in el.score("seeds.csv").experts]
    [(0, 0, 1, 0), (0, 0, 0, 1)]
    """
    source = _read(assessments, realisations)
    if isinstance(source, Study):
        scores, panel = score_study(source, None, overshoot, power), source
    else:
        scores = score_seeds(source, overshoot, power)
        experts = (Expert(f"e{i}", name) for i, name in enumerate(source.experts))
        panel = deal(Study(), Study(experts=tuple(experts)))
    return scores if names else _anonymous(scores, panel)


def _anonymous(scores: Scores, panel: Study) -> Scores:
    called = anonymity.names(panel, anonymous=True)
    experts = (
        replace(each, name=called[expert.id])
        for each, expert in zip(scores.experts, panel.experts, strict=True)
    )
    lettered = tuple(sorted(experts, key=lambda each: (len(each.name), each.name)))
    notes = tuple(map(anonymity.redactor(panel), scores.notes))
    return replace(scores, experts=lettered, notes=notes)


def _read(assessments: FilePath | Study, realisations: FilePath | None) -> Study | Seeds:
    if not isinstance(assessments, (Study, str, os.PathLike)):
        raise ElicitorError(f"Expected a study or a file's path, but got {assessments!r:.40}.")
    if isinstance(assessments, Study):
        if realisations is not None:
            raise ElicitorError("A study holds its own true values. Give no second file.")
        return assessments
    suffix = Path(assessments).suffix.lower()
    if realisations is None and suffix == ".elicit":
        return load(Path(assessments)).study
    if realisations is None and suffix in TABLE_SUFFIXES:
        return import_study(assessments)
    files = read_excalibur(assessments, realisations)
    if all(item.truth is None for item in files.items) and not files.problems:
        remedy = "Scoring needs true values. Give an .rls file that has some."
        raise ElicitorError(" ".join([*files.notes[:3], remedy]))
    return files.seeds()
