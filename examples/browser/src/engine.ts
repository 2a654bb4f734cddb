// The page's only way to the rules: typed requests to the bridge, which answers them in order.
import type * as S from "schema";

export type Scene = S.KingScene | S.FlyScene | S.DropperScene;
type Replies = { list_cards: S.Cards; hint: S.DropperSolution; read_notes: string[]; read_progress: S.Campaign };

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const broken = new Promise<never>((_, reject) => {
  worker.onerror = ({ message }) => reject(new Error(message ?? "js/worker.js could not be loaded"));
});

export async function send<Reply>(request: S.Request): Promise<Reply> {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(JSON.stringify(request), [port2]);
  const { data } = await Promise.race([broken, new Promise<MessageEvent>((resolve) => (port1.onmessage = resolve))]);
  port1.close();
  const reply = JSON.parse(data);
  if (reply.type === "failure") throw new Error((reply as S.Failure).message);
  return reply;
}

export const ask = <Kind extends keyof Replies>(request: S.Request & { type: Kind }) => send<Replies[Kind]>(request);

/** What never changes: Dropper's pieces and King's menu and costs. */
export const cards = {} as S.Cards;
