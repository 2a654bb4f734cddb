// Dropper's campaign: the level picker, and one level with hints and undo.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { ask, Table } from "../engine.js";
import { button, dialog, hush, link, restart, screen, toast } from "../shell.js";
import { AIM_HELP, Cannon } from "./cannon.js";
import { legend, panel, queue, score, swapLabel } from "./panels.js";
import { thumbnail } from "./pieces.js";
import { KEY, readProgress, saveWin } from "./progress.js";
import { Tower } from "./tower.js";

const LOSSES: Record<string, string> = { breach: "The tower is breached", out_of_turns: "Out of bubbles" };

export async function levelPicker(): Promise<void> {
  const page = screen("dropper", "Bubble Dropper: Campaign", "");
  const { levels, title, damage } = await readProgress();
  const won = levels.filter((level) => level.best_score !== null).length;
  page.append(
    h(
      ".picker",
      {},
      damage !== null &&
        h(
          "p.notice",
          { role: "alert" },
          `Your saved progress cannot be read (${damage}). Nothing is lost: your next win starts a new save, `,
          `and the old one stays in this browser's storage, under a key that begins “${KEY}.unreadable”.`,
        ),
      h("p.tally", {}, `${won} of ${levels.length} levels won`, title && h("b", {}, ` · ${title}`)),
      h(
        ".levels",
        {},
        levels.map(({ name, board, best_score, is_next }, index) =>
          h(
            "a.level",
            { href: `#campaign/${index + 1}`, class: is_next ? "next" : best_score !== null && "won" },
            h(
              "small",
              {},
              h("span", {}, index + 1),
              h("span", {}, best_score !== null ? `★ ${best_score}` : is_next && "Play"),
            ),
            thumbnail(board),
            h("b", {}, name),
          ),
        ),
      ),
    ),
  );
}

function goal({ goal, points }: S.DropperLevelView): string {
  return { clear: "Clear the board", targets: "Remove every ringed bubble", score: `Score ${points} points` }[goal];
}

export async function playLevel(index: number): Promise<void> {
  const [left, right] = [h("aside"), h("aside")];
  const tower = new Tower(0, drawPanels);
  const cannon = new Cannon(tower, (drop) => alone(() => table.play(drop)));
  const arena = h(".arena", {}, left, tower.element, right);
  const page = screen("dropper", `Level ${index + 1}`, "campaign", arena);
  const table = new Table<S.DropperUpdate>(page, show);

  /** Runs one thing at a time: a hint, or a move with its animation. */
  async function alone(task: () => Promise<unknown>): Promise<void> {
    if (arena.inert) return;
    arena.inert = true;
    await task().finally(() => (arena.inert = false));
    if (!page.querySelector("dialog")) tower.element.focus();
  }

  function drawPanels(view: S.DropperView): void {
    const [level, seen] = [view.level!, view.towers[0]!];
    patch(
      left,
      panel(level.name, h("b.goal", {}, goal(level)), level.hint && h("p", {}, level.hint)),
      panel(`Bubbles · ${view.turns_left} left${level.par ? ` · par ${level.par}` : ""}`, queue(seen)),
      h(
        ".pair",
        {},
        panel("Score", score(view, 0)),
        panel("Floor rises in", h("b.big", {}, seen.rise_in, h("small", {}, seen.rise_in === 1 ? " drop" : " drops"))),
      ),
      h(
        ".buttons",
        {},
        button("Hint", () => alone(hint), "primary"),
        button(swapLabel(view), () => alone(() => table.play({ type: "swap", player: 0 }))),
        button("Undo", () => alone(table.undo)),
        restart("Restart"),
      ),
    );
    patch(right, panel("Aim", h("p", {}, AIM_HELP)), legend());
  }

  async function hint(): Promise<void> {
    toast("Looking for a win…", "good");
    const {
      status,
      actions: [first],
    } = await ask({ type: "solve" });
    if (!page.isConnected) return;
    if (first?.type === "drop") {
      cannon.hint(first);
      toast("Drop into the golden ring.", "good");
    } else if (first) toast("Swap your bubbles first.", "good");
    else if (status === "impossible") toast("No win is left from here. Undo a move.");
    else if (status === "unknown") toast("The search gave up before it found a win. Try again after a drop.");
  }

  async function show(update: S.DropperUpdate): Promise<void> {
    if (update.refusal) return toast(update.refusal.message);
    const { outcome } = update.view;
    hush();
    cannon.unload();
    await tower.show(update);
    if (!page.isConnected) return;
    if (!outcome) return cannon.load(update.view);
    if (!outcome.winners.length) {
      const undo = button("Undo", () => (page.querySelector("dialog")?.close(), alone(table.undo)), "primary");
      return dialog(page, LOSSES[outcome.reason] ?? "Level lost", null, undo, restart("Try again"));
    }
    const { levels, title } = await saveWin();
    const isLast = index + 1 === levels.length;
    dialog(
      page,
      "Level won!",
      [
        h("b.big", {}, `${outcome.scores[0]} points`),
        h("p", {}, isLast && title ? `You are the ${title}.` : `Your best: ${levels[index]!.best_score}`),
      ],
      !isLast && link("Next level", `campaign/${index + 2}`, "primary"),
      link("All levels", "campaign"),
      restart("Replay"),
    );
  }

  if (!(await readProgress()).levels[index]) return location.replace("#campaign");
  await alone(() => table.start({ type: "start_level", index }));
}
