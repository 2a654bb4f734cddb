"""Hypothesis strategies for BubbleFly."""

from functools import cache
from typing import Any, get_args

import attrs
from hypothesis import strategies as st

from bubblegames import fly
from bubblegames.fly._card_checks import MAX_PLAYERS, OF_NO_FROG, OF_THIS_CARD, UNCAUSED, WITH_AMOUNT
from bubblegames.fly._effects import BOUNDS, Deed, Part, offers_choice

_NAMES = ("Pebble", "珍珠奶茶", "Crème", '</text><script>"a,b"')
_DEPTHS = st.sampled_from(fly.Depth)
_AMOUNTS = st.integers(1, 4)
_COUNTS = [count for count in fly.Count if count not in ("amount", "drops_left", "roll")]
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
    return _decks(MAX_PLAYERS, extended)


def fly_configs(*, extended: bool = True) -> st.SearchStrategy[fly.Config]:
    """Configs for two to four frogs, with the built-in deck or one that may barely cover the deal.

    If `extended`, the decks are those of `fly_decks(extended=True)`, and their heroes are seated.
    """
    return _configs(extended)


@cache
@st.composite
def _configs(draw: st.DrawFn, extended: bool) -> fly.Config:
    players = draw(st.integers(2, MAX_PLAYERS))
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
def _part(draw: st.DrawFn, card: type, moment: fly.Moment | None = None, *around: type) -> Part:
    """Any part that may stand on this kind of card, at this moment. Its keywords follow from its fields."""
    changes = [fly.Less] * 6 + [fly.More] * 6 * (moment is not fly.Moment.SPLASH)
    kinds = changes * (fly.Would in around) + _PLAIN + [fly.Drop] * (card is fly.Item)
    # One `ForEach` at a time, with no repeats, keeps a card within its limit.
    forms = [fly.If, fly.Roll, fly.Once] + [fly.ForEach] * (fly.ForEach not in around)
    forms += [fly.OneOf] * {fly.OneOf, fly.Would}.isdisjoint(around)
    kind: Any = draw(st.sampled_from(forms if len(around) < 3 and draw(st.integers(0, 3)) == 3 else kinds))
    counts = _COUNTS + [fly.Count.AMOUNT] * (moment in WITH_AMOUNT)
    counts += [fly.Count.DROPS_LEFT] * (card is fly.Item) + [fly.Count.ROLL] * 9 * (fly.Roll in around)
    unfit = ["that"] * (moment in (None, *OF_NO_FROG))
    unfit += ["chosen"] * (kind is fly.ForEach and fly.Would in around)
    inner, count = st.tuples(_part(card, moment, *around, kind)), st.sampled_from(counts)
    pers: list[str | None] = ["turn", "game"] if kind is fly.Once else [*[None] * 3 * len(counts), *counts]
    bound = draw(st.sampled_from([*BOUNDS])) if issubclass(kind, fly.If) else ""
    choices: dict[str, st.SearchStrategy[Any]] = {
        "times": st.just(1) if fly.ForEach in around else _TIMES,
        "amount": st.just(1) if kind is fly.Shrink else _AMOUNTS,
        "per": st.sampled_from(pers),
        "who": st.sampled_from([who for who in fly.Who if who not in unfit]),
        "count": count,
        bound: count if bound.endswith("than") else _AMOUNTS | count,
        "sides": st.integers(4, 6),
        "effects": inner,
        "then": inner,
        "options": st.tuples(inner, st.sampled_from([(fly.Strike(5),)] + [()] * (fly.Once not in around))),
        "otherwise": st.sampled_from(((), (fly.Hurt(1),), (fly.Strike(1),))),
    }
    names = [field.name for field in attrs.fields(kind) if field.init and field.name in choices]
    part: Part = kind(**{name: draw(choices[name]) for name in names})
    return part


@st.composite
def _ability(draw: st.DrawFn, card: type) -> fly.When | fly.Would:
    form: type[fly.When | fly.Would] = fly.Would if draw(st.booleans()) else fly.When
    moments = [m for m in fly.Moment if not (card in (fly.PondEvent, fly.Hero) and m in OF_THIS_CARD)]
    moment = draw(st.sampled_from(moments if form is fly.When else [*WITH_AMOUNT, fly.Moment.SPLASH]))
    whom = ("current", "all", "weakest", "others" if card in (fly.Item, fly.Hero) else "strongest")
    who = "current" if moment in OF_NO_FROG else draw(st.sampled_from(whom))
    by = None if moment in UNCAUSED else draw(st.sampled_from([None] * 10 + [*fly.CardKind]))
    effects = st.lists(_part(card, moment, form), min_size=1, max_size=2).map(_choice_last)
    return form(moment, draw(effects), who, by=by)


def _choice_last(effects: list[Any]) -> list[Any]:
    return effects[:1] if effects and offers_choice(effects[0]) else effects


def _effects(card: type, extended: bool, least: int = 0) -> st.SearchStrategy[list[fly.Effect]]:
    if extended:
        effect = _ability(card) if card is fly.Hero else _part(card) | _ability(card)
        return st.lists(effect, max_size=2).map(_choice_last)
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
