// The home page, and the way from an address to a screen.
import { h } from "./dom.js";
import { levelPicker, playDaily, playLevel } from "./dropper/campaign.js";
import { thumbnail } from "./dropper/pieces.js";
import { playVersus } from "./dropper/versus.js";
import { ask, cards } from "./engine.js";
import { playFly } from "./fly/game.js";
import { playKing } from "./king/game.js";
import { catchUp } from "./motion.js";
import { button, link, PRIMARY, screen, toast } from "./shell.js";

function home(): void {
  const game = (theme: string, art: Element, name: string, about: string, ...links: Element[]) =>
    h(`article.${theme}`, {}, h(".art", {}, art), h("h2", {}, name), h("p", {}, about), h("footer", {}, links));
  const picture = (name: string) => h("img", { src: `art/${name}.svg`, alt: "" });
  screen("home", "Bubble games", null).append(
    h("p", {}, "Three tabletop games. Every rule runs in Python, here in your browser."),
    h(
      ".games",
      {},
      game(
        "dropper",
        thumbnail(["...P...", "S.....G", "VF...IG", "VFS.IIV"]),
        "Bubble Dropper",
        "Drop bubbles, match three, and set off avalanches before the floor rises.",
        link("Campaign", "campaign", PRIMARY),
        link("Versus", "versus"),
        link("Daily puzzle", "daily"),
      ),
      game(
        "king",
        picture("tea"),
        "Bubble King",
        "Race the bots to find the right ingredients and run the richest tea shop.",
        link("Open shop", "king", PRIMARY),
      ),
      game(
        "fly",
        picture("frog"),
        "BubbleFly",
        "Fight the Pondsters together, with friends at this screen or with bots.",
        link("Dive in", "fly", PRIMARY),
      ),
    ),
  );
}

function route(): void | Promise<void> {
  void catchUp();
  const [page, level] = location.hash.slice(1).split("/");
  if (page === "campaign") return level ? playLevel(Number(level) - 1) : levelPicker();
  if (page === "daily") return playDaily();
  if (page === "versus") return playVersus();
  if (page === "king") return playKing();
  if (page === "fly") return playFly();
  return home();
}

addEventListener("unhandledrejection", ({ reason }) => toast(String(reason)));
try {
  Object.assign(cards, await ask({ type: "list_cards" }));
  addEventListener("hashchange", route);
  void route();
} catch (error) {
  const retry = button("Try again", () => location.reload(), PRIMARY);
  screen("home", "Python did not start", null).append(h("p", { role: "alert" }, (error as Error).message), retry);
}
