"""Decks in .xlsx workbooks, through the command line."""

import datetime
import io
import sys
import zipfile

import attrs
import openpyxl
import pytest

from bubblegames import fly, king, loads_toml
from bubblegames.__main__ import main

ROWS = [
    ["kind", "name", "price", "recipe", "delivery", "count", "Edited"],
    ["order", "Tea", 55.0, "Water", True, None, datetime.date(2024, 1, 2)],
    [],
    ["order", 1984, 0.1 * 3 * 10, "Water", False],
    ["ingredient", "Water", None, None, None, 2],
]
DECK = king.Deck(
    [king.Order("Tea", 55, ["Water"], True), king.Order("1984", 3, ["Water"])], [king.Ingredient("Water", 2)]
)


@pytest.fixture
def convert(capsysbinary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def convert(data, name="cards.xlsx", to="toml"):
        (tmp_path / name).write_bytes(data)
        status, (out, err) = main(["convert", name, "--to", to]), capsysbinary.readouterr()
        assert bool(status) != bool(out)
        return out, err.decode()

    return convert


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(out := io.BytesIO())
    return out.getvalue()


def edited(data, old, new):
    """The workbook with a change to its XML, as another program would have written it."""
    with zipfile.ZipFile(io.BytesIO(data)) as given, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as changed:
        assert old in given.read("xl/worksheets/sheet1.xml")
        for name in given.namelist():
            changed.writestr(name, given.read(name).replace(old, new))
    return out.getvalue()


def test_numbers_ticks_and_dates_are_read_from_the_visible_sheet_that_has_cards(convert):
    out, err = convert(workbook(Notes=[["to do"]], Old=ROWS[:2], Cards=ROWS, hidden=["Old"]))
    assert loads_toml(out, king.Deck) == DECK
    assert err == 'cards.xlsx: sheets left alone: "Notes"\ncards.xlsx: columns left alone: "Edited"\n'


def test_rows_past_the_size_that_a_sheet_states_are_read(convert):
    assert loads_toml(convert(edited(workbook(Cards=ROWS), b"A1:G5", b"A1:B2"))[0], king.Deck) == DECK


def test_a_cell_that_is_merged_downwards_counts_for_each_card(convert):
    rows = [
        ["My deck"],
        ["kind", "name", "recipe", "count", "price"],
        ["order", "Tea", "Water", None, 55],
        [None, "Milk", "Water"],
        [],
        ["ingredient", "Water", None, 2],
    ]
    merges = "".join(
        f'<mergeCell ref="{cells}"/>' for cells in ("A1:E1", "A3:A5", "E3:E5", "B4:B5", "Z9:Z99")
    )
    data = edited(
        workbook(Cards=rows), b"</sheetData>", f"</sheetData><mergeCells>{merges}</mergeCells>".encode()
    )
    orders = [king.Order("Tea", 55, ["Water"]), king.Order("Milk", 55, ["Water"])]
    assert loads_toml(convert(data)[0], king.Deck) == attrs.evolve(DECK, orders=orders)


def test_a_formula_is_its_result_and_is_refused_without_one(convert):
    data = workbook(Cards=[*ROWS[:4], ["ingredient", "Water", None, None, None, "=1+1"]])
    assert "cell F5: this formula has no result yet" in convert(data)[1]
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        empty = b"<v />" if b"<v />" in parts.read("xl/worksheets/sheet1.xml") else b"<v></v>"
    assert loads_toml(convert(edited(data, empty, b"<v>2</v>"))[0], king.Deck) == DECK


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(A=ROWS, B=ROWS), 'the sheets "A" and "B" both hold cards'),
        (
            lambda: workbook(A=[*ROWS, [], ["order", "X", 2.5, "Water"]]),
            "row 7, column price: expected a whole",
        ),
        (lambda: workbook(A=[*ROWS, ["order", "X", ROWS[1][-1], "Water"]]), 'number, not "2024-01-02"'),
        (lambda: workbook(A=[["nothing"]]), 'it needs the columns "kind" and "name"'),
        (lambda: b"kind,name", "this is not an .xlsx workbook"),
        (lambda: edited(workbook(A=ROWS), b"</sheetData>", b""), "this is not an .xlsx workbook"),
        (lambda: edited(workbook(A=ROWS), b"<sheetData>", b"<sheetData>" + b" " * 2**24), "limit of 8 MB"),
        (
            lambda: edited(
                workbook(A=ROWS), b"</sheetData>", b'<row><c r="XFD9"/></row>' * 999 + b"</sheetData>"
            ),
            "too large",
        ),
    ],
)
def test_a_bad_workbook_is_refused_with_the_cause(convert, make, message):
    assert message in convert(make())[1]


def test_a_written_workbook_has_numbers_as_numbers_and_names_as_text(convert):
    plain = ["=1+1", "007", "1/2", "#N/A", "TRUE", "@x", "-5", "珍珠"]
    orders = [king.Order(name, 5, ["Water"]) for name in [*plain, "'=x", "a_x000D_b", "a\x1bb"]]
    deck = attrs.evolve(DECK, orders=orders)
    data = convert(deck.to_csv().encode(), "cards.csv", "xlsx")[0]
    rows = list(openpyxl.load_workbook(io.BytesIO(data)).active)[1 : len(plain) + 1]
    assert [(row[1].value, row[1].data_type, row[2].value) for row in rows] == [
        (name, "s", 5) for name in plain
    ]
    assert loads_toml(convert(data)[0], king.Deck) == deck


def test_fly_s_deck_goes_to_a_workbook_and_back(convert):
    data = convert(fly.standard_deck().to_csv().encode(), "cards.csv", "xlsx")[0]
    assert loads_toml(convert(data)[0], fly.Deck) == fly.standard_deck()


def test_a_missing_extra_gives_the_install_command(convert, monkeypatch):
    data = workbook(Cards=ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    for _, err in (convert(data), convert(DECK.to_csv().encode(), "cards.csv", "xlsx")):
        assert 'pip install ".[design]" in a clone of bubblegames, or pip install openpyxl' in err
