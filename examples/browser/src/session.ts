// One game on the screen, whichever it is: set-up, saving, the clock, the prompt, the log and the result.
import type * as S from "schema";
import { type Child, h, patch, type Tag } from "./dom.js";
import { type Scene, send } from "./engine.js";
import { type Answers, form, givenSeed } from "./setup.js";
import { button, closeDialog, dialog, hush, listed, PRIMARY, screen, store, stored, toast } from "./shell.js";

export type Move<T extends Scene> = T["moves"][number];
export type Action<T extends Scene> = Move<T>["action"];
export type Offer = { onpress(): unknown; "data-means": string };
export type Result = { heading: string; why: Child; next?: Child };

export interface Game<T extends Scene> {
  name: S.Start["game"];
  title: string;
  back: string;
  /** What the game is saved under. */
  id: string;
  realTime: boolean;
  /** What follows the game's rules in index.html. */
  appendix?(): Child;
  /** The set-up form. A puzzle has none. */
  fields?(): Child;
  opening(answers: Answers): S.Opening;
  /** How the prompt words each type of legal action. */
  verbs: Partial<Record<Action<T>["type"], string>>;
  /** Called with each save, even after the player has left the screen. */
  saved?(scene: T, table: string): void;
  /** Animates the scene's frames, and draws its view. */
  show(scene: T): unknown;
  result(scene: T): Result | Promise<Result>;
}

type Save = { answers: Answers; table: string; log: string[] };
const TICK_MS = 100;
const LONGEST_TICK_MS = 1000;
const COUNTDOWN_MS = 3000;
const LOG_LINES = 100;

export class Session<T extends Scene> {
  /** The table as it stands. The picture may still be catching up with it. */
  scene!: T;
  readonly board = h(".board");
  private prompt = h("p.prompt");
  private log = h(".log", { role: "log", "aria-label": "What has happened", tabindex: 0 });
  private countdown = h(".countdown", { role: "timer" });
  private table = h(".table", { hidden: true, tabindex: -1 }, this.prompt, this.board, this.log, this.countdown);
  private setUp = h(".setup", { hidden: true });
  private tools = h("nav");
  private page: HTMLElement;
  private key: string;
  private answers: Answers | null = null;
  private countdownMs = 0;
  private requests = 0;
  private tasks = 0;
  private playing: string | null = null;

  constructor(private game: Game<T>) {
    this.key = `bubblegames.game.${game.id}${givenSeed ? `.seed-${givenSeed}` : ""}`;
    this.page = screen(game.name, game.title, game.back, this.tools);
    this.page.append(this.setUp, this.table);
  }

  /** Resumes the saved game, or else begins one. */
  async open(): Promise<void> {
    const text = stored(this.key);
    const afresh = () => (this.game.fields ? this.askOptions() : this.playAgain());
    try {
      const save: Save | null = text === null ? null : JSON.parse(text);
      if (save)
        await this.begin({ type: "resume", game: this.game.name, saved: save.table }, save.answers, [...save.log]);
      else await afresh();
    } catch (error) {
      toast(`Your saved game cannot be read: ${(error as Error).message}`);
      await afresh();
    }
    this.runClock();
  }

  /** What makes a control play the action. It is judged as the move that is on offer at this moment. */
  offer(action: Action<T>, moves: Move<T>[] = this.scene.moves): Offer {
    const entries = Object.entries(action);
    const move = moves.find((move) => entries.every(([key, value]) => Reflect.get(move.action, key) === value));
    const words = move?.words ?? null;
    return { onpress: () => this.play(action, words), "data-means": words ?? `no ${action.type}` };
  }

  /** Redraws the board, and hands the focus on if its control has gone. */
  draw(...children: Child[]): void {
    const had = this.table.contains(document.activeElement) && (document.activeElement as Tag);
    const meant = had && had.dataset.means;
    patch(this.board, children);
    if (!had || had === this.log) return;
    const isSame = had.isConnected && had.onpress && had.dataset.means === meant;
    if (isSame || (had.isConnected && had.matches("button[tabindex]"))) return;
    const next = this.board.querySelector<Tag>(".primary, .inviting, [tabindex='0']") ?? this.table;
    next.focus({ preventScroll: had === this.table });
  }

  /** Words the moves as a prompt, after a `lead` such as whose turn it is. */
  say(moves: Move<T>[], lead = ""): void {
    const verbs = moves.map(({ action, words }) => this.game.verbs[action.type as Action<T>["type"]] ?? words);
    const choices = listed([...new Set(verbs)].filter(Boolean), "disjunction");
    const text = this.scene.outcome ? "The game is over." : choices && `You can ${choices}.`;
    patch(this.prompt, lead && !this.scene.outcome && h("b", {}, `${lead} `), text);
  }

  /** Marks the screen as busy until the task is done. */
  async busy<R>(task: Promise<R>): Promise<R> {
    this.page.toggleAttribute("data-busy", ++this.tasks > 0);
    return task.finally(() => this.page.toggleAttribute("data-busy", --this.tasks > 0));
  }

  private async play(action: Action<T>, words: string | null): Promise<void> {
    if (this.countdownMs) return toast("Wait for the countdown.");
    const isRepeat = words !== null && words === this.playing;
    this.playing = words;
    hush();
    const scene = await this.request({ type: "play", action, words });
    this.playing = null;
    if (scene?.refusal && !isRepeat) toast(scene.refusal.message);
  }

