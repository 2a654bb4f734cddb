"""Holding a game inside a value."""

import importlib
from types import ModuleType

from bubblegames._core.contract import AnyGame, Spec
from bubblegames._core.errors import expected


class Handle:
    """A game that hashes, pickles and is known by its spec. A module travels as its name."""

    __slots__ = ("game",)

    def __init__(self, game: AnyGame) -> None:
        require_game(game)
        self.game = game

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Handle) and self.game.spec == other.game.spec

    def __hash__(self) -> int:
        return hash(self.game.spec.name)

    def __repr__(self) -> str:
        return self.game.spec.name

    def __reduce__(self) -> tuple[object, tuple[object]]:
        game: object = self.game
        return (_imported, (game.__name__,)) if isinstance(game, ModuleType) else (Handle, (game,))


def require_game(game: object) -> None:
    if not isinstance(getattr(game, "spec", None), Spec):
        raise expected("game", "a game, such as the module bubblegames.king", game)


def _imported(name: str) -> Handle:
    return Handle(importlib.import_module(name))
