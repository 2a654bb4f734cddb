"""What happens by itself between two decisions (F4, F6, F12, F14, F16, F17, F22)."""

from typing import Final

from bubblegames.fly import _events as ev
from bubblegames.fly._cards import BELOW, CardKind, Task
from bubblegames.fly._effects import MAX_AMOUNT, Moment, needs_target
from bubblegames.fly._rules.abilities import notice
from bubblegames.fly._rules.draft import Draft
from bubblegames.fly._rules.effects import resolve, revive
from bubblegames.fly._rules.outcome import ending
from bubblegames.fly._rules.unfold import acts
from bubblegames.fly._state import ALL_READY, DRAW, MAX_REACTIONS, MOST_PENDING, OVER, Afloat, Phase, Stage

EVENT: Final = Stage.EVENT
ATTACK: Final = Stage.ATTACK
PONDSTER: Final = Stage.PONDSTER
TURN_END: Final = Stage.TURN_END
NEXT_TURN: Final = Stage.NEXT_TURN
_AFTER: Final = {Phase.EQUIP: Phase.USE, Phase.BUY: Phase.HIT}


def carry_on(game: Draft, stage: Stage | Phase) -> None:
    """Play on from `stage` until a frog must decide. After each card, the end and a splash come first."""
    while game.timer and game.phase is not OVER:
        if not game.hit_points[game.current]:
            _discard_pending(game)
            stage = NEXT_TURN if stage is NEXT_TURN else TURN_END
        if game._pending:
            return _wait_for_equipping(game, stage)
        if game._tasks:
            game._tasks = tuple(sorted(game._tasks, key=lambda task: not task.continued))  # F22
            if _is_idle(game, game._tasks[0]):
                game._tasks = game._tasks[1:]
            elif game._tasks[0].options or needs_target(game._tasks[0].effects):
                return _pause(game, Phase.CHOOSE, stage)
            else:
                do_next_task(game, None)
        elif stage is EVENT:
            _turn_up_event(game)
            stage = ATTACK
        elif stage is ATTACK:
            _do_card(game, game.cards.attack_tasks[game._attack.card][game.current])
            stage = PONDSTER
        elif stage is PONDSTER:
            if (pondster := game.pondsters_defeated) in game.cards.acting:  # F6: as a card of its own.
                game.events.append(ev.PondsterActed(game.cards.pondsters[pondster]))
                _do_card(game, game.cards.pondster_tasks[pondster][game.current])
            stage = DRAW
        elif stage is TURN_END:
            notice(game, Moment.TURN_END, game.current)
            stage = NEXT_TURN
        elif stage is NEXT_TURN:
            return _pass_the_turn(game)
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
    phase = Phase.BUY if game.phase is Phase.BUY else Phase.EQUIP
    if game._tasks or stage is not _AFTER[phase] or len(game._pending) > MOST_PENDING[phase]:
        _pause(game, phase, stage)
    else:
        game.enter(phase)


def _is_idle(game: Draft, task: Task) -> bool:
    """F16, F18: a reaction lapses if none of its conditions holds, or at the turn's or the step's limit."""
    if task.continued:
        return not acts(game, task, task.effects)
    at_limit = game._reactions >= MAX_REACTIONS or game.at_limit
    return task.moment is not None and (at_limit or not acts(game, task, task.effects))


def do_next_task(game: Draft, target: int | None) -> None:
    """F16: first come, first served. F22: a choice inside an option comes before those that were waiting."""
    task, game._tasks = game._tasks[0], game._tasks[1:]
    if not task.continued:
        if task.moment is None:
            return _do_card(game, task, target)
        game._reactions += 1
        game.events.append(ev.CardReacted(task.player, task.card, task.moment))
    older = game._tasks
    resolve(game, task, target)
    choices = [new for new in game._tasks[len(older) :] if new.continued]
    reactions = [new for new in game._tasks[len(older) :] if not new.continued and _sets_off(task, new)]
    game._tasks = (*choices, *older, *reactions)
    return None


def _sets_off(task: Task, new: Task) -> bool:
    """F18: a reaction never sets off its own card, unless it makes that leave. Each frog has its own hero."""
    shared = new.kind is CardKind.HERO and new._owner != task._owner
    another = shared or (new.kind, new.card.id) != (task.kind, task.card.id)
    return task.moment is None or another or new.moment is Moment.LEAVE


def _do_card(game: Draft, task: Task, target: int | None = None) -> None:
    """F17: a card that needs a chosen frog waits for it, before any of its effects."""
    if target is None and game.cards.asks_for_frogs and needs_target(task.effects):
        game._tasks = (task,)
    elif task.kind is CardKind.ATTACK:
        _drop_attack(game, task, target)
    else:
        resolve(game, task, target)


def _turn_up_event(game: Draft) -> None:
    if not game._event_deck:
        game._event_deck, game._event_discards = game.reshuffled(ev.DeckName.EVENTS, game._event_discards), ()
    card, game._event_deck = game._event_deck[0], game._event_deck[1:]
    game._event_discards += (card,)
    task = game.cards.event_tasks[card][game.current]
    game.events.append(ev.EventRevealed(game.current, task.card))
    _do_card(game, task)


def _drop_attack(game: Draft, task: Task, target: int | None) -> None:
    """F5, F6: the attack works as it drops, and one that is used up is replaced at once."""
    card, depth = game._attack.card, BELOW[game._attack.depth]
    game.events.append(ev.AttackDropped(task.card, depth))
    resolve(game, task, target)
    if depth is None:
        game._attack_discards += (card,)
        game.events.append(ev.AttackDiscarded(task.card))
        game.comes_or_goes(Moment.LEAVE, task.kind, task.card, game.current)
        _place_attack(game)
    else:
        game._attack = Afloat(card, depth)


def _place_attack(game: Draft) -> None:
    if not game._attack_deck:
        game._attack_deck = game.reshuffled(ev.DeckName.ATTACKS, game._attack_discards)
        game._attack_discards = ()
    card, game._attack_deck = game._attack_deck[0], game._attack_deck[1:]
    face, depth = game.cards.attacks[card], game.config.deck.attacks[card].depth
    game._attack = Afloat(card, depth)
    game.events.append(ev.AttackPlaced(face, depth))
    game.comes_or_goes(Moment.ENTER, CardKind.ATTACK, face, game.current)


def _pass_the_turn(game: Draft) -> None:
    """F9: unspent damage is lost. F3: play goes round. F12: a splashed frog comes back at its turn."""
    game.events.append(ev.TurnEnded(game.current, game.damage + game.shop_damage))
    game.damage = game.shop_damage = game.bonus = game._reactions = 0
    game._statuses = ALL_READY
    if game._tallies:
        game._tallies = tuple(tally for tally in game._tallies if not tally.name.endswith("_turn"))
    game.current = frog = (game.current + 1) % game.config.players
    game.phase = Phase.REVEAL
    game.events.append(ev.TurnBegan(frog))
    if not game.hit_points[frog]:
        revive(game, frog, MAX_AMOUNT)


def _discard_pending(game: Draft) -> None:
    for card in game._pending:
        game.discard(game.current, card, None)
    game._pending = ()


def _end_game(game: Draft) -> None:
    """F14: whatever was still to come is dropped."""
    _discard_pending(game)
    game.phase, game._tasks = OVER, ()
    game.events += ending(game)
