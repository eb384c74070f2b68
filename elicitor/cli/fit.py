"""`elicitor fit`: a prior for each row of a table."""

import argparse
import json
import math
from pathlib import Path
from typing import Any

import msgspec

from elicitor.cli.output import note
from elicitor.cli.tables import add_table
from elicitor.errors import ElicitorError, IncompleteError, located
from elicitor.fitting.criteria import CRITERIA
from elicitor.fitting.families import FAMILIES, find_family
from elicitor.fitting.fit import fit_answer
from elicitor.fitting.kinds import KINDS, bounds_for, usual_family
from elicitor.fitting.options import COMPONENTS
from elicitor.fitting.result import Fit
from elicitor.fitting.wording import describe_miss
from elicitor.io.importers.bounds import with_bounds
from elicitor.io.importers.files import lacks_bounds, read_file
from elicitor.io.importers.offers import in_words, offers_for
from elicitor.io.importers.records import Judgement, Reading
from elicitor.io.layouts import Layout
from elicitor.io.tables import write_table
from elicitor.numerals import one_line, plain
from elicitor.storage import protect_sources
from elicitor.study.model import Study


def add_arguments(parser: argparse.ArgumentParser) -> None:
    upright = ", ".join(key for key, choice in FAMILIES.items() if not choice.mirrored)
    add_table(parser)
    parser.add_argument(
        "--family",
        help=f"one of {upright}, or a mirrored form such as mirrored-gamma (default: beta between "
        "two bounds, gamma against one, normal with none)",
    )
    parser.add_argument(
        "--kind",
        choices=KINDS,
        help="the kind of quantity, which sets the bounds that are left out and the default family",
    )
    parser.add_argument("--criterion", choices=CRITERIA, help="default: divergence")
    parser.add_argument(
        "--components",
        choices=COMPONENTS,
        metavar="N",
        help="1 for one curve, a larger number for a mixture, or auto to meet every probability "
        "within 0.01 (default: the fewest that agree within 0.02; 1 if a "
        "family or criterion is named)",
    )
    parser.add_argument("--json", action="store_true", help="print a list with one object a row")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="also write a .csv or .xlsx table"
    )
    parser.epilog = (
        "An option overrides the table's own kind, family, criterion or components column."
    )


def run(arguments: argparse.Namespace) -> None:
    chosen = _chosen_options(arguments)
    protect_sources(output := arguments.output, arguments.table, arguments.layout)
    reading = read_file(arguments.table, layout := Layout.of(arguments.layout))
    if not lacks_bounds(arguments.table):
        reading.notes += map(in_words, offers_for(reading, Study(), layout))
    if not arguments.kind:
        reading = with_bounds(reading, needed=True)
    fits, unfinished, impossible = [], [], []
    for judgement in reading.judgements:
        # EXCALIBUR keeps a line for each question that an expert skipped.
        if judgement.answer.blank:
            reading.notes.append(f"{judgement.where} has no answer.")
            continue
        row = msgspec.structs.replace(
            judgement, options=msgspec.structs.replace(judgement.options, **chosen)
        )
        try:
            with located(row.where):
                kind = arguments.kind or row.kind
                bounds = bounds_for(kind, row.bounds.lower, row.bounds.upper)
                fit = fit_answer(row.answer, bounds, row.options, usual_family(kind))
                fits.append((msgspec.structs.replace(row, bounds=bounds), fit))
        except IncompleteError as error:
            unfinished.append(f"{error} That answer is unfinished, so it has no prior.")
        except ElicitorError as error:
            impossible.append(str(error))
    (reading.notes if fits else reading.problems).extend(unfinished)
    if reading.problems or not fits:
        reading.problems += impossible
        reading.check()
    if output:
        write_table(output, [_HEADINGS, *(_cells(*each) for each in fits)])
    if arguments.json:
        records = (json.dumps(_record(*each), allow_nan=False) for each in fits)
        print("[", ",\n".join(records), "]", sep="\n")
    else:
        print("\n".join(line for each in fits for line in _lines(*each)))
    for each in reading.notes:
        note(each)
    Reading(problems=impossible).check()


def _chosen_options(arguments: argparse.Namespace) -> dict[str, Any]:
    options = {
        "family": None if arguments.family is None else find_family(arguments.family).key,
        "criterion": arguments.criterion,
        "components": COMPONENTS.get(arguments.components),
    }
    return {name: value for name, value in options.items() if value is not None}


def _finite(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def _record(row: Judgement, fit: Fit) -> dict[str, Any]:
    return {
        "quantity": row.quantity,
        "expert": row.expert,
        "round": row.round or None,
        "lower": row.bounds.lower,
        "upper": row.bounds.upper,
        "family": fit.family,
        "parameters": fit.prior.parameters,
        "description": fit.prior.describe(),
        "criterion": row.options.minimised,
        "loss": fit.loss,
        "worst_miss": fit.worst_miss,
        "mean": _finite(fit.prior.mean),
        "sd": _finite(fit.prior.sd),
        "assumptions": fit.assumptions,
        "prior": msgspec.to_builtins(fit.prior),
    }


_HEADINGS = ("quantity", "expert", "round", "family", "prior", "parameters", "worst miss", "notes")


def _cells(row: Judgement, fit: Fit) -> tuple[str | float, ...]:
    prior, notes = fit.prior, " ".join(_notes(row, fit))
    names = (row.quantity, row.expert, row.round, fit.family)
    return (*names, prior.describe(), json.dumps(prior.parameters), fit.worst_miss, notes)


def _notes(row: Judgement, fit: Fit) -> list[str]:
    return [*filter(None, [describe_miss(fit, row.units)]), *fit.assumptions]


def _lines(row: Judgement, fit: Fit) -> list[str]:
    name = ", ".join(filter(None, (row.quantity, row.expert, row.round)))
    miss = f"  (worst miss {plain(round(fit.worst_miss, 3))})" if fit.agreements else ""
    lines = [f"{name}: {fit.prior.describe()}{miss}", *(f"    {n}" for n in _notes(row, fit))]
    return [one_line(line) for line in lines]
