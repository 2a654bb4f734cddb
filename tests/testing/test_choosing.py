"""Which games a run plays, what it says of their options, and that they depend on the seed alone."""

import enum
import random
import subprocess
import sys
import types
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, islice
from typing import Literal

import attrs
import bubble_bluff as bluff
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.internal.conjecture.providers import HypothesisProvider

from bubblegames import InvalidInput, dropper, fly, house, king, testing
from bubblegames.testing._draws import draws
from bubblegames.testing._explorer import Explorer


class Weather(enum.StrEnum):
    SUN = "sun"
    RAIN = "rain"
    FOG = "fog"


@attrs.frozen
class Options(bluff.Config):
    weather: Weather = Weather.SUN
    suit: Literal["cups", "coins"] = "cups"
    jokers: bool = False
    blind: bool = False
    stake: int = 1

    def __attrs_post_init__(self):
        if self.blind and self.weather is Weather.FOG:
            raise ValueError("nobody plays blind in fog")


def with_options(config_class):
    spec = attrs.evolve(bluff.spec, config=config_class)
    return types.SimpleNamespace(
        **vars(bluff)
        | {
            "spec": spec,
            "new": lambda config, **deal: bluff.new(bluff.Config(), **deal),
            "resample": lambda config, view, *, seed: bluff.resample(bluff.Config(), view, seed=seed),
        }
    )


OWN = with_options(Options)


@pytest.fixture
def chosen(monkeypatch):
    """The configs of a run's whole games, which are not played."""

    def configs(*arguments, **options):
        played = []
        monkeypatch.setattr(Explorer, "play", lambda self, inspector, style: played.append(inspector.config))
        testing.check_laws(*arguments, **options)
        return played

    return configs


def test_a_game_of_ones_own_gets_every_pair_of_its_choices_that_it_accepts(chosen):
    def pairs(config):
        return combinations(attrs.asdict(config).items(), 2)

    met = {pair for config in chosen(OWN, max_examples=12) for pair in pairs(config)}
    # 3 weathers with each of three switches, less one; 4 for each two switches; and each with the stake.
    assert len(met) == (3 * 2 * 3 - 1) + 3 * 4 + (3 + 2 * 3)


def test_the_report_says_what_was_never_set_and_an_option_can_be_required():
    coverage = testing.check_laws(OWN, max_examples=4)
    assert coverage.options.missed == ("stake",)
    assert "options: 7 of 8; never set stake" in str(coverage)
    coverage.require("jokers", "suit=coins", Weather.FOG)
    with pytest.raises(testing.NotReached, match='Play never reached "stake"'):
        coverage.require("stake")


def test_the_parts_of_cards_are_options_too():
    hero = fly.Hero("Sage", effects=[fly.When("splash", [fly.Grow()])])
    deck = attrs.evolve(fly.standard_deck(), heroes=[hero])
    coverage = testing.check_laws(fly, fly.Config(deck=deck, timer=1), max_examples=1)
    coverage.require("timer", "deck.heroes", "deck.moment=splash", fly.When, fly.Grow)
    assert {"heroes", "players", "deck.moment=buy", "deck.would"} <= {*coverage.options.missed}
    with pytest.raises(testing.NotReached, match=r'^Play never reached "heroes"\.\n.*"deck\.would"'):
        coverage.require("heroes", fly.Would)


def test_a_config_that_cannot_be_guessed_is_asked_for():
    with pytest.raises(InvalidInput, match="give a config or a strategy, since `stake` has no default"):
        testing.check_laws(with_options(attrs.make_class("Staked", {"stake": attrs.field(type=int)})))


def test_a_config_may_hold_what_no_file_can():
    config = attrs.make_class("Odd", {"shuffle": attrs.field(type=random.Random, default=None)}, frozen=True)
    assert testing.check_laws(with_options(config), max_examples=1).options.missed == ("shuffle",)


@pytest.mark.parametrize("config", [None, testing.king_configs()], ids=["no config", "its strategy"])
def test_a_run_of_a_variant_has_the_printed_and_the_recommended_game(chosen, config):
    configs = chosen(house.variant(king, "plain", house.Rule()), config)
    assert {king.Config(), king.recommended()} <= {*configs}
    assert any(it.teams and it.picky and it.master for it in configs)


