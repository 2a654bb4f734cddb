"""Is this deck any good? Bots play it at each player count, and the results are plotted.

pip install tqdm matplotlib "dask[distributed]"
python examples/balance.py fly --deck my-deck.csv --seeds 1000
python examples/balance.py fly --players 2 --cards
python examples/balance.py king --dask tcp://127.0.0.1:8786
"""

import argparse
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any

import attrs
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import tqdm

from bubblegames import InvalidInput, arena, dropper, fly, king, loads_toml

GAMES: dict[str, Any] = {"king": king, "fly": fly, "dropper": dropper}


def measure(game: Any, config: Any, seeds: int, executor: Executor) -> arena.Report:
    with tqdm(total=seeds, desc=f"{config.players} players", unit="game") as bar:
        return arena.simulate(
            game,
            config,
            "normal",
            seeds=seeds,
            executor=executor,
            progress=lambda done, _total: bar.update(done - bar.n),
        )


def blanked(deck: Any) -> Iterator[tuple[str, Any]]:
    """The deck with each card in turn doing or paying nothing. It keeps its place in the deal."""
    kinds = ["orders"] if isinstance(deck, king.Deck) else ["items", "events", "attacks", "pondsters"]
    blank: dict[str, Any] = {"price": 0} if isinstance(deck, king.Deck) else {"effects": ()}
    for kind in kinds:
        for card in dict.fromkeys(getattr(deck, kind)):
            cards = [attrs.evolve(card, **blank) if each == card else each for each in getattr(deck, kind)]
            with suppress(InvalidInput):  # No game could do without this card.
                if (without := attrs.evolve(deck, **{kind: cards})) != deck:
                    yield f"{card.name!r} ({kind})", without


def rank_cards(game: Any, config: Any, seeds: int, executor: Executor) -> None:
    configs = {"whole": config} | {
        name: attrs.evolve(config, deck=deck) for name, deck in blanked(config.deck)
    }
    with tqdm(total=seeds * len(configs), desc="cards", unit="game") as bar:
        comparison = arena.compare(
            game,
            configs,
            seeds=seeds,
            executor=executor,
            progress=lambda done, _total: bar.update(done - bar.n),
        )
    print(f"\nWhat each card adds to the first seat's win rate and score, with {config.players} players:")
    for without in sorted(comparison.differences[1:], key=lambda each: each.win_rates[0].mean):
        wins, score = without.win_rates[0], without.scores[0]
        interval = f"{-wins.high:+6.1%} to {-wins.low:+6.1%}"
        print(f"{0 - wins.mean:+6.1%} ({interval}) {0 - score.mean:+7.2f}  {without.name}")


def plot(title: str, reports: dict[int, arena.Report]) -> Figure:
    figure = Figure(figsize=(12, 4), layout="constrained")
    figure.suptitle(title)
    wins, scores, lengths = figure.subplots(1, 3)
    for index, (players, report) in enumerate(reports.items()):
        places = [index + (seat - (players - 1) / 2) * 0.2 for seat in range(players)]
        for axes, estimates in ((wins, report.win_rates), (scores, report.scores)):
            reach = [
                [each.mean - each.low for each in estimates],
                [each.high - each.mean for each in estimates],
            ]
            axes.bar(places, [each.mean for each in estimates], 0.18, yerr=reach, color=f"C{index}")
        lengths.hist(report.lengths, bins=20, alpha=0.6, color=f"C{index}", label=f"{players} players")
    for axes, heading in ((wins, "Win rate"), (scores, "Mean score")):
        axes.set_xticks(range(len(reports)), [f"{players} players" for players in reports])
        axes.set_title(f"{heading} by seat, with 95% intervals")
    wins.yaxis.set_major_formatter(PercentFormatter(1))
    lengths.set(title="Length", xlabel="actions", ylabel="games")
    lengths.legend()
    return figure


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--deck", type=Path, help="a deck's TOML or CSV file, for king or fly")
    parser.add_argument("--cards", action="store_true", help="also rank the cards by their effect")
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--dask", metavar="ADDRESS", help="a Dask scheduler whose workers have bubblegames")
    parser.add_argument("--plot", type=Path, default=Path("balance.png"))
    options = parser.parse_args(arguments)
    game, cards = GAMES[options.game], {}
    if (options.deck or options.cards) and game is dropper:
        parser.error("dropper has no deck")
    if options.deck:
        read = (
            game.Deck.from_csv
            if options.deck.suffix.lower() == ".csv"
            else partial(loads_toml, type=game.Deck)
        )
        cards["deck"] = read(options.deck.read_bytes(), source=str(options.deck))
    configs = [game.recommended(players=players, **cards) for players in options.players]
    with ExitStack() as stack:
        if options.dask:
            from distributed import Client

            client: Any = stack.enter_context(Client(options.dask))  # type: ignore[no-untyped-call]
            executor = client.get_executor(pure=False)
        else:
            executor = stack.enter_context(ProcessPoolExecutor())
        reports = {config.players: measure(game, config, options.seeds, executor) for config in configs}
        if options.cards:
            rank_cards(game, configs[0], options.seeds, executor)
    for players, report in reports.items():
        print(f"\n{players} players: {report}")
    plot(f"{options.game}: bots over {options.seeds} seeds", reports).savefig(options.plot)
    print(f"\nThe plots are in {options.plot}")


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except (InvalidInput, OSError) as error:
        sys.exit(str(error))
