// One game on the screen, whichever it is: set-up, saving, the clock, the prompt, the log and the result.
import type * as S from "schema";
import { type Child, h, patch } from "./dom.js";
import { ask, type Scene, send } from "./engine.js";
import { redraw } from "./input.js";
import { inOrder } from "./motion.js";
import { type Answers, form, givenSeed } from "./setup.js";
import { button, closeDialog, dialog, hush, listed, PRIMARY, screen, store, stored, toast } from "./shell.js";

export type Move<T extends Scene> = T["moves"][number];
export type Action<T extends Scene> = Move<T>["action"];
export type Frame<T extends Scene> = T["frames"][number];
export type Offer = { onpress(): unknown; "data-means": string };
export type Result = { heading: string; why: Child; next?: Child };

export interface Game<T extends Scene> {
  name: S.Start["game"];
  title: string;
  back: string;
  /** What the game is saved under. */
  id: string;
  realTime: boolean;
  /** What follows the game's rules in index.html. It is given the view while the game is being played. */
  appendix?(view?: T["view"]): Child;
  /** The set-up form. A puzzle has none. */
  fields?(): Child;
  opening(answers: Answers): S.Opening;
  /** How the prompt words each type of legal action. */
  verbs: Partial<Record<Action<T>["type"], string>>;
  /** Called with each save, even after the player has left the screen. */
  saved?(scene: T): void;
  /** Acts out one event, and may `show` the view after it. The next one waits for a promise that this returns. */
  animate(frame: Frame<T>, show: () => void): unknown;
  /** Draws the scene's view, with controls for its moves. */
  draw(scene: T): void;
  result(scene: T): Result | Promise<Result>;
}

/** A game in real time runs in one `tab` at a time. */
type Save = { answers: Answers; table: string; tab?: number };
const TICK_MS = 100;
const LONGEST_TICK_MS = 1000;
const COUNTDOWN_MS = 3000;

const meaning = ({ action, words }: Move<Scene>) => `${JSON.stringify(action)} ${words}`;

export class Session<T extends Scene> {
  /** The table as it stands, and as the picture and its controls have it, which may still be catching up. */
  scene!: T;
  shown!: T;
  readonly board = h(".board");
  private prompt = h("p.prompt");
  private log = h(".log", { role: "log", "aria-label": "What has happened", tabindex: 0 });
  private countdown = h(".countdown", { role: "timer" });
  private table = h(".table", { hidden: true, tabindex: -1 }, this.prompt, this.board, this.log, this.countdown);
  private setUp = h(".setup", { hidden: true });
  private tools = h("nav");
  private page: HTMLElement;
  private key: string;
  private lastSave: string | null = null;
  private answers: Answers = {};
  private countdownMs = 0;
  private requests = 0;

  constructor(private game: Game<T>) {
    this.key = `bubblegames.game.${game.id}${givenSeed() ? `.seed-${givenSeed()}` : ""}`;
    this.page = screen(game.name, game.title, game.back, this.tools);
    this.page.toggleAttribute("data-real-time", game.realTime);
    this.page.append(this.setUp, this.table);
    this.runClock();
  }

  /** Resumes the saved game, or else begins one. */
  open = async (): Promise<void> => {
    const text = (this.lastSave = stored(this.key));
    if (text === null) return this.afresh();
    try {
      const { table, answers = {} }: Save = JSON.parse(text);
      await this.request({ type: "resume", game: this.game.name, saved: table }, answers);
    } catch {
      store(`${this.key}.unreadable`, text);
      toast("Your saved game cannot be read, so this is a new one.");
      await this.afresh();
    }
  };

  /** What makes a control play the action, as the picture offers it. */
  offer = (action: Action<T>): Offer => {
    const entries = Object.entries(action);
    const move = this.shown.moves.find((move) =>
      entries.every(([key, value]) => Reflect.get(move.action, key) === value),
    );
    const onpress = () => this.play({ type: "play", action, words: move?.words ?? null, at: this.shown.cursor });
    return { onpress, "data-means": move ? meaning(move) : `illegal ${JSON.stringify(action)}` };
  };

  /** Words the moves as a prompt, after a `lead` such as whose turn it is. */
  say(moves: Move<T>[], lead = ""): void {
    const verbs = moves.map(({ action, words }) => this.game.verbs[action.type as Action<T>["type"]] ?? words);
    const choices = listed([...new Set(verbs)].filter(Boolean), "disjunction");
    const text = this.shown.outcome ? "The game is over." : choices && `You can ${choices}.`;
    patch(this.prompt, lead && !this.shown.outcome && h("b", {}, `${lead} `), text);
  }

  private play(request: S.Play | S.Undo): unknown {
    if (this.countdownMs) return toast("Wait for the countdown.");
    hush();
    closeDialog();
    return this.request(request).catch(({ message }: Error) => toast(message));
  }

  private undo = () => this.play({ type: "undo", at: this.shown.cursor });
  private begin = async (answers = this.answers) => this.request(this.game.opening(answers), answers);
  private afresh = () => (this.game.fields ? this.askOptions() : this.begin());

  private restart = () => {
    if (this.scene.outcome || !(this.game.fields || this.log.children.length)) return this.afresh();
    dialog("Start a new game?", h("p", {}, "It will replace this one, which is not over."), button("Yes", this.afresh));
  };

