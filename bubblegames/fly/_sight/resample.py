"""From a view back to a state, with the decks in a new order."""

from collections.abc import Iterable

from bubblegames._core.checks.faults import require, require_types
from bubblegames._core.errors import FOREIGN_VIEW, InvalidInput, Problem, foreign_view, invalid
from bubblegames._core.rng import Rng
from bubblegames.fly._cards import Face
from bubblegames.fly._config import Config
from bubblegames.fly._rules.deal import undealt
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.validate import check_meaning
from bubblegames.fly._sight.view import view as view_of
from bubblegames.fly._state import Afloat, State, Status, Stock
from bubblegames.fly._view import View


def resample(config: Config, view: View, /, *, seed: int) -> State:
    """A random state that fits the view. Raises `InvalidInput` if no state of this config does."""
    require("config", config, Config)
    require("view", view, View)
    rng = Rng(seed, "fly")
    try:
        check_meaning(state := _rebuilt(config, view, rng))
        if view_of(state, None) == view:
            return state
    except InvalidInput as error:
        raise InvalidInput(Problem("view", f"{FOREIGN_VIEW}: {each}") for each in error.problems) from None
    except (AttributeError, LookupError, TypeError):
        # Bots resample thousands of times, so a view's types are only looked at once something is wrong.
        require_types("view", view, View)
    raise foreign_view()


def _rebuilt(config: Config, view: View, rng: Rng) -> State:
    if view.attack is None:
        raise invalid("attack", "one is always in play between steps")
    game, cards = Draft(undealt(config)), config.deck._index
    game.current, game.phase, game.timer = view.current, view.phase, view.timer
    game.damage, game.shop_damage, game.bonus = view.damage, view.shop_damage, view.bonus
    game._tasks, game._resume = view.tasks, view.resume
    game._reactions, game._timer_gained, game._tallies = view.reactions, view.timer_gained, view.tallies
    game.hit_points = tuple([frog.hit_points for frog in view.frogs])
    game.pondsters_defeated = view.pondsters_defeated
    game.pondster_damage = view.pondster.damage if view.pondster else 0
    slots = [[Afloat(item.card.id, item.depth) if item else None for item in f.slots] for f in view.frogs]
    game._slots = tuple(map(tuple, slots))
    game._statuses = tuple([item.status if item else Status.READY for item in view.frogs[view.current].slots])
    game._attack = Afloat(view.attack.card.id, view.attack.depth)
    game._shop = tuple([Stock(bubble.card.id, bubble.damage) if bubble else None for bubble in view.shop])
    game._pending, game._bought = _ids(view.pending), _ids(view.bought)
    game._team_discards, game._event_discards = _ids(view.team.discards), _ids(view.events.discards)
    game._attack_discards = _ids(view.attacks.discards)

    held = [item.card for slots in game._slots for item in slots if item]
    team = [*held, *game._pending, *game._team_discards]
    wares = [*game._bought, *(stock.card for stock in game._shop if stock)]
    attacks = [game._attack.card, *game._attack_discards]
    game._team_deck, rng = _unseen(cards.starters + game._bought, team, rng)
    game._shop_deck, rng = _unseen(cards.shop_items, wares, rng)
    game._event_deck, rng = _unseen(range(len(cards.events)), game._event_discards, rng)
    game._attack_deck, game._rng = _unseen(range(len(cards.attacks)), attacks, rng)
    return game.sealed()


def _ids(faces: tuple[Face, ...]) -> tuple[int, ...]:
    return tuple([face.id for face in faces])


def _unseen(cards: Iterable[int], seen: Iterable[int], rng: Rng) -> tuple[tuple[int, ...], Rng]:
    return rng.shuffled(sorted(set(cards).difference(seen)))
