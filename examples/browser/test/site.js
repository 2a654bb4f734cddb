// Serves dist/ on a free loopback port, and opens it in Chromium.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

export async function openSite(seed) {
  const command = ["-c", 'command -v "$0"', process.env.CHROMIUM ?? "chromium"];
  const executablePath = execFileSync("sh", command, { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", ...OFFLINE] });

  const serve = ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", "dist", "0"];
  const server = spawn(process.env.PYTHON ?? "python3", serve, { stdio: ["ignore", "pipe", "ignore"] });
  const [banner] = await once(createInterface(server.stdout), "line");
  const origin = `http://127.0.0.1:${banner.match(/port (\d+)/)[1]}`;

  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(origin) || faults.push(`fetched ${request.url()}`));

  async function close() {
    server.kill();
    await browser.close();
  }
  return { page, url: `${origin}/?seed=${seed}`, faults, close };
}
