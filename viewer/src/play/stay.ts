/** What the browser keeps of a player's stay in town, so that a reload does not end it. */

import { signal } from "@preact/signals";
import { shelve, unshelve } from "../town/shelf";

const MOST_ENTRIES = 200;

/** Someone's words or, without `who`, something that happened. */
export interface Entry {
  id: number;
  text: string;
  who?: string;
  reply?: number;
}

export interface Stay {
  name: string;
  /** None once the player has left. */
  token?: string;
  /** Of the last event that the log has. */
  cursor: number;
  /** What had changed since its last stay. */
  account: string[];
  log: Entry[];
}

export const stay = signal<Stay>({ name: "", cursor: 0, account: [], log: [] });

export function recallStay(): void {
  stay.value = { ...stay.value, ...(unshelve("localStorage", "player") as Stay | null) };
}

export function keep(change: Partial<Stay>): void {
  stay.value = { ...stay.value, ...change };
  shelve("localStorage", "player", stay.value);
}

let lastId = 0;

/** Gives a way to take it back. */
export function write(entry: Omit<Entry, "id">): () => void {
  const id = (lastId = 1 + Math.max(lastId, stay.value.log.at(-1)?.id ?? 0));
  keep({ log: [...stay.value.log, { ...entry, id }].slice(-MOST_ENTRIES) });
  return () => keep({ log: stay.value.log.filter((other) => other.id !== id) });
}
