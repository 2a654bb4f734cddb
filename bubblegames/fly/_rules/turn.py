"""What happens by itself between two decisions (F4, F6, F12, F14, F16, F17)."""

from typing import Final

from bubblegames._core.values import replaced
from bubblegames.fly import _events as ev
from bubblegames.fly._cards import BELOW, CardKind, Task
from bubblegames.fly._deck import MAX_PLAYERS
from bubblegames.fly._effects import Ability, Moment, needs_target
from bubblegames.fly._rules.abilities import notice
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import resolve
from bubblegames.fly._rules.outcome import ending
from bubblegames.fly._rules.reach import deeds_of
from bubblegames.fly._state import (
    ALL_READY,
    BUY,
    DRAW,
    EQUIP,
    HIT,
    MAX_REACTIONS,
    MOST_PENDING,
    OVER,
    REVEAL,
    USE,
    Afloat,
    Phase,
    Stage,
)

_AFTER: Final = {EQUIP: USE, BUY: HIT}
_TURN_BEGAN: Final = [ev.TurnBegan(frog) for frog in range(MAX_PLAYERS)]
EVENT: Final = Stage.EVENT
ATTACK: Final = Stage.ATTACK
PONDSTER: Final = Stage.PONDSTER
TURN_END: Final = Stage.TURN_END
NEXT_TURN: Final = Stage.NEXT_TURN


def reveal(game: Draft) -> None:
    """F4: the event, the attack, then the Pondster. Only a splash or the end comes between plain cards."""
    if not game.cards.is_plain:
        if game.cards.has_abilities:
            notice(game, Moment.TURN_START, game.current)
        return carry_on(game, EVENT)
    _turn_up_event(game)
    if game.timer and game.hit_points[game.current]:
        _drop_attack(game, game.cards.attack_tasks[game._attack.card][game.current], None)
    if game.pondsters_defeated in game.cards.acting:
        return carry_on(game, PONDSTER)
    return game.enter(DRAW) if game.timer and game.hit_points[game.current] else carry_on(game, NEXT_TURN)


def carry_on(game: Draft, stage: Stage | Phase) -> None:
    """Play on from `stage` until a frog must decide. After each card, the end and a splash come first."""
    while game.timer and game.phase is not OVER:
        if not game.hit_points[game.current]:
            _discard_pending(game)
            stage = TURN_END if game.cards.has_abilities and stage is not NEXT_TURN else NEXT_TURN
        if game._pending:
            return _wait_for_equipping(game, stage)
        if game._tasks:
            if _is_idle(game, game._tasks[0]):
                game._tasks = game._tasks[1:]
            elif needs_target(game._tasks[0].effects):
                return _pause(game, Phase.CHOOSE, stage)
            else:
                do_next_task(game, None)
        elif stage is EVENT:
            _turn_up_event(game)
            stage = ATTACK
        elif stage is ATTACK:
            _attack(game)
            stage = PONDSTER
        elif stage is PONDSTER:
            _pondster_acts(game)
            stage = DRAW
        elif stage is TURN_END:
            notice(game, Moment.TURN_END, game.current)
            stage = NEXT_TURN
        elif stage is NEXT_TURN:
            return pass_the_turn(game)
        else:
            return game.enter(stage)  # A stage that is missing above is no phase, as mypy would say.
    return _end_game(game)


def resumed(game: Draft) -> Stage | Phase:
    """Where the turn goes on from, once what it waits for is done."""
    stage, game._resume = game._resume, None
    if stage is None:
        return _AFTER.get(game.phase, game.phase)
    game.events.append(ev.TurnResumed())
    return stage


def _pause(game: Draft, phase: Phase, stage: Stage | Phase) -> None:
    game._resume = stage
    game.events.append(ev.TurnPaused(game._tasks, stage))
    game.enter(phase)


def _wait_for_equipping(game: Draft, stage: Stage | Phase) -> None:
    """F7, F10: there is no hand. After an ordinary draw or pop, the phase alone says what comes next."""
    phase = BUY if game.phase is BUY else EQUIP
    if game._tasks or stage is not _AFTER[phase] or len(game._pending) > MOST_PENDING[phase]:
        _pause(game, phase, stage)
    else:
        game.enter(phase)


def _is_idle(game: Draft, task: Task) -> bool:
    """F16: a reaction lapses if none of its conditions holds. F18: or if the turn has had its fill."""
    deeds = (deeds_of(game, task, effect) for effect in task.effects if not isinstance(effect, Ability))
    return task.moment is not None and (game._reactions >= MAX_REACTIONS or not any(deeds))


