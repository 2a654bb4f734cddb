// Dropper's puzzles: the level picker, and one level or the daily puzzle, with hints.
import type * as S from "schema";
import { h, patch } from "../dom.js";
import { ask } from "../engine.js";
import { type Game, type Result, Session } from "../session.js";
import { button, hush, link, PRIMARY, screen, store, stored, toast } from "../shell.js";
import { Cannon, VERBS } from "./cannon.js";
import { legend, panel, queue, score } from "./panels.js";
import { thumbnail } from "./pieces.js";
import { Tower } from "./tower.js";

type Puzzle = Pick<Game<S.DropperScene>, "id" | "title" | "back" | "opening" | "saved">;
const KEY = "bubblegames.progress";
const LOSSES: Record<string, string> = {
  breach: "A bubble crossed the red line.",
  out_of_turns: "Your bubbles ran out before you reached the goal.",
};

const readProgress = (played: string | null = null) => ask({ type: "read_progress", saved: stored(KEY), played });

/** Progress that cannot be read is set aside, never overwritten. */
async function saveWin(played: string): Promise<S.Campaign> {
  const campaign = await readProgress(played);
  const isSafe = !campaign.is_damaged || store(`${KEY}.unreadable.${Date.now()}`, stored(KEY)!);
  if (isSafe) store(KEY, campaign.saved);
  return campaign;
}

/** The latest win, which may still be on its way to storage. */
let counted: Promise<S.Campaign> | undefined;

export async function levelPicker(): Promise<void> {
  const page = screen("dropper", "Campaign", "");
  await counted;
  const { levels, title, is_damaged } = await readProgress();
  const won = levels.filter((level) => level.best_score !== null).length;
  page.append(
    h(
      ".picker",
      {},
      is_damaged &&
        h(
          "p.notice",
          { role: "alert" },
          "Your saved progress cannot be read. Nothing is lost: your next win starts a new save, ",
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
  const address = location.hash;
  if (!(await readProgress()).levels[index]) return location.replace("#campaign");
  if (address !== location.hash) return;
  const puzzle: Puzzle = {
    id: `level-${index + 1}`,
    title: `Level ${index + 1}`,
    back: "campaign",
    opening: () => ({ type: "start_level", index }),
    saved: ({ outcome, saved }) => outcome?.winners.length && (counted = saveWin(saved!)),
  };
  return playPuzzle(puzzle, async () => {
    const { levels, title } = await counted!;
    const isLast = index + 1 === levels.length;
    return {
      heading: "Level won!",
      why: isLast && title ? `You are the ${title}.` : `Your best is ${levels[index]!.best_score}.`,
      next: [!isLast && link("Next level", `campaign/${index + 2}`, PRIMARY), link("All levels", "campaign")],
    };
  });
}

/** The date is the seed, so everybody has the same puzzle. */
export function playDaily(): Promise<void> {
  const today = new Date();
  const day = today.getFullYear() * 10_000 + (today.getMonth() + 1) * 100 + today.getDate();
  const puzzle: Puzzle = {
    id: `daily-${day}`,
    title: "Daily puzzle",
    back: "",
    opening: () => ({ type: "start_daily", day }),
  };
  return playPuzzle(puzzle, async () => ({ heading: "Puzzle solved!", why: "There is a new one tomorrow." }));
}

function playPuzzle(puzzle: Puzzle, praise: () => Promise<Result>): Promise<void> {
  const session: Session<S.DropperScene> = new Session({
    ...puzzle,
    name: "dropper",
    realTime: false,
    appendix: legend,
    verbs: VERBS,
    animate: (frame, show) => tower.animate(frame, show),
    draw,
    async result({ outcome, view }) {
      if (!outcome!.winners.length) return { heading: "Not this time", why: h("p", {}, LOSSES[outcome!.reason]) };
      const won = await praise();
      return {
        ...won,
        why: [h("b.big", {}, `${outcome!.scores[0]} points`), h("p", {}, `${goal(view.level!)}: done. `, won.why)],
      };
    },
  });
  const aside = h("aside.mine");
  const tower = new Tower(0);
  const cannon = new Cannon(session, tower, () => button("Hint", hint, { "aria-keyshortcuts": "H" }));
  session.board.append(aside, tower.element, cannon.pad, h("aside.key", {}, panel("Match three to pop", legend())));

  function draw({ view }: S.DropperScene): void {
    const [level, seen] = [view.level!, view.towers[0]!];
    patch(
      aside,
      panel(level.name, h("b.goal", {}, goal(level))),
      panel(`${view.turns_left} left${level.par ? ` · par ${level.par}` : ""}`, queue(seen)),
      panel("Floor rises in", h("b.big", {}, seen.rise_in, h("small", {}, seen.rise_in === 1 ? " drop" : " drops"))),
      panel("Score", score(view, 0)),
      level.hint && panel("Tip", h("p", {}, level.hint)),
    );
    cannon.load();
  }

  async function hint(): Promise<void> {
    const { scene } = session;
    if (scene.outcome) return toast("The game is over.");
    toast("Looking for a win…", "good");
    const { status, actions } = await ask({ type: "hint" });
    const [first] = actions;
    if (!aside.isConnected || scene !== session.scene) return hush();
    if (first?.type === "drop") cannon.hint(first);
    if (first) toast(first.type === "drop" ? "Drop into the golden ring." : "Swap your bubbles first.", "good");
    else toast(`${status === "impossible" ? "No win is left" : "No win was found"} from here. Try Undo.`);
  }

  return session.open();
}
