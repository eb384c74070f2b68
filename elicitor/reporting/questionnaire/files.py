"""Writing experts' questionnaires. A file's ending chooses its kind."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from elicitor.errors import ElicitorError
from elicitor.io import questionnaire
from elicitor.io.questionnaire.reply import Reply
from elicitor.io.questionnaire.returned import read_returned
from elicitor.presentation.questionnaire.form import form_of
from elicitor.presentation.questionnaire.replies import holds_answers
from elicitor.progress import Progress, tracked, unwatched
from elicitor.storage import FilePath, as_path, legal_name, why_not_written, write_bytes
from elicitor.study import anonymity, file
from elicitor.study.model import Study

#: Each kind's title by its ending.
KINDS = {
    ".html": "A page for any browser",
    ".xlsx": "An Excel workbook",
    file.SUFFIX: "A file for Elicitor itself",
    ".pdf": "Only the panel's feedback, to print",
}


def write_questionnaire(path: FilePath, study: Study, expert_id: str, round_id: str) -> None:
    """Any ending but those of `KINDS` and .htm gives a file for Elicitor."""
    target = as_path(path)
    suffix = target.suffix.lower()
    if suffix in (".html", ".htm"):
        from elicitor.reporting.questionnaire.page import to_page

        content = to_page(form_of(study, expert_id, round_id))
    elif suffix == ".xlsx":
        from elicitor.reporting.questionnaire.workbook import to_workbook

        _protect(target)
        content = to_workbook(form_of(study, expert_id, round_id))
    elif suffix == ".pdf":
        from elicitor.reporting.formats import as_pdf
        from elicitor.reporting.questionnaire.pack import feedback_pack

        content = as_pdf(feedback_pack(study, expert_id, round_id), unwatched)
    else:
        return questionnaire.write(path, study, expert_id, round_id)
    return write_bytes(target, content)


def write_questionnaires(
    folder: FilePath,
    study: Study,
    expert_ids: Sequence[str],
    round_id: str,
    suffix: str,
    progress: Progress = unwatched,
) -> list[Path]:
    """A file for each expert, named after the round and them. The folder is made if need be."""
    if suffix not in KINDS:
        raise ElicitorError(f"There is no kind {suffix!r:.20}. Use one of {', '.join(KINDS)}.")
    try:
        as_path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ElicitorError(f"{folder} cannot be made: {why_not_written(error)}") from None
    paths, names = [], _file_names(study, round_id)
    for expert_id in tracked(expert_ids, progress):
        paths.append(as_path(folder) / f"{names[expert_id]}{suffix}")
        write_questionnaire(paths[-1], study, expert_id, round_id)
    return paths


def _file_names(study: Study, round_id: str) -> dict[str, str]:
    """Two names may differ only in case, or in signs that no file's name can hold."""
    title, called, seen = study.round(round_id).title, anonymity.names(study), Counter[str]()
    names = {}
    for expert in study.experts:
        name = legal_name(f"{title:.30} for {called[expert.id]}")
        seen[name.casefold()] += 1
        names[expert.id] = name + f" ({seen[name.casefold()]})" * (seen[name.casefold()] > 1)
    return names


def _protect(target: Path) -> None:
    """A workbook comes back under the name that it went out with."""
    if not target.is_file() or not target.stat().st_size:
        return
    with suppress(ElicitorError):
        if not any(
            not isinstance(each, Reply) or holds_answers(each) for each in read_returned(target)
        ):
            return
    raise ElicitorError(
        f"{target} already holds returned answers or other work, and was left as it is. "
        "Give the questionnaire a new name, or use another folder."
    )
