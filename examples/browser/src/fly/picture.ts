// BubbleFly's pond, drawn from a view. A press sends its action even if it is not legal: the refusal explains.
import type * as S from "schema";
import { type Child, h } from "../dom.js";
import type { Action, Offer } from "../session.js";
import { button, dialog, meter } from "../shell.js";

/** `advised` is what a normal bot would do. `healing` is the slot of an item that waits for its target. */
interface Controls {
  legal: Action<S.FlyScene>[];
  advised: Action<S.FlyScene> | undefined;
  seats: S.FlyScene["seats"];
  healing: number | null;
  offer(action: Action<S.FlyScene>): Offer;
  heal(slot: number | null): void;
}

const DEPTHS: S.FlyDepth[] = ["surface", "shallow", "deep"];

export const card = (face: S.FlyFace, kind: string, props = {}, depth = face.depth) =>
  h(
    `${"onpress" in props ? "button" : ""}.card.pond-card.${kind}`,
    { title: face.text, ...props },
    h("span.emoji", { "aria-hidden": true }, face.art),
    h("span", {}, h("b", {}, face.name), h("small", {}, `${face.description} `, depth && h("em", {}, depth))),
  );

export const picture = (view: S.FlyView, controls: Controls): Child => [
  h(".pond", {}, timer(view), pondster(view, controls), attack(view), weather(view), shop(view, controls)),
  turn(view, controls),
  h(
    ".mats",
    {},
    view.frogs.map((frog, player) => mat(view, frog, player, controls)),
  ),
];

const zone = (label: string, classes: string, ...children: Child[]) =>
  h("section.zone", { class: classes }, h("h3", {}, label), children);
const moveButton = (action: Action<S.FlyScene>, { legal, advised, offer }: Controls, label: Child, props = {}) => {
  const look = action === advised ? "primary" : !legal.includes(action) && "dim";
  return h("button.button", { ...offer(action), class: look, ...props }, label);
};
const health = (frog: S.FlyFrog) => (frog.splashed ? "Splashed" : `${frog.hit_points} HP`);
const depths = () =>
  DEPTHS.map((depth, row) => h(`.depth.${depth}`, { style: `--row:${row + 1}`, "aria-hidden": true }, depth));
const lying = (depth: S.FlyDepth, slot: number) => `--row:${DEPTHS.indexOf(depth) + 1};--slot:${slot + 1}`;

function timer({ timer, max_timer }: S.FlyView): HTMLElement {
  return zone(
    "The fly's bubble",
    "centred",
    h(".stage", {}, h(".soap", { "data-at": "timer", style: `--size:${timer / max_timer}` }, "🪰")),
    h("b", {}, `Timer ${timer} of ${max_timer}`),
    meter(timer, max_timer),
  );
}

/** A hit of 1, which keeps the rest for another target, and the largest hit. Neither moves while you click it. */
function hits(view: S.FlyView, shop: number | null, controls: Controls) {
  const all = controls.legal.filter((action) => action.type === "hit").filter((hit) => hit.shop === shop);
  const most = all.find((hit) => hit === controls.advised && hit.amount > 1) ?? all.at(-1);
  const buttons = all.map(
    (hit) => (hit.amount === 1 || hit === most) && moveButton(hit, controls, `Hit ${hit.amount}`),
  );
  return {
    onTarget: { ...controls.offer(most ?? { type: "hit", player: view.current, amount: 1, shop }), tabindex: -1 },
    buttons: h(".hits", {}, buttons),
  };
}

function pondster(view: S.FlyView, controls: Controls): HTMLElement {
  const pad = view.pondster;
  if (!pad) return zone("Pondster", "centred boss", h(".stage.lily", { "data-at": "pondster" }));
  const { onTarget, buttons } = hits(view, null, controls);
  const monster = h(
    "button.monster",
    { ...onTarget, "data-at": "pondster", "aria-label": pad.card.name },
    pad.card.art,
  );
  return zone(
    `Pondster ${view.pondsters_defeated + 1} of ${view.pondster_count}`,
    "centred boss",
    h(".stage.lily", { title: pad.card.text }, monster, buttons),
    h("b", {}, `${pad.card.name} · ${pad.hit_points - pad.damage}\u00a0HP`),
    pad.card.effects.length > 0 && h("small", {}, pad.card.description),
    meter(pad.hit_points - pad.damage, pad.hit_points),
  );
}

const pile = (place: string, label: string, count: number) => h("span.pile", { "data-at": place }, `${label} ${count}`);
const piles = (name: S.FlyDeckName, { count, discards }: S.FlyPile) =>
  h(".piles", {}, pile(`deck-${name}`, "Deck", count), pile(`discards-${name}`, "Discards", discards.length));

function attack({ attack, attacks }: S.FlyView): HTMLElement {
  const face =
    attack && card(attack.card, "attack", { "data-at": "attack", style: lying(attack.depth, 0) }, attack.depth);
  return zone("Its attack", "", h(".water", {}, depths(), face), piles("attacks", attacks));
}

