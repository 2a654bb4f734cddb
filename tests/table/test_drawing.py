"""The games' text and pictures, with people's names and the table's outcome."""

from xml.etree import ElementTree

import attrs
import pytest

from bubblegames import InvalidInput, Outcome, dropper, fly, king
from bubblegames._core.text.quoting import columns
from bubblegames.table import new_table
from tests.table.drawn import NAMES, winners_drawn, words_in

GAMES = [
    (king, king.Config(players=4, teams=True)),
    (king, king.Config(players=3)),
    (fly, fly.Config(players=3)),
    (dropper, dropper.Config(players=3)),
    (dropper, dropper.Config(mode="versus", players=3)),
]
ODD = ["<b>&'\"{0}\x1b[2J\n\u202e", "珍珠奶茶大王" * 30, "W" * 200]


def dealt(game, config):
    return game.view(game.new(config, seed=1), 0)


@pytest.mark.parametrize(("game", "config"), GAMES)
def test_names_replace_the_seats_words_and_blank_ones_change_nothing(game, config):
    view = dealt(game, config)
    for draw in (game.text, game.svg):
        assert all(name in draw(view, names=NAMES) for name in NAMES[:3])
        assert draw(view, names=["", ""]) == draw(view)
        with pytest.raises(InvalidInput, match="expected a list of the players' names"):
            draw(view, names="Ann")
    assert new_table(game, config, seed=1).text(0) == game.text(view)


@pytest.mark.parametrize(("game", "config"), GAMES)
def test_any_name_stays_text_and_leaves_the_verdict_in_the_picture(game, config):
    view = attrs.evolve(dealt(game, config), outcome=Outcome((0, 1), (0,) * config.players, "resigned"))
    lines = game.text(view, names=ODD).split("\n")
    assert all(map(str.isprintable, lines))
    assert len(lines) == len(game.text(view).split("\n"))
    picture = game.svg(view, names=ODD)
    assert not ElementTree.fromstring(picture).findall(".//{*}b")
    assert " win" in words_in(picture)


def test_towers_stay_side_by_side_whatever_their_owners_are_called():
    lines = dropper.text(dealt(*GAMES[-1]), names=["珍珠", *ODD[1:]]).splitlines()
    heading, cannons = lines[1:3]
    starts = [columns(heading[: heading.index(name)]) for name in ("珍珠奶", "WWW")]
    assert starts == [cannons.index("Cannon", 1), cannons.rindex("Cannon")]
    assert max(map(columns, lines[1:-4])) < 100


def test_a_seats_number_stays_in_the_text_where_commands_take_it():
    assert "Ben, player 1: 0 of 5" in king.text(dealt(*GAMES[1]), names=NAMES)
    assert "Frog 1  Ben, " in fly.text(dealt(*GAMES[2]), names=NAMES)


@pytest.mark.parametrize(("game", "config"), GAMES)
def test_a_bot_that_plays_out_a_resigned_seat_is_not_drawn_as_the_winner(game, config):
    bots = dict.fromkeys(range(1, config.players), "normal" if game is fly else "easy")
    table = new_table(game, config, seed=1, bots=bots, pace_ms=50).resign(0).wait(3_600_000)
    assert 0 not in table.outcome.winners
    assert winners_drawn(table) == [table.outcome.winners] * 2


@pytest.mark.parametrize(
    ("scores", "winners", "owing", "said"),
    [
        ((90, 60, 50), (1,), (2,), "Ben wins with $60. Cy owes a drink."),
        ((90, 50, 50), (1, 2), (1, 2), "Ben and Cy win with $50."),
        ((90, 50, 50), (), (1, 2), "Nobody wins."),
    ],
)
def test_k10_a_winner_has_their_own_score_and_owes_no_drink(scores, winners, owing, said):
    view = attrs.evolve(dealt(*GAMES[1]), outcome=Outcome(winners, scores, "time_up"), owes_drink=owing)
    assert king.text(view, names=NAMES).splitlines()[0] == f"Bubble King | {said}"


def test_nobody_owes_a_drink_for_a_game_that_was_given_up():
    table = new_table(king, king.Config(), seed=1, names=NAMES[:2]).resign(0)
    assert table.text(0).splitlines()[0] == "Bubble King | Ben wins by resignation."
    assert "Game over" not in table.text(0)
