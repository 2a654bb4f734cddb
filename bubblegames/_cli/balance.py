"""The command `balance`: bots play on every core or on a cluster, and their games are reported."""

import multiprocessing
import pickle
import signal
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import attrs

from bubblegames import AnyGame, BubbleGamesError, InvalidInput, arena
from bubblegames._cli import findings
from bubblegames._cli.files import chosen
from bubblegames._core.checks.card_names import CardNames
from bubblegames._core.checks.faults import Faults, require_between
from bubblegames._core.errors import design_extra, invalid
from bubblegames._core.handles import Handle
from bubblegames._core.text.quoting import shown


def balance(options: Namespace) -> None:
    with design_extra("balance", "tqdm matplotlib distributed"):
        from tqdm import tqdm

        if options.html:
            from bubblegames._cli.findings_page import page
    games = [chosen(options.target, options.own, players) for players in dict.fromkeys(options.players)]
    seeds, found = require_between("--games", options.games, 1, 1_000_000), []
    taken = {Path(options.target or "").resolve()}
    for path in map(Path, filter(None, (options.html, options.csv))):
        if not path.parent.is_dir() or path.is_dir() or path.resolve() in taken:
            raise invalid(str(path), "a report needs a file of its own, in a folder that exists")
        taken.add(path.resolve())
    with ExitStack() as stack:
        executor = _executor(options.dask, games[0][0], stack)
        for game, config in games:
            seats, blanked = game.spec.players(config), _blanked(config, options.without)
            bots, reports = (options.bots * seats)[: max(seats, len(options.bots))], {}
            with tqdm(total=seeds * (1 + len(blanked)), unit="game", leave=False, mininterval=0.5) as bar:
                for name, each in ({"": config} | blanked).items():
                    reports[name] = _simulate(game, each, bots, seeds, executor, bar, cards=not name)
            found.append(findings.Findings(game.spec, config, reports.pop(""), reports))
            print(found[-1].text(), flush=True)
    if options.csv:
        _write(options.csv, findings.sheet(found))
    if options.html:
        _write(options.html, page(options.target or options.own, found))


def _simulate(
    game: AnyGame, config: object, bots: list[str], seeds: int, pool: Executor | None, bar: Any, cards: bool
) -> arena.Report:
    def progress(done: int, _total: int, before: int = bar.n) -> None:
        bar.update(before + done - bar.n)

    try:
        return arena.simulate(
            game, config, bots, seeds=seeds, executor=pool, progress=progress, rotate=True, cards=cards
        )
    except BubbleGamesError as error:
        raise invalid("", " ".join([str(error), *getattr(error, "__notes__", ())])) from None


def _executor(address: str | None, game: AnyGame, stack: ExitStack) -> Executor | None:
    if address:
        with design_extra("--dask", "distributed"):
            import distributed
        try:
            client: Any = stack.enter_context(distributed.Client(address, timeout=10))  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise invalid("--dask", f"no scheduler answers at {shown(address)}: {error}") from None
        return stack.enter_context(client.get_executor(pure=False))  # type: ignore[no-any-return]
    try:
        pickle.dumps(Handle(game))
    except (pickle.PicklingError, AttributeError, TypeError):
        return None  # A game that is made of lambdas cannot leave this process.
    # Ctrl-C is for this process, which then drops the games that have not begun.
    spawn, deaf = multiprocessing.get_context("spawn"), (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(None, spawn, signal.signal, deaf)
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


def _blanked(config: Any, names: list[str] | None) -> dict[str, object]:
    """For each of these cards, or for all if none is named, the config in which it does or pays nothing."""
    if names is None:
        return {}
    configs, faults = dict(_blanks(config)), Faults()
    if not configs:
        raise invalid("--without", "this game has no deck of cards with effects or prices")
    known = CardNames("card that can be blanked", configs, faults)
    wanted = [known.find("--without", name) for name in names]
    faults.raise_any()
    return {name: configs[name] for name in wanted or configs}


def _blanks(config: Any) -> Iterator[tuple[str, object]]:
    """A blank keeps its place in the deal, so that a seed deals the same game."""
    deck: Any = getattr(config, "deck", None)
    piles = attrs.asdict(deck, recurse=False, filter=lambda it, _: it.init) if attrs.has(type(deck)) else {}
    names = Counter(card.name for cards in piles.values() for card in set(cards))
    for pile, cards in piles.items():
        for card in dict.fromkeys(cards):
            if blank := {key: to for key, to in (("effects", ()), ("price", 0)) if getattr(card, key, None)}:
                name = f"{card.name} ({pile})" if names[card.name] > 1 else card.name
                changed = [attrs.evolve(card, **blank) if each == card else each for each in cards]
                with suppress(InvalidInput):  # No game could do without this card.
                    yield name, attrs.evolve(config, deck=attrs.evolve(deck, **{pile: changed}))


def _write(path: str, text: str) -> None:
    try:
        Path(path).write_bytes(text.encode("utf-8-sig"))
    except OSError as error:
        raise invalid(path, f"cannot be written: {error.strerror}") from None
