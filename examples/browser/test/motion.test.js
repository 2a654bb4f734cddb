// A press means what the screen showed, even while things move. Animations run on the test's clock.
import assert from "node:assert/strict";
import { after, afterEach, before, describe, test } from "node:test";
import { Player } from "./player.js";
import { FIREFOX, LAPTOP, openSite, PHONE } from "./site.js";

const WAYS = FIREFOX ? ["mouse", "keys"] : ["mouse", "touch", "keys"];
const DELAYS = [0, 150, 300];
const EVERY = WAYS.flatMap((by) => DELAYS.map((ms) => [by, ms]));
let site, page, you;

before(async () => {
  site = await openSite();
  page = await site.newPage({ ...LAPTOP, hasTouch: !FIREFOX });
  you = new Player(page);
  await page.goto(site.url);
  await you.find(".games").waitFor();
});
afterEach(async () => {
  await you.setMotion(false);
  await page.setViewportSize(LAPTOP.viewport);
  assert.deepEqual(site.faults.splice(0), []);
});
after(() => site?.close());

const pressNow = async (target, by = "mouse") => (await you.reach(target, by))();
const toast = () => you.text("#toast");

/** Remembers the game as it stands. The result goes back to it, and turns motion on or off. */
async function bookmark(route, seed) {
  const saved = await you.storage();
  return async (isMoving = true) => {
    await you.go("");
    await page.evaluate((saved) => Object.assign(localStorage, saved), saved);
    await you.go(route, { resume: true, seed });
    await you.setMotion(isMoving);
  };
}

/** Waits until a bot has taken the card away. That is 0 ms ago. */
async function waitUntilGone(card) {
  const place = await card.getAttribute("data-at");
  await you.waitUntil(async () => (await card.getAttribute("data-at")) !== place);
}

/** Makes each of the presses now, and again every 100 ms up to 300. Each must be refused with these words. */
async function assertRefused(presses, words) {
  for (const ms of [0, 100, 100, 100]) {
    await you.pass(ms);
    for (const press of presses) {
      await you.find("#toast").evaluate((toast) => toast.replaceChildren());
      await press();
      assert.match(await toast(), words);
    }
  }
}

const pointAt = (target) => Promise.all(WAYS.filter((by) => by !== "keys").map((by) => you.reach(target, by)));

describe("in Bubble King", () => {
  for (const isMoving of [true, false])
    test(`a card stays in hand if the partner completes its Order first, with motion ${isMoving ? "on" : "off"}`, async () => {
      await you.start("king", 24, "4", "Teams", "Normal", "Fierce");
      await you.press(you.at("spot-0"));
      await you.setMotion(isMoving);
      const order = you.find(".own .order").first();
      const presses = [...(await pointAt(order)), () => page.keyboard.press("1").then(you.answered)];
      await waitUntilGone(order);
      await assertRefused(presses, /^Too late/);
      assert.equal(await you.count(/^Player adds/), 0);
      await you.pass(500);
      await presses[0]();
      assert.equal(await you.count(/^Player adds/), 1);
    });

  test("an Order that a bot takes from the display is too late, even from under a held button", async () => {
    await you.start("king", "6", "Normal", "Fierce");
    await you.press("Complete");
    await you.setMotion(true);
    const order = you.find(".display .order").first();
    await order.hover();
    await page.mouse.down();
    await waitUntilGone(order);
    await page.mouse.up();
    assert.match(await toast(), /^Too late/);
    await assertRefused(await pointAt(order), /^Too late/);
    assert.equal(await you.count(/^Player shouts/), 0);
    await you.press(you.at("deck"));
    assert.equal(await you.count(/^Player shouts/), 1);
  });

  test("Enter on an Order that a bot took long ago is too late, and the focus stays among the Orders", async () => {
    await you.start("king", 1, "6", "Normal", "Fierce");
    await you.setMotion(true);
    await pressNow("Complete", "keys");
    const focused = you.find(".display .order:focus");
    await waitUntilGone(focused);
    await you.pass(600);
    await you.key("Enter");
    assert.match(await toast(), /^Too late/);
    assert.equal(await focused.count(), 1);
    assert.equal(await you.count(/^Player/), 0);
  });

  test("choosing the next Order is too late once the partner has completed yours", async () => {
    await you.start("king", 24, "4", "Teams", "Normal", "Fierce");
    await you.press("Complete");
    await you.setMotion(true);
    await waitUntilGone(you.find(".own .order").first());
    await you.pass(500);
    for (const by of WAYS) await assertRefused([await you.reach(you.find(".display .order").first(), by)], /^Too late/);
  });

  test("a customer's arrival moves nothing on a phone", async () => {
    await page.setViewportSize(PHONE.viewport);
    await you.start("king", 3, "Picky Customers", "Normal", "Fierce");
    for (const spot of [0, 1]) await you.press(you.at(`spot-${spot}`));
    await you.setMotion(true);
    const order = you.find(".own .order").first();
    const [presses, box] = [await pointAt(order), await order.boundingBox()];
    await you.waitUntil(() => you.has('[data-at="waiting-0"] span'));
    assert.deepEqual(await order.boundingBox(), box);
    await assertRefused(presses, /^Serve your Picky Customer first/);
    assert.equal(await you.count(/^Player (adds|puts)/), 0);
  });

  test("a second press on a spot puts its card back, unless the two make a double click", async () => {
    await you.start("king", "1");
    await you.setMotion(true);
    for (const [spot, by] of WAYS.entries()) {
      const press = await you.reach(you.at(`spot-${spot}`), by);
      await press();
      await you.pass(100);
      await press();
      assert.match(await toast(), /^Too soon/);
      await you.pass(180);
      await press();
      assert.equal(await you.count(/^Player puts/), spot + 1);
      await you.pass(400);
    }
  });

  test("a double click adds one card, and none goes on an Order that cannot be seen yet", async () => {
    await you.start("king", "1");
    for (const spot of [0, 1]) await you.press(you.at(`spot-${spot}`));
    await you.setMotion(true);
    const press = await you.reach(you.find(".own .order").first(), "mouse");
    await press().then(press);
    await you.pass(400);
    await you.press("Complete");
    await pressNow(you.at("deck"));
    await you.pass(200);
    await press();
    assert.equal(await you.count(/^Player adds/), 1);
  });
});

