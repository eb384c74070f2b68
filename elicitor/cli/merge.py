"""`elicitor merge`: takes experts' replies into a study, and saves it."""

import argparse
from pathlib import Path

from elicitor.book import open_study
from elicitor.cli.output import printable, warn
from elicitor.errors import ElicitorError, located
from elicitor.io.questionnaire.returned import read_returned
from elicitor.presentation.questionnaire.replies import describe_merges, merge_returned


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "study", type=Path, metavar="STUDY", help="a .elicit file, which is changed"
    )
    parser.add_argument(
        "replies", type=Path, nargs="+", metavar="REPLY", help="a reply, workbook or saved e-mail"
    )


def run(arguments: argparse.Namespace) -> None:
    book, left = open_study(arguments.study), []
    changes = len(book.history)
    for path in arguments.replies:
        try:
            for returned in read_returned(path):
                with located(path.name):
                    merge = merge_returned(book, returned)
                print(printable(describe_merges(book.study, [merge])))
                left += [f"{path.name}: {each.subject}: {each.why}" for each in merge.conflicts]
        except ElicitorError as error:
            left.append(str(error))
    if len(book.history) > changes:
        book.save(arguments.study)
    if left:
        warn("\n".join(left))
        raise ElicitorError(
            "Those were not merged, and all else was. The window settles conflicts."
        )
