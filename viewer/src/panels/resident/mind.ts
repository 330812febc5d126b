/** What the tabs about a resident share. */

import { signal, useComputed } from "@preact/signals";
import { countUpTo } from "../../town/calendar";
import { dayNumber, readDay, readStream, stateAt } from "../../town/minds";
import { now, playing, seek } from "../../town/playback";
import { revision } from "../../town/present";
import type { Memory, MindState, Seconds } from "../../town/records";
import { type Reading, useReading } from "../reading";

export const openTab = signal("Why?");

export function askWhy(time: Seconds): void {
  seek(time);
  playing.value = false;
  openTab.value = "Why?";
}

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
  utterance: "the words",
};

/** How a resident came by a memory, or else what sort of thing this is. */
export function origin(node: { kind: string; source?: string; teller?: string | null }): string {
  const source = node.source ?? node.kind;
  return node.teller ? `${source} from ${node.teller}` : (SOURCES[source] ?? source);
}
