"""Reading and writing whole files, with messages that say what to do when it fails."""

import errno
import os
import re
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from elicitor.errors import ElicitorError

FilePath = str | os.PathLike[str]

_FULL = "the disk is full. Free some space, or choose another disk."
_READ_ONLY = "the file or its folder is read-only, or in use. Choose another name or folder."
_FOLDER = "it is a folder. Give the name of a file."
_NO_FOLDER = "its folder does not exist. Make the folder, or choose another."
_WRITE_FAULTS = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: "the disk takes no file this large. Choose another disk.",
    errno.EACCES: _READ_ONLY,
    errno.EPERM: _READ_ONLY,
    errno.EROFS: _READ_ONLY,
    errno.EISDIR: _FOLDER,
    errno.ENOENT: _NO_FOLDER,
    errno.ENOTDIR: _NO_FOLDER,
}
_READ_FAULTS = {
    errno.ENOENT: "there is no such file. Check its name and folder.",
    errno.EACCES: "you have no permission to read it, or another program is using it.",
    errno.EISDIR: _FOLDER,
}


def as_path(path: FilePath) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise ElicitorError(f"Expected the path of a file, but got {path!r:.40}.")
    return Path(path)


def legal_name(text: str) -> str:
    """`text` as the name of a file on any system, without its ending."""
    legal = "".join(" " if c in '<>:"/\\|?*' or c < " " else c for c in text).strip()
    return legal[:80] or "Untitled"


def files_beside(path: Path, pattern: str) -> list[Path]:
    """The others in its folder whose whole names match `pattern`, in any letter case."""
    try:
        files = sorted(path.parent.iterdir())
    except OSError:
        return []
    return [f for f in files if f != path and re.fullmatch(pattern, f.name, re.IGNORECASE)]


def protect_sources(output: Path | None, *sources: Path | None) -> None:
    """Refuse to write a result over a file that it is made from."""
    if output is None or not output.exists():
        return
    if any(source and source.exists() and output.samefile(source) for source in sources):
        raise ElicitorError(f"{output} is being read, and would be lost. Write to another file.")


def read_bytes(path: FilePath, limit: int) -> bytes:
    """The contents of a file that holds at most `limit` bytes."""
    source = as_path(path)
    try:
        with source.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so it is read up to the limit.
            data = b"" if size > limit else file.read(-1 if size else limit + 1)
    except (OSError, ValueError) as error:
        raise ElicitorError(f"{path} cannot be read: {_cause(error, _READ_FAULTS)}") from None
    if max(size, len(data)) > limit:
        raise ElicitorError(
            f"{path} is larger than the limit of {limit / 1e6:.3g} MB. "
            "Check that it is the right file, or split it."
        )
    return data


def write_bytes(path: FilePath, data: bytes) -> None:
    """Write all of `data` to `path`, or leave what was there untouched."""
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            # A device or pipe must not be replaced by a file.
            target.write_bytes(data)
        else:
            _replace(target.resolve(), data)
    except (OSError, ValueError, RuntimeError) as error:
        raise ElicitorError(f"{path} was not saved: {why_not_written(error)}") from None


def is_read_only(path: Path) -> bool:
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def why_not_written(error: Exception) -> str:
    return _cause(error, _WRITE_FAULTS)


def _cause(error: Exception, faults: dict[int, str]) -> str:
    if isinstance(error, OSError) and error.errno:
        return faults.get(error.errno, f"{error.strerror}.")
    return f"{error}."


def _replace(target: Path, data: bytes) -> None:
    # Renaming would replace even a file that its owner has made read-only.
    if is_read_only(target):
        raise OSError(errno.EACCES, "Read-only")
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(OSError):
                shutil.copymode(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    # The new name survives a power cut only once the folder is on disk. Windows cannot open one.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
