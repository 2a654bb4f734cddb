// Plays each game by clicking. The deals are seeded, and game time passes only when a test says so.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { openSite } from "./site.js";

const SAVE = "bubblegames.progress";
let site, page;

before(async () => {
  site = await openSite(7);
  page = site.page;
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(site.url);
  await page.locator(".games").waitFor();
});
afterEach(() => assert.deepEqual(site.faults.splice(0), []));
after(() => site?.close());

const play = (name, body) => test(name, { timeout: 90_000 }, body);
const button = (name) => page.getByRole("button", { name }).first();
const see = (text) => page.getByText(text).first().waitFor();
const has = async (selector) => (await page.locator(selector).count()) > 0;
const settled = () => page.locator("[inert].arena, [aria-busy]").waitFor({ state: "detached" });
const storage = () => page.evaluate(() => ({ ...localStorage }));

/** Every bubble on the first tower and in its queue. */
const position = () =>
  page
    .locator('[data-at="tower-0"] [data-cell] > .bubble, aside:first-child .queue .bubble')
    .evaluateAll((all) => all.map((bubble) => `${bubble.classList} ${bubble.parentNode.dataset.cell}`).join());

async function open(name) {
  await page.evaluate(() => (location.hash = ""));
  await page.getByRole("link", { name }).click();
}

async function press(target) {
  await target.click();
  await settled();
}

async function runClockUntil(selector) {
  while (!(await has(selector))) await page.clock.fastForward(1000);
}

/** Runs `act` with motion on, and gives the latest keyframes of each class of thing that was animated. */
async function animatedBy(act) {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => {
    const animate = (window.realAnimate ??= Element.prototype.animate);
    window.animated = {};
    Element.prototype.animate = function (keyframes, options) {
      for (const name of this.classList) window.animated[name] = keyframes;
      return animate.call(this, keyframes, options);
    };
  });
  await act();
  await page.emulateMedia({ reducedMotion: "reduce" });
  return page.evaluate(() => window.animated);
}

async function clickOn(selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

async function openLevel(index) {
  await page.locator(".level").nth(index).click();
  await page.locator(".preview").waitFor();
  await settled();
}

async function winByHints() {
  while (!(await has("dialog"))) {
    await press(button("Hint"));
    if (await has(".hint")) await clickOn(".hint");
    else {
      assert.match(await page.locator("#toast").textContent(), /^Swap/);
      await button("Swap").click();
    }
    await settled();
  }
  assert.equal(await page.locator("dialog h2").textContent(), "Level won!");
}

play("Dropper: the preview follows the mouse, a drop lands on it, and undo takes it back", async () => {
  await open("Campaign");
  await openLevel(39);
  const tower = page.locator(".tower");
  const { width, height } = await tower.boundingBox();
  const previewAt = async (x) => {
    await tower.hover({ position: { x, y: height / 4 } });
    return (await page.locator(".preview").boundingBox()).x;
  };
  assert.ok((await previewAt(0.1 * width)) < (await previewAt(0.9 * width)));

  const start = await position();
  const preview = await page.locator(".preview").getAttribute("style");
  const animated = await animatedBy(() => clickOn(".preview").then(settled));
  assert.equal(`transform:${animated.flier.at(-1).transform}`, preview);
  assert.notEqual(await position(), start);

  if (await has("dialog")) await page.keyboard.press("Escape");
  await press(button("Undo"));
  assert.equal(await position(), start);
});

play("Dropper: a refusal is shown, hints win a level, and the win is saved", async () => {
  await open("Campaign");
  await see("0 of 40 levels won");
  await openLevel(0);
  await press(button("Swap"));
  await see("A swap costs a charge");
  const animated = await animatedBy(winByHints);
  assert.ok(animated.flier && animated.bubble);
  assert.equal(JSON.parse((await storage())[SAVE]).wins.length, 1);
  await page.getByRole("link", { name: "All levels" }).click();
  await see("1 of 40 levels won");
  assert.equal(await page.locator(".level.next").getAttribute("href"), "#campaign/2");
});

play("Dropper: a damaged save is reported as text, and outlives the next win", async () => {
  const damaged = '{"format": 1, "game": "dropper", "wins": [], "<img src=x>": 1}';
  await page.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE, damaged]);
  await open("Campaign");
  assert.match(await page.getByRole("alert").textContent(), /cannot be read.*<img src=x>/s);
  assert.equal((await storage())[SAVE], damaged);
  await openLevel(0);
  await winByHints();
  const stored = await storage();
  assert.equal(JSON.parse(stored[SAVE]).wins.length, 1);
  assert.ok(Object.values(stored).includes(damaged));
});

