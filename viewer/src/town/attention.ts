/** What the visitor is looking at. */

import { computed, signal } from "@preact/signals";
import { HOUR } from "./calendar";
import { jumps, now, seek } from "./playback";
import type { Happening, Seconds } from "./records";

export const selected = signal<{ resident?: string; path?: string }>({});
export const following = signal(false);
/** A path that the map should bring into view. */
export const destination = signal<{ path: string } | undefined>(undefined);

const jumpedToTalk = signal<{ talk: Happening; jump: number } | undefined>(undefined);
/** The conversation that was jumped to, until the next jump or until it is long over. */
export const pinned = computed(() => {
  const { talk, jump } = jumpedToTalk.value ?? {};
  return talk && jump === jumps.value && now.value < talk.time + HOUR ? talk : undefined;
});

export function selectResident(resident: string): void {
  selected.value = { resident };
  following.value = true;
}

export function selectSpot(path: string, goThere = true): void {
  selected.value = { path };
  following.value = false;
  if (goThere) destination.value = { path };
}

export function selectNothing(): void {
  selected.value = {};
  following.value = false;
}

export function revisit(time: Seconds, path?: string): void {
  seek(time);
  if (!path) return;
  following.value = false;
  destination.value = { path };
}

/** Goes to a conversation, and keeps its card in view. */
export function pin(talk: Happening, goThere: boolean): void {
  revisit(talk.time, goThere ? talk.place : undefined);
  jumpedToTalk.value = { talk, jump: jumps.value };
}
