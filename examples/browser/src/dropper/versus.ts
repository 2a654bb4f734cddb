// Dropper's Versus: your tower and a bot's, in real time.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { seed, Table } from "../engine.js";
import { button, choice, dialog, link, meter, restart, screen, setUp, toast } from "../shell.js";
import { AIM_HELP, Cannon } from "./cannon.js";
import { legend, panel, queue, score, swapLabel } from "./panels.js";
import { icon } from "./pieces.js";
import { Tower } from "./tower.js";

const STEPS = [
  AIM_HELP,
  "Three bubbles of a colour that touch, even by a corner, pop.",
  "Chains and avalanches send Slag to the other tower.",
  "The floor keeps rising. The last tower below the red line wins.",
];

export async function playVersus(): Promise<void> {
  const page = screen("dropper", "Bubble Dropper: Versus", "");
  const table = new Table<S.DropperUpdate>(page, show);
  const sides = ["You", "Bot"].map((name, player) => {
    const aside = h("aside.narrow");
    const tower = new Tower(player, (view) => patch(aside, panels(view, player, name)));
    return { aside, tower, shown: Promise.resolve() };
  });
  const [mine, theirs] = [sides[0]!, sides[1]!];
  const cannon = new Cannon(mine.tower, table.play);
  const arena = h(".arena", { hidden: true }, mine.aside, mine.tower.element, theirs.tower.element, theirs.aside);
  let changes = 0;

  function panels(view: S.DropperView, player: number, name: string): Element[] {
    const tower = view.towers[player]!;
    return [
      panel(name, score(view, player)),
      panel("Bubbles", queue(tower)),
      panel(
        tower.paused_ms ? "Floor frozen" : "Floor rises",
        meter(tower.rise_in, view.rise_every, tower.paused_ms ? "frozen" : ""),
      ),
      panel("Slag waiting", h(".queue", {}, icon("slag"), h("b.big", {}, tower.slag))),
      player === 0
        ? button(swapLabel(view), () => (mine.tower.element.focus(), table.play({ type: "swap", player })))
        : legend(),
    ];
  }

  /** Each tower plays its animations at its own speed, so that the bot's never hold you up. */
  function show(update: S.DropperUpdate): void {
    if (update.refusal) return toast(update.refusal.message);
    for (const side of sides) side.shown = side.shown.then(() => side.tower.show(update));
    const events = update.frames.map(({ event }) => event);
    if (!changes || events.some((event) => "tower" in event && event.tower === 0 && event.type !== "slag_sent")) {
      const change = ++changes;
      void mine.shown.then(() => {
        if (change === changes && page.isConnected) void cannon.load(update.view);
      });
    }
    const end = events.find((event) => event.type === "game_ended");
    if (end) void Promise.all([mine.shown, theirs.shown]).then(() => finish(end.outcome));
  }

  function finish({ winners, scores }: S.Outcome): void {
    cannon.unload();
    const verdict = winners.length > 1 ? "A draw" : winners[0] === 0 ? "You win!" : "The bot wins";
    dialog(page, verdict, h("b.big", {}, scores.join(" : ")), restart("Play again", "primary"), link("Home", ""));
  }

  page.append(arena);
  const fields = [
    choice(
      "pace",
      "The bot",
      [
        ["Gentle", 4000],
        ["Brisk", 2200],
        ["Fierce", 1200],
      ],
      2200,
    ),
    choice(
      "tide",
      "The floor",
      [
        ["Solid", 0],
        ["Brings rows of bubbles", 2],
      ],
      0,
    ),
  ];
  await setUp(page, STEPS, fields, (form) => {
    const config = { mode: "versus", tide: Number(form.get("tide")) } as const;
    return table.start({ type: "start_versus", config, seed: seed(), pace_ms: Number(form.get("pace")) });
  });
  arena.hidden = false;
  mine.tower.element.focus();
  await table.runClock();
}
