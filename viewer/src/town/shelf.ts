/** What the browser keeps across a reload. Some allow no storage, and the page does without. */

import { town } from "./town";

type Storing = "localStorage" | "sessionStorage";

const labelled = (what: string) => `townsfolk ${what} ${town.present.world}`;

export function unshelve(storing: Storing, what: string): unknown {
  try {
    return JSON.parse(window[storing].getItem(labelled(what)) ?? "null");
  } catch {
    return null;
  }
}

export function shelve(storing: Storing, what: string, value: unknown): void {
  try {
    window[storing].setItem(labelled(what), JSON.stringify(value));
  } catch {
    // As above.
  }
}
