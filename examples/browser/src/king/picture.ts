// Bubble King's table, drawn from a view. A press sends its action even if it is not legal: the refusal explains.
import type * as S from "schema";
import { type Child, h, range } from "../dom.js";
import type { Action, Offer } from "../session.js";
import { button } from "../shell.js";
import { cup, emoji, nameOf, orderCard, smallCard, staff, tagged } from "./cards.js";

/** What the person has half done: the `hand` chosen, their last `spot`, and the Order that they are `completing`. */
type Choices = { hand: number; spot: number; completing: number | null };

export interface Controls extends Choices {
  legal: Action<S.KingScene>[];
  offer(action: Action<S.KingScene>): Offer;
  choose(changes: Partial<Choices>): void;
}

const player = 0;

/** Once that is no longer possible, the display still takes a press, to say why. */
export const isCompleting = ({ legal, completing }: Controls) =>
  legal.some((action) => action.type === "complete" && action.order === completing);

export function picture(view: S.KingView, controls: Controls): Child {
  const own = view.seats[player]!.shop;
  const rivals = view.shops.map((_, shop) => shop !== own && rivalShop(view, shop));
  return [market(view, controls), ownShop(view, own, controls), display(view, controls), h(".rivals", {}, rivals)];
}

function clock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Tab stops at one spot only, and the arrow keys reach the rest. */
function market(view: S.KingView, { offer, spot: last }: Controls): HTMLElement {
  const { hands } = view.seats[player]!;
  const spots = range(view.spot_count).map((spot) => {
    const hand = hands.findIndex((held) => held?.spot === spot);
    const [held, isLying] = [hands[hand], view.spots.includes(spot)];
    const props = {
      ...offer(held ? { type: "put_back", player, hand } : { type: "pick", player, spot }),
      "data-at": `spot-${spot}`,
      "data-number": isLying && spot,
      "aria-label": `Spot ${spot}${held ? `: put back ${held.card}` : isLying ? "" : ": empty"}`,
      "aria-pressed": String(!!held),
      tabindex: spot === last ? 0 : -1,
      class: isLying ? "card facedown" : held && "mine",
      style: `rotate:${((spot * 37) % 9) - 4}deg`,
    };
    return h("button.spot", props, held && (held.wants ? "🧐" : emoji(held.card)));
  });
  return h(".market", {}, spots);
}

function display(view: S.KingView, controls: Controls): HTMLElement {
  const { completing: order, offer } = controls;
  const taking = (take: number | null) => ({
    "data-at": take === null ? "deck" : `order-${take}`,
    ...(order !== null && {
      ...offer({ type: "complete", player, order, take }),
      class: isCompleting(controls) && "inviting",
    }),
  });
  const deck = h(`${order === null ? "" : "button"}.deck`, taking(null), "Deck ", h("b", {}, view.deck_size));
  return h(
    ".display",
    {},
    h("h3", {}, "Next Orders"),
    view.display.map((card) => orderCard(card, null, taking(card.id))),
    deck,
  );
}

function heading(view: S.KingView, index: number): HTMLElement {
  const shop = view.shops[index]!;
  const goal = view.orders_to_close === null ? "" : ` of ${view.orders_to_close}`;
  return h(
    "h3",
    { style: `--shop:${index}` },
    h("span", {}, staff(shop)),
    shop.players.includes(player) && waiting(view, player),
    shop.players.includes(player) && view.time_left_ms !== null && h("b.clock", {}, clock(view.time_left_ms)),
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
  const shop = view.shops[index]!;
  const finish = controls.legal.find((action) => action.type === "finish");
  const hands = view.seats[player]!.hands.map((held, hand) => ownHand(held, hand, controls));
  const aside = h(
    ".aside",
    {},
    finish && h("button.button.primary", controls.offer(finish), "Finish"),
    shop.players.map((seat) => seat !== player && h(".mate", {}, nameOf(seat), otherHands(view, seat))),
  );
  const drinks = shop.orders.map((drink, position) => ownDrink(drink, position, controls));
  const counter = h(".counter", {}, h(".holding", {}, hands, aside), h(".drinks", {}, drinks));
  return h("section.shop.own", {}, heading(view, index), counter);
}

function ownDrink({ order, cards }: S.KingDrink, position: number, controls: Controls): HTMLElement {
  const { legal, hand, completing, offer, choose } = controls;
  const isOpen = legal.some((action) => action.type === "place" && action.hand === hand && action.order === order.id);
  const ways = legal.filter((action) => action.type === "complete" && action.order === order.id);
  const complete =
    ways.length > 1
      ? { onpress: () => choose({ completing: order.id }), "data-means": `complete ${order.id}` }
      : offer(ways[0] ?? { type: "complete", player, order: order.id });
  return h(
    ".stack",
    {},
    orderCard(order, cards, {
      ...offer({ type: "place", player, hand, order: order.id }),
      "data-at": `order-${order.id}`,
      "aria-keyshortcuts": position + 1,
      class: isOpen && !isCompleting(controls) && "open",
    }),
    completing === order.id
      ? button("Cancel", () => choose({ completing: null }), { "aria-keyshortcuts": "Escape" })
      : h("button.button", { ...complete, class: !ways.length && "dim" }, "Complete"),
  );
}

function ownHand(held: S.KingHeld | null, hand: number, { legal, offer, choose, hand: chosen }: Controls): HTMLElement {
  const buttons = legal.map((action) => {
    if (!("hand" in action) || action.hand !== hand || action.type === "place") return null;
    const label =
      action.type === "send" ? `Send to ${nameOf(action.to)}` : action.type === "serve" ? "Serve" : "Put back";
    return h("button.button", { ...offer(action), class: action.type !== "put_back" && "primary" }, label);
  });
  const props = { class: held && hand === chosen && "chosen", onpress: () => choose({ hand }) };
  const face = held ? smallCard(held.card, held.wants, `hand-${player}-${hand}`) : "Free hand";
  return h(".stack", {}, h("button.hand", props, face), buttons);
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
        if (view.seats.length === 2) return orderCard(order, cards, props);
        const words = h("div", {}, h("b", {}, order.name), h("div", tagged(order, cards), cards.map(emoji)));
        return h(".ticket", props, cup(cards, `drink-${order.id}`), words);
      }),
    ),
  );
}
