// What every screen shares: its frame, messages, dialogs and the form that sets a game up.
import { type Child, h } from "./dom.js";

/** Replaces the screen. */
export function screen(theme: string, title: string, back: string | null, ...children: Child[]): HTMLElement {
  const header = back !== null && h("header", {}, h("a.back", { href: `#${back}` }, "‹ Back"), h("h1", {}, title));
  const element = h(`.screen.${theme}`, {}, header, children);
  document.title = title;
  document.querySelector("main")!.replaceChildren(element);
  hush();
  return element;
}

/** A passing message, such as a refusal's. */
export function toast(message: string, tone: "bad" | "good" = "bad"): void {
  document.querySelector("#toast")!.replaceChildren(h(`p.${tone}`, {}, message));
}

export const hush = () => document.querySelector("#toast")!.replaceChildren();

export function dialog(parent: Element, heading: string, body: Child, ...buttons: Child[]): void {
  const box = h("dialog", {}, h("h2", {}, heading), body, h("footer", {}, buttons)) as HTMLDialogElement;
  box.onclose = () => box.remove();
  parent.append(box);
  if (parent.isConnected) box.showModal();
}

export const button = (label: Child, onclick: () => unknown, classes = "") =>
  h("button.button", { onclick, class: classes }, label);
export const link = (label: string, route: string, classes = "") =>
  h("a.button", { href: `#${route}`, class: classes }, label);
export const restart = (label: string, classes = "") =>
  button(label, () => dispatchEvent(new Event("hashchange")), classes);

export const meter = (value: number, most: number, classes = "") =>
  h(".meter", { class: classes }, h("i", { style: `width:${(100 * value) / most}%` }));

export function choice(name: string, label: string, options: [text: string, value: number][], chosen: number) {
  const radios = options.map(([text, value]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, text)),
  );
  return h("fieldset", {}, h("legend", {}, label), radios);
}

export const toggle = (name: string, label: string, about: string) =>
  h("label.toggle", {}, h("input", { type: "checkbox", name }), h("b", {}, label), h("span", {}, about));

/** Shows the form until `start` succeeds. The engine judges the options, and its objection is shown. */
export function setUp(parent: Element, steps: string[], fields: Child[], start: (form: FormData) => Promise<unknown>) {
  const objection = h("p.objection", { role: "alert" });
  const submit = h("button.button.primary", {}, "Start") as HTMLButtonElement;
  const form = h(
    "form.setup",
    {},
    h(
      "section",
      {},
      h("h2", {}, "How to play"),
      h(
        "ol",
        {},
        steps.map((step) => h("li", {}, step)),
      ),
    ),
    h("section", {}, h("h2", {}, "Set up"), fields, objection, submit),
  ) as HTMLFormElement;
  parent.append(form);
  return new Promise<void>((started) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        await start(new FormData(form));
        form.remove();
        started();
      } catch (error) {
        objection.textContent = (error as Error).message;
        submit.disabled = false;
      }
    };
  });
}
