"""Events as sentences, and actions as commands."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise
from textwrap import shorten
from types import MappingProxyType
from typing import Final, assert_never

import attrs

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import misfit
from bubblegames._core.text.commands import Card, Command, DeckNames, Part, parse_command, require_action
from bubblegames._core.text.names import likeness, snake_case
from bubblegames._core.text.phrases import Phrase, name_of, worded
from bubblegames._core.text.quoting import printable
from bubblegames.fly import _events as ev
from bubblegames.fly._actions import Action, Choose, Discard, Draw, EndTurn, Equip, Hit, Pick, Reveal, Use
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._config import Config
from bubblegames.fly._deck import standard_deck
from bubblegames.fly._describe import option_words
from bubblegames.fly._sight.advance import require_event
from bubblegames.fly._view import View

SEAT_WORD: Final = "Frog"
_LONGEST_OPTION: Final = 200

SENTENCES: Final[Mapping[str, str]] = MappingProxyType(
    {
        "fly.turn_began": "It is {player}'s turn.",
        "fly.phase_began": "The turn moves on to the {phase} phase.",
        "fly.turn_ended": "{player}'s turn ends.",
        "fly.turn_ended.unspent": "{player}'s turn ends, and {unspent} damage is lost.",
        "fly.reshuffled.team": "The team's discards are shuffled into a deck of {count}.",
        "fly.reshuffled.events": "The pond events are shuffled into a deck of {count}.",
        "fly.reshuffled.attacks": "The attacks are shuffled into a deck of {count}.",
        "fly.event_revealed": "{player} reveals {card}.",
        "fly.attack_dropped": "{pondster} attacks with {card}.",
        "fly.attack_discarded": "{card} is used up.",
        "fly.attack_placed": "The next attack is {card}, at the {depth} level.",
        "fly.pondster_acted": "{card} acts.",
        "fly.item_drawn": "{player} draws {card}.",
        "fly.item_equipped": "{player} equips {card}.",
        "fly.item_discarded": "{player} discards {card}.",
        "fly.item_used": "{player} uses {card}.",
        "fly.item_used.target": "{player} uses {card} on {target}.",
        "fly.item_sank": "{player}'s {card} sinks to the {depth} level.",
        "fly.item_sank.pond": "{player}'s {card} sinks into the pond.",
        "fly.item_lifted": "{player}'s {card} rises to the {depth} level.",
        "fly.damage_gained": "{player} gains {amount} damage, and has {pool} to spend.",
        "fly.damage_gained.shop": "{player} gains {amount} shop damage, and has {pool} to spend.",
        "fly.damage_spent": "{player} spends {amount} damage, and has {pool} left.",
        "fly.damage_spent.shop": "{player} spends {amount} shop damage, and has {pool} left.",
        "fly.bonus_changed.more": "Items deal {bonus} more this turn.",
        "fly.bonus_changed.less": "Items deal {bonus} less this turn.",
        "fly.bonus_changed.none": "Items deal their usual damage again.",
        "fly.frog_hurt": "{player} loses {amount} HP, and has {hit_points} left.",
        "fly.frog_healed": "{player} gains {amount} HP, and has {hit_points}.",
        "fly.splashed": "SPLASH! {player} falls into the pond.",
        "fly.revived": "{player} climbs back out with {hit_points} HP.",
        "fly.timer_shrank": "The timer shrinks by {amount}, to {timer}.",
        "fly.pondster_hit": "{player} hits {pondster} for {amount}, leaving it {left} HP.",
        "fly.pondster_recovered": "{pondster} recovers {amount} HP, and has {left}.",
        "fly.pondster_defeated": "{player} defeats {card}!",
        "fly.pondster_arrived": "{card} takes the lily pad, with {hit_points} HP.",
        "fly.shop_hit": "{player} hits {card} in the shop for {amount}.",
        "fly.item_popped": "{player} pops {card} out of its bubble.",
        "fly.shop_refilled": "{card} floats into the shop, at a cost of {cost}.",
        "fly.timer_grew": "The timer grows by {amount}, to {timer}.",
        "fly.card_reacted": "{card} takes effect.",
        "fly.card_intervened.more": "{card} adds {change} to what comes next.",
        "fly.card_intervened.less": "{card} takes {change} off what comes next.",
        "fly.card_intervened.none": "{card} steps in.",
        "fly.frog_chosen": "{player} chooses {target} for {card}.",
        "fly.turn_paused": "The turn waits until the cards are equipped or discarded.",
        "fly.turn_paused.choice": "{player} must choose a frog for {card}.",
        "fly.turn_paused.option": "{player} has a choice to make for {card}.",
        "fly.option_picked": "{player} takes option {option} of {card}.",
        "fly.turn_resumed": "The turn goes on.",
        "fly.card_rolled": "{player} rolls {number} for {card}.",
        "fly.card_rolled.heads": "{player} flips heads for {card}.",
        "fly.card_rolled.tails": "{player} flips tails for {card}.",
        "fly.tallied": "The cards keep count.",
        "fly.item_retrieved": "{player} takes {card} from the discard pile.",
        "fly.item_moved": "{player} gives {card} to {target}.",
        "fly.item_moved.swap": "{player} trades {card} for {target}'s {other}.",
        "fly.item_moved.own": "{player} moves {card} to slot {target_slot}.",
        "fly.game_ended.won": "The frogs win: the fly is theirs!",
        "fly.game_ended.lost": "The frogs lose: the bubble popped.",
    }
)
_BOOKKEEPING: Final = (
    "fly.phase_began",
    "fly.damage_spent",
    "fly.damage_spent.shop",
    "fly.turn_ended",
    "fly.turn_paused",
    "fly.turn_resumed",
    "fly.tallied",
)


def narrate(view: View, event: ev.Event, /, *, names: Sequence[str] = ()) -> Phrase:
    """The event as a sentence. `view` is the one just before it, and `names` are the players', by seat."""
    require_event(view, event)
    name_of(0, names)  # Bad names are refused also for an event that needs none.
    case, extra = _case(view, event)
    key = f"fly.{snake_case(type(event).__name__)}.{case}".rstrip(".")
    args: dict[str, str | int] = {}
    for field, part in dict(attrs.asdict(event, recurse=False), **extra).items():
        if f"{{{field}}}" in SENTENCES[key]:
            is_frog = field in ("player", "target")
            args[field] = (
                name_of(part, names, SEAT_WORD) if is_frog else part.name if isinstance(part, Face) else part
            )
    return worded(SENTENCES, key, bookkeeping=key in _BOOKKEEPING, **args)


