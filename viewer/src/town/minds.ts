/** A resident's mind at any moment, from its stream and the day's changes. */

import { DAY, HOUR } from "./calendar";
import type { Memory, MindState, Seconds, Stream } from "./records";
import { read } from "./server";
import { numberOf, town } from "./town";

interface Day {
  changes: { time: Seconds; part: keyof MindState; value: unknown }[];
  routine: MindState["routine"];
}

export interface Scored {
  memory: Pick<Memory, "id" | "time" | "kind" | "text"> & Partial<Memory>;
  recency: number;
  importance: number;
  /** A memory is only relevant to something, so without a query there is no score. */
  relevance?: number;
  score?: number;
}

const UNREAD: Stream = { step: -1, memories: [], choices: [], cited: [], retrievals: [] };
const streams = new Map<string, Stream>();

/** Each call reads only what has been added since the last. */
export async function readStream(name: string): Promise<Stream> {
  const known = streams.get(name) ?? UNREAD;
  const more = await read<Stream>(`residents/${numberOf(name)}/stream.json?after=${known.step}`);
  if (more.step === known.step) return known;
  const whole = {
    step: more.step,
    memories: [...known.memories, ...more.memories],
    choices: [...known.choices, ...more.choices],
    cited: [...known.cited, ...more.cited],
    retrievals: [...known.retrievals, ...more.retrievals],
  };
  streams.set(name, whole);
  return whole;
}

export const dayNumber = (time: Seconds) => Math.floor((time - town.start) / DAY);

export function readDay(name: string, day: number): Promise<Day> {
  return read(`residents/${numberOf(name)}/days/${day}.json`);
}

export function stateAt({ changes, routine }: Day, time: Seconds): MindState {
  const state = {
    ...{ summary: "", new_goals: [], plan: [], revisions: [], calendar: [], topics: [] },
    ...{ attention: "awake", routine: routine.filter((done) => done.time <= time) },
  };
  for (const change of changes) {
    if (change.time <= time) Object.assign(state, { [change.part]: change.value });
  }
  return state;
}

/** A memory as the server's own search scored it. */
export type Recalled = Omit<Scored, "memory"> & Pick<Memory, "id" | "time" | "kind" | "text">;

/** In the order that they were recalled. Those folded into a day's summary were not, and come last. */
export function asRecalled(stream: Stream, time: Seconds, recalled: Recalled[]): Scored[] {
  const left = new Map(score(stream, time).map((one) => [one.memory.id, one]));
  const found = recalled.map(({ id, time, kind, text, ...terms }) => {
    const kept = left.get(id)?.memory;
    // Lore is in no stream, and nor is what a dormant resident would recall on waking.
    if (kept?.text !== text) return { ...terms, memory: { id, time, kind, text } };
    left.delete(id);
    return { ...terms, memory: kept };
  });
  return [...found, ...left.values()];
}

/** By the paper's sum, for a page with no server to ask. Newest first if there is no query. */
export function score(stream: Stream, time: Seconds, nearness?: (memory: Memory) => number) {
  const memories = stream.memories.filter((memory) => memory.time <= time);
  const retrieved = new Map<number, Seconds>();
  for (const retrieval of stream.retrievals) {
    if (retrieval.time <= time)
      for (const id of retrieval.memories) retrieved.set(id, retrieval.time);
  }
  const weights = town.retrieval;
  const hoursAgo = (memory: Memory) => (time - (retrieved.get(memory.id) ?? memory.time)) / HOUR;
  const recencyOf = scaled(memories, (memory) => weights.decay ** hoursAgo(memory));
  const importanceOf = scaled(memories, (memory) => memory.importance);
  const relevanceOf = nearness && scaled(memories, nearness);
  const scored = memories.reverse().map((memory): Scored => {
    const [recency, importance] = [recencyOf(memory), importanceOf(memory)];
    if (!relevanceOf) return { memory, recency, importance };
    const relevance = relevanceOf(memory);
    const sum =
      weights.recency * recency + weights.importance * importance + weights.relevance * relevance;
    return { memory, recency, importance, relevance, score: sum };
  });
  return scored.sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
}

/** Stands in for the embedder where there is none: the share of the query's words in a memory. */
export function sharedWords(query: string): (memory: Memory) => number {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return ({ text }) => words.filter((word) => text.toLowerCase().includes(word)).length;
}

function scaled(memories: Memory[], measure: (memory: Memory) => number) {
  const values = memories.map(measure);
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  if (high - low <= 1e-6 * Math.abs(high)) return () => 0.5;
  return (memory: Memory) => (measure(memory) - low) / (high - low);
}