def test_a_run_of_flys_own_strategy_has_the_printed_game(chosen):
    assert fly.Config() in chosen(fly, testing.fly_configs())


def test_a_run_has_every_mode_as_printed_and_as_recommended(chosen):
    modes = ("standard", "versus", "endless")
    known = {make(mode=mode) for make in (dropper.Config, dropper.recommended) for mode in modes}
    assert known <= {*chosen(dropper)}


def test_a_run_keeps_to_the_strategy_that_it_is_given(chosen):
    configs = chosen(
        king, testing.king_configs(extended=False).filter(lambda config: config.picky), max_examples=5
    )
    assert [(config.picky, config.missing_cost) for config in configs] == [(True, 0)] * 5


@pytest.mark.parametrize("game", [king, dropper])
def test_a_hundred_draws_have_a_recommended_game(game):
    configs = [draw.value for draw in islice(draws(getattr(testing, f"{game.spec.name}_configs")(), 1), 100)]
    keys = ("players", "teams") if game is king else ("players", "mode")
    tables = [
        (it, {key: getattr(it, key) for key in keys}) for it in configs if not getattr(it, "level", None)
    ]
    assert any(it == game.recommended(**table) != game.Config(**table) for it, table in tables)


class Bonus(house.Rule):
    def react(self, event, play):
        if isinstance(event, dropper.Popped):
            play.do(dropper.award, 0, {1: 0, 2: 10, 3: 20}[event.wave])


class Peek(house.Rule):
    def forbid(self, action, seen):
        seen.view.towers[0].queue[1]


@pytest.mark.parametrize(("rule", "error"), [(Bonus(), "KeyError"), (Peek(), "IndexError")])
@pytest.mark.parametrize("config", [None, testing.dropper_configs()], ids=["no config", "its strategy"])
def test_the_campaigns_solutions_bring_a_fourth_wave_and_a_last_bubble(rule, error, config, monkeypatch):
    monkeypatch.setattr("bubblegames.testing._check.smallest", lambda failure, *_: failure)
    with pytest.raises(testing.LawBroken, match=f"^Your rule raised {error}"):
        testing.check_laws(house.variant(dropper, "faulty", rule), config, max_examples=1)


def test_a_strategy_that_gives_nothing_is_refused():
    with pytest.raises(InvalidInput, match="gave nothing"):
        testing.check_laws(bluff, st.nothing())


STAKES = st.builds(Options, stake=st.integers(100, 1_000))


def test_the_games_are_the_same_in_threads_in_a_test_and_under_another_backend():
    def stakes(_=None):
        seen = []
        game = with_options(Options)
        game.new = lambda config, **deal: seen.append(config.stake) or OWN.new(config, **deal)
        testing.check_laws(game, STAKES, max_examples=2)
        return seen

    before = dict(vars(HypothesisProvider)), random.getstate()
    first = stakes()
    with ThreadPoolExecutor(2) as pool:
        assert [*pool.map(stakes, range(2))] == [first, first]
    assert (dict(vars(HypothesisProvider)), random.getstate()) == before

    @settings(max_examples=1, suppress_health_check=[HealthCheck.too_slow])
    @given(st.none())
    def nested(_):
        assert stakes() == first

    nested()
    settings.register_profile("urandom", settings.default, backend="hypothesis-urandom")
    usual = settings.get_current_profile_name()
    settings.load_profile("urandom")
    try:
        assert stakes() == first
    finally:
        settings.load_profile(usual)


def test_importing_a_module_of_constants_changes_no_config(tmp_path):
    (tmp_path / "prices.py").write_text(f"PRICES = {list(range(101, 999, 7))}")
    (tmp_path / "main.py").write_text(
        "from itertools import islice\n"
        "from hypothesis import strategies as st\n"
        "from bubblegames.testing._draws import draws\n"
        "before = list(islice(draws(st.integers(1, 1000), 0), 200))\n"
        "import prices\n"
        "print(before == list(islice(draws(st.integers(1, 1000), 0), 200)))\n"
    )
    run = subprocess.run(
        [sys.executable, "main.py"], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert run.stdout == "True\n"


def test_every_config_of_a_short_list_is_played_before_any_is_played_twice(chosen):
    listed = [Options(jokers=True, blind=True), *(Options(stake=stake) for stake in range(100, 105))]
    assert {*chosen(OWN, st.sampled_from(listed), max_examples=6)} == {*listed}
