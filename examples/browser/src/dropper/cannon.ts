// Aiming. Each legal drop comes with its flight, and the pointer, the buttons or the keys choose among them.
import type * as S from "schema";
import { type Child, h, patch, s, type Tag } from "../dom.js";
import type { Move, Session } from "../session.js";
import { button, toast } from "../shell.js";
import { bubble, lookOf, point, shift, smoothed } from "./pieces.js";
import type { Tower } from "./tower.js";

type Aim = Move<S.DropperScene> & { action: S.DropperDrop; trace: S.DropperTrace };
const WHEEL_NOTCH = 40;
const HINT_REACH = 0.8;
const REST_MS = 100;
// Even where a saved game allows nudges, a screen cannot be shaken.
export const VERBS = { drop: "aim and drop your bubble", swap: "swap it for the next", nudge: "" };

export class Cannon {
  /** The buttons, which also tell `input.ts` the keys. */
  readonly pad = h(".pad");
  private aims: Aim[] = [];
  private aim: Aim | undefined;
  private hinted: Aim | undefined;
  /** The aim at which the mouse last rested. Those that it crosses on its way out do not count. */
  private rested: Aim | undefined;
  private movedAt = 0;
  /** Where on the screen the pointer has moved to, until it has been followed. */
  private pointer: DOMPoint | undefined;
  private pointedAt = "";
  private wheeled = 0;

  constructor(
    private session: Session<S.DropperScene>,
    private tower: Tower,
    private extra?: () => Child,
  ) {
    const { element } = tower;
    element.tabIndex = 0;
    element.role = "button";
    // A finger hides the preview and cannot hover, so it only aims.
    element.toggleAttribute("data-needs-hover");
    element.onpointermove = element.onpointerdown = ({ x, y, type, pointerType, buttons }) => {
      if (buttons && pointerType !== "touch") return;
      if (type === "pointerdown") this.pointedAt = "";
      this.noteRest();
      this.pointer = new DOMPoint(x, y);
      this.choose(this.follow());
    };
    element.onpointerleave = ({ pointerType }) => {
      if (pointerType === "touch") return;
      this.noteRest();
      [this.pointer, this.pointedAt] = [undefined, ""];
      this.choose(this.find(this.rested?.action));
    };
    element.onwheel = (event) => {
      event.preventDefault();
      // A touchpad sends many small turns for each notch of a wheel.
      this.wheeled += event.deltaY;
      if (Math.abs(this.wheeled) < WHEEL_NOTCH) return;
      this.turn(0, Math.sign(this.wheeled));
      this.wheeled = 0;
    };
  }

  /** Draws the tower that is shown. The cannon is empty while its aim's landing changes. */
  load(): void {
    const { shown, scene } = this.session;
    const { waiting, queue } = shown.view.towers[shown.view.tower]!;
    this.tower.draw(shown.view);
    this.aims = shown.moves.filter((move): move is Aim => move.trace !== null);
    if (!queue.length || (shown !== scene && !this.find(this.aim?.action))) this.aims = [];
    this.hinted = undefined;
    this.session.say(scene.moves, waiting ? "Reloading: your drop is next." : "");
    this.aim = this.follow() ?? this.find(this.aim?.action) ?? this.aims[this.aims.length >> 1] ?? this.aim;
    this.draw();
  }

  hint(drop: S.DropperDrop): void {
    this.choose((this.hinted = this.find(drop)));
  }

  private noteRest(): void {
    if (performance.now() - this.movedAt >= REST_MS) this.rested = this.aim;
    this.movedAt = performance.now();
  }

  private find(drop: { column: number; slope?: number } | undefined): Aim | undefined {
    return this.aims.find(({ action }) => action.column === drop?.column && action.slope === drop.slope);
  }

  private turn(columns: number, slopes: number): void {
    const { column = 0, slope = 0 } = this.aim?.action ?? {};
    this.choose(this.find({ column: column + columns, slope: slope + slopes }));
  }

