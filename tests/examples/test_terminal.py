import subprocess
import sys

import pytest
import terminal

from bubblegames import dropper, fly, king
from bubblegames._core.rng import Stream
from bubblegames.table import new_table


def table_of(game, **options):
    config = game.recommended(players=2)
    return new_table(game, config, seed=5, bots={1: "normal"}, pace_ms=terminal.MOVE_MS, **options)


def typing(monkeypatch, *lines):
    lines = iter(lines)
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))


@pytest.mark.parametrize("name", terminal.GAMES)
def test_a_person_who_mistypes_is_told_why_and_plays_to_the_end(name, monkeypatch, capsys):
    dice, offered, menu = Stream(0, name), [], terminal.menu
    typos = ["", "dance", "drop x", "drop 99", "pick 999", "reveal 1 2", "undo", "\x1b[2J"]
    monkeypatch.setattr(terminal, "menu", lambda commands: offered.append(commands) or menu(commands))

    def typed(prompt):
        assert len(offered) < 2_000
        return typos.pop() if typos else f" {dice.pick(offered[-1]).upper()} "

    monkeypatch.setattr("builtins.input", typed)
    table = terminal.play(table_of(terminal.GAMES[name], names=["Ann", "Ben\x1b[2J"]))
    out = capsys.readouterr().out
    assert table.record.result is not None
    assert 'cannot "dance" now; try "' in out
    assert "\nBen" in out
    assert "\x1b" not in out


def test_the_menu_cuts_a_long_run_short_and_help_gives_it_whole(monkeypatch, capsys):
    typing(monkeypatch, "help", "resign")
    terminal.play(table_of(king))
    menu, _, rest = capsys.readouterr().out.rpartition(terminal.HELP)
    assert "\n  pick 0 ... pick 104\n" in menu
    assert "pick 57" not in menu
    assert "\n  pick 57\n" in rest


def test_resigning_ends_the_game(monkeypatch, capsys):
    typing(monkeypatch, " Resign")
    assert terminal.play(table_of(dropper)).outcome.reason == "resigned"
    assert capsys.readouterr().out.endswith("Player 1 won (resigned).\n")


def test_undo_takes_back_a_move(monkeypatch):
    table = table_of(fly)
    while not (after := table.submit(0, action := table.update(0).legal[0])).can_undo(0):
        table = after
    typing(monkeypatch, fly.command(table.update(0).view, action), "undo")
    moved = terminal.your_move(table, table.update(0))
    assert moved.record != table.record
    assert terminal.your_move(moved, moved.update(0)).record == table.record


def test_it_plays_through_a_pipe_and_stops_at_its_end():
    command = [sys.executable, terminal.__file__, "fly", "--seed", "5", "--skill", "easy"]
    done = subprocess.run(command, input="rev\n", capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Frog 0 reveals " in done.stdout