describe("in BubbleFly", () => {
  const item = (name) => you.find(".mat.current .card", { hasText: name });

  async function reveal() {
    await you.start("fly", 1);
    await you.press("Reveal");
    return bookmark("fly", 1);
  }

  test("End turn warns of damage that is still on its way", async () => {
    const goBack = await reveal();
    for (const [by, ms] of EVERY) {
      await goBack();
      await pressNow(item("Belly Flop"));
      await you.pass(ms);
      await pressNow("End turn", by);
      assert.match(await you.text("dialog"), /6 unspent damage is lost/);
    }
  });

  test("the choice of whom to heal outlasts the item before", async () => {
    const goBack = await reveal();
    for (const [by, ms] of EVERY) {
      await goBack();
      await pressNow(item("Belly Flop"));
      await you.pass(ms);
      await pressNow(item("Moss Bandage"), by);
      await you.wait(3);
      assert.match(await you.text(".prompt"), /whom will you heal/);
    }
  });

  test("a double press on Reveal does not reveal for the next person too", async () => {
    await you.start("fly", 36);
    for (const move of ["Reveal", "End turn", "Reveal", "End turn"]) await you.press(move);
    const goBack = await bookmark("fly", 36);
    for (const [index, [by, ms]] of EVERY.entries()) {
      await goBack(index % 2 === 1);
      const press = await you.reach("Reveal", by);
      await press();
      await you.pass(ms);
      await press();
      assert.deepEqual([await you.count(/ reveals /), await you.count(/^SPLASH/)], [3, 1]);
    }
  });

  test("a double click equips one item", async () => {
    await (
      await reveal()
    )(false);
    await you.press("Draw");
    await you.pause();
    const press = await you.reach(you.find("text=Left slot").first(), "mouse");
    await press().then(press);
    assert.equal(await you.count(/equips/), 1);
  });

  test("four quick presses on Hit 1 deal 4 damage", async () => {
    await (
      await reveal()
    )(false);
    await you.press(item("Belly Flop"));
    const goBack = await bookmark("fly", 1);
    for (const by of WAYS) {
      await goBack();
      const press = await you.reach(you.find(".boss .button").first(), by);
      for (const ms of [...DELAYS, 400]) await press().then(() => you.pass(ms));
      assert.equal(await you.text('[data-at="damage"] b'), "2");
    }
  });
});

