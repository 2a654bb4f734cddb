// Runs Python off the page's thread, so that a search never stalls an animation.
import type * as Pyodide from "pyodide";

const site = (path: string) => new URL(`../${path}`, import.meta.url).href;

async function download(path: string): Promise<Response> {
  const response = await fetch(site(path)).catch(() => null);
  if (!response?.ok) throw new Error(`${path} could not be loaded`);
  return response;
}

async function boot(): Promise<(message: string) => string> {
  // Pyodide would wait for ever for this file. The browser's cache saves it a second download.
  const wasm = "pyodide/pyodide.asm.wasm";
  if (!WebAssembly.validate(await (await download(wasm)).arrayBuffer())) throw new Error(`${wasm} is damaged`);
  const { loadPyodide }: typeof Pyodide = await import(site("pyodide/pyodide.mjs"));
  const python = await loadPyodide();
  for (const wheel of (await (await download("wheels.txt")).text()).trim().split("\n")) {
    python.unpackArchive(await (await download(wheel)).arrayBuffer(), "wheel");
  }
  for (const file of ["bridge.py", "scenes.py"]) python.FS.writeFile(file, await (await download(file)).text());
  return python.runPython("from bridge import Bridge; Bridge().answer");
}

const booted = boot();
booted.catch(() => {}); // The first request reports it.

self.onmessage = async ({ data, ports: [port] }: MessageEvent<string>) => {
  try {
    port?.postMessage((await booted)(data));
  } catch (error) {
    port?.postMessage(JSON.stringify({ type: "failure", message: (error as Error).message }));
  }
};
