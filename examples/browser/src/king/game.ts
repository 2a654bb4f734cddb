// Bubble King in real time against bots.
import type * as S from "schema";
import { h, patch, range } from "../dom.js";
import { redraw } from "../input.js";
import { float, move } from "../motion.js";
import { type Frame, type Result, Session } from "../session.js";
import { choice, pace, rulebook, skill, start, toggle } from "../setup.js";
import { toast } from "../shell.js";
import { appendix, money, nameOf, orderCard, receipt, smallCard } from "./cards.js";
import { type Controls, isCompleting, picture } from "./picture.js";

const CLOSINGS: Record<string, string> = {
  orders_completed: "A shop completed its last Order.",
  time_up: "The time ran out.",
  no_orders_left: "The Orders ran out.",
};

/** Starts the event's animation. Nothing waits for it, since the race goes on. */
function perform({ event }: Frame<S.KingScene>, before: S.KingView, show: () => void): unknown {
  const hand = "hand" in event ? `hand-${event.player}-${event.hand}` : "";
  const fly = (card: HTMLElement, from: string, to: string) => move(card, from, to, show, 280);
  switch (event.type) {
    case "picked":
      return fly(smallCard(event.card, event.wants), `spot-${event.spot}`, hand);
    case "returned":
      return fly(smallCard(null), hand, `spot-${event.spot}`);
    case "placed":
      return fly(smallCard(event.card), hand, `drink-${event.order}`);
    case "completed": {
      const drink = before.shops[event.shop]!.orders.find(({ order }) => order.id === event.order)!;
      float(`order-${event.order}`, `${event.name}!`);
      return fly(orderCard(drink.order, drink.cards), `order-${event.order}`, `pile-${event.shop}`);
    }
    case "order_taken":
      return fly(
        orderCard(event.order, null),
        event.from_display ? `order-${event.order.id}` : "deck",
        `order-${event.order.id}`,
      );
    case "display_refilled":
      return fly(orderCard(event.order, null), "deck", `order-${event.order.id}`);
    case "customer_sent":
      return fly(smallCard(event.customer.name, event.customer.wants), hand, `waiting-${event.to}`);
    case "customer_served":
      return fly(smallCard(event.customer.wants), hand, `pile-${event.shop}`);
    case "customer_left":
      float(`waiting-${event.player}`, `${event.customer.name} leaves`, "bad");
      return show();
    case "shop_closed":
      return toast("Close Shop!", "good");
  }
}

function result({ view, outcome, log }: S.KingScene): Result {
  const [verdict, winners] = log.slice(-2);
  const why = [
    h("p", {}, `${CLOSINGS[outcome!.reason] ?? ""} ${verdict}`),
    h(".receipts", {}, view.shops.map(receipt)),
    h("p", {}, "Cards on red were wrong. Faded ones were missing, and any cost for them stands beside them."),
  ];
  return { heading: view.rating ?? winners!, why };
}

/** What stands in the way of the usual moves. */
function lead({ seats, phase, missing_cost }: S.KingView, isCompleting: boolean): string {
  const [customer] = seats[0]!.waiting;
  const cost = missing_cost ? ` Each card missing from this one costs ${money(missing_cost)}.` : "";
  if (isCompleting) return `Choose your next Order.${cost}`;
  return `${phase === "closing" ? "Close Shop! " : ""}${customer ? `${customer.name} waits for ${customer.wants}.` : ""}`;
}

export function playKing(): Promise<void> {
  const session: Session<S.KingScene> = new Session({
    name: "king",
    title: "Bubble King",
    back: "",
    id: "king",
    realTime: true,
    appendix,
    fields: () => [
      rulebook(),
      choice("players", "Players, with you", { 1: 1, 2: 2, 3: 3, 4: 4, 5: 5, 6: 6 }, 2),
      skill("easy"),
      pace(4000, 1800, 700),
      toggle("teams", "Teams", "Share a shop with a bot. For 4 or 6 players."),
      toggle("picky", "Picky Customers", "Send them to hold up an opponent."),
      toggle("master", "Bubble Master", "The menu is hidden during play: learn it first."),
      toggle("notes", "Notes", "Look up the cards that you have seen, with Notes or N."),
    ],
    opening(answers) {
      controls.completing = null;
      const variants = { teams: "teams" in answers, picky: "picky" in answers, master: "master" in answers };
      return start("king", answers, { players: Number(answers.players), ...variants }, range(6).map(nameOf));
    },
    verbs: {
      pick: "pick up a card",
      put_back: "put your card back",
      place: "add it to an Order",
      complete: "complete an Order",
      send: "send the Picky Customer to an opponent",
      serve: "serve your customer",
      finish: "finish",
    },
    animate(frame, show) {
      const { event } = frame;
      if ("player" in event && event.player === 0) controls.completing = null;
      if (event.type === "picked" && event.player === 0) [controls.hand, controls.spot] = [event.hand, event.spot];
      perform(frame, session.shown.view, show);
    },
    draw,
    result,
  });

  const controls: Controls = {
    legal: [],
    hand: 0,
    spot: 0,
    completing: null,
    offer: session.offer,
    choose(changes) {
      Object.assign(controls, changes);
      redraw(() => draw(session.shown));
      if (changes.completing != null) session.board.querySelector(".display")!.scrollIntoView({ block: "nearest" });
    },
  };

  function draw({ view, moves }: S.KingScene): void {
    const { hands } = view.seats[0]!;
    if (!hands[controls.hand]) controls.hand = Math.max(0, hands.findIndex(Boolean));
    controls.legal = moves.map(({ action }) => action);
    session.say(isCompleting(controls) ? [] : moves, lead(view, isCompleting(controls)));
    patch(session.board, picture(view, controls));
  }

  return session.open();
}
