"""A frog that weighs everything in points of damage to the Pondster, and a beginner that slips."""

from collections.abc import Sequence
from typing import Final, Self

from attrs import evolve, frozen

from bubblegames._core.checks.faults import require
from bubblegames._core.errors import invalid
from bubblegames._core.rng import Rng
from bubblegames.fly import _effects as fx
from bubblegames.fly._actions import Action, Choose, Draw, Equip, Hit, Pick, Use
from bubblegames.fly._bot.worth import foreseen, hit_change, is_passive, option_merit, target_merit, worth
from bubblegames.fly._cards import DROPS_LEFT, Depth, Face
from bubblegames.fly._config import Config
from bubblegames.fly._effects import Who
from bubblegames.fly._events import Event
from bubblegames.fly._state import Status
from bubblegames.fly._view import Bubble, Equipped, View

# What a slot earns in an average turn, as a share of an average starter's use.
_SLOT_SHARE: Final = 1.1
# With fewer hit points than this ahead, the game may end before a new item is used up.
_ENDGAME: Final = 20
# The steps of a turn cannot be returned to, so an earlier one outranks any later one.
_DRAW_RANK: Final = 2e9
_USE_RANK: Final = 1e9
_SLIPS_IN_A_HUNDRED: Final = 20


@frozen
class Normal:
    _pondsters: tuple[int, ...]
    _slot_worth: float

    @classmethod
    def of(cls, config: Config) -> Self:
        deck = config.deck
        starters = [worth(item.effects, config.players) for item in deck.items if item.cost is None]
        slot_worth = max(_SLOT_SHARE * sum(starters) / len(starters), 0.0)
        return cls(tuple(pondster.hit_points for pondster in deck.pondsters), slot_worth)

    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        require("view", view, View)
        if not legal:
            raise invalid("legal", "there is no action to choose from")
        if len(legal) == 1:
            return legal[0], self
        try:
            merits = self._merits(view, legal)
            return legal[merits.index(max(merits))], self
        except (LookupError, StopIteration):
            raise invalid("legal", "these are not the legal actions of this view") from None

    def _merits(self, view: View, legal: Sequence[Action]) -> list[float]:
        """How much better each action is than throwing a card away or ending the turn."""
        if Hit not in map(type, legal):
            return [self._merit(view, action) for action in legal]
        # There is a hit for every amount, so what they share is worked out once.
        left, change = self._left(view), hit_change(view)
        rates: dict[int | None, float] = {None: _USE_RANK if view.damage >= left else 1.0}
        rates |= {bubble.card.id: self._payoff(view, bubble, left) for bubble in view.shop if bubble}
        return [
            _hit_merit(view, action, rates[action.shop], change)
            if type(action) is Hit
            else self._merit(view, action)
            for action in legal
        ]

    def _merit(self, view: View, action: Action) -> float:
        if type(action) is Equip:
            card = next(card for card in view.pending if card.id == action.item)
            slots = view.frogs[view.current].slots
            return self._surplus(view, card, card.depth) - self._kept(view, slots[action.slot])
        if type(action) is Use:
            return self._use_merit(view, action)
        if type(action) is Choose:
            return target_merit(view, view.tasks[0].effects, action.target)
        if type(action) is Pick:
            task = view.tasks[0]
            return option_merit(evolve(view, current=task.player), task.options[action.option])
        return _DRAW_RANK if type(action) is Draw else 0.0

    def _surplus(self, view: View, card: Face, depth: Depth | None) -> float:
        """What an item earns beyond an average one over the turns for which it fills a slot."""
        each = worth(card.effects, len(view.frogs))
        return max(each - self._slot_worth, each / 20) * DROPS_LEFT[depth or Depth.DEEP]

    def _kept(self, view: View, item: Equipped | None) -> float:
        if item is None:
            return 0.0
        # A replacement would sit out this turn, which a ready item does not.
        ready = item.status is Status.READY
        return self._surplus(view, item.card, item.depth) + (self._slot_worth if ready else 0.0)

    def _left(self, view: View) -> int:
        """The hit points between the frogs and the fly."""
        damage = view.pondster.damage if view.pondster else 0
        return sum(self._pondsters[view.pondsters_defeated :]) - damage

    def _use_merit(self, view: View, use: Use) -> float:
        frog = view.frogs[view.current]
        item, other = frog.slots[use.slot], frog.slots[1 - use.slot]
        merit, damage, timer = _USE_RANK, view.damage, view.timer
        effects = item.card.effects if item else ()
        if is_passive(effects):
            return -1.0
        if use.target is not None:
            merit += target_merit(view, effects, use.target)
        for effect in foreseen(view, effects):
            match effect:
                case fx.Damage(amount):
                    damage += max(amount + view.bonus, 0)
                case fx.Strike(amount):
                    damage += amount
                case fx.Grow() if view.timer == view.max_timer and len(effects) == 1:
                    return -1.0
                case fx.Revive() if len(effects) == 1 and not any(each.splashed for each in view.frogs):
                    return -1.0
                case fx.Splash(Who.CURRENT | Who.ALL):
                    return -1.0
                case fx.Shrink(amount):
                    timer -= amount
                case fx.Hurt(amount, Who.CURRENT | Who.OTHERS | Who.ALL as who):
                    if who is not Who.OTHERS and amount >= frog.hit_points:
                        return -1.0
                    if who is not Who.CURRENT:
                        timer -= sum(0 < f.hit_points <= amount for f in view.frogs if f is not frog)
                case fx.Boost(amount):
                    merit += 10 * amount
                case fx.Lift():
                    # Lift a Deep partner before it drops into the pond, and any other after it has dropped.
                    merit += 5 if other and other.depth is Depth.DEEP else -5
                case fx.Sink() | fx.Weaken() | fx.DiscardItem():
                    merit -= 20
        if timer < view.timer and damage < self._left(view):
            gain = damage - view.damage
            # Time is only worth spending on more damage than the frogs need from each step of it.
            if gain * view.timer < (view.timer - timer) * self._left(view):
                return -1.0
        return merit if timer > 0 else -1.0

    def _payoff(self, view: View, bubble: Bubble, left: int) -> float:
        """What a point of damage on this bubble is expected to earn."""
        comings = left / sum(self._pondsters)
        # An item that pops into an empty slot is also at work from the frog's next turn.
        pops = bubble.cost - bubble.damage <= view.damage + view.shop_damage
        if pops and None in view.frogs[view.current].slots:
            comings += min(1.0, left / _ENDGAME)
        surplus = self._surplus(view, bubble.card, bubble.card.depth)
        return max(comings * surplus / (bubble.cost - bubble.damage), 0.01)


def _hit_merit(view: View, hit: Hit, rate: float, change: int) -> float:
    if hit.shop is None:
        return max(hit.amount + change, 0) * rate
    # Shop-only damage is free, and the rest has to earn more here than on the Pondster.
    return rate * hit.amount if rate > 1 or hit.amount <= view.shop_damage else -1.0


@frozen
class Easy(Normal):
    def act(
        self, view: View, legal: Sequence[Action], events: Sequence[Event], /, *, seed: int
    ) -> tuple[Action, Self]:
        """Now and then it overlooks the best move, and takes the best of the others."""
        best, _ = super().act(view, legal, events, seed=seed)
        if Rng(seed, "easy frog").below(100)[0] < _SLIPS_IN_A_HUNDRED:
            seen = [action for action in legal if not _overlooked(action, best)]
            best, _ = super().act(view, seen or legal, events, seed=seed)
        return best, self


def _overlooked(action: Action, best: Action) -> bool:
    """It forgets to draw, misjudges an item, ignores the shop, or uses its items in the wrong order."""
    match best, action:
        case Equip(item=good), Equip(item=item):
            return item == good
        case Hit(shop=int()), Hit(shop=int()):
            return True
    return action == best and isinstance(best, Draw | Use)
