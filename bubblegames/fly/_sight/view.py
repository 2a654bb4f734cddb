"""What a player may see of a state."""

from bubblegames._core.checks.faults import require, require_player
from bubblegames.fly._cards import Face
from bubblegames.fly._rules.outcome import outcome
from bubblegames.fly._state import ALL_READY, State
from bubblegames.fly._view import ActiveAttack, Bubble, Equipped, Frog, LilyPad, Pile, View


def view(state: State, player: int | None, /) -> View:
    """What that frog, or a spectator (None), may see."""
    require("state", state, State)
    config, defeated = state.config, state.pondsters_defeated
    if player is not None:
        require_player(player, config.players)
    cards, pondsters = config.deck._index, config.deck.pondsters
    items = cards.items
    pondster = None
    if defeated < len(pondsters):
        pondster = LilyPad(cards.pondsters[defeated], pondsters[defeated].hit_points, state.pondster_damage)
    shop = [Bubble(items[s.card], cards.costs[s.card], s.damage) if s else None for s in state._shop]
    return View(
        current=state.current,
        phase=state.phase,
        timer=state.timer,
        max_timer=config.timer,
        max_hit_points=config.hit_points,
        frogs=tuple([_frog(state, seat) for seat in range(config.players)]),
        damage=state.damage,
        shop_damage=state.shop_damage,
        bonus=state.bonus,
        pending=_faces(items, state._pending),
        pondster=pondster,
        pondsters_defeated=defeated,
        pondster_count=len(pondsters),
        attack=ActiveAttack(cards.attacks[state._attack.card], state._attack.depth),
        shop=tuple(shop),
        shop_deck_count=len(state._shop_deck),
        bought=_faces(items, state._bought),
        team=Pile(len(state._team_deck), _faces(items, state._team_discards)),
        events=Pile(len(state._event_deck), _faces(cards.events, state._event_discards)),
        attacks=Pile(len(state._attack_deck), _faces(cards.attacks, state._attack_discards)),
        outcome=outcome(state),
        tasks=state._tasks,
        resume=state._resume,
        reactions=state._reactions,
        timer_gained=state._timer_gained,
        tallies=state._tallies,
    )


def _frog(state: State, seat: int) -> Frog:
    config, cards, left = state.config, state.config.deck._index, state.hit_points[seat]
    (first, second), statuses = state._slots[seat], state._statuses if seat == state.current else ALL_READY
    slots = (
        Equipped(cards.items[first.card], first.depth, statuses[0]) if first else None,
        Equipped(cards.items[second.card], second.depth, statuses[1]) if second else None,
    )
    if (hero := config._hero(seat)) is None:
        return Frog(left, not left, slots)
    return Frog(left, not left, slots, hero=cards.heroes[hero], max_hit_points=config._full_hit_points(seat))


def _faces(faces: tuple[Face, ...], cards: tuple[int, ...]) -> tuple[Face, ...]:
    return tuple([faces[card] for card in cards]) if cards else ()
