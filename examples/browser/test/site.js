// Serves the site on a free loopback port, and opens it in a browser whose clock moves only when a test says so.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

export const { CHROMIUM = "chromium", FIREFOX, PYTHON = "python3" } = process.env;
const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
// As on a phone, and in Playwright's Chromium, a scroll bar takes no room.
const THIN_BARS = { "ui.useOverlayScrollbars": 1 };
// Playwright cannot touch in Firefox, where the phone is a small window with a mouse.
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: !FIREFOX, isMobile: !FIREFOX };

const located = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

/** Runs in the page. It puts animations on the test's clock, and says when Python has answered every request. */
function instrument() {
  let [isMoving, pending, wake] = [false, 0, () => {}];
  const { animate } = Element.prototype;
  const { postMessage } = Worker.prototype;
  const { close } = MessagePort.prototype;
  Object.defineProperty(MediaQueryList.prototype, "matches", { get: () => !isMoving });
  window.setMotion = (isOn) => (isMoving = isOn);
  Element.prototype.animate = function (keyframes, options) {
    const animation = animate.call(this, keyframes, options);
    animation.pause();
    setTimeout(() => animation.finish(), options.duration);
    return animation;
  };
  Worker.prototype.postMessage = function (...message) {
    pending++;
    postMessage.apply(this, message);
  };
  MessagePort.prototype.close = function () {
    pending--;
    wake();
    close.call(this);
  };
  // A browser turns a tap into a click a moment later.
  addEventListener("touchstart", () => pending++);
  addEventListener("mouseup", ({ sourceCapabilities }) => sourceCapabilities?.firesTouchEvents && wake(pending--));
  window.answered = async () => {
    do {
      if (pending) await new Promise((resolve) => (wake = resolve));
      await new Promise((resolve) => {
        addEventListener("message", resolve, { once: true });
        window.postMessage("Let the page finish what it has begun.");
      });
    } while (pending);
  };
}

export async function openSite() {
  const browser = await (FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: located(FIREFOX), firefoxUserPrefs: THIN_BARS })
    : chromium.launch({ executablePath: located(CHROMIUM), args: ["--disable-gpu", ...OFFLINE] }));
  const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  const server = spawn(PYTHON, serve, { stdio: ["ignore", "pipe", "ignore"] });
  const [banner] = await once(createInterface(server.stdout), "line");
  const origin = `http://127.0.0.1:${banner.match(/port (\d+)/)[1]}`;
  const faults = [];

  async function newPage(device) {
    const page = await (await browser.newContext(device)).newPage();
    await page.context().addInitScript(instrument);
    page.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 90_000));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().startsWith(origin) || faults.push(`fetched ${request.url()}`));
    await page.clock.install({ time: "2027-01-31T11:00" });
    await page.clock.pauseAt("2027-01-31T12:00");
    return page;
  }

  async function close() {
    server.kill();
    await browser.close();
  }
  return { newPage, url: `${origin}/dist/?seed=7`, origin, faults, close };
}
