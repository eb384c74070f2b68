"""An export on disk: its own file, and a whole model's data and initial values beside it."""

from pathlib import Path

from elicitor.codegen.script import Script
from elicitor.errors import ElicitorError
from elicitor.storage import protect_sources, write_bytes
from elicitor.study.file import SUFFIX as STUDY_SUFFIX


def save(script: Script, path: Path, *sources: Path | None) -> list[Path]:
    """Write the files, the model's first, and return their paths. None may be one of `sources`."""
    if path.suffix.lower() == STUDY_SUFFIX and path.exists():
        raise ElicitorError(f"{path} is a study, which would be lost. Choose another name.")
    # A pipe or device has no folder for the rest, so it gets the one text that holds them all.
    if script.binary or (path.exists() and not path.is_file()):
        contents = {path: script.content()}
    else:
        model, *beside = script.files(path.stem)
        contents = {path: model.text.encode()}
        contents |= {path.with_name(file.name): file.text.encode() for file in beside}
    for each in contents:
        protect_sources(each, *sources)
        if each.exists() and not path.exists():
            raise ElicitorError(
                f"{each} is there already, without {path.name}, and would be lost. "
                "Choose another name, or move it."
            )
    for each, content in contents.items():
        write_bytes(each, content)
    return list(contents)