def do_next_task(game: Draft, target: int | None) -> None:
    """F16: first come, first served. A reaction never sets off its own card, unless it makes that leave."""
    task, game._tasks = game._tasks[0], game._tasks[1:]
    if task.moment is None:
        return (
            _drop_attack(game, task, target) if task.kind is CardKind.ATTACK else resolve(game, task, target)
        )
    game._reactions += 1
    game.events.append(ev.CardReacted(task.player, task.card, task.moment))
    older = len(game._tasks)
    resolve(game, task, target)
    later = [new for new in game._tasks[older:] if new.moment is Moment.LEAVE or not _same_card(new, task)]
    game._tasks = (*game._tasks[:older], *later)
    return None


def _same_card(one: Task, other: Task) -> bool:
    """Two frogs may play the same hero, and then each has a card of its own."""
    shared = one.kind is CardKind.HERO and one.player != other.player
    return (one.kind, one.card.id) == (other.kind, other.card.id) and not shared


def _asks_first(game: Draft, task: Task) -> bool:
    """F17: a card that needs a chosen frog waits for it, before any of its effects."""
    if asks := needs_target(task.effects):
        game._tasks = (task,)
    return asks


def _turn_up_event(game: Draft) -> None:
    if not game._event_deck:
        game._event_deck = game.reshuffled(ev.DeckName.EVENTS, game._event_discards)
        game._event_discards = ()
    card, game._event_deck = game._event_deck[0], game._event_deck[1:]
    game._event_discards += (card,)
    task = game.cards.event_tasks[card][game.current]
    game.events.append(ev.EventRevealed(game.current, task.card))
    if not (game.cards.has_choices and _asks_first(game, task)):
        resolve(game, task, None)


def _attack(game: Draft) -> None:
    task = game.cards.attack_tasks[game._attack.card][game.current]
    if not (game.cards.has_choices and _asks_first(game, task)):
        _drop_attack(game, task, None)


def _drop_attack(game: Draft, task: Task, target: int | None) -> None:
    """F5, F6: the attack works as it drops, and one that is used up is replaced at once."""
    card, depth = game._attack.card, BELOW[game._attack.depth]
    face = game.cards.attacks[card]
    game.events.append(ev.AttackDropped(face, depth))
    resolve(game, task, target)
    if depth is None:
        game._attack_discards += (card,)
        game.events.append(ev.AttackDiscarded(face))
        _place_attack(game)
        if game.cards.has_abilities:
            game.comes_or_goes(Moment.LEAVE, CardKind.ATTACK, face, game.current)
            game.comes_or_goes(
                Moment.ENTER, CardKind.ATTACK, game.cards.attacks[game._attack.card], game.current
            )
    else:
        game._attack = Afloat(card, depth)


def _place_attack(game: Draft) -> None:
    if not game._attack_deck:
        game._attack_deck = game.reshuffled(ev.DeckName.ATTACKS, game._attack_discards)
        game._attack_discards = ()
    card, game._attack_deck = game._attack_deck[0], game._attack_deck[1:]
    depth = game.config.deck.attacks[card].depth
    game._attack = Afloat(card, depth)
    game.events.append(ev.AttackPlaced(game.cards.attacks[card], depth))


def _pondster_acts(game: Draft) -> None:
    """F6: its own effects follow the attack, as a card of their own."""
    if game.pondsters_defeated in game.cards.acting:
        task = game.cards.pondster_tasks[game.pondsters_defeated][game.current]
        game.events.append(ev.PondsterActed(task.card))
        if not (game.cards.has_choices and _asks_first(game, task)):
            resolve(game, task, None)


def pass_the_turn(game: Draft) -> None:
    """F9: unspent damage is lost. F3: play goes round. F12: a splashed frog comes back at its turn."""
    game.events.append(ev.TurnEnded(game.current, game.damage + game.shop_damage))
    game.damage = game.shop_damage = game.bonus = game._reactions = 0
    game._statuses = ALL_READY
    game.current = frog = (game.current + 1) % game.config.players
    game.phase = REVEAL
    game.events.append(_TURN_BEGAN[frog])
    if not game.hit_points[frog]:
        game.hit_points = replaced(game.hit_points, frog, game.config._full_hit_points(frog))
        game.events.append(ev.Revived(frog, game.hit_points[frog]))


def _discard_pending(game: Draft) -> None:
    for card in game._pending:
        game.discard(game.current, card, None)
    game._pending = ()


def _end_game(game: Draft) -> None:
    """F14: whatever was still to come is dropped."""
    _discard_pending(game)
    game.phase, game._tasks = OVER, ()
    game.events += ending(game)
