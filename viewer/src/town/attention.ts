/** What the visitor is looking at. The page's address holds the time and the resident. */

import { effect, signal } from "@preact/signals";
import { abreast, goLive, now, openingTime, playing, seek } from "./playback";
import type { Seconds } from "./records";
import { fromIso, toIso } from "./server";
import { residents, town } from "./town";

// Browsers limit how often a page may change its address.
const ADDRESS_EVERY_MS = 500;

export const selected = signal<{ resident?: string; path?: string }>({});
export const following = signal(false);
/** A path that the map should bring into view. */
export const destination = signal<{ path: string } | undefined>(undefined);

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

export function keepAddress(): void {
  const given = readAddress(location.href);
  // A link to a moment should still show that moment when its reader looks up.
  if (given) playing.value = false;
  else if (town.present.served && playing.value) goLive();
  else seek(openingTime());
  addEventListener("hashchange", ({ newURL }) => readAddress(newURL));
  let [wanted, waiting] = ["", 0];
  effect(() => {
    // A reload should find a served town's present, and not the moment at which it was asked for.
    const fields = new URLSearchParams(abreast.value ? {} : { time: toIso(now.value) });
    if (selected.value.resident) fields.set("resident", selected.value.resident);
    wanted = `${location.pathname}#${fields.toString().replaceAll("%3A", ":")}`;
    waiting ||= setTimeout(() => {
      waiting = 0;
      history.replaceState(null, "", wanted);
    }, ADDRESS_EVERY_MS);
  });
}

function readAddress(address: string): boolean {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const [time, resident] = [fromIso(fields.get("time") ?? ""), fields.get("resident") ?? ""];
  if (residents.has(resident) || town.players.includes(resident)) selectResident(resident);
  else if (selected.value.resident) selectNothing();
  if (Number.isFinite(time)) seek(time);
  return Number.isFinite(time);
}
