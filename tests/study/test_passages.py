"""Beside a letter, a sentence goes whole if it could hide a name in a script without capitals.

All the people here are invented.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import elicitor as el
from elicitor.study import anonymity, edits, name_review
from elicitor.study.redaction import Redactor
from elicitor.study.texts import Role
from tests.study.extended_names import SENTENCES, script

ANSWER = {0.05: 60, 0.5: 75, 0.95: 85}


@pytest.mark.parametrize(
    "pair",
    [
        "Lindsay:린지",
        "Łukasz:우카시",
        "Victoria:빅토리아",
        "Tim:팀",
        "Jon:존",
        "Woodard:우다드",
        "Sol:솔",
        "Trombetta:特隆贝塔",
        "Adam:亚当",
        "Anna:杏奈",
        "Mio:海音",
        "Chad:乍得",
        "Dan:但",
        "Sue:苏",
        "Elisabeth:伊莉莎白",
        "Clerc:クレール",
        "Power:パワー",
        "Campbell:キャンベル",
        "Wolfgang:ウルフギャング",
        "Emma:اما",
        "Sean:شون",
        "Farah:فرح",
        "Weber:ובר",
        "Bean:בין",
        "Jay:जय",
        "Abdülkerim:عبد الكريم",
    ],
)
def test_a_name_spelt_with_ordinary_words_takes_its_sentence(pair):
    name, spelt = pair.split(":")
    sentence = SENTENCES[script(spelt)]
    shown = Redactor([f"{name} Zyx"])(f"Low. {sentence.format(spelt)} Or so.", Role.SAID)
    assert shown == f"Low. [withheld]{sentence[-1]} Or so."


@given(st.text(st.characters(min_codepoint=0xAC00, max_codepoint=0xD7A3), min_size=3, max_size=4))
def test_no_part_of_an_unknown_korean_word_is_left(word):
    text = SENTENCES["HANGUL"].format(f"뷔{word}")
    assert Redactor(["Ada Quill"])(text, Role.SAID) == "[withheld]."


def test_only_the_doubtful_script_goes_from_a_sentence():
    assert Redactor(["Ada Quill"])("Lower than 뷔르츠 found", Role.SAID).startswith("Lower than [")


def test_a_sure_name_leaves_a_plain_sentence():
    clean = Redactor(["王小明", "Hans Müller"])
    assert clean("根据王教授的研究。", Role.SAID) == "根据[name]教授的研究。"


def test_any_text_that_gives_a_letter_is_read_as_strictly():
    clean = Redactor(["Lindsay Quill"])
    assert clean("전문가 C는 린지입니다.") == "[withheld]."
    assert clean("Expert C, or Zuzu, left early.") == "Expert C, or [withheld], left early."
    assert clean("We met at Zuzu's.") == "We met at Zuzu's."


@pytest.fixture
def book():
    book = el.new_study()
    book.add_quantity("Response", kind="percentage")
    book.add_expert("김민수")
    book.add_expert("Lindsay Quill")
    book.answer(None, "Lindsay Quill", ANSWER, reason="코호트는 김민수와 린지 자료보다 낮다.")
    return book


def reason(book):
    return anonymity.anonymise(book.study, book.history).quantities[0].responses[0].reason


def test_entering_the_name_in_that_script_leaves_all_but_the_names(book):
    assert reason(book) == "[withheld]."
    assert name_review.to_enter(book.study, book.names_in_text()) == ["Lindsay Quill"]
    named = edits.edit_expert(book.study, book.study.experts[1].id, name="Lindsay Quill (린지 퀼)")
    book.commit(replace(named, other_names="Zyx Lab"), "Rename")
    assert reason(book) == "코호트는 [name]와 [name] 자료보다 낮다."
    assert name_review.to_enter(book.study, book.names_in_text()) == []


def test_a_sentence_that_is_let_through_still_loses_its_names(book):
    [sentence] = book.names_in_text()
    book.overrule(sentence)
    assert reason(book).startswith("코호트는 [name]와 ")
    book.overrule(book.names_in_text()[0])
    assert reason(book) == "[withheld]."
