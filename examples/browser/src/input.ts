// Mouse, finger and keys, for every screen. A press does what the screen showed when it began, or is refused.
import type { Tag } from "./dom.js";
import { catchUp } from "./motion.js";
import { toast } from "./shell.js";

type Look = { control: Tag; means: string; box: DOMRect };
type Press = Look & { time: number; isLate: boolean; isHidden: boolean; byTouch?: boolean };

/** Nobody answers a change faster than this, so a press that comes sooner was meant for what was there before. */
const REACTION_MS = 400;
const DOUBLE_CLICK_MS = 200;
const TOO_LATE = "Too late: the table has changed. Have another look.";
const TOO_SOON = "Too soon: the table was still changing. Try again.";
const CONTROLS = "button, a, [data-means]";
const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** When the clock or a rival last changed a control, and how it looked before. */
const changes = new WeakMap<Tag, { time: number; before?: Look }>();
/** The control that has the focus only because a rival took away the one that had it. */
let standIn: Tag | undefined;
let held: Press | undefined;
let previous: Press | undefined;
let lastKey = "";

const controls = () => [...document.querySelectorAll<Tag>(CONTROLS)];
const meaning = (control: Tag) => control.dataset.means ?? control.textContent;
const look = (control: Tag): Look => ({ control, means: meaning(control), box: control.getBoundingClientRect() });
const withMeaning = (means: string) => controls().find((control) => control.onpress && meaning(control) === means);
const isIllegal = (means: string) => means.startsWith("illegal ");
const isRecent = ({ time }: { time: number }, ms = REACTION_MS) => performance.now() - time < ms;
const covers = (box: DOMRect, { x, y }: MouseEvent) =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** Draws the table, and hands the focus on if its control has gone. `isSudden` if the player did not cause it. */
export function redraw(draw: () => void, isSudden = false): void {
  const looks = isSudden ? controls().map(look) : [];
  const had = document.querySelector<Tag>(".table:focus, .board :focus");
  const meant = had?.dataset.means;
  draw();
  for (const { control, means, box } of isSudden ? controls().map(look) : []) {
    if (looks.some((old) => old.means === means && old.box.x === box.x && old.box.y === box.y)) continue;
    const [before, earlier] = [looks.find((old) => old.control === control), changes.get(control)];
    changes.set(control, { time: performance.now(), before: earlier && isRecent(earlier) ? earlier.before : before });
  }
  if (!had || (had.isConnected && had.onpress && (isSudden || had.dataset.means === meant))) return;
  if (had.matches(".board [tabindex]")) return;
  const same = meant ? withMeaning(meant) : undefined;
  const others = [".board .primary", ".board .inviting", ".board [tabindex='0']", ".table"];
  const next = same ?? others.map((selector) => document.querySelector<Tag>(selector)).find(Boolean);
  if (isSudden && had.onpress && (!same || had === standIn)) standIn = next!;
  next?.focus({ preventScroll: !lastKey || next.matches(".table") });
}

function grab(target: EventTarget | null, pointer?: MouseEvent): Press | undefined {
  const control = (target as Element).closest<Tag>(CONTROLS);
  if (!control) return undefined;
  const [now, change] = [look(control), changes.get(control)];
  const was = ({ means, box }: Look) => (means === now.means || isIllegal(means)) && (!pointer || covers(box, pointer));
  const isLate = control === standIn || (!!change && isRecent(change) && !(change.before && was(change.before)));
  return { ...now, time: performance.now(), isLate, isHidden: getComputedStyle(control).opacity === "0" };
}

/** The second of two quick presses counts only if it means the same, as "Hit 1" does, or turns a toggle back. */
function isStray({ control, means }: Press): boolean {
  if (!previous || !isRecent(previous) || means === previous.means) return false;
  return control !== previous.control || control.ariaPressed === null || isRecent(previous, DOUBLE_CLICK_MS);
}

/** Where players take turns, the picture first catches up with the table. */
async function act(press: Press, isAgain: boolean): Promise<unknown> {
  const { control, means, isLate, isHidden } = press;
  if (isAgain && isStray(press)) return control.onpress && toast(TOO_SOON);
  previous = press;
  if (!control.onpress) return;
  const isRace = !!document.querySelector("[data-real-time]");
  if (!isRace) await catchUp();
  const same = control.isConnected && meaning(control) === means ? control : withMeaning(means);
  if (same && !isLate && !isHidden) return same.onpress?.();
  // An illegal move plays nothing, and its refusal gives the better reason.
  if (control.isConnected && isIllegal(meaning(control))) return control.onpress?.();
  toast(isLate || (isRace && !same) ? TOO_LATE : TOO_SOON);
}

function begin(event: PointerEvent): void {
  [lastKey, standIn] = ["", undefined];
  const isOnlyPointing = event.pointerType === "touch" && (event.target as Element).matches("[data-needs-hover]");
  held = event.button || isOnlyPointing ? undefined : grab(event.target, event);
  if (held) held.byTouch = event.pointerType === "touch";
}

const isOnPrevious = (event: MouseEvent) => !!previous && covers(previous.box, event);

/** Unlike a click, this comes even if the control has left the page since it was pressed. */
function release(event: MouseEvent): void {
  if (held && (held.byTouch || covers(held.box, event))) void act(held, isOnPrevious(event));
  held = undefined;
}

function click(event: MouseEvent): void {
  const press = grab(event.target);
  if (press && isOnPrevious(event) && isStray(press)) event.preventDefault();
  // A screen reader clicks without pressing.
  if (press && !event.detail) void act(press, false);
}

function type(event: KeyboardEvent): void {
  const { key, repeat } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const target: Tag = event.target as HTMLElement;
  const isPress = key === "Enter" || key === " ";
  const isPlaying = document.querySelector(".table:not([hidden])") && !document.querySelector("dialog[open]");
  const shortcut = `[aria-keyshortcuts="${CSS.escape(key === " " ? "Space" : key)}" i]`;
  const control = isPress && target.onpress ? target : isPlaying && document.querySelector(shortcut);
  const arrow = !target.closest("dialog, .setup, .log") && ARROWS[key];
  if (control || arrow || (isPress && repeat)) event.preventDefault();
  // Holding a key down may go on aiming, but never makes a second move.
  if (control && (arrow || !repeat)) void act(grab(control)!, key === lastKey);
  else if (arrow) nearest(target, arrow)?.focus();
  [lastKey, standIn] = [key, undefined];
}

/** The closest control in a direction. */
function nearest(from: Element, [x, y]: [number, number]): Tag | undefined {
  const here = from.getBoundingClientRect();
  const distances = controls().flatMap((control) => {
    const there = control.getBoundingClientRect();
    const dx = there.x + there.width / 2 - here.x - here.width / 2;
    const dy = there.y + there.height / 2 - here.y - here.height / 2;
    const [ahead, aside] = [dx * x + dy * y, Math.abs(dx * y + dy * x)];
    const isLive = there.width && (control.onpress || control.matches("a"));
    return isLive && ahead > 8 ? [{ control, distance: ahead + 3 * aside }] : [];
  });
  return distances.sort((a, b) => a.distance - b.distance)[0]?.control;
}

addEventListener("pointerdown", begin, true);
addEventListener("mouseup", release);
addEventListener("click", click);
addEventListener("keydown", type);