describe("in Bubble Dropper", () => {
  /** The middle of a cell of your tower, on the screen. */
  const cell = (column, row) =>
    you.find('[data-at="tower-0"] > g:last-child').evaluate(
      (field, [x, y]) => {
        const point = new DOMPoint(10 * x + 5, -10 * y - 5).matrixTransform(field.getScreenCTM());
        return [point.x, point.y];
      },
      [column, row],
    );

  test("a bounce that is aimed with the wheel outlasts a rise, and lands where it was shown", async () => {
    await you.start("versus", "As printed");
    await you.at("tower-0").hover();
    const straight = await you.aim();
    await page.mouse.wheel(0, 100);
    await you.find(`.tower:not([aria-label="${straight}"]) .preview`).waitFor();
    const shot = (await you.aim()).split(":")[0];
    await you.setMotion(true);
    await you.waitUntil(() => you.count(/Player's floor rises/));
    await you.pass(800);
    assert.equal((await you.aim()).split(":")[0], shot);

    const shown = await you.find(".preview").getAttribute("style");
    await page.mouse.down();
    await page.mouse.up();
    const landing = await you
      .find('[data-at="tower-0"] .flier')
      .evaluate((flier) => flier.getAnimations()[0].effect.getKeyframes().at(-1).transform);
    assert.equal(`transform:${landing.replace(" ", "")}`, shown);
  });

  test("a drop whose landing has just changed is too late", async () => {
    await you.start("versus");
    const presses = await Promise.all(WAYS.map((by) => you.reach("Drop", by)));
    const shot = await you.aim();
    await you.waitUntil(async () => (await you.aim()) !== shot);
    await assertRefused(presses, /^Too late/);
    assert.equal(await you.count(/^Player (drops|banks)/), 0);
  });

  test("a hint that is asked for while bubbles move has its ring", async () => {
    for (const [by, ms] of EVERY) {
      await you.go("campaign/8");
      await you.setMotion(true);
      await you.key("h");
      await pressNow("Drop");
      await you.pass(ms);
      await pressNow("Hint", by);
      await you.wait(3);
      assert.equal(await you.find(".hint").getAttribute("style"), await you.find(".preview").getAttribute("style"));
    }
  });

  test("the preview catches up with a mouse that moved during a flight", async () => {
    await you.go("campaign/40");
    await you.setMotion(true);
    const tower = await you.at("tower-0").boundingBox();
    await page.mouse.click(tower.x + 0.7 * tower.width, tower.y + 0.25 * tower.height);
    await you.answered();
    await page.mouse.move(...(await cell(1, 0)));
    await you.pass(3000);
    assert.match(await you.aim(), /column 1,/);
  });

  test("U twice takes one move back, in one line that names it", async () => {
    await you.go("campaign/40");
    const start = await you.text(".mine");
    await you.setMotion(true);
    for (const [index, ms] of DELAYS.entries()) {
      await you.key("Space");
      await you.pass(ms);
      for (const key of "uu") await page.keyboard.press(key);
      await you.answered();
      assert.equal(await you.count(/takes back a move: Player drops/), index + 1);
      assert.equal(await you.text(".mine"), start);
    }
  });

  test("all of a hint's ring means the hinted aim", async () => {
    await you.go("campaign/3");
    await you.press("Hint");
    const [hinted, ring] = [await you.aim(), await you.find(".hint").boundingBox()];
    for (const [x, y] of [
      [0, 0.5],
      [1, 0.5],
      [0.5, 0],
      [0.5, 1],
    ]) {
      await page.mouse.move(ring.x + x * ring.width, ring.y + y * ring.height);
      assert.equal(await you.aim(), hinted);
    }
  });

  test("the aim stays where the mouse rested, when it leaves for the Drop button", async () => {
    await you.go("campaign/3");
    await page.mouse.move(...(await cell(1, 1)));
    await you.pass(200);
    const aim = await you.aim();
    await page.mouse.move(...(await you.centre(you.button("Drop"))), { steps: 12 });
    assert.equal(await you.aim(), aim);
  });

  test("tapping a cell again brings its aim back", { skip: !!FIREFOX }, async () => {
    await you.go("campaign/40");
    const place = await cell(1, 0);
    await page.touchscreen.tap(...place);
    const aim = await you.aim();
    await pressNow("Move right", "touch");
    assert.notEqual(await you.aim(), aim);
    await page.touchscreen.tap(...place);
    assert.deepEqual([await you.aim(), await you.log()], [aim, []]);
  });

  test("a double click on a level drops nothing in it", async () => {
    await you.go("campaign");
    const press = await you.reach(you.find(".level").nth(14), "mouse");
    await press();
    await you.find(".preview").waitFor();
    await press();
    assert.deepEqual(await you.log(), []);
  });
});
