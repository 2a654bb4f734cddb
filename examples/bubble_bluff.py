"""Bubble Bluff: a fourth game, written to the contract with public names alone.

B1. Cards 1 to 9 are shuffled, and each of two players gets three. Three stay unseen.
B2. The leader, player 0 at first, plays a card face-down. Then the other player plays one.
B3. Both are shown. The higher card scores the lower card's value, and its player leads next.
B4. After three tricks the higher score wins. Ties share.
"""

from collections.abc import Sequence

import attrs

from bubblegames import IllegalAction, InvalidInput, Outcome, Problem, Refusal, Rng, Spec, Step, Tick

CARDS = {1, 2, 3, 4, 5, 6, 7, 8, 9}


@attrs.frozen
class Config:
    """Bubble Bluff has no options."""


@attrs.frozen
class Setup:
    deck: tuple[int, ...]  # All nine cards: player 0's, player 1's, and the unseen ones.


@attrs.frozen
class Table:
    turn: int = 0
    scores: tuple[int, ...] = (0, 0)
    shown: tuple[int, ...] = ()
    led: bool = False


@attrs.frozen
class State:
    config: Config
    table: Table
    hands: tuple[tuple[int, ...], ...]
    lead: int | None = None


@attrs.frozen
class View:
    player: int | None
    table: Table
    hand: tuple[int, ...]
    lead: int | None  # Only the leader sees it.


@attrs.frozen
class Play:
    player: int
    card: int


@attrs.frozen
class Led:
    player: int
    card: int | None


@attrs.frozen
class Trick:
    cards: tuple[int, int]
    table: Table


def new(config: Config, /, *, seed: int, setup: Setup | None = None) -> State:
    deck = setup.deck if setup else Rng(seed, "deck").shuffled(sorted(CARDS))[0]
    if sorted(deck) != sorted(CARDS):
        raise InvalidInput([Problem("setup.deck", "must hold each of the cards 1 to 9 once")])
    return State(config, Table(), (tuple(sorted(deck[:3])), tuple(sorted(deck[3:6]))))


def outcome(state: State, /) -> Outcome | None:
    scores = state.table.scores
    winners = tuple(player for player in (0, 1) if scores[player] == max(scores))
    return None if any(state.hands) else Outcome(winners, scores, "three_tricks")


def to_act(state: State, /) -> tuple[int, ...]:
    return () if outcome(state) else (state.table.turn,)


def legal_actions(state: State, player: int, /) -> tuple[Play, ...]:
    return tuple(Play(player, card) for card in state.hands[player]) if player in to_act(state) else ()


def check(state: State, action: Play | Tick, /) -> Refusal | None:
    if outcome(state):
        return Refusal("game_over", None, "The game is over.")
    if isinstance(action, Tick) and type(action.ms) is int and 0 <= action.ms <= 86_400_000:
        return None
    if not isinstance(action, Play) or type(action.player) is not int or type(action.card) is not int:
        return Refusal("unknown_action", None, "That is not an action of this game.")
    if action.player != state.table.turn:
        return Refusal("not_your_turn", "B2", "It is not your turn.")
    return (
        None if action.card in state.hands[action.player] else Refusal("no_card", "B2", "You lack that card.")
    )


def step(state: State, action: Play | Tick, /) -> Step[State, Led | Trick]:
    if refusal := check(state, action):
        raise IllegalAction(refusal)
    if isinstance(action, Tick):
        return Step(state, ())
    player, card, table = action.player, action.card, state.table
    hands = tuple(tuple(held for held in hand if held != card) for hand in state.hands)
    if state.lead is None:
        return Step(State(state.config, _after_lead(table), hands, card), (Led(player, card),))
    cards, winner = (state.lead, card), player if card > state.lead else 1 - player
    scores = tuple(score + min(cards) * (seat == winner) for seat, score in enumerate(table.scores))
    table = Table(winner, scores, table.shown + cards)
    return Step(State(state.config, table, hands), (Trick(cards, table),))


def _after_lead(table: Table) -> Table:
    return attrs.evolve(table, turn=1 - table.turn, led=True)


def view(state: State, player: int | None, /) -> View:
    hand = () if player is None else state.hands[player]
    return View(player, state.table, hand, state.lead if player == 1 - state.table.turn else None)


def redact(events: Sequence[Led | Trick], player: int | None, /) -> tuple[Led | Trick, ...]:
    return tuple(Led(e.player, None) if isinstance(e, Led) and e.player != player else e for e in events)


def advance(view: View, event: Led | Trick, /) -> View:
    if isinstance(event, Led):
        hand = tuple(card for card in view.hand if card != event.card)
        return View(view.player, _after_lead(view.table), hand, event.card)
    return View(view.player, event.table, tuple(card for card in view.hand if card not in event.cards), None)


def resample(config: Config, view: View, /, *, seed: int) -> State:
    table = view.table
    unseen = list(Rng(seed).shuffled(sorted(CARDS - {*table.shown, *view.hand, view.lead}))[0])
    sizes = [3 - len(table.shown) // 2 - (table.led and seat != table.turn) for seat in (0, 1)]
    guesses = [
        tuple(sorted(unseen.pop() for _ in range(sizes[seat] * (seat != view.player)))) for seat in (0, 1)
    ]
    hands = tuple(view.hand if seat == view.player else guesses[seat] for seat in (0, 1))
    return State(config, table, hands, (view.lead or unseen.pop()) if table.led else None)


def validate(state: State, /) -> None:
    cards = [*state.table.shown, *(card for hand in state.hands for card in hand)]
    cards += [] if state.lead is None else [state.lead]
    if len(cards) != 6 or len(CARDS.intersection(cards)) != 6:
        raise InvalidInput([Problem("hands", "six different cards must be in play")])


spec: Spec[Config, Setup, State, View, Play, Led | Trick] = Spec(
    name="bluff",
    rules=1,
    players=lambda _: 2,
    config=Config,
    setup=Setup,
    state=State,
    view=View,
    action=Play,
    event=Led | Trick,
)
