"""What a client makes of an event from a later release."""

from bubblegames._core.errors import InvalidInput
from bubblegames._core.typecheck import Walk
from bubblegames._core.values import frozen


@frozen
class UnknownEvent:
    """An event that this release cannot read, because its `type`, or a key or a word in it, came later.

    Reading gives one only where it is asked for: `loads(text, king.Event | UnknownEvent)`. `advance` does
    not take it, so skip it and redraw from the next view.
    """

    type: str


def read_or_unknown(read_known: Walk, data: object) -> object:
    try:
        return read_known(data)
    except InvalidInput as error:
        unfamiliar = all(p.path == "type" or p.message.startswith("unknown ") for p in error.problems)
        if unfamiliar and isinstance(data, dict) and isinstance(tag := data.get("type"), str):
            return UnknownEvent(tag)
        raise