play("Dropper: in Versus the bot plays, the floors rise, and the last tower standing wins", async () => {
  await open("Versus");
  await button("Start").click();
  await page.locator(".preview").waitFor();
  const start = await position();
  await clickOn(".preview");
  await page.locator(".preview").waitFor();
  assert.notEqual(await position(), start);
  await runClockUntil("dialog");
  assert.equal(await page.locator(".breached").count(), 1);
  const verdict = (await has('[data-at="tower-0"].breached')) ? "The bot wins" : "You win!";
  assert.equal(await page.locator("dialog h2").textContent(), verdict);
  assert.notEqual(await page.locator('[data-at="score-1"]').textContent(), "0");
});

play("King: a whole game against a bot", async () => {
  await open("Open shop");
  await button("Start").click();
  const spot = (number) => page.locator(`[data-at="spot-${number}"]`);
  const animated = await animatedBy(async () => {
    await spot(0).click();
    await page.locator('[data-at="hand-0-0"]').waitFor();
  });
  assert.ok(animated.card);
  await spot(1).click();
  await spot(2).click();
  await see("You have no free hand");
  await page.locator(".own .order").first().click();
  await page.locator(".own .placed .emoji").waitFor();
  await button("Put back").click();
  await page.locator('[data-at="spot-0"].facedown').waitFor();

  await runClockUntil(".rivals .placed .emoji");
  for (let done = 1; done <= 5; done++) {
    await button("Complete").click();
    await button("Deck").click();
    await page.locator(".own").getByText(`${done} of 5 done`).waitFor();
  }
  await runClockUntil("dialog");
  assert.equal(await page.locator(".receipts table").count(), 2);
});

play("King: the variants, and the engine's objection to teams of three", async () => {
  await open("Open shop");
  for (const variant of ["Teams", "Picky Customers", "Bubble Master"]) await page.getByLabel(variant).check();
  await page.getByLabel("3", { exact: true }).check();
  await button("Start").click();
  await see("teams need 4 or 6 players");
  await page.getByLabel("4", { exact: true }).check();
  await button("Start").click();
  await see("You & Bot 1");
  await see("Recipe hidden");
  assert.equal(await page.locator(".spot").count(), 105 + 4);
});

play("Fly: two frogs take turns to the end", async () => {
  await open("Dive in");
  await page.getByLabel("Cruel").check();
  await button("Start").click();
  await press(button("Draw"));
  await see("Start your turn by revealing a pond event");
  assert.ok((await animatedBy(() => press(button("Reveal")))).event);

  const health = () => page.locator(".boss > b").textContent();
  const unhurt = await health();
  await press(button("Draw"));
  await press(button("Discard"));
  await press(button("Left slot"));
  while (!(await has("dialog")) && (await health()) === unhurt) {
    const steps = [".turn .primary", ".boss .primary", ".mat .inviting", "text=End turn"];
    for (const step of steps) {
      if (!(await has(step))) continue;
      await press(page.locator(step).first());
      break;
    }
  }
  assert.notEqual(await health(), unhurt);

  const frogs = new Set();
  while (!(await has("dialog"))) {
    frogs.add(await page.locator(".turn > p b").textContent());
    await press((await has(".turn .primary")) ? page.locator(".turn .primary").first() : button("End turn"));
  }
  await see("The bubble popped");
  assert.equal(frogs.size, 2);
});
