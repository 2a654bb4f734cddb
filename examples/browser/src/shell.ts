// What every screen shares: its frame, messages, dialogs and storage.
import { type Child, h } from "./dom.js";

/** Replaces the screen. `tools` stand in its header. */
export function screen(theme: string, title: string, back: string | null, tools?: Child): HTMLElement {
  const heading = h("h1", { tabindex: -1 }, title);
  const header = back === null ? heading : h("header", {}, h("a.back", { href: `#${back}` }, "‹ Back"), heading, tools);
  const element = h(`.screen.${theme}`, {}, header);
  document.title = title;
  document.querySelector("main")!.replaceChildren(element);
  heading.focus();
  hush();
  return element;
}

/** A passing message, such as a refusal's. */
export function toast(message: string, tone: "bad" | "good" = "bad"): void {
  document.querySelector("#toast")!.replaceChildren(h(`p.${tone}`, {}, message));
}

export const hush = () => document.querySelector("#toast")!.replaceChildren();

/** The focus goes to the heading, so that a key which was meant for the game presses no button. */
export function dialog(heading: string, body: Child, ...buttons: Child[]): void {
  closeDialog();
  const footer = h("footer", {}, buttons, button("Close", closeDialog));
  const title = h("h2", { tabindex: -1, autofocus: true }, heading);
  const box = h("dialog", { "aria-label": heading }, title, body, footer) as HTMLDialogElement;
  box.onclose = () => box.remove();
  document.querySelector(".screen")!.append(box);
  box.showModal();
}

export const closeDialog = () => document.querySelector<HTMLDialogElement>("dialog[open]")?.close();

export const button = (label: Child, onpress: () => unknown, props = {}) =>
  h("button.button", { type: "button", onpress, ...props }, label);
export const link = (label: string, route: string, props = {}) => h("a.button", { href: `#${route}`, ...props }, label);
export const PRIMARY = { class: "primary" };

export const meter = (value: number, most: number) =>
  h(".meter", {}, h("i", { style: `width:${(100 * value) / most}%` }));

export const listed = (parts: string[], type: "conjunction" | "disjunction" = "conjunction") =>
  new Intl.ListFormat("en-GB", { type }).format(parts);

export function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null; // Storage is switched off, which `store` reports.
  }
}

let hasWarned = false;

/** Whether the text could be stored. */
export function store(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch (error) {
    if (!hasWarned) toast(`This browser cannot save your games: ${(error as Error).message}`);
    hasWarned = true;
    return false;
  }
}
