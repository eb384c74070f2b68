"""`elicitor`: opens the window, or runs one command."""

import argparse
import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from typing import NoReturn

from elicitor.cli.output import note, warn
from elicitor.errors import ElicitorError
from elicitor.numerals import capitalised
from elicitor.system_libraries import missing_packages
from elicitor.version import __version__

#: Each is a module here with `add_arguments(parser)` and `run(arguments)`, loaded only when used.
COMMANDS = {
    "fit": "fit a prior to each row of a CSV file or workbook",
    "import": "take a table's judgements into a new or existing study",
    "export": "write a study or a mixture specification as code",
    "report": "write a study's report as HTML, PDF or Word",
    "send": "write experts' questionnaires as pages or workbooks",
    "merge": "merge experts' replies into a study",
    "score": "score experts on seed questions by Cooke's classical model",
}


class _Parser(argparse.ArgumentParser):
    """A wrong option is bad input like any other, so it gets one plain message."""

    def error(self, message: str) -> NoReturn:
        raise ElicitorError(f"{capitalised(message)}. See {self.prog} --help.")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        if words and words[0] in COMMANDS:
            return _run_command(words[0], words[1:])
        return _open_window(words)
    except ElicitorError as error:
        warn(f"elicitor: {error}")
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would fail again flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130


def _run_command(name: str, words: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, redirected output would otherwise be limited to the legacy code page.
        sys.stdout.reconfigure(encoding="utf-8")
    # Collecting every module's objects on the way out would add a tenth of a second.
    atexit.register(gc.freeze)
    # A command keeps most of what it makes, and frequent collections would take 8% of its time.
    gc.set_threshold(100_000)
    command = import_module(f"elicitor.cli.{name}{'_' * iskeyword(name)}")
    parser = _Parser(prog=f"elicitor {name}", description=COMMANDS[name])
    command.add_arguments(parser)
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = lambda message, *_, **__: note(message)
        command.run(parser.parse_args(words))
    sys.stdout.flush()
    return 0


def _open_window(words: list[str]) -> int:
    commands = "\n".join(f"  {name:8}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="elicitor",
        usage="elicitor [FILE]\n       elicitor COMMAND [--help] ...",
        description="Turn an expert's judgements into a prior and its code.",
        epilog=f"commands:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a study to open")
    parser.add_argument("--version", action="version", version=f"Elicitor {__version__}")
    arguments, others = parser.parse_known_args(words)
    file = arguments.file
    if file is not None and not file.is_file():
        raise ElicitorError(
            f"There is no file {file}. Give a study to open, or a command: {', '.join(COMMANDS)}."
        )
    if others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    if sys.platform == "linux":
        _require_desktop()
    from elicitor.gui.application import run

    return run(file)


def _require_desktop() -> None:
    """Qt aborts the process, with no useful message, if these are missing."""
    platform = os.environ.get("QT_QPA_PLATFORM") or os.environ.get("WAYLAND_DISPLAY")
    if not (platform or os.environ.get("DISPLAY")):
        raise ElicitorError(
            "There is no display to open the window on. Run it from a desktop, or use a "
            f"command: {', '.join(COMMANDS)}."
        )
    if missing := missing_packages(x11=platform in (None, "", "xcb")):
        raise ElicitorError(
            "The window needs system libraries that are not installed. On Debian or Ubuntu, run: "
            f"sudo apt install {' '.join(missing)}"
        )
