"""Hypothesis strategies for BubbleFly."""

from hypothesis import strategies as st

from bubblegames import fly

_NAMES = ("Pebble", "珍珠奶茶", "Crème", '</text><script>"a,b"')
_MOST_PLAYERS = 4
_DEPTHS = st.sampled_from(fly.Depth)
_AMOUNTS = st.integers(1, 4)
_WHO = st.sampled_from(fly.Who)
_ANY_CARD_EFFECTS: st.SearchStrategy[fly.Effect] = st.one_of(
    st.builds(fly.Hurt, _AMOUNTS, _WHO),
    st.builds(fly.Gain, _AMOUNTS, _WHO),
    st.builds(fly.Recover, _AMOUNTS),
    st.builds(fly.Sink, _WHO),
    st.builds(fly.Lift, _WHO),
    st.builds(fly.Boost, _AMOUNTS),
    st.builds(fly.Weaken, _AMOUNTS),
    st.just(fly.Shrink()),
)
_ITEM_EFFECTS: st.SearchStrategy[fly.Effect] = st.one_of(
    st.builds(fly.ShopDamage, _AMOUNTS), st.builds(fly.Heal, _AMOUNTS), _ANY_CARD_EFFECTS
)


def fly_decks() -> st.SearchStrategy[fly.Deck]:
    """Small custom decks that suit any number of frogs.

    Their Pondsters are weak, their shops cheap and their piles short, so that random play buys the shop
    out, reshuffles every deck, meets the later Pondsters and sometimes wins.
    """
    return _decks(_MOST_PLAYERS)


@st.composite
def fly_configs(draw: st.DrawFn) -> fly.Config:
    """Configs for two to four frogs, with the built-in deck or one that may barely cover the deal."""
    players = draw(st.integers(2, _MOST_PLAYERS))
    return fly.Config(
        players=players,
        first=draw(st.integers(0, players - 1)),
        hit_points=draw(st.sampled_from((10, 4, 1))),
        timer=draw(st.sampled_from((8, 12, 2))),
        deck=draw(st.builds(fly.standard_deck) | _decks(players)),
    )


@st.composite
def _items(draw: st.DrawFn, name: str, cost: int | None, copies: int) -> fly.Item:
    damage = draw(st.sampled_from((3, 1, 6, 0)))
    extras = draw(st.lists(_ITEM_EFFECTS, min_size=0 if damage else 1, max_size=2))
    effects = [fly.Damage(damage), *extras] if damage else extras
    return fly.Item(name, draw(_DEPTHS), effects, cost=cost, copies=copies)


@st.composite
def _decks(draw: st.DrawFn, players: int) -> fly.Deck:
    # Copies of a few starters keep the draws cheap.
    names = _NAMES[: draw(st.integers(1, len(_NAMES)))]
    starters = 2 * players + draw(st.integers(0, 3))
    items = [
        draw(_items(name, None, len(range(index, starters, len(names))))) for index, name in enumerate(names)
    ]
    costs = draw(st.lists(_AMOUNTS, max_size=4))
    items += [draw(_items(f"Ware {index}", cost, 1)) for index, cost in enumerate(costs)]
    maybe_effects = st.lists(_ANY_CARD_EFFECTS, max_size=2)
    weather: list[list[fly.Effect]] = [[fly.Shrink()], [], *draw(st.lists(maybe_effects, max_size=3))]
    attacks = draw(
        st.lists(
            st.tuples(_DEPTHS, st.lists(_ANY_CARD_EFFECTS, min_size=1, max_size=2)), min_size=1, max_size=3
        )
    )
    pondsters = draw(st.lists(st.tuples(_AMOUNTS, maybe_effects), min_size=1, max_size=4))
    return fly.Deck(
        items=items,
        events=[fly.PondEvent(f"Event {index}", effects) for index, effects in enumerate(weather)],
        attacks=[fly.Attack(f"Attack {index}", *card) for index, card in enumerate(attacks)],
        pondsters=[fly.Pondster(f"Pondster {index}", *card) for index, card in enumerate(pondsters)],
    )
