// How Bubble King's cards look.
import type * as S from "schema";
import { type Child, h } from "../dom.js";
import { cards } from "../engine.js";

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

export const emoji = (name: string | null) =>
  h("span.emoji", { role: "img", title: name ?? "Face-down" }, look(name)[1]);
export const money = (amount: number) => `${amount < 0 ? "−" : ""}$${Math.abs(amount)}`;
export const nameOf = (player: number) => (player ? `Bot ${player}` : "Player");
export const staff = (shop: S.KingShop) =>
  shop.players.map((seat) => (seat ? nameOf(seat) : "Player (you)")).join(" & ");

/** An Ingredient or a Picky Customer, or its back if `name` is null. */
export function smallCard(name: string | null, wants: string | null = null, place?: string): HTMLElement {
  if (name === null) return h(".card.small.facedown", { "data-at": place });
  const face = wants ? h("span.emoji", {}, "🧐") : emoji(name);
  return h(".card.small", { "data-at": place }, face, h("b", {}, name), wants && h("small", {}, `wants ${wants}`));
}

const layer = (card: string | null) => h("i", { style: `background:${look(card)[0]}` });
export const cup = (cards: (string | null)[], place?: string) =>
  h(".cup", { "data-at": place }, h("div", {}, cards.map(layer)));
export const tagged = ({ id, delivery }: S.KingOrderCard, cards: unknown[]) =>
  delivery && cards.length ? { "data-number": `#${id}` } : {};

export function orderCard(order: S.KingOrderCard, cards: (string | null)[] | null, props = {}): HTMLElement {
  const recipe: Child =
    order.recipe?.map((name) => h("li", {}, emoji(name), name)) ?? h("li", {}, h("em", {}, "Recipe hidden"));
  return h(
    `${"onpress" in props ? "button" : ""}.card.order`,
    props,
    h("b", {}, order.name),
    h("ul", {}, recipe),
    cup(cards ?? order.recipe ?? [], cards ? `drink-${order.id}` : undefined),
    h(".price", {}, order.price === null ? "$?" : money(order.price), order.delivery && h("small", {}, "Delivery")),
    cards && h(".placed", tagged(order, cards), cards.length ? cards.map(emoji) : h("small", {}, "Nothing added yet")),
  );
}

const line = (name: string, cards: Child, sum: number) =>
  h("tr", {}, h("td", {}, name), h("td", {}, cards), h("td", {}, money(sum)));

/** The rules that come from the library: what a missing card costs, and the drinks to learn for Bubble Master. */
export function appendix(playing?: S.KingView): Child {
  const isSecret = playing?.shops.some(({ orders }) => orders.some(({ order }) => !order.recipe));
  const menu = cards.menu.map(({ name, recipe, price }) => line(name, recipe.join(", "), price));
  const cost = ` a completed Order loses ${money(cards.missing_cost)} for each card that it lacks.`;
  return [
    h("p", {}, h("b", {}, "With the recommended rules,"), cost),
    !isSecret && h("details", {}, h("summary", {}, "The menu"), h("table", {}, menu)),
  ];
}

/** A shop's takings, Order by Order. What the Orders did not earn, the customers paid. */
export function receipt(shop: S.KingShop): HTMLElement {
  const marked = (score: S.KingScore) =>
    (["correct", "wrong", "missing"] as const).map((mark) =>
      score[mark].map((name) => h(`span.${mark}`, { "aria-label": `${name}: ${mark}`, role: "img" }, emoji(name))),
    );
  const orders = shop.pile.map(({ order, score }, index) => {
    const name = index < shop.completed ? order.name : `${order.name} (still open)`;
    return line(name, [marked(score!), !!score!.penalty && ` ${money(-score!.penalty)}`], score!.earned);
  });
  const tips = shop.pile.reduce((rest, { score }) => rest - score!.earned, shop.total!);
  return h(
    "table",
    {},
    h("caption", {}, h("span", {}, staff(shop)), money(shop.total!)),
    orders,
    shop.served.map(({ name, wants }) => line(name, emoji(wants), tips / shop.served.length)),
  );
}
