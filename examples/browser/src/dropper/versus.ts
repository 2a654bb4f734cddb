// Dropper's Versus: your tower and a bot's, in real time.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { type Result, Session } from "../session.js";
import { pace, rulebook, skill, start } from "../setup.js";
import { meter } from "../shell.js";
import { Cannon, VERBS } from "./cannon.js";
import { legend, panel, queue, score } from "./panels.js";
import { Tower } from "./tower.js";

function panels(view: S.DropperView, player: number): Element[] {
  const { rise_in, paused_ms, slag, reload_in = 0 } = view.towers[player]!;
  const reload = view.reload_ms;
  return [
    panel(player ? "Bot" : "Player (you)", score(view, player)),
    panel("Bubbles", queue(view.towers[player]!), !!reload && meter(reload - reload_in, reload)),
    panel(paused_ms ? "Floor frozen" : "Floor rises", meter(rise_in, view.rise_every)),
    panel("Slag waiting", h("b.big", {}, slag)),
  ];
}

function result({ outcome, view }: S.DropperScene): Result {
  const { winners, scores } = outcome!;
  const reason = view.towers.every(({ breached }) => breached)
    ? "Both towers crossed the red line at once, so the points decide."
    : `${winners[0] ? "Your" : "The bot's"} tower crossed the red line first. The last tower standing wins, whatever the points.`;
  return {
    heading: winners.length > 1 ? "A draw" : winners[0] ? "The bot wins" : "You win!",
    why: [h("p", {}, reason), h("p", {}, `You scored ${scores[0]}, and the bot ${scores[1]}.`)],
  };
}

export function playVersus(): Promise<void> {
  const session: Session<S.DropperScene> = new Session({
    name: "dropper",
    title: "Versus",
    back: "",
    id: "versus",
    realTime: true,
    appendix: legend,
    fields: () => [rulebook(), skill("easy"), pace(4000, 2200, 1200)],
    opening: (answers) => start("dropper", answers, { mode: "versus" }, ["Player", "Bot"]),
    verbs: VERBS,
    animate(frame, show) {
      later(() => theirs.animate(frame, () => drawTheirs(frame.view)));
      return mine.animate(frame, show);
    },
    draw({ view }) {
      later(() => drawTheirs(view));
      patch(left, panels(view, 0));
      cannon.load();
    },
    result: (scene) => shown.then(() => result(scene)),
  });
  const [left, right] = [h("aside.mine"), h("aside.theirs")];
  const [mine, theirs] = [new Tower(0), new Tower(1)];
  const drawTheirs = (view: S.DropperView) => (patch(right, panels(view, 1)), theirs.draw(view));
  // The bot's tower is shown at its own speed, so that it never holds you up.
  let shown: Promise<unknown> = Promise.resolve();
  const later = (task: () => unknown) => (shown = shown.then(() => right.isConnected && task()));
  const cannon = new Cannon(session, mine);
  session.board.append(left, mine.element, cannon.pad, theirs.element, right);
  return session.open();
}
