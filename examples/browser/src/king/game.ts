// Bubble King in real time against bots.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { seed, Table } from "../engine.js";
import { float, move } from "../motion.js";
import { choice, dialog, link, restart, screen, setUp, toast, toggle } from "../shell.js";
import { nameOf, orderCard, receipts, smallCard } from "./cards.js";
import { type Controls, picture } from "./picture.js";

const STEPS = [
  "Everyone plays at once. Click a face-down card to pick it up.",
  "If one of your Orders needs it, click that Order. If not, click the card's spot again to put it back, and remember where it is.",
  "Complete an Order when it is ready, and choose the next. A perfect drink earns its price; wrong cards cost you.",
  "Cards on a Delivery lie face-down. When enough Orders are complete, the richest shop wins.",
];

/** Starts the event's animation. Nothing waits for it, since the race goes on. */
function animate(event: S.KingUpdate["frames"][number]["event"], before: S.KingView, redraw: () => void): unknown {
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

function verdict({ rating }: S.KingView, { winners }: S.Outcome): string {
  if (rating) return rating;
  return `${winners.map(nameOf).join(" & ")} ${winners.length === 1 && winners[0] !== 0 ? "wins" : "win"}!`;
}

export async function playKing(): Promise<void> {
  const board = h(".tea-table");
  const page = screen("king", "Bubble King", "", board);
  const table = new Table<S.KingUpdate>(page, show);
  let view: S.KingView;
  let drawn = "";

  const controls: Controls = {
    legal: [],
    hand: 0,
    completing: null,
    play(action) {
      controls.completing = null;
      void table.play(action);
    },
    choose(hand) {
      controls.hand = hand;
      draw(view);
    },
    complete(order) {
      const ways = controls.legal.filter((action) => action.type === "complete" && action.order === order);
      if (ways.length < 2) return controls.play(ways[0] ?? { type: "complete", player: 0, order });
      controls.completing = controls.completing === order ? null : order;
      draw(view);
    },
  };

  function draw(next: S.KingView): void {
    view = next;
    const { hands } = view.seats[0]!;
    if (!hands[controls.hand]) controls.hand = Math.max(0, hands.findIndex(Boolean));
    // Most ticks change nothing that shows.
    const showing = JSON.stringify([{ ...view, time_left_ms: Math.ceil((view.time_left_ms ?? 0) / 1000) }, controls]);
    if (showing !== drawn) patch(board, picture(view, controls));
    drawn = showing;
  }

  function show({ frames, view: last, legal, refusal }: S.KingUpdate): void {
    if (refusal) toast(refusal.message);
    controls.legal = legal;
    if (!legal.some((action) => action.type === "complete" && action.order === controls.completing))
      controls.completing = null;
    for (const { event, view: next } of frames) {
      if (event.type === "picked" && event.player === 0) controls.hand = event.hand;
      animate(event, view, () => draw(next));
      if (event.type === "game_ended")
        dialog(page, verdict(last, event.outcome), receipts(last), restart("Play again", "primary"), link("Home", ""));
    }
    draw(last);
  }

  const fields = [
    choice(
      "players",
      "Players, with you",
      [
        ["Solo", 1],
        ["2", 2],
        ["3", 3],
        ["4", 4],
        ["5", 5],
        ["6", 6],
      ],
      2,
    ),
    choice(
      "pace",
      "The bots",
      [
        ["Gentle", 2200],
        ["Brisk", 1300],
        ["Fierce", 700],
      ],
      1300,
    ),
    toggle("teams", "Teams", "Share a shop with a bot, with one hand each."),
    toggle("picky", "Picky Customers", "Send them to hold up an opponent."),
    toggle("master", "Bubble Master", "Recipes and prices are hidden."),
  ];
  await setUp(page, STEPS, fields, (form) => {
    const config = {
      players: Number(form.get("players")),
      teams: form.has("teams"),
      picky: form.has("picky"),
      master: form.has("master"),
    };
    return table.start({ type: "start_king", config, seed: seed(), pace_ms: Number(form.get("pace")) });
  });
  await table.runClock();
}
