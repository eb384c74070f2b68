"""All the people and papers here are invented."""

import time
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from elicitor.study.redaction import Redactor, ruling
from elicitor.study.texts import Role


def marked(text):
    return text.replace("#", "[name]").replace("§", "[citation withheld]")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Ada Quill", "ADA  QUILL, quill and Ada's view", "#, # and #'s view"),
        ("Ada Quill", "Dr. Quill; Quill, Ada; ada.quill", "#; #; #"),
        ("Ada Quill", "(A. Quill, aq7@uni.example.org)", "(#, [address])"),
        ("Ada Quill", "Quill, A.J. and A. J. Quill", "# and #"),
        ("Ada Quill", "Low vitamin D. Quill agrees.", "Low vitamin D. # agrees."),
        ("Ada Quill", "quill_rate, AdaQuill, QuillLab, aquill2019.csv", "#_rate, #, #, #2019.csv"),
        ("Ada Quill", "the Quills, and Quillian ideas", "the #, and # ideas"),
        ("Ada Quill", "Qu\u00adill and Ｑｕｉｌｌ", "# and #"),
        ("Tom Lee", "tlee, LeeLab and leelab", "#, # and #"),
        ("Zoë 王", unicodedata.normalize("NFD", "Zoë, zoe and 王先生"), "#, # and #先生"),
        ("Jürgen Müller", "Mueller, Muller, Müllers, Müllersche Daten", "#, #, #, # Daten"),
        ("Jürgen Müller", "по Мюллеру, ミュラーさん", "по #, #さん"),
        ("Sian O’Neil-Hart", "O'Neil agreed", "# agreed"),
        ("Ana de la Cruz", "Ana de la Cruz said de facto", "# said de facto"),
        ("Minh Vo", "As Dr Vo said", "As # said"),
        ("Thanh Le", "As Le said, le mieux", "As # said, le mieux"),
        ("Will Young", "Young says it will help the young", "# says it will help the young"),
        ("Ольга Кузнецова", "у Кузнецовой и с Ольгой", "у # и с #"),
        ("Юрий Чайковский", "Tchaikovsky; Chaikovskii; Yuri; Чайковского", "#; #; #; #"),
        ("Sergei Volkov", "Wolkow, Volkoff, данные Волкова; Сергея", "#, #, данные #; #"),
        ("Jane Smith", "у Смита и Джейн; قال سميث; スミス氏", "у # и #; قال #; #氏"),
        ("Γιώργος Παπαδόπουλος", "του Παπαδόπουλου, Papadopoulos", "του #, #"),
        ("Jan Kowalski", "dane Kowalskiego, z Kowalską", "dane #, z #"),
        ("Petr Havlíček", "podle Havlíčka", "podle #"),
        ("Aino Virtanen", "Virtasen mukaan", "# mukaan"),
        ("محمد الخطيب", "وقال للخطيب and Mohammed; Khatib", "وقال # and #; #"),
        ("Muhammad Rahimi", "Mohammed; رأي محمد", "#; رأي #"),
        ("דוד כהן", "לפי וכהן, Cohen", "לפי #, #"),
        ("عمر السيد", "ask Omar; or Sayed", "ask #; or #"),
        ("Rajesh Sharma", "शर्मा के अनुसार", "# के अनुसार"),
        ("陈建国", "据陈建国说，陈教授和建国; Chen Jianguo; 陳建國", "据#说，#教授和#; #; #"),
        ("Zhang Wei", "张伟认为, 张教授", "#认为, #教授"),
        ("佐藤花子", "佐藤さんの研究, Dr Sato, さとう先生", "#さんの研究, #, #先生"),
        ("Hiro Yamamoto", "山本先生による", "#先生による"),
        ("박지훈", "박 교수는, 지훈이가, Park", "# 교수는, #이가, #"),
        ("our only vet", "Our only vet saw only one vet", "# saw only one vet"),
        ("Clinician 1", "Clinician 1, clinician 12", "#, clinician 12"),
    ],
)  # fmt: skip
def test_a_name_goes_however_it_is_written(name, text, expected):
    assert Redactor([name])(text) == marked(expected)


