/** The sea and ponds, which have smooth shores and so are not made of tiles. */

import { Brush, chance, remembered, TILE } from "./brush";

const [SAND, WET, FOAM] = ["#efdca9", "#dcc795", "#f2fbf6"];
const [SHALLOWS, DEEP, RIPPLE] = ["#8fd3dc", "#62b4d1", "#93d2e2"];

/** One tile of beach or sea. `coast` is the row at which the grass ends. */
export function paintCoast(brush: Brush, x: number, y: number, coast: number): void {
  const [left, top] = [x * TILE, y * TILE];
  const offshore = y > coast + 6;
  if (offshore) brush.rect(left, top, TILE, TILE, DEEP);
  for (let column = left; column < left + TILE && !offshore; column += 2) {
    const wave = (length: number, height: number) => height * Math.sin(column / length);
    const shore = Math.round(coast * TILE + 46 + wave(130, 14) + wave(47, 6));
    const bands: [number, string][] = [
      [Math.round(coast * TILE + 5 + wave(31, 3) + wave(7, 1.5)), SAND],
      [shore - 6, WET],
      [shore + Math.round(wave(5, 1)), FOAM],
      [shore + 3, SHALLOWS],
      [shore + 20 + Math.round(wave(23, 4)), DEEP],
    ];
    for (const [from, colour] of bands) {
      const first = Math.max(from, top);
      if (first < top + TILE) brush.rect(column, first, 2, top + TILE - first, colour);
    }
  }
  if (offshore && chance(x, y, 14) < 0.25) paintRipple(brush, left + 2, top + 4 + (x & 7));
}

function paintRipple(brush: Brush, x: number, y: number): void {
  for (let n = 0; n < 4; n++) brush.rect(x + 2 * n, y + (n % 2), 2, 1, RIPPLE);
}

export const POND_REACH = { across: 4, down: 3 };

export const pond = remembered((variant: number) => {
  const [across, down] = [POND_REACH.across * TILE, POND_REACH.down * TILE];
  const brush = new Brush(2 * across, 2 * down);
  brush.context.translate(across, down);
  const lean = variant % 2 ? 1 : -1;
  const rings = ["#6fa851", WET, SHALLOWS, DEEP];
  [0, 2, 5, 11].forEach((inset, ring) => {
    brush.oval(-12 * lean, 7, 44 - inset, 29 - inset, rings[ring] ?? DEEP);
    brush.oval(18 * lean, -9, 36 - inset, 26 - inset, rings[ring] ?? DEEP);
  });
  for (let n = 0; n < 4; n++) {
    const [x, y] = [lean * (14 * n - 28), Math.round(14 - 8 * n + 10 * chance(n, variant))];
    brush.oval(x, y, 4, 2, "#5fab52");
    if (n % 2) brush.rect(x - 1, y - 2, 3, 2, "#f8c4d4");
    paintRipple(brush, x + 4, y - 9);
    brush.rect(lean * (3 * n - 50), 14 + (n % 2) * 3, 1, 10, "#448f55");
    brush.rect(lean * (3 * n - 50), 11 + (n % 2) * 3, 2, 4, "#8a6244");
  }
  return brush.picture;
});
