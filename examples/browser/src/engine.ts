// The page's only way to the rules: typed requests to the bridge.
import type * as S from "schema";

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const TICK_MS = 100;
const LONGEST_TICK_MS = 1000;

type Replies = { list_pieces: S.Look[]; list_aims: S.Aim[]; solve: S.DropperSolution; read_progress: S.Campaign };
type Update = S.KingUpdate | S.FlyUpdate | S.DropperUpdate;

function send<Reply extends object>(request: S.Request): Promise<Reply> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(JSON.stringify(request), [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<string>) => {
      port1.close();
      const reply = JSON.parse(data);
      if (reply.type === "failure") reject(new Error((reply as S.Failure).message));
      else resolve(reply);
    };
  });
}

export function ask<Kind extends keyof Replies>(request: S.Request & { type: Kind }): Promise<Replies[Kind]> {
  return send(request);
}

/** `?seed=7` in the address repeats a deal. */
export function seed(): number {
  const given = new URLSearchParams(location.search).get("seed");
  return given === null ? crypto.getRandomValues(new Uint32Array(1))[0]! : Number(given);
}

/** One game. Each update goes to `show`, for as long as `screen` is on the page. */
export class Table<U extends Update> {
  constructor(
    private screen: Element,
    private show: (update: U) => void | Promise<void>,
  ) {}

  start = (request: S.Start) => this.request(request);
  play = (action: U["legal"][number]) => this.request({ type: "play", action });
  undo = () => this.request({ type: "undo" });

  /** Feeds real time to the game until it ends. A hidden tab is a pause. */
  async runClock(): Promise<void> {
    let before = Math.round(performance.now());
    for (;;) {
      await new Promise((wake) => setTimeout(wake, TICK_MS));
      const now = Math.round(performance.now());
      const ms = document.hidden ? 0 : Math.min(now - before, LONGEST_TICK_MS);
      before = now;
      const update = await this.request({ type: "wait", ms });
      if (!update || update.view.outcome) return;
    }
  }

  private async request(request: S.Request): Promise<U | null> {
    if (!this.screen.isConnected) return null;
    const update = await send<U>(request);
    if (!this.screen.isConnected) return null;
    await this.show(update);
    return update;
  }
}
