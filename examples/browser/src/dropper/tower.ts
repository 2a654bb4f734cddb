// One tower: draws its view, and animates its events.
import type * as S from "schema";
import { patch, range, s } from "../dom.js";
import { animate, float, shake } from "../motion.js";
import type { Frame } from "../session.js";
import { bubble, pieces, shift, smoothed, widthOf } from "./pieces.js";

const CANNON_ROOM = 16;

export class Tower {
  /** Everything that stands on the floor, and rises with it. */
  readonly field = s("g");
  readonly aimLayer = s("g");
  readonly element = s("svg.tower");
  private score = Infinity;
  private back = s("g");
  private board = s("g");
  private effects = s("g");

  constructor(readonly index: number) {
    this.element.dataset.at = `tower-${index}`;
    this.field.append(this.board, this.aimLayer, this.effects);
    this.element.append(this.back, this.field);
  }

  draw(view: S.DropperView): void {
    const { board, floor, breached } = view.towers[this.index]!;
    const [width, height] = [10 * widthOf(board), 10 * (board.length + floor)];
    this.element.setAttribute("viewBox", `-5 ${-height - CANNON_ROOM} ${width + 10} ${height + CANNON_ROOM + 2.5}`);
    this.element.classList.toggle("breached", breached);
    this.field.style.transform = `translateY(${-10 * floor}px)`;
    patch(
      this.back,
      s("rect.well", { y: -height, width, height }),
      range(width / 10).map((column) => s("path.lane", { d: `M${10 * column + 5} 0V${10 - height}` })),
      s("rect.danger", { y: -height, width, height: 10 }),
      s("path.danger-line", { d: `M0 ${10 - height}h${width}` }),
      s("path.walls", { d: `M-1 ${-height}V2H${width + 1}V${-height}` }),
    );
    const seams = range(floor + 1).map((row) => `M0 ${10 * row}h${width}`);
    patch(
      this.board,
      s("rect.floor", { width, height: 10 * floor + 1.5 }),
      s("path.floor-line", { d: seams.join("") }),
      pieces(board),
    );
    const score = view.scores[this.index]!;
    if (score > this.score) float(`score-${this.index}`, `+${score - this.score}`);
    this.score = score;
  }

  /** What leaves the board is animated before the frame is shown, and what arrives after. */
  async animate({ event, view }: Frame<S.DropperScene>, show: () => void): Promise<unknown> {
    if (!("tower" in event) || event.tower !== this.index) return;
    const top = view.towers[this.index]!.board.length;
    switch (event.type) {
      case "dropped":
        await this.fly(event);
        return show();
      case "popped":
      case "burned":
      case "swept":
        if (event.type === "popped" && event.multiplier > 1) float(`tower-${this.index}`, `Combo ×${event.multiplier}`);
        await this.each(event.cells, [{}, { scale: 1.3, filter: "brightness(2)" }, { scale: 1.9, opacity: 0 }], 300);
        return show();
      case "froze":
        return this.each(event.cells, [{}, { filter: "saturate(0) brightness(2)" }, {}], 260);
      case "avalanched":
        float(`tower-${this.index}`, "Avalanche!", "good");
        await this.each(event.cells, [{}, { translate: "0 45px", rotate: "50deg", opacity: 0 }], 450, "ease-in");
        return show();
      case "fell":
        show();
        return Promise.all(event.falls.map(({ start, end }) => this.slide(start, end)));
      case "slag_landed":
        show();
        return Promise.all(event.cells.map((cell) => this.slide([cell[0], top], cell)));
      case "floor_rose":
      case "tide_rose":
        show();
        return animate(this.field, [{ translate: "0 10px" }, {}], 250);
      case "breached":
        show();
        return shake(this.element);
    }
  }

  private async fly({ piece, path, punched }: S.DropperDropped): Promise<void> {
    const flier = s(".flier", {}, bubble(piece));
    const ms = 120 + 22 * path.length;
    this.effects.append(flier);
    void this.each(punched, [{}, { opacity: 1, offset: 0.5 }, { scale: 0.2, opacity: 0 }], ms);
    await animate(
      flier,
      smoothed(path).map((cell) => ({ transform: shift(cell) })),
      ms,
      "cubic-bezier(.4,.1,.9,.8)",
    );
    this.effects.replaceChildren();
  }

  private slide(start: S.DropperCell, end: S.DropperCell): Promise<void> {
    return animate(this.cell(end), [{ transform: shift(start) }, { transform: shift(end) }], 240, "ease-in");
  }

  private each(cells: S.DropperCell[], keyframes: Keyframe[], ms: number, easing?: string): Promise<unknown> {
    return Promise.all(cells.map((cell) => animate(this.cell(cell)?.firstElementChild ?? null, keyframes, ms, easing)));
  }

  private cell(cell: S.DropperCell): Element | null {
    return this.board.querySelector(`[data-cell="${cell}"]`);
  }
}
