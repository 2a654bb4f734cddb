// The form that sets a game up, and the request that its answers make.
import type * as S from "schema";
import { type Child, h } from "./dom.js";

/** A form's answers by name. A box that is not ticked has none. */
export type Answers = Record<string, string>;

/** `options` maps each label to its value. */
export function choice(name: string, label: string, options: Record<string, string | number>, chosen: string | number) {
  const radios = Object.entries(options).map(([text, value]) =>
    h("label", {}, h("input", { type: "radio", name, value, checked: value === chosen }), h("span", {}, text)),
  );
  return h("fieldset", {}, h("legend", {}, label), radios);
}

export const toggle = (name: string, label: string, about: string) =>
  h("label.toggle", {}, h("input", { type: "checkbox", name }), h("b", {}, label), h("small", {}, about));

export const rulebook = () =>
  choice("rules", "Rules", { Recommended: "recommended", "As printed": "printed" }, "recommended");
export const skill = (chosen: string) =>
  choice("skill", "The bots' skill", { Easy: "easy", Normal: "normal", Hard: "hard" }, chosen);
export const pace = (Gentle: number, Brisk: number, Fierce: number) =>
  choice("pace", "The bots' pace", { Gentle, Brisk, Fierce }, Gentle);

/** `?seed=7` in the address repeats a deal. */
export const givenSeed = () => new URLSearchParams(location.search).get("seed");

export function start(game: S.Start["game"], answers: Answers, options: S.Start["options"], names: string[]): S.Start {
  const given = givenSeed();
  if (given && !/^\d{1,15}$/.test(given)) throw new Error("the seed in the address must be a whole number");
  const seed = given ? Number(given) : crypto.getRandomValues(new Uint32Array(1))[0]!;
  const bots = { people: Number(answers.people ?? 1), skill: answers.skill!, pace_ms: Number(answers.pace) };
  return { type: "start", game, options, recommended: answers.rules !== "printed", seed, names, ...bots };
}

/** The engine judges the answers, and its objection is shown. `earlier` are those of the last game. */
export function form(fields: Child, earlier: Answers, submit: (answers: Answers) => Promise<unknown>) {
  const objection = h("p.objection", { role: "alert" });
  const element = h("form", {}, h("h2", {}, "Set up"), fields, objection, h("button.button.primary", {}, "Start"));
  for (const input of element.querySelectorAll("input")) {
    if (earlier[input.name] === input.value) input.checked = true;
  }
  element.onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(element as HTMLFormElement)) as Answers).catch(({ message }: Error) => {
      objection.textContent = `This game cannot start: ${message}.`;
    });
  };
  return element;
}
