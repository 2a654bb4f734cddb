"""Laws 1 to 8, checked through the contract alone, one state or one step at a time."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from typing import Any, cast

from bubblegames._core.contract import AnyGame, Step, Tick
from bubblegames._core.errors import IllegalAction, InvalidInput, Refusal
from bubblegames._core.files.documents import dumps, loads
from bubblegames._core.limits import DAY_MS
from bubblegames._core.rng import Stream, by_kind
from bubblegames.testing._contrast import contrast, equal_but_for_chance, reordered, with_chance_of
from bubblegames.testing._probes import ill_typed, plausible
from bubblegames.testing._violations import Violation, under
from bubblegames.testing._walks import random_ms

# So many equal resamples in a row are not luck.
_RESAMPLES_BEFORE_DOUBT = 64
_PLAYED_ON = 200


def _same(law: int, what: str, first: object, second: object) -> None:
    if first != second:
        raise Violation(law, f"{what}: {contrast(first, second)}")


def check_purity(game: AnyGame, before: object, given: object, step: Step[Any, Any]) -> None:
    with under(1):
        _same(1, "the same step, taken twice, differs", tuple(step), tuple(game.step(before, given)))
        hash(step)


def check_told(game: AnyGame, viewers: Sequence[int | None], before: object, step: Step[Any, Any]) -> None:
    with under(6):
        for viewer in viewers:
            view = game.view(before, viewer)
            for event in game.redact(step.events, viewer):
                view = game.advance(view, event)
            what = f"the events do not lead to the view of {who_is(viewer)}"
            _same(6, what, view, game.view(step.state, viewer))


class LawChecks:
    """The costly checks of one position. They ask one viewer, or if `thorough` every viewer."""

    def __init__(
        self, game: AnyGame, config: object, rng: Stream, refusals: set[str], *, thorough: bool
    ) -> None:
        self._game, self._config, self._rng, self._thorough = game, config, rng, thorough
        self._refusals = refusals
        self._players = range(game.spec.players(config))
        self._viewers: list[int | None] = [*self._players, None]

    def check_state(self, state: object) -> None:
        with under(1):
            hash(state)
            legal = [self._game.legal_actions(state, player) for player in self._players]
            again = [self._game.legal_actions(state, player) for player in self._players]
            _same(1, "the legal actions differ when asked for twice", legal, again)
            _same(1, "the outcome differs when asked for twice", *map(self._game.outcome, (state, state)))
        with under(3):
            over = self._never_stuck(state, legal)
        with under(3 if over else 2):
            probes = self._agreed(state, legal, over)
        with under(5):
            for viewer in self._asked():
                self._secret(state, viewer, probes)
        if not over:
            with under(7):
                for _ in range(8 if self._thorough else 1):
                    self._frame_rate_free(state)
        with under(8):
            self._saved(state)

    def check_step(self, before: object, given: object, step: Step[Any, Any]) -> None:
        game = self._game
        with under(6):
            for viewer in self._asked():
                self._tells_no_more(before, given, step, viewer)
        with under(8):
            self._survives(given, cast("Any", game.spec.action) | Tick)
            for event in (*step.events, *game.redact(step.events, self._rng.pick(self._viewers))):
                self._survives(event, game.spec.event)

    def _asked(self) -> Sequence[int | None]:
        return self._viewers * 3 if self._thorough else [self._rng.pick(self._viewers)]

    def _never_stuck(self, state: object, legal: list[tuple[Any, ...]]) -> bool:
        outcome, able = self._game.outcome(state), tuple(player for player in self._players if legal[player])
        if outcome is None and not able:
            raise Violation(3, "the game is not over, but nobody has a legal action")
        if outcome is not None and able:
            raise Violation(3, f"the game is over, but player {able[0]} has a legal action")
        if tuple(sorted(to_act := self._game.to_act(state))) != able:
            raise Violation(3, f"to_act gives {to_act}, but the players with a legal action are {able}")
        if outcome and (len(outcome.scores) != len(legal) or {*outcome.winners} - {*self._players}):
            raise Violation(3, f"{outcome} does not fit {len(legal)} players")
        return outcome is not None

    def _agreed(self, state: object, lists: list[tuple[Any, ...]], over: bool) -> list[Any]:
        """Check law 2, and return the well-typed actions that were tried."""
        game, rng, law = self._game, self._rng, 3 if over else 2
        legal = [action for actions in lists for action in actions]
        listed = set(legal)
        if len(listed) < len(legal):
            raise Violation(2, "legal_actions lists an action twice")
        for player, actions in enumerate(lists):
            for action in actions:
                if action.player != player:
                    raise Violation(2, f"legal_actions lists {action} for player {player}")
                if refusal := game.check(state, action):
                    raise Violation(2, f"legal_actions lists {action}, but check refuses it: {refusal}")
        ticks = [Tick(0), Tick(DAY_MS)]
        for action in [*self._sample(legal), *([] if over else ticks)]:
            if refusal := game.check(state, action):
                raise Violation(2, f"check refuses {action}: {refusal}")
            with under(2, [action]):
                game.step(state, action)
        probes = plausible(game, state, legal, rng, 400 if self._thorough else 24)
        others = [action for action in probes if action not in listed]
        malformed = ill_typed(game, self._sample(legal or others))
        for action in [*others, *malformed, *(ticks if over else [])]:
            if not isinstance(refusal := game.check(state, action), Refusal):
                raise Violation(law, f"check accepts {action!r}, which is not a legal action")
            self._refusals.add(refusal.code)
        for action in [*self._sample(others), *self._sample(malformed), *(ticks if over else [])]:
            try:
                game.step(state, action)
            except IllegalAction as error:
                what = f"step and check refuse {action!r} differently"
                _same(law, what, error.refusal, game.check(state, action))
            else:
                raise Violation(law, f"step accepts {action!r}, which check refuses")
        return probes

    def _sample(self, actions: list[Any]) -> list[Any]:
        """One action of each kind, or all of them."""
        return actions if self._thorough else [self._rng.pick(kind) for kind in by_kind(actions).values()]

    def _secret(self, state: object, viewer: int | None, probes: list[Any]) -> None:
        game, who = self._game, who_is(viewer)
        view, seed = game.view(state, viewer), self._rng.seed()
        twin = game.resample(self._config, view, seed=seed)
        _same(1, "one seed gives two resamples", twin, game.resample(self._config, view, seed=seed))
        try:
            game.validate(twin)
        except InvalidInput as error:
            raise Violation(5, f"a resample of the view of {who} is not valid: {error}") from error
        _same(5, f"a resample gives {who} another view", view, game.view(twin, viewer))
        if viewer is not None:
            lists = game.legal_actions(state, viewer), game.legal_actions(twin, viewer)
            _same(5, f"a resample gives {who} other legal actions", *lists)
            for action in probes:
                if action.player == viewer and game.check(state, action) != game.check(twin, action):
                    answers = game.check(state, action), game.check(twin, action)
                    _same(5, f"the answer to {action} depends on what {who} cannot see", *answers)
        if twin != state:
            self._varies(state, twin, lambda: game.resample(self._config, view, seed=self._rng.seed()), who)

    def _varies(self, state: object, twin: object, resample: Callable[[], object], who: str) -> None:
        others = (resample() for _ in range(_RESAMPLES_BEFORE_DOUBT))
        if (other := next((other for other in others if other != twin), None)) is None:
            if self._could_be_told_apart(state, twin):
                raise Violation(5, f"something is hidden from {who}, but every seed gives the same resample")
            return
        # A fresh random stream makes any two resamples differ, so look at the cards too.
        pile = equal_but_for_chance(other, twin) and reordered(state, twin)
        if pile and all(equal_but_for_chance(resample(), twin) for _ in range(_RESAMPLES_BEFORE_DOUBT)):
            raise Violation(5, f"the order of {pile} is hidden from {who}, but is the same in every resample")

    def _could_be_told_apart(self, state: object, twin: object) -> bool:
        """Whether anyone would ever see a difference. If not, it is bookkeeping and no secret."""
        game = self._game
        for action, after in self._play_on(state, _PLAYED_ON):
            if any(game.view(state, viewer) != game.view(twin, viewer) for viewer in self._viewers):
                return True
            if game.check(twin, action):
                return True
            state, twin = after.state, game.step(twin, action).state
        return game.outcome(state) != game.outcome(twin)

    def _tells_no_more(self, before: object, given: object, step: Step[Any, Any], viewer: int | None) -> None:
        """Two worlds that look the same before and after a step must also hear the same of it."""
        game = self._game
        seen, heard = game.view(step.state, viewer), game.redact(step.events, viewer)

        def heard_in(world: object) -> object:
            if game.check(world, given):
                return heard
            state, events = game.step(world, given)
            return game.redact(events, viewer) if game.view(state, viewer) == seen else heard

        twin = game.resample(self._config, game.view(before, viewer), seed=self._rng.seed())
        if (told := heard_in(twin)) != heard:
            # Dice that are rolled in the open are no secret, so both worlds get the same rolls.
            if with_chance_of(before, step.state) != step.state:
                told = heard_in(with_chance_of(before, twin))
            _same(6, f"the events tell {who_is(viewer)} something that is in no view", heard, told)

    def _frame_rate_free(self, state: object) -> None:
        game, first = self._game, random_ms(self._rng)
        second = min(random_ms(self._rng), DAY_MS - first)
        split = game.step(state, Tick(first)).state
        if game.outcome(split) is None:
            split = game.step(split, Tick(second)).state
        what = f"Tick({first}) and then Tick({second}) is not Tick({first + second})"
        _same(7, what, split, game.step(state, Tick(first + second)).state)

    def _saved(self, state: object) -> None:
        game, rng = self._game, self._rng
        loaded = self._survives(state, game.spec.state)
        self._survives(game.view(state, rng.pick(self._viewers)), game.spec.view)
        far = self._thorough or rng.chance(0.05)
        if far and (pickled := _pickled(state)):
            _same(8, "the state does not survive pickling", state, pickle.loads(pickled))
        # Far enough, now and then, for a field that equality ignores to show in a later shuffle.
        for action, step in self._play_on(state, _PLAYED_ON if far else 1):
            loaded, events = game.step(loaded, action)
            _same(8, f"a loaded state plays on differently, at {action}", tuple(step), (loaded, events))

    def _play_on(self, state: object, count: int) -> Iterator[tuple[object, Step[Any, Any]]]:
        game, rng, played = self._game, self._rng, []
        for _ in range(count):
            players = game.to_act(state)
            if not (legal := players and game.legal_actions(state, rng.pick(players))):
                return
            played.append(action := rng.pick_by_kind(legal))
            with under(2, played):
                step = game.step(state, action)
            check_purity(game, state, action, step)
            yield action, step
            state = step.state

    def _survives(self, value: object, hint: Any) -> object:
        loaded = loads(dumps(value), hint)
        _same(8, f"a {type(value).__name__} does not survive JSON", value, loaded)
        return loaded


def _pickled(state: object) -> bytes | None:
    try:
        return pickle.dumps(state)
    except (pickle.PicklingError, AttributeError, TypeError):  # No law forbids a lambda or a local class.
        return None


def who_is(viewer: int | None) -> str:
    return "a spectator" if viewer is None else f"player {viewer}"
