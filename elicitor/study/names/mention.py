"""What the rules say of one stretch of a text."""

from typing import NamedTuple

#: The mark for a word that is withheld only because nothing shows it to be ordinary.
UNCLEARED = "[withheld]"
#: Why a whole sentence gets that mark.
UNCHECKED = "Could hide a name"


class Mention(NamedTuple):
    """A stretch of a text that names somebody, or may."""

    start: int
    stop: int
    #: What takes its place if it is `hidden`.
    mark: str
    hidden: bool
    #: Whether the rules alone would hide it, and why or why not.
    usually: bool
    why: str
