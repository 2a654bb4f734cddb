"""Each card's figures in the arena, and the command that reports them."""

import csv
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import attrs
import bubble_bluff
import pytest
from distributed import LocalCluster

from bubblegames import IllegalAction, Outcome, Rng, Spec, Step, arena, dumps, fly, house, king, loads
from bubblegames.__main__ import main
from bubblegames._cli import balance

NAME = "=<b>$x^$珍珠\x1b[2J"
DARTS = fly.Deck(
    items=[fly.Item("Dart", "surface", [fly.Damage(2)], copies=4), fly.Item("Tea", "deep", [fly.Gain(1)])],
    events=[fly.PondEvent("Sun", [fly.Shrink()])],
    attacks=[fly.Attack("Nip", "deep", [fly.Hurt(1)])],
    pondsters=[fly.Pondster("Newt", 2)],
)


@attrs.frozen
class Buy:
    player: int = 0


@attrs.frozen
class CardBought:
    player: int
    card: str


@attrs.frozen
class Road:
    """A card a turn. Half the games last 2 turns and are lost; the rest last 12, and are won."""

    cards: tuple[str, ...]
    won: bool


def deal(config, /, *, seed, setup=None):
    """No card does anything but a Charm, which wins. The Late ones come only after the second turn."""
    long, rng = Rng(seed).below(2)
    early, rng = rng.shuffled([*config, *(f"Early {number}" for number in range(10))])
    late, _ = rng.shuffled([f"Late {number}" for number in range(40)])
    return Road((*early[:2], *late[: 10 * long]), bool(long) or "Charm" in early[:2])


ROAD = SimpleNamespace(
    spec=Spec(
        name="road",
        rules=1,
        players=lambda _: 1,
        config=tuple,
        setup=tuple,
        state=Road,
        view=Road,
        action=Buy,
        event=CardBought,
    ),
    new=deal,
    to_act=lambda road: (0,) if road.cards else (),
    legal_actions=lambda road, player: (Buy(),),
    step=lambda road, action: Step(Road(road.cards[1:], road.won), (CardBought(0, road.cards[0]),)),
    view=lambda road, player: road,
    redact=lambda events, player: events,
    outcome=lambda road: None if road.cards else Outcome((0,) * road.won, (0,), "end"),
)


def cards_of(game, config, seeds):
    return {card.name: card for card in arena.simulate(game, config, "normal", seeds=seeds, cards=True).cards}


def named(cards):
    return {name: card.verdict for name, card in cards.items() if card.verdict not in ("", "too few games")}


def test_of_fifty_cards_only_the_one_that_wins_is_named_and_none_for_coming_late():
    cards = cards_of(ROAD, ("Charm",), 1000)
    assert named(cards) == {"Charm": "strong"}
    assert (cards["Late 0"].result.mean, cards["Late 0"].effect.mean) == (1, 0)
    # In place of the Charm another card wins half the time, and a little more if the Charm comes next.
    assert cards["Charm"].effect.low < 0.475 < cards["Charm"].effect.high


def test_few_games_are_too_few_to_tell():
    assert {card.verdict for card in cards_of(ROAD, ("Charm",), 40).values()} == {"too few games"}


def test_planted_fly_cards_are_found_and_no_others():
    deck = fly.standard_deck()
    planted = [fly.Item("Doom", "shallow", [fly.Damage(12)], cost=2), fly.Item("Dud", "shallow", [], cost=4)]
    planted.append(fly.Item("Twig", "shallow", []))
    cards = cards_of(fly, fly.Config(deck=attrs.evolve(deck, items=[*deck.items, *planted])), 200)
    assert named(cards) == {"Doom": "overpowered", "Dud": "passed over", "Twig": "idle"}


def test_a_planted_attack_and_event_are_found_though_nobody_chooses_them():
    deck = fly.standard_deck()
    attacks = [*deck.attacks, fly.Attack("Maul", "deep", [fly.Hurt(9, "all")])]
    events = [*deck.events, fly.PondEvent("Bolt", [fly.Strike(15)])]
    cards = cards_of(fly, fly.Config(deck=attrs.evolve(deck, attacks=attacks, events=events)), 80)
    assert named(cards) == {"Maul": "overpowered", "Bolt": "overpowered"}


@pytest.mark.parametrize("game", [fly, house.variant(fly, "plain")], ids=["fly", "variant"])
def test_fly_s_counts_follow_from_its_rules(game):
    cards = cards_of(game, fly.Config(deck=DARTS), 10)
    # The first frog meets the Sun and a Nip, and wins with the Dart that it is bound to hold.
    assert (cards["Sun"].used, cards["Sun"].did) == (10, (("shrink", 10),))
    assert (cards["Nip"].dealt, cards["Nip"].did) == (20, (("hurt", 10),))
    assert cards["Dart"].dealt + cards["Tea"].dealt == 40
    assert cards["Dart"].did == (("damage", 2 * cards["Dart"].used),)


def test_king_s_orders_earn_their_price_and_its_games_are_timed():
    config = king.Config(orders_to_close=1)
    report = arena.simulate(king, config, "normal", seeds=10, cards=True)
    prices = {order.name: order.price for order in config.deck.orders}
    assert sum(card.used for card in report.cards) == 10
    assert all(dict(card.did).get("earns", 0) == card.used * prices[card.name] for card in report.cards)
    # Two bots at a second an action.
    assert sum(report.durations) == pytest.approx(sum(report.lengths) / 120, rel=0.1)
    assert loads(dumps(report), arena.Report) == report


