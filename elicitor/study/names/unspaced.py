"""Finds names in Chinese, Japanese, Korean and Thai, where no space or capital marks one."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from elicitor.study.names.by_ear import sounds_like
from elicitor.study.names.readings import (
    as_surname,
    in_japanese,
    in_other_languages,
    loosely,
    simplified,
)
from elicitor.study.names.spellings import is_frequent, romanised, script_of
from elicitor.study.names.words import Find, Owners, Part

_HONORIFIC = (
    "教授|先生|博士|医生|醫生|医師|老师|老師|主任|女士|"
    "さん|様(?![々な])|氏|くん|ちゃん|교수|박사|선생|씨|님"
)
_AFTER_A_NAME = re.compile(rf"\s?(?:{_HONORIFIC}|认为|認為|[说說](?![明法]))")
_KOREAN_PARTICLE = re.compile(
    "(?:[의은는이가과와을를도만랑]|에게|한테|께서|보다|처럼){1,2}(?![가-힣])"
)
_KOREAN_ENDING = re.compile("(?:[의은는을를에]|하[여는고]?|한)+$")
_KANA = re.compile("[ぁ-ヺ]")
_HAN = re.compile("[一-鿿々]+")
_KATAKANA = re.compile("[ァ-ヺー]+")
_ADDRESSED = re.compile(f"[ァ-ヺー]{{2,12}}(?={_HONORIFIC})|[一-鿿]{{1,4}}(?=さん|くん|ちゃん)")
# The characters with which Chinese spells out foreign names. The first are seldom used otherwise.
_TELLING = "埃艾芭鲍勃茨黛迪蒂顿厄尔菲芬弗戈圭翰赫亨霍杰柯奎莱蕾莉琳卢鲁伦洛玛曼姆穆娜妮涅纽诺帕珀乔琼茹萨瑟莎珊斯娃韦薇沃逊娅耶伊詹兹佐"  # noqa: E501
_SPELLING = (
    f"{_TELLING}阿爱安昂奥澳巴拜班邦保堡贝本比彼毕宾波伯柏博卜布采蔡策查察彻楚达大代戴丹当道德得登邓第丁东杜敦多"
    "俄恩法范凡方费丰冯佛夫福富盖甘冈高哥歌格葛根贡古瓜果哈海汉罕豪荷贺黑洪侯胡华怀惠基吉季加佳嘉贾简捷洁金津京居"
    "卡喀凯坎康考科可克肯孔寇库夸昆拉腊来赖兰蓝朗郎劳勒乐雷黎里理李利丽历力立连莲廉良列烈林灵留刘柳隆龙露路陆罗萝吕略"
    "马迈麦芒毛茅梅美门蒙孟米密蜜敏明缪摩莫默墨慕拿那纳奈南楠内嫩尼宁农努欧派潘庞培佩彭蓬皮平泼坡普浦齐奇琪契恰钱切钦琴丘邱"
    "让热日荣儒芮瑞若撒塞赛桑森沙山尚绍舍申圣施什史士诗舒朔丝思司松苏孙索塔泰太坦汤唐陶特滕提缇汀廷通图托陀妥瓦万旺威维卫魏"
    "温文翁乌伍武西希锡茜夏香肖歇谢辛欣兴休修许雪雅亚扬杨叶依以易因茵英尤于约泽曾扎哲珍芝治朱卓祖"
)
SPELT = re.compile(f"[{_SPELLING}]{{2,}}")
_LONGEST = 10


class RunFinder:
    """With nothing to go by, every short stretch of a run of such characters is tried."""

    def __init__(self, parts: Iterable[Part]) -> None:
        self._parts = list(parts)
        self._by_ear = lru_cache(maxsize=50_000)(self._heard)
        #: By their characters, by their romanisation, and by each reading `loosely`.
        self._typed: dict[str, list[Part]] = {}
        self._latin: dict[str, list[Part]] = {}
        self._loose: dict[str, list[Part]] = {}
        for part in self._parts:
            chinese = part.script == "CJK"
            if not part.typed.isascii():
                self._typed.setdefault(simplified(part.typed), []).append(part)
            self._latin.setdefault(part.latin, []).append(part)
            read = in_japanese(part.typed) if chinese and len(part.typed) < 4 else ()
            for key in {loosely(part.latin), *read}:
                self._loose.setdefault(key, []).append(part)

    def finds(self, text: str, start: int, stop: int) -> Iterator[Find]:
        """Those in the run from `start` to `stop`."""
        japanese = bool(_KANA.search(text, max(start - 20, 0), stop + 20))
        named = -1
        for at in range(start, stop):
            for end in range(min(stop, at + _LONGEST), at, -1):
                stretch = _Stretch(text, at, end, start, stop, japanese, at == named)
                if judged := self._judge(stretch):
                    if end == at + 1 and judged[1] != "slight" and not stretch.cued:
                        named = end
                    yield Find(at, end, *judged)
                    break
        yield from self._foreign(text, start, stop, japanese)

    def _judge(self, stretch: "_Stretch") -> tuple[Owners, str] | None:
        piece, script = stretch.piece, script_of(stretch.piece)
        if typed := self._typed.get(simplified(piece)):
            # One syllable is a name in its own Chinese character, or where it is used as one.
            sure = len(piece) > 1 or script == "CJK" or stretch.cued or stretch.alone
            return _owners(typed), "name" if sure else "slight"
        if script == "HANGUL" and not (stretch.opens or stretch.follows):
            return None
        if script == "KATAKANA" and not stretch.is_all(_KATAKANA):
            return None
        used = stretch.cued or stretch.follows
        spellings = {romanised(piece), *as_surname(piece)}
        if parts := _found(self._latin, spellings, script):
            if len(piece) > 1:
                return parts, "name" if used or not is_frequent(piece) else "doubtful"
            surname = as_surname(piece) and (stretch.alone if script == "HANGUL" else stretch.free)
            return parts, "name" if stretch.cued else "like" if used or surname else "slight"
        if parts := _found(self._loose, _readings(stretch, script), script):
            return parts, "like" if used or not is_frequent(piece) else "slight"
        if as_surname(piece) and stretch.cued and (stretch.free or script == "HANGUL"):
            return frozenset(), "person"
        if script == "HANGUL" and stretch.opens:
            stem = _KOREAN_ENDING.sub("", piece)
            usual = is_frequent(piece) or is_frequent(stem) or (len(stem) < 2 and stem != piece)
            heard = stretch.cued or (stretch.word_ends and not usual)
            heard &= len(piece) > 1 or stretch.stop < stretch.last
        else:
            heard = script == "THAI" and len(piece) > 3
        return (parts, "like") if heard and (parts := self._by_ear(piece)) else None

    def _heard(self, piece: str) -> Owners:
        """Those from another script that it may spell by ear."""
        foreign = (part for part in self._parts if part.script not in ("CJK", script_of(piece)))
        return _owners(p for p in foreign if len(p.latin) > 2 and sounds_like(piece, p.latin))

    def _foreign(self, text: str, start: int, stop: int, japanese: bool) -> Iterator[Find]:
        """Foreign names, which Japanese and Chinese spell in characters kept for the purpose."""
        for match in _KATAKANA.finditer(text, start, stop):
            if parts := self._by_ear(match[0]):
                yield Find(*match.span(), parts, "doubtful" if is_frequent(match[0]) else "like")
        for match in _ADDRESSED.finditer(text, start, stop):
            yield Find(*match.span(), frozenset(), "person")
        if japanese or all(part.script == "CJK" for part in self._parts):
            return
        for match in SPELT.finditer(simplified(text[start:stop])):
            run, span = match[0], (start + match.start(), start + match.end())
            pieces = (each for each in stretches(run) if not is_frequent(each))
            if parts := frozenset().union(*map(self._by_ear, pieces)):
                yield Find(*span, parts, "like")
                continue
            # A dot parts the words of a foreign name.
            cued = (
                _AFTER_A_NAME.match(text, span[1]) or "·" in text[max(span[0] - 1, 0) : span[1] + 1]
            )
            if not is_frequent(run) and (cued or any(each in _TELLING for each in run)):
                yield Find(*span, frozenset(), "foreign")


def stretches(run: str) -> Iterator[str]:
    """Each part of it that has a name's length."""
    ends = range(len(run) + 1)
    return (run[a:b] for a in ends for b in ends[a + 2 : a + _LONGEST])


