// How Bubble King's cards look.
import type * as S from "schema";
import { type Child, h } from "../dom.js";

const INGREDIENTS = new Map<string, [colour: string, emoji: string]>([
  ["Black Tea", ["#8c4a22", "☕"]],
  ["Green Tea", ["#8fb84e", "🍵"]],
  ["Oolong Tea", ["#cf9030", "🍂"]],
  ["Winter Melon", ["#4f9e7a", "🍈"]],
  ["Milk", ["#f1e4cb", "🥛"]],
  ["Pearls", ["#35231c", "⚫"]],
  ["Grass Jelly", ["#2f4a45", "🌿"]],
  ["Pudding", ["#f6d277", "🍮"]],
  ["Taro", ["#b195d4", "🍠"]],
  ["Plum", ["#a23c64", "🍑"]],
  ["Lemon", ["#f4e54a", "🍋"]],
  ["Passion Fruit", ["#f2813a", "🥭"]],
  ["Honey", ["#eab02b", "🍯"]],
  ["Brown Sugar", ["#a9683a", "🟫"]],
  ["Ice", ["#bfe6f5", "🧊"]],
]);
const look = (name: string | null) =>
  name === null ? ["#c9b8a3", "❓"] : (INGREDIENTS.get(name) ?? ["#d98fa6", "🥄"]);

export const emoji = (name: string | null) => h("span.emoji", { title: name ?? "Face-down" }, look(name)[1]);
export const money = (amount: number) => `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;
export const nameOf = (player: number) => (player ? `Bot ${player}` : "You");
export const staff = (shop: S.KingShop) => shop.players.map(nameOf).join(" & ");

/** An Ingredient or a Picky Customer, or its back if `name` is null. */
export function smallCard(name: string | null, wants: string | null = null, place?: string): HTMLElement {
  if (name === null) return h(".card.small.facedown", { "data-at": place });
  const face = wants ? h("span.emoji", {}, "🧐") : emoji(name);
  return h(".card.small", { "data-at": place }, face, h("b", {}, name), wants && h("small", {}, `wants ${wants}`));
}

export const cup = (cards: (string | null)[], place?: string) =>
  h(
    ".cup",
    { "data-at": place },
    h(
      "div",
      {},
      cards.map((card) => h("i", { style: `background:${look(card)[0]}` })),
    ),
  );

export function orderCard(order: S.KingOrderCard, cards: (string | null)[] | null, props = {}): HTMLElement {
  const recipe: Child =
    order.recipe?.map((name) => h("li", {}, emoji(name), name)) ?? h("li.secret", {}, "Recipe hidden");
  return h(
    "button.card.order",
    props,
    h("b", {}, order.name),
    h("ul", {}, recipe),
    cup(cards ?? order.recipe ?? [], cards ? `drink-${order.id}` : undefined),
    h(".price", {}, order.price === null ? "$?" : money(order.price), order.delivery && h("small", {}, "Delivery")),
    cards && h(".placed", {}, cards.length ? cards.map(emoji) : h("small", {}, "Nothing added yet")),
  );
}

/** Every shop's takings, Order by Order. */
export function receipts(view: S.KingView): HTMLElement {
  const marked = (names: string[], mark: string) =>
    names.map((name) => h(`span.${mark}`, { title: `${name}: ${mark}` }, emoji(name)));
  const line = (name: string, cards: Child, sum: string) =>
    h("tr", {}, h("td", {}, name), h("td", {}, cards), h("td", {}, sum));
  return h(
    "div",
    {},
    h(
      ".receipts",
      {},
      view.shops.map((shop) =>
        h(
          "table",
          {},
          h("caption", {}, h("span", {}, staff(shop)), money(shop.total ?? 0)),
          shop.pile.map(
            ({ order, score }) =>
              score &&
              line(
                order.name,
                [marked(score.correct, "correct"), marked(score.wrong, "wrong"), marked(score.missing, "missing")],
                money(score.earned),
              ),
          ),
          shop.served.map((customer) => line(customer.name, emoji(customer.wants), "served")),
        ),
      ),
    ),
    h(
      "p",
      {},
      "Faded cards were missing, and those on red were wrong. ",
      view.owes_drink.length > 0 && `Owing a drink: ${view.owes_drink.map(nameOf).join(", ")}.`,
    ),
  );
}