  /** The hinted drop near its ring, or the straightest that rests under the pointer, or the one down its column. */
  private follow(): Aim | undefined {
    if (!this.pointer || !this.aims.length) return undefined;
    const { x, y } = this.pointer.matrixTransform((this.tower.field as SVGGElement).getScreenCTM()!.inverse());
    const [column, row] = [Math.floor(x / 10), Math.floor(-y / 10)];
    const [ringX, ringY] = this.hinted ? point(this.hinted.trace.rest) : [NaN, NaN];
    const isOnRing = Math.hypot(x - ringX, y - ringY) < 10 * HINT_REACH;
    // A tilt lasts while the pointer stays on one square of the screen, even if the floor rises under it.
    const onScreen = this.pointer.matrixTransform((this.tower.element as SVGSVGElement).getScreenCTM()!.inverse());
    const place = isOnRing ? "ring" : `${column},${Math.floor(onScreen.y / 10)}`;
    this.pointer = undefined;
    if (place === this.pointedAt && !isOnRing) return undefined;
    this.pointedAt = place;
    const tilt = ({ action }: Aim) => Math.abs(action.slope ?? 0);
    const there = this.aims.filter(({ trace }) => String(trace.rest) === `${column},${row}`);
    return isOnRing ? this.hinted : (there.sort((a, b) => tilt(a) - tilt(b))[0] ?? this.find({ column, slope: 0 }));
  }

  private choose(aim: Aim | undefined): void {
    if (!aim) return;
    this.aim = aim;
    this.draw();
  }

  private draw(): void {
    const { view, outcome } = this.session.shown;
    const aim = this.aims.length ? this.aim : undefined;
    const empty = { onpress: () => outcome || toast("Wait for your bubbles to settle."), "data-means": "illegal drop" };
    const fire = aim ? this.session.offer(aim.action) : empty;
    const element: Tag = this.tower.element;
    element.onpress = fire.onpress;
    element.dataset.means = fire["data-means"];
    element.ariaLabel = `Your tower. ${aim?.words ?? ""}`;
    patch(this.tower.aimLayer, aim && this.preview(aim, view.towers[view.tower]!));

    const step = (label: string, name: string, key: string, columns: number, slopes: number) =>
      button(label, () => this.turn(columns, slopes), { "aria-label": name, "aria-keyshortcuts": key });
    const swap = { ...this.session.offer({ type: "swap", player: 0 }), class: !view.charges[0] && "dim" };
    patch(
      this.pad,
      step("←", "Move left", "ArrowLeft", -1, 0),
      step("→", "Move right", "ArrowRight", 1, 0),
      step("↙", "Tilt left", "ArrowUp", 0, -1),
      step("↘", "Tilt right", "ArrowDown", 0, 1),
      h("button.button.primary", { ...fire, "aria-keyshortcuts": "Space" }, "Drop"),
      h("button.button", { ...swap, "aria-keyshortcuts": "S" }, `Swap (${view.charges[0]})`),
      this.extra?.(),
    );
  }

  private preview({ action, trace: { path, rest, punched } }: Aim, { queue, waiting }: S.DropperTowerView): Child {
    const [piece, queued] = [queue[0]!, waiting && this.find(waiting)];
    const muzzle: S.DropperCell = [path[0]![0], path[0]![1] + 1.3];
    const on = (cell: S.DropperCell) => ({ style: `transform:${shift(cell)}` });
    const barrel = s("path.barrel", {
      d: "M-3.6 3-2.6 9h5.2L3.6 3",
      style: `rotate:${-Math.atan((action.slope ?? 0) / 2)}rad`,
    });
    const points = [muzzle, ...smoothed(path).slice(1)].map(point).join(" ");
    return [
      s("polyline.aim", { points, stroke: lookOf(piece).colour }),
      s(".preview", on(rest), bubble(piece)),
      s(".cannon", on(muzzle), barrel, s("circle.barrel", { r: 6 }), bubble(piece)),
      punched.map((cell) => s("path.punch", { ...on(cell), d: "M-4-4l8 8m0-8-8 8" })),
      queued && s("circle.queued", { ...on(queued.trace.rest), r: 5 }),
      this.hinted && s("circle.hint", { ...on(this.hinted.trace.rest), r: 5.6 }),
    ];
  }
}