function shop(view: S.FlyView, controls: Controls): HTMLElement {
  const bubbles = view.shop.map((bubble, place) => {
    if (!bubble) return h(".ware");
    const { onTarget, buttons } = hits(view, bubble.card.id, controls);
    return h(
      ".ware",
      {},
      card(bubble.card, "item", { "data-at": `shop-${place}`, ...onTarget }),
      h(".cost", {}, h("span", {}, `${bubble.cost - bubble.damage} to pop`), buttons),
    );
  });
  return zone("Shop", "wares", bubbles, h(".piles", {}, pile("deck-shop", "Deck", view.shop_deck_count)));
}

function weather({ events }: S.FlyView): HTMLElement {
  const latest = events.discards.at(-1);
  const face = latest && card(latest, "event", { "data-at": "event" });
  return zone("Pond event", "", h(".slot", {}, face), piles("events", events));
}

function turn(view: S.FlyView, controls: Controls): HTMLElement {
  const pool = (place: string, label: string, amount: number) =>
    h(".pool", { "data-at": place, class: !amount && "dim" }, h("b", {}, amount), label);
  const pools = [
    pool("damage", "damage", view.damage),
    pool("shop-damage", "shop only", view.shop_damage),
    pool("bonus", "bonus", view.bonus),
  ];
  const drawn = view.pending.map((face) => pending(view, face, controls));
  const buttons = controls.healing === null ? steps(view, controls) : patients(view, controls);
  const choices = drawn.length ? drawn : [h(".choices", {}, buttons), h(".choices", {}, pools)];
  return h(".turn", {}, choices, piles("team", view.team));
}

function steps(view: S.FlyView, controls: Controls): Child {
  const may = (type: string) => controls.legal.find((action) => action.type === type);
  const step = (type: "reveal" | "draw" | "end_turn") => may(type) ?? { type, player: view.current };
  const warn = () => {
    const warning = h("p", {}, `Your ${view.damage + view.shop_damage} unspent damage is lost when the turn ends.`);
    dialog("You can still hit", warning, button("End turn anyway", controls.offer(step("end_turn")).onpress));
  };
  return [
    moveButton(step("reveal"), controls, "Reveal"),
    moveButton(step("draw"), controls, "Draw"),
    moveButton(step("end_turn"), controls, "End turn", may("end_turn") && may("hit") && { onpress: warn }),
    controls.legal.map((action) => action.type === "choose" && frogButton(view, action, controls)),
  ];
}

const frogButton = (view: S.FlyView, action: S.FlyChoose | S.FlyUse, controls: Controls) =>
  moveButton(action, controls, `${controls.seats[action.target!]!.name}: ${health(view.frogs[action.target!]!)}`);

const patients = (view: S.FlyView, controls: Controls): Child => [
  controls.legal.map((use) => use.type === "use" && use.slot === controls.healing && frogButton(view, use, controls)),
  button("Cancel", () => controls.heal(null), { "aria-keyshortcuts": "Escape" }),
];

/** A drawn or popped item, and the places where it may go. */
function pending(view: S.FlyView, face: S.FlyFace, controls: Controls): HTMLElement {
  const buttons = controls.legal.map((action) => {
    if (!("item" in action) || action.item !== face.id) return null;
    if (action.type !== "equip") return moveButton(action, controls, "Discard");
    const held = view.frogs[view.current]!.slots[action.slot];
    const loss = h("small", {}, held ? `discards ${held.card.name}` : "is empty");
    return moveButton(action, controls, [action.slot ? "Right slot " : "Left slot ", loss]);
  });
  return h(".drawn", {}, card(face, "item", { "data-at": `pending-${face.id}` }), h("div", {}, buttons));
}

function mat(view: S.FlyView, frog: S.FlyFrog, player: number, controls: Controls): HTMLElement {
  const { legal, advised, seats, offer, heal } = controls;
  const items = frog.slots.map((item, slot) => {
    if (!item) return null;
    const ways = legal.filter((action) => action.type === "use" && action.player === player && action.slot === slot);
    const use = ways.length > 1 ? { onpress: () => heal(slot) } : offer(ways[0] ?? { type: "use", player, slot });
    const look = { class: ways.includes(advised!) ? "inviting" : item.status, style: lying(item.depth, slot) };
    return card(item.card, "item", { ...use, ...look, "data-at": `slot-${player}-${slot}` }, item.depth);
  });
  const { name, bot } = seats[player]!;
  const portrait = h(`img.frog-${player}`, { src: "art/frog.svg", alt: "" });
  const who = bot ? " (bot)" : seats.some((seat) => seat.bot) && " (you)";
  const bar = meter(frog.hit_points, frog.max_hit_points ?? view.max_hit_points);
  return h(
    "section.mat",
    { class: player === view.current && "current" },
    h("h3", { "data-at": `frog-${player}` }, portrait, name, who, bar, health(frog)),
    h(".water.two", {}, depths(), items),
  );
}
