"""What a player may see of a state."""

from functools import lru_cache

from bubblegames._core.checks.faults import require, require_player
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._deck import Index
from bubblegames.fly._rules.outcome import outcome
from bubblegames.fly._state import ALL_READY, State, Status
from bubblegames.fly._view import ActiveAttack, Bubble, Equipped, Frog, LilyPad, Pile, View, ViewDraft


def view(state: State, player: int | None, /) -> View:
    """What that frog, or a spectator (None), may see."""
    require("state", state, State)
    config, defeated = state.config, state.pondsters_defeated
    if player is not None:
        require_player(player, config.players)
    cards, pads = config.deck._index, config.deck.pondsters
    shop = [Bubble(cards.items[s.card], cards.costs[s.card], s.damage) if s else None for s in state._shop]
    seen = ViewDraft.blank()
    seen.current = state.current
    seen.phase = state.phase
    seen.timer = state.timer
    seen.max_timer = config.timer
    seen.max_hit_points = config.hit_points
    seen.frogs = tuple([_frog(state, seat) for seat in range(config.players)])
    seen.damage = state.damage
    seen.shop_damage = state.shop_damage
    seen.bonus = state.bonus
    seen.pending = _faces(cards.items, state._pending)
    seen.pondster = None
    if defeated < len(pads):
        seen.pondster = LilyPad(cards.pondsters[defeated], pads[defeated].hit_points, state.pondster_damage)
    seen.pondsters_defeated = defeated
    seen.pondster_count = len(pads)
    seen.attack = ActiveAttack(cards.attacks[state._attack.card], state._attack.depth)
    seen.shop = tuple(shop)
    seen.shop_deck_count = len(state._shop_deck)
    seen.bought = _faces(cards.items, state._bought)
    seen.team = _pile(cards, "items", len(state._team_deck), state._team_discards)
    seen.events = _pile(cards, "events", len(state._event_deck), state._event_discards)
    seen.attacks = _pile(cards, "attacks", len(state._attack_deck), state._attack_discards)
    seen.outcome = outcome(state)
    seen.tasks = state._tasks
    seen.resume = state._resume
    seen.reactions = state._reactions
    seen.timer_gained = state._timer_gained
    seen.tallies = state._tallies
    return seen.sealed()


def _frog(state: State, seat: int) -> Frog:
    config, cards, left = state.config, state.config.deck._index, state.hit_points[seat]
    (first, second), statuses = state._slots[seat], state._statuses if seat == state.current else ALL_READY
    slots = (
        _equipped(cards, first.card, first.depth, statuses[0]) if first else None,
        _equipped(cards, second.card, second.depth, statuses[1]) if second else None,
    )
    if (hero := config._hero(seat)) is None:
        return Frog(left, not left, slots)
    return Frog(left, not left, slots, hero=cards.heroes[hero], max_hit_points=config._full_hit_points(seat))


# A move leaves most items and piles alone, and finding one again is quicker than building it.
@lru_cache(maxsize=256)
def _equipped(cards: Index, card: int, depth: Depth, status: Status) -> Equipped:
    return Equipped(cards.items[card], depth, status)


@lru_cache(maxsize=256)
def _pile(cards: Index, kind: str, count: int, discards: tuple[int, ...]) -> Pile:
    return Pile(count, _faces(getattr(cards, kind), discards))


def _faces(faces: tuple[Face, ...], cards: tuple[int, ...]) -> tuple[Face, ...]:
    return tuple([faces[card] for card in cards]) if cards else ()
