"""A set of cards, and what makes one playable (F1, F2)."""

from collections.abc import Sequence
from functools import cache
from typing import Any, Final, TypeVar, cast, get_args

import attrs

from bubblegames._core.checks.faults import Faults
from bubblegames._core.files.documents import loads_toml
from bubblegames._core.files.marks import at_most, self_checked, typed_by_people
from bubblegames._core.files.sheets.decks import deck_from_csv, deck_to_csv
from bubblegames._core.limits import MAX_CARDS, MAX_NAME_LENGTH
from bubblegames._core.text.names import fold
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import Listed, lenient
from bubblegames.fly import _effects as fx
from bubblegames.fly._card_checks import MAX_PLAYERS as MAX_PLAYERS
from bubblegames.fly._card_checks import check_card, require_shallow
from bubblegames.fly._cards import Attack, Card, CardKind, Face, Hero, Item, PondEvent, Pondster, Tally, Task
from bubblegames.fly._describe import wording
from bubblegames.fly._effects import MAX_AMOUNT, Effect
from bubblegames.fly._sheet import NOTATIONS

T = TypeVar("T")

_PARTS: Final = frozenset(get_args(Card | Effect))
SLOTS: Final = 2
MIN_PLAYERS: Final = 2
_KINDS: Final = ("items", "events", "attacks", "pondsters", "heroes")


class Index:
    """What play looks up by card id, worked out once for a deck."""

    def __init__(self, deck: "Deck") -> None:
        faces = [_faces(getattr(deck, kind)) for kind in _KINDS]
        self.items, self.events, self.attacks, self.pondsters, self.heroes = faces
        self.faces = dict(zip(CardKind, faces, strict=True))
        tasks = [_tasks(kind, listed) for kind, listed in self.faces.items()]
        self.item_tasks, self.event_tasks, self.attack_tasks, self.pondster_tasks, _ = tasks
        self.hero_ids: dict[str | None, int] = {hero.name: hero.id for hero in self.heroes}
        self.costs = tuple(item.cost or 0 for item in deck.items)
        self.starters = tuple(card for card, cost in enumerate(self.costs) if not cost)
        self.shop_items = tuple(card for card, cost in enumerate(self.costs) if cost)
        self.targeted = {item.id for item in self.items if fx.needs_target(item.effects)}
        # The Pondsters with effects that do not wait for a moment.
        self.acting = {
            face.id for face in self.pondsters if not all(isinstance(e, fx.Ability) for e in face.effects)
        }
        cards = [face for listed in faces for face in listed]
        effects = [effect for face in cards for effect in face.effects]
        abilities = [effect for effect in effects if isinstance(effect, fx.Ability)]
        asking = [face.effects for face in cards[len(self.items) :]] + [each.effects for each in abilities]
        self.tallies = _tallies(self.faces)
        # Whether any card waits for a moment, or counts one.
        self.listens = bool(abilities or self.tallies)
        # Each different `OneOf`, and whether anything but an item's use asks for a frog.
        self.choices = tuple(dict.fromkeys(part for part in fx.parts(effects) if isinstance(part, fx.OneOf)))
        self.asks_for_frogs = any(map(fx.needs_target, [*asking, *map(fx.inner, self.choices)]))
        # Every effect is a deed that can be done as it is written.
        self.is_plain = all(map(_is_plain, effects))
        # The most that the deck's cards could take off one hit.
        self.armour = min(sum(_armour(a) for a in abilities if a.moment is fx.Moment.HIT), MAX_AMOUNT)
        self.digest = hash(tuple(deck.__getstate__().values()))


