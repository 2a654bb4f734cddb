"""Every kind of document, damaged or typed untidily."""

import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bubblegames import InvalidInput
from bubblegames._cli import files
from tests.documents import SAVED, TYPED, as_data, open_and_use, parse_board

ODD_VALUES = [
    None,
    True,
    0,
    1,
    2,
    -1,
    3.9,
    63,
    2**31,
    2**53,
    10**30,
    "",
    " ",
    "1",
    "珍珠",
    "\x1b",
    [],
    [[]],
    {},
]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def places(data):
    """Each (container, key) in the document. A state's cards are many, so they do not crowd out the rest."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            inner = list(places(data[key]))
            yield from inner[:: len(inner) // 10 + 1] if key == "config" and "format" in data else inner


def mutate(document, dice):
    spots = list(places(document))
    (holder, key), (other, other_key) = dice.choice(spots), dice.choice(spots)
    match dice.choice(["odd", "drop", "borrow", "nudge", "nudge"]), holder[key]:
        case "drop", _:
            del holder[key]
        case "borrow", _:
            holder[key] = json.loads(json.dumps(other[other_key]))
        case "nudge", bool() as flag:
            holder[key] = not flag
        case "nudge", int() as number:
            holder[key] = number + dice.choice([-1, 1, 5])
        case "nudge", [first, *_] as items:
            items.append(json.loads(json.dumps(first)))
        case "nudge", str() as text if text:
            at = dice.randrange(len(text))
            holder[key] = text[:at] + dice.choice("FX=.!a ") + text[at + 1 :]
        case _:
            holder[key] = json.loads(json.dumps(dice.choice(ODD_VALUES)))


@each([*TYPED, *SAVED])
def test_a_mutated_document_is_refused_or_plays_on(path):
    original = json.dumps(as_data(path))
    assert open_and_use(original.encode())

    @settings(max_examples=25)
    @given(st.randoms(use_true_random=True), st.integers(1, 2))
    def mutated(dice, count):
        document = json.loads(original)
        for _ in range(count):
            mutate(document, dice)
        open_and_use(json.dumps(document).encode())

    mutated()


@each(SAVED[:2])
def test_a_truncated_save_is_refused(path):
    data = path.read_bytes().strip()
    for length in range(0, len(data), len(data) // 20):
        with pytest.raises(InvalidInput):
            files.load(data[:length], is_json=True)


@each(TYPED)
def test_a_file_from_a_windows_editor_loads_like_a_clean_one(path):
    clean = path.read_text(encoding="utf-8")
    spaced = re.sub(r'^(name = ")(.*)"$', r'\1  \2 "  ', clean, flags=re.MULTILINE)
    shouting = re.sub(r'\b(?:type|do|depth|goal|game|mode) = "\w+"', lambda found: found[0].upper(), spaced)
    saved = ("\n\n" + unicodedata.normalize("NFD", shouting)).replace("\n", "\r\n").encode("utf-8-sig")
    (kind, tidy), (same_kind, untidy) = (files.load(data, is_json=False) for data in (clean.encode(), saved))
    assert kind == same_kind
    assert tidy.run() == untidy.run() if kind == "scenario" else tidy == untidy


def test_a_field_that_cannot_be_read_does_not_hide_the_faults_of_the_others():
    level = b'name = "a"\nboard = [".....", "..F..", "....."]\ngoal = "clear"\nqueue = ["fyre"]\npoints = 5'
    with pytest.raises(InvalidInput) as caught:
        files.load(level, is_json=False)
    assert {problem.path for problem in caught.value.problems} == {"queue[0]", "points", "board"}


@given(st.text(alphabet="FfIVSGPXx=.! \t\r\n\ufeffßİ珍", max_size=40))
def test_any_text_is_a_board_that_prints_back_or_is_refused(text):
    parse_board(text)
