// Plays the page as people do. The deals are seeded, and game time passes only when a test says so.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { Player } from "./player.js";
import { FIREFOX, LAPTOP, openSite, PHONE } from "./site.js";

const PROGRESS = "bubblegames.progress";
let site, page, you;

async function visit(device) {
  await page?.context().close();
  page = await site.newPage(device);
  you = new Player(page, device.hasTouch);
  await page.goto(site.url);
  await you.find(".games").waitFor();
}

before(async () => {
  site = await openSite();
  await visit(LAPTOP);
});
afterEach(async () => {
  await page.evaluate(() => window.thaw?.());
  assert.deepEqual(site.faults.splice(0), []);
});
after(() => site?.close());

const count = async (pattern) => (await you.log()).filter((line) => pattern.test(line)).length;
const isOver = () => you.has("dialog");
const aim = () => you.at("tower-0").getAttribute("aria-label");
const preview = () => you.find(".preview").getAttribute("style");
const focused = () => page.evaluate(() => document.activeElement.dataset.at ?? document.activeElement.textContent);
const position = () =>
  you
    .find('[data-at="tower-0"] [data-cell] > .bubble')
    .evaluateAll((all) => all.map((one) => `${one.classList} ${one.parentNode.dataset.cell}`).join());

/** Turns motion on, and holds every animation at its start until the returned function is called. */
async function freezeMotion() {
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    const matches = Object.getOwnPropertyDescriptor(MediaQueryList.prototype, "matches");
    Object.defineProperty(MediaQueryList.prototype, "matches", { get: () => false });
    Element.prototype.animate = function (keyframes) {
      return animate.call(this, keyframes, 1e9);
    };
    window.thaw = () => {
      Object.defineProperty(MediaQueryList.prototype, "matches", matches);
      Element.prototype.animate = animate;
      for (const animation of document.getAnimations()) animation.finish();
    };
  });
  return () => page.evaluate(() => window.thaw()).then(you.settled);
}

/** Two clicks of a double click, with the page's answer to the first in between. */
async function doubleClick(target, between = you.settled) {
  // Firefox counts clicks by itself.
  if (FIREFOX)
    return page.mouse
      .dblclick(...(await you.centre(target)))
      .then(between)
      .then(you.settled);
  await page.mouse.move(...(await you.centre(target)));
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await (clickCount === 1 ? between() : you.settled());
  }
}

/** Holds the mouse button down on a card until it has left its place. */
async function releaseTooLate(card) {
  const place = await card.getAttribute("data-at");
  await card.hover();
  await page.mouse.down();
  await you.waitUntil(async () => (await card.getAttribute("data-at")) !== place);
  await page.mouse.up();
  await you.settled();
  assert.match(await you.text("#toast"), /^Too late/);
}

async function followHint() {
  await you.press("Hint");
  await you.press((await you.has(".hint")) ? "Drop" : you.find("text=/^Swap \\(/"));
}

async function winByHints() {
  while (!(await isOver())) await followHint();
}

/** Takes Fly's first turn up to its hits: Belly Flop and Cattail Club give 7 damage. */
async function armFrog() {
  await you.start("fly", "4");
  await you.press("Reveal");
  for (const slot of [0, 1]) await you.press(you.at(`slot-0-${slot}`));
}

/** A plain way to play Fly: keep the slots full, use everything, and buy one item early. */
async function playFlyStep(hasShopped) {
  const choices = [
    "dialog .button:text('End turn anyway')",
    ".primary:text('Reveal')",
    ".drawn .primary:has-text('is empty')",
    ".board:has(.mat.current .card:only-of-type) .primary:text('Draw')",
    ".board:not(:has(.mat.current .card)) .primary:text('Draw')",
    ".primary:text('Heal')",
    ".mat .inviting",
    ".drawn .button:text('Discard')",
    ...(hasShopped ? [] : [".ware:first-of-type .primary"]),
    ".boss .primary",
    ".ware:first-of-type .primary",
    ".button:text('End turn')",
  ];
  const present = await Promise.all(choices.map(you.has));
  assert.ok(present.includes(true), "the page offers no move");
  await you.press(you.find(choices[present.indexOf(true)]).first());
}

