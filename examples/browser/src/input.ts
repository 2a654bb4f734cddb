// Mouse, finger and keys, for every screen. A press means what the screen showed when it began.
import type { OnPress, Tag } from "./dom.js";
import { toast } from "./shell.js";

type Press = { means: string; box: DOMRect; run?: OnPress | false; byTouch?: boolean };
const CONTROLS = "button, a, [data-means]";
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
let press: Press | undefined;
let firstMeant: string | undefined;

function grab(target: EventTarget | null): Press | undefined {
  const control = (target as Element).closest<Tag>(CONTROLS);
  if (!control) return undefined;
  const means = control.dataset.means ?? control.textContent;
  return { means, box: control.getBoundingClientRect(), run: control.onpress };
}

/** The later clicks of a double click count only on a control that still means the same, such as "Hit 1". */
const isStray = ({ detail }: MouseEvent) => detail > 1 && press?.means !== firstMeant;

function begin({ target, pointerType }: PointerEvent): void {
  press = grab(target);
  if (press) press.byTouch = pointerType === "touch";
}

/** Unlike a click, this comes even if the control has left the page since it was pressed. */
function release(event: MouseEvent): void {
  if (event.detail <= 1) firstMeant = press?.means;
  if (press?.run && event.detail > 2 && isStray(event))
    toast("That changed under your clicks. Pause, and click again.");
  if (!press?.run || event.button || isStray(event)) return;
  const { box, run, byTouch = false } = press;
  const isOnIt = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  press.run = false;
  if (isOnIt || byTouch) run(byTouch);
}

function click(event: MouseEvent): void {
  if (isStray(event)) event.preventDefault();
  // A screen reader clicks without pressing.
  if (!event.detail) (grab(event.target)?.run || undefined)?.(false);
}

function type(event: KeyboardEvent): void {
  const { key, repeat, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isPress = key === "Enter" || key === " ";
  const shortcut = `.screen:has(.table:not([hidden])) [aria-keyshortcuts="${CSS.escape(key === " " ? "Space" : key)}" i]`;
  const inDialog = document.querySelector("dialog[open]");
  const run = grab((!inDialog && document.querySelector(shortcut)) || (isPress ? target : document.body))?.run;
  const arrow = !inDialog && !(target as Element).closest(".setup, .log") && ARROWS[key];
  if (run || arrow || (isPress && repeat)) event.preventDefault();
  // Holding a key down may go on aiming, but never makes a second move.
  if (run && (arrow || !repeat)) run(false);
  else if (arrow) nearest(target as Element, arrow)?.focus();
}

/** The closest control in a direction. */
function nearest(from: Element, [x, y]: [number, number]): Tag | undefined {
  const here = from.getBoundingClientRect();
  const distances = [...document.querySelectorAll<Tag>(CONTROLS)].flatMap((control) => {
    const there = control.getBoundingClientRect();
    const dx = there.x + there.width / 2 - here.x - here.width / 2;
    const dy = there.y + there.height / 2 - here.y - here.height / 2;
    const [ahead, aside] = [dx * x + dy * y, Math.abs(dx * y + dy * x)];
    const isLive = there.width && (control.onpress || control.matches("a"));
    return isLive && ahead > 8 ? [{ control, distance: ahead + 3 * aside }] : [];
  });
  return distances.sort((a, b) => a.distance - b.distance)[0]?.control;
}

export function listen(): void {
  addEventListener("pointerdown", begin, true);
  addEventListener("mouseup", release);
  addEventListener("click", click);
  addEventListener("keydown", type);
}
