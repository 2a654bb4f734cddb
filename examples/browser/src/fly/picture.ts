// BubbleFly's pond, drawn from a view. A click sends its action even if it is not legal: the refusal explains.
import type * as S from "schema";
import { type Child, h } from "../dom.js";
import { button, meter } from "../shell.js";

export type Action = S.FlyUpdate["legal"][number];

/** `healing` is the slot of an item that waits for its target. */
export interface Controls {
  legal: Action[];
  healing: number | null;
  log: string[];
  play(action: Action): void;
  use(slot: number): void;
}

const DEPTHS: S.FlyDepth[] = ["surface", "shallow", "deep"];
const PROMPTS: Record<S.FlyPhase, string> = {
  reveal: "reveal a pond event to start your turn.",
  draw: "draw new items, or click an item to use it.",
  equip: "equip or discard each card that you drew.",
  use: "click an item to use it, then hit a target.",
  hit: "spend your damage, then end your turn.",
  buy: "equip or discard the item that you popped.",
  over: "the game is over.",
};

export const frogName = (player: number) => ["Green", "Blue", "Pink", "Amber"][player]!;
const portrait = (player: number) => h(`img.frog-${player}`, { src: "art/frog.svg", alt: "" });

export const card = (face: S.FlyFace, kind: string, props = {}) =>
  h(
    `button.card.pond-card.${kind}`,
    { title: face.text, ...props },
    h("span.emoji", {}, face.art),
    h("span", {}, h("b", {}, face.name), h("small", {}, face.description)),
  );

export function picture(view: S.FlyView, controls: Controls): Child {
  return [
    h(
      ".pond",
      {},
      timer(view),
      pondster(view, controls),
      attack(view),
      shop(view, controls),
      weather(view, controls.log),
    ),
    turn(view, controls),
    h(
      ".mats",
      {},
      view.frogs.map((frog, player) => mat(view, frog, player, controls)),
    ),
  ];
}

const zone = (label: string, classes: string, ...children: Child[]) =>
  h("section.zone", { class: classes }, h("h3", {}, label), children);
const depths = () => DEPTHS.map((depth, row) => h(`.depth.${depth}`, { style: `grid-row:${row + 1}` }, depth));
const lying = (depth: S.FlyDepth, slot: number) => `grid-row:${DEPTHS.indexOf(depth) + 1};grid-column:${slot + 2}`;

function timer({ timer, max_timer }: S.FlyView): HTMLElement {
  return zone(
    "The fly's bubble",
    "centred",
    h(".stage", {}, h(".soap", { "data-at": "timer", style: `--size:${timer / max_timer}` }, "🪰")),
    h("b", {}, `Timer ${timer} of ${max_timer}`),
    meter(timer, max_timer),
  );
}

/** The largest legal hit on a target, and a hit of 1 to keep the rest for another. */
function hits(view: S.FlyView, shop: number | null, { legal, play }: Controls) {
  const one: S.FlyHit = { type: "hit", player: view.current, amount: 1, shop };
  const most = legal.filter((action) => action.type === "hit").findLast((hit) => hit.shop === shop);
  const offers = most ? (most.amount > 1 ? [most, one] : [most]) : [];
  return {
    onclick: () => play(most ?? one),
    buttons: h(
      ".hits",
      {},
      offers.map((hit) => button(`Hit ${hit.amount}`, () => play(hit), hit === most ? "primary" : "")),
    ),
  };
}

function pondster(view: S.FlyView, controls: Controls): HTMLElement {
  const pad = view.pondster;
  if (!pad) return zone("Pondster", "centred", h(".stage.lily", { "data-at": "pondster" }));
  const { onclick, buttons } = hits(view, null, controls);
  return zone(
    `Pondster ${view.pondsters_defeated + 1} of ${view.pondster_count}`,
    "centred boss",
    h(
      ".stage.lily",
      {},
      h(
        "button.monster",
        { "data-at": "pondster", "aria-label": pad.card.name, title: pad.card.text, onclick },
        pad.card.art,
      ),
      buttons,
    ),
    h("b", {}, `${pad.card.name} · ${pad.hit_points - pad.damage} HP`),
    pad.card.effects.length > 0 && h("small", {}, pad.card.description),
    meter(pad.hit_points - pad.damage, pad.hit_points, "red"),
  );
}

