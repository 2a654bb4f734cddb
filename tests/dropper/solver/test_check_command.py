"""What `bubblegames check` says of a level's solution and par."""

import pytest

from bubblegames import dumps_toml
from bubblegames.__main__ import main
from bubblegames._cli import puzzles
from bubblegames.dropper import Drop, Swap
from tests.dropper.tables import level

WIN = [Drop(0, 0), Drop(0, 4)]  # Each bubble pops its own pair, so no win is shorter.


def checked(tmp_path, capsys, queue="FIV", **notes):
    path = tmp_path / "level.toml"
    path.write_text(dumps_toml(level("FF.II", queue, **notes)), encoding="utf-8")
    return main(["check", str(path)]), "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("notes", "code", "said"),
    [
        ({}, 0, "a valid Dropper level"),
        ({"par": 2, "solution": WIN}, 0, "a valid Dropper level"),
        ({"par": 1, "solution": WIN[:1]}, 1, "solution: it does not win"),
        ({"solution": [Drop(0, 4)] * 3}, 1, "solution: it does not win"),
        ({"solution": [Swap(0), *WIN]}, 1, "solution[0]: cannot be played: A swap costs a charge"),
        ({"par": 3, "solution": WIN}, 1, "par: is 3, but the solution wins in 2"),
        ({"par": 1, "solution": WIN}, 1, "par: is 1, but the fewest drops that win are 2"),
        ({"par": 3}, 1, "par: is 3, but the fewest drops that win are 2"),
        ({"par": 1, "queue": "V"}, 1, "no drops and swaps win"),
    ],
)
def test_check_plays_the_solution_and_proves_the_par(tmp_path, capsys, notes, code, said):
    result, printed = checked(tmp_path, capsys, **notes)
    assert result == code
    assert said in printed


def test_check_says_when_it_has_not_proven_the_par(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(puzzles, "_QUICK_NODES", 1)
    result, printed = checked(tmp_path, capsys, par=2)
    assert result == 0
    assert "too long to prove" in printed
