// BubbleFly, with every frog at one screen.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { seed, Table } from "../engine.js";
import { animate, at, float, move, pause, pulse, shake } from "../motion.js";
import { choice, dialog, hush, link, restart, screen, setUp, toast } from "../shell.js";
import { card, type Controls, frogName, picture } from "./picture.js";

type Event = S.FlyUpdate["frames"][number]["event"];

const STEPS = [
  "Defeat every Pondster together before the fly's bubble pops. Take turns at this screen.",
  "Reveal a pond event and weather the attack. Then you may draw two items for your two slots.",
  "Click an item to use it. It drops one level each time, and is gone once it falls out of the deep.",
  "Spend the damage on the Pondster, or pop a shop bubble for a stronger item.",
];

function caption(event: Event): string | undefined {
  switch (event.type) {
    case "event_revealed":
      return `${frogName(event.player)} reveals ${event.card.name}.`;
    case "attack_dropped":
      return `${event.card.name} strikes.`;
    case "pondster_acted":
      return `${event.card.name} acts.`;
    case "item_used":
      return `${frogName(event.player)} uses ${event.card.name}.`;
    case "frog_hurt":
      return `${frogName(event.player)} loses ${event.amount} HP.`;
    case "frog_healed":
      return `${frogName(event.player)} gains ${event.amount} HP.`;
    case "splashed":
      return `${frogName(event.player)} is splashed!`;
    case "timer_shrank":
      return `The timer shrinks by ${event.amount}.`;
    case "item_popped":
      return `${event.card.name} pops out of the shop.`;
    case "pondster_defeated":
      return `${event.card.name} is defeated!`;
  }
}

/** Plays one event. `redraw` shows the view after it. */
async function perform(event: Event, redraw: () => void): Promise<unknown> {
  const slot = "slot" in event ? `slot-${event.player}-${event.slot}` : "";
  const frog = "player" in event ? `frog-${event.player}` : "";
  const item = (face: S.FlyFace, from: string, to: string) => move(card(face, "item"), from, to, redraw);
  const say = (place: string, words: string, tone: "good" | "bad" | "gold") => {
    redraw();
    float(place, words, tone);
    return tone === "bad" ? shake(at(place)) : pulse(place);
  };
  switch (event.type) {
    case "event_revealed":
      await move(card(event.card, "event"), "deck-events", "event", redraw);
      return pause(350);
    case "attack_dropped":
      return event.depth ? move(card(event.card, "attack"), "attack", "attack", redraw) : pulse("attack");
    case "attack_discarded":
      return move(card(event.card, "attack"), "attack", "discards-attacks", redraw);
    case "attack_placed":
      return move(card(event.card, "attack"), "deck-attacks", "attack", redraw);
    case "item_drawn":
      return item(event.card, "deck-team", `pending-${event.card.id}`);
    case "item_equipped":
      return item(event.card, `pending-${event.card.id}`, slot);
    case "item_discarded":
      return item(event.card, event.slot === null ? `pending-${event.card.id}` : slot, "discards-team");
    case "item_used":
    case "item_sank":
    case "item_lifted":
      return event.depth ? item(event.card, slot, slot) : pulse(slot);
    case "item_popped":
      return item(event.card, `shop-${event.place}`, `pending-${event.card.id}`);
    case "shop_refilled":
      return item(event.card, "deck-shop", `shop-${event.place}`);
    case "reshuffled":
      return move(h(".pile", {}, "Shuffle"), `discards-${event.deck}`, `deck-${event.deck}`, redraw);
    case "damage_gained":
      return say(event.shop_only ? "shop-damage" : "damage", `+${event.amount}`, "gold");
    case "frog_hurt":
      return say(frog, `−${event.amount}`, "bad");
    case "frog_healed":
      return say(frog, `+${event.amount}`, "good");
    case "splashed":
      return say(frog, "Splash!", "bad");
    case "revived":
      return say(frog, "Back again!", "good");
    case "timer_shrank":
      return say("timer", `−${event.amount}`, "bad");
    case "shop_hit":
      return say(`shop-${event.place}`, `−${event.amount}`, "bad");
    case "pondster_hit":
      return say("pondster", `−${event.amount}`, "bad");
    case "pondster_recovered":
      return say("pondster", `+${event.amount}`, "good");
    case "pondster_acted":
      return pulse("pondster");
    case "pondster_defeated":
      await animate(at("pondster"), [{}, { scale: 0, rotate: "1turn" }], 600);
      return redraw();
    case "pondster_arrived":
      redraw();
      return animate(at("pondster"), [{ scale: 0 }, { scale: 1.3 }, {}], 500);
    default:
      return redraw();
  }
}

export async function playFly(): Promise<void> {
  const board = h(".pond-table");
  const page = screen("fly", "BubbleFly", "", board);
  const table = new Table<S.FlyUpdate>(page, show);
  let view: S.FlyView;

  const controls: Controls = {
    legal: [],
    healing: null,
    log: [],
    async play(action) {
      if (board.ariaBusy) return;
      board.ariaBusy = "true";
      controls.healing = null;
      await table.play(action).finally(() => (board.ariaBusy = null));
    },
    use(slot) {
      const ways = controls.legal.filter((action) => action.type === "use" && action.slot === slot);
      if (ways.length === 1) return controls.play(ways[0]!);
      controls.healing = controls.healing === slot ? null : slot;
      draw(view);
    },
  };

  function draw(next: S.FlyView): void {
    view = next;
    patch(board, picture(view, controls));
  }

  async function show({ frames, view: last, legal, refusal }: S.FlyUpdate): Promise<void> {
    if (refusal) toast(refusal.message);
    else hush();
    controls.legal = [];
    for (const { event, view: next } of frames) {
      if (!page.isConnected) return;
      const line = caption(event);
      if (line) controls.log.push(line);
      await perform(event, () => draw(next));
    }
    controls.legal = legal;
    draw(last);
    if (frames.length && last.outcome) {
      const verdict = last.outcome.winners.length ? "The fly is yours!" : "The bubble popped";
      const tally = h("p", {}, `You defeated ${last.pondsters_defeated} of ${last.pondster_count} Pondsters.`);
      dialog(page, verdict, tally, restart("Play again", "primary"), link("Home", ""));
    }
  }

  const fields = [
    choice(
      "players",
      "Frogs",
      [
        ["2", 2],
        ["3", 3],
        ["4", 4],
      ],
      2,
    ),
    choice(
      "timer",
      "Timer",
      [
        ["Kind: 10", 10],
        ["Standard: 8", 8],
        ["Cruel: 6", 6],
      ],
      8,
    ),
  ];
  await setUp(page, STEPS, fields, (form) => {
    const config = { players: Number(form.get("players")), timer: Number(form.get("timer")) };
    return table.start({ type: "start_fly", config, seed: seed() });
  });
}