/** No sideways scrolling, no text under 12 px or outside its card, and no control under 24 px. */
async function assertReadable() {
  const faults = await page.evaluate(() =>
    [...document.querySelectorAll("html, main *:not(svg *)")].flatMap((element) => {
      const { width, height } = element.getBoundingClientRect();
      const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
      const spills =
        element.scrollWidth > element.clientWidth + 1 ||
        (element.matches(".card") && element.scrollHeight > element.clientHeight + 1);
      const faults = {
        tiny: hasText && parseFloat(getComputedStyle(element).fontSize) < 12,
        spills: element.matches("html, .card, .button") && spills,
        small: element.matches("button, a") && Math.min(width, height) < 24,
      };
      return Object.keys(faults).flatMap((fault) =>
        width && faults[fault] ? `${fault}: ${element.textContent.slice(0, 40)}` : [],
      );
    }),
  );
  assert.deepEqual(faults, []);
}

describe("a click means what was on the screen", () => {
  test("a bounce that is aimed with the wheel outlasts a rise", async () => {
    await you.start("versus", "As printed");
    await you.at("tower-0").hover();
    const straight = await aim();
    await page.mouse.wheel(0, 100);
    await you.find(`.tower:not([aria-label="${straight}"]) .preview`).waitFor();
    const shot = (await aim()).split(":")[0];
    await you.waitUntil(() => count(/Player's floor rises/));
    assert.equal((await aim()).split(":")[0], shot);

    const shown = await preview();
    const thaw = await freezeMotion();
    await page.mouse.down();
    await page.mouse.up();
    const landing = await you
      .find('[data-at="tower-0"] .flier')
      .evaluate((flier) => flier.getAnimations()[0].effect.getKeyframes().at(-1).transform);
    assert.equal(`transform:${landing.replace(" ", "")}`, shown);
    await thaw();
  });

  test("a drop whose landing changes under the button is too late", async () => {
    await you.start("versus");
    await you.at("tower-0").hover();
    await page.mouse.down();
    const shot = await aim();
    await you.waitUntil(async () => (await aim()) !== shot);
    await page.mouse.up();
    await you.see("Too late");
    assert.equal(await count(/^Player (drops|banks)/), 0);
  });

  test("the preview catches up with a mouse that moved during a flight, and Undo takes the drop back", async () => {
    await you.go("campaign/40");
    const [start, tower] = [await position(), await you.at("tower-0").boundingBox()];
    const thaw = await freezeMotion();
    await page.mouse.click(tower.x + 0.7 * tower.width, tower.y + 0.25 * tower.height);
    await you.find(".flier").waitFor({ state: "attached" });
    await page.mouse.move(...(await you.centre(you.find('[data-cell="1,0"]'))));
    await thaw();
    assert.match(await aim(), /column 1,/);
    assert.notEqual(await position(), start);
    await you.press("Undo");
    assert.equal(await position(), start);
  });

  test("all of a hint's ring means the hinted aim", async () => {
    await you.go("campaign/3");
    await you.press("Hint");
    const [hinted, ring] = [await aim(), await you.find(".hint").boundingBox()];
    for (const [x, y] of [
      [0, 0.5],
      [1, 0.5],
      [0.5, 0],
      [0.5, 1],
    ]) {
      await page.mouse.move(ring.x + x * ring.width, ring.y + y * ring.height);
      assert.equal(await aim(), hinted);
    }
  });

  test("an Order that a bot takes from under the button is too late, and another can be chosen", async () => {
    await you.start("king", "6", "Normal", "Fierce");
    await you.press("Complete");
    await releaseTooLate(you.find(".display .order").first());
    assert.equal(await count(/^Player shouts/), 0);
    await you.press(you.at("deck"));
    assert.equal(await count(/^Player shouts/), 1);
  });

  test("a card stays in hand if the partner completes its Order first", async () => {
    await you.start("king", "4", "Teams", "Normal", "Fierce");
    await you.press(you.at("spot-0"));
    await releaseTooLate(you.find(".own .order").first());
    assert.ok(await you.has('[data-at="hand-0-0"]'));
  });

  test("a double click makes one move", async () => {
    await you.start("king");
    for (const spot of [0, 1]) await you.press(you.at(`spot-${spot}`));
    await doubleClick(you.find(".own .order").first());
    assert.equal(await count(/^Player adds/), 1);

    await you.start("fly");
    await you.press("Reveal");
    await you.press("Draw");
    await doubleClick(you.find("text=Left slot").first());
    assert.equal(await count(/equips/), 1);

    await you.go("campaign");
    await doubleClick(you.find(".level").nth(14), () => you.find(".preview").waitFor());
    assert.deepEqual(await you.log(), []);
  });

  test("four quick clicks on Hit 1 deal 4 damage, however slow the animation", async () => {
    await armFrog();
    const thaw = await freezeMotion();
    await page.mouse.move(...(await you.centre(you.find(".boss .button").first())));
    for (const clickCount of [1, 2, 3, 4]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await you
        .find(".log p", { hasText: "hits" })
        .nth(clickCount - 1)
        .waitFor();
    }
    await thaw();
    assert.equal(await you.text('[data-at="damage"] b'), "3");
  });
});

describe("nothing is lost", () => {
  test("every game resumes after a reload", async () => {
    const table = async () => [await you.text(".board"), await position(), await you.log()];
    const tables = {};
    await page.evaluate(() => localStorage.clear());
    for (const [route, moves] of Object.entries({
      king: [you.at("spot-3")],
      versus: ["Drop"],
      fly: ["Reveal", "Draw"],
      "campaign/40": ["Drop"],
      daily: ["Drop"],
    })) {
      await you.go(route, { resume: true });
      if (await you.has("form")) await you.press("Start");
      await you.wait(8);
      for (const move of moves) await you.press(move);
      tables[route] = await table();
    }
    await page.reload();
    await you.find(".table").waitFor();
    for (const [route, expected] of Object.entries(tables)) {
      await you.go(route, { resume: true });
      assert.deepEqual(await table(), expected);
    }
  });

  test("a win counts even if you leave during its animation, and joins the progress that 1.0.0 saved", async () => {
    await you.go("campaign/1");
    const old = '{"format":1,"game":"dropper","wins":[{"level":"Kitty-Corner","score":300}]}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [PROGRESS, old]);
    await you.press("Hint");
    const thaw = await freezeMotion();
    await you.button("Drop").click();
    await you.find(".flier").waitFor({ state: "attached" });
    await page.getByRole("link", { name: "Back" }).click();
    await you.see("2 of 40 levels won");
    assert.equal(await you.find(".level.next").getAttribute("href"), "#campaign/3");
    await thaw();
  });

  test("damaged saves are reported as text, and damaged progress outlives the next win", async () => {
    const damaged = '{"format": 1, "game": "dropper", "wins": [], "<img src=x>": 1}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [PROGRESS, damaged]);
    await page.evaluate(() => localStorage.setItem("bubblegames.game.level-1.seed-7", '{"table": "{'));
    await you.go("campaign", { resume: true });
    assert.match(await page.getByRole("alert").textContent(), /cannot be read.*<img src=x>/s);
    await you.go("campaign/1", { resume: true });
    await you.see("Your saved game cannot be read");
    await winByHints();
    const stored = await you.storage();
    assert.equal(JSON.parse(stored[PROGRESS]).wins.length, 1);
    assert.ok(Object.values(stored).includes(damaged));
  });

  test("a result says why, outlives Space and Escape, and Play again keeps the options", async () => {
    await you.start("versus", "Hard", "Brisk");
    await you.waitUntil(async () => (await you.key("Space"), isOver()));
    await you.key("Space", "Enter");
    assert.match(await you.text("dialog"), /^The bot winsYour tower crossed the red line first/);
    await you.key("Escape");
    await you.press("Result");
    await you.press("Play again");
    await you.find(".countdown b").waitFor();
    await you.press("New game");
    for (const option of ["Recommended", "Hard", "Brisk"]) assert.ok(await page.getByLabel(option).isChecked());
  });

  test("ending a turn with damage unspent brings a warning", async () => {
    await armFrog();
    await you.press("End turn");
    await you.see("9 unspent damage is lost");
    await you.press("Close");
    assert.match(await you.text(".prompt"), /^Green/);
    await you.press("End turn");
    await you.press("End turn anyway");
    assert.match(await you.text(".prompt"), /^Blue/);
  });
});

describe("a newcomer can follow", () => {
  test("King starts gently after a countdown, and waits while the rules are open", async () => {
    await you.go("king");
    for (const option of ["Recommended", "Easy", "Gentle"]) assert.ok(await page.getByLabel(option).isChecked());
    await page.getByLabel("Teams").check();
    await you.press("Start");
    assert.equal(await you.text(".objection"), "This game cannot start: teams need 4 or 6 players, not 2.");
    await page.getByLabel("Teams").uncheck();
    await page.getByLabel("Bubble Master").check();
    await you.press("Start");
    await you.press(you.at("spot-0"));
    await you.see("Wait for the countdown");
    await you.press("Rules");
    await you.press(you.find("dialog summary"));
    await you.find("dialog td:text-is('Black Tea, Milk, Pearls, Ice')").waitFor();
    await you.wait(10);
    assert.deepEqual(await you.log(), []);
    await you.press("Close");
    await you.wait(7);
    assert.equal(await count(/^Bot 1 looks/), 1);
  });

  test("King's prompt offers only legal moves, and its receipts add up", async () => {
    await you.start("king", "Picky Customers", "Normal", "Fierce");
    await you.press(you.at("spot-24"));
    assert.equal(await you.text(".prompt"), "You can send the Picky Customer to an opponent.");
    await you.press("Send to Bot 1");
    await you.press(you.at("spot-0"));
    assert.match(await you.text(".prompt"), /add it to an Order/);
    await you.waitUntil(() => you.has('[data-at="waiting-0"] span'));
    assert.match(await you.text(".prompt"), /waits for/);
    assert.doesNotMatch(await you.text(".prompt"), /Order/);
    await you.press("Put back");
    await you.waitUntil(isOver);
    assert.match(await you.text("dialog"), /\$30/);
    for (const receipt of await you.find(".receipts table").allInnerTexts()) {
      const [total, ...lines] = receipt
        .match(/−?\$\d+$/gm)
        .map((sum) => Number(sum.replace("−", "-").replace("$", "")));
      assert.equal(
        lines.reduce((sum, line) => sum + line),
        total,
      );
    }
  });

  test("Fly's prompt offers only legal moves, its log is live, and a loss names the timer", async () => {
    await you.start("fly", "Cruel");
    await you.press("Reveal");
    await you.press("Draw");
    await you.see("discards Belly Flop");
    for (const slot of ["Left slot", "Right slot"]) await you.press(you.find(`text=${slot}`).first());
    assert.equal(await you.text(".prompt"), "Green's turn. You can end your turn.");
    while (!(await isOver())) await you.press((await you.has(".primary:text('Reveal')")) ? "Reveal" : "End turn");
    await you.see("The timer reached 0");
    assert.match(await page.getByRole("log").textContent(), /The frogs lose/);
  });

  test("a bot plays the other frog", async () => {
    await you.start("fly", "Bots");
    await you.press("Reveal");
    await you.press("End turn");
    await you.waitUntil(() => count(/^It is Green's turn/));
    assert.equal(await count(/^Blue reveals/), 1);
  });

  test("hints solve the daily puzzle, and suggest Undo when no win is left", async () => {
    await you.go("daily");
    await winByHints();
    await you.see("Puzzle solved!");
    await you.go("campaign/40");
    await you.key(
      "ArrowLeft",
      "ArrowLeft",
      "Space",
      "ArrowRight",
      "ArrowRight",
      "ArrowRight",
      "ArrowRight",
      "Space",
      "Space",
      "h",
    );
    await you.see("Try Undo");
  });
});

describe("it can be read and reached", () => {
  test("the keys work after a click on the background, and the focus shows", async () => {
    await you.start("versus");
    await page.mouse.click(5, 400);
    await you.key("ArrowLeft", "Space");
    assert.equal(await count(/^Player drops .* column 2/), 1);
    await you.button("Move left").focus();
    await you.key("Shift+Tab");
    assert.equal(await you.at("tower-0").evaluate((tower) => getComputedStyle(tower).outlineStyle), "solid");
  });

  test("Fly and King can be played by keys alone", async () => {
    await you.go("fly");
    await you.key("Enter", "Enter", "Enter");
    assert.match(await focused(), /^Left slot/);

    await you.go("king");
    await you.key("Enter");
    await you.wait(3);
    await you.key("ArrowDown", "ArrowRight", "Enter", "2");
    assert.equal(await focused(), "spot-17");
    assert.equal(await count(/^Player adds/), 1);
    await you.key("Tab", "Tab", "Tab", "Tab", "Enter", "ArrowRight", "Enter");
    assert.equal(await count(/^Player takes .* from the display/), 1);
  });

  test("four frogs and six shops fit a laptop", async () => {
    await you.start("fly", "4");
    await you.press("Reveal");
    await you.press("Draw");
    await assertReadable();
    await you.start("king", "6", "Teams");
    await assertReadable();
  });

  test("on a phone, a tap aims and Drop drops", async () => {
    await visit(PHONE);
    await assertReadable();
    await you.start("versus");
    if (you.byTouch) await you.press(you.at("tower-0"));
    assert.equal(await count(/^Player/), 0);
    await you.press("Move left");
    await you.press("Drop");
    assert.equal(await count(/^Player drops .* column 2/), 1);
    await assertReadable();
    await you.go("campaign/2");
    await winByHints();
    await assertReadable();
  });

  test("on a phone, King's Orders are filled and completed by touch", async () => {
    await you.start("king", "4", "Teams");
    await you.press(you.at("spot-0"));
    await assertReadable();
    await you.press(you.find(".own .order").first());
    await you.press("Complete");
    await you.press(you.at("deck"));
    assert.equal(await count(/^Player (adds|shouts|draws)/), 3);
  });

  test("on a phone, the frogs shop, heal and win", async () => {
    await you.start("fly", "3", "Kind");
    const lines = new Set();
    let hasCancelled = false;
    while (!(await you.has("text=Play again"))) {
      if (!hasCancelled && (hasCancelled = await you.has("text=Cancel"))) await you.press("Cancel");
      await playFlyStep([...lines].some((line) => / pops /.test(line)));
      await assertReadable();
      for (const line of await you.log()) lines.add(line);
    }
    assert.equal(await you.text("dialog h2"), "The fly is yours!");
    assert.ok(hasCancelled);
    for (const deed of [/ pops /, / uses .* on /, / gains \d+ HP/, / hits /, / sinks /])
      assert.match([...lines].join("\n"), deed);
  });

  test("a download that fails is reported", async () => {
    await page.context().close();
    page = await site.newPage(LAPTOP);
    await page.goto(site.brokenUrl);
    assert.equal(await page.getByRole("alert").textContent(), "pyodide/pyodide.asm.wasm could not be loaded");
  });
});
