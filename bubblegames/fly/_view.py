"""What the frogs see: everything but the order of the decks (F3)."""

from bubblegames._core.contract import Outcome
from bubblegames._core.faults import require, require_player
from bubblegames._core.values import direct, frozen
from bubblegames._core.wire import untagged
from bubblegames.fly._cards import Depth, Face
from bubblegames.fly._rules import outcome
from bubblegames.fly._state import ALL_READY, Phase, State, Status


@untagged
@frozen
class Equipped:
    """An item in a frog's slot, at its present depth."""

    card: Face
    depth: Depth
    status: Status


@untagged
@frozen
class Frog:
    """A player's mat. An empty one of the two `slots` is None."""

    hit_points: int
    splashed: bool
    slots: tuple[Equipped | None, ...]


@untagged
@frozen
class LilyPad:
    """The Pondster in play. It is defeated when `damage` reaches `hit_points`."""

    card: Face
    hit_points: int
    damage: int


@untagged
@frozen
class ActiveAttack:
    """The attack in play, at its present depth."""

    card: Face
    depth: Depth


@untagged
@frozen
class Bubble:
    """An item in the shop. It pops when `damage` reaches `cost`."""

    card: Face
    cost: int
    damage: int


@untagged
@frozen
class Pile:
    """A deck of `count` face-down cards, and its face-up `discards`, top card last."""

    count: int
    discards: tuple[Face, ...]


@untagged
@frozen
class View:
    """The table, which is the same for every frog and for spectators.

    `damage`, `shop_damage` and `bonus` are this turn's. `pending` are the drawn or popped items that wait
    to be equipped or discarded. `bought` are the shop items that the team has won, wherever they are now.
    The latest pond event is the last of `events.discards`. `pondster` is None after a win; `attack` is None
    only between two events of one step.
    """

    current: int
    phase: Phase
    timer: int
    max_timer: int
    max_hit_points: int
    frogs: tuple[Frog, ...]
    damage: int
    shop_damage: int
    bonus: int
    pending: tuple[Face, ...]
    pondster: LilyPad | None
    pondsters_defeated: int
    pondster_count: int
    attack: ActiveAttack | None
    shop: tuple[Bubble | None, ...]
    shop_deck_count: int
    bought: tuple[Face, ...]
    team: Pile
    events: Pile
    attacks: Pile
    outcome: Outcome | None


_active_attack = direct(ActiveAttack)
_bubble = direct(Bubble)
_equipped = direct(Equipped)
_frog = direct(Frog)
_lily_pad = direct(LilyPad)
_pile = direct(Pile)
_view = direct(View)


def view(state: State, player: int | None, /) -> View:
    """What that frog, or a spectator (None), may see."""
    require("state", state, State)
    config, defeated = state.config, state.pondsters_defeated
    if player is not None:
        require_player(player, config.players)
    cards, pondsters = config.deck._index, config.deck.pondsters
    items = cards.items
    frogs = []
    for frog, (first, second) in enumerate(state._slots):
        statuses = state._statuses if frog == state.current else ALL_READY
        slots = (
            _equipped(items[first.card], first.depth, statuses[0]) if first else None,
            _equipped(items[second.card], second.depth, statuses[1]) if second else None,
        )
        frogs.append(_frog(state.hit_points[frog], not state.hit_points[frog], slots))
    pondster = None
    if defeated < len(pondsters):
        pondster = _lily_pad(cards.pondsters[defeated], pondsters[defeated].hit_points, state.pondster_damage)
    return _view(
        state.current,
        state.phase,
        state.timer,
        config.timer,
        config.hit_points,
        tuple(frogs),
        state.damage,
        state.shop_damage,
        state.bonus,
        _faces(items, state._pending),
        pondster,
        defeated,
        len(pondsters),
        _active_attack(cards.attacks[state._attack.card], state._attack.depth),
        tuple([_bubble(items[s.card], cards.costs[s.card], s.damage) if s else None for s in state._shop]),
        len(state._shop_deck),
        _faces(items, state._bought),
        _pile(len(state._team_deck), _faces(items, state._team_discards)),
        _pile(len(state._event_deck), _faces(cards.events, state._event_discards)),
        _pile(len(state._attack_deck), _faces(cards.attacks, state._attack_discards)),
        outcome(state),
    )


def _faces(faces: tuple[Face, ...], cards: tuple[int, ...]) -> tuple[Face, ...]:
    return tuple([faces[card] for card in cards]) if cards else ()
