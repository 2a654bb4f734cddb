"""Every reason for which an action of this game is refused."""

from bubblegames._core.errors import Refusal

NOT_YOUR_TURN = Refusal("not_your_turn", "F3", "It is another frog's turn.")
REVEAL_FIRST = Refusal("reveal_first", "F4", "Start your turn by revealing a pond event.")
ALREADY_REVEALED = Refusal("already_revealed", "F4", "This turn's pond event has already been revealed.")
TOO_LATE_TO_DRAW = Refusal(
    "too_late_to_draw", "F4", "You may draw once a turn, before using items or hitting."
)
TOO_LATE_TO_USE = Refusal("too_late_to_use", "F4", "Items are used before hitting, not after.")
DRAWN_CARDS_WAITING = Refusal("drawn_cards_waiting", "F7", "First equip or discard the cards that you drew.")
BOUGHT_CARD_WAITING = Refusal(
    "bought_card_waiting", "F10", "First equip or discard the item that you popped."
)
NOT_WAITING = Refusal("not_waiting", "F7", "Only a card just drawn or popped can be equipped or discarded.")
NO_SUCH_SLOT = Refusal("no_such_slot", "F7", "A frog has two slots, 0 and 1.")
EMPTY_SLOT = Refusal("empty_slot", "F8", "There is no item in that slot.")
ALREADY_USED = Refusal("already_used", "F8", "Each item may be used once a turn.")
JUST_EQUIPPED = Refusal("just_equipped", "F8", "An item cannot be used in the turn in which it was equipped.")
TARGET_NEEDED = Refusal("target_needed", "F2", "Choose a frog for this item.")
NO_SUCH_TARGET = Refusal("no_such_target", "F2", "There is no such frog to choose.")
TARGET_NOT_NEEDED = Refusal(
    "target_not_needed", "F2", "This item needs no chosen frog, so it takes no target."
)
BAD_AMOUNT = Refusal("bad_amount", "F9", "A hit is a whole amount of damage, at least 1.")
NOT_IN_SHOP = Refusal("not_in_shop", "F9", "That item is not in the shop.")
NOT_ENOUGH_DAMAGE = Refusal("not_enough_damage", "F9", "You do not have that much damage for this target.")
TOO_MUCH_DAMAGE = Refusal("too_much_damage", "F9", "That is more damage than the target has left to take.")
CHOOSE_FIRST = Refusal("choose_first", "F17", "First choose a frog for the card that asks for one.")
PICK_FIRST = Refusal("pick_first", "F22", "First pick one of the card's options.")
NO_SUCH_OPTION = Refusal("no_such_option", "F22", "No card offers that option now.")
NOTHING_TO_CHOOSE = Refusal("nothing_to_choose", "F17", "No card is waiting for a frog to be chosen.")