  /** With `answers`, the request opens a game. It is refused if it would overwrite what another tab has saved. */
  private async request(request: S.Request, answers?: Answers): Promise<void> {
    if (!this.page.isConnected) return;
    if (![null, this.lastSave].includes(stored(this.key)))
      return dialog("This game went on in another tab", null, button("Continue here", this.open, PRIMARY));
    this.requests++;
    const reply = send<T>(request).finally(() => this.requests--);
    const accepted = reply.then((scene) => this.accept(scene, answers));
    const isSudden = this.game.realTime && request.type === "wait";
    await Promise.all([accepted, inOrder(async () => this.show(await accepted, isSudden))]);
  }

  /** A scene is saved before it is shown, so that leaving in the middle of an animation loses nothing. */
  private accept(scene: T, answers?: Answers): T {
    this.scene = scene;
    this.answers = answers ?? this.answers;
    if (scene.saved) {
      const tab = this.game.realTime ? performance.timeOrigin : undefined;
      store(this.key, JSON.stringify({ answers: this.answers, table: scene.saved, tab } satisfies Save));
      this.lastSave = stored(this.key);
      this.game.saved?.(scene);
    }
    if (answers && this.page.isConnected) this.reveal();
    this.write(scene.log);
    return scene;
  }

  /** While events are acted out, only the moves that they leave as they were stay on offer. */
  private async show(scene: T, isSudden: boolean): Promise<void> {
    // Most ticks change nothing.
    if (isSudden && !scene.frames.length) return void (this.shown = scene);
    const draw = (shown: T) => this.page.isConnected && redraw(() => this.game.draw((this.shown = shown)), isSudden);
    const offered = new Set(this.shown?.moves.map(meaning));
    const moves = scene.moves.filter((move) => offered.has(meaning(move)));
    const midway = (view: T["view"]) => draw({ ...scene, view, moves, outcome: null });
    this.drawTools();
    if (scene.frames.length && moves.length < offered.size) midway(this.shown.view);
    for (const frame of scene.frames)
      if (this.page.isConnected) await this.game.animate(frame, () => midway(frame.view));
    draw(scene);
    this.write([]); // The log may have changed its size.
    if (scene.outcome) void this.showResult();
  }

  /** The log follows its last line, unless somebody is reading it. */
  private write(lines: string[]): void {
    const { log } = this;
    log.append(...lines.map((line) => h("p", {}, line)));
    if (!log.matches(":hover, :focus")) log.scrollTop = log.scrollHeight;
  }

  private drawTools(): void {
    const tool = (label: string, onpress: () => unknown, props = {}) =>
      button(label, onpress, { "data-at": label, ...props });
    const undo = { "aria-keyshortcuts": "U", class: !this.scene.can_undo && "dim" };
    patch(
      this.tools,
      !this.game.realTime && tool("Undo", this.undo, undo),
      this.answers.notes && !this.scene.outcome && tool("Notes", this.showNotes, { "aria-keyshortcuts": "N" }),
      tool("Rules", () => dialog("How to play", this.rules(this.scene.outcome ? undefined : this.scene.view))),
      tool(this.game.fields ? "New game" : "Restart", this.restart),
      this.scene.outcome && tool("Result", () => this.showResult(), PRIMARY),
    );
  }

  private rules(view?: T["view"]): HTMLElement {
    const { content } = document.querySelector<HTMLTemplateElement>(`#${this.game.name}-rules`)!;
    return h(".rules", {}, content.cloneNode(true), this.game.appendix?.(view));
  }

  private showNotes = async () => {
    const lines = (await ask({ type: "read_notes" })).map((line) => h("p", {}, line));
    if (!this.page.isConnected || this.scene.outcome) return;
    dialog("Your notes", h(".rules", {}, lines.length ? lines : "You have nothing to remember yet."));
  };

  private async showResult(): Promise<void> {
    const { scene } = this;
    const { heading, why, next } = await this.game.result(scene);
    const undo = scene.can_undo && !scene.outcome?.winners.length && button("Undo", this.undo, PRIMARY);
    if (!this.page.isConnected || this.table.hidden || scene !== this.scene) return;
    dialog(heading, why, next, undo, button("Play again", this.begin, !next && !undo ? PRIMARY : {}));
  }

  private askOptions(): void {
    closeDialog();
    const rules = h("section", { tabindex: 0 }, h("h2", {}, "How to play"), this.rules());
    this.setUp.replaceChildren(form(this.game.fields!(), this.answers, this.begin), rules);
    [this.setUp.hidden, this.table.hidden] = [false, true];
    this.setUp.querySelector<HTMLElement>(".primary")!.focus({ preventScroll: true });
    this.tools.replaceChildren();
  }

  private reveal(): void {
    closeDialog();
    this.log.replaceChildren();
    [this.setUp.hidden, this.table.hidden] = [true, false];
    this.count(this.game.realTime && !this.scene.outcome ? COUNTDOWN_MS : 0);
    this.table.focus();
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
      const mayRun = this.game.realTime || this.shown === this.scene;
      if (this.scene.due_ms !== null && mayRun) void this.request({ type: "wait", ms });
    }, TICK_MS);
  }
}
