"""What the words around a word say of whether it is a person's name, and ways to reach a person."""

import re
from collections.abc import Iterator

from elicitor.study.names.finder import TITLES, opens_a_sentence
from elicitor.study.names.nicknames import is_given_name
from elicitor.study.names.spellings import (
    everyday,
    in_dictionary,
    is_common,
    is_frequent,
    is_proper,
)

TITLE = re.compile(rf"\b(?:(?:{TITLES})\.? +)+", re.IGNORECASE)
TITLE_BEFORE = re.compile(f"{TITLE.pattern}$", re.IGNORECASE)
_BEFORE = re.compile(
    r"(?:\b(?:(?:dis)?agree[sd]? with|(?:spoke|talked|talking|speaking) (?:to|with)|ask(?:ed)?|"
    r"(?:persuaded|convinced|swayed) by|thanks,?|regards,|cheers,|colleague|says|said) "
    r"|(?:^|\n|[.!?] )[-–—]+ ?)$",
    re.IGNORECASE,
)
_AFTER = re.compile(
    r" (?:also |had |has |then |rightly )?(?:sa(?:ys|id)|th(?:inks|ought)|fe(?:els|lt)|told|"
    r"(?:believe|argue|(?:dis)?agree|mention|insist|reckon|doubt|recall|remind|persuade|convince|"
    r"concede|object|comment|remark|answer|ask)(?:s|e?d)|point(?:s|ed) out|"
    r"(?:is|was) (?:right|wrong)|sagte?|meinte?|a dit|pense|dijo|disse|сказала?|считает)\b"
    r"|['’]s (?:point|view|opinion|comment|remark|argument|answer|reason(?:ing)?|experience)s?\b"
)
_ARTICLE_BEFORE = re.compile(r"\b(?:the|an?|this|that|each|one|expert|der|die|das) $", re.I)
_CAPITALISED = re.compile(r"(?<![\w'’-])[^\W\d_a-z][^\W\d_A-Z]+(?:-?[^\W\d_]+)?")
# A title in another script, and the word that it goes with.
_TITLED = re.compile(
    r"\b(?:(?:ال)?(?:دكتور|أستاذ|بروفيسور)ة?|ד[\"״]ר|פרופ['׳]|פרופסור|डॉ\.?|प्रोफेसर)"
    r" ([^\s.,;:!?]+)"
    r"|\b(?:[Дд]октор|[Пп]рофессор|[Кк]оллег)[а-я]{0,2} ([А-Я]\w+)"
    r"|\b([가-힣]{2,8}?)(?= ?(?:교수|박사|선생|씨\b))"
)
_PRONOUN = re.compile(
    "We|He|She|It|They|You|This|That|Who|Which|One|All|Both|Some|Most|Others?|Experts?|Nobody|"
    "(?:Every|Some|Any)(?:one|body)|The|An|If|As|And|But|Also"
)
_CONTACT = re.compile(
    r"(?<![\w.+'-])[\w.+'-]++(?:@| ?[\[(]at[\])] ?)[\w-]++(?:\.[\w-]++)+"
    r"|(?<![\w@])@[^\W\d][\w.-]*\w"
    r"|(?:https?://)?(?:\w+\.)?(?:orcid\.org|linkedin\.com|researchgate\.net/profile|"
    r"scholar\.google\.[a-z.]+/citations|twitter\.com|\bx\.com|bsky\.app)[/?]\S*[\w/]"
    r"|\b0000-000\d-\d{4}-\d{3}[\dX]\b"
    r"|(?<![\w+])\+\d(?:[ ()-]{0,2}\d){9,13}(?![\d.,]\d)"
)
_CONTACT_CLUE = re.compile(r"[@+/?]|at[\])]|0000-")
_LETTER = re.compile(
    r"(?i:e[xk]s?pert\w{0,2}|esperto|эксперт\w{0,2}|专家|專家|専門家|전문가|خبير|מומחה|विशेषज्ञ)"
    r" ?[A-Z]{1,2}(?![A-Za-z])"
)


def names_a_letter(text: str) -> bool:
    """Whether it speaks of an expert by their letter, as in "Expert C left early"."""
    return _LETTER.search(text) is not None


def is_used_as_a_name(text: str, start: int, stop: int) -> bool:
    """Whether a word has a title, or speaks, thinks or is agreed with."""
    earlier = max(start - 24, 0)
    if _PRONOUN.fullmatch(text, start, stop):
        return TITLE_BEFORE.search(text, earlier, start) is not None
    if TITLE_BEFORE.search(text, earlier, start):
        return True
    cued = _BEFORE.search(text, earlier, start) or _AFTER.match(text, stop)
    return bool(cued) and not _ARTICLE_BEFORE.search(text, earlier, start)


def people(text: str) -> Iterator[tuple[int, int]]:
    """Where anybody at all is named. No list ties every nickname to its name."""
    if not text.isascii():
        yield from (match.span(match.lastindex or 0) for match in _TITLED.finditer(text))
    for match in _CAPITALISED.finditer(text):
        word, start = match[0], match.start()
        if not word[0].isupper() or _PRONOUN.fullmatch(word) or TITLE.fullmatch(f"{word} "):
            continue
        given = (
            len(word) > 2
            and is_given_name(word)
            and not (everyday(word.lower()) or is_proper(word))
        )
        if given or is_used_as_a_name(text, *match.span()):
            opens = opens_a_sentence(text, start)
            if not (opens and (is_frequent(word) or is_common(word.lower()))):
                yield match.span()


def is_unfamiliar(word: str) -> bool:
    """Whether a word with a capital would be out of place as anything but a name."""
    return not (everyday(word.lower()) or in_dictionary(word.lower()))


def contacts(text: str) -> Iterator[tuple[int, int]]:
    """E-mail addresses, handles, profiles and telephone numbers, which name people in their way."""
    matches = _CONTACT.finditer(text) if _CONTACT_CLUE.search(text) else ()
    return (match.span() for match in matches)
