"""One readable game a variant, played by the game's bot, so that a change of rules shows as a diff."""

from pathlib import Path

from bubblegames import Tick, arena, to_data
from bubblegames._cli.narration import ending
from tests.variants import VARIANTS

FOLDER = Path(__file__).parent / "playthroughs"


def played(name):
    game, config = VARIANTS[name]
    return arena.play(game, config, game.spec.bot(config), seed=2026)


def is_told(key, part):
    return part is not None and (key, part) != ("penalty", 0)


def brief(data):
    if isinstance(data, list):
        return f"[{' '.join(map(brief, data))}]"
    if not isinstance(data, dict):
        return str(data)
    if "name" in data and "type" not in data:
        return f'"{data["name"]}"'
    return f"({' '.join(f'{key}={brief(part)}' for key, part in data.items() if is_told(key, part))})"


def described(game, state, action):
    """An action as a scenario would have it, with its cards' names."""
    fields = to_data(action)
    kind, player = fields.pop("type").replace("_", " "), fields.pop("player")
    details = []
    for index, (field, value) in enumerate(fields.items()):
        names = [name for name, number in game.spec.names(state, player, field) if number == value]
        if names and index == 0:
            kind += f" {names[0]}"
        elif value is not None:
            details.append(f"{field} {names[0] if names else value}")
    return f"{kind} ({', '.join(details)})" if details else kind


def playthrough(name):
    record = played(name)
    game, state = record.game, record.at(0).state
    lines = [game.spec.text(game.view(state, None)), ""]
    for given, step in record.steps():
        tick = isinstance(given, Tick)
        lines.append(f"+{given.ms} ms" if tick else f"player {given.player}: {described(game, state, given)}")
        lines += [f"    {event.pop('type')} {brief(event)[1:-1]}" for event in to_data(step.events)]
        state = step.state
    return "\n".join([*lines, "", game.spec.text(game.view(state, None)), ending(record.result), ""])


def write():
    FOLDER.mkdir(exist_ok=True)
    for name in VARIANTS:
        (FOLDER / f"{name}.txt").write_text(playthrough(name), encoding="utf-8")
