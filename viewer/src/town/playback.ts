/** The page's own clock. Pausing and speeding change what is shown, never the town. */

import { computed, signal } from "@preact/signals";
import { HOUR, MINUTE } from "./calendar";
import { isLive, present } from "./present";
import type { Seconds } from "./records";
import { type Scene, sceneAt, stretchAt } from "./scenes";
import { carried, tide } from "./tide";
import { town } from "./town";

/** Game seconds to each real one. */
export const SPEEDS = [1, 5, 20, 60, 300, 1800];
const USUAL = 20;
const THROUGH_THE_NIGHT = 1800;
const AT_REST = ["sleep", "frozen"];
const PANELS_EVERY_MS = 300;
/** In real seconds. */
const [LEAP, CATCH_UP] = [3, 1.5];

export const playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
export const speed = signal(USUAL);
/** The time and scene for the panels, which need fewer updates than the map. */
export const now = signal<Seconds>(0);
export const scene = signal<Scene | undefined>(undefined);

/** Whether the page is keeping pace with a live town. */
export const abreast = signal(false);
export const atPresent = computed(() => abreast.value || now.value >= Math.floor(horizon()));

/** Rises with each jump in time. */
export const jumps = signal(0);
export const jumpedTo = signal<Seconds>(0);

let time: Seconds = 0;
let publishedAt = 0;
let jumped = true;

/** As far as playback can go without missing words. A served town does not wait for them. */
export function horizon(): Seconds {
  if (present.value.served) return Math.max(town.start, tide());
  return isLive() ? present.value.settled : present.value.time;
}

/** To a live town's latest moment, and on with it. */
export function goLive(): void {
  if (!abreast.value) seek(horizon());
  playing.value = true;
  speed.value = present.value.served ? present.value.speed : Math.max(speed.value, USUAL);
  abreast.value = true;
}

export function chooseSpeed(times: number): void {
  speed.value = times;
  abreast.value = false;
}

export function seek(moment: Seconds): void {
  time = Math.max(town.start, Math.min(moment, present.value.time));
  stretchAt(time);
  now.value = jumpedTo.value = Math.floor(time);
  abreast.value = false;
  jumped = true;
  jumps.value++;
}

export function togglePlaying(): void {
  if (!playing.value && !isLive() && time >= horizon()) seek(town.start);
  playing.value = !playing.value;
}

/** A live town opens as it is now, and a saved one just before somebody speaks. */
export function openingTime(): Seconds {
  return isLive() ? horizon() : (town.opening ?? town.start) - MINUTE;
}

/** Move on by `elapsed` real seconds. Time stands still while its scene is on the way. */
export function advance(elapsed: number): { shown: Scene; jumped: boolean } | undefined {
  let shown = sceneAt(time);
  if (!shown) return undefined;
  const { served, speed: own } = present.value;
  // A game may change its speed.
  if (abreast.value && served) speed.value = own;
  const keepsUp = isLive() && playing.value && speed.value >= (served ? own : USUAL);
  abreast.value = keepsUp && (abreast.value || time >= horizon() - own);
  if (abreast.value) {
    const next = sceneAt(served ? carried(time, elapsed) : chasing(elapsed)) ?? shown;
    // A hidden page draws nothing, and may have been left far behind.
    jumped ||= next.time - time > (served ? LEAP * own + MINUTE : HOUR);
    [shown, time] = [next, next.time];
    stretchAt(present.value.time);
  } else if (playing.value && !jumped && time < horizon()) {
    const asleep = [...shown.doings.values()].every(({ manner }) => AT_REST.includes(manner));
    const pace = asleep ? Math.max(speed.value, THROUGH_THE_NIGHT) : speed.value;
    shown = sceneAt(Math.min(time + elapsed * pace, horizon())) ?? shown;
    time = shown.time;
    stretchAt(Math.min(time + 2 * pace, horizon()));
  }
  if (playing.value && !isLive() && time >= horizon()) playing.value = false;
  if (jumped || performance.now() > publishedAt + PANELS_EVERY_MS) publish(shown);
  const outcome = { shown, jumped };
  jumped = false;
  return outcome;
}

/** A run goes as fast as its model lets it, so the further ahead it is, the faster the page goes. */
function chasing(elapsed: number): Seconds {
  const gap = Math.max(0, horizon() - time);
  const step = elapsed * Math.max(speed.value, gap / CATCH_UP);
  return time + (gap > HOUR ? gap : Math.min(gap, step));
}

function publish(shown: Scene): void {
  publishedAt = performance.now();
  now.value = Math.floor(shown.time);
  if (!scene.value || gist(scene.value) !== gist(shown)) scene.value = shown;
}

function gist({ residents, doings, states, closed }: Scene): string {
  return JSON.stringify([
    residents.length,
    [...doings.values()].map((action) => action.id),
    [...states],
    [...closed],
  ]);
}
