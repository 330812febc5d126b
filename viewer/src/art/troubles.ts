/** How a thing looks when something is the matter with it. */

import { Brush, chance, FOOT, type Picture, remembered } from "./brush";

export type Trouble = "fire" | "smoke" | "water" | "other";
export const FRAMES = 6;

export function troubleOf(state: string): Trouble {
  if (/\b(no longer|not|put out|extinguished)\b/i.test(state)) return "other";
  if (/\b(fire|burning|ablaze|blazing|flames?|aflame)\b/i.test(state)) return "fire";
  if (/smok|smould|smold|burnt|burned|steam/i.test(state)) return "smoke";
  return /leak|flood|overflow|drip|burst|spill|\bwet\b/i.test(state) ? "water" : "other";
}

export const trouble = remembered((kind: Trouble, frame: number): Picture => {
  const brush = new Brush(48, 72);
  brush.context.translate(24, 72 - 2 * FOOT);
  const phase = frame / FRAMES;
  for (let puff = 0; puff < 4 && (kind === "fire" || kind === "smoke"); puff++) {
    const risen = (puff + phase) / 4;
    const [x, size] = [Math.round(6 * Math.sin(risen * 5)), Math.round(4 + 5 * risen)];
    brush.oval(
      x,
      Math.round(-20 - 34 * risen),
      size,
      size,
      `rgba(70, 66, 78, ${0.75 - 0.7 * risen})`,
    );
  }
  if (kind === "fire") {
    ["#d93a24", "#f5832a", "#ffd04a", "#fff6c9"].forEach((colour, layer) => {
      const half = 12 - 3 * layer;
      for (let x = -half; x < half; x += 2) {
        const tongue = (1 - Math.abs((x + 1) / half) ** 1.6) * (0.6 + 0.5 * chance(x, frame));
        const height = Math.round(3 + tongue * (27 - 6 * layer));
        brush.rect(x, -5 - height, 2, height, colour);
      }
    });
  }
  if (kind === "water") {
    brush.oval(0, 2, 18, 6, "rgba(98, 180, 220, 0.75)");
    brush.oval(
      0,
      2,
      Math.round(4 + 11 * phase),
      Math.round(1 + 3 * phase),
      "rgba(235, 250, 255, 0.5)",
    );
  }
  for (let n = 0; n < 5 && kind !== "smoke"; n++) {
    const flown = (phase + n / 5) % 1;
    const x = Math.round((n - 2) * (3 + 5 * flown));
    const y = kind === "water" ? -16 - 30 * flown + 46 * flown ** 2 : -18 - 20 * flown;
    brush.rect(x, Math.round(y), 2, 2, kind === "water" ? "#5fb8e6" : "#ffd04a");
  }
  return brush.picture;
});
