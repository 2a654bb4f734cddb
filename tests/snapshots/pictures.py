"""The README's pictures: a moment of each game, as `svg` draws it, and a page of printed cards."""

from pathlib import Path

from bubblegames import arena, dropper, fly, king
from bubblegames._cli.printing import pages

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
MOMENTS = (
    (king, king.Config(), 0.55),
    (fly, fly.Config(), 0.45),
    (dropper, dropper.Config(mode="campaign", level=dropper.levels()[-1]), 0),
)


def write():
    FOLDER.mkdir(exist_ok=True)
    for game, config, share in MOMENTS:
        record = arena.play(game, config, game.bot(config), seed=7)
        view = game.view(record.at(int(len(record) * share)).state, 0)
        (FOLDER / f"{game.spec.name}.svg").write_text(game.svg(view) + "\n", encoding="utf-8")
    page = list(pages(king.standard_deck(), "letter"))[2]
    (FOLDER / "cards.svg").write_text(page + "\n", encoding="utf-8")
