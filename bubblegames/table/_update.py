"""What a table tells one viewer."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any, Generic, cast

from attrs import frozen

from bubblegames._core.contract import ActionT, AnyGame, EventT, Game, Outcome, ViewT
from bubblegames._core.handles import Handle
from bubblegames._core.text.phrases import Phrase
from bubblegames.table._journal import BotKind


@frozen
class Player:
    """Who has a seat. `bot` is a skill, `"custom"`, or None for a person.

    A person is `idle` while a bot plays for them because they have not acted for `idle_ms`.
    """

    name: str
    bot: BotKind | None
    resigned: bool
    idle: bool


@frozen
class Notice:
    """One of the table's own sentences. Its `place` is how many of the update's phrases come before it."""

    place: int
    phrase: Phrase


@frozen(kw_only=True)
class Update(Generic[ViewT, ActionT, EventT]):
    """All that one viewer may know and do. Send it with `bubblegames.dumps`.

    - `legal`: what the viewer may submit. Empty for a spectator, and for a seat that a bot has.
    - `outcome`: None while the game goes on. Unlike the view's, it counts resignations.
    - `cursor`: pass it as `since` next time.
    - `events`, `phrases`: what has happened after `since`, and a sentence for each. Both are None if that
      cannot be told, and then the viewer should draw `view` afresh.
    - `notices`: what the table itself has to say. After an undo they have all that there is to tell.
    """

    view: ViewT
    legal: tuple[ActionT, ...]
    outcome: Outcome | None
    can_undo: bool
    seats: tuple[Player, ...]
    cursor: str
    events: tuple[EventT, ...] | None
    phrases: tuple[Phrase, ...] | None
    notices: tuple[Notice, ...] = ()

    @property
    def log(self) -> tuple[Phrase, ...]:
        """What a log shows, in order: the phrases without the bookkeeping, and the notices."""
        placed = [*((notice.place, notice.phrase) for notice in self.notices), *enumerate(self.phrases or ())]
        return tuple(
            phrase for _, phrase in sorted(placed, key=lambda pair: pair[0]) if not phrase.bookkeeping
        )


def update_type(game: Game[Any, Any, Any, ViewT, ActionT, EventT]) -> type[Update[ViewT, ActionT, EventT]]:
    """The type of this game's updates, for `bubblegames.schema` and `bubblegames.loads`."""
    spec, generic = Handle(game).game.spec, cast("Any", Update)
    return cast("type[Update[ViewT, ActionT, EventT]]", generic[spec.view, spec.action, spec.event])


def phrased(
    game: AnyGame, view: object, events: Sequence[object], names: Sequence[str]
) -> tuple[Phrase, ...]:
    """Each event in words, from the view just before it."""
    views = accumulate(events, game.advance, initial=view)
    return tuple(
        [game.spec.narrate(before, event, names=names) for event, before in zip(events, views, strict=False)]
    )
