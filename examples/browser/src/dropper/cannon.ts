// Aiming. The engine traces every legal drop, and the pointer or the keys choose among them.
import type * as S from "schema";
import { patch, s } from "../dom.js";
import { ask } from "../engine.js";
import { bubble, lookOf, point, shift, smoothed } from "./pieces.js";
import type { Tower } from "./tower.js";

const KEYS: Record<string, [columns: number, slopes: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const WHEEL_NOTCH = 40;
const slopeOf = (drop: S.DropperDrop) => drop.slope ?? 0;
export const AIM_HELP =
  "Point where the bubble should land, and click. Or move with ← →, tilt with ↑ ↓ or the wheel, and drop with Space.";

export class Cannon {
  private aims: S.Aim[] = [];
  private piece: S.DropperPiece | undefined;
  private aim: S.Aim | undefined;
  private hinted: S.Aim | undefined;
  /** The cell under the pointer, until a key takes over. */
  private pointed: S.DropperCell | undefined;
  private lastCell = "";
  private loads = 0;
  private wheeled = 0;

  constructor(
    private tower: Tower,
    private onFire: (drop: S.DropperDrop) => unknown,
  ) {
    const { element } = tower;
    element.tabIndex = 0;
    element.ariaLabel = `Your tower. ${AIM_HELP}`;
    element.onpointermove = element.onpointerdown = (event) => this.pointAt(event);
    element.onclick = () => this.fire();
    element.onwheel = (event) => {
      event.preventDefault();
      // A touchpad sends many small turns for each notch of a wheel.
      this.wheeled += event.deltaY;
      if (Math.abs(this.wheeled) < WHEEL_NOTCH) return;
      this.turn(0, Math.sign(this.wheeled));
      this.wheeled = 0;
    };
    element.onkeydown = (event) => {
      const change = KEYS[event.key];
      if (change) this.turn(...change);
      else if (event.key === " " || event.key === "Enter") this.fire();
      else return;
      event.preventDefault();
    };
  }

  /** Gets ready to drop into the table as it now stands. */
  async load(view: S.DropperView): Promise<void> {
    const load = ++this.loads;
    const aims = await ask({ type: "list_aims" });
    if (load !== this.loads) return;
    const last = this.aim?.drop;
    this.aims = aims;
    this.tower.aimLayer.classList.toggle("unloaded", !aims.length);
    this.piece = view.towers[view.tower]!.queue[0];
    this.hinted = undefined;
    this.choose(
      this.pointedAim() ?? (last && this.find(last.column, slopeOf(last))) ?? aims[Math.floor(aims.length / 2)],
    );
  }

  unload(): void {
    this.loads++;
    this.aims = [];
    this.tower.aimLayer.classList.add("unloaded");
  }

  hint(drop: S.DropperDrop): void {
    this.hinted = this.find(drop.column, slopeOf(drop));
    this.pointed = undefined;
    this.lastCell = "";
    this.choose(this.hinted);
  }

  private fire(): void {
    if (!this.aims.length || !this.aim) return;
    this.unload();
    this.onFire(this.aim.drop);
  }

  private find(column: number, slope: number): S.Aim | undefined {
    return this.aims.find(({ drop }) => drop.column === column && slopeOf(drop) === slope);
  }

  private turn(columns: number, slopes: number): void {
    const drop = this.aim?.drop;
    if (drop) this.choose(this.find(drop.column + columns, slopeOf(drop) + slopes));
    this.pointed = undefined;
  }

  private pointAt({ clientX, clientY }: PointerEvent): void {
    const toField = (this.tower.field as SVGGElement).getScreenCTM()!.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toField);
    const cell: S.DropperCell = [Math.floor(x / 10), Math.floor(-y / 10)];
    // A tilt lasts while the pointer stays in its cell.
    if (String(cell) === this.lastCell) return;
    this.lastCell = String(cell);
    this.pointed = cell;
    this.choose(this.pointedAim());
  }

  /** The hinted or the straightest drop that rests under the pointer, or else the one straight down its column. */
  private pointedAim(): S.Aim | undefined {
    if (!this.pointed) return undefined;
    const tilt = (aim: S.Aim) => (aim === this.hinted ? -1 : Math.abs(slopeOf(aim.drop)));
    const there = this.aims.filter(({ trace }) => String(trace.rest) === String(this.pointed));
    return there.sort((a, b) => tilt(a) - tilt(b))[0] ?? this.find(this.pointed[0], 0);
  }

  private choose(aim: S.Aim | undefined): void {
    if (!aim || !this.piece) return;
    this.aim = aim;
    const { path, rest, punched } = aim.trace;
    const [column, row] = path[0]!;
    const muzzle: S.DropperCell = [column, row + 1.3];
    const on = (cell: S.DropperCell) => ({ style: `transform:${shift(cell)}` });
    patch(
      this.tower.aimLayer,
      s("polyline.aim", {
        points: [muzzle, ...smoothed(path).slice(1)].map(point).join(" "),
        stroke: lookOf(this.piece).colour,
      }),
      s(".preview", on(rest), bubble(this.piece)),
      s(
        ".cannon",
        on(muzzle),
        s("path.barrel", { d: "M-3.6 3-2.6 9h5.2L3.6 3", style: `rotate:${-Math.atan(slopeOf(aim.drop) / 2)}rad` }),
        s("circle.barrel", { r: 6 }),
        bubble(this.piece),
      ),
      punched.map((cell) => s("path.punch", { ...on(cell), d: "M-4-4l8 8m0-8-8 8" })),
      this.hinted && s("circle.hint", { ...on(this.hinted.trace.rest), r: 5.6 }),
    );
  }
}
