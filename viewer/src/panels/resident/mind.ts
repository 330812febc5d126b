/** What the tabs about a resident share. */

import { signal, useComputed } from "@preact/signals";
import { selectResident } from "../../town/attention";
import { countUpTo } from "../../town/calendar";
import { dayNumber, readDay, readStream, stateAt } from "../../town/minds";
import { now, playing, seek } from "../../town/playback";
import { revision } from "../../town/present";
import type { Memory, MindState, Seconds, Stream } from "../../town/records";
import { type Reading, useReading } from "../reading";

export const openTab = signal("Why?");

export function askWhy(time: Seconds): void {
  seek(time);
  playing.value = false;
  openTab.value = "Why?";
}

/** The choice that the Choices tab should put first. */
export const soughtChoice = signal(0);

export function showChoice(name: string, id: number): void {
  soughtChoice.value = id;
  openTab.value = "Choices";
  selectResident(name);
}

export const memoriesIn = (stream?: Stream) =>
  new Map([...(stream?.cited ?? []), ...(stream?.memories ?? [])].map((one) => [one.id, one]));

export const useStream = (name: string) => useReading(() => readStream(name), name, revision.value);

export function useMindState(name: string): Reading<MindState> {
  const day = useComputed(() => dayNumber(now.value)).value;
  const changes = useReading(() => readDay(name, day), day, revision.value);
  return { ...changes, value: changes.value && stateAt(changes.value, now.value) };
}

export const heldAt = (memories: Memory[], time: Seconds) =>
  memories.slice(0, countUpTo(memories, time));

const SOURCES: Record<string, string> = {
  seeded: "knew from the start",
  seen: "saw",
  done: "did",
  inferred: "concluded",
  whispered: "heard as a whisper",
  announced: "heard announced",
  ledger: "recalled on waking",
  deed: "in the ledger",
  action: "doing",
  decision: "chose",
  utterance: "the words",
};

/** How a resident came by a memory, or else what sort of thing this is. */
export function origin(node: { kind: string; source?: string; teller?: string | null }): string {
  const source = node.source ?? node.kind;
  return node.teller ? `${source} from ${node.teller}` : (SOURCES[source] ?? source);
}
