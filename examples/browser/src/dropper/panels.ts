// What stands beside a tower, in Campaign and in Versus.
import type * as S from "schema";
import { type Child, h } from "../dom.js";
import { icon } from "./pieces.js";

const POWERS: [S.DropperPiece, string, string][] = [
  ["fire", "Fire", "burns Slag beside it."],
  ["frost", "Frost", "freezes neighbours and delays the floor."],
  ["vine", "Vine", "roots near a wall."],
  ["spark", "Spark", "sweeps its row."],
  ["gravity", "Gravity", "punches through thin ledges."],
  ["prism", "Prism", "matches any colour."],
  ["slag", "Slag", "never matches."],
];

export const panel = (label: string, ...children: Child[]) => h("section.panel", {}, h("h3", {}, label), children);

export const score = (view: S.DropperView, player: number) =>
  h("b.big", { "data-at": `score-${player}` }, view.scores[player]!.toLocaleString("en"));

export const queue = (tower: S.DropperTowerView) => h(".queue", {}, tower.queue.map(icon));

export const legend = () =>
  h(
    "ul.legend",
    {},
    POWERS.map(([piece, name, power]) => h("li", {}, icon(piece), h("span", {}, h("b", {}, name), ` ${power}`))),
  );
