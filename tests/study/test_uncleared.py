"""Beside a letter, a word that could be a name stays only if something clears it.

All the people here are invented.
"""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import elicitor as el
from elicitor.study import anonymity
from elicitor.study.redaction import Redactor
from elicitor.study.texts import Role

ANSWER = {0.05: 60, 0.5: 75, 0.95: 85}


@pytest.mark.parametrize(
    ("name", "text", "word"),
    [
        ("Barry Quill", "The plots that Bazza keeps had more.", "Bazza"),
        ("Ada Quill", "Zuzu keeps the plots that had more.", "Zuzu"),
        ("Ada Quill", "It is lower than Zuzu's.", "Zuzu"),
        ("Christopher Quill", "The plots that Chip keeps had more.", "Chip"),
        ("Oswald Quill", "The plots that Ozzie keeps had more.", "Ozzie"),
        ("Ada Baird", "The plots that Bird keeps had more.", "Bird"),
        ("太田 花子", "The plots that Ota keeps had more.", "Ota"),
        ("Ada Ljungberg", "이 값은 융베리의 결과보다 낮다.", "베리"),
        ("Aitor Taylor", "The plots that AT keeps had more.", "AT"),
        ("Ada Quill", "Die Zahlen von Zuzu sind zu hoch.", "Zuzu"),
        ("Павел Орлов", "The plots that Paulinho keeps had more.", "Paulinho"),
        ("Ada Burgess", "Эти данные собрал Берджесс весной.", "Берджесс"),
        ("Ada Burgess", "См. Берджесс (2019).", "Берджесс"),
        ("Henriette Quill", "Τα στοιχεία που έδωσε Ερριέττα είναι λίγα.", "Ερριέττα"),
        ("Tatjana Quill", "هذه بيانات تاتيانا من الربيع.", "تاتيانا"),
        ("Aaron Quill", "אלה הנתונים של אהרן מהאביב.", "אהרן"),
        ("Ada Robinson", "这个数字比鲁滨逊的结果低。", "鲁滨逊"),
        ("Hua Liu", "这个数字比留的结果低。", "留"),
        ("Mohammad Quill", "この値はムハンマドの結果より低い。", "ムハンマド"),
        ("Ada Quill", "이 값은 뷔르츠의 결과보다 낮다.", "뷔르츠"),
        ("Ada Quill", "ข้อมูลของควิลล์ต่ำกว่านี้", "ควิลล์"),
        ("Ada Quill", "কুইল বলেছেন", "কুইল"),
        ("Ada Quill", "ეს ქუილის მონაცემებია", "ქუილ"),
        ("Ada Quill", "It is on Zuzu's plots.", "Zuzu"),
        ("Katherine Quill", "The plots that Kitty keeps had more.", "Kitty"),
        ("Ada Quill", "The plots that Bear keeps had more.", "Bear"),
        ("Virginia Quill", "The plots that Ging keeps had more.", "Ging"),
        ("Hugo Ross", "The plots that HR keeps had more.", "HR"),
        ("Ada Andres", "The plots that andes keeps had more.", "andes"),
        ("Иннокентий Орлов", "The plots that Innocenzo keeps had more.", "Innocenzo"),
        ("Евгений Орлов", "The plots that Eugeniusz keeps had more.", "Eugeniusz"),
        ("Ada Leigh", "Эти данные собрал Ли весной.", "Ли"),
        ("山田 治", "この値はオサムの結果より低い。", "オサム"),
    ],
)
def test_a_name_that_no_rule_finds_is_withheld(name, text, word):
    shown = Redactor([name])(text, Role.SAID)
    assert word not in shown
    assert "[" in shown


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ada Quill", "Counts on Skomer and in North Ronaldsay fell, as the Skokholm ones did."),
        ("Ada Quill", "Norway had fewer than Scotland. Didn't Sweden? Bonferroni applies."),
        ("Ada Quill", "It is low in Table 2 of the paper on Winter Survival Rates."),
        ("Иван Петров", "Infliximab helps Crohn's disease. Xylella fastidiosa peaks by March."),
        ("Peter Walsh", "Dutch herds do better than those of Peru, Wales or India."),
        ("Ada Quill", "See Zhukovsky and Nyqvist (2019) on PD-L1, HbA1c and KEYNOTE."),
        ("Carl Ince", "A 95% CI is wide, and the CI of that trial was wider."),
        ("Иван Петров", "Immunogenicity and Campylobacter matter."),
        ("Ada Quill", "Die Überlebensrate der Vögel ist im Winter nicht hoch."),
        ("Ada Quill", "Les données sont rares. Jusqu'ici la survie était faible."),
        ("Ada Quill", "Данные старые. Зимой птиц меньше."),
        ("Ada Quill", "冬季的存活率通常较低，因为食物不足。"),
        ("Ada Quill", "冬の生存率はデータが少ないため低い。"),
        ("Zora Benz", "겨울에는 먹이가 부족해서 생존율이 낮다."),
        ("Ada Quill", "البيانات قليلة في الشتاء."),
        ("สมชาย ใจดี", "ข้อมูลต่ำกว่านี้"),
        ("Ada Quill (เอดา ควิลล์)", "ข้อมูลต่ำกว่านี้"),
    ],
)
def test_what_is_cleared_stays(name, text):
    assert Redactor([name])(text, Role.SAID) == text


@given(st.lists(st.sampled_from(["zo", "ku", "vri", "qa", "xu"]), min_size=3, max_size=3))
def test_any_invented_nickname_goes(syllables):
    nickname = "".join(syllables)[:8].title()
    shown = Redactor(["Ada Quill"])(f"It is less than {nickname} found.", Role.SAID)
    assert shown == "It is less than [withheld] found."


@pytest.fixture
def book():
    book = el.new_study()
    book.add_quantity("Response", kind="percentage")
    book.add_expert("Ada Quill", interests="Paid by Zentriva")
    book.add_expert("Ivo Marsh")
    book.answer(None, "Ada Quill", ANSWER, reason="Less than with Zolvira.")
    book.answer(None, "Ivo Marsh", ANSWER, reason="Zolvira does better.")
    return book


def reasons(study):
    return {each.reason for each in anonymity.anonymise(study).quantities[0].responses}


def test_one_ruling_shows_an_unknown_word_everywhere(book):
    assert reasons(book.study) == {"Less than with [withheld].", "[withheld] does better."}
    book.overrule(next(each for each in book.names_in_text() if each.words == "Zolvira"))
    assert reasons(book.study) == {"Less than with Zolvira.", "Zolvira does better."}


def test_the_evidence_clears_a_word(book):
    book.add_quantity("Relapse", kind="percentage", evidence="Two trials gave zolvira.")
    assert reasons(book.study) == {"Less than with Zolvira.", "Zolvira does better."}


def test_interests_stand_beside_no_letter_and_stay_whole(book):
    panel = anonymity.anonymise(book.study).conduct.panel
    assert "Paid by Zentriva" in {each.interests for each in panel}


@pytest.mark.parametrize("ending", ["html", "elicit"])
def test_an_expert_gets_their_own_words_back_whole(book, tmp_path, ending):
    if ending == "elicit":
        book.next_round()  # That form holds only the round before.
    book.write_questionnaire("Ada Quill", path := tmp_path / f"q.{ending}")
    text = path.read_text("utf-8")
    assert "Less than with Zolvira." in text
    assert "Zolvira does better." not in text