@typed_by_people
@self_checked
@attrs.frozen(kw_only=True, field_transformer=lenient)
class Deck:
    """All the cards of a game. Pondsters come in the order listed, and `heroes` are optional.

    A card with `copies` is listed that many times, so a card's id is always its index in its list.
    Raises `InvalidInput` with every fault, such as that no event shrinks the timer.
    """

    items: tuple[Item, ...] = attrs.field(converter=Listed[Item], metadata=at_most(MAX_CARDS))
    events: tuple[PondEvent, ...] = attrs.field(converter=Listed[PondEvent], metadata=at_most(MAX_CARDS))
    attacks: tuple[Attack, ...] = attrs.field(converter=Listed[Attack], metadata=at_most(MAX_CARDS))
    pondsters: tuple[Pondster, ...] = attrs.field(converter=Listed[Pondster], metadata=at_most(MAX_CARDS))
    heroes: tuple[Hero, ...] = attrs.field(default=(), converter=Listed[Hero], metadata=at_most(MAX_CARDS))
    _index: Index = attrs.field(init=False, eq=False, repr=False)

    @classmethod
    def from_csv(cls, data: str | bytes, *, source: str = "") -> "Deck":
        """The deck in a spreadsheet: one card a row, under a header row. A fault names its row and column."""
        return deck_from_csv(cls, data, NOTATIONS, source)

    def to_csv(self) -> str:
        """The deck as a spreadsheet, which `from_csv` reads back."""
        return deck_to_csv(self, NOTATIONS)

    def __attrs_post_init__(self) -> None:
        _check_deck(self)
        self.__setstate__({kind: _one_by_one(getattr(self, kind)) for kind in _KINDS})

    def __hash__(self) -> int:
        return self._index.digest

    def __getstate__(self) -> dict[str, tuple[Card, ...]]:
        return {kind: getattr(self, kind) for kind in _KINDS}

    def __setstate__(self, cards: dict[str, tuple[Card, ...]]) -> None:
        """The index is larger than the cards, so it is worked out again."""
        for kind in _KINDS:
            object.__setattr__(self, kind, cards[kind])
        object.__setattr__(self, "_index", Index(self))


@cache
def standard_deck() -> Deck:
    """The built-in 55 cards. The rulebook shows no card, so they are this library's own design."""
    from importlib.resources import files

    return loads_toml(files("bubblegames.fly").joinpath("standard.toml").read_bytes(), Deck)


def _check_deck(deck: Deck) -> None:
    for kind, cards in deck.__getstate__().items():
        for index, card in enumerate(cards[:MAX_CARDS] if type(cards) is tuple else ()):
            require_shallow(f"{kind}[{index}].effects", card)
    faults = Faults()
    faults.types(deck, Deck)
    typed = [kind for kind in _KINDS if faults.sound(kind)]
    for kind in typed:
        _check_cards(kind, getattr(deck, kind), faults)
    total = sum(card.copies for kind in typed for card in getattr(deck, kind) if 0 < card.copies <= MAX_CARDS)
    if total > MAX_CARDS:
        faults.add("", f"the deck has {total:,} cards; the limit is {MAX_CARDS:,}")
    if "items" in typed:
        starters = sum(max(item.copies, 1) for item in deck.items if item.cost is None)
        check_starters("items", starters, MIN_PLAYERS, faults)
    effects = [effect for event in deck.events for effect in event.effects] if "events" in typed else []
    if "events" in typed and not any(isinstance(e, fx.Shrink) and e.per is None for e in effects):
        faults.add("events", "no event shrinks the timer, so a game might never end (F2)")
    if deck.attacks == ():
        faults.add("attacks", "the Pondster needs at least one attack (F3)")
    if deck.pondsters == ():
        faults.add("pondsters", "the frogs need at least one Pondster to defeat (F3)")
    faults.raise_any()


def check_starters(path: str, starters: int, players: int, faults: Faults) -> None:
    if starters < SLOTS * players:
        needed = f"{players} frogs need {SLOTS * players} starter items, which are items with no cost"
        faults.add(path, f"{needed}, and the deck has {starters} (F3)")


