"""However a sheet is laid out, it never loses or gains a card without a word."""

import csv
import io
import random
import re
from collections import Counter

import attrs
import pytest

from bubblegames import InvalidInput, fly, king
from tests.refusals import problems

HEADER = ["kind", "name", "depth", "effects", "hp", "text"]
CARDS = [
    *(["item", name, "deep", "damage 1", "", ""] for name in "ABCDE"),
    ["event", "Sun", "", "shrink", "", ""],
    ["attack", "Nip", "deep", "hurt 1", "", ""],
    ["pondster", "Newt", "", "", "5", ""],
]


def saved(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def with_column(heading, cells):
    return saved([[heading, *HEADER], *([cell, *card] for cell, card in zip(cells, CARDS, strict=True))])


def with_texts(separator, *texts):
    """Typed with no quoting, as Google Sheets saves a sheet with tabs."""
    rows = [[*card[:-1], text] for card, text in zip(CARDS, texts, strict=False)]
    return "\n".join(map(separator.join, [HEADER, *rows, *CARDS[len(texts) :]]))


def cards(deck):
    lists = (field.name for field in attrs.fields(type(deck)) if field.init)
    return Counter(card for name in lists for card in getattr(deck, name))


DECK = fly.Deck.from_csv(saved([HEADER, *CARDS]))


@pytest.mark.parametrize("game", [king, fly])
@pytest.mark.parametrize("seed", range(40))
def test_a_rearranged_sheet_is_whole_or_the_message_names_the_row(game, seed):
    rng, deck = random.Random(seed), game.standard_deck()
    header, *rows = csv.reader(io.StringIO(deck.to_csv()))
    own = {
        "ID": str,
        "No.": "#{}".format,
        "Artist": lambda _: "Ann, Ben",
        "Status": lambda _: rng.choice(["", "ok"]),
    }
    added = rng.sample(sorted(own), rng.randrange(4))
    order = rng.sample(range(len(header) + len(added)), len(header) + len(added))
    rows = [[*row, *(own[heading](number) for heading in added)] for number, row in enumerate(rows, 1)]
    spare = rng.choice([row for row in rows if row[0] in ("order", "item")])
    header, spare, *rows = ([row[at] for at in order] for row in (header + added, spare, *rows))
    if is_commented := rng.random() < 0.5:
        comment = [f"#{spare[0]}", *spare[1:]]
        rows[rows.index(spare)] = comment
    rows.insert(rng.choice([0, rng.randrange(len(rows))]), header)
    if rng.random() < 0.5:
        by = rng.randrange(len(header))
        rows.sort(key=lambda row: row[by], reverse=rng.random() < 0.5)
    rows[:0] = rng.choice([[], [["My cards"], []], [["Version", "2"]]])
    sheet, left_out = saved(rows, rng.choice(",;\t")), spare[header.index("name")] if is_commented else None
    try:
        found = cards(game.Deck.from_csv(sheet))
    except InvalidInput as error:
        found = [problem.path for problem in error.problems]
    whole = {card: count for card, count in cards(deck).items() if card.name != left_out}
    assert found == whole or (is_commented and found == [f"row {rows.index(comment) + 1}"])


@pytest.mark.parametrize("row", [["itme", "Z"], ["weapon", "Z", "deep"], ["", "Z", "deep", "damage 1"]])
def test_a_faulty_card_above_the_header_is_not_taken_for_a_title(row):
    [problem] = problems(fly.Deck.from_csv, saved([row, HEADER, *CARDS]))
    assert problem.startswith("row 1, column kind: unknown kind")


@pytest.mark.parametrize(
    "texts", [('"Catch!”', "", 'A full 12"'), ('"Catch!" said the frog.',), ('"a', 'b"'), ('"', '""x')]
)
def test_between_tabs_a_quote_that_encloses_no_cell_is_text(texts):
    items = fly.Deck.from_csv(with_texts("\t", *texts)).items
    assert [item.text for item in items] == [*texts, *[""] * (5 - len(texts))]


def test_between_tabs_a_quoted_cell_may_hold_lines_quotes_or_a_tab():
    items = fly.Deck.from_csv(with_texts("\t", '"a\n""b"""', '"c\td"')).items
    assert [item.text for item in items[:2]] == ['a\n"b"', "c\td"]


@pytest.mark.parametrize("separator", ",;|")
def test_two_stray_quotes_do_not_swallow_the_rows_between_them(separator):
    [problem] = problems(fly.Deck.from_csv, with_texts(separator, '"Catch!”', 'A full 12"'))
    assert problem == "row 2: a cell runs on into the next card's row; is a quote left open?"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("ID", "31415926"),
        ("#", "12345678"),
        *(
            (heading, "abcdefgh")
            for heading in ("Artist", "Status", "Card", "Type", "Art status", "Name (FR)")
        ),
        ("Year", ["2026"] * 8),
    ],
)
def test_a_column_of_the_designers_own_changes_nothing(heading, cells):
    assert fly.Deck.from_csv(with_column(heading, cells)) == DECK