def _case(view: View, event: ev.Event) -> tuple[str, dict[str, Face | int]]:
    """Which of an event's sentences fits, and what it needs beyond the event's fields."""
    match event:
        case ev.TurnEnded(unspent=unspent) if unspent:
            return "unspent", {}
        case ev.Reshuffled(deck):
            return deck, {}
        case ev.ItemUsed(target=int()):
            return "target", {}
        case ev.ItemSank(depth=None):
            return "pond", {}
        case ev.DamageGained(shop_only=True) | ev.DamageSpent(shop_only=True):
            return "shop", {}
        case ev.BonusChanged(bonus=bonus):
            return _direction(bonus), {"bonus": abs(bonus)}
        case ev.CardIntervened(change=change):
            return _direction(change), {"change": abs(change)}
        case ev.TurnPaused(tasks) if tasks and not view.pending:
            case, player = ("option", tasks[0].player) if tasks[0].options else ("choice", view.current)
            return case, {"player": player, "card": tasks[0].card}
        case ev.CardRolled(sides=2, number=number):
            return "heads" if number == 2 else "tails", {}
        case ev.ItemMoved(player=player, target=target, other=other):
            return "own" if player == target else "swap" if other else "", {}
        case ev.GameEnded(outcome):
            return "won" if outcome.winners else "lost", {}
        case ev.AttackDropped() | ev.PondsterHit() | ev.PondsterRecovered():
            if not (pad := view.pondster):
                raise misfit(event)
            return "", {"pondster": pad.card, "left": pad.hit_points - getattr(event, "damage", 0)}
    return "", {}


def _direction(change: int) -> str:
    return "more" if change > 0 else "less" if change else "none"


