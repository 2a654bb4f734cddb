// Plays the page as people do. The deals are seeded, and game time passes only when a test says so.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { after, afterEach, before, describe, test } from "node:test";
import { Player } from "./player.js";
import { LAPTOP, openSite, PHONE } from "./site.js";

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
afterEach(() => assert.deepEqual(site.faults.splice(0), []));
after(() => site?.close());

const isOver = () => you.has("dialog[open]");
const focused = () => page.evaluate(() => document.activeElement.dataset.at ?? document.activeElement.textContent);
const position = () =>
  you
    .find('[data-at="tower-0"] [data-cell] > .bubble')
    .evaluateAll((all) => all.map((one) => `${one.classList} ${one.parentNode.dataset.cell}`).join());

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
        spills: element.matches("html, .card, .button, .card > b, .card li, .pond-card > :last-child") && spills,
        small: element.matches("button, a") && Math.min(width, height) < 24,
      };
      return Object.keys(faults).flatMap((fault) =>
        width && faults[fault] ? `${fault}: ${element.textContent.slice(0, 40)}` : [],
      );
    }),
  );
  assert.deepEqual(faults, []);
}

/** Each of these can be seen from top to bottom, with nothing over it. */
async function assertInSight(selector) {
  const hidden = await you.find(selector).evaluateAll((all) =>
    all.flatMap((element) => {
      const { x, width, top, bottom } = element.getBoundingClientRect();
      const shows = (y) => element.contains(document.elementFromPoint(x + width / 2, y));
      return shows(top + 3) && shows(bottom - 3) ? [] : element.textContent;
    }),
  );
  assert.ok(await you.has(selector));
  assert.deepEqual(hidden, [], `at ${JSON.stringify(page.viewportSize())}`);
}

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

  test("all that 1.1.0 stored resumes", async () => {
    const old = JSON.parse(readFileSync("../../tests/snapshots/stored/format-1/1.1.0/browser-storage.json"));
    const isYours = (line) => /^(Player|Green) /.test(line);
    const yours = async () => (await you.log()).filter(isYours);
    await you.go("");
    await page.evaluate((old) => Object.assign(localStorage, old), old);
    for (const [route, id, move] of [
      ["king", "king", "Put back"],
      ["fly", "fly", you.find(".boss .button").first()],
      ["versus", "versus", "Drop"],
      ["campaign/20", "level-20", "Drop"],
      ["daily", "daily-20270131", "Drop"],
    ]) {
      const { log } = JSON.parse(old[`bubblegames.game.${id}.seed-7`]);
      await you.go(route, { resume: true });
      assert.deepEqual(await yours(), log.filter(isYours));
      await you.wait(3);
      await you.press(move);
      assert.match((await yours())[log.filter(isYours).length], / (puts|hits|drops|banks) /);
    }
    await you.see("Lofty Orchard 3-20270131");
    await you.go("campaign", { resume: true });
    assert.match(await you.text(".level.won"), /★ 1500First Pop/);
    await you.go("campaign/1", { resume: true });
    assert.match(await you.text(".prompt"), /aim and drop/);
  });

  test("a game that went on in another tab is not overwritten", async () => {
    const key = "bubblegames.game.fly.seed-7";
    await you.start("fly");
    const older = (await you.storage())[key];
    await you.press("Reveal");
    await you.press("Draw");
    const [newer, log] = [(await you.storage())[key], await you.log()];
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, older]);
    await you.go("fly", { resume: true });
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, newer]);
    await you.press("Reveal");
    await you.see("This game went on in another tab");
    assert.equal((await you.storage())[key], newer);
    await you.press("Continue here");
    assert.deepEqual(await you.log(), log);
  });

  test("a game in progress is replaced only after a question", async () => {
    for (const [route, move, tool] of [
      ["fly", "Reveal", "New game"],
      ["campaign/40", "Drop", "Restart"],
    ]) {
      await (route === "fly" ? you.start(route) : you.go(route));
      await you.press(move);
      const log = await you.log();
      await you.press(tool);
      await you.see("Start a new game?");
      await you.key("Escape");
      assert.deepEqual(await you.log(), log);
    }
    await you.press("Restart");
    await you.press("Yes");
    assert.deepEqual(await you.log(), []);
  });

  test("a win counts even if you leave during its animation, and joins the progress that 1.0.0 saved", async () => {
    await you.go("campaign/1");
    const old = '{"format":1,"game":"dropper","wins":[{"level":"Kitty-Corner","score":300}]}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [PROGRESS, old]);
    await you.press("Hint");
    await you.setMotion(true);
    await you.press("Drop");
    assert.ok(await you.has(".flier"));
    await page.getByRole("link", { name: "Back" }).click();
    await you.see("2 of 40 levels won");
    assert.equal(await you.find(".level.next").getAttribute("href"), "#campaign/3");
    await you.setMotion(false);
    await you.go("campaign/1", { resume: true });
    assert.deepEqual([await you.log(), await isOver()], [[], false], "a level that was won starts afresh");
  });

  test("damaged saves are reported in plain words, and are kept", async () => {
    const damaged = '{"format": 1, "game": "dropper", "wins": [], "<img src=x>": 1}';
    const broken = '{"answers": {}, "table": "{}"}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [PROGRESS, damaged]);
    await page.evaluate((text) => localStorage.setItem("bubblegames.game.level-1.seed-7", text), broken);
    await you.go("campaign", { resume: true });
    assert.match(await page.getByRole("alert").textContent(), /^Your saved progress cannot be read\. Nothing is lost/);
    await you.go("campaign/1", { resume: true });
    assert.equal(await you.text("#toast"), "Your saved game cannot be read, so this is a new one.");
    await winByHints();
    const stored = await you.storage();
    assert.equal(JSON.parse(stored[PROGRESS]).wins.length, 1);
    for (const text of [damaged, broken]) assert.ok(Object.values(stored).includes(text));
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
    await you.press("Yes");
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
  test("King starts gently after a countdown, and waits while the rules are open, without a Master's menu", async () => {
    await you.go("king");
    for (const option of ["Recommended", "Easy", "Gentle"]) assert.ok(await page.getByLabel(option).isChecked());
    await page.getByLabel("Teams").check();
    await you.press("Start");
    assert.equal(await you.text(".objection"), "This game cannot start: teams need 4 or 6 players, not 2.");
    await page.getByLabel("Teams").uncheck();
    await page.getByLabel("Bubble Master").check();
    await you.press(you.find("summary"));
    await you.find("td:text-is('Black Tea, Milk, Pearls, Ice')").waitFor();
    await you.press("Start");
    await you.press(you.at("spot-0"));
    await you.see("Wait for the countdown");
    await you.press("Rules");
    assert.doesNotMatch(await you.text("dialog"), /Black Tea/);
    await you.wait(10);
    assert.ok(!(await you.has(".rivals .hand .card")));
    await you.press("Close");
    await you.wait(7);
    assert.equal(await you.find(".rivals .hand .card").count(), 1);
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
    assert.match(await you.text(".receipts table"), /^Player \(you\).*\(still open\).*\(still open\)/);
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

  test("King has notes only if they are ticked, and the table shows the numbers that they use", async () => {
    const number = (target) => target.evaluate((element) => getComputedStyle(element, "::after").content);
    await you.start("king");
    await you.key("Enter", "n");
    assert.deepEqual([await isOver(), await you.has("text=/^Notes$/ >> visible=true")], [false, false]);
    assert.equal(await number(you.at("spot-5")), "none");

    await you.start("king", "Notes");
    await you.press("Notes");
    await you.see("nothing to remember yet");
    await you.key("Escape");
    for (const spot of [0, 0, 1, 1, 5, 5, 2]) await you.press(you.at(`spot-${spot}`));
    await you.press(you.at("order-25"));
    assert.equal(await you.count(/^Player finds (Ice on spot [01]|Lemon on spot 5|Milk on spot 2)\./), 4);
    await you.go("king", { resume: true });
    await you.at("spot-5").focus();
    await you.key("n");
    const notes = await page.getByRole("dialog", { name: "Your notes" }).locator("p").allTextContents();
    assert.deepEqual([notes[0], notes.at(-1)], ["Seen: Ice at 0-1; Lemon at 5", "On #25: Milk"]);
    await you.key("Escape");
    assert.equal(await focused(), "spot-5");
    assert.notEqual(await number(you.at("spot-5")), "none");
    assert.match(await you.at("order-25").ariaSnapshot(), /#25/);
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

  test("two people play with two normal bots", async () => {
    await you.start("fly", "4", "Two");
    assert.ok(await page.getByLabel("Normal").isChecked());
    assert.match(await you.text(".mats"), /Green \(you\).*Blue \(you\).*Pink \(bot\).*Amber \(bot\)/);
    for (const move of ["Reveal", "End turn", "Reveal", "End turn"]) await you.press(move);
    await you.waitUntil(() => you.count(/^It is Green's turn/));
    assert.equal(await you.count(/^(Pink|Amber) reveals/), 2);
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
    assert.equal(await you.count(/^Player drops .* column 2/), 1);
    await you.button("Move left").focus();
    await you.key("Shift+Tab");
    assert.equal(await you.at("tower-0").evaluate((tower) => getComputedStyle(tower).outlineStyle), "solid");
  });

  test("Space presses the button that has the focus", async () => {
    await you.go("campaign/40");
    await you.key("Space");
    for (const name of ["Undo", "Hint", "Rules"]) {
      await you.button(name).focus();
      await you.key("Space");
    }
    assert.equal(await you.count(/^Player drops/), 1);
    assert.equal(await you.count(/^Player takes back/), 1);
    assert.ok((await you.has(".hint")) && (await you.has("dialog .rules")));
  });

  test("Fly and King can be played by keys alone", async () => {
    await you.go("fly");
    await you.key("Enter", "Enter", "Enter");
    assert.ok(await you.has(".drawn .primary:focus"));

    await you.go("king");
    await you.key("Enter");
    await you.wait(3);
    await you.key("ArrowDown", "ArrowRight", "Enter", "2");
    assert.equal(await focused(), "spot-17");
    assert.equal(await you.count(/^Player adds/), 1);
    await you.key("Tab", "Tab", "Tab", "Tab", "Enter", "ArrowRight", "Enter");
    assert.equal(await you.count(/^Player takes .* from the display/), 1);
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
    assert.equal(await you.count(/^Player/), 0);
    await you.press("Move left");
    await you.press("Drop");
    assert.equal(await you.count(/^Player drops .* column 2/), 1);
    await assertReadable();
    await you.go("campaign/2");
    await winByHints();
    await assertReadable();
  });

  test("on a phone, King's Orders are filled and completed by touch", async () => {
    await you.start("king", "4", "Teams", "Notes");
    for (const spot of [1, 1, 0]) await you.press(you.at(`spot-${spot}`));
    await you.press("Notes");
    await you.see(/^Seen: .* at 1$/);
    await assertReadable();
    await you.press("Close");
    await you.press(you.find(".own .order").first());
    await you.press("Complete");
    await you.press(you.at("deck"));
    assert.equal(await you.count(/^Player (adds|shouts|draws)/), 3);
  });

  test("on a phone, following Fly's highlights shops, heals and wins", async () => {
    await you.start("fly", "Kind");
    const lines = new Set();
    let hasCancelled = false;
    while (!(await isOver())) {
      if (!hasCancelled && (hasCancelled = await you.has("text=Cancel"))) {
        assert.match(await you.text(".choices"), /^Green: \d+ HPBlue: \d+ HP/);
        await assertReadable();
        await you.press("Cancel");
      }
      await you.pause();
      await (
        await you.reach(
          you.find(".board .primary").or(you.find(".board:not(:has(.primary)) .inviting")),
          you.byTouch ? "touch" : "mouse",
        )
      )();
      await assertReadable();
      for (const line of await you.log()) lines.add(line);
    }
    assert.equal(await you.text("dialog h2"), "The fly is yours!");
    assert.ok(hasCancelled);
    for (const deed of [/ pops /, / uses .* on /, / gains \d+ HP/, / hits /, / sinks /])
      assert.match([...lines].join("\n"), deed);
  });

  test("small screens show what the next move depends on", async () => {
    const armFly = async () => (await you.start("fly"), you.press("Reveal"));
    const complete = async () => (await you.start("king"), you.press("Complete"));
    for (const [width, height, begin, needed] of [
      [360, 560, () => you.start("versus"), ".mine .panel"],
      [844, 390, () => you.start("versus"), ".mine .panel"],
      [360, 560, () => you.go("campaign/34"), ".mine .panel:not(:has(p))"],
      [844, 390, () => you.go("campaign/34"), ".mine .panel:not(:has(p))"],
      [667, 375, () => you.start("king"), ".spot, .own .hand, .own .order"],
      [375, 667, complete, ".prompt, .display .order"],
      [320, 568, () => you.start("king", "6", "Teams", "Notes"), "nav .button, .spot"],
      [1366, 650, armFly, "nav .button, .turn, .current .card"],
      [375, 553, armFly, ".turn, .current .card"],
      [320, 568, async () => (await armFly(), you.press("Draw")), ".turn"],
    ]) {
      await page.setViewportSize({ width, height });
      await begin();
      await assertReadable();
      await assertInSight(needed);
    }
  });

  test("a download that fails is reported", async () => {
    await page.context().close();
    page = await site.newPage(LAPTOP);
    cpSync("dist", "build/broken", { recursive: true, filter: (path) => !path.endsWith(".wasm") });
    await page.goto(`${site.origin}/build/broken/`);
    assert.equal(await page.getByRole("alert").textContent(), "pyodide/pyodide.asm.wasm could not be loaded");
  });
});
