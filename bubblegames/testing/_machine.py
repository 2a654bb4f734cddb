"""A hypothesis state machine for any game."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, ClassVar

from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from bubblegames._core.contract import AnyGame, Step, Tick
from bubblegames._core.errors import IllegalAction, invalid
from bubblegames._core.files.documents import dumps
from bubblegames.record import AnyRecord, load_record, new_record
from bubblegames.testing._check import raise_broken
from bubblegames.testing._draws import drawn_from
from bubblegames.testing._inspector import Depth, Failure, Inspector
from bubblegames.testing._strategies import ill_typed_actions, illegal_actions, legal_actions, seeds, ticks
from bubblegames.testing._violations import Violation
from bubblegames.testing._walks import STYLES, Style, played_on


class GameMachine(RuleBasedStateMachine):
    """Acts, ticks, tries illegal actions, skips ahead, undoes, saves and loads, and checks the laws.

    Subclass it with a `game`, a `config` and perhaps a `setup` (each of the last two may be a strategy).
    Your own rules and invariants read `self.state` and `self.record`, and move with `self.play`.
    """

    game: ClassVar[AnyGame]
    config: ClassVar[Any]
    setup: ClassVar[Any] = None
    _has_dealt = False

    @cached_property
    def record(self) -> AnyRecord:
        """The game so far."""
        # Hypothesis may run a subclass's own `initialize` before `deal`, and then the game is dealt here.
        draw = current_build_context().data.draw
        return self._new_record(draw, draw(seeds()))

    @property
    def state(self) -> Any:
        """The game as it stands."""
        return self.record.state

    def play(self, given: object) -> Step[Any, Any]:
        """Play a legal action or a tick, and check the laws on the way."""
        record = self.record
        if refusal := self.game.check(record.state, given):
            raise IllegalAction(refusal)
        inspector = Inspector(self.game, record.config, record.setup, record.seed)
        try:
            inspector.step(record.state, given, len(record) + 1, Depth.ALL_LAWS)
        except Violation as violation:
            raise_broken(Failure(inspector, (*record.inputs, given), violation))
        self.record = record.play(given)
        return Step(self.state, self.record.events)

    @initialize(data=st.data(), seed=seeds())
    def deal(self, data: st.DataObject, seed: int) -> None:
        """Start a game."""
        if self._has_dealt or "record" not in vars(self):
            self.record = self._new_record(data.draw, seed)
        self._has_dealt = True

    def _new_record(self, draw: Callable[[st.SearchStrategy[Any]], Any], seed: int) -> AnyRecord:
        if not (hasattr(self, "game") and hasattr(self, "config")):
            raise invalid("", f"{type(self).__name__} needs a `game` and a `config`")
        config, setup = draw(drawn_from(self.config)), draw(drawn_from(self.setup))
        return new_record(self.game, config, seed=seed, setup=setup)

    @precondition(lambda self: self.record.result is None)
    @rule(data=st.data())
    def act(self, data: st.DataObject) -> None:
        """Play a legal action."""
        self.play(data.draw(legal_actions(self.game, self.state), label="action"))

    @precondition(lambda self: self.record.result is None)
    @rule(tick=ticks())
    def wait(self, tick: Tick) -> None:
        """Let time pass."""
        self.play(tick)

    @precondition(lambda self: self.record.result is None)
    @rule(count=st.integers(1, 100), seed=seeds(), style=st.sampled_from(STYLES))
    def skip_ahead(self, count: int, seed: int, style: Style) -> None:
        """Play many inputs at once, unchecked, so that a short run still sees the late game."""
        self.record = played_on(self.record, seed, style, count)

    @rule(data=st.data())
    def misbehave(self, data: st.DataObject) -> None:
        """Try an action that must be refused."""
        wrong = illegal_actions(self.game, self.state) | ill_typed_actions(self.game, self.state)
        action = data.draw(wrong, label="action")
        assert self.game.check(self.state, action), f"Law 2 (Agreed) is broken: check accepts {action!r}"

    @precondition(lambda self: len(self.record) > 0)
    @rule()
    def undo(self) -> None:
        """Take the last input back."""
        self.record = self.record.undo()

    @rule()
    def save_and_load(self) -> None:
        """Go on from a saved copy of the record."""
        loaded = load_record(self.game, dumps(self.record))
        assert loaded.state == self.state, "Law 8 (Saved) is broken: a loaded record reaches another state"
        self.record = loaded
