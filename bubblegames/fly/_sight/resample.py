"""From a view back to a state, with the decks in a new order."""

from collections.abc import Iterable

from bubblegames._core.errors import InvalidInput, Problem, invalid
from bubblegames._core.faults import Faults, require
from bubblegames._core.rng import Rng
from bubblegames.fly._cards import Face
from bubblegames.fly._config import Config
from bubblegames.fly._rules.validate import check_meaning
from bubblegames.fly._sight.view import view as view_of
from bubblegames.fly._state import READY, Afloat, State, Stock
from bubblegames.fly._view import View

_MISFIT = "this is not a view of a game with this config"


def resample(config: Config, view: View, /, *, seed: int) -> State:
    """A random state that fits the view. Raises `InvalidInput` if no state of this config does."""
    require("config", config, Config)
    require("view", view, View)
    rng = Rng(seed, "fly")
    try:
        state = _rebuilt(config, view, rng)
        check_meaning(state)
        fits = view_of(state, None) == view
    except InvalidInput as error:
        raise InvalidInput([Problem("view", f"{_MISFIT}: {problem}") for problem in error.problems]) from None
    except (AttributeError, LookupError, TypeError):
        # Bots resample thousands of times, so a view's types are only looked at once something is wrong.
        faults = Faults()
        faults.types(view, View, "view")
        faults.raise_any()
        fits = False
    if not fits:
        raise invalid("view", _MISFIT)
    return state


def _rebuilt(config: Config, view: View, rng: Rng) -> State:
    if view.attack is None:
        raise invalid("attack", "one is always in play between steps")
    cards = config.deck._index
    slots = tuple(
        tuple([Afloat(item.card.id, item.depth) if item else None for item in f.slots]) for f in view.frogs
    )
    shop = tuple([Stock(bubble.card.id, bubble.damage) if bubble else None for bubble in view.shop])
    pending, bought = _ids(view.pending), _ids(view.bought)
    team_discards, event_discards = _ids(view.team.discards), _ids(view.events.discards)
    attack_discards = _ids(view.attacks.discards)

    held = [item.card for frog in slots for item in frog if item]
    team_deck, rng = _unseen(cards.starters + bought, [*held, *pending, *team_discards], rng)
    shop_deck, rng = _unseen(cards.shop_items, [*bought, *(stock.card for stock in shop if stock)], rng)
    event_deck, rng = _unseen(range(len(cards.events)), event_discards, rng)
    attack_deck, rng = _unseen(range(len(cards.attacks)), [view.attack.card.id, *attack_discards], rng)
    return State(
        config=config,
        current=view.current,
        phase=view.phase,
        timer=view.timer,
        hit_points=tuple([frog.hit_points for frog in view.frogs]),
        pondsters_defeated=view.pondsters_defeated,
        pondster_damage=view.pondster.damage if view.pondster else 0,
        damage=view.damage,
        shop_damage=view.shop_damage,
        bonus=view.bonus,
        slots=slots,
        statuses=tuple([item.status if item else READY for item in view.frogs[view.current].slots]),
        pending=pending,
        attack=Afloat(view.attack.card.id, view.attack.depth),
        shop=shop,
        bought=bought,
        shop_deck=shop_deck,
        team_deck=team_deck,
        team_discards=team_discards,
        event_deck=event_deck,
        event_discards=event_discards,
        attack_deck=attack_deck,
        attack_discards=attack_discards,
        rng=rng,
    )


def _ids(faces: tuple[Face, ...]) -> tuple[int, ...]:
    return tuple([face.id for face in faces])


def _unseen(cards: Iterable[int], seen: Iterable[int], rng: Rng) -> tuple[tuple[int, ...], Rng]:
    return rng.shuffled(sorted(set(cards).difference(seen)))
