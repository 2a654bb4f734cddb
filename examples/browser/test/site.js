// Serves the site on a free loopback port, and opens it in a browser whose clock moves only when a test says so.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

export const { CHROMIUM = "chromium", FIREFOX, PYTHON = "python3" } = process.env;
const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
// Playwright cannot touch in Firefox, where the phone is a small window with a mouse.
export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: !FIREFOX, isMobile: !FIREFOX };

const located = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

export async function openSite() {
  // Firefox ignores `reducedMotion`, and takes it as a preference.
  const browser = await (FIREFOX
    ? firefox.launch({
        channel: "moz-firefox",
        executablePath: located(FIREFOX),
        firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
      })
    : chromium.launch({ executablePath: located(CHROMIUM), args: ["--disable-gpu", ...OFFLINE] }));

  cpSync("dist", "build/broken", { recursive: true, filter: (path) => !path.endsWith(".wasm") });
  const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"];
  const server = spawn(PYTHON, serve, { stdio: ["ignore", "pipe", "ignore"] });
  const [banner] = await once(createInterface(server.stdout), "line");
  const origin = `http://127.0.0.1:${banner.match(/port (\d+)/)[1]}`;
  const faults = [];

  async function newPage(device) {
    const page = await (await browser.newContext({ ...device, reducedMotion: "reduce" })).newPage();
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
  return { newPage, url: `${origin}/dist/?seed=7`, brokenUrl: `${origin}/build/broken/`, faults, close };
}
