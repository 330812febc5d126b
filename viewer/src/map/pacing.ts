/** When to draw. The page may share a small machine with the town's model, so it rests often. */

/** A moving camera needs every frame, walkers need fewer, and a still town only a glance. */
export type Pace = "full" | "walking" | "still";

const REST_MS = { full: 0, walking: 25, still: 180 };
const LONGEST_STEP = 0.5;

/** Calls `frame` with the real seconds since the last. Gives a way to ask for the next at once. */
export function everyFrame(frame: (elapsed: number) => Pace): () => void {
  let [last, resting, asked] = [performance.now(), 0, false];
  function wake(): void {
    if (asked) return;
    asked = true;
    clearTimeout(resting);
    requestAnimationFrame(() => {
      const elapsed = Math.min(LONGEST_STEP, (performance.now() - last) / 1000);
      [last, asked] = [performance.now(), false];
      const rest = REST_MS[frame(elapsed)];
      if (rest) resting = setTimeout(wake, rest);
      else wake();
    });
  }
  wake();
  return wake;
}
