// What a person does at the page. Each step ends when Python has answered, and only `pass` and `wait` take time.
const REACTION_MS = 400;
const TICK_MS = 100;

export class Player {
  constructor(page, byTouch = false) {
    this.page = page;
    this.byTouch = byTouch;
  }

  find = (selector, options) => this.page.locator(selector, options);
  at = (place) => this.find(`[data-at="${place}"]`);
  button = (name) => this.page.getByRole("button", { name, exact: true }).first();
  control = (target) => (typeof target === "string" ? this.button(target) : target);
  see = (text) => this.page.getByText(text).first().waitFor();
  has = async (selector) => (await this.find(selector).count()) > 0;
  text = (selector) => this.find(selector).first().textContent();
  log = () => this.find(".log p").allTextContents();
  count = async (pattern) => (await this.log()).filter((line) => pattern.test(line)).length;
  aim = () => this.at("tower-0").getAttribute("aria-label");
  storage = () => this.page.evaluate(() => ({ ...localStorage }));
  answered = () => this.page.evaluate(() => window.answered());
  setMotion = (isOn) => this.page.evaluate((isOn) => window.setMotion(isOn), isOn);

  /** An unhurried press: a second one in the same place is no double click. */
  async press(target) {
    const control = this.control(target);
    const [x, y] = await this.centre(control);
    const { last } = this;
    if (last && Math.abs(x - last.x - last.width / 2) <= last.width / 2 + 1)
      if (Math.abs(y - last.y - last.height / 2) <= last.height / 2 + 1) await this.pause();
    this.last = await control.boundingBox();
    // Firefox would scroll each control to the middle, so that every click fell in the same place.
    await (this.byTouch ? control.tap() : control.click({ scroll: "none" }));
    await this.answered();
  }

  async key(...keys) {
    for (const key of keys) {
      if (key === this.lastKey) await this.pause();
      await this.page.keyboard.press((this.lastKey = key));
      await this.answered();
    }
  }

  /** Gets ready to press a control by "mouse", "touch" or "keys". The result presses there, whatever is there by then. */
  async reach(target, by) {
    const control = this.control(target);
    const [x, y] = await this.centre(control);
    if (by === "keys") await control.focus();
    const { mouse, touchscreen, keyboard } = this.page;
    const ways = {
      mouse: () => mouse.click(x, y),
      touch: () => touchscreen.tap(x, y),
      keys: () => keyboard.press("Enter"),
    };
    return () => ways[by]().then(this.answered);
  }

  /** Goes to a screen by way of the home page, with no game saved unless `resume` is set. */
  async go(route, { resume = false, seed = 7 } = {}) {
    const visit = ([hash, seed, isFresh]) => {
      history.replaceState(null, "", `?seed=${seed}#nowhere`);
      if (isFresh) localStorage.clear();
      location.hash = hash;
      return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
    };
    await this.page.evaluate(visit, ["", seed, false]);
    await this.answered();
    await this.pause();
    await this.page.evaluate(visit, [route, seed, !resume]);
    await this.answered();
    this.last = this.lastKey = undefined;
  }

  /** Starts a game with these options ticked, and sits out its countdown. A number is the seed. */
  async start(route, ...options) {
    await this.go(route, { seed: options.find(Number.isInteger) });
    for (const name of options.filter((option) => typeof option === "string"))
      await this.page.getByLabel(name, { exact: /^\d$/.test(name) }).dispatchEvent("click");
    await this.find("form .primary").dispatchEvent("click");
    await this.answered();
    await this.waitUntil(async () => !(await this.has(".countdown b")));
  }

  /** Lets time pass smoothly, so that animations run. */
  async pass(ms) {
    for (let left = ms; left > 0; left -= TICK_MS) {
      await this.page.clock.runFor(Math.min(left, TICK_MS));
      await this.answered();
    }
  }

  /** Lets time pass in one jump. */
  pause = (ms = REACTION_MS) => this.page.clock.fastForward(ms).then(this.answered);

  async wait(seconds) {
    for (let second = 0; second < seconds; second++) await this.pause(1000);
  }

  async waitUntil(condition) {
    while (!(await condition())) {
      if (await this.has("dialog[open]")) throw new Error(`The game stopped before ${condition}`);
      await this.wait(1);
    }
  }

  centre = (target) =>
    target.evaluate((element) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
}
