"""Checking the laws over whole games, and telling the shortest failure in words."""

import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any, NoReturn, TypeVar

import attrs
from hypothesis import strategies as st

from bubblegames._core.checks.faults import require, require_between, require_seed
from bubblegames._core.contract import AnyGame, ConfigT, Game, SetupT, Tick
from bubblegames._core.errors import BubbleGamesError
from bubblegames._core.handles import Handle, require_game
from bubblegames._core.rng import Stream
from bubblegames._core.text.phrases import name_of, plain_command, plain_narrate
from bubblegames._core.text.quoting import printable
from bubblegames.record import AnyRecord, Record, _unplayed
from bubblegames.table._update import phrased
from bubblegames.testing._choosing import GAMES_A_ROUND, chosen, every_config, known_configs
from bubblegames.testing._coverage import Coverage, Tally
from bubblegames.testing._draws import Draw, drawn_from, draws, simplify
from bubblegames.testing._explorer import Effort, Explorer
from bubblegames.testing._inspector import Depth, Failure, Inspector, Invariant, as_invariants
from bubblegames.testing._shrinking import Shrinker
from bubblegames.testing._violations import Violation
from bubblegames.testing._walks import ENDLESS, STYLES

T = TypeVar("T")
# Many games from a strategy, each looked at less, cost what a few of one config do.
_LIGHT = Effort(work=35, close_look=0.06, depth=Depth.ONE_VIEW, least=30, most=60)
_MOVES_SHOWN = 8
_WHAT_NEXT = "check_record(error.record) fails again, and Scenario.from_record(error.record) is a scenario."


class LawBroken(BubbleGamesError, AssertionError):
    """A law, an invariant or a hook's promise does not hold, or the game crashed.

    `law` is the law's number, the invariant's name, a hook's such as "spec.reveals", or "crash" for an error
    in a rule or a game. `record` is the shrunk game. `check_record` fails on it again, unless a bot failed.
    """

    def __init__(self, message: str, law: int | str, record: AnyRecord) -> None:
        super().__init__(message, law, record)
        self.law, self.record = law, record

    def __str__(self) -> str:
        return str(self.args[0])


def check_laws(
    game: Game[ConfigT, SetupT, Any, Any, Any, Any],
    config: ConfigT | st.SearchStrategy[ConfigT] | None = None,
    *,
    invariants: Iterable[Invariant] = (),
    max_examples: int | None = None,
    setup: SetupT | st.SearchStrategy[SetupT] | None = None,
    seed: int = 0,
) -> Coverage:
    """Check laws 1 to 8 and the spec's hooks in `max_examples` whole games, and in excursions from them.

    By default that is 10 games of one config, or 24 from a strategy, chosen to cover its options. With no
    config they cover the whole game. Play is steered towards what has not happened yet, and the result says
    what it reached. An invariant is a function of `(state)` or of `(before, action, step)`; it fails by
    raising or by returning False. The same `seed` plays the same games. Raises `LawBroken`.
    """
    __tracebackhide__ = True
    require_game(game)
    seed, checks, tally = require_seed(seed), as_invariants(invariants), Tally()
    configs = every_config(game) if config is None else config
    games, effort = (GAMES_A_ROUND, _LIGHT) if isinstance(configs, st.SearchStrategy) else (10, Effort())
    if max_examples is not None:
        games = require_between("max_examples", max_examples, 1, 10**9)
    starts = st.tuples(drawn_from(configs), drawn_from(setup))
    known = known_configs(game, config) if setup is None else []
    # The styles take turns, so that even three examples have one of each.
    explorer, deals, styles = Explorer(seed, effort, tally), Stream(seed, "deals"), cycle(STYLES)
    origins: dict[int, Draw] = {}
    failure: Failure | None = None
    try:
        for draw, solution in chosen(game, known, draws(starts, seed), games):
            origins[deal := deals.below(2**32)] = draw
            inspector = Inspector(game, draw.value[0], draw.value[1], deal, checks, tally.refusals)
            if solution:
                explorer.follow(inspector, solution)
            else:
                explorer.play(inspector, next(styles))
    except Failure as found:
        failure = found
    # Outside the handler, so that the error does not carry the search, which cannot be pickled.
    if failure:
        raise_broken(smallest(failure, starts, origins[failure.inspector.seed]))
    return tally.coverage(game)


