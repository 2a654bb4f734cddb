// Bubble King's table, drawn from a view. A click sends its action even if it is not legal: the refusal explains.
import type * as S from "schema";
import { type Child, h, range } from "../dom.js";
import { button } from "../shell.js";
import { cup, emoji, nameOf, orderCard, smallCard, staff } from "./cards.js";

export type Action = S.KingUpdate["legal"][number];

/** What the person has half done: the `hand` chosen, and the Order that they are `completing`. */
export interface Controls {
  legal: Action[];
  hand: number;
  completing: number | null;
  play(action: Action): void;
  choose(hand: number): void;
  complete(order: number): void;
}

const player = 0;
const MARKET_ROWS = 7;

export function picture(view: S.KingView, controls: Controls): Child {
  const own = view.seats[player]!.shop;
  return [
    h(
      ".status",
      {},
      h("b", {}, prompt(view, controls)),
      view.time_left_ms !== null && h("b.clock", {}, clock(view.time_left_ms)),
    ),
    market(view, controls),
    display(view, controls),
    ownShop(view, own, controls),
    h(
      ".rivals",
      {},
      view.shops.map((_, shop) => shop !== own && rivalShop(view, shop)),
    ),
  ];
}

function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function prompt(view: S.KingView, { legal, completing }: Controls): string {
  const may = (type: Action["type"]) => legal.some((action) => action.type === type);
  const [customer] = view.seats[player]!.waiting;
  if (view.outcome) return "The shop is closed.";
  if (view.phase === "closing")
    return may("finish")
      ? "Close Shop! Place the cards that you hold, or finish."
      : "Close Shop! The others are finishing.";
  if (may("send")) return "A Picky Customer! Send them to an opponent.";
  if (completing !== null) return "Choose your next Order, from the display or the deck.";
  if (customer) return `${customer.name} is waiting: find ${customer.wants} and serve it.`;
  return may("place")
    ? "Click an Order to add your card, or put the card back."
    : "Click a face-down card to look at it.";
}

function market(view: S.KingView, { play }: Controls): HTMLElement {
  const lying = new Set(view.spots);
  return h(
    ".market",
    { style: `--columns:${Math.ceil(view.spot_count / MARKET_ROWS)}` },
    range(view.spot_count).map((spot) => {
      const hand = view.seats[player]!.hands.findIndex((held) => held?.spot === spot);
      const held = view.seats[player]!.hands[hand];
      return h(
        "button.spot",
        {
          "data-at": `spot-${spot}`,
          "aria-label": `Spot ${spot + 1}`,
          class: lying.has(spot) ? "card facedown" : held && "mine",
          style: `rotate:${((spot * 37) % 9) - 4}deg`,
          onclick: () => play(held ? { type: "put_back", player, hand } : { type: "pick", player, spot }),
        },
        held && (held.wants ? "🧐" : emoji(held.card)),
      );
    }),
  );
}

function display(view: S.KingView, { completing, play }: Controls): HTMLElement {
  const taking = (take: number | null) => ({
    "data-at": take === null ? "deck" : `order-${take}`,
    disabled: completing === null,
    class: completing !== null && "inviting",
    onclick: () => completing !== null && play({ type: "complete", player, order: completing, take }),
  });
  return h(
    ".display",
    {},
    view.display.map((order) => orderCard(order, null, taking(order.id))),
    h("button.deck.facedown", { ...taking(null), "aria-label": "Deck" }, h("b", {}, view.deck_size)),
  );
}

function heading(view: S.KingView, index: number): HTMLElement {
  const shop = view.shops[index]!;
  const goal = view.orders_to_close === null ? "" : ` of ${view.orders_to_close}`;
  return h(
    "h3",
    { style: `--shop:${index}` },
    h("span", {}, staff(shop)),
    h(
      "span",
      { "data-at": `pile-${index}` },
      `${shop.completed}${goal} done`,
      shop.served.length > 0 && ` · ${shop.served.length} served`,
    ),
  );
}

const waiting = (view: S.KingView, seat: number) =>
  h(
    ".waiting",
    { "data-at": `waiting-${seat}` },
    view.seats[seat]!.waiting.map(({ name, wants }) =>
      h("span", { title: `${name} wants ${wants}` }, "🧐", emoji(wants)),
    ),
  );

function ownShop(view: S.KingView, index: number, controls: Controls): HTMLElement {
  const { legal, hand, completing, play, complete } = controls;
  const shop = view.shops[index]!;
  const finish = legal.find((action) => action.type === "finish");
  const drinks = shop.orders.map(({ order, cards }) => {
    const open = legal.some((action) => action.type === "place" && action.hand === hand && action.order === order.id);
    const onclick = () => play({ type: "place", player, hand, order: order.id });
    return h(
      ".stack",
      {},
      orderCard(order, cards, {
        "data-at": `order-${order.id}`,
        class: open && completing === null && "inviting",
        onclick,
      }),
      button(completing === order.id ? "Cancel" : "Complete", () => complete(order.id)),
    );
  });
  return h(
    "section.shop.own",
    {},
    heading(view, index),
    h(
      ".counter",
      {},
      view.seats[player]!.hands.map((held, number) => ownHand(held, number, controls)),
      h(
        ".stack",
        {},
        waiting(view, player),
        finish && button("Finish", () => play(finish), "primary"),
        shop.players.map((seat) => seat !== player && h(".mate", {}, nameOf(seat), otherHands(view, seat))),
      ),
      drinks,
    ),
  );
}

function ownHand(held: S.KingHeld | null, hand: number, controls: Controls): HTMLElement {
  const offers = controls.legal.map((action) => {
    if (!("hand" in action) || action.hand !== hand || action.type === "place") return null;
    const label =
      action.type === "send" ? `Send to ${nameOf(action.to)}` : action.type === "serve" ? "Serve" : "Put back";
    return button(label, () => controls.play(action), action.type === "put_back" ? "" : "primary");
  });
  return h(
    ".stack",
    {},
    h(
      "button.hand",
      { class: held && hand === controls.hand && "chosen", onclick: () => controls.choose(hand) },
      held ? smallCard(held.card, held.wants, `hand-${player}-${hand}`) : "Free hand",
    ),
    offers,
  );
}

const otherHands = (view: S.KingView, seat: number) =>
  h(
    ".hands",
    {},
    view.seats[seat]!.hands.map((held, hand) => h(".hand", {}, held && smallCard(null, null, `hand-${seat}-${hand}`))),
    waiting(view, seat),
  );

function rivalShop(view: S.KingView, index: number): HTMLElement {
  const shop = view.shops[index]!;
  return h(
    "section.shop",
    {},
    heading(view, index),
    h(
      ".counter",
      {},
      shop.players.map((seat) => otherHands(view, seat)),
      shop.orders.map(({ order, cards }) => {
        const props = { "data-at": `order-${order.id}` };
        if (view.seats.length === 2) return orderCard(order, cards, { ...props, disabled: true });
        const words = h("div", {}, h("b", {}, order.name), h("div", {}, cards.map(emoji)));
        return h(".ticket", props, cup(cards, `drink-${order.id}`), words);
      }),
    ),
  );
}
