// The home page, and the way from an address to a screen.
import { h } from "./dom.js";
import { levelPicker, playLevel } from "./dropper/campaign.js";
import { loadPieces, thumbnail } from "./dropper/pieces.js";
import { playVersus } from "./dropper/versus.js";
import { playFly } from "./fly/game.js";
import { playKing } from "./king/game.js";
import { link, screen, toast } from "./shell.js";

function home(): void {
  const game = (theme: string, art: Element, name: string, about: string, ...links: Element[]) =>
    h(`article.${theme}`, {}, h(".art", {}, art), h("h2", {}, name), h("p", {}, about), h("footer", {}, links));
  const picture = (name: string) => h("img", { src: `art/${name}.svg`, alt: "" });
  screen(
    "home",
    "Bubble games",
    null,
    h("h1", {}, "Bubble games"),
    h("p", {}, "Three tabletop games. Every rule runs in Python, here in your browser."),
    h(
      ".games",
      {},
      game(
        "dropper",
        thumbnail(["...P...", "S.....G", "VF...IG", "VFS.IIV"]),
        "Bubble Dropper",
        "Drop bubbles, match three, and set off avalanches before the floor rises.",
        link("Campaign", "campaign", "primary"),
        link("Versus", "versus"),
      ),
      game(
        "king",
        picture("tea"),
        "Bubble King",
        "Race the bots to find the right ingredients and run the richest tea shop.",
        link("Open shop", "king", "primary"),
      ),
      game(
        "fly",
        picture("frog"),
        "BubbleFly",
        "Two to four frogs share one screen, and fight the Pondsters together.",
        link("Dive in", "fly", "primary"),
      ),
    ),
  );
}

function route(): void | Promise<void> {
  const [page, level] = location.hash.slice(1).split("/");
  if (page === "campaign") return level ? playLevel(Number(level) - 1) : levelPicker();
  if (page === "versus") return playVersus();
  if (page === "king") return playKing();
  if (page === "fly") return playFly();
  return home();
}

addEventListener("unhandledrejection", ({ reason }) => toast(String(reason)));
try {
  await loadPieces();
  addEventListener("hashchange", route);
  void route();
} catch (error) {
  screen("home", "Bubble games", null, h("h1", {}, "Python did not start"), h("p", {}, String(error)));
}