@pytest.mark.parametrize(
    ("name", "variants"),
    [
        ("Margaret Thornbury", "Peggy|Maggie|Meg|maggie|Marg|Thorny|Thornberry|thornbruy"),
        ("Margaret Thornbury", "MT|M.T.|M. J. T.|Prof. T|Margaret T|Bunny|Peggy Thornbry"),
        ("Bob Eze", "Robert|Bobby|Rob|Ezeh|Zuzu Eze"),
        ("Thornbury, Margaret", "MT"),
        ("Александр Лебедев", "Sasha|Саша|Саше|Шура|Sandy|Lebedeff|Лебедв"),
        ("Francisco Ibáñez", "Paco|Fran|Ibanes|Ibañezz"),
        ("Sebastian Williams", "Seb|Basti|威廉姆斯|塞巴斯蒂安|윌리엄스|ウィリアムズ"),
        ("Sebastian Williams", "Уильямс|ويليامز"),
        ("Jane Smith", "史密斯|스미스|סמית'|สมิธ|Σμιθ|स्मिथ|Janey|Smiht|Smyth"),
        ("Young-hee Choi", "최영희|영희|崔|Younghee|Yeonghui"),
        ("박지훈", "Ji-hoon|Ji Hun|Jihoon"),
        ("Tai-man Chan", "陳大文|陈先生"),
        ("Shota Inoue", "井上|翔太|イノウエ"),
        ("長谷川 結衣", "Hasegawa|Yui|ハセガワ"),
    ],
)  # fmt: skip
def test_what_may_be_a_name_is_withheld(name, variants):
    clean = Redactor([name])
    for variant in variants.split("|"):
        text = (
            f"I agree with {variant} on this." if variant == "Bunny" else f"See {variant} for it."
        )
        shown = clean(text, Role.SAID).replace("先生", "")
        assert shown == text.replace(variant, "[name]"), variant


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Jane Johnson", "这个数字和约翰逊的结果相近。", "这个数字和#的结果相近。"),
        ("Ivo Brown", "我同意布朗的看法。", "我同意#的看法。"),
        ("Ivo Worcestershire", "据伍斯特·希尔的记录", "据#·#的记录"),
        ("Kenji Morita", "これは森田の調査による。", "これは#の調査による。"),
        ("Ji-hoon Lee", "그 값은 지훈에게 받은 것보다 낮다.", "그 값은 #에게 받은 것보다 낮다."),
        ("Ada Müller", "그 값은 뮐러가 잰 것이다.", "그 값은 #가 잰 것이다."),
        ("William Eze", "as bill said, the bill is long", "as # said, the bill is long"),
        ("Ada Quill", "Ask for aq1984.csv", "Ask for #1984.csv"),
        ("Ada Quill", "The plots that Molly keeps", "The plots that # keeps"),
        ("Ada Quill", "这和冯教授的数字低。", "这和#教授的数字低。"),
        (
            "Ada Quill",
            "у профессора Зюзина; رأي الدكتور زغلول; 외베리 교수",
            "у профессора #; رأي الدكتور #; # 교수",
        ),
        ("Ada Quill", "Too low.\n-- Dodo", "Too low.\n-- #"),
    ],
)
def test_only_the_name_goes_from_a_sentence(name, text, expected):
    assert Redactor([name])(text, Role.PROFILE) == marked(expected)


@pytest.mark.parametrize(
    "contact",
    ["@birdnerd", "x7 [at] uni.example.org", "orcid.org/0000-0000-0000-0001", "+44 20 7946 0000"],
)
def test_a_way_to_reach_somebody_goes(contact):
    assert Redactor(["Ada Quill"])(f"Try {contact} today.") == "Try [address] today."


def test_what_only_resembles_a_name_stays_in_the_question_and_where_that_is_quoted():
    question = "Bill length of Millet birds with high LDL, in 水稻 fields"
    clean = Redactor(["William Miller", "Lea D. Lund"], [question])
    assert clean.asked(question) == question
    said = (
        "Bill length varies more where LDL is high, in Millet birds, and in the 水稻 of the south."
    )
    assert clean(said, Role.SAID) == said
    assert clean.asked("As Bill Millar counts them") == marked("As # counts them")


def test_the_facilitator_keeps_a_name_that_resembles_an_experts():
    clean = Redactor(["Margaret Quill"], facilitator="Dr Peggy Holt")
    assert clean("Dr Peggy Holt asked Peggy.", Role.SAID) == marked("Dr Peggy Holt asked #.")
    assert Redactor(["Ada Quill"], facilitator="Ada Quill")("Ada Quill") == "[name]"


def test_only_words_beside_a_letter_lose_the_names_of_others():
    clean, text = Redactor(["Ada Quill"]), "Dr Holt says so."
    assert (clean(text, Role.SAID), clean(text, Role.EVIDENCE)) == ("[name] says so.", text)


