// BubbleFly, with people at one screen, or one person and bots.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { redraw } from "../input.js";
import { animate, at, float, move, pause, pulse, shake } from "../motion.js";
import { type Frame, type Result, Session } from "../session.js";
import { choice, skill, start } from "../setup.js";
import { card, picture } from "./picture.js";

const NAMES = ["Green", "Blue", "Pink", "Amber"];
const PEOPLE = { Everyone: "people", One: "bots", Two: 2, Three: 3 };
const BOT_PACE_MS = "600";

async function perform({ event }: Frame<S.FlyScene>, show: () => void): Promise<unknown> {
  const slot = "slot" in event ? `slot-${event.player}-${event.slot}` : "";
  const frog = "player" in event ? `frog-${event.player}` : "";
  const item = (face: S.FlyFace, from: string, to: string) => move(card(face, "item"), from, to, show);
  const say = (place: string, words: string, tone: "good" | "bad" | "gold") => {
    show();
    float(place, words, tone);
    return tone === "bad" ? shake(at(place)) : pulse(place);
  };
  switch (event.type) {
    case "event_revealed":
      await move(card(event.card, "event"), "deck-events", "event", show);
      return pause(350);
    case "attack_dropped":
      return event.depth ? move(card(event.card, "attack"), "attack", "attack", show) : pulse("attack");
    case "attack_discarded":
      return move(card(event.card, "attack"), "attack", "discards-attacks", show);
    case "attack_placed":
      return move(card(event.card, "attack"), "deck-attacks", "attack", show);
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
      return move(h(".pile", {}, "Shuffle"), `discards-${event.deck}`, `deck-${event.deck}`, show);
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
    case "timer_grew":
      return say("timer", `+${event.amount}`, "good");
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
      return show();
    case "pondster_arrived":
      show();
      return animate(at("pondster"), [{ scale: 0 }, { scale: 1.3 }, {}], 500);
    default:
      return show();
  }
}

function result({ view, outcome }: S.FlyScene): Result {
  const tally = `You defeated ${view.pondsters_defeated} of ${view.pondster_count} Pondsters`;
  return outcome!.winners.length
    ? { heading: "The fly is yours!", why: h("p", {}, `${tally}, with ${view.timer} left on the timer.`) }
    : { heading: "The bubble popped", why: h("p", {}, `The timer reached 0. ${tally}.`) };
}

export function playFly(): Promise<void> {
  const session: Session<S.FlyScene> = new Session({
    name: "fly",
    title: "BubbleFly",
    back: "",
    id: "fly",
    realTime: false,
    fields: () => [
      choice("players", "Frogs", { 2: 2, 3: 3, 4: 4 }, 2),
      choice("timer", "Timer", { "Standard: 8": 8, "Kind: 10": 10, "Cruel: 6": 6 }, 8),
      choice("others", "People at this screen (bots play the rest)", PEOPLE, "people"),
      skill("normal"),
    ],
    opening({ players, timer, others, skill }) {
      const seating = { people: { people: players, bots: "1" }[others!] ?? others!, skill: skill!, pace: BOT_PACE_MS };
      return start("fly", seating, { players: Number(players), timer: Number(timer) }, NAMES);
    },
    verbs: {
      reveal: "reveal a pond event",
      draw: "draw two items",
      equip: "equip an item",
      discard: "discard it",
      use: "use an item",
      hit: "hit a target",
      end_turn: "end your turn",
      choose: "choose a frog",
    },
    animate: perform,
    draw,
    result,
  });

  function draw(scene: S.FlyScene, healing: number | null = null): void {
    const { view, moves, seats, advice } = scene;
    const legal = moves.map(({ action }) => action);
    const heal = (slot: number | null) => redraw(() => draw(scene, slot));
    const lead = `${seats[view.current]!.name}${healing === null ? "'s turn." : ", whom will you heal?"}`;
    const advised = legal.find((action) => JSON.stringify(action) === JSON.stringify(advice));
    session.say(healing === null ? moves : [], lead);
    patch(session.board, picture(view, { legal, advised, seats, healing, heal, offer: session.offer }));
  }

  return session.open();
}
