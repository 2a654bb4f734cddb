"""The three games, each with one fault that shows only at a rare moment. Only public names are used."""

import itertools
import types
from typing import NamedTuple

import attrs

from bubblegames import Step, dropper, fly, king


class Fault(NamedTuple):
    name: str
    game: object
    config: object
    moment: object
    harm: object

    def seeded(self):
        """The faulty game, and the invariants to check it with."""
        return self.harm(self.game, self.moment)


def stepping(spoil):
    def harm(game, moment):
        def step(state, action):
            true = game.step(state, action)
            return spoil(state, true) if moment(state, true) else true

        return types.SimpleNamespace(**vars(game) | {"step": step}), []

    return harm


_calls = itertools.count()
CRASHES = stepping(lambda before, step: {}["a missing key"])
GOES_UNTOLD = stepping(lambda before, step: Step(step.state, ()))
IS_UNDONE = stepping(lambda before, step: Step(before, step.events))
VARIES = stepping(lambda before, step: Step(step.state, step.events * (1 + next(_calls) % 2)))


def is_forbidden(game, moment):
    return game, [lambda before, action, step: not moment(before, step)]


def is_not_listed(game, moment):
    """`legal_actions` loses its last action in the state after the moment, which looks only at that state."""

    def legal_actions(state, player):
        legal = game.legal_actions(state, player)
        return legal[:-1] if len(legal) > 1 and moment(None, Step(state, ())) else legal

    return types.SimpleNamespace(**vars(game) | {"legal_actions": legal_actions}), []


def is_saved_wrongly(game, moment):
    """The step gains an event that players are not told, and that `loads` does not know."""
    faulty, _ = stepping(lambda before, step: Step(step.state, (*step.events, Unlisted())))(game, moment)
    faulty.redact = lambda events, player: game.redact([e for e in events if e != Unlisted()], player)
    return faulty, []


@attrs.frozen
class Unlisted:
    pass


TUNED, HELD_OUT = [], []


def fault(game, config, harm, group=TUNED):
    return lambda moment: group.append(
        Fault(f"{game.spec.name}: {moment.__name__}", game, config, moment, harm)
    )


def of(step, kind):
    return [event for event in step.events if isinstance(event, kind)]


PICKY, TEAMS = king.Config(picky=True), king.Config(players=4, teams=True)
STANDARD, VERSUS = dropper.Config(players=2), dropper.Config(mode="versus", tide=3)


@fault(king, PICKY, is_forbidden)
def a_customer_leaves(before, step):
    return of(step, king.CustomerLeft)


@fault(king, PICKY, GOES_UNTOLD)
def a_customer_is_served_after_close_shop(before, step):
    return before.phase == "closing" and of(step, king.CustomerServed)


@fault(king, PICKY, CRASHES)
def an_unsent_customer_goes_back_at_close_shop(before, step):
    customers = {customer.name for customer in PICKY.deck.customers}
    return any(event.card in customers for event in of(step, king.Returned))


@fault(king, PICKY, is_not_listed)
def three_customers_wait_for_one_player(before, step):
    return any(len(seat.waiting) >= 3 for seat in king.view(step.state, None).seats)


@fault(king, king.Config(), IS_UNDONE)
def the_last_card_is_picked(before, step):
    return of(step, king.Picked) and not king.view(step.state, None).spots


@fault(king, king.Config(), VARIES)
def the_shops_tie_with_money_earned(before, step):
    return any(
        len(end.outcome.winners) == 2 and end.outcome.scores[0] > 0 for end in of(step, king.GameEnded)
    )


@fault(king, king.Config(players=1), CRASHES)
def the_orders_run_out_with_a_card_in_hand(before, step):
    closed = any(event.reason == "no_orders_left" for event in of(step, king.ShopClosed))
    return closed and step.state.phase == "closing"


@fault(king, TEAMS, is_forbidden)
def a_team_ends_fifty_dollars_in_debt(before, step):
    return any(event.total <= -50 for event in of(step, king.ShopScored))


@fault(fly, fly.Config(), GOES_UNTOLD)
def two_frogs_splash_together(before, step):
    return len(of(step, fly.Splashed)) == 2


