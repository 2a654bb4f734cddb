"""A field that is added to a game's position survives every step, with no other edit."""

import shutil
import subprocess
import sys
from pathlib import Path

import bubblegames

PLAY = """
import attrs
from bubblegames import Tick, dropper, fly, king, bots
GAMES = {king: king.Config(picky=True), fly: fly.Config(), dropper: dropper.Config(mode="versus")}
for game, config in GAMES.items():
    state, steps = attrs.evolve(game.new(config, seed=1), lucky=7), 0
    if game is dropper:
        state = attrs.evolve(state, towers=[attrs.evolve(tower, lucky=7) for tower in state.towers])
    while players := game.to_act(state):
        legal, steps = game.legal_actions(state, players[0]), steps + 1
        action = bots.Random().act(None, legal, (), seed=steps)[0]
        state = game.step(state, action if steps % 5 else Tick(2_000)).state
    print(state.lucky, *(tower.lucky for tower in getattr(state, "towers", ())))
"""


def test_a_new_field_survives_a_whole_game(tmp_path):
    shutil.copytree(Path(bubblegames.__file__).parent, tmp_path / "bubblegames")
    for game in ("king", "fly", "dropper"):
        file = tmp_path / "bubblegames" / game / "_state.py"
        blocks = file.read_text(encoding="utf-8").split("\n\n\n")
        field = "\n    lucky: int = attrs.field(default=0, kw_only=True)"
        file.write_text(
            "\n\n\n".join(block + field * block.startswith("@attrs.define") for block in blocks),
            encoding="utf-8",
        )
    played = subprocess.run(
        [sys.executable, "-c", PLAY], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert played.stdout.splitlines() == ["7", "7", "7 7 7"]
