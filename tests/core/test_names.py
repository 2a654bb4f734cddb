"""A name matches however it was pasted."""

import random
import unicodedata
from xml.etree import ElementTree

import pytest

from bubblegames import Tick, loads, loads_toml
from bubblegames._core.checks.card_names import CardNames, lookalikes
from bubblegames._core.checks.faults import Faults
from bubblegames._core.text import svg as drawing
from bubblegames._core.text.names import fold, likeness, tidy
from bubblegames._core.text.quoting import printable, shown
from tests.refusals import problems

NAMES = [
    "Heron's Shadow",
    'The "Big" One',
    "Half-and-Half",
    "Crème Brûlée",
    "珍珠奶茶",
    "Чай",
    "Milk",
    "밀크티",
]
INVISIBLE = "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\xad\u061c\u202a\u202c\ufe0f\u034f\U000e0001"
RESTYLED = {"'": "’‘ʼ`´", '"': "“”„«»", "-": "‐‑–—−", " ": "\xa0\u2009\u202f\u3000\t"}


def pasted(name, dice):
    name = dice.choice([str, str.upper, str.lower])(unicodedata.normalize(dice.choice(["NFC", "NFD"]), name))
    chars = [dice.choice(char + RESTYLED.get(char, "")) for char in f" {name} "]
    return "".join(char + dice.choice(INVISIBLE) * (dice.random() < 0.3) for char in chars)


def found(names, *typed):
    faults = Faults()
    known = CardNames("card", names, faults)
    meant = [known.find("hand", name) for name in typed]
    faults.raise_any()
    return meant


@pytest.mark.parametrize("seed", range(20))
def test_a_name_matches_however_it_was_pasted(seed):
    dice = random.Random(seed)
    declared = [pasted(name, dice) for name in NAMES]
    assert found(declared, *(pasted(name, dice) for name in NAMES)) == declared
    assert found(NAMES, *declared) == NAMES


def test_an_exact_match_wins_and_an_ambiguous_one_is_refused():
    twins = ["Milk", "Milk\u200b"]
    assert found(twins, "Milk", "Milk\u200b", "MILK", "milk\u200b") == twins * 2
    assert problems(found, twins, "Mi\xadlk") == [
        r'hand: the card "Mi\xadlk" could be "Milk" or "Milk\u200b"; rename one of them'
    ]


def test_a_long_misspelt_name_gets_the_right_suggestion():
    names = [f"{word} {'very ' * 30}sweet tea" for word in ("Green", "Black", "Oolong")]
    [problem] = problems(found, names, names[1].replace("sweet", "swete"))
    assert 'did you mean "Black very' in problem


@pytest.mark.parametrize(
    "pair",
    [("Milk", "Milk\u200b"), ("Bo's", "Bo’s"), ("Cocoa", "Сосоа"), ("TEA", "ΤΕΑ"), ("A-B", "a–b")],
)
def test_names_that_look_alike_are_paired(pair):
    assert lookalikes(["Ice", pair[0], "Taro", pair[1], pair[0]]) == [pair]


def test_copies_and_plainly_different_names_are_not_lookalikes():
    assert lookalikes([*NAMES, *NAMES, "MILK", "Silk", "Creme Brulee", "Мilks"]) == []


def test_keywords_are_as_lenient_as_names():
    assert loads_toml('type = "Ti\u200bck"\n"m\xads" = 5', Tick) == Tick(5)


def test_text_that_can_be_no_name_is_not_normalised():
    for endless in ("a" + "\u0301" * 150 + "\u0316" * 150, "e\u0301" * 5000):
        assert tidy(endless) == fold(endless) == likeness(endless) == endless
    assert problems(loads, '{"type":"a' + "\u0301" * 30000 + "\u0316" * 30000 + '"}', Tick)


def test_the_longest_spelling_of_a_valid_name_is_still_normalised():
    assert tidy(" " * 9000 + unicodedata.normalize("NFD", "ᾂ" * 200)) == "ᾂ" * 200
    assert fold(unicodedata.normalize("NFKD", "ﷺ" * 200)) == fold("ﷺ" * 200)


@pytest.mark.parametrize("char", INVISIBLE + "\xa0\u3164")
def test_an_error_spells_out_what_cannot_be_seen(char):
    assert shown(f"a{char}") == f'"a{ascii(char)[1:-1]}"'


def test_text_spells_out_direction_marks_and_keeps_joiners():
    assert printable("\u200e\u200f\u061c\u202e") == r"\u200e\u200f\u061c\u202e"
    assert printable("👩\u200d🍳") == "👩\u200d🍳"


def test_a_picture_is_ascii_and_keeps_its_text():
    parts = [drawing.label("珍珠 <&>", 0, 0, size=9, width=99), drawing.element("text", "×2", id="é")]
    picture = drawing.document("Crème", 9, 9, parts)
    assert picture.isascii()
    assert list(ElementTree.fromstring(picture).itertext()) == ["Crème", "珍珠 <&>", "×2"]