const pile = (place: string, label: string, count: number) => h("span.pile", { "data-at": place }, `${label} ${count}`);
const piles = (name: S.FlyDeckName, { count, discards }: S.FlyPile) =>
  h(".piles", {}, pile(`deck-${name}`, "Deck", count), pile(`discards-${name}`, "Discards", discards.length));

function attack({ attack, attacks }: S.FlyView): HTMLElement {
  return zone(
    "Its attack",
    "",
    h(
      ".water",
      {},
      depths(),
      attack && card(attack.card, "attack", { "data-at": "attack", disabled: true, style: lying(attack.depth, 0) }),
    ),
    piles("attacks", attacks),
  );
}

function shop(view: S.FlyView, controls: Controls): HTMLElement {
  const bubbles = view.shop.map((bubble, place) => {
    if (!bubble) return h(".ware");
    const { onclick, buttons } = hits(view, bubble.card.id, controls);
    return h(
      ".ware",
      {},
      card(bubble.card, "item", { "data-at": `shop-${place}`, onclick }),
      h(".cost", {}, h("span", {}, `${bubble.cost - bubble.damage} to pop · ${bubble.card.depth}`), buttons),
    );
  });
  return zone("Shop", "shop", bubbles, h(".piles", {}, pile("deck-shop", "Deck", view.shop_deck_count)));
}

function weather({ events }: S.FlyView, log: string[]): HTMLElement {
  const latest = events.discards.at(-1);
  return zone(
    "Pond event",
    "",
    h(".slot", {}, latest && card(latest, "event", { "data-at": "event", disabled: true })),
    h(
      "ul.log",
      { "aria-live": "polite" },
      log.slice(-6).map((line) => h("li", {}, line)),
    ),
    piles("events", events),
  );
}

function turn(view: S.FlyView, { legal, healing, play }: Controls): HTMLElement {
  const player = view.current;
  const step = (label: string, type: "reveal" | "draw" | "end_turn") => {
    const open = legal.some((action) => action.type === type);
    return button(label, () => play({ type, player }), !open ? "dim" : legal.length === 1 ? "primary" : "");
  };
  const pool = (place: string, label: string, amount: number) =>
    h(".pool", { "data-at": place, class: !amount && "dim" }, h("b", {}, amount), label);
  const drawn = view.pending.map((face) =>
    h(
      ".drawn",
      {},
      card(face, "item", { "data-at": `pending-${face.id}`, disabled: true }),
      h(
        "div",
        {},
        h("small", {}, `Starts ${face.depth}`),
        legal.map(
          (action) =>
            "item" in action &&
            action.item === face.id &&
            (action.type === "equip"
              ? button(action.slot ? "Right slot" : "Left slot", () => play(action), "primary")
              : button("Discard", () => play(action))),
        ),
      ),
    ),
  );
  const patients = legal.map(
    (action) =>
      action.type === "use" &&
      action.slot === healing &&
      action.target != null &&
      button(`Heal ${frogName(action.target)}`, () => play(action), "primary"),
  );
  return h(
    ".turn",
    {},
    portrait(player),
    h("p", {}, h("b", {}, `${frogName(player)}, `), healing === null ? PROMPTS[view.phase] : "choose a frog to heal."),
    h(
      ".choices",
      {},
      drawn.length
        ? drawn
        : [
            healing === null
              ? [step("Reveal", "reveal"), step("Draw", "draw"), step("End turn", "end_turn")]
              : patients,
            pool("damage", "damage", view.damage),
            pool("shop-damage", "shop only", view.shop_damage),
            pool("bonus", "bonus", view.bonus),
          ],
    ),
    piles("team", view.team),
  );
}

function mat(view: S.FlyView, frog: S.FlyFrog, player: number, { legal, play, use }: Controls): HTMLElement {
  const items = frog.slots.map((item, slot) => {
    const usable = legal.some((action) => action.type === "use" && action.player === player && action.slot === slot);
    return (
      item &&
      card(item.card, "item", {
        "data-at": `slot-${player}-${slot}`,
        class: usable ? "inviting" : item.status,
        style: lying(item.depth, slot),
        onclick: () => (usable ? use(slot) : play({ type: "use", player, slot })),
      })
    );
  });
  return h(
    "section.mat",
    { class: player === view.current && "current" },
    h(
      "h3",
      { "data-at": `frog-${player}` },
      portrait(player),
      frogName(player),
      meter(frog.hit_points, view.max_hit_points, "green"),
      frog.splashed ? "Splashed" : `${frog.hit_points} HP`,
    ),
    h(".water.two", {}, depths(), items),
  );
}
