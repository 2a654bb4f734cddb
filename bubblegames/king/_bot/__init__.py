"""The game's own bots. Each brings its memory up to date, and then chooses."""

from collections.abc import Mapping, Sequence
from typing import Final

from attrs import frozen

from bubblegames._core.checks.faults import require
from bubblegames._core.contract import Bot
from bubblegames._core.drafts import DraftOf
from bubblegames._core.errors import invalid
from bubblegames._core.rng import Rng
from bubblegames._core.skills import Skill, as_skill
from bubblegames._core.text.quoting import shown
from bubblegames._core.values import replaced
from bubblegames.king._actions import Action
from bubblegames.king._bot.hard import Hard, ruled_out
from bubblegames.king._bot.normal import Easy, Memory, Normal, happens
from bubblegames.king._config import Config
from bubblegames.king._events import Completed, CustomerServed, Event, Placed, Returned
from bubblegames.king._view import View

_STRATEGIES: Final[Mapping[Skill, type[Normal]]] = {"easy": Easy, "normal": Normal, "hard": Hard}
_EASY_FORGET: Final = 0.5
_PROGRESS: Final = (Placed, Completed, CustomerServed)


def bot(config: Config, /, skill: str = "normal", *, forget: float = 0.0) -> Bot[View, Action, Event]:
    """A player who remembers the spots that it has looked at and the cards that it has put on Deliveries.

    `skill` is `"easy"`, `"normal"` or `"hard"`. `forget`, from 0 to 1, is the chance that any one such card
    slips its mind; an easy bot's is at least a half. It knows the recipes, in Bubble Master too.
    """
    require("config", config, Config)
    if type(forget) not in (int, float) or not 0 <= forget <= 1:
        raise invalid("forget", f"must be a number from 0 to 1, not {shown(forget)}")
    level, plan = as_skill(skill), config._plan
    return KingBot(
        config=config,
        forget=max(forget, _EASY_FORGET) if level == "easy" else forget,
        faces=(None,) * len(plan.spots),
        delivered=(),
        hands=(None,) * plan.hand_count,
        misses=0,
        skill=level,
    )


@frozen
class KingBot(Memory):
    """The bot of any skill."""

    def __attrs_post_init__(self) -> None:
        require("config", self._config, Config)
        plan = self._config._plan
        sizes = (len(self._faces), len(self._ruled_out or plan.spots), len(self._hands))
        if sizes != (len(plan.spots), len(plan.spots), plan.hand_count):
            raise invalid("", "the bot's memory is not of a game with its config")

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> "tuple[Action, KingBot]":
        """One of `legal`, and the bot with all that it now remembers."""
        require("view", view, View)
        plan, rng = self._config._plan, Rng(seed, "king bot")
        if not legal:
            raise invalid("legal", "there is no action to choose from")
        if view.player is None or not plan.fits(view):
            raise invalid("view", "expected a player's view of a game with the bot's config")
        memory = _Learning(self)
        rng, informed = memory.learn(view, view.player, events, rng), memory.sealed()
        return _STRATEGIES[self._skill](informed, view, view.player, legal, rng).choice(), informed


class _Learning(DraftOf[KingBot], Memory):
    __slots__ = ()

    def learn(self, view: View, player: int, events: Sequence[Event], rng: Rng) -> Rng:
        for event in events:
            if type(event) is Returned and event.player == player:
                self._misses += 1
                forgets, rng = happens(self._forget, rng)
                if not forgets:
                    self._faces = replaced(self._faces, event.spot, event.card)
            elif isinstance(event, _PROGRESS) and event.player == player:
                self._misses = 0
                if type(event) is Placed and event.face_down:
                    forgets, rng = happens(self._forget, rng)
                    self._delivered += ((event.order, None if forgets else self._hands[event.hand]),)
        self._hands = tuple([held.card if held else None for held in view.seats[player].hands])
        if self._skill == "hard":
            self._ruled_out = ruled_out(self._config, view, events, self._ruled_out)
        return rng
