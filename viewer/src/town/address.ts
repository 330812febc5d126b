/** The page's address holds the moment and what is selected, and Back undoes a selection. */

import { effect } from "@preact/signals";
import { selected, selectNothing, selectResident, selectSpot } from "./attention";
import { abreast, goLive, now, openingTime, playing, seek } from "./playback";
import { isLive } from "./present";
import { fromIso, toIso } from "./server";
import { residents, spots, town } from "./town";

// Browsers limit how often a page may change its address.
const ADDRESS_EVERY_MS = 500;
/** Marks the entries of the browser's history that the page wrote, and nobody typed. */
const OURS = "townsfolk";

export function keepAddress(): void {
  // A link to a moment should still show that moment when its reader looks up.
  if (follow(location.href, false)) playing.value = false;
  else if (isLive() && playing.value) goLive();
  else seek(openingTime());
  let [wanted, waiting, returning, following] = ["", 0, false, false];
  let subject = JSON.stringify(selected.value);
  addEventListener("popstate", ({ state }) => (returning = state === OURS));
  addEventListener("hashchange", ({ newURL }) => {
    following = true;
    follow(newURL, returning);
    following = false;
  });
  effect(() => {
    const [before, was] = [wanted, subject];
    [wanted, subject] = [addressNow(), JSON.stringify(selected.value)];
    if (subject !== was && !following) {
      history.replaceState(OURS, "", before);
      history.pushState(OURS, "", wanted);
    }
    waiting ||= setTimeout(() => {
      waiting = 0;
      history.replaceState(OURS, "", wanted);
    }, ADDRESS_EVERY_MS);
  });
}

function addressNow(): string {
  const { resident, path } = selected.value;
  // A reload should find a live town's present, and not the moment at which it was asked for.
  const fields = new URLSearchParams(abreast.value ? {} : { time: toIso(now.value) });
  if (resident) fields.set("resident", resident);
  if (path) fields.set("place", path);
  return `${location.pathname}#${fields.toString().replaceAll("%3A", ":")}`;
}

/** Says whether it named a moment. Going back or forward leaves the clock alone. */
function follow(address: string, returning: boolean): boolean {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const [name, path] = [fields.get("resident") ?? "", fields.get("place") ?? ""];
  if (residents.has(name) || town.players.includes(name) || (name && returning)) {
    selectResident(name);
  } else if (spots.has(path)) selectSpot(path);
  else selectNothing();
  const time = returning ? NaN : fromIso(fields.get("time") ?? "");
  if (Number.isFinite(time)) seek(time);
  return Number.isFinite(time);
}