@fault(fly, fly.Config(), CRASHES)
def the_frogs_win_with_the_timer_at_one(before, step):
    return of(step, fly.PondsterDefeated) and of(step, fly.GameEnded) and step.state.timer == 1


@fault(fly, fly.Config(), is_saved_wrongly)
def a_frog_splashes_by_its_own_item(before, step):
    return any(
        used.player == fell.player for used in of(step, fly.ItemUsed) for fell in of(step, fly.Splashed)
    )


@fault(fly, fly.Config(), is_forbidden)
def an_item_runs_the_timer_out(before, step):
    return of(step, fly.ItemUsed) and of(step, fly.GameEnded)


@fault(fly, fly.Config(), IS_UNDONE)
def a_splashed_frog_is_healed(before, step):
    return any(
        used.target is not None and not before.hit_points[used.target] for used in of(step, fly.ItemUsed)
    )


@fault(fly, fly.Config(), VARIES)
def the_shop_deck_has_run_out(before, step):
    return of(step, fly.ItemPopped) and not of(step, fly.ShopRefilled)


@fault(fly, fly.Config(players=4), CRASHES)
def two_decks_are_reshuffled_in_one_step(before, step):
    return len(of(step, fly.Reshuffled)) == 2


@fault(fly, fly.Config(), is_not_listed)
def a_pool_holds_fifteen_damage(before, step):
    return step.state.damage >= 15


@fault(dropper, STANDARD, is_forbidden)
def a_cascade(before, step):
    return any(event.wave >= 2 for event in of(step, dropper.Popped))


@fault(dropper, STANDARD, is_forbidden)
def a_bank_shot_ends_the_game(before, step):
    return any(event.bounces for event in of(step, dropper.Dropped)) and of(step, dropper.GameEnded)


@fault(dropper, STANDARD, GOES_UNTOLD)
def gravity_punches_and_then_pops(before, step):
    return any(event.punched for event in of(step, dropper.Dropped)) and of(step, dropper.Popped)


@fault(dropper, STANDARD, CRASHES)
def the_board_is_cleared(before, step):
    return any(event.line == "clears" for event in of(step, dropper.Scored))


@fault(dropper, STANDARD, is_saved_wrongly)
def a_sweep_starts_an_avalanche(before, step):
    return of(step, dropper.Swept) and of(step, dropper.Avalanched)


@fault(dropper, STANDARD, IS_UNDONE)
def a_prism_is_swapped_with_the_last_charge(before, step):
    return any(event.preview == "prism" and not event.charges for event in of(step, dropper.Swapped))


@fault(dropper, VERSUS, VARIES)
def fire_burns_slag(before, step):
    return of(step, dropper.Burned)


@fault(dropper, VERSUS, CRASHES)
def both_towers_breach_at_once(before, step):
    return len(of(step, dropper.Breached)) == 2


# The steering was tuned without these five.


@fault(king, king.Config(players=3, picky=True), GOES_UNTOLD, HELD_OUT)
def a_customer_is_served_while_another_waits(before, step):
    return any(king.view(step.state, None).seats[e.player].waiting for e in of(step, king.CustomerServed))


@fault(king, king.Config(), is_forbidden, HELD_OUT)
def an_order_is_completed_with_twelve_cards_on_it(before, step):
    piles = (king.view(step.state, None).shops[event.shop].pile for event in of(step, king.Completed))
    return any(len(pile[-1].cards) >= 12 for pile in piles)


@fault(fly, fly.Config(players=3), CRASHES, HELD_OUT)
def the_last_pondster_splashes_a_frog(before, step):
    return before.pondsters_defeated == 3 and of(step, fly.PondsterActed) and of(step, fly.Splashed)


@fault(dropper, STANDARD, IS_UNDONE, HELD_OUT)
def a_banked_prism_pops_six(before, step):
    banked = any(event.piece == "prism" and event.bounces for event in of(step, dropper.Dropped))
    return banked and any(len(event.cells) >= 6 for event in of(step, dropper.Popped))