def command(view: View, action: Action, /) -> str:
    """The action as a person would type it, such as `equip Reed Spear in slot 0, discarding Thorn Pick`."""
    require("view", view, View)
    require_action(action, Action)
    say = partial(Command, deck=partial(_deck_names, view))
    mats = [frog.slots for seat, frog in enumerate(view.frogs) if seat == action.player]
    held = {slot: item for slots in mats for slot, item in enumerate(slots) if item}
    cards = {slot: Card("item", item.card.name, item.card.name) for slot, item in held.items()}
    match action:
        case Reveal():
            return say("reveal")
        case Draw():
            return say("draw")
        case Equip(_, item, slot):
            parts = [Part("{}", _item(view, item, view.pending)), Part("in slot {}", slot)]
            if slot in held:
                parts.append(Part(", discarding {}", cards[slot], labelled=True))
            return say("equip", *parts)
        case Discard(_, item):
            return say("discard", Part("{}", _item(view, item, view.pending)))
        case Use(_, slot, target):
            unclear = slot not in held or _alike(item.card for item in held.values())
            parts = [Part("{}", cards.get(slot, Card("item", "", "the item", ("the item",))))]
            parts.append(Part("in slot {}", slot, labelled=True, written=unclear))
            if target is not None:
                parts.append(Part("on frog {}", target))
            if slot in held and held[slot].depth is Depth.DEEP:
                parts.append(Part(", discarding {}", "it", labelled=True))
            return say("use", *parts)
        case Hit(_, amount, shop):
            return say("hit", Part("{}", _target(view, shop)), Part("for {}", amount))
        case Choose(_, target):
            return say("choose", Part("frog {}", target))
        case Pick(_, option):
            offered = view.tasks and option in range(len(view.tasks[0].options))
            words = option_words(view.tasks[0], option, view.current) if offered else ""
            gloss = Part(", {}", shorten(words, _LONGEST_OPTION), labelled=True, written=bool(words))
            return say("pick", Part("option {}", option), gloss)
        case EndTurn():
            return say("end turn")
        case _:
            assert_never(action)


def parse(view: View, legal: Sequence[Action], text: str, /) -> Action:
    """The one of `legal` that a typed command means. Raises `InvalidInput`, with the nearest commands."""
    return parse_command(command, view, legal, text, kinds=Action)


def _target(view: View, shop: int | None) -> Card:
    """What a `Hit` hits."""
    pondster = [view.pondster.card] if view.pondster else []
    targets = [*pondster, *(bubble.card for bubble in view.shop if bubble)]
    if shop is not None:
        return _item(view, shop, targets)._replace(kind="target")
    name = pondster[0].name if pondster else ""
    text = name if name and not _alike(targets) else "the Pondster"
    return Card("target", name, text, ("the Pondster", "Pondster"))


def _item(view: View, item: int, among: Sequence[Face]) -> Card:
    """An item by name, and by id too unless it is clearly one `among` those that the verb can take."""
    face, number = _items_in_sight(view).get(item), f"#{item}"
    name = face.name if face else ""
    clear = face in among and not _alike(among)
    return Card("item", name, name if clear else f"{name} {number}".lstrip(), (number,))


def _items_in_sight(view: View) -> dict[int, Face]:
    placed = [*view.shop, *(item for frog in view.frogs for item in frog.slots)]
    faces = [*view.pending, *view.team.discards, *(item.card for item in placed if item)]
    return {face.id: face for face in faces}


def _deck_names(view: View, config: Config | None) -> DeckNames:
    """A view does not list the deck, so without a config only the built-in one is known, by its looks."""
    deck = config.deck if config else standard_deck()
    items, pondsters = [item.name for item in deck.items], [pondster.name for pondster in deck.pondsters]
    seen = {item: face.name for item, face in _items_in_sight(view).items()}
    fits = (
        len(seen) + view.team.count + view.shop_deck_count == len(items)
        and seen.items() <= dict(enumerate(items)).items()
        and (not view.pondster or view.pondster.card.name in pondsters)
    )
    return {"item": items, "target": items + pondsters} if config or fits else {}


def _alike(cards: Iterable[Face]) -> bool:
    """Whether one card's name is another's, or is its first words."""
    names = sorted(likeness(printable(card.name)).replace(",", " ") + " " for card in cards)
    return any(later.startswith(name) for name, later in pairwise(names))
