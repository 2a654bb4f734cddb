"""Hypothesis strategies for BubbleFly."""

from typing import Any, get_args

import attrs
from hypothesis import strategies as st

from bubblegames import fly
from bubblegames.fly._card_checks import OF_NO_FROG, OF_THIS_CARD, WITH_AMOUNT
from bubblegames.fly._effects import Deed

_NAMES = ("Pebble", "珍珠奶茶", "Crème", '</text><script>"a,b"')
_MOST_PLAYERS = 4
_DEPTHS = st.sampled_from(fly.Depth)
_AMOUNTS = st.integers(1, 4)
_WHO = st.sampled_from([who for who in fly.Who if who is not fly.Who.THAT])
_COUNTS = [count for count in fly.Count if count not in (fly.Count.AMOUNT, fly.Count.DROPS_LEFT)]
_PLAIN = [deed for deed in get_args(Deed) if deed not in (fly.More, fly.Less, fly.Drop)]
_TIMES = st.sampled_from((1, 1, 1, 2))
# Without `extended`, cards have only the rulebook's keywords, on which users' invariants may rely.
_SOME_FROGS = st.sampled_from((fly.Who.CURRENT, fly.Who.OTHERS, fly.Who.ALL))
_KEYWORDS: st.SearchStrategy[fly.Effect] = st.one_of(
    *(st.builds(kind, _AMOUNTS, _SOME_FROGS) for kind in (fly.Hurt, fly.Gain)),
    *(st.builds(kind, _AMOUNTS) for kind in (fly.Recover, fly.Boost, fly.Weaken)),
    *(st.builds(kind, _SOME_FROGS) for kind in (fly.Sink, fly.Lift)),
    st.just(fly.Shrink()),
)
_ITEM_KEYWORDS = st.builds(fly.ShopDamage, _AMOUNTS) | st.builds(fly.Heal, _AMOUNTS) | _KEYWORDS


def fly_decks(*, extended: bool = True) -> st.SearchStrategy[fly.Deck]:
    """Small custom decks that suit any number of frogs.

    Their Pondsters are weak, their shops cheap and their piles short, so that random play buys the shop
    out, reshuffles every deck, meets the later Pondsters and sometimes wins. If `extended`, their cards also
    use conditions, abilities and every other part of the card language, and some decks have heroes.
    """
    return _decks(_MOST_PLAYERS, extended)


@st.composite
def fly_configs(draw: st.DrawFn, *, extended: bool = True) -> fly.Config:
    """Configs for two to four frogs, with the built-in deck or one that may barely cover the deal.

    If `extended`, the decks are those of `fly_decks(extended=True)`, and their heroes are seated.
    """
    players = draw(st.integers(2, _MOST_PLAYERS))
    deck = draw(st.builds(fly.standard_deck) | _decks(players, extended))
    heroes = st.sampled_from([*(hero.name for hero in deck.heroes), None])
    return fly.Config(
        players=players,
        first=draw(st.integers(0, players - 1)),
        hit_points=draw(st.sampled_from((10, 4, 1))),
        timer=draw(st.sampled_from((8, 12, 2))),
        deck=deck,
        heroes=[draw(heroes) for _ in range(players)] if deck.heroes else (),
    )


@st.composite
def _deed(draw: st.DrawFn, card: type, moment: fly.Moment | None, would: bool) -> Deed:
    """Any deed that may stand on this kind of card, at this moment. Its keywords follow from its fields."""
    kinds = [fly.Less, fly.More] * 6 * would + _PLAIN + [fly.Drop] * (card is fly.Item)
    kind: Any = draw(st.sampled_from(kinds))
    that = st.just(fly.Who.THAT) if moment and moment not in OF_NO_FROG else st.nothing()
    choices: dict[str, st.SearchStrategy[Any]] = {
        "times": _TIMES,
        "amount": st.just(1) if kind is fly.Shrink else _AMOUNTS,
        "per": st.sampled_from([None] * 3 * len(_COUNTS) + [*_counts(card, moment)]),
        "who": _WHO | that,
    }
    deed: Deed = kind(**{name: draw(choices[name]) for name in attrs.fields_dict(kind)})
    return deed