  private playAgain = () => this.begin(this.game.opening(this.answers ?? {}), this.answers ?? {}, []);
  private undo = () => (closeDialog(), this.write(["A move is taken back."]), this.request({ type: "undo" }));

  private async begin(opening: S.Opening, answers: Answers, log: string[]): Promise<void> {
    closeDialog();
    await this.request(opening, () => {
      this.answers = answers;
      this.log.replaceChildren();
      this.reveal();
      this.write(log);
    });
  }

  /** The reply is saved before it is shown, so that leaving in the middle of an animation loses nothing. */
  private async request(request: S.Request, onReply?: () => void): Promise<T | undefined> {
    if (!this.page.isConnected) return;
    this.requests++;
    const scene = await this.busy(send<T>(request)).finally(() => this.requests--);
    if (scene.refusal) return scene;
    this.scene = scene;
    onReply?.();
    this.write(scene.frames?.flatMap(({ phrase }) => (phrase.bookkeeping ? [] : phrase.text)) ?? []);
    if (scene.saved) {
      const log = [...this.log.children].map((line) => line.textContent);
      store(this.key, JSON.stringify({ answers: this.answers!, table: scene.saved, log } satisfies Save));
      this.game.saved?.(scene, scene.saved);
    }
    if (this.page.isConnected) void this.busy(this.show(scene));
    return scene;
  }

  private async show(scene: T): Promise<void> {
    this.drawTools();
    await this.game.show(scene);
    this.write([]); // The log may have changed its size.
    if (scene.outcome && scene === this.scene) await this.showResult();
  }

  /** The log follows its last line, unless somebody is reading it. */
  private write(lines: string[]): void {
    const { log } = this;
    log.append(...lines.map((line) => h("p", {}, line)));
    while (log.children.length > LOG_LINES) log.firstChild!.remove();
    if (!log.matches(":hover, :focus")) log.scrollTop = log.scrollHeight;
  }

  private drawTools(): void {
    const tool = (label: string, onpress: () => unknown, props = {}) =>
      button(label, onpress, { "data-at": label, ...props });
    if (this.table.hidden) return patch(this.tools, this.scene && tool("Resume", () => this.reveal(), PRIMARY));
    const undo = { "aria-keyshortcuts": "U", class: !this.scene.can_undo && "dim" };
    const cannotUndo = () => toast("There is no move that you may take back.");
    patch(
      this.tools,
      !this.game.realTime && tool("Undo", this.scene.can_undo ? this.undo : cannotUndo, undo),
      tool("Rules", () => dialog("How to play", this.rules())),
      this.game.fields ? tool("New game", () => this.askOptions()) : tool("Restart", this.playAgain),
      this.scene.outcome && tool("Result", () => this.showResult(), PRIMARY),
    );
  }

  private rules(): HTMLElement {
    const { content } = document.querySelector<HTMLTemplateElement>(`#${this.game.name}-rules`)!;
    return h(".rules", {}, content.cloneNode(true), this.game.appendix?.());
  }

  private async showResult(): Promise<void> {
    const { heading, why, next } = await this.game.result(this.scene);
    const undo = this.scene.can_undo && !this.scene.outcome?.winners.length && button("Undo", this.undo, PRIMARY);
    if (!this.page.isConnected || this.table.hidden) return;
    dialog(heading, why, next, undo, button("Play again", this.playAgain, !next && !undo ? PRIMARY : {}));
  }

  private askOptions(): void {
    const begin = async (answers: Answers) => this.begin(this.game.opening(answers), answers, []);
    const rules = h("section", { tabindex: 0 }, h("h2", {}, "How to play"), this.rules());
    this.setUp.replaceChildren(form(this.game.fields!(), this.answers, begin), rules);
    [this.setUp.hidden, this.table.hidden] = [false, true];
    this.setUp.querySelector<HTMLElement>(".primary")!.focus({ preventScroll: true });
    this.drawTools();
  }

  private reveal(): void {
    [this.setUp.hidden, this.table.hidden] = [true, false];
    this.count(this.game.realTime && !this.scene.outcome ? COUNTDOWN_MS : 0);
    this.table.focus();
    this.drawTools();
    scrollTo(0, 0);
  }

  private count(ms: number): void {
    this.countdownMs = Math.max(ms, 0);
    patch(this.countdown, ms > 0 && h("b", {}, Math.ceil(ms / 1000)));
  }

  /** Feeds real time to the table. A hidden tab, a dialog and the set-up form are pauses. */
  private runClock(): void {
    let before = Math.round(performance.now());
    const timer = setInterval(() => {
      if (!this.page.isConnected) return clearInterval(timer);
      if (this.requests) return;
      const now = Math.round(performance.now());
      const ms = Math.min(now - before, LONGEST_TICK_MS);
      before = now;
      if (document.hidden || this.table.hidden || document.querySelector("dialog[open]")) return;
      if (this.countdownMs) return this.count(this.countdownMs - ms);
      // Where players take turns, a bot waits until the last move has been shown.
      const mayRun = this.game.realTime || !this.tasks;
      if (this.scene.due_ms !== null && mayRun) void this.request({ type: "wait", ms });
    }, TICK_MS);
  }
}
