// Pieces and boards as SVG. A cell is 10 units wide, and the floor's surface lies at y = 0.
import type * as S from "schema";
import { s } from "../dom.js";
import { cards } from "../engine.js";

export const SYMBOLS: Record<string, string> = {
  triangle: "M0-2.5 2.4 1.7H-2.4Z",
  square: "M-1.8-1.8h3.6v3.6h-3.6Z",
  circle: "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  bolt: "M1-3-1.9.5H-.2L-1 3 1.9-.5H.2Z",
  diamond: "M0-2.7 2.2 0 0 2.7-2.2 0Z",
  star: "M0-2.9.8-1 2.8-.9 1.2.4 1.7 2.4 0 1.3-1.7 2.4-1.2.4-2.8-.9-.8-1Z",
};

export const lookOf = (piece: S.DropperPiece) => cards.looks.find((look) => look.piece === piece)!;
export const point = ([column, row]: S.DropperCell): [number, number] => [10 * column + 5, -10 * row - 5];
export const shift = (cell: S.DropperCell) => `translate(${point(cell).join("px,")}px)`;

/** A flight goes from cell to cell in steps. It looks better with their corners cut. */
export function smoothed(path: S.DropperCell[]): S.DropperCell[] {
  const middles = path
    .slice(1)
    .map(([x, y], step): S.DropperCell => [(x + path[step]![0]) / 2, (y + path[step]![1]) / 2]);
  return [...path.slice(0, 1), ...middles, ...path.slice(-1)];
}

/** A piece around the origin. */
export function bubble(piece: S.DropperPiece, target = false): SVGElement {
  const { colour, symbol } = lookOf(piece);
  if (piece === "support")
    return s(".bubble", {}, s("rect", { x: -4.7, y: -4.7, width: 9.4, height: 9.4, rx: 1.2, fill: colour }));
  return s(
    `.bubble.${piece}`,
    { color: colour },
    s("circle.glow", { r: 5.3 }),
    s("circle.ball", { r: 4.4 }),
    s("path.shine", { d: "M-3.2-1.3A3.5 3.5 0 0 1-1.2-3.2" }),
    s("path.symbol", { d: SYMBOLS[symbol] ?? "M-1.6-1.6l3.2 3.2m0-3.2-3.2 3.2" }),
    target && s("circle.target", { r: 5 }),
  );
}

export const icon = (piece: S.DropperPiece) =>
  s("svg.icon", { viewBox: "-5.5 -5.5 11 11", role: "img", "aria-label": piece }, bubble(piece));

/** A board is rows of letters, top row first, with "!" after a target. */
const cellsOf = (row = "") => row.match(/[^!]!?/g) ?? [];
export const widthOf = (board: S.DropperBoard) => cellsOf(board[0]).length;

export function pieces(board: S.DropperBoard): SVGElement[] {
  return board.toReversed().flatMap((text, row) =>
    cellsOf(text).flatMap((cell, column) => {
      const look = cards.looks.find(({ letter }) => letter === cell[0]);
      const props = { "data-cell": `${column},${row}`, style: `transform:${shift([column, row])}` };
      return look ? [s("g", props, bubble(look.piece, cell.endsWith("!")))] : [];
    }),
  );
}

export function thumbnail(board: S.DropperBoard): SVGElement {
  const top = board.findIndex((row) => /[^.]/.test(row));
  const rows = board.length - Math.max(0, top);
  const viewBox = `-1 ${-10 * rows - 1} ${10 * widthOf(board) + 2} ${10 * rows + 2}`;
  return s("svg.thumbnail", { viewBox, preserveAspectRatio: "xMidYMax", "aria-hidden": true }, pieces(board));
}