class _Stretch(NamedTuple):
    """Some characters of a text, within the run from `first` to `last`."""

    text: str
    start: int
    stop: int
    first: int
    last: int
    japanese: bool
    #: Whether a family name ends where it starts.
    follows: bool

    @property
    def piece(self) -> str:
        return unicodedata.normalize("NFKC", self.text[self.start : self.stop])

    @property
    def opens(self) -> bool:
        return self.start == self.first

    @property
    def word_ends(self) -> bool:
        return self.stop == self.last or bool(_KOREAN_PARTICLE.match(self.text, self.stop))

    @property
    def alone(self) -> bool:
        return self.opens and self.word_ends

    @property
    def cued(self) -> bool:
        """Whether it has a title or speaks, or has the "old" or "little" of a familiar name."""
        familiar = self.stop == self.start + 1 and self.text[self.start - 1 : self.start]
        return familiar in ("老", "小", "阿") or bool(_AFTER_A_NAME.match(self.text, self.stop))

    @property
    def free(self) -> bool:
        """Whether it makes no frequent word with the character before or after."""
        pairs = self.text[max(self.start - 1, 0) : self.stop], self.text[self.start : self.stop + 1]
        return not any(is_frequent(simplified(each)) for each in pairs)

    def begins(self, characters: re.Pattern[str]) -> re.Match[str] | None:
        """The run of such `characters` that starts here, unless it started earlier."""
        earlier = self.start and characters.match(self.text, self.start - 1)
        return None if earlier and not self.follows else characters.match(self.text, self.start)

    def is_all(self, characters: re.Pattern[str]) -> bool:
        return (run := self.begins(characters)) is not None and run.end() == self.stop


def _readings(stretch: _Stretch, script: str) -> set[str]:
    """Its other readings and romanisations, `loosely`, in so far as it stands where a name may."""
    piece, used = stretch.piece, stretch.cued or stretch.follows or stretch.alone
    if script != "CJK":
        whole = stretch.word_ends if script == "HANGUL" else script == "KATAKANA" or stretch.alone
        used = stretch.cued or stretch.follows
        return {loosely(romanised(piece))} if used or (whole and len(piece) > 1) else set()
    if len(piece) > 3 or not _HAN.fullmatch(piece):
        return set()
    found = in_other_languages(piece) if used else set()
    if stretch.alone or (stretch.japanese and stretch.begins(_HAN)):
        lone = len(piece) == 1 and not used
        if not lone or stretch.is_all(_HAN):
            found |= {each for each in in_japanese(piece) if len(each) > 3 or not lone}
    return found


def _found(index: dict[str, list[Part]], keys: Iterable[str], script: str) -> Owners:
    """Two names in Chinese characters that only sound alike are different names."""
    parts = (part for key in keys for part in index.get(key, ()))
    return _owners(part for part in parts if not script == part.script == "CJK")


def _owners(parts: Iterable[Part]) -> Owners:
    return frozenset((part.person, part.place) for part in parts)
