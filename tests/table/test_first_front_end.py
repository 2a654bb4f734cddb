import pytest
from house_rules import rest

from bubblegames import dropper, fly, king
from bubblegames._core.rng import Stream
from bubblegames.table import Table
from tests.test_docs import ROOT, blocks


@pytest.mark.parametrize("game", [king, fly, dropper, rest.game], ids=lambda game: game.spec.name)
def test_the_manuals_front_end_plays_any_game_in_fifteen_lines(game, monkeypatch, capsys):
    program = blocks(ROOT / "docs" / "front-ends.md", "python")[0]
    stream, parse, lines = Stream(0, "manual"), Table.parse, iter(["dance"] + [""] * 2_000)

    def typed(table, seat, text):
        seen = table.update(seat)
        return parse(table, seat, text or game.spec.command(seen.view, stream.pick_by_kind(seen.legal)))

    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    monkeypatch.setattr(Table, "parse", typed)
    exec(program, page := {})
    page["play"](game)
    out = capsys.readouterr().out
    assert 'cannot "dance" now' in out
    assert out.splitlines()[-1].startswith("Game over: ")
    assert len(program.splitlines()) <= 15
