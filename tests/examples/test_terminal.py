import pytest
import terminal

from bubblegames import to_data
from bubblegames._core.dice import Dice


@pytest.mark.parametrize("name", terminal.GAMES)
def test_a_person_who_mistypes_is_told_why_and_plays_to_the_end(name, monkeypatch, capsys):
    game, dice, offered = terminal.GAMES[name], Dice(0, name), []
    typos = ["", "dance", "drop x", "drop 99", "pick 999", "hit 3", "reveal 1 2", "pick ²"]
    menu = terminal.menu
    monkeypatch.setattr(terminal, "menu", lambda legal: offered.append(legal) or menu(legal))

    def typed(prompt):
        if typos:
            return typos.pop()
        kind, _player, *values = to_data(dice.pick_by_kind(offered[-1])).values()
        return f" {kind.upper()} {terminal.listed(values)}"

    monkeypatch.setattr("builtins.input", typed)
    outcome = terminal.play(game, game.Config(players=2), seed=5)
    out = capsys.readouterr().out
    assert len(outcome.scores) == 2
    assert 'unknown type "dance"' in out
    assert "Player 1: " in out
    assert "amount: this key is missing" not in out