@pytest.mark.parametrize(
    ("names", "text"),
    [
        (["Ada Quill"], "Adapt tranquilly in Canada."),
        (["Ann Allen", "Li Chan"], "Annual planning is a challenge. Chance limits the channel."),
        (["Robert Winter", "May Chen"], "Overwintering birds may die in winter. Maybe kitchens."),
        (["Mark Price", "Pat Long"], "Patients with markers live longer, at a price."),
        (["Иван Петров", "王小明", "田中太郎"], "Even Peter's tank is wrong. Данные старые."),
        (["محمد خالد", "דוד לוי"], "Hold the dose. Did it help? Low doses held."),
        (["Carl Ince", "Sue Dunn"], "The 95% CI is wide, and so is the SD."),
        (["Walter Marsh", "Jo Dale"], "Water levels in March make the date matter. Data are few."),
        (["Jane Smith", "Tom Lee"], "冬季的存活率通常较低，因为食物不足。"),
        (["Jane Smith", "Tom Lee"], "冬の生存率はデータが少ないため低い。"),
        (["Jane Smith", "Sue Dunn"], "Sie sagen, dass die Daten dann fehlen. Это не так."),
        (["Gemma Dunn", "Al Fry", "Fay Cole"], "Gamma it is. All agreed on q3fc09 and fc81a2."),
        (["Mary Văn"], "See the Summary, and Φ."),
        (["1", "B", ""], "1 in 20 for B"),
    ],
)
def test_other_words_stay(names, text):
    assert Redactor(names)(text) == text


PANEL = ["Nora Frost", "June Okafor", "Paul Weibull", "Ada Quill"]
QUESTION = "Frost damage in June, by a Weibull model and the Quill index"


def test_the_question_stays_unless_it_holds_a_full_name():
    clean = Redactor(PANEL, [QUESTION])
    assert clean.asked(QUESTION) == QUESTION
    assert clean.asked("Frost damage in Quill's plots, says Okafor, June") == marked(
        "Frost damage in #'s plots, says #"
    )
    assert clean.asked("As Аду Квилл defined it") != "As Аду Квилл defined it"
    assert clean("Frost damage is rare, says Frost") == marked("Frost damage is rare, says #")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See Quill et al. (2021) for more.", "See § for more."),
        ("It is low (Brand & Quill, 2019; Holt 2020).", "It is low (§; Holt 2020)."),
        ("as in Brand, Holt and Quill 2018, Lancet 391:12-19, it fell", "as in §, it fell"),
        ("by Quill's 2019 paper in the Lancet, yes", "by §, yes"),
        ("Quill et al. found less.", "§ found less."),
        ("From Quill A, Holt B. Healing of ulcers. Wounds 2021;3:1-9. So low.", "From §. So low."),
        ("Quill, A. (2021). Healing of ulcers. Wounds, 3(2), 1-9. So low.", "§ So low."),
    ],
)
def test_a_citation_stays_in_the_evidence_and_is_withheld_from_a_reason(text, expected):
    clean = Redactor(PANEL)
    assert clean(text, Role.SAID) == marked(expected)
    assert clean(text, Role.EVIDENCE) == text


def test_what_is_no_citation_of_the_panel():
    clean = Redactor(PANEL)
    assert clean("Holt et al. (2020) agree.", Role.SAID) == "Holt et al. (2020) agree."
    assert clean("In my 2021 Lancet paper it fell", Role.SAID) == marked("In § it fell")
    assert clean("Quill (2020), and ask Quill for aquill2019.csv", Role.EVIDENCE) == marked(
        "Quill (2020), and ask # for #2019.csv"
    )


def test_a_replacement_and_a_doubtful_word_can_be_overruled():
    text = "In June the frost came, as June said."
    month, doubtful, _ = Redactor(PANEL).mentions(text, Role.SAID)
    assert (month.hidden, doubtful.hidden) == (True, False)
    clean = Redactor(PANEL, shown=[ruling(text, month)], hidden=["frost"])
    assert clean(text, Role.SAID) == marked("In June the # came, as # said.")


@given(st.lists(st.text(max_size=12), max_size=3), st.text(), st.sampled_from(Role))
def test_mentions_lie_in_order_within_any_text(names, text, role):
    text = f"{text} {' '.join(names)} (2020){text}"
    ends = [end for each in Redactor(names).mentions(text, role) for end in each[:2]]
    assert ends == sorted(ends)
    assert all(0 <= end <= len(text) for end in ends)


@pytest.mark.parametrize(
    "unit", ["Quill, A. Holt, ", "Aa Bb, C. ", "田中王", "Quill (2020) ", "Zuzu (2020); Kiki "]
)
def test_time_grows_in_step_with_the_text(unit):
    def seconds(repeats):
        start = time.process_time()
        Redactor(PANEL)(f"Quill 2020. {unit * repeats}", Role.SAID)
        return time.process_time() - start

    assert seconds(1200) < 30 * seconds(150) + 0.1
