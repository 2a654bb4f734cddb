// Animations. Things are found by their `data-at` attribute, which names a place on the table.
import { h } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
let queue: Promise<unknown> = Promise.resolve();
let hurrying = 0;

export const at = (place: string) => document.querySelector<HTMLElement>(`[data-at="${place}"]`);

export async function animate(element: Element | null, keyframes: Keyframe[], ms: number, easing = "ease-in-out") {
  if (calm.matches || hurrying || !element) return;
  // A cancelled animation is as good as a finished one.
  await element.animate(keyframes, { duration: ms, easing }).finished.catch(() => {});
}

/** Runs a task that shows something, once all the earlier ones are done. */
export function inOrder(task: () => Promise<unknown>): Promise<unknown> {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/** Skips to the end of all that is being shown. */
export async function catchUp(): Promise<void> {
  hurrying++;
  for (const animation of document.querySelector("main")!.getAnimations({ subtree: true })) animation.finish();
  await queue;
  hurrying--;
}

export const pause = (ms: number) => animate(document.querySelector(".screen"), [], ms);
export const pulse = (place: string) => animate(at(place), [{}, { scale: 1.12, filter: "brightness(1.2)" }, {}], 320);
const SHAKE = [0, -7, 7, -5, 3, 0].map((x) => ({ translate: `${x}px` }));
export const shake = (element: Element | null) => animate(element, SHAKE, 320);

function centre(element: Element): [number, number] {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

async function overlay(ghost: HTMLElement, [x, y]: [number, number], keyframes: Keyframe[], ms: number) {
  const holder = h(".ghost", { style: `left:${x}px;top:${y}px`, inert: true }, ghost);
  document.querySelector(".screen")?.append(holder);
  await animate(ghost, keyframes, ms);
  holder.remove();
}

/** Calls `redraw`, and flies `card` from a place in the old picture to one in the new. */
export async function move(card: HTMLElement, from: string, to: string, redraw: () => void, ms = 380) {
  const source = at(from);
  const start = source && centre(source);
  redraw();
  const target = at(to);
  if (!start || !target) return;
  const end = centre(target);
  const away = `${start[0] - end[0]}px ${start[1] - end[1]}px`;
  const stays = target.matches(".card");
  if (stays) void animate(target, [{ opacity: 0 }, { opacity: 0 }], ms);
  await overlay(card, end, [{ translate: away }, stays ? {} : { scale: 0.5, opacity: 0.4 }], ms);
}

/** A few words that rise from a place and fade. */
export function float(place: string, words: string, tone: "good" | "bad" | "gold" = "gold"): void {
  const source = at(place);
  const keyframes = [
    { scale: 0.5 },
    { scale: 1, opacity: 1, offset: 0.15 },
    { opacity: 1, offset: 0.7 },
    { translate: "0 -3rem", opacity: 0 },
  ];
  if (source) void overlay(h(`.float.${tone}`, {}, words), centre(source), keyframes, 1200);
}
