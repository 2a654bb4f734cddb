"""A beginner: the normal frog, with the slips that people make."""

from collections.abc import Sequence
from typing import Final, Self

from attrs import frozen

from bubblegames._core.rng import Rng
from bubblegames.fly._actions import Action, Draw, Equip, Hit, Use
from bubblegames.fly._bot.normal import _Frog, normal
from bubblegames.fly._config import Config
from bubblegames.fly._events import Event
from bubblegames.fly._view import View

_SLIPS_IN_A_HUNDRED: Final = 20


def easy(config: Config) -> "_Tadpole":
    return _Tadpole(normal(config))


@frozen
class _Tadpole:
    _frog: _Frog

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        """Now and then it overlooks the best move, and takes the best of the others."""
        best, _ = self._frog.act(view, legal, events, seed=seed)
        if Rng(seed, "easy frog").below(100)[0] < _SLIPS_IN_A_HUNDRED:
            seen = [action for action in legal if not _overlooked(action, best)]
            best, _ = self._frog.act(view, seen or legal, events, seed=seed)
        return best, self


def _overlooked(action: Action, best: Action) -> bool:
    """It forgets to draw, misjudges an item, ignores the shop, or uses its items in the wrong order."""
    match best, action:
        case Equip(item=good), Equip(item=item):
            return item == good
        case Hit(shop=int()), Hit(shop=int()):
            return True
    return action == best and isinstance(best, Draw | Use)
