// The campaign's progress in localStorage. The engine reads and writes it; this only keeps the text.
import type * as S from "schema";
import { ask } from "../engine.js";
import { toast } from "../shell.js";

export const KEY = "bubblegames.progress";

function stored(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // Storage is switched off, which `saveWin` reports.
  }
}

export const readProgress = () => ask({ type: "read_progress", saved: stored(), count_game: false });

/** Counts the level just played. A save that cannot be read is set aside, never overwritten. */
export async function saveWin(): Promise<S.Campaign> {
  const saved = stored();
  const campaign = await ask({ type: "read_progress", saved, count_game: true });
  try {
    if (saved !== null && campaign.damage !== null) localStorage.setItem(`${KEY}.unreadable.${Date.now()}`, saved);
    localStorage.setItem(KEY, campaign.saved);
  } catch (error) {
    toast(`Your progress could not be saved: ${(error as Error).message}`);
  }
  return campaign;
}
