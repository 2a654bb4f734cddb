// Bubble King in real time against bots.
import type * as S from "schema";
import { h, range } from "../dom.js";
import { float, move } from "../motion.js";
import { type Result, Session } from "../session.js";
import { choice, pace, rulebook, skill, start, toggle } from "../setup.js";
import { listed, toast } from "../shell.js";
import { appendix, money, nameOf, orderCard, receipt, smallCard, staff } from "./cards.js";
import { type Controls, picture } from "./picture.js";

type Event = NonNullable<S.KingScene["frames"]>[number]["event"];
const NAMES = range(6).map((seat) => (seat ? nameOf(seat) : "Player"));
const CLOSINGS: Record<string, string> = {
  orders_completed: "A shop completed its last Order.",
  time_up: "The time ran out.",
  no_orders_left: "The Orders ran out.",
};

/** Starts the event's animation. Nothing waits for it, since the race goes on. */
function animate(event: Event, before: S.KingView, redraw: () => void): unknown {
  const hand = "hand" in event ? `hand-${event.player}-${event.hand}` : "";
  const fly = (card: HTMLElement, from: string, to: string) => move(card, from, to, redraw, 280);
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
      return redraw();
    case "shop_closed":
      return toast("Close Shop!", "good");
  }
}

function result({ view, outcome }: S.KingScene): Result {
  const best = view.shops.filter(({ players }) => outcome!.winners.includes(players[0]!));
  const names = listed(best.map(staff));
  const verdict = best.length > 1 ? `A tie between ${names}` : `${names} ${/^Bot \d$/.test(names) ? "wins" : "win"}!`;
  const takings = `${view.rating ? "You earned" : "The richest shop earned"} ${money(best[0]!.total!)}.`;
  const owing = view.owes_drink.length > 0 && ` Owing a drink: ${listed(view.owes_drink.map(nameOf))}.`;
  const why = [
    h("p", {}, `${CLOSINGS[outcome!.reason] ?? ""} ${takings}`, owing),
    h(".receipts", {}, view.shops.map(receipt)),
    h("p", {}, "Cards on red were wrong. Faded ones were missing, and any cost for them stands beside them."),
  ];
  return { heading: view.rating ?? verdict, why };
}

/** What stands in the way of the usual moves. */
function lead({ seats, phase, missing_cost }: S.KingView, { completing }: Controls): string {
  const [customer] = seats[0]!.waiting;
  const cost = missing_cost ? ` Each card missing from this one costs ${money(missing_cost)}.` : "";
  if (completing !== null) return `Choose your next Order.${cost}`;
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
      skill(),
      pace(4000, 1800, 700),
      toggle("teams", "Teams", "Share a shop with a bot. For 4 or 6 players."),
      toggle("picky", "Picky Customers", "Send them to hold up an opponent."),
      toggle("master", "Bubble Master", "Recipes are hidden: learn the menu first."),
    ],
    opening(answers) {
      const variants = { teams: "teams" in answers, picky: "picky" in answers, master: "master" in answers };
      return start("king", answers, { players: Number(answers.players), ...variants }, NAMES);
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
    show,
    result,
  });
  let view: S.KingView;
  let drawn = "";

  const controls: Controls = {
    legal: [],
    hand: 0,
    spot: 0,
    completing: null,
    offer: (action) => session.offer(action),
    choose(changes) {
      Object.assign(controls, changes);
      draw(view);
      if (changes.completing != null) session.board.querySelector<HTMLElement>(".display button")!.focus();
    },
  };

  function draw(next: S.KingView): void {
    view = next;
    const { hands } = view.seats[0]!;
    if (!hands[controls.hand]) controls.hand = Math.max(0, hands.findIndex(Boolean));
    // Most ticks change nothing that shows.
    const showing = JSON.stringify([{ ...view, time_left_ms: Math.ceil((view.time_left_ms ?? 0) / 1000) }, controls]);
    if (showing === drawn) return;
    drawn = showing;
    session.say(controls.completing === null ? session.scene.moves : [], lead(view, controls));
    session.draw(picture(view, controls));
  }

  function show({ frames, view: last, moves }: S.KingScene): void {
    controls.legal = moves.map(({ action }) => action);
    const mayComplete = controls.legal.some(
      (action) => action.type === "complete" && action.order === controls.completing,
    );
    if (!frames || !mayComplete) controls.completing = null;
    for (const { event, view: next } of frames ?? []) {
      if (event.type === "picked" && event.player === 0)
        Object.assign(controls, { hand: event.hand, spot: event.spot });
      animate(event, view, () => draw(next));
    }
    draw(last);
  }

  return session.open();
}