@fault(dropper, VERSUS, is_saved_wrongly, HELD_OUT)
def slag_breaches_a_tower_after_its_own_drop(before, step):
    return of(step, dropper.Dropped) and of(step, dropper.SlagLanded) and of(step, dropper.Breached)


# These are checked with no config, so the run must itself choose a game in which the moment can come.


def options(step):
    return step.state.config


def does(card, kind, **fields):
    """Whether the card has such an effect of its own, and not inside another."""
    alike = (effect for effect in card.effects if type(effect) is kind)
    return any(all(getattr(effect, name) == value for name, value in fields.items()) for effect in alike)


@fault(king, None, CRASHES)
def a_customer_is_served_in_a_master_game_of_teams(before, step):
    return options(step).teams and options(step).master and of(step, king.CustomerServed)


@fault(king, None, GOES_UNTOLD)
def an_order_with_a_group_is_completed_where_missing_cards_cost(before, step):
    deck, done = options(step).deck, of(step, king.Completed)
    groups = {group.name for group in deck.groups}
    return options(step).missing_cost and any(groups & {*deck.orders[event.order].recipe} for event in done)


@fault(king, None, is_forbidden)
def six_players_run_out_of_time_with_a_least_number_of_ingredients(before, step):
    late = any(event.reason == "time_up" for event in of(step, king.ShopClosed))
    return late and options(step).players == 6 and options(step).min_ingredients


@fault(fly, None, CRASHES)
def a_card_answers_a_purchase(before, step):
    return any(event.moment == "buy" for event in of(step, fly.CardReacted))


@fault(fly, None, GOES_UNTOLD)
def a_card_lessens_a_shrinking_of_the_timer(before, step):
    return any(event.moment == "shrink" and event.change < 0 for event in of(step, fly.CardIntervened))


@fault(fly, None, is_forbidden)
def a_hero_reacts_and_the_timer_grows(before, step):
    heroes = options(step).heroes
    return of(step, fly.TimerGrew) and any(event.card.name in heroes for event in of(step, fly.CardReacted))


@fault(fly, None, VARIES)
def an_item_that_draws_cards_is_used(before, step):
    return any(does(event.card, fly.DrawCards) for event in of(step, fly.ItemUsed))


@fault(dropper, None, CRASHES)
def a_fourth_wave(before, step):
    return any(event.wave >= 4 for event in of(step, dropper.Popped))


@fault(dropper, None, GOES_UNTOLD)
def a_queued_drop_fires_and_pops(before, step):
    return options(step).reload_ms and of(step, dropper.ClockRan) and of(step, dropper.Popped)


@fault(dropper, None, IS_UNDONE)
def a_nudge_with_a_handicap(before, step):
    handicaps = options(step).handicaps
    return any(handicaps and handicaps[event.player] for event in of(step, dropper.Nudged))


# The choice of games was tuned without these five.


@fault(king, None, IS_UNDONE, HELD_OUT)
def a_customer_leaves_where_missing_cards_cost_and_a_clock_runs(before, step):
    return options(step).missing_cost and options(step).time_limit_ms and of(step, king.CustomerLeft)


@fault(fly, None, CRASHES, HELD_OUT)
def a_card_answers_a_splash(before, step):
    return any(event.moment == "splash" for event in of(step, fly.CardReacted))


@fault(fly, None, GOES_UNTOLD, HELD_OUT)
def a_card_adds_to_a_pondsters_recovery(before, step):
    return any(event.moment == "recover" and event.change > 0 for event in of(step, fly.CardIntervened))


@fault(dropper, None, is_forbidden, HELD_OUT)
def the_leader_breaches_in_a_race_for_points_with_its_own_rise_turns(before, step):
    config, ends = options(step), of(step, dropper.GameEnded)
    race = config.mode == "standard" and config.players > 1 and config.rise_turns and not config.breach_loses
    return race and any(
        event.player in end.outcome.winners for end in ends for event in of(step, dropper.Breached)
    )


@fault(dropper, None, VARIES, HELD_OUT)
def slag_lands_on_starting_rows_while_cannons_reload(before, step):
    return options(step).rows and options(step).reload_ms and of(step, dropper.SlagLanded)
