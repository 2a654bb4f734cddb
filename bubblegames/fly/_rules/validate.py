"""Whether a state is one that the rules can play on from."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from bubblegames._core.checks.faults import Faults, require_typed
from bubblegames._core.files.marks import check_on_load
from bubblegames._core.text.quoting import shown
from bubblegames.fly._card_checks import MAX_DEEDS
from bubblegames.fly._cards import CardKind, Face, Task
from bubblegames.fly._deck import SLOTS
from bubblegames.fly._effects import MAX_AMOUNT, Once, When, Would, parts
from bubblegames.fly._state import (
    MAX_POOL,
    MAX_REACTIONS,
    MOST_PENDING,
    SHOP_PLACES,
    Phase,
    Stage,
    State,
    Status,
)


def validate(state: State, /) -> None:
    """Raise `InvalidInput`, with every fault, if the state is inconsistent."""
    require_typed("state", state, State)
    check_meaning(state)


def check_meaning(state: State) -> None:
    """`validate` for a state whose fields have the right types."""
    faults = Faults()
    _check_frogs(state, faults)
    _check_progress(state, faults)
    _check_turn(state, faults)
    _check_pause(state, faults)
    _check_tallies(state, faults)
    _check_shop(state, faults)
    _check_cards(state, faults)
    faults.raise_any()


def _check_length(path: str, entries: Sequence[object], wanted: int, faults: Faults) -> None:
    if len(entries) != wanted:
        faults.add(path, f"must have {wanted} entries, not {len(entries)}")


def _check_frogs(state: State, faults: Faults) -> None:
    config = state.config
    faults.between("current", state.current, 0, config.players - 1)
    _check_length("hit_points", state.hit_points, config.players, faults)
    _check_length("slots", state._slots, config.players, faults)
    for frog, (hit_points, slots) in enumerate(zip(state.hit_points, state._slots, strict=False)):
        faults.between(f"hit_points[{frog}]", hit_points, 0, config._full_hit_points(frog))
        _check_length(f"slots[{frog}]", slots, SLOTS, faults)
        if not hit_points and any(slots):
            faults.add(f"slots[{frog}]", "a splashed frog has no items (F12)")
        if not hit_points and frog == state.current and state.phase not in (Phase.OVER, Phase.CHOOSE):
            faults.add(f"hit_points[{frog}]", "the frog whose turn it is cannot have splashed (F12)")


def _check_progress(state: State, faults: Faults) -> None:
    pondsters, defeated = state.config.deck.pondsters, state.pondsters_defeated
    faults.between("timer", state.timer, 0, state.config.timer)
    faults.between("timer_gained", state._timer_gained, 0, state.config.timer)
    won, lost = defeated == len(pondsters), state.timer == 0
    if faults.between("pondsters_defeated", defeated, 0, len(pondsters)):
        most = 0 if won else pondsters[defeated].hit_points - 1
        faults.between("pondster_damage", state.pondster_damage, 0, most)
    if won and lost:
        faults.add("timer", "the frogs cannot have both won and lost (F14)")
    if (state.phase is Phase.OVER) != (won or lost):
        faults.add("phase", 'must be "over" exactly when the timer is 0 or no Pondster is left (F14)')


def _check_turn(state: State, faults: Faults) -> None:
    faults.between("damage", state.damage, 0, MAX_POOL)
    faults.between("shop_damage", state.shop_damage, 0, MAX_POOL)
    faults.between("bonus", state.bonus, -MAX_POOL, MAX_POOL)
    _check_length("statuses", state._statuses, SLOTS, faults)
    if state.phase is Phase.REVEAL and Status.USED in state._statuses:
        faults.add("statuses", "every item is ready when a turn begins (F8)")
    waiting, most = len(state._pending), MOST_PENDING.get(state.phase, 0)
    if bool(waiting) != bool(most) or (waiting > most and state._resume is None):
        faults.add("pending", f"{waiting} cards cannot be waiting in the phase {shown(state.phase)}")


def _check_pause(state: State, faults: Faults) -> None:
    """F16, F17: tasks wait only in a paused turn, and a turn pauses only for a choice or for cards."""
    choosing, resume = state.phase is Phase.CHOOSE, state._resume
    reacting = choosing and any(task.moment and not task.continued for task in state._tasks[:1])
    faults.between("reactions", state._reactions, 0, MAX_REACTIONS - reacting)
    if resume not in (None, *Stage, Phase.REVEAL, Phase.DRAW, Phase.USE, Phase.HIT):
        faults.add("resume", f"a turn cannot go on from {shown(resume)}")
    if resume and not choosing and not state._pending:
        faults.add("resume", "the turn is not waiting for anything")
    if (choosing and not state._tasks) or (state._tasks and not resume) or len(state._tasks) > MAX_REACTIONS:
        allowed = f"a paused turn has up to {MAX_REACTIONS}, a choice needs one, and others have none"
        faults.add("tasks", allowed)
    for index, task in enumerate(state._tasks[:MAX_REACTIONS]):
        _check_task(f"tasks[{index}]", task, state, faults)


def _check_task(path: str, task: Task, state: State, faults: Faults) -> None:
    kind = "heroes" if task.kind is CardKind.HERO else f"{task.kind}s"
    card, cards = task.card, state.config.deck._index
    faces, tallies = cards.faces[task.kind], cards.tallies
    # An ability among the effects waits for its own moment.
    doing = parts(effect for effect in task.effects if not isinstance(effect, When | Would))
    onces = {(task.kind, card.id, task.moment, part) for part in doing if type(part) is Once}
    # A card's wording is no part of the game, and may have changed since this was stored.
    if not any(evolve(card, description=face.description) == face for face in faces if face.id == card.id):
        faults.add(f"{path}.card", f"is not one of the deck's {kind}")
    elif len(task.effects) > MAX_DEEDS or {*task.effects} - {*parts(card.effects)} or onces - tallies.keys():
        faults.add(f"{path}.effects", "are not that card's")
    for field, frog in (("player", task.player), ("about", task.about or 0), ("holder", task.holder or 0)):
        faults.between(f"{path}.{field}", frog, 0, state.config.players - 1)
    faults.between(f"{path}.amount", task.amount, 0, MAX_POOL)
    faults.between(f"{path}.roll", task.roll, 0, MAX_AMOUNT)


def _check_tallies(state: State, faults: Faults) -> None:
    blanks, frogs = state.config.deck._index.tallies.values(), (None, *range(state.config.players))
    unseen = {evolve(blank, player=frog) for blank in blanks for frog in frogs} if state._tallies else set()
    for index, tally in enumerate(state._tallies):
        faults.between(f"tallies[{index}].number", tally.number, 1, MAX_POOL)
        if (blank := evolve(tally, number=0)) not in unseen:
            faults.add(f"tallies[{index}]", "is not one that this game keeps, or is listed twice (F21)")
        unseen.discard(blank)


def _check_shop(state: State, faults: Faults) -> None:
    costs = state.config.deck._index.costs
    _check_length("shop", state._shop, SHOP_PLACES, faults)
    for place, stock in enumerate(state._shop):
        if stock is None:
            if state._shop_deck:
                faults.add(f"shop[{place}]", "a place is refilled while the shop deck lasts (F10)")
        # A card that is not for sale is reported with the misplaced cards.
        elif 0 <= stock.card < len(costs) and costs[stock.card]:
            faults.between(f"shop[{place}].damage", stock.damage, 0, costs[stock.card] - 1)


def _check_cards(state: State, faults: Faults) -> None:
    cards = state.config.deck._index
    held = [item.card for slots in state._slots for item in slots if item]
    on_sale = [stock.card for stock in state._shop if stock]
    team = [*held, *state._pending, *state._team_deck, *state._team_discards]
    wares = [*on_sale, *state._shop_deck, *state._bought]
    events = [*state._event_deck, *state._event_discards]
    attacks = [state._attack.card, *state._attack_deck, *state._attack_discards]
    _each_once("team_deck", team, cards.starters + state._bought, cards.items, faults)
    _each_once("shop_deck", wares, cards.shop_items, cards.items, faults)
    _each_once("event_deck", events, range(len(cards.events)), cards.events, faults)
    _each_once("attack_deck", attacks, range(len(cards.attacks)), cards.attacks, faults)


def _each_once(
    path: str, found: list[int], wanted: Iterable[int], faces: Sequence[Face], faults: Faults
) -> None:
    """Every card that belongs to a deck is in exactly one of its places, and no other card is."""
    belong = set(wanted)
    if len(found) == len(belong) and belong == set(found):
        return
    places = Counter(found)
    for card in sorted(belong.union(found)):
        name = f"card {card}, {shown(faces[card].name)}," if 0 <= card < len(faces) else f"card {card}"
        if card not in belong:
            faults.add(path, f"{name} does not belong with this deck")
        elif places[card] != 1:
            faults.add(path, f"{name} is in {places[card]} places, not 1")


check_on_load(State, validate)
