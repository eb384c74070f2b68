"""`elicitor export`: a study or a mixture specification as code."""

import argparse
import sys
from pathlib import Path

from msgspec.structs import replace

from elicitor.cli.output import warn
from elicitor.codegen.offers import written
from elicitor.codegen.saving import save
from elicitor.codegen.script import Script
from elicitor.codegen.simplifying import SIMPLIFICATIONS
from elicitor.codegen.specification import read_items
from elicitor.codegen.targets import TARGETS, find_target
from elicitor.codegen.whole_study import export_study
from elicitor.distributions import TRANSFORMS
from elicitor.errors import ElicitorError, located
from elicitor.storage import protect_sources, read_bytes
from elicitor.study import file as study_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a study, or a specification (ours or RBesT's)")
    add("--to", required=True, metavar="TARGET", help=f"one of: {', '.join(TARGETS)}")
    add(
        "--whole",
        action="store_true",
        help="write a whole model; with -o, its data and initial values go in files beside it",
    )
    add(
        "--quantity",
        action="extend",
        nargs="+",
        metavar="NAME",
        help="export only these quantities (default: all)",
    )
    add("--name", help="what to call a specification's one prior in the code")
    add(
        "--scale",
        choices=TRANSFORMS,
        metavar="SCALE",
        help="a specification's model scale, such as logit or log",
    )
    add(
        "--approximate",
        action="store_true",
        help="where the target cannot express a prior, write a conjugate mixture and its error",
    )
    add(
        "--simplify",
        choices=SIMPLIFICATIONS,
        help="write a mixture as the smallest that matches it, or as one curve, with the error",
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def run(arguments: argparse.Namespace) -> None:
    source, output = arguments.file, arguments.output
    if find_target(arguments.to).binary and output is None:
        raise ElicitorError("A workbook needs a file. Add -o priors.xlsx.")
    is_study = _is_study(source)
    protect_sources(output, source)
    script = _from_study(arguments) if is_study else _from_specification(arguments)
    if output is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(script.content())
    else:
        for path in save(script, output, source)[1:]:
            warn(f"Also wrote {path}.")
    for sentence in script.approximations:
        warn(sentence)


def _is_study(path: Path) -> bool:
    # The zero bytes are those of UTF-16.
    start = read_bytes(path, study_file.LARGEST_FILE)[:400].replace(b"\0", b"")
    return path.suffix.lower() == study_file.SUFFIX or study_file.FORMAT.encode() in start


def _from_study(arguments: argparse.Namespace) -> Script:
    if arguments.name or arguments.scale:
        raise ElicitorError("A study has its own names and scales. Leave out --name and --scale.")
    study = study_file.load(arguments.file).study
    with located(str(arguments.file)):
        subjects = study.quantities + study.derived + study.related
        titles = [quantity.title for quantity in study.quantities + study.derived]
        titles += [related.name or related.id for related in study.related]
        ids = None
        if arguments.quantity:
            ids = [subjects[index].id for index in _chosen(titles, arguments.quantity)]
        return export_study(
            study,
            arguments.to,
            arguments.whole,
            ids,
            approximate=arguments.approximate,
            simplify=arguments.simplify,
        )


def _from_specification(arguments: argparse.Namespace) -> Script:
    items = read_items(arguments.file)
    with located(str(arguments.file)):
        if arguments.quantity:
            items = [items[i] for i in _chosen([item.name for item in items], arguments.quantity)]
        if arguments.name and len(items) > 1:
            raise ElicitorError("--name needs a single prior. Choose one with --quantity.")
        items = [
            replace(item, name=arguments.name or item.name, scale=arguments.scale or item.scale)
            for item in items
        ]
        return written(
            find_target(arguments.to),
            arguments.whole,
            items,
            arguments.approximate,
            arguments.simplify,
        )


def _chosen(names: list[str], wanted: list[str]) -> list[int]:
    """The positions of the wanted names. Letter case matters only where it tells them apart."""
    positions: set[int] = set()
    for want in wanted:
        found = [index for index, name in enumerate(names) if name == want] or [
            index
            for index, name in enumerate(names)
            if name.strip().casefold() == want.strip().casefold()
        ]
        if not found:
            listed = ", ".join(f"“{name}”" for name in names)
            raise ElicitorError(f"There is no quantity “{want:.80}”. There are: {listed:.600}.")
        positions.update(found)
    return sorted(positions)
