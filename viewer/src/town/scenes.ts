/** Any moment of the town, worked out from the three-hour stretch of history that holds it. */

import { signal } from "@preact/signals";
import { latest, MINUTE } from "./calendar";
import { closedAt, type Closure } from "./hours";
import { present } from "./present";
import type { Action, Line, Present, Resident, Seconds, Stretch } from "./records";
import { explain, read } from "./server";
import { livingHere, residents, town } from "./town";

export const IDLE = "idle";
/** The text of a line that this page may not hear. */
export const WITHHELD = "[withheld]";
const MOST_KEPT = 48;
const IN_USE_MS = 10_000;
const PAUSE_BETWEEN_READS_MS = 700;
const PAUSE_WHEN_SERVED_MS = 200;
/** The real seconds for which a line to or from a player is shown. */
const TIME_TO_READ = 6;

export interface Scene {
  time: Seconds;
  residents: Resident[];
  players: string[];
  /** Someone who has done nothing yet has no entry, and is in bed. */
  doings: Map<string, Action>;
  speech: Line[];
  /** The things that are not as usual, by path. */
  states: Map<string, string>;
  closed: Map<string, Closure>;
}

interface Kept {
  lives: Map<string, Action[]>;
  talks: Map<number, Line[]>;
  changes: Stretch["changes"];
  asOf: Present;
  usedAt: number;
}

const kept = new Map<number, Kept>();
const busy = new Set<number>();
let reading = 0;
let playerToken = "";
export const arrivals = signal(0);
export const sceneTrouble = signal("");

/** A served town gives a page only the talks of its own player, so all is read again. */
export function overhearAs(token = ""): void {
  if (token === playerToken) return;
  playerToken = token;
  kept.clear();
  arrivals.value++;
}

/** Undefined until its stretch has arrived. */
export function sceneAt(time: Seconds): Scene | undefined {
  const stretch = stretchAt(time);
  if (!stretch) return undefined;
  const scene: Scene = {
    time,
    residents: livingHere(time),
    players: [],
    doings: new Map(),
    speech: [],
    states: new Map(),
    closed: closedAt(time),
  };
  for (const { name } of scene.residents) {
    const action = latest(stretch.lives.get(name) ?? [], time);
    if (action) scene.doings.set(name, action);
  }
  for (const [name, life] of stretch.lives) {
    const action = residents.has(name) ? undefined : latest(life, time);
    if (!action || action.manner === "gone") continue;
    scene.players.push(name);
    scene.doings.set(name, action);
  }
  for (const lines of stretch.talks.values()) {
    const line = latest(lines, time);
    if (line && line.text !== WITHHELD && isInTheAir(line, lines, scene)) scene.speech.push(line);
  }
  for (const change of stretch.changes) {
    if (change.time > time) break;
    if (change.state === IDLE) scene.states.delete(change.object);
    else scene.states.set(change.object, change.state);
  }
  return scene;
}

export function activityOf(scene: Scene | undefined, name: string): string {
  const away = scene?.residents.every((resident) => resident.name !== name);
  return scene?.doings.get(name)?.activity ?? (away ? "not in town" : "sleeping");
}

export function linesOf(conversation: number, began: Seconds): Line[] | undefined {
  // The feed waits its turn, so that after a jump the map is served first.
  const stretch = stretchAt(began, reading === 0);
  // A player may go on talking after the stretch in which it began has been read for good.
  const next = stretchAt(began + town.stretch_seconds, false)?.talks.get(conversation);
  return next ?? (stretch && (stretch.talks.get(conversation) ?? []));
}

export function stretchAt(time: Seconds, mayLoad = true): Kept | undefined {
  const number = Math.floor((time - town.start) / town.stretch_seconds);
  const [found, now] = [kept.get(number), present.peek()];
  const lacking = !found || (time >= found.asOf.settled && found.asOf.step !== now.step);
  if (lacking && mayLoad) void load(number);
  if (found) found.usedAt = performance.now();
  return found;
}

async function load(number: number): Promise<void> {
  // Dragging along the timeline asks for many stretches, and needs only the last.
  if (busy.has(number) || busy.size >= 4) return;
  busy.add(number);
  reading++;
  const asOf = present.peek();
  const [again, began] = [kept.has(number), performance.now()];
  let pause: number;
  try {
    const token = playerToken;
    const headers: HeadersInit = token ? { "Player-Token": token } : {};
    const { actions, lines, changes } = await read<Stretch>(`stretches/${number}.json`, headers);
    const lives = grouped(actions, (action) => action.resident);
    const talks = grouped(lines, (line) => line.conversation);
    const found = { lives, talks, changes, asOf, usedAt: performance.now() };
    if (token === playerToken) kept.set(number, found);
    for (const [old, { usedAt }] of kept) {
      if (kept.size > MOST_KEPT && usedAt < performance.now() - IN_USE_MS) kept.delete(old);
    }
    sceneTrouble.value = "";
    // A player should see its own steps soon, but a large town must have time left to live.
    const brief = Math.max(PAUSE_WHEN_SERVED_MS, 3 * (performance.now() - began));
    pause = !again ? 0 : asOf.served ? brief : PAUSE_BETWEEN_READS_MS;
  } catch (error) {
    sceneTrouble.value = explain(error);
    pause = 4 * PAUSE_BETWEEN_READS_MS;
  }
  reading--;
  arrivals.value++;
  setTimeout(() => {
    busy.delete(number);
    arrivals.value++;
  }, pause);
}

/** A player answers in its own time, so each line fades by itself, or when either walks off. */
function isInTheAir(line: Line, lines: Line[], { time, doings }: Scene): boolean {
  const names = [line.speaker, ...line.listeners];
  if (names.every((name) => residents.has(name))) return time < endOf(lines);
  const together = names.every((name) => (doings.get(name)?.manner ?? "walk") !== "walk");
  const lasts = present.value.served ? TIME_TO_READ * present.value.speed : 2 * MINUTE;
  return together && time < line.time + lasts;
}

/** The last line is given as long as the one before it. */
function endOf(lines: Line[]): Seconds {
  const [last, before] = [lines.at(-1)?.time ?? 0, lines.at(-2)?.time];
  return last + (last - (before ?? last) || MINUTE);
}

export function grouped<T, Key>(records: Iterable<T>, key: (record: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const record of records) {
    const group = groups.get(key(record));
    if (group) group.push(record);
    else groups.set(key(record), [record]);
  }
  return groups;
}