@pytest.mark.parametrize(
    ("heading", "cells", "message"),
    [
        ("copys", "        ", 'did you mean "copies"?'),
        ("Quantiy", "        ", 'did you mean "copies"?'),
        ("Shop cost", "    3   ", 'did you mean "cost"?'),
        ("Number", "21112111", 'small numbers could be "copies"'),
        ("#", "2  3    ", 'small numbers could be "copies"'),
        ("Effect 2", ["grow"] * 8, 'put all of it in one column "effects"'),
        ("Hit Points", "       5", '"Hit Points" and "hp" are both the column "hit_points"'),
    ],
)
def test_a_column_that_could_be_a_known_one_is_refused(heading, cells, message):
    [problem] = problems(fly.Deck.from_csv, with_column(heading, cells))
    assert re.match(f"row 1: .*{re.escape(message)}", problem)


def test_a_failed_formula_is_no_comment():
    for error in ("#N/A", "#REF!", "#NAME?"):
        [problem] = problems(fly.Deck.from_csv, saved([HEADER, *CARDS, [error, "Z", "deep", "grow"]]))
        assert problem.startswith(f'row 10: "{error}"')


def test_other_tools_headings_are_read():
    deck = fly.Deck.from_csv(with_column("@count", "31111111").replace("name", "Title"))
    assert "".join(item.name for item in deck.items) == "AAABCDE"
    assert fly.Deck.from_csv(with_column("Price", "    3   ")).items[4].cost == 3


def test_a_sheet_past_a_limit_is_refused():
    assert problems(fly.Deck.from_csv, "kind,name" + ",x" * 199) == [
        "row 1: a sheet has at most 200 headings"
    ]
    assert problems(fly.Deck.from_csv, "kind,name" + "\n#" * 10_000) == [
        "row 10001: a sheet has at most 10,000 filled rows"
    ]


def test_a_missing_column_is_named():
    sheet = saved([HEADER, *CARDS]).replace("effects", "Rules")
    assert problems(fly.Deck.from_csv, sheet) == [
        'row 1: there is no column "effects", which a card of the kind "item" needs'
    ]


@pytest.mark.parametrize("text", ["007", "1.50", "1/2", "1e3", "50%", "(5)", "May 5", "3 PM", "true", "#1"])
def test_text_that_a_spreadsheet_would_change_is_written_as_a_string_after_an_apostrophe(text):
    deck = attrs.evolve(DECK, pondsters=[fly.Pondster(text, 5, text=text)])
    *_, row = csv.DictReader(io.StringIO(deck.to_csv()))
    assert (row["name"], row["text"], row["hit_points"]) == (f'\'"{text}"', f'\'"{text}"', "5")
    assert fly.Deck.from_csv(deck.to_csv()) == deck


@pytest.mark.parametrize("text", ["'07", "'1/2", "'#1", "'true", "Its motto:\ndodge, attack, repeat"])
def test_text_that_needs_no_guard_is_read_as_it_stands(text):
    sheet = attrs.evolve(DECK, pondsters=[fly.Pondster("Eel", 5, text="TEXT")]).to_csv()
    assert fly.Deck.from_csv(sheet.replace("TEXT", f'"{text}"')).pondsters[0].text == text
