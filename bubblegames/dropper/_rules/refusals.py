"""Why an action is not allowed."""

from bubblegames._core.errors import Refusal

NOT_YOUR_TURN = Refusal("not_your_turn", "D21", "It is not your turn.")
TOWER_BREACHED = Refusal("tower_breached", "D18", "Your tower is breached, so you are out of the game.")
NO_SUCH_COLUMN = Refusal("no_such_column", "D5", "The tower has no such column.")
BAD_SLOPE = Refusal("bad_slope", "D5", "A slope is a whole number from -4 to 4.")
NO_CHARGE = Refusal("no_charge", "D19", "A swap costs a charge, and you have none. Avalanches earn them.")
NO_PREVIEW = Refusal("no_preview", "D19", "There is no preview bubble to swap with.")
