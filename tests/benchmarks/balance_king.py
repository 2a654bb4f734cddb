"""How strong Bubble King's bots are, and how fair the seats: `python -m tests.benchmarks.balance_king`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from functools import partial

import attrs

from bubblegames import arena, bots, king

# The easy and hard bots were tuned on seeds below this one.
FRESH = 1_000_000
RULES = {"printed": king.Config(), "recommended": king.recommended()}
RIVALS = ("normal", "hard")
TABLES = {
    **{f"{players} players": {"players": players} for players in range(2, 7)},
    "2 players, Picky Customers": {"picky": True},
    "2 teams": {"players": 4, "teams": True},
    "3 teams, Picky Customers": {"players": 6, "teams": True, "picky": True},
}


@attrs.frozen
class Trick:
    """Plays as the normal bot, until its trick has a move."""

    config: king.Config
    bot: object = attrs.Factory(lambda self: king.bot(self.config), takes_self=True)

    def act(self, view, legal, events, /, *, seed):
        action, bot = self.bot.act(view, legal, events, seed=seed)
        return self.instead(view, legal, action) or action, attrs.evolve(self, bot=bot)

    def dollars(self, shop, missing_cost):
        """A shop's total, if every card is right, as the bots' own are."""
        total = 0
        for drinks, cost in ((shop.orders, 0), (shop.pile, missing_cost)):
            for drink in drinks:
                missing = len(drink.order.recipe) - len(drink.cards)
                total += 5 * len(drink.cards) - cost * missing if missing else drink.order.price
        return total


@attrs.frozen(kw_only=True)
class Rusher(Trick):
    """Completes empty Orders once it is `lead` dollars ahead. If it `counts`, that is after their cost."""

    lead: int = 20
    counts: bool = False

    def instead(self, view, legal, action):
        completions = [each for each in legal if type(each) is king.Complete]
        if not completions:
            return None
        own, rival = view.shops[view.player], view.shops[1 - view.player]
        cost = view.missing_cost * self.counts
        lacking = {drink.order.id: len(drink.order.recipe) - len(drink.cards) for drink in own.orders}
        lengths = {order.id: len(order.recipe) for order in view.display}
        cheapest = sorted([*lacking.values(), *lengths.values()])[: view.orders_to_close - own.completed]
        if self.dollars(own, cost) - cost * sum(cheapest) - self.dollars(rival, cost) < self.lead:
            return None
        return min(completions, key=lambda each: (lacking[each.order], lengths.get(each.take, 9)))


@attrs.frozen
class Hoarder(Trick):
    """Keeps in one hand a card that the rival needs."""

    def instead(self, view, legal, action):
        hands = view.seats[view.player].hands
        if type(action) is not king.PutBack or not all(hands):
            return None
        counts = {kind.name: kind.count for kind in self.config.deck.ingredients}
        drinks = view.shops[1 - view.player].orders
        needed = {card for drink in drinks for card in drink.order.recipe if card not in drink.cards}
        kept = min((0, 1), key=lambda hand: (hands[hand].card not in needed, counts[hands[hand].card]))
        return king.PutBack(view.player, 1 - kept)


@attrs.frozen
class Gourmand(Trick):
    """Always takes the dearest Order on display."""

    def instead(self, view, legal, action):
        if type(action) is not king.Complete or not view.display:
            return None
        return attrs.evolve(action, take=max(view.display, key=lambda order: order.price).id)


TRICKS = {
    "rush when $20 ahead": Rusher,
    "rush when $80 ahead": partial(Rusher, lead=80),
    "rush when $20 ahead after its cost": partial(Rusher, counts=True),
    "hold a card that the rival needs": Hoarder,
    "take the dearest Order": Gourmand,
}
# These figures are near their targets, and get this many times the games.
CLOSE = {
    ("hard against normal", "recommended"): 2,
    ("rush when $20 ahead", "printed", "hard"): 5,
    ("rush when $20 ahead after its cost", "recommended", "normal"): 3,
}


def play(seeds, executor, config, players, figure=None):
    seeds = range(seeds.start, seeds.start + len(seeds) * CLOSE.get(figure, 1))
    return arena.simulate(king, config, players, seeds=seeds, executor=executor)


def percent(rate):
    return f"{rate.mean:.0%} ({rate.low:.0%} to {rate.high:.0%})"


def outright(report):
    """The first seat's win rate with ties counted as losses."""
    outcomes = [attrs.evolve(one, winners=()) if len(one.winners) > 1 else one for one in report.outcomes]
    return attrs.evolve(report, outcomes=outcomes).win_rates[0]


def skills(simulate):
    yield "| wins outright | printed | recommended |\n|---|---|---|"
    for name, (first, second) in {
        "hard against normal": (partial(king.bot, skill="hard"), king.bot),
        "normal against easy": (king.bot, partial(king.bot, skill="easy")),
    }.items():
        rates = [
            outright(simulate(config, [first(config), second(config)], (name, rules)))
            for rules, config in RULES.items()
        ]
        yield f"| {name} | {' | '.join(map(percent, rates))} |"


def gauntlet(simulate):
    columns = [(rules, skill) for rules in RULES for skill in RIVALS]
    yield f"| the trick wins or ties | {' | '.join(map(', '.join, columns))} |\n|---|---|---|---|---|"
    for name, trick in TRICKS.items():
        rates = [
            simulate(config, [trick(config), king.bot(config, skill=skill)], (name, rules, skill)).win_rates[
                0
            ]
            for rules, config in RULES.items()
            for skill in RIVALS
        ]
        yield f"| {name} | {' | '.join(map(percent, rates))} |"


def memory(simulate):
    config = king.Config()
    yield "| normal, as printed, against | wins outright |\n|---|---|"
    for name, other in {
        "random play": bots.Random(),
        "`forget=0.25`": king.bot(config, forget=0.25),
        "`forget=1`": king.bot(config, forget=1),
    }.items():
        yield f"| {name} | {percent(outright(simulate(config, [king.bot(config), other])))} |"


def fairness(simulate):
    yield "| normal bots, as printed | share | the seat that wins least | and most | actions a game |"
    yield "|---|---|---|---|---|"
    for name, options in TABLES.items():
        config = king.Config(**options)
        report = simulate(config, king.bot(config))
        share = (2 if config.teams else 1) / config.players
        least, *_, most = sorted(report.win_rates, key=lambda rate: rate.mean)
        yield f"| {name} | {share:.0%} | {percent(least)} | {percent(most)} | {report.length.mean:.0f} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, help="games for each figure, in place of the manual's")
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    tables = ((skills, FRESH, 500), (gauntlet, FRESH, 200), (memory, 0, 1000), (fairness, 0, 1000))
    with ProcessPoolExecutor(options.workers) if options.workers > 1 else nullcontext() as executor:
        for table, first, games in tables:
            seeds = range(first, first + (options.seeds or games))
            simulate = partial(play, seeds, executor)
            print(f"\n{len(seeds):,} games a figure, or more if it is close, with 95% intervals.\n")
            for line in table(simulate):
                print(line, flush=True)


if __name__ == "__main__":
    main()
