"""What stays the same from one episode to the next."""

from typing import Any, Final

from attrs import frozen

from bubblegames._core.checks.faults import Faults, require
from bubblegames._core.contract import AnyGame
from bubblegames._core.errors import invalid
from bubblegames._core.handles import Handle
from bubblegames._core.seating import MAX_PACE_MS
from bubblegames._core.text.names import unknown
from bubblegames._core.values import lenient

_REWARDS: Final = ("outcome", "score")
_HOOKS: Final = {
    "all_actions": "all_actions(config, player), a tuple of every action that can be legal",
    "encode": 'encode(config, view, player), an array("f") of a fixed length with numbers from -1 to 1',
}


@frozen(field_transformer=lenient)
class Terms:
    """A game and the options of its environment. Raises `InvalidInput` with every fault."""

    handle: Handle
    config: object
    reward: str
    memory: bool
    pace_ms: int
    max_actions: int
    render_mode: str | None

    def __attrs_post_init__(self) -> None:
        spec, faults = self.game.spec, Faults()
        require("config", self.config, spec.config)
        if missing := [wanted for hook, wanted in _HOOKS.items() if getattr(spec, hook) is None]:
            raise invalid("game", f"for learning, give the Spec of {spec.name} {', and '.join(missing)}")
        _check_word("reward", self.reward, _REWARDS, faults)
        faults.types(self.memory, bool, "memory")
        faults.between("pace_ms", self.pace_ms, 1, MAX_PACE_MS)
        faults.between("max_actions", self.max_actions, 1, 10**9)
        if self.render_mode is not None:
            _check_word("render_mode", self.render_mode, self.metadata["render_modes"], faults)
        faults.raise_any()

    @property
    def game(self) -> AnyGame:
        return self.handle.game

    @property
    def seats(self) -> range:
        return range(self.game.spec.players(self.config))

    @property
    def metadata(self) -> dict[str, Any]:
        spec = self.game.spec
        modes = ["ansi", "human", "svg"] if spec.svg else ["ansi", "human"]
        return {"name": spec.name, "render_modes": modes, "render_fps": 1, "is_parallelizable": False}


def _check_word(path: str, given: str, known: tuple[str, ...], faults: Faults) -> None:
    faults.types(given, str, path)
    if faults.sound(path) and given not in known:
        faults.add(path, unknown(path.replace("_", " "), given, known))
