"""How the elicitation was run, as its reviewers ask."""

from elicitor.study.record import Record


class Member(Record, frozen=True):
    """A line of an anonymous roster. Each field is sorted alone, so a line is no one person."""

    expertise: str = ""
    interests: str = ""
    consent: bool = False


class Conduct(Record, frozen=True):
    #: How the experts were chosen, and how they were trained.
    selection: str = ""
    training: str = ""
    #: Who was invited and did not take part, and anything else that was excluded, with reasons.
    exclusions: str = ""
    #: In an anonymous copy, what is known of the panel, in alphabetical order.
    panel: tuple[Member, ...] = ()
    #: In an anonymous copy, how many answered by questionnaire, and how many answers have a
    #: fitted prior that their expert has not seen.
    absent: int = 0
    unseen: int = 0
