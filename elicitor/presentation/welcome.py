"""What an expert is told before the questions, on the desktop and in a questionnaire."""

from elicitor.presentation.practice import Practice
from elicitor.study import agenda
from elicitor.study.model import Expert, Study

EXPERTISE, INTERESTS = "Your expertise", "Any interests to declare"
CONSENT = "I agree to my judgements being recorded and reported"
REASONS = "Your reasons: what evidence or experience is this based on?"
OBSERVER = (
    "Imagine a rational, impartial observer who has seen the evidence and heard all of you. "
    "The next questions ask what that observer would believe. You need not believe it yourselves."
)
#: The numbers that a practice question asks for, each with its hint.
PRACTICE_FIELDS = {
    "Lowest plausible value": "Anything lower would astonish you.",
    "Highest plausible value": "Anything higher would astonish you.",
    "Middle value": "The truth is as likely to be above this as below.",
}


def greeting(expert: Expert) -> str:
    return f"Welcome, {expert.name}" if expert.name else "Welcome"


def welcome(study: Study, *, feedback: bool = False) -> list[str]:
    """Paragraphs. With `feedback`, the expert will see the answers of an earlier round."""
    count = len(agenda.askable(study))
    paragraphs = (
        study.purpose,
        f"You will be asked about {'one thing' if count == 1 else f'{count} things'} "
        "that nobody knows for certain. We want to know what you think, and how sure you are. "
        "You need no statistics, and you can change any answer.",
        "You will see what the panel said last time, under letters and not names. Then you answer "
        "again in private. Change your mind only where you are persuaded."
        if feedback
        else "You will not see anyone else's answers while you give your own.",
    )
    return [each for each in paragraphs if each]


def practice_verdicts(practice: Practice) -> dict[str, tuple[str, str]]:
    """What is said of a range that is too high, too low, too wide and right."""
    ranges = {"high": (2, 4, 3), "low": (0.2, 0.4, 0.3), "wide": (0, 2, 1), "right": (0.5, 2, 1)}
    return {
        name: practice.feedback(*(practice.truth * x for x in given))
        for name, given in ranges.items()
    }
