"""The table, for a terminal."""

from collections.abc import Sequence

from bubblegames._core.checks.faults import require_typed
from bubblegames._core.text.phrases import listed, name_of
from bubblegames._core.text.quoting import printable
from bubblegames.fly._cards import Face
from bubblegames.fly._show.words import SEAT_WORD
from bubblegames.fly._state import Phase, Status
from bubblegames.fly._view import Equipped, View

_PROMPTS = {
    Phase.REVEAL: "reveal a pond event",
    Phase.DRAW: "draw, use items or end the turn",
    Phase.EQUIP: "equip or discard what was drawn",
    Phase.USE: "use items, hit or end the turn",
    Phase.HIT: "hit or end the turn",
    Phase.BUY: "equip or discard the popped item",
    Phase.OVER: "wait",
    Phase.CHOOSE: "choose a frog",
}


def headline(view: View, names: Sequence[str]) -> str:
    """Whose move it is, or how the game ended."""
    if view.outcome is None:
        task = view.tasks[0] if view.phase is Phase.CHOOSE and view.tasks else None
        prompt = _PROMPTS[view.phase] + (f" for {task.card.name}" if task else "")
        if task and task.options:
            prompt = f"pick {name_of(task.player, names, SEAT_WORD)}'s option for {task.card.name}"
        return printable(f"{name_of(view.current, names, SEAT_WORD)} to {prompt}")
    won = [name_of(player, names, SEAT_WORD) for player in view.outcome.winners]
    if not won:
        why = "they resigned" if view.outcome.reason == "resigned" else "the bubble popped"
        return f"The frogs lose: {why}."
    who = "The frogs win" if len(won) == len(view.frogs) else f"{listed(won)} {'win' if won[1:] else 'wins'}"
    return printable(f"{who}: the fly is theirs!")


def _pools(view: View) -> str:
    """This turn's damage in words, or nothing."""
    parts = [
        (view.damage, f"{view.damage} damage"),
        (view.shop_damage, f"{view.shop_damage} shop damage"),
        (view.bonus, f"items deal {abs(view.bonus)} {'more' if view.bonus > 0 else 'less'}"),
    ]
    return ", ".join(words for amount, words in parts if amount)


def text(view: View, /, *, names: Sequence[str] = ()) -> str:
    """The table as lines of text. `#7` is an item's id, as `Equip`, `Discard` and `Hit` take it."""
    require_typed("view", view, View)
    rows = []
    if pad := view.pondster:
        life = f"{pad.hit_points - pad.damage}/{pad.hit_points} HP"
        rows.append(("Pondster", _card(pad.card, life) if pad.card.effects else f"{pad.card.name} ({life})"))
    if view.attack:
        rows.append(("Attack", _card(view.attack.card, view.attack.depth)))
    rows += [("Event", f"{card.name}: {card.description}") for card in view.events.discards[-1:]]
    for bubble in filter(None, view.shop):
        price = f"{bubble.cost - bubble.damage} of {bubble.cost} to pop"
        rows.append(("Shop", f"#{bubble.card.id} {_card(bubble.card, f'{bubble.card.depth}, {price}')}"))
    for player, frog in enumerate(view.frogs):
        mark = "> " if player == view.current and view.outcome is None else ""
        full = frog.max_hit_points or view.max_hit_points
        life = "splashed" if frog.splashed else f"{frog.hit_points}/{full} HP"
        # The number stays beside a name, since commands take it.
        seat, name = name_of(player, (), SEAT_WORD), name_of(player, names, SEAT_WORD)
        called = "" if name == seat else f"{name}, "
        rows.append((mark + seat, called + (_card(frog.hero, life) if frog.hero else life)))
        rows += [
            ("", f"slot {slot}: {_item(item)}") for slot, item in enumerate(frog.slots) if not frog.splashed
        ]
    rows += [("Waiting", f"#{card.id} {_card(card, str(card.depth))}") for card in view.pending]
    rows += [("To come", f"{task.card.name}: {task.card.description}") for task in view.tasks]
    if _pools(view):
        rows.append(("This turn", _pools(view)))
    for tally in view.tallies:
        whose = "" if tally.player is None else f" ({name_of(tally.player, names, SEAT_WORD)})"
        what = f"{tally.card} {tally.name.replace('_', ' ')}{whose}".lstrip()
        rows.append(
            ("Spent", what) if tally.name.startswith("once") else ("So far", f"{what}: {tally.number}")
        )
    piles = {"team": view.team, "events": view.events, "attacks": view.attacks}
    sizes = ", ".join(f"{name} {p.count} (+{len(p.discards)} discarded)" for name, p in piles.items())
    rows.append(("Decks", f"{sizes}, shop {view.shop_deck_count}"))
    progress = f"{view.pondsters_defeated} of {view.pondster_count} Pondsters defeated"
    lines = [f"{heading:>9}  {printable(words)}" for heading, words in rows]
    title = f"BubbleFly: timer {view.timer}/{view.max_timer}, {progress}"
    return "\n".join([title, *lines, headline(view, names)])


def _card(card: Face, note: str) -> str:
    return f"{card.name} ({note}): {card.description}"


def _item(item: Equipped | None) -> str:
    if item is None:
        return "empty"
    return _card(item.card, item.depth if item.status is Status.READY else f"{item.depth}, {item.status}")
