"""Why an action is not allowed. No message holds anything from the state, so none can leak."""

from bubblegames._core.errors import Refusal

CARD_GONE = Refusal("card_gone", "K3", "Too late: that card has gone.")
DECK_GONE = Refusal("card_gone", "K3", "The deck's last Order has gone. Take one from the display.")
NO_SUCH_SPOT = Refusal("no_such_spot", "K4", "There is no such spot.")
NO_SUCH_HAND = Refusal("no_such_hand", "K4", "You have no such hand.")
HANDS_FULL = Refusal("hands_full", "K4", "You have no free hand. Place a card or put one back.")
HAND_EMPTY = Refusal("hand_empty", "K4", "There is no card in that hand.")
NO_SUCH_ORDER = Refusal("no_such_order", "K1", "There is no such Order.")
NOT_YOUR_ORDER = Refusal("not_your_order", "K5", "That is not one of your shop's active Orders.")
NOT_YOURS_TO_COMPLETE = Refusal("not_your_order", "K7", "You can complete only your shop's active Orders.")
NOT_ON_DISPLAY = Refusal("not_on_display", "K7", "That Order is not on display.")
TOO_FEW_INGREDIENTS = Refusal("too_few_ingredients", "K7", "That Order needs more cards on it first.")
SHOP_CLOSED = Refusal("shop_closed", "K8", "The shop has closed: no more picking or completing.")
SHOP_OPEN = Refusal("shop_open", "K8", "You can finish only after Close Shop.")
ALREADY_FINISHED = Refusal("already_finished", "K8", "You hold no card, so you have already finished.")
SEND_FIRST = Refusal("send_first", "K12", "Send the Picky Customer in your hand to an opponent first.")
NOT_A_CUSTOMER = Refusal("not_a_customer", "K12", "Only a Picky Customer can be sent.")
NOT_AN_OPPONENT = Refusal("not_an_opponent", "K12", "Send the customer to a player of another shop.")
CUSTOMER_WAITING = Refusal("customer_waiting", "K12", "Serve your Picky Customer first.")
NO_CUSTOMER = Refusal("no_customer", "K12", "No customer is waiting for you.")
NOT_WANTED = Refusal("not_wanted", "K12", "None of your customers asks for that Ingredient.")