@attrs.frozen
class Plays:
    index: int

    def act(self, view, legal, events, /, *, seed):
        return legal[self.index], self


def test_bots_change_seats_and_keep_their_names():
    config = fly.Config(players=3, timer=1)
    report = arena.simulate(fly, config, ["Easy", "hard", Plays(0)], seeds=[0, 3, 6], rotate=True)
    assert report.bots == (("easy", "hard", "Plays"), ("Plays", "easy", "hard"), ("hard", "Plays", "easy"))
    assert report.lengths[1] == len(arena.play(fly, config, [Plays(0), "easy", "hard"], seed=3))
    twins = arena.simulate(bubble_bluff, bubble_bluff.Config(), [Plays(0), Plays(-1)], seeds=1)
    assert "Plays 1 bot: wins" in str(twins)


def test_a_seat_is_favoured_only_beyond_chance_and_a_bot_is_followed_round():
    def report(first, second):
        outcomes = [Outcome((0,), (0, 0), "end")] * first + [Outcome((1,), (0, 0), "end")] * second
        seatings = [("a", "b")] * first + [("b", "a")] * second
        return arena.Report(tuple(outcomes), (1,) * len(outcomes), bots=tuple(seatings))

    assert [report(*wins).favoured for wins in ((3, 0), (55, 45), (30, 70))] == [(), (), (1,)]
    assert {name: rate.mean for name, rate in report(5, 5).bot_win_rates.items()} == {"a": 1, "b": 0}


@attrs.frozen
class Cheat:
    def act(self, view, legal, events, /, *, seed):
        return fly.Hit(view.current, 99), self


def test_a_failure_names_the_seed_and_the_seat():
    with pytest.raises(IllegalAction, match=r"seed 41, in a move of seat 1 \(the Cheat bot\)"):
        arena.simulate(fly, fly.Config(), ["normal", Cheat()], seeds=[41])


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "darts.csv").write_text(DARTS.to_csv())
    return lambda *arguments: (main(["balance", *map(str, arguments)]), *capsys.readouterr())


@pytest.fixture
def quick(run, monkeypatch):
    monkeypatch.setattr(balance, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    return run


@pytest.mark.filterwarnings("default")
def test_processes_and_a_dask_cluster_give_the_same_figures(run):
    status, out, progress = run("fly", "--games", 15)
    assert (status, "/15" in progress) == (0, True)
    assert str(arena.simulate(fly, fly.Config(), "normal", seeds=15)) in out
    assert out.strip().splitlines()[-1].startswith("Too few games to tell")
    with LocalCluster(n_workers=1, host="127.0.0.1", scheduler_port=0, dashboard_address=None) as cluster:
        assert run("fly", "--games", 15, "--dask", cluster.scheduler_address)[:2] == (0, out)


def test_names_stay_text(quick, tmp_path, monkeypatch):
    game = SimpleNamespace(**vars(ROAD) | {"spec": attrs.evolve(ROAD.spec, recommended=lambda **_: (NAME,))})
    monkeypatch.setitem(sys.modules, "road", game)
    status, out, _ = quick("--game", "road", "--games", 60, "--html", "r.html", "--csv", "r.csv")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert (status, "\x1b" in out + page, "<b>" in page) == (0, False, False)
    assert "=<b>$x^$珍珠\\x1b[2J" in out
    assert page.count("=&lt;b&gt;$x^$珍珠\\x1b[2J") >= 2  # In the table and in the plot.
    rows = list(csv.DictReader((tmp_path / "r.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["name"][0] for row in rows if "<b>" in row["name"]] == ["'"]


def test_the_card_that_alone_can_win_is_missed_most(quick):
    out = quick("darts.csv", "--games", 10, "--without")[1]
    assert out.partition("with a blank for")[2].splitlines()[1].split()[:2] == ["Dart", "-100.0%"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "king --players 1 3 --bots easy",
            ["== 1 player ==", "score with it", "minutes", "No seat is clearly"],
        ),
        ("--game bubble_bluff", ["three_tricks", "won with it"]),
        ("1 --html r.html", ["== 1 player ==", "turns"]),
    ],
)
def test_any_game_is_reported(quick, arguments, expected):
    status, out, _ = quick(*arguments.split(), "--games", 2)
    assert (status, [words for words in expected if words not in out]) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fly --games 0", "--games"),
        ("fly --players 2 9", "players"),
        ("fly --bots hrad", "hard"),
        ("darts.csv --without drat", 'did you mean "Dart"'),
        ("dropper --without", "no deck"),
        ("darts.csv --csv ./darts.csv", "a file of its own"),
        ("fly --csv report --html ./report", "a file of its own"),
        ("fly --csv .", "a file of its own"),
        ("fly --html nowhere/r.html", "a folder that exists"),
    ],
)
def test_a_mistake_is_told_before_any_game_is_played(quick, arguments, message):
    status, out, err = quick(*arguments.split())
    assert (status, out, message in err) == (1, "", True)


def test_a_missing_library_gives_the_install_command(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert "pip install" in run("fly")[2]
