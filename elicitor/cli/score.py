"""`elicitor score`: calibration, information and weights from seed questions."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

import msgspec

from elicitor.cli.output import note
from elicitor.io.scoring import score
from elicitor.io.tables import write_table
from elicitor.numerals import one_line, plain
from elicitor.panel.classical import OVERSHOOT
from elicitor.presentation.panel.scores import expert_rows, pool_rows, score_table
from elicitor.storage import protect_sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "assessments",
        type=Path,
        metavar="DTT",
        help="EXCALIBUR's assessments, or a study or table that has true values",
    )
    parser.add_argument(
        "realisations",
        type=Path,
        nargs="?",
        metavar="RLS",
        help="EXCALIBUR's true values (default: the .rls beside DTT)",
    )
    parser.add_argument(
        "--overshoot",
        type=float,
        default=OVERSHOOT,
        help="how far each question's range is widened at both ends (default: %(default)s)",
    )
    parser.add_argument(
        "--power", type=float, default=1.0, help="the calibration power (default: %(default)s)"
    )
    parser.add_argument(
        "--names", action="store_true", help="show the experts' names (default: A, B, C)"
    )
    parser.add_argument("--json", action="store_true", help="print every figure as JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help="also write a .csv or .xlsx table"
    )


def run(arguments: argparse.Namespace) -> None:
    protect_sources(arguments.output, arguments.assessments, arguments.realisations)
    scores = score(
        arguments.assessments,
        arguments.realisations,
        overshoot=arguments.overshoot,
        power=arguments.power,
        names=arguments.names,
    )
    if arguments.output:
        write_table(arguments.output, score_table(scores))
    if arguments.json:
        print(json.dumps(msgspec.to_builtins(scores), indent=2))
    else:
        print(_aligned(expert_rows(scores)), _aligned(pool_rows(scores)), sep="\n\n")
    for each in scores.notes:
        note(each)


def _aligned(rows: Sequence[Sequence[str | float]]) -> str:
    texts = [[one_line(c) if isinstance(c, str) else plain(c, 4) for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return "\n".join(
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:])])
        for name, *figures in texts
    )
