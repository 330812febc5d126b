/** A served town's clock, which is heard only now and then, as a steady flow. */

import { present } from "./present";
import type { Seconds } from "./records";

/** In real seconds. This far behind, whatever the page shows has already been read. */
const LAG = 0.7;
const TOO_FAR_TO_EASE = 4;
/** The town tells its time in whole seconds. */
const GRAIN = 1;

let heardAt = 0;
present.subscribe(() => (heardAt = performance.now()));

export function tide(): Seconds {
  const { time, speed } = present.value;
  return Math.min(time, time - GRAIN + ((performance.now() - heardAt) / 1000 - LAG) * speed);
}

/** `time` after `elapsed` real seconds: at the town's speed, drawn gently to it, and never back. */
export function carried(time: Seconds, elapsed: number): Seconds {
  const { speed, time: latest } = present.value;
  const steady = time + elapsed * speed;
  const gap = tide() - steady;
  const pull = gap > TOO_FAR_TO_EASE * speed + GRAIN ? 1 : Math.min(1, elapsed);
  return Math.max(time, Math.min(latest, steady + gap * pull));
}