def _check_cards(kind: str, cards: Sequence[Card], faults: Faults) -> None:
    first: dict[str, int] = {}
    for index, card in enumerate(cards):
        path = f"{kind}[{index}]"
        check_card(path, card, faults)
        # A setup names cards, so one name must mean one card.
        earlier = first.setdefault(fold(card.name), index) if len(card.name) <= MAX_NAME_LENGTH else index
        if earlier != index and _single(card, card.name) != _single(cards[earlier], card.name):
            faults.add(
                f"{path}.name", f"{shown(card.name)} already names a different card, {kind}[{earlier}]"
            )


def _single(card: Card, name: str) -> Card:
    """One copy of the card, under this spelling of its name. Most are, which saves 6% of making a deck."""
    is_one = card.copies == 1 and card.name == name
    return plain(card) if is_one else attrs.evolve(plain(card), name=name, copies=1)


def plain(part: T) -> T:
    """A card or an effect in the library's own classes, so that a subclass plays and saves as its parent."""
    if isinstance(part, tuple):
        return cast("T", tuple(map(plain, part)))
    if isinstance(part, str | int | None) or (type(part) in _PARTS and isinstance(part, fx.Repeatable)):
        return part  # Not rebuilding a deed saves 6% of making a deck.
    cls: Any = next(base for base in type(part).__mro__ if base in _PARTS)
    return cast("T", cls(**{f.name: plain(getattr(part, f.name)) for f in attrs.fields(cls) if f.init}))


def _one_by_one(cards: Sequence[Card]) -> tuple[Card, ...]:
    first: dict[str, Card] = {}
    listed: list[Card] = []
    for card in cards:
        listed += [first.setdefault(fold(card.name), _single(card, card.name))] * card.copies
    return tuple(listed)


def _is_plain(effect: Effect) -> bool:
    """Done once, with nothing to count. A `Strike` may end the game."""
    once = isinstance(effect, fx.Repeatable) and effect.times == 1
    return once and getattr(effect, "per", None) is None and type(effect) is not fx.Strike


def _armour(ability: fx.Ability) -> int:
    """The most that it takes off a hit, even as a hero that every frog plays."""
    cuts = [part for part in fx.parts(ability.effects) if type(part) is fx.Less]
    most = sum(MAX_AMOUNT if cut.per else cut.amount * cut.times for cut in cuts)
    most *= int(MAX_PLAYERS ** sum(type(part) is fx.ForEach for part in fx.parts(ability.effects)))
    return most * (1 if ability.who is fx.Who.CURRENT else MAX_PLAYERS)


def _tallies(faces: dict[CardKind, tuple[Face, ...]]) -> dict[object, Tally]:
    """F21: only what some card needs is kept. A count is its own key, and a card's own go by its place."""
    names: dict[object, tuple[str, str]] = {}
    printed = [(kind, face, effect) for kind in faces for face in faces[kind] for effect in face.effects]
    for kind, face, effect in printed:
        for part in fx.parts([effect]):
            names |= {count: (count.value, "") for count in fx.counts(part) if count in fx.TALLIED}
            if fx.has_counters(part):
                names[kind, face.id] = fx.Count.COUNTERS.value, face.name
            if isinstance(part, fx.Once):
                names[kind, face.id, getattr(effect, "moment", None), part] = f"once_a_{part.per}", face.name
    return {key: Tally(index, *name) for index, (key, name) in enumerate(names.items())}


def _tasks(kind: CardKind, faces: Sequence[Face]) -> list[list[Task]]:
    """A card's own effects, by its id and the frog that meets them."""
    return [[Task(kind, face, face.effects, frog) for frog in range(MAX_PLAYERS)] for face in faces]


def _faces(cards: Sequence[Card]) -> tuple[Face, ...]:
    return tuple(
        Face(index, card.name, getattr(card, "depth", None), card.effects, wording(card), card.text, card.art)
        for index, card in enumerate(cards)
    )
