import pytest

from bubblegames import InvalidInput
from bubblegames._core.text.commands import parse_command

LEGAL = [
    *("pick 10", "pick 12", "put back Pearls", "drop 3", "drop 3 1", "drop 3 -1", "end turn"),
    *("place Pearls on Bubble Tea", "place Pearls on Bubble Tea Float", "place 珍珠 on Crème Tea"),
]


def parse(text, legal=LEGAL):
    return parse_command(lambda _view, action: action, None, legal, text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((command, command) for command in LEGAL),
        ("  PLACE pearls  ON bubble tea\r\n", "place Pearls on Bubble Tea"),
        ("putback pearls", "put back Pearls"),
        ("putback", "put back Pearls"),
        ("PutBack pe", "put back Pearls"),
        ("drop3", "drop 3"),
        ("ｄｒｏｐ ３ １", "drop 3 1"),
        ("d \u2212\u200b1", "drop 3 -1"),
        ("d 3", "drop 3"),
        ("d -1", "drop 3 -1"),
        ("e", "end turn"),
        ("pl pe fl", "place Pearls on Bubble Tea Float"),
        ("pl 珍 cre\u0300me", "place 珍珠 on Crème Tea"),
    ],
)
def test_a_command_is_read_however_it_was_typed(typed, meant):
    assert parse(typed) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("pick", 'could mean "pick 10" or "pick 12"'),
        ("p", "or 2 more"),
        ("pick 1", 'try "pick 10", "pick 12"'),
        ("drop 31", "you cannot"),
        ("ned turn", 'try "end turn"'),
        ("", "you cannot"),
        ("e" * 2_001, "at most 2,000"),
        (None, "is text"),
    ],
)
def test_what_is_not_one_command_names_the_nearest(typed, message):
    with pytest.raises(InvalidInput, match=message):
        parse(typed)


def test_with_no_legal_action_there_is_nothing_to_type():
    with pytest.raises(InvalidInput, match="nothing"):
        parse("pick 1", ())
