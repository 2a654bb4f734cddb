"""`bubblegames print` and `bubblegames show --svg`."""

import re
from collections import Counter
from xml.etree import ElementTree

import attrs
import pytest

from bubblegames import dropper, dumps, fly, king
from bubblegames.__main__ import main
from bubblegames.table import new_table

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, value=None):
        if value is not None:
            (tmp_path / "mine.json").write_text(dumps(value))
        return main(arguments.split()), *capsys.readouterr()

    return run


def pages(html):
    return [ElementTree.fromstring(page) for page in re.findall("<svg.*</svg>", html)]


def cards(html):
    return [card for page in pages(html) for card in page.iterfind(".//*[@class='card']")]


def squeezed(text):
    return "".join(text.split())


def words(card):
    return squeezed("".join(text.text or "" for text in card.iter(f"{SVG}text")))


def places(element, x=0.0, y=0.0, scale=1.0):
    """Each element under this one, with its origin on the page."""
    if moved := re.match(r"translate\((\S+) (\S+)\)(?: scale\((\S+)\))?", element.get("transform", "")):
        x, y, scale = x + scale * float(moved[1]), y + scale * float(moved[2]), scale * float(moved[3] or 1)
    yield element, x, y
    for child in element:
        yield from places(child, x, y, scale)


def test_every_copy_of_every_king_card_is_printed_with_its_price_and_recipe(run):
    deck, printed = king.standard_deck(), Counter(map(words, cards(run("print king")[1])))
    assert printed.total() == 30 + 105 + 4
    assert all(printed[squeezed(f"Ingredient {each.name}")] == each.count for each in deck.ingredients)
    assert printed[squeezed("Order $55 Bubble Tea Black Tea Milk Pearls Ice")] == 1
    assert sum(card.startswith("Delivery") for card in printed) == sum(o.delivery for o in deck.orders)
    assert printed[squeezed("Picky Customer Food Critic Wants Lemon")] == 1


def test_every_copy_of_every_fly_card_is_printed_with_all_that_play_needs(run):
    nuke = fly.Item("Nuke", "deep", [fly.Damage(12)], cost=2, copies=3, text="Boom.")
    deck = fly.standard_deck()
    deck = attrs.evolve(deck, items=(*deck.items, nuke), heroes=[fly.Hero("Sir Hop", 12)])
    printed = Counter(map(words, cards(run("print mine.json", deck)[1])))
    assert printed.total() == 55 + 3 + 1
    assert printed[squeezed("Shop item Cost 2 Nuke Depth: Deep 12 damage. Boom.")] == 3
    assert printed[squeezed("Hero Sir Hop 12 HP.")] == 1
    assert any(card.startswith(squeezed("Pondster 2 15 HP Duchess Leech")) for card in printed)


@pytest.mark.parametrize(("paper", "width", "height"), [("A4", 595, 841), ("letter", 612, 792)])
def test_nine_poker_cards_lie_edge_to_edge_in_the_middle_of_the_paper(run, paper, width, height):
    html = run(f"print fly --paper {paper}")[1]
    assert f"size:{paper.lower()};" in html
    assert f"width:{width}pt;height:{height}pt" in html
    assert len(pages(html)) == 7
    corners = [(x, y) for each, x, y in places(pages(html)[0]) if each.get("class") == "card"]
    steps = (-1.5, -0.5, 0.5)
    assert corners == [(width / 2 + x * 2.5 * 72, height / 2 + y * 3.5 * 72) for y in steps for x in steps]


def test_the_longest_text_is_whole_and_on_its_card_and_stays_text(run):
    names = [f"<b>{number} & </svg>".ljust(200, "W") for number in range(20)]
    deck = king.standard_deck()
    deck = king.Deck(
        [king.Order("珍" * 200, 1_000_000, names), *deck.orders],
        [*deck.ingredients, *map(king.Ingredient, names)],
        groups=[king.Group("Any Tea", ["Black Tea", "Green Tea"])],
    )
    status, html, err = run("print mine.json", deck)
    longest, *_, reminder = cards(html)
    assert words(longest) == squeezed(f"Order $1000000 {'珍' * 200} {''.join(names)}")
    assert words(reminder) == squeezed("Reminder Any Tea Any one of: Black Tea, Green Tea")
    assert all(y + float(each.get("y")) < 245 for each, _, y in places(longest) if each.tag == f"{SVG}text")
    assert (status, "<b>" in html, err.count("has so much text")) == (0, False, 1)


def test_a_deck_too_small_to_deal_is_printed(run):
    deck = king.Deck([king.Order("Tea", 5, ["Water"])], [king.Ingredient("Water", 2)])
    assert len(cards(run("print mine.json", deck)[1])) == 3


def test_a_game_without_cards_is_not_printed(run):
    assert run("print dropper") == (1, "", "only the cards of Bubble King and BubbleFly can be printed\n")


def test_show_draws_a_level(run):
    level = dropper.levels()[11]
    picture = dropper.svg(
        dropper.view(dropper.new(dropper.Config(mode="campaign", level=level), seed=0), None)
    )
    assert run("show 12 --svg") == run("show mine.json --svg", level) == (0, f"{picture}\n", "")


def test_show_draws_the_last_position_as_one_viewer_sees_it(run):
    table = new_table(king, king.Config(), seed=1, names=["Ann"]).submit(0, king.Pick(0, 5))
    assert run("show mine.json --svg --player 0", table)[1] == f"{table.svg(0)}\n"
    spectator = king.svg(king.view(table.record.state, None))
    assert run("show mine.json --svg", table.record)[1] == f"{spectator}\n"
