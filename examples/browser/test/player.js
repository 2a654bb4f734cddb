// What a person does at the page. Each step ends when the page has finished answering it.
import { setTimeout as sleep } from "node:timers/promises";

const DOUBLE_TAP = { px: 30, ms: 450 };

export class Player {
  constructor(page, byTouch = false) {
    this.page = page;
    this.byTouch = byTouch;
  }

  find = (selector, options) => this.page.locator(selector, options);
  at = (place) => this.find(`[data-at="${place}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true }).first();
  see = (text) => this.page.getByText(text).first().waitFor();
  has = async (selector) => (await this.find(selector).count()) > 0;
  text = (selector) => this.find(selector).first().textContent();
  log = () => this.find(".log p").allTextContents();
  storage = () => this.page.evaluate(() => ({ ...localStorage }));
  settled = () => this.find(".screen:not([data-busy])").waitFor();

  async press(target) {
    const control = typeof target === "string" ? this.button(target) : target;
    await (this.byTouch ? this.tap(control) : control.click());
    await this.settled();
  }

  /** The browser would take two quick taps that fall close together for a double tap, even on different screens. */
  async tap(control) {
    await control.scrollIntoViewIfNeeded();
    const [x, y] = await this.centre(control);
    const { last } = this;
    if (last && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px) await sleep(last.at + DOUBLE_TAP.ms - Date.now());
    await control.tap();
    this.last = { x, y, at: Date.now() };
  }

  async key(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.settled();
    }
  }

  /** Goes to a screen by way of the home page, with no game saved unless `resume` is set. */
  async go(route, { resume = false } = {}) {
    await this.page.evaluate(() => (location.hash = ""));
    await this.find(".games").waitFor();
    if (!resume) await this.page.evaluate(() => localStorage.clear());
    await this.page.evaluate((hash) => (location.hash = hash), route);
    await this.find(".table:visible, .setup:visible, .levels").waitFor();
    await this.settled();
  }

  /** Starts a game with these options ticked, and sits out its countdown. */
  async start(route, ...options) {
    await this.go(route);
    for (const name of options) await this.page.getByLabel(name, { exact: /^\d$/.test(name) }).check();
    await this.press("Start");
    await this.waitUntil(async () => !(await this.has(".countdown b")));
  }

  async wait(seconds) {
    for (let second = 0; second < seconds; second++) {
      await this.page.clock.fastForward(1000);
      await this.settled();
    }
  }

  async waitUntil(condition) {
    while (!(await condition())) {
      if (await this.has("dialog")) throw new Error(`The game stopped before ${condition}`);
      await this.wait(1);
    }
  }

  async centre(target) {
    const { x, y, width, height } = await target.boundingBox();
    return [x + width / 2, y + height / 2];
  }
}