def smallest(failure: Failure, starts: st.SearchStrategy[Any], origin: Draw) -> Failure:
    if len(failure.inputs) >= ENDLESS or failure.violation.law == "spec.bot":
        return failure
    failure = failure.played_out()
    # Excursions leave most steps unchecked, so the first thing to go wrong may lie earlier on the way.
    earlier = failure.inputs and failure.inspector.first_failure(failure.inputs[:-1], Depth.ALL_VIEWS)
    shrinker = Shrinker(earlier or failure)
    shrinker.shrink()
    simplify(starts, origin, lambda start: shrinker.move_to(*start))
    return shrinker.failure


def check_record(record: AnyRecord, *, invariants: Iterable[Invariant] = ()) -> None:
    """Check the laws, for every viewer, at every input of one recorded game. Raises `LawBroken`."""
    __tracebackhide__ = True
    require("record", record, Record)
    inspector = Inspector(record.game, record.config, record.setup, record.seed, as_invariants(invariants))
    if failure := inspector.first_failure(record.inputs, Depth.THOROUGH):
        raise_broken(failure)


def raise_broken(failure: Failure) -> NoReturn:
    __tracebackhide__ = True
    failure = failure.played_out()
    game, violation = failure.inspector.game, failure.violation
    deal = failure.inspector.config, failure.inspector.setup, failure.inspector.seed
    record = _unplayed(Handle(game), *deal, game.spec.rules, None, failure.inputs)
    with suppress(Exception):  # The failure may be that the last input cannot be played.
        record = attrs.evolve(record, result=game.outcome(record.state))
    raise LawBroken(_story(record, violation), violation.law, record) from violation.__cause__


def _story(record: AnyRecord, violation: Violation) -> str:
    lines = [
        f"{violation.headline}: {violation.detail}".removesuffix(": "),
        *_or_else(lambda: _account(record), ["", "The game could not be played again to be shown."]),
        "",
        f"config: {record.config!r:.400}",
        *([] if record.setup is None else [f"setup: {record.setup!r:.400}"]),
        f"seed: {record.seed}",
        f"inputs: {len(record) or 'none, it is so at the deal'}",
        *(["  ..."] if len(record) > _MOVES_SHOWN else []),
        *(f"  {given!r}" for given in record.inputs[-_MOVES_SHOWN:]),
        *([] if violation.law == "spec.bot" else [_WHAT_NEXT]),
    ]
    return "\n".join(map(printable, lines))


def _account(record: AnyRecord) -> list[str]:
    game, last = record.game, len(record)
    if not last:
        return _table(game, "The deal:", record.state, None)
    viewer, step = getattr(record.inputs[-1], "player", None), _or_else(lambda: record.at(last), None)
    lead = [line for number in range(1, last + 1)[-_MOVES_SHOWN:-1] for line in _told(record, number)]
    ending = [
        *_table(game, f"The table before input {last:,}:", record.at(last - 1).state, viewer),
        *("", "The input that breaks it:", *_told(record, last)),
        *(_table(game, "The table after it:", step.state, viewer) if step else []),
    ]
    if last > _MOVES_SHOWN:
        return [*ending, "", "The moves that led there:", "  ...", *lead]
    return ["", "From the deal:", *lead, *ending] if lead else ending


def _told(record: AnyRecord, number: int) -> list[str]:
    """An input and its events, if it can be played, as the player who made it saw them."""
    game, given = record.game, record.inputs[number - 1]
    viewer, step = getattr(given, "player", None), _or_else(lambda: record.at(number), None)
    view, events = partial(game.view, record.at(number - 1).state, viewer), step.events if step else ()
    if isinstance(given, Tick):
        words = f"{given.ms:,} ms pass"
    else:
        who = name_of(viewer, (), game.spec.seat_word) if type(viewer) is int else f"Player {viewer}"
        words = f"{who}: {_or_else(lambda: game.spec.command(view(), given), plain_command(None, given))}"
    plain = tuple(plain_narrate(None, event) for event in events)
    phrases = _or_else(lambda: phrased(game, view(), game.redact(events, viewer), ()), plain)
    return [f"  {number}. {words}", *(f"       {it.text}" for it in phrases if not it.bookkeeping)]


def _table(game: AnyGame, heading: str, state: object, viewer: int | None) -> list[str]:
    text = _or_else(lambda: game.spec.text(game.view(state, viewer)), "It cannot be drawn.")
    return ["", heading, *textwrap.indent(text, "  ").splitlines()]


def _or_else(attempt: Callable[[], T], plainer: T) -> T:
    """A broken game may break its own words too, and that must not hide the failure."""
    try:
        return attempt()
    except Exception:
        return plainer