def _counts(card: type, moment: fly.Moment | None) -> list[fly.Count]:
    return (
        _COUNTS + [fly.Count.AMOUNT] * (moment in WITH_AMOUNT) + [fly.Count.DROPS_LEFT] * (card is fly.Item)
    )


@st.composite
def _answer(
    draw: st.DrawFn, card: type, moment: fly.Moment | None = None, would: bool = False
) -> Deed | fly.If:
    """A deed, or now and then an `If`."""
    deeds = _deed(card, moment, would)
    if draw(st.integers(0, 4)) < 4:
        return draw(deeds)
    count, bound = (
        draw(st.sampled_from(_counts(card, moment))),
        draw(st.sampled_from(("at_most", "at_least"))),
    )
    return fly.If(count, [draw(deeds)], draw(st.lists(deeds, max_size=1)), **{bound: draw(_AMOUNTS)})


@st.composite
def _ability(draw: st.DrawFn, card: type) -> fly.When | fly.Would:
    would, stays = draw(st.booleans()), card in (fly.PondEvent, fly.Hero)
    moments = WITH_AMOUNT if would else [m for m in fly.Moment if not (stays and m in OF_THIS_CARD)]
    moment = draw(st.sampled_from(moments))
    whom = ("current", "all", "weakest", "others" if card in (fly.Item, fly.Hero) else "strongest")
    who = "current" if moment in OF_NO_FROG else draw(st.sampled_from(whom))
    effects = draw(st.lists(_answer(card, moment, would), min_size=1, max_size=2))
    return fly.Would(moment, effects, who) if would else fly.When(moment, effects, who)


def _effects(card: type, extended: bool, least: int = 0) -> st.SearchStrategy[list[fly.Effect]]:
    if extended:
        return st.lists(_ability(card) if card is fly.Hero else _answer(card) | _ability(card), max_size=2)
    return st.lists(_ITEM_KEYWORDS if card is fly.Item else _KEYWORDS, min_size=least, max_size=2)


@st.composite
def _items(draw: st.DrawFn, name: str, cost: int | None, copies: int, extended: bool) -> fly.Item:
    damage = draw(st.sampled_from((3, 1, 6, 0)))
    extras = draw(_effects(fly.Item, extended, least=0 if damage else 1))
    effects = [fly.Damage(damage), *extras] if damage else extras
    return fly.Item(name, draw(_DEPTHS), effects, cost=cost, copies=copies)


@st.composite
def _decks(draw: st.DrawFn, players: int, extended: bool) -> fly.Deck:
    # Copies of a few starters keep the draws cheap.
    names = _NAMES[: draw(st.integers(1, len(_NAMES)))]
    starters = 2 * players + draw(st.integers(0, 3))
    items = [
        draw(_items(name, None, len(range(index, starters, len(names))), extended))
        for index, name in enumerate(names)
    ]
    costs = draw(st.lists(_AMOUNTS, max_size=4))
    items += [draw(_items(f"Ware {index}", cost, 1, extended)) for index, cost in enumerate(costs)]
    weather: list[list[fly.Effect]] = [
        [fly.Shrink()],
        [],
        *draw(st.lists(_effects(fly.PondEvent, extended), max_size=3)),
    ]
    attacks = draw(
        st.lists(st.tuples(_DEPTHS, _effects(fly.Attack, extended, least=1)), min_size=1, max_size=3)
    )
    pondsters = draw(st.lists(st.tuples(_AMOUNTS, _effects(fly.Pondster, extended)), min_size=1, max_size=4))
    hero = st.tuples(st.sampled_from((None, 12, 2)), _effects(fly.Hero, extended))
    heroes = draw(st.lists(hero, min_size=1, max_size=2)) if extended else []
    return fly.Deck(
        items=items,
        events=[fly.PondEvent(f"Event {index}", effects) for index, effects in enumerate(weather)],
        attacks=[fly.Attack(f"Attack {index}", *card) for index, card in enumerate(attacks)],
        pondsters=[fly.Pondster(f"Pondster {index}", *card) for index, card in enumerate(pondsters)],
        heroes=[fly.Hero(f"Hero {index}", *card) for index, card in enumerate(heroes)],
    )
